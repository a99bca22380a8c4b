//! Records the user's results against the levels, and chooses the next level from them.

use super::state::LocalSession;
use crate::ai::Level;
use crate::ai::rating::{RatedGame, Rating};
use crate::ai::recent_results::GameResult;
use crate::app::session::GameSession;
use crate::coach::Horizon;
use crate::engine::Rules;
use crate::referee::player::Player;
use crate::store::StoreError;

impl LocalSession {
    /// Returns the level to try next, if this game completed a run of wins or of losses. The result
    /// says which kind of run it was.
    pub fn suggestion(&self) -> Option<(GameResult, Level)> {
        self.suggestion.filter(|&(result, _)| Some(result) == self.user_result())
    }

    /// Returns the user's rating after this game, if the game was rated and its result stands.
    pub fn rating(&self) -> Option<&Rating> {
        self.rating.as_ref().filter(|_| !self.contest.caveats.is_assisted)
    }

    /// Returns how far the user reads ahead on a board, going by their results.
    pub fn horizon(&self, rules: Rules) -> Horizon {
        let (recent, _) = self.store().recent_results(self.persons_name(), rules);
        Horizon::of(recent.suitable_level(rules).number(rules))
    }

    /// Picks the level at which `auto` plays this game, unless it is already picked.
    pub(super) fn choose_auto_level(&mut self) -> Option<StoreError> {
        if self.contest.auto_level.is_some() || !self.contest.players().contains(&Player::Auto) {
            return None;
        }
        let rules = self.contest.game().rules();
        let (recent, error) = self.store().recent_results(self.persons_name(), rules);
        self.contest.auto_level = Some(recent.suitable_level(rules));
        error
    }

    /// Adds a finished game to the user's results, and rates it unless they had help. Only the
    /// game's first ending counts, so that undo cannot count it twice.
    pub(super) fn record_result(&mut self) -> Result<(), StoreError> {
        let ended = self.user_result().zip(self.contest.person_and_level());
        let Some((result, (person, level))) = ended else { return Ok(()) };
        if std::mem::replace(&mut self.has_ended_once, true) || self.contest.caveats.is_partial {
            return Ok(());
        }
        let rules = self.contest.game().rules();
        let is_rated = !self.contest.caveats.is_assisted && level != Level::Random;
        let rated = RatedGame::of(rules).filter(|_| is_rated);
        let (recent, rating) =
            self.store().add_result(self.persons_name(), rules, (level, result), rated)?;
        self.rating = rating;
        let is_fixed = *self.contest.player(person.other()) != Player::Auto;
        self.suggestion = recent.suggestion(rules).filter(|_| is_fixed);
        Ok(())
    }

    fn persons_name(&self) -> &str {
        self.contest.person().and_then(|seat| self.contest.player(seat).own_name()).unwrap_or("")
    }
}
