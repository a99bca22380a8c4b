//! The marks that every picture of a record shows.

use crate::picture::{Mark, MarkKind};
use crate::record::model::Record;

/// Returns the labels and figures of the record's final position.
pub(crate) fn final_marks(record: &Record) -> Vec<Mark> {
    let tree = record.tree();
    let notes = tree.notes();
    let markup = notes.markup.iter();
    markup.filter_map(|(point, it)| Mark::of_markup(*point, it, MarkKind::Caption)).collect()
}
