//! Holds every source of proofs against plain minimax, under each rule, on late positions of large
//! boards.

use super::position::{Blocks, Position, Square};
use super::threat::four_points;
use crate::ai::prover::{Checkpoint, prove};
use crate::ai::tactics::{Attack, forced_win};
use crate::ai::testing::{Minimax, late_positions};
use crate::ai::{Limits, Stop, Thinker, Value};
use crate::engine::testing::rules;
use crate::engine::{Game, Placement, Point, Rule, Rules, Side};
use crate::proof::check;

fn boards(side: usize) -> impl Iterator<Item = Rules> {
    let free = Rule::ALL.into_iter().filter(|rule| rule.placement() == Placement::Free);
    free.map(move |rule| rules(side, side, 5, rule))
}

/// Returns whether `attacker` wins within `plies`, by trying every move on the `free` points.
fn wins_within(game: &mut Game, free: &[Point], attacker: Side, plies: u32) -> bool {
    let Some(side) = game.to_move() else { return game.outcome().winner() == Some(attacker) };
    if free.iter().any(|&point| game.would_win(point, side)) {
        return side == attacker && plies > 0;
    }
    if plies < 2 + u32::from(side == attacker) {
        return false;
    }
    let mut results = free.iter().filter_map(|&point| {
        game.play(point).ok()?;
        let wins = wins_within(game, free, attacker, plies - 1);
        game.undo();
        Some(wins)
    });
    if side == attacker { results.any(|wins| wins) } else { results.all(|wins| wins) }
}

#[test]
fn what_the_threats_decide_without_a_search_is_true() {
    for board in boards(10) {
        let (mut wins, mut defences, mut far_ends) = (0, 0, 0);
        for mut game in late_positions(board, 17..=22).take(150) {
            let (position, side) = (Position::new(&game), game.turn());
            let free = Vec::from_iter(position.free().iter().map(Square::point));
            if let Some(blocks) = position.must_block() {
                let mut found = Vec::from_iter(blocks.squares().iter().map(|it| it.point()));
                let mut expected = game.blocks();
                [&mut found, &mut expected].into_iter().for_each(|it| it.sort());
                assert_eq!(found, expected, "{game:?}");
                far_ends += usize::from(matches!(blocks, Blocks::Two(_)));
            } else if let Some(plies) = position.static_win() {
                assert!(wins_within(&mut game, &free, side, plies), "{game:?}");
                wins += 1;
            } else if let Some(only) = position.defences() {
                for &point in free.iter().filter(|&&it| !only.squares.contains(it.into())) {
                    let mut later = game.clone();
                    let holds = later.play(point).is_ok()
                        && !wins_within(&mut later, &free, side.opponent(), only.plies - 1);
                    assert!(!holds, "{point} in {game:?}");
                }
                defences += 1;
            }
        }
        assert!(wins > 5 && defences > 5, "{wins}, {defences} under {board:?}");
        assert_eq!(far_ends > 5, !board.rule().blocked_line_wins(Side::X), "{board:?}");
    }
}

#[test]
fn the_searches_the_solver_and_the_prover_agree_with_minimax() {
    let (limits, stop) = (Limits { threads: Some(1), ..Limits::default() }, Stop::default());
    for board in boards(15) {
        let (mut thinker, mut attacks) = (Thinker::new(1), 0);
        let is_sharp = |game: &Game| four_points(game, game.turn()).len() >= 4;
        let sharp = late_positions(board, 7..=9).filter(is_sharp).take(20);
        for game in late_positions(board, 7..=9).take(10).chain(sharp) {
            let (side, mut minimax) = (game.turn(), Minimax::default());
            for attack in [Attack::Fours, Attack::Threats] {
                if let Some(line) = forced_win(&game, attack, 10_000) {
                    assert_eq!(minimax.after(&game, line[0]), Value::Win(side), "{game:?}");
                    attacks += 1;
                }
            }
            for line in thinker.analyse(&game, 20, &limits, &stop, &mut |_| ()) {
                let value = minimax.after(&game, line.point);
                assert_eq!(line.score.proven(side), Some(value), "{} in {game:?}", line.point);
            }
            let proven = prove(&game, &limits, &stop, Checkpoint::default(), &mut |_| ());
            let value = minimax.value(&game);
            assert_eq!(proven.solution.value, Some(value), "{game:?}");
            let is_checked = proven.strategy.is_some_and(|it| check(&it, &mut |_| true).is_ok());
            assert_eq!(is_checked, value != Value::Draw, "{game:?}");
        }
        assert!(attacks > 1, "{attacks} under {board:?}");
    }
}
