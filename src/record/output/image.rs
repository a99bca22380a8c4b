//! Draws a record for a PNG or GIF file.

use std::io;

use crate::picture::{Image, ImageFormat};
use crate::record::common::marks::final_marks;
use crate::record::model::Record;

/// Draws the record's game, with the labels and figures of its final position.
pub(super) fn draw(record: &Record, format: ImageFormat) -> io::Result<Image> {
    format.encode(&record.game, final_marks(record))
}
