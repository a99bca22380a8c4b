//! What is wrong with a move. The search only says that another is better;
//! each claim here is checked on the board or rests on a proof.

use super::facts::{
    after, forks, is_far, is_open_four, linked, made, open_twos, stops_forks, threatened_win,
    trap_along, winning_points,
};
use super::lines::{Outlook, is_loss, is_win};
use super::{Cause, Why};
use crate::ai::threat::Threat;
use crate::ai::{Proof, Score};
use crate::engine::{Game, IllegalMove, Move, Point, Side};

/// A threat on the board that a move left standing, though it could have been blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neglect {
    /// Where the opponent now wins, or forks.
    pub danger: Point,
    pub block: Point,
}

/// `later` is `game` after a move. The block is `preferred` if that is one.
pub fn neglect(game: &Game, later: &Game, preferred: Option<Point>) -> Option<Neglect> {
    let (side, opponent) = (game.to_move()?, later.to_move()?);
    match winning_points(game, opponent)[..] {
        [win] if later.stone(win).is_none() => {
            return game.check(win).ok().map(|()| Neglect { danger: win, block: win });
        }
        // A four of our own puts a fork off.
        [] if winning_points(later, side).is_empty() => {}
        _ => return None,
    }
    let threatened = forks(game, opponent);
    let left = forks(later, opponent).into_iter().filter(|fork| threatened.contains(fork));
    let danger = left.min_by_key(|&fork| !is_open_four(later, fork, opponent))?;
    let near = game.legal_moves().filter(|&point| point.distance(danger) <= game.rules().win());
    let block =
        preferred.into_iter().chain(threatened).chain(near).find(|&it| stops_forks(game, it))?;
    Some(Neglect { danger, block })
}

/// A move that is worse than another.
pub struct Slip<'a> {
    pub game: &'a Game,
    pub later: &'a Game,
    pub turn: Move,
    pub score: Score,
    /// The best play after it.
    pub punishment: &'a [Point],
    /// Its line starts with the better move, and is not empty.
    pub better: &'a Outlook,
    /// If the punishment or the better line is a forced win, its length where that is known.
    pub punishment_length: Option<u32>,
    pub better_length: Option<u32>,
    pub neglect: Option<Neglect>,
    /// What a search for a threatened win may spend.
    pub nodes: u64,
}

pub struct Diagnosis {
    pub cause: Cause,
    pub why: Why,
    /// The stones to look at.
    pub stones: Vec<Point>,
}

