//! Converts self-play games into training samples: positions with value and policy targets.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use fnv::FnvHashMap;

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

/// What the network is to learn about a position.
#[derive(Clone, Copy)]
pub enum Target {
    /// The result of a search. It has no `best` move if every move lost.
    Search { value: Option<ValueTarget>, best: Option<Square> },
    /// The outputs of the starting network. The value counts only if the position `has_value`.
    Rehearsal { has_value: bool },
}

/// One position to train on.
pub struct Sample {
    /// The index of the position's game in [`Samples`].
    game: u32,
    /// The number of moves played to reach the position.
    stones: u16,
    /// The index of the network head that evaluates the position.
    pub head: u8,
    pub target: Target,
    /// The candidate moves that a search would rate in this position.
    pub choices: SquareSet,
}

/// Where a training position comes from. A position with several origins counts under the first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// A game that the starting network may have been trained on.
    OldGame,
    /// A game that the starting network cannot have been trained on.
    NewGame,
    Rehearsal,
}

pub struct Samples {
    games: Vec<(Rules, Vec<Square>)>,
    empty_boards: FnvHashMap<Rules, Position>,
    unlimited: Budget,
    pub training: Vec<Sample>,
    pub validation: Vec<Sample>,
    /// The key and the origin of each training position.
    pub positions: Vec<(u64, Origin)>,
}

impl Samples {
    /// Reads the games in `files`. `learnt` is the number of positions that the starting network
    /// was trained on. A game played by a network with a lower count may already have been trained
    /// on, so its positions are not counted as new.
    pub fn read(files: &[PathBuf], learnt: u64) -> Result<Samples> {
        let mut samples = Samples {
            games: Vec::new(),
            empty_boards: FnvHashMap::default(),
            unlimited: Budget::new(&Limits::default(), &Stop::default()),
            training: Vec::new(),
            validation: Vec::new(),
            positions: Vec::new(),
        };
        for file in files {
            let text = std::fs::read_to_string(file).with_context(|| file.display().to_string())?;
            // A last line without a newline is still being written.
            for (at, line) in
                text.split_inclusive('\n').filter(|line| line.ends_with('\n')).enumerate()
            {
                let added = line.parse().and_then(|game: LabelledGame| {
                    let is_new = game.source.learnt >= learnt;
                    let origin = if is_new { Origin::NewGame } else { Origin::OldGame };
                    samples.add(&game, at % VALIDATION_EVERY == 0, origin)
                });
                added.with_context(|| format!("{}, line {}", file.display(), at + 1))?;
            }
        }
        Ok(samples)
    }

    /// Returns the sample's rules, its empty board and the moves that lead to its position.
    pub fn game(&self, sample: &Sample) -> (Rules, &Lines, &[Square]) {
        let (rules, moves) = &self.games[sample.game as usize];
        (*rules, self.empty_boards[rules].lines(), &moves[..usize::from(sample.stones)])
    }

    fn add(&mut self, game: &LabelledGame, is_validation: bool, origin: Origin) -> Result<()> {
        let mut position = self.empty_board(game.rules);
        for (&(point, label), chance) in game.moves.iter().zip(targets(game)) {
            ensure!(position.free().contains(point.into()), "{point} is taken");
            if let Some(label) = label {
                let searched = label.score as f32 / Score::ODDS_SCALE;
                let best = Some(Square::from(label.best)).filter(|_| label.score > -Score::WIN / 2);
                let target = |has_value: bool| Target::Search {
                    value: has_value.then_some(ValueTarget { chance, searched }),
                    best,
                };
                if let Some(mut sample) = self.sample(&mut position, target) {
                    best.inspect(|&best| sample.choices.insert(best));
                    if is_validation {
                        self.validation.push(sample);
                    } else {
                        self.training.push(sample);
                        self.positions.push((position.key(), origin));
                    }
                }
            }
            if position.threats_at(point.into(), position.to_move()).has(Threats::WIN) {
                break;
            }
            position.make(point.into());
        }
        self.end_game(game.rules, game.moves.iter().map(|&(point, _)| point.into()).collect());
        Ok(())
    }

    /// Returns the sample of `position`, which belongs to the game that `end_game` adds next.
    /// `target` is told whether the position has a value to learn.
    ///
    /// Returns `None` if the position has an immediate win or a forced block, since the search never
    /// evaluates it. Where a four has two blocks, the search only rates them. It also finds a win by
    /// continuous fours (VCF) before it uses an estimate.
    pub fn sample(
        &self,
        position: &mut Position,
        target: impl FnOnce(bool) -> Target,
    ) -> Option<Sample> {
        let blocks = position.must_block();
        if position.static_win().is_some() || blocks.is_some_and(|it| it.squares().len() < 2) {
            return None;
        }
        let choices = match blocks {
            Some(blocks) => blocks.attempts(),
            None => position.defences().map_or_else(|| position.candidates(), |it| it.squares),
        };
        let has_value =
            blocks.is_none() && win_by_fours(position, &mut self.unlimited.meter()).is_none();
        let (game, stones) = (self.games.len() as u32, position.history().len() as u16);
        let head = head_index(position) as u8;
        Some(Sample { game, stones, head, target: target(has_value), choices })
    }

    /// Adds the game to which the latest samples belong.
    pub fn end_game(&mut self, rules: Rules, moves: Vec<Square>) {
        self.games.push((rules, moves));
    }

    /// Returns the empty board of `rules`.
    pub fn empty_board(&mut self, rules: Rules) -> Position {
        self.empty_boards.entry(rules).or_insert_with(|| Position::new(&Game::new(rules))).clone()
    }

    /// Returns the number of different training positions, and the number of those that are new.
    pub fn count_positions(&mut self) -> (u64, u64) {
        self.positions.sort_unstable();
        self.positions.dedup_by_key(|&mut (key, _)| key);
        let new = self.positions.iter().filter(|&&(_, origin)| origin == Origin::NewGame);
        (self.positions.len() as u64, new.count() as u64)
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
