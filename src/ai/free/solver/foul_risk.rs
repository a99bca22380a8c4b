//! Tells whether a defender who has fouls is sure to be allowed a block, now or later.
//!
//! The test is cautious: it counts every line that looks like a three or a four. More stones of the
//! defender can only add such lines, and more stones of the attacker can only remove them. So a
//! point that is safe with all the stones that the defender might place is safe with any of them.

use super::cells::Cells;
use super::layout::Layout;
use crate::engine::grid::{Cell, DIRECTIONS, Grid};
use crate::engine::{Fouls, Game, Point, Side};

/// The number of cells on each side of a point that can take part in its foul.
const REACH: usize = 5;
const SPAN: usize = 2 * REACH + 1;
/// The stones of the fouls that lie on one line: an overline, and the three double fours.
const ONE_LINE_FOULS: [u16; 4] = [0b111111, 0b1011101, 0b11011011, 0b111010111];

/// The cells along one line through a point, as they are at the root. Bit [`REACH`] of each mask is
/// the point itself.
#[derive(Clone)]
struct Span<const WORDS: usize> {
    /// The defender's stones.
    own: u16,
    /// The cells that are on the board and hold no stone of the attacker.
    room: u16,
    /// The bit and the cell number of each other free cell.
    free: Vec<(u16, usize)>,
    /// The same free cells, as a set.
    cells: Cells<WORDS>,
}

/// What a stone may make along one line.
#[derive(Clone, Copy, Default)]
struct LineRisk {
    three: bool,
    four: bool,
    /// An overline, or two fours.
    foul: bool,
}

/// The lines through every cell, for a defender who has fouls.
#[derive(Clone)]
pub struct FoulRisk<const WORDS: usize> {
    /// Whether an overline and a double four are fouls, besides a double three.
    forbids_all: bool,
    spans: Vec<[Span<WORDS>; 4]>,
}

/// The stones that were played since the root, or that may yet be played.
#[derive(Clone, Copy)]
pub struct Stones<'a, const WORDS: usize> {
    pub attacker: Cells<WORDS>,
    pub defender: Cells<WORDS>,
    /// Pairs of cells, of each of which the defender may come to hold one cell.
    pub pairs: &'a [Cells<WORDS>],
}

impl<const WORDS: usize> Span<WORDS> {
    fn new(
        game: &Game,
        layout: &Layout,
        point: Point,
        direction: (isize, isize),
        defender: Side,
    ) -> Self {
        let (mut own, mut room, mut free) = (1 << REACH, 1 << REACH, Vec::new());
        for at in (0..SPAN).filter(|&at| at != REACH) {
            let Some(there) = point.step(direction, at as isize - REACH as isize) else { continue };
            match game.cell(there) {
                Cell::Free => free.push((1 << at, layout.cell(there))),
                Cell::Stone(side) if side == defender => own |= 1 << at,
                Cell::Stone(_) | Cell::Wall => continue,
            }
            room |= 1 << at;
        }
        Span { own, room, cells: free.iter().map(|it| it.1).collect(), free }
    }

    /// Returns the mask of those of `cells` that lie on this line.
    fn mask(&self, cells: Cells<WORDS>) -> u16 {
        self.free.iter().fold(0, |all, &(bit, cell)| all | (bit * u16::from(cells.contains(cell))))
    }

    /// Returns the defender's stones on this line, and the cells without a stone of the attacker.
    fn own_and_room(&self, stones: Stones<WORDS>) -> (u16, u16) {
        (self.own | self.mask(stones.defender), self.room & !self.mask(stones.attacker))
    }
}

impl<const WORDS: usize> FoulRisk<WORDS> {
    /// Returns `None` if `defender` has no fouls.
    pub fn new(game: &Game, layout: &Layout, defender: Side) -> Option<Self> {
        let forbids_all = match game.rules().rule().fouls(defender) {
            Fouls::None => return None,
            Fouls::Renju => true,
            Fouls::DoubleThree => false,
        };
        let spans = |&point| DIRECTIONS.map(|it| Span::new(game, layout, point, it, defender));
        Some(FoulRisk { forbids_all, spans: layout.points.iter().map(spans).collect() })
    }

