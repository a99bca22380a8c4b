//! Reads one game from the bytes of a file.

use std::ops::ControlFlow::Continue;

use super::collection::each_game;
use super::file::load_from;
use super::gzip;
use super::size::is_too_large;
use crate::record::common::decode::decode;
use crate::record::formats::sgf;
use crate::record::model::{Overrides, ReadError, ReadErrorKind, Reading, Remark};

/// Reads a file of up to 16 MiB in any format that `inarow show` accepts, in the encoding that the
/// file declares or seems to have. An SGF from [`write`](crate::record::write()) may be up to 256
/// MiB. Gzip is unpacked first.
pub fn read(bytes: &[u8], given: Overrides) -> Result<Reading, ReadError> {
    let unpacked = gzip::is_packed(bytes).then(|| load_from(bytes)).transpose()?;
    let bytes = unpacked.as_deref().unwrap_or(bytes);
    if is_too_large(bytes) {
        return Err(ReadErrorKind::TooLarge.without_location());
    }
    let (wanted, mut games, mut found) = (given.game.unwrap_or(1), 0, None);
    each_game(bytes, given, &mut |read| {
        games += 1;
        found = found.take().or_else(|| (games == wanted).then(read));
        Continue(())
    })?;
    let missing =
        if games == 0 { ReadErrorKind::NoGame } else { ReadErrorKind::NoSuchGame(wanted, games) };
    let mut reading = Reading { games, ..found.ok_or(missing.without_location())?? };
    reading.remarks.extend((games > 1 && given.game.is_none()).then_some(Remark::FirstOf(games)));
    Ok(reading)
}

/// Returns a property of an SGF's root node, even if the rest of the file cannot be read.
pub(crate) fn sgf_root_property(bytes: &[u8], name: &str) -> Option<String> {
    sgf::root_property(decode(bytes, Overrides::default()).whole(), name)
}
