//! The settings and their defaults.

use serde::{Deserialize, Serialize};

use crate::engine::Rules;
use crate::engine::clock::TimeControl;
use crate::engine::opening::Start;
use crate::referee::player::Player;
use crate::store::fields;

/// The character set with which the screen is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Charset {
    /// Unicode in a UTF-8 locale, else ASCII.
    #[default]
    Auto,
    Unicode,
    Ascii,
}

/// A colour theme.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ColourTheme {
    #[default]
    Classic,
    Night,
    Paper,
    Contrast,
}

/// Whether pieces are drawn as letters or as stones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pieces {
    /// Stones when five or more in a row win, and otherwise letters.
    #[default]
    Auto,
    Letters,
    Stones,
}

/// Whether boards are drawn in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Graphics {
    /// Pixels where the terminal says that it has them, except in a multiplexer, without colour or
    /// in ASCII.
    #[default]
    Auto,
    /// Pixels unless the terminal says that it has none.
    On,
    Off,
}

impl Graphics {
    pub const ALL: [Graphics; 3] = [Graphics::Auto, Graphics::On, Graphics::Off];

    pub fn name(self) -> &'static str {
        match self {
            Graphics::Auto => "auto",
            Graphics::On => "on",
            Graphics::Off => "off",
        }
    }
}

/// The contents of `settings.toml`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Who plays X, and who O.
    #[serde(with = "fields::players")]
    pub players: [Player; 2],
    /// The players' names that the list of opponents offers, most recent first.
    pub names: Vec<String>,
    /// The name shown to friends over the network. If `None`, the name in `players` is shown.
    pub nickname: Option<String>,
    #[serde(with = "fields::clock")]
    pub clock: Option<TimeControl>,
    #[serde(with = "fields::start")]
    pub opening: Option<Start>,
    /// Whether the players change colours for a rematch.
    pub alternate: bool,
    /// The milliseconds per move for `master` and external engines, when there is no clock.
    pub time: u64,
    /// A language code, or `None` to follow the locale.
    #[serde(deserialize_with = "fields::language")]
    pub language: Option<String>,
    pub look: Charset,
    pub colour: bool,
    pub theme: ColourTheme,
    pub pieces: Pieces,
    pub graphics: Graphics,
    pub animations: bool,
    pub mouse: bool,
    /// Whether a bell and the terminal's title say that a friend has arrived or moved.
    pub bell: bool,
    /// Whether stones show their move numbers.
    pub numbers: bool,
    /// Whether the opponent's immediate threats are marked.
    pub warnings: bool,
    /// Whether the user has already been shown the tip about warnings.
    pub knows_warnings: bool,
    /// The number of moves that the analysis lists.
    #[serde(deserialize_with = "fields::lines")]
    pub lines: usize,
    /// The commands of the external engines that the list of opponents offers.
    pub engines: Vec<String>,
    #[serde(with = "fields::board")]
    pub board: Rules,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            players: [Player::HUMAN, Player::Auto],
            names: Vec::new(),
            nickname: None,
            clock: None,
            opening: None,
            alternate: true,
            time: 1000,
            language: None,
            look: Charset::Auto,
            colour: true,
            theme: ColourTheme::Classic,
            pieces: Pieces::Auto,
            graphics: Graphics::Auto,
            animations: true,
            mouse: true,
            bell: true,
            numbers: false,
            warnings: false,
            knows_warnings: false,
            lines: 4,
            engines: Vec::new(),
            board: Rules::default(),
        }
    }
}

impl Settings {
    /// Sets who plays X and O, and remembers their names for the list of opponents.
    pub fn set_players(&mut self, players: &[Player; 2]) {
        const MAX_NAMES: usize = 6;
        self.players.clone_from(players);
        for name in players.iter().filter_map(Player::own_name) {
            if !self.names.iter().any(|known| known == name) {
                self.names.insert(0, name.to_owned());
            }
        }
        let mut others = 0..;
        let is_playing = |name: &str| players.iter().any(|it| it.own_name() == Some(name));
        self.names.retain(|name| is_playing(name) || others.next() < Some(MAX_NAMES));
    }

    /// Returns the human player's name, if exactly one player is human and has given a name.
    pub fn own_name(&self) -> Option<&str> {
        let mut people = self.players.iter().filter(|player| player.is_human());
        people.next().filter(|_| people.next().is_none())?.own_name()
    }

    /// Returns whether a player named in a saved game may play. An engine's command is allowed only
    /// if it is in the user's own settings.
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
