//! One try at a puzzle, move by move.

use super::Puzzle;
use crate::ai::tactics::{Attack, forced_win};
use crate::ai::{Line, Stop, Thinker};
use crate::coach::facts::after;
use crate::coach::lines::{best, counted, is_loss, played_out};
use crate::engine::{Game, IllegalMove, Point};

/// The search that a move off the stored solution gets, and a longer one while it may yet win.
const FIRST_LOOK: u64 = 150_000;
const NODES_TO_PROVE: u64 = 2_000_000;
const NODES_TO_SUSPECT: u64 = 30_000;
/// A defence with worse chances than these may be lost.
const SHAKY: f32 = 0.2;

#[derive(Clone, Debug)]
pub struct Attempt {
    game: Game,
    /// The rest of a winning line from `game`.
    solution: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Solved,
    /// The move still wins. It and the longest defence to it have been played.
    Right {
        reply: Point,
    },
    /// No win shows after the move, which has not been played. This is the best play after it.
    Wrong {
        refutation: Vec<Point>,
    },
}

impl Attempt {
    pub fn new(puzzle: &Puzzle) -> Attempt {
        Attempt { game: puzzle.game.clone(), solution: puzzle.solution.clone() }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn solution(&self) -> &[Point] {
        &self.solution
    }

    pub fn next_move(&self) -> Option<Point> {
        self.solution.first().copied()
    }

    /// Accepts any move that is proven to win, not only the stored one.
    pub fn answer(
        &mut self,
        thinker: &mut Thinker,
        point: Point,
        stop: &Stop,
    ) -> Result<Answer, IllegalMove> {
        let mut later = self.game.clone();
        if later.play(point)?.winner().is_some() {
            *self = Attempt { game: later, solution: Vec::new() };
            return Ok(Answer::Solved);
        }
        let sequel = match self.solution.split_first() {
            Some((&stored, rest)) if stored == point && !rest.is_empty() => rest.to_vec(),
            _ => {
                let Some(defence) = best_defence(thinker, &later, stop) else {
                    return Ok(Answer::Wrong { refutation: Vec::new() });
                };
                let is_lost = is_loss(defence.score);
                let moves = played_out(thinker, &later, &defence.into(), None, stop);
                if !is_lost {
                    return Ok(Answer::Wrong { refutation: moves });
                }
                moves
            }
        };
        let defended = sequel.first().and_then(|&reply| Some((reply, after(&later, reply)?)));
        let (reply, game) = defended.ok_or(IllegalMove::GameOver)?;
        *self = Attempt { game, solution: sequel[1..].to_vec() };
        Ok(Answer::Right { reply })
    }
}

/// Most wrong moves plainly fail, and the person should not wait long to be told.
fn best_defence(thinker: &mut Thinker, game: &Game, stop: &Stop) -> Option<Line> {
    let first = best(thinker, game, &counted(FIRST_LOOK), stop)?;
    let is_beaten = || {
        after(game, first.point)
            .is_some_and(|later| forced_win(&later, Attack::Threats, NODES_TO_SUSPECT).is_some())
    };
    if !first.score.is_proven() && (first.score.chance() < SHAKY || is_beaten()) {
        return best(thinker, game, &counted(NODES_TO_PROVE), stop);
    }
    Some(first)
}
