//! `inarow import`: copies games from files into the store.

use std::path::PathBuf;

use anyhow::anyhow;
use clap::ValueHint;
use serde_json::json;

use super::args::{BoardArgs, FileArgs};
use super::output::{about, interruption, print, progress, warn};
use crate::app::import_file;
use crate::store::Store;
use crate::ui::text::{self, Lang, say};

#[derive(clap::Args)]
pub struct Args {
    /// Files of any size, in any format that show reads; - is standard input
    #[arg(required = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    text: FileArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, lang: Lang) -> anyhow::Result<()> {
    let given = args.text.overrides(args.board.overrides(), lang);
    let store_error = |error| anyhow!(text::notice::store_error(lang, &error));
    let (store, stop, bar) = (Store::locate(), interruption()?, progress(None));
    let mut import = store.import(&stop).map_err(store_error)?;
    for error in import.errors() {
        bar.suspend(|| warn(&text::notice::store_error(lang, &error)));
    }
    let ([mut imported, mut known, mut broken], mut failed) = ([0; 3], 0);
    for file in args.files.iter().take_while(|_| !stop.is_requested()) {
        let tally = import_file(&mut import, file, given, &stop, &mut |so_far| {
            let words = say!(
                lang,
                "study.import.progress",
                count = so_far.games(),
                percent = so_far.percent
            );
            bar.set_message(about(file, &words));
        });
        let tally = tally.map_err(store_error)?;
        let failure = tally.failure.iter().map(|error| text::record::error(lang, error));
        for note in text::study::import_notes(lang.plain(), &tally).into_iter().chain(failure) {
            bar.suspend(|| warn(&about(file, &note)));
        }
        (imported, known, broken) =
            (imported + tally.imported, known + tally.known, broken + tally.findings.broken);
        failed += usize::from(tally.failure.is_some() || tally.findings.broken == tally.games());
    }
    import.finish().map_err(store_error)?;
    bar.finish_and_clear();
    match args.json {
        true => {
            print(json!({ "imported": imported, "skipped": known + broken, "unreadable": broken }))?
        }
        false => print(text::study::imported(lang, imported, known, broken))?,
    }
    match failed {
        _ if stop.is_requested() => Err(anyhow!(say!(lang, "study.import.interrupted"))),
        0 => Ok(()),
        count => Err(anyhow!(say!(lang, "study.import.failed", count = count))),
    }
}
