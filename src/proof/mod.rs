//! Proofs that a position is won: their file format, and the checker.
//!
//! This folder imports nothing but the rules in `engine`, and the prover in `ai` uses none of the
//! checker's code. A fault in the search or the prover therefore cannot make a false proof pass.
//! `docs/proofs.md` describes the format.

mod checker;
mod strategy;
#[cfg(test)]
pub mod tests;
mod text;
mod windows;
mod zone;

pub use checker::{Flaw, FlawKind, check};
pub use strategy::{Step, StepId, Strategy};
pub use text::{SyntaxError, is_proof};
