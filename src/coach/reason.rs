//! The things that can be said of a move, and what a good one achieves. Each reason is checked on the board or rests on a proof.

use super::facts::{after, forks, made, windows, winning_points, with_turn};
use super::gravity::{self, GravityReason};
use crate::ai::tactics::{Attack, forced_win};
use crate::ai::threat::Threat;
use crate::ai::{Line, Proof, Score};
use crate::engine::{Foul, Game, IllegalMove, Point, Side};

/// A search for a chain of fours that is over before anyone notices.
const GLANCE: u64 = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reason {
    /// Who makes the move.
    pub side: Side,
    /// Whether threats go by gomoku's names, such as "open three".
    pub five: bool,
    pub why: Why,
}

/// Lengths count the winner's moves, the winning stone included. One that is `None` is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    Wins,
    /// Makes two winning points, by this threat.
    Forks(Threat),
    /// Makes a four that X may not block.
    Traps(Foul),
    /// Starts a forced win of this length with this threat.
    ForcesWin(Option<u32>, Threat),
    /// Goes on with a forced win that an earlier move started.
    KeepsWin(Option<u32>, Threat),
    /// Takes the opponent's only winning point.
    BlocksWin,
    /// Takes one of the opponent's winning points, and this one is left.
    BlocksOneOfTwo(Point),
    /// Leaves the opponent no fork, where it could have made this one.
    BlocksFork(Threat),
    /// Leaves the opponent no win by fours alone, where it had one.
    BlocksFours,
    Makes(Threat),
    /// Takes the point where the opponent would make this.
    Denies(Threat),
    /// Is played in a position that is lost whatever is played.
    AlreadyLost,
    /// As `AlreadyLost`, and the opponent's next stone wins here.
    CannotStop(Point),
    HoldsDraw,
    LastPoint,
    Centre,
    /// Lies on this many stretches of k points that the side can still fill.
    OpenLines(usize),
    Quiet,

    /// A merit or a flaw that only gravity knows.
    Gravity(GravityReason),

    Passes,
    Fouls(Foul),
    MissesWin(Point),
    MissesForcedWin(Point, Option<u32>),
    /// As `MissesForcedWin`, and now the opponent has one.
    TurnsWinToLoss(Point, Option<u32>),
    /// Lets the opponent win here at once.
    LeavesWin(Point),
    /// Lets the opponent fork here, as it could have before the move.
    LeavesFork(Point, Threat),
    /// Lets the opponent start a forced win of this length here, with this threat.
    AllowsForcedWin(Point, Option<u32>, Threat),
    /// Lets the opponent make this threat here.
    AllowsThreat(Point, Threat),
    /// Lets O start a forced win here, in which X is forbidden to block at the second point.
    AllowsTrap(Point, Point, Foul),
    /// Lets the opponent play here, and threaten a forced win that starts at the second point.
    AllowsThreats(Point, Point),
    /// Makes a threat that is blocked here, by a stone that makes the second.
    Wastes(Threat, Point, Threat),
    /// Makes a threat, but the opponent's four here comes first.
    Outpaced(Threat, Point),
    TooFar,
    OffCentre,
    MakesNoThreat,
    /// Threatens, but makes no four and no open three.
    DoesNotForce,
    /// Leaves the opponent the point where it would make this.
    LeavesPoint(Point, Threat),
    /// Makes only so many open twos.
    BuildsLess(usize),
    LosesGround,

    /// Threatens a forced win of this length that starts here.
    Threatens(Point, u32),
    /// Makes so many open twos.
    Builds(usize),
    /// Takes a point where the opponent's attack would go on with this threat.
    TakesFromAttack(Threat),
    /// In the opponent's attack, a stone here no longer makes this threat.
    Spoils(Point, Threat),
    /// In the opponent's attack, the block here now makes a four.
    Counters(Point),
    /// After the opponent's answer, it makes this threat here, or stands in the attack's way, or
    /// has a free move.
    GoesOn(Point, Threat),
    ThenDefends(Point),
    GainsTime(Point),
}

impl Why {
    /// Whether a person would learn anything from it.
    pub fn is_telling(self) -> bool {
        match self {
            Why::AlreadyLost | Why::OpenLines(_) | Why::Quiet => false,
            Why::Denies(threat) => threat.is_forcing(),
            _ => true,
        }
    }

    /// The length that it gives for a forced win of the mover's, played or missed.
    pub(super) fn own_length(&mut self) -> Option<&mut Option<u32>> {
        match self {
            Why::ForcesWin(length, _)
            | Why::KeepsWin(length, _)
            | Why::MissesForcedWin(_, length)
            | Why::TurnsWinToLoss(_, length) => Some(length),
            _ => None,
        }
    }
}

