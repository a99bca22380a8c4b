//! Game records: reads SGF, Piskvork's psq and move lists into a [`Record`], and writes them. The
//! files of several other programs can be read too.
//!
//! ```
//! use inarow::record::{self, Format, Overrides};
//!
//! let reading = record::read(b"(;SZ[15]PB[Ada];B[hh];W[ig])", Overrides::default())?;
//! assert_eq!(reading.record.names[0], "Ada");
//! assert_eq!(record::write(&reading.record, Format::Moves).text, "h8 i9\n");
//! # Ok::<(), record::ReadError>(())
//! ```

// Each folder imports only from those before it: model, common, formats, input, output.
mod common;
mod formats;
mod input;
mod model;
mod output;
#[cfg(test)]
mod tests;

pub(crate) use common::coordinates::{checked_size, from_top_left, to_top_left};
pub(crate) use common::decode::decode;
pub(crate) use common::list;
pub(crate) use common::parsed::side_by_count;
pub(crate) use formats::link::has_link;
pub(crate) use formats::proof::strategy;
pub(crate) use formats::sgf::{Spans, property, spans as sgf_spans, unescaped};
pub(crate) use formats::{columns, diagram, footnote, openings, shown};
pub(crate) use input::collection::each_game;
pub(crate) use input::contents::{Contents, count};
pub(crate) use input::file::{load, read_text};
pub(crate) use input::findings::Findings;
pub use input::read::read;
pub(crate) use input::read::sgf_root_property;
pub(crate) use input::size::{is_too_large, read_to_limit};
pub(crate) use input::stream::each_game_in;
pub use model::{Ending, Format, Loss, Overrides, ReadError, Reading, Record, Remark, Written};
pub(crate) use model::{
    Finish, IMPOSED, ORIGIN, ReadErrorKind, SOURCE, START, SystemError, as_moves, clipped, excerpt,
    in_words, io_read_error, printable,
};
pub(crate) use output::file::{Output, Request, WriteError, names_library};
pub(crate) use output::origin::identity;
pub(crate) use output::web_page::names_web_page;
pub use output::write::write;
