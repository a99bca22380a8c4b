//! What plain mode prints about the game after each change.

use super::board;
use crate::engine::Side;
use crate::play::Session;
use crate::text::{self, Lang, say};

pub fn position(lang: Lang, session: &Session) -> String {
    let (contest, game) = (session.contest(), session.contest().game());
    let mut lines = vec![String::new(), board::framed(game)];
    let forbidden: Vec<String> = game.forbidden().map(|(point, _)| point.to_string()).collect();
    if !forbidden.is_empty() {
        lines.push(say!(lang, "plain.forbidden", points = forbidden.join(" ")));
    }
    if let Some(sentence) = text::game::last_move(lang, game) {
        let numbers = game.moves().last().and_then(|turn| turn.point()).map(|point| {
            let row = game.rules().height() - point.row();
            say!(lang, "plain.in_numbers", row = row, column = point.column() + 1)
        });
        lines.push(sentence + &numbers.unwrap_or_default());
    }
    lines.extend(contest.is_dead().then(|| say!(lang, "plain.offer.dead")));
    lines.push(standing(lang, session));
    lines.join("\n")
}

/// The clocks, the turn or the result, and from a series' second game on its score.
pub fn standing(lang: Lang, session: &Session) -> String {
    let (contest, mut lines) = (session.contest(), Vec::new());
    if let [Some(x), Some(o)] = Side::BOTH.map(|side| session.clock(side)) {
        lines.push(say!(lang, "plain.clocks", x = x, o = o));
    }
    let (finish, series) = (contest.finish(), session.series());
    let ending = finish.and_then(|finish| finish.ending);
    lines.extend(ending.and_then(|ending| text::game::ending(lang, ending)));
    let side = finish.map_or(contest.game().to_move(), |finish| finish.winner);
    let name = side.and_then(|side| contest.player(contest.seat(side)).own_name());
    let name = name.and_then(text::game::shown_name).map(|it| say!(lang, "game.who", who = it));
    lines.push(text::game::status(lang, contest.game(), ending) + &name.unwrap_or_default());
    if finish.is_some() && series.score.iter().sum::<u32>() > 1 {
        let counts = text::series::score(lang, &series).map(|(label, n)| format!("{label} {n}"));
        lines.push(say!(lang, "plain.score", counts = counts.join(", ")));
    }
    lines.join("\n")
}
