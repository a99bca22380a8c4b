//! Writes records to a file that the user named. The file must read back as the same game, and must
//! not overwrite a file of another format or lose games of a collection.

use std::collections::HashMap;
use std::io;
use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};

use super::existing::{Existing, has_content, head};
use super::origin::{hash, lineage};
use super::web_page::{HEAD_LENGTH, is_web_page};
use super::write::write;
use crate::engine::tree::Merged;
use crate::picture::{Image, ImageFormat};
use crate::proof::{Strategy, is_proof};
use crate::record::common::list;
use crate::record::common::marks::final_marks;
use crate::record::formats::{renlib, renlib_write, sgf};
use crate::record::input::collection::each_game;
use crate::record::input::contents::count;
use crate::record::input::file::load;
use crate::record::input::findings::Findings;
use crate::record::input::gzip;
use crate::record::input::size::is_too_large;
use crate::record::model::{
    Format, Loss, Origin, Overrides, ReadError, ReadErrorKind, Record, SOURCE, as_moves,
};
use crate::sys::atomic_file::{self, Readers};

/// The extensions of formats that this program cannot write. Writing to such a path is an error.
const NOT_WRITTEN: [&str; 11] =
    ["pos", "sav", "xml", "rif", "pgn", "gz", "zip", "jpg", "jpeg", "pdf", "html"];

/// The reason why no file was written.
#[derive(Debug)]
pub(crate) enum WriteError {
    Io(io::Error),
    /// The file exists, and the caller did not allow replacing it.
    Exists,
    /// The extension names a format that cannot be written.
    Extension(&'static str),
    /// The file would read back as a different game.
    Changed(Loss),
    /// The file would be too large to open again.
    TooLarge,
    /// The existing file is too large to check what would be lost.
    Unchecked,
    /// The existing file has a different format.
    OtherFormat,
    /// The existing file holds several games, and some would be lost. The field is the number that
    /// it holds.
    Collection(usize),
    /// The existing library has lines that would be lost.
    Library,
    /// A game in the existing file cannot be read, and so would be lost. The fields are the game's
    /// number and its error.
    DamagedGame(usize, ReadError),
    /// The existing file cannot be read.
    Unreadable(ReadError),
    /// The collection to write is truncated, or has no readable game.
    BadSource(ReadError),
}

/// The kind of caller that is writing a file.
#[derive(Clone, Copy)]
pub(crate) enum Request<'a> {
    /// A command-line command, with the path and bytes of its input file if it has one. Scripts
    /// write to the same name repeatedly, so a collection that this program wrote may be replaced,
    /// unless it is the input file.
    Command(Option<(&'a Path, &'a [u8])>),
    /// An export during interactive use, which must not wait for the disk to flush.
    Export,
}

/// The content of a file, checked and ready to be written.
#[derive(Default)]
pub(crate) struct Output {
    path: PathBuf,
    bytes: Vec<u8>,
    /// Whether the bytes must be flushed to disk before they replace a file.
    flushes_first: bool,
    /// What the format cannot hold.
    pub losses: Vec<Loss>,
    /// The number of labels that a picture cuts short or leaves out.
    pub lost_labels: usize,
    /// The number of games in the file.
    pub games: usize,
    /// The number of the game being replaced, if the output is the existing collection with one
    /// game changed.
    pub replaces_game: Option<usize>,
    /// The errors and remarks from reading a collection. Unreadable games are left out of the file.
    pub findings: Findings,
}

