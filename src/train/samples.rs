//! Self-play games as positions with targets.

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

/// How much of a position's target comes from how the game went on, and not from its own score.
const HINDSIGHT: f32 = 0.7;
/// One game in this many is kept out of training.
const VALIDATION_EVERY: usize = 40;

#[derive(Clone, Copy)]
pub struct Worth {
    /// The mover's expected share of the point.
    pub chance: f32,
    /// The search's own score, as the log of the odds.
    pub searched: f32,
}

pub struct Sample {
    game: u32,
    stones: u16,
    pub head: u8,
    /// None where fours win, since the search finds that out before it trusts an estimate.
    pub worth: Option<Worth>,
    /// The search's choice; none where every move lost.
    pub best: Option<Square>,
    /// The moves that a search would rate here.
    pub choices: SquareSet,
}

#[derive(Default)]
pub struct Samples {
    games: Vec<(Rules, Vec<Square>)>,
    empty_boards: HashMap<Rules, Lines>,
    pub training: Vec<Sample>,
    pub validation: Vec<Sample>,
    /// The different positions to train on that the starting weights cannot have learnt from.
    pub new_positions: HashSet<(u64, Rules)>,
}

impl Samples {
    /// `learnt` is the starting weights' count of positions. A game whose player had learnt less may
    /// be part of that count.
    pub fn read(files: &[PathBuf], learnt: u64) -> Result<Samples> {
        let mut samples = Samples::default();
        for file in files {
            let text = std::fs::read_to_string(file).with_context(|| file.display().to_string())?;
            // A last line without its end is still being written.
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

    /// The sample's empty board, and its moves.
    pub fn game(&self, sample: &Sample) -> (Rules, &Lines, &[Square]) {
        let (rules, moves) = &self.games[sample.game as usize];
        (*rules, &self.empty_boards[rules], &moves[..usize::from(sample.stones)])
    }

    fn add(&mut self, game: &LabelledGame, validates: bool, is_new: bool) -> Result<()> {
        let mut position = Position::new(&Game::new(game.rules));
        let unlimited = Budget::new(&Limits::default(), &Stop::default());
        let samples = if validates { &mut self.validation } else { &mut self.training };
        for (&(point, label), chance) in game.moves.iter().zip(targets(game)) {
            ensure!(position.free().contains(point.into()), "{point} is taken");
            // The search never asks about a position that threats decide.
            if let Some(label) =
                label.filter(|_| position.plain_win().is_none() && position.must_block().is_none())
            {
                let mut choices = position
                    .defences()
                    .map_or_else(|| position.candidates(), |defences| defences.squares);
                let best = Some(Square::from(label.best)).filter(|_| label.score > -Score::WIN / 2);
                best.inspect(|&best| choices.insert(best));
                if is_new && !validates {
                    self.new_positions.insert((position.key(), game.rules));
                }
                let (game, stones) = (self.games.len() as u32, position.history().len() as u16);
                let searched = label.score as f32 / Score::ODDS_SCALE;
                let worth = win_by_fours(&mut position, &mut unlimited.meter())
                    .is_none()
                    .then_some(Worth { chance, searched });
                let head = head_index(&position) as u8;
                samples.push(Sample { game, stones, head, worth, best, choices });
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

/// Each score blended with those after it, as far as the players kept to their best moves.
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
