//! The result of one game of a match, and the text in which its record keeps that result.

use std::ops::AddAssign;
use std::time::Duration;

use super::schedule::Fixture;
use crate::referee::Seat;

/// The thinking time that one entrant has used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeUsage {
    pub moves: u32,
    pub total: Duration,
    pub longest: Duration,
}

impl TimeUsage {
    pub fn of_move(took: Duration) -> TimeUsage {
        TimeUsage { moves: 1, total: took, longest: took }
    }

    pub fn mean(&self) -> Duration {
        self.total.checked_div(self.moves).unwrap_or_default()
    }
}

impl AddAssign for TimeUsage {
    fn add_assign(&mut self, more: TimeUsage) {
        self.moves = self.moves.saturating_add(more.moves);
        self.total = self.total.saturating_add(more.total);
        self.longest = self.longest.max(more.longest);
    }
}

/// All that the standings need to know about a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameResult {
    pub fixture: Fixture,
    pub winner: Option<Seat>,
    /// Whether the loser forfeited the game or lost it on time.
    pub is_forfeit: bool,
    /// The time that each seat used.
    pub usage: [TimeUsage; 2],
}

impl GameResult {
    /// Returns the seat that forfeited the game, if one did.
    pub fn forfeiter(&self) -> Option<Seat> {
        self.winner.filter(|_| self.is_forfeit).map(Seat::other)
    }

    /// Returns the result as ten numbers, with the times in nanoseconds.
    pub fn text(&self) -> String {
        let (Fixture { pairing, game }, forfeit) = (self.fixture, u8::from(self.is_forfeit));
        let winner = self.winner.map_or(0, |seat| seat.index() + 1);
        let [first, second] = self.usage.map(|TimeUsage { moves, total, longest }| {
            format!("{moves} {} {}", total.as_nanos(), longest.as_nanos())
        });
        format!("{pairing} {game} {winner} {forfeit} {first} {second}")
    }

    /// Parses what [`GameResult::text`] wrote.
    pub fn parse(text: &str) -> Option<GameResult> {
        let numbers = text.split(' ').map(|it| it.parse().ok()).collect::<Option<Vec<u64>>>()?;
        let (&[pairing, game, winner @ ..=2, forfeit @ ..=1], times) =
            numbers.split_first_chunk()?
        else {
            return None;
        };
        let (&[first, second], []) = times.as_chunks() else { return None };
        let usage = |[moves, total, longest]: [u64; 3]| {
            let [total, longest] = [total, longest].map(Duration::from_nanos);
            Some(TimeUsage { moves: moves.try_into().ok()?, total, longest })
        };
        Some(GameResult {
            fixture: Fixture { pairing: pairing.try_into().ok()?, game: game.try_into().ok()? },
            winner: winner.checked_sub(1).map(|seat| Seat::BOTH[seat as usize]),
            is_forfeit: forfeit == 1,
            usage: [usage(first)?, usage(second)?],
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_result_reads_back(text in "([1-9][0-9]{0,5} ){2}[012] [01]( [1-9][0-9]{0,8}){6}") {
            prop_assert_eq!(GameResult::parse(&text).map(|it| it.text()), Some(text));
        }

        #[test]
        fn other_text_is_refused_or_has_ten_numbers(text in "(([0-3]|[0-9x-]{0,22}) ){7,11}0") {
            let is_read = GameResult::parse(&text).is_some();
            prop_assert!(!is_read || text.split(' ').count() == 10);
        }
    }
}
