//! Totals the user's results against each level.

use std::collections::HashMap;

use super::SavedGame;
use crate::ai::Level;
use crate::engine::Side;
use crate::referee::Caveats;
use crate::referee::player::Player;

/// The user's wins, draws and losses against each level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standings(HashMap<Level, [u32; 3]>);

impl Standings {
    /// Counts a game if it is finished, and was played throughout by one person against one
    /// computer level.
    pub fn add(&mut self, saved: &SavedGame) {
        let (person, level) = match saved.effective_players() {
            Some([Player::Human(_), Player::Level(level)]) => (Side::X, level),
            Some([Player::Level(level), Player::Human(_)]) => (Side::O, level),
            _ => return,
        };
        let finish = saved.record.finish().filter(|_| !Caveats::of(&saved.record).is_partial);
        if let Some(finish) = finish {
            let column = person.result_index(finish.winner);
            self.0.entry(level).or_default()[column] += 1;
        }
    }

    /// Returns the levels against which a game was counted, the strongest first.
    pub fn levels(&self) -> Vec<Level> {
        let mut levels = Vec::from_iter(Level::all().filter(|level| self.0.contains_key(level)));
        levels.sort_by(|a, b| b.cmp(a));
        levels
    }

    /// Returns the wins, draws and losses against `level`.
    pub fn against(&self, level: Level) -> [u32; 3] {
        self.0.get(&level).copied().unwrap_or_default()
    }
}
