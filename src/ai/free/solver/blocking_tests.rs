//! Tests the blocking game against plain minimax, and pairings against their definition.

use std::collections::HashMap;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::cells::Cells;
use super::pairing::Pairing;
use super::windows::Windows;
use super::*;
use crate::ai::{Limits, Stop};
use crate::engine::Rule;
use crate::engine::grid::DIRECTIONS;
use crate::engine::testing::{random_game, rules};

/// Returns the free points of every window that holds no stone of the opponent of `side`.
fn gaps(game: &Game, side: Side) -> Vec<Vec<Point>> {
    let rules = game.rules();
    let window = |start: Point, direction| {
        let points = (0..rules.win() as isize).map(|steps| start.step(direction, steps));
        let is_open = |point: &Point| [Cell::Free, Cell::Stone(side)].contains(&game.cell(*point));
        let points: Vec<Point> =
            points.map(|point| point.filter(is_open)).collect::<Option<_>>()?;
        Some(points.into_iter().filter(|&point| game.cell(point) == Cell::Free).collect())
    };
    let lines = DIRECTIONS.into_iter().flat_map(|direction| {
        let mut starts: Vec<Point> = rules.points().collect();
        let place = |point: &Point| (point.column() as isize, point.row() as isize);
        starts.sort_by_key(|start| {
            (place(start).0 * direction.1 - place(start).1 * direction.0, place(start))
        });
        starts.into_iter().map(move |start| (start, direction))
    });
    lines.filter_map(|(start, direction)| window(start, direction)).collect()
}

fn as_windows(game: &Game, side: Side) -> Vec<Cells<2>> {
    let cell = |point: Point| point.row() * game.rules().width() + point.column();
    gaps(game, side).into_iter().map(|gap| gap.into_iter().map(cell).collect()).collect()
}

/// Returns whether the attacker can fill a window, by trying every move of both sides.
fn fills(windows: &[u128], attacks: bool, known: &mut HashMap<(Vec<u128>, bool), bool>) -> bool {
    if windows.contains(&0) {
        return true;
    }
    if let Some(&value) = known.get(&(windows.to_vec(), attacks)) {
        return value;
    }
    let live = windows.iter().fold(0, |all, window| all | window);
    let mut moves = (0..128).map(|cell| 1 << cell).filter(|cell| live & cell != 0);
    let value = if attacks {
        moves.any(|cell| fills(&Vec::from_iter(windows.iter().map(|it| it & !cell)), false, known))
    } else {
        let left = |cell| Vec::from_iter(windows.iter().copied().filter(|it| it & cell == 0));
        live != 0 && moves.all(|cell| fills(&left(cell), true, known))
    };
    known.insert((windows.to_vec(), attacks), value);
    value
}

#[test]
fn the_blocking_game_agrees_with_minimax() {
    let (rng, mut solver) = (&mut SmallRng::seed_from_u64(1), Solver::new(1 << 22, 1));
    let budget = Budget::new(&Limits::default(), &Stop::default());
    let (mut tried, mut searched) = (0, [0; 2]);
    while tried < 400 {
        let boards = [(4, 4, 4), (5, 4, 4), (5, 5, 4), (6, 4, 4), (6, 6, 5), (8, 7, 5), (9, 3, 3)];
        let (width, height, win) = boards[rng.random_range(0..boards.len())];
        let stones = rng.random_range(0..width * height * 2 / 3);
        let game = random_game(rules(width, height, win, Rule::Freestyle), stones, rng);
        let attacker = Side::BOTH[rng.random_range(0..2)];
        let bits = |window: Cells<2>| window.into_iter().map(|cell| 1 << cell).sum();
        let windows: Vec<u128> = as_windows(&game, attacker).into_iter().map(bits).collect();
        let live = windows.iter().fold(0, |all, window| all | window).count_ones();
        let query = WinQuery::new(&game, attacker);
        if query.answer.is_some() || !(10..=14).contains(&live) {
            continue;
        }
        let (attacks, before) = (game.to_move() == Some(attacker), budget.nodes());
        let (succeeds, _) =
            solver.prove(&game, &query, Method::BlockingOnly, 1 << 30, &budget).unwrap();
        let wins = fills(&windows, attacks, &mut HashMap::new());
        assert_eq!(succeeds == attacks, wins, "{attacker:?} in {game:?}");
        tried += 1;
        searched[usize::from(wins)] += usize::from(budget.nodes() > before);
    }
    assert!(searched.iter().all(|&count| count >= 20), "{searched:?}");
}

