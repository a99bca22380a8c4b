//! Sentences for a review: each move's judgement, the summary, and an exported review's comments.

use super::coach::{cause, reason, verdict};
use super::{Lang, Naming, Wording, opening, say};
use crate::coach::{Cause, Judgement, Review, Standing, TurningPoint, Why};
use crate::engine::{Game, Point, Side};
use crate::record::{Record, list};

/// Gives the reason for a verdict, as in "blocks White's open three, but lets O force a win ...".
pub fn account(wording: Wording, judgement: &Judgement) -> String {
    let flaw = reason(wording, &judgement.reason);
    let Some(merit) = judgement.intention.map(|merit| reason(wording, &merit)) else { return flaw };
    match (judgement.cause, judgement.reason.why) {
        _ if judgement.intention.is_some_and(|it| it.why.is_in_vain()) => {
            say!(wording, "coach.review.both", first = merit, second = flaw)
        }
        (Some(Cause::WrongBlock), Why::LosesGround) => {
            say!(wording, "coach.review.misplaced", merit = merit)
        }
        (Some(Cause::WrongBlock), _) => {
            say!(wording, "coach.review.misplaced_and", merit = merit, flaw = flaw)
        }
        _ => say!(wording, "coach.review.but", merit = merit, flaw = flaw),
    }
}

/// Describes a judged move, as in "Blunder: a1 leaves White's open three ...". The verdict or the
/// reason is left out when it would say nothing.
pub fn judgement(wording: Wording, judgement: &Judgement) -> String {
    let (verdict, point) = (verdict(wording.lang, judgement.verdict), judgement.turn);
    let reason = judgement.reason.why.is_informative().then(|| account(wording, judgement));
    // A line that cannot win may cost nothing, but "Good" would contradict the reason.
    let is_idle = !judgement.verdict.is_slip() && judgement.reason.why.is_in_vain();
    match (judgement.standing, reason) {
        (Standing::Judged, Some(reason)) if is_idle => {
            say!(wording, "coach.review.unjudged", point = point, reason = reason)
        }
        (Standing::Judged, Some(reason)) => {
            say!(
                wording,
                "coach.review.judgement",
                verdict = verdict,
                point = point,
                reason = reason
            )
        }
        (Standing::Judged, None) => {
            say!(wording, "coach.review.verdict", verdict = verdict, point = point)
        }
        (Standing::Imposed, _) => say!(wording, "coach.review.imposed", point = point),
        (Standing::Hopeless, Some(reason)) => {
            say!(wording, "coach.review.unjudged", point = point, reason = reason)
        }
        (Standing::Hopeless, None) => wording.short_move(point),
    }
}

/// Says what the better move does, as in "blocks White's open three and makes an open two".
pub fn remedy(wording: Wording, judgement: &Judgement) -> Option<String> {
    let mut effects = Vec::from_iter(judgement.remedy.iter().map(|effect| reason(wording, effect)));
    let last = effects.pop()?;
    let others = effects.join(wording.lang.get("coach.review.and"));
    Some(if others.is_empty() {
        last
    } else {
        say!(wording, "coach.review.both", first = others, second = last)
    })
}

/// Names the better move, as in "Better: j8 blocks White's open three." Returns `None` if there was
/// none.
pub fn better(wording: Wording, judgement: &Judgement) -> Option<String> {
    Some(say!(
        wording,
        "coach.review.better",
        point = judgement.better()?,
        reason = remedy(wording, judgement)?
    ))
}

/// Names the cause of a mistake.
pub fn cause_name(lang: Lang, slip: &Judgement) -> &'static str {
    cause(lang, slip.cause.unwrap_or(Cause::Unclear), slip.reason.uses_gomoku_names)
}

/// Lists the expected play after the better move. Returns `None` if that is a single move, or the
/// player had no chance anyway.
pub fn better_line(wording: Wording, slip: &Judgement) -> Option<String> {
    let key =
        if slip.cause == Some(Cause::MissedWin) { "coach.review.win" } else { "coach.review.then" };
    let is_informative = slip.better_line.len() > 1 && slip.had_a_chance();
    is_informative
        .then(|| say!(wording, key, line = with_sides(wording, slip.side, &slip.better_line)))
}

/// Lists the play that exploits a mistake, as in "What follows: ...". Returns `None` if there is
/// none.
pub fn punishment(wording: Wording, judgement: &Judgement) -> Option<String> {
    let line = with_sides(wording, judgement.side.opponent(), &judgement.punishment);
    (!line.is_empty()).then(|| say!(wording, "coach.review.punishment", line = line))
}

