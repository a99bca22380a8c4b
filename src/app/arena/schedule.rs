//! Who plays whom, and in which order.
//!
//! A *pairing* is two entrants who meet. In each *round*, every pairing plays the round's opening
//! twice, with the colours swapped. An interrupted tournament is therefore nearly balanced.

use crate::referee::Seat;

/// One game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fixture {
    /// The index into [`Schedule::pairings`].
    pub pairing: usize,
    /// The game's number among the games of its pairing, counting from 0.
    pub game: usize,
}

impl Fixture {
    pub fn round(self) -> usize {
        self.game / 2
    }

    /// Returns the seat that starts the game as X.
    pub fn opener(self) -> Seat {
        Seat::BOTH[self.game % 2]
    }
}

/// The games that a match is to play.
pub struct Schedule {
    /// The indices of each two entrants who meet, by seat.
    pub pairings: Vec<[usize; 2]>,
    /// The number of games for each pairing.
    pub games_each: usize,
    /// Whether only the first entrant meets the others. Otherwise all meet, in a round robin.
    pub is_gauntlet: bool,
}

impl Schedule {
    pub fn new(entrants: usize, games_each: usize, is_gauntlet: bool) -> Schedule {
        // The first seat starts one more game if their number is odd, so the seats alternate.
        let seated = |a: usize, b: usize| if (a + b) % 2 == 1 { [a, b] } else { [b, a] };
        let earlier = 0..if is_gauntlet { 1 } else { entrants };
        let pairings = earlier.flat_map(|a| (a + 1..entrants).map(move |b| seated(a, b)));
        Schedule { pairings: pairings.collect(), games_each, is_gauntlet }
    }

    pub fn games(&self) -> usize {
        self.pairings.len().saturating_mul(self.games_each)
    }

    pub fn contains(&self, fixture: Fixture) -> bool {
        fixture.pairing < self.pairings.len() && fixture.game < self.games_each
    }

    /// Returns the index of the entrant who has `seat` in a game.
    pub fn entrant(&self, fixture: Fixture, seat: Seat) -> usize {
        self.pairings[fixture.pairing][seat.index()]
    }

    /// Returns the games in order, grouped into those that one pairing plays in one round.
    pub fn encounters(&self) -> impl Iterator<Item = Vec<Fixture>> + Send {
        (0..self.games_each).step_by(2).flat_map(move |first| {
            (0..self.pairings.len()).map(move |pairing| {
                let games = first..self.games_each.min(first + 2);
                games.map(|game| Fixture { pairing, game }).collect()
            })
        })
    }

    /// Returns a game's place in the order of [`Schedule::encounters`], counting from 1.
    pub fn number(&self, fixture: Fixture) -> usize {
        let earlier = 2 * fixture.round();
        let in_round = (self.games_each - earlier).min(2);
        earlier * self.pairings.len() + fixture.pairing * in_round + fixture.game % 2 + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_robin_pairs_everyone_and_a_gauntlet_only_the_first() {
        assert_eq!(Schedule::new(2, 1, false).pairings, [[0, 1]]);
        assert_eq!(Schedule::new(3, 1, false).pairings, [[0, 1], [2, 0], [1, 2]]);
        assert_eq!(Schedule::new(4, 1, true).pairings, [[0, 1], [2, 0], [0, 3]]);
    }

    #[test]
    fn the_games_are_numbered_in_the_order_of_play() {
        for (entrants, games_each) in [(2, 1), (2, 4), (3, 5), (5, 2)] {
            let schedule = Schedule::new(entrants, games_each, false);
            let numbers = schedule.encounters().flatten().map(|it| schedule.number(it));
            assert!(numbers.eq(1..=schedule.games()));
        }
    }
}
