//! What the judgements add up to: accuracy, the moves that decided the game, and what to practise.

use super::verdict::LEAST_SLIP;
use super::{Judgement, Review, Standing};
use crate::ai::Value;
use crate::coach::lines::wins;
use crate::coach::{Cause, Puzzle, Theme, family};
use crate::engine::{Game, Rule, Side};
use crate::record::{OPENING_MOVES, Record};

/// A missed win that takes more moves than this makes no fair puzzle.
const LONGEST_MISSED_WIN: usize = 8;
/// Giving up this share of the winning chances divides a move's accuracy by e.
const ACCURACY_SCALE: f32 = 0.2;

const MOST_LESSONS: usize = 3;

/// The move at which a game turned, with its side's winning chances before and after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TurningPoint {
    pub index: usize,
    pub before: f32,
    pub after: f32,
}

impl TurningPoint {
    /// Whether the chart plainly falls here.
    pub fn is_sharp(self) -> bool {
        self.before - self.after >= LEAST_SLIP
    }
}

/// Under the tournament rules, players mostly begin by a protocol that their records do not name.
fn may_be_opening(record: &Record, index: usize) -> bool {
    let rules = record.game.rules();
    let is_tournament_rule = match rules.rule() {
        Rule::Exact | Rule::Renju => rules.win() == 5,
        Rule::Freestyle | Rule::Gravity => false,
    };
    index < OPENING_MOVES && is_tournament_rule && record.imposed() == 0
}

impl Review {
    /// From 0 to 100, over the side's slips and the moves made while it had something to lose.
    /// `None` if no move of the side has been judged.
    pub fn accuracy(&self, side: Side) -> Option<f32> {
        let own = self.judged().map(|(_, it)| it).filter(|it| it.side == side);
        own.clone().find(|it| it.standing != Standing::Imposed)?;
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
        let stops = self.judged().filter(|&(index, it)| {
            let has_chosen_badly = self.choice_at(index).is_some_and(|it| it.verdict.is_mistake());
            it.verdict.is_mistake() || has_chosen_badly || Some(index) == turning
        });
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

    /// The loser's move at which the chart falls furthest for good; with no loser, the slip that
    /// cost most. A move in a position that was lost already costs nothing.
    pub fn turn(&self, record: &Record) -> Option<TurningPoint> {
        let winner = record.winner();
        let (mut turns, mut peak) = (Vec::new(), 0f32);
        for (index, it) in self.judged().rev() {
            peak = peak.max(it.chance(winner.map_or(it.side, Side::opponent)));
            let Some(loss) = it.loss.filter(|_| Some(it.side) != winner) else { continue };
            let (after, previous) = (it.chance(it.side), self.moves[..index].last());
            let before = previous
                .and_then(Option::as_ref)
                .map_or(after + loss, |other| other.chance(it.side));
            let cost = before - if winner.is_some() { peak } else { after };
            turns.extend(
                (winner.is_some() || it.verdict.is_slip())
                    .then_some((cost, TurningPoint { index, before, after })),
            );
        }
        // Of a win that became a draw and a draw that became a loss, the later lost the game.
        let loses = |turn: &TurningPoint| winner.is_some() && turn.after == 0.0;
        let worst = turns
            .into_iter()
            .max_by(|a, b| a.0.total_cmp(&b.0).then(loses(&a.1).cmp(&loses(&b.1))));
        worst.map(|(_, turn)| turn).filter(|turn| turn.after < turn.before)
    }

    pub fn turning_point(&self, record: &Record) -> Option<usize> {
        self.turn(record).map(|turn| turn.index)
    }

    /// The slips of the `pupil`, or else of the loser, that teach most, the best first: where the
    /// game turned, and then the costliest of other causes.
    pub fn lessons(&self, record: &Record, pupil: Option<Side>) -> Vec<usize> {
        let slips = self.judged().filter(|(_, it)| it.verdict.is_slip());
        let has_slips = |side: &Side| slips.clone().any(|(_, it)| it.side == *side);
        let pupil = pupil.or(record.winner().map(Side::opponent).filter(has_slips));
        let mut slips =
            Vec::from_iter(slips.filter(|(_, it)| pupil.is_none_or(|side| it.side == side)));
        let decisive = [self.turning_point(record), self.losing_move(record)];
        let mut lessons: Vec<(usize, &Judgement)> = Vec::new();
        while lessons.len() < MOST_LESSONS {
            let worth = |&(index, it): &(usize, &Judgement)| {
                let rank = decisive
                    .iter()
                    .rev()
                    .position(|&at| at == Some(index))
                    .map_or(0.0, |at| 2.0 + at as f32);
                if may_be_opening(record, index) {
                    return 0.0;
                }
                let weight = match it.cause {
                    cause if lessons.iter().any(|(_, other)| other.cause == cause) => 0.5,
                    Some(Cause::Unclear | Cause::WeakShape) => 0.5,
                    _ => 1.0,
                };
                2.0 * rank + weight * it.loss.unwrap_or(0.0).max(LEAST_SLIP)
            };
            let best = (0..slips.len())
                .rev()
                .max_by(|&a, &b| worth(&slips[a]).total_cmp(&worth(&slips[b])));
            let Some(best) = best else { break };
            lessons.push(slips.remove(best));
        }
        lessons.into_iter().map(|(index, _)| index).collect()
    }

    /// Whether any slip may be no slip, but a stone placed to make an opening even.
    pub fn doubts_opening(&self, record: &Record) -> bool {
        self.judged().any(|(index, it)| it.verdict.is_slip() && may_be_opening(record, index))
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

    /// The loser, if it had a forced win when it resigned or its time ran out.
    pub fn lost_while_winning(&self, record: &Record) -> Option<Side> {
        let loser = record.winner()?.opponent();
        (self.moves.last()?.as_ref()?.proven == Some(Value::Win(loser))).then_some(loser)
    }

    /// The positions in which `side` let a forced win go, or failed to stop one that it could have.
    pub fn puzzles(&self, game: &Game, side: Side) -> Vec<Puzzle> {
        let slips = self.judged().filter(|(_, it)| it.side == side && it.loss.is_some());
        let puzzles = slips.filter_map(|(index, slip)| {
            let (position, line) = (game.after(index), &slip.better_line);
            if slip.cause? == Cause::MissedWin {
                let is_fair = line.len() < 2 * LONGEST_MISSED_WIN && wins(&position, line);
                return is_fair.then(|| Puzzle::new(position, line.clone(), Theme::Missed));
            }
            // The solver sees losses under gravity that no person could.
            let is_deep = slip.punishment.len() >= 2 * LONGEST_MISSED_WIN;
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
