//! `settings.toml`: the choices that the full screen remembers.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::document::Document;
use super::{Store, Trouble};
use crate::ai::Level;
use crate::engine::{Rule, Rules};
use crate::player::Player;

/// Which characters draw the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Look {
    /// Unicode in a UTF-8 locale, else ASCII.
    #[default]
    Auto,
    Unicode,
    Ascii,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Who plays X, and who O.
    #[serde(with = "words")]
    pub players: [Player; 2],
    /// Milliseconds a move for `master` and outside engines.
    pub time: u64,
    /// A language code; the locale decides when there is none.
    pub language: Option<String>,
    pub look: Look,
    pub colour: bool,
    /// Whether the opponent's immediate threats are marked.
    pub warnings: bool,
    /// Commands of outside engines for the menu to offer.
    pub engines: Vec<String>,
    #[serde(with = "board")]
    pub board: Rules,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            players: [Player::Human, Player::Level(Level::Medium)],
            time: 1000,
            language: None,
            look: Look::Auto,
            colour: true,
            warnings: false,
            engines: Vec::new(),
            board: Rules::default(),
        }
    }
}

impl Settings {
    /// Whether the player may be seated. A command may only if the person gave it themselves.
    pub fn allows(&self, player: &Player) -> bool {
        match player {
            Player::Engine(command) => {
                self.engines.contains(command) || self.players.contains(player)
            }
            Player::Human | Player::Level(_) => true,
        }
    }
}

impl Document for Settings {
    fn path(store: &Store) -> Result<PathBuf, Trouble> {
        store.config("settings.toml")
    }
}

/// Players as the words that the command line takes.
mod words {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use super::Player;

    pub fn serialize<S: Serializer>(players: &[Player; 2], to: S) -> Result<S::Ok, S::Error> {
        players.each_ref().map(Player::to_string).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<[Player; 2], D::Error> {
        let [x, o] = <[String; 2]>::deserialize(from)?.map(|word| word.parse());
        Ok([x.map_err(D::Error::custom)?, o.map_err(D::Error::custom)?])
    }
}

/// Rules as a table that is checked when read.
mod board {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use super::{Rule, Rules};

    #[derive(Serialize, Deserialize)]
    struct Board {
        width: usize,
        height: usize,
        win: usize,
        rule: String,
    }

    pub fn serialize<S: Serializer>(rules: &Rules, to: S) -> Result<S::Ok, S::Error> {
        let rule = rules.rule().to_string();
        Board { width: rules.width(), height: rules.height(), win: rules.win(), rule }.serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Rules, D::Error> {
        let board = Board::deserialize(from)?;
        let rule = Rule::ALL.into_iter().find(|rule| rule.name() == board.rule);
        let rule = rule.ok_or_else(|| D::Error::custom("unknown rule"))?;
        Rules::new(board.width, board.height, board.win, rule).map_err(D::Error::custom)
    }
}
