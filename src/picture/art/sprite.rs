//! The shapes from which every board is made. Lengths are whole pixels, so that equal shapes
//! compare equal.

use super::font;
use crate::engine::Side;
use crate::picture::colours::Colour;

/// A colour with an opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ink {
    rgb: u32,
    percent: u8,
}

impl Ink {
    pub const BLACK: Ink = Ink::rgb(0x000000);
    pub const WHITE: Ink = Ink::rgb(0xffffff);

    pub const fn rgb(rgb: u32) -> Ink {
        Ink { rgb, percent: 100 }
    }

    /// Returns this colour with an opacity of `percent`.
    pub const fn opacity(self, percent: u8) -> Ink {
        Ink { percent, ..self }
    }

    /// Returns this colour with `percent` of `other` mixed in.
    pub fn mixed(self, other: Ink, percent: u32) -> Ink {
        let (own, other) = (self.channels(), other.channels());
        let mix = |at: usize| {
            (u32::from(own[at]) * (100 - percent) + u32::from(other[at]) * percent) / 100
        };
        Ink { rgb: mix(0) << 16 | mix(1) << 8 | mix(2), ..self }
    }

    /// Returns the red, green and blue.
    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.rgb.to_be_bytes();
        [red, green, blue]
    }

    /// Returns black or white, whichever is easier to read on this colour.
    pub fn contrasting(self) -> Ink {
        let [red, green, blue] = self.channels().map(u32::from);
        if 3 * red + 6 * green + blue > 1250 { Ink::BLACK } else { Ink::WHITE }
    }
}

impl From<Colour> for Ink {
    fn from(colour: Colour) -> Ink {
        Ink::rgb(colour.0)
    }
}

impl From<Ink> for tiny_skia::Color {
    fn from(ink: Ink) -> tiny_skia::Color {
        let ([red, green, blue], alpha) = (ink.channels(), u32::from(ink.percent) * 255 / 100);
        tiny_skia::Color::from_rgba8(red, green, blue, alpha as u8)
    }
}

/// A shape around a centre. `pen` is the thickness of a line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Sprite {
    /// A filled rectangle with sharp edges.
    Bar { size: [i32; 2], ink: Ink },
    /// A filled circle.
    Dot { diameter: i32, ink: Ink },
    /// A circle's outline, which lies inside the diameter.
    Ring { diameter: i32, pen: i32, ink: Ink },
    /// A line from the centre to the offset `to`.
    Line { to: [i32; 2], pen: i32, ink: Ink },
    /// Text whose capitals are `height` high.
    Text { text: String, height: i32, ink: Ink },
    /// The soft shadow that a stone of this diameter casts.
    Shadow { diameter: i32 },
    /// A shaded stone.
    Stone { diameter: i32, side: Side },
    /// A hole in a gravity board's frame, with `ink` behind it.
    Hole { diameter: i32, ink: Ink },
    /// A gravity board's disc, with a raised rim.
    Disc { diameter: i32, ink: Ink },
}

impl Sprite {
    /// Returns how far the shape may reach from its centre, across and down.
    pub fn reach(&self) -> [i32; 2] {
        let reach = match *self {
            Sprite::Bar { size, .. } => size.map(|it| it / 2),
            Sprite::Line { to, pen, .. } => to.map(|it| it.abs() + pen / 2),
            Sprite::Text { ref text, height, .. } => {
                let width = font::width(text).unwrap_or(0.0) * height as f32;
                [width as i32 / 2 + height / 6 + 1, height]
            }
            Sprite::Shadow { diameter } | Sprite::Hole { diameter, .. } => [diameter * 4 / 7; 2],
            Sprite::Dot { diameter, .. }
            | Sprite::Ring { diameter, .. }
            | Sprite::Stone { diameter, .. }
            | Sprite::Disc { diameter, .. } => [diameter / 2; 2],
        };
        // An antialiased edge can touch one more pixel.
        reach.map(|it| it + 1)
    }
}
