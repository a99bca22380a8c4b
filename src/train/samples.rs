//! Converts self-play games into training samples: positions with value and policy targets.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::games::LabelledGame;
use crate::ai::budget::Budget;
use crate::ai::eval::head::head_index;
use crate::ai::position::{Lines, Position, Square, SquareSet, Threats};
use crate::ai::search::win_by_fours;
use crate::ai::{Limits, Score, Stop};
use crate::engine::{Game, Rules};

/// The share of a position's value target that comes from the later positions of the game instead
/// of its own score. This is the lambda of TD(lambda).
const HINDSIGHT: f32 = 0.7;
/// One game in this many is held out for validation.
const VALIDATION_EVERY: usize = 40;

/// The training targets for the network's value output, and for its predictions of how far a search
/// moves the score.
#[derive(Clone, Copy)]
pub struct ValueTarget {
    /// The expected result for the side to move, from 0 for a loss to 1 for a win.
    pub chance: f32,
    /// The search's score for this position, in log odds.
    pub searched: f32,
}

/// One position to train on.
pub struct Sample {
    /// The index of the position's game in [`Samples`].
    game: u32,
    /// The number of moves played to reach the position.
    stones: u16,
    /// The index of the network head that evaluates the position.
    pub head: u8,
    /// `None` if the side to move wins by continuous fours (VCF), or must block a four, because
    /// the search detects that before it uses an estimate.
    pub value_target: Option<ValueTarget>,
    /// The search's best move, or `None` if every move lost.
    pub best: Option<Square>,
    /// The candidate moves that a search would rate in this position.
    pub choices: SquareSet,
}

#[derive(Default)]
pub struct Samples {
    games: Vec<(Rules, Vec<Square>)>,
    empty_boards: HashMap<Rules, Lines>,
    pub training: Vec<Sample>,
    pub validation: Vec<Sample>,
    /// The distinct training positions that the starting network cannot have been trained on.
    pub new_positions: HashSet<(u64, Rules)>,
}

impl Samples {
    /// Reads the games in `files`. `learnt` is the number of positions that the starting network
    /// was trained on. A game played by a network with a lower count may already have been trained
    /// on, so its positions are not counted as new.
    pub fn read(files: &[PathBuf], learnt: u64) -> Result<Samples> {
        let mut samples = Samples::default();
        for file in files {
            let text = std::fs::read_to_string(file).with_context(|| file.display().to_string())?;
            // A last line without a newline is still being written.
            for (at, line) in
                text.split_inclusive('\n').filter(|line| line.ends_with('\n')).enumerate()
            {
                let added = line.parse().and_then(|game: LabelledGame| {
                    samples.add(&game, at % VALIDATION_EVERY == 0, game.source.learnt >= learnt)
                });
                added.with_context(|| format!("{}, line {}", file.display(), at + 1))?;
            }
        }
        Ok(samples)
    }

    /// Returns the sample's rules, its empty board and the moves that lead to its position.
    pub fn game(&self, sample: &Sample) -> (Rules, &Lines, &[Square]) {
        let (rules, moves) = &self.games[sample.game as usize];
        (*rules, &self.empty_boards[rules], &moves[..usize::from(sample.stones)])
    }

    fn add(&mut self, game: &LabelledGame, is_validation: bool, is_new: bool) -> Result<()> {
        let mut position = Position::new(&Game::new(game.rules));
        let unlimited = Budget::new(&Limits::default(), &Stop::default());
        let samples = if is_validation { &mut self.validation } else { &mut self.training };
        for (&(point, label), chance) in game.moves.iter().zip(targets(game)) {
            ensure!(position.free().contains(point.into()), "{point} is taken");
            // The search never evaluates a position with an immediate win or a forced block. Where
            // a four has two blocks, it only rates them.
            let blocks = position.must_block();
            let has_choice = blocks.is_none_or(|blocks| blocks.squares().len() > 1);
            if let Some(label) = label.filter(|_| position.static_win().is_none() && has_choice) {
                let mut choices = match blocks {
                    Some(blocks) => blocks.attempts(),
                    None => {
                        position.defences().map_or_else(|| position.candidates(), |it| it.squares)
                    }
                };
                let best = Some(Square::from(label.best)).filter(|_| label.score > -Score::WIN / 2);
                best.inspect(|&best| choices.insert(best));
                if is_new && !is_validation {
                    self.new_positions.insert((position.key(), game.rules));
                }
                let (game, stones) = (self.games.len() as u32, position.history().len() as u16);
                let searched = label.score as f32 / Score::ODDS_SCALE;
                let value_target = (blocks.is_none()
                    && win_by_fours(&mut position, &mut unlimited.meter()).is_none())
                .then_some(ValueTarget { chance, searched });
                let head = head_index(&position) as u8;
                samples.push(Sample { game, stones, head, value_target, best, choices });
            }
            if position.threats_at(point.into(), position.to_move()).has(Threats::WIN) {
                break;
            }
            position.make(point.into());
        }
        self.empty_boards.entry(game.rules).or_insert_with(|| Lines::empty(game.rules));
        self.games.push((game.rules, game.moves.iter().map(|&(point, _)| point.into()).collect()));
        Ok(())
    }
}

/// Returns each position's value target: its score blended with the later scores, for as long as
/// the players played their best moves.
fn targets(game: &LabelledGame) -> Vec<f32> {
    let mut targets = vec![0.5; game.moves.len()];
    for (at, &(point, label)) in game.moves.iter().enumerate().rev() {
        let Some(label) = label else { break };
        let own = Score::Estimate(label.score).chance();
        let proven = label.score.abs() > Score::WIN / 2;
        targets[at] = match targets.get(at + 1) {
            Some(next) if label.best == point && !proven => own + HINDSIGHT * (1.0 - next - own),
            _ => own,
        };
    }
    targets
}
