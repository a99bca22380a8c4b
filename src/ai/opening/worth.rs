//! What each answer to a choice is worth to the player who gives it.

use super::Planner;
use crate::engine::Side;
use crate::engine::opening::{Choice, MOST_DECLARED, Opening, OpeningAction, TEN_OFFERS, Task};

/// What it costs to have to make a position even, for the other then to choose in.
const COST_OF_PLACING: f32 = 0.015;
/// While another choice is to come, so much of a colour's lead counts.
const SHARE_OF_AN_EARLY_LEAD: f32 = 0.2;

pub(super) fn counts() -> impl Iterator<Item = usize> {
    1..=MOST_DECLARED
}

impl Planner<'_> {
    /// Each colour, count or offer that can be chosen now, with the chooser's winning chances after it.
    pub fn weigh(&mut self, opening: &Opening) -> Vec<(OpeningAction, f32)> {
        let (game, limits) = (opening.game(), self.budget.rest());
        match opening.due() {
            Some((held, Task::Choose(third))) => self.choices(opening, held, third),
            // The other player will take whichever colour that count favours.
            Some((_, Task::Declare)) => {
                let fifths = self.fifth_moves(game, MOST_DECLARED, &limits).into_iter();
                let worth = |(count, (_, x)): (_, (_, f32))| {
                    (OpeningAction::Declare(count), x.min(1.0 - x))
                };
                counts().zip(fifths).map(worth).collect()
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
            Some(Task::Offer) => chance_of(self.fifth_moves(game, opening.asked(), &limits).last()),
            // X's holder can always make its fifth move worse, but never better than the best.
            _ if third == Some(Choice::Offer) => {
                let fifths = self.fifth_moves(game, TEN_OFFERS, &limits);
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
