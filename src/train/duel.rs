//! Matches between two variants of the engine, within one process.

use std::cmp::Ordering;

use anyhow::Result;
use indicatif::ProgressBar;
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::games::{GameLog, LabelledGame};
use super::openings::{OpeningStyle, opening};
use super::player::{TrainingPlayer, Variant};
use crate::ai::Value;
use crate::app::arena::{Sprt, Tally};
use crate::engine::{Game, Rules, Side};
use crate::sys::hashing::scatter;

/// A game that reaches this many moves is counted as a draw.
const MAX_MOVES: usize = 120;
/// The node limit for the search that checks whether an opening is balanced.
const OPENING_NODES: u64 = 2_000;
/// The maximum absolute score of an opening that counts as balanced.
const MAX_OPENING_SCORE: i32 = 120;

/// Plays pairs of games until the sequential probability ratio test (SPRT) reaches a verdict or
/// `pairs` pairs are played. Returns the results from the first variant's view.
pub fn duel(
    variants: &[Variant; 2],
    rules: Rules,
    pairs: u64,
    test: Sprt,
    seed: u64,
    log: &mut GameLog,
) -> Result<Tally> {
    let (mut tally, progress) = (Tally::default(), ProgressBar::new(pairs));
    for pair in 0..pairs {
        let results = play_pair(variants, rules, scatter(seed) ^ pair, log)?;
        let count = |wanted| results.iter().filter(|&&result| result == wanted).count();
        let (wins, draws) = (count(Ordering::Greater), count(Ordering::Equal));
        tally.wins += wins as u32;
        tally.draws += draws as u32;
        tally.losses += count(Ordering::Less) as u32;
        tally.pairs[2 * wins + draws] += 1;
        progress.inc(1);
        if test.verdict(&tally).is_some() {
            break;
        }
    }
    progress.finish_and_clear();
    Ok(tally)
}

/// Plays two games from one opening that the second variant scores as balanced. Returns the first
/// variant's results as X and as O, where `Greater` is a win.
pub fn play_pair(
    variants: &[Variant; 2],
    rules: Rules,
    seed: u64,
    log: &mut GameLog,
) -> Result<[Ordering; 2]> {
    let rng = &mut SmallRng::seed_from_u64(seed);
    let mut player = variants[1].with_nodes(OPENING_NODES).player(rules, rng.random());
    let judge = &mut |game: &Game| player.search(game);
    let opening = opening(rules, OpeningStyle::Scattered, MAX_OPENING_SCORE, judge, rng);
    let source = variants[0].source(rules).min(variants[1].source(rules));
    let mut play = |first_plays: Side| -> Result<Ordering> {
        let mut players = variants.each_ref().map(|variant| variant.player(rules, rng.random()));
        if first_plays == Side::O {
            players.reverse();
        }
        let mut record = LabelledGame::from_opening(&opening, source);
        let winner = winner(opening.clone(), players, &mut record);
        log.add(&record)?;
        Ok(match winner {
            Some(side) if side == first_plays => Ordering::Greater,
            Some(_) => Ordering::Less,
            None => Ordering::Equal,
        })
    };
    Ok([play(Side::X)?, play(Side::O)?])
}

/// Plays out `game`, adding its moves to `record`, and returns the winner or `None` for a draw. The
/// game ends early when a player proves a win for either side.
fn winner(
    mut game: Game,
    mut players: [TrainingPlayer; 2],
    record: &mut LabelledGame,
) -> Option<Side> {
    while game.moves().len() < MAX_MOVES {
        let side = game.to_move()?;
        let line = players[side.index()].search(&game)?;
        record.add(line.point, &line);
        if let Some(Value::Win(winner)) = line.score.proven(side) {
            return Some(winner);
        }
        game.play(line.point).ok()?;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Rule, testing::rules};

    #[test]
    fn the_network_beats_the_general_evaluation_in_a_test_that_stops_early_and_keeps_its_games() {
        let variants = ["nodes=300", "weights=none,nodes=300"].map(|text| text.parse().unwrap());
        let test = Sprt { low: 0.0, high: 100.0 };
        let file = tempfile::NamedTempFile::new().unwrap();
        let log = &mut GameLog::open(Some(file.path())).unwrap();
        let tally = duel(&variants, rules(15, 15, 5, Rule::Freestyle), 50, test, 1, log).unwrap();
        assert_eq!(test.verdict(&tally), Some(true));
        assert!(tally.games() < 100);
        let text = std::fs::read_to_string(file.path()).unwrap();
        let games: Vec<LabelledGame> = text.lines().map(|line| line.parse().unwrap()).collect();
        assert_eq!(games.len(), tally.games() as usize);
        assert!(games.iter().all(|game| game.moves.last().unwrap().1.is_some()));
    }
}