    /// Returns whether the defender's move on `cell` is no foul, and keeps the pairs free of fouls.
    pub fn allows_move(&self, cell: usize, stones: Stones<WORDS>) -> bool {
        let later = Stones { defender: stones.defender | Cells::only(cell), ..stones };
        self.is_safe(cell, stones, stones.pairs.iter().copied().collect())
            && self.allows_pairs(Cells::only(cell), later)
    }

    /// Returns whether the pairing strategy of `stones.pairs` can never meet a foul, given that it
    /// cannot without the `new` cells, which are a pair or a stone of the defender.
    ///
    /// The defender answers an attack on a cell of a pair with its partner. After any other move it
    /// takes a cell of an untouched pair, so each pair needs one cell that is safe in any case.
    pub fn allows_pairs(&self, new: Cells<WORDS>, stones: Stones<WORDS>) -> bool {
        let paired: Cells<WORDS> = stones.pairs.iter().copied().collect();
        let spans = new.into_iter().flat_map(|cell| &self.spans[cell]);
        let affected = new | spans.map(|span| span.cells).collect();
        stones.pairs.iter().rev().filter(|&&pair| !(pair & affected).is_empty()).all(|&pair| {
            let is_safe =
                |cell, attacker| self.is_safe(cell, Stones { attacker, ..stones }, paired - pair);
            let mut risky = pair.into_iter().filter(|&cell| !is_safe(cell, stones.attacker));
            risky.next().is_none_or(|cell| {
                is_safe(cell, stones.attacker | (pair - Cells::only(cell)))
                    && risky.next().is_none()
            })
        })
    }

    /// Returns how near a stone on `cell` comes to fours: for each line, the most other stones of
    /// the defender in one window, plus one if there is a window at all. It only orders the work.
    pub fn exposure(&self, cell: usize, stones: Stones<WORDS>) -> u32 {
        let on_line = |span: &Span<WORDS>| {
            let (own, room) = span.own_and_room(stones);
            most_towards_a_five(own, room)
        };
        self.spans[cell].iter().map(on_line).sum()
    }

    /// Returns whether a move on `cell` is no foul, even if the defender holds any `paired` cells.
    fn is_safe(&self, cell: usize, stones: Stones<WORDS>, paired: Cells<WORDS>) -> bool {
        let (mut threes, mut fours) = (0, 0);
        for span in &self.spans[cell] {
            if span.own.count_ones() + (span.cells & (stones.defender | paired)).len() < 3 {
                continue;
            }
            let (own, room) = span.own_and_room(stones);
            let (own, on_the_line) = (own | span.mask(paired), span.cells & paired);
            // The defender gets only one cell of a pair that lies on this line.
            let risk = match stones.pairs.iter().find(|&&pair| pair & on_the_line == pair) {
                Some(pair) => {
                    let without = |cell| LineRisk::of(own & !span.mask(Cells::only(cell)), room);
                    pair.into_iter().map(without).fold(LineRisk::default(), LineRisk::or)
                }
                None => LineRisk::of(own, room),
            };
            threes += u8::from(risk.three);
            fours += u8::from(risk.four) + u8::from(risk.foul) * 2;
        }
        threes < 2 && (fours < 2 || !self.forbids_all)
    }
}

/// Returns the most of the stones `own` that lie in one window through the middle of a span.
fn most_towards_a_five(own: u16, room: u16) -> u32 {
    let windows = (1..=REACH).map(|start| 0b11111 << start).filter(|window| window & !room == 0);
    windows.map(|window: u16| (own & window).count_ones()).max().unwrap_or(0)
}

