//! Games of the engine against itself, labelled by its own search.

use std::path::Path;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::games::{GameLog, LabelledGame, PlayerInfo};
use super::openings::{OpeningStyle, opening};
use super::player::Variant;
use crate::ai::eval::weights_for;
use crate::ai::position::{Position, Square};
use crate::ai::search::Searcher;
use crate::ai::{Proof, Score};
use crate::engine::{Game, Point, Rule, Rules};
use crate::sys::hashing::scatter;

/// The boards to play on: side length, rule and frequency among the boards that share their weights.
const BOARDS: [(usize, Rule, u32); 14] = [
    (15, Rule::Freestyle, 50),
    (15, Rule::Renju, 17),
    (15, Rule::Exact, 13),
    (20, Rule::Freestyle, 14),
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
const OPENING_NODES: u64 = 192;
/// Games stop after this many moves. Longer games are nearly all dead draws, which teach little.
const MAX_MOVES: usize = 110;
/// The fraction of moves played at random, so that the network also learns to punish moves that its
/// own search would never try.
const RANDOM_MOVE_RATE: f64 = 0.01;
/// The fraction of a game's searches from which a branch starts.
const BRANCH_RATE: f64 = 0.15;
/// The maximum number of moves that are played in a branch.
const BRANCH_MOVES: usize = 6;
/// A game stops once the side to move has a proven win in at most this many plies. The search finds
/// such wins without the network, so the remaining positions would teach it nothing.
const SHORT_WIN_PLIES: u32 = 5;

/// Appends games and their branches to `output` until it holds `games` games, under the rules that
/// share their weights with `rules`. Each game depends only on the seed and its number, so a resumed
/// run gives the same file as an uninterrupted run.
pub fn generate(
    variant: &Variant,
    rules: Rules,
    output: &Path,
    games: u64,
    seed: u64,
) -> Result<()> {
    let nodes = variant.limits.nodes.context("self-play needs nodes=N, and no time or clock")?;
    let mut log = GameLog::open(Some(output))?;
    let progress = ProgressBar::new(games).with_position(log.initial_games);
    let mut boards = Vec::new();
    for (side, rule, frequency) in BOARDS {
        boards.push((Rules::new(side, side, 5, rule)?, frequency));
    }
    boards.retain(|&(board, _)| weights_for(board) == weights_for(rules));
    // The file's last game is played again, because an interruption may have cut off its branches.
    for number in log.initial_games.saturating_sub(1)..games {
        let mut rng = SmallRng::seed_from_u64(scatter(scatter(seed) ^ number));
        let &(rules, _) = boards.choose_weighted(&mut rng, |board| board.1)?;
        let (searcher, source) = (variant.searcher(rules), variant.source(rules));
        let (game, branches) =
            SelfPlay { searcher, source, nodes, rng }.game_and_branches(rules)?;
        let saved_branches = if number < log.initial_games {
            log.last_branches
        } else {
            log.add(&game)?;
            0
        };
        branches.iter().skip(saved_branches).try_for_each(|branch| log.add_branch(branch))?;
        progress.set_position(number + 1);
    }
    progress.finish_and_clear();
    Ok(())
}

/// The player of both sides of one game and of its branches.
struct SelfPlay {
    searcher: Searcher,
    source: PlayerInfo,
    /// The nodes for each move.
    nodes: u64,
    rng: SmallRng,
}

impl SelfPlay {
    /// Plays one game, and then its branches: short games that start from positions inside the
    /// searches of the first game.
    fn game_and_branches(mut self, rules: Rules) -> Result<(LabelledGame, Vec<LabelledGame>)> {
        let &(style, max_score, _) = OPENINGS.choose_weighted(&mut self.rng, |it| it.2)?;
        let mut judge = |game: &Game| {
            Some(self.searcher.search_and_sample(Position::new(game), OPENING_NODES, 0)?.0)
        };
        let start = opening(rules, style, max_score, &mut judge, &mut self.rng);
        let (game, branch_starts) = self.play(start, MAX_MOVES, BRANCH_RATE)?;
        let mut branches = Vec::new();
        for start in branch_starts {
            let max_moves = start.moves().len() + BRANCH_MOVES;
            branches.push(self.play(start, max_moves, 0.0)?.0);
        }
        Ok((game, branches))
    }

    /// Plays on from `game` until it is decided or has `max_moves` moves. Returns its record, and a
    /// position from inside each of the share `branch_rate` of its searches.
    fn play(
        &mut self,
        mut game: Game,
        max_moves: usize,
        branch_rate: f64,
    ) -> Result<(LabelledGame, Vec<Game>)> {
        let mut record = LabelledGame::from_opening(&game, self.source);
        let mut branch_starts = Vec::new();
        while record.moves.len() < max_moves
            && game.to_move().is_some()
            && let Some((line, sample)) =
                self.searcher.search_and_sample(Position::new(&game), self.nodes, self.rng.random())
        {
            if !sample.is_empty() && self.rng.random_bool(branch_rate) {
                let mut start = game.clone();
                sample.iter().try_for_each(|square| start.play(square.point()).map(drop))?;
                branch_starts.push(start);
            }
            let deviates = self.rng.random_bool(RANDOM_MOVE_RATE) && line.depth > 1;
            let random = if deviates { random_move(&game, &mut self.rng) } else { None };
            let point = random.unwrap_or(line.point);
            record.add(point, &line);
            if matches!(line.score, Score::Proven(Proof::Win { plies: ..=SHORT_WIN_PLIES })) {
                break;
            }
            game.play(point)?;
        }
        Ok((record, branch_starts))
    }
}

/// Returns a random legal move near the last stone.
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
        let whole = std::fs::read_to_string(&path).unwrap();
        assert!(whole.contains("\n "), "no game has a branch");
        assert!(whole.lines().all(|line| line.parse::<LabelledGame>().is_ok()));
        let different = std::collections::HashSet::<&str>::from_iter(whole.lines());
        assert_eq!(different.len(), whole.lines().count());
        for cut in whole.match_indices('\n').map(|(end, _)| end - 3).chain([whole.len()]) {
            std::fs::write(&path, &whole[..cut]).unwrap();
            generate(&variant, Rules::GOMOKU, &path, 3, 1).unwrap();
            assert_eq!(std::fs::read_to_string(&path).unwrap(), whole);
        }
    }

    #[test]
    fn a_branch_is_short_and_starts_after_the_opening_of_its_game() {
        let variant: Variant = "nodes=300".parse().unwrap();
        let mut left_the_game = 0;
        for seed in 0..4 {
            let (searcher, source) = (variant.searcher(Rules::GOMOKU), PlayerInfo::default());
            let play =
                SelfPlay { searcher, source, nodes: 300, rng: SmallRng::seed_from_u64(seed) };
            let (game, branches) = play.game_and_branches(Rules::GOMOKU).unwrap();
            let points = |game: &LabelledGame| Vec::from_iter(game.moves.iter().map(|it| it.0));
            let unlabelled = |game: &LabelledGame| game.moves.partition_point(|it| it.1.is_none());
            let main = points(&game);
            for branch in &branches {
                let start = &points(branch)[..unlabelled(branch)];
                assert!(start.starts_with(&main[..unlabelled(&game)]));
                assert!((1..=BRANCH_MOVES).contains(&(branch.moves.len() - start.len())));
                left_the_game += usize::from(!main.starts_with(start));
            }
        }
        assert!(left_the_game > 4);
    }
}
