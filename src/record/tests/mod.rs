mod club;
mod club_properties;
mod encodings;
mod flawed;
mod formats;
mod properties;
mod trees;

use super::{Overrides, Reading, list, read};

fn reading(text: impl AsRef<[u8]>) -> Reading {
    read(text.as_ref(), Overrides::default()).unwrap()
}

fn moves(text: impl AsRef<[u8]>) -> String {
    list::join(reading(text).record.game.moves())
}

fn error(text: impl AsRef<[u8]>) -> String {
    read(text.as_ref(), Overrides::default()).unwrap_err().to_string()
}
