//! Words the coach's answer to a question in a study.

use super::obstacle::about_four;
use super::remark::about_line;
use super::{Wording, say, study};
use crate::ai::Line;
use crate::app::study::Command;
use crate::coach::{Forbidden, Question, Reply};
use crate::engine::Game;

/// Works like [`study::reply`], and also explains a far end or a forbidden point in the answer.
pub fn answer(
    wording: Wording,
    game: &Game,
    question: Question,
    reply: Reply,
) -> (String, Command) {
    let remark = match &reply {
        Reply::Win(line) | Reply::SearchedWin(Line { moves: line, .. }) => {
            about_line(wording, game, line)
        }
        Reply::Defences { moves, .. } if !moves.is_empty() => {
            moves.iter().find_map(|&point| about_line(wording, game, &[point]))
        }
        Reply::Defences { .. } | Reply::NoWin { .. } | Reply::NoThreat => Forbidden::block(game)
            .and_then(|_| about_four(wording, game))
            .map(|words| say!(wording, "coach.obstacle.sentence", words = words)),
    };
    let (sentence, command) = study::reply(wording, game, question, reply);
    (wording.lang.paragraph(&Vec::from_iter([sentence].into_iter().chain(remark))), command)
}
