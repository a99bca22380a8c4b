//! What a review says about one move, and how neighbouring judgements are made consistent.

use super::assess::earlier;
use super::verdict::{Verdict, chance};
use crate::ai::{Score, Value};
use crate::coach::explanation::reason_for;
use crate::coach::{Cause, Reason, Why, describe};
use crate::engine::{Game, Move, Point, Side};

/// How far the chart may move on a move that is no slip.
const MOST_DRIFT: f32 = 0.09;

/// Whether a move's verdict means anything. That of one which is not judged is `Good`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Judged,
    /// An opening imposed it.
    Imposed,
    /// No move would have helped.
    Hopeless,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub turn: Move,
    pub side: Side,
    pub verdict: Verdict,
    pub standing: Standing,
    /// What the move achieves or, for a slip, what is wrong with it.
    pub reason: Reason,
    /// From here to `punishment`, only a slip has these.
    pub cause: Option<Cause>,
    /// For one that looks sensible, the threat that it blocks or makes.
    pub intention: Option<Reason>,
    /// The stones that show the cause.
    pub stones: Vec<Point>,
    /// The better move, and the play that follows from it.
    pub better_line: Vec<Point>,
    /// What the better move does.
    pub remedy: Vec<Reason>,
    /// The best play from the position after the slip.
    pub punishment: Vec<Point>,
    /// The length of the punishment, if it is a forced win and that is known.
    pub(super) punishment_length: Option<u32>,
    /// X's winning chances after the move, and the value of the game then if it is proven.
    pub x_chance: f32,
    pub proven: Option<Value>,
    /// The winning chances that the move gave up; `None` if there were none to give up.
    pub(in crate::coach) loss: Option<f32>,
}

impl Judgement {
    pub(super) fn plain(game: &Game, turn: Move, score: Score, why: Why) -> Judgement {
        let side = game.turn();
        Judgement {
            turn,
            side,
            verdict: Verdict::Good,
            standing: Standing::Judged,
            reason: reason_for(game, why),
            cause: None,
            intention: None,
            stones: Vec::new(),
            better_line: Vec::new(),
            remedy: Vec::new(),
            punishment: Vec::new(),
            punishment_length: None,
            x_chance: if side == Side::X { chance(score) } else { 1.0 - chance(score) },
            proven: score.proven(side),
            loss: None,
        }
    }

    /// `next` is the score of the position that it led to, if `is_known`.
    pub(super) fn of_opening(game: &Game, turn: Move, next: Score, is_known: bool) -> Judgement {
        let why = turn.point().map_or(Why::Passes, |point| describe(game, point).why);
        let score = if is_known { earlier(next) } else { Score::Estimate(0) };
        Judgement { standing: Standing::Imposed, ..Judgement::plain(game, turn, score, why) }
    }

    pub fn had_a_chance(&self) -> bool {
        self.loss.is_some()
    }

    pub fn better(&self) -> Option<Point> {
        self.better_line.first().copied()
    }

    /// The winning chances of `side` after the move.
    pub fn chance(&self, side: Side) -> f32 {
        if side == Side::X { self.x_chance } else { 1.0 - self.x_chance }
    }

    /// Separate searches disagree, so an estimate gives way to what the `next` move was found to
    /// cost. The chart then falls at the slips, and only there.
    pub(super) fn lead_to(&mut self, next: &Judgement) {
        if self.proven.is_some() || next.standing == Standing::Imposed {
            return;
        }
        let cost = next.loss.filter(|_| next.verdict.is_slip());
        let least = next.chance(next.side) + cost.unwrap_or(-MOST_DRIFT);
        let most = next.chance(next.side) + cost.unwrap_or(0.0) + MOST_DRIFT;
        let before = self.chance(next.side).clamp(least, most).clamp(0.001, 0.999);
        self.x_chance = if next.side == Side::X { before } else { 1.0 - before };
    }

    /// A forced win that the side's `previous` move began does not start again with this one.
    pub(super) fn follow(&mut self, previous: &Judgement) {
        if let Why::ForcesWin(count, threat) = self.reason.why
            && previous.proven == Some(Value::Win(self.side))
        {
            self.reason.why = Why::KeepsWin(count, threat);
        }
        // Nor does it grow longer. A greater length would be only the bound of a looser proof.
        if let Why::ForcesWin(Some(before), _) | Why::KeepsWin(Some(before), _) =
            previous.reason.why
        {
            self.own_lengths().for_each(|length| *length = length.filter(|&it| it < before));
        }
    }

    /// A position has one length: that of the win which punishes the opponent's `slip`. A move
    /// that wins in another way is given none of its own.
    pub(super) fn punish(&mut self, slip: &Judgement) {
        let Some(known) = slip.punishment_length else { return };
        let is_same_win =
            self.better_line.is_empty() && self.turn.point() == slip.punishment.first().copied();
        for length in self.own_lengths() {
            *length = Some(known).filter(|_| is_same_win || *length == Some(known));
        }
    }

    /// The lengths that it gives for its own side's forced win.
    fn own_lengths(&mut self) -> impl Iterator<Item = &mut Option<u32>> {
        [&mut self.reason].into_iter().chain(&mut self.remedy).filter_map(|it| it.why.own_length())
    }
}
