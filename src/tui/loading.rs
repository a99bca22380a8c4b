//! Reading a game that was pasted or named, away from the thread that draws.

use std::path::PathBuf;

use super::{Context, Tone};
use crate::engine::Rules;
use crate::paths::expand_home;
use crate::play::Job;
use crate::record::{self, Cause, Format, Overrides, ReadError, Reading};
use crate::store::Saved;
use crate::text::{self, say};

pub struct Loading {
    job: Job<(Option<PathBuf>, Result<Reading, ReadError>)>,
}

impl Loading {
    /// `text` is a game in any format, or if `may_be_path` the name of a file that holds one.
    /// `rules` are those of the board on show.
    pub fn start(context: &Context, rules: Rules, text: String, may_be_path: bool) -> Loading {
        let country = context.lang().country();
        let job = Job::spawn(&context.waker, move |_, report| {
            let path = expand_home(text.trim());
            let looks_like_path = text.contains(['/', '\\']) || Format::of_path(&path).is_some();
            report(if may_be_path && (path.exists() || looks_like_path) {
                let reading =
                    record::read_file(&path, Overrides { country, ..Overrides::default() });
                (Some(path), reading)
            } else {
                (None, read_pasted(&text, rules))
            });
        });
        Loading { job }
    }

    /// Replays the game once it is read. Says whether the reading is over.
    pub fn poll(&self, context: &mut Context) -> bool {
        let Some((path, reading)) = self.job.latest() else { return false };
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
                return true;
            }
        };
        let game = &reading.record.game;
        if game.moves().is_empty() && game.setup().is_empty() && path.is_none() {
            context.tell(Tone::Problem, say!(lang, "screen.load.no_moves"));
            return true;
        }
        // Pasted moves are in no file yet.
        if path.is_none() {
            let saved = Saved { record: reading.record.clone(), seats: None };
            context.report(context.store.save(&mut None, &saved).err());
        }
        context.replay(reading.record);
        for remark in &reading.remarks {
            context.tell(Tone::Info, text::record::remark(lang, remark));
        }
        true
    }
}

/// A bare move list names no board, so it goes on the present one if it makes a game there.
fn read_pasted(text: &str, rules: Rules) -> Result<Reading, ReadError> {
    let (bytes, names_board) =
        (text.as_bytes(), record::shown::is_shown(&text.replace('\r', "\n")));
    match record::read(bytes, rules.into()) {
        Ok(reading) if reading.format == Format::Moves && !names_board => Ok(reading),
        // Columns mean nothing on another board, so what is wrong with them here is the cause.
        Err(here) if rules.has_gravity() => {
            record::read(bytes, Overrides::default()).map_err(|other| {
                if matches!(other.cause, Cause::NoGame | Cause::NotAMove(_)) { here } else { other }
            })
        }
        _ => record::read(bytes, Overrides::default()),
    }
}
