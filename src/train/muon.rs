//! The Muon optimiser for the matrices of a dense layer: momentum whose singular values are all set
//! to about 1.
//!
//! A head's inputs are all positive and rise together, so its gradient is dominated by one
//! direction. Adam follows that direction until many units are never active again. Muon moves as far
//! in every direction.

use crate::ai::vector::{add_scaled, dot};

const MOMENTUM: f32 = 0.95;
/// The root mean square of the entries of a step at a learning rate of 1. It is about that of Adam's
/// steps, so that the two optimisers can share a rate.
const STEP_SIZE: f32 = 0.2;
/// The coefficients of the odd polynomial that each Newton-Schulz iteration applies to the singular
/// values. They are those that Keller Jordan published with the method.
const POLYNOMIAL: [f32; 3] = [3.4445, -4.775, 2.0315];
const ITERATIONS: usize = 5;

type Matrix<const ROWS: usize, const COLUMNS: usize> = [[f32; COLUMNS]; ROWS];

/// Updates `momentum` with `gradient`. Returns the step to subtract from the weights at a learning
/// rate of 1.
#[inline(always)]
pub fn step<const ROWS: usize, const COLUMNS: usize>(
    gradient: &Matrix<ROWS, COLUMNS>,
    momentum: &mut Matrix<ROWS, COLUMNS>,
) -> Matrix<ROWS, COLUMNS> {
    let mut step = *gradient;
    for (step, momentum) in step.as_flattened_mut().iter_mut().zip(momentum.as_flattened_mut()) {
        *momentum = MOMENTUM * *momentum + *step;
        *step += MOMENTUM * *momentum;
    }
    orthogonalise(&mut step);
    scale(&mut step, STEP_SIZE * (ROWS.max(COLUMNS) as f32).sqrt());
    step
}

/// Brings the singular values of `matrix` near to 1, and keeps its singular vectors.
#[inline(always)]
fn orthogonalise<const ROWS: usize, const COLUMNS: usize>(matrix: &mut Matrix<ROWS, COLUMNS>) {
    let norm = matrix.iter().map(|row| dot(row, row)).sum::<f32>().sqrt();
    scale(matrix, 1.0 / (norm + 1e-7));
    let [linear, cubic, quintic] = POLYNOMIAL;
    for _ in 0..ITERATIONS {
        let mut gram = [[0.0; COLUMNS]; COLUMNS];
        for (at, sums) in gram.iter_mut().enumerate() {
            for row in matrix.iter() {
                add_scaled(sums, row, row[at]);
            }
        }
        let mut factor = product(&gram, &gram);
        scale(&mut factor, quintic);
        for (at, row) in factor.iter_mut().enumerate() {
            add_scaled(row, &gram[at], cubic);
            row[at] += linear;
        }
        *matrix = product(matrix, &factor);
    }
}

#[inline(always)]
fn product<const ROWS: usize, const COLUMNS: usize>(
    left: &Matrix<ROWS, COLUMNS>,
    right: &Matrix<COLUMNS, COLUMNS>,
) -> Matrix<ROWS, COLUMNS> {
    let mut product = [[0.0; COLUMNS]; ROWS];
    for (sums, left) in product.iter_mut().zip(left) {
        for (&factor, row) in left.iter().zip(right) {
            add_scaled(sums, row, factor);
        }
    }
    product
}

#[inline(always)]
fn scale<const ROWS: usize, const COLUMNS: usize>(matrix: &mut Matrix<ROWS, COLUMNS>, factor: f32) {
    matrix.as_flattened_mut().iter_mut().for_each(|entry| *entry *= factor);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weak_direction_gets_about_as_long_a_step_as_a_strong_one() {
        let mut gradient = [[0.0; 8]; 16];
        (gradient[3][0], gradient[9][5]) = (100.0, -1.0);
        let step = step(&gradient, &mut [[0.0; 8]; 16]);
        assert!((0.5..2.0).contains(&(-step[9][5] / step[3][0])), "{step:?}");
        assert_eq!(step.as_flattened().iter().filter(|&&entry| entry != 0.0).count(), 2);
        assert_eq!(super::step(&[[0.0; 8]; 16], &mut [[0.0; 8]; 16]), [[0.0; 8]; 16]);
    }
}
