//! Generates the lines of the stock of even openings.

use std::collections::HashSet;

use super::Planner;
use crate::ai::{Level, Limits, Stop, Thinker};
use crate::engine::opening::{
    CanonicalShape, Choice, NamedOpening, Opening, OpeningAction, OpeningRule,
};
use crate::engine::{Game, Point, Rule, Rules};
use crate::record::list;

/// The first line of the stock's file.
pub const HEADING: &str = "rule\tmoves\toffers\tx_chance";
/// The searches that a candidate must pass. Each has its share of the longest search's nodes, and
/// the maximum distance of the winning chance from a half.
const CHECKS: [(f64, f32); 3] = [(0.04, 0.08), (0.2, 0.05), (1.0, 0.03)];
/// The nodes for finding a candidate, as a share of the longest search's nodes.
const FINDING_SHARE: f64 = 0.15;
/// The number of fourth moves wanted for each named renju opening. Some openings have fewer that
/// can be made even, or none.
const FOURTH_MOVES: usize = 3;
/// The maximum number of tries at a fourth move for each named opening.
const TRIES: usize = 7;

/// Searches for even openings.
pub struct StockMaker<'a> {
    pub thinker: Thinker,
    /// The nodes of the longest search that checks a candidate.
    pub nodes: u64,
    pub stop: &'a Stop,
}

impl StockMaker<'_> {
    /// Returns lines for the file, each with three even stones for Swap2. The iterator ends only
    /// when a stop is requested.
    pub fn swap2(&mut self, rules: Rules) -> impl Iterator<Item = String> {
        let stop = self.stop;
        let tries = std::iter::repeat(()).take_while(|()| !stop.is_requested());
        tries.filter_map(move |()| {
            let mut game = Game::new(rules);
            let moves = self.planner(&game, FINDING_SHARE).even_moves(&game, 3);
            moves.iter().try_for_each(|&point| game.play(point).ok().map(drop))?;
            let judge = |it: &mut Planner| Some(((), 1.0 - it.chance(&game, &it.budget.rest())));
            let ((), chance) = self.if_even(&game, judge)?;
            Some(line(rules, &moves, "", chance))
        })
    }

    /// Returns lines for the file, each with the `named` opening, a fourth move and an even fifth
    /// move.
    pub fn fifth_moves(&mut self, named: NamedOpening) -> Option<Vec<String>> {
        let rules = Rules::new(15, 15, 5, Rule::Renju).ok()?;
        let actions =
            [&named.moves().map(OpeningAction::Point)[..], &[OpeningAction::Choose(Choice::Stay)]]
                .concat();
        let opening = Opening::new(OpeningRule::Soosyrv8, rules)?.with(&actions).ok()?;
        let (mut lines, mut tried) = (Vec::new(), HashSet::new());
        for _ in 0..TRIES {
            let plan = self.planner(opening.game(), FINDING_SHARE).even_stones(&opening);
            let (fourth, later) = (plan.first()?.point()?, opening.with(&plan).ok()?);
            if !tried.insert(CanonicalShape::with(opening.game(), fourth)) {
                continue;
            }
            let evenest = |it: &mut Planner| it.evenest_fifth_move(later.game(), &it.budget.rest());
            if let Some(((count, fifth), chance)) = self.if_even(later.game(), evenest) {
                let moves = [&named.moves()[..], &[fourth, fifth]].concat();
                lines.push(line(rules, &moves, &count.to_string(), chance));
            }
            if lines.len() == FOURTH_MOVES {
                break;
            }
        }
        Some(lines)
    }

    /// Runs `judge` once for each of the checks. Returns its last result, which includes X's
    /// winning chance, or `None` if any check finds the position uneven.
    fn if_even<T>(
        &mut self,
        game: &Game,
        judge: impl Fn(&mut Planner) -> Option<(T, f32)>,
    ) -> Option<(T, f32)> {
        let mut last = None;
        for (share, tolerance) in CHECKS {
            last = Some(
                judge(&mut self.planner(game, share))
                    .filter(|it| (it.1 - 0.5).abs() <= tolerance)?,
            );
        }
        last.filter(|_| !self.stop.is_requested())
    }

    fn planner(&mut self, game: &Game, share: f64) -> Planner<'_> {
        let nodes = Some((share * self.nodes as f64) as u64);
        let limits = Limits { nodes, threads: Some(1), ..Limits::default() };
        Planner::new(&mut self.thinker, Level::Master, game, &limits, self.stop)
    }
}

/// Formats one line of the file.
fn line(rules: Rules, moves: &[Point], offers: &str, chance: f32) -> String {
    let moves = list::join(moves);
    format!("{}\t{moves}\t{offers}\t{chance:.3}", rules.rule())
}
