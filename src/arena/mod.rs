//! Matches between two computer players: pairs of games from one opening, with colours swapped.

mod bout;
pub mod openings;
mod tally;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

pub use bout::Played;
pub use tally::{Sprt, Tally, Usage};

use crate::ai::{Limits, Stop};
use crate::engine::{Game, Rules};
use crate::player::{Computer, Player};

pub struct Entrant {
    /// Not a person.
    pub player: Player,
    pub limits: Limits,
}

pub struct Match {
    pub entrants: [Entrant; 2],
    pub rules: Rules,
    /// Taken in turn, and again from the start if they run out. When empty, they are generated.
    pub openings: Vec<Game>,
    pub games: usize,
    /// How many games run at once.
    pub parallel: usize,
    pub seed: u64,
}

impl Match {
    /// The entrants' names, numbered if they are the same.
    pub fn names(&self) -> [String; 2] {
        match self.entrants.each_ref().map(|entrant| entrant.player.name()) {
            [first, second] if first == second => [first + " 1", second + " 2"],
            names => names,
        }
    }

    /// Plays until the last game or `stop`, and reports each game as it ends, on this thread.
    /// Games that `stop` cuts short are dropped.
    pub fn run(&self, stop: &Stop, mut report: impl FnMut(Played)) {
        let next_pair = &AtomicUsize::new(0);
        let (sender, finished) = mpsc::channel();
        thread::scope(|scope| {
            for sender in vec![sender; self.parallel.min(self.games.div_ceil(2))] {
                scope.spawn(move || self.work(next_pair, stop, &sender));
            }
            finished.into_iter().for_each(&mut report);
        });
    }

    fn work(&self, next_pair: &AtomicUsize, stop: &Stop, finished: &Sender<Played>) -> Option<()> {
        let mut computers = [None, None];
        loop {
            let pair = next_pair.fetch_add(1, Ordering::Relaxed);
            if 2 * pair >= self.games {
                return Some(());
            }
            let mut rng = self.rng(pair);
            let opening = match self.openings.len() {
                0 => openings::balanced(self.rules, &mut rng, stop),
                count => self.openings[pair % count].clone(),
            };
            for index in 2 * pair..self.games.min(2 * pair + 2) {
                for (entrant, computer) in self.entrants.iter().zip(&mut computers) {
                    // With no clock, a level that starts afresh repeats its games whichever thread
                    // plays them. With one, it keeps its tables, as an engine does.
                    let afresh = matches!(entrant.player, Player::Level(_));
                    if computer.is_none() || (afresh && entrant.limits.time.is_none()) {
                        *computer = Computer::new(&entrant.player, rng.random());
                    }
                }
                let [first, second] = &mut computers;
                let seats = [first.as_mut()?, second.as_mut()?];
                let played = bout::play(index, opening.clone(), self, seats, stop)?;
                finished.send(played).ok()?;
            }
        }
    }

    /// A stream of its own for each pair, unrelated to those of neighbouring seeds.
    fn rng(&self, pair: usize) -> StdRng {
        let base: u64 = StdRng::seed_from_u64(self.seed).random();
        StdRng::seed_from_u64(base.wrapping_add(pair as u64))
    }
}
