//! Draws a record for a PNG or GIF file, and checks what that file would replace.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::picture::{Image, ImageFormat};
use crate::record::common::marks::final_marks;
use crate::record::model::Record;

/// Draws the record's game, with the labels and figures of its final position.
pub(super) fn draw(record: &Record, format: ImageFormat) -> io::Result<Image> {
    format.encode(&record.game, final_marks(record))
}

/// Returns whether `path` has a file with content that is not in this format.
pub(super) fn holds_other_format(path: &Path, format: ImageFormat) -> io::Result<bool> {
    if !path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
        return Ok(false);
    }
    let mut start = Vec::new();
    File::open(path)?.take(format.signature().len() as u64).read_to_end(&mut start)?;
    Ok(start != format.signature())
}
