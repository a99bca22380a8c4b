//! What the better move does that a slip did not.

use super::Why;
use super::facts::{after, made, open_twos, threatened_win};
use super::lines::{is_loss, is_win};
use super::reason::merit;
use super::slip::Slip;
use crate::ai::threat::Threat;
use crate::engine::Game;

/// An estimated line is trusted for so many plies.
const LIKELY_PLIES: usize = 3;

impl Slip<'_> {
    /// The threat that it blocks, what it builds, and how it meets the punishment.
    pub fn remedy(&self) -> Vec<Why> {
        let (game, point) = (self.game, self.better_point());
        let plain = match merit(game, point, self.better.score).why {
            Why::ForcesWin(_, threat) => Why::ForcesWin(self.better_length, threat),
            plain => plain,
        };
        let instead =
            after(game, point).filter(|_| !is_win(self.better.score) && plain != Why::BlocksWin);
        let Some(instead) = instead else { return vec![plain] };
        let block = matches!(plain, Why::BlocksFork(_) | Why::BlocksFours | Why::BlocksOneOfTwo(_))
            .then_some(plain);
        let attack = self.attack(&instead);
        let denied = made(game, point, self.foe());
        let least = if attack.is_some() { Threat::OpenThree } else { Threat::OpenTwo };
        let denial = (block.is_none() && denied >= least && game.rules().win() > 3)
            .then_some(Why::Denies(denied));
        let defence = match block {
            Some(Why::BlocksFork(_)) if self.neglect.is_none() => self.spoiled_attack(),
            Some(_) => None,
            None => self.spoiled_attack().or(denial).or_else(|| self.follow_up(&instead)),
        };
        let effects = Vec::from_iter([block, attack, defence].into_iter().flatten());
        if effects.is_empty() { vec![plain] } else { effects }
    }

    fn attack(&self, instead: &Game) -> Option<Why> {
        let (game, point, side) = (self.game, self.better_point(), self.side());
        match made(game, point, side) {
            threat if threat.is_forcing() => Some(Why::Makes(threat)),
            _ if is_loss(self.better.score) => None,
            _ => threatened_win(instead, side, self.nodes)
                .map(|line| Why::Threatens(line[0], line.len().div_ceil(2) as u32))
                .or_else(|| {
                    Some(open_twos(game, point, side)).filter(|&twos| twos > 0).map(Why::Builds)
                }),
        }
    }

    /// A threat is played for the move that it wins.
    fn follow_up(&self, instead: &Game) -> Option<Why> {
        let [first, answer, next, ..] = self.better.moves[..] else { return None };
        made(self.game, first, self.side()).is_forcing().then_some(())?;
        let threat = made(&after(instead, answer)?, next, self.side());
        let is_in_the_way = self.punishment.iter().step_by(2).any(|&point| point == next);
        Some(match threat.is_forcing() {
            true => Why::GoesOn(next, threat),
            false if is_in_the_way => Why::ThenDefends(next),
            false => Why::GainsTime(next),
        })
    }

    /// Where the punishment breaks down if it is tried against the better move.
    pub(super) fn spoiled_attack(&self) -> Option<Why> {
        let (mut old, mut new) = (self.later.clone(), after(self.game, self.better_point())?);
        let plies = if is_loss(self.score) { usize::MAX } else { LIKELY_PLIES };
        for (ply, &point) in self.punishment.iter().enumerate().take(plies) {
            let mover = old.to_move()?;
            let (was, now) =
                (made(&old, point, mover), new.check(point).map(|()| made(&new, point, mover)));
            match now {
                Err(_)
                    if mover == self.foe() && point == self.better_point() && was.is_forcing() =>
                {
                    return Some(if ply == 0 {
                        Why::Denies(was)
                    } else {
                        Why::TakesFromAttack(was)
                    });
                }
                Ok(now) if mover == self.foe() && was.is_forcing() && now < was => {
                    return Some(Why::Spoils(point, was));
                }
                Ok(now) if mover == self.side() && now.has_four() && !was.has_four() => {
                    return Some(Why::Counters(point));
                }
                _ => drop((old.play(point).ok()?, new.play(point).ok()?)),
            }
        }
        None
    }
}
