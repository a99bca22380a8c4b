//! The words of a review: verdicts, the summary, and the comments of an exported one.

use super::coach::{cause, reason};
use super::{Lang, game, gravity, opening, say};
use crate::ai::Value;
use crate::coach::{Cause, Judgement, Review, Standing, TurningPoint, Verdict, Why};
use crate::engine::{Game, Point, Side};
use crate::record::{Record, as_moves, list};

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
    let flaw = reason(lang, &judgement.reason);
    let Some(merit) = judgement.intention.map(|merit| reason(lang, &merit)) else { return flaw };
    match (judgement.cause, judgement.reason.why) {
        (Some(Cause::WrongBlock), Why::LosesGround) => {
            say!(lang, "coach.review.misplaced", merit = merit)
        }
        (Some(Cause::WrongBlock), _) => {
            say!(lang, "coach.review.misplaced_and", merit = merit, flaw = flaw)
        }
        _ => say!(lang, "coach.review.but", merit = merit, flaw = flaw),
    }
}

/// "Blunder: a1 leaves O's open three ...", or as much of that as says anything.
pub fn judgement(lang: Lang, judgement: &Judgement) -> String {
    let (verdict, point) = (verdict(lang, judgement.verdict), judgement.turn);
    let reason = judgement.reason.why.is_telling().then(|| account(lang, judgement));
    match (judgement.standing, reason) {
        (Standing::Judged, Some(reason)) => {
            say!(lang, "coach.review.judgement", verdict = verdict, point = point, reason = reason)
        }
        (Standing::Judged, None) => {
            say!(lang, "coach.review.verdict", verdict = verdict, point = point)
        }
        (Standing::Imposed, _) => say!(lang, "coach.review.imposed", point = point),
        (Standing::Hopeless, Some(reason)) => {
            say!(lang, "coach.review.unjudged", point = point, reason = reason)
        }
        (Standing::Hopeless, None) => point.to_string(),
    }
}

/// What the better move does: "blocks O's open three and makes an open two".
pub fn remedy(lang: Lang, judgement: &Judgement) -> Option<String> {
    let mut effects = Vec::from_iter(judgement.remedy.iter().map(|effect| reason(lang, effect)));
    let last = effects.pop()?;
    let others = effects.join(lang.get("coach.review.and"));
    Some(if others.is_empty() {
        last
    } else {
        say!(lang, "coach.review.both", first = others, second = last)
    })
}

/// "Better: j8 blocks O's open three.", if there was a better move.
pub fn better(lang: Lang, judgement: &Judgement) -> Option<String> {
    Some(say!(
        lang,
        "coach.review.better",
        point = judgement.better()?,
        reason = remedy(lang, judgement)?
    ))
}

/// The name of a slip's cause. Only five in a row has fours and open threes.
pub fn cause_name(lang: Lang, slip: &Judgement) -> &'static str {
    match slip.cause.unwrap_or(Cause::Unclear) {
        Cause::IgnoredFour if !slip.reason.five => lang.get("coach.cause.ignored_threat"),
        Cause::IgnoredThree if !slip.reason.five => lang.get("coach.cause.ignored_fork"),
        other => cause(lang, other)[0],
    }
}

/// The advice for a slip. There is some in gomoku's words, and some in gravity's.
pub fn habit(lang: Lang, slip: &Judgement) -> Option<&'static str> {
    match slip.reason.why {
        Why::Gravity(remark) => gravity::habit(lang, remark),
        _ => slip.cause.filter(|_| slip.reason.five).map(|it| cause(lang, it)[1]),
    }
}

/// The play after the better move.
fn better_line(lang: Lang, slip: &Judgement) -> Option<String> {
    let key =
        if slip.cause == Some(Cause::MissedWin) { "coach.review.win" } else { "coach.review.then" };
    let is_telling = slip.better_line.len() > 1 && slip.had_a_chance();
    is_telling.then(|| say!(lang, key, line = sided(slip.side, &slip.better_line)))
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
    let (turn, lost) = (review.turn(record), review.losing_move(record));
    let about = |key, index: usize| {
        say!(lang, key, side = game.mover(index), number = index + 1, point = game.moves()[index])
    };
    match turn {
        Some(turn) if Some(turn.index) == lost => {
            lines.push(about("coach.review.lost_at", turn.index))
        }
        Some(turn) if turn.is_sharp() => lines.push(about("coach.review.turned_at", turn.index)),
        Some(turn) if record.winner().is_some() => {
            lines.push(about("coach.review.no_turn", turn.index))
        }
        _ => {}
    }
    lines.extend(
        turn.filter(|turn| turn.is_sharp()).map(|turn| fall(lang, turn, game.mover(turn.index))),
    );
    let later = lost.filter(|&lost| turn.is_none_or(|turn| turn.index != lost));
    lines.extend(later.map(|index| about("coach.review.lost_after", index)));
    lines.extend(no_move_lost(lang, review, record));
    lines.extend(review.choices.iter().map(|choice| opening::judgement(lang, choice)));
    lines
}

