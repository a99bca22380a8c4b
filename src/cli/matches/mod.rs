//! `inarow match`: plays a match or a tournament between levels or engines, and reports the result.

mod flags;
mod json;
mod players;

use std::path::Path;

use anyhow::anyhow;
pub use flags::Args;
use indicatif::ProgressBar;

use super::output::{failed, interruption, print, progress, warn};
use crate::ai::Stop;
use crate::app::arena::{Match, MatchGame, MatchRecords, RecordsError, Standings};
use crate::app::computer::EngineFailure;
use crate::app::today;
use crate::gomocup::DialogueLog;
use crate::record::Record;
use crate::ui::text::{self, Lang, safe, say};

pub fn run(args: Args, lang: Lang) -> anyhow::Result<()> {
    let mut setup = args.setup(lang)?;
    let mut standings = Standings::new(&setup.schedule);
    let open = |folder| resume(folder, &mut setup, &mut standings, &args, lang);
    let records = args.records.as_deref().map(open).transpose()?;
    let mut run = Run { setup: &setup, lang, standings, records, unplayable: None, saved: Ok(()) };
    // The log is opened second, because it may be inside the new folder of records.
    let open = |path| DialogueLog::open(path).map_err(|error| failed(path, &error, lang));
    let log = match args.log.as_deref().map(open).transpose() {
        Ok(log) => log,
        Err(error) => return run.close().and(Err(error)),
    };
    run.play(log.as_ref(), &interruption()?);
    run.report(args.json)?;
    let unlogged = args.log.as_deref().zip(log.and_then(|log| log.failure()));
    unlogged.map_or(Ok(()), |(path, error)| Err(failed(path, &error, lang)))
}

/// Opens the folder of `--records`, and says so if that resumes a match.
fn resume(
    folder: &Path,
    setup: &mut Match,
    standings: &mut Standings,
    args: &Args,
    lang: Lang,
) -> anyhow::Result<MatchRecords> {
    let records = MatchRecords::open(folder, setup, args.search.seed.is_some(), standings)
        .map_err(|error| records_error(error, lang))?;
    let (folder, played, all) =
        (safe(&folder.to_string_lossy()), standings.games(), setup.schedule.games());
    if played > 0 {
        warn(&say!(lang, "command.match.resumed", folder = folder, played = played, all = all));
    }
    Ok(records)
}

fn records_error(error: impl Into<RecordsError>, lang: Lang) -> anyhow::Error {
    anyhow!(text::matches::records_error(lang, &error.into()))
}

/// A match that is being played.
struct Run<'a> {
    setup: &'a Match,
    lang: Lang,
    standings: Standings,
    records: Option<MatchRecords>,
    /// The index of the entrant that has turned out to be unable to play, with its failure.
    unplayable: Option<(usize, EngineFailure)>,
    /// The first failure to save a game.
    saved: anyhow::Result<()>,
}

impl Run<'_> {
    /// Returns whether every game is played, or the sequential test has its verdict.
    fn is_finished(&self) -> bool {
        let verdict = self.setup.sprt.and_then(|it| it.verdict(self.standings.first_tally()));
        verdict.is_some() || self.standings.games() == self.setup.schedule.games()
    }

    /// Plays the games that are left, until the match is finished, fails or is stopped.
    fn play(&mut self, log: Option<&DialogueLog>, stop: &Stop) {
        let setup = self.setup;
        // A match of two starts both engines in its first game, but a tournament might play for a
        // long time before it meets a mistyped command.
        if setup.is_tournament() && !self.is_finished() {
            self.unplayable = setup.engine_that_cannot_start(log, stop);
        }
        if self.is_over() {
            return;
        }
        let bar = progress(Some(setup.schedule.games()));
        bar.set_position(self.standings.games() as u64);
        setup.run(&self.standings.played().clone(), log, stop, |game| {
            // A game that ends after the verdict is ignored, so that it does not change the figures
            // behind that verdict.
            if !self.is_over() {
                self.add(game, &bar);
            }
            if self.is_over() {
                stop.request();
            }
        });
        bar.finish_and_clear();
    }

    fn is_over(&self) -> bool {
        self.is_finished() || self.unplayable.is_some() || self.saved.is_err()
    }

    /// Returns whether the match was abandoned for an engine that has never moved. If an engine
    /// played and then could not be restarted, the games still stand.
    fn is_void(&self) -> bool {
        self.unplayable.as_ref().is_some_and(|(it, _)| self.standings.of(*it).usage.moves == 0)
    }

    /// Returns whether the match has games to keep, and others that are still to play or to save.
    fn is_resumable(&self) -> bool {
        let has_more = !self.is_finished() || self.saved.is_err();
        // The forfeits of an engine that has never moved would spoil a resumed match.
        let is_spoilt = |(it, _): &(usize, _)| self.standings.of(*it).is_absent();
        has_more && self.standings.games() > 0 && !self.unplayable.as_ref().is_some_and(is_spoilt)
    }

    /// Counts and saves a game, unless it shows that an engine cannot play at all.
    fn add(&mut self, game: MatchGame, bar: &ProgressBar) {
        let (setup, lang, MatchGame { result, record, forfeit }) = (self.setup, self.lang, game);
        let mut record = Record { date: today().to_string(), ..record };
        if let Some((entrant, failure)) = forfeit {
            if failure.is_at_start || self.standings.never_moves(entrant, &result) {
                self.unplayable = Some((entrant, failure));
                return;
            }
            let why = text::engine::failure(lang, &setup.entrants[entrant].name, &failure);
            let game = setup.schedule.number(result.fixture);
            let message = say!(lang, "command.match.forfeit", game = game, why = why);
            bar.suspend(|| warn(&message));
            record.annotated.iter_mut().for_each(|it| it.root_notes_mut().add_line(&message));
        }
        self.standings.add(&result);
        if let Some(records) = &mut self.records {
            self.saved = records.add(&result, record).map_err(|it| records_error(it, lang));
        }
        if !bar.is_hidden() {
            bar.set_message(match setup.is_tournament() {
                true => text::matches::leader(lang, setup, &self.standings),
                false => text::matches::running_score(self.standings.first_tally(), setup.sprt),
            });
        }
        bar.inc(1);
    }

    /// Prints the result, and fails if the match did.
    fn report(mut self, as_json: bool) -> anyhow::Result<()> {
        let (setup, lang, standings) = (self.setup, self.lang, &self.standings);
        if !self.is_void() {
            match as_json {
                true => print(json::report(setup, standings, self.is_finished()))?,
                false => print(text::matches::report(lang, setup, standings))?,
            }
        }
        if self.is_resumable() {
            warn(lang.get(match self.records {
                Some(_) => "command.match.resumable",
                None => "command.match.not_resumable",
            }));
        }
        self.close()?;
        if let Some((entrant, failure)) = &self.unplayable {
            anyhow::bail!(text::engine::abandoned(lang, &setup.entrants[*entrant].name, failure));
        }
        self.saved
    }

    /// Releases the folder of records. It stays marked as unfinished if there is a match to resume.
    fn close(&mut self) -> anyhow::Result<()> {
        let records = self.records.take().filter(|_| !self.is_resumable());
        records.map_or(Ok(()), MatchRecords::end).map_err(|error| records_error(error, self.lang))
    }
}
