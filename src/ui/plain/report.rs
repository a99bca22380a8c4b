//! What plain mode prints about the game after each change.

use super::board;
use crate::ai::recent_results::{GameResult, STREAK};
use crate::app::Session;
use crate::coach;
use crate::engine::opening::{NamedOpening, Opening};
use crate::engine::{Game, Outcome, Point, Side};
use crate::record::list;
use crate::ui::text::{self, Lang, PlacementText, say};

/// Reports a new position: the board, the forbidden points, the last move and whose turn it is. If
/// `is_quiet`, it leaves out the board and announces any threat instead.
pub fn position(lang: Lang, session: &Session, is_quiet: bool) -> String {
    let (contest, game) = (session.contest(), session.contest().game());
    let mut lines = if is_quiet {
        Vec::new()
    } else {
        vec![String::new(), board::for_typing(game, contest.offers())]
    };
    let forbidden: Vec<String> = game.forbidden().map(|(point, _)| point.to_string()).collect();
    if !forbidden.is_empty() {
        let key = if is_quiet { "plain.forbidden_unmarked" } else { "plain.forbidden" };
        lines.push(say!(lang, key, points = forbidden.join(" ")));
    }
    if let Some(sentence) = text::game::last_move(lang.plain(), game) {
        let numbers =
            game.moves().last().and_then(|turn| turn.point()).filter(|_| !is_quiet).map(|point| {
                let row = game.rules().height() - point.row();
                let key = PlacementText::of(game.rules().rule()).move_in_numbers;
                say!(lang, key, row = row, column = point.column() + 1)
            });
        lines.push(sentence + &numbers.unwrap_or_default());
    }
    lines.extend(text::game::void_line(lang.plain(), game, 1));
    let has_ended_off_the_board = contest.finish().is_some_and(|it| it.ending.is_some());
    let may_coach = !has_ended_off_the_board && session.allows_coaching();
    lines.extend((is_quiet && may_coach).then(|| threat_or_line(lang, game)).flatten());
    let named = NamedOpening::of(game).filter(|it| it.moves().len() == game.moves().len());
    lines
        .extend(named.map(|it| say!(lang, "opening.shown", name = text::opening::named(lang, it))));
    lines.extend(contest.pass_would_draw().then(|| say!(lang, "opening.offer.passed_plainly")));
    lines.extend(contest.is_dead().then(|| say!(lang, "plain.offer.dead")));
    lines.push(standing(lang, session));
    lines.join("\n")
}

/// Lists each side's stones, for someone who cannot see the board, and then draws the board.
pub fn board(lang: Lang, game: &Game, offers: &[Point]) -> String {
    format!("{}\n{}", stones(lang, game), board::for_typing(game, offers))
}

pub fn stones(lang: Lang, game: &Game) -> String {
    let mut lines = Vec::new();
    for side in Side::BOTH {
        let points = list::join(game.rules().points().filter(|&it| game.stone(it) == Some(side)));
        let key = if points.is_empty() { "plain.no_stones" } else { "plain.stones" };
        lines.push(say!(lang.plain(), key, side = side, points = points));
    }
    lines.join("\n")
}

pub fn players(lang: Lang, session: &Session) -> String {
    let contest = session.contest();
    let [x, o] = Side::BOTH.map(|side| match contest.seat(side) {
        seat if contest.person() == Some(seat) => say!(lang, "screen.turn.you"),
        seat => text::game::player(lang.plain(), contest.player(seat)),
    });
    say!(lang, "plain.players", x = x, o = o)
}

/// Says at which level Auto plays, if Auto is a player.
pub fn auto_level(lang: Lang, session: &Session) -> Option<String> {
    let contest = session.contest();
    let level = contest.auto_in_play()?;
    Some(text::levels::auto(lang.plain(), level))
}

/// Describes what a sighted player would notice: the winning line, or the last move's threat.
fn threat_or_line(lang: Lang, game: &Game) -> Option<String> {
    if let Outcome::Win { line, .. } = game.outcome() {
        return (!line.is_empty()).then(|| say!(lang, "plain.line", points = list::join(line)));
    }
    let warnings = coach::warnings(game);
    text::coach::warning_at(
        lang.plain(),
        game,
        &warnings,
        &list::join(warnings.iter().map(|it| it.point)),
    )
}

/// Reports the clocks, and the turn or the result. After a game it adds the score of the series,
/// from the second game on, and any suggestion of another level.
pub fn standing(lang: Lang, session: &Session) -> String {
    let (contest, mut lines) = (session.contest(), Vec::new());
    if let [Some(x), Some(o)] = Side::BOTH.map(|side| session.clock(side)) {
        lines.push(say!(lang, "plain.clocks", x = x, o = o));
    }
    let (finish, series) = (contest.finish(), session.series());
    let ending = finish.and_then(|finish| finish.ending);
    lines.extend(ending.and_then(|ending| text::game::ending(lang.plain(), ending)));
    let side = finish.map_or(contest.game().to_move(), |finish| finish.winner);
    let name = side.and_then(|side| contest.player(contest.seat(side)).own_name());
    let name = name.and_then(text::game::shown_name).map(|it| say!(lang, "game.who", who = it));
    lines.push(match contest.opening_under_way().and_then(Opening::to_move) {
        // In an opening a player may place either colour, so no player is named.
        Some(side) => text::game::to_move(lang.plain(), side),
        None => {
            text::game::status(lang.plain(), contest.game(), ending) + &name.unwrap_or_default()
        }
    });
    if finish.is_some() && series.score.iter().sum::<u32>() > 1 {
        let counts =
            text::series::score(lang.plain(), &series).map(|(label, n)| format!("{label} {n}"));
        lines.push(say!(lang, "plain.score", counts = counts.join(", ")));
    }
    // Only this run's games count, so that a script's output does not depend on earlier runs.
    let [won, _, lost] =
        text::series::score(lang.plain(), &series).map(|(_, count)| count as usize);
    if let Some((result, level)) = session.local.suggestion()
        && STREAK <= if result == GameResult::Won { won } else { lost }
    {
        let flag = if contest.players()[0].is_human() { "--second" } else { "--first" };
        let words = text::levels::suggestion(lang.plain(), result, level);
        lines.push(say!(lang, "plain.suggestion", words = words, flag = flag, level = level));
    }
    lines.join("\n")
}