fn assert_covers(pairing: &Pairing<2>, windows: &[Cells<2>]) {
    let pairs = pairing.pairs();
    assert!(pairs.iter().all(|pair| pair.len() == 2));
    let all = pairs.iter().fold(Cells::NONE, |all, &pair| all | pair);
    assert_eq!((all, all.len() as usize), (pairing.cells(), 2 * pairs.len()));
    assert!(windows.iter().all(|&window| pairs.iter().any(|&pair| (pair - window).is_empty())));
}

#[test]
fn a_pairing_covers_every_window_and_survives_losing_an_unneeded_cell() {
    let rng = &mut SmallRng::seed_from_u64(2);
    let (mut with_cuts, mut spared) = (0, 0);
    for _ in 0..1000 {
        let boards = [(6, 5, 4), (8, 8, 5), (12, 6, 5), (10, 10, 6), (11, 11, 7)];
        let (width, height, win) = boards[rng.random_range(0..boards.len())];
        let game =
            random_game(rules(width, height, win, Rule::Freestyle), rng.random_range(4..24), rng);
        let all = as_windows(&game, Side::X);
        let (windows, mut pairing) =
            (Windows::new(all.iter().copied()), Pairing::new(128, Vec::new()));
        if !pairing.find(&windows) {
            continue;
        }
        assert_covers(&pairing, &all);
        with_cuts += usize::from(pairing.pairs().len() > windows.runs().count());
        let Some(taken) = (pairing.cells() - pairing.needed_cells()).into_iter().choose(rng) else {
            continue;
        };
        // When the runs themselves are the only windows, the search finds a pairing if one exists.
        let commons = pairing.commons().map(|common| common - Cells::only(taken));
        let narrowed = Windows(commons.collect());
        assert!(pairing.find(&narrowed), "{game:?}");
        assert_covers(&pairing, &Vec::from_iter(all.iter().map(|&it| it - Cells::only(taken))));
        spared += 1;
    }
    assert!(with_cuts >= 20 && spared >= 100, "{with_cuts}, {spared}");
}

#[test]
fn one_pairing_can_be_cut_any_number_of_times() {
    // Cells 60 and 61 are paired once, and lie in no window after that.
    let windows = |all: &[&[usize]]| {
        Windows(all.iter().map(|it| it.iter().copied().collect::<Cells<1>>()).collect())
    };
    let mut pairing = Pairing::new(64, Vec::new());
    assert!(pairing.find(&windows(&[&[0, 1], &[60, 61]])));
    let crowded = windows(&[&[0, 1, 2, 3], &[2, 3, 4, 5], &[8, 9], &[2, 3]]);
    assert!((0..=u16::MAX).all(|_| pairing.find(&crowded) && pairing.pairs().len() == 4));
}

#[test]
fn no_pairing_is_found_if_one_window_of_many_cannot_be_covered() {
    // Two windows of two cells that share one cannot both be paired.
    for count in [10, 100, 300] {
        let roomy = (0..count).map(|at| (3 + 2 * at..9 + 2 * at).collect::<Cells<11>>());
        let (mut windows, mut pairing) = (Windows(roomy.collect()), Pairing::new(704, Vec::new()));
        assert!(pairing.find(&windows), "{count}");
        windows.0.extend([[0, 1], [1, 2]].map(Cells::from_iter));
        assert!(!pairing.find(&windows), "{count}");
    }
}
