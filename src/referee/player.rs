//! Who takes a seat: a person, a friend over the network, one of our levels, or an outside engine.

use std::path::Path;
use std::{fmt, str::FromStr};

use crate::ai::Level;
use crate::record::{excerpt, printable};

const AUTO: &str = "auto";
const HUMAN_PREFIX: &str = "human:";
const FRIEND_PREFIX: &str = "friend:";
const ENGINE_PREFIX: &str = "engine:";
/// Programs that only run another, without the digits of a version.
const LAUNCHERS: [&str; 14] = [
    "bash", "dotnet", "env", "java", "mono", "nice", "node", "perl", "py", "pypy", "python",
    "ruby", "sh", "wine",
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// A person with a printable name, or with an empty one.
    Human(String),
    /// The same at another computer. Only a link seats one, so no flag or setting can name one.
    Friend(String),
    Level(Level),
    /// The level that suits the person whom it faces, chosen for each game.
    Auto,
    /// The command that starts a program which speaks the Gomocup protocol.
    Engine(String),
}

impl Player {
    pub const HUMAN: Player = Player::Human(String::new());
    pub const MASTER: Player = Player::Level(Level::Master);

    pub const fn of(level: Level) -> Player {
        Player::Level(level)
    }

    /// A person, whatever text is given as their name.
    pub fn named(name: &str) -> Player {
        Player::Human(tidy(name))
    }

    pub fn friend(name: &str) -> Player {
        Player::Friend(tidy(name))
    }

    /// As `parse`, for a seat of a saved game, which a friend may have had.
    pub fn of_saved(text: &str) -> Option<Player> {
        text.strip_prefix(FRIEND_PREFIX).map(Player::friend).or_else(|| text.parse().ok())
    }

    /// That level in place of `auto`, if it is known.
    pub fn with_auto_at(self, level: Option<Level>) -> Player {
        level.filter(|_| self == Player::Auto).map_or(self, Player::Level)
    }

    pub fn level(&self) -> Option<Level> {
        if let Player::Level(level) = self { Some(*level) } else { None }
    }

    /// Whether it is a person at this keyboard.
    pub fn is_human(&self) -> bool {
        matches!(self, Player::Human(_))
    }

    pub fn is_friend(&self) -> bool {
        matches!(self, Player::Friend(_))
    }

    pub fn is_computer(&self) -> bool {
        !self.is_human() && !self.is_friend()
    }

    /// The name of a person who has one.
    pub fn own_name(&self) -> Option<&str> {
        match self {
            Player::Human(name) | Player::Friend(name) if !name.is_empty() => Some(name),
            _ => None,
        }
    }

    /// A printable name: for an engine, that of its program or script.
    pub fn name(&self) -> String {
        let command = match self {
            Player::Engine(command) => command,
            Player::Level(Level::Numbered(number)) => return format!("level {number}"),
            Player::Friend(name) if name.is_empty() => return "friend".to_owned(),
            _ => return self.own_name().map_or_else(|| self.to_string(), str::to_owned),
        };
        let words = shell_words::split(command).unwrap_or_default();
        let stem = |index: usize| Path::new(&words[index]).file_stem()?.to_str();
        excerpt(engine_file(&words).and_then(stem).unwrap_or(command))
    }
}

fn tidy(name: &str) -> String {
    printable(name).replace('\u{feff}', "").trim().to_owned()
}

/// Which word of a command is the engine itself: the script that a launcher runs, or the program.
pub fn engine_file(words: &[String]) -> Option<usize> {
    // What follows `-c` or `-e` is code, not a name.
    let words = words.iter().take_while(|word| !matches!(word.as_str(), "-c" | "-e"));
    let mut files = words.enumerate().filter(|(_, it)| !it.starts_with('-') && !it.contains('='));
    let is_engine =
        |(_, file): &(usize, &String)| Path::new(file).file_stem().is_some() && !is_launcher(file);
    files.clone().find(is_engine).or_else(|| files.next()).map(|(index, _)| index)
}

pub fn is_launcher(file: &str) -> bool {
    let name = Path::new(file).file_stem().and_then(|name| name.to_str()).unwrap_or_default();
    LAUNCHERS.contains(&name.trim_end_matches(char::is_numeric))
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Player::Human(name) if name.is_empty() => f.pad("human"),
            Player::Human(name) => write!(f, "{HUMAN_PREFIX}{name}"),
            Player::Friend(name) => write!(f, "{FRIEND_PREFIX}{name}"),
            Player::Level(level) => level.fmt(f),
            Player::Auto => f.pad(AUTO),
            Player::Engine(command) => write!(f, "{ENGINE_PREFIX}{command}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParsePlayerError {
    #[error(
        "a player is human, human:NAME, a level from 1 to 20, auto, random, easy, medium, hard, expert, master or engine:COMMAND"
    )]
    Unknown,
    #[error("engine: needs a command, with any quotes closed")]
    Command,
}

impl FromStr for Player {
    type Err = ParsePlayerError;

    fn from_str(text: &str) -> Result<Player, ParsePlayerError> {
        let after = |prefix: &str| {
            let (start, rest) = text.split_at_checked(prefix.len())?;
            start.eq_ignore_ascii_case(prefix).then_some(rest)
        };
        if let Some(command) = after(ENGINE_PREFIX) {
            let is_command = shell_words::split(command).is_ok_and(|words| !words.is_empty());
            is_command.then(|| Player::Engine(command.to_owned())).ok_or(ParsePlayerError::Command)
        } else if let Some(name) = after(HUMAN_PREFIX).or(after("human").filter(|it| it.is_empty()))
        {
            Ok(Player::named(name))
        } else if text.eq_ignore_ascii_case(AUTO) {
            Ok(Player::Auto)
        } else {
            text.parse().map(Player::Level).map_err(|_| ParsePlayerError::Unknown)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_reads_back_from_its_text() {
        for text in [
            "human",
            "human:李 [2d]: x",
            "random",
            "7",
            "auto",
            "master",
            "engine:'/opt/my engines/pbrain-x.exe' -v",
        ] {
            assert_eq!(text.parse::<Player>().unwrap().to_string(), text);
        }
        assert_eq!("Hard".parse(), Ok(Player::of(Level::Hard)));
        assert_eq!("HUMAN: \x1b[2JAda\n".parse(), Ok(Player::Human("?[2JAda".into())));
        assert_eq!("human:".parse(), Ok(Player::HUMAN));
        assert_eq!("friend:Bob".parse::<Player>(), Err(ParsePlayerError::Unknown));
        assert_eq!(Player::of_saved("friend:Bob"), Some(Player::friend("Bob")));
        assert_eq!("grandmaster".parse::<Player>(), Err(ParsePlayerError::Unknown));
        assert_eq!("engine: ".parse::<Player>(), Err(ParsePlayerError::Command));
        assert_eq!("engine:'open".parse::<Player>(), Err(ParsePlayerError::Command));
    }

    #[test]
    fn an_engine_is_named_after_its_program_or_script() {
        for (command, name) in [
            ("'/opt/my engines/pbrain-x.exe' -v", "pbrain-x"),
            ("/usr/bin/python3.12 -u bots/ada.py fast", "ada"),
            ("env WINEDEBUG=-all wine64 pbrain-x.exe", "pbrain-x"),
            ("sh -c 'cd bots; ./ada'", "sh"),
        ] {
            assert_eq!(Player::Engine(command.to_owned()).name(), name);
        }
    }
}
