//! Who can take a seat: a person, a friend over the network, a built-in level or an outside engine.

use std::path::Path;
use std::{fmt, str::FromStr};

use crate::ai::Level;
use crate::record::{excerpt, printable};

const AUTO: &str = "auto";
const HUMAN_PREFIX: &str = "human:";
const FRIEND_PREFIX: &str = "friend:";
const ENGINE_PREFIX: &str = "engine:";
/// The programs that only run another program, named without any version number.
const LAUNCHERS: [&str; 14] = [
    "bash", "dotnet", "env", "java", "mono", "nice", "node", "perl", "py", "pypy", "python",
    "ruby", "sh", "wine",
];

/// The occupant of a seat. `Display` and `FromStr` use the text of flags and settings.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// A person at this keyboard, with a printable name that may be empty.
    Human(String),
    /// A person at another computer, with a printable name that may be empty. Only a game by
    /// network or by message seats a friend, so no flag or setting can name one.
    Friend(String),
    /// The built-in engine at this level.
    Level(Level),
    /// The built-in engine at the level that suits its opponent, chosen again for each game.
    Auto,
    /// An outside program that speaks the Gomocup protocol, given as the command that starts it.
    Engine(String),
}

impl Player {
    /// A person without a name.
    pub const HUMAN: Player = Player::Human(String::new());
    pub const MASTER: Player = Player::Level(Level::Master);

    pub const fn of(level: Level) -> Player {
        Player::Level(level)
    }

    /// Returns a person at this keyboard. Any text is accepted as the name, and is made printable.
    pub fn named(name: &str) -> Player {
        Player::Human(clean_name(name))
    }

    /// Returns a person at another computer. Any text is accepted as the name, and is made
    /// printable.
    pub fn friend(name: &str) -> Player {
        Player::Friend(clean_name(name))
    }

    /// Parses a player of a saved game. Unlike `FromStr`, this accepts a friend.
    pub fn from_saved(text: &str) -> Option<Player> {
        text.strip_prefix(FRIEND_PREFIX).map(Player::friend).or_else(|| text.parse().ok())
    }

    /// Replaces `Auto` with `level`, if a level is given. Any other player is unchanged.
    pub fn with_auto_at(self, level: Option<Level>) -> Player {
        level.filter(|_| self == Player::Auto).map_or(self, Player::Level)
    }

    /// Returns the player's level, if the player is a fixed built-in level.
    pub fn level(&self) -> Option<Level> {
        if let Player::Level(level) = self { Some(*level) } else { None }
    }

    /// Returns whether the player is a person at this keyboard.
    pub fn is_human(&self) -> bool {
        matches!(self, Player::Human(_))
    }

    pub fn is_friend(&self) -> bool {
        matches!(self, Player::Friend(_))
    }

    /// Returns whether the player is a built-in level or an outside engine.
    pub fn is_computer(&self) -> bool {
        !self.is_human() && !self.is_friend()
    }

    /// Returns the name of a person or a friend, unless that name is empty.
    pub fn own_name(&self) -> Option<&str> {
        match self {
            Player::Human(name) | Player::Friend(name) if !name.is_empty() => Some(name),
            _ => None,
        }
    }

    /// Returns a printable name for any player. An outside engine is named after its program or
    /// script.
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

/// Makes a name printable, and removes byte order marks and surrounding white space.
fn clean_name(name: &str) -> String {
    printable(name).replace('\u{feff}', "").trim().to_owned()
}

/// Returns the index of the word in a command that names the engine itself: the script that a
/// launcher runs, or else the program.
pub fn engine_file(words: &[String]) -> Option<usize> {
    // What follows `-c` or `-e` is code, not a name.
    let words = words.iter().take_while(|word| !matches!(word.as_str(), "-c" | "-e"));
    let mut files = words.enumerate().filter(|(_, it)| !it.starts_with('-') && !it.contains('='));
    let is_engine =
        |(_, file): &(usize, &String)| Path::new(file).file_stem().is_some() && !is_launcher(file);
    files.clone().find(is_engine).or_else(|| files.next()).map(|(index, _)| index)
}

/// Returns whether `file` names a program that only runs another program, such as `python3`.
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

/// Why a text does not name a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParsePlayerError {
    #[error(
        "a player is human, human:NAME, a level from 1 to 20, auto, random, easy, \
         medium, hard, expert, master or engine:COMMAND"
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
        assert_eq!(Player::from_saved("friend:Bob"), Some(Player::friend("Bob")));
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
