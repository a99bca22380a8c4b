//! Encodes an image as PNG.

use std::io;

use png::{ColorType, Compression, Encoder, Filter};
use tiny_skia::Pixmap;

use crate::picture::indexed::Indexed;

/// Encodes an opaque image with all its colours.
pub fn true_colour_png(image: &Pixmap) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, image.width(), image.height());
    encoder.set_color(ColorType::Rgb);
    let pixels = image.data().as_chunks().0.iter();
    let pixels = Vec::from_iter(pixels.map(|&[red, green, blue, _]| [red, green, blue]));
    encoder.write_header()?.write_image_data(pixels.as_flattened())?;
    Ok(bytes)
}

/// Encodes an image with a palette, which is smaller and quicker to compress.
pub fn indexed_png(image: &Indexed) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, image.width as u32, image.height() as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(image.palette.as_flattened());
    encoder.set_compression(Compression::Balanced);
    // Differences between palette indices mean nothing, so a filter would only add noise.
    encoder.set_filter(Filter::NoFilter);
    encoder.write_header()?.write_image_data(&image.pixels)?;
    Ok(bytes)
}
