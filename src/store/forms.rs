//! `ladder.toml`: each person's latest results on each kind of board.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::document::Document;
use super::{Store, StoreError};
use crate::ai::Level;
use crate::ai::recent_results::{GameResult, RecentResults};
use crate::engine::Rules;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct LadderFile {
    form: Vec<StoredForm>,
}

#[derive(Serialize, Deserialize)]
struct StoredForm {
    /// Empty for a person without one.
    name: String,
    board: String,
    games: Vec<(String, GameResult)>,
}

impl Document for LadderFile {
    fn path(store: &Store) -> Result<PathBuf, StoreError> {
        store.data("ladder.toml")
    }
}

impl LadderFile {
    fn of(&mut self, name: &str, rules: Rules) -> &mut StoredForm {
        let board = RecentResults::kind(rules);
        let known = self.form.iter().position(|it| it.name == name && it.board == board);
        let at = known.unwrap_or_else(|| {
            self.form.push(StoredForm { name: name.to_owned(), board, games: Vec::new() });
            self.form.len() - 1
        });
        &mut self.form[at]
    }
}

impl StoredForm {
    fn read(&self) -> RecentResults {
        RecentResults(
            self.games
                .iter()
                .filter_map(|(level, fate)| Some((level.parse().ok()?, *fate)))
                .collect(),
        )
    }
}

impl Store {
    pub fn form(&self, name: &str, rules: Rules) -> (RecentResults, Option<StoreError>) {
        let (mut file, trouble) = self.load::<LadderFile>();
        (file.of(name, rules).read(), trouble)
    }

    /// Returns the form with this game in it.
    pub fn add_to_form(
        &self,
        name: &str,
        rules: Rules,
        level: Level,
        fate: GameResult,
    ) -> Result<RecentResults, StoreError> {
        let mut form = RecentResults::default();
        self.update(|file: &mut LadderFile| {
            let stored = file.of(name, rules);
            form = stored.read();
            form.add(level, fate);
            stored.games = form.0.iter().map(|(level, fate)| (level.to_string(), *fate)).collect();
        })?;
        Ok(form)
    }
}
