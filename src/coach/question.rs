//! The three questions of a study: a win by fours, a win by threats, and what stops the opponent's.

use super::facts::{after, winning_points, with_turn};
use crate::ai::tactics::{Attack, Hunt, hunt};
use crate::ai::{Goal, Limits, MOST_SOLVABLE_POINTS, Stop, Value, solve_for};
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
        is_proven: bool,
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
        ..Limits::default()
    };
    let goal = Goal { is_shortest: true, may_use_book: true };
    let finding = solve_for(goal, game, &limits, stop, &mut |_| ());
    match finding.solution.value {
        Some(Value::Win(winner)) if winner == side && finding.line.is_empty() => {
            Hunt::Found(Vec::from_iter(finding.solution.point))
        }
        Some(Value::Win(winner)) if winner == side => Hunt::Found(finding.line),
        Some(_) => Hunt::Exhausted,
        None if finding.solution.cannot_win == Some(side) => Hunt::Exhausted,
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
    let (opponent, has_gravity) = (side.opponent(), game.rules().has_gravity());
    let threatens = |game: &Game, nodes| can_win(&with_turn(game, opponent), nodes, stop);
    // Under gravity a move can be worse than none, so each is tried whatever a free move would give.
    if !has_gravity && !threatens(game, NODES_FOR_A_THREAT) {
        return Reply::NoThreat;
    }
    let (mut moves, mut is_proven) = (Vec::new(), true);
    for point in game.legal_moves().take_while(|_| !stop.is_requested()) {
        let Some(later) = after(game, point).filter(|it| !can_win(it, NODES_FOR_A_DEFENCE, stop))
        else {
            continue;
        };
        // A four has to be blocked, and is no defence if the threat is still there afterwards.
        let blocked = match winning_points(&later, side)[..] {
            [block] if !has_gravity => after(&later, block),
            _ => None,
        };
        match blocked.is_some_and(|it| threatens(&it, NODES_FOR_A_DEFENCE)) {
            true => is_proven = false,
            false => moves.push(point),
        }
    }
    match has_gravity && moves.len() == game.legal_moves().count() {
        true => Reply::NoThreat,
        false => Reply::Defences { is_proven: is_proven && moves.is_empty(), moves },
    }
}
