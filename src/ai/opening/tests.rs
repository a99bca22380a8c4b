//! Tests of the computer's play under opening rules, and of the stock of even openings.

use std::collections::HashSet;

use super::stock_making::{HEADING, StockMaker};
use super::*;
use crate::engine::opening::tests::{opening, renju};
use crate::engine::opening::{Choice, NamedOpening, OpeningRule};
use crate::engine::testing::{points, rules};
use crate::engine::{Rule, Side};

/// An opening in which X has two stones side by side in the middle, and O has one in a corner.
const X_LEADS: &str = "h8 a1 h9";
/// An opening in which O has a stone in the middle, and X has two in the corners.
const O_LEADS: &str = "a1 h8 o15";

fn node_limit(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), threads: Some(1), ..Limits::default() }
}

fn plan(opening: &Opening, level: Level, nodes: u64, seed: u64) -> Vec<OpeningAction> {
    let (mut thinker, stop) = (Thinker::new(seed), Stop::default());
    Planner::new(&mut thinker, level, opening.game(), &node_limit(nodes), &stop).plan(opening)
}

fn master_plan(text: &str) -> String {
    let actions = plan(&opening(text), Level::Master, 20_000, 1);
    Vec::from_iter(actions.iter().map(OpeningAction::to_string)).join(" ")
}

#[test]
fn every_level_finishes_every_opening_on_any_board_and_with_any_budget() {
    let boards = [renju(), rules(9, 11, 5, Rule::Exact), rules(4, 4, 4, Rule::Freestyle)];
    let levels = ["random", "easy", "3", "hard", "16", "master"].map(|it| it.parse().unwrap());
    for (rule, rules) in OpeningRule::ALL.into_iter().flat_map(|rule| boards.map(|it| (rule, it))) {
        for (seed, level) in (0..).zip(levels) {
            let Some(mut opening) = Opening::new(rule, rules) else { continue };
            while opening.current_step().is_some() {
                let actions = plan(&opening, level, [1, 500][seed as usize % 2], seed);
                assert!(!actions.is_empty(), "{}", opening.text());
                opening = opening.with(&actions).unwrap();
            }
        }
    }
}

#[test]
fn master_takes_the_better_colour() {
    assert_eq!(master_plan(&format!("swap2 {X_LEADS}")), "swap");
    assert_eq!(master_plan(&format!("swap2 {O_LEADS}")), "stay");
    assert_eq!(master_plan(&format!("swap2 {X_LEADS} add a15 i8")), "stay");
    assert_eq!(master_plan(&format!("swap2 {O_LEADS} add h9 a15")), "swap");
    // With a fourth move so far off, X has more than ten good fifth moves.
    assert_eq!(master_plan("soosyrv8 h8 h9 i9 stay a1 8"), "stay");
    assert_eq!(master_plan("taraguchi10 h8 stay h9 stay i9 stay e11"), "offer");
}

#[test]
fn the_weakest_levels_sometimes_take_the_worse_colour() {
    let lopsided = opening(&format!("swap2 {X_LEADS}"));
    let swaps = |level: &str| {
        let choice = |&seed: &u64| plan(&lopsided, level.parse().unwrap(), 500, seed)[0];
        (0..30).filter(|seed| choice(seed) == OpeningAction::Choose(Choice::Swap)).count()
    };
    assert!(swaps("1") < 30 && swaps("hard") == 30);
}

#[test]
fn master_offers_central_moves_and_keeps_the_opponents_worst_offer() {
    let offers = points(&master_plan("soosyrv8 h8 h9 i9 stay g7 3 stay"));
    assert!(offers.len() == 3 && offers.iter().all(|&it| it.distance(renju().centre()) <= 3));
    assert_eq!(master_plan("soosyrv8 h8 h9 i9 stay g7 3 stay j10 a15 i8"), "a15");
}

#[test]
fn the_stones_that_master_adds_leave_a_lopsided_game_nearer_to_even() {
    let before = opening("swap2 h8 i9 j8 add");
    let lead = |opening: &Opening| {
        let (mut thinker, stop, limits) = (Thinker::new(0), Stop::default(), node_limit(30_000));
        let mut planner = Planner::new(&mut thinker, Level::Master, opening.game(), &limits, &stop);
        (planner.chance(opening.game(), &limits) - 0.5).abs()
    };
    let after = before.with(&plan(&before, Level::Master, 150_000, 1)).unwrap();
    assert!(lead(&before) > 0.2 && lead(&after) < 0.15, "{}", after.text());
}

#[test]
fn every_line_of_the_stock_is_read_and_can_be_played() {
    assert_eq!(stock::FILE.lines().next(), Some(HEADING));
    assert_eq!(stock::all().len() + 1, stock::FILE.lines().count());
    for line in stock::all() {
        let [a, b, c] = [0, 1, 2].map(|index| line.moves[index]);
        let text = match line.offers {
            None => format!("swap2 {a} {b} {c}"),
            Some(count) => format!(
                "soosyrv8 {a} {b} {c} stay {} {count} stay {}",
                line.moves[3], line.moves[4]
            ),
        };
        assert!(Opening::parse(&text, line.rules).is_some(), "{text}");
    }
}

#[test]
fn masters_openings_vary() {
    for (rule, min_shapes) in [(OpeningRule::Swap2, 25), (OpeningRule::Soosyrv8, 10)] {
        let shape = |seed: u64| {
            let mut opening = Opening::new(rule, renju()).unwrap();
            while opening.stones() < 3 {
                let seed = seed * 3 + opening.stones() as u64;
                opening = opening.with(&plan(&opening, Level::Master, 100, seed)).unwrap();
            }
            assert_eq!(opening.current_step().map(|(side, _)| side), Some(Side::O));
            CanonicalShape::with(
                &opening.game().after(2),
                opening.game().moves()[2].point().unwrap(),
            )
        };
        assert!(HashSet::<_>::from_iter((0..60).map(shape)).len() >= min_shapes);
    }
}

#[test]
fn what_is_made_for_the_stock_reads_back() {
    let mut maker = StockMaker { thinker: Thinker::new(1), nodes: 10_000, stop: &Stop::default() };
    let line = maker.swap2(renju()).next().unwrap();
    assert_eq!(stock::parse(&line).map(|it| (it.moves.len(), it.offers)), Some((3, None)));
    let line = NamedOpening::all().find_map(|it| maker.fifth_moves(it)?.pop()).unwrap();
    assert!(stock::parse(&line).is_some_and(|it| it.moves.len() == 5 && it.offers.is_some()));
}
