//! A second try at a mistake from a review, and the feedback on the user's new move.

use super::canvas::{Canvas, Note};
use crate::coach::Judgement;
use crate::engine::Game;
use crate::ui::text::say;

pub struct Retry {
    /// The index of the mistaken move in the game.
    pub index: usize,
    pub slip: Judgement,
}

impl Retry {
    /// Returns the feedback on the new move, from when it is played until the user's next move.
    pub fn note(&self, canvas: &Canvas, game: &Game) -> Option<Note> {
        let &([tried] | [tried, _]) = game.moves().get(self.index..)? else { return None };
        let (key, style) = match tried.point() {
            _ if game.to_move().is_none() => return None,
            _ if tried == self.slip.turn => ("screen.retry.same", canvas.palette.bad()),
            point if point == self.slip.better() && !self.slip.had_a_chance() => {
                ("screen.retry.holds_out", canvas.palette.good())
            }
            point if point == self.slip.better() => ("screen.retry.found", canvas.palette.good()),
            _ => ("screen.retry.other", canvas.palette.muted()),
        };
        Some((say!(canvas.wording(), key, point = tried), style))
    }
}
