//! A small network that estimates, for each move of the blocking game, the work to prove that the
//! defender holds. `inarow train effort` fits it to the solver's own searches.
//!
//! Each cell sums one row of weights for every window and every run (consecutive windows with cells
//! in common) that contains it. The cell's features are that sum after a ReLU. The network is
//! independent of the board size and k, and it never decides a result.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};

use super::cells::Cells;
use super::windows::Windows;
use crate::ai::free::eval::layer::Layer;
use crate::ai::vector::{add_scaled, dot};

pub const CHANNELS: usize = 16;
pub type Row = [f32; CHANNELS];

/// Windows that lack more cells than this share the same rows.
const MAX_WINDOW_CELLS: usize = 8;
/// Runs with more common cells than this share the same rows.
const MAX_RUN_CELLS: usize = 6;
/// Runs of more windows than this share the same rows.
const MAX_RUN_WINDOWS: usize = 4;
/// The number of rows for windows. Each window length has four: the cell is not in the previous
/// window, or it is and that window is shorter, equally long or longer.
const WINDOW_ROWS: usize = 4 * MAX_WINDOW_CELLS;
const ROWS: usize = WINDOW_ROWS + MAX_RUN_CELLS * MAX_RUN_WINDOWS;
/// The factor applied to the sum of the features over all cells.
pub const POOL_SCALE: f32 = 1.0 / 8.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct EffortNetwork {
    pub rows: [Row; ROWS],
    pub bias: Row,
    /// The heads for the attacker's moves and for the defender's moves.
    pub heads: [EffortHead; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct EffortHead {
    pub hidden: Layer<CHANNELS, CHANNELS>,
    pub hidden_weights: Row,
    pub pooled_weights: Row,
    pub cell_weights: Row,
}

impl EffortHead {
    /// Returns the part of the base-2 logarithm of the work that is common to all moves.
    #[inline(always)]
    pub fn position_term(&self, pooled: &Row) -> f32 {
        dot(pooled, &self.pooled_weights) + dot(&self.hidden.activate(pooled), &self.hidden_weights)
    }

    /// Returns the part of the base-2 logarithm of the work that depends on the move, from the
    /// features of its cell.
    #[inline(always)]
    pub fn move_term(&self, features: &Row) -> f32 {
        dot(features, &self.cell_weights)
    }
}

impl EffortNetwork {
    pub fn embedded() -> &'static EffortNetwork {
        static BYTES: &[u8; size_of::<EffortNetwork>()] =
            include_bytes!("../../../../assets/weights/effort.bin");
        static EFFORT: LazyLock<EffortNetwork> = LazyLock::new(|| {
            let mut effort = EffortNetwork::zeroed();
            for (weight, &bytes) in effort.weights_mut().iter_mut().zip(BYTES.as_chunks().0) {
                *weight = f32::from_le_bytes(bytes);
            }
            effort
        });
        &EFFORT
    }

    /// Returns all weights in the order of the weights file, which contains nothing else.
    pub fn weights_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    /// Sets the features of each cell that lies in a window, and returns their scaled sum.
    #[inline(always)]
    pub fn pool_features<const WORDS: usize>(
        &self,
        windows: &Windows<WORDS>,
        features: &mut [Row],
    ) -> Row {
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

/// Calls `visit(cell, row)` for every row of weights that each cell sums.
#[inline(always)]
pub fn for_each_input<const WORDS: usize>(
    windows: &Windows<WORDS>,
    mut visit: impl FnMut(usize, usize),
) {
    let mut previous = Cells::NONE;
    for &window in &windows.0 {
        let first_row = 4 * ((window.len() as usize).clamp(1, MAX_WINDOW_CELLS) - 1);
        let step = (previous.len().cmp(&window.len()) as isize + 2) as usize;
        for cell in window {
            visit(cell, first_row + step * usize::from(previous.contains(cell)));
        }
        previous = window;
    }
    for run in windows.runs() {
        let width = (run.common.len() as usize).clamp(1, MAX_RUN_CELLS);
        let row = WINDOW_ROWS
            + (width - 1) * MAX_RUN_WINDOWS
            + (run.end - run.start).clamp(1, MAX_RUN_WINDOWS)
            - 1;
        for cell in run.common {
            visit(cell, row);
        }
    }
}
