//! Finding puzzles in games that our own levels play.

mod defences;
mod gravity;
mod wins;

use std::collections::HashSet;

use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

pub use wins::teaches;

pub use super::collection::table;
use super::{Puzzle, Theme, identity};
use crate::ai::{Level, Stop, Thinker};
use crate::coach::lines::counted;
use crate::engine::{Game, Point, Rule, Rules};

/// A board's width, height, k and rule, and how many puzzles of each of [`Theme::BUILT_IN`] it should have.
pub type Quota = ((usize, usize, usize, Rule), [usize; Theme::BUILT_IN.len()]);

pub const QUOTAS: [Quota; 7] = [
    ((3, 3, 3, Rule::Freestyle), [10, 18, 0, 0, 0, 6, 0, 0, 0, 0]),
    ((6, 6, 4, Rule::Freestyle), [12, 12, 0, 0, 0, 33, 0, 0, 0, 0]),
    ((9, 9, 5, Rule::Freestyle), [20, 12, 12, 9, 6, 13, 3, 0, 0, 0]),
    ((15, 15, 5, Rule::Exact), [30, 6, 9, 9, 6, 21, 9, 0, 0, 0]),
    ((15, 15, 5, Rule::Freestyle), [91, 11, 36, 30, 28, 149, 26, 0, 0, 0]),
    ((15, 15, 5, Rule::Renju), [66, 0, 15, 4, 15, 60, 6, 40, 0, 0]),
    ((7, 6, 4, Rule::Gravity), [30, 6, 0, 0, 0, 0, 0, 0, 54, 44]),
];
/// A board that has given no more after so many games for each puzzle asked of it is exhausted.
const GAMES_A_PUZZLE: usize = 40;
const LONGEST_GAME: usize = 70;
const RANDOM_STONES: usize = 3;
const NODES_A_MOVE: u64 = 600;

/// Those of `known` that teach their theme, and new ones up to the quotas, easiest first. `progress`
/// gets how many there are so far.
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
    for &((side, height, win, rule), counts) in quotas {
        let Ok(rules) = Rules::new(side, height, win, rule) else { continue };
        for _ in 0..GAMES_A_PUZZLE * counts.iter().sum::<usize>() {
            let peers = Vec::from_iter(found.iter().filter(|it| it.game.rules() == rules));
            let lacks = |&(theme, count): &(Theme, usize)| {
                peers.iter().filter(|it| it.theme == theme).count() < count
            };
            let wanted = Theme::BUILT_IN.into_iter().zip(counts).filter(lacks);
            let wanted = Vec::from_iter(wanted.map(|(theme, _)| theme));
            if wanted.is_empty() || stop.is_requested() {
                break;
            }
            let mut thinker = Thinker::new(rng.random());
            // Weak players leave wins lying about, and strong ones keep each other on the edge.
            let level = match (side, wanted[0]) {
                _ if rules.has_gravity() => Level::Hard,
                (..=3, _) => Level::Easy,
                (_, Theme::Defend) => Level::Master,
                (..=9, _) | (_, Theme::Fork) => Level::Medium,
                _ => Level::Hard,
            };
            let game = play(rules, level, &mut thinker, &mut rng, stop);
            let mut is_new = |position: &Game| seen.insert(identity(position));
            let puzzle = match wanted[0] {
                _ if rules.has_gravity() => {
                    gravity::find(&game, &wanted, &peers, &mut is_new, &mut thinker, stop)
                }
                Theme::Defend => defences::find(&game, &peers, &mut is_new, &mut thinker, stop),
                Theme::Fork => {
                    wins::find(&game, &wanted[..1], &peers, &mut is_new, &mut thinker, stop)
                }
                _ => wins::find(&game, &wanted, &peers, &mut is_new, &mut thinker, stop),
            };
            found.extend(puzzle.filter(|_| !stop.is_requested()));
            progress(found.len());
        }
    }
    found.sort_by(|a, b| (a.rating, &a.id).cmp(&(b.rating, &b.id)));
    found
}

fn play(rules: Rules, level: Level, thinker: &mut Thinker, rng: &mut StdRng, stop: &Stop) -> Game {
    let is_central = |&it: &Point| rules.has_gravity() || it.distance(rules.centre()) <= 2;
    let mut game = Game::new(rules);
    for played in 0..LONGEST_GAME {
        let point = match played {
            ..RANDOM_STONES => game.legal_moves().filter(is_central).choose(rng),
            _ => thinker.choose(&game, level, &counted(NODES_A_MOVE), stop).map(|line| line.point),
        };
        if point.is_none_or(|point| game.play(point).is_err()) {
            break;
        }
    }
    game
}
