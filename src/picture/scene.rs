//! The contents of a board at one moment, which characters, pixels and files each draw in their
//! own way.

use std::collections::BTreeMap;

use super::mark::{Mark, MarkKind};
use crate::engine::{Game, Outcome, Point, Side};

/// What to draw on a board.
pub struct Scene<'a> {
    pub game: &'a Game,
    /// The marks on free points, at most one for each point.
    pub marks: Vec<Mark>,
    /// The text on stones, each with its stone's side.
    pub captions: Vec<(Mark, Side)>,
    /// The marks above the columns of a gravity board.
    pub headings: Vec<Mark>,
    /// The points where the next stone may go, if an opening rule restricts it.
    pub shaded: Vec<Point>,
    /// The point of the last move.
    pub last: Option<Point>,
    /// The number of rows that the last disc still has to fall.
    pub fall: usize,
    /// Whether the last move is highlighted in this frame of its animation.
    pub is_flashing: bool,
    /// The highlighted stones: the winning line, and then any stones that a mark points out.
    pub lit: Vec<Point>,
    pub cursor: Option<Point>,
    /// Whether the user can move, so that the cursor shows a preview of the piece.
    pub is_holding: bool,
    /// The preview of the piece that Enter would place.
    pub ghost: Option<(Point, Side)>,
}

impl<'a> Scene<'a> {
    /// Returns a still scene without a cursor. If several marks are on one point, the last is kept.
    pub fn new(game: &'a Game, all_marks: impl IntoIterator<Item = Mark>) -> Scene<'a> {
        let (mut marks, mut captions) = (BTreeMap::new(), BTreeMap::new());
        let (mut headings, mut shaded) = (Vec::new(), Vec::new());
        let mut lit = winning_line(game).to_vec();
        for mark in all_marks {
            match (mark.kind, game.stone(mark.point)) {
                _ if mark.is_heading => headings.push(mark),
                (MarkKind::Shade, _) => shaded.push(mark.point),
                (MarkKind::Lit, stone) => lit.extend(stone.map(|_| mark.point)),
                (MarkKind::Caption, Some(side)) => drop(captions.insert(mark.point, (mark, side))),
                (_, None) => drop(marks.insert(mark.point, mark)),
                (_, Some(_)) => {}
            }
        }
        Scene {
            game,
            marks: marks.into_values().collect(),
            captions: captions.into_values().collect(),
            headings,
            shaded,
            last: last_move(game),
            fall: 0,
            is_flashing: false,
            lit,
            cursor: None,
            is_holding: false,
            ghost: None,
        }
    }

    /// Returns every piece with its side. A falling disc is at the point that it has reached, but
    /// no higher than `top_row`.
    pub fn pieces(&self, top_row: usize) -> impl Iterator<Item = (Point, Side)> {
        self.game.rules().points().filter_map(move |point| {
            let side = self.game.stone(point)?;
            let is_falling = self.fall > 0 && self.last == Some(point);
            let row = if is_falling { (point.row() + self.fall).min(top_row) } else { point.row() };
            Some((Point::clamped(point.column(), row), side))
        })
    }

    /// Returns the pieces that are only previewed: the moves of a line of play, and the cursor's.
    pub fn ghosts(&self) -> impl Iterator<Item = (Point, Side)> {
        let numbered = self.marks.iter().filter_map(|mark| match mark.kind {
            MarkKind::Move(side) => Some((mark.point, side)),
            _ => None,
        });
        numbered.chain(self.ghost)
    }

    /// Returns the points that are highlighted in this frame, including a flashing last move.
    pub fn highlighted(&self) -> impl Iterator<Item = Point> {
        self.lit.iter().copied().chain(self.last.filter(|_| self.is_flashing))
    }

    /// Returns whether the piece on `point` has a number or a label on it.
    pub fn has_caption(&self, point: Point) -> bool {
        self.captions.iter().any(|(mark, _)| mark.point == point)
    }
}

/// Returns the last move's point, or `None` before the first move and after a pass.
pub fn last_move(game: &Game) -> Option<Point> {
    game.moves().last()?.point()
}

/// Returns the stones of the winning line, which is empty unless the game is won.
pub fn winning_line(game: &Game) -> &[Point] {
    match game.outcome() {
        Outcome::Win { line, .. } => line,
        Outcome::Continue | Outcome::Draw => &[],
    }
}
