//! What is wrong with a slip (a bad move of any grade) under gravity.

use super::facts::{above, forks, opened, safe_moves, win_pattern};
use crate::ai::{Proof, Score};
use crate::coach::facts::{after, after_line, winning_points};
use crate::coach::lines::{is_loss, is_win, wins};
use crate::coach::slip::{Diagnosis, Neglect, Slip};
use crate::coach::{Cause, GravityReason, Why};
use crate::engine::{Game, Outcome, Point};

/// Returns the win or fork that the opponent has in `later`, the position after the move, if
/// another move in `game` would have avoided it. The result suggests `preferred` as the block if
/// that move does avoid it.
pub fn neglect(game: &Game, later: &Game, preferred: Option<Point>) -> Option<Neglect> {
    let opponent = later.to_move()?;
    let mut moves = safe_moves(game);
    let danger = match winning_points(later, opponent).first() {
        Some(&win) => win,
        None => {
            moves.retain(|&it| {
                after(game, it).is_some_and(|instead| forks(&instead, opponent).is_empty())
            });
            *forks(later, opponent).first()?
        }
    };
    let block = preferred.filter(|it| moves.contains(it)).or(moves.first().copied())?;
    Some(Neglect { danger, block })
}

/// Returns what is wrong with a slip, read from the line that punishes the slip.
pub fn diagnose(slip: &Slip) -> Diagnosis {
    let (game, later, opponent) = (slip.game, slip.later, slip.opponent());
    let count = match slip.score {
        Score::Proven(Proof::Loss { plies }) => plies / 2,
        _ => 0,
    };
    // On a large board the line may stop short or miss the longest defence, and is then ignored.
    let is_whole = slip.punishment.len() as u32 + 1 == 2 * count && wins(later, slip.punishment);
    let punishment = if is_whole { slip.punishment } else { &[] };
    let pattern = win_pattern(later, punishment);
    let own_cell = slip.turn.point().and_then(|point| opened(game, point, slip.side()));
    let (cause, reason) = match (punishment, pattern) {
        _ if !is_loss(slip.score) => {
            (Cause::WastedThreat, own_cell.map(GravityReason::GivesUpCell))
        }
        (&[win], _) if slip.turn.point().and_then(above) == Some(win) => {
            (Cause::AllowedAttack, Some(GravityReason::PlaysUnder(win)))
        }
        (&[win], _) => (Cause::IgnoredFour, Some(GravityReason::LeavesWin(win))),
        (&[reply, _, _], Some(pattern)) => {
            let cause = match forks(later, opponent).contains(&reply) {
                true if forks(game, opponent).contains(&reply) => Cause::IgnoredThree,
                true => Cause::AllowedFork,
                false => Cause::AllowedAttack,
            };
            (cause, Some(GravityReason::AllowsPattern(reply, pattern)))
        }
        _ => (Cause::AllowedAttack, Some(GravityReason::AllowsWin(count, pattern))),
    };
    let stones = winning_discs(later, punishment);
    // An obvious loss teaches more than a missed win that only a solver could see.
    let misses_win_at_once = game.would_win(slip.better_point(), slip.side());
    if !is_win(slip.better.score) || (matches!(count, 1 | 2) && !misses_win_at_once) {
        let unclear = (Cause::Unclear, Why::LosesGround);
        let (cause, why) = reason.map_or(unclear, |reason| (cause, Why::Gravity(reason)));
        return Diagnosis { cause, why, stones };
    }
    let why = match reason {
        _ if misses_win_at_once => Why::MissesWin(slip.better_point()),
        Some(GravityReason::AllowsWin(count, pattern)) => {
            Why::Gravity(GravityReason::ThrowsWinAndLoses(count, pattern))
        }
        Some(reason) => Why::Gravity(reason),
        None => Why::Gravity(GravityReason::ThrowsWin {
            is_drawn: slip.score == Score::Proven(Proof::Draw),
        }),
    };
    let stones = if stones.is_empty() { winning_discs(game, &slip.better.moves) } else { stones };
    Diagnosis { cause: Cause::MissedWin, why, stones }
}

/// Returns the discs already on the board that belong to the line which wins after `moves`.
fn winning_discs(game: &Game, moves: &[Point]) -> Vec<Point> {
    let end = after_line(game, moves);
    match end.as_ref().map(Game::outcome) {
        Some(Outcome::Win { line, .. }) => {
            line.iter().copied().filter(|&it| game.stone(it).is_some()).collect()
        }
        _ => Vec::new(),
    }
}
