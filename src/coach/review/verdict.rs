//! Converts a loss of winning chance into a verdict.

use serde::{Deserialize, Serialize};

use crate::ai::{Proof, Score};

/// A loss of winning chance below this value is within the noise between two searches.
pub const NOISE: f32 = 0.03;
/// The smallest difference between two score estimates that is more than noise, however one-sided
/// the game.
pub const CLEARLY_WORSE: i32 = 100;
/// The minimum loss of winning chance that makes a move a slip: an inaccuracy or worse.
pub const MIN_SLIP_LOSS: f32 = 0.1;
/// The minimum loss of winning chance for each verdict, the worst verdict first.
const THRESHOLDS: [(f32, Verdict); 4] = [
    (0.35, Verdict::Blunder),
    (0.2, Verdict::Mistake),
    (MIN_SLIP_LOSS, Verdict::Inaccuracy),
    (NOISE, Verdict::Good),
];
/// A loss within this many plies is obvious: the opponent wins or forks with its reply.
const OBVIOUS_LOSS_PLIES: u32 = 4;
/// A move with at least this winning chance most likely wins, even without a proof.
const AS_GOOD_AS_WON: f32 = 0.92;
/// A position with less than this winning chance counts as lost, so no move in it is praised.
pub const AS_GOOD_AS_LOST: f32 = 0.05;

/// Converts the search's own winning chance into the winning chance in a game between people.
pub fn for_a_person(chance: f32) -> f32 {
    let [wins, losses] = [chance, 1.0 - chance]
        .map(|it| it.max(0.0).powf(Score::ODDS_SCALE / Score::HUMAN_ODDS_SCALE));
    wins / (wins + losses)
}

/// How good a move is, ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Verdict {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Verdict {
    /// Returns the verdict on a move that gives up `loss` of its side's winning chance.
    pub(in crate::coach) fn for_a_loss(loss: f32) -> Verdict {
        THRESHOLDS
            .into_iter()
            .find(|(min_loss, _)| loss >= *min_loss)
            .map_or(Verdict::Best, |it| it.1)
    }

    /// Returns whether the verdict is a mistake or a blunder.
    pub fn is_mistake(self) -> bool {
        self >= Verdict::Mistake
    }

    /// Returns whether the verdict is an inaccuracy, a mistake or a blunder.
    pub fn is_slip(self) -> bool {
        self >= Verdict::Inaccuracy
    }

    /// Returns the word for the verdict in JSON.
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

/// Returns the verdict on a move that scores `played`, when the best move scores `best`. `best`
/// must be at least `played`.
pub fn verdict(played: Score, best: Score) -> Verdict {
    use Proof::{Draw, Loss, Win};
    use Score::{Estimate, Proven};
    let by_chances = Verdict::for_a_loss(best.human_chance() - played.human_chance());
    match (best, played) {
        _ if best == played => Verdict::Best,
        // A move that keeps the proven result is never a mistake, whatever it does to the length.
        (Proven(Win { plies: 1 }), Proven(Win { .. })) => Verdict::Inaccuracy,
        (Proven(Win { .. }), Proven(Win { .. })) | (Proven(Loss { .. }), _) => Verdict::Good,
        (Proven(Win { .. }), Proven(Draw)) => Verdict::Mistake,
        (Proven(_), Proven(_)) => Verdict::Blunder,
        (Proven(Win { plies }), Estimate(_))
            if plies > 2 * OBVIOUS_LOSS_PLIES && played.human_chance() >= AS_GOOD_AS_WON =>
        {
            Verdict::Good
        }
        (Proven(Win { .. }), Estimate(_)) => by_chances.max(Verdict::Inaccuracy),
        (Estimate(_), Proven(Loss { plies })) if plies <= OBVIOUS_LOSS_PLIES => Verdict::Blunder,
        // The move loses for certain, which matters unless the game was nearly lost already.
        (Estimate(_), Proven(Loss { .. })) if by_chances.is_slip() => {
            by_chances.max(Verdict::Mistake)
        }
        (Estimate(_), Proven(Loss { .. })) if best.human_chance() < AS_GOOD_AS_LOST => {
            Verdict::Good
        }
        (Estimate(_), Proven(Loss { .. })) => Verdict::Inaccuracy,
        // Only an estimate says that more than a draw was possible.
        (Estimate(_), Proven(Draw)) => by_chances.min(Verdict::Inaccuracy),
        // Near 0 and 1, winning chances hide how much worse a move is.
        _ if best.number() - played.number() >= CLEARLY_WORSE => by_chances.max(Verdict::Good),
        _ => by_chances,
    }
}
