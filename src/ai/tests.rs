//! Tests of the levels, the analysis and the search for forced wins, through their callers'
//! interface.

use std::collections::{HashMap, HashSet};

use rand::{SeedableRng, rngs::SmallRng};

use super::tactics::{Attack, forced_win};
use super::testing::{Minimax, small_positions};
use super::threat::{Threat, threat_made};
use super::*;
use crate::engine::testing::*;
use crate::engine::{Game, Point, Rule, Rules, Side};

fn choose(thinker: &mut Thinker, game: &Game, level: Level) -> Point {
    let limits = Limits { nodes: Some(20_000), threads: Some(1), ..Limits::default() };
    thinker.choose(game, level, &limits, &Stop::default()).unwrap().point
}

/// Returns how many games `level` loses as `side`, when the opponent tries every possible move.
fn losses(game: &Game, side: Side, level: Level, thinker: &mut Thinker) -> u32 {
    let replies = match game.to_move() {
        None => return u32::from(game.outcome().winner() == Some(side.opponent())),
        Some(mover) if mover == side => vec![choose(thinker, game, level)],
        Some(_) => game.legal_moves().collect(),
    };
    let after = |point| {
        let mut next = game.clone();
        next.play(point).unwrap();
        losses(&next, side, level, thinker)
    };
    replies.into_iter().map(after).sum()
}

#[test]
fn master_never_loses_at_tic_tac_toe_and_medium_sometimes_does() {
    let start = Game::new(Rules::default());
    for seed in 0..3 {
        for side in Side::BOTH {
            assert_eq!(losses(&start, side, Level::Master, &mut Thinker::new(seed)), 0);
        }
    }
    assert!(losses(&start, Side::O, Level::Medium, &mut Thinker::new(1)) > 0);
}

#[test]
fn random_is_uniform() {
    let (game, mut thinker) = (played(Rules::default(), "b2"), Thinker::new(1));
    let mut counts = HashMap::new();
    (0..4_000)
        .for_each(|_| *counts.entry(choose(&mut thinker, &game, Level::Random)).or_insert(0) += 1);
    assert_eq!(counts.len(), 8);
    assert!(counts.values().all(|count| (420..580).contains(count)), "{counts:?}");
}

#[test]
fn easy_wins_else_blocks_else_takes_the_centre() {
    for (moves, expected) in [("a1 c1 a2 c2", "a3"), ("a1 c1 a2", "a3"), ("a1", "b2")] {
        assert_eq!(
            choose(&mut Thinker::new(1), &played(Rules::default(), moves), Level::Easy),
            point(expected)
        );
    }
}

#[test]
fn equal_moves_are_chosen_at_random_and_a_seed_repeats() {
    for (board, centre) in [(Rules::default(), "b2"), (rules(15, 15, 5, Rule::Freestyle), "h8")] {
        for level in [Level::Medium, Level::Master] {
            let reply = |seed| choose(&mut Thinker::new(seed), &played(board, centre), level);
            assert!((0..8).map(reply).collect::<HashSet<_>>().len() > 1, "{level}");
            assert_eq!(reply(3), reply(3));
        }
    }
}

#[test]
fn every_level_moves_legally_on_any_board_even_when_stopped_at_once() {
    use Rule::*;
    let stop = Stop::default();
    stop.request();
    let mut rng = SmallRng::seed_from_u64(1);
    for (width, height, win, rule) in [
        (1, 3, 3, Exact),
        (26, 26, 26, Exact),
        (26, 1, 7, Freestyle),
        (26, 26, 3, Freestyle),
        (9, 9, 5, Renju),
    ] {
        for moves in [0, 2, 30, 70] {
            let game = random_game(rules(width, height, win, rule), moves, &mut rng);
            for level in Level::all() {
                let line = Thinker::new(1).choose(&game, level, &Limits::default(), &stop).unwrap();
                assert_eq!(game.check(line.point), Ok(()), "{level}");
            }
        }
    }
}

#[test]
fn wins_by_threats_are_real_and_run_to_the_winning_stone() {
    let mut wins = 0;
    for game in small_positions(130, 9) {
        for line in [Attack::Fours, Attack::Threats]
            .into_iter()
            .filter_map(|attack| forced_win(&game, attack, 10_000))
        {
            let side = game.to_move().unwrap();
            assert_eq!(Minimax::default().after(&game, line[0]), Value::Win(side));
            let mut end = game.clone();
            line.iter().for_each(|&point| drop(end.play(point).unwrap()));
            assert_eq!(end.outcome().winner(), Some(side));
            wins += 1;
        }
    }
    assert!(wins > 20, "{wins}");
}

