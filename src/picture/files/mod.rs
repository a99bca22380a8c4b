//! Writes a game as a picture file.

mod gif;
mod png;
pub mod svg;

use std::io;
use std::path::Path;

pub use self::png::indexed_png;
use super::art::{Drawing, Layout};
use super::colours::WOOD;
use super::mark::Mark;
use super::scene::Scene;
use super::style::BoardStyle;
use crate::engine::Game;

/// The length in pixels that a board's longer side aims for, without its margins.
const SIDE: usize = 720;
/// The least and the greatest distance between neighbouring points, in pixels.
const PITCH: (usize, usize) = (32, 120);
/// The least distance between letters, whose move numbers must fit in a corner of their boxes.
const MIN_LETTER_PITCH: usize = 64;

/// A file format for pictures that are made of pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageFormat {
    /// The final position.
    Png,
    /// An animation with one frame for the start and one for each move.
    Gif,
}

/// The content of a picture file.
pub struct Image {
    pub bytes: Vec<u8>,
    /// The number of labels that are cut short or left out, for lack of room or of a character.
    pub lost_labels: usize,
}

impl ImageFormat {
    /// Returns the format that a file's extension names.
    pub fn of_path(path: &Path) -> Option<ImageFormat> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "png" => Some(ImageFormat::Png),
            "gif" => Some(ImageFormat::Gif),
            _ => None,
        }
    }

    /// Returns whether a file that starts with these bytes is in one of the formats.
    pub fn is_image(bytes: &[u8]) -> bool {
        [ImageFormat::Png, ImageFormat::Gif].iter().any(|it| bytes.starts_with(it.signature()))
    }

    /// Returns the bytes with which every file in this format starts.
    pub fn signature(self) -> &'static [u8] {
        match self {
            ImageFormat::Png => b"\x89PNG",
            ImageFormat::Gif => b"GIF8",
        }
    }

    /// Draws a game with coordinates and move numbers. `marks` go on its final position.
    pub fn encode(self, game: &Game, marks: Vec<Mark>) -> io::Result<Image> {
        let last = draw(game, marks);
        let lost_labels = last.incomplete;
        let bytes = match self {
            ImageFormat::Png => png::true_colour_png(&last.paint(last.layout.whole()))?,
            ImageFormat::Gif => {
                let earlier = (0..game.moves().len()).map(|it| draw(&game.after(it), Vec::new()));
                gif::animation(last.layout, earlier.chain([last])).map_err(io::Error::other)?
            }
        };
        Ok(Image { bytes, lost_labels })
    }
}

fn draw(game: &Game, marks: Vec<Mark>) -> Drawing {
    let (rules, style) = (game.rules(), BoardStyle::usual(game.rules()));
    let least = if style == BoardStyle::Letters { MIN_LETTER_PITCH } else { PITCH.0 };
    let pitch = (SIDE / rules.width().max(rules.height())).clamp(least, PITCH.1) as i32;
    let layout = Layout::with_margin(rules, pitch, (pitch * 3 / 4).min(48));
    let scene = Scene::new(game, Mark::numbers(game).into_iter().chain(marks));
    Drawing::new(&scene, style, &WOOD, layout)
}
