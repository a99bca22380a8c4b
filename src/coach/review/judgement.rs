//! What a review says about one move, and how neighbouring judgements are made consistent.

use serde::{Deserialize, Serialize};

use super::assess::score_before;
use super::verdict::Verdict;
use crate::ai::{Score, Value};
use crate::coach::explanation::reason_for;
use crate::coach::{Cause, Chapter, Horizon, Part, Reason, Why, describe};
use crate::engine::{Game, Move, Point, Rules, Side};

/// The maximum change in the charted winning chance over a move that is `Best` or `Good`.
const MAX_DRIFT: f32 = 0.09;
/// The chart falls by at least this much at a slip, unless the slip cost less.
const MIN_FALL: f32 = 0.05;
/// The maximum number of the better move's effects that a lesson names.
const MAX_LESSON_EFFECTS: usize = 2;

/// Whether a move's verdict is meaningful. A move that is not `Judged` has the verdict `Good`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    /// The move was compared with the other moves.
    Judged,
    /// The opening dictated the move.
    Imposed,
    /// The position was lost or nearly lost, so no move would have helped.
    Hopeless,
}

/// What a review says about one move. The fields from `cause` to `is_futile` are filled in
/// only for a slip: an inaccuracy, a mistake or a blunder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    /// The move that was played.
    pub turn: Move,
    /// The side that played the move.
    pub side: Side,
    pub verdict: Verdict,
    pub standing: Standing,
    /// What the move achieves or, for a slip, what is wrong with the move.
    pub reason: Reason,
    /// The kind of slip.
    pub cause: Option<Cause>,
    /// The lowest level of the ladder that finds the better move or the punishment. `None` if even
    /// the highest level that is tried finds neither.
    pub lowest_level: Option<u8>,
    /// The threat that the slip blocks or makes, if the slip looks sensible for that reason. It is
    /// the blocked line if the slip builds one.
    pub intention: Option<Reason>,
    /// The stones to highlight, because they show the slip's cause.
    pub stones: Vec<Point>,
    /// The better move, followed by the best play after that move.
    pub better_line: Vec<Point>,
    /// What the better move achieves.
    pub remedy: Vec<Reason>,
    /// The best play from the position after the slip.
    pub punishment: Vec<Point>,
    /// The number of the winner's moves in `punishment`, if that is a forced win of known length.
    pub(super) punishment_length: Option<u32>,
    /// For a slip that missed a win and also ignored a threat, its judgement as the latter.
    pub(super) as_ignored_threat: Option<Box<Judgement>>,
    /// Whether even the best move would have lost within a few moves. People stop trying then.
    pub(super) is_futile: bool,
    /// X's winning chance after the move.
    pub x_chance: f32,
    /// The result of the game with perfect play after the move, if that result is proven.
    pub proven: Option<Value>,
    /// The winning chance that the move gave up. `None` if the move was imposed or hopeless.
    pub(in crate::coach) loss: Option<f32>,
}

impl Judgement {
    /// Returns a `Good` judgement of a move with this score, without the details of a slip.
    pub(super) fn plain(game: &Game, turn: Move, score: Score, why: Why) -> Judgement {
        let side = game.turn();
        Judgement {
            turn,
            side,
            verdict: Verdict::Good,
            standing: Standing::Judged,
            reason: reason_for(game, why),
            cause: None,
            lowest_level: None,
            intention: None,
            stones: Vec::new(),
            better_line: Vec::new(),
            remedy: Vec::new(),
            punishment: Vec::new(),
            punishment_length: None,
            as_ignored_threat: None,
            is_futile: false,
            x_chance: if side == Side::X {
                score.human_chance()
            } else {
                1.0 - score.human_chance()
            },
            proven: score.proven(side),
            loss: None,
        }
    }

    /// Returns the judgement of a move that the opening dictated. `next` is the score of the
    /// position after the move, and is ignored unless `is_known`.
    pub(super) fn of_opening(game: &Game, turn: Move, next: Score, is_known: bool) -> Judgement {
        let why = turn.point().map_or(Why::Passes, |point| describe(game, point).why);
        let score = if is_known { score_before(next) } else { Score::Estimate(0) };
        Judgement { standing: Standing::Imposed, ..Judgement::plain(game, turn, score, why) }
    }

    /// Returns this judgement without its verdict, for a move that an opening turns out to have
    /// dictated. `game` is the position before the move.
    pub(super) fn imposed(&self, game: &Game) -> Judgement {
        let unjudged = Judgement::of_opening(game, self.turn, Score::Estimate(0), false);
        Judgement { x_chance: self.x_chance, proven: self.proven, ..unjudged }
    }

    /// Returns this judgement with reasons that cite no forced win beyond `horizon`.
    pub(super) fn within(&self, horizon: Horizon) -> Judgement {
        let mut remedy = Vec::from_iter(self.remedy.iter().map(|it| it.within(horizon)));
        remedy.truncate(MAX_LESSON_EFFECTS);
        Judgement { reason: self.reason.within(horizon), remedy, ..self.clone() }
    }

