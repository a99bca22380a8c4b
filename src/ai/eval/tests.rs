use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::IteratorRandom};

use super::*;
use crate::engine::testing::*;
use crate::engine::{Game, Rule};

fn learnt(position: &Position, vectors: Vectors) -> Evaluator {
    let mut evaluator = Evaluator::Learnt(Box::new(Accumulator::new(Network::embedded(), vectors)));
    evaluator.reset(position);
    evaluator
}

fn numbers(evaluator: &mut Evaluator, position: &Position) -> (i32, Vec<Rated>) {
    let mut rated = Vec::new();
    evaluator.rate(position, &position.free(), &mut rated);
    (evaluator.evaluate(position), rated)
}

#[test]
fn incremental_vector_code_equals_portable_code_from_scratch() {
    let mut rng = SmallRng::seed_from_u64(1);
    let boards = [(15, 15, Rule::Freestyle), (26, 26, Rule::Exact), (9, 6, Rule::Renju)];
    for (vectors, (width, height, rule)) in
        Vectors::available().into_iter().flat_map(|vectors| boards.map(|board| (vectors, board)))
    {
        let mut game = random_game(rules(width, height, 5, rule), 12, &mut rng);
        let mut position = Position::new(&game);
        let mut evaluator = learnt(&position, vectors);
        for _ in 0..60 {
            let point = game.legal_moves().choose(&mut rng).unwrap();
            game.play(point).unwrap();
            position.make(point.into());
            if game.to_move().is_none() || rng.random_bool(0.4) {
                game.undo();
                position.unmake();
            }
            if rng.random_bool(0.5) {
                let fresh = Position::new(&game);
                assert_eq!(
                    numbers(&mut evaluator, &position),
                    numbers(&mut learnt(&fresh, Vectors::PORTABLE), &fresh)
                );
            }
        }
    }
}

#[test]
fn a_rotated_or_mirrored_position_is_worth_the_same() {
    let board = rules(15, 15, 5, Rule::Freestyle);
    let game = random_game(board, 30, &mut SmallRng::seed_from_u64(2));
    let worth = |symmetry| {
        let mut image = Game::new(board);
        for turn in game.moves() {
            image.play(board.reflect(turn.point().unwrap(), symmetry)).unwrap();
        }
        let position = Position::new(&image);
        (
            learnt(&position, Vectors::detect()).evaluate(&position),
            Evaluator::new(None).evaluate(&position),
        )
    };
    for symmetry in 1..8 {
        assert_eq!(worth(symmetry), worth(0));
    }
}
