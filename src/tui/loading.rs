//! Reading a game that was pasted or named, away from the thread that draws.

use std::path::PathBuf;

use super::prompt::typed_path;
use super::{Context, Tone};
use crate::engine::Rules;
use crate::play::Job;
use crate::record::{self, Format, Overrides, ReadError, Reading};
use crate::text::{self, say};

pub struct Loading {
    job: Job<(Option<PathBuf>, Result<Reading, ReadError>)>,
}

impl Loading {
    /// `text` is a game in any format, or if `may_be_path` the name of a file that holds one.
    pub fn start(context: &Context, text: String, may_be_path: bool) -> Loading {
        let rules = context.game().rules();
        let job = Job::spawn(&context.waker, move |_, report| {
            let path = typed_path(&text);
            let looks_like_path = text.contains(['/', '\\']) || Format::of_path(&path).is_some();
            report(if may_be_path && (path.exists() || looks_like_path) {
                let reading = record::read_file(&path, Overrides::default());
                (Some(path), reading)
            } else {
                (None, read_pasted(&text, rules))
            });
        });
        Loading { job }
    }

    /// Puts the game on the table once it is read. `None` until then, and then whether it could be.
    pub fn poll(&self, context: &mut Context) -> Option<bool> {
        let (path, reading) = self.job.latest()?;
        let lang = context.lang();
        let reading = match reading {
            Ok(reading) => reading,
            Err(why) => {
                let source =
                    path.map_or(say!(lang, "screen.load.text"), |path| text::notice::path(&path));
                let cause = text::record::error(lang, &why);
                context.tell(
                    Tone::Problem,
                    say!(lang, "screen.load.failed", source = source, cause = cause),
                );
                return Some(false);
            }
        };
        let game = &reading.record.game;
        if game.moves().is_empty() && game.setup().is_empty() && path.is_none() {
            context.tell(Tone::Problem, say!(lang, "screen.load.no_moves"));
            return Some(false);
        }
        context.view(reading.record);
        for remark in &reading.remarks {
            context.tell(Tone::Info, text::record::remark(lang, remark));
        }
        // Pasted moves are in no file yet.
        if path.is_none() {
            let notice = context.table.save();
            context.notify(notice);
        }
        Some(true)
    }
}

/// A bare move list names no board, so it goes on the present one if it makes a game there.
fn read_pasted(text: &str, rules: Rules) -> Result<Reading, ReadError> {
    let (bytes, names_board) =
        (text.as_bytes(), record::shown::is_shown(&text.replace('\r', "\n")));
    match record::read(bytes, rules.into()) {
        Ok(reading) if reading.format == Format::Moves && !names_board => Ok(reading),
        _ => record::read(bytes, Overrides::default()),
    }
}
