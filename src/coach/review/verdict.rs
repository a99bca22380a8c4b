//! Converts scores into winning chances, and a loss of winning chance into a verdict.

use crate::ai::{Proof, Score, logistic};

/// A smaller loss of winning chances is within the noise between two searches.
pub const NOISE: f32 = 0.03;
/// A difference between two estimates that is more than noise, however lopsided the game.
pub const CLEARLY_WORSE: i32 = 100;
/// The estimate that multiplies a person's odds of winning by e. People throw more leads away than the
/// search does, whose own figure is half this.
const ODDS_SCALE: f32 = 400.0;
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
pub const AS_GOOD_AS_LOST: f32 = 0.05;

/// The expected share of the point in a game between people.
pub fn chance(score: Score) -> f32 {
    match score {
        Score::Estimate(estimate) => logistic(estimate as f32 / ODDS_SCALE),
        Score::Proven(_) => score.chance(),
    }
}

/// The same from the search's own winning chances.
pub fn for_a_person(chance: f32) -> f32 {
    let [wins, losses] =
        [chance, 1.0 - chance].map(|it| it.max(0.0).powf(Score::ODDS_SCALE / ODDS_SCALE));
    wins / (wins + losses)
}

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

/// `best` is at least `played`.
pub fn verdict(played: Score, best: Score) -> Verdict {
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
