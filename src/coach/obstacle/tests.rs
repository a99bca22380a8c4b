//! Checks what the coach says under caro and omok against `Game` itself.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;

use super::{BlockedLine, Forbidden};
use crate::ai::threat::Threat;
use crate::ai::{Stop, Thinker};
use crate::coach::facts::{after, after_line, with_turn};
use crate::coach::lines::{node_limits, wins};
use crate::coach::{
    Answer, Attempt, Cause, Horizon, Judgement, Question, Reply, Review, Why, ask, describe, hint,
    review, warnings,
};
use crate::engine::testing::{point, points, random_game, rules, set_up};
use crate::engine::{Foul, Game, IllegalMove, Move, Point, Rule, Side};
use crate::record::{Record, list};

const CARO: [Rule; 2] = [Rule::Caro, Rule::CaroLong];

fn position(rule: Rule, x: &str, o: &str, side: Side) -> Game {
    set_up(rules(15, 15, 5, rule), x, o, side)
}

fn blocked(at: &str, first: &str, second: &str) -> BlockedLine {
    BlockedLine { point: point(at), ends: [point(first), point(second)] }
}

fn reviewed(game: &Game, nodes: u64) -> Review {
    let record = Record::new(game.clone());
    review(&record, Some(0), &node_limits(nodes), &Stop::default(), &mut |_| ()).unwrap()
}

fn judged(game: &Game, at: &str) -> Judgement {
    reviewed(&after(game, point(at)).unwrap(), 10_000).moves.remove(0)
}

#[test]
fn a_blocked_five_is_named_with_its_two_stones() {
    for rule in CARO {
        let game = position(rule, "c5 d5 e5 f5 c9 d9 e9 f9", "b5 h5 b9", Side::X);
        let line = blocked("g5", "b5", "h5");
        assert_eq!(describe(&game, point("g5")).why, Why::MakesBlockedLine(line));
        let slip = judged(&game, "g5");
        assert_eq!(slip.intention.map(|it| it.why), Some(Why::MakesBlockedLine(line)));
        assert_eq!(slip.reason.why, Why::MissesWin(point("g9")));
        let game = position(rule, "c5 d5 e5", "b5 h5", Side::X);
        assert_eq!(describe(&game, point("f5")).why, Why::MakesDeadFour(line));
    }
}

#[test]
fn four_with_two_winning_points_is_no_fork_if_one_stone_stops_both() {
    for rule in CARO {
        assert_eq!(warnings(&position(rule, "d5 e5 f5", "b5", Side::O)), []);
        let game = position(rule, "d5 e5 f5 g5", "b5", Side::O);
        assert_eq!(describe(&game, point("h5")).why, Why::BlocksFarEnd(blocked("c5", "b5", "h5")));
        let slip = judged(&game, "c5");
        assert_eq!((slip.cause, slip.better()), (Some(Cause::IgnoredFour), Some(point("h5"))));
        assert_eq!(slip.reason.why, Why::LeavesWin(point("h5")));
    }
}

#[test]
fn both_defences_of_a_four_are_found_and_the_worse_is_a_wrong_block() {
    for rule in CARO {
        let game = set_up(rules(7, 5, 5, rule), "b3 c3 d3 e3", "a3 c2 d4", Side::O);
        let Some(Reply::Defences { moves, .. }) = ask(&game, Question::Defences, &Stop::default())
        else {
            panic!()
        };
        assert_eq!(moves, points("f3 g3"));
        // Only the far end also takes a point of X's open three.
        let game = position(rule, "c5 d5 e5 f5 h6 h7 h8", "b5 d6 e4 g7 i7", Side::O);
        let slip = judged(&game, "g5");
        assert_eq!((slip.cause, slip.better()), (Some(Cause::WrongBlock), Some(point("h5"))));
    }
}

#[test]
fn an_ignored_six_is_shown_with_all_its_stones() {
    let game = position(Rule::CaroLong, "h8 i8 j8 l8 m8", "g8 n8 a5 a7", Side::O);
    let slip = judged(&game, "a9");
    assert_eq!((slip.cause, slip.stones), (Some(Cause::IgnoredFour), points("h8 i8 j8 l8 m8")));
}

