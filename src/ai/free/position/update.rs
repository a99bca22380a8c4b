//! Makes and takes back moves, updating the shapes and threats of the squares around them.

use super::placed::{PlacedStone, SPAN_REACH};
use super::shape::{FREE, Shape, WALL, stone};
use super::square::{STRIDE, Square, each_direction, steps_to};
use super::tables::MAX_REACH;
use super::{O_TO_MOVE_KEY, Position, cell_key};
use crate::engine::Side;
use crate::sys::hashing::scatter;

/// The offset in memory of X's byte, the low one, within a square's threats.
const X_BYTE: usize = cfg!(target_endian = "big") as usize;

impl Position {
    /// Places a stone of the side to move on a free square. The move must not win: callers detect a
    /// win from the square's threats instead of making it.
    pub fn make(&mut self, square: Square) {
        self.vectors.run(
            #[inline(always)]
            || self.place(square),
        );
    }

    #[inline(always)]
    fn place(&mut self, square: Square) {
        debug_assert_eq!(self.content(square), FREE);
        if self.ply == self.history.len() {
            self.history.push(PlacedStone::SPARE);
        }
        let side = self.to_move;
        let spans = [
            self.lines.stretch(square, 0, SPAN_REACH),
            self.lines.stretch(square, 1, SPAN_REACH),
            self.lines.stretch(square, 2, SPAN_REACH),
            self.lines.stretch(square, 3, SPAN_REACH),
        ];
        let placed = &mut self.history[self.ply];
        (placed.square, placed.side, placed.spans, placed.summary) =
            (square, side, spans, self.summary);
        placed.centre = (self.stars[square.index()], self.threats[square.index()]);
        (self.stars[square.index()], self.threats[square.index()]) = (0, 0);
        self.toggle(square, side);
        self.free.remove(square);
        self.stones.insert(square);
        self.free_count -= 1;
        match (self.shape_table, self.reach) {
            (Some(table), 2) => self.look_up_neighbours::<2>(table),
            (Some(table), 3) => self.look_up_neighbours::<3>(table),
            (Some(table), 4) => self.look_up_neighbours::<4>(table),
            (Some(table), _) => self.look_up_neighbours::<MAX_REACH>(table),
            (None, _) => self.recount_neighbours(square),
        }
        self.summary = self.summarise();
        self.ply += 1;
    }

    /// Takes back the last move made.
    pub fn unmake(&mut self) {
        self.ply -= 1;
        let PlacedStone { square, side, summary, centre, .. } = self.history[self.ply];
        (self.stars[square.index()], self.threats[square.index()]) = centre;
        self.summary = summary;
        self.toggle(square, side);
        self.free.insert(square);
        self.stones.remove(square);
        self.free_count += 1;
        match (self.shape_table, self.reach) {
            (Some(_), 2) => self.restore_neighbours::<2>(),
            (Some(_), 3) => self.restore_neighbours::<3>(),
            (Some(_), 4) => self.restore_neighbours::<4>(),
            (Some(_), _) => self.restore_neighbours::<MAX_REACH>(),
            (None, _) => self.recount_neighbours(square),
        }
    }

    /// Gives the turn to the other side. A second call takes the pass back.
    pub fn pass(&mut self) {
        self.key ^= O_TO_MOVE_KEY;
        self.to_move = self.to_move.opponent();
    }

    /// Adds or removes a stone. This is the only place that changes the stones, so the key and the
    /// side to move always agree with them.
    #[inline(always)]
    fn toggle(&mut self, square: Square, side: Side) {
        self.lines.flip(square, stone(side));
        self.key ^= cell_key(square, stone(side)) ^ O_TO_MOVE_KEY;
        self.to_move = self.to_move.opponent();
    }

    /// Updates the last move's neighbours from the shape table, and saves their old values. Stones
    /// and walls are looked up too and come out as zero, which costs less than a branch.
    #[inline(always)]
    fn look_up_neighbours<const REACH: usize>(&mut self, table: &[u8]) {
        let table = &table[..1 << (4 * REACH + 2)];
        let [x_threats, o_threats] = self.threat_tables;
        let placed = &mut self.history[self.ply];
        let (square, added) = (placed.square, u64::from(stone(placed.side)) << (2 * SPAN_REACH));
        // Every square is read before any is written. Otherwise the processor suspects each read of
        // depending on the writes before it, and waits for their look-ups.
        each_direction(
            #[inline(always)]
            |direction| {
                for neighbour in 0..2 * REACH {
                    let at = square.step(direction, steps_to(neighbour, REACH)).index();
                    placed.stars[direction][neighbour] = self.stars[at];
                    placed.threats[direction][neighbour] = self.threats[at];
                }
            },
        );
        let (spans, old_stars) = (placed.spans, placed.stars);
        each_direction(
            #[inline(always)]
            |direction| {
                let span = spans[direction] | added;
                let (mask, spread) = (0x000f_000f << (4 * direction), 0x1001 << (4 * direction));
                for (neighbour, old) in old_stars[direction][..2 * REACH].iter().enumerate() {
                    let steps = steps_to(neighbour, REACH);
                    let at = square.step(direction, steps).index();
                    let stretch = span >> (2 * ((SPAN_REACH - REACH) as isize + steps));
                    let nibbles = u32::from(table[stretch as usize & (table.len() - 1)]);
                    let stars = old & !mask | nibbles.wrapping_mul(spread) & mask;
                    self.stars[at] = stars;
                    let threats: &mut [u8; 2] = bytemuck::cast_mut(&mut self.threats[at]);
                    threats[X_BYTE] = x_threats[stars as usize & 0xffff].0;
                    threats[1 - X_BYTE] = o_threats[stars as usize >> 16].0;
                }
            },
        );
    }