/// Writes a line of play in which the side `first` moves first, as in "O:j8 X:k8" in plain
/// mode and "White j8, Black k8" in the full screen.
fn with_sides(wording: Wording, first: Side, line: &[Point]) -> String {
    let sides = [first, first.opponent()].into_iter().cycle();
    let name = |(side, point): (Side, &Point)| {
        say!(wording, "coach.review.step", side = side, point = point)
    };
    let is_plain = wording.naming == Naming::Plain;
    let separator = if is_plain { " " } else { wording.lang.get("coach.review.and") };
    Vec::from_iter(sides.zip(line).map(name)).join(separator)
}

/// Returns a side's accuracy as a percentage, rounded down so that only perfect play shows 100%.
pub fn accuracy(review: &Review, side: Side) -> Option<String> {
    review.accuracy(side).map(|percent| format!("{}%", percent.floor()))
}

/// Gives each side's accuracy in one sentence. Returns `None` if no move was judged.
pub fn accuracies(wording: Wording, review: &Review) -> Option<String> {
    let sides =
        Side::BOTH.map(|side| Some(format!("{} {}", wording.side(side), accuracy(review, side)?)));
    let sides =
        Vec::from_iter(sides.into_iter().flatten()).join(wording.lang.get("coach.review.and"));
    (!sides.is_empty()).then(|| say!(wording, "coach.review.accuracy", sides = sides))
}

/// Names the move at which the game turned. Returns `None` if no move stands out.
pub fn turning_point(wording: Wording, review: &Review, record: &Record) -> Option<String> {
    let turn = review.turning_point_with_chances(record)?;
    let key = match review.losing_move(record) {
        lost if lost == Some(turn.index) => "coach.review.lost_at",
        _ if turn.is_sharp() => "coach.review.turned_at",
        _ => record.winner().map(|_| "coach.review.no_turn")?,
    };
    Some(about_move(wording, key, &record.game, turn.index))
}

fn about_move(wording: Wording, key: &'static str, game: &Game, index: usize) -> String {
    say!(wording, key, side = game.mover(index), number = index + 1, point = game.moves()[index])
}

/// Returns sentences for the moves that decided the game, however deep their reasons are.
pub fn decisive_moves(wording: Wording, review: &Review, record: &Record) -> Vec<String> {
    let (game, turn) = (&record.game, review.turning_point_with_chances(record));
    let lost = review.losing_move(record).filter(|&lost| turn.is_none_or(|it| it.index != lost));
    let sentences = [
        turning_point(wording, review, record),
        turn.filter(|turn| turn.is_sharp()).map(|turn| fall(wording, turn, game.mover(turn.index))),
        lost.map(|index| about_move(wording, "coach.review.lost_after", game, index)),
        no_move_lost(wording, review, record),
    ];
    sentences.into_iter().flatten().collect()
}

/// Describes a turning point, as in "White's chances fell from 55% to 9%."
fn fall(wording: Wording, turn: TurningPoint, side: Side) -> String {
    let [from, to] = [turn.before, turn.after].map(|chance| format!("{:.0}", 100.0 * chance));
    say!(wording, "coach.review.fall", side = side, from = from, to = to)
}

/// Explains a loss that no move caused: the loser was winning at the end, or never had a way to
/// save the game. Returns `None` for any other game.
pub fn no_move_lost(wording: Wording, review: &Review, record: &Record) -> Option<String> {
    if let Some(side) = review.lost_while_winning(record) {
        return Some(say!(wording, "coach.review.was_winning", side = side));
    }
    let side = review.never_in_doubt(record)?;
    Some(say!(wording, "coach.review.never_in_doubt", side = side, foe = side.opponent()))
}

/// Returns the record with a comment on each move. Each mistake also gets two variations: the
/// better line, and the play that exploits the mistake.
pub fn annotated(wording: Wording, record: &Record, review: &Review) -> Record {
    let mut tree = record.tree();
    tree.go_to(0);
    let summary =
        accuracies(wording, review).into_iter().chain(decisive_moves(wording, review, record));
    let choices = review.choices.iter().map(|choice| opening::judgement(wording, choice));
    tree.notes_mut().add_once(&list::join(summary.chain(choices)));
    for (index, judged) in review.judged() {
        let (better, is_slip) = (better(wording, judged), judged.verdict.is_slip());
        tree.go_to(index);
        if let Some(comment) = better.clone().filter(|_| is_slip) {
            tree.add_branch(&judged.better_line, &comment);
        }
        tree.go_to(index + 1);
        tree.notes_mut()
            .add_once(&list::join([judgement(wording, judged)].into_iter().chain(better)));
        if let Some(comment) = punishment(wording, judged).filter(|_| is_slip) {
            tree.add_branch(&judged.punishment, &comment);
        }
    }
    tree.go_to(record.game.moves().len());
    Record { annotated: Some(tree), ..record.clone() }
}
