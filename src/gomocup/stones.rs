//! Our engine's board. The protocol never says who is X, so it is kept as it is told.

use super::point_at;
use crate::engine::{Game, Point, Rules, Side};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Own,
    Opponent,
    Blocked,
}

#[derive(Clone)]
pub struct Stones {
    pub size: (usize, usize),
    /// In the order given.
    pub stones: Vec<(Point, Field)>,
}

impl Stones {
    /// The point, and where among the stones it is, if it is.
    fn find(&self, [x, y]: [i64; 2]) -> Result<(Point, Option<usize>), String> {
        let point = point_at([x, y], self.size).ok_or(format!("{x},{y} is off the board"))?;
        Ok((point, self.stones.iter().position(|&(stone, _)| stone == point)))
    }

    pub fn with(mut self, [x, y]: [i64; 2], field: Field) -> Result<Stones, String> {
        let (point, None) = self.find([x, y])? else { return Err(format!("{x},{y} is taken")) };
        self.stones.push((point, field));
        Ok(self)
    }

    pub fn without(mut self, [x, y]: [i64; 2]) -> Result<Stones, String> {
        let (_, Some(index)) = self.find([x, y])? else { return Err(format!("{x},{y} is empty")) };
        self.stones.remove(index);
        Ok(self)
    }

    pub fn holding(self, stones: &[[i64; 3]]) -> Result<Stones, String> {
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

    /// The moves of a game, the last of them ours.
    pub fn after_our_move(size: (usize, usize), moves: &[Point]) -> Stones {
        let field = |index: usize| [Field::Opponent, Field::Own][(moves.len() - index) % 2];
        let stones = moves.iter().enumerate().map(|(index, &point)| (point, field(index)));
        Stones { size, stones: stones.collect() }
    }

    pub fn change_sides(&mut self) {
        for (_, field) in &mut self.stones {
            *field = match field {
                Field::Own => Field::Opponent,
                Field::Opponent => Field::Own,
                Field::Blocked => Field::Blocked,
            };
        }
    }

    /// The points, if they are on the board and all different.
    pub fn points(&self, places: &[[i64; 2]]) -> Result<Vec<Point>, String> {
        let empty = Stones { size: self.size, stones: Vec::new() };
        let board = places.iter().try_fold(empty, |board, &place| board.with(place, Field::Own))?;
        Ok(board.stones.into_iter().map(|(point, _)| point).collect())
    }

    /// The same position, with our last stone and the reply as moves, if they are legal ones.
    pub fn game_with_last_moves(&self, rules: Rules) -> Option<Game> {
        let [earlier @ .., (own, Field::Own), (reply, Field::Opponent)] = &self.stones[..] else {
            return None;
        };
        let mut game = Stones { size: self.size, stones: earlier.to_vec() }.game(rules).ok()?;
        [*own, *reply].into_iter().try_for_each(|point| game.play(point).map(drop)).ok()?;
        Some(game)
    }

    /// The position with us to move. The first stone is X's: only renju cares, and it promises the order.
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
