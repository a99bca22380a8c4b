//! The running score of games between the same two participants on the same board.

use super::{Contest, Seat};
use crate::engine::{Rules, Side};
use crate::referee::player::Player;

/// A run of games between the same two participants under the same rules, with its score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    pub rules: Rules,
    /// The players, indexed by seat.
    pub players: [Player; 2],
    /// The seat that opened the latest game, and so held X at its start.
    pub opener: Seat,
    /// Whether the players have ever exchanged colours, or played an opening rule that allows a
    /// swap.
    pub has_swapped: bool,
    /// The first seat's wins, the draws, and the second seat's wins.
    pub score: [u32; 3],
}

impl Series {
    /// Starts a series with no games. The first of `players` is the opener.
    pub fn new(rules: Rules, players: [Player; 2]) -> Series {
        Series { rules, players, opener: Seat::First, has_swapped: false, score: [0; 3] }
    }

    /// Returns the two players, with the player in the seat `opener` first.
    pub fn lineup(&self, opener: Seat) -> [Player; 2] {
        [opener, opener.other()].map(|seat| self.players[seat.index()].clone())
    }

    /// Replaces the players, given with the latest game's opener first. The score is unchanged.
    pub fn set_lineup(&mut self, [x, o]: [Player; 2]) {
        self.players = if self.opener == Seat::First { [x, o] } else { [o, x] };
    }

    /// Makes `contest` the latest game of the series, and gives its players their seats. Different
    /// players or rules restart the series. If both seats have the same `Player` value, such as one
    /// level against itself, they cannot be told apart, so the same seat opens again.
    pub fn start_game(&mut self, contest: &mut Contest) {
        let (rules, players) = (contest.game().rules(), contest.lineup());
        let fits = |&opener: &Seat| self.rules == rules && self.lineup(opener) == players;
        match [self.opener, self.opener.other()].into_iter().find(fits) {
            Some(opener) => self.opener = opener,
            None => *self = Series::new(rules, players),
        }
        self.has_swapped |= self.opener == Seat::Second || contest.opening().is_some();
        contest.seat_opener_at(self.opener);
    }

    /// Returns the series with the result of its latest game, `contest`, added to the score. An
    /// unfinished game adds nothing.
    pub fn with_result(mut self, contest: &Contest) -> Series {
        if let Some(finish) = contest.finish() {
            let column = |side: Side| 2 * contest.seat(side).index();
            let count = &mut self.score[finish.winner.map_or(1, column)];
            *count = count.saturating_add(1);
        }
        self
    }

    /// Returns this series' score, ordered by the seats of `other`. Returns `None` unless both
    /// series have the same players and rules.
    pub fn score_in(&self, other: &Series) -> Option<[u32; 3]> {
        let [first, tied, second] = self.score;
        let fits = |opener| self.rules == other.rules && self.lineup(opener) == other.players;
        fits(Seat::First)
            .then_some(self.score)
            .or(fits(Seat::Second).then_some([second, tied, first]))
    }

    /// Adds the change from the score `before` to the score `after` to this series' score.
    pub fn add_difference(&mut self, before: [u32; 3], after: [u32; 3]) {
        for (index, count) in self.score.iter_mut().enumerate() {
            *count = count.saturating_add(after[index]).saturating_sub(before[index]);
        }
    }

    /// Returns whether the series has no results and no exchange of colours, like a new series.
    pub fn is_fresh(&self) -> bool {
        self.score == [0; 3] && !self.has_swapped
    }
}