impl Output {
    /// Prepares a record in the format that the path's extension names. If the format is SGF and
    /// the record came from a collection, the output is the whole collection, with the record in
    /// place of its original.
    pub fn of_record(path: &Path, record: &Record, request: Request) -> Result<Output, WriteError> {
        if let Some(format) = ImageFormat::of_path(path) {
            return Output::of_image(path, record, format)?.checked_for(path, request);
        }
        if names_library(path) {
            return Output::of_library(path, record, request);
        }
        let (format, origin) = (format_for(path)?, Origin::of(record));
        let given = origin.as_ref().map(|it| it.given).unwrap_or_default();
        let old = collection_at(path, format, given, request)?;
        let origin = origin.filter(|_| format == Format::Sgf);
        let source = origin.as_ref().and_then(|it| it.collection.as_deref());
        let changed = origin.as_ref().map(|origin| (origin, record));
        // The file at `path` may have changed since the record was read, so prefer its games to the
        // copy in `source`.
        if let Some((old, games)) = old.as_ref().filter(|_| changed.is_some())
            && source.is_none_or(|source| count(source, given) <= *games)
            && let Ok(output @ Output { replaces_game: Some(_), .. }) =
                Output::rewritten(old, given, changed)
        {
            return match output.findings.errors.first().cloned() {
                Some((number, why)) => Err(WriteError::DamagedGame(number, why)),
                None => output.checked_for(path, request),
            };
        }
        let output = match source {
            Some(source) => {
                Output { replaces_game: None, ..Output::rewritten(source, given, changed)? }
            }
            None => {
                let written = write(record, format);
                let (bytes, losses) = (written.text.into_bytes(), written.losses);
                Output { bytes, losses, games: 1, ..Output::default() }
            }
        };
        match old {
            Some((_, games)) if source.is_none() => Err(WriteError::Collection(games)),
            Some((old, games)) => {
                output.check_keeps_games(&old, games, given)?.checked_for(path, request)
            }
            None => output.checked_for(path, request),
        }
    }

    /// Prepares every readable game of the file `source` as SGF.
    pub fn of_collection(
        path: &Path,
        source: &[u8],
        given: Overrides,
        request: Request,
    ) -> Result<Output, WriteError> {
        let old = collection_at(path, Format::Sgf, given, request)?;
        let output = Output::rewritten(source, given, None)?;
        match old {
            // When a file is converted in place, flags may change every game, but no game is lost.
            Some((old, _)) if old == source && output.findings.broken == 0 => {
                output.checked_for(path, request)
            }
            Some((old, games)) => {
                output.check_keeps_games(&old, games, given)?.checked_for(path, request)
            }
            None => output.checked_for(path, request),
        }
    }

    /// Prepares a command's web page, which may replace only another web page.
    pub fn of_web_page(path: &Path, html: String) -> Result<Output, WriteError> {
        if head(path, HEAD_LENGTH).map_err(WriteError::Io)?.is_some_and(|it| !is_web_page(&it)) {
            return Err(WriteError::OtherFormat);
        }
        Output { bytes: html.into(), ..Output::default() }.checked_for(path, Request::Command(None))
    }

    /// Prepares a proof, which may replace only another proof.
    pub fn of_proof(path: &Path, strategy: &Strategy) -> Result<Output, WriteError> {
        Output::check_proof_path(path)?;
        let text = strategy.to_string();
        if is_too_large(text.as_bytes()) {
            return Err(WriteError::TooLarge);
        }
        let bytes = gzip::packed(text.as_bytes()).map_err(WriteError::Io)?;
        Ok(Output { path: path.to_owned(), bytes, flushes_first: true, ..Output::default() })
    }

    /// Fails if a proof could not be written to `path`, so that no long search is wasted.
    pub fn check_proof_path(path: &Path) -> Result<(), WriteError> {
        if old_content(path)?.is_some_and(|old| !is_proof(&old)) {
            return Err(WriteError::OtherFormat);
        }
        let trial = atomic_file::write_temporary(atomic_file::folder_of(path), "", Readers::Usual);
        trial.map(drop).map_err(WriteError::Io)
    }

    /// Writes the file atomically: it appears whole or not at all.
    pub fn write(&self, may_replace: bool) -> Result<(), WriteError> {
        let written = match may_replace {
            true if self.flushes_first => atomic_file::replace_safely(&self.path, &self.bytes),
            true => atomic_file::replace(&self.path, &self.bytes, Readers::Usual),
            false => atomic_file::create(&self.path, &self.bytes, Readers::Usual),
        };
        written.map_err(|why| match why.kind() {
            io::ErrorKind::AlreadyExists => WriteError::Exists,
            _ => WriteError::Io(why),
        })
    }

