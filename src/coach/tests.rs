//! Tests of hints, warnings and reviews under free placement.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;

use super::explanation::merit;
use super::facts::{after, count_live_windows, with_turn};
use super::family::testing::{forks, trap_along};
use super::lines::{node_limits, wins};
use super::{Cause, Hint, Horizon, Review, Verdict, Why, family, hint, review, warnings};
use crate::ai::testing::{Minimax, small_positions};
use crate::ai::threat::Threat;
use crate::ai::{Score, Stop, Thinker, Value};
use crate::engine::testing::{played, point, points, random_game, rules, set_up};
use crate::engine::{Foul, Game, Move, Point, Rule, Rules, Side};
use crate::record::{Format, Record, write};

fn gomoku(rule: Rule) -> Rules {
    rules(15, 15, 5, rule)
}

fn hinted(game: &Game) -> (String, Why) {
    let hint =
        hint(&mut Thinker::new(1), game, Horizon::of(20), &node_limits(20_000), &Stop::default())
            .unwrap();
    (hint.point.to_string(), hint.reason.why)
}

fn reviewed_with(game: &Game, nodes: u64) -> Review {
    let record = Record::new(game.clone());
    review(&record, Some(0), &node_limits(nodes), &Stop::default(), &mut |_| ()).unwrap()
}

fn reviewed(game: &Game) -> Review {
    reviewed_with(game, 20_000)
}

#[test]
fn a_line_that_could_only_become_an_overline_is_not_a_possible_winning_line() {
    let count = |rule| count_live_windows(&played(gomoku(rule), "a1 h8"), point("f1"), Side::X);
    // With X on a1, filling b1 to f1 makes six in a row.
    assert_eq!([Rule::Freestyle, Rule::Exact, Rule::Renju].map(count), [8, 7, 7]);
}

#[test]
fn a_hint_names_what_its_move_does() {
    let free = |x, o| hinted(&set_up(gomoku(Rule::Freestyle), x, o, Side::X));
    assert_eq!(free("a1 b1 c1 d1", "a3 b3 c3 d3"), ("e1".into(), Why::Wins));
    assert_eq!(free("h8", "a3 b3 c3 d3"), ("e3".into(), Why::BlocksWin));
    assert_eq!(free("a1", "g8 h8 i8").1, Why::BlocksFork(Threat::OpenFour));
    assert_eq!(free("g8 h8 j8", "a1"), ("i8".into(), Why::Forks(Threat::OpenFour)));
    let four_three = free("e8 f8 g8 h9 h10", "d8 b2 c2 d2");
    assert_eq!(four_three, ("h8".into(), Why::ForcesWin(Some(3), Threat::FourThree)));
    assert_eq!(hinted(&played(Rules::default(), "a1 b2 c3 c1")).1, Why::Forks(Threat::DoubleFour));
}

#[test]
fn a_four_that_x_may_not_block_is_a_trap() {
    let game = set_up(gomoku(Rule::Renju), "f8 g8 h9 h10 m3", "l4 k5 j6", Side::O);
    let why = merit(&game, point("i7"), Score::Estimate(0)).why;
    assert!(
        matches!(why, Why::Traps(it) if (it.point, it.foul) == (point("h8"), Foul::DoubleThree))
    );
}

#[test]
fn warnings_mark_wins_before_forks_and_only_legal_ones() {
    let marked = |rule, x| -> Vec<Point> {
        warnings(&set_up(gomoku(rule), x, "", Side::O)).iter().map(|it| it.point).collect()
    };
    assert_eq!(marked(Rule::Freestyle, "g8 h8 i8"), points("f8 j8"));
    assert_eq!(marked(Rule::Freestyle, "g8 h8 i8 a1 a2 a3 a4"), points("a5"));
    assert_eq!(marked(Rule::Freestyle, "a8 b8 c8 d1 d2 d3 d5 d6"), points("d4"));
    assert_eq!(marked(Rule::Freestyle, "a4 b4 c4 d1 d2 d3"), points("d4"));
    assert_eq!(marked(Rule::Renju, "a4 b4 c4 d1 d2 d3"), []);
}

/// Returns the number of moves that win at once for `side`, found by playing each move.
fn ways_to_win(game: &Game, side: Side) -> usize {
    let game = with_turn(game, side);
    game.legal_moves().filter(|&point| wins(&game, &[point])).count()
}

