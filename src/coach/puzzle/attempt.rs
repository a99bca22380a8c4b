//! One attempt at a puzzle or at a drill of the course, checked move by move.

use super::{Puzzle, Theme};
use crate::ai::{Proof, Score, Stop, Thinker};
use crate::coach::defence::test_defences;
use crate::coach::explanation::played_out;
use crate::coach::facts::after;
use crate::coach::lines::{Outlook, best, is_loss, is_win, node_limits};
use crate::coach::{Hint, HintStep, family};
use crate::engine::{Game, IllegalMove, Point};

/// The node limits of the successive searches for the win that refutes a wrong defence.
const NODES_TO_REFUTE: [u64; 2] = [15_000, 1_000_000];
/// The node limit of the search for a reply in a drill. A drill's win is short, so this is enough
/// to find any other that is as fast.
const NODES_IN_A_DRILL: u64 = 40_000;

/// A puzzle that a person is solving.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// The position that the attempt has reached.
    game: Game,
    theme: Theme,
    /// For a win, the rest of a winning line from `game`. For a defence, the moves that stop the
    /// opponent's win.
    solution: Vec<Point>,
    /// True accepts only a win that is as fast as the solution.
    is_drill: bool,
    /// The last step shown of the hint for the next move.
    hinted: Option<HintStep>,
}

/// The result of one move in a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The move wins the game, or is a defence that holds.
    Solved,
    /// The move keeps the win. The move and `reply`, the longest defence, have been played.
    Right { reply: Point },
    /// The move does not solve the puzzle, and has not been played. `refutation` is the best play
    /// after the move. It runs to the winning stone if either side is proven to win, and is empty
    /// if the move ends the game.
    Wrong { refutation: Vec<Point> },
}

impl Attempt {
    pub fn new(puzzle: &Puzzle) -> Attempt {
        Attempt {
            game: puzzle.game.clone(),
            theme: puzzle.theme,
            solution: puzzle.solution.clone(),
            is_drill: false,
            hinted: None,
        }
    }

    /// Starts a drill of the course, whose solution means the same as a puzzle's.
    pub(in crate::coach) fn of_drill(game: &Game, solution: &[Point], is_defence: bool) -> Attempt {
        let theme = if is_defence { Theme::Defend } else { Theme::Threats };
        Attempt {
            game: game.clone(),
            theme,
            solution: solution.to_vec(),
            is_drill: true,
            hinted: None,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Returns the rest of the winning line, or for a defence the moves that hold.
    pub fn solution(&self) -> &[Point] {
        &self.solution
    }

    /// Returns the hint for a correct move in the current position, or `None` once the game is won.
    pub fn hint(&self) -> Option<Hint> {
        Some(Hint::for_move(&self.game, *self.solution.first()?, self.theme.is_defence()))
    }

    /// Counts a request for a hint, and returns the step to show. Each move starts from the first.
    pub fn next_hint_step(&mut self) -> HintStep {
        *self.hinted.insert(HintStep::after(self.hinted))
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
                let defence = match self.is_drill {
                    true => best(thinker, &later, &node_limits(NODES_IN_A_DRILL), stop),
                    false => family::of(later.rules()).puzzle_reply(thinker, &later, stop),
                };
                let Some(defence) = defence else {
                    return Ok(Answer::Wrong { refutation: Vec::new() });
                };
                let is_lost = is_loss(defence.score);
                let moves = played_out(thinker, &later, &defence.into(), stop);
                if !is_lost || (self.is_drill && moves.len() >= self.solution.len()) {
                    return Ok(Answer::Wrong { refutation: moves });
                }
                moves
            }
        };
        let defended = continuation.first().and_then(|&reply| Some((reply, after(&later, reply)?)));
        let (reply, game) = defended.ok_or(IllegalMove::GameOver)?;
        (self.game, self.solution, self.hinted) = (game, continuation[1..].to_vec(), None);
        Ok(Answer::Right { reply })
    }

    /// Checks a defence on `point`, which leads to `later`. A built-in puzzle lists every move that
    /// holds. A puzzle from the person's own game does not, so other moves are searched.
    fn defend(&mut self, thinker: &mut Thinker, point: Point, later: Game, stop: &Stop) -> Answer {
        let win = match self.theme {
            _ if self.solution.contains(&point) => None,
            Theme::Slip => {
                let defence = test_defences(thinker, &self.game, &[point], stop).pop();
                defence.filter(|it| !it.holds()).and_then(|it| it.answer).map(Outlook::from)
            }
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
