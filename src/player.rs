//! Who takes a seat: a person, one of our levels, or an outside engine.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fmt, str::FromStr};

use crate::ai::{Level, Limits, Stop, Thinker};
use crate::engine::{Game, IllegalMove, Point};
use crate::protocol::Remote;
pub use crate::protocol::{Fault, end_engines};
use crate::record::excerpt;

const ENGINE_PREFIX: &str = "engine:";
/// Programs that only run another, without the digits of a version.
const LAUNCHERS: [&str; 14] = [
    "bash", "dotnet", "env", "java", "mono", "nice", "node", "perl", "py", "pypy", "python",
    "ruby", "sh", "wine",
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    Human,
    Level(Level),
    /// The command that starts a program which speaks the Gomocup protocol.
    Engine(String),
}

impl Player {
    /// A short printable name: for an engine, that of its program or script.
    pub fn name(&self) -> String {
        let Player::Engine(command) = self else { return self.to_string() };
        let words = shell_words::split(command).unwrap_or_default();
        // What follows `-c` or `-e` is code, not a name.
        let words = words.iter().take_while(|word| !matches!(word.as_str(), "-c" | "-e"));
        let files = words.filter(|word| !word.starts_with('-') && !word.contains('='));
        let mut names = files.filter_map(|file| Path::new(file).file_stem()?.to_str());
        let is_launcher = |name: &str| LAUNCHERS.contains(&name.trim_end_matches(char::is_numeric));
        let name = names.clone().find(|name| !is_launcher(name)).or_else(|| names.next());
        excerpt(name.unwrap_or(command))
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Player::Human => f.pad("human"),
            Player::Level(level) => level.fmt(f),
            Player::Engine(command) => write!(f, "{ENGINE_PREFIX}{command}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParsePlayerError {
    #[error("a player is human, random, easy, medium, hard, expert, master or engine:COMMAND")]
    Unknown,
    #[error("engine: needs a command, with any quotes closed")]
    Command,
}

impl FromStr for Player {
    type Err = ParsePlayerError;

    fn from_str(text: &str) -> Result<Player, ParsePlayerError> {
        match text.split_at_checked(ENGINE_PREFIX.len()) {
            Some((prefix, command)) if prefix.eq_ignore_ascii_case(ENGINE_PREFIX) => {
                let is_command = shell_words::split(command).is_ok_and(|words| !words.is_empty());
                is_command
                    .then(|| Player::Engine(command.to_owned()))
                    .ok_or(ParsePlayerError::Command)
            }
            _ if text.eq_ignore_ascii_case("human") => Ok(Player::Human),
            _ => Level::from_name(text).map(Player::Level).ok_or(ParsePlayerError::Unknown),
        }
    }
}

/// A player that is asked for its moves. Keep one across a game; dropping it ends its engine.
pub enum Computer {
    Level(Level, Box<Thinker>),
    Engine(Box<Remote>),
}

impl Computer {
    /// `None` for a person. An engine is not started until its first move.
    pub fn new(player: &Player, seed: u64) -> Option<Computer> {
        match player {
            Player::Human => None,
            Player::Level(level) => Some(Computer::Level(*level, Box::new(Thinker::new(seed)))),
            Player::Engine(command) => Some(Computer::Engine(Box::new(Remote::new(command)))),
        }
    }

    /// A free point of any unfinished game. An engine's may be one that renju forbids.
    pub fn choose(&mut self, game: &Game, limits: &Limits, stop: &Stop) -> Result<Point, Fault> {
        self.choose_timed(game, limits, stop).map(|(point, _)| point)
    }

    /// The move and the time that it took, which leaves out an engine's start.
    pub fn choose_timed(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<(Point, Duration), Fault> {
        match self {
            Computer::Engine(remote) => remote.choose(game, limits, stop),
            Computer::Level(level, thinker) => {
                let asked = Instant::now();
                let line = thinker.choose(game, *level, limits, stop);
                Ok((line.ok_or(Fault::Illegal(IllegalMove::GameOver))?.point, asked.elapsed()))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_reads_back_from_its_text() {
        for text in ["human", "random", "master", "engine:'/opt/my engines/pbrain-x.exe' -v"] {
            assert_eq!(text.parse::<Player>().unwrap().to_string(), text);
        }
        assert_eq!("Hard".parse(), Ok(Player::Level(Level::Hard)));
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
