//! One try at a puzzle, move by move.

use super::{Puzzle, Theme};
use crate::ai::{Proof, Score, Stop, Thinker};
use crate::coach::defence::test_defences;
use crate::coach::explanation::played_out;
use crate::coach::facts::after;
use crate::coach::family;
use crate::coach::lines::{Outlook, best, counted, is_loss, is_win};
use crate::engine::{Game, IllegalMove, Point};

/// The node limits of the successive searches for the win that refutes a wrong defence.
const NODES_TO_REFUTE: [u64; 2] = [15_000, 1_000_000];

#[derive(Clone, Debug)]
pub struct Attempt {
    game: Game,
    theme: Theme,
    /// The rest of a winning line from `game`, or the moves that hold.
    solution: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Solved,
    /// The move still wins. It and the longest defence to it have been played.
    Right {
        reply: Point,
    },
    /// The move, which has not been played, loses or shows no win. This is the best play after it.
    /// There is none after a move that only looks lost, in a defence of the person's own.
    Wrong {
        refutation: Vec<Point>,
    },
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

    pub fn solution(&self) -> &[Point] {
        &self.solution
    }

    pub fn next_move(&self) -> Option<Point> {
        self.solution.first().copied()
    }

    /// Accepts any move that is proven to win, not only the stored one, and any that holds.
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
        let sequel = match self.solution.split_first() {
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
        let defended = sequel.first().and_then(|&reply| Some((reply, after(&later, reply)?)));
        let (reply, game) = defended.ok_or(IllegalMove::GameOver)?;
        (self.game, self.solution) = (game, sequel[1..].to_vec());
        Ok(Answer::Right { reply })
    }

    /// In a puzzle of the person's own, nothing is known of the other moves until they are tried.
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

/// The start of a win that mining has proven, as far as a short search finds it again.
fn known_win(thinker: &mut Thinker, game: &Game, stop: &Stop) -> Outlook {
    let win = NODES_TO_REFUTE
        .into_iter()
        .find_map(|nodes| best(thinker, game, &counted(nodes), stop).filter(|it| is_win(it.score)));
    let score = Score::Proven(Proof::Win { plies: u32::MAX });
    win.map_or(Outlook { score, moves: Vec::new() }, Outlook::from)
}
