//! A slip that the person plays again from a review, and what to say of their new move.

use super::canvas::{Canvas, Note};
use crate::coach::Judgement;
use crate::engine::Game;
use crate::ui::text::say;

pub struct Retry {
    /// Of the move in the game.
    pub index: usize,
    pub slip: Judgement,
}

impl Retry {
    /// From the new move until the person's next.
    pub fn note(&self, canvas: &Canvas, game: &Game) -> Option<Note> {
        let &([tried] | [tried, _]) = game.moves().get(self.index..)? else { return None };
        let (key, style) = match tried.point() {
            _ if game.to_move().is_none() => return None,
            _ if tried == self.slip.turn => ("screen.retry.same", canvas.palette.bad()),
            point if point == self.slip.better() => ("screen.retry.found", canvas.palette.good()),
            _ => ("screen.retry.other", canvas.palette.muted()),
        };
        Some((say!(canvas.lang, key, point = tried), style))
    }
}
