//! Saves the games of a match, and resumes an interrupted match from its saved games.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::result::GameResult;
use super::setup::{Entrant, Match};
use super::standings::Standings;
use crate::record::{Record, list};
use crate::store::{MatchFolder, MatchFolderError, StoreError, UnfinishedMatch};

const SEED: &str = "--seed";

/// A setting in which a match differs from the unfinished one. `None` means that it is not set.
#[derive(Debug, PartialEq, Eq)]
pub struct ChangedSetting {
    pub name: String,
    pub before: Option<String>,
    pub now: Option<String>,
}

/// Why a match cannot keep its records in a folder.
#[derive(Debug)]
pub enum RecordsError {
    Folder(MatchFolderError),
    /// The file at this path describes an unfinished match with other settings.
    OtherMatch(PathBuf, Vec<ChangedSetting>),
}

impl From<StoreError> for RecordsError {
    fn from(error: StoreError) -> RecordsError {
        RecordsError::Folder(error.into())
    }
}

/// The records of a running match.
pub struct MatchRecords {
    folder: MatchFolder,
    id: String,
}

impl MatchRecords {
    /// Opens the folder for `setup`. If it holds games of an unfinished match with the same
    /// settings, they are added to `standings`. `setup` then takes that match's seed, unless
    /// `is_seed_given`.
    pub fn open(
        path: &Path,
        setup: &mut Match,
        is_seed_given: bool,
        standings: &mut Standings,
    ) -> Result<MatchRecords, RecordsError> {
        let (mut folder, unfinished) = MatchFolder::open(path).map_err(RecordsError::Folder)?;
        let saved = unfinished.as_ref().map(|it| folder.results(&it.id)).transpose()?;
        let Some((unfinished, saved)) = unfinished.zip(saved).filter(|(_, it)| !it.is_empty())
        else {
            let id = format!("{:016x}", rand::random::<u64>());
            folder.begin(&UnfinishedMatch { id: id.clone(), settings: settings(setup) })?;
            return Ok(MatchRecords { folder, id });
        };
        let stored_seed = unfinished.settings.get(SEED).and_then(|it| it.parse().ok());
        setup.seed = stored_seed.filter(|_| !is_seed_given).unwrap_or(setup.seed);
        let changes = changes(&unfinished.settings, &settings(setup));
        if !changes.is_empty() {
            return Err(RecordsError::OtherMatch(folder.state_path(), changes));
        }
        let results = saved.iter().filter_map(|text| GameResult::parse(text));
        results.filter(|it| setup.schedule.contains(it.fixture)).for_each(|it| standings.add(&it));
        Ok(MatchRecords { folder, id: unfinished.id })
    }

    pub fn add(&mut self, result: &GameResult, record: Record) -> Result<(), StoreError> {
        self.folder.add(&self.id, &result.text(), record)
    }

    /// Notes that nothing is left to resume, so that the next match in the folder is a new one.
    pub fn end(self) -> Result<(), StoreError> {
        self.folder.end()
    }
}

/// Returns every setting that affects the games, named after its flag. The names and the forms of
/// the values are stored, so they must never change.
fn settings(setup: &Match) -> BTreeMap<String, String> {
    let Match { rules, schedule, openings, .. } = setup;
    let moves = Vec::from_iter(openings.iter().map(|game| list::join(game.moves()))).join("\n");
    let checksum = format!("{} ({:08x})", openings.len(), crc32fast::hash(moves.as_bytes()));
    let shared = [
        ("--size", Some(format!("{}x{}", rules.width(), rules.height()))),
        ("--win", Some(rules.win().to_string())),
        ("--rule", Some(rules.rule().name().to_owned())),
        ("--games", Some(schedule.games_each.to_string())),
        ("--gauntlet", schedule.is_gauntlet.then(|| "on".to_owned())),
        ("--clock", setup.clock.map(|it| it.to_string())),
        ("--openings", (!openings.is_empty()).then_some(checksum)),
        ("--opening-rule", setup.opening_rule.map(|it| it.name().to_owned())),
        ("--sprt", setup.sprt.map(|it| format!("{},{}", it.low, it.high))),
        (SEED, Some(setup.seed.to_string())),
    ];
    let own = (1..).zip(&setup.entrants).flat_map(|(number, entrant)| {
        own_settings(entrant).map(|(name, value)| (format!("player {number}{name}"), value))
    });
    let all = shared.into_iter().map(|(name, value)| (name.to_owned(), value)).chain(own);
    all.filter_map(|(name, value)| Some((name, value?))).collect()
}

fn own_settings(entrant: &Entrant) -> [(&'static str, Option<String>); 7] {
    let Entrant { name, player, limits, info } = entrant;
    let info = Vec::from_iter(info.iter().map(|(key, value)| format!("{key}={value}")));
    [
        ("", Some(player.to_string())),
        (" name", Some(name.clone())),
        (" --time", limits.time.map(|it| it.as_millis().to_string())),
        (" --nodes", limits.nodes.map(|it| it.to_string())),
        (" --threads", limits.threads.map(|it| it.to_string())),
        (" --memory", limits.memory.map(|bytes| (bytes >> 20).to_string())),
        (" --info", (!info.is_empty()).then(|| info.join(" "))),
    ]
}

fn changes(
    before: &BTreeMap<String, String>,
    now: &BTreeMap<String, String>,
) -> Vec<ChangedSetting> {
    let change = |name: &String| {
        let [before, now] = [before, now].map(|settings| settings.get(name).cloned());
        (before != now).then(|| ChangedSetting { name: name.clone(), before, now })
    };
    BTreeSet::from_iter(before.keys().chain(now.keys())).into_iter().filter_map(change).collect()
}
