//! The result of a search for a win or for defences in study mode.

use crate::ai::tactics::ThreatSearchResult;
use crate::ai::{Line, Proof, Score};
use crate::coach::defence::Defence;
use crate::coach::lines::wins;
use crate::engine::{Game, Point};

/// The answer to a `Question`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// A forced win was found. The line runs to the winning stone.
    Win(Vec<Point>),
    /// The full search proved a win. Its line is one way to the winning stone, and may not be the
    /// longest.
    SearchedWin(Line),
    /// No forced win was found. `is_proven` is true if no win of the kind asked for exists.
    NoWin { is_proven: bool },
    /// No win was found for the opponent: after a pass, or under gravity after any move.
    NoThreat,
    /// The opponent threatens a forced win, and these are the moves that may stop the win.
    Defences {
        /// The moves against which no win was found.
        moves: Vec<Point>,
        /// Further moves against which no win was found, but which look lost.
        doubtful: Vec<Point>,
        /// Whether every move is proven to lose. A four that only delays the threat prevents this
        /// proof.
        is_proven: bool,
        /// Whether the threat is so deep that only the best few moves were tried.
        is_partial: bool,
    },
}

impl Reply {
    /// Returns the win that was found in `game`, with a bound on its length.
    pub fn proven_win(&self, game: &Game) -> Option<Line> {
        match self {
            Reply::SearchedWin(line) => Some(line.clone()),
            Reply::Win(moves) if wins(game, moves) => {
                let (plies, moves) = (moves.len() as u32, moves.clone());
                let score = Score::Proven(Proof::Win { plies });
                Some(Line { point: moves[0], score, moves, depth: plies, nodes: 0 })
            }
            _ => None,
        }
    }

    /// Converts the result of a search for a win into a reply.
    pub(in crate::coach) fn of_win_search(result: ThreatSearchResult) -> Reply {
        match result {
            ThreatSearchResult::Found(line) => Reply::Win(line),
            ThreatSearchResult::Exhausted => Reply::NoWin { is_proven: true },
            ThreatSearchResult::GaveUp => Reply::NoWin { is_proven: false },
        }
    }

    /// Builds the reply that lists the `unrefuted` defences. `others_lose` says that every other
    /// move is proven to lose, and `is_partial` that only the best few moves were tried.
    pub(in crate::coach) fn of_defences(
        unrefuted: &[Defence],
        others_lose: bool,
        is_partial: bool,
    ) -> Reply {
        let [moves, doubtful] = [false, true].map(|is_doubtful| {
            unrefuted
                .iter()
                .filter(|it| it.is_doubtful() == is_doubtful)
                .map(|it| it.point)
                .collect()
        });
        Reply::Defences {
            moves,
            doubtful,
            is_proven: others_lose && unrefuted.is_empty(),
            is_partial,
        }
    }
}
