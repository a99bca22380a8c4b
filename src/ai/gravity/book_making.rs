//! Computing the opening book, the deepest positions first, so that the others follow from them.

use std::collections::{BTreeMap, HashSet};

use super::bits::Bits;
use super::book::{self, Book, Entry, position_of};
use super::frame::{Discs, Frame};
use super::solver::{Bounds, Solver};
use super::table::Growing;
use crate::ai::budget::Budget;
use crate::ai::limits::SOLVING_MEMORY;
use crate::ai::{Limits, Stop};
use crate::engine::Rules;

/// The book for the positions after these `opening` columns, or `None` after `stop`. The entries in
/// `known` are kept, and `solved` gets each new one that took a search, with how many are left.
pub fn make_book<E>(
    opening: &[usize],
    known: &[Entry],
    limits: &Limits,
    stop: &Stop,
    solved: &mut dyn FnMut(Entry, usize) -> Result<(), E>,
) -> Result<Option<Vec<Entry>>, E> {
    let frame = &Frame::<u64>::new(Rules::FOUR_IN_A_ROW);
    let (mut table, budget) = (Growing::default(), Budget::new(limits, stop));
    table.limit(limits.memory.unwrap_or(SOLVING_MEMORY));
    let (threads, progress) = (limits.thread_count(), &mut |_| ());
    let mut solver = Solver { frame, table: &mut table, book: Book::NONE, threads, progress };
    let drop = |discs: Discs<u64>, &column: &usize| {
        discs.after(frame.playable(discs.all()) & frame.columns[column])
    };
    let mut layers = layers(frame, opening.iter().fold(Discs { own: 0, other: 0 }, drop));
    layers
        .iter_mut()
        .for_each(|layer| layer.retain(|&discs| !solver.first_bounds(discs).is_exact()));

    let mut entries = BTreeMap::from_iter(known.iter().map(|&entry| (position_of(entry), entry)));
    let mut deepest = layers.pop().unwrap_or_default();
    deepest.retain(|&discs| !entries.contains_key(&book::position(frame, discs).0));
    while let Some(discs) = deepest.pop() {
        let mut bounds = solver.first_bounds(discs);
        if !solver.narrow(&mut bounds, Bounds::is_exact, &budget) {
            return Ok(None);
        }
        let entry = book::entry(frame, discs, bounds.least, bounds.cell);
        solved(entry, deepest.len())?;
        entries.insert(position_of(entry), entry);
    }
    for layer in layers.into_iter().rev() {
        let deeper = Vec::from_iter(entries.values().copied());
        let score = |discs| match Book(&deeper).get(frame, discs) {
            Some((score, _)) => score,
            None => solver.first_bounds(discs).least,
        };
        for discs in layer {
            let moves = frame.playable(discs.all()).each();
            let scored =
                moves.map(|cell| (-score(discs.after(cell)), frame.centrality(cell), cell));
            let entry = scored.max().map(|(score, _, cell)| book::entry(frame, discs, score, cell));
            entries.extend(entry.map(|entry| (position_of(entry), entry)));
        }
    }
    Ok(Some(entries.into_values().collect()))
}

/// The positions that can follow, by their number of discs. Neighbours in a layer are alike, so each
/// finds much of its proof in the table.
fn layers(frame: &Frame<u64>, start: Discs<u64>) -> Vec<Vec<Discs<u64>>> {
    let (mut layers, mut seen) = (vec![vec![start]], HashSet::new());
    for _ in start.all().count()..book::MOST_DISCS {
        let children = layers[layers.len() - 1].iter().flat_map(|&discs| {
            let moves = frame.playable(discs.all()) & !frame.wins(discs);
            moves.each().map(move |cell| discs.after(cell))
        });
        layers
            .push(children.filter(|&discs| seen.insert(book::position(frame, discs).0)).collect());
    }
    layers
}
