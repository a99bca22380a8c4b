//! Finds puzzles under gravity, where the solver gives every move's exact value.

use super::facts::win_pattern;
use super::lines::completed;
use crate::ai::{Level, Line, Proof, Score, Stop, Thinker};
use crate::coach::facts::winning_points;
use crate::coach::family::miner::{Candidate, Miner};
use crate::coach::lines::{is_loss, is_win, node_limits, opponent_threat};
use crate::coach::{Theme, WinPattern};
use crate::engine::{Game, Point, Rules};

/// The minimum number of discs on the board in a puzzle.
const MIN_DISCS: usize = 10;
/// The node limit for solving all the moves of one position.
const NODES_TO_SOLVE: u64 = 1_000_000;
/// The maximum number of plies in a puzzle's win, and in the loss after a wrong defence.
const MAX_PLIES: u32 = 13;
/// The maximum number of plies in the threat that a defence puzzle must stop.
const MAX_THREAT_PLIES: usize = 7;
/// The minimum number of legal moves in a puzzle.
const MIN_CHOICES: usize = 3;

/// The `Miner` for gravity.
pub struct GravityMiner;

impl Miner for GravityMiner {
    fn level(&self, _rules: Rules, _theme: Theme) -> Level {
        Level::Hard
    }

    fn is_opening_move(&self, _rules: Rules, _point: Point) -> bool {
        true
    }

    fn teaches(&self, theme: Theme, game: &Game, solution: &[Point]) -> bool {
        theme_of(game, solution) == Some(theme)
    }

    fn find(
        &self,
        game: &Game,
        wanted: &[Theme],
        mined: &[Candidate],
        is_new: &mut dyn FnMut(&Game) -> bool,
        thinker: &mut Thinker,
        stop: &Stop,
    ) -> Option<Candidate> {
        let positions = (MIN_DISCS..game.moves().len()).rev().map(|index| game.after(index));
        let mut found =
            Vec::from_iter(positions.filter_map(|position| puzzle(position, thinker, stop)));
        found.retain(|puzzle| wanted.contains(&puzzle.theme));
        let kind = |puzzle: &Candidate| (puzzle.theme, puzzle.solution.len());
        found.sort_by_key(|puzzle| mined.iter().filter(|it| kind(it) == kind(puzzle)).count());
        found.into_iter().find(|puzzle| is_new(&puzzle.game))
    }
}

/// Returns the theme that a winning line shows, or `None` if no pattern decides the line.
fn theme_of(game: &Game, solution: &[Point]) -> Option<Theme> {
    win_pattern(game, solution).map(|pattern| match pattern {
        WinPattern::Fork(..) => Theme::Fork,
        WinPattern::Stack(_) => Theme::Stack,
        WinPattern::NoSafeMove(_) => Theme::Zugzwang,
    })
}

/// Makes a puzzle of the position if exactly one move wins, or exactly one move does not lose.
fn puzzle(game: Game, thinker: &mut Thinker, stop: &Stop) -> Option<Candidate> {
    let (side, choices) = (game.to_move()?, game.legal_moves().count());
    let is_forced = [side, side.opponent()].iter().any(|&it| !winning_points(&game, it).is_empty());
    if is_forced || choices < MIN_CHOICES {
        return None;
    }
    let lines = thinker.likely_best(&game, choices, &node_limits(NODES_TO_SOLVE), stop);
    let is_exact =
        |line: &Line| line.score.is_proven() && line.depth as usize == game.free_points();
    let [best, second, ..] = &lines[..] else { return None };
    match (best.score, second.score) {
        _ if !lines.iter().all(is_exact) => None,
        (Score::Proven(Proof::Win { plies: ..=MAX_PLIES }), other) if !is_win(other) => {
            let solution = completed(thinker, &game, &best.clone().into(), stop);
            let theme = theme_of(&game, &solution)?;
            Some(Candidate { game, solution, theme })
        }
        (holding, Score::Proven(Proof::Loss { plies: 4..=MAX_PLIES })) if !is_loss(holding) => {
            let is_fair = (1..=MAX_THREAT_PLIES).contains(&opponent_threat(&game, completed).len());
            is_fair.then_some(Candidate { game, solution: vec![best.point], theme: Theme::Defend })
        }
        _ => None,
    }
}
