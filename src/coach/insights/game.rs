//! One of a person's games, reduced to what the insights need.

use super::digest::{Digest, PLAIN_CAUSES, Performance, Tally};
use crate::ai::Level;
use crate::coach::Cause;
use crate::engine::opening::NamedOpening;
use crate::engine::{Rules, Side};
use crate::record::Record;

/// One of a person's games, reduced to what the statistics need.
#[derive(Clone, Debug)]
pub struct PastGame {
    pub rules: Rules,
    /// The side that the person played. `None` if the person may have played either side.
    pub side: Option<Side>,
    /// The level that the person played against, if the opponent was a level.
    pub level: Option<Level>,
    pub opening: Option<NamedOpening>,
    /// `Some(Some(side))` for a win by that side, and `Some(None)` for a draw. `None` if the game
    /// is unfinished, or the person did not play it from the start.
    pub result: Option<Option<Side>>,
    /// The review of the game. `None` if the game has not been reviewed.
    pub digest: Option<Digest>,
}

impl PastGame {
    /// Describes a game in which the person played `side`, without its review.
    pub fn of(record: &Record, side: Option<Side>) -> PastGame {
        PastGame {
            rules: record.game.rules(),
            side,
            level: None,
            opening: NamedOpening::of(&record.game),
            result: record.finish().map(|finish| finish.winner),
            digest: None,
        }
    }

    /// Returns the number of the person's slips in this game that have this cause.
    pub(super) fn slips(&self, cause: Cause) -> usize {
        let slips = self.digest.iter().flat_map(|digest| &digest.slips);
        slips.filter(|slip| slip.1 == cause && self.side.is_none_or(|own| own == slip.0)).count()
    }

    /// Returns what the review found about the person's play.
    pub(super) fn performance(&self) -> Option<&Performance> {
        Some(&self.digest.as_ref()?.sides.as_ref()?[self.side?.index()])
    }

    /// Returns the person's slips of this cause, and the chances that they had to make one.
    pub(super) fn tally(&self, cause: Cause) -> Option<Tally> {
        let performance = self.performance()?;
        Some(match PLAIN_CAUSES.iter().position(|&it| it == cause) {
            Some(index) => performance.plain[index],
            None => {
                let slips = self.slips(cause) as u32;
                Tally { slips, chances: performance.live_moves.max(slips) }
            }
        })
    }

    /// If the person lost the game, returns the cause of its first lesson.
    pub(super) fn cause_of_loss(&self) -> Option<Cause> {
        self.performance()?.lesson.filter(|_| self.is_lost())
    }

    pub(super) fn is_lost(&self) -> bool {
        self.side.is_some_and(|side| self.result == Some(Some(side.opponent())))
    }
}
