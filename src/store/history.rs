//! The list of past games, and the person's record against each level.

use std::collections::HashMap;
use std::fs::DirEntry;
use std::path::PathBuf;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::games::NAME;
use super::{Saved, Store, Trouble, files};
use crate::ai::Strength;
use crate::contest::Caveats;
use crate::engine::Side;
use crate::player::Player;

/// A game's file, not yet read.
#[derive(Clone, Debug)]
pub struct Entry {
    pub started: Timestamp,
    pub path: PathBuf,
}

impl Entry {
    fn of(file: &DirEntry) -> Option<Entry> {
        let name = file.file_name().to_string_lossy().to_ascii_lowercase();
        if !name.ends_with(".sgf") {
            return None;
        }
        // Asking for each file's time is slower, so only files named by something else do.
        let named = DateTime::strptime(NAME, &name).and_then(|time| Offset::UTC.to_timestamp(time));
        let started = named.ok().or_else(|| file.metadata().ok()?.modified().ok()?.try_into().ok());
        Some(Entry { started: started.unwrap_or_default(), path: file.path() })
    }
}

impl Store {
    /// Every saved game, newest first. No file is opened.
    pub fn history(&self) -> Result<Vec<Entry>, Trouble> {
        let folder = self.games()?;
        let mut entries: Vec<Entry> = match folder.read_dir() {
            Ok(listing) => listing.flatten().filter_map(|file| Entry::of(&file)).collect(),
            Err(why) if files::is_absent(&why) => Vec::new(),
            Err(why) => return Err(Trouble::Unreadable(folder, why)),
        };
        entries
            .sort_by(|a, b| (b.started, b.path.as_os_str()).cmp(&(a.started, a.path.as_os_str())));
        Ok(entries)
    }
}

/// The person's wins, draws and losses against each level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standings(HashMap<Strength, [u32; 3]>);

impl Standings {
    /// Counts the game if it is over, and a person and one level played all of it.
    pub fn add(&mut self, saved: &Saved) {
        let (person, level) = match saved.acting() {
            Some([Player::Human(_), Player::Level(level)]) => (Side::X, level),
            Some([Player::Level(level), Player::Human(_)]) => (Side::O, level),
            _ => return,
        };
        let finish = saved.record.finish().filter(|_| !Caveats::of(&saved.record).is_partial);
        if let Some(finish) = finish {
            let column = finish.winner.map_or(1, |side| if side == person { 0 } else { 2 });
            self.0.entry(level).or_default()[column] += 1;
        }
    }

    pub fn against(&self, level: Strength) -> [u32; 3] {
        self.0.get(&level).copied().unwrap_or_default()
    }
}
