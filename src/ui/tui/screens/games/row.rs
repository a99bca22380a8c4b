//! The cells of one row in the list of games or studies.

use crate::engine::Rule;
use crate::engine::opening::NamedOpening;
use crate::net::by_message::MessageGame;
use crate::record::{Ending, Record};
use crate::referee::Caveats;
use crate::store::{SavedGame, StoreError};
use crate::ui::text::{self, Lang, Wording, say};

/// Returns the signs that qualify a game's result, such as `*` for a game played with hints, each
/// with the locale key of its meaning.
pub fn signs(saved: &SavedGame) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
    let caveats = Caveats::of(&saved.record);
    let signs = [
        caveats.is_assisted.then_some(("*", "screen.games.assisted")),
        caveats.is_partial.then_some(("~", "screen.games.partial")),
    ];
    signs.into_iter().flatten()
}

/// Returns a game's four cells: the board, X's name, O's name and the result. `by_message` is the
/// user's copy, if this is an unfinished game by message.
pub fn cells(
    wording: Wording,
    saved: &SavedGame,
    by_message: Option<&MessageGame>,
    is_narrow: bool,
) -> [String; 4] {
    let record = &saved.record;
    let mut names = text::game::names(wording, saved);
    if let Some(side) = saved.unnamed_person() {
        names[side.index()] = say!(wording, "screen.puzzle.you");
    }
    let [x, o] = names.map(|name| if name.is_empty() { "?".into() } else { name });
    let status = text::game::status(wording, &record.game, record.ending);
    let mut result = match record.finish().map(|finish| finish.ending) {
        None if by_message.is_some_and(MessageGame::is_users_turn) => {
            say!(wording, "screen.games.your_move")
        }
        None if by_message.is_some() => say!(wording, "screen.games.waiting"),
        None if is_narrow => say!(wording, "screen.games.open"),
        None => say!(wording, "screen.games.unfinished", count = record.game.moves().len()),
        Some(None | Some(Ending::Win(_))) => status,
        Some(_) if is_narrow => status,
        Some(Some(Ending::Resignation(winner))) => {
            say!(wording, "screen.games.resigned", status = status, side = winner.opponent())
        }
        Some(Some(Ending::Time(_))) => say!(wording, "screen.games.on_time", status = status),
        Some(Some(Ending::Forfeit(_))) => say!(wording, "screen.games.forfeit", status = status),
        Some(Some(Ending::Draw)) => say!(wording, "screen.games.agreed", status = status),
    };
    result.extend(signs(saved).map(|(sign, _)| sign));
    [board(wording.lang, record), x, o, result]
}

/// Returns a study's four cells: the board, the title, an empty cell and the number of moves.
pub fn study_cells(wording: Wording, record: &Record) -> [String; 4] {
    [
        board(wording.lang, record),
        text::study::title(wording, record),
        String::new(),
        record.census().moves.to_string(),
    ]
}

fn board(lang: Lang, record: &Record) -> String {
    let rules = record.game.rules();
    let board = format!("{}x{}/{}", rules.width(), rules.height(), rules.win());
    let opening = record.opening().map(|it| format!(" {}", text::opening::rule(lang, it.rule())));
    let opening = opening.unwrap_or_default();
    match rules.rule() {
        // Only renju on 15x15 has named openings, so the size need not be shown.
        rule if let Some(named) = NamedOpening::of(&record.game) => {
            format!("{} {}", text::game::rule(lang, rule), text::opening::named(lang, named))
        }
        Rule::Freestyle => board + &opening,
        rule => format!("{board} {}{opening}", text::game::rule(lang, rule)),
    }
}

/// Returns the game that was read, or else the locale key of the reason to show in its row.
pub fn or_reason(read: Result<Option<SavedGame>, StoreError>) -> Result<SavedGame, &'static str> {
    match read {
        Ok(Some(saved)) => Ok(saved),
        Err(StoreError::Newer(_)) => Err("screen.games.newer"),
        Err(StoreError::Unsupported(..)) => Err("screen.games.unsupported"),
        Ok(None) | Err(_) => Err("screen.games.unreadable"),
    }
}
