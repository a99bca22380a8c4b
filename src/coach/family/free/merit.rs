//! What a move achieves under free placement.

use super::facts::{forks, made};
use crate::ai::tactics::{Attack, forced_win};
use crate::ai::threat::Threat;
use crate::ai::{Proof, Score};
use crate::coach::Why;
use crate::coach::facts::{after, count_unblocked_windows, winning_points, with_turn};
use crate::engine::{Game, IllegalMove, Point, Side};

/// A search for a chain of fours that is over before anyone notices.
const GLANCE: u64 = 2_000;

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
        let open_lines = count_unblocked_windows(self.game, self.point, self.side);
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
