//! How much work it will take to prove that the defender holds the blocking game after each move.
//! A small network estimates it; `inarow train effort` fits that to the solver's own searches.
//!
//! Each cell adds up a row for each window and each run that it lies in, and what is positive in
//! the sum is its features. Nothing here depends on the board or on k, and nothing decides a value.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};

use super::cells::Cells;
use super::windows::Windows;
use crate::ai::free::eval::layer::Layer;
use crate::ai::vector::{add_scaled, dot};

pub const CHANNELS: usize = 16;
pub type Row = [f32; CHANNELS];

/// Beyond these, windows and runs count as alike.
const LONGEST_WINDOW: usize = 8;
const WIDEST_RUN: usize = 6;
const LONGEST_RUN: usize = 4;
/// A cell is not in the window before, or that one is shorter, as long, or longer.
const WINDOW_ROWS: usize = 4 * LONGEST_WINDOW;
const ROWS: usize = WINDOW_ROWS + WIDEST_RUN * LONGEST_RUN;
/// The features summed over the cells are scaled by this.
pub const POOL_SCALE: f32 = 1.0 / 8.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Effort {
    pub rows: [Row; ROWS],
    pub bias: Row,
    /// For the attacker's moves, and for the defender's.
    pub heads: [EffortHead; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct EffortHead {
    pub hidden: Layer<CHANNELS, CHANNELS>,
    pub of_hidden: Row,
    pub of_pooled: Row,
    pub of_cell: Row,
}

impl EffortHead {
    /// What all moves share of the logarithm of the work, to base two.
    #[inline(always)]
    pub fn of_position(&self, pooled: &Row) -> f32 {
        dot(pooled, &self.of_pooled) + dot(&self.hidden.activate(pooled), &self.of_hidden)
    }

    /// What the move at a cell with these features adds to that.
    #[inline(always)]
    pub fn of_move(&self, features: &Row) -> f32 {
        dot(features, &self.of_cell)
    }
}

impl Effort {
    pub fn embedded() -> &'static Effort {
        static BYTES: &[u8; size_of::<Effort>()] =
            include_bytes!("../../../../assets/weights/effort.bin");
        static EFFORT: LazyLock<Effort> = LazyLock::new(|| {
            let mut effort = Effort::zeroed();
            for (weight, &bytes) in effort.weights_mut().iter_mut().zip(BYTES.as_chunks().0) {
                *weight = f32::from_le_bytes(bytes);
            }
            effort
        });
        &EFFORT
    }

    /// In the order of the file, which holds nothing else.
    pub fn weights_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    /// Sets the features of each cell that lies in a window, and returns their scaled sum.
    #[inline(always)]
    pub fn read<const WORDS: usize>(&self, windows: &Windows<WORDS>, features: &mut [Row]) -> Row {
        features.fill(self.bias);
        for_each_input(
            windows,
            #[inline(always)]
            |cell, row| add_scaled(&mut features[cell], &self.rows[row], 1.0),
        );
        let mut pooled = [0.0; CHANNELS];
        for cell in windows.cells() {
            let features = &mut features[cell];
            features.iter_mut().for_each(|sum| *sum = if *sum > 0.0 { *sum } else { 0.0 });
            add_scaled(&mut pooled, features, POOL_SCALE);
        }
        pooled
    }
}

/// Visits each cell with each row that it adds.
#[inline(always)]
pub fn for_each_input<const WORDS: usize>(
    windows: &Windows<WORDS>,
    mut visit: impl FnMut(usize, usize),
) {
    let mut previous = Cells::NONE;
    for &window in &windows.0 {
        let first_row = 4 * ((window.len() as usize).clamp(1, LONGEST_WINDOW) - 1);
        let step = (previous.len().cmp(&window.len()) as isize + 2) as usize;
        for cell in window {
            visit(cell, first_row + step * usize::from(previous.contains(cell)));
        }
        previous = window;
    }
    for run in windows.runs() {
        let width = (run.common.len() as usize).clamp(1, WIDEST_RUN);
        let row =
            WINDOW_ROWS + (width - 1) * LONGEST_RUN + (run.end - run.start).clamp(1, LONGEST_RUN)
                - 1;
        for cell in run.common {
            visit(cell, row);
        }
    }
}