#[test]
fn every_reason_is_true_of_the_position() {
    let mut rng = StdRng::seed_from_u64(1);
    let boards =
        [(4, 3, Rule::Freestyle), (5, 4, Rule::Exact), (7, 5, Rule::Renju), (7, 5, Rule::Exact)];
    for (index, (side, win, rule)) in boards.into_iter().cycle().take(120).enumerate() {
        let game =
            random_game(rules(side, side, win, rule), 2 + index % (side * side / 2), &mut rng);
        let (us, them) = (game.to_move().unwrap(), game.to_move().unwrap().opponent());
        for point in game.legal_moves() {
            let later = after(&game, point).unwrap();
            let (ours, theirs) = (ways_to_win(&later, us), ways_to_win(&later, them));
            let why = merit(&game, point, Score::Estimate(0)).why;
            let is_true = match why {
                Why::Wins => later.outcome().winner() == Some(us),
                Why::Forks(_) => ours >= 2 && theirs == 0,
                Why::BlocksWin => ways_to_win(&game, them) > 0 && theirs == 0,
                Why::BlocksOneOfTwo(_) => theirs > 0,
                Why::BlocksFork(_) => later
                    .legal_moves()
                    .all(|reply| ways_to_win(&after(&later, reply).unwrap(), them) < 2),
                Why::Makes(Threat::OpenThree | Threat::DoubleThree) => {
                    !forks(&later, us).is_empty()
                }
                Why::Makes(threat) if threat >= Threat::Four => ours > 0,
                _ => later.outcome().winner().is_none(),
            };
            assert!(is_true, "{point} {why:?} after {:?}", crate::record::list::join(game.moves()));
        }
    }
}

/// Finishes the game with random moves, reviews it, and checks each judgement against minimax.
fn assert_review_is_exact(mut game: Game, rng: &mut StdRng) {
    while let Some(point) = game.legal_moves().choose(rng) {
        game.play(point).unwrap();
    }
    let review = reviewed_with(&game, 300_000);
    assert_eq!(review.judged().count(), game.moves().len());
    let mut truth = Minimax::default();
    for (index, judgement) in review.judged() {
        let (before, later) = (game.after(index), game.after(index + 1));
        let (value, left) = (truth.value(&before), truth.value(&later));
        let context =
            format!("move {index} of {}", write(&Record::new(game.clone()), Format::Sgf).text);
        assert_eq!(judgement.proven, Some(left), "{context}");
        assert_eq!(judgement.verdict.is_mistake(), left != value, "{context}");
        assert!(judgement.better().is_some() || !judgement.verdict.is_slip(), "{context}");
        if let Some(better) = judgement.better() {
            assert_eq!(truth.after(&before, better), value, "{context}");
        }
        if judgement.verdict.is_mistake() && left != Value::Draw && later.to_move().is_some() {
            assert!(wins(&later, &judgement.punishment), "{context}");
        }
    }
}

#[test]
fn in_tic_tac_toe_the_mistakes_are_exactly_the_moves_that_change_the_value() {
    let mut rng = StdRng::seed_from_u64(2);
    (0..25).for_each(|_| assert_review_is_exact(Game::new(Rules::default()), &mut rng));
}

#[test]
fn under_each_rule_the_mistakes_of_an_endgame_are_exactly_the_moves_that_change_the_value() {
    let mut rng = StdRng::seed_from_u64(3);
    for game in small_positions(60, 9) {
        let stones = game.rules().points().filter_map(|at| Some((at, game.stone(at)?)));
        let start =
            Game::with_setup(game.rules(), &Vec::from_iter(stones), game.to_move().unwrap());
        assert_review_is_exact(start.unwrap(), &mut rng);
    }
}

#[test]
fn a_hint_keeps_the_value_and_claims_no_more_than_it() {
    for game in small_positions(60, 9) {
        let (mut truth, side) = (Minimax::default(), game.to_move().unwrap());
        let hint = hint(
            &mut Thinker::new(1),
            &game,
            Horizon::of(20),
            &node_limits(300_000),
            &Stop::default(),
        )
        .unwrap();
        let value = truth.value(&game);
        assert_eq!(truth.after(&game, hint.point), value, "{game:?}");
        let claimed = match hint.reason.why {
            Why::Wins | Why::Forks(_) | Why::Traps(_) | Why::ForcesWin(..) => Value::Win(side),
            Why::AlreadyLost
            | Why::CannotStop(_)
            | Why::CannotBlock(_)
            | Why::BlocksOneOfTwo(_) => Value::Win(side.opponent()),
            Why::HoldsDraw | Why::LastPoint => Value::Draw,
            _ => continue,
        };
        assert_eq!(claimed, value, "{hint:?} in {game:?}");
    }
}

