//! The three questions of a study: a win by fours, a win by threats, and what stops the opponent's.

use super::defence::{Defence, likely_defences, settle_doubts, test_defences};
use super::facts::{after, winning_points, with_turn};
use crate::ai::tactics::{Attack, Hunt, hunt};
use crate::ai::{Limits, MOST_SOLVABLE_POINTS, Stop, Thinker, Value, solve};
use crate::engine::{Game, Point, Side};

const NODES_FOR_A_WIN: u64 = 3_000_000;
const NODES_FOR_A_THREAT: u64 = 100_000;
/// More than for the threat itself, so that a move does not seem to hold by only hiding it.
const NODES_FOR_A_DEFENCE: u64 = 400_000;
const SOLVER_MEMORY: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Fours,
    Threats,
    Defences,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// To the winning stone.
    Win(Vec<Point>),
    NoWin {
        is_proven: bool,
    },
    /// No win was found for the opponent, even with a free move.
    NoThreat,
    /// The moves against which no win was found. With none, it is proven if no four puts it off.
    Defences {
        moves: Vec<Point>,
        /// More such moves, which look lost all the same.
        doubtful: Vec<Point>,
        is_proven: bool,
        /// The threat is so deep that only the best few moves were tried.
        is_partial: bool,
    },
}

/// `None` if the game is over. Under gravity any forced win answers both of the first two.
pub fn ask(game: &Game, question: Question, stop: &Stop) -> Option<Reply> {
    let side = game.to_move()?;
    let attack = match question {
        Question::Fours => Attack::Fours,
        Question::Threats => Attack::Threats,
        Question::Defences => return Some(defences(game, side, stop)),
    };
    let found = match attack {
        _ if game.rules().has_gravity() => solved(game, side, NODES_FOR_A_WIN, stop),
        // A long run of fours is beyond the wider search.
        Attack::Threats => match hunt(game, Attack::Fours, NODES_FOR_A_THREAT, stop, true) {
            found @ Hunt::Found(_) => found,
            _ => hunt(game, attack, NODES_FOR_A_WIN, stop, true),
        },
        Attack::Fours => hunt(game, attack, NODES_FOR_A_WIN, stop, true),
    };
    let is_solvable = !game.rules().has_gravity() && game.free_points() <= MOST_SOLVABLE_POINTS;
    Some(match found {
        Hunt::Found(line) => Reply::Win(line),
        Hunt::Exhausted => Reply::NoWin { is_proven: true },
        Hunt::GaveUp => Reply::NoWin {
            is_proven: is_solvable
                && solved(game, side, NODES_FOR_A_THREAT, stop) == Hunt::Exhausted,
        },
    })
}

/// A win of any kind for the side to move. Only under gravity does it come with its line.
fn solved(game: &Game, side: Side, nodes: u64, stop: &Stop) -> Hunt {
    let limits = Limits {
        nodes: Some(nodes),
        threads: Some(1),
        memory: Some(SOLVER_MEMORY),
        find_shortest: true,
        ..Limits::default()
    };
    let solution = solve(game, &limits, stop, &mut |_| ());
    match solution.value {
        Some(Value::Win(winner)) if winner == side && solution.line().is_empty() => {
            Hunt::Found(Vec::from_iter(solution.point))
        }
        Some(Value::Win(winner)) if winner == side => Hunt::Found(solution.line().to_vec()),
        Some(_) => Hunt::Exhausted,
        None if solution.cannot_win == Some(side) => Hunt::Exhausted,
        None => Hunt::GaveUp,
    }
}

fn can_win(game: &Game, nodes: u64, stop: &Stop) -> bool {
    let is_found = |hunt| matches!(hunt, Hunt::Found(_));
    game.to_move().is_some_and(|side| match game.rules().has_gravity() {
        true => is_found(solved(game, side, nodes, stop)),
        false => [Attack::Fours, Attack::Threats]
            .into_iter()
            .any(|it| is_found(hunt(game, it, nodes, stop, false))),
    })
}

