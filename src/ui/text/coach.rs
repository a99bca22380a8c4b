//! The coach's sentences: reasons for moves, causes of mistakes, and warnings.

use super::{Lang, Wording, gravity, obstacle, say};
use crate::ai::threat::Threat;
use crate::coach::{Cause, Reason, Verdict, Warning, Why, uses_gomoku_names};
use crate::engine::Game;

/// Says what a move does, as a phrase that follows its point: "blocks White's open three".
pub fn reason(wording: Wording, reason: &Reason) -> String {
    let &Reason { side, uses_gomoku_names: five, why } = reason;
    let foe = side.opponent();
    let noun = |made| threat(wording.lang, made, five);
    let length = |count: Option<u32>| {
        count.map(|count| say!(wording, "coach.merit.length", count = count)).unwrap_or_default()
    };
    // Only an open three can become an open four.
    let is_three = |fork| five && fork == Threat::OpenFour;
    match why {
        Why::Wins => say!(wording, "coach.merit.wins"),
        Why::Forks(made) if five => {
            say!(wording, "coach.merit.named_fork", threat = noun(made), foe = foe)
        }
        Why::Forks(_) => say!(wording, "coach.merit.fork", foe = foe),
        Why::Traps(block) => {
            let (point, foul) = (block.point, obstacle::foul(wording, block));
            say!(wording, "coach.merit.trap", point = point, foe = foe, foul = foul)
        }
        Why::ForcesWin(count, made) if five && made.is_forcing() => {
            say!(
                wording,
                "coach.merit.forced_win_with",
                length = length(count),
                threat = noun(made)
            )
        }
        Why::ForcesWin(count, _) => say!(wording, "coach.merit.forced_win", length = length(count)),
        Why::KeepsWin(count, made) if five && made.is_forcing() => {
            say!(wording, "coach.merit.keeps_win_with", length = length(count), threat = noun(made))
        }
        Why::KeepsWin(count, _) => say!(wording, "coach.merit.keeps_win", length = length(count)),
        Why::BlocksWin if five => say!(wording, "coach.merit.blocks_four", foe = foe),
        Why::BlocksWin => say!(wording, "coach.merit.blocks_win", foe = foe),
        Why::BlocksFarEnd(line) => {
            let key = if five { "coach.merit.far_end_of_four" } else { "coach.merit.far_end" };
            say!(wording, key, foe = foe, point = line.point, ends = obstacle::ends(wording, line))
        }
        Why::BlocksOneOfTwo(point) => {
            say!(wording, "coach.merit.blocks_half", foe = foe, point = point)
        }
        Why::BlocksFork(fork) if is_three(fork) => {
            say!(wording, "coach.merit.blocks_three", foe = foe)
        }
        Why::BlocksFork(_) => say!(wording, "coach.merit.blocks_fork", foe = foe),
        Why::BlocksFours if five => say!(wording, "coach.merit.blocks_fours", foe = foe),
        Why::BlocksFours => say!(wording, "coach.merit.blocks_chain", foe = foe),
        Why::Makes(made) => say!(wording, "coach.merit.makes", threat = noun(made)),
        Why::MakesBlockedLine(line) => {
            let key = if five { "coach.flaw.blocked_five" } else { "coach.flaw.blocked_line" };
            say!(wording, key, ends = obstacle::ends(wording, line))
        }
        Why::MakesDeadFour(line) => {
            let ends = obstacle::ends(wording, line);
            say!(wording, "coach.flaw.dead_four", point = line.point, ends = ends)
        }
        Why::Denies(made) => say!(wording, "coach.merit.denies", foe = foe, threat = noun(made)),
        Why::AlreadyLost => say!(wording, "coach.merit.lost", foe = foe),
        Why::CannotStop(point) => {
            say!(wording, "coach.merit.cannot_stop", foe = foe, point = point)
        }
        Why::CannotBlock(block) => {
            let (point, foul) = (block.point, obstacle::foul(wording, block));
            let key = "coach.merit.cannot_block";
            say!(wording, key, foe = foe, point = point, side = side, foul = foul)
        }
        Why::HoldsOut => say!(wording, "coach.merit.holds_out", foe = foe),
        Why::HoldsDraw => say!(wording, "coach.merit.draw"),
        Why::LastPoint => say!(wording, "coach.merit.last"),
        Why::Centre => say!(wording, "coach.merit.centre"),
        Why::OpenLines(count) => say!(wording, "coach.merit.lines", count = count, side = side),
        Why::Quiet => say!(wording, "coach.merit.quiet"),

        Why::Gravity(why) => gravity::reason(wording, side, why),

        Why::Passes => say!(wording, "coach.flaw.pass"),
        Why::Fouls(foul) => {
            say!(wording, "coach.flaw.foul", side = side, foul = obstacle::foul(wording, foul))
        }
        Why::MissesWin(point) => say!(wording, "coach.flaw.misses_win", point = point),
        Why::MissesForcedWin(point, count) => {
            say!(wording, "coach.flaw.misses_forced_win", point = point, length = length(count))
        }
        Why::TurnsWinToLoss(point, count) => {
            say!(
                wording,
                "coach.flaw.win_to_loss",
                point = point,
                length = length(count),
                foe = foe
            )
        }
        Why::LeavesWin(point) => say!(wording, "coach.flaw.leaves_win", foe = foe, point = point),
        Why::LeavesFork(point, fork) if is_three(fork) => {
            say!(wording, "coach.flaw.leaves_three", foe = foe, point = point)
        }
        Why::LeavesFork(point, _) => {
            say!(wording, "coach.flaw.leaves_fork", foe = foe, point = point)
        }
        Why::AllowsForcedWin(point, count, made) if five && made.is_forcing() => {
            let key = "coach.flaw.allows_forced_win_with";
            say!(
                wording,
                key,
                foe = foe,
                point = point,
                length = length(count),
                threat = noun(made)
            )
        }
        Why::AllowsForcedWin(point, count, _) => {
            say!(
                wording,
                "coach.flaw.allows_forced_win",
                foe = foe,
                point = point,
                length = length(count)
            )
        }
        Why::AllowsThreat(point, made) => {
            say!(wording, "coach.flaw.allows_threat", foe = foe, point = point, threat = noun(made))
        }
        Why::AllowsTrap(point, block) => {
            let (at, foul) = (block.point, obstacle::foul(wording, block));
            let key = "coach.flaw.allows_trap";
            say!(wording, key, foe = foe, side = side, point = point, at = at, foul = foul)
        }
        Why::AllowsThreats(point, at) => {
            say!(wording, "coach.flaw.allows_threats", foe = foe, point = point, at = at)
        }
        Why::Wastes(made, point, answer) if five && answer >= Threat::OpenTwo => {
            let (threat, answer) = (noun(made), noun(answer));
            say!(
                wording,
                "coach.flaw.wastes_and_helps",
                threat = threat,
                foe = foe,
                point = point,
                answer = answer
            )
        }
        Why::Wastes(made, point, _) => {
            say!(wording, "coach.flaw.wastes", threat = noun(made), foe = foe, point = point)
        }
        Why::Outpaced(made, point) => {
            let answer = noun(Threat::Four);
            say!(
                wording,
                "coach.flaw.outpaced",
                threat = noun(made),
                foe = foe,
                point = point,
                answer = answer
            )
        }
        Why::TooFar => say!(wording, "coach.flaw.too_far"),
        Why::OffCentre => say!(wording, "coach.flaw.off_centre"),
        Why::MakesNoThreat => say!(wording, "coach.flaw.no_threat", foe = foe),
        Why::DoesNotForce => say!(wording, "coach.flaw.not_forcing", foe = foe),
        Why::LeavesPoint(point, made) => {
            say!(wording, "coach.flaw.leaves_point", foe = foe, point = point, threat = noun(made))
        }
        Why::BuildsLess(0) => say!(wording, "coach.flaw.builds_nothing", side = side),
        Why::BuildsLess(count) => say!(wording, "coach.flaw.builds_less", count = count),
        Why::LosesGround => say!(wording, "coach.flaw.loses_ground"),

        Why::Threatens(point, count) => {
            say!(wording, "coach.merit.threatens", point = point, count = count)
        }
        Why::GoesOn(point, made) => {
            say!(wording, "coach.merit.goes_on", point = point, threat = noun(made))
        }
        Why::ThenDefends(point) => {
            say!(wording, "coach.merit.then_defends", foe = foe, point = point)
        }
        Why::GainsTime(point) => say!(wording, "coach.merit.gains_time", foe = foe, point = point),
        Why::Builds(1) => say!(wording, "coach.merit.makes", threat = noun(Threat::OpenTwo)),
        Why::Builds(count) => say!(wording, "coach.merit.builds", count = count),
        Why::TakesFromAttack(made) => {
            say!(wording, "coach.merit.takes_from", foe = foe, threat = noun(made))
        }
        Why::Spoils(point, made) => {
            say!(wording, "coach.merit.spoils", foe = foe, point = point, threat = noun(made))
        }
        Why::Counters(point) => {
            say!(
                wording,
                "coach.merit.counters",
                foe = foe,
                point = point,
                threat = noun(Threat::Four)
            )
        }

        Why::Attacks(made) if five && made != Threat::None => {
            say!(wording, "coach.merit.attacks_with", threat = noun(made))
        }
        Why::Attacks(_) => say!(wording, "coach.merit.attacks"),
        Why::PreparesAttack => say!(wording, "coach.merit.prepares"),
        Why::MissesAttack(point) => say!(wording, "coach.flaw.misses_attack", point = point),
        Why::AllowsAttack(point, made) if five && made.is_forcing() => {
            let key = "coach.flaw.allows_attack_with";
            say!(wording, key, foe = foe, point = point, threat = noun(made))
        }
        Why::AllowsAttack(point, _) => {
            say!(wording, "coach.flaw.allows_attack", foe = foe, point = point)
        }
    }
}

