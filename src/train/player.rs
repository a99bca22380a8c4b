//! The search as training uses it: one thread, and any weights and tuning.

use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use rand::{RngExt, rngs::SmallRng, seq::IteratorRandom};

use crate::ai::eval::Network;
use crate::ai::position::{Position, Square};
use crate::ai::search::{Request, Searcher, Tuning};
use crate::ai::{Limits, Line, Stop};
use crate::engine::{Game, Point, Rules};

const DEFAULT_NODES: u64 = 2_000;

/// Weights, tuning and the budget for a move. What its text leaves out is as the program ships.
#[derive(Clone)]
pub struct Variant {
    pub network: Option<Arc<Network>>,
    pub tuning: Tuning,
    pub limits: Limits,
}

impl Variant {
    pub fn with_nodes(&self, nodes: u64) -> Variant {
        Variant { limits: Limits { nodes: Some(nodes), time: None, ..self.limits }, ..self.clone() }
    }

    pub fn player(&self) -> Player {
        Player { searcher: Searcher::new(self.network.clone(), self.tuning), limits: self.limits }
    }

    fn set(&mut self, setting: &str) -> Result<()> {
        match setting.split_once('=').context("a setting is NAME=VALUE")? {
            ("weights", "none") => self.network = None,
            ("weights", file) => {
                let network =
                    Network::from_bytes(&std::fs::read(file)?).context("not a file of weights")?;
                self.network = Some(Arc::new(network));
            }
            ("nodes", nodes) => self.limits.nodes = Some(nodes.parse()?),
            ("threads", threads) => self.limits.threads = Some(threads.parse()?),
            ("time", time) => {
                self.limits.time = Some(Duration::from_millis(time.parse()?));
                self.limits.nodes = None;
            }
            (name, value) => {
                let mut knobs = self.tuning.knobs().into_iter();
                let knob = knobs.find(|knob| knob.name == name).context("no such setting")?;
                *knob.value = value.parse::<i16>()?.into();
                ensure!(*knob.value >= knob.least, "the least is {}", knob.least);
            }
        }
        Ok(())
    }
}

impl FromStr for Variant {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Variant> {
        let limits = Limits { nodes: Some(DEFAULT_NODES), threads: Some(1), ..Limits::default() };
        let mut variant = Variant { network: Network::embedded(), tuning: Tuning::DEFAULT, limits };
        for setting in text.split(',') {
            variant.set(setting).map_err(|error| anyhow!("{setting}: {error}"))?;
        }
        Ok(variant)
    }
}

pub struct Player {
    searcher: Searcher,
    limits: Limits,
}

impl Player {
    /// The best move; none if the game is over.
    pub fn search(&mut self, game: &Game, rng: &mut SmallRng) -> Option<Line> {
        game.to_move()?;
        let position = Position::new(game);
        let request = Request {
            allowed: position.legal_moves().collect(),
            lines: 1,
            depth: None,
            seed: rng.random(),
        };
        self.searcher.search(&position, &request, &self.limits, &Stop::default(), &mut |_| ()).pop()
    }

    /// A few random stones anywhere on the board, in a position that this player scores within `lead`.
    pub fn opening(&mut self, rules: Rules, lead: i32, rng: &mut SmallRng) -> Game {
        loop {
            let mut game = Game::new(rules);
            let (centre, spread) = (anywhere(rules, rng), rng.random_range(1..=4i32));
            for _ in 0..rng.random_range(2..=9) {
                let mut offset = || rng.random_range(-spread..=spread) as isize;
                if let Some(point) = centre.step((offset(), offset()), 1) {
                    // A point that cannot be played is skipped.
                    game.play(point).ok();
                }
            }
            if self.search(&game, rng).is_some_and(|line| line.score.number().abs() <= lead) {
                return game;
            }
        }
    }
}

fn anywhere(rules: Rules, rng: &mut SmallRng) -> Point {
    Point::clamped(rng.random_range(1..rules.width() - 1), rng.random_range(1..rules.height() - 1))
}

/// Any legal move close to the last stone, such as a search has to refute.
pub fn stray_move(game: &Game, rng: &mut SmallRng) -> Option<Point> {
    let last = Square::from(game.moves().last()?.point()?);
    game.legal_moves().filter(|&point| last.is_aligned_with(point.into(), 2)).choose(rng)
}
