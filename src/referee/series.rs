//! The score of the same two participants on the same board.

use super::{Contest, Seat};
use crate::engine::{Rules, Side};
use crate::referee::player::Player;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    pub rules: Rules,
    /// By seat.
    pub players: [Player; 2],
    /// Who opened the latest game, and so held X at first.
    pub opener: Seat,
    /// Whether the colours have ever changed hands, or may by an opening rule.
    pub has_swapped: bool,
    /// The first seat's wins, the draws, and the second seat's wins.
    pub score: [u32; 3],
}

impl Series {
    /// `players` are the opener and the other.
    pub fn new(rules: Rules, players: [Player; 2]) -> Series {
        Series { rules, players, opener: Seat::First, has_swapped: false, score: [0; 3] }
    }

    /// The opener and the other, if this seat opens.
    pub fn lineup(&self, opener: Seat) -> [Player; 2] {
        [opener, opener.other()].map(|seat| self.players[seat.index()].clone())
    }

    /// Renames the opener and the other.
    pub fn set_lineup(&mut self, [x, o]: [Player; 2]) {
        self.players = if self.opener == Seat::First { [x, o] } else { [o, x] };
    }

    /// Makes the contest the latest game, and gives its players their seats. Other players or
    /// another board start the series afresh. Two who look alike keep the colours that they had.
    pub fn admit(&mut self, contest: &mut Contest) {
        let (rules, players) = (contest.game().rules(), contest.lineup());
        let fits = |&opener: &Seat| self.rules == rules && self.lineup(opener) == players;
        match [self.opener, self.opener.other()].into_iter().find(fits) {
            Some(opener) => self.opener = opener,
            None => *self = Series::new(rules, players),
        }
        self.has_swapped |= self.opener == Seat::Second || contest.opening().is_some();
        contest.seat_opener_at(self.opener);
    }

    /// With the result of its latest game, if that has one.
    pub fn with(mut self, contest: &Contest) -> Series {
        if let Some(finish) = contest.finish() {
            let column = |side: Side| 2 * contest.seat(side).index();
            let count = &mut self.score[finish.winner.map_or(1, column)];
            *count = count.saturating_add(1);
        }
        self
    }

    /// Its score by the seats of the other, if both are of the same players on the same board.
    pub fn score_in(&self, other: &Series) -> Option<[u32; 3]> {
        let [first, tied, second] = self.score;
        let fits = |opener| self.rules == other.rules && self.lineup(opener) == other.players;
        fits(Seat::First)
            .then_some(self.score)
            .or(fits(Seat::Second).then_some([second, tied, first]))
    }

    /// Changes the score by as much as another has changed from `before` to `after`.
    pub fn add_difference(&mut self, before: [u32; 3], after: [u32; 3]) {
        for (index, count) in self.score.iter_mut().enumerate() {
            *count = count.saturating_add(after[index]).saturating_sub(before[index]);
        }
    }

    /// Whether a series that started now would be the same.
    pub fn is_fresh(&self) -> bool {
        self.score == [0; 3] && !self.has_swapped
    }
}
