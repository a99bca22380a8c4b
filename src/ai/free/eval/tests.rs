//! Tests the network's incremental and vector code, its symmetry and its quantisation.

use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::IteratorRandom};

use super::*;
use crate::ai::free::position::Square;
use crate::engine::testing::*;
use crate::engine::{Game, Rule};

fn network_evaluator(position: &Position, vectors: Vectors) -> Evaluator {
    let weights = weights_for(position.rules()).unwrap();
    let mut evaluator =
        Evaluator::Network(Box::new(Accumulator::new(Network::embedded(weights), vectors)));
    evaluator.reset(position);
    evaluator
}

fn outputs(evaluator: &mut Evaluator, position: &Position) -> (Estimate, Vec<RatedMove>) {
    let mut rated = Vec::new();
    evaluator.rate(position, &position.free(), &mut rated);
    (evaluator.evaluate(position), rated)
}

#[test]
fn incremental_vector_code_equals_portable_code_from_scratch() {
    let mut rng = SmallRng::seed_from_u64(1);
    let boards = [
        (15, 15, Rule::Freestyle),
        (26, 26, Rule::Exact),
        (9, 6, Rule::Renju),
        (15, 9, Rule::Caro),
        (9, 9, Rule::Omok),
    ];
    for (vectors, (width, height, rule)) in
        Vectors::available().into_iter().flat_map(|vectors| boards.map(|board| (vectors, board)))
    {
        let mut game = random_game(rules(width, height, 5, rule), 12, &mut rng);
        let mut position = Position::new(&game);
        let mut evaluator = network_evaluator(&position, vectors);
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
                    outputs(&mut evaluator, &position),
                    outputs(&mut network_evaluator(&fresh, Vectors::PORTABLE), &fresh)
                );
            }
        }
    }
}

#[test]
fn a_rotated_or_mirrored_position_has_the_same_evaluation() {
    let board = rules(15, 15, 5, Rule::Freestyle);
    let game = random_game(board, 30, &mut SmallRng::seed_from_u64(2));
    let evaluations = |symmetry| {
        let mut image = Game::new(board);
        for turn in game.moves() {
            image.play(board.reflect(turn.point().unwrap(), symmetry)).unwrap();
        }
        let position = Position::new(&image);
        (
            network_evaluator(&position, Vectors::detect()).evaluate(&position),
            Evaluator::new(None).evaluate(&position),
        )
    };
    for symmetry in 1..8 {
        assert_eq!(evaluations(symmetry), evaluations(0));
    }
}

#[test]
fn a_zone_depends_only_on_the_distances_to_the_nearest_edges() {
    let board = rules(15, 11, 5, Rule::Freestyle);
    let zone = |name: &str| rows::zone(name.parse().unwrap(), board);
    assert_eq!([zone("e5"), zone("k7"), zone("h6")], [0; 3]);
    assert_eq!([zone("a3"), zone("m1"), zone("o9")], [zone("c11"); 3]);
    let all = std::collections::BTreeSet::from_iter(board.points().map(|it| rows::zone(it, board)));
    assert!(all.into_iter().eq(0..rows::ZONES as u8));
}

#[test]
fn moves_come_out_of_a_rated_list_best_first() {
    let mut rng = SmallRng::seed_from_u64(3);
    for length in [0, 1, 7, 8, 9, 225] {
        let rated = |at| RatedMove::new(Square::from_index(at), rng.random_range(-9..9) * 2_000);
        let mut list = Vec::from_iter((0..length).map(rated));
        let best = RatedMove::ABOVE_ALL.next_in(&list);
        let taken = Vec::from_iter(std::iter::successors(best, |last| last.next_in(&list)));
        list.sort_by(|a, b| b.cmp(a));
        assert_eq!(taken, list);
    }
}

#[test]
fn every_free_square_is_rated_once_on_any_board() {
    for (width, height) in [(5, 5), (16, 7), (17, 17), (26, 26)] {
        let board = rules(width, height, 5, Rule::Freestyle);
        let position = Position::new(&random_game(board, 6, &mut SmallRng::seed_from_u64(4)));
        let (_, rated) = outputs(&mut network_evaluator(&position, Vectors::detect()), &position);
        assert!(rated.into_iter().map(RatedMove::square).eq(position.free().iter()));
    }
}

#[test]
fn quantising_the_shipped_heads_loses_little_accuracy() {
    let mut rng = SmallRng::seed_from_u64(5);
    let network = Network::embedded(Weights::Five);
    for (index, head) in network.heads().iter().enumerate() {
        let pooled: [i16; head::POOLED] = std::array::from_fn(|_| rng.random_range(0..2_000));
        let first = head.first.activate(&pooled.map(|sum| f32::from(sum) / layer::UNIT as f32));
        let log_odds = head.outputs.apply(&head.second.activate(&first))[head::VALUE];
        let (quantised, vectors) = (network.quantised_head(index), Vectors::detect());
        let score = quantised.estimate(&quantised.first.activate(&pooled, vectors), vectors).score;
        assert!((score as f32 - log_odds * crate::ai::Score::ODDS_SCALE).abs() < 10.0, "{index}");
    }
}

#[test]
fn a_fight_swings_more_than_a_dead_board() {
    let swing = |game: Game| {
        let position = Position::new(&game);
        let estimate = network_evaluator(&position, Vectors::detect()).evaluate(&position);
        estimate.fall.percent() + estimate.rise.percent()
    };
    let fight = played(rules(15, 15, 5, Rule::Freestyle), "h8 h9 i9 g7 i7 i8 j7 g10 j6");
    let dead = played(rules(6, 6, 5, Rule::Freestyle), "c3 d4 d3 c4 b4 e3 e4 b3 c5 d5 d2 c2");
    assert!(swing(fight) > 2 * swing(dead));
}
