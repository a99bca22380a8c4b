//! Puzzles under gravity, where every move's exact value is known.

use super::facts::finale;
use super::lines::completed;
use crate::ai::{Level, Line, Proof, Score, Stop, Thinker};
use crate::coach::facts::winning_points;
use crate::coach::family::miner::{Candidate, Miner};
use crate::coach::lines::{counted, is_loss, is_win, opponent_threat};
use crate::coach::{Finale, Theme};
use crate::engine::{Game, Point, Rules};

const FEWEST_DISCS: usize = 10;
const NODES_TO_SOLVE: u64 = 1_000_000;
/// The most plies of a win, and of the loss after a wrong defence.
const LONGEST: u32 = 13;
const LONGEST_THREAT: usize = 7;
const FEWEST_CHOICES: usize = 3;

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
        peers: &[Candidate],
        is_new: &mut dyn FnMut(&Game) -> bool,
        thinker: &mut Thinker,
        stop: &Stop,
    ) -> Option<Candidate> {
        let positions = (FEWEST_DISCS..game.moves().len()).rev().map(|index| game.after(index));
        let mut found =
            Vec::from_iter(positions.filter_map(|position| puzzle(position, thinker, stop)));
        found.retain(|puzzle| wanted.contains(&puzzle.theme));
        let kind = |puzzle: &Candidate| (puzzle.theme, puzzle.solution.len());
        found.sort_by_key(|puzzle| peers.iter().filter(|peer| kind(peer) == kind(puzzle)).count());
        found.into_iter().find(|puzzle| is_new(&puzzle.game))
    }
}

/// The theme that a winning line shows.
fn theme_of(game: &Game, solution: &[Point]) -> Option<Theme> {
    finale(game, solution).map(|finale| match finale {
        Finale::Fork(..) => Theme::Fork,
        Finale::Stack(_) => Theme::Stack,
        Finale::NoSafeMove(_) => Theme::Zugzwang,
    })
}

/// One move alone wins, or one alone does not lose.
fn puzzle(game: Game, thinker: &mut Thinker, stop: &Stop) -> Option<Candidate> {
    let (side, choices) = (game.to_move()?, game.legal_moves().count());
    let is_forced = [side, side.opponent()].iter().any(|&it| !winning_points(&game, it).is_empty());
    if is_forced || choices < FEWEST_CHOICES {
        return None;
    }
    let lines = thinker.analyse(&game, choices, &counted(NODES_TO_SOLVE), stop, &mut |_| ());
    let is_exact =
        |line: &Line| line.score.is_proven() && line.depth as usize == game.free_points();
    let [best, second, ..] = &lines[..] else { return None };
    match (best.score, second.score) {
        _ if !lines.iter().all(is_exact) => None,
        (Score::Proven(Proof::Win { plies: ..=LONGEST }), other) if !is_win(other) => {
            let solution = completed(thinker, &game, &best.clone().into(), stop);
            let theme = theme_of(&game, &solution)?;
            Some(Candidate { game, solution, theme })
        }
        (holding, Score::Proven(Proof::Loss { plies: 4..=LONGEST })) if !is_loss(holding) => {
            let is_fair = (1..=LONGEST_THREAT).contains(&opponent_threat(&game, completed).len());
            is_fair.then_some(Candidate { game, solution: vec![best.point], theme: Theme::Defend })
        }
        _ => None,
    }
}
