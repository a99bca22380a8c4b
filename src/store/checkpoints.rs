//! `proofs/`: the work of unfinished proofs, from which `solve --proof` goes on.

use std::fs;
use std::path::PathBuf;

use super::folders::PROOFS;
use super::{Store, StoreError, files};
use crate::ai::prover::Checkpoint;
use crate::engine::Game;
use crate::engine::key::PositionHash;

/// The header of a checkpoint. Another version may hash positions differently, so it starts afresh.
const HEADER: &str = concat!("inarow ", env!("CARGO_PKG_VERSION"), " checkpoint 1");

/// The file for the unfinished proof of one position.
pub struct CheckpointFile(PathBuf);

impl Store {
    pub fn checkpoint_file(&self, game: &Game) -> Result<CheckpointFile, StoreError> {
        let hash = PositionHash::of(game);
        // A checkpoint names points, so each rotation of a position has a file of its own.
        let name = format!("{:032x}-{}.bin", hash.key().0, hash.orientation().number());
        Ok(CheckpointFile(self.data(PROOFS)?.join(name)))
    }
}

impl CheckpointFile {
    /// Returns the checkpoint, or `None` if the file is missing or damaged.
    pub fn load(&self) -> Option<Checkpoint> {
        let bytes = fs::read(&self.0).ok()?;
        let (header, checkpoint): (&str, _) = files::unsealed(&bytes)?;
        (header == HEADER).then_some(checkpoint)
    }

    pub fn save(&self, checkpoint: &Checkpoint) -> Result<(), StoreError> {
        files::replace_sealed(&self.0, &(HEADER, checkpoint))
    }

    pub fn delete(&self) {
        let _ = fs::remove_file(&self.0);
    }
}
