//! Writing a file that a person named. It must read back as the same game, and must destroy neither a
//! file of another format nor the games of a collection.

use std::collections::HashMap;
use std::io;
use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};

use super::existing::{Existing, count};
use super::origin::{Origin, hash, lineage};
use super::size::is_too_large;
use super::{Findings, Flaw, Format, Loss, Overrides, ReadError, Record};
use super::{as_moves, each_game, list, load, sgf, write};
use crate::sys::draft::{self, Readers};

/// Extensions that promise a format which we do not write. Any other unknown one gets SGF.
const NOT_WRITTEN: [&str; 14] = [
    "lib", "pos", "sav", "xml", "rif", "pgn", "gz", "zip", "png", "gif", "jpg", "jpeg", "pdf",
    "html",
];

/// Why nothing was written.
#[derive(Debug)]
pub(crate) enum WriteError {
    Io(io::Error),
    /// The file is there, and replacing it was not asked for.
    Exists,
    /// The extension is of a format that we do not write.
    Extension(&'static str),
    /// It would read back as another game.
    Changed(Loss),
    /// It would be too large to open again.
    TooLarge,
    /// The file that is there is too large to tell what would be lost.
    Unchecked,
    /// The file that is there has another format.
    OtherFormat,
    /// The file that is there has this many games, and some would be lost.
    Collection(usize),
    /// The game with this number in the file that is there cannot be read, and so would be lost.
    DamagedGame(usize, ReadError),
    /// The file that is there cannot be read.
    Unreadable(ReadError),
    /// The collection to write is cut off, or has no game that can be read.
    BadSource(ReadError),
}

/// Who asks for a file to be written.
#[derive(Clone, Copy)]
pub(crate) enum Request<'a> {
    /// A command, with any file that it read and its bytes. A script writes one name again and
    /// again, so a collection of our own writing may be replaced, unless it is that file.
    Command(Option<(&'a Path, &'a [u8])>),
    /// An export, which must not wait for the disk.
    Export,
}

/// The content of a file, checked and ready to be written.
#[derive(Default)]
pub(crate) struct Output {
    path: PathBuf,
    text: String,
    /// Whether the text must be on the disk before it replaces a file.
    flushes_first: bool,
    pub losses: Vec<Loss>,
    /// How many games it has.
    pub games: usize,
    /// The number of the one game that changes in the collection that is there.
    pub replaces_game: Option<usize>,
    /// About the games of a collection. Those that are broken are left out.
    pub findings: Findings,
}

impl Output {
    /// In the format that the extension asks for. In SGF, a record with an origin takes its place
    /// among the other games of its collection.
    pub fn of_record(path: &Path, record: &Record, request: Request) -> Result<Output, WriteError> {
        let (format, origin) = (format_for(path)?, Origin::of(record));
        let given = origin.as_ref().map(|it| it.given).unwrap_or_default();
        let old = collection_at(path, format, given, request)?;
        let origin = origin.filter(|_| format == Format::Sgf);
        let source = origin.as_ref().and_then(|it| it.collection.as_deref());
        let changed = origin.as_ref().map(|origin| (origin, record));
        // The file that is there may have been changed since, so its own games come first.
        if let Some((old, games)) = old.as_ref().filter(|_| changed.is_some())
            && source.is_none_or(|source| count(source, given) <= *games)
            && let Ok(output @ Output { replaces_game: Some(_), .. }) =
                Output::rewritten(old, given, changed)
        {
            return match output.findings.faults.first().cloned() {
                Some((number, why)) => Err(WriteError::DamagedGame(number, why)),
                None => output.at(path, request),
            };
        }
        let output = match source {
            Some(source) => {
                Output { replaces_game: None, ..Output::rewritten(source, given, changed)? }
            }
            None => {
                let written = write(record, format);
                Output { text: written.text, losses: written.losses, games: 1, ..Output::default() }
            }
        };
        match old {
            Some((_, games)) if source.is_none() => Err(WriteError::Collection(games)),
            Some((old, games)) => output.holding(&old, games, given)?.at(path, request),
            None => output.at(path, request),
        }
    }

