//! Shows a line of play: first as numbered stones, and then move by move with a reason for each.

use super::board::Mark;
use super::canvas::{Canvas, Note};
use super::footer::{self, KeyHint};
use super::palette::Palette;
use crate::coach::{self, Reason, Warning};
use crate::engine::tree::Tree;
use crate::engine::{Game, Move, Point};
use crate::ui::text::{self, say};

pub struct Walkthrough {
    /// The game, with the line as a branch. The tree's cursor is on the position on screen.
    tree: Tree,
    /// The number of the game's moves that come before the line.
    start: usize,
    line: Vec<Point>,
    /// The reason for the last move shown, and the threats that it leaves.
    latest: Option<(Reason, Vec<Warning>)>,
}

impl Walkthrough {
    /// Creates a walkthrough of a line that starts at the end of `game`.
    pub fn new(game: &Game, line: Vec<Point>) -> Walkthrough {
        Walkthrough { tree: Tree::of(game), start: game.moves().len(), line, latest: None }
    }

    /// Switches to another line, which starts after the first `start` moves of the game.
    pub fn restart(&mut self, start: usize, line: Vec<Point>) {
        self.tree.go_to_main(start);
        (self.start, self.line, self.latest) = (start, line, None);
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn game(&self) -> &Game {
        self.tree.game()
    }

    pub fn start(&self) -> usize {
        self.start
    }

    pub fn line(&self) -> &[Point] {
        &self.line
    }

    pub fn played(&self) -> usize {
        self.tree.depth() - self.start
    }

    /// Plays the next `moves` moves of the line, or takes moves back if `moves` is negative.
    pub fn step(&mut self, moves: isize) {
        let count = self.played().saturating_add_signed(moves).min(self.line.len());
        self.tree.go_to(self.start);
        self.latest = None;
        for (number, &point) in (1..=count).zip(&self.line) {
            let reason = (number == count).then(|| coach::describe(self.tree.game(), point));
            if self.tree.play(Move::Place(point)).is_err() {
                break;
            }
            self.latest = reason.map(|reason| (reason, coach::warnings(self.tree.game())));
        }
    }

    pub fn marks(&self, palette: Palette) -> Vec<Mark> {
        match &self.latest {
            None => Mark::line(palette, self.game(), &self.line),
            Some((_, warnings)) => Mark::warnings(warnings),
        }
    }

    /// Returns notes on the move just played. Before the first move they say how to step through
    /// the line.
    pub fn notes(&self, canvas: &Canvas) -> Vec<Note> {
        let (wording, palette, at) = (canvas.wording(), canvas.palette, self.played());
        let down = palette.symbol("↓", wording.lang.get("screen.key.down"));
        let Some((reason, warnings)) = &self.latest else {
            let side = self.game().mover(self.start);
            let whose = say!(wording, "screen.variation.whose", side = side, foe = side.opponent());
            let offer = say!(wording, "screen.variation.offer", key = down);
            let sentences =
                [(self.line.len() > 1).then_some(whose), self.line.first().and(Some(offer))];
            return sentences.into_iter().flatten().map(|text| (text, palette.muted())).collect();
        };
        let (side, point) = (reason.side, self.line[at - 1]);
        let heading = say!(wording, "screen.variation.step", at = at, of = self.line.len());
        let reason = text::coach::reason(wording, reason);
        let played =
            say!(wording, "screen.variation.move", side = side, point = point, reason = reason);
        let mut notes = vec![(heading, palette.muted()), (played, palette.side(side).bold())];
        notes.extend(
            text::coach::warning(wording, self.game(), warnings).map(|text| (text, palette.bad())),
        );
        notes
    }

    pub fn key(&self) -> Option<KeyHint> {
        (self.played() < self.line.len()).then_some(footer::WATCH)
    }
}
