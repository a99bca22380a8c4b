//! The engine as a training player: the Master level with any weights and search parameters.

use std::str::FromStr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};

use super::games::PlayerInfo;
use crate::ai::eval::{Network, weights_for};
use crate::ai::search::{Searcher, Tuning};
use crate::ai::{Level, Limits, Line, Stop, Thinker};
use crate::engine::clock::{Clock, TimeControl};
use crate::engine::{Game, Rules};

const DEFAULT_NODES: u64 = 2_000;

/// A choice of weights. It is parsed from `shipped`, `none` or a file's name.
#[derive(Clone)]
pub enum WeightsChoice {
    Shipped,
    None,
    File(Arc<Network>),
}

impl WeightsChoice {
    /// Returns the chosen network, where the shipped one is the one for `rules`.
    pub fn network(&self, rules: Rules) -> Option<Arc<Network>> {
        match self {
            WeightsChoice::Shipped => weights_for(rules).map(Network::embedded),
            WeightsChoice::None => None,
            WeightsChoice::File(network) => Some(Arc::clone(network)),
        }
    }
}

impl FromStr for WeightsChoice {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<WeightsChoice> {
        Ok(match name {
            "shipped" => WeightsChoice::Shipped,
            "none" => WeightsChoice::None,
            file => WeightsChoice::File(Arc::new(Network::from_bytes(&std::fs::read(file)?)?)),
        })
    }
}

/// An engine configuration: weights, search parameters and the limits for a move. It is parsed from
/// settings such as `nodes=300,weights=none`, and omitted settings keep their defaults.
#[derive(Clone)]
pub struct Variant {
    pub weights: WeightsChoice,
    pub tuning: Tuning,
    pub limits: Limits,
    pub clock: Option<TimeControl>,
}

impl Variant {
    /// Returns this variant with a node limit in place of its time limit and clock.
    pub fn with_nodes(&self, nodes: u64) -> Variant {
        let limits = Limits { nodes: Some(nodes), time: None, ..self.limits };
        Variant { limits, clock: None, ..self.clone() }
    }

    pub fn source(&self, rules: Rules) -> PlayerInfo {
        let learnt = self.weights.network(rules).map_or(0, |network| network.positions);
        PlayerInfo { learnt, nodes: self.limits.nodes.unwrap_or(0) }
    }

    pub fn searcher(&self, rules: Rules) -> Searcher {
        Searcher::new(self.weights.network(rules), self.tuning)
    }

    pub fn player(&self, rules: Rules, seed: u64) -> TrainingPlayer {
        let clock = self.clock.map(|control| Clock { control, left: control.main });
        TrainingPlayer {
            thinker: Thinker::with_searcher(seed, rules, self.searcher(rules)),
            limits: self.limits,
            clock,
        }
    }

    fn set(&mut self, setting: &str) -> Result<()> {
        match setting.split_once('=').context("a setting is NAME=VALUE")? {
            ("weights", "none") => {
                (self.weights, self.tuning) = (WeightsChoice::None, Tuning::GENERAL)
            }
            ("weights", name) => self.weights = name.parse()?,
            ("nodes", nodes) => self.limits.nodes = Some(nodes.parse()?),
            ("threads", threads) => self.limits.threads = Some(threads.parse()?),
            ("time", time) => {
                self.limits.time = Some(Duration::from_millis(time.parse()?));
                self.limits.nodes = None;
            }
            ("clock", control) => {
                self.clock = Some(control.parse()?);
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
        let mut variant = Variant {
            weights: WeightsChoice::Shipped,
            tuning: Tuning::LEARNT,
            limits,
            clock: None,
        };
        for setting in text.split(',') {
            variant.set(setting).map_err(|error| anyhow!("{setting}: {error}"))?;
        }
        Ok(variant)
    }
}

/// A [`Variant`] playing one game, with its own search state and clock.
pub struct TrainingPlayer {
    thinker: Thinker,
    limits: Limits,
    clock: Option<Clock>,
}

impl TrainingPlayer {
    /// Searches `game` and returns the best line, or `None` if the game is over.
    pub fn search(&mut self, game: &Game) -> Option<Line> {
        let times = self.clock.map(|clock| clock.times_for_a_move(game.free_points()));
        let limits = times.map_or(self.limits, |[share, most]| self.limits.on_a_clock(share, most));
        let start = Instant::now();
        let line = self.thinker.choose(game, Level::Master, &limits, &Stop::default());
        if let Some(clock) = &mut self.clock {
            clock.left = clock.left.saturating_sub(start.elapsed()) + clock.control.increment;
        }
        line
    }
}
