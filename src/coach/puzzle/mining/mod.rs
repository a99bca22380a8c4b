//! Mines puzzles from games that the built-in levels play against themselves.

mod quotas;

use std::collections::HashSet;

use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

pub use quotas::{QUOTAS, Quota};

pub use super::collection::table;
use super::{Puzzle, Theme, identity};
use crate::ai::{Level, Stop, Thinker};
use crate::coach::family::{self, miner::Candidate};
use crate::coach::lines::node_limits;
use crate::engine::{Game, Point, Rules};

/// The number of games played on a board, per puzzle in its quota, before mining gives up on it.
const GAMES_PER_PUZZLE: usize = 40;
/// The maximum number of moves in a mined game.
const MAX_GAME_MOVES: usize = 70;
/// The number of random moves that start each game.
const RANDOM_STONES: usize = 3;
/// The node limit for each move of a mined game.
const NODES_PER_MOVE: u64 = 600;

/// Returns the `known` puzzles that show their theme, and new puzzles up to the quotas, easiest
/// first. `progress` is called with the number of puzzles so far.
pub fn mine(
    known: &[Puzzle],
    quotas: &[Quota],
    seed: u64,
    stop: &Stop,
    progress: &mut dyn FnMut(usize),
) -> Vec<Puzzle> {
    let mut rng = StdRng::seed_from_u64(seed);
    let is_sound =
        |it: &&Puzzle| it.theme.is_defence() || teaches(it.theme, &it.game, &it.solution);
    let mut found = Vec::from_iter(known.iter().filter(is_sound).cloned());
    let mut seen: HashSet<String> = known.iter().map(|puzzle| puzzle.id.clone()).collect();
    for &((width, height, win, rule), counts) in quotas {
        let Ok(rules) = Rules::new(width, height, win, rule) else { continue };
        let miner = family::of(rules).miner();
        for _ in 0..GAMES_PER_PUZZLE * counts.iter().sum::<usize>() {
            let mined = found.iter().filter(|it| it.game.rules() == rules).cloned();
            let mined =
                Vec::from_iter(mined.map(|Puzzle { game, solution, theme, .. }| Candidate {
                    game,
                    solution,
                    theme,
                }));
            let lacks = |&(theme, count): &(Theme, usize)| {
                mined.iter().filter(|it| it.theme == theme).count() < count
            };
            let wanted = Theme::BUILT_IN.into_iter().zip(counts).filter(lacks);
            let wanted = Vec::from_iter(wanted.map(|(theme, _)| theme));
            if wanted.is_empty() || stop.is_requested() {
                break;
            }
            let mut thinker = Thinker::new(rng.random());
            let game = play(rules, miner.level(rules, wanted[0]), &mut thinker, &mut rng, stop);
            let mut is_new = |position: &Game| seen.insert(identity(position));
            let candidate = miner.find(&game, &wanted, &mined, &mut is_new, &mut thinker, stop);
            let puzzle = candidate.map(|it| Puzzle::new(it.game, it.solution, it.theme));
            found.extend(puzzle.filter(|_| !stop.is_requested()));
            progress(found.len());
        }
    }
    found.sort_by(|a, b| (a.rating, &a.id).cmp(&(b.rating, &b.id)));
    found
}

/// Returns whether `solution`, a winning line from `game`, shows the idea of `theme`.
pub fn teaches(theme: Theme, game: &Game, solution: &[Point]) -> bool {
    family::of(game.rules()).miner().teaches(theme, game, solution)
}

/// Plays one game of `level` against itself, from a few random moves.
fn play(rules: Rules, level: Level, thinker: &mut Thinker, rng: &mut StdRng, stop: &Stop) -> Game {
    let miner = family::of(rules).miner();
    let mut game = Game::new(rules);
    for played in 0..MAX_GAME_MOVES {
        let point = match played {
            ..RANDOM_STONES => {
                game.legal_moves().filter(|&it| miner.is_opening_move(rules, it)).choose(rng)
            }
            _ => thinker
                .choose(&game, level, &node_limits(NODES_PER_MOVE), stop)
                .map(|line| line.point),
        };
        if point.is_none_or(|point| game.play(point).is_err()) {
            break;
        }
    }
    game
}
