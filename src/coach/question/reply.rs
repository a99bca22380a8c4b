//! The answer to a question of a study.

use crate::ai::tactics::Hunt;
use crate::coach::defence::Defence;
use crate::engine::Point;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// To the winning stone.
    Win(Vec<Point>),
    NoWin {
        is_proven: bool,
    },
    /// No win was found for the opponent, even with a free move.
    NoThreat,
    /// The moves against which no win was found. With none, it is proven if no four puts it off.
    Defences {
        moves: Vec<Point>,
        /// More such moves, which look lost all the same.
        doubtful: Vec<Point>,
        is_proven: bool,
        /// The threat is so deep that only the best few moves were tried.
        is_partial: bool,
    },
}

impl Reply {
    /// Converts the result of a search for a win into a reply.
    pub(in crate::coach) fn of_win_search(result: Hunt) -> Reply {
        match result {
            Hunt::Found(line) => Reply::Win(line),
            Hunt::Exhausted => Reply::NoWin { is_proven: true },
            Hunt::GaveUp => Reply::NoWin { is_proven: false },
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
