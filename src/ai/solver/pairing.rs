//! Pairing strategies: if every window holds one of some disjoint pairs of cells, the blocker
//! answers each cell of a pair with the other, and no window is ever filled.

use super::cells::Cells;
use super::windows::Windows;
use crate::ai::position::{FREE, Position, SquareSet, stone};
use crate::engine::{Rules, Side};

/// A set of windows, by their place in the list.
pub type WindowSet<const WORDS: usize = 1> = Cells<WORDS>;
/// At most four windows start at each point.
const MOST_SET_WORDS: usize = (4 * Rules::MAX_SIDE * Rules::MAX_SIDE).div_ceil(64);

/// The cells of a pairing. It is looked for greedily, so finding none proves nothing.
/// `through` is room for a set for each cell.
#[inline(always)]
pub fn find<const WORDS: usize>(
    windows: &Windows<WORDS>,
    through: &mut [WindowSet],
) -> Option<Cells<WORDS>> {
    if windows.0.len() <= 64 {
        through.fill(WindowSet::NONE);
        pair_greedily(&windows.0, through)
    } else {
        find_among_many(windows, through.len())
    }
}

fn find_among_many<const WORDS: usize>(
    windows: &Windows<WORDS>,
    cells: usize,
) -> Option<Cells<WORDS>> {
    // A pair lies in at most k - 1 windows, and in practice in far fewer. This spares a crowded board the search.
    let longest = windows.0.iter().map(|window| window.len()).max()?;
    let most_covered = windows.cells().len() / 2 * (longest - 1);
    match windows.0.len() {
        count if 3 * count > 2 * most_covered as usize => None,
        ..=256 => pair_greedily(&windows.0, &mut vec![WindowSet::<4>::NONE; cells]),
        _ => pair_greedily(&windows.0, &mut vec![WindowSet::<MOST_SET_WORDS>::NONE; cells]),
    }
}

#[inline(always)]
fn pair_greedily<const WORDS: usize, const SET_WORDS: usize>(
    windows: &[Cells<WORDS>],
    through: &mut [WindowSet<SET_WORDS>],
) -> Option<Cells<WORDS>> {
    let mut open = WindowSet::<SET_WORDS>::NONE;
    for (at, &window) in windows.iter().enumerate() {
        open.insert_if(true, at);
        for cell in window {
            through[cell].insert_if(true, at);
        }
    }
    let mut unpaired = Cells::<WORDS>::ALL;
    while !open.is_empty() {
        // The window with the fewest cells left goes first.
        let (mut tightest, mut fewest) = (0, u32::MAX);
        let (mut two_left, mut three_left) = (WindowSet::NONE, WindowSet::NONE);
        for at in open {
            let left = (windows[at] & unpaired).len();
            two_left.insert_if(left == 2, at);
            three_left.insert_if(left == 3, at);
            if left < fewest {
                (tightest, fewest) = (at, left);
            }
        }
        let mut best = None;
        let mut cells = windows[tightest] & unpaired;
        for first in cells {
            cells = cells - Cells::only(first);
            for second in cells {
                let covered = through[first] & through[second] & open;
                let robbed = ((through[first] | through[second]) & open) - covered;
                let merit = 4 * covered.len() as i32
                    - robbed.len() as i32
                    - (robbed & three_left).len() as i32;
                if (robbed & two_left).is_empty() && best.is_none_or(|(most, _, _)| merit > most) {
                    best = Some((merit, first, second));
                }
            }
        }
        let (_, first, second) = best?;
        open = open - (through[first] & through[second]);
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
