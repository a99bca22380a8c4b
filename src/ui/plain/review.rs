//! A review as lines of text: the summary and the lessons, and on request every move.

use crate::ai::Value;
use crate::coach::{Cause, Judgement, Lesson, Review, Teaching};
use crate::engine::{Game, Point, Side};
use crate::record::{Record, as_moves, list};
use crate::ui::text::{self, Lang, Wording, review as words, say};

/// The number of rows and columns that a lesson's diagram shows around the points that matter.
const MARGIN: usize = 2;
/// The most rows that a diagram has, unless the points that matter need more. A board that is no
/// larger is shown whole.
const MAX_ROWS: usize = 11;

/// A finished review, ready to be printed.
pub struct ReviewText<'a> {
    pub lang: Lang,
    pub record: &'a Record,
    pub review: &'a Review,
    pub teaching: &'a Teaching,
    /// The flag that the suggested commands need, such as ` --plain`, or nothing.
    pub flag: &'a str,
    /// False leaves the diagrams out, for a screen reader.
    pub has_diagrams: bool,
}

impl ReviewText<'_> {
    /// Returns the summary of the game, and then the lessons.
    pub fn lessons(&self) -> String {
        let (wording, &ReviewText { record, review, teaching, .. }) = (self.lang.plain(), self);
        let mut lines = vec![text::game::status(wording, &record.game, record.ending)];
        let summary = [
            words::accuracies(wording, review),
            text::teaching::recognised_opening(wording, review),
            text::teaching::story(wording, review, teaching, record),
        ];
        lines.extend(summary.into_iter().flatten());
        lines.extend(review.choices.iter().map(|it| text::opening::judgement(wording, it)));
        lines.extend(text::teaching::praise(wording, teaching));
        lines.extend(text::teaching::level(wording, review, teaching));
        for (number, lesson) in (1..).zip(&teaching.lessons) {
            let (at, side) = (lesson.index + 1, lesson.slip.side);
            let cause = words::cause_name(self.lang, &lesson.slip);
            let heading = say!(
                wording,
                "coach.review.lesson",
                number = number,
                at = at,
                side = side,
                cause = cause
            );
            lines.extend([String::new(), heading]);
            lines.extend(self.lesson(lesson).into_iter().map(|line| format!("  {line}")));
        }
        lines.join("\n")
    }

    fn lesson(&self, Lesson { index, slip, chapter }: &Lesson) -> Vec<String> {
        let (wording, game) = (self.lang.plain(), &self.record.game);
        let mut lines = vec![words::judgement(wording, slip)];
        lines.extend(words::better(wording, slip));
        if self.has_diagrams {
            lines.extend(diagram(wording, &game.after(index + 1), slip));
        } else if slip.stones.len() > 1 {
            lines.push(say!(wording, "coach.review.stones", stones = list::join(&slip.stones)));
        }
        let learn = format!("inarow learn {}{}", chapter.name(), self.flag);
        lines.push(say!(wording, "coach.review.learn", command = learn));
        let retry = retry_command(self.flag, &game.after(*index));
        lines.push(say!(wording, "coach.review.retry", command = retry));
        lines
    }

    /// Returns where the game turned, and then a line for each move with its side's winning
    /// chances. A slip also has its lines of play.
    pub fn moves(&self) -> String {
        let wording = self.lang.plain();
        let mut lines = words::decisive_moves(wording, self.review, self.record);
        lines.push(say!(wording, "command.review.columns"));
        for (index, judged) in self.review.judged() {
            let (number, side, chance) =
                (index + 1, judged.side, 100.0 * judged.chance(judged.side));
            let judgement = words::judgement(wording, judged);
            lines.push(format!("{number:>3} {side} {chance:>4.0}%  {judgement}"));
            lines.extend(details(wording, judged).map(|line| format!("{:15}{line}", "")));
        }
        lines.join("\n")
    }
}

/// Returns the sentences that follow a move's judgement: the punishment, the better move and its
/// line.
fn details(wording: Wording, slip: &Judgement) -> impl Iterator<Item = String> {
    let is_lost = slip.proven == Some(Value::Win(slip.side.opponent()));
    let is_irrelevant = slip.cause == Some(Cause::MissedWin) && !is_lost;
    let punishment = words::punishment(wording, slip).filter(|_| !is_irrelevant);
    [punishment, words::better(wording, slip), words::better_line(wording, slip)]
        .into_iter()
        .flatten()
}

/// Draws the part of the board that a lesson is about, with a sign on each point that it names, and
/// a key to those signs. `game` is the position after the slip.
fn diagram(wording: Wording, game: &Game, slip: &Judgement) -> Vec<String> {
    let (rules, named) = (game.rules(), slip.named_points());
    let mut points = Vec::from_iter(named.iter().map(|it| it.0).chain(slip.better()));
    points.extend(slip.stones.iter().copied().chain(slip.turn.point()));
    let span = |of: fn(Point) -> usize, length: usize, most: usize| {
        let (low, high) = points
            .iter()
            .fold((length, 0), |(low, high), &point| (of(point).min(low), of(point).max(high)));
        let room = most.saturating_sub(high.abs_diff(low) + 1) / 2;
        let margin = if length <= MAX_ROWS { length } else { room.min(MARGIN) };
        low.saturating_sub(margin)..(high + margin + 1).min(length)
    };
    let columns = span(Point::column, rules.width(), usize::MAX);
    let sign = |point: Point| match (game.stone(point), named.iter().find(|it| it.0 == point)) {
        (Some(side), _) if slip.turn.point() == Some(point) => format!("[{side}]"),
        (Some(side), _) => format!(" {side} "),
        (None, _) if slip.better() == Some(point) => " * ".to_owned(),
        (None, Some(&(_, side))) if side == slip.side => " + ".to_owned(),
        (None, Some(_)) => " ! ".to_owned(),
        (None, None) => " . ".to_owned(),
    };
    let row_text = |row: usize| {
        let signs = columns.clone().map(|column| sign(Point::clamped(column, row)));
        format!("{:>2} {}", row + 1, String::from_iter(signs))
    };
    let mut lines = Vec::from_iter(span(Point::row, rules.height(), MAX_ROWS).rev().map(row_text));
    let keys = [
        ('[', "coach.diagram.played"),
        ('*', "coach.diagram.better"),
        ('!', "coach.diagram.danger"),
        ('+', "coach.diagram.next"),
    ];
    let used = keys.into_iter().filter(|(sign, _)| lines.iter().any(|line| line.contains(*sign)));
    let foe = slip.side.opponent();
    let key = Vec::from_iter(used.map(|(_, key)| say!(wording, key, foe = foe))).join("   ");
    let letters = columns.clone().map(|column| format!(" {} ", Point::clamped(column, 0).letter()));
    lines.extend([format!("   {}", String::from_iter(letters)), key]);
    lines.into_iter().map(|line| line.trim_end().to_owned()).collect()
}

/// Returns the command line that lets a person play on from the position.
fn retry_command(flag: &str, game: &Game) -> String {
    let rules = game.rules();
    let (width, height, win, rule) = (rules.width(), rules.height(), rules.win(), rules.rule());
    let mut words = vec![format!("inarow{flag} --size {width}x{height} --win {win} --rule {rule}")];
    let [x, o] =
        Side::BOTH.map(|side| if game.to_move() == Some(side) { "human" } else { "master" });
    words.push(format!("--first {x} --second {o}"));
    let moves = list::join(as_moves(game)).replace(' ', "");
    words.extend((!moves.is_empty()).then(|| format!("--moves {moves}")));
    words.join(" ")
}
