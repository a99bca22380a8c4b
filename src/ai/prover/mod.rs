//! The prover, which turns a forced win into a strategy that `proof::check` can verify.

pub(super) mod board;
mod builder;
mod rounds;
#[cfg(test)]
mod tests;
mod work;
pub(super) mod zone;

pub use rounds::{ProofProgress, Proven, prove};
pub use work::Checkpoint;