#[test]
fn an_attempt_accepts_a_win_that_starts_at_a_far_end() {
    let game = position(Rule::Caro, "h6 h7 h8 b5", "c5 d5 e5 f5", Side::X);
    let answer = |at| {
        let mut attempt = Attempt::of_drill(&game, &points("a1 a2 a3"), false);
        attempt.answer(&mut Thinker::new(1), point(at), &Stop::default()).unwrap()
    };
    assert!(matches!(answer("h5"), Answer::Right { .. }));
    assert!(matches!(answer("h9"), Answer::Wrong { .. }));
}

#[test]
fn under_omok_either_side_is_trapped_and_a_double_four_is_a_fork() {
    let threes = Some([[point("f8"), point("g8")], [point("h9"), point("h10")]]);
    let forbidden = Forbidden { point: point("h8"), foul: Foul::DoubleThree, threes };
    let (trapped, trapper) = ("f8 g8 h9 h10 m3", "l4 k5 j6 f9 g10 g7");
    for (x, o, side) in [(trapped, trapper, Side::X), (trapper, trapped, Side::O)] {
        let game = position(Rule::Omok, x, o, side);
        assert_eq!(judged(&game, "a1").reason.why, Why::AllowsTrap(point("i7"), forbidden));
        let game = after_line(&game, &points("a1 i7")).unwrap();
        assert_eq!(describe(&game, point("a2")).why, Why::CannotBlock(forbidden));
    }
    let game = position(Rule::Omok, "a4 b4 c4 d1 d2 d3", "", Side::X);
    assert_eq!(describe(&game, point("d4")).why, Why::Forks(Threat::DoubleFour));
}

/// Returns whether `side` could win with one move, found by playing each move.
fn can_win(game: &Game, side: Side) -> bool {
    let game = with_turn(game, side);
    game.legal_moves().any(|point| wins(&game, &[point]))
}

/// Returns whether the opponent threatens to win at once, and the side to move has no block.
fn is_unstoppable(game: &Game) -> bool {
    let foe = game.turn().opponent();
    let fails = |it| wins(game, &[it]) || can_win(&after(game, it).unwrap(), foe);
    can_win(game, foe) && game.legal_moves().all(fails)
}

/// Returns whether the side to move loses to the opponent's next stone, whatever it plays.
fn is_helpless(game: &Game) -> bool {
    is_unstoppable(game) && !can_win(game, game.turn())
}

/// Returns whether `side` has a move that makes an unstoppable threat without the help of a foul.
fn can_fork(game: &Game, side: Side) -> bool {
    let game = with_turn(game, side);
    let mut positions = game.legal_moves().filter_map(|point| after(&game, point));
    positions.any(|it| is_unstoppable(&it) && Forbidden::block(&it).is_none())
}

/// Returns whether `side` would fill the line between the two stones, and not win by it.
fn is_blocked(game: &Game, line: BlockedLine, side: Side) -> bool {
    let ([first, second], length) = (line.ends, game.rules().win());
    let sign = |from: usize, to: usize| (to as isize - from as isize).signum();
    let to = (sign(first.column(), second.column()), sign(first.row(), second.row()));
    let Some(later) = after(&with_turn(game, side), line.point) else { return false };
    let stones = (0..length + 2).map(|steps| later.stone(first.step(to, steps as isize)?));
    let expected = [vec![side.opponent()], vec![side; length], vec![side.opponent()]].concat();
    stones.eq(expected.into_iter().map(Some)) && first.distance(second) == length + 1
}

/// Returns whether the point is a double three for the side to move, by the stones named alone.
fn is_forbidden(game: &Game, it: Forbidden) -> bool {
    let (side, refusal) = (game.turn(), Err(IllegalMove::Forbidden(it.point, it.foul)));
    let stones = Vec::from_iter(it.threes.into_iter().flatten().flatten().map(|at| (at, side)));
    let alone = Game::with_setup(game.rules(), &stones, side).unwrap();
    stones.iter().all(|&(at, _)| game.stone(at) == Some(side))
        && [game, &alone].iter().all(|game| game.check(it.point) == refusal)
}

