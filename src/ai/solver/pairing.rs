//! Pairing strategies: if every window holds one of some disjoint pairs of cells, the blocker
//! answers each cell of a pair with the other, and no window is ever filled.

use super::cells::Cells;
use super::windows::Windows;

/// A set of windows, by their place in the list.
type WindowSet = u64;

/// Looks for a pairing greedily, so `false` proves nothing.
#[inline(always)]
pub fn exists<const WORDS: usize>(windows: &Windows<WORDS>, through: &mut [WindowSet]) -> bool {
    let windows = &windows.0[..];
    if windows.is_empty() || windows.len() > WindowSet::BITS as usize {
        return windows.is_empty();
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
        let Some((_, first, second)) = best else { return false };
        open &= !(through[first] & through[second]);
        unpaired = unpaired - Cells::only(first) - Cells::only(second);
    }
    true
}
