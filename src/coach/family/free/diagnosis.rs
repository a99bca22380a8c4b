//! What is wrong with a slip (a bad move of any grade) under free placement.
//!
//! The search only says that another move is better. Each claim made here is checked on the board
//! or rests on a proof. Each function that tests for a cause returns `None` if the cause is not
//! true of the slip.

use super::facts::{
    forks, is_far, is_open_four, linked_stones, open_twos, stops_forks, threat_at, trap_along,
};
use super::remedy::spoiled_attack;
use crate::ai::threat::Threat;
use crate::ai::{Proof, Score};
use crate::coach::facts::{after, threatened_win, winning_points};
use crate::coach::lines::{is_loss, is_win};
use crate::coach::slip::{Diagnosis, Neglect, Slip};
use crate::coach::{Cause, Forbidden, Why};
use crate::engine::{Game, Point, Side};

/// Returns the win or fork that the opponent threatened in `game` and still has in `later`, the
/// position after the move, if a block existed. The result suggests `preferred` as the block if
/// that move does block.
pub fn neglect(game: &Game, later: &Game, preferred: Option<Point>) -> Option<Neglect> {
    let (side, opponent) = (game.to_move()?, later.to_move()?);
    if !winning_points(game, opponent).is_empty() {
        let danger = *winning_points(later, opponent).first()?;
        let blocks = game.blocks().into_iter().filter(|&block| game.check(block).is_ok());
        let block = blocks.min_by_key(|&block| Some(block) != preferred)?;
        return Some(Neglect { danger, block });
    }
    // If the mover made a four, the opponent has no time to fork.
    if !winning_points(later, side).is_empty() {
        return None;
    }
    let threatened = forks(game, opponent);
    let left = forks(later, opponent).into_iter().filter(|fork| threatened.contains(fork));
    let danger = left.min_by_key(|&fork| !is_open_four(later, fork, opponent))?;
    let near = game.legal_moves().filter(|&point| point.distance(danger) <= game.rules().win());
    let block =
        preferred.into_iter().chain(threatened).chain(near).find(|&it| stops_forks(game, it))?;
    Some(Neglect { danger, block })
}

/// Returns the first cause that is true of the slip. If the slip is a foul, that cause is kept, but
/// the reason and the highlighted stones are the foul's.
pub fn diagnose(slip: &Slip) -> Diagnosis {
    let first = first_cause(slip);
    foul(slip).map(|foul| Diagnosis { cause: first.cause, ..foul }).unwrap_or(first)
}

/// Tries the causes in the order of `Cause`, and returns the first diagnosis that applies.
fn first_cause(slip: &Slip) -> Diagnosis {
    missed_win(slip)
        .or_else(|| ignored_threat(slip))
        .or_else(|| wrong_block(slip))
        .or_else(|| allowed_win(slip))
        .or_else(|| foul(slip))
        .or_else(|| wasted_threat(slip))
        .or_else(|| too_far(slip))
        .or_else(|| gave_initiative(slip))
        .or_else(|| too_slow(slip))
        .or_else(|| weak_shape(slip))
        .unwrap_or(Diagnosis { cause: Cause::Unclear, why: Why::LosesGround, stones: Vec::new() })
}

/// Returns the opponent's best reply to the slip, and the threat that the reply makes.
fn best_reply(slip: &Slip) -> Option<(Point, Threat)> {
    slip.punishment.first().map(|&reply| (reply, threat_at(slip.later, reply, slip.opponent())))
}

/// Returns the threat that the slip itself makes.
fn own_threat(slip: &Slip) -> Threat {
    slip.turn.point().map_or(Threat::None, |point| threat_at(slip.game, point, slip.side()))
}

/// Builds a diagnosis that highlights the stones which the opponent's move on `point` would join.
fn with_opponent_stones(slip: &Slip, cause: Cause, why: Why, point: Point) -> Option<Diagnosis> {
    Some(Diagnosis { cause, why, stones: linked_stones(slip.later, point, slip.opponent()) })
}

/// Builds a diagnosis that highlights the stones which the better move would join.
fn with_better_move_stones(slip: &Slip, cause: Cause, why: Why) -> Option<Diagnosis> {
    Some(Diagnosis {
        cause,
        why,
        stones: linked_stones(slip.game, slip.better_point(), slip.side()),
    })
}

