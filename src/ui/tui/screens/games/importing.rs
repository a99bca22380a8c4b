//! Imports a file in the background while the list of games is on screen.

use std::path::PathBuf;

use crate::app::{FileTally, Job, import_file};
use crate::record::Overrides;
use crate::store::StoreError;
use crate::ui::text::{self, Lang, say};
use crate::ui::tui::{Context, Tone};

/// The maximum number of notes shown about an import. More would cover the list.
const MAX_NOTES: usize = 3;

enum Report {
    SoFar(FileTally),
    Done(Result<FileTally, StoreError>),
}

/// A running import. Dropping it stops the import and keeps the games imported so far.
pub struct Importing {
    path: PathBuf,
    job: Job<Report>,
    so_far: FileTally,
}

impl Importing {
    pub fn start(path: PathBuf, given: Overrides, context: &Context) -> Importing {
        let (store, file) = (context.store.clone(), path.clone());
        let job = Job::spawn(&context.waker, move |stop, report| {
            report(Report::Done(store.import(stop).and_then(|mut import| {
                let progress = &mut |so_far: &FileTally| report(Report::SoFar(so_far.clone()));
                let tally = import_file(&mut import, &file, given, stop, progress)?;
                import.finish().map(|()| tally)
            })))
        });
        Importing { path, job, so_far: FileTally::default() }
    }

    pub fn progress(&self, lang: Lang) -> String {
        say!(
            lang,
            "study.import.progress",
            count = self.so_far.games(),
            percent = self.so_far.percent
        )
    }

    /// Returns whether the import has finished. When it has, this also shows the outcome.
    pub fn poll(&mut self, context: &mut Context) -> bool {
        let lang = context.lang();
        match self.job.latest() {
            None => return false,
            Some(Report::SoFar(tally)) => {
                self.so_far = tally;
                return false;
            }
            Some(Report::Done(Err(error))) => context.report([error]),
            Some(Report::Done(Ok(tally))) => {
                context.tell(
                    Tone::Info,
                    text::study::imported(lang, tally.imported, tally.known, tally.findings.broken),
                );
                for note in text::study::import_notes(context.general_wording(), &tally)
                    .into_iter()
                    .take(MAX_NOTES)
                {
                    context.tell(Tone::Info, note);
                }
                if let Some(why) = &tally.failure {
                    let (source, cause) =
                        (text::notice::path(&self.path), text::record::error(lang, why));
                    context.tell(
                        Tone::Problem,
                        say!(lang, "screen.load.failed", source = source, cause = cause),
                    );
                }
            }
        }
        true
    }
}
