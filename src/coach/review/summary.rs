//! What the judgements add up to: accuracy, the moves that decided the game, and missed wins.

use super::judge::LEAST_SLIP;
use super::{Judgement, Review};
use crate::ai::Value;
use crate::coach::lines::wins;
use crate::coach::{Puzzle, Theme};
use crate::engine::{Game, Side};
use crate::record::Record;

/// A missed win that takes more moves than this makes no fair puzzle.
const LONGEST_MISSED_WIN: usize = 8;
/// Giving up this share of the winning chances divides a move's accuracy by e.
const ACCURACY_SCALE: f32 = 0.2;

impl Review {
    /// From 0 to 100, over the side's slips and the moves made while it had something to lose.
    /// `None` if no move of the side has been judged.
    pub fn accuracy(&self, side: Side) -> Option<f32> {
        let own = self.judged().map(|(_, it)| it).filter(|it| it.side == side);
        own.clone().next()?;
        let loss = |it: &Judgement| match it.verdict.is_slip() {
            true => Some(it.loss.unwrap_or(0.0).max(LEAST_SLIP)),
            false => it.loss,
        };
        let marks = Vec::from_iter(own.filter_map(loss).map(|it| (-it / ACCURACY_SCALE).exp()));
        let mean =
            if marks.is_empty() { 1.0 } else { marks.iter().sum::<f32>() / marks.len() as f32 };
        Some(100.0 * mean)
    }

    /// The first mistake or blunder after this move, or else the first of all. Once every move is
    /// judged, the turning point counts as one.
    pub fn next_mistake(&self, record: &Record, after: usize) -> Option<usize> {
        let turning = self.turning_point(record).filter(|_| self.moves.iter().all(Option::is_some));
        let stops =
            self.judged().filter(|&(index, it)| it.verdict.is_mistake() || Some(index) == turning);
        let mut stops = stops.map(|(index, _)| index);
        stops.clone().find(|&index| index > after).or_else(|| stops.next())
    }

    /// The loser's mistake after which the game was lost by force, and stayed so.
    pub fn losing_move(&self, record: &Record) -> Option<usize> {
        let loser = record.winner()?.opponent();
        let hopeless = self.judged().rev().take_while(|(_, it)| it.chance(loser) == 0.0);
        let mistakes = hopeless.filter(|(_, it)| it.side == loser && it.verdict.is_mistake());
        mistakes.last().map(|(index, _)| index)
    }

    /// The loser's move that cost most for good, a slip if one cost much; with no loser, the
    /// slip that cost most. A move in a position that was lost already costs nothing.
    pub fn turning_point(&self, record: &Record) -> Option<usize> {
        let winner = record.winner();
        let cost = |&(index, it): &(usize, &Judgement)| {
            let loss = it.loss.unwrap_or(0.0);
            if winner.is_none() {
                return loss;
            }
            // Where no better move was found, only the fall since the move before tells.
            let previous = index.checked_sub(1).and_then(|index| self.moves[index].as_ref());
            let previous = previous.filter(|_| !it.verdict.is_slip());
            let before = previous.map_or(it.chance(it.side) + loss, |other| other.chance(it.side));
            let later = self.judged().filter(|&(other, _)| other >= index);
            before - later.map(|(_, other)| other.chance(it.side)).fold(0.0, f32::max)
        };
        let open = self.judged().filter(|(_, it)| Some(it.side) != winner && it.loss.is_some());
        let by_cost =
            |a: &(usize, &Judgement), b: &(usize, &Judgement)| cost(a).total_cmp(&cost(b));
        let lost = self.losing_move(record);
        let matters = |it: &(usize, &Judgement)| {
            winner.is_none() || cost(it) >= LEAST_SLIP || Some(it.0) == lost
        };
        let slip = open.clone().filter(|it| it.1.verdict.is_slip() && matters(it)).max_by(by_cost);
        slip.or_else(|| winner.and(open.max_by(by_cost))).map(|(index, _)| index)
    }

    /// The winner, if it had a forced win from the first move to the last.
    pub fn never_in_doubt(&self, record: &Record) -> Option<Side> {
        let winner = record.winner()?;
        let is_won = |it: &Judgement| {
            it.proven == Some(Value::Win(winner)) && (it.side == winner || it.loss.is_none())
        };
        let is_so = self.moves.iter().all(|it| it.as_ref().is_some_and(is_won));
        (is_so && !self.moves.is_empty()).then_some(winner)
    }

    /// The positions in which `side` had a forced win and let it go.
    pub fn missed_wins(&self, game: &Game, side: Side) -> Vec<Puzzle> {
        let slips = self.judged().filter(|(_, it)| it.side == side && it.verdict.is_slip());
        let puzzles = slips.filter(|(_, it)| it.had_win).filter_map(|(index, judgement)| {
            let (position, line) = (game.after(index), &judgement.better_line);
            let is_fair = line.len() < 2 * LONGEST_MISSED_WIN && wins(&position, line);
            is_fair.then(|| Puzzle::new(position, line.clone(), Theme::Missed))
        });
        puzzles.collect()
    }
}
