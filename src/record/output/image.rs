//! Draws a record for a PNG or GIF file, and checks what that file would replace.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::picture::{Image, ImageFormat, Mark, MarkKind};
use crate::record::model::Record;

/// Draws the record's game, with the labels and figures of its final position.
pub(super) fn draw(record: &Record, format: ImageFormat) -> io::Result<Image> {
    let tree = record.tree();
    let notes = tree.notes();
    let markup = notes.markup.iter();
    let marks = markup.filter_map(|(point, it)| Mark::of_markup(*point, it, MarkKind::Caption));
    format.encode(&record.game, marks.collect())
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