    /// Prepares a picture, which may replace only a picture in the same format.
    fn of_image(path: &Path, record: &Record, format: ImageFormat) -> Result<Output, WriteError> {
        let old = head(path, format.signature().len()).map_err(WriteError::Io)?;
        if old.is_some_and(|it| it != format.signature()) {
            return Err(WriteError::OtherFormat);
        }
        let Image { bytes, lost_labels } =
            format.encode(&record.game, final_marks(record)).map_err(WriteError::Io)?;
        Ok(Output { bytes, lost_labels, games: 1, ..Output::default() })
    }

    /// Prepares a RenLib library, which may replace only another library. A library is a tree of
    /// moves and not a game, so it is written even if a result or a set-up is lost.
    fn of_library(path: &Path, record: &Record, request: Request) -> Result<Output, WriteError> {
        let (bytes, losses) = renlib_write::write(record).map_err(WriteError::Changed)?;
        if let Some(old) = old_content(path)? {
            let old = renlib::is_library(&old).then_some(old).ok_or(WriteError::OtherFormat)?;
            // Only a study of the library itself may drop lines from it without `--force`.
            let source = record.extras.get(SOURCE);
            let is_its_study = source.is_some_and(|it| path.file_name() == Some(it.as_ref()));
            if matches!(request, Request::Export) && !is_its_study {
                let tree = |bytes| {
                    renlib::read(
                        bytes,
                        Overrides {
                            rule: Some(record.game.rules().rule()),
                            ..Overrides::default()
                        },
                    )
                    .map(|it| it.record.tree())
                    .map_err(WriteError::Unreadable)
                };
                let mut missing = Merged::default();
                tree(&bytes)?.merge(&tree(&old)?, &mut missing);
                (missing.moves == 0).then_some(()).ok_or(WriteError::Library)?;
            }
        }
        Ok(Output {
            losses,
            ..Output { bytes, games: 1, ..Output::default() }.checked_for(path, request)?
        })
    }

    /// Makes the checks that apply to every output, and sets the path to write to.
    fn checked_for(self, path: &Path, request: Request) -> Result<Output, WriteError> {
        let flushes_first = matches!(request, Request::Command(_));
        match self.losses.iter().find(|loss| loss.changes_the_game()) {
            Some(&loss) => Err(WriteError::Changed(loss)),
            None if is_too_large(&self.bytes) => Err(WriteError::TooLarge),
            None => Ok(Output { path: path.to_owned(), flushes_first, ..self }),
        }
    }

    /// Converts the games of a file to SGF. The record in `changed` replaces its original, if the
    /// original is among the games.
    fn rewritten(
        bytes: &[u8],
        given: Overrides,
        changed: Option<(&Origin, &Record)>,
    ) -> Result<Output, WriteError> {
        let mut output = Output::default();
        each_game(bytes, given, &mut |read| {
            let number = output.games + output.findings.broken + 1;
            match read() {
                Ok(reading) => {
                    let is_origin =
                        |it: &Origin| it.number == number && it.lineage == lineage(&reading.record);
                    let changed = changed.filter(|(origin, _)| is_origin(origin));
                    output.replaces_game = output.replaces_game.or(changed.map(|_| number));
                    output.push(changed.map_or(&reading.record, |(_, record)| record));
                    output.findings.add_remarks(number, reading.remarks);
                }
                Err(why) => output.findings.add_error(number, why),
            }
            if is_too_large(&output.bytes) { Break(()) } else { Continue(()) }
        })
        .map_err(WriteError::BadSource)?;
        match output.findings.errors.first() {
            Some((_, why)) if output.games == 0 => Err(WriteError::BadSource(why.clone())),
            _ => Ok(output),
        }
    }

