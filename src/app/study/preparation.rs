//! Compares one opponent's games with a study: where they leave it, and where they score worst.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::command::Place;
use super::open_study::Study;
use crate::engine::key::{PositionHash, PositionKey};
use crate::engine::{Game, Move};
use crate::store::{Catalogue, Query, Results};

/// The number of rows in each of the two lists.
const MAX_ROWS: usize = 10;

/// A position in or just beyond the study that the opponent's games reached.
#[derive(Clone)]
pub struct Visited {
    pub place: Place,
    /// Whether the opponent made the last move, and not the player they faced.
    pub is_their_move: bool,
    /// The opponent's results.
    pub results: Results,
    /// The first game that reached the position, and after how many moves.
    first: (usize, usize),
}

pub struct Preparation {
    /// The names that the search matched.
    pub players: Vec<String>,
    pub games: usize,
    /// The moves with which games left the study for good, the commonest first.
    pub exits: Vec<Visited>,
    /// The positions in which the opponent scores under half, the worst first.
    pub worst: Vec<Visited>,
}

pub fn prepare(study: &Study, catalogue: &Catalogue, query: &Query) -> Preparation {
    let rules = study.game().rules();
    let (players, games) = catalogue.games_of_player(rules, query);
    let empty = PositionHash::of(&Game::new(rules));
    // The opponent's colour is part of the key, since the two colours need different preparation.
    let mut visited = HashMap::<(PositionKey, bool), Visited>::new();
    for (number, game) in games.iter().enumerate() {
        let mut positions = vec![empty];
        for &point in &game.moves {
            positions.push(positions[positions.len() - 1].after(Move::Place(point)));
        }
        let twins = Vec::from_iter(positions.iter().map(|&it| study.first_twin(it)));
        let Some(last) = twins.iter().rposition(Option::is_some) else { continue };
        for depth in 1..positions.len().min(last + 2) {
            let place = match (&twins[depth], &twins[depth - 1]) {
                (Some(twin), _) => Place { node: twin.id, then: None },
                (None, Some(twin)) if depth > last => {
                    Place { node: twin.id, then: Some(twin.to_own(game.moves[depth - 1])) }
                }
                (None, _) => continue,
            };
            let is_their_move = positions[depth].turn() != game.side;
            let new = Visited {
                place,
                is_their_move,
                results: Results::default(),
                first: (number, depth),
            };
            let entry = visited.entry((positions[depth].key(), is_their_move)).or_insert(new);
            entry.results.add(game.side, game.result);
        }
    }
    let mut all = Vec::from_iter(visited.into_values());
    all.sort_by_key(|it| (Reverse(it.results.games), it.first));
    let exits = all.iter().filter(|it| it.place.then.is_some()).take(MAX_ROWS).cloned().collect();
    // A later position that the very same games reached says nothing new.
    all.dedup_by_key(|it| (it.results.games, it.first.0));
    all.retain(|it| it.results.score().is_some_and(|percent| percent < 50));
    all.sort_by_key(|it| cautious_score(it.results));
    all.truncate(MAX_ROWS);
    Preparation { players, games: games.len(), exits, worst: all }
}

/// Returns the score in thousandths after adding one win and one loss, so that a single lost game
/// does not outrank a bad record over many.
fn cautious_score(Results { outcomes: [wins, draws, losses], .. }: Results) -> u32 {
    (1000 * (wins + 1) + 500 * draws) / (wins + draws + losses + 2)
}
