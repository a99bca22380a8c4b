//! What a move achieves under free placement.

use super::facts::{forks, threat_at};
use crate::ai::tactics::{Attack, forced_win};
use crate::ai::threat::Threat;
use crate::ai::{Proof, Score};
use crate::coach::facts::{after, count_live_windows, winning_points, with_turn};
use crate::coach::{BlockedLine, Forbidden, Why};
use crate::engine::{Game, Point, Side};

/// The node limit of a VCF search that is too short for a person to notice.
const QUICK_VCF_NODES: u64 = 2_000;

/// Returns what a legal move with this score achieves. A win is named before a defence, and a
/// defence before anything else.
pub fn merit(game: &Game, point: Point, score: Score) -> Why {
    let Some(later) = after(game, point) else { return Why::Quiet };
    let played = PlayedMove { game, later: &later, point, side: game.turn() };
    played
        .decisive(score)
        .or_else(|| played.defensive(score))
        .unwrap_or_else(|| played.constructive(score))
}

/// A legal move, with the position before it (`game`) and the position after it (`later`).
struct PlayedMove<'a> {
    game: &'a Game,
    later: &'a Game,
    point: Point,
    side: Side,
}

impl PlayedMove<'_> {
    /// Returns how the move ends the game or forces a win, or `None` if the move does neither.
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
        let threat = threat_at(self.game, self.point, self.side);
        match (&winning_points(self.later, self.side)[..], score) {
            ([_, _, ..], _) if threat >= Threat::OpenFour => Some(Why::Forks(threat)),
            ([_], _) if let Some(block) = Forbidden::block(self.later) => Some(Why::Traps(block)),
            (_, Score::Proven(Proof::Win { plies })) => {
                Some(Why::ForcesWin(Some(plies.div_ceil(2)), threat))
            }
            _ => None,
        }
    }

    /// Returns the opponent's threat that the move stops, or `None` if the move stops no threat.
    fn defensive(&self, score: Score) -> Option<Why> {
        let opponent = self.side.opponent();
        if let Some(line) = BlockedLine::after_far_end(self.game, self.point) {
            return Some(Why::BlocksFarEnd(line));
        }
        if self.game.would_win(self.point, opponent) {
            let left = winning_points(self.later, opponent).first().copied();
            return Some(left.map_or(Why::BlocksWin, Why::BlocksOneOfTwo));
        }
        // The mover's own four only delays the opponent's threat.
        if Side::BOTH.into_iter().any(|side| !winning_points(self.later, side).is_empty()) {
            return None;
        }
        let dangers = forks(self.game, opponent).into_iter();
        if let Some(fork) = dangers.map(|point| threat_at(self.game, point, opponent)).min() {
            return forks(self.later, opponent).is_empty().then_some(Why::BlocksFork(fork));
        }
        // A proven draw is a stronger statement than that one attack is stopped.
        if score == Score::Proven(Proof::Draw) {
            return None;
        }
        let chain = forced_win(&with_turn(self.game, opponent), Attack::Fours, QUICK_VCF_NODES)?;
        let is_broken = chain.contains(&self.point)
            && forced_win(self.later, Attack::Fours, 4 * QUICK_VCF_NODES).is_none();
        is_broken.then_some(Why::BlocksFours)
    }

    /// Returns the most notable thing about a move that neither decides the game nor defends.
    fn constructive(&self, score: Score) -> Why {
        let [own, denied] =
            [self.side, self.side.opponent()].map(|side| threat_at(self.game, self.point, side));
        let is_five = self.game.rules().win() == 5;
        // With three in a row, any lone stone is an "open three", which tells a person nothing.
        let weakest = if self.game.rules().win() == 3 { Threat::Four } else { Threat::OpenThree };
        let open_lines = count_live_windows(self.game, self.point, self.side);
        match score {
            _ if let Some(block) = Forbidden::block(self.game) => Why::CannotBlock(block),
            _ if own < weakest
                && let Some(line) = BlockedLine::at(self.game, self.point, self.side) =>
            {
                Why::MakesBlockedLine(line)
            }
            Score::Proven(Proof::Loss { .. }) => {
                let wins = winning_points(self.later, self.side.opponent());
                wins.first().copied().map_or(Why::AlreadyLost, Why::CannotStop)
            }
            _ if own >= weakest => Why::Makes(own),
            _ if denied >= weakest => Why::Denies(denied),
            _ if is_five
                && let Some(line) = BlockedLine::one_short(self.later, self.point, self.side) =>
            {
                Why::MakesDeadFour(line)
            }
            _ if self.is_centre() => Why::Centre,
            Score::Proven(Proof::Draw) => Why::HoldsDraw,
            _ if is_five && own > Threat::None && own >= denied => Why::Makes(own),
            _ if is_five && denied > Threat::None => Why::Denies(denied),
            _ if open_lines > 0 => Why::OpenLines(open_lines),
            _ => Why::Quiet,
        }
    }

    /// Returns whether the move is on the middle point, or on a middle point of an even-sized
    /// board.
    fn is_centre(&self) -> bool {
        let rules = self.game.rules();
        let is_middle = |index: usize, side: usize| (2 * index + 1).abs_diff(side) <= 1;
        is_middle(self.point.column(), rules.width()) && is_middle(self.point.row(), rules.height())
    }
}