    fn push(&mut self, record: &Record) {
        let written = write(record, Format::Sgf);
        self.bytes.extend(written.text.bytes());
        self.losses.extend(written.losses);
        self.games += 1;
    }

    /// Fails unless this output has every game of `old`, the collection of `games` games that it
    /// would replace.
    fn check_keeps_games(
        self,
        old: &[u8],
        games: usize,
        given: Overrides,
    ) -> Result<Output, WriteError> {
        let (new, _) = count_each_game(&self.bytes, Overrides::default());
        match count_each_game(old, Overrides { encoding: given.encoding, ..Overrides::default() }) {
            (_, Some((number, why))) => Err(WriteError::DamagedGame(number, why)),
            (old, None) if old.iter().all(|(game, times)| new.get(game) >= Some(times)) => Ok(self),
            _ => Err(WriteError::Collection(games)),
        }
    }
}

/// Counts how often each game occurs in a file, keyed by a hash of its stones and moves. Stops at
/// the first unreadable game, and returns that game's number and error too.
fn count_each_game(
    bytes: &[u8],
    given: Overrides,
) -> (HashMap<u64, usize>, Option<(usize, ReadError)>) {
    let (mut games, mut number, mut damaged) = (HashMap::new(), 0, None);
    let _ = each_game(bytes, given, &mut |read| {
        number += 1;
        match read().map(|it| list::join(as_moves(&it.record.game))) {
            Ok(moves) => *games.entry(hash(moves.as_bytes())).or_default() += 1,
            Err(why) => damaged = Some((number, why)),
        }
        if damaged.is_some() { Break(()) } else { Continue(()) }
    });
    (games, damaged)
}

/// Returns whether the path's extension is that of a RenLib library.
pub(crate) fn names_library(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("lib"))
}

/// Chooses the output format by the path's extension. An extension in [`NOT_WRITTEN`] is an error,
/// and an unknown or missing one gives SGF.
fn format_for(path: &Path) -> Result<Format, WriteError> {
    let extension = path.extension().unwrap_or_default();
    match NOT_WRITTEN.into_iter().find(|it| extension.eq_ignore_ascii_case(it)) {
        Some(extension) => Err(WriteError::Extension(extension)),
        None => Ok(Format::of_path(path).unwrap_or(Format::Sgf)),
    }
}

/// Returns the bytes of the file at `path`, or `None` if no file with content is there.
fn old_content(path: &Path) -> Result<Option<Vec<u8>>, WriteError> {
    if !has_content(path).map_err(WriteError::Io)? {
        return Ok(None);
    }
    // The dot keeps a file named `-` from meaning standard input.
    let bytes = load(&Path::new(".").join(path)).map_err(|why| match why.kind {
        ReadErrorKind::TooLarge => WriteError::Unchecked,
        _ => WriteError::Unreadable(why),
    })?;
    Ok(Some(bytes))
}

/// Returns the bytes and the number of games of the file at `path`, if it holds several games that
/// must be protected. Fails if the file must not be replaced by one in `format`.
fn collection_at(
    path: &Path,
    format: Format,
    given: Overrides,
    request: Request,
) -> Result<Option<(Vec<u8>, usize)>, WriteError> {
    let Some(bytes) = old_content(path)? else { return Ok(None) };
    let is_this_file = |(file, read): (&Path, &[u8])| match file == Path::new("-") {
        true => read == bytes,
        false => file.canonicalize().ok() == path.canonicalize().ok(),
    };
    if let Request::Command(input) = request
        && format == Format::Sgf
        && sgf::is_ours(&bytes)
        && !input.is_some_and(is_this_file)
    {
        return Ok(None);
    }
    let existing = Existing::of(&bytes, given);
    // Text that is not a record is assumed to have the format that its extension names.
    match existing.format.or(Format::of_path(path)) {
        Some(old) if old == format => Ok((existing.games > 1).then_some((bytes, existing.games))),
        _ => Err(WriteError::OtherFormat),
    }
}
