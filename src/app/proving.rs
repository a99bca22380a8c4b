//! Makes a proof: resumes earlier work, saves checkpoints, and checks the result.

use std::time::{Duration, Instant};

use crate::ai::prover::{ProofProgress, Proven, prove};
use crate::ai::{Limits, Solution, Stop};
use crate::engine::Game;
use crate::proof::{Flaw, FlawKind, Strategy, check};
use crate::store::{Store, StoreError};

/// The least time between two checkpoints.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(5);
/// A checkpoint that is slow to save is saved less often: the pause is this many times as long.
const PAUSE_PER_SAVE: u32 = 20;

/// What a running proof reports.
pub enum ProofEvent {
    Resumed,
    Building {
        nodes: u64,
        won: u64,
    },
    Checking {
        positions: u64,
    },
    /// A checkpoint could not be saved. The proof goes on, and saves no more.
    NotSaved(StoreError),
}

pub struct ProofOutcome {
    pub solution: Solution,
    /// The checked strategy with the number of positions in it, or the flaw that the check found.
    pub proof: Option<Result<(Strategy, u64), Flaw>>,
    /// Whether unfinished work was saved, so that the next call goes on from it.
    pub can_resume: bool,
}

/// Solves `game`, and makes a checked proof if one side wins.
pub fn make_proof(
    store: &Store,
    game: &Game,
    limits: &Limits,
    stop: &Stop,
    report: &mut dyn FnMut(ProofEvent),
) -> ProofOutcome {
    let mut file = store.checkpoint_file(game).ok();
    let resumed = file.as_ref().and_then(|file| file.load());
    resumed.iter().for_each(|_| report(ProofEvent::Resumed));
    let mut due = Instant::now() + CHECKPOINT_INTERVAL;
    let mut progress = |ProofProgress { nodes, won, checkpoint }: ProofProgress| {
        report(ProofEvent::Building { nodes, won });
        let started = Instant::now();
        if let Some(saved) =
            file.as_ref().filter(|_| started >= due).map(|it| it.save(&checkpoint()))
        {
            due = Instant::now() + CHECKPOINT_INTERVAL.max(started.elapsed() * PAUSE_PER_SAVE);
            if let Err(error) = saved {
                file = None;
                report(ProofEvent::NotSaved(error));
            }
        }
    };
    let Proven { solution, strategy, checkpoint } =
        prove(game, limits, stop, resumed.unwrap_or_default(), &mut progress);
    let proof = strategy.map(|strategy| {
        let mut progress = |positions| {
            report(ProofEvent::Checking { positions });
            !stop.is_requested()
        };
        check(&strategy, &mut progress).map(|positions| (strategy, positions))
    });
    let proof = proof.filter(|it| !matches!(it, Err(Flaw { kind: FlawKind::Interrupted, .. })));
    let saved = match checkpoint.filter(|_| proof.is_none()) {
        Some(checkpoint) => file.map(|file| file.save(&checkpoint)),
        None => {
            file.inspect(|file| file.delete());
            None
        }
    };
    let can_resume = matches!(saved, Some(Ok(())));
    saved.and_then(Result::err).into_iter().for_each(|error| report(ProofEvent::NotSaved(error)));
    ProofOutcome { solution, proof, can_resume }
}