    /// Every game of a file that can be read, as SGF.
    pub fn of_collection(
        path: &Path,
        source: &[u8],
        given: Overrides,
        request: Request,
    ) -> Result<Output, WriteError> {
        let old = collection_at(path, Format::Sgf, given, request)?;
        let output = Output::rewritten(source, given, None)?;
        match old {
            // The flags may change every game, but none is lost.
            Some((old, _)) if old == source && output.findings.broken == 0 => {
                output.at(path, request)
            }
            Some((old, games)) => output.holding(&old, games, given)?.at(path, request),
            None => output.at(path, request),
        }
    }

    /// The file appears whole or not at all.
    pub fn write(&self, may_replace: bool) -> Result<(), WriteError> {
        let written = match may_replace {
            true if self.flushes_first => draft::replace_safely(&self.path, &self.text),
            true => draft::replace(&self.path, &self.text, Readers::Usual),
            false => draft::create(&self.path, &self.text, Readers::Usual),
        };
        written.map_err(|why| match why.kind() {
            io::ErrorKind::AlreadyExists => WriteError::Exists,
            _ => WriteError::Io(why),
        })
    }

    /// The last checks, which are the same however the text was made.
    fn at(self, path: &Path, request: Request) -> Result<Output, WriteError> {
        let flushes_first = matches!(request, Request::Command(_));
        match self.losses.iter().find(|loss| loss.changes_the_game()) {
            Some(&loss) => Err(WriteError::Changed(loss)),
            None if is_too_large(self.text.as_bytes()) => Err(WriteError::TooLarge),
            None => Ok(Output { path: path.to_owned(), flushes_first, ..self }),
        }
    }

    /// The games of a file as SGF. A changed record stands in for its origin, if that is among them.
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
                Err(why) => output.findings.add_fault(number, why),
            }
            if is_too_large(output.text.as_bytes()) { Break(()) } else { Continue(()) }
        })
        .map_err(WriteError::BadSource)?;
        match output.findings.faults.first() {
            Some((_, why)) if output.games == 0 => Err(WriteError::BadSource(why.clone())),
            _ => Ok(output),
        }
    }

    fn push(&mut self, record: &Record) {
        let written = write(record, Format::Sgf);
        self.text += &written.text;
        self.losses.extend(written.losses);
        self.games += 1;
    }

    /// Refuses unless it has every game of the collection that it is to replace.
    fn holding(self, old: &[u8], games: usize, given: Overrides) -> Result<Output, WriteError> {
        let (new, _) = tally(self.text.as_bytes(), Overrides::default());
        match tally(old, Overrides { encoding: given.encoding, ..Overrides::default() }) {
            (_, Some((number, why))) => Err(WriteError::DamagedGame(number, why)),
            (old, None) if old.iter().all(|(game, times)| new.get(game) >= Some(times)) => Ok(self),
            _ => Err(WriteError::Collection(games)),
        }
    }
}

/// How often a file has each game, told by its stones and moves, and the first that cannot be read.
fn tally(bytes: &[u8], given: Overrides) -> (HashMap<u64, usize>, Option<(usize, ReadError)>) {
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

fn format_for(path: &Path) -> Result<Format, WriteError> {
    let extension = path.extension().unwrap_or_default();
    match NOT_WRITTEN.into_iter().find(|it| extension.eq_ignore_ascii_case(it)) {
        Some(extension) => Err(WriteError::Extension(extension)),
        None => Ok(Format::of_path(path).unwrap_or(Format::Sgf)),
    }
}

/// The bytes of the file that is there and its count of games, if it has several to protect. One that
/// must not be replaced by this format is an error.
fn collection_at(
    path: &Path,
    format: Format,
    given: Overrides,
    request: Request,
) -> Result<Option<(Vec<u8>, usize)>, WriteError> {
    if path.is_dir() {
        return Err(WriteError::Io(io::ErrorKind::IsADirectory.into()));
    }
    if !path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
        return Ok(None);
    }
    // The dot keeps a file named `-` from meaning standard input.
    let bytes = load(&Path::new(".").join(path)).map_err(|why| match why.flaw {
        Flaw::TooLarge => WriteError::Unchecked,
        _ => WriteError::Unreadable(why),
    })?;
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
    // Text that is no record is taken to be what its extension says.
    match existing.format.or(Format::of_path(path)) {
        Some(old) if old == format => Ok((existing.games > 1).then_some((bytes, existing.games))),
        _ => Err(WriteError::OtherFormat),
    }
}
