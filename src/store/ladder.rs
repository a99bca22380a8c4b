//! `ladder.toml`: each person's recent results against the levels, for each kind of board.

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
    form: Vec<StoredResults>,
}

/// One person's recent results on one kind of board.
#[derive(Serialize, Deserialize)]
struct StoredResults {
    /// The person's name, or empty if they gave none.
    name: String,
    board: String,
    /// The opponent's level and the result of each game, oldest first.
    games: Vec<(String, GameResult)>,
}

impl Document for LadderFile {
    fn path(store: &Store) -> Result<PathBuf, StoreError> {
        store.data("ladder.toml")
    }
}

impl LadderFile {
    /// Returns the entry for this person and board, adding an empty one if there is none.
    fn entry(&mut self, name: &str, rules: Rules) -> &mut StoredResults {
        let board = RecentResults::board_class(rules);
        let known = self.form.iter().position(|it| it.name == name && it.board == board);
        let at = known.unwrap_or_else(|| {
            self.form.push(StoredResults { name: name.to_owned(), board, games: Vec::new() });
            self.form.len() - 1
        });
        &mut self.form[at]
    }
}

impl StoredResults {
    fn read(&self) -> RecentResults {
        RecentResults(
            self.games
                .iter()
                .filter_map(|(level, result)| Some((level.parse().ok()?, *result)))
                .collect(),
        )
    }
}

impl Store {
    /// Returns a person's recent results on boards like `rules`, and any error in loading them.
    pub fn recent_results(&self, name: &str, rules: Rules) -> (RecentResults, Option<StoreError>) {
        let (mut file, error) = self.load::<LadderFile>();
        (file.entry(name, rules).read(), error)
    }

    /// Stores the result of a game against `level`, and returns the updated recent results.
    pub fn add_recent_result(
        &self,
        name: &str,
        rules: Rules,
        level: Level,
        result: GameResult,
    ) -> Result<RecentResults, StoreError> {
        let mut results = RecentResults::default();
        self.update(|file: &mut LadderFile| {
            let stored = file.entry(name, rules);
            results = stored.read();
            results.add(level, result);
            stored.games =
                results.0.iter().map(|(level, result)| (level.to_string(), *result)).collect();
        })?;
        Ok(results)
    }
}
