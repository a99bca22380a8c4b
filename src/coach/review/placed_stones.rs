//! Recognises the stones of an opening rule, such as Swap2, in a record that names none.
//!
//! One player places those stones for both colours, and aims at an even position. Judged as moves,
//! they look like slips that cancel each other out.

use std::ops::RangeInclusive;

use super::judgement::Judgement;
use crate::coach::Cause;
use crate::engine::{Game, Move, Rule};

/// The number of stones that an opening rule places first.
const FIRST_STONES: usize = 3;
/// The number of stones after the second player has added two more.
const ALL_STONES: usize = 5;
/// The smallest board on which opening rules are used.
const MIN_BOARD_SIDE: usize = 13;
/// X's winning chances in a position that looks built to be even.
const EVEN_CHANCES: RangeInclusive<f32> = 0.3..=0.7;
/// The same, where a stone far from the others is a further sign of it.
const CHANCES_WITH_A_FAR_STONE: RangeInclusive<f32> = 0.3..=0.9;

/// Takes the verdicts off the first stones if they look placed, and returns the number of those.
pub fn recognise(game: &Game, moves: &mut [Judgement]) -> usize {
    let count = count_placed_stones(game, moves);
    for (index, judgement) in moves.iter_mut().enumerate().take(count) {
        *judgement = judgement.imposed(&game.after(index));
    }
    count
}

fn count_placed_stones(game: &Game, moves: &[Judgement]) -> usize {
    let rules = game.rules();
    // A game under a tournament rule nearly always starts with an opening rule.
    let is_tournament_rule = match rules.rule() {
        Rule::Exact | Rule::Renju => true,
        Rule::Freestyle => false,
        // People seldom play these games with an opening rule.
        Rule::Gravity | Rule::Caro | Rule::CaroLong | Rule::Omok => return 0,
    };
    let could_have_opening = rules.win() == 5
        && rules.width().min(rules.height()) >= MIN_BOARD_SIDE
        && game.occupied().count() == game.moves().len()
        && game.moves().len() > ALL_STONES
        && !game.moves()[..ALL_STONES].contains(&Move::Pass);
    if !could_have_opening {
        return 0;
    }
    let ends_in = |stones: &[Judgement], chances: RangeInclusive<f32>| {
        stones.last().is_some_and(|last| chances.contains(&last.x_chance))
    };
    let has_far_stone = |stones: &[Judgement]| {
        stones.iter().any(|it| it.cause == Some(Cause::TooFar))
            && ends_in(stones, CHANCES_WITH_A_FAR_STONE)
    };
    let (first, added) = moves[..ALL_STONES].split_at(FIRST_STONES);
    let slips_cancel_out =
        first.iter().any(|it| it.verdict.is_slip()) && ends_in(first, EVEN_CHANCES);
    match is_tournament_rule || slips_cancel_out || has_far_stone(first) {
        true if has_far_stone(added) => ALL_STONES,
        true => FIRST_STONES,
        false => 0,
    }
}
