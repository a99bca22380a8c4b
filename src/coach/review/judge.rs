//! From the scores of a move and its best rival to a verdict and its reason.

use super::assess::{Assessment, CLEARLY_WORSE, MoveScorer, NOISE, chance, earlier};
use crate::ai::{Proof, Score, Value};
use crate::coach::facts::is_far;
use crate::coach::lines::{Outlook, is_loss};
use crate::coach::reason::merit;
use crate::coach::slip::{Slip, neglect};
use crate::coach::{Cause, Reason, Why, describe, gravity};
use crate::engine::{Game, Move, Point, Side};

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
/// With chances as good as these a move most likely wins too, and with these none is worth praise.
const AS_GOOD_AS_WON: f32 = 0.92;
const AS_GOOD_AS_LOST: f32 = 0.05;
/// How far the chart may move on a move that is no slip.
const MOST_DRIFT: f32 = 0.09;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Verdict {
    /// For giving up so much of the winning chances.
    pub(in crate::coach) fn for_a_loss(loss: f32) -> Verdict {
        THRESHOLDS.into_iter().find(|(least, _)| loss >= *least).map_or(Verdict::Best, |it| it.1)
    }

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
    punishment_length: Option<u32>,
    /// X's winning chances after the move, and the value of the game then if it is proven.
    pub x_chance: f32,
    pub proven: Option<Value>,
    /// The winning chances that the move gave up; `None` if there were none to give up.
    pub(in crate::coach) loss: Option<f32>,
}

impl Judgement {
    fn plain(game: &Game, turn: Move, score: Score, why: Why) -> Judgement {
        let side = game.turn();
        Judgement {
            turn,
            side,
            verdict: Verdict::Good,
            standing: Standing::Judged,
            reason: Reason::new(game, side, why),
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

/// Judges a move from the position in which it was made.
pub fn judge(game: &Game, assessment: &Assessment, scorer: &mut MoveScorer) -> Judgement {
    let &Assessment { turn, score, .. } = assessment;
    let mut later = game.clone();
    let _ = later.apply(turn);
    let mut better = assessment.better.clone();
    let best = better.as_ref().map_or(score, |better| better.score);

    // Even a lost game is worth defending against what is plain to see, and worth not fouling.
    let searched = better.as_ref().map(|better| better.moves[0]);
    let neglect = if game.rules().has_gravity() { gravity::neglect } else { neglect };
    let neglect = neglect(game, &later, searched);
    let is_plain = neglect.is_some() || later.foul().is_some();
    if is_plain && is_loss(best) {
        let point = neglect.map(|it| it.block).or(searched).or_else(|| game.legal_moves().next());
        let unsearched = point.map(|point| Outlook { score: best, moves: vec![point] });
        better = better.filter(|_| point == searched && game.rules().has_gravity()).or(unsearched);
    }
    let is_astray = turn.point().is_some_and(|point| is_far(game, point))
        && !best.is_proven()
        && best.number() - score.number() >= CLEARLY_WORSE;
    let least = if is_plain || is_astray { Verdict::Inaccuracy } else { Verdict::Best };
    let verdict = verdict(score, best).max(least);

    let why = turn.point().map_or(Why::Passes, |point| merit(game, point, score).why);
    let loss = (!is_loss(best)).then_some(chance(best) - chance(score));
    let plain = Judgement::plain(game, turn, score, why);
    match better.filter(|_| verdict.is_slip()) {
        Some(better) => {
            let instead = scorer.shown(game, &better, turn.point());
            let better = Outlook { moves: instead.moves, ..better };
            let next = Outlook { score: assessment.next_score(), moves: assessment.sequel.clone() };
            let punishment = scorer.shown(&later, &next, None);
            let nodes = scorer.glance();
            let slip = Slip {
                game,
                later: &later,
                turn,
                score,
                punishment: &punishment.moves,
                better: &better,
                punishment_length: punishment.length,
                better_length: instead.length,
                neglect,
                nodes,
            };
            explained(Judgement { verdict, loss, ..plain }, &slip)
        }
        None if chance(best) < AS_GOOD_AS_LOST
            || (chance(best) < LEAST_SLIP && verdict > Verdict::Best) =>
        {
            Judgement { standing: Standing::Hopeless, ..plain }
        }
        None => Judgement { verdict: verdict.min(Verdict::Good), loss, ..plain },
    }
}

fn explained(judgement: Judgement, slip: &Slip) -> Judgement {
    let game = slip.game;
    let (diagnosis, remedy) = match game.rules().has_gravity() {
        true => (gravity::diagnose(slip), gravity::remedy(slip)),
        false => (slip.diagnose(), slip.remedy()),
    };
    let reason = |why| Reason::new(game, judgement.side, why);
    let intention =
        slip.turn.point().map(|point| describe(game, point)).filter(|merit| match merit.why {
            Why::BlocksWin | Why::BlocksFork(_) => true,
            Why::Makes(threat) => threat.is_forcing() && diagnosis.cause != Cause::WastedThreat,
            _ => false,
        });
    Judgement {
        reason: reason(diagnosis.why),
        cause: Some(diagnosis.cause),
        intention,
        stones: diagnosis.stones,
        better_line: slip.better.moves.clone(),
        remedy: remedy.into_iter().map(reason).collect(),
        punishment: slip.punishment.to_vec(),
        punishment_length: slip.punishment_length,
        ..judgement
    }
}

/// `best` is at least `played`.
fn verdict(played: Score, best: Score) -> Verdict {
    use Proof::{Draw, Loss, Win};
    use Score::{Estimate, Proven};
    let by_chances = Verdict::for_a_loss(chance(best) - chance(played));
    match (best, played) {
        _ if best == played => Verdict::Best,
        // A move that keeps the value is never a mistake, however it drags the game out or cuts it short.
        (Proven(Win { plies: 1 }), Proven(Win { .. })) => Verdict::Inaccuracy,
        (Proven(Win { .. }), Proven(Win { .. })) | (Proven(Loss { .. }), _) => Verdict::Good,
        (Proven(Win { .. }), Proven(Draw)) => Verdict::Mistake,
        (Proven(_), Proven(_)) => Verdict::Blunder,
        (Proven(Win { plies }), Estimate(_))
            if plies > 2 * PLAIN_TO_SEE && chance(played) >= AS_GOOD_AS_WON =>
        {
            Verdict::Good
        }
        (Proven(Win { .. }), Estimate(_)) => by_chances.max(Verdict::Inaccuracy),
        (Estimate(_), Proven(Loss { plies })) if plies <= PLAIN_TO_SEE => Verdict::Blunder,
        // Here the game was lost for certain, which matters unless it was all but lost already.
        (Estimate(_), Proven(Loss { .. })) if by_chances.is_slip() => {
            by_chances.max(Verdict::Mistake)
        }
        (Estimate(_), Proven(Loss { .. })) if chance(best) < AS_GOOD_AS_LOST => Verdict::Good,
        (Estimate(_), Proven(Loss { .. })) => Verdict::Inaccuracy,
        // Only an estimate says that there was more than a draw to be had.
        (Estimate(_), Proven(Draw)) => by_chances.min(Verdict::Inaccuracy),
        // Near either end, chances hide how much worse a move is.
        _ if best.number() - played.number() >= CLEARLY_WORSE => by_chances.max(Verdict::Good),
        _ => by_chances,
    }
}
