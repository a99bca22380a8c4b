//! Games of the engine against itself, labelled by its own search.

use std::path::Path;

use anyhow::Result;
use indicatif::ProgressBar;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::games::{GameLog, LabelledGame};
use super::openings::{OpeningStyle, opening};
use super::player::Variant;
use crate::ai::eval::weights_for;
use crate::ai::position::Square;
use crate::ai::{Proof, Score};
use crate::engine::{Game, Point, Rule, Rules};
use crate::sys::hashing::scatter;

/// The boards to play on: side length, rule and frequency among the boards that share their weights.
const BOARDS: [(usize, Rule, u32); 14] = [
    (15, Rule::Freestyle, 62),
    (15, Rule::Renju, 16),
    (15, Rule::Exact, 10),
    (20, Rule::Freestyle, 6),
    (12, Rule::Freestyle, 3),
    (9, Rule::Freestyle, 2),
    (9, Rule::Renju, 1),
    (15, Rule::Caro, 45),
    (15, Rule::CaroLong, 45),
    (20, Rule::Caro, 5),
    (11, Rule::CaroLong, 5),
    (15, Rule::Omok, 88),
    (19, Rule::Omok, 8),
    (10, Rule::Omok, 4),
];
/// The openings to play: style, maximum absolute score and relative frequency.
const OPENINGS: [(OpeningStyle, i32, u32); 3] = [
    (OpeningStyle::Scattered, 250, 45),
    (OpeningStyle::Swapped, 150, 30),
    (OpeningStyle::Central, 300, 25),
];
/// The node limit for the search that checks whether an opening is balanced.
const OPENING_NODES: u64 = 500;
/// Games stop after this many moves. Longer games are nearly all dead draws, which teach little.
const MAX_MOVES: usize = 110;
/// The fraction of moves played at random, so that the network trains on the kind of bad position
/// that a search visits.
const RANDOM_MOVE_RATE: f64 = 0.03;
/// A game stops once the side to move has a proven win in at most this many plies. The search finds
/// such wins without the network, so the remaining positions would teach it nothing.
const SHORT_WIN_PLIES: u32 = 5;

/// Appends games to `output` until it holds `games` games, under the rules that share their weights
/// with `rules`. Each game depends only on the seed and its number,
/// so a resumed run gives the same file as an uninterrupted run.
pub fn generate(
    variant: &Variant,
    rules: Rules,
    output: &Path,
    games: u64,
    seed: u64,
) -> Result<()> {
    let mut log = GameLog::open(Some(output))?;
    let progress = ProgressBar::new(games).with_position(log.initial_games);
    let mut boards = Vec::new();
    for (side, rule, frequency) in BOARDS {
        boards.push((Rules::new(side, side, 5, rule)?, frequency));
    }
    boards.retain(|&(board, _)| weights_for(board) == weights_for(rules));
    for number in log.initial_games..games {
        log.add(&play(variant, &boards, scatter(scatter(seed) ^ number))?)?;
        progress.inc(1);
    }
    progress.finish_and_clear();
    Ok(())
}

fn play(variant: &Variant, boards: &[(Rules, u32)], seed: u64) -> Result<LabelledGame> {
    let rng = &mut SmallRng::seed_from_u64(seed);
    let &(rules, _) = boards.choose_weighted(rng, |board| board.1)?;
    let &(style, max_score, _) = OPENINGS.choose_weighted(rng, |opening| opening.2)?;
    let judge = &mut variant.with_nodes(OPENING_NODES).player(rules, rng.random());
    let mut game = opening(rules, style, max_score, judge, rng);
    let mut player = variant.player(rules, rng.random());
    let mut record = LabelledGame::from_opening(&game, variant.source(rules));
    while record.moves.len() < MAX_MOVES
        && let Some(line) = player.search(&game)
    {
        let random = if rng.random_bool(RANDOM_MOVE_RATE) { random_move(&game, rng) } else { None };
        let point = random.filter(|_| line.depth > 1).unwrap_or(line.point);
        record.add(point, &line);
        if matches!(line.score, Score::Proven(Proof::Win { plies: ..=SHORT_WIN_PLIES })) {
            break;
        }
        game.play(point)?;
    }
    Ok(record)
}

/// Returns a random legal move near the last stone, like the moves that a search has to refute.
fn random_move(game: &Game, rng: &mut SmallRng) -> Option<Point> {
    let last = Square::from(game.moves().last()?.point()?);
    game.legal_moves().filter(|&point| last.is_aligned_with(point.into(), 2)).choose(rng)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_cut_in_mid_line_resumes_to_the_same_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.txt");
        let variant = "nodes=300".parse().unwrap();
        generate(&variant, Rules::GOMOKU, &path, 3, 1).unwrap();
        let whole = std::fs::read(&path).unwrap();
        std::fs::write(&path, &whole[..whole.len() / 2]).unwrap();
        generate(&variant, Rules::GOMOKU, &path, 3, 1).unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), whole);
    }
}