pub fn verdict(lang: Lang, verdict: Verdict) -> &'static str {
    lang.get(match verdict {
        Verdict::Best => "coach.verdict.best",
        Verdict::Good => "coach.verdict.good",
        Verdict::Inaccuracy => "coach.verdict.inaccuracy",
        Verdict::Mistake => "coach.verdict.mistake",
        Verdict::Blunder => "coach.verdict.blunder",
    })
}

/// Returns the name of a cause of mistakes. It has the terms "four" and "three" only if `five` is
/// true.
pub fn cause(lang: Lang, cause: Cause, five: bool) -> &'static str {
    lang.get(match cause {
        Cause::IgnoredFour if !five => "coach.cause.ignored_threat",
        Cause::IgnoredThree if !five => "coach.cause.ignored_fork",
        _ => cause_keys(cause)[0],
    })
}

/// Returns advice for avoiding a cause of mistakes.
pub fn habit(wording: Wording, cause: Cause) -> String {
    say!(wording, cause_keys(cause)[1])
}

/// Returns the locale keys of a cause's name and of its advice.
fn cause_keys(cause: Cause) -> [&'static str; 2] {
    match cause {
        Cause::MissedWin => ["coach.cause.missed_win", "coach.habit.missed_win"],
        Cause::IgnoredFour => ["coach.cause.ignored_four", "coach.habit.ignored_four"],
        Cause::IgnoredThree => ["coach.cause.ignored_three", "coach.habit.ignored_three"],
        Cause::WrongBlock => ["coach.cause.wrong_block", "coach.habit.wrong_block"],
        Cause::FoulTrap => ["coach.cause.foul_trap", "coach.habit.foul_trap"],
        Cause::AllowedFork => ["coach.cause.allowed_fork", "coach.habit.allowed_fork"],
        Cause::AllowedAttack => ["coach.cause.allowed_attack", "coach.habit.allowed_attack"],
        Cause::Foul => ["coach.cause.foul", "coach.habit.foul"],
        Cause::WastedThreat => ["coach.cause.wasted_threat", "coach.habit.wasted_threat"],
        Cause::TooFar => ["coach.cause.too_far", "coach.habit.too_far"],
        Cause::GaveInitiative => ["coach.cause.gave_initiative", "coach.habit.gave_initiative"],
        Cause::TooSlow => ["coach.cause.too_slow", "coach.habit.too_slow"],
        Cause::WeakShape => ["coach.cause.weak_shape", "coach.habit.weak_shape"],
        Cause::Unclear => ["coach.cause.unclear", "coach.habit.unclear"],
    }
}

/// Names a threat. If `five` is true the name is the term from five in a row, such as "an open
/// three"; otherwise it is a general description.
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

/// Warns of the strongest threat of the side that has just moved, and refers to the marks on the
/// board for its points. Returns `None` if there is no threat or the game is over.
pub fn warning(wording: Wording, game: &Game, warnings: &[Warning]) -> Option<String> {
    warning_at(wording, game, warnings, wording.lang.get("game.warning.mark"))
}

/// Like [`warning`], but names the threat's points with the text `at`.
pub fn warning_at(wording: Wording, game: &Game, warnings: &[Warning], at: &str) -> Option<String> {
    let (attacker, five) = (game.to_move()?.opponent(), uses_gomoku_names(game.rules()));
    Some(match warnings.iter().map(|warning| warning.threat).max()? {
        Threat::Win => {
            let warning = say!(wording, "game.warning.win", side = attacker, at = at);
            match obstacle::about_four(wording, game) {
                Some(more) => {
                    say!(wording, "coach.obstacle.warning", warning = warning, more = more)
                }
                None => warning,
            }
        }
        threat => {
            let threat = self::threat(wording.lang, threat, five);
            say!(wording, "game.warning.fork", side = attacker, at = at, threat = threat)
        }
    })
}
