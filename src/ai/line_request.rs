//! Which lines an analysis returns.

use super::Proof;
use crate::engine::{Game, Point};

/// The lines that [`Thinker::analyse_with`](super::Thinker::analyse_with) is to return. Start from
/// [`LineRequest::best`], and set fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineRequest {
    /// The number of lines.
    pub count: usize,
    /// The moves to leave out.
    pub excluded: Vec<Point>,
    /// Whether to return the moves that leave the position most even, instead of the best ones.
    pub keep_even: bool,
    /// Results that earlier searches have proven, which this search takes as given.
    pub(crate) known: Vec<KnownResult>,
}

/// A proven win or loss in a position that can follow from the one being searched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KnownResult {
    /// The legal moves that lead to the position.
    pub moves: Vec<Point>,
    /// The result for the side to move there.
    pub proof: Proof,
}

impl LineRequest {
    /// Asks for the best `count` lines among all moves.
    pub fn best(count: usize) -> LineRequest {
        LineRequest { count, excluded: Vec::new(), keep_even: false, known: Vec::new() }
    }

    /// Returns the legal moves that are not excluded.
    pub(crate) fn moves(&self, game: &Game) -> Vec<Point> {
        game.legal_moves().filter(|point| !self.excluded.contains(point)).collect()
    }
}
