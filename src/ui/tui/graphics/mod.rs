//! Shows a board in pixels, on a terminal that can show images.
//!
//! `reply` has the questions to the terminal, and [`Support`] concludes from the replies what it
//! can do. The board widget then reserves cells of the frame for a [`PixelBoard`]. [`Images`]
//! compares those cells with what the terminal already shows, and sends the ones that changed in
//! the terminal's `protocol`.

mod images;
mod patches;
mod pixel_board;
mod protocol;
mod reply;
mod sixel;
mod support;
#[cfg(test)]
mod tests;

pub use images::{Images, Update};
pub use pixel_board::PixelBoard;
pub use protocol::{DELETE_ALL, Protocol};
pub use reply::Reply;
pub use support::{PATIENCE, Pixels, Support, is_in_multiplexer};
