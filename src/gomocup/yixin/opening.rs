//! Swap2 and Soosyrv as Yixin-Board plays them: a command for each step, answered by messages.

use crate::engine::opening::{Choice, MOST_DECLARED, Opening, OpeningAction, OpeningRule};
use crate::engine::{Point, Side};
use crate::gomocup::brain::{Brain, Call};
use crate::record::to_top_left;

impl Brain {
    /// The first step comes with no board, so whatever is there belongs to the last game.
    pub(super) fn swap2_step(&mut self, count: usize, call: &mut Call) -> Result<(), String> {
        let stones = self.board()?.stones.into_iter().map(|stone| stone.0).filter(|_| count > 0);
        let stones = Vec::from_iter(stones);
        if stones.len() != count {
            return Err(format!("this step of Swap2 follows {count} stones, not {}", stones.len()));
        }
        let (opening, colour) = self.take_turn(&self.swap2_after(&stones)?, call)?;
        let mut say = |text: String| (call.say)(format!("MESSAGE SWAP2 {text}"));
        placed(&opening, stones.len()).for_each(&mut say);
        if opening.due().is_none() {
            // After either choice, yes means that we have X.
            say(format!("SWAP{} {}", stones.len() / 2, yes_or_no(colour == Side::X)));
        }
        Ok(())
    }

    /// The steps are: three stones, a choice, the fourth move, a choice, the offers, and the one to keep.
    pub(super) fn soosyrv_step(
        &mut self,
        step: u8,
        count: usize,
        stones: &[Point],
        call: &mut Call,
    ) -> Result<(), String> {
        let expected = [0..=0, 3..=3, 3..=3, 4..=4, 4..=4, 5..=12];
        if !expected[usize::from(step) - 1].contains(&stones.len()) {
            return Err(format!("step {step} of Soosyrv cannot have {} stones", stones.len()));
        }
        // Who holds which colour is of no matter to a step, so no swap has to be known.
        let count = if step == 6 { stones.len() - 4 } else { count };
        if step >= 4 && !(1..=MOST_DECLARED).contains(&count) {
            return Err(format!("Soosyrv has 1 to {MOST_DECLARED} fifth moves, not {count}"));
        }
        let stay = OpeningAction::Choose(Choice::Stay);
        let mut deeds = Vec::from_iter(stones.iter().copied().map(OpeningAction::Point));
        for (from_step, at, deed) in
            [(3, 3, stay), (4, 5, OpeningAction::Declare(count)), (5, 6, stay)]
        {
            if step >= from_step {
                deeds.insert(at, deed);
            }
        }
        let mut opening =
            self.opening_after(OpeningRule::Soosyrv8, &deeds[..deeds.len().min(7)])?;
        // That program lets a person offer two moves of one shape, of which one may as well go.
        let offers = deeds.get(7..).unwrap_or_default();
        if !offers.is_empty() {
            let is_new = |offer: &&OpeningAction| opening.apply(**offer).is_ok();
            let distinct = Vec::from_iter(offers.iter().filter(is_new).copied());
            deeds.splice(
                5..,
                [OpeningAction::Declare(distinct.len()), stay].into_iter().chain(distinct),
            );
            opening = self.opening_after(OpeningRule::Soosyrv8, &deeds)?;
        }
        opening = match step {
            2 | 4 => self.take_steps(&opening, call)?,
            _ => self.take_turn(&opening, call)?.0,
        };

        let has_swapped = opening.deeds().last() == Some(OpeningAction::Choose(Choice::Swap));
        let fifth = |&point: &Point| format!("MOVE5 {}", place(point, &opening));
        let messages: Vec<String> = match step {
            1 => placed(&opening, 0).collect(),
            2 | 4 => vec![format!("SWAP{} {}", step / 2, yes_or_no(has_swapped))],
            3 => placed(&opening, 3).map(|it| format!("{it} {}", opening.asked())).collect(),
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
        messages.into_iter().for_each(|text| (call.say)(format!("MESSAGE SOOSORV {text}")));
        Ok(())
    }
}

/// `MOVE4 7 8` for each stone after the first so many.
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
