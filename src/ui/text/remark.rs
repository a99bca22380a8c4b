//! Adds the coach's remark on a blocked line or a forbidden point to the answers in puzzles, drills
//! and studies.

use super::{Wording, coach, say};
use crate::coach::first_obstacle;
use crate::engine::{Game, Point};

/// Explains the first move of `line` that a blocked line or a forbidden point bears on.
pub(super) fn about_line(wording: Wording, game: &Game, line: &[Point]) -> Option<String> {
    let (point, does) = first_obstacle(game, line)?;
    let reason = coach::reason(wording, &does);
    Some(say!(wording, "coach.obstacle.remark", side = does.side, point = point, reason = reason))
}

/// Adds to `sentence` a remark on the last move of `game`, if there is one to make.
pub(super) fn with_last_move(wording: Wording, sentence: String, game: &Game) -> String {
    let mut earlier = game.clone();
    let last = earlier.undo().and_then(|turn| turn.point());
    let remark = last.and_then(|point| about_line(wording, &earlier, &[point]));
    wording.lang.paragraph(&Vec::from_iter([sentence].into_iter().chain(remark)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::{Question, Reply, describe, warnings};
    use crate::engine::testing::{point, points, rules, set_up};
    use crate::engine::{Rule, Side};
    use crate::ui::text::obstacle::illegal;
    use crate::ui::text::{Lang, practice, question};

    fn position(rule: Rule, x: &str, o: &str, side: Side) -> Game {
        set_up(rules(15, 15, 5, rule), x, o, side)
    }

    /// Checks that the sentence has all of `words` in each language, and `english` in English.
    #[track_caller]
    fn assert_says(say: impl Fn(Wording) -> String, words: &str, english: &str) {
        for sentence in Lang::ALL.map(|lang| say(lang.plain())) {
            let has_all = words.split(' ').all(|word| sentence.contains(word));
            assert!(has_all && !sentence.contains("%{"), "{sentence}");
        }
        let sentence = say(Lang::En.plain());
        assert!(sentence.contains(english), "{sentence}");
    }

    #[test]
    fn a_wrong_answer_says_which_stones_block_the_five() {
        let game = position(Rule::Caro, "c5 d5 e5 f5", "b5 h5", Side::X);
        let say = |it| practice::refuted(it, &game, point("g5"), &[], "course.missed");
        let english = "X's g5 makes a five that does not win (blocked at both ends by b5 and h5)";
        assert_says(say, "g5 b5 h5", english);
    }

    #[test]
    fn a_warning_and_a_study_name_the_far_end() {
        let game = position(Rule::CaroLong, "c5 d5 e5 f5", "b5", Side::O);
        let warn = |it| coach::warning_at(it, &game, &warnings(&game), "g5").unwrap();
        assert_says(warn, "g5 h5", "h5 stops it at its far end");
        let (moves, doubtful) = (points("g5 h5"), Vec::new());
        let reply = Reply::Defences { moves, doubtful, is_proven: false, is_partial: false };
        let answer = |it| question::answer(it, &game, Question::Defences, reply.clone()).0;
        assert_says(answer, "b5 g5 h5", "O's h5 stops X's four at its far end");
    }

    #[test]
    fn a_forbidden_point_is_named_with_its_side_and_its_threes() {
        let (threes, three) = ("f8 g8 h9 h10 m3", "l4 k5 j6");
        for (x, o, side) in [(threes, three, Side::O), (three, threes, Side::X)] {
            let mut game = position(Rule::Omok, x, o, side);
            let why =
                format!("forbidden to {} (double three with f8 g8 and h9 h10)", side.opponent());
            let (trap, stones) = (describe(&game, point("i7")), "h8 f8 g8 h9 h10");
            assert_says(|it| coach::reason(it, &trap), stones, &why);
            game.play(point("i7")).unwrap();
            assert_says(|it| coach::warning(it, &game, &warnings(&game)).unwrap(), stones, &why);
            let lost = Reply::NoWin { is_proven: true };
            assert_says(
                |it| question::answer(it, &game, Question::Win, lost.clone()).0,
                stones,
                &why,
            );
            let refusal = game.check(point("h8")).unwrap_err();
            assert_says(|it| illegal(it, &game, refusal), stones, "h8 is forbidden");
        }
    }
}
