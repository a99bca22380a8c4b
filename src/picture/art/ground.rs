//! The background of a board: wood, or one flat colour.

use std::f32::consts::TAU;

use tiny_skia::{Pixmap, PremultipliedColorU8};

use super::layout::Area;
use super::sprite::Ink;

/// The number of shades in the wood. More would look no better, and would compress worse.
const SHADES: usize = 6;
/// The difference between neighbouring shades, in each channel. An image with a palette has its
/// channels rounded to multiples of this step, which would tint shades that were any closer.
const SHADE_STEP: i32 = 4;
/// The number of rings of growth from the top of the board to its bottom.
const RINGS: f32 = 46.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ground {
    /// Wood whose average colour is this one.
    Wood(Ink),
    Flat(Ink),
}

impl Ground {
    /// Fills `image`, which shows `area` of a board of this size.
    pub fn paint(self, image: &mut Pixmap, area: Area, size: [i32; 2]) {
        match self {
            Ground::Flat(ink) => image.fill(ink.into()),
            Ground::Wood(ink) => paint_wood(image, area, size, ink),
        }
    }
}

/// Paints grain that runs across the board, since sixel and PNG both compress along rows.
fn paint_wood(image: &mut Pixmap, area: Area, [width, height]: [i32; 2], ink: Ink) {
    let shades: [PremultipliedColorU8; SHADES] = std::array::from_fn(|shade| {
        let change = (shade as i32 - SHADES as i32 / 2 + 1) * SHADE_STEP;
        let [red, green, blue] =
            ink.channels().map(|it| (i32::from(it) + change).clamp(0, 255) as u8);
        tiny_skia::ColorU8::from_rgba(red, green, blue, u8::MAX).premultiply()
    });
    // The grain is a column of shades, which slow waves shift up and down along each row.
    let swing = height as f32 / 110.0;
    let grain = Vec::from_iter((area.top..area.bottom() + 4 * swing as i32 + 4).map(|y| {
        let ring = y as f32 / height as f32 * RINGS;
        let depth = 0.4 * noise(ring / 4.0) + 0.33 * noise(ring) + 0.27 * noise(ring * 4.3);
        shades[((depth * 1.5 - 0.25) * SHADES as f32).clamp(0.0, SHADES as f32 - 1.0) as usize]
    }));
    let waves = Vec::from_iter((area.left..area.right()).map(|x| {
        let along = x as f32 / width as f32 * TAU;
        [(0.8 * along + 1.0).sin(), (1.7 * along).sin()]
    }));
    for (down, row) in image.pixels_mut().chunks_mut(waves.len()).enumerate() {
        let (first, second) = ((area.top + down as i32) as f32 / height as f32 * 7.0).sin_cos();
        for (pixel, wave) in row.iter_mut().zip(&waves) {
            let shift = swing * (2.0 + first * wave[0] + 0.6 * second * wave[1]);
            *pixel = grain[down + shift as usize];
        }
    }
}

/// Returns smooth noise from 0 to 1, which takes an unrelated value at each whole number.
fn noise(at: f32) -> f32 {
    let value = |whole: u32| {
        let mixed = whole.wrapping_add(7).wrapping_mul(0x9e37_79b9);
        f32::from(((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 24) as u8) / 255.0
    };
    let (whole, part) = (at as u32, at.fract());
    let eased = part * part * (3.0 - 2.0 * part);
    value(whole) * (1.0 - eased) + value(whole + 1) * eased
}
