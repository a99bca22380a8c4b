//! Sentences for the course: its chapters and its drills.

use super::{Lang, Wording, practice, remark, say};
use crate::app::Course;
use crate::coach::{Chapter, Drill, Goal, Part};
use crate::engine::Point;

pub fn part(lang: Lang, part: Part) -> &'static str {
    lang.get(match part {
        Part::TicTacToe => "course.part.tic_tac_toe",
        Part::FourInARow => "course.part.four_in_a_row",
        Part::Gomoku => "course.part.gomoku",
        Part::Renju => "course.part.renju",
        Part::Caro => "course.part.caro",
        Part::CaroLong => "course.part.caro_long",
        Part::Omok => "course.part.omok",
    })
}

pub fn title(lang: Lang, chapter: Chapter) -> &'static str {
    lang.get(chapter_keys(chapter)[0])
}

/// Explains the chapter's idea in a few sentences.
pub fn idea(wording: Wording, chapter: Chapter) -> String {
    say!(wording, chapter_keys(chapter)[1])
}

/// Returns the locale keys of a chapter's title and of its idea.
fn chapter_keys(chapter: Chapter) -> [&'static str; 2] {
    match chapter {
        Chapter::WinAndBlock => ["course.title.win_and_block", "course.idea.win_and_block"],
        Chapter::Fork => ["course.title.fork", "course.idea.fork"],
        Chapter::CornerOpening => ["course.title.corner", "course.idea.corner"],
        Chapter::SafeDrops => ["course.title.safe_drops", "course.idea.safe_drops"],
        Chapter::TwoThreats => ["course.title.two_threats", "course.idea.two_threats"],
        Chapter::StackedThreats => ["course.title.stacked", "course.idea.stacked"],
        Chapter::OddAndEven => ["course.title.odd_and_even", "course.idea.odd_and_even"],
        Chapter::ThreesAndFours => ["course.title.threes", "course.idea.threes"],
        Chapter::DoubleThreats => ["course.title.double", "course.idea.double"],
        Chapter::ChainsOfFours => ["course.title.fours", "course.idea.fours"],
        Chapter::ChainsOfThreats => ["course.title.threats", "course.idea.threats"],
        Chapter::Defence => ["course.title.defence", "course.idea.defence"],
        Chapter::Shape => ["course.title.shape", "course.idea.shape"],
        Chapter::Initiative => ["course.title.initiative", "course.idea.initiative"],
        Chapter::Openings => ["course.title.openings", "course.idea.openings"],
        Chapter::ForbiddenPoints => ["course.title.forbidden", "course.idea.forbidden"],
        Chapter::Traps => ["course.title.traps", "course.idea.traps"],
        Chapter::BlockedFives => ["course.title.blocked", "course.idea.blocked"],
        Chapter::FarEnds => ["course.title.far_ends", "course.idea.far_ends"],
        Chapter::LongLines => ["course.title.long", "course.idea.long"],
        Chapter::NoDoubleThrees => ["course.title.no_threes", "course.idea.no_threes"],
        Chapter::TrapsForBoth => ["course.title.both_traps", "course.idea.both_traps"],
    }
}

/// Returns the locale keys of a drill's own task and closing words, if it has any.
fn drill_keys(drill: &Drill) -> Option<[&'static str; 2]> {
    Some(match drill.name {
        "five" => ["course.five.task", "course.five.done"],
        "four" => ["course.four.task", "course.four.done"],
        "open-three" => ["course.three.task", "course.three.done"],
        "block-three" => ["course.block.task", "course.block.done"],
        "four-three" => ["course.four_three.task", "course.four_three.done"],
        "double-three" => ["course.threes.task", "course.threes.done"],
        "which-end" => ["course.end.task", "course.end.done"],
        "foul-three" => ["course.foul_three.task", "course.foul_three.done"],
        "foul-four" => ["course.foul_four.task", "course.foul_four.done"],
        "foul-six" => ["course.foul_six.task", "course.foul_six.done"],
        "trap" => ["course.trap.task", "course.trap.done"],
        "drop" => ["course.drop.task", "course.drop.done"],
        "stack" => ["course.stack.task", "course.stack.done"],
        "safe-moves" => ["course.safe.task", "course.safe.done"],
        "caro-five" => ["course.caro_five.task", "course.caro_five.done"],
        "caro-edge" => ["course.caro_edge.task", "course.caro_edge.done"],
        "caro-six" => ["course.caro_six.task", "course.caro_six.done"],
        "caro-room" => ["course.caro_room.task", "course.caro_room.done"],
        "caro-three" => ["course.caro_three.task", "course.caro_three.done"],
        "far-end" => ["course.far_end.task", "course.far_end.done"],
        "half-open" => ["course.half_open.task", "course.half_open.done"],
        "long-six" => ["course.long_six.task", "course.long_six.done"],
        "long-gap" => ["course.long_gap.task", "course.long_gap.done"],
        "omok-three" => ["course.omok_three.task", "course.omok_three.done"],
        "omok-both" => ["course.omok_both.task", "course.omok_both.done"],
        "omok-fours" => ["course.omok_fours.task", "course.omok_fours.done"],
        _ => return None,
    })
}

/// Says which side the learner is, and what they must do.
pub fn task(wording: Wording, drill: &Drill) -> String {
    let (side, count) = (drill.game.turn(), drill.solution.len().div_ceil(2));
    let key = match (drill_keys(drill), drill.goal) {
        (Some([task, _]), _) => task,
        (None, Goal::Win) => "course.task.win",
        (None, Goal::Defend) => "course.task.defend",
        (None, Goal::Foul) => "course.task.foul",
    };
    let you_are = say!(wording, "course.you_are", side = side);
    wording.lang.paragraph(&[you_are, say!(wording, key, count = count)])
}

/// Returns the words for a drill that has just been solved.
pub fn done(wording: Wording, course: &Course) -> String {
    let drill = course.drill();
    let mut sentences = vec![say!(wording, "screen.puzzle.solved")];
    sentences.extend(drill_keys(drill).map(|[_, done]| say!(wording, done)));
    let is_chapter_done = course.is_last_of_chapter() && course.has_finished(drill.chapter);
    sentences.extend(is_chapter_done.then(|| say!(wording, "course.chapter_done")));
    wording.lang.paragraph(&sentences)
}

/// Reports the opponent's `reply` to a right move, and asks for the next move.
pub fn go_on(wording: Wording, course: &Course, reply: Point) -> String {
    let side = course.drill().game.turn().opponent();
    let sentence = say!(wording, "course.go_on", side = side, point = reply);
    remark::with_last_move(wording, sentence, course.exercise().game())
}

/// Says that `point` does not solve the drill, and what the opponent does about it.
pub fn wrong(wording: Wording, course: &Course, point: Point, refutation: &[Point]) -> String {
    let key = if course.drill().goal == Goal::Foul { "course.allowed" } else { "course.missed" };
    practice::refuted(wording, course.exercise().game(), point, refutation, key)
}

/// Returns a chapter's progress, as in "3/5".
pub fn progress(course: &Course, chapter: Chapter) -> String {
    let (finished, all) = course.progress(chapter);
    format!("{finished}/{all}")
}

/// Returns the list of chapters as lines of text, with the user's progress in each.
pub fn chapters(lang: Lang, course: &Course) -> String {
    let mut lines = Vec::new();
    for (game, chapters) in Chapter::by_part() {
        lines.push(part(lang, game).to_owned());
        lines.extend(chapters.iter().map(|&it| {
            format!("{:>4}  {}  {}", it.number(), progress(course, it), title(lang, it))
        }));
    }
    lines.join("\n")
}
