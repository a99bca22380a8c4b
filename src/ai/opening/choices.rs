//! Estimates the winning chance that each option of an opening choice gives the player who chooses.

use super::{Planner, offer_counts};
use crate::engine::Side;
use crate::engine::opening::{
    Choice, MAX_DECLARED, Opening, OpeningAction, TARAGUCHI_OFFERS, Task,
};

/// The winning chance that a player loses by having to balance a position in which the opponent
/// then chooses a colour.
const COST_OF_PLACING: f32 = 0.015;
/// The fraction of a colour's advantage that counts while the opening has a later step, which can
/// still even the position.
const SHARE_OF_AN_EARLY_LEAD: f32 = 0.2;

impl Planner<'_> {
    /// Returns each colour, count or offer that can be chosen now, with the chooser's winning
    /// chance after it.
    pub fn weigh(&mut self, opening: &Opening) -> Vec<(OpeningAction, f32)> {
        let (game, limits) = (opening.game(), self.budget.rest());
        match opening.current_step() {
            Some((held, Task::Choose(third))) => self.choices(opening, held, third),
            // The opponent will take whichever colour the declared count favours.
            Some((_, Task::Declare)) => {
                let fifths = self.fifth_moves(game, MAX_DECLARED, &limits).into_iter();
                let with_chance = |(count, (_, x)): (_, (_, f32))| {
                    (OpeningAction::Declare(count), x.min(1.0 - x))
                };
                offer_counts().zip(fifths).map(with_chance).collect()
            }
            Some((_, Task::Keep)) => {
                let lines = self.lines(game, opening.offers(), opening.offers().len(), &limits);
                lines
                    .iter()
                    .map(|it| (OpeningAction::Point(it.point), 1.0 - it.score.chance()))
                    .collect()
            }
            Some((_, Task::Place(_) | Task::Offer)) | None => Vec::new(),
        }
    }

    /// Returns the winning chances of staying, of swapping, and of the `third` option if there is
    /// one. `held` is the chooser's current colour.
    fn choices(
        &mut self,
        opening: &Opening,
        held: Side,
        third: Option<Choice>,
    ) -> Vec<(OpeningAction, f32)> {
        let (game, limits) = (opening.game(), self.budget.rest());
        let chance_of = |fifth: Option<&(_, f32)>| fifth.map_or(0.5, |&(_, chance)| chance);
        let mut of_third = 0.5 - COST_OF_PLACING;
        let of_x = match opening.next_task() {
            Some(Task::Offer) => {
                chance_of(self.fifth_moves(game, opening.offers_required(), &limits).last())
            }
            // The player with X can always choose a worse fifth move, but none better than the
            // best.
            _ if third == Some(Choice::Offer) => {
                let fifths = self.fifth_moves(game, TARAGUCHI_OFFERS, &limits);
                of_third = chance_of(fifths.last());
                chance_of(fifths.first()).min(0.5) - COST_OF_PLACING
            }
            Some(_) if opening.stones() < 3 => 0.5,
            next => {
                let share = if next.is_some() { SHARE_OF_AN_EARLY_LEAD } else { 1.0 };
                // O is to move after three stones, and after five.
                0.5 + share * (0.5 - self.chance(game, &limits))
            }
        };
        let colours = [(Side::X, of_x), (Side::O, 1.0 - of_x)];
        let colours = colours.map(|(side, chance)| (Choice::taking(side, held), chance));
        let all = colours.into_iter().chain(third.map(|choice| (choice, of_third)));
        all.map(|(choice, chance)| (OpeningAction::Choose(choice), chance)).collect()
    }
}
