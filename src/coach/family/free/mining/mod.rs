//! Finds puzzles under free placement.

mod defences;
mod wins;

use crate::ai::{Level, Stop, Thinker};
use crate::coach::Theme;
use crate::coach::family::miner::{Candidate, Miner};
use crate::engine::{Game, Point, Rules};

/// The `Miner` for free placement.
pub struct FreeMiner;

impl Miner for FreeMiner {
    fn level(&self, rules: Rules, theme: Theme) -> Level {
        // Weak players leave wins to find, and strong players keep each other under threat.
        match (rules.width(), theme) {
            (..=3, _) => Level::Easy,
            (_, Theme::Defend) => Level::Master,
            (..=9, _) | (_, Theme::Fork) => Level::Medium,
            _ => Level::Hard,
        }
    }

    fn is_opening_move(&self, rules: Rules, point: Point) -> bool {
        point.distance(rules.centre()) <= 2
    }

    fn teaches(&self, theme: Theme, game: &Game, solution: &[Point]) -> bool {
        wins::teaches(theme, game, solution)
    }

    fn find(
        &self,
        game: &Game,
        wanted: &[Theme],
        mined: &[Candidate],
        is_new: &mut dyn FnMut(&Game) -> bool,
        thinker: &mut Thinker,
        stop: &Stop,
    ) -> Option<Candidate> {
        match wanted.first()? {
            Theme::Defend => defences::find(game, mined, is_new, thinker, stop),
            Theme::Fork => wins::find(game, &[Theme::Fork], mined, is_new, thinker, stop),
            _ => wins::find(game, wanted, mined, is_new, thinker, stop),
        }
    }
}