#[test]
fn a_double_three_is_a_win_by_threats_but_not_by_fours() {
    let game = set_up(rules(15, 15, 5, Rule::Freestyle), "f8 g8 h6 h7", "a1", Side::X);
    assert_eq!(threat_made(&game, point("h8"), Side::X), Threat::DoubleThree);
    assert_eq!(forced_win(&game, Attack::Fours, 10_000), None);
    assert_eq!(forced_win(&game, Attack::Threats, 10_000).unwrap().len(), 5);
}

#[test]
fn analysis_of_a_small_position_proves_every_move() {
    let limits = Limits { threads: Some(1), ..Limits::default() };
    for game in small_positions(39, 8) {
        let (side, mut minimax) = (game.to_move().unwrap(), Minimax::default());
        let lines = Thinker::new(1).analyse(&game, 20, &limits, &Stop::default(), &mut |_| ());
        assert_eq!(lines.len(), game.legal_moves().count());
        for line in &lines {
            assert_eq!(line.score.proven(side), Some(minimax.after(&game, line.point)), "{game:?}");
        }
        assert_eq!(lines[0].score.proven(side), Some(minimax.value(&game)));
    }
}

#[test]
fn master_keeps_the_value_and_draws_in_the_way_that_leaves_most_to_get_wrong() {
    let limits = Limits { nodes: Some(5_000_000), threads: Some(1), ..Limits::default() };
    let mut draws = 0;
    for game in small_positions(52, 8).chain([Game::new(Rules::default())]) {
        let (side, mut minimax) = (game.to_move().unwrap(), Minimax::default());
        let line = Thinker::new(1).choose(&game, Level::Master, &limits, &Stop::default()).unwrap();
        let value = minimax.value(&game);
        assert_eq!(
            (line.score.proven(side), minimax.after(&game, line.point)),
            (Some(value), value)
        );
        let mut traps = |point| {
            let mut next = game.clone();
            next.play(point).unwrap();
            let draws = minimax.value(&next) == Value::Draw;
            draws.then(|| {
                next.legal_moves()
                    .filter(|&reply| minimax.after(&next, reply) == Value::Win(side))
                    .count()
            })
        };
        if value == Value::Draw {
            assert_eq!(traps(line.point), game.legal_moves().filter_map(traps).max(), "{game:?}");
            draws += 1;
        }
    }
    assert!(draws > 10, "{draws}");
}

#[test]
fn the_lower_levels_answer_close_to_the_play() {
    let game = played(rules(15, 15, 5, Rule::Freestyle), "h8");
    for level in [Level::Medium, Level::Hard, Level::Expert] {
        for seed in 0..6 {
            let reply = choose(&mut Thinker::new(seed), &game, level);
            assert!(points("g7 g8 g9 h7 h9 i7 i8 i9").contains(&reply), "{level} played {reply}");
        }
    }
}

fn ranked(game: &Game, count: usize) -> Vec<Line> {
    let limits = Limits { nodes: Some(200_000), threads: Some(1), ..Limits::default() };
    Thinker::new(1).analyse(game, count, &limits, &Stop::default(), &mut |_| ())
}

#[test]
fn the_runners_up_on_an_empty_board_are_near_the_middle_and_nearly_as_good() {
    for rule in [Rule::Exact, Rule::Freestyle, Rule::Renju] {
        let lines = ranked(&Game::new(rules(15, 15, 5, rule)), 4);
        assert_eq!(lines.len(), 4);
        for line in &lines {
            assert!(line.point.distance(point("h8")) <= 3, "{rule}: {lines:?}");
            assert!(lines[0].score.chance() - line.score.chance() < 0.1, "{rule}: {lines:?}");
        }
    }
}

#[test]
fn mirror_images_of_a_move_are_ranked_together_with_mirrored_lines() {
    let game = played(rules(15, 15, 5, Rule::Exact), "h8");
    let lines = ranked(&game, 4);
    assert_eq!(HashSet::<Point>::from_iter(lines.iter().map(|line| line.point)).len(), 4);
    for Line { point, score, moves, .. } in &lines {
        assert_eq!((*score, moves[0]), (lines[0].score, *point));
        let mut end = game.clone();
        assert!(moves.iter().all(|&step| end.play(step).is_ok()));
    }
}

#[test]
fn a_ranking_of_a_small_position_gives_every_move_its_true_value() {
    for game in small_positions(20, 8).chain([Game::new(Rules::default())]) {
        let (side, mut minimax, lines) =
            (game.to_move().unwrap(), Minimax::default(), ranked(&game, 20));
        assert_eq!(lines.len(), game.legal_moves().count());
        for line in &lines {
            assert_eq!(line.score.proven(side), Some(minimax.after(&game, line.point)), "{game:?}");
        }
    }
}
