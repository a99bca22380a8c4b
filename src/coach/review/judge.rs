//! From the scores of a move and its best rival to a verdict and its reason.

use super::assess::{Assessment, MoveScorer, NOISE};
use crate::ai::tactics::Threat;
use crate::ai::{Proof, Score, Value};
use crate::coach::lines::{Outlook, is_loss, is_win};
use crate::coach::reason::{flaw, merit, neglect};
use crate::coach::{Hint, Reason, Why, describe};
use crate::engine::{Game, IllegalMove, Move, Point, Side};

/// The least loss of winning chances that is a slip.
pub const LEAST_SLIP: f32 = 0.1;
/// The least loss of winning chances for each verdict.
const THRESHOLDS: [(f32, Verdict); 4] = [
    (0.35, Verdict::Blunder),
    (0.2, Verdict::Mistake),
    (LEAST_SLIP, Verdict::Inaccuracy),
    (NOISE, Verdict::Good),
];
/// A loss this near needs only a look at the board: the opponent wins or forks with its reply.
const PLAIN_TO_SEE: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Verdict {
    pub fn is_mistake(self) -> bool {
        self >= Verdict::Mistake
    }

    /// Whether there was something to learn.
    pub fn is_slip(self) -> bool {
        self >= Verdict::Inaccuracy
    }

    /// The word for the verdict in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Best => "best",
            Verdict::Good => "good",
            Verdict::Inaccuracy => "inaccuracy",
            Verdict::Mistake => "mistake",
            Verdict::Blunder => "blunder",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub turn: Move,
    pub side: Side,
    pub verdict: Verdict,
    /// What the move achieves or, for a slip, what is wrong with it.
    pub reason: Reason,
    /// For a slip that looks sensible, the threat that it blocks or makes.
    pub intention: Option<Reason>,
    /// `None` for a best move.
    pub better: Option<Hint>,
    /// The better move and, for a slip, the play that follows from it.
    pub better_line: Vec<Point>,
    /// For a slip, the best play from the position after it.
    pub punishment: Vec<Point>,
    /// X's winning chances after the move, and the value of the game then if it is proven.
    pub x_chance: f32,
    pub proven: Option<Value>,
    /// The winning chances that the move gave up; `None` if the game was lost already.
    pub(in crate::coach) loss: Option<f32>,
    /// Whether the better move is a proven win.
    pub(super) had_win: bool,
}

impl Judgement {
    /// The winning chances of `side` after the move.
    pub fn chance(&self, side: Side) -> f32 {
        if side == Side::X { self.x_chance } else { 1.0 - self.x_chance }
    }

    /// A forced win that the side's `previous` move began does not start again with this one.
    pub(super) fn follow(&mut self, previous: &Judgement) {
        if let Why::ForcesWin(count, threat) = self.reason.why
            && previous.proven == Some(Value::Win(self.side))
        {
            self.reason.why = Why::KeepsWin(count, threat);
        }
    }
}

/// Judges a move from the position in which it was made.
pub fn judge(game: &Game, assessment: &Assessment, scorer: &mut MoveScorer) -> Judgement {
    let &Assessment { turn, score, .. } = assessment;
    let side = game.mover(game.moves().len());
    let best = assessment.better.as_ref().map_or(score, |better| better.score);
    let mut rival = assessment.better.clone();
    // Even a lost game is worth defending against what is plain to see.
    let neglected = turn.point().filter(|_| is_loss(best)).and_then(|point| {
        let searched = rival.as_ref().and_then(|rival| rival.moves.first().copied());
        let (why, block) = neglect(game, point, searched)?;
        if searched != Some(block) {
            rival = Some(Outlook { score: best, moves: vec![block] });
        }
        Some(why)
    });
    let verdict = if neglected.is_some() { Verdict::Inaccuracy } else { verdict(score, best) };
    let better_line = match &rival {
        Some(better) if verdict.is_slip() => scorer.played_out(game, better),
        Some(better) if verdict != Verdict::Best => Vec::from_iter(better.moves.first().copied()),
        _ => Vec::new(),
    };
    let better = better_line.first().copied();
    let mut later = game.clone();
    let punishment = match later.apply(turn) {
        Ok(_) if verdict.is_slip() => {
            scorer.played_out(&later, &Outlook { score, moves: assessment.sequel.clone() })
        }
        _ => Vec::new(),
    };
    let reason = match (turn.point(), better) {
        (None, _) => Reason::new(game, side, Why::Passes),
        (Some(point), _) if let Err(IllegalMove::Forbidden(_, foul)) = game.check(point) => {
            Reason::new(game, side, Why::Fouls(foul))
        }
        _ if let Some(why) = neglected => Reason::new(game, side, why),
        (Some(point), Some(better)) if verdict.is_slip() => {
            flaw(game, (point, score), (better, best), punishment.first().copied())
        }
        (Some(point), _) => merit(game, point, score),
    };
    let slip = turn.point().filter(|_| verdict.is_slip());
    let intention = slip.map(|point| describe(game, point)).filter(|merit| match merit.why {
        Why::BlocksWin | Why::BlocksFork(_) => true,
        Why::Makes(threat) => threat >= Threat::OpenThree,
        _ => false,
    });
    Judgement {
        turn,
        side,
        verdict,
        reason,
        intention,
        better: better.map(|point| Hint { point, reason: merit(game, point, best) }),
        better_line,
        punishment,
        x_chance: if side == Side::X { score.chance() } else { 1.0 - score.chance() },
        proven: score.proven(side),
        loss: (!is_loss(best)).then_some(best.chance() - score.chance()),
        had_win: is_win(best),
    }
}

/// `best` is at least `played`.
fn verdict(played: Score, best: Score) -> Verdict {
    use Proof::{Draw, Loss, Win};
    use Score::{Estimate, Proven};
    let loss = best.chance() - played.chance();
    let by_chances = THRESHOLDS.into_iter().find(|(least, _)| loss >= *least);
    let by_chances = by_chances.map_or(Verdict::Best, |(_, verdict)| verdict);
    match (best, played) {
        _ if best == played => Verdict::Best,
        // A move that keeps the value is never a mistake, however it drags the game out or cuts it short.
        (Proven(Win { plies: 1 }), Proven(Win { .. })) => Verdict::Inaccuracy,
        (Proven(Loss { plies: longest }), Proven(Loss { plies }))
            if plies <= PLAIN_TO_SEE && longest > plies + PLAIN_TO_SEE =>
        {
            Verdict::Inaccuracy
        }
        (Proven(Win { .. }), Proven(Win { .. })) | (Proven(Loss { .. }), _) => Verdict::Good,
        (Proven(Win { .. }), Proven(Draw)) => Verdict::Mistake,
        (Proven(_), Proven(_)) => Verdict::Blunder,
        (Proven(Win { .. }), Estimate(_)) => by_chances.max(Verdict::Inaccuracy),
        (Estimate(_), Proven(Loss { plies })) if plies <= PLAIN_TO_SEE => Verdict::Blunder,
        // Here the game was lost for certain, which matters unless it was all but lost already.
        (Estimate(_), Proven(Loss { .. })) if by_chances.is_slip() => {
            by_chances.max(Verdict::Mistake)
        }
        (Estimate(_), Proven(Loss { .. })) => Verdict::Inaccuracy,
        // Only an estimate says that there was more than a draw to be had.
        (Estimate(_), Proven(Draw)) => by_chances.min(Verdict::Inaccuracy),
        _ => by_chances,
    }
}