/// Checks what `why` claims about the move on `point`. `punishment` is the line that follows it.
#[track_caller]
fn assert_true(game: &Game, point: Point, why: Why, punishment: &[Point]) {
    let (us, them, mut later) = (game.turn(), game.turn().opponent(), game.clone());
    later.apply(Move::Place(point)).unwrap();
    let is_true = match why {
        Why::Wins => later.outcome().winner() == Some(us),
        Why::Forks(_) => is_helpless(&later),
        Why::Traps(it) => is_helpless(&later) && is_forbidden(&later, it),
        Why::CannotBlock(it) => is_unstoppable(game) && is_forbidden(game, it),
        Why::Fouls(it) => it.point == point && is_forbidden(game, it),
        Why::AllowsTrap(_, it) => (1..=punishment.len()).step_by(2).any(|plies| {
            let game = after_line(&later, &punishment[..plies]).unwrap();
            is_helpless(&game) && is_forbidden(&game, it)
        }),
        Why::BlocksWin => game.would_win(point, them) && !can_win(&later, them),
        Why::BlocksFarEnd(line) => {
            game.would_win(line.point, them)
                && line.ends.contains(&point)
                && is_blocked(&later, line, them)
                && !can_win(&later, them)
        }
        Why::MakesBlockedLine(line) => is_blocked(game, line, us) && !game.would_win(point, us),
        Why::MakesDeadFour(line) => is_blocked(&later, line, us) && !is_blocked(game, line, us),
        Why::BlocksOneOfTwo(at) | Why::CannotStop(at) | Why::LeavesWin(at) => wins(&later, &[at]),
        Why::MissesWin(at) => wins(game, &[at]),
        Why::LeavesFork(at, _) => is_helpless(&after(&later, at).unwrap()),
        Why::BlocksFork(_) => can_fork(game, them) && !can_fork(&later, them),
        Why::Makes(made) if made.has_four() => can_win(&later, us),
        Why::Makes(made) if made.is_forcing() && !can_win(&later, them) => can_fork(&later, us),
        _ => later.outcome().winner() != Some(us),
    };
    assert!(is_true, "{point} {why:?} after {} in {:?}", list::join(game.moves()), game.rules());
}

#[test]
fn every_description_and_warning_is_true_of_a_crowded_board() {
    let (mut rng, mut said) = (StdRng::seed_from_u64(1), HashSet::<Discriminant<Why>>::new());
    for (index, rule) in [Rule::Caro, Rule::CaroLong, Rule::Omok].repeat(70).into_iter().enumerate()
    {
        let game = random_game(rules(9, 9, 5, rule), 30 + index % 29, &mut rng);
        for point in game.legal_moves() {
            let why = describe(&game, point).why;
            assert_true(&game, point, why, &[]);
            said.insert(discriminant(&why));
        }
        let passed = with_turn(&game, game.turn().opponent());
        for warning in warnings(&game) {
            let later = after(&passed, warning.point).unwrap();
            assert!(later.to_move().is_none() || is_unstoppable(&later), "{warning:?} in {game:?}");
        }
    }
    let line = blocked("a1", "a1", "a1");
    for why in [Why::BlocksFarEnd(line), Why::MakesBlockedLine(line), Why::MakesDeadFour(line)] {
        assert!(said.contains(&discriminant(&why)), "{why:?}");
    }
}

#[test]
fn every_hint_and_every_reviewed_move_of_a_whole_game_is_true() {
    let (mut rng, mut thinker, mut slips) = (StdRng::seed_from_u64(2), Thinker::new(1), 0);
    for rule in [Rule::Caro, Rule::CaroLong, Rule::Omok].repeat(3) {
        let mut game = random_game(rules(9, 9, 5, rule), 20, &mut rng);
        let (limits, stop) = (node_limits(1_000), Stop::default());
        while let Some(hint) = hint(&mut thinker, &game, Horizon::of(20), &limits, &stop) {
            for why in [hint.idea.why, hint.reason.why] {
                assert_true(&game, hint.point, why, &[]);
            }
            // Every third move is careless, so that the review has slips to explain.
            let careless =
                game.legal_moves().choose(&mut rng).filter(|_| game.moves().len() % 3 == 1);
            game.play(careless.unwrap_or(hint.point)).unwrap();
        }
        for (index, it) in reviewed(&game, 2_000).judged() {
            let (before, point) = (game.after(index), it.turn.point().unwrap());
            for reason in it.intention.iter().chain([&it.reason]) {
                assert_true(&before, point, reason.why, &it.punishment);
            }
            for reason in &it.remedy {
                assert_true(&before, it.better().unwrap(), reason.why, &[]);
            }
            slips += usize::from(it.cause.is_some());
        }
    }
    assert!(slips >= 20, "{slips}");
}
