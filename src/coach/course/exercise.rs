//! One attempt at a drill of the course.

use super::chapter::Chapter;
use super::drill::{Drill, Goal};
use crate::ai::{Stop, Thinker};
use crate::coach::explanation::reason_for;
use crate::coach::facts::with_turn;
use crate::coach::{Answer, Attempt, Forbidden, Hint, HintStep, Why};
use crate::engine::{Game, IllegalMove, Point};

/// The longest line that answers a missed win. Of a longer line, only the reply is shown.
const MAX_PLIES_SHOWN: usize = 9;

/// A drill that the learner is playing.
#[derive(Clone)]
pub struct Exercise {
    pub drill: &'static Drill,
    attempt: Attempt,
}

impl Exercise {
    pub fn new(drill: &'static Drill) -> Exercise {
        let attempt = Attempt::of_drill(&drill.game, &drill.solution, drill.goal != Goal::Win);
        Exercise { drill, attempt }
    }

    pub fn game(&self) -> &Game {
        self.attempt.game()
    }

    /// Returns the forbidden points that the drill is about: the opponent's in a trap, and
    /// otherwise the learner's. In a drill whose goal is to find them, there are none to show.
    pub fn forbidden(&self) -> Vec<Point> {
        let learner = self.drill.game.turn();
        let is_trap = matches!(self.drill.chapter, Chapter::Traps | Chapter::TrapsForBoth);
        let game = with_turn(self.game(), if is_trap { learner.opponent() } else { learner });
        game.forbidden().map(|(point, _)| point).filter(|_| self.drill.goal != Goal::Foul).collect()
    }

    /// Returns the hint for the next move, or `None` once the game is won.
    pub fn hint(&self) -> Option<Hint> {
        let hint = self.attempt.hint()?;
        let Some(foul) = Forbidden::at(self.game(), hint.point) else { return Some(hint) };
        let reason = reason_for(self.game(), Why::Fouls(foul));
        Some(Hint { idea: reason, reason, ..hint })
    }

    /// Counts a request for a hint, and returns the step to show.
    pub fn next_hint_step(&mut self) -> HintStep {
        self.attempt.next_hint_step()
    }

    /// Checks the learner's move, and plays a right move and the reply to it. In a drill about a
    /// foul, the right point is forbidden, so it is accepted without being played.
    pub fn answer(&mut self, point: Point) -> Result<Answer, IllegalMove> {
        match self.drill.goal {
            Goal::Win | Goal::Defend => {
                let mut answer =
                    self.attempt.answer(&mut Thinker::new(0), point, &Stop::default())?;
                if let (Answer::Wrong { refutation }, Goal::Win) = (&mut answer, self.drill.goal)
                    && refutation.len() > MAX_PLIES_SHOWN
                {
                    refutation.truncate(1);
                }
                Ok(answer)
            }
            Goal::Foul if self.drill.solution.contains(&point) => Ok(Answer::Solved),
            Goal::Foul => self.game().check(point).map(|()| Answer::Wrong { refutation: vec![] }),
        }
    }
}
