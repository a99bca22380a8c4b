//! Checks every drill of the course with the solver.

use std::collections::HashSet;

use super::drill::FILE;
use super::{Chapter, Drill, Exercise, Goal, Part, drills};
use crate::ai::threat::Threat;
use crate::ai::{Line, Proof, Score, Stop, Thinker};
use crate::coach::facts::{after, after_line, threatened_win, with_turn};
use crate::coach::family::testing::{forks, threat_at, trap_along, win_pattern};
use crate::coach::lines::{best, is_win, node_limits, wins};
use crate::coach::{Answer, BlockedLine, Cause, WinPattern};
use crate::engine::{Game, Outcome, Point, Side};

fn searched(game: &Game, nodes: u64) -> Option<Line> {
    best(&mut Thinker::new(1), game, &node_limits(nodes), &Stop::default())
}

/// Returns the number of moves in which the side to move is proven to win.
fn moves_to_win(game: &Game, nodes: u64) -> Option<usize> {
    match searched(game, nodes)?.score {
        Score::Proven(Proof::Win { plies }) => Some(plies.div_ceil(2) as usize),
        _ => None,
    }
}

/// Returns the number of moves that the learner must see: those of their win, or of the win that
/// the opponent threatens.
fn depth(drill: &Drill) -> usize {
    let passed = with_turn(&drill.game, drill.game.turn().opponent());
    let fastest_loss = || {
        let wrong = drill.game.legal_moves().filter(|point| !drill.solution.contains(point));
        wrong.filter_map(|point| moves_to_win(&after(&drill.game, point)?, 20_000)).min()
    };
    match drill.goal {
        Goal::Win => drill.solution.len().div_ceil(2),
        Goal::Defend => {
            moves_to_win(&passed, 20_000).filter(|&it| it < 3).or_else(fastest_loss).unwrap()
        }
        Goal::Foul => 1,
    }
}

#[test]
fn every_chapter_has_five_drills_or_more_of_rising_difficulty() {
    assert_eq!(drills().len(), FILE.lines().count() - 1);
    assert_eq!(HashSet::<&str>::from_iter(drills().iter().map(|it| it.name)).len(), drills().len());
    assert!(drills().is_sorted_by_key(|drill| drill.chapter.number()));
    for &chapter in Chapter::ALL {
        let depths = Vec::from_iter(chapter.drills().map(depth));
        assert!(depths.len() >= 5 && depths.is_sorted(), "{chapter:?}: {depths:?}");
        assert!(depths.first() < depths.last(), "{chapter:?}: {depths:?}");
        assert!(chapter.drills().all(|drill| Part::of(drill.game.rules()) == chapter.part()));
    }
}

#[test]
fn every_win_is_proven_at_each_move_and_has_no_faster_way() {
    for drill in drills().iter().filter(|drill| drill.goal == Goal::Win) {
        assert!(wins(&drill.game, &drill.solution), "{}", drill.name);
        let mut game = drill.game.clone();
        for (played, pair) in drill.solution.chunks(2).enumerate() {
            let left = drill.solution.len().div_ceil(2) - played;
            let proven = moves_to_win(&game, 300_000).unwrap_or(usize::MAX);
            assert!(proven <= left && (played > 0 || proven == left), "{}: {proven}", drill.name);
            game.play(pair[0]).unwrap();
            let is_lost = searched(&game, 300_000).is_none_or(|reply| reply.score.chance() == 0.0);
            assert!(is_lost, "{} after {}", drill.name, pair[0]);
            pair[1..].iter().for_each(|&reply| drop(game.play(reply).unwrap()));
        }
    }
}

#[test]
fn in_every_defence_exactly_the_other_moves_are_shown_to_lose() {
    for drill in drills().iter().filter(|drill| drill.goal == Goal::Defend) {
        for point in drill.game.legal_moves() {
            let later = after(&drill.game, point).unwrap();
            let is_refuted = match Exercise::new(drill).answer(point).unwrap() {
                Answer::Wrong { refutation } => {
                    assert!(wins(&later, &refutation), "{} {point}", drill.name);
                    true
                }
                _ => searched(&later, 300_000).is_some_and(|reply| is_win(reply.score)),
            };
            assert_eq!(is_refuted, !drill.solution.contains(&point), "{} {point}", drill.name);
        }
    }
}

#[test]
fn a_drill_about_a_foul_has_exactly_the_forbidden_points_as_answers() {
    for drill in drills().iter().filter(|drill| drill.goal == Goal::Foul) {
        let forbidden = Vec::from_iter(drill.game.forbidden().map(|(point, _)| point));
        assert_eq!(forbidden, drill.solution, "{}", drill.name);
        assert_eq!(Exercise::new(drill).forbidden(), [], "the board must not give the answer away");
    }
}

/// Returns the threat that each of the learner's moves makes in a winning drill.
fn threats(game: &Game, line: &[Point]) -> Vec<Threat> {
    let mut position = game.clone();
    let each = |pair: &[Point]| {
        let threat = threat_at(&position, pair[0], game.turn());
        pair.iter().for_each(|&point| drop(position.play(point).unwrap()));
        threat
    };
    line.chunks(2).map(each).collect()
}

