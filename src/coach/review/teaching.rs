//! Picks a review's lessons for one player: the slips that this player could have seen.

use super::difficulty::highest_level;
use super::praise::Praise;
use super::verdict::MIN_SLIP_LOSS;
use super::{Judgement, Review};
use crate::coach::reason::is_beginner;
use crate::coach::{Cause, Chapter, Horizon, Why};
use crate::engine::Side;
use crate::record::Record;

/// The maximum number of lessons in a review.
const MAX_LESSONS: usize = 3;
/// A player can learn to see what a level this far above their own sees.
const LEVELS_AHEAD: u8 = 2;

/// What is known about the player whom a review teaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pupil {
    /// The player's side. With `None` the pupil is the loser, or both sides if neither lost.
    pub side: Option<Side>,
    /// The player's level, from 1 to 20. With `None` it is judged from the game.
    pub level: Option<u8>,
    /// The level that beat the player, if any did. They are judged no stronger than that level.
    pub beaten_by: Option<u8>,
}

/// What a review tells one player.
#[derive(Clone, Debug, PartialEq)]
pub struct Teaching {
    /// The player's side, or `None` if the lessons are for both sides.
    pub side: Option<Side>,
    /// The level that the lessons are for.
    pub level: u8,
    /// The lessons, the most important first.
    pub lessons: Vec<Lesson>,
    pub praise: Option<Praise>,
}

/// A slip that is worth learning from.
#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    /// The index of the move in the game.
    pub index: usize,
    /// The move's judgement, with reasons that look no further ahead than the player can.
    pub slip: Judgement,
    /// The chapter of the course that teaches how to avoid the slip.
    pub chapter: Chapter,
}

/// How well a slip suits a player as a lesson, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// The player could neither have found the right move nor followed the refutation, or the
    /// game was plainly lost already.
    OutOfReach,
    /// The player could have done one of those, or the slip was small.
    Partial,
    /// The player could have seen the slip, and it mattered.
    Good,
    /// A beginner left a four or an open three unblocked.
    Essential,
}

impl Review {
    /// Picks the lessons for `pupil`. A beginner's ignored fours and open threes are also regraded
    /// as mistakes, even in a position that a strong player would give up as lost.
    pub fn teach(&mut self, record: &Record, pupil: Pupil) -> Teaching {
        let rules = record.game.rules();
        let has_slips = |side: &Side| self.judged().any(|(_, it)| it.side == *side && it.teaches());
        let side = pupil.side.or(record.winner().map(Side::opponent).filter(has_slips));
        let levels = Side::BOTH.map(|it| match pupil.level {
            Some(level) if pupil.side.is_none_or(|side| side == it) => level,
            _ => self
                .level_of(rules, it)
                .min(pupil.beaten_by.filter(|_| side == Some(it)).unwrap_or(u8::MAX)),
        });
        let beginners = self.moves.iter_mut().filter(|it| is_beginner(levels[it.side.index()]));
        beginners.for_each(Judgement::regrade_for_a_beginner);
        let level = side.map_or(levels[0].min(levels[1]), |side| levels[side.index()]);
        let lesson = |index: usize| {
            Some(Lesson {
                index,
                slip: self.moves[index].within(Horizon::of(level)),
                chapter: self.moves[index].chapter(rules)?,
            })
        };
        let picked = self.pick_lessons(record, side, level);
        let lessons = Vec::from_iter(picked.into_iter().filter_map(lesson));
        let praised = side.or(lessons.first().map(|it| it.slip.side)).or(record.winner());
        let praise = self.best_moment(&record.game, praised.unwrap_or(Side::X));
        let praise = praise.map(|it| Praise { reason: it.reason.within(Horizon::of(level)), ..it });
        Teaching { side, level, lessons, praise }
    }

    /// Returns the indices of the lessons, the most important first.
    fn pick_lessons(&self, record: &Record, side: Option<Side>, level: u8) -> Vec<usize> {
        let sees_all = level + LEVELS_AHEAD > highest_level(record.game.rules());
        let is_pupils = |it: &Judgement| side.is_none_or(|side| it.side == side) && it.teaches();
        let mut slips = Vec::from_iter(self.judged().filter(|(_, it)| is_pupils(it)));
        let last_ignored = slips.iter().rfind(|(_, it)| it.ignores_a_threat()).map(|it| it.0);
        let decisive = [self.losing_move(record), self.turning_point(record)];
        let mut lessons: Vec<(usize, &Judgement)> = Vec::new();
        while lessons.len() < MAX_LESSONS {
            let priority = |&(index, slip): &(usize, &Judgement)| {
                let is_repeat = lessons.iter().any(|(_, other)| other.cause == slip.cause);
                let fit = fit(slip, level, sees_all);
                let rank = match fit {
                    // The last ignored threat is the loss that a beginner saw happen.
                    Fit::Essential => usize::from(last_ignored == Some(index)),
                    _ => decisive.iter().rposition(|&at| at == Some(index)).map_or(0, |at| at + 1),
                };
                let is_new = !is_repeat || (rank > 0 && sees_all);
                ((is_new && fit > Fit::OutOfReach, fit, rank), (1e3 * worth(slip, level)) as u32)
            };
            let Some(best) = (0..slips.len()).rev().max_by_key(|&at| priority(&slips[at])) else {
                break;
            };
            let ((is_wanted, ..), _) = priority(&slips[best]);
            if !is_wanted && !lessons.is_empty() {
                break;
            }
            lessons.push(slips.remove(best));
        }
        lessons.into_iter().map(|(index, _)| index).collect()
    }
}

/// Returns how well a slip suits a player of `level`. `sees_all` is true for a player who is beyond
/// the levels that measure a slip's difficulty.
fn fit(slip: &Judgement, level: u8, sees_all: bool) -> Fit {
    let could_find = sees_all || slip.lowest_level.is_some_and(|it| it <= level + LEVELS_AHEAD);
    let could_follow = slip.forced_moves().is_none_or(|it| Horizon::of(level).reaches(it));
    let mattered = slip.verdict.is_mistake() || slip.cause == Some(Cause::MissedWin);
    match (could_find, could_follow) {
        _ if slip.ignores_a_threat() && is_beginner(level) => Fit::Essential,
        _ if slip.is_futile => Fit::OutOfReach,
        (true, true) if mattered => Fit::Good,
        (false, false) => Fit::OutOfReach,
        _ => Fit::Partial,
    }
}

/// Returns the winning chance that a slip cost, weighted by how easy and how concrete the slip is.
fn worth(slip: &Judgement, level: u8) -> f32 {
    let levels_above = slip.lowest_level.unwrap_or(20).saturating_sub(level);
    let is_vague = slip.cause == Some(Cause::WeakShape) || slip.reason.why == Why::LosesGround;
    let weight = 0.85f32.powi(levels_above.into()) * if is_vague { 0.5 } else { 1.0 };
    weight * slip.loss.unwrap_or(0.0).max(MIN_SLIP_LOSS)
}
