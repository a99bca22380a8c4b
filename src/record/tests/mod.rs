//! Tests of reading and writing records, and their shared helpers.

mod club;
mod club_properties;
mod encodings;
mod endings;
mod flawed;
mod formats;
mod large;
mod misread;
mod properties;
mod trees;
mod yixin;

use super::{Contents, Overrides, Reading, list, read};

fn reading(text: impl AsRef<[u8]>) -> Reading {
    read(text.as_ref(), Overrides::default()).unwrap()
}

fn moves(text: impl AsRef<[u8]>) -> String {
    list::join(reading(text).record.game.moves())
}

fn error(text: impl AsRef<[u8]>) -> String {
    read(text.as_ref(), Overrides::default()).unwrap_err().to_string()
}

/// Returns each game's moves, or its error message.
fn games(text: &str) -> Vec<String> {
    let games = Contents::of(text.as_bytes(), Overrides::default()).games.into_iter();
    games
        .map(|it| it.map_or_else(|why| why.to_string(), |it| list::join(it.record.game.moves())))
        .collect()
}