#[test]
fn a_forced_win_starts_once_and_a_win_turned_into_a_loss_says_so() {
    let why = |game: &Game, index: usize| reviewed(game).moves[index].reason.why;
    let mut game =
        set_up(gomoku(Rule::Freestyle), "e8 f8 g8 h9 h10 a1 a2 a3", "d8 m2 m3 m4", Side::X);
    points("a4 a5 h8").into_iter().for_each(|point| drop(game.play(point).unwrap()));
    assert_eq!(why(&game, 0), Why::ForcesWin(Some(4), Threat::Four));
    assert_eq!(why(&game, 2), Why::KeepsWin(Some(3), Threat::FourThree));
    game = game.after(2);
    game.play(point("o15")).unwrap();
    assert_eq!(why(&game, 2), Why::TurnsWinToLoss(point("h8"), Some(3)));
}

#[test]
fn an_ignored_open_three_is_the_turning_point_and_is_punished_to_the_end() {
    let mut game = set_up(gomoku(Rule::Freestyle), "g8 h8 i8", "g9 h7 i9", Side::O);
    points("a1 j8 k8 f8").into_iter().for_each(|point| drop(game.play(point).unwrap()));
    let review = reviewed(&game);
    let record = Record::new(game.clone());
    assert_eq!(review.turning_point(&record), Some(0));
    assert_eq!([3, 0].map(|after| review.next_mistake(&record, after)), [Some(0); 2]);
    let judgement = review.moves[0].clone();
    assert!(matches!(judgement.reason.why, Why::LeavesFork(_, Threat::OpenFour)));
    assert_eq!(judgement.remedy[0].why, Why::BlocksFork(Threat::OpenFour));
    assert!(wins(&game.after(1), &judgement.punishment));
    assert_eq!(review.accuracy(Side::X), Some(100.0));
}

#[test]
fn in_a_lost_position_an_ignored_obvious_threat_is_named_with_its_block() {
    let judged = |game: &Game| reviewed(game).moves.pop().unwrap();
    let win = judged(&played(Rules::default(), "b2 a2 a1 b1"));
    assert_eq!((win.verdict, win.reason.why), (Verdict::Inaccuracy, Why::LeavesWin(point("c3"))));
    assert_eq!((win.better(), win.remedy[0].why), (Some(point("c3")), Why::BlocksWin));

    let two = judged(&played(Rules::default(), "b2 a2 a1 c3 c1 c2"));
    assert!(matches!(two.reason.why, Why::CannotStop(_)) && !two.verdict.is_slip(), "{two:?}");

    let mut game = set_up(gomoku(Rule::Freestyle), "g8 h8 i8", "a1", Side::O);
    let left = |game: &Game, at| {
        family::of(game.rules()).neglect(game, &after(game, at).unwrap(), Some(point("a2")))
    };
    let three = left(&game, point("o15")).unwrap();
    assert_eq!((three.danger, left(&game, three.block)), (point("f8"), None));
    game = set_up(gomoku(Rule::Freestyle), "g8 h8 i8", "a1 a2 a3", Side::O);
    assert_eq!(left(&game, point("a4")), None, "a four puts the fork off");
}

#[test]
fn a_move_that_lets_x_be_trapped_says_where_and_why() {
    let mut game = set_up(gomoku(Rule::Renju), "f8 g8 h9 h10 m3", "l4 k5 j6 f9 g10 g7", Side::X);
    game.play(point("a1")).unwrap();
    let slip = reviewed(&game).moves[0].clone();
    assert_eq!((slip.cause, &slip.stones), (Some(Cause::FoulTrap), &points("j6 k5 l4")));
    let trap = trap_along(&game, &slip.punishment).map(|it| (it.point, it.foul));
    assert_eq!(trap, Some((point("h8"), Foul::DoubleThree)));
}

#[test]
fn a_game_lost_without_a_slip_still_has_a_turning_point() {
    let record = Record::new(played(Rules::default(), "b2 a2 a1 c3 c1 b1 a3"));
    let mut review = reviewed(&record.game);
    let x_chances = [0.5, 0.55, 0.6, 0.9, 0.95, 1.0, 1.0];
    for (judgement, x_chance) in review.moves.iter_mut().zip(x_chances) {
        (judgement.verdict, judgement.x_chance) = (Verdict::Good, x_chance);
        (judgement.loss, judgement.proven) = (Some(0.0), None);
    }
    assert_eq!((review.losing_move(&record), review.turning_point(&record)), (None, Some(3)));
    assert_eq!(review.next_mistake(&record, 6), Some(3));
    assert_eq!(review.never_in_doubt(&record), None);
    review.moves[5].verdict = Verdict::Inaccuracy;
    assert_eq!(review.turning_point(&record), Some(3), "a slip when all was but lost costs less");
}

#[test]
fn a_game_lost_from_the_start_says_so_and_a_slip_always_costs_accuracy() {
    let record = Record::new(played(rules(4, 3, 3, Rule::Freestyle), "b2 a1 c2 d3 a3 b1 a2"));
    let review = reviewed(&record.game);
    assert_eq!(
        (review.never_in_doubt(&record), review.turning_point(&record)),
        (Some(Side::X), None)
    );
    assert_eq!(review.moves[4].verdict, Verdict::Inaccuracy);
    assert!(review.accuracy(Side::X).unwrap() < 95.0 && review.accuracy(Side::O).is_some());
}

