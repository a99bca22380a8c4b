//! Lines up columns of text, by their width in a terminal.

use unicode_width::UnicodeWidthStr;

const GAP: &str = "  ";

/// A column of a table.
#[derive(Clone)]
pub struct Column {
    /// The heading, and then a cell for each row.
    cells: Vec<String>,
    is_right_aligned: bool,
}

impl Column {
    pub fn left(heading: &str, cells: impl Iterator<Item = String>) -> Column {
        let cells = std::iter::once(heading.to_owned()).chain(cells).collect();
        Column { cells, is_right_aligned: false }
    }

    pub fn right(heading: &str, cells: impl Iterator<Item = String>) -> Column {
        Column { is_right_aligned: true, ..Column::left(heading, cells) }
    }

    fn width(&self) -> usize {
        self.cells.iter().map(|cell| cell.width()).max().unwrap_or(0)
    }

    /// Returns the cells, each padded to the column's width.
    fn padded(&self) -> Vec<String> {
        let width = self.width();
        let pad = |cell: &String| {
            let padding = " ".repeat(width - cell.width());
            if self.is_right_aligned { padding + cell } else { cell.clone() + &padding }
        };
        self.cells.iter().map(pad).collect()
    }
}

/// Returns the width of the table that these columns make.
pub fn width(columns: &[Column]) -> usize {
    columns.iter().map(|it| it.width() + GAP.len()).sum::<usize>().saturating_sub(GAP.len())
}

/// Returns the table's lines. The columns must be equally long.
pub fn lines(columns: &[Column]) -> String {
    let padded = Vec::from_iter(columns.iter().map(Column::padded));
    let line = |row: usize| {
        Vec::from_iter(padded.iter().map(|cells| &*cells[row])).join(GAP).trim_end().to_owned()
    };
    Vec::from_iter((0..padded.first().map_or(0, Vec::len)).map(line)).join("\n")
}
