//! One try at a puzzle, move by move.

use super::Puzzle;
use crate::ai::{Proof, Score, Stop, Thinker};
use crate::coach::facts::after;
use crate::coach::lines::{best, counted, played_out};
use crate::engine::{Game, IllegalMove, Point};

/// The search that a move off the stored solution gets to prove itself: a second or two.
const NODES_TO_PROVE: u64 = 1_500_000;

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
                let Some(defence) = best(thinker, &later, &counted(NODES_TO_PROVE), stop) else {
                    return Ok(Answer::Wrong { refutation: Vec::new() });
                };
                let moves = played_out(thinker, &later, &defence, stop);
                if !matches!(defence.score, Score::Proven(Proof::Loss { .. })) {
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
