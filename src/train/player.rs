//! The program as training plays it: Master, with any weights and tuning.

use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use crate::ai::eval::Network;
use crate::ai::search::{Searcher, Tuning};
use crate::ai::{Level, Limits, Line, Stop, Thinker};
use crate::engine::Game;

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

    pub fn player(&self, seed: u64) -> Trainee {
        let searcher = Searcher::new(self.network.clone(), self.tuning);
        Trainee { thinker: Thinker::with_searcher(seed, searcher), limits: self.limits }
    }

    fn set(&mut self, setting: &str) -> Result<()> {
        match setting.split_once('=').context("a setting is NAME=VALUE")? {
            ("weights", name) => self.network = weights(name)?,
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
        let mut variant =
            Variant { network: Some(Network::embedded()), tuning: Tuning::DEFAULT, limits };
        for setting in text.split(',') {
            variant.set(setting).map_err(|error| anyhow!("{setting}: {error}"))?;
        }
        Ok(variant)
    }
}

/// The weights that a word stands for: `shipped`, `none`, or a file's name.
pub fn weights(name: &str) -> Result<Option<Arc<Network>>> {
    Ok(match name {
        "none" => None,
        "shipped" => Some(Network::embedded()),
        file => Some(Arc::new(Network::from_bytes(&std::fs::read(file)?)?)),
    })
}

pub struct Trainee {
    thinker: Thinker,
    limits: Limits,
}

impl Trainee {
    /// The best move; none if the game is over.
    pub fn search(&mut self, game: &Game) -> Option<Line> {
        self.thinker.choose(game, Level::Master, &self.limits, &Stop::default())
    }
}