impl Reason {
    pub(super) fn new(game: &Game, side: Side, why: Why) -> Reason {
        Reason { side, five: game.rules().is_five_in_a_row(), why }
    }
}

/// What the first move of `line` achieves.
pub fn explain(game: &Game, line: &Line) -> Reason {
    if game.rules().has_gravity() {
        let side = game.turn();
        return Reason::new(game, side, gravity::merit(game, &line.moves, line.score));
    }
    merit(game, line.point, line.score)
}

/// What a legal move does on the board, whatever it is worth.
pub fn describe(game: &Game, point: Point) -> Reason {
    merit(game, point, Score::Estimate(0))
}

/// What a legal move with this score achieves.
pub(super) fn merit(game: &Game, point: Point, score: Score) -> Reason {
    let side = game.turn();
    if game.rules().has_gravity() {
        return Reason::new(game, side, gravity::merit(game, &[point], score));
    }
    let why = after(game, point).map_or(Why::Quiet, |later| {
        let step = PlayedMove { game, later: &later, point, side };
        step.decisive(score)
            .or_else(|| step.defensive(score))
            .unwrap_or_else(|| step.constructive(score))
    });
    Reason::new(game, side, why)
}

/// A legal move, with the positions before and after it.
struct PlayedMove<'a> {
    game: &'a Game,
    later: &'a Game,
    point: Point,
    side: Side,
}

impl PlayedMove<'_> {
    fn decisive(&self, score: Score) -> Option<Why> {
        if self.later.outcome().winner() == Some(self.side) {
            return Some(Why::Wins);
        }
        if self.later.to_move().is_none() {
            return Some(Why::LastPoint);
        }
        if !winning_points(self.later, self.side.opponent()).is_empty() {
            return None;
        }
        let threat = made(self.game, self.point, self.side);
        match (&winning_points(self.later, self.side)[..], score) {
            ([_, _, ..], _) if threat >= Threat::OpenFour => Some(Why::Forks(threat)),
            (&[block], _) if let Err(IllegalMove::Forbidden(_, foul)) = self.later.check(block) => {
                Some(Why::Traps(foul))
            }
            (_, Score::Proven(Proof::Win { plies })) => {
                Some(Why::ForcesWin(Some(plies.div_ceil(2)), threat))
            }
            _ => None,
        }
    }

    fn defensive(&self, score: Score) -> Option<Why> {
        let opponent = self.side.opponent();
        if self.game.would_win(self.point, opponent) {
            let left = winning_points(self.later, opponent).first().copied();
            return Some(left.map_or(Why::BlocksWin, Why::BlocksOneOfTwo));
        }
        // A four of our own only puts the danger off.
        if Side::BOTH.into_iter().any(|side| !winning_points(self.later, side).is_empty()) {
            return None;
        }
        let dangers = forks(self.game, opponent).into_iter();
        if let Some(fork) = dangers.map(|point| made(self.game, point, opponent)).min() {
            return forks(self.later, opponent).is_empty().then_some(Why::BlocksFork(fork));
        }
        // That the draw is certain says more than that one attack is stopped.
        if score == Score::Proven(Proof::Draw) {
            return None;
        }
        let chain = forced_win(&with_turn(self.game, opponent), Attack::Fours, GLANCE)?;
        let is_broken = chain.contains(&self.point)
            && forced_win(self.later, Attack::Fours, 4 * GLANCE).is_none();
        is_broken.then_some(Why::BlocksFours)
    }

    fn constructive(&self, score: Score) -> Why {
        let [own, denied] =
            [self.side, self.side.opponent()].map(|side| made(self.game, self.point, side));
        let five = self.game.rules().win() == 5;
        // With three in a row, any lone stone is an "open three", which tells a person nothing.
        let least = if self.game.rules().win() == 3 { Threat::Four } else { Threat::OpenThree };
        let open_lines = windows(self.game, self.point, self.side).count();
        match score {
            Score::Proven(Proof::Loss { .. }) => {
                let wins = winning_points(self.later, self.side.opponent());
                wins.first().copied().map_or(Why::AlreadyLost, Why::CannotStop)
            }
            _ if own >= least => Why::Makes(own),
            _ if denied >= least => Why::Denies(denied),
            _ if self.is_centre() => Why::Centre,
            Score::Proven(Proof::Draw) => Why::HoldsDraw,
            _ if five && own > Threat::None && own >= denied => Why::Makes(own),
            _ if five && denied > Threat::None => Why::Denies(denied),
            _ if open_lines > 0 => Why::OpenLines(open_lines),
            _ => Why::Quiet,
        }
    }

    fn is_centre(&self) -> bool {
        let rules = self.game.rules();
        let is_middle = |index: usize, side: usize| (2 * index + 1).abs_diff(side) <= 1;
        is_middle(self.point.column(), rules.width()) && is_middle(self.point.row(), rules.height())
    }
}
