//! Conclusions from a review's judgements: accuracy, the moves that decided the game, and puzzles.

use super::verdict::MIN_SLIP_LOSS;
use super::{Judgement, Review, Standing};
use crate::ai::Value;
use crate::coach::lines::wins;
use crate::coach::{Cause, Puzzle, Theme, family};
use crate::engine::{Game, Side};
use crate::record::Record;

/// The maximum number of the winner's moves in a puzzle made from a review. More would be unfair.
const MAX_PUZZLE_MOVES: usize = 8;
/// A move's accuracy is `exp(-loss / ACCURACY_SCALE)`, where `loss` is the winning chance that it
/// gave up.
const ACCURACY_SCALE: f32 = 0.2;

/// The move that decided a game, with the mover's winning chance before and after the move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TurningPoint {
    pub index: usize,
    pub before: f32,
    pub after: f32,
}

impl TurningPoint {
    /// Returns whether the winning chance falls by enough to make a move an inaccuracy or worse.
    pub fn is_sharp(self) -> bool {
        self.before - self.after >= MIN_SLIP_LOSS
    }
}

impl Review {
    /// Returns a side's accuracy from 0 to 100, averaged over its bad moves and the moves made
    /// while it had something to lose. Returns `None` if no move of the side has been judged.
    pub fn accuracy(&self, side: Side) -> Option<f32> {
        let own = self.judged().map(|(_, it)| it).filter(|it| it.side == side);
        own.clone().find(|it| it.standing != Standing::Imposed)?;
        let loss = |it: &Judgement| match it.verdict.is_slip() {
            true => Some(it.loss.unwrap_or(0.0).max(MIN_SLIP_LOSS)),
            false => it.loss,
        };
        let accuracies =
            Vec::from_iter(own.filter_map(loss).map(|it| (-it / ACCURACY_SCALE).exp()));
        let mean = if accuracies.is_empty() {
            1.0
        } else {
            accuracies.iter().sum::<f32>() / accuracies.len() as f32
        };
        Some(100.0 * mean)
    }

    /// Returns the index of the first mistake or blunder after index `after`, wrapping round to the
    /// start. A mistaken opening choice counts, and so does the turning point.
    pub fn next_mistake(&self, record: &Record, after: usize) -> Option<usize> {
        let turning = self.turning_point(record);
        let stops = self.judged().filter(|&(index, it)| {
            let has_chosen_badly = self.choice_at(index).is_some_and(|it| it.verdict.is_mistake());
            it.verdict.is_mistake() || has_chosen_badly || Some(index) == turning
        });
        let mut stops = stops.map(|(index, _)| index);
        stops.clone().find(|&index| index > after).or_else(|| stops.next())
    }

    /// Returns the index of the loser's mistake after which the game stayed a proven loss.
    pub fn losing_move(&self, record: &Record) -> Option<usize> {
        let loser = record.winner()?.opponent();
        let hopeless = self.judged().rev().take_while(|(_, it)| it.chance(loser) == 0.0);
        let mistakes = hopeless
            .filter(|(_, it)| it.side == loser && it.verdict.is_mistake() && it.had_a_chance());
        mistakes.last().map(|(index, _)| index)
    }

    /// Returns the loser's move that caused the largest lasting fall in their winning chance. In a
    /// game without a loser, returns the costliest slip. Moves in lost positions cost nothing.
    pub fn turning_point_with_chances(&self, record: &Record) -> Option<TurningPoint> {
        let winner = record.winner();
        let (mut turns, mut peak) = (Vec::new(), 0f32);
        for (index, it) in self.judged().rev() {
            peak = peak.max(it.chance(winner.map_or(it.side, Side::opponent)));
            let Some(loss) = it.loss.filter(|_| Some(it.side) != winner) else { continue };
            let (after, previous) = (it.chance(it.side), self.moves[..index].last());
            let before = previous.map_or(after + loss, |other| other.chance(it.side));
            let cost = before - if winner.is_some() { peak } else { after };
            turns.extend(
                (winner.is_some() || it.verdict.is_slip())
                    .then_some((cost, TurningPoint { index, before, after })),
            );
        }
        // If a win became a draw and then a loss, the second of these moves lost the game.
        let loses = |turn: &TurningPoint| winner.is_some() && turn.after == 0.0;
        let worst = turns
            .into_iter()
            .max_by(|a, b| a.0.total_cmp(&b.0).then(loses(&a.1).cmp(&loses(&b.1))));
        worst.map(|(_, turn)| turn).filter(|turn| turn.after < turn.before)
    }

    /// Returns the index of the move that decided the game.
    pub fn turning_point(&self, record: &Record) -> Option<usize> {
        self.turning_point_with_chances(record).map(|turn| turn.index)
    }

    /// Returns the winner, if the winner had a forced win from the first move to the last.
    pub fn never_in_doubt(&self, record: &Record) -> Option<Side> {
        let winner = record.winner()?;
        let is_won = |it: &Judgement| {
            it.proven == Some(Value::Win(winner)) && (it.side == winner || it.loss.is_none())
        };
        let is_always_won = self.moves.iter().all(is_won);
        (is_always_won && !self.moves.is_empty()).then_some(winner)
    }

    /// Returns the loser, if the loser had a forced win on resigning or running out of time.
    pub fn lost_while_winning(&self, record: &Record) -> Option<Side> {
        let loser = record.winner()?.opponent();
        (self.moves.last()?.proven == Some(Value::Win(loser))).then_some(loser)
    }

    /// Makes puzzles from the positions in which `side` missed a forced win, or missed a defence
    /// against the opponent's forced win.
    pub fn puzzles(&self, game: &Game, side: Side) -> Vec<Puzzle> {
        let slips = self.judged().filter(|(_, it)| it.side == side && it.loss.is_some());
        let puzzles = slips.filter_map(|(index, slip)| {
            let (position, line) = (game.after(index), &slip.better_line);
            if slip.cause? == Cause::MissedWin {
                let is_fair = line.len() < 2 * MAX_PUZZLE_MOVES && wins(&position, line);
                return is_fair.then(|| Puzzle::new(position, line.clone(), Theme::Missed));
            }
            // A solver proves losses that no person could foresee.
            let is_deep = slip.punishment.len() >= 2 * MAX_PUZZLE_MOVES;
            if is_deep && family::of(game.rules()).proves_by_solving() {
                return None;
            }
            let lost = slip.better().filter(|_| slip.proven == Some(Value::Win(side.opponent())));
            Some(Puzzle::new(position, vec![lost?], Theme::Slip))
                .filter(|it| !it.threat().is_empty())
        });
        puzzles.collect()
    }
}
