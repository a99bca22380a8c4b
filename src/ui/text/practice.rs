//! Sentences for puzzles.

use super::coach::reason;
use super::{Lang, Wording, remark, say};
use crate::app::{Practice, today};
use crate::coach::{Difficulty, Puzzle, Theme, describe};
use crate::engine::{Game, Point};

pub fn theme(lang: Lang, theme: Theme) -> &'static str {
    lang.get(match theme {
        Theme::Fork => "coach.theme.fork",
        Theme::FourThree => "coach.theme.four_three",
        Theme::DoubleThree => "coach.theme.double_three",
        Theme::Fours => "coach.theme.fours",
        Theme::Threats => "coach.theme.threats",
        Theme::Trap => "coach.theme.trap",
        Theme::Quiet => "coach.theme.quiet",
        Theme::Stack => "coach.theme.stack",
        Theme::Zugzwang => "coach.theme.zugzwang",
        Theme::Defend => "coach.theme.defend",
        Theme::Missed => "coach.theme.missed",
        Theme::Slip => "coach.theme.slip",
    })
}

pub fn difficulty(lang: Lang, difficulty: Difficulty) -> &'static str {
    lang.get(match difficulty {
        Difficulty::Easy => "practice.difficulty.easy",
        Difficulty::Medium => "practice.difficulty.medium",
        Difficulty::Hard => "practice.difficulty.hard",
    })
}

/// States a puzzle's task, as in "You are Black. Find a win in 3 moves.".
pub fn task(wording: Wording, puzzle: &Puzzle) -> String {
    let side = puzzle.side();
    match puzzle.theme.is_defence() {
        true => say!(wording, "practice.puzzle.defend", side = side, foe = side.opponent()),
        false => say!(wording, "coach.task", side = side, count = puzzle.moves_to_win()),
    }
}

/// Gives the current puzzle's theme and rating, and says if it is the daily one or a repeat.
pub fn about(lang: Lang, practice: &Practice) -> String {
    let Puzzle { theme: kind, rating, .. } = practice.puzzle;
    let about = say!(lang, "screen.puzzle.about", theme = theme(lang, kind), rating = rating);
    match (practice.is_daily(), practice.is_repeat) {
        (true, _) => say!(lang, "practice.puzzle.daily", about = about),
        (_, true) => say!(lang, "practice.puzzle.repeat", about = about),
        _ => about,
    }
}

/// Reports the opponent's `reply` to a right move, and asks for the next move.
pub fn right(wording: Wording, practice: &Practice, reply: Point) -> String {
    let side = practice.puzzle.side().opponent();
    let sentence = say!(wording, "screen.puzzle.right", side = side, point = reply);
    remark::with_last_move(wording, sentence, practice.game())
}

/// Says that `point` does not solve the puzzle, and what the opponent does about it.
pub fn wrong(wording: Wording, practice: &Practice, point: Point, refutation: &[Point]) -> String {
    let key = match practice.puzzle.theme {
        Theme::Slip => "practice.puzzle.looks_lost",
        Theme::Defend => "practice.puzzle.loses",
        _ => "screen.puzzle.wrong",
    };
    refuted(wording, practice.game(), point, refutation, key)
}

/// Says what is wrong with a move on `point` in `game`, and how the opponent answers it. `unproven`
/// is the locale key of the verdict on a move whose `refutation` does not end in a win.
pub(super) fn refuted(
    wording: Wording,
    game: &Game,
    point: Point,
    refutation: &[Point],
    unproven: &'static str,
) -> String {
    let (foe, mut later) = (game.turn().opponent(), game.clone());
    let _ = later.play(point);
    let reply = refutation.first().map(|&reply| (reply, describe(&later, reply)));
    refutation.iter().for_each(|&point| _ = later.play(point));
    let key = match later.outcome().winner() {
        Some(winner) if winner == foe => "practice.puzzle.loses",
        Some(_) => "practice.puzzle.slower",
        None => unproven,
    };
    let mut sentences = vec![say!(wording, key, point = point, foe = foe)];
    sentences.extend(remark::about_line(wording, game, &[point]));
    sentences.extend(reply.map(|(reply, does)| match does.why.is_informative() {
        true => {
            let reason = reason(wording, &does);
            say!(wording, "practice.puzzle.answer", foe = foe, point = reply, reason = reason)
        }
        false => say!(wording, "practice.puzzle.quiet_answer", foe = foe, point = reply),
    }));
    wording.lang.paragraph(&sentences)
}

/// Says what is known about the `points` that solve a defence puzzle. Returns `None` for other
/// puzzles.
pub fn holds(wording: Wording, puzzle: &Puzzle, points: &[Point]) -> Option<String> {
    let foe = puzzle.side().opponent();
    match puzzle.theme {
        Theme::Defend => Some(say!(wording, "practice.puzzle.holds", points = points, foe = foe)),
        Theme::Slip => {
            Some(say!(wording, "practice.puzzle.also_holds", points = points, foe = foe))
        }
        _ => None,
    }
}

pub fn streak(lang: Lang, practice: &Practice) -> String {
    say!(lang, "practice.puzzle.streak", count = practice.progress.streak(today()))
}
