//! The coach's words. A reason follows its move: "h8 blocks O's open three".

use super::{Lang, game, say};
use crate::ai::tactics::Threat;
use crate::coach::{Judgement, Puzzle, Reason, Review, Theme, Verdict, Why};
use crate::engine::{Point, Side};
use crate::record::{Record, Variation, list};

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

pub fn verdict(lang: Lang, verdict: Verdict) -> &'static str {
    lang.get(match verdict {
        Verdict::Best => "coach.verdict.best",
        Verdict::Good => "coach.verdict.good",
        Verdict::Inaccuracy => "coach.verdict.inaccuracy",
        Verdict::Mistake => "coach.verdict.mistake",
        Verdict::Blunder => "coach.verdict.blunder",
    })
}

/// The reason for a verdict: "blocks O's open three, but lets O force a win ...".
pub fn account(lang: Lang, judgement: &Judgement) -> String {
    let main = reason(lang, &judgement.reason);
    match judgement.intention {
        Some(merit) => say!(lang, "coach.review.but", merit = reason(lang, &merit), flaw = main),
        None => main,
    }
}

/// "Blunder: a1 leaves O's open three ...", as a whole sentence.
pub fn judgement(lang: Lang, judgement: &Judgement) -> String {
    let (verdict, reason) = (verdict(lang, judgement.verdict), account(lang, judgement));
    say!(lang, "coach.review.judgement", verdict = verdict, point = judgement.turn, reason = reason)
}

/// "Better: j8 blocks O's open three.", if there was a better move.
pub fn better(lang: Lang, judgement: &Judgement) -> Option<String> {
    let hint = judgement.better?;
    Some(say!(lang, "coach.review.better", point = hint.point, reason = reason(lang, &hint.reason)))
}

/// "What follows: ...", if the move was a slip.
pub fn punishment(lang: Lang, judgement: &Judgement) -> Option<String> {
    let line = sided(judgement.side.opponent(), &judgement.punishment);
    (!line.is_empty()).then(|| say!(lang, "coach.review.punishment", line = line))
}

/// "O:j8 X:k8 O:f8".
fn sided(first: Side, line: &[Point]) -> String {
    let sides = [first, first.opponent()].into_iter().cycle();
    list::join(sides.zip(line).map(|(side, point)| format!("{side}:{point}")))
}

/// Rounded down, so that only faultless play shows 100%.
pub fn accuracy(review: &Review, side: Side) -> Option<String> {
    review.accuracy(side).map(|percent| format!("{}%", percent.floor()))
}

/// Each side's accuracy, and the moves on which the game turned.
pub fn summary(lang: Lang, review: &Review, record: &Record) -> Vec<String> {
    let game = &record.game;
    let sides = Side::BOTH.map(|side| Some(format!("{side} {}", accuracy(review, side)?)));
    let sides = Vec::from_iter(sides.into_iter().flatten()).join(lang.get("coach.review.and"));
    let mut lines = Vec::new();
    lines.extend((!sides.is_empty()).then(|| say!(lang, "coach.review.accuracy", sides = sides)));
    let about = |key, index: usize| {
        say!(lang, key, side = game.mover(index), number = index + 1, point = game.moves()[index])
    };
    let lost = review.losing_move(record);
    lines.extend(lost.map(|index| about("coach.review.lost_at", index)));
    let costliest = review.turning_point(record).filter(|&index| Some(index) != lost);
    let key = if lost.is_some() { "coach.review.worst_before" } else { "coach.review.worst_at" };
    lines.extend(costliest.map(|index| about(key, index)));
    lines.extend(never_in_doubt(lang, review, record));
    lines
}

/// That the loser had no way to save the game, if so.
pub fn never_in_doubt(lang: Lang, review: &Review, record: &Record) -> Option<String> {
    let side = review.never_in_doubt(record)?;
    Some(say!(lang, "coach.review.never_in_doubt", side = side, foe = side.opponent()))
}

/// The record with a comment on each move, and at each slip the better line and the punishment.
pub fn annotated(lang: Lang, record: &Record, review: &Review) -> Record {
    let mut record = record.clone();
    record.comments.entry(0).or_default().text = summary(lang, review, &record).join(" ");
    for (index, judged) in review.judged() {
        let better = better(lang, judged);
        let sentences = [Some(judgement(lang, judged)), better.clone()].into_iter().flatten();
        record.comments.entry(index + 1).or_default().text = list::join(sentences);
        if !judged.verdict.is_slip() {
            continue;
        }
        let lines = [
            (index, better, &judged.better_line),
            (index + 1, punishment(lang, judged), &judged.punishment),
        ];
        for (played, text, moves) in lines {
            let variation = text.map(|text| Variation { text, moves: moves.clone() });
            record.comments.entry(played).or_default().variations.extend(variation);
        }
    }
    record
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