fn defences(game: &Game, side: Side, stop: &Stop) -> Reply {
    let (mut thinker, has_gravity) = (Thinker::new(0), game.rules().has_gravity());
    // Under gravity a move can be worse than none, so each is tried whatever a free move would give.
    let depth = if has_gravity { Some(Depth::Shallow) } else { threat_against(game, side, stop) };
    let (moves, is_proven) = match depth {
        Some(Depth::Shallow) => stopping_threats(game, side, stop),
        Some(Depth::Deep) => likely_defences(&mut thinker, game, stop),
        None => return Reply::NoThreat,
    };
    let is_partial = depth == Some(Depth::Deep) && !is_proven;
    // A move that stops every win by threats can still lose to one that has quiet moves.
    let mut tested = test_defences(&mut thinker, game, &moves, stop);
    if !tested.iter().any(Defence::holds) {
        settle_doubts(&mut thinker, game, &mut tested, stop);
    }
    tested.retain(|defence| defence.refutation().is_none());
    if has_gravity && tested.len() == game.legal_moves().count() {
        return Reply::NoThreat;
    }
    let [moves, doubtful] = [false, true].map(|is_doubtful| {
        tested.iter().filter(|it| it.is_doubtful() == is_doubtful).map(|it| it.point).collect()
    });
    Reply::Defences { moves, doubtful, is_proven: is_proven && tested.is_empty(), is_partial }
}

/// Whether a threat is found quickly enough to try every move against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Depth {
    Shallow,
    Deep,
}

/// The opponent's win by threats, if `side` were to pass.
fn threat_against(game: &Game, side: Side, stop: &Stop) -> Option<Depth> {
    let passed = with_turn(game, side.opponent());
    if can_win(&passed, NODES_FOR_A_THREAT, stop) {
        return Some(Depth::Shallow);
    }
    matches!(ask(&passed, Question::Threats, stop), Some(Reply::Win(_))).then_some(Depth::Deep)
}

