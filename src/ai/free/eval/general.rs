//! An evaluation for any k, without a network. Each free square is scored by the shapes that a
//! stone there would make.

use std::sync::OnceLock;

use super::LOGIT_UNIT;
use crate::ai::free::position::{Position, Shape, Square, Star};

#[derive(Clone, Copy)]
struct ShapeWeights {
    /// The square's contribution to the static score.
    value: i16,
    /// The square's contribution to the logit of a move there.
    urgency: i16,
}

/// The weight of the mover's shapes relative to the opponent's, in eighths.
const MOVER_EIGHTHS: i32 = 12;
/// The weight of blocking a shape relative to making it, in eighths.
const BLOCK_EIGHTHS: i32 = 6;

/// Returns the value of making `shape` along one line.
pub fn line_value(shape: Shape) -> i32 {
    match shape {
        Shape::Dead | Shape::Overline => 0,
        Shape::Far | Shape::One => 1,
        Shape::OpenOne => 2,
        Shape::Two => 4,
        Shape::OpenTwo => 8,
        Shape::WideTwo => 11,
        Shape::Three => 14,
        Shape::OpenThree => 30,
        Shape::WideThree => 40,
        Shape::Four => 36,
        Shape::OpenFour | Shape::SplitFour => 110,
        Shape::Five => 200,
    }
}

fn weights_of(shapes: [Shape; 4]) -> ShapeWeights {
    let lines = shapes.map(line_value);
    let sum: i32 = lines.iter().sum();
    // Lines that cross are worth more than their sum, since one stone serves both.
    let crossings = (sum * sum - lines.iter().map(|line| line * line).sum::<i32>()) / 2;
    let value = sum + crossings.min(4000) / 8;
    ShapeWeights {
        value: value as i16,
        urgency: (((value + 12) as f32).ln() * 1.8 * LOGIT_UNIT as f32) as i16,
    }
}

/// A table of the weights for every combination of four shapes through a square.
#[derive(Clone, Copy)]
pub struct General(&'static [ShapeWeights; 1 << 16]);

impl General {
    pub fn new() -> General {
        static TABLE: OnceLock<Box<[ShapeWeights; 1 << 16]>> = OnceLock::new();
        General(TABLE.get_or_init(|| Star::tabulate(weights_of)))
    }

    /// Returns the weights of `square` for the side to move and for its opponent.
    fn both(self, position: &Position, square: Square) -> [ShapeWeights; 2] {
        [position.to_move(), position.to_move().opponent()]
            .map(|side| self.0[usize::from(position.star(square, side).0)])
    }

    pub fn evaluate(self, position: &Position) -> i32 {
        // The value of an isolated stone is subtracted, or the mover's bonus would grow with the
        // board.
        let background = weights_of([Shape::OpenOne; 4]).value;
        let (mut balance, mut initiative) = (0, 0);
        for square in position.candidates().iter() {
            let [own, theirs] = self.both(position, square);
            balance += i32::from(own.value - theirs.value);
            initiative += i32::from((own.value - 2 * background).max(0));
        }
        (balance * 8 + initiative * (MOVER_EIGHTHS - 8)) / 24
    }

    pub fn logit(self, position: &Position, square: Square) -> i32 {
        let [own, theirs] = self.both(position, square);
        i32::from(own.urgency) + i32::from(theirs.urgency) * BLOCK_EIGHTHS / 8
    }
}
