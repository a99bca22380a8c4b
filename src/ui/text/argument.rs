//! The values that `say!` puts into a sentence.
//!
//! A side, a point or a move becomes an [`Argument`], which only a `Wording` accepts. Any other
//! value becomes its text. A sentence that names a side with only a language does not compile.

use std::fmt::Display;

use crate::engine::{Move, Point, Side};

#[derive(Clone)]
pub enum Argument {
    Text(String),
    Side(Side),
    Moves(Vec<Point>),
    Cell(Point),
}

impl From<String> for Argument {
    fn from(text: String) -> Argument {
        Argument::Text(text)
    }
}

/// A point that a sentence names as a place on the board. A bare [`Point`] is named as a move,
/// which under gravity leaves out its row.
pub struct Cell(pub Point);

/// A value whose name depends on the board.
pub trait OnBoard {
    fn to_argument(&self) -> Argument;
}

impl OnBoard for Side {
    fn to_argument(&self) -> Argument {
        Argument::Side(*self)
    }
}

impl OnBoard for Point {
    fn to_argument(&self) -> Argument {
        Argument::Moves(vec![*self])
    }
}

impl OnBoard for [Point] {
    fn to_argument(&self) -> Argument {
        Argument::Moves(self.to_vec())
    }
}

impl OnBoard for Move {
    fn to_argument(&self) -> Argument {
        self.point().map_or_else(|| self.to_string().into(), |point| point.to_argument())
    }
}

impl OnBoard for Cell {
    fn to_argument(&self) -> Argument {
        Argument::Cell(self.0)
    }
}

impl<T: OnBoard + ?Sized> OnBoard for &T {
    fn to_argument(&self) -> Argument {
        T::to_argument(self)
    }
}

/// A value given to `say!`. Rust prefers an inherent method to a trait's, so `convert` gives an
/// [`Argument`] for a value that is [`OnBoard`], and falls back on [`AsText`] for any other.
pub struct Given<'a, T: ?Sized>(pub &'a T);

impl<T: OnBoard + ?Sized> Given<'_, T> {
    pub fn convert(self) -> Argument {
        self.0.to_argument()
    }
}

pub trait AsText {
    fn convert(self) -> String;
}

impl<T: Display + ?Sized> AsText for Given<'_, T> {
    fn convert(self) -> String {
        self.0.to_string()
    }
}
