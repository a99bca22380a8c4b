//! A line of play to look at: first as numbered stones, then move by move with a reason for each.

use super::action::Action;
use super::board::Mark;
use super::canvas::{Canvas, Note};
use super::keys::Key;
use super::palette::Palette;
use crate::coach::{self, Reason, Warning};
use crate::engine::{Game, Point};
use crate::text::{self, say};

pub struct Variation {
    start: Game,
    line: Vec<Point>,
    /// The start, with as much of the line as has been played.
    game: Game,
    /// What the last move played does, and the threats that it leaves.
    latest: Option<(Reason, Vec<Warning>)>,
}

impl Variation {
    pub fn new(start: Game, line: Vec<Point>) -> Variation {
        Variation { game: start.clone(), start, line, latest: None }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn line(&self) -> &[Point] {
        &self.line
    }

    pub fn played(&self) -> usize {
        self.game.moves().len() - self.start.moves().len()
    }

    /// Plays so many more of the line's moves, or takes them back.
    pub fn step(&mut self, moves: isize) {
        let count = self.played().saturating_add_signed(moves).min(self.line.len());
        (self.game, self.latest) = (self.start.clone(), None);
        for (number, &point) in (1..=count).zip(&self.line) {
            let reason = (number == count).then(|| coach::describe(&self.game, point));
            if self.game.play(point).is_err() {
                break;
            }
            self.latest = reason.map(|reason| (reason, coach::warnings(&self.game)));
        }
    }

    pub fn marks(&self, palette: Palette) -> Vec<Mark> {
        match &self.latest {
            None => Mark::ghosts(palette, &self.start, &self.line),
            Some((_, warnings)) => Mark::warnings(palette, warnings),
        }
    }

    /// Tells of the move just played, or else how to play the first.
    pub fn notes(&self, canvas: &Canvas) -> Vec<Note> {
        let (lang, palette, at) = (canvas.lang, canvas.palette, self.played());
        let down = palette.symbol("↓", lang.get("screen.key.down"));
        let Some((reason, warnings)) = &self.latest else {
            let side = self.start.mover(self.start.moves().len());
            let whose = say!(lang, "screen.variation.whose", side = side, foe = side.opponent());
            let offer = say!(lang, "screen.variation.offer", key = down);
            let sentences =
                [(self.line.len() > 1).then_some(whose), self.line.first().and(Some(offer))];
            return sentences.into_iter().flatten().map(|text| (text, palette.muted())).collect();
        };
        let (side, point) = (reason.side, self.line[at - 1]);
        let heading = say!(lang, "screen.variation.step", at = at, of = self.line.len());
        let reason = text::coach::reason(lang, reason);
        let played =
            say!(lang, "screen.variation.move", side = side, point = point, reason = reason);
        let mut notes = vec![(heading, palette.muted()), (played, palette.side(side).bold())];
        notes.extend(
            text::coach::warning(lang, &self.game, warnings).map(|text| (text, palette.bad())),
        );
        notes
    }

    pub fn key(&self) -> Option<Key> {
        (self.played() < self.line.len()).then_some((Action::Down, "screen.key.watch"))
    }
}