/// Diagnoses a slip whose better move is a proven win.
fn missed_win(slip: &Slip) -> Option<Diagnosis> {
    let (point, count) = (slip.better_point(), slip.better_length);
    let why = match slip.score {
        _ if !is_win(slip.better.score) => return None,
        _ if slip.game.would_win(point, slip.side()) => Why::MissesWin(point),
        _ if slip.later.would_win(point, slip.opponent()) => Why::LeavesWin(point),
        Score::Proven(Proof::Loss { .. }) => Why::TurnsWinToLoss(point, count),
        _ => Why::MissesForcedWin(point, count),
    };
    with_better_move_stones(slip, Cause::MissedWin, why)
}

/// Diagnoses a slip that left the opponent's four, open three or other fork unblocked.
fn ignored_threat(slip: &Slip) -> Option<Diagnosis> {
    let danger = slip.neglect?.danger;
    if slip.later.would_win(danger, slip.opponent()) {
        return with_opponent_stones(slip, Cause::IgnoredFour, Why::LeavesWin(danger), danger);
    }
    let is_three = is_open_four(slip.later, danger, slip.opponent());
    let fork = if is_three { Threat::OpenFour } else { Threat::DoubleFour };
    let is_named = is_three || slip.game.rules().win() != 5;
    let cause = if is_named { Cause::IgnoredThree } else { Cause::AllowedFork };
    with_opponent_stones(slip, cause, Why::LeavesFork(danger, fork), danger)
}

/// Diagnoses a slip that blocks a four or a threat to fork, where the better move is another block.
fn wrong_block(slip: &Slip) -> Option<Diagnosis> {
    let win = winning_points(slip.game, slip.opponent()).first().copied();
    let danger = win.or_else(|| forks(slip.game, slip.opponent()).first().copied())?;
    let blocks = |point| match win {
        Some(_) => slip.game.blocks().contains(&point),
        None => stops_forks(slip.game, point),
    };
    if !slip.turn.point().is_some_and(blocks) || !blocks(slip.better_point()) {
        return None;
    }
    let consequence = allowed_win(slip).or_else(|| gave_initiative(slip));
    let (why, mut stones) =
        consequence.map_or((Why::LosesGround, Vec::new()), |it| (it.why, it.stones));
    stones.extend(linked_stones(slip.game, danger, slip.opponent()));
    stones.sort();
    stones.dedup();
    Some(Diagnosis { cause: Cause::WrongBlock, why, stones })
}

/// Diagnoses a slip that allows the opponent a forced win or a double threat.
fn allowed_win(slip: &Slip) -> Option<Diagnosis> {
    let ((reply, threat), count) = (best_reply(slip)?, slip.punishment_length);
    let (cause, why) = match trap_along(slip.later, slip.punishment) {
        _ if !is_loss(slip.score) && threat.is_double() && !own_threat(slip).has_four() => {
            (Cause::AllowedFork, Why::AllowsThreat(reply, threat))
        }
        _ if !is_loss(slip.score) => return None,
        Some(block) => (Cause::FoulTrap, Why::AllowsTrap(reply, block)),
        None if threat == Threat::Win => (Cause::AllowedAttack, Why::LeavesWin(reply)),
        None if threat.is_double() => {
            (Cause::AllowedFork, Why::AllowsForcedWin(reply, count, threat))
        }
        None => (Cause::AllowedAttack, Why::AllowsForcedWin(reply, count, threat)),
    };
    with_opponent_stones(slip, cause, why, reply)
}

/// Diagnoses a slip that is a forbidden move.
fn foul(slip: &Slip) -> Option<Diagnosis> {
    let point = slip.turn.point()?;
    let foul = Forbidden::at(slip.game, point)?;
    let stones = linked_stones(slip.game, point, slip.side());
    Some(Diagnosis { cause: Cause::Foul, why: Why::Fouls(foul), stones })
}

