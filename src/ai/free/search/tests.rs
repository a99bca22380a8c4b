//! Tests of the alpha-beta search alone, with its proofs checked against minimax.

use super::*;
use crate::ai::free::eval::weights_for;
use crate::ai::testing::{Minimax, small_positions};
use crate::ai::{Proof, Score};
use crate::engine::testing::*;
use crate::engine::{Game, Rule, Side};

fn search(game: &Game, lines: usize, nodes: u64, threads: usize) -> Vec<Line> {
    let position = Position::new(game);
    let request = Request { lines, seed: 1, ..Request::best_of(position.legal_moves().collect()) };
    let limits = Limits { nodes: Some(nodes), threads: Some(threads), ..Limits::default() };
    Searcher::shipped(weights_for(game.rules())).search(
        &position,
        &request,
        &limits,
        &Stop::default(),
        &mut |_| (),
    )
}

#[test]
fn every_proof_agrees_with_minimax() {
    let mut proofs = 0;
    for (number, game) in small_positions(130, 9).enumerate() {
        let mut minimax = Minimax::default();
        // These budgets run out at many different points of an iteration.
        let lines = search(&game, 20, [200, 1_000, 5_000][number % 3], 1 + number % 2);
        assert_eq!(lines.len(), game.legal_moves().count());
        for line in lines {
            if let Some(value) = line.score.proven(game.to_move().unwrap()) {
                assert_eq!(value, minimax.after(&game, line.point), "{} in {game:?}", line.point);
                proofs += 1;
            }
        }
    }
    assert!(proofs > 200, "{proofs}");
}

#[test]
fn a_search_that_is_cut_short_keeps_its_line() {
    for reply in ["i8", "i9", "j8", "j9", "j10"] {
        let game = set_up(rules(15, 15, 5, Rule::Freestyle), "h8", reply, Side::X);
        let lines: Vec<Line> = (1..16).flat_map(|step| search(&game, 1, 250 * step, 1)).collect();
        for (early, late) in lines.iter().zip(&lines[1..]) {
            let lost_its_line = early.moves.len() > 1 && late.moves == [early.point];
            assert!(!lost_its_line, "after {reply}, at {} nodes", late.nodes);
        }
    }
}

#[test]
fn the_quickest_win_is_taken() {
    let game =
        set_up(rules(15, 15, 5, Rule::Freestyle), "g8 h8 i8 c3 d3 e4 e5", "a15 c15 e15", Side::X);
    let line = &search(&game, 1, 20_000, 1)[0];
    assert_eq!(line.score, Score::Proven(Proof::Win { plies: 3 }));
    assert!(points("f8 j8").contains(&line.point));
}

#[test]
fn a_lost_position_is_defended_longest() {
    let game = set_up(rules(15, 15, 5, Rule::Freestyle), "e8 f8 g8 h8 h6 h7", "d8", Side::O);
    let line = &search(&game, 1, 20_000, 1)[0];
    assert_eq!((line.point, line.score), (point("i8"), Score::Proven(Proof::Loss { plies: 4 })));
}

#[test]
fn o_wins_by_a_four_that_x_may_not_block() {
    let game = set_up(rules(15, 15, 5, Rule::Renju), "f8 g8 h6 h7 m13", "j10 k11 l12", Side::O);
    let line = &search(&game, 1, 20_000, 1)[0];
    assert_eq!((line.point, line.score), (point("i9"), Score::Proven(Proof::Win { plies: 3 })));
}
