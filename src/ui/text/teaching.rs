//! Sentences for what a review tells one player: the story of the game, praise and the lessons.

use super::coach::reason;
use super::{Wording, review, say};
use crate::coach::{Review, Teaching};
use crate::record::Record;

/// The most moves that can follow an ignored open three, if the opponent makes use of it at once.
const MOVES_AFTER_IGNORING: usize = 3;

/// Says in one sentence how the game was decided. Returns `None` if no move stands out.
///
/// If the first lesson is a threat that was ignored and ended the game, the sentence tells of that
/// threat. A deeper mistake may have come first, but this is the loss that the player saw.
pub fn story(
    wording: Wording,
    review: &Review,
    teaching: &Teaching,
    record: &Record,
) -> Option<String> {
    let seen = teaching.lessons.first().filter(|lesson| {
        lesson.slip.ignores_a_threat()
            && record.winner() == Some(lesson.slip.side.opponent())
            && lesson.index + 1 + MOVES_AFTER_IGNORING >= review.moves.len()
    });
    let unblocked = seen.map(|lesson| {
        let (side, number) = (lesson.slip.side, lesson.index + 1);
        let key = match lesson.slip.had_a_chance() {
            true => "coach.teaching.unblocked",
            false => "coach.teaching.ended_unblocked",
        };
        say!(wording, key, side = side, number = number)
    });
    let unavoidable = review::no_move_lost(wording, review, record);
    unavoidable.or(unblocked).or_else(|| review::turning_point(wording, review, record))
}

/// Names one thing that the player did well. Returns `None` if no move of theirs achieved anything.
pub fn praise(wording: Wording, teaching: &Teaching) -> Option<String> {
    let praise = teaching.praise?;
    let key = if praise.is_sound { "coach.teaching.praise" } else { "coach.teaching.good_idea" };
    let (side, number, reason) =
        (praise.reason.side, praise.index + 1, reason(wording, &praise.reason));
    Some(say!(wording, key, side = side, number = number, point = praise.point, reason = reason))
}

/// Says which level the lessons are for, or that there is nothing to learn. Returns `None` if there
/// is no move, or the only mistake was a choice in the opening.
pub fn level(wording: Wording, review: &Review, teaching: &Teaching) -> Option<String> {
    let has_chosen_badly = review.choices.iter().any(|choice| choice.better.is_some());
    match teaching.lessons.len() {
        0 if review.moves.is_empty() || has_chosen_badly => None,
        0 => Some(say!(wording, "coach.teaching.no_lessons")),
        _ => Some(say!(wording, "coach.teaching.level", level = teaching.level)),
    }
}

/// Says that the first stones were taken for an opening rule's. Returns `None` if they were not.
pub fn recognised_opening(wording: Wording, review: &Review) -> Option<String> {
    let count = Some(review.recognised_stones).filter(|&count| count > 0)?;
    Some(say!(wording, "coach.teaching.opening", count = count))
}
