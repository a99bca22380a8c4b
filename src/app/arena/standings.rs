//! The running results of a whole match, and the table that they give.

use std::collections::HashSet;

use super::ratings::{self, Rating};
use super::result::{GameResult, TimeUsage};
use super::schedule::{Fixture, Schedule};
use super::tally::Tally;
use crate::referee::Seat;

/// After this many forfeits without a move, an engine counts as unable to play. This is fewer games
/// than the sequential test needs for a verdict, and than a default match has.
const MAX_FORFEITS_WITHOUT_A_MOVE: u32 = 10;

/// The totals of one entrant, against one opponent or against all.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standing {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    pub forfeits: u32,
    pub usage: TimeUsage,
}

impl Standing {
    pub fn games(&self) -> u32 {
        self.wins + self.losses + self.draws
    }

    pub fn points(&self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) / 2.0
    }

    /// Returns the share of the points, which is a half before any game.
    pub fn score(&self) -> f64 {
        if self.games() == 0 { 0.5 } else { self.points() / f64::from(self.games()) }
    }

    /// Returns whether the entrant has forfeited and has never moved. Its games are not rated.
    pub fn is_absent(&self) -> bool {
        self.usage.moves == 0 && self.forfeits > 0
    }

    fn add(&mut self, tally: &Tally, seat: Seat) {
        let wins = [tally.wins, tally.losses];
        self.wins += wins[seat.index()];
        self.losses += wins[seat.other().index()];
        self.draws += tally.draws;
        self.forfeits += tally.forfeits[seat.index()];
        self.usage += tally.usage[seat.index()];
    }
}

/// The results of the games that a match has finished.
pub struct Standings {
    entrants: usize,
    /// Each pairing's entrants, by seat, with their totals.
    pairings: Vec<([usize; 2], Tally)>,
    played: HashSet<Fixture>,
}

impl Standings {
    pub fn new(schedule: &Schedule) -> Standings {
        Standings {
            entrants: schedule.pairings.iter().flatten().max().map_or(0, |last| last + 1),
            pairings: schedule.pairings.iter().map(|&it| (it, Tally::default())).collect(),
            played: HashSet::new(),
        }
    }

    /// Counts a game of the schedule, unless it has been counted already.
    pub fn add(&mut self, result: &GameResult) {
        if self.played.insert(result.fixture) {
            self.pairings[result.fixture.pairing].1.add(result);
        }
    }

    pub fn played(&self) -> &HashSet<Fixture> {
        &self.played
    }

    pub fn games(&self) -> usize {
        self.played.len()
    }

    /// Returns the totals of the first two entrants' games with each other.
    pub fn first_tally(&self) -> &Tally {
        &self.pairings[0].1
    }

    /// Returns an entrant's totals over all its games.
    pub fn of(&self, entrant: usize) -> Standing {
        self.totals(entrant, |_| true)
    }

    /// Returns an entrant's totals against one opponent.
    pub fn against(&self, entrant: usize, opponent: usize) -> Standing {
        self.totals(entrant, |it| it == opponent)
    }

    fn totals(&self, entrant: usize, counts: impl Fn(usize) -> bool) -> Standing {
        let mut standing = Standing::default();
        for (players, tally) in &self.pairings {
            for seat in Seat::BOTH {
                if players[seat.index()] == entrant && counts(players[seat.other().index()]) {
                    standing.add(tally, seat);
                }
            }
        }
        standing
    }

    /// Returns whether a forfeit of `entrant` in `result`, which is not yet counted, would be one
    /// too many for an engine that has never moved.
    pub fn never_moves(&self, entrant: usize, result: &GameResult) -> bool {
        let standing = self.of(entrant);
        let has_moved = result.forfeiter().is_none_or(|seat| result.usage[seat.index()].moves > 0);
        !has_moved && standing.is_absent() && standing.forfeits + 1 >= MAX_FORFEITS_WITHOUT_A_MOVE
    }

    /// Returns the share of the points that went to the player who moved first.
    pub fn openers_score(&self) -> f64 {
        let points: f64 = self.pairings.iter().map(|(_, tally)| tally.openers_points()).sum();
        points / self.games().max(1) as f64
    }

    /// Returns each entrant's rating, or `None` if it has no rated game that links it to the rest.
    pub fn ratings(&self) -> Vec<Option<Rating>> {
        let is_absent = Vec::from_iter((0..self.entrants).map(|it| self.of(it).is_absent()));
        let rated = self
            .pairings
            .iter()
            .filter(|([a, b], tally)| tally.games() > 0 && !is_absent[*a] && !is_absent[*b]);
        let scores = rated.map(|(players, tally)| tally.pair_score(*players));
        ratings::fit(self.entrants, &Vec::from_iter(scores))
    }

    /// Returns the first entrant's Elo above the mean of the others, and its error. Returns `None`
    /// if the entrant is unrated, except that two entrants are even before their first game.
    pub fn lead(&self) -> Option<(f64, f64)> {
        if self.entrants == 2 && self.games() == 0 {
            return Some(self.first_tally().elo());
        }
        let ratings = self.ratings();
        Some(ratings[0]?.lead(ratings.iter().flatten().count()))
    }

    /// Returns the entrants with their ratings, the best first. Equals keep their order.
    pub fn ranking(&self) -> Vec<(usize, Option<Rating>)> {
        let mut ranking = Vec::from_iter(self.ratings().into_iter().enumerate());
        // Rounding keeps the noise of the fit from ordering equals.
        let key = |rating: Option<Rating>| rating.map(|it| (it.elo * 1000.0).round() as i64);
        ranking.sort_by_key(|&(_, rating)| std::cmp::Reverse(key(rating)));
        ranking
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Plays a schedule with the winners that `winner` picks from each game's entrants.
    fn played(schedule: &Schedule, mut winner: impl FnMut([usize; 2]) -> Seat) -> Standings {
        let mut standings = Standings::new(schedule);
        for fixture in schedule.encounters().flatten() {
            let winner = Some(winner(schedule.pairings[fixture.pairing]));
            let usage = [TimeUsage::of_move(Duration::ZERO); 2];
            standings.add(&GameResult { fixture, winner, is_forfeit: false, usage });
        }
        standings
    }

    #[test]
    fn the_totals_and_the_ranking_follow_the_entrants_whatever_their_seats() {
        let standings =
            played(&Schedule::new(3, 4, false), |[a, b]| Seat::BOTH[usize::from(b > a)]);
        assert_eq!([0, 1, 2].map(|it| standings.of(it).points()), [0.0, 4.0, 8.0]);
        assert_eq!([standings.against(0, 2).losses, standings.against(2, 0).wins], [4, 4]);
        assert!(standings.ranking().iter().map(|it| it.0).eq([2, 1, 0]));
    }

    #[test]
    fn the_range_holds_the_true_rating_about_95_times_in_100() {
        let (elos, mut rng) = ([150.0, 50.0, -20.0, -180.0], StdRng::seed_from_u64(1));
        for is_gauntlet in [false, true] {
            let mut covered = 0;
            for _ in 0..250 {
                let standings = played(&Schedule::new(4, 40, is_gauntlet), |[a, b]| {
                    let loses = 1.0 / (1.0 + 10f64.powf((elos[a] - elos[b]) / 400.0));
                    Seat::BOTH[usize::from(rng.random_bool(loses))]
                });
                let ratings = standings.ratings().into_iter().flatten().zip(elos);
                covered += ratings.filter(|(it, elo)| (it.elo - elo).abs() <= it.error).count();
            }
            assert!((930..=975).contains(&covered), "{covered}");
        }
    }
}