impl Slip<'_> {
    /// The first cause that is true. A foul is told as one, whatever else it is.
    pub fn diagnose(&self) -> Diagnosis {
        let first = self.first_cause();
        self.foul().map(|foul| Diagnosis { cause: first.cause, ..foul }).unwrap_or(first)
    }

    fn first_cause(&self) -> Diagnosis {
        self.missed_win()
            .or_else(|| self.ignored_threat())
            .or_else(|| self.wrong_block())
            .or_else(|| self.allowed_win())
            .or_else(|| self.foul())
            .or_else(|| self.wasted_threat())
            .or_else(|| self.too_far())
            .or_else(|| self.gave_initiative())
            .or_else(|| self.too_slow())
            .or_else(|| self.weak_shape())
            .unwrap_or(Diagnosis {
                cause: Cause::Unclear,
                why: Why::LosesGround,
                stones: Vec::new(),
            })
    }

    pub(super) fn side(&self) -> Side {
        self.game.turn()
    }

    pub(super) fn foe(&self) -> Side {
        self.side().opponent()
    }

    pub(super) fn better_point(&self) -> Point {
        self.better.moves[0]
    }

    /// The opponent's best answer, and what it makes.
    fn reply(&self) -> Option<(Point, Threat)> {
        self.punishment.first().map(|&reply| (reply, made(self.later, reply, self.foe())))
    }

    fn own_threat(&self) -> Threat {
        self.turn.point().map_or(Threat::None, |point| made(self.game, point, self.side()))
    }

    /// With the stones that the opponent's move here would join.
    fn by_foe(&self, cause: Cause, why: Why, point: Point) -> Option<Diagnosis> {
        Some(Diagnosis { cause, why, stones: linked(self.later, point, self.foe()) })
    }

    fn by_better(&self, cause: Cause, why: Why) -> Option<Diagnosis> {
        Some(Diagnosis { cause, why, stones: linked(self.game, self.better_point(), self.side()) })
    }

    fn missed_win(&self) -> Option<Diagnosis> {
        let (point, count) = (self.better_point(), self.better_length);
        let why = match self.score {
            _ if !is_win(self.better.score) => return None,
            _ if self.game.would_win(point, self.side()) => Why::MissesWin(point),
            _ if self.later.would_win(point, self.foe()) => Why::LeavesWin(point),
            Score::Proven(Proof::Loss { .. }) => Why::TurnsWinToLoss(point, count),
            _ => Why::MissesForcedWin(point, count),
        };
        self.by_better(Cause::MissedWin, why)
    }

    fn ignored_threat(&self) -> Option<Diagnosis> {
        let danger = self.neglect?.danger;
        if self.later.would_win(danger, self.foe()) {
            return self.by_foe(Cause::IgnoredFour, Why::LeavesWin(danger), danger);
        }
        let is_three = is_open_four(self.later, danger, self.foe());
        let fork = if is_three { Threat::OpenFour } else { Threat::DoubleFour };
        let is_named = is_three || self.game.rules().win() != 5;
        let cause = if is_named { Cause::IgnoredThree } else { Cause::AllowedFork };
        self.by_foe(cause, Why::LeavesFork(danger, fork), danger)
    }

    /// The move and the better one both block a threat to fork.
    fn wrong_block(&self) -> Option<Diagnosis> {
        let fork = *forks(self.game, self.foe()).first()?;
        let blocks = |point| stops_forks(self.game, point);
        let both_block = self.turn.point().is_some_and(blocks) && blocks(self.better_point());
        if !both_block || !winning_points(self.game, self.foe()).is_empty() {
            return None;
        }
        let sequel = self.allowed_win().or_else(|| self.gave_initiative());
        let (why, mut stones) =
            sequel.map_or((Why::LosesGround, Vec::new()), |it| (it.why, it.stones));
        stones.extend(linked(self.game, fork, self.foe()));
        stones.sort();
        stones.dedup();
        Some(Diagnosis { cause: Cause::WrongBlock, why, stones })
    }

    fn allowed_win(&self) -> Option<Diagnosis> {
        let ((reply, threat), count) = (self.reply()?, self.punishment_length);
        let (cause, why) = match trap_along(self.later, self.punishment) {
            _ if !is_loss(self.score) && threat.is_double() && !self.own_threat().has_four() => {
                (Cause::AllowedFork, Why::AllowsThreat(reply, threat))
            }
            _ if !is_loss(self.score) => return None,
            Some((point, foul)) => (Cause::FoulTrap, Why::AllowsTrap(reply, point, foul)),
            None if threat == Threat::Win => (Cause::AllowedAttack, Why::LeavesWin(reply)),
            None if threat.is_double() => {
                (Cause::AllowedFork, Why::AllowsForcedWin(reply, count, threat))
            }
            None => (Cause::AllowedAttack, Why::AllowsForcedWin(reply, count, threat)),
        };
        self.by_foe(cause, why, reply)
    }

    fn foul(&self) -> Option<Diagnosis> {
        let point = self.turn.point()?;
        let Err(IllegalMove::Forbidden(_, foul)) = self.game.check(point) else { return None };
        let stones = linked(self.game, point, self.side());
        Some(Diagnosis { cause: Cause::Foul, why: Why::Fouls(foul), stones })
    }

    fn wasted_threat(&self) -> Option<Diagnosis> {
        let (point, threat, (block, answer)) =
            (self.turn.point()?, self.own_threat(), self.reply()?);
        let is_blocked = |answered: Game| {
            winning_points(&answered, self.side()).is_empty()
                && (threat.has_four() || forks(&answered, self.side()).is_empty())
        };
        let why = match after(self.later, block).is_some_and(is_blocked) {
            _ if !threat.is_forcing() || self.game.would_win(point, self.foe()) => return None,
            true => Why::Wastes(threat, block, answer),
            false if answer.has_four() => Why::Outpaced(threat, block),
            false => return None,
        };
        Some(Diagnosis {
            cause: Cause::WastedThreat,
            why,
            stones: linked(self.game, point, self.side()),
        })
    }

    fn too_far(&self) -> Option<Diagnosis> {
        let point = self.turn.point().filter(|&point| is_far(self.game, point))?;
        let is_first = self.game.rules().points().all(|point| self.game.stone(point).is_none());
        let why = if is_first { Why::OffCentre } else { Why::TooFar };
        Some(Diagnosis { cause: Cause::TooFar, why, stones: vec![point] })
    }

    fn gave_initiative(&self) -> Option<Diagnosis> {
        let (reply, threat) = self.reply()?;
        let threatens =
            |position: &Game| threatened_win(&after(position, reply)?, self.foe(), self.nodes);
        let why = match threat {
            // A four alone is answered at once, and gains nothing.
            Threat::Four => return None,
            _ if threat.is_forcing() => Why::AllowsThreat(reply, threat),
            _ => Why::AllowsThreats(reply, *threatens(self.later)?.first()?),
        };
        let instead = after(self.game, self.better_point())?;
        let is_prevented = self.spoiled_attack().is_some()
            || made(self.game, self.better_point(), self.side()).is_forcing()
            || threatens(&instead).is_none();
        self.by_foe(Cause::GaveInitiative, why, reply).filter(|_| is_prevented)
    }

    fn too_slow(&self) -> Option<Diagnosis> {
        let threatens =
            |position: &Game| threatened_win(position, self.side(), self.nodes).is_some();
        let better_forces = made(self.game, self.better_point(), self.side()).is_forcing();
        let is_keener = better_forces || threatens(&after(self.game, self.better_point())?);
        if !is_keener || self.own_threat().is_forcing() {
            return None;
        }
        let why = match threatens(self.later) {
            false => Why::MakesNoThreat,
            true if better_forces => Why::DoesNotForce,
            true => return None,
        };
        self.by_better(Cause::TooSlow, why)
    }

    fn weak_shape(&self) -> Option<Diagnosis> {
        let work = |point| Side::BOTH.map(|side| open_twos(self.game, point, side));
        let [own, cut] = [self.side(), self.foe()].map(Side::index);
        let (played, better) = (self.turn.point().map_or([0; 2], work), work(self.better_point()));
        let denied = |point| made(self.game, point, self.foe());
        let leaves_two = denied(self.better_point()).is_forcing()
            && self.turn.point().is_none_or(|point| denied(point) < denied(self.better_point()));
        let is_key = self.punishment.first() == Some(&self.better_point()) && better[cut] > 0;
        let cuts_more = better[own] == played[own] && better[cut] > played[cut];
        if is_key || leaves_two || cuts_more {
            let why = Why::LeavesPoint(self.better_point(), denied(self.better_point()));
            return self.by_foe(Cause::WeakShape, why, self.better_point());
        }
        self.by_better(Cause::WeakShape, Why::BuildsLess(played[own]))
            .filter(|_| better[own] > played[own])
    }
}
