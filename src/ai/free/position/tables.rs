//! The look-up tables of shapes and threats, which are generated on first use.

use std::sync::OnceLock;

use strum::EnumCount;

use super::shape::{Star, WALL, WinCondition, stone};
use super::threats::Threats;
use crate::engine::{Fouls, Rule, Rules, Side};

/// The largest reach that has a shape table. Longer lines have too many patterns, so their shapes
/// are calculated when needed.
pub const MAX_REACH: usize = 5;

/// The threats of every combination of four shapes, indexed by the bits of a `Star`.
pub type ThreatTable = [Threats; 1 << 16];

/// Returns the threat table for a side that has these `fouls`.
pub fn threats(fouls: Fouls) -> &'static ThreatTable {
    static TABLES: [OnceLock<Box<ThreatTable>>; Fouls::COUNT] =
        [const { OnceLock::new() }; Fouls::COUNT];
    TABLES[fouls as usize].get_or_init(|| Star::tabulate(|shapes| Threats::of(shapes, fouls)))
}

/// Returns the shape table for `rules`, or `None` if `reach` is too large.
///
/// The index is a stretch of `2 * reach + 1` cells, at two bits a cell. The entry has X's shape at
/// the middle cell in its low four bits, and O's in the high. Both are dead if the middle is not
/// free.
pub fn shapes(rules: Rules, reach: usize) -> Option<&'static [u8]> {
    type LazyShapes = OnceLock<Vec<u8>>;
    static TABLES: [[LazyShapes; Rule::ALL.len()]; MAX_REACH + 1] =
        [const { [const { OnceLock::new() }; Rule::ALL.len()] }; MAX_REACH + 1];
    let slot = &TABLES.get(reach)?[rules.rule() as usize];
    Some(slot.get_or_init(|| generate(rules, reach)))
}

fn generate(rules: Rules, reach: usize) -> Vec<u8> {
    let halves = 1usize << (2 * reach);
    let mut table = vec![0; halves * halves * 4];
    for side in Side::BOTH {
        let goal = WinCondition::new(rules, side);
        // A side sees half a line only up to the first block, so few halves differ, and each pair
        // of visible halves is classified once. The lowest bit says whether a wall ends the half.
        let seen = |half: usize, place: &dyn Fn(usize) -> usize| {
            let cells = (0..reach).map(|distance| (half >> (2 * place(distance))) as u8 & 3);
            let is_open = |cell: &u8| cell & stone(side.opponent()) == 0;
            let ends_in_a_wall = cells.clone().find(|cell| !is_open(cell)) == Some(WALL);
            let open = cells.take_while(is_open);
            open.fold(1, |code, cell| code << 1 | usize::from(cell != 0)) << 1
                | usize::from(ends_in_a_wall)
        };
        let lows: Vec<usize> =
            (0..halves).map(|half| seen(half, &|distance| reach - 1 - distance)).collect();
        let mut known = [[u8::MAX; 4 << MAX_REACH]; 4 << MAX_REACH];
        for high in 0..halves {
            let known = &mut known[seen(high, &|distance| distance)];
            let first = high * halves * 4;
            for (low, entry) in table[first..][..halves].iter_mut().enumerate() {
                let shape = &mut known[lows[low]];
                if *shape == u8::MAX {
                    *shape = goal
                        .shape(|steps| ((first + low) >> (2 * (reach as isize + steps))) as u8 & 3)
                        as u8;
                }
                *entry |= *shape << (4 * side.index());
            }
        }
    }
    table
}
