//! The protocol dialect of Yixin-Board, a graphical program for analysing with an engine.
//!
//! Yixin-Board writes a point as `row,column`. The engine reads that as `x,y` on a transposed
//! board, which changes only the names of points.

mod analysis;
mod command;
mod dispatch;
mod opening;
mod report;
#[cfg(test)]
mod tests;

pub use command::{Syntax, YixinCommand, sides, syntax};
