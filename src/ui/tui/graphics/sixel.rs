//! Encodes an image as sixel.
//!
//! An image is a stack of bands, each six pixels high. A band is painted once for each colour in
//! it, as a row of characters whose six low bits say which pixels of a column get that colour.

use std::io::{self, Write};

use crate::picture::Indexed;

const BAND_HEIGHT: usize = 6;

pub fn write(out: &mut Vec<u8>, image: &Indexed) -> io::Result<()> {
    let (width, height) = (image.width, image.height());
    // The second parameter leaves unpainted pixels alone, since the last band may overhang.
    write!(out, "\x1bP0;1;0q\"1;1;{width};{height}")?;
    for (index, colour) in image.palette.iter().enumerate() {
        let [red, green, blue] = colour.map(|it| (u32::from(it) * 100 + 127) / 255);
        write!(out, "#{index};2;{red};{green};{blue}")?;
    }
    // Each colour's row ends at the last column that has that colour.
    let mut rows = vec![Vec::new(); image.palette.len()];
    for (number, band) in image.pixels.chunks(BAND_HEIGHT * width).enumerate() {
        for (bit, pixels) in band.chunks(width).enumerate() {
            let mut start = 0;
            for run in pixels.chunk_by(|left, right| left == right) {
                let (row, end): (&mut Vec<u8>, _) =
                    (&mut rows[usize::from(run[0])], start + run.len());
                row.resize(row.len().max(end), 0);
                row[start..end].iter_mut().for_each(|column| *column |= 1 << bit);
                start = end;
            }
        }
        // `-` moves down to the next band, and `$` returns to the start of this one.
        let mut separator = if number == 0 { "" } else { "-" };
        for (index, row) in rows.iter_mut().enumerate().filter(|(_, row)| !row.is_empty()) {
            write!(out, "{separator}#{index}")?;
            write_row(out, row)?;
            row.clear();
            separator = "$";
        }
    }
    out.write_all(b"\x1b\\")
}

fn write_row(out: &mut Vec<u8>, row: &[u8]) -> io::Result<()> {
    for run in row.chunk_by(|left, right| left == right) {
        let character = b'?' + run[0];
        match run.len() {
            short @ ..4 => out.extend(std::iter::repeat_n(character, short)),
            long => write!(out, "!{long}{}", char::from(character))?,
        }
    }
    Ok(())
}
