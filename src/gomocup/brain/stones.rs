//! The engine's board. The protocol never says who is X, so stones are stored as own or opponent's.

use crate::engine::{Game, Point, Rules, Side};
use crate::gomocup::wire::point_at;

/// The protocol's "field" of a stone, which says who owns it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Own,
    Opponent,
    /// A point that neither side may use.
    Blocked,
}

/// The board's size, and the stones on it.
#[derive(Clone)]
pub struct Stones {
    pub size: (usize, usize),
    /// The stones in the order in which they were given.
    pub stones: Vec<(Point, Field)>,
}

impl Stones {
    /// Returns the point at `x,y`, and its index in `stones` if it is taken.
    fn find(&self, [x, y]: [i64; 2]) -> Result<(Point, Option<usize>), String> {
        let point = point_at([x, y], self.size).ok_or(format!("{x},{y} is off the board"))?;
        Ok((point, self.stones.iter().position(|&(stone, _)| stone == point)))
    }

    /// Returns the board with a stone added.
    pub fn with(mut self, [x, y]: [i64; 2], field: Field) -> Result<Stones, String> {
        let (point, None) = self.find([x, y])? else { return Err(format!("{x},{y} is taken")) };
        self.stones.push((point, field));
        Ok(self)
    }

    /// Returns the board with a stone removed.
    pub fn without(mut self, [x, y]: [i64; 2]) -> Result<Stones, String> {
        let (_, Some(index)) = self.find([x, y])? else { return Err(format!("{x},{y} is empty")) };
        self.stones.remove(index);
        Ok(self)
    }

    /// Returns a board of the same size with only these stones, each given as x, y and field.
    pub fn with_only(self, stones: &[[i64; 3]]) -> Result<Stones, String> {
        stones.iter().try_fold(Stones { stones: Vec::new(), ..self }, |board, &[x, y, field]| {
            let field = match field {
                1 => Field::Own,
                2 => Field::Opponent,
                3 => Field::Blocked,
                _ => return Err(format!("{x},{y},{field}: the field must be 1, 2 or 3")),
            };
            board.with([x, y], field)
        })
    }

    /// Makes a board from alternating moves, of which the engine made the last.
    pub fn after_our_move(size: (usize, usize), moves: &[Point]) -> Stones {
        let field = |index: usize| [Field::Opponent, Field::Own][(moves.len() - index) % 2];
        let stones = moves.iter().enumerate().map(|(index, &point)| (point, field(index)));
        Stones { size, stones: stones.collect() }
    }

    /// Exchanges the engine's stones with the opponent's.
    pub fn change_sides(&mut self) {
        for (_, field) in &mut self.stones {
            *field = match field {
                Field::Own => Field::Opponent,
                Field::Opponent => Field::Own,
                Field::Blocked => Field::Blocked,
            };
        }
    }

    /// Converts coordinates to points. Fails unless they are all on the board and distinct.
    pub fn points(&self, places: &[[i64; 2]]) -> Result<Vec<Point>, String> {
        let empty = Stones { size: self.size, stones: Vec::new() };
        let board = places.iter().try_fold(empty, |board, &place| board.with(place, Field::Own))?;
        Ok(board.stones.into_iter().map(|(point, _)| point).collect())
    }

    /// Returns the position like [`Stones::game`], but with the engine's last stone and the
    /// opponent's reply played as moves. Returns `None` if the last two stones are not such legal
    /// moves.
    pub fn game_with_last_moves(&self, rules: Rules) -> Option<Game> {
        let [earlier @ .., (own, Field::Own), (reply, Field::Opponent)] = &self.stones[..] else {
            return None;
        };
        let mut game = Stones { size: self.size, stones: earlier.to_vec() }.game(rules).ok()?;
        [*own, *reply].into_iter().try_for_each(|point| game.play(point).map(drop)).ok()?;
        Some(game)
    }

    /// Returns the position as a set-up with the engine to move. The first stone is taken to be
    /// X's: the colours matter only in renju, where the protocol guarantees the order.
    pub fn game(&self, rules: Rules) -> Result<Game, String> {
        let (walls, stones): (Vec<_>, Vec<_>) =
            self.stones.iter().partition(|(_, field)| *field == Field::Blocked);
        let first = stones.first().map_or(Field::Own, |&(_, field)| field);
        let side = |field| if field == first { Side::X } else { Side::O };
        let stones: Vec<_> = stones.iter().map(|&(point, field)| (point, side(field))).collect();
        let walls: Vec<Point> = walls.iter().map(|&(point, _)| point).collect();
        Game::with_walls(rules, &stones, &walls, side(Field::Own)).map_err(|why| why.to_string())
    }
}
