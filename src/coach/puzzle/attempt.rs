//! One attempt at a puzzle, checked move by move.

use super::{Puzzle, Theme};
use crate::ai::{Proof, Score, Stop, Thinker};
use crate::coach::defence::test_defences;
use crate::coach::explanation::played_out;
use crate::coach::facts::after;
use crate::coach::family;
use crate::coach::lines::{Outlook, best, is_loss, is_win, node_limits};
use crate::engine::{Game, IllegalMove, Point};

/// The node limits of the successive searches for the win that refutes a wrong defence.
const NODES_TO_REFUTE: [u64; 2] = [15_000, 1_000_000];

/// A puzzle that a person is solving.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// The position that the attempt has reached.
    game: Game,
    theme: Theme,
    /// For a win, the rest of a winning line from `game`. For a defence, the moves that stop the
    /// opponent's win.
    solution: Vec<Point>,
}

/// The result of one move in a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The move wins the game, or is a defence that holds.
    Solved,
    /// The move keeps the win. The move and `reply`, the longest defence, have been played.
    Right { reply: Point },
    /// The move loses or is not proven to win, and has not been played. `refutation` is the best
    /// play after the move. It is empty if the move ends the game, or only looks lost in a defence
    /// puzzle from the person's own game.
    Wrong { refutation: Vec<Point> },
}

impl Attempt {
    pub fn new(puzzle: &Puzzle) -> Attempt {
        Attempt {
            game: puzzle.game.clone(),
            theme: puzzle.theme,
            solution: puzzle.solution.clone(),
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Returns the rest of the winning line, or for a defence the moves that hold.
    pub fn solution(&self) -> &[Point] {
        &self.solution
    }

    /// Returns a correct move in the current position, or `None` once the game is won.
    pub fn next_move(&self) -> Option<Point> {
        self.solution.first().copied()
    }

    /// Checks the person's move, and plays the move if it is correct. Any move that is proven to
    /// win and any defence that holds is correct, even if it is not the stored solution.
    pub fn answer(
        &mut self,
        thinker: &mut Thinker,
        point: Point,
        stop: &Stop,
    ) -> Result<Answer, IllegalMove> {
        let mut later = self.game.clone();
        if later.play(point)?.winner().is_some() {
            (self.game, self.solution) = (later, Vec::new());
            return Ok(Answer::Solved);
        }
        if self.theme.is_defence() {
            return Ok(self.defend(thinker, point, later, stop));
        }
        let continuation = match self.solution.split_first() {
            Some((&stored, rest)) if stored == point && !rest.is_empty() => rest.to_vec(),
            _ => {
                let family = family::of(later.rules());
                let Some(defence) = family.puzzle_reply(thinker, &later, stop) else {
                    return Ok(Answer::Wrong { refutation: Vec::new() });
                };
                let is_lost = is_loss(defence.score);
                let moves = played_out(thinker, &later, &defence.into(), stop);
                if !is_lost {
                    return Ok(Answer::Wrong { refutation: moves });
                }
                moves
            }
        };
        let defended = continuation.first().and_then(|&reply| Some((reply, after(&later, reply)?)));
        let (reply, game) = defended.ok_or(IllegalMove::GameOver)?;
        (self.game, self.solution) = (game, continuation[1..].to_vec());
        Ok(Answer::Right { reply })
    }

    /// Checks a defence on `point`, which leads to `later`. A built-in puzzle lists every move that
    /// holds. A puzzle from the person's own game does not, so other moves are searched.
    fn defend(&mut self, thinker: &mut Thinker, point: Point, later: Game, stop: &Stop) -> Answer {
        let win = match self.theme {
            _ if self.solution.contains(&point) => None,
            Theme::Slip => match test_defences(thinker, &self.game, &[point], stop).pop() {
                Some(it) if it.is_doubtful() => return Answer::Wrong { refutation: Vec::new() },
                defence => defence.and_then(|it| it.refutation().cloned()).map(Outlook::from),
            },
            _ => Some(known_win(thinker, &later, stop)),
        };
        if let Some(win) = win {
            return Answer::Wrong { refutation: played_out(thinker, &later, &win, stop) };
        }
        if self.theme == Theme::Slip {
            self.solution = vec![point];
        }
        self.game = later;
        Answer::Solved
    }
}

/// Searches again for a win that mining has proven. The result is always scored as a win, but has
/// no moves if the searches do not find the win.
fn known_win(thinker: &mut Thinker, game: &Game, stop: &Stop) -> Outlook {
    let win = NODES_TO_REFUTE.into_iter().find_map(|nodes| {
        best(thinker, game, &node_limits(nodes), stop).filter(|it| is_win(it.score))
    });
    let score = Score::Proven(Proof::Win { plies: u32::MAX });
    win.map_or(Outlook { score, moves: Vec::new() }, Outlook::from)
}
