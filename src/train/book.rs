//! Generates the opening book for gravity, in a run that can be interrupted and resumed.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use crate::ai::gravity::make_book;
use crate::ai::{Limits, Stop};
use crate::sys::atomic_file::{self, Readers};

/// Appends each position to `output` as it is solved, and sorts the file into a book at the end.
/// `progress` is called with the number of positions left.
pub fn book(
    output: &Path,
    limits: &Limits,
    stop: &Stop,
    progress: &mut dyn FnMut(usize),
) -> anyhow::Result<()> {
    let (mut file, mut known) =
        (File::options().read(true).append(true).create(true).open(output)?, Vec::new());
    file.read_to_end(&mut known)?;
    // If an earlier run was killed, its last entry may be incomplete.
    let (known, _) = known.as_chunks();
    file.set_len(size_of_val(known) as u64)?;
    let entries = make_book(&[], known, limits, stop, &mut |entry, left| {
        progress(left);
        file.write_all(&entry)
    })?;
    let entries =
        entries.ok_or(anyhow::anyhow!("interrupted; the same command goes on from here"))?;
    Ok(atomic_file::replace(output, entries.as_flattened(), Readers::Usual)?)
}