    /// Returns each point that the sentences about a slip name, apart from the move and the better
    /// move, with the side that would play there.
    pub fn named_points(&self) -> Vec<(Point, Side)> {
        let reasons = self.intention.iter().chain([&self.reason]).chain(&self.remedy);
        reasons.flat_map(Reason::points).filter(|it| Some(it.0) != self.better()).collect()
    }

    /// Returns the chapter of the course that teaches how to avoid this slip under `rules`. Returns
    /// `None` if the move is no slip.
    pub fn chapter(&self, rules: Rules) -> Option<Chapter> {
        Some(Chapter::for_cause(self.cause?, Part::of(rules), self.forced_moves()))
    }

    /// Regrades the move for a beginner. An ignored threat is then at least a mistake, and it is
    /// the cause even if the move also missed a win that takes some reading.
    pub(super) fn regrade_for_a_beginner(&mut self) {
        let is_plain_win = self.forced_moves().is_some_and(|moves| moves <= 2);
        if let Some(ignored) = self.as_ignored_threat.clone().filter(|_| !is_plain_win) {
            *self = Judgement { x_chance: self.x_chance, ..*ignored };
        }
        if self.ignores_a_threat() {
            self.verdict = self.verdict.max(Verdict::Mistake);
        }
    }

    /// Returns whether the move is a slip with a cause that can be taught.
    pub(super) fn teaches(&self) -> bool {
        self.cause.is_some_and(|cause| cause != Cause::Unclear)
    }

    /// Returns whether the move left a four or an open three that could have been blocked.
    pub fn ignores_a_threat(&self) -> bool {
        matches!(self.cause, Some(Cause::IgnoredFour | Cause::IgnoredThree))
            || self.as_ignored_threat.is_some()
    }

    /// Returns the number of the winner's moves in the forced win that the slip missed, or else in
    /// the one that it allowed. Returns `None` if the slip did neither.
    pub fn forced_moves(&self) -> Option<u32> {
        let line = match self.reason.why {
            Why::LeavesWin(_) | Why::Fouls(_) => return Some(1),
            Why::LeavesFork(..) => return Some(2),
            _ if self.cause == Some(Cause::MissedWin) => &self.better_line,
            _ if self.proven == Some(Value::Win(self.side.opponent())) => &self.punishment,
            _ => return None,
        };
        self.cause.map(|_| line.len().div_ceil(2) as u32)
    }

    /// Returns whether the mover had a winning chance to lose before this move.
    pub fn had_a_chance(&self) -> bool {
        self.loss.is_some()
    }

    /// Returns the better move, if this move is a slip.
    pub fn better(&self) -> Option<Point> {
        self.better_line.first().copied()
    }

    /// Returns the winning chance of `side` after the move.
    pub fn chance(&self, side: Side) -> f32 {
        if side == Side::X { self.x_chance } else { 1.0 - self.x_chance }
    }

    /// Adjusts this move's estimated winning chance to agree with what the `next` move was found to
    /// cost. Separate searches disagree, and without this the chart would fall at moves that are
    /// not slips.
    pub(super) fn lead_to(&mut self, next: &Judgement) {
        if self.proven.is_some() || next.standing == Standing::Imposed {
            return;
        }
        let cost = next.loss.filter(|_| next.verdict.is_slip());
        let min = next.chance(next.side) + cost.map_or(-MAX_DRIFT, |cost| cost.min(MIN_FALL));
        let max = next.chance(next.side) + cost.unwrap_or(0.0) + MAX_DRIFT;
        let before = self.chance(next.side).clamp(min, max).clamp(0.001, 0.999);
        self.x_chance = if next.side == Side::X { before } else { 1.0 - before };
    }

    /// Marks this move as continuing a forced win, if the same side's `previous` move already had
    /// that win.
    pub(super) fn follow(&mut self, previous: &Judgement) {
        if let Why::ForcesWin(count, threat) = self.reason.why
            && previous.proven == Some(Value::Win(self.side))
        {
            self.reason.why = Why::KeepsWin(count, threat);
        }
        // A forced win cannot grow longer. A greater length is only the bound of a looser proof.
        if let Why::ForcesWin(Some(before), _) | Why::KeepsWin(Some(before), _) =
            previous.reason.why
        {
            self.own_lengths().for_each(|length| *length = length.filter(|&it| it < before));
        }
    }

    /// Makes this move's win lengths agree with the win that punishes the opponent's `slip`, so
    /// that one length is shown for the position. If this move concerns a different win with
    /// another length, that length becomes `None`.
    pub(super) fn punish(&mut self, slip: &Judgement) {
        let Some(known) = slip.punishment_length else { return };
        let is_same_win =
            self.better_line.is_empty() && self.turn.point() == slip.punishment.first().copied();
        for length in self.own_lengths() {
            *length = Some(known).filter(|_| is_same_win || *length == Some(known));
        }
    }

    /// Returns the fields in which this judgement states the length of its own side's forced win.
    fn own_lengths(&mut self) -> impl Iterator<Item = &mut Option<u32>> {
        [&mut self.reason].into_iter().chain(&mut self.remedy).filter_map(|it| it.why.own_length())
    }
}