/// The moves after which no win by threats is found, and whether all the others are proven to lose.
fn stopping_threats(game: &Game, side: Side, stop: &Stop) -> (Vec<Point>, bool) {
    let can_win = |game: &Game| can_win(game, NODES_FOR_A_DEFENCE, stop);
    let (mut moves, mut is_proven) = (Vec::new(), true);
    for point in game.legal_moves().take_while(|_| !stop.is_requested()) {
        let Some(later) = after(game, point).filter(|it| !can_win(it)) else { continue };
        // A four has to be blocked, and is no defence if the threat is still there afterwards.
        let blocked = match winning_points(&later, side)[..] {
            [block] if !game.rules().has_gravity() => after(&later, block),
            _ => None,
        };
        match blocked.is_some_and(|it| can_win(&with_turn(&it, side.opponent()))) {
            true => is_proven = false,
            false => moves.push(point),
        }
    }
    (moves, is_proven)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::SmallRng;

    use super::*;
    use crate::ai::testing::{Minimax, small_positions};
    use crate::engine::testing::{dropped, played, points, random_game, rules};
    use crate::engine::{Rule, Rules};

    fn reply(game: &Game, question: Question) -> Reply {
        ask(game, question, &Stop::default()).unwrap()
    }

    /// By trying every move, and every answer to each that threatens to win.
    fn wins_by_fours(game: &Game) -> bool {
        let Some(side) = game.to_move() else { return false };
        game.legal_moves().filter_map(|point| after(game, point)).any(|later| {
            let blocks = winning_points(&later, side);
            let fails = |&block: &Point| after(&later, block).is_none_or(|it| wins_by_fours(&it));
            later.outcome().winner() == Some(side)
                || (later.to_move().is_some()
                    && !blocks.is_empty()
                    && winning_points(&later, side.opponent()).is_empty()
                    && blocks.iter().all(fails))
        })
    }

    #[test]
    fn fours_are_found_or_ruled_out_as_trying_them_all_does() {
        let (mut rng, mut wins) = (SmallRng::seed_from_u64(16), 0);
        for rule in [Rule::Freestyle, Rule::Exact, Rule::Renju].repeat(100) {
            let game = random_game(rules(8, 8, 5, rule), 26, &mut rng);
            match ask(&game, Question::Fours, &Stop::default()) {
                Some(Reply::Win(_)) if wins_by_fours(&game) => wins += 1,
                Some(Reply::NoWin { is_proven: true }) if !wins_by_fours(&game) => {}
                None => assert_eq!(game.to_move(), None),
                wrong => panic!("{wrong:?} under {rule} after {:?}", game.moves()),
            }
        }
        assert!((30..250).contains(&wins), "{wins}");
    }

    #[test]
    fn no_move_that_holds_is_left_out_and_what_is_called_proven_is_so() {
        let mut proofs = 0;
        for game in small_positions(150, 9).filter(|game| game.to_move().is_some()) {
            let (mut minimax, side) = (Minimax::default(), game.to_move().unwrap());
            if let Reply::Defences { moves, doubtful, is_proven, .. } =
                reply(&game, Question::Defences)
            {
                assert_eq!(doubtful, []);
                for &point in &moves {
                    assert_ne!(minimax.after(&game, point), Value::Win(side.opponent()));
                }
                let is_four =
                    |point| !winning_points(&after(&game, point).unwrap(), side).is_empty();
                for point in game
                    .legal_moves()
                    .filter(|&it| !moves.contains(&it) && (is_proven || !is_four(it)))
                {
                    assert_eq!(
                        minimax.after(&game, point),
                        Value::Win(side.opponent()),
                        "{game:?}"
                    );
                }
                proofs += usize::from(is_proven);
            }
            if let Reply::Win(_) = reply(&game, Question::Threats) {
                assert_eq!(minimax.value(&game), Value::Win(side));
            }
        }
        assert!(proofs > 0);
    }

    #[test]
    fn an_open_three_is_stopped_at_its_ends_and_an_open_four_nowhere() {
        let gomoku = |moves| played(rules(15, 15, 5, Rule::Freestyle), moves);
        let only = |moves, is_proven| Reply::Defences {
            moves,
            doubtful: Vec::new(),
            is_proven,
            is_partial: false,
        };
        let ends = only(points("f1 j1"), false);
        assert_eq!(reply(&gomoku("g1 h8 h1 i9 a15 j8 o15 i7 i1"), Question::Defences), ends);
        let none = only(Vec::new(), true);
        assert_eq!(reply(&gomoku("h8 a1 i8 a3 j8 o1 k8"), Question::Defences), none);
        assert_eq!(reply(&gomoku("h8"), Question::Defences), Reply::NoThreat);
        assert_eq!(
            reply(&gomoku("h8 a1 i8 a3"), Question::Threats),
            Reply::NoWin { is_proven: false }
        );
        let two_twos = gomoku("h8 a1 i8 a3 j9 o1 j10 o3");
        assert_eq!(reply(&two_twos, Question::Fours), Reply::NoWin { is_proven: true });
        assert!(matches!(reply(&two_twos, Question::Threats), Reply::Win(line) if line.len() == 5));
    }

    #[test]
    fn a_block_that_loses_to_quiet_moves_is_no_defence() {
        for moves in ["h8 a1 i8 a3 j8", "h8 i9 i7 g10 g9"] {
            let game = played(rules(15, 15, 5, Rule::Freestyle), moves);
            let reply = reply(&game, Question::Defences);
            assert!(
                matches!(&reply, Reply::Defences { moves, .. } if moves.is_empty()),
                "{reply:?}"
            );
        }
    }

    #[test]
    fn a_threat_that_takes_a_long_search_is_still_a_threat() {
        let game = played(rules(15, 15, 5, Rule::Freestyle), "j10 l8 m7 j6 k7 j7 j8");
        assert_eq!(threat_against(&game, Side::O, &Stop::default()), Some(Depth::Deep));
    }

    #[test]
    fn the_likely_defences_are_all_only_if_a_listed_move_loses() {
        let likely = |moves| {
            likely_defences(
                &mut Thinker::new(0),
                &played(Rules::default(), moves),
                &Stop::default(),
            )
        };
        assert_eq!(likely("a1"), (points("b2"), true));
        assert!(matches!(likely("b2"), (corners, false) if corners.len() == 3));
    }

    #[test]
    fn under_gravity_the_solver_answers() {
        let game = dropped(Rules::FOUR_IN_A_ROW, "44553");
        assert_eq!(reply(&game, Question::Fours), Reply::NoWin { is_proven: true });
        assert!(
            matches!(reply(&game.after(4), Question::Threats), Reply::Win(line) if line.len() == 3)
        );
    }
}
