//! `inarow puzzle --output`: writes puzzles as a worksheet to print.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::args::within;
use super::output::{progress, save, unwritten, warn};
use crate::app::{today, worksheet_puzzles};
use crate::coach::{Progress, Puzzle, Selection, daily, puzzles};
use crate::record::{Output, WriteError, names_web_page};
use crate::store::Store;
use crate::ui::text::{self, Lang, say};
use crate::ui::worksheet::{PER_SHEET, web_page};

/// The most puzzles in one worksheet, which fill twenty sheets.
const MAX_COUNT: usize = 20 * PER_SHEET;

#[derive(clap::Args)]
#[group(id = "worksheet")]
pub struct Args {
    /// Write a worksheet to print, with six puzzles to a sheet and the answers on separate sheets
    #[arg(short, long, value_name = "SHEET.html", conflicts_with = "list")]
    #[arg(value_parser = PathBufValueParser::new().try_map(with_html_extension))]
    pub output: Option<PathBuf>,
    /// How many puzzles the worksheet has, up to 120 [default: 6]
    #[arg(long, value_name = "N", requires = "output", conflicts_with = "list")]
    #[arg(value_parser = within(1..=MAX_COUNT))]
    count: Option<usize>,
    /// Make the worksheet from the wins and defences that you missed in your reviewed games
    #[arg(long, requires = "output", conflicts_with_all = ["list", "daily"])]
    slips: bool,
    /// Replace SHEET.html if it exists
    #[arg(long, requires = "output", conflicts_with = "list")]
    force: bool,
}

impl Args {
    /// Writes a worksheet to `path`, with today's puzzle or with puzzles of the selection.
    pub fn write(
        &self,
        path: &Path,
        selection: Selection,
        is_daily: bool,
        seed: u64,
        lang: Lang,
    ) -> anyhow::Result<()> {
        let output =
            |html| Output::of_web_page(path, html).map_err(|it| unwritten(path, &it, lang));
        // Checking the user's own defences takes a while, so a bad name is refused before that.
        output(String::new())?;
        if path.is_file() && !self.force {
            return Err(unwritten(path, &WriteError::Exists, lang));
        }
        let own = self.slips.then(|| own_puzzles(lang)).transpose()?;
        let (candidates, usual_count) = if is_daily {
            (vec![daily(today())], 1)
        } else {
            let all = own.as_deref().unwrap_or_else(|| puzzles());
            (all.iter().filter(|it| selection.accepts(it)).collect(), PER_SHEET)
        };
        ensure!(!candidates.is_empty(), lang.get("practice.puzzle.none"));
        let count = self.count.unwrap_or(usual_count);
        let picked = pick(candidates, count, seed, lang);
        ensure!(!picked.is_empty(), lang.get("practice.sheet.no_defence"));
        save(path, &output(web_page(lang, &picked))?, self.force, lang)?;
        if picked.len() < count {
            warn(&say!(lang, "practice.sheet.fewer", count = picked.len(), asked = count));
        }
        Ok(())
    }
}

/// Picks the puzzles, and shows a progress bar once one of them needs a search.
fn pick(candidates: Vec<&Puzzle>, count: usize, seed: u64, lang: Lang) -> Vec<Puzzle> {
    let (mut bar, length) = (None, count.min(candidates.len()));
    let start = || progress(Some(length)).with_message(lang.get("screen.puzzle.checking"));
    let picked = worksheet_puzzles(candidates, count, seed, |done| {
        bar.get_or_insert_with(start).set_position(done as u64);
    });
    bar.inspect(|it| it.finish_and_clear());
    picked
}

/// Reads the puzzles from the user's own games, and fails if there are none. Even a damaged file is
/// left as it is.
fn own_puzzles(lang: Lang) -> anyhow::Result<Vec<Puzzle>> {
    let stored = Store::locate().peek_document::<Progress>();
    let stored = stored.map_err(|error| anyhow!(text::notice::store_error(lang, &error)))?;
    let own = stored.unwrap_or_default().own_puzzles();
    ensure!(!own.is_empty(), lang.get("practice.sheet.no_slips"));
    Ok(own)
}

fn with_html_extension(path: PathBuf) -> Result<PathBuf, &'static str> {
    names_web_page(&path).then_some(path).ok_or("the extension must be .html or .htm")
}
