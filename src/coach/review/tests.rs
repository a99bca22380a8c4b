//! Tests of the lessons that a review picks for a player.

use super::{Pupil, Review, Standing, Teaching, Verdict, review};
use crate::ai::testing::played_between;
use crate::ai::threat::Threat;
use crate::ai::{Level, Limits, Stop};
use crate::coach::lines::node_limits;
use crate::coach::{Cause, Chapter, Horizon, Why};
use crate::engine::testing::{played, point, rules, set_up};
use crate::engine::{Game, Rule, Rules, Side};
use crate::record::Record;

/// White makes a slow move, then allows a long forced win, and then ignores an open three.
const IGNORED_THREE: &str = "g9 f8 d7 f6 c7 b7 f10 e6 h8 f7 i7 j6 e11";

fn reviewed(game: &Game, imposed: Option<usize>, nodes: u64) -> Review {
    let record = Record::new(game.clone());
    review(&record, imposed, &node_limits(nodes), &Stop::default(), &mut |_| ()).unwrap()
}

fn taught(game: &Game, review: &Review, level: Option<u8>) -> Teaching {
    review.clone().teach(&Record::new(game.clone()), Pupil { level, ..Pupil::default() })
}

#[test]
fn a_beginner_learns_the_ignored_three_first_and_a_strong_player_the_deep_loss() {
    let game = played(Rules::GOMOKU, IGNORED_THREE);
    let review = reviewed(&game, None, 200_000);
    for level in [None, Some(1), Some(7)] {
        let teaching = taught(&game, &review, level);
        let first = &teaching.lessons[0];
        assert!(teaching.level <= 7 && teaching.side == Some(Side::O), "{teaching:?}");
        assert_eq!((first.index, first.chapter), (9, Chapter::ThreesAndFours));
        assert!(first.slip.verdict.is_mistake() && teaching.praise.is_some());
        let is_deep = |why| matches!(why, Why::AllowsForcedWin(..));
        assert!(teaching.lessons.iter().all(|lesson| !is_deep(lesson.slip.reason.why)));
    }
    let strong = taught(&game, &review, Some(17)).lessons;
    let deep = strong.iter().position(|it| it.slip.forced_moves().is_some_and(|moves| moves > 7));
    assert!(deep.is_some_and(|deep| strong[..deep].iter().all(|it| it.index != 9)), "{strong:?}");
    let [easy, hard] = [9, strong[deep.unwrap()].index].map(|at| review.moves[at].lowest_level);
    assert!(easy.unwrap() < hard.unwrap_or(u8::MAX), "{easy:?} and {hard:?}");
}

#[test]
fn lessons_have_a_cause_stay_within_reach_and_the_level_follows_the_players_strength() {
    for (rules, nodes) in [(Rules::GOMOKU, 3_000), (Rules::FOUR_IN_A_ROW, 10_000_000)] {
        let mean_levels = [2, 12].map(|level| {
            let judged_level = |seed| {
                let game = played_between(rules, [Level::numbered(level); 2], seed);
                let review = reviewed(&game, Some(0), nodes);
                let teaching = taught(&game, &review, Some(5));
                for lesson in &teaching.lessons {
                    let mut reasons = [&lesson.slip.reason].into_iter().chain(&lesson.slip.remedy);
                    assert!(reasons.all(|it| it.within(Horizon::of(5)) == *it), "{lesson:?}");
                    assert!(lesson.slip.cause.is_some_and(|cause| cause != Cause::Unclear));
                }
                let has_ignored = review
                    .moves
                    .iter()
                    .any(|it| Some(it.side) == teaching.side && it.ignores_a_threat());
                let first = teaching.lessons.first().map(|lesson| &lesson.slip);
                let leads =
                    first.is_some_and(|it| it.ignores_a_threat() && it.verdict >= Verdict::Mistake);
                assert!(leads || !has_ignored, "{teaching:?}");
                Side::BOTH.map(|side| u32::from(review.level_of(rules, side)))
            };
            (0..5).flat_map(judged_level).sum::<u32>() / 10
        });
        assert!(mean_levels[0] <= 7 && mean_levels[1] >= 10, "{rules:?}: {mean_levels:?}");
    }
}

#[test]
fn a_threat_ignored_with_a_win_in_hand_is_a_block_for_a_beginner_and_a_missed_win_for_others() {
    let mut game = set_up(Rules::GOMOKU, "e8 f8 g8 h9 h10", "d8 m2 m3 m4", Side::X);
    game.play(point("a15")).unwrap();
    let review = reviewed(&game, None, 20_000);
    let [beginner, other] =
        [3, 10].map(|level| taught(&game, &review, Some(level)).lessons.remove(0).slip);
    assert_eq!((other.cause, other.better()), (Some(Cause::MissedWin), Some(point("h8"))));
    assert_eq!(beginner.cause, Some(Cause::IgnoredThree));
    assert_eq!(beginner.remedy[0].why, Why::BlocksFork(Threat::OpenFour));
}

#[test]
fn a_move_that_ignored_a_threat_is_never_praised() {
    let game = played(Rules::default(), "a3 b1 b2 a2 c1");
    let teaching = taught(&game, &reviewed(&game, None, 20_000), Some(3));
    assert_eq!(teaching.lessons[0].index, 3);
    assert_ne!(teaching.praise.map(|praise| praise.index), Some(3));
}

#[test]
fn giving_up_in_a_plainly_lost_position_does_not_make_a_player_a_beginner() {
    let levels = ["i8", "a15"].map(|reply| {
        let mut game = set_up(Rules::GOMOKU, "e8 f8 g8 h9 h10", "d8 m2 m4 a1 c3", Side::X);
        ["h8", reply].into_iter().for_each(|at| drop(game.play(point(at)).unwrap()));
        reviewed(&game, None, 20_000).level_of(Rules::GOMOKU, Side::O)
    });
    assert!(levels[0] == levels[1] && levels[1] > 7, "{levels:?}");
}

#[test]
fn stones_placed_to_balance_an_opening_are_not_judged_unless_the_caller_knows_better() {
    let count = |rule, moves, imposed| {
        let review = reviewed(&played(rules(15, 15, 5, rule), moves), imposed, 40_000);
        let unjudged = review.moves.iter().filter(|it| it.standing == Standing::Imposed).count();
        assert_eq!(unjudged, review.recognised_stones);
        unjudged
    };
    let three_stones = "h8 i9 k5 g9 h9 h10";
    assert_eq!(count(Rule::Freestyle, three_stones, None), 3);
    assert_eq!(count(Rule::Freestyle, three_stones, Some(0)), 0);
    assert_eq!(count(Rule::Exact, "c2 c3 f2 a15 o15 d4", None), 5);
    assert_eq!(count(Rule::Freestyle, "h8 h9 i9 g7 i10 i8", None), 0);
    assert_eq!(count(Rule::Renju, "h8 h9 i9 g7 i10 i8", None), 3);
}

#[test]
fn a_review_of_several_sections_is_the_same_on_any_number_of_threads() {
    let record = Record::new(played_between(Rules::GOMOKU, [Level::numbered(10); 2], 3));
    assert!(record.game.moves().len() > 24);
    let on = |threads| {
        let limits = Limits { threads: Some(threads), ..node_limits(3_000) };
        review(&record, None, &limits, &Stop::default(), &mut |_| ()).unwrap()
    };
    assert_eq!(on(1), on(5));
}