/// Diagnoses a slip whose threat the opponent simply blocks, or overtakes with a four.
fn wasted_threat(slip: &Slip) -> Option<Diagnosis> {
    let (point, threat, (block, answer)) =
        (slip.turn.point()?, own_threat(slip), best_reply(slip)?);
    let is_blocked = |answered: Game| {
        winning_points(&answered, slip.side()).is_empty()
            && (threat.has_four() || forks(&answered, slip.side()).is_empty())
    };
    let is_forced =
        slip.game.would_win(point, slip.opponent()) || slip.game.blocks().contains(&point);
    let why = match after(slip.later, block).is_some_and(is_blocked) {
        _ if !threat.is_forcing() || is_forced => return None,
        true => Why::Wastes(threat, block, answer),
        false if answer.has_four() => Why::Outpaced(threat, block),
        false => return None,
    };
    Some(Diagnosis {
        cause: Cause::WastedThreat,
        why,
        stones: linked_stones(slip.game, point, slip.side()),
    })
}

/// Diagnoses a slip that is far from the other stones, or from the centre of an empty board.
fn too_far(slip: &Slip) -> Option<Diagnosis> {
    let point = slip.turn.point().filter(|&point| is_far(slip.game, point))?;
    let is_first = slip.game.rules().points().all(|point| slip.game.stone(point).is_none());
    let why = if is_first { Why::OffCentre } else { Why::TooFar };
    Some(Diagnosis { cause: Cause::TooFar, why, stones: vec![point] })
}

/// Diagnoses a slip that allows a threat which the better move would have prevented.
fn gave_initiative(slip: &Slip) -> Option<Diagnosis> {
    let (reply, threat) = best_reply(slip)?;
    let threatens =
        |position: &Game| threatened_win(&after(position, reply)?, slip.opponent(), slip.nodes);
    let why = match threat {
        // A single four is blocked at once, and gains nothing.
        Threat::Four => return None,
        _ if threat.is_forcing() => Why::AllowsThreat(reply, threat),
        _ => Why::AllowsThreats(reply, *threatens(slip.later)?.first()?),
    };
    let instead = after(slip.game, slip.better_point())?;
    let comes_anyway = slip.better.moves.get(1) == Some(&reply)
        && threat.is_forcing()
        && threat_at(&instead, reply, slip.opponent()) >= threat;
    let is_prevented = spoiled_attack(slip).is_some()
        || threat_at(slip.game, slip.better_point(), slip.side()).is_forcing()
        || threatens(&instead).is_none();
    with_opponent_stones(slip, Cause::GaveInitiative, why, reply)
        .filter(|_| is_prevented && !comes_anyway)
}

/// Diagnoses a slip that threatens less than the better move does.
fn too_slow(slip: &Slip) -> Option<Diagnosis> {
    let threatens = |position: &Game| threatened_win(position, slip.side(), slip.nodes).is_some();
    let better_forces = threat_at(slip.game, slip.better_point(), slip.side()).is_forcing();
    let better_threatens = better_forces || threatens(&after(slip.game, slip.better_point())?);
    if !better_threatens || own_threat(slip).is_forcing() {
        return None;
    }
    let why = match threatens(slip.later) {
        false => Why::MakesNoThreat,
        true if better_forces => Why::DoesNotForce,
        true => return None,
    };
    with_better_move_stones(slip, Cause::TooSlow, why)
}

/// Diagnoses a slip that makes or blocks fewer open twos than the better move, or that leaves the
/// opponent the better move's point.
fn weak_shape(slip: &Slip) -> Option<Diagnosis> {
    let twos = |point| Side::BOTH.map(|side| open_twos(slip.game, point, side));
    let [own, blocked] = [slip.side(), slip.opponent()].map(Side::index);
    let (played, better) = (slip.turn.point().map_or([0; 2], twos), twos(slip.better_point()));
    let denied = |point| threat_at(slip.game, point, slip.opponent());
    let leaves_two = denied(slip.better_point()).is_forcing()
        && slip.turn.point().is_none_or(|point| denied(point) < denied(slip.better_point()));
    let is_key_point = slip.punishment.first() == Some(&slip.better_point()) && better[blocked] > 0;
    let blocks_more = better[own] == played[own] && better[blocked] > played[blocked];
    if is_key_point || leaves_two || blocks_more {
        let why = Why::LeavesPoint(slip.better_point(), denied(slip.better_point()));
        return with_opponent_stones(slip, Cause::WeakShape, why, slip.better_point());
    }
    with_better_move_stones(slip, Cause::WeakShape, Why::BuildsLess(played[own]))
        .filter(|_| better[own] > played[own])
}
