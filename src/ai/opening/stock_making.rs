//! Making the stock of even openings.

use std::collections::HashSet;

use super::Planner;
use crate::ai::{Level, Limits, Stop, Thinker};
use crate::engine::opening::{Choice, NamedOpening, Opening, OpeningAction, OpeningRule, Outline};
use crate::engine::{Game, Point, Rule, Rules};
use crate::record::list;

pub const HEADING: &str = "rule\tmoves\toffers\tx_chance";
/// Each look at a candidate: its share of the longest, and how far from even it may find it.
const LOOKS: [(f64, f32); 3] = [(0.04, 0.08), (0.2, 0.05), (1.0, 0.03)];
/// The share of the longest look that goes to finding a candidate.
const FINDING: f64 = 0.15;
/// For each of renju's openings. Some have few fourth moves that can be made even, or none.
const FOURTH_MOVES: usize = 3;
const TRIES: usize = 7;

pub struct StockMaker<'a> {
    pub thinker: Thinker,
    /// Of the longest look.
    pub nodes: u64,
    pub stop: &'a Stop,
}

impl StockMaker<'_> {
    /// Lines of the file with three stones for Swap2, without end unless it is stopped.
    pub fn swap2(&mut self, rules: Rules) -> impl Iterator<Item = String> {
        let stop = self.stop;
        let tries = std::iter::repeat(()).take_while(|()| !stop.is_requested());
        tries.filter_map(move |()| {
            let mut game = Game::new(rules);
            let moves = self.planner(&game, FINDING).even_moves(&game, 3);
            moves.iter().try_for_each(|&point| game.play(point).ok().map(drop))?;
            let judge = |it: &mut Planner| Some(((), 1.0 - it.chance(&game, &it.budget.rest())));
            let ((), chance) = self.if_even(&game, judge)?;
            Some(line(rules, &moves, "", chance))
        })
    }

    /// Lines with a fourth move for this opening, and the fifth that is even.
    pub fn fifth_moves(&mut self, named: NamedOpening) -> Option<Vec<String>> {
        let rules = Rules::new(15, 15, 5, Rule::Renju).ok()?;
        let deeds =
            [&named.moves().map(OpeningAction::Point)[..], &[OpeningAction::Choose(Choice::Stay)]]
                .concat();
        let opening = Opening::new(OpeningRule::Soosyrv8, rules)?.with(&deeds).ok()?;
        let (mut lines, mut tried) = (Vec::new(), HashSet::new());
        for _ in 0..TRIES {
            let plan = self.planner(opening.game(), FINDING).even_stones(&opening);
            let (fourth, later) = (plan.first()?.point()?, opening.with(&plan).ok()?);
            if !tried.insert(Outline::with(opening.game(), fourth)) {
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

    /// What the longest look finds, with X's chances, if every look finds those even.
    fn if_even<T>(
        &mut self,
        game: &Game,
        judge: impl Fn(&mut Planner) -> Option<(T, f32)>,
    ) -> Option<(T, f32)> {
        let mut last = None;
        for (share, leeway) in LOOKS {
            last = Some(
                judge(&mut self.planner(game, share)).filter(|it| (it.1 - 0.5).abs() <= leeway)?,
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

fn line(rules: Rules, moves: &[Point], offers: &str, chance: f32) -> String {
    let moves = list::join(moves);
    format!("{}\t{moves}\t{offers}\t{chance:.3}", rules.rule())
}
