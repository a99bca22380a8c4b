//! Tracks which pixels the terminal shows, so that a frame sends only the cells that changed.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::patches::patches;
use super::pixel_board::{Fingerprints, PixelBoard};
use super::protocol::{self, Protocol};
use crate::picture::Indexed;

/// What the terminal shows. A new value stands for a screen that has just been cleared.
#[derive(Default)]
pub struct Images {
    shown: Fingerprints,
    /// The cells of each image that was sent in kitty's protocol and not yet deleted, by number.
    layers: BTreeMap<u32, Rect>,
    last_id: u32,
}

/// The bytes to send before and after the text of a frame.
#[derive(Default)]
pub struct Update {
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

impl Update {
    pub fn is_empty(&self) -> bool {
        self.before.is_empty() && self.after.is_empty()
    }
}

impl Images {
    /// Returns the commands that change the screen to the finished frame in `buffer`.
    pub fn update(&mut self, board: Option<&PixelBoard>, buffer: &Buffer) -> io::Result<Update> {
        let wanted = board.map(|it| it.fingerprints(buffer)).unwrap_or_default();
        let mut update = Update::default();
        let released = self.shown.keys().copied().filter(|cell| !wanted.contains_key(cell));
        let released = patches(released, Size::MAX);
        if self.layers.is_empty() {
            released.iter().try_for_each(|&cells| protocol::erase(&mut update.before, cells))?;
        }
        let mut unwanted = self.remove_layers_over(&released);

        if let Some(board) = board {
            let protocol = board.pixels.protocol;
            let changed =
                wanted.iter().filter(|&(cell, print)| self.shown.get(cell) != Some(print));
            let largest = protocol.largest_patch(board.pixels.cell);
            for cells in patches(changed.map(|(&cell, _)| cell), largest) {
                let image =
                    Indexed::new(&board.drawing.paint(board.area(cells)), protocol.max_colours());
                self.last_id += 1;
                protocol.show(&mut update.after, &image, cells, self.last_id)?;
                self.layers.extend((protocol == Protocol::Kitty).then_some((self.last_id, cells)));
            }
        }
        if !update.after.is_empty() {
            unwanted.extend(self.remove_hidden_layers());
        }
        unwanted.into_iter().try_for_each(|id| protocol::delete(&mut update.after, id))?;
        self.shown = wanted;
        Ok(update)
    }

    /// Makes the next update send every cell again, except in kitty's protocol. Some terminals lose
    /// the other kinds of image while their window is hidden.
    pub fn distrust(&mut self) {
        if self.layers.is_empty() {
            self.shown.values_mut().for_each(|print| *print = !*print);
        }
    }

    /// Removes the layers that would hide text in `released`, and returns their numbers. Their
    /// other cells then count as not shown.
    fn remove_layers_over(&mut self, released: &[Rect]) -> Vec<u32> {
        let hides_text =
            |_: &u32, cells: &mut Rect| released.iter().any(|it| it.intersects(*cells));
        let mut removed = Vec::new();
        for (id, cells) in self.layers.extract_if(.., hides_text) {
            removed.push(id);
            for at in cells.positions() {
                self.shown.remove(&(at.y, at.x));
            }
        }
        removed
    }

    /// Removes the layers that later ones cover completely, and returns their numbers.
    fn remove_hidden_layers(&mut self) -> Vec<u32> {
        let (mut covered, mut hidden) = (BTreeSet::new(), Vec::new());
        for (&id, cells) in self.layers.iter().rev() {
            let before = covered.len();
            covered.extend(cells.positions().map(|at| (at.y, at.x)));
            hidden.extend((covered.len() == before).then_some(id));
        }
        self.layers.retain(|id, _| !hidden.contains(id));
        hidden
    }
}
