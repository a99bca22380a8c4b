//! The units of depth and score inside the search.

use crate::ai::free::eval::MAX_MOVES;
use crate::ai::{Proof, Score};

/// One ply of depth. Depths are in sixteenths of a ply, so that reductions can be fractional.
pub const PLY: i32 = 16;
/// The maximum distance from the root, in plies.
pub const MAX_PLY: usize = MAX_MOVES;
/// A score beyond every real score.
pub const INFINITY: i32 = Score::WIN + 1;
/// The lowest score that is a proven win. Its negative is the highest proven loss.
pub const PROOF: i32 = Score::WIN - 1_000;

/// Returns the score of a win whose last stone is placed `plies` from the root.
pub const fn win_in(plies: usize) -> i32 {
    Score::WIN - plies as i32
}

/// Returns the score of a loss whose last stone is placed `plies` from the root.
pub const fn loss_in(plies: usize) -> i32 {
    -win_in(plies)
}

/// Returns whether `score` is a proven win or loss, like a mate score in chess.
pub const fn is_proof(score: i32) -> bool {
    score.abs() >= PROOF
}

/// Converts a score of the search to the public type.
pub fn to_score(score: i32) -> Score {
    let plies = (Score::WIN - score.abs()) as u32;
    match score {
        PROOF.. => Score::Proven(Proof::Win { plies }),
        _ if is_proof(score) => Score::Proven(Proof::Loss { plies }),
        _ => Score::Estimate(score),
    }
}
