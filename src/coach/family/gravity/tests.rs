//! Tests of explanations, warnings and reviews under gravity.

use super::diagnosis::diagnose;
use super::facts::losing_pattern;
use crate::ai::threat::Threat;
use crate::ai::{Level, Limits, Proof, Score, Stop, Thinker, Value, solve};
use crate::coach::facts::{after, winning_points};
use crate::coach::lines::{Outlook, node_limits};
use crate::coach::slip::Slip;
use crate::coach::{
    Cause, GravityReason, Judgement, Pupil, Verdict, Why, WinPattern, describe, review, warnings,
};
use crate::engine::testing::{dropped, point, points, rules};
use crate::engine::{Game, Move, Rule, Rules, Side};
use crate::record::{Ending, Record};

fn game(columns: &str) -> Game {
    dropped(Rules::FOUR_IN_A_ROW, columns)
}

fn last_judgement(columns: &str) -> Judgement {
    let game = game(columns);
    let imposed = game.moves().len() - 1;
    review(&Record::new(game), Some(imposed), &Limits::default(), &Stop::default(), &mut |_| ())
        .unwrap()
        .moves
        .pop()
        .unwrap()
}

/// The moves to a position in which X decides the game with f3, stacking threats on g3 and g4.
const BEFORE_A_STACK: &str = "d d d c e g e g e e f f";

#[test]
fn a_move_is_described_by_what_it_does_on_the_board() {
    for (moves, at, expected) in [
        (
            "4455",
            "c1",
            Why::Gravity(GravityReason::Decides(WinPattern::Fork(point("b1"), point("f1")))),
        ),
        (
            BEFORE_A_STACK,
            "f3",
            Why::Gravity(GravityReason::Decides(WinPattern::Stack(point("g3")))),
        ),
        ("12121", "a4", Why::BlocksWin),
        ("445", "c1", Why::BlocksFork(Threat::DoubleFour)),
        ("11227", "c1", Why::OpenLines(3)),
        ("1122737", "c2", Why::Gravity(GravityReason::MakesCell(point("d2")))),
        ("11227373", "d1", Why::Gravity(GravityReason::PlaysUnder(point("d2")))),
    ] {
        assert_eq!(describe(&game(moves), point(at)).why, expected, "{moves}");
    }
}

#[test]
fn a_warning_is_only_for_a_cell_that_can_be_played() {
    let marked = |moves| Vec::from_iter(warnings(&game(moves)).into_iter().map(|it| it.point));
    assert_eq!(marked("11227373"), []);
    assert_eq!(marked("112273734"), []);
    assert_eq!(marked("12121"), points("a4"));
    assert_eq!(marked("445"), points("c1 f1"));
}

#[test]
fn a_review_names_the_move_that_threw_the_win_away_and_how_it_is_punished() {
    let drawn = last_judgement("3");
    assert_eq!((drawn.verdict, drawn.cause), (Verdict::Mistake, Some(Cause::MissedWin)));
    assert_eq!(drawn.reason.why, Why::Gravity(GravityReason::ThrowsWin { is_drawn: true }));
    assert_eq!((drawn.better(), drawn.better_line.len()), (Some(point("d1")), 41));

    let under = last_judgement("112273734");
    assert_eq!(under.reason.why, Why::Gravity(GravityReason::PlaysUnder(point("d2"))));
    assert_eq!((under.stones, under.punishment), (points("a2 b2 c2"), points("d2")));

    let forked = last_judgement("4151");
    assert_eq!(forked.cause, Some(Cause::IgnoredThree));
    assert!(matches!(
        forked.reason.why,
        Why::Gravity(GravityReason::AllowsPattern(_, WinPattern::Fork(..)))
    ));
}

#[test]
fn an_obvious_oversight_is_named_before_a_deep_win_that_it_also_missed() {
    let unblocked = last_judgement("4141514");
    assert_eq!(unblocked.cause, Some(Cause::IgnoredFour));
    assert_eq!((unblocked.better(), unblocked.remedy[0].why), (Some(point("a4")), Why::BlocksWin));
    assert_eq!(last_judgement("4455").cause, Some(Cause::IgnoredThree));
}

