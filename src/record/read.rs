//! From bytes to the one game that is wanted of them.

use std::ops::ControlFlow::Continue;

use super::collection::each_game;
use super::decode::decode;
use super::file::load_from;
use super::size::is_too_large;
use super::{Flaw, Format, Overrides, ReadError, Record, gzip, sgf};
use crate::engine::Rules;
use crate::engine::tree::Tree;

/// A record, and how it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The first game of the file.
    pub record: Record,
    /// The format that the content turned out to have.
    pub format: Format,
    /// What the person should be told.
    pub remarks: Vec<Remark>,
    /// How many games the file holds.
    pub(crate) games: usize,
}

impl Reading {
    pub(crate) fn of(record: Record, format: Format) -> Reading {
        Reading { record, format, remarks: Vec::new(), games: 1 }
    }

    /// Gives the record the whole tree that its game is the main line of.
    pub(super) fn annotate(&mut self, tree: Tree) -> Result<(), ReadError> {
        let census = tree.census();
        if census.nesting >= sgf::DEEPEST {
            return Err(Flaw::TooDeep.nowhere());
        }
        self.remarks
            .extend((census.unplayable > 0).then_some(Remark::Unplayable(census.unplayable)));
        self.record.annotated = Some(tree);
        Ok(())
    }
}

/// A choice that reading had to make.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remark {
    /// The file holds this many games, and the first was read.
    FirstOf(usize),
    /// Play goes on past a winning line under the default rules, and these fit.
    Inferred(Rules),
    /// Text above or below a move list, which starts like this, was left out.
    Skipped(String),
    /// The file does not say its encoding, and this one was guessed.
    Guessed(&'static str),
    /// Some bytes make no character in this encoding, which was named, and were replaced.
    Undecodable(&'static str),
    /// An SGF breaks the grammar at text that starts like this, and was read as it seems meant.
    Mended(String),
    /// An SGF lacks its last parenthesis, so it may have been cut short.
    Unclosed,
    /// A move, which starts like this, stands outside an SGF's nodes and was left out.
    StrayMove(String),
    /// The lines of a move list do not make one game, for this reason, so each is a game.
    NotOneGame(ReadError),
    /// So many variations break the rules. They are kept as they are written.
    Unplayable(usize),
    /// The moves stop on this line without the result that should end them, so they may be cut short.
    NoResult(usize),
    /// A diagram does not say which letter is Black, and this one was taken for it.
    Black(char),
    /// A diagram numbers its rows from the top. The picture is kept, so its points have other names here.
    RowsFromTop,
    /// The last move, which had this number, was on a taken point. It was left out, and forfeits the game.
    TakenPoint(usize),
    /// The game stops where O has a four that X may not block, so O has won.
    ForbiddenBlock,
    /// The file says that the game was won, but nothing shows by which side.
    NoWinner,
    /// The result, which starts like this, was not understood.
    UnknownResult(String),
    /// This SGF property has a value that makes no sense, and was left out.
    Ignored(String),
    /// So many lines of a move list were read as one game, though each could be a game.
    Joined(usize),
    /// Pairs of numbers were read as offsets from the centre, though they could count from a corner.
    TakenForOffsets,
}

/// Reads a file of up to 16 MiB in any format that `inarow show` takes, in the encoding that it
/// names or seems to have. An SGF from [`write`](super::write()) may have 256 MiB.
/// Gzip is unpacked first.
pub fn read(bytes: &[u8], given: Overrides) -> Result<Reading, ReadError> {
    let unpacked = gzip::is_packed(bytes).then(|| load_from(bytes)).transpose()?;
    let bytes = unpacked.as_deref().unwrap_or(bytes);
    if is_too_large(bytes) {
        return Err(Flaw::TooLarge.nowhere());
    }
    let (wanted, mut games, mut found) = (given.game.unwrap_or(1), 0, None);
    each_game(bytes, given, &mut |read| {
        games += 1;
        found = found.take().or_else(|| (games == wanted).then(read));
        Continue(())
    })?;
    let missing = if games == 0 { Flaw::NoGame } else { Flaw::NoSuchGame(wanted, games) };
    let mut reading = Reading { games, ..found.ok_or(missing.nowhere())?? };
    reading.remarks.extend((games > 1 && given.game.is_none()).then_some(Remark::FirstOf(games)));
    Ok(reading)
}

/// A property of an SGF's first node, even when the rest of the file cannot be read.
pub(crate) fn extra(bytes: &[u8], name: &str) -> Option<String> {
    sgf::root_property(decode(bytes, Overrides::default()).whole(), name)
}
