//! Generates the opening book. Only the deepest positions are solved, and minimax gives the others.

use std::collections::{BTreeMap, HashSet};

use super::bitboard::Bitboard;
use super::book::{self, Book, Entry, position_of};
use super::layout::{Discs, Layout};
use super::solver::{Bounds, Solver};
use super::table::GrowingTable;
use crate::ai::budget::Budget;
use crate::ai::limits::SOLVING_MEMORY;
use crate::ai::{Limits, Stop};
use crate::engine::Rules;

/// Returns the book for the positions that follow the moves `opening`, given as columns, or `None`
/// if the run is stopped. The entries in `known` are reused. `solved` receives each newly solved
/// entry and the number of positions left to solve.
pub fn make_book<E>(
    opening: &[usize],
    known: &[Entry],
    limits: &Limits,
    stop: &Stop,
    solved: &mut dyn FnMut(Entry, usize) -> Result<(), E>,
) -> Result<Option<Vec<Entry>>, E> {
    let layout = &Layout::<u64>::new(Rules::FOUR_IN_A_ROW);
    let (mut table, budget) = (GrowingTable::default(), Budget::new(limits, stop));
    table.set_limit(limits.memory.unwrap_or(SOLVING_MEMORY));
    let (threads, progress) = (limits.thread_count(), &mut |_| ());
    let mut solver = Solver { layout, table: &mut table, book: Book::NONE, threads, progress };
    let drop = |discs: Discs<u64>, &column: &usize| {
        discs.after(layout.playable(discs.all()) & layout.columns[column])
    };
    let mut layers = layers(layout, opening.iter().fold(Discs { own: 0, other: 0 }, drop));
    layers
        .iter_mut()
        .for_each(|layer| layer.retain(|&discs| !solver.initial_bounds(discs).is_exact()));

    let mut entries = BTreeMap::from_iter(known.iter().map(|&entry| (position_of(entry), entry)));
    let mut deepest = layers.pop().unwrap_or_default();
    deepest.retain(|&discs| !entries.contains_key(&book::position(layout, discs).0));
    while let Some(discs) = deepest.pop() {
        let mut bounds = solver.initial_bounds(discs);
        if !solver.tighten_bounds(&mut bounds, Bounds::is_exact, &budget) {
            return Ok(None);
        }
        let entry = book::entry(layout, discs, bounds.lower, bounds.cell);
        solved(entry, deepest.len())?;
        entries.insert(position_of(entry), entry);
    }
    for layer in layers.into_iter().rev() {
        let deeper = Vec::from_iter(entries.values().copied());
        let score = |discs| match Book(&deeper).get(layout, discs) {
            Some((score, _)) => score,
            None => solver.initial_bounds(discs).lower,
        };
        for discs in layer {
            let moves = layout.playable(discs.all()).iter_cells();
            let scored =
                moves.map(|cell| (-score(discs.after(cell)), layout.centrality(cell), cell));
            let entry =
                scored.max().map(|(score, _, cell)| book::entry(layout, discs, score, cell));
            entries.extend(entry.map(|entry| (position_of(entry), entry)));
        }
    }
    Ok(Some(entries.into_values().collect()))
}

/// Returns the positions reachable from `start`, grouped by their number of discs. Neighbours in a
/// layer are similar, so each finds much of its proof in the transposition table.
fn layers(layout: &Layout<u64>, start: Discs<u64>) -> Vec<Vec<Discs<u64>>> {
    let (mut layers, mut seen) = (vec![vec![start]], HashSet::new());
    for _ in start.all().count()..book::MAX_DISCS {
        let children = layers[layers.len() - 1].iter().flat_map(|&discs| {
            let moves = layout.playable(discs.all()) & !layout.winning_moves(discs);
            moves.iter_cells().map(move |cell| discs.after(cell))
        });
        layers
            .push(children.filter(|&discs| seen.insert(book::position(layout, discs).0)).collect());
    }
    layers
}
