//! Turns the scores of a move and of its best alternative into a verdict with reasons.

use super::assess::{Assessment, MoveScorer};
use super::difficulty::lowest_level;
use super::judgement::{Judgement, Standing};
use super::verdict::{AS_GOOD_AS_LOST, CLEARLY_WORSE, MIN_SLIP_LOSS, Verdict, verdict};
use crate::ai::Score;
use crate::coach::explanation::{merit, reason_for};
use crate::coach::facts::{after, threatened_win};
use crate::coach::lines::{Outlook, is_loss, is_win};
use crate::coach::slip::Slip;
use crate::coach::{Cause, Why, describe, family};
use crate::engine::Game;

/// A player who faces a win of at most this many plies can see that the game is lost.
const FUTILE_PLIES: usize = 7;
/// The node limit of the search for such a win.
const NODES_FOR_A_SHORT_WIN: u64 = 2_000;

/// Judges the move in `assessment`. `game` is the position before the move.
pub fn judge(game: &Game, assessment: &Assessment, scorer: &mut MoveScorer) -> Judgement {
    let &Assessment { turn, score, .. } = assessment;
    let family = family::of(game.rules());
    let mut later = game.clone();
    let _ = later.apply(turn);
    let mut better = assessment.better.clone();
    let best = better.as_ref().map_or(score, |better| better.score);

    // Even in a lost game, it counts as a bad move to ignore an obvious threat or to play a foul.
    let searched = better.as_ref().map(|better| better.moves[0]);
    let neglect = family.neglect(game, &later, searched);
    let is_obvious = neglect.is_some() || later.foul().is_some();
    if is_obvious && is_loss(best) {
        let point = neglect.map(|it| it.block).or(searched).or_else(|| game.legal_moves().next());
        let unsearched = point.map(|point| Outlook { score: best, moves: vec![point] });
        better = better.filter(|_| point == searched && family.proves_by_solving()).or(unsearched);
    }
    let is_far_and_worse = turn.point().is_some_and(|point| family.is_far(game, point))
        && !best.is_proven()
        && best.number() - score.number() >= CLEARLY_WORSE;
    let mildest = if is_obvious || is_far_and_worse { Verdict::Inaccuracy } else { Verdict::Best };
    let verdict = verdict(score, best).max(mildest);

    let why = turn.point().map_or(Why::Passes, |point| merit(game, point, score).why);
    let loss = (!is_loss(best)).then_some(best.human_chance() - score.human_chance());
    let plain = Judgement::plain(game, turn, score, why);
    match better.filter(|_| verdict.is_slip()) {
        Some(better) => {
            let instead = scorer.shown(game, &better, turn.point());
            let better = Outlook { moves: instead.moves, ..better };
            let next =
                Outlook { score: assessment.next_score(), moves: assessment.continuation.clone() };
            let punishment = scorer.shown(&later, &next, None);
            let nodes = scorer.threat_search_nodes();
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
            let lowest_level = lowest_level(&slip, scorer.stop);
            let is_futile = is_loss(best) && loses_soon_anyway(&slip);
            let graded = Judgement { verdict, loss, lowest_level, is_futile, ..plain };
            let as_ignored_threat = as_ignored_threat(&graded, &slip).map(Box::new);
            Judgement { as_ignored_threat, ..explained(graded, &slip) }
        }
        None if best.human_chance() < AS_GOOD_AS_LOST
            || (best.human_chance() < MIN_SLIP_LOSS && verdict > Verdict::Best) =>
        {
            Judgement { standing: Standing::Hopeless, ..plain }
        }
        None => Judgement { verdict: verdict.min(Verdict::Good), loss, ..plain },
    }
}

/// Returns whether the opponent would have a short win after the better move too.
fn loses_soon_anyway(slip: &Slip) -> bool {
    let instead = after(slip.game, slip.better_point());
    let win = instead.and_then(|it| threatened_win(&it, slip.opponent(), NODES_FOR_A_SHORT_WIN));
    win.is_some_and(|line| line.len() <= FUTILE_PLIES)
}

/// Explains a slip that missed a win by the threat that it ignored, with the block as the better
/// move. Returns `None` if it missed no win, or ignored no four and no open three.
fn as_ignored_threat(judgement: &Judgement, slip: &Slip) -> Option<Judgement> {
    let block = slip.neglect.filter(|_| is_win(slip.better.score))?.block;
    let better = &Outlook { score: Score::Estimate(0), moves: vec![block] };
    Some(explained(judgement.clone(), &Slip { better, ..*slip }))
        .filter(Judgement::ignores_a_threat)
}

/// Adds to `judgement` why the move is bad, the better move, and the line that punishes the move.
fn explained(judgement: Judgement, slip: &Slip) -> Judgement {
    let game = slip.game;
    let family = family::of(game.rules());
    let (diagnosis, remedy) = (family.diagnose(slip), family.remedy(slip));
    let reason = |why| reason_for(game, why);
    let intention =
        slip.turn.point().map(|point| describe(game, point)).filter(|merit| match merit.why {
            Why::Makes(threat) => threat.is_forcing() && diagnosis.cause != Cause::WastedThreat,
            why => why.blocks_a_threat() || why.is_in_vain(),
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
