//! Encodes an image as sixel.
//!
//! An image is a stack of bands, each six pixels high. A band is painted once for each colour in
//! it, as a row of characters whose six low bits say which pixels of a column get that colour. A
//! run of equal characters is short to write, so a colour also paints pixels that a later colour
//! will cover, wherever that lengthens a run.

use std::cmp::Reverse;
use std::io::{self, Write};

use crate::picture::Indexed;

const BAND_HEIGHT: usize = 6;

/// The pixels of one colour in a band.
#[derive(Clone, Default)]
struct Row {
    /// One bit for each pixel of a column, up to the last column that has the colour.
    columns: Vec<u8>,
    count: usize,
}

pub fn write(out: &mut Vec<u8>, image: &Indexed) -> io::Result<()> {
    let (width, height) = (image.width, image.height());
    // The second parameter leaves unpainted pixels alone, since the last band may overhang.
    write!(out, "\x1bP0;1;0q\"1;1;{width};{height}")?;
    for (index, colour) in image.palette.iter().enumerate() {
        let [red, green, blue] = colour.map(|it| (u32::from(it) * 100 + 127) / 255);
        write!(out, "#{index};2;{red};{green};{blue}")?;
    }
    for (number, band) in image.pixels.chunks(BAND_HEIGHT * width).enumerate() {
        let mut unpainted = vec![(1 << (band.len() / width)) - 1; width];
        // `-` moves down to the next band, and `$` returns to the start of this one.
        let mut separator = if number == 0 { "" } else { "-" };
        for (index, row) in rows(band, width, image.palette.len()) {
            write!(out, "{separator}#{index}")?;
            write_row(out, &row.columns, &unpainted)?;
            unpainted.iter_mut().zip(row.columns).for_each(|(column, painted)| *column &= !painted);
            separator = "$";
        }
    }
    out.write_all(b"\x1b\\")
}

/// Returns the index and the row of each colour in a band, with the commonest first.
fn rows(band: &[u8], width: usize, colours: usize) -> Vec<(usize, Row)> {
    let mut rows = vec![Row::default(); colours];
    for (bit, pixels) in band.chunks(width).enumerate() {
        let mut start = 0;
        for run in pixels.chunk_by(|left, right| left == right) {
            let (row, end) = (&mut rows[usize::from(run[0])], start + run.len());
            row.columns.resize(row.columns.len().max(end), 0);
            row.columns[start..end].iter_mut().for_each(|column| *column |= 1 << bit);
            row.count += run.len();
            start = end;
        }
    }
    let mut used = Vec::from_iter(rows.into_iter().enumerate().filter(|(_, row)| row.count > 0));
    used.sort_by_key(|(_, row)| Reverse(row.count));
    used
}

/// Writes runs that paint at least the `needed` pixels, and at most the `allowed` ones.
fn write_row(out: &mut Vec<u8>, needed: &[u8], allowed: &[u8]) -> io::Result<()> {
    let (mut length, mut painted, mut paintable) = (0, 0, u8::MAX);
    for (&needed, &allowed) in needed.iter().zip(allowed) {
        if (painted | needed) & !(paintable & allowed) != 0 {
            write_run(out, painted, length)?;
            (length, painted, paintable) = (0, 0, u8::MAX);
        }
        (length, painted, paintable) = (length + 1, painted | needed, paintable & allowed);
    }
    write_run(out, painted, length)
}

fn write_run(out: &mut Vec<u8>, pixels: u8, length: usize) -> io::Result<()> {
    let character = b'?' + pixels;
    match length {
        ..4 => out.write_all(&[character; 3][..length]),
        _ => write!(out, "!{length}{}", char::from(character)),
    }
}
