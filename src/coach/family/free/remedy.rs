//! What the better move achieves that a slip (a bad move of any grade) did not, under free
//! placement.

use super::facts::{open_twos, threat_at};
use super::merit::merit;
use crate::ai::threat::Threat;
use crate::coach::Why;
use crate::coach::facts::{after, threatened_win};
use crate::coach::lines::{is_loss, is_win};
use crate::coach::slip::Slip;
use crate::engine::Game;

/// The number of plies for which an unproven line is trusted.
const LIKELY_PLIES: usize = 3;

/// Returns up to three effects of the better move: the threat that it blocks, the attack that it
/// builds, and how it spoils the play that punishes the slip. A block in a lost position is only
/// said to hold out longer.
pub fn remedy(slip: &Slip) -> Vec<Why> {
    let (game, point) = (slip.game, slip.better_point());
    let main_effect = match merit(game, point, slip.better.score) {
        Why::ForcesWin(_, threat) => Why::ForcesWin(slip.better_length, threat),
        main_effect => main_effect,
    };
    if is_loss(slip.better.score) && slip.neglect.is_some() {
        return vec![main_effect, Why::HoldsOut];
    }
    // A block of a four needs no more reason, unless the slip was the four's other block.
    let is_forced = main_effect.blocks_a_win()
        && !slip.turn.point().is_some_and(|played| game.blocks().contains(&played));
    let instead = after(game, point).filter(|_| !is_win(slip.better.score) && !is_forced);
    let Some(instead) = instead else { return vec![main_effect] };
    let block = Some(main_effect).filter(|it| {
        it.blocks_a_threat() || matches!(it, Why::BlocksFours | Why::BlocksOneOfTwo(_))
    });
    let attack = attack(slip, &instead);
    let denied = threat_at(game, point, slip.opponent());
    let weakest = if attack.is_some() { Threat::OpenThree } else { Threat::OpenTwo };
    let denial = (block.is_none() && denied >= weakest && game.rules().win() > 3)
        .then_some(Why::Denies(denied));
    let defence = match block {
        Some(block) if block.blocks_a_threat() && slip.neglect.is_none() => spoiled_attack(slip),
        Some(_) => None,
        None => spoiled_attack(slip).or(denial).or_else(|| follow_up(slip, &instead)),
    };
    let effects = Vec::from_iter([block, attack, defence].into_iter().flatten());
    if effects.is_empty() { vec![main_effect] } else { effects }
}

/// Returns the threat or the shape that the better move builds. `instead` is the position after the
/// better move.
fn attack(slip: &Slip, instead: &Game) -> Option<Why> {
    let (game, point, side) = (slip.game, slip.better_point(), slip.side());
    match threat_at(game, point, side) {
        threat if threat.is_forcing() => Some(Why::Makes(threat)),
        _ if is_loss(slip.better.score) => None,
        _ => threatened_win(instead, side, slip.nodes)
            .map(|line| Why::Threatens(line[0], line.len().div_ceil(2) as u32))
            .or_else(|| {
                Some(open_twos(game, point, side)).filter(|&twos| twos > 0).map(Why::Builds)
            }),
    }
}

/// If the better move forces a reply, returns what the mover's next move achieves. `instead` is the
/// position after the better move.
fn follow_up(slip: &Slip, instead: &Game) -> Option<Why> {
    let [first, answer, next, ..] = slip.better.moves[..] else { return None };
    if !threat_at(slip.game, first, slip.side()).is_forcing() {
        return None;
    }
    let threat = threat_at(&after(instead, answer)?, next, slip.side());
    let is_in_the_way = slip.punishment.iter().step_by(2).any(|&point| point == next);
    Some(match threat.is_forcing() {
        true => Why::GoesOn(next, threat),
        false if is_in_the_way => Why::ThenDefends(next),
        false => Why::GainsTime(next),
    })
}

/// Replays the opponent's best line against the slip as if the better move had been played, and
/// returns where that attack breaks down. Returns `None` if the attack is not spoiled.
pub fn spoiled_attack(slip: &Slip) -> Option<Why> {
    let (mut old, mut new) = (slip.later.clone(), after(slip.game, slip.better_point())?);
    let plies = if is_loss(slip.score) { usize::MAX } else { LIKELY_PLIES };
    for (ply, &point) in slip.punishment.iter().enumerate().take(plies) {
        let mover = old.to_move()?;
        let (was, now) = (
            threat_at(&old, point, mover),
            new.check(point).map(|()| threat_at(&new, point, mover)),
        );
        match now {
            Err(_)
                if mover == slip.opponent() && point == slip.better_point() && was.is_forcing() =>
            {
                return Some(if ply == 0 { Why::Denies(was) } else { Why::TakesFromAttack(was) });
            }
            Ok(now) if mover == slip.opponent() && was.is_forcing() && now < was => {
                return Some(Why::Spoils(point, was));
            }
            Ok(now) if mover == slip.side() && now.has_four() && !was.has_four() => {
                return Some(Why::Counters(point));
            }
            _ => {
                old.play(point).ok()?;
                new.play(point).ok()?;
            }
        }
    }
    None
}
