//! Identifies a position by a key that is the same in every rotation, reflection and move order.

use super::{Game, Move, Point, Rules, Side};
use crate::sys::hashing::scatter;

/// A 128-bit Zobrist hash of the rules, the stones and the side to move. The stored analysis is
/// filed under these keys, so they must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct PositionKey(pub u128);

/// The hashes of a position's images under each symmetry of its board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PositionHash {
    rules: Rules,
    turn: Side,
    images: [u128; 8],
}

/// How a position lies on the board, relative to the image that its key was taken from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Orientation {
    rules: Rules,
    symmetry: usize,
}

fn wide_hash(seed: u64) -> u128 {
    u128::from(scatter(2 * seed)) << 64 | u128::from(scatter(2 * seed + 1))
}

impl PositionHash {
    pub fn of(game: &Game) -> PositionHash {
        let rules = game.rules();
        let board = [rules.width(), rules.height(), rules.win()].map(|number| number as u8);
        let bytes = board.into_iter().chain(rules.rule().name().bytes());
        let seed = bytes.fold(0, |seed, byte| scatter(seed ^ u64::from(byte)));
        let mut hash = PositionHash { rules, turn: game.turn(), images: [wide_hash(seed >> 1); 8] };
        for point in rules.points() {
            game.stone(point).into_iter().for_each(|side| hash.add(point, side));
        }
        hash
    }

    /// Returns the hash after a move of the side whose turn it is. The move is not checked.
    pub fn after(mut self, turn: Move) -> PositionHash {
        turn.point().into_iter().for_each(|point| self.add(point, self.turn));
        PositionHash { turn: self.turn.opponent(), ..self }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn turn(&self) -> Side {
        self.turn
    }

    pub fn key(&self) -> PositionKey {
        let turn = if self.turn == Side::O { wide_hash(u32::MAX.into()) } else { 0 };
        PositionKey(self.images[self.orientation().symmetry] ^ turn)
    }

    pub fn orientation(&self) -> Orientation {
        let least = (0..self.rules.symmetries()).min_by_key(|&symmetry| self.images[symmetry]);
        Orientation { rules: self.rules, symmetry: least.unwrap_or(0) }
    }

    fn add(&mut self, point: Point, side: Side) {
        for symmetry in 0..self.rules.symmetries() {
            let image = self.rules.reflect(point, symmetry);
            let stone = (image.row() * 32 + image.column()) * 2 + side.index();
            self.images[symmetry] ^= wide_hash(stone as u64);
        }
    }
}

impl Orientation {
    /// Returns the number of the symmetry, as in [`Rules::reflect`].
    pub fn number(self) -> usize {
        self.symmetry
    }

    /// Converts a point of the position to the same point of the key's image.
    pub fn to_key(self, point: Point) -> Point {
        self.rules.reflect(point, self.symmetry)
    }

    /// Converts a point of the key's image to the same point of the position.
    pub fn to_board(self, point: Point) -> Point {
        // Only the two quarter turns are not their own inverses.
        let inverse = [0, 1, 2, 3, 4, 6, 5, 7][self.symmetry];
        self.rules.reflect(point, inverse)
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::SmallRng};

    use super::*;
    use crate::engine::Rule;
    use crate::engine::testing::{played, random_game, rules};

    fn key(rules: Rules, moves: &str) -> PositionKey {
        PositionHash::of(&played(rules, moves)).key()
    }

    #[test]
    fn every_image_has_the_same_key_and_its_points_convert() {
        let mut rng = SmallRng::seed_from_u64(1);
        for rules in [Rules::GOMOKU, rules(9, 7, 5, Rule::Exact), Rules::FOUR_IN_A_ROW] {
            let game = random_game(rules, 7, &mut rng);
            let original = PositionHash::of(&game);
            for symmetry in 0..rules.symmetries() {
                let (mut image, mut hash) = (Game::new(rules), PositionHash::of(&Game::new(rules)));
                for point in game.moves().iter().filter_map(|turn| turn.point()) {
                    image.play(rules.reflect(point, symmetry)).unwrap();
                    hash = hash.after(Move::Place(rules.reflect(point, symmetry)));
                }
                assert_eq!([hash.key(), PositionHash::of(&image).key()], [original.key(); 2]);
                for point in rules.points() {
                    let there = hash.orientation().to_board(original.orientation().to_key(point));
                    assert_eq!(image.stone(there), game.stone(point));
                }
            }
        }
    }

    #[test]
    fn the_rule_and_the_turn_matter_but_the_order_does_not() {
        let usual = key(Rules::GOMOKU, "h8 i9 j8");
        assert_eq!(key(Rules::GOMOKU, "j8 i9 h8"), usual);
        assert_ne!(key(rules(15, 15, 5, Rule::Renju), "h8 i9 j8"), usual);
        let hash = PositionHash::of(&played(Rules::GOMOKU, "h8 i9 j8"));
        assert_ne!(hash.after(Move::Pass).key(), usual);
    }

    #[test]
    fn stored_keys_stay_the_same() {
        assert_eq!(
            key(Rules::GOMOKU, "h8 i9 j7"),
            PositionKey(179146548659515966375360677542901504883)
        );
    }
}
