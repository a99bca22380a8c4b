//! The words of a review: verdicts, the summary, and the comments of an exported one.

use super::coach::reason;
use super::{Lang, say};
use crate::coach::{Judgement, Review, Verdict};
use crate::engine::{Point, Side};
use crate::record::{Record, list};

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
    let mut tree = record.tree();
    tree.go_to(0);
    tree.notes_mut().comment = summary(lang, review, record).join(" ");
    for (index, judged) in review.judged() {
        let (better, is_slip) = (better(lang, judged), judged.verdict.is_slip());
        tree.go_to(index);
        if let Some(comment) = better.clone().filter(|_| is_slip) {
            tree.add_branch(&judged.better_line, comment);
        }
        tree.go_to(index + 1);
        tree.notes_mut().comment = list::join([judgement(lang, judged)].into_iter().chain(better));
        if let Some(comment) = punishment(lang, judged).filter(|_| is_slip) {
            tree.add_branch(&judged.punishment, comment);
        }
    }
    tree.go_to(record.game.moves().len());
    Record { annotated: Some(tree), ..record.clone() }
}
