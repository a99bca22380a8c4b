//! The escape sequences that put an image on the screen, in each of three protocols.

use std::io::{self, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use ratatui::layout::{Rect, Size};

use super::sixel;
use crate::picture::{Indexed, indexed_png};

/// Deletes every image that kitty's protocol has put on the screen, and frees its memory.
pub const DELETE_ALL: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";
/// The most base64 characters that one command of kitty's protocol may carry.
const KITTY_CHUNK: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// kitty's graphics protocol. An image lies over the text until it is deleted.
    Kitty,
    /// iTerm2's inline images, which replace the content of their cells.
    Iterm2,
    /// DEC's sixel images, which also replace their cells, with at most this many colours.
    Sixel { colours: u16 },
}

impl Protocol {
    /// Returns the largest patch to send, in cells of this size.
    pub(super) fn largest_patch(self, cell: Size) -> Size {
        let pixels = match self {
            // Text over any cell of an image deletes all of it, and the rest must be sent again.
            Protocol::Kitty => 256,
            // xterm cuts an image off at 1,000 pixels.
            Protocol::Iterm2 | Protocol::Sixel { .. } => 960,
        };
        Size::new(pixels / cell.width, pixels / cell.height)
    }

    pub(super) fn max_colours(self) -> usize {
        match self {
            Protocol::Kitty | Protocol::Iterm2 => 256,
            Protocol::Sixel { colours } => colours.into(),
        }
    }

    /// Writes the commands that show `image` in `cells`. In kitty's protocol the image gets the
    /// number `id`, and covers those with lower numbers.
    pub(super) fn show(
        self,
        out: &mut Vec<u8>,
        image: &Indexed,
        cells: Rect,
        id: u32,
    ) -> io::Result<()> {
        move_to(out, cells)?;
        let Rect { width, height, .. } = cells;
        match self {
            Protocol::Kitty => {
                let data = BASE64_STANDARD.encode(indexed_png(image)?);
                // The image is a PNG (f) that leaves the cursor alone (C) and gets no reply (q).
                let mut keys = format!("a=T,f=100,i={id},z={id},c={width},r={height},C=1,q=2,");
                let mut chunks = data.as_bytes().chunks(KITTY_CHUNK);
                while let Some(chunk) = chunks.next() {
                    write!(out, "\x1b_G{keys}m={};", u8::from(chunks.len() > 0))?;
                    out.extend([chunk, b"\x1b\\"].concat());
                    keys.clear();
                }
                Ok(())
            }
            Protocol::Iterm2 => {
                let png = indexed_png(image)?;
                let (size, data) = (png.len(), BASE64_STANDARD.encode(png));
                write!(out, "\x1b]1337;File=inline=1;size={size};width={width};height={height};")?;
                write!(out, "preserveAspectRatio=0;doNotMoveCursor=1:{data}\x07")
            }
            Protocol::Sixel { .. } => sixel::write(out, image),
        }
    }
}

/// Writes the command that deletes an image of kitty's protocol.
pub(super) fn delete(out: &mut Vec<u8>, id: u32) -> io::Result<()> {
    write!(out, "\x1b_Ga=d,d=I,i={id},q=2\x1b\\")
}

/// Writes the commands that erase cells. Some terminals keep an image under text that is merely
/// written over it.
pub(super) fn erase(out: &mut Vec<u8>, cells: Rect) -> io::Result<()> {
    for row in cells.rows() {
        move_to(out, row)?;
        write!(out, "\x1b[{}X", row.width)?;
    }
    Ok(())
}

fn move_to(out: &mut Vec<u8>, cells: Rect) -> io::Result<()> {
    write!(out, "\x1b[{};{}H", cells.y + 1, cells.x + 1)
}