    /// Restores the values that `look_up_neighbours` saved.
    #[inline(always)]
    fn restore_neighbours<const REACH: usize>(&mut self) {
        let placed = &self.history[self.ply];
        let square = placed.square;
        for direction in 0..4 {
            for neighbour in 0..2 * REACH {
                let at = square.step(direction, steps_to(neighbour, REACH)).index();
                self.stars[at] = placed.stars[direction][neighbour];
                self.threats[at] = placed.threats[direction][neighbour];
            }
        }
    }

    /// Recalculates the neighbours of `square`, for a k that has no shape table.
    #[inline(never)]
    fn recount_neighbours(&mut self, square: Square) {
        for direction in 0..4 {
            for sign in [-1, 1] {
                for distance in 1..=self.reach as isize {
                    let neighbour = square.step(direction, sign * distance);
                    match self.content(neighbour) {
                        FREE => self.refresh(neighbour, direction),
                        WALL => break,
                        _ => {}
                    }
                }
            }
        }
    }

    /// Recalculates a free square's shapes along one line, and its threats.
    pub(super) fn refresh(&mut self, square: Square, direction: usize) {
        let nibbles = self.shapes_along(square, direction);
        let [x, o] = Side::BOTH.map(|side| {
            let shape = Shape::from_nibble(u16::from(nibbles >> (4 * side.index())));
            self.star(square, side).with(direction, shape).0
        });
        self.stars[square.index()] = u32::from(x) | u32::from(o) << 16;
        let [x_threats, o_threats] = self.threat_tables;
        self.threats[square.index()] =
            u16::from_le_bytes([x_threats[usize::from(x)].0, o_threats[usize::from(o)].0]);
    }

    /// Returns the shapes of a free square along one line: X's in the low four bits, O's in the
    /// high.
    fn shapes_along(&mut self, square: Square, direction: usize) -> u8 {
        const SLOTS: usize = 1 << 13;
        let count = |position: &Position| {
            let [x, o] =
                Side::BOTH.map(|side| position.shape_with(square, direction, side, 0, FREE) as u8);
            x | o << 4
        };
        if self.is_tabulated() {
            return count(self);
        }
        // An unused slot holds `u64::MAX` (all walls), since a real stretch has a free middle.
        self.recent_shapes.resize(SLOTS, (u64::MAX, 0));
        let stretch = self.lines.whole(square, direction, self.reach);
        let slot = scatter(stretch) as usize % SLOTS;
        if self.recent_shapes[slot].0 != stretch {
            self.recent_shapes[slot] = (stretch, count(self));
        }
        self.recent_shapes[slot].1
    }

    /// Returns the shape that `side` would have at the free `square`, if `cell` were put on the
    /// free square `steps` along the line.
    #[inline(always)]
    pub(super) fn shape_with(
        &self,
        square: Square,
        direction: usize,
        side: Side,
        steps: isize,
        cell: u8,
    ) -> Shape {
        match self.shape_table {
            Some(table) => {
                let added = u64::from(cell) << (2 * (self.reach as isize + steps));
                let nibbles =
                    table[(self.lines.stretch(square, direction, self.reach) | added) as usize];
                Shape::from_nibble(u16::from(nibbles >> (4 * side.index())))
            }
            None => self.goals[side.index()].shape(|along| {
                if along == steps { cell } else { self.content(square.step(direction, along)) }
            }),
        }
    }

    /// Returns the union of the threats of all squares.
    #[inline(always)]
    pub(super) fn summarise(&self) -> u16 {
        let (rows, _) = self.threats.as_chunks::<STRIDE>();
        let mut columns = [0; STRIDE];
        for row in &rows[..self.rules.height()] {
            for (all, threats) in columns.iter_mut().zip(row) {
                *all |= threats;
            }
        }
        columns.iter().fold(0, |all, threats| all | threats)
    }
}
