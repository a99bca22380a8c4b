//! The coach's words. A reason follows its move: "h8 blocks O's open three".

use super::{Lang, game, say};
use crate::ai::tactics::Threat;
use crate::coach::{Hint, Puzzle, Reason, Theme, Warning, Why};
use crate::engine::Game;

pub fn reason(lang: Lang, reason: &Reason) -> String {
    let &Reason { side, five, why } = reason;
    let foe = side.opponent();
    let noun = |made| threat(lang, made, five);
    let is_forcing = |made| made >= Threat::OpenThree;
    // Only an open three can become an open four.
    let is_three = |fork| five && fork == Threat::OpenFour;
    match why {
        Why::Wins => say!(lang, "coach.merit.wins"),
        Why::Forks(made) if five => {
            say!(lang, "coach.merit.named_fork", threat = noun(made), foe = foe)
        }
        Why::Forks(_) => say!(lang, "coach.merit.fork", foe = foe),
        Why::Traps(foul) => say!(lang, "coach.merit.trap", foul = game::foul(lang, foul)),
        Why::ForcesWin(count, made) if five && is_forcing(made) => {
            say!(lang, "coach.merit.forced_win_with", count = count, threat = noun(made))
        }
        Why::ForcesWin(count, _) => say!(lang, "coach.merit.forced_win", count = count),
        Why::KeepsWin(count, made) if five && is_forcing(made) => {
            say!(lang, "coach.merit.keeps_win_with", count = count, threat = noun(made))
        }
        Why::KeepsWin(count, _) => say!(lang, "coach.merit.keeps_win", count = count),
        Why::BlocksWin if five => say!(lang, "coach.merit.blocks_four", foe = foe),
        Why::BlocksWin => say!(lang, "coach.merit.blocks_win", foe = foe),
        Why::BlocksOneOfTwo(point) => {
            say!(lang, "coach.merit.blocks_half", foe = foe, point = point)
        }
        Why::BlocksFork(fork) if is_three(fork) => {
            say!(lang, "coach.merit.blocks_three", foe = foe)
        }
        Why::BlocksFork(_) => say!(lang, "coach.merit.blocks_fork", foe = foe),
        Why::BlocksFours if five => say!(lang, "coach.merit.blocks_fours", foe = foe),
        Why::BlocksFours => say!(lang, "coach.merit.blocks_chain", foe = foe),
        Why::Makes(made) => say!(lang, "coach.merit.makes", threat = noun(made)),
        Why::Denies(made) => say!(lang, "coach.merit.denies", foe = foe, threat = noun(made)),
        Why::AlreadyLost => say!(lang, "coach.merit.lost", foe = foe),
        Why::CannotStop(point) => say!(lang, "coach.merit.cannot_stop", foe = foe, point = point),
        Why::HoldsDraw => say!(lang, "coach.merit.draw"),
        Why::LastPoint => say!(lang, "coach.merit.last"),
        Why::Centre => say!(lang, "coach.merit.centre"),
        Why::OpenLines(count) => say!(lang, "coach.merit.lines", count = count, side = side),
        Why::Quiet => say!(lang, "coach.merit.quiet"),

        Why::Passes => say!(lang, "coach.flaw.pass"),
        Why::Fouls(foul) => say!(lang, "coach.flaw.foul", foul = game::foul(lang, foul)),
        Why::MissesWin(point) => say!(lang, "coach.flaw.misses_win", point = point),
        Why::MissesForcedWin(point, count) => {
            say!(lang, "coach.flaw.misses_forced_win", point = point, count = count)
        }
        Why::TurnsWinToLoss(point, count) => {
            say!(lang, "coach.flaw.win_to_loss", point = point, count = count, foe = foe)
        }
        Why::LeavesWin(point) => say!(lang, "coach.flaw.leaves_win", foe = foe, point = point),
        Why::LeavesFork(point, fork) if is_three(fork) => {
            say!(lang, "coach.flaw.leaves_three", foe = foe, point = point)
        }
        Why::LeavesFork(point, _) => say!(lang, "coach.flaw.leaves_fork", foe = foe, point = point),
        Why::AllowsForcedWin(point, count, made) if five && is_forcing(made) => {
            let key = "coach.flaw.allows_forced_win_with";
            say!(lang, key, foe = foe, point = point, count = count, threat = noun(made))
        }
        Why::AllowsForcedWin(point, count, _) => {
            say!(lang, "coach.flaw.allows_forced_win", foe = foe, point = point, count = count)
        }
        Why::AllowsThreat(point, made) => {
            say!(lang, "coach.flaw.allows_threat", foe = foe, point = point, threat = noun(made))
        }
        Why::WastesFour => say!(lang, "coach.flaw.wastes", foe = foe),
        Why::LosesGround(from, to) => {
            say!(lang, "coach.flaw.loses_ground", side = side, from = from, to = to)
        }
    }
}

/// "an open three" where k is `five`, and what it amounts to elsewhere.
pub fn threat(lang: Lang, threat: Threat, five: bool) -> &'static str {
    let (named, plain) = match threat {
        Threat::None | Threat::OpenTwo => ("coach.threat.open_two", "coach.threat.longer_line"),
        Threat::Three => ("coach.threat.three", "coach.threat.longer_line"),
        Threat::OpenThree => ("coach.threat.open_three", "coach.threat.to_fork"),
        Threat::DoubleThree => ("coach.threat.double_three", "coach.threat.to_fork"),
        Threat::Four => ("coach.threat.four", "coach.threat.to_win"),
        Threat::FourThree => ("coach.threat.four_three", "coach.threat.to_win"),
        Threat::OpenFour => ("coach.threat.open_four", "coach.threat.fork"),
        Threat::DoubleFour => ("coach.threat.double_four", "coach.threat.fork"),
        Threat::Win => ("coach.threat.line", "coach.threat.line"),
    };
    lang.get(if five { named } else { plain })
}

pub fn theme(lang: Lang, theme: Theme) -> &'static str {
    lang.get(match theme {
        Theme::Fork => "coach.theme.fork",
        Theme::FourThree => "coach.theme.four_three",
        Theme::DoubleThree => "coach.theme.double_three",
        Theme::Fours => "coach.theme.fours",
        Theme::Threats => "coach.theme.threats",
        Theme::Trap => "coach.theme.trap",
        Theme::Missed => "coach.theme.missed",
    })
}

/// "Find a win for X in 3 moves".
pub fn task(lang: Lang, puzzle: &Puzzle) -> String {
    let side = puzzle.game.mover(puzzle.game.moves().len());
    say!(lang, "coach.task", side = side, count = puzzle.moves_to_win())
}

/// `Hint: h8 blocks O's open three`.
pub fn hint(lang: Lang, hint: &Hint) -> String {
    say!(lang, "game.hint", point = hint.point, reason = reason(lang, &hint.reason))
}

/// What the side that has just moved threatens to do, at the points that the board marks.
pub fn warning(lang: Lang, game: &Game, warnings: &[Warning]) -> Option<String> {
    warning_at(lang, game, warnings, "!")
}

/// The same, with other words for the points.
pub fn warning_at(lang: Lang, game: &Game, warnings: &[Warning], at: &str) -> Option<String> {
    let (attacker, five) = (game.to_move()?.opponent(), game.rules().win() == 5);
    Some(match warnings.iter().map(|warning| warning.threat).max()? {
        Threat::Win => say!(lang, "game.warning.win", side = attacker, at = at),
        threat => {
            let threat = self::threat(lang, threat, five);
            say!(lang, "game.warning.fork", side = attacker, at = at, threat = threat)
        }
    })
}