#[test]
fn a_slip_that_blocks_or_threatens_has_an_intention() {
    // O's a3 threatens c1, but X's block there forks.
    let judgement = reviewed(&played(Rules::default(), "a1 b2 c3 a3")).moves[3].clone();
    assert_eq!(judgement.verdict, Verdict::Blunder);
    assert_eq!(judgement.intention.map(|it| it.why), Some(Why::Makes(Threat::Four)));
}

#[test]
fn a_missed_win_comes_back_as_a_puzzle() {
    let game = played(Rules::default(), "a1 a2 b1 b2 c3 c2");
    let missed = reviewed(&game).puzzles(&game, Side::X);
    assert_eq!(
        missed.last().map(|it| (&it.game, &it.solution)),
        Some((&game.after(4), &points("c1")))
    );
}

#[test]
fn a_foul_and_a_pass_are_judged_too() {
    let mut game = set_up(gomoku(Rule::Renju), "f8 g8 h9 h10", "a1 c1 e1", Side::O);
    game.apply(Move::Pass).unwrap();
    game.apply(Move::Place(point("h8"))).unwrap();
    let review = reviewed(&game);
    let whys: Vec<Why> = review.judged().map(|(_, judgement)| judgement.reason.why).collect();
    assert!(matches!(whys[..], [Why::Passes, Why::Fouls(it)] if it.foul == Foul::DoubleThree));
    assert_eq!(review.moves[1].verdict, Verdict::Blunder);
}

#[test]
fn a_stopped_review_gives_nothing() {
    let (record, stop) = (Record::new(played(Rules::default(), "a1 a2 b1")), Stop::default());
    assert_eq!(review(&record, None, &node_limits(1_000), &stop, &mut |_| stop.request()), None);
}

#[test]
fn a_hint_tells_a_beginner_of_no_long_win_and_its_area_leaves_a_choice() {
    let game = played(gomoku(Rule::Freestyle), "h8 a1 i8 a15 h9 o1");
    let [beginner, master] = [1, 20].map(|level| {
        let limits = node_limits(50_000);
        hint(&mut Thinker::new(1), &game, Horizon::of(level), &limits, &Stop::default()).unwrap()
    });
    assert!(matches!(master.reason.why, Why::ForcesWin(Some(5..), _)), "{master:?}");
    assert!(matches!(beginner.reason.why, Why::Attacks(_)), "{beginner:?}");

    let mut rng = StdRng::seed_from_u64(4);
    for rules in
        [Rules::default(), Rules::FOUR_IN_A_ROW, rules(3, 9, 3, Rule::Exact), Rules::GOMOKU]
    {
        let game = random_game(rules, 2, &mut rng);
        for point in game.legal_moves() {
            let area = Vec::from_iter(Hint::for_move(&game, point, false).area.free_points(&game));
            assert!(area.contains(&point) && area.len() > 1, "{point} in {game:?}");
            assert!(area.len() < game.legal_moves().count());
        }
    }
}

/// Returns the lengths that a move's judgement states for the mover's forced win, and the length
/// that it states for the opponent's forced win.
fn lengths(review: &Review, index: usize) -> (Vec<u32>, Option<u32>) {
    let judgement = review.moves[index].clone();
    let reasons = [&judgement.reason].into_iter().chain(&judgement.remedy);
    let own = reasons.filter_map(|reason| { reason.why }.own_length().and_then(|it| *it));
    match judgement.reason.why {
        Why::AllowsForcedWin(_, length, _) => (own.collect(), length),
        _ => (own.collect(), None),
    }
}

#[test]
fn a_position_has_one_length_for_its_forced_win() {
    let long = "h8 h6 e6 i7 e5 g7 e8 e9 f8 d8 c5 g9 d5 f5 g8 i8 f7 h9 c4";
    let mut rng = StdRng::seed_from_u64(5);
    let careless = (0..12).map(|_| random_game(rules(9, 9, 5, Rule::Freestyle), 24, &mut rng));
    let mut compared = 0;
    for game in careless.chain([played(gomoku(Rule::Freestyle), long)]) {
        let review = reviewed(&game);
        for index in 1..game.moves().len() {
            let mut stated = lengths(&review, index).0;
            stated.extend(lengths(&review, index - 1).1);
            assert!(stated.iter().all(|&it| it == stated[0]), "{stated:?} at {index} of {game:?}");
            compared += usize::from(stated.len() > 1);
        }
    }
    assert!(compared >= 10, "{compared}");
}
