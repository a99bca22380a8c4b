//! Game records: SGF, Piskvork's psq and move lists, from bytes to a [`Record`] and back, and the
//! files of other programs, which are only read.
//!
//! ```
//! use inarow::record::{self, Format, Overrides};
//!
//! let reading = record::read(b"(;SZ[15]PB[Ada];B[hh];W[ig])", Overrides::default())?;
//! assert_eq!(reading.record.names[0], "Ada");
//! assert_eq!(record::write(&reading.record, Format::Moves).text, "h8 i9\n");
//! # Ok::<(), record::ReadError>(())
//! ```

mod collection;
pub(crate) mod columns;
mod competition;
mod contents;
mod database;
mod decode;
pub(crate) mod diagram;
mod ending;
mod error;
mod existing;
mod file;
mod findings;
pub(crate) mod footnote;
mod foreign;
mod gzip;
mod joined;
mod link;
pub(crate) mod list;
mod list_games;
pub(crate) mod openings;
mod origin;
mod output;
mod overrides;
mod parsed;
mod playok;
mod psq;
mod read;
mod renlib;
mod result_names;
mod rule_names;
mod sgf;
pub(crate) mod shown;
mod size;
mod stream;
mod svg;
#[cfg(test)]
mod tests;
mod write;
mod yixin;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

pub(crate) use collection::each_game;
pub(crate) use contents::Contents;
pub(crate) use decode::decode;
pub use ending::Ending;
pub(crate) use ending::Finish;
pub use error::ReadError;
pub(crate) use error::{Flaw, SystemError, unread};
pub(crate) use existing::count;
pub(crate) use file::{load, read_text};
pub(crate) use findings::Findings;
pub(crate) use foreign::{clipped, excerpt, printable};
pub(crate) use link::has_link;
pub(crate) use origin::{ORIGIN, Origin, SOURCE, identity};
pub(crate) use output::{Output, Request, WriteError};
pub use overrides::Overrides;
pub(crate) use parsed::{checked_size, from_top_left, side_by_count, to_top_left};
pub(crate) use read::extra;
pub use read::{Reading, Remark, read};
pub(crate) use rule_names::OPENING_MOVES;
pub(crate) use sgf::{Spans, property, spans as sgf_spans, unescaped};
pub(crate) use size::{is_too_large, read_to_limit};
pub(crate) use stream::each_game_in;
pub(crate) use write::as_moves;
pub use write::{Loss, Written, write};

use crate::engine::clock::TimeControl;
use crate::engine::opening::{NamedOpening, Opening};
use crate::engine::tree::{Census, Tree};
use crate::engine::{Game, Side};

/// Our private SGF property for [`Record::imposed`].
pub(crate) const IMPOSED: &str = "XO";
/// Our private SGF property for [`Record::opening`] or [`Record::practised`].
pub(crate) const START: &str = "XP";

/// A game, with what a file says about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The board, the rule and the moves.
    pub game: Game,
    /// The names of X and O; empty when unknown.
    pub names: [String; 2],
    /// When it was played, as the file spells it; empty when unknown.
    pub date: String,
    /// The result of a game that did not end on the board.
    pub ending: Option<Ending>,
    /// An SGF's private properties, whose names start with X. `XK` holds k and is not among them.
    pub(crate) extras: BTreeMap<String, String>,
    pub(crate) clock: Option<TimeControl>,
    /// Comments, times and branches, if there are any. Read it through [`Record::tree`].
    pub(crate) annotated: Option<Tree>,
    /// The file that it was read from, where that matters for saving it.
    pub(crate) origin: Option<Arc<Origin>>,
}

/// Records of one game are equal whatever their comments, branches and times.
impl PartialEq for Record {
    fn eq(&self, other: &Record) -> bool {
        (&self.game, &self.names, &self.date) == (&other.game, &other.names, &other.date)
            && (self.ending, &self.extras) == (other.ending, &other.extras)
    }
}

impl Eq for Record {}

impl Record {
    /// A record that says nothing but the game.
    pub fn new(game: Game) -> Record {
        Record {
            game,
            names: Default::default(),
            date: String::new(),
            ending: None,
            extras: BTreeMap::new(),
            clock: None,
            annotated: None,
            origin: None,
        }
    }

    /// The whole tree, whose main line is `game`, with the cursor at its end. A caller may have changed `game`, and
    /// then only the notes on the moves that it kept still apply.
    pub(crate) fn tree(&self) -> Tree {
        let has_same_start = |tree: &&Tree| tree.game().after(0) == self.game.after(0);
        let Some(mut tree) = self.annotated.as_ref().filter(has_same_start).cloned() else {
            return Tree::of(&self.game);
        };
        if *tree.game() != self.game {
            let pairs = tree.game().moves().iter().zip(self.game.moves());
            let kept = pairs.take_while(|(old, new)| old == new).count();
            tree.go_to(kept);
            tree.cut();
            self.game.moves()[kept..].iter().for_each(|&turn| tree.play(turn).unwrap_or_default());
        }
        tree.end_main_line();
        tree
    }

    pub(crate) fn census(&self) -> Census {
        match &self.annotated {
            Some(tree) if *tree.game() == self.game => tree.census(),
            Some(_) => self.tree().census(),
            None => Census { moves: self.game.moves().len(), ..Census::default() },
        }
    }

    /// How many of the first moves an opening imposed, so that their players did not choose them freely.
    pub(crate) fn imposed(&self) -> usize {
        self.extras.get(IMPOSED).and_then(|count| count.parse().ok()).unwrap_or(0)
    }

    /// The steps by which it was opened, unless its moves have been changed since.
    pub(crate) fn opening(&self) -> Option<Opening> {
        let opening = Opening::parse(self.extras.get(START)?, self.game.rules())?;
        let moves = if opening.due().is_some() { usize::MAX } else { opening.stones() };
        (*opening.game() == self.game.after(moves)).then_some(opening)
    }

    /// The opening of renju that it was started from, for practice.
    pub(crate) fn practised(&self) -> Option<NamedOpening> {
        let named = NamedOpening::from_name(self.extras.get(START)?);
        named.filter(|_| named == NamedOpening::of(&self.game))
    }

    pub(crate) fn finish(&self) -> Option<Finish> {
        Finish::of(&self.game, self.ending)
    }

    /// The winner, on the board or off it.
    pub(crate) fn winner(&self) -> Option<Side> {
        self.finish()?.winner
    }
}

/// A way to write a game down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Smart Game Format, which holds all of a [`Record`].
    Sgf,
    /// The format of Piskvork and Gomocup: a size, moves and names.
    Psq,
    /// Points in order of play, such as `h8 i9`.
    Moves,
    /// A numbered diagram to print. It is only written.
    Svg,
    /// One that is only read, such as RenLib's or PlayOK's. Writing it gives SGF.
    Other,
}

impl Format {
    /// The format that a file's extension asks for.
    pub(crate) fn of_path(path: &Path) -> Option<Format> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "sgf" => Some(Format::Sgf),
            "psq" => Some(Format::Psq),
            "txt" => Some(Format::Moves),
            "svg" => Some(Format::Svg),
            _ => None,
        }
    }
}
