//! Sentences for a review: each move's judgement, the summary, and an exported review's comments.

use super::coach::verdict;
use super::coach::{cause, reason};
use super::{Lang, Naming, Wording, coach, game, gravity, opening, say};
use crate::ai::Value;
use crate::coach::{Cause, Judgement, Review, Standing, TurningPoint, Why};
use crate::engine::{Game, Point, Side};
use crate::record::{Record, as_moves, list};

/// Gives the reason for a verdict, as in "blocks White's open three, but lets O force a win ...".
pub fn account(wording: Wording, judgement: &Judgement) -> String {
    let flaw = reason(wording, &judgement.reason);
    let Some(merit) = judgement.intention.map(|merit| reason(wording, &merit)) else { return flaw };
    match (judgement.cause, judgement.reason.why) {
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
    match (judgement.standing, reason) {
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

/// Names the cause of a mistake. The terms "four" and "open three" are used only for five in a row.
pub fn cause_name(lang: Lang, slip: &Judgement) -> &'static str {
    match slip.cause.unwrap_or(Cause::Unclear) {
        Cause::IgnoredFour if !slip.reason.uses_gomoku_names => {
            lang.get("coach.cause.ignored_threat")
        }
        Cause::IgnoredThree if !slip.reason.uses_gomoku_names => {
            lang.get("coach.cause.ignored_fork")
        }
        other => cause(lang, other),
    }
}

/// Returns advice for avoiding a mistake. There is advice only for five in a row and for gravity.
pub fn habit(wording: Wording, slip: &Judgement) -> Option<String> {
    match slip.reason.why {
        Why::Gravity(why) => gravity::habit(wording, why),
        _ => {
            slip.cause.filter(|_| slip.reason.uses_gomoku_names).map(|it| coach::habit(wording, it))
        }
    }
}

/// Lists the expected play after the better move. Returns `None` if that is a single move, or the
/// player had no chance anyway.
fn better_line(wording: Wording, slip: &Judgement) -> Option<String> {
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

/// Returns sentences for each side's accuracy, the moves that decided the game, and the opening's
/// choices.
pub fn summary(wording: Wording, review: &Review, record: &Record) -> Vec<String> {
    let game = &record.game;
    let sides =
        Side::BOTH.map(|side| Some(format!("{} {}", wording.side(side), accuracy(review, side)?)));
    let sides =
        Vec::from_iter(sides.into_iter().flatten()).join(wording.lang.get("coach.review.and"));
    let mut lines = Vec::new();
    lines
        .extend((!sides.is_empty()).then(|| say!(wording, "coach.review.accuracy", sides = sides)));
    let (turn, lost) = (review.turning_point_with_chances(record), review.losing_move(record));
    let about = |key, index: usize| {
        say!(
            wording,
            key,
            side = game.mover(index),
            number = index + 1,
            point = game.moves()[index]
        )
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
        turn.filter(|turn| turn.is_sharp()).map(|turn| fall(wording, turn, game.mover(turn.index))),
    );
    let later = lost.filter(|&lost| turn.is_none_or(|turn| turn.index != lost));
    lines.extend(later.map(|index| about("coach.review.lost_after", index)));
    lines.extend(no_move_lost(wording, review, record));
    lines.extend(review.choices.iter().map(|choice| opening::judgement(wording, choice)));
    lines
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
    tree.notes_mut().add_once(&summary(wording, review, record).join(" "));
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

/// Returns the whole review as text: the result, the summary, the lessons (the most instructive
/// mistakes), and a line for each move with its side's winning chances. `program` is the start of
/// the command that retries a lesson.
pub fn report(lang: Lang, review: &Review, record: &Record, program: &str) -> String {
    let wording = lang.plain();
    let mut lines = vec![game::status(wording, &record.game, record.ending)];
    lines.extend(summary(wording, review, record));
    lines.extend(
        review.may_blame_opening_stone(record).then(|| say!(wording, "coach.review.opening")),
    );
    let lessons = review.lessons(record, None);
    for (number, &index) in (1..).zip(&lessons) {
        let Some(slip) = &review.moves[index] else { continue };
        let heading = say!(
            wording,
            "coach.review.lesson",
            number = number,
            at = index + 1,
            side = slip.side,
            cause = cause_name(wording.lang, slip)
        );
        let stones = (slip.stones.len() > 1)
            .then(|| say!(wording, "coach.review.stones", stones = list::join(&slip.stones)));
        let retry = say!(
            wording,
            "coach.review.retry",
            command = retry_command(program, &record.game.after(index))
        );
        let body =
            [Some(judgement(wording, slip)), stones].into_iter().chain(details(wording, slip));
        let body = body.chain([habit(wording, slip), Some(retry)]).flatten();
        lines.extend(
            [String::new(), heading].into_iter().chain(body.map(|line| format!("  {line}"))),
        );
    }
    lines.extend([String::new(), say!(wording, "command.review.columns")]);
    for (index, judged) in review.judged() {
        let (number, side, chance) = (index + 1, judged.side, 100.0 * judged.chance(judged.side));
        lines.push(format!("{number:>3} {side} {chance:>4.0}%  {}", judgement(wording, judged)));
        let more =
            details(wording, judged).into_iter().flatten().filter(|_| !lessons.contains(&index));
        lines.extend(more.map(|line| format!("{:15}{line}", "")));
    }
    lines.join("\n")
}

/// Returns the sentences that follow a move's judgement: the punishment, the better move and its
/// line.
fn details(wording: Wording, slip: &Judgement) -> [Option<String>; 3] {
    let win = better_line(wording, slip);
    let is_lost = slip.proven == Some(Value::Win(slip.side.opponent()));
    let is_irrelevant = slip.cause == Some(Cause::MissedWin) && !is_lost;
    [punishment(wording, slip).filter(|_| !is_irrelevant), better(wording, slip), win]
}

/// Returns the command line that lets a person play on from the position.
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