/// Returns whether `line`, a win from `game`, shows the idea of `chapter`.
fn shows_idea(chapter: Chapter, game: &Game, line: &[Point]) -> bool {
    let (threats, side) = (threats(game, line), game.turn());
    let is_all_fours = threats.iter().all(|threat| threat.has_four());
    match (chapter, win_pattern(game, line)) {
        (Chapter::WinAndBlock | Chapter::SafeDrops | Chapter::ThreesAndFours, _) => {
            threats.len() <= 2
        }
        (Chapter::Fork, _) => threats.contains(&Threat::DoubleFour),
        (Chapter::CornerOpening | Chapter::Openings, _) => game.occupied().count() <= 8,
        (Chapter::TwoThreats, pattern) => matches!(pattern, Some(WinPattern::Fork(..))),
        (Chapter::StackedThreats, pattern) => matches!(pattern, Some(WinPattern::Stack(_))),
        (Chapter::OddAndEven, pattern) => {
            matches!(pattern, Some(WinPattern::NoSafeMove(cell)) if cell.row() % 2 == side.index())
        }
        (Chapter::DoubleThreats, _) => {
            threats.contains(&Threat::FourThree) || threats.contains(&Threat::DoubleThree)
        }
        (Chapter::ChainsOfFours, _) => is_all_fours && threats[0] == Threat::Four,
        (Chapter::ChainsOfThreats, _) => threats.contains(&Threat::OpenThree),
        (Chapter::Shape, _) => !threats[0].is_forcing(),
        (Chapter::Initiative, _) => threatened_win(game, side.opponent(), 10_000).is_some(),
        (Chapter::ForbiddenPoints, _) => side == Side::X && game.forbidden().next().is_some(),
        (Chapter::Traps | Chapter::TrapsForBoth, _) => trap_along(game, line).is_some(),
        (Chapter::BlockedFives, _) => threats.len() <= 3,
        (Chapter::FarEnds, _) => {
            let has_far_end = |plies| {
                let game = after_line(game, &line[..plies]).unwrap();
                game.blocks().into_iter().any(|it| BlockedLine::after_far_end(&game, it).is_some())
            };
            is_all_fours && (0..line.len()).any(has_far_end)
        }
        (Chapter::LongLines, _) => (0..line.len()).any(|plies| {
            let game = with_turn(&after_line(game, &line[..plies]).unwrap(), side);
            let mut ends = game.legal_moves().filter_map(|point| after(&game, point));
            ends.any(|end| matches!(end.outcome(), Outcome::Win { line, .. } if line.len() > 5))
        }),
        (Chapter::NoDoubleThrees, _) => {
            game.forbidden().next().is_some() || threats.contains(&Threat::DoubleFour)
        }
        (Chapter::Defence, _) => false,
    }
}

#[test]
fn every_win_shows_the_idea_of_its_chapter() {
    for Drill { name, chapter, game, solution, .. } in
        drills().iter().filter(|it| it.goal == Goal::Win)
    {
        assert!(shows_idea(*chapter, game, solution), "{name}");
    }
}

#[test]
fn every_drill_can_be_played_to_its_end_by_its_hints() {
    for drill in drills() {
        let mut exercise = Exercise::new(drill);
        loop {
            let hint = exercise.hint().unwrap();
            assert!(hint.area.free_points(exercise.game()).any(|point| point == hint.point));
            match exercise.answer(hint.point).unwrap() {
                Answer::Solved => break,
                answer => assert!(matches!(answer, Answer::Right { .. }), "{}", drill.name),
            }
        }
    }
}

#[test]
fn an_equally_fast_win_is_accepted_and_a_slower_one_is_not() {
    let drill = drills().iter().find(|drill| drill.name == "open-three").unwrap();
    for (point, _) in forks(&drill.game, Side::X).into_iter().zip(0..2) {
        assert!(matches!(Exercise::new(drill).answer(point), Ok(Answer::Right { .. })));
    }
    let four = "b5".parse().unwrap();
    let Ok(Answer::Wrong { refutation }) = Exercise::new(drill).answer(four) else { panic!() };
    assert_eq!(refutation[0].to_string(), "c5");
}

#[test]
fn every_cause_leads_to_a_chapter_of_the_players_own_game() {
    let fouls = [Cause::Foul, Cause::FoulTrap];
    for part in [Part::TicTacToe, Part::FourInARow, Part::Gomoku] {
        for cause in Cause::ALL {
            let expected = if fouls.contains(&cause) { Part::Renju } else { part };
            for moves in [None, Some(1), Some(2), Some(3), Some(9)] {
                assert_eq!(Chapter::for_cause(cause, part, moves).part(), expected, "{cause:?}");
            }
        }
    }
}

#[test]
fn no_cause_leads_a_player_of_caro_or_omok_to_a_chapter_that_their_rule_contradicts() {
    use Chapter::{ChainsOfFours, DoubleThreats, ForbiddenPoints, ThreesAndFours, Traps};
    let contradicted: [(Part, &[Chapter]); 3] = [
        (Part::Caro, &[ThreesAndFours, ChainsOfFours]),
        (Part::CaroLong, &[ThreesAndFours, ChainsOfFours]),
        (Part::Omok, &[DoubleThreats, ForbiddenPoints, Traps]),
    ];
    for (part, chapters) in contradicted {
        for (cause, moves) in Cause::ALL.into_iter().flat_map(|it| (0..9).map(move |n| (it, n))) {
            let chapter = Chapter::for_cause(cause, part, Some(moves).filter(|&it| it > 0));
            assert!(!chapters.contains(&chapter), "{part:?} {cause:?} {moves}");
        }
    }
}
