//! Helpers that build rules, points and games for tests.

use rand::{Rng, seq::IteratorRandom};

use super::{Game, Move, Point, Rule, Rules, Side};

pub fn rules(width: usize, height: usize, win: usize, rule: Rule) -> Rules {
    Rules::new(width, height, win, rule).unwrap()
}

pub fn point(text: &str) -> Point {
    text.parse().unwrap()
}

/// Parses points separated by spaces.
pub fn points(text: &str) -> Vec<Point> {
    text.split_whitespace().map(point).collect()
}

/// Returns the game after `moves`, which are points separated by spaces.
pub fn played(rules: Rules, moves: &str) -> Game {
    let mut game = Game::new(rules);
    for point in points(moves) {
        game.apply(Move::Place(point)).unwrap();
    }
    game
}

/// Returns the game after stones are dropped into `columns`, each given as a digit or a letter.
pub fn dropped(rules: Rules, columns: &str) -> Game {
    let mut game = Game::new(rules);
    for symbol in columns.bytes().filter(|&symbol| symbol != b' ') {
        let column = symbol - if symbol.is_ascii_digit() { b'1' } else { b'a' };
        game.play(game.landing(column.into())).unwrap();
    }
    game
}

/// Returns a game that starts with X's stones on the points in `x` and O's on the points in `o`.
pub fn set_up(rules: Rules, x: &str, o: &str, first: Side) -> Game {
    let of = |text, side| points(text).into_iter().map(move |point| (point, side));
    let stones: Vec<_> = of(x, Side::X).chain(of(o, Side::O)).collect();
    Game::with_setup(rules, &stones, first).unwrap()
}

/// Returns an unfinished game of up to `moves` random moves.
pub fn random_game(rules: Rules, moves: usize, rng: &mut impl Rng) -> Game {
    let mut game = Game::new(rules);
    for _ in 0..moves {
        let point = game.legal_moves().choose(rng).unwrap();
        game.play(point).unwrap();
        if game.to_move().is_none() {
            game.undo();
        }
    }
    game
}

/// Returns settings that make a property test run the same cases every time.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
