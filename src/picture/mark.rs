//! Marks on a board: text on free points, numbers on stones, and highlights.

use unicode_width::UnicodeWidthStr;

use crate::engine::tree::{Figure, Markup};
use crate::engine::{Game, Move, Point, Side};
use crate::sys::printable::printable;

/// What a mark means, which decides how it looks in each board style.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MarkKind {
    /// A move that is proven to win.
    Wins,
    /// The recommended move.
    Best,
    Good,
    Even,
    Bad,
    /// A point where the opponent threatens to win.
    Danger,
    /// A move by this side in a line of play.
    Move(Side),
    /// A stone that is highlighted like a winning line.
    Lit,
    /// One of the points to which an opening rule restricts the next stone.
    Shade,
    /// A move number or a label. This is the only kind of text that is drawn on a stone.
    Caption,
}

/// A piece of text or a highlight on one point.
#[derive(Clone)]
pub struct Mark {
    pub point: Point,
    pub kind: MarkKind,
    /// The text for small cells, at most two columns wide.
    pub short: String,
    /// The text for cells that have room for it.
    pub long: String,
    /// The shape that the text stands for, if the mark is an annotator's figure.
    pub figure: Option<Figure>,
    /// Whether the mark is drawn above its column, which only a gravity board supports.
    pub is_heading: bool,
}

impl Mark {
    pub fn new(point: Point, text: impl Into<String>, kind: MarkKind) -> Mark {
        let short: String = text.into();
        Mark { point, long: short.clone(), short, kind, figure: None, is_heading: false }
    }

    /// Sets the text to use where a cell has room for it.
    pub fn with_long_text(self, long: impl Into<String>) -> Mark {
        Mark { long: long.into(), ..self }
    }

    /// Moves the mark above its column of a gravity board.
    pub fn into_heading(self) -> Mark {
        Mark { is_heading: true, ..self }
    }

    /// Marks a point where an opening rule allows the next stone.
    pub fn shade(point: Point) -> Mark {
        Mark::new(point, "", MarkKind::Shade)
    }

    /// Highlights the stone on `point`.
    pub fn on_stone(point: Point) -> Mark {
        Mark::new(point, "", MarkKind::Lit)
    }

    /// Numbers each stone by its move. Where three digits do not fit, the last two are shown.
    pub fn numbers(game: &Game) -> Vec<Mark> {
        let mark = |(number, turn): (usize, &Move)| {
            let short =
                if number < 100 { number.to_string() } else { format!("{:02}", number % 100) };
            Some(
                Mark::new(turn.point()?, short, MarkKind::Caption)
                    .with_long_text(number.to_string()),
            )
        };
        (1..).zip(game.moves()).filter_map(mark).collect()
    }

    /// Returns the mark for an annotator's label or figure. A label is cut to two columns where it
    /// does not fit, and gives `None` if it would then be invisible.
    pub fn of_markup(point: Point, markup: &Markup, kind: MarkKind) -> Option<Mark> {
        let (text, figure) = match *markup {
            Markup::Label(ref text) => (printable(text.trim()), None),
            Markup::Figure(it @ Figure::Triangle) => ("△".into(), Some(it)),
            Markup::Figure(it @ Figure::Square) => ("□".into(), Some(it)),
            Markup::Figure(it @ Figure::Circle) => ("◎".into(), Some(it)),
            Markup::Figure(it @ Figure::Cross) => ("✕".into(), Some(it)),
        };
        let starts = text.char_indices().take(8).map(|(at, it)| &text[..at + it.len_utf8()]);
        let short = starts.take_while(|it| it.width() <= 2).last().filter(|it| it.width() > 0)?;
        Some(Mark { figure, ..Mark::new(point, short, kind).with_long_text(&text) })
    }
}
