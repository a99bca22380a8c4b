//! What is wrong with a move under gravity.

use super::facts::{above, finale, forks, opened, safe_moves};
use crate::ai::{Proof, Score};
use crate::coach::facts::{after, after_line, winning_points};
use crate::coach::lines::{is_loss, is_win, wins};
use crate::coach::slip::{Diagnosis, Neglect, Slip};
use crate::coach::{Cause, GravityReason, Why};
use crate::engine::{Game, Outcome, Point};

/// A loss within two of the opponent's moves that a look at the board would have put off. `later` is
/// `game` after a move. The block is `preferred` if that is one.
pub fn neglect(game: &Game, later: &Game, preferred: Option<Point>) -> Option<Neglect> {
    let foe = later.to_move()?;
    let mut moves = safe_moves(game);
    let danger = match winning_points(later, foe).first() {
        Some(&win) => win,
        None => {
            moves.retain(|&it| {
                after(game, it).is_some_and(|instead| forks(&instead, foe).is_empty())
            });
            *forks(later, foe).first()?
        }
    };
    let block = preferred.filter(|it| moves.contains(it)).or(moves.first().copied())?;
    Some(Neglect { danger, block })
}

pub fn diagnose(slip: &Slip) -> Diagnosis {
    let (game, later, foe) = (slip.game, slip.later, slip.foe());
    let count = match slip.score {
        Score::Proven(Proof::Loss { plies }) => plies / 2,
        _ => 0,
    };
    // On a large board the line may stop short, or lack the longest defence. It then shows nothing.
    let is_whole = slip.punishment.len() as u32 + 1 == 2 * count && wins(later, slip.punishment);
    let punishment = if is_whole { slip.punishment } else { &[] };
    let finale = finale(later, punishment);
    let own_cell = slip.turn.point().and_then(|point| opened(game, point, slip.side()));
    let (cause, remark) = match (punishment, finale) {
        _ if !is_loss(slip.score) => {
            (Cause::WastedThreat, own_cell.map(GravityReason::GivesUpCell))
        }
        (&[win], _) if slip.turn.point().and_then(above) == Some(win) => {
            (Cause::AllowedAttack, Some(GravityReason::PlaysUnder(win)))
        }
        (&[win], _) => (Cause::IgnoredFour, Some(GravityReason::LeavesWin(win))),
        (&[reply, _, _], Some(finale)) => {
            let cause = match forks(later, foe).contains(&reply) {
                true if forks(game, foe).contains(&reply) => Cause::IgnoredThree,
                true => Cause::AllowedFork,
                false => Cause::AllowedAttack,
            };
            (cause, Some(GravityReason::AllowsFinale(reply, finale)))
        }
        _ => (Cause::AllowedAttack, Some(GravityReason::AllowsWin(count, finale))),
    };
    let stones = winning_discs(later, punishment);
    // What a look at the board would have shown teaches more than a win that only a solver sees.
    let misses_win_at_once = game.would_win(slip.better_point(), slip.side());
    if !is_win(slip.better.score) || (matches!(count, 1 | 2) && !misses_win_at_once) {
        let unclear = (Cause::Unclear, Why::LosesGround);
        let (cause, why) = remark.map_or(unclear, |remark| (cause, Why::Gravity(remark)));
        return Diagnosis { cause, why, stones };
    }
    let why = match remark {
        _ if misses_win_at_once => Why::MissesWin(slip.better_point()),
        Some(GravityReason::AllowsWin(count, finale)) => {
            Why::Gravity(GravityReason::ThrowsWinAndLoses(count, finale))
        }
        Some(remark) => Why::Gravity(remark),
        None => Why::Gravity(GravityReason::ThrowsWin {
            is_drawn: slip.score == Score::Proven(Proof::Draw),
        }),
    };
    let stones = if stones.is_empty() { winning_discs(game, &slip.better.moves) } else { stones };
    Diagnosis { cause: Cause::MissedWin, why, stones }
}

/// Those of the line that wins after these moves which are on the board already.
fn winning_discs(game: &Game, moves: &[Point]) -> Vec<Point> {
    let end = after_line(game, moves);
    match end.as_ref().map(Game::outcome) {
        Some(Outcome::Win { line, .. }) => {
            line.iter().copied().filter(|&it| game.stone(it).is_some()).collect()
        }
        _ => Vec::new(),
    }
}
