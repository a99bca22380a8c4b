//! A board as something to look at.
//!
//! A [`Scene`] says what is on a board: the stones, the marks, the cursor. The full screen draws it
//! with characters, `art` draws it in pixels, and `files` writes it as PNG, GIF or SVG.

mod art;
pub mod colours;
mod files;
mod indexed;
mod mark;
mod scene;
mod style;
#[cfg(test)]
mod tests;

pub use art::{Area, Drawing, Layout};
pub use files::svg::{svg_element, svg_file};
pub use files::{Image, ImageFormat, indexed_png};
pub use indexed::Indexed;
pub use mark::{Mark, MarkKind};
pub use scene::{Scene, last_move, winning_line};
pub use style::{BoardStyle, is_star};
