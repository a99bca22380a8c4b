//! The person's results: keeping them, and choosing a level by them.

use super::Session;
use crate::ai::Level;
use crate::ai::recent_results::GameResult;
use crate::referee::player::Player;
use crate::store::StoreError;

impl Session {
    /// How the game has ended for the one person who plays a computer.
    pub fn fate(&self) -> Option<GameResult> {
        let own = self.contest.side(self.contest.person()?);
        Some(match self.contest.finish()?.winner {
            Some(side) if side == own => GameResult::Won,
            Some(_) => GameResult::Lost,
            None => GameResult::Tied,
        })
    }

    /// The level to try next, if this game has ended a run of wins or of losses.
    pub fn suggestion(&self) -> Option<(GameResult, Level)> {
        self.suggestion.filter(|&(fate, _)| Some(fate) == self.fate())
    }

    pub(super) fn choose_auto_level(&mut self) -> Option<StoreError> {
        if self.contest.auto_level.is_some() || !self.contest.players().contains(&Player::Auto) {
            return None;
        }
        let rules = self.contest.game().rules();
        let (form, trouble) = self.archive.store.form(self.persons_name(), rules);
        self.contest.auto_level = Some(form.suited(rules));
        trouble
    }

    /// A game counts as it first ends, so that undo cannot count it twice.
    pub(super) fn keep_result(&mut self) -> Result<(), StoreError> {
        let Some((fate, (person, level))) = self.fate().zip(self.contest.person_and_level()) else {
            return Ok(());
        };
        if std::mem::replace(&mut self.has_ended_once, true) || self.contest.caveats.is_partial {
            return Ok(());
        }
        let rules = self.contest.game().rules();
        let form = self.archive.store.add_to_form(self.persons_name(), rules, level, fate)?;
        let is_fixed = *self.contest.player(person.other()) != Player::Auto;
        self.suggestion = form.suggestion(rules).filter(|_| is_fixed);
        Ok(())
    }

    fn persons_name(&self) -> &str {
        self.contest.person().and_then(|seat| self.contest.player(seat).own_name()).unwrap_or("")
    }
}