#[test]
fn a_line_that_stops_short_is_not_taken_for_a_quick_win() {
    let before = dropped(rules(8, 7, 4, Rule::Gravity), "d e e f e h g");
    let (turn, later) = (Move::Place(point("d2")), after(&before, point("d2")).unwrap());
    let better = &Outlook { score: Score::Estimate(0), moves: points("e4") };
    let (score, punishment) = (Score::Proven(Proof::Loss { plies: 46 }), &points("e4"));
    let slip = Slip {
        punishment_length: None,
        better_length: None,
        game: &before,
        later: &later,
        turn,
        score,
        punishment,
        better,
        neglect: None,
        nodes: 0,
    };
    assert_eq!(diagnose(&slip).why, Why::Gravity(GravityReason::AllowsWin(23, None)));
}

#[test]
fn the_first_lesson_is_the_move_that_lost_and_giving_up_a_won_game_blames_no_move() {
    let reviewed = |record: &Record, from| {
        review(record, Some(from), &Limits::default(), &Stop::default(), &mut |_| ()).unwrap()
    };
    let lost = Record::new(game("444444322215127272"));
    let lessons =
        reviewed(&lost, 7).teach(&lost, Pupil { level: Some(20), ..Pupil::default() }).lessons;
    assert_eq!([lessons[0].index, lessons[1].index], [10, 8]);

    let resigned = Record { ending: Some(Ending::Win(Side::O)), ..Record::new(game("4")) };
    let review = reviewed(&resigned, 0);
    assert_eq!(
        (review.turning_point_with_chances(&resigned), review.lost_while_winning(&resigned)),
        (None, Some(Side::X))
    );
}

#[test]
fn whoever_loses_to_master_is_shown_the_move_that_lost_and_every_claim_is_true() {
    let stop = Stop::default();
    let value =
        |game: &Game| solve(game, &node_limits(u64::MAX), &stop, &mut |_| ()).value.unwrap();
    for seed in 0..3 {
        let (mut game, mut thinker) = (game(""), Thinker::new(seed));
        while let Some(side) = game.to_move() {
            let level = [Level::Numbered(3 + 3 * seed as u8), Level::Master][side.index()];
            game.play(thinker.choose(&game, level, &node_limits(u64::MAX), &stop).unwrap().point)
                .unwrap();
        }
        let review =
            review(&Record::new(game.clone()), None, &Limits::default(), &stop, &mut |_| ())
                .unwrap();
        let lost = review.losing_move(&Record::new(game.clone())).unwrap();
        assert_ne!(value(&game.after(lost)), Value::Win(Side::O));
        assert_eq!(value(&game.after(lost + 1)), Value::Win(Side::O));
        for (index, slip) in review.judged().filter(|(_, it)| it.verdict.is_slip()) {
            assert_eq!(slip.side, Side::X);
            let (
                Why::Gravity(
                    GravityReason::AllowsWin(count, end)
                    | GravityReason::ThrowsWinAndLoses(count, end),
                ),
                later,
            ) = (slip.reason.why, game.after(index + 1))
            else {
                continue;
            };
            let (earlier, &[last, win]) = slip.punishment.split_last_chunk().unwrap();
            let helpless = earlier.iter().fold(later, |game, &point| after(&game, point).unwrap());
            assert_eq!(slip.punishment.len() as u32, 2 * count - 1);
            assert!(
                losing_pattern(&helpless).is_some()
                    && after(&helpless, last).unwrap().would_win(win, Side::O)
            );
            let threats = winning_points(&helpless, Side::O).len();
            match end.unwrap() {
                WinPattern::Fork(..) => assert!(threats >= 2),
                WinPattern::Stack(lower) => {
                    assert_eq!((threats, last, win.column()), (1, lower, lower.column()))
                }
                WinPattern::NoSafeMove(cell) => assert_eq!((threats, cell), (0, win)),
            }
        }
    }
}
