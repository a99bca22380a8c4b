//! `ladder.toml`: each person's results against the levels. The recent ones on each kind of board
//! choose an opponent, and the rated ones in each game give a rating.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::document::Document;
use super::{Store, StoreError};
use crate::ai::Level;
use crate::ai::rating::{RatedGame, Rating};
use crate::ai::recent_results::{GameResult, RecentResults};
use crate::engine::Rules;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct LadderFile {
    form: Vec<StoredResults>,
    /// `None` in a file from before ratings, whose recent results are then rated.
    rated: Option<Vec<RatedResults>>,
}

/// The opponent's level and the result of each game, oldest first.
type Games = Vec<(String, GameResult)>;

/// All of one person's rated results in one game.
#[derive(Serialize, Deserialize)]
struct RatedResults {
    /// The person's name, or empty if they gave none.
    name: String,
    game: RatedGame,
    games: Games,
}

/// One person's recent results on one kind of board.
#[derive(Serialize, Deserialize)]
struct StoredResults {
    /// The person's name, or empty if they gave none.
    name: String,
    board: String,
    games: Games,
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

    /// Returns the rated results, after copying the recent results into a file that has none.
    fn rated(&mut self) -> &mut Vec<RatedResults> {
        let copy = |StoredResults { name, board, games }: &StoredResults| {
            let is_played = |it: &RatedGame| RecentResults::board_class(it.rules()) == *board;
            let game = RatedGame::ALL.into_iter().find(is_played)?;
            Some(RatedResults { name: name.clone(), game, games: games.clone() })
        };
        self.rated.get_or_insert_with(|| self.form.iter().filter_map(copy).collect())
    }

    /// Adds a rated result, and returns the person's new rating.
    fn rate(&mut self, name: &str, game: RatedGame, result: (String, GameResult)) -> Rating {
        let rated = self.rated();
        let at = rated.iter().position(|it| it.name == name && it.game == game);
        let at = at.unwrap_or_else(|| {
            rated.push(RatedResults { name: name.to_owned(), game, games: Vec::new() });
            rated.len() - 1
        });
        rated[at].games.push(result);
        Rating::of(game, &read(&rated[at].games))
    }
}

fn read(games: &Games) -> Vec<(Level, GameResult)> {
    games.iter().filter_map(|(level, result)| Some((level.parse().ok()?, *result))).collect()
}

impl Store {
    /// Returns a person's rating in each game where they have one, and any error in loading.
    pub fn ratings(&self, name: &str) -> (Vec<Rating>, Option<StoreError>) {
        let (mut file, error) = self.load::<LadderFile>();
        let own = file.rated().iter().filter(|it| it.name == name);
        let ratings = own.map(|it| Rating::of(it.game, &read(&it.games)));
        (ratings.filter(|it| it.games() > 0).collect(), error)
    }

    /// Returns a person's recent results on boards like `rules`, and any error in loading them.
    pub fn recent_results(&self, name: &str, rules: Rules) -> (RecentResults, Option<StoreError>) {
        let (mut file, error) = self.load::<LadderFile>();
        (RecentResults(read(&file.entry(name, rules).games)), error)
    }

    /// Stores the result of a game against `level`, and rates it as a game of `rated` if that is
    /// given. Returns the updated recent results, and the new rating.
    pub fn add_result(
        &self,
        name: &str,
        rules: Rules,
        (level, result): (Level, GameResult),
        rated: Option<RatedGame>,
    ) -> Result<(RecentResults, Option<Rating>), StoreError> {
        let (mut results, mut rating) = (RecentResults::default(), None);
        self.update(|file: &mut LadderFile| {
            // The recent results must be copied before an unrated game is among them.
            file.rated();
            rating = rated.map(|game| file.rate(name, game, (level.to_string(), result)));
            let stored = file.entry(name, rules);
            results = RecentResults(read(&stored.games));
            results.add(level, result);
            stored.games =
                results.0.iter().map(|(level, result)| (level.to_string(), *result)).collect();
        })?;
        Ok((results, rating))
    }
}
