//! Short ways for tests to make games.

use rand::{Rng, seq::IteratorRandom};

use super::{Game, Move, Point, Rule, Rules, Side};

pub fn rules(width: usize, height: usize, win: usize, rule: Rule) -> Rules {
    Rules::new(width, height, win, rule).unwrap()
}

pub fn point(text: &str) -> Point {
    text.parse().unwrap()
}

/// Points separated by spaces.
pub fn points(text: &str) -> Vec<Point> {
    text.split_whitespace().map(point).collect()
}

/// The game after these moves, separated by spaces.
pub fn played(rules: Rules, moves: &str) -> Game {
    let mut game = Game::new(rules);
    for point in points(moves) {
        game.apply(Move::Place(point)).unwrap();
    }
    game
}

/// The game after discs are dropped into these columns, each a digit or a letter.
pub fn dropped(rules: Rules, columns: &str) -> Game {
    let mut game = Game::new(rules);
    for sign in columns.bytes().filter(|&sign| sign != b' ') {
        let column = sign - if sign.is_ascii_digit() { b'1' } else { b'a' };
        game.play(game.landing(column.into())).unwrap();
    }
    game
}

/// The game that starts from these stones of X and of O.
pub fn set_up(rules: Rules, x: &str, o: &str, first: Side) -> Game {
    let of = |text, side| points(text).into_iter().map(move |point| (point, side));
    let stones: Vec<_> = of(x, Side::X).chain(of(o, Side::O)).collect();
    Game::with_setup(rules, &stones, first).unwrap()
}

/// An unfinished game of up to `moves` random moves.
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

/// Settings for a property test that runs the same cases every time.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
