//! Swap2 and Soosyrv as Yixin-Board plays them: a command for each step, answered by messages.

use crate::engine::opening::{Choice, MAX_DECLARED, Opening, OpeningAction, OpeningRule};
use crate::engine::{Point, Side};
use crate::gomocup::brain::state::{Brain, CommandContext};
use crate::record::to_top_left;

impl Brain {
    /// Plays the step of Swap2 that follows `count` stones. The first step comes without a board,
    /// so any stones then belong to the previous game and are ignored.
    pub(super) fn swap2_step(
        &mut self,
        count: usize,
        context: &mut CommandContext,
    ) -> Result<(), String> {
        let stones = self.board()?.stones.into_iter().map(|stone| stone.0).filter(|_| count > 0);
        let stones = Vec::from_iter(stones);
        if stones.len() != count {
            return Err(format!("this step of Swap2 follows {count} stones, not {}", stones.len()));
        }
        let (opening, colour) = self.take_turn(&self.swap2_after(&stones)?, context)?;
        let mut print = |text: String| (context.print)(format!("MESSAGE SWAP2 {text}"));
        placed(&opening, stones.len()).for_each(&mut print);
        if opening.current_step().is_none() {
            // After either choice, `YES` means that the engine plays X.
            print(format!("SWAP{} {}", stones.len() / 2, yes_or_no(colour == Side::X)));
        }
        Ok(())
    }

    /// Plays one step of Soosyrv. The steps, from 1, are: three stones, a choice, the fourth move,
    /// a choice, the offered fifth moves, and picking one of them. `count` is the number of fifth
    /// moves.
    pub(super) fn soosyrv_step(
        &mut self,
        step: u8,
        count: usize,
        stones: &[Point],
        context: &mut CommandContext,
    ) -> Result<(), String> {
        let expected = [0..=0, 3..=3, 3..=3, 4..=4, 4..=4, 5..=12];
        if !expected[usize::from(step) - 1].contains(&stones.len()) {
            return Err(format!("step {step} of Soosyrv cannot have {} stones", stones.len()));
        }
        // A step does not depend on who holds which colour, so assume that nobody swapped.
        let count = if step == 6 { stones.len() - 4 } else { count };
        if step >= 4 && !(1..=MAX_DECLARED).contains(&count) {
            return Err(format!("Soosyrv has 1 to {MAX_DECLARED} fifth moves, not {count}"));
        }
        let stay = OpeningAction::Choose(Choice::Stay);
        let mut actions = Vec::from_iter(stones.iter().copied().map(OpeningAction::Point));
        for (from_step, at, action) in
            [(3, 3, stay), (4, 5, OpeningAction::Declare(count)), (5, 6, stay)]
        {
            if step >= from_step {
                actions.insert(at, action);
            }
        }
        let mut opening =
            self.opening_after(OpeningRule::Soosyrv8, &actions[..actions.len().min(7)])?;
        // Yixin-Board lets a user offer two symmetrical moves, so drop such duplicates.
        let offers = actions.get(7..).unwrap_or_default();
        if !offers.is_empty() {
            let is_new = |offer: &&OpeningAction| opening.apply(**offer).is_ok();
            let distinct = Vec::from_iter(offers.iter().filter(is_new).copied());
            actions.splice(
                5..,
                [OpeningAction::Declare(distinct.len()), stay].into_iter().chain(distinct),
            );
            opening = self.opening_after(OpeningRule::Soosyrv8, &actions)?;
        }
        opening = match step {
            2 | 4 => self.take_steps(&opening, context)?,
            _ => self.take_turn(&opening, context)?.0,
        };

        let has_swapped = opening.actions().last() == Some(OpeningAction::Choose(Choice::Swap));
        let fifth = |&point: &Point| format!("MOVE5 {}", place(point, &opening));
        let messages: Vec<String> = match step {
            1 => placed(&opening, 0).collect(),
            2 | 4 => vec![format!("SWAP{} {}", step / 2, yes_or_no(has_swapped))],
            3 => placed(&opening, 3)
                .map(|it| format!("{it} {}", opening.offers_required()))
                .collect(),
            5 => {
                let offers = opening.offers().iter().map(fifth);
                ["MOVE5 REFRESH".into()]
                    .into_iter()
                    .chain(offers)
                    .chain(["MOVE5 DONE".into()])
                    .collect()
            }
            _ => placed(&opening, 4).map(|it| it.replace("MOVE5", "MOVE5C")).collect(),
        };
        messages.into_iter().for_each(|text| (context.print)(format!("MESSAGE SOOSORV {text}")));
        Ok(())
    }
}

/// Returns a message such as `MOVE4 7 8` for each stone after the first `known`.
fn placed(opening: &Opening, known: usize) -> impl Iterator<Item = String> {
    let stones = (1..).zip(opening.placed()).skip(known);
    stones.map(|(number, point)| format!("MOVE{number} {}", place(point, opening)))
}

fn place(point: Point, opening: &Opening) -> String {
    let (row, column) = to_top_left(point, opening.game().rules().height());
    format!("{row} {column}")
}

fn yes_or_no(is_so: bool) -> &'static str {
    if is_so { "YES" } else { "NO" }
}
