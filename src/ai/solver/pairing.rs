//! Pairing strategies: if every window holds one of some disjoint pairs of cells, the blocker
//! answers each cell of a pair with the other, and no window is ever filled.

use super::cells::Cells;
use super::windows::Windows;
use crate::ai::position::{FREE, Position, SquareSet, stone};
use crate::engine::Side;

/// A set of windows, by their place in the list.
type WindowSet = u64;

/// The cells of a pairing. It is looked for greedily, so finding none proves nothing.
#[inline(always)]
pub fn find<const WORDS: usize>(
    windows: &Windows<WORDS>,
    through: &mut [WindowSet],
) -> Option<Cells<WORDS>> {
    let windows = &windows.0[..];
    if windows.is_empty() || windows.len() > WindowSet::BITS as usize {
        return windows.is_empty().then_some(Cells::NONE);
    }
    through.fill(0);
    for (at, &window) in windows.iter().enumerate() {
        for cell in window {
            through[cell] |= 1 << at;
        }
    }
    let mut open = WindowSet::MAX >> (WindowSet::BITS as usize - windows.len());
    let mut unpaired = Cells::<WORDS>::ALL;
    while open != 0 {
        // The window with the fewest cells left goes first.
        let (mut tightest, mut fewest, mut rest) = (0, u32::MAX, open);
        let (mut two_left, mut three_left) = (0, 0);
        while rest != 0 {
            let at = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            let left = (windows[at] & unpaired).len();
            two_left |= WindowSet::from(left == 2) << at;
            three_left |= WindowSet::from(left == 3) << at;
            if left < fewest {
                (tightest, fewest) = (at, left);
            }
        }
        let mut best = None;
        let mut cells = windows[tightest] & unpaired;
        for first in cells {
            cells = cells - Cells::only(first);
            for second in cells {
                let (covered, robbed) = (
                    through[first] & through[second] & open,
                    (through[first] ^ through[second]) & open,
                );
                let merit = 4 * covered.count_ones() as i32
                    - robbed.count_ones() as i32
                    - (robbed & three_left).count_ones() as i32;
                if robbed & two_left == 0 && best.is_none_or(|(most, _, _)| merit > most) {
                    best = Some((merit, first, second));
                }
            }
        }
        let (_, first, second) = best?;
        open &= !(through[first] & through[second]);
        unpaired = unpaired - Cells::only(first) - Cells::only(second);
    }
    Some(Cells::ALL - unpaired)
}

/// Whether renju can never forbid X one of these squares, so long as X plays nowhere else.
pub fn is_free_of_fouls(position: &Position, paired: &SquareSet) -> bool {
    paired.iter().all(|square| {
        let mut threats = 0;
        for direction in 0..4 {
            let (mut room, mut stones) = (1, 0);
            for sign in [-1, 1] {
                let ray =
                    (1..=5).map(|distance| (distance, square.step(direction, sign * distance)));
                for (distance, other) in ray.take_while(|&(_, other)| {
                    [FREE, stone(Side::X)].contains(&position.content(other))
                }) {
                    room += 1;
                    stones += usize::from(
                        distance < 5 && (position.content(other) != FREE || paired.contains(other)),
                    );
                }
            }
            // An open three needs six cells; so does an overline, or two fours in one line.
            threats += match (room, stones) {
                (6.., 4..) => 2,
                (6.., 2..) | (5, 3..) => 1,
                _ => 0,
            };
        }
        threats < 2
    })
}
