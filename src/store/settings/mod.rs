//! `settings.toml`: the choices that the full screen remembers.

mod check;
mod source;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use check::{SkippedLine, WhySkipped};
use source::Source;

use super::document::{Document, refuse_newer};
use super::{SETTINGS_FILE, Store, StoreError, VERSION, fields};
use crate::ai::Level;
use crate::engine::Rules;
use crate::engine::clock::TimeControl;
use crate::engine::opening::Start;
use crate::record::{self, Overrides};
use crate::referee::player::Player;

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

/// A theme of colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Skin {
    #[default]
    Classic,
    Night,
    Paper,
    Contrast,
}

/// What stands on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pieces {
    /// Stones for five in a row and more, else letters.
    #[default]
    Auto,
    Letters,
    Stones,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Who plays X, and who O.
    #[serde(with = "fields::players")]
    pub players: [Player; 2],
    /// People whom the menu offers, the latest first.
    pub names: Vec<String>,
    /// What friends over the network see. Without it, they see the name in `players`.
    pub nickname: Option<String>,
    #[serde(with = "fields::clock")]
    pub clock: Option<TimeControl>,
    #[serde(with = "fields::start")]
    pub opening: Option<Start>,
    /// Whether the players change colours for a rematch.
    pub alternate: bool,
    /// Milliseconds a move for `master` and outside engines, when there is no clock.
    pub time: u64,
    /// A language code; the locale decides when there is none.
    #[serde(deserialize_with = "fields::language")]
    pub language: Option<String>,
    pub look: Look,
    pub colour: bool,
    pub theme: Skin,
    pub pieces: Pieces,
    pub animations: bool,
    pub mouse: bool,
    /// Whether the stones of a game bear their numbers.
    pub numbers: bool,
    /// Whether the opponent's immediate threats are marked.
    pub warnings: bool,
    /// Whether a game has told of the warnings.
    pub knows_warnings: bool,
    /// Commands of outside engines for the menu to offer.
    pub engines: Vec<String>,
    #[serde(with = "fields::board")]
    pub board: Rules,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            players: [Player::HUMAN, Player::of(Level::Medium)],
            names: Vec::new(),
            nickname: None,
            clock: None,
            opening: None,
            alternate: true,
            time: 1000,
            language: None,
            look: Look::Auto,
            colour: true,
            theme: Skin::Classic,
            pieces: Pieces::Auto,
            animations: true,
            mouse: true,
            numbers: false,
            warnings: false,
            knows_warnings: false,
            engines: Vec::new(),
            board: Rules::default(),
        }
    }
}

impl Settings {
    /// Sets who plays X and O, and keeps their names for the menu.
    pub fn set_players(&mut self, players: &[Player; 2]) {
        const MOST_NAMES: usize = 6;
        self.players.clone_from(players);
        for name in players.iter().filter_map(Player::own_name) {
            if !self.names.iter().any(|known| known == name) {
                self.names.insert(0, name.to_owned());
            }
        }
        let mut others = 0..;
        let is_playing = |name: &str| players.iter().any(|it| it.own_name() == Some(name));
        self.names.retain(|name| is_playing(name) || others.next() < Some(MOST_NAMES));
    }

    /// The name of the one person who plays against the computer, if they gave it.
    pub fn own_name(&self) -> Option<&str> {
        let mut people = self.players.iter().filter(|player| player.is_human());
        people.next().filter(|_| people.next().is_none())?.own_name()
    }

    /// Whether the player may be seated. A command may only if the person gave it themselves.
    pub fn allows(&self, player: &Player) -> bool {
        match player {
            Player::Engine(command) => {
                self.engines.contains(command) || self.players.contains(player)
            }
            Player::Human(_) | Player::Level(_) | Player::Auto => true,
            Player::Friend(_) => false,
        }
    }
}

impl Document for Settings {
    fn path(store: &Store) -> Result<PathBuf, StoreError> {
        store.config(SETTINGS_FILE)
    }

    fn parse(bytes: &[u8], path: &Path) -> Result<(Settings, Option<StoreError>), StoreError> {
        let damaged = || StoreError::Damaged(path.to_owned());
        let source = source(bytes).ok_or_else(damaged)?;
        refuse_newer(&source.0.parse().map_err(|_| damaged())?, path)?;
        let (settings, skipped) = check::read(&source).ok_or_else(damaged)?;
        Ok((
            settings,
            (!skipped.is_empty()).then(|| StoreError::SkippedLines(path.to_owned(), skipped)),
        ))
    }

    fn edited(&self, old: &[u8]) -> Option<String> {
        let source = source(old)?;
        let before = toml::Table::try_from(check::read(&source)?.0).ok()?;
        let mut changed = toml::Table::try_from(self).ok()?;
        // A word for "none" takes a value's place, since its comments would go with the key.
        for (key, none) in [("clock", "off"), ("opening", "off"), ("language", "auto")] {
            if before.contains_key(key) {
                changed.entry(key).or_insert(none.into());
            }
        }
        changed.retain(|key, value| before.get(key) != Some(value));
        changed.insert("version".to_owned(), VERSION.into());
        source.with(&changed)
    }
}

fn source(bytes: &[u8]) -> Option<Source> {
    Source::mend(&record::decode(bytes, Overrides::default()).text)
}
