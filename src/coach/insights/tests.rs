//! Tests of the insights, with the levels standing in for a person.

use super::{Advice, Change, Digest, Insights, PastGame};
use crate::ai::testing::played_between;
use crate::ai::{Level, Stop};
use crate::coach::lines::node_limits;
use crate::coach::{Cause, review};
use crate::engine::testing::played;
use crate::engine::{Game, Rules, Side};
use crate::record::Record;

fn reviewed(game: Game, side: Side, level: Option<Level>) -> PastGame {
    let record = Record::new(game);
    let review = review(&record, Some(0), &node_limits(400), &Stop::default(), &mut |_| ());
    let digest = Some(Digest::of(&review.unwrap(), &record));
    PastGame { level, digest, ..PastGame::of(&record, Some(side)) }
}

/// Plays `half` games and then as many more, each run with its own levels for the stand-in and for
/// the opponent. Returns the changes that the insights report.
fn changes(runs: [[u8; 2]; 2], half: u64, seed: u64) -> Vec<(Cause, Change)> {
    let game = |number: u64| {
        let [own, other] = runs[(number / half) as usize].map(Level::numbered);
        let (side, mut levels) = (Side::BOTH[number as usize % 2], [other; 2]);
        levels[side.index()] = own;
        reviewed(played_between(Rules::GOMOKU, levels, 100 * seed + number), side, Some(other))
    };
    let insights = Insights::of(&Vec::from_iter((0..2 * half).rev().map(game)));
    assert_eq!(insights.trend_games, half as usize);
    insights.habits.iter().filter_map(|it| Some((it.cause, it.trend?.change?))).collect()
}

#[test]
fn a_player_of_constant_strength_has_no_trend_even_against_stronger_opponents() {
    assert_eq!(changes([[3, 3], [3, 3]], 10, 1), []);
    assert_eq!(changes([[3, 1], [3, 7]], 10, 2), []);
}

#[test]
fn a_player_of_rising_strength_is_told_that_slips_are_rarer() {
    let changes = changes([[1, 3], [8, 8]], 15, 3);
    assert!(changes.contains(&(Cause::IgnoredThree, Change::Rarer)), "{changes:?}");
    assert!(changes.iter().all(|it| it.1 == Change::Rarer), "{changes:?}");
}

#[test]
#[ignore = "takes minutes"]
fn the_share_of_stand_ins_who_are_told_of_a_change() {
    let cases = [[[3, 3], [3, 3]], [[4, 1], [4, 7]], [[6, 8], [6, 3]], [[2, 3], [7, 7]]];
    for runs in cases {
        let told = (0..25).filter(|&seed| !changes(runs, 20, seed).is_empty()).count();
        println!("{runs:?}: {told} of 25");
        assert!(if runs[0][0] == runs[1][0] { told <= 2 } else { told >= 20 });
    }
}

#[test]
fn the_advice_names_what_lost_the_recent_games_and_not_the_commonest_slip() {
    let game = |moves, side| reviewed(played(Rules::default(), moves), side, None);
    let (lost, won) = (game("a1 b2 b1 c1 a2 a3", Side::X), game("a1 b1 a2 c1 b2 c2 a3", Side::X));
    let insights = Insights::of(&[won.clone(), won.clone(), lost, won]);
    assert_eq!(insights.habits[0].cause, Cause::MissedWin);
    assert_eq!(
        insights.advice,
        Some(Advice { cause: Cause::IgnoredFour, games_lost: 1, losses: 1 })
    );
}