/// "O's chances fell from 55% to 9%."
fn fall(lang: Lang, turn: TurningPoint, side: Side) -> String {
    let [from, to] = [turn.before, turn.after].map(|chance| format!("{:.0}", 100.0 * chance));
    say!(lang, "coach.review.fall", side = side, from = from, to = to)
}

/// That the loser had no way to save the game, or was winning at its end, if so.
pub fn no_move_lost(lang: Lang, review: &Review, record: &Record) -> Option<String> {
    if let Some(side) = review.lost_while_winning(record) {
        return Some(say!(lang, "coach.review.was_winning", side = side));
    }
    let side = review.never_in_doubt(record)?;
    Some(say!(lang, "coach.review.never_in_doubt", side = side, foe = side.opponent()))
}

/// The record with a comment on each move, and at each slip the better line and the punishment.
pub fn annotated(lang: Lang, record: &Record, review: &Review) -> Record {
    let mut tree = record.tree();
    tree.go_to(0);
    tree.notes_mut().add_once(&summary(lang, review, record).join(" "));
    for (index, judged) in review.judged() {
        let (better, is_slip) = (better(lang, judged), judged.verdict.is_slip());
        tree.go_to(index);
        if let Some(comment) = better.clone().filter(|_| is_slip) {
            tree.add_branch(&judged.better_line, &comment);
        }
        tree.go_to(index + 1);
        tree.notes_mut().add_once(&list::join([judgement(lang, judged)].into_iter().chain(better)));
        if let Some(comment) = punishment(lang, judged).filter(|_| is_slip) {
            tree.add_branch(&judged.punishment, &comment);
        }
    }
    tree.go_to(record.game.moves().len());
    Record { annotated: Some(tree), ..record.clone() }
}

/// The result and the summary, the lessons, and then a line for each move with its side's chances.
/// `program` starts the command that retries a lesson.
pub fn report(lang: Lang, review: &Review, record: &Record, program: &str) -> String {
    let mut lines = vec![game::status(lang, &record.game, record.ending)];
    lines.extend(summary(lang, review, record));
    lines.extend(review.doubts_opening(record).then(|| say!(lang, "coach.review.opening")));
    let lessons = review.lessons(record, None);
    for (number, &index) in (1..).zip(&lessons) {
        let Some(slip) = &review.moves[index] else { continue };
        let heading = say!(
            lang,
            "coach.review.lesson",
            number = number,
            at = index + 1,
            side = slip.side,
            cause = cause_name(lang, slip)
        );
        let stones = (slip.stones.len() > 1)
            .then(|| say!(lang, "coach.review.stones", stones = list::join(&slip.stones)));
        let retry = say!(
            lang,
            "coach.review.retry",
            command = retry_command(program, &record.game.after(index))
        );
        let body = [Some(judgement(lang, slip)), stones].into_iter().chain(details(lang, slip));
        let body = body.chain([habit(lang, slip).map(str::to_owned), Some(retry)]).flatten();
        lines.extend(
            [String::new(), heading].into_iter().chain(body.map(|line| format!("  {line}"))),
        );
    }
    lines.extend([String::new(), say!(lang, "command.review.columns")]);
    for (index, judged) in review.judged() {
        let (number, side, chance) = (index + 1, judged.side, 100.0 * judged.chance(judged.side));
        lines.push(format!("{number:>3} {side} {chance:>4.0}%  {}", judgement(lang, judged)));
        let more =
            details(lang, judged).into_iter().flatten().filter(|_| !lessons.contains(&index));
        lines.extend(more.map(|line| format!("{:15}{line}", "")));
    }
    lines.join("\n")
}

fn details(lang: Lang, slip: &Judgement) -> [Option<String>; 3] {
    let win = better_line(lang, slip);
    let is_lost = slip.proven == Some(Value::Win(slip.side.opponent()));
    let is_beside_the_point = slip.cause == Some(Cause::MissedWin) && !is_lost;
    [punishment(lang, slip).filter(|_| !is_beside_the_point), better(lang, slip), win]
}

/// The command that lets a person play on from the position.
fn retry_command(program: &str, game: &Game) -> String {
    let rules = game.rules();
    let mut words = vec![format!(
        "{program} --size {}x{} --win {} --rule {}",
        rules.width(),
        rules.height(),
        rules.win(),
        rules.rule()
    )];
    let [x, o] =
        Side::BOTH.map(|side| if game.to_move() == Some(side) { "human" } else { "master" });
    words.push(format!("--first {x} --second {o}"));
    let moves = list::join(as_moves(game)).replace(' ', "");
    words.extend((!moves.is_empty()).then(|| format!("--moves {moves}")));
    words.join(" ")
}