impl LineRisk {
    /// Returns what the stones `own`, or any part of them, may make through the middle of a span.
    fn of(own: u16, room: u16) -> LineRisk {
        let has_room = |cells: u16| cells & !room == 0;
        let fits = |stones: u16| {
            let length = stones.ilog2() as usize + 1;
            (0..=SPAN - length).any(|start| {
                has_room(((1 << length) - 1) << start) && (stones << start) & !own == 0
            })
        };
        LineRisk {
            three: (1..REACH).any(|start| {
                has_room(0b111111 << start) && (own & 0b011110 << start).count_ones() >= 3
            }),
            four: most_towards_a_five(own, room) >= 4,
            foul: own.count_ones() >= 5 && ONE_LINE_FOULS.into_iter().any(fits),
        }
    }

    fn or(self, other: LineRisk) -> LineRisk {
        LineRisk {
            three: self.three | other.three,
            four: self.four | other.four,
            foul: self.foul | other.foul,
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::SliceRandom};

    use super::*;
    use crate::engine::testing::rules;
    use crate::engine::{Rule, fouls};

    #[test]
    fn no_way_of_playing_a_safe_pairing_meets_a_foul() {
        let (mut rng, mut verdicts) = (SmallRng::seed_from_u64(1), [0, 0]);
        for rule in [Rule::Renju, Rule::Omok].into_iter().cycle().take(3_000) {
            let board = rules(9, 6, 5, rule);
            let mut points = Vec::from_iter(board.points());
            points.shuffle(&mut rng);
            let (pairs, rest) = points.split_at(8);
            let side = |at: usize| if at.is_multiple_of(4) { Side::O } else { Side::X };
            let stones = rest[..rng.random_range(8..28)].iter().enumerate();
            let stones = Vec::from_iter(stones.map(|(at, &point)| (point, side(at))));
            // Half of the stones are in the root, and the others are played after it.
            let (early, late) = stones.split_at(stones.len() / 2);
            let root = Game::unvalidated(board, early);
            let layout = Layout::new(&root);
            let played = |side| -> Cells<1> {
                late.iter().filter(|it| it.1 == side).map(|it| layout.cell(it.0)).collect()
            };
            let cells = |pair: &[Point]| pair.iter().map(|&it| layout.cell(it)).collect();
            let paired = &Vec::from_iter(pairs.chunks(2).map(cells));
            let risk = FoulRisk::new(&root, &layout, Side::X).unwrap();
            let future =
                Stones { attacker: played(Side::O), defender: played(Side::X), pairs: paired };
            let is_safe = (1..=4).all(|count| {
                risk.allows_pairs(paired[count - 1], Stones { pairs: &paired[..count], ..future })
            });
            verdicts[usize::from(is_safe)] += 1;
            // Each pair is untouched, or X holds one of its cells.
            for choices in (0..3usize.pow(4)).filter(|_| is_safe) {
                let choice = |pair: usize| choices / 3usize.pow(pair as u32) % 3;
                let held = (0..4).filter(|&it| choice(it) < 2).map(|it| pairs[2 * it + choice(it)]);
                let now = [stones.clone(), held.map(|it| (it, Side::X)).collect()].concat();
                let is_legal = |point, attack: Option<Point>| {
                    let all =
                        [now.clone(), Vec::from_iter(attack.map(|it| (it, Side::O)))].concat();
                    fouls::foul(&Game::unvalidated(board, &all), rule, Side::X, point).is_none()
                };
                for pair in (0..4).filter(|&it| choice(it) == 2) {
                    let (a, b) = (pairs[2 * pair], pairs[2 * pair + 1]);
                    assert!(is_legal(a, Some(b)) && is_legal(b, Some(a)), "{a} {b} in {now:?}");
                    assert!(is_legal(a, None) || is_legal(b, None), "{a} {b} in {now:?}");
                }
            }
        }
        assert!(verdicts.iter().all(|&count| count > 500), "{verdicts:?}");
    }
}
