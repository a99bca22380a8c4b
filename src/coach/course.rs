//! A short course for someone who has never played gomoku or four in a row. Each step (lesson)
//! teaches one idea, which the learner shows by making moves.

use super::facts::{winning_points, with_turn};
use super::{Reason, describe, family};
use crate::engine::{Foul, Game, IllegalMove, Point, Rule, Rules, Side};

/// The idea that a lesson of the course teaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// Complete five in a row.
    Five,
    /// Block the opponent's four.
    Four,
    /// Turn an open three into an open four.
    OpenThree,
    /// Block the opponent's open three.
    BlockThree,
    /// Make a four and an open three with one move.
    FourThree,
    /// Make two open threes with one move.
    DoubleThree,
    /// Block an open three at the end that does not lose.
    WhichEnd,
    /// Find the point that is forbidden to X as the renju foul `.0`.
    Foul(Foul),
    /// Make a four that X is forbidden to block.
    Trap,
    /// Under gravity, make two threats side by side.
    Drop,
    /// Under gravity, make two threats, one on top of the other.
    Stack,
    /// Under gravity, leave the opponent without a safe move.
    SafeMoves,
}

impl Topic {
    /// Returns the board and the rule on which the topic is taught.
    pub fn rules(self) -> Rules {
        let on_nine = |rule| Rules::new(9, 9, 5, rule).unwrap_or_default();
        match self {
            Topic::Drop | Topic::Stack | Topic::SafeMoves => Rules::FOUR_IN_A_ROW,
            Topic::Foul(_) | Topic::Trap => on_nine(Rule::Renju),
            Topic::Five
            | Topic::Four
            | Topic::OpenThree
            | Topic::BlockThree
            | Topic::FourThree
            | Topic::DoubleThree
            | Topic::WhichEnd => on_nine(Rule::Freestyle),
        }
    }
}

/// One lesson of the course: a position and the moves that solve it.
pub struct Step {
    /// The word that identifies the lesson in the saved progress.
    pub name: &'static str,
    pub topic: Topic,
    /// The points of X's stones and of O's stones, separated by spaces.
    stones: [&'static str; 2],
    /// The correct first moves, separated by spaces.
    answers: &'static str,
}

const fn step(
    name: &'static str,
    topic: Topic,
    stones: [&'static str; 2],
    answers: &'static str,
) -> Step {
    Step { name, topic, stones, answers }
}

/// The lessons of the course, in the order in which they are taught.
pub static COURSE: [Step; 14] = [
    step("five", Topic::Five, ["c5 d5 e5 f5", "b5 d6 e6 e4"], "g5"),
    step("four", Topic::Four, ["c3 e4 f5 d6", "d4 e5 f6 g7"], "h8"),
    step("open-three", Topic::OpenThree, ["d5 e5 f5", "d6 e4 g7"], "c5 g5"),
    step("block-three", Topic::BlockThree, ["d5 f6 c3", "e4 e5 e6"], "e3 e7"),
    step("four-three", Topic::FourThree, ["c5 d5 e5 f6 f7", "b5 d6 e6 e4 c3"], "f5"),
    step("double-three", Topic::DoubleThree, ["d5 e5 f6 f7", "e6 d4 g7 e3"], "f5"),
    step("which-end", Topic::WhichEnd, ["d5 d6 f5 f4 c4", "e4 e5 e6 c7 d7"], "e7"),
    step("foul-three", Topic::Foul(Foul::DoubleThree), ["d5 e5 f6 f7", "e6 d4 g7 e3"], "f5"),
    step(
        "foul-four",
        Topic::Foul(Foul::DoubleFour),
        ["c5 d5 e5 f6 f7 f8", "b5 f9 e6 d6 e7 c4"],
        "f5",
    ),
    step("foul-six", Topic::Foul(Foul::Overline), ["b5 c5 d5 f5 g5", "c6 d4 f6 g4 e7"], "e5"),
    step("trap", Topic::Trap, ["d5 e5 f6 f7 b8 h1", "b1 c2 d3 e7 g8"], "e4"),
    step("drop", Topic::Drop, ["d1 e1", "d2 e2"], "c1 f1"),
    step("stack", Topic::Stack, ["d1 d3 e1 e2 e3 f1", "c1 d2 e4 f2 g1 g2"], "f3"),
    step(
        "safe-moves",
        Topic::SafeMoves,
        [
            "a1 a2 a3 b1 b5 b6 c4 c5 d1 d2 d4 d5 d6 e1 f2 f4 f5 g4",
            "a4 a5 a6 b2 b3 b4 c1 c2 c3 c6 d3 f1 f3 f6 g1 g2 g3 g5",
        ],
        "g6",
    ),
];

/// The course's response to the learner's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feedback {
    /// The move was correct and completes the exercise.
    Done,
    /// The move was correct, and the defender has replied on this point.
    GoOn(Point),
    /// The move was wrong and has not been played. The reason says what the move would do.
    Missed(Reason),
}

/// A lesson of the course that the learner is playing.
#[derive(Clone)]
pub struct Exercise {
    pub step: &'static Step,
    game: Game,
}

/// Parses a list of points that are separated by spaces.
fn points(list: &str) -> impl Iterator<Item = Point> {
    list.split(' ').filter_map(|point| point.parse().ok())
}

impl Exercise {
    pub fn new(step: &'static Step) -> Exercise {
        let rules = step.topic.rules();
        let sides = Side::BOTH.into_iter().zip(step.stones);
        let stones =
            Vec::from_iter(sides.flat_map(|(side, list)| points(list).map(move |it| (it, side))));
        let first = if step.topic == Topic::Trap { Side::O } else { Side::X };
        Exercise { step, game: Game::with_setup(rules, &stones, first).unwrap_or(Game::new(rules)) }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Returns the points that X may not play, even while it is O's turn.
    pub fn forbidden(&self) -> Vec<Point> {
        with_turn(&self.game, Side::X).forbidden().map(|(point, _)| point).collect()
    }

    /// Returns the moves that are correct now: the lesson's answers at first, and afterwards the
    /// moves that finish the win.
    pub fn answers(&self) -> Vec<Point> {
        let (game, side) = (&self.game, self.game.first());
        match winning_points(game, side) {
            _ if game.moves().is_empty() => points(self.step.answers).collect(),
            wins if wins.is_empty() => {
                let forks = family::of(game.rules()).forks(game, side);
                forks.into_iter().map(|(point, _)| point).collect()
            }
            wins => wins,
        }
    }

    /// Checks the learner's move, and plays a correct move and the reply to it. In a lesson about a
    /// foul, the correct point is forbidden, so it is accepted without being played.
    pub fn answer(&mut self, point: Point) -> Result<Feedback, IllegalMove> {
        let is_right = self.answers().contains(&point);
        if is_right && matches!(self.step.topic, Topic::Foul(_)) {
            return Ok(Feedback::Done);
        }
        self.game.check(point)?;
        if !is_right {
            return Ok(Feedback::Missed(describe(&self.game, point)));
        }
        let reply = family::of(self.game.rules()).course_reply(&self.game, point);
        self.game.play(point)?;
        match reply {
            Some(reply) => self.game.play(reply).map(|_| Feedback::GoOn(reply)),
            None => Ok(Feedback::Done),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::tactics::{Attack, forced_win};
    use crate::ai::threat::Threat;
    use crate::ai::{Stop, Thinker};
    use crate::coach::WinPattern;
    use crate::coach::facts::after;
    use crate::coach::family::testing::{forks, threat_at, win_pattern};
    use crate::coach::lines::{best, is_win, node_limits};

    #[test]
    fn each_step_shows_its_idea_and_can_be_played_to_its_end() {
        for step in &COURSE {
            let (mut exercise, name) = (Exercise::new(step), step.name);
            let (game, side) = (exercise.game().clone(), exercise.game().first());
            let is_lost = |point| {
                let reply = best(
                    &mut Thinker::new(1),
                    &after(&game, point).unwrap(),
                    &node_limits(100_000),
                    &Stop::default(),
                );
                is_win(reply.unwrap().score)
            };
            let shows_idea = |point: &Point| match step.topic {
                Topic::Five => game.would_win(*point, side),
                Topic::Four => game.would_win(*point, side.opponent()),
                Topic::OpenThree => threat_at(&game, *point, side) == Threat::OpenFour,
                Topic::FourThree => threat_at(&game, *point, side) == Threat::FourThree,
                Topic::DoubleThree => threat_at(&game, *point, side) == Threat::DoubleThree,
                Topic::BlockThree => forks(&after(&game, *point).unwrap(), Side::O).is_empty(),
                Topic::WhichEnd => {
                    forks(&after(&game, *point).unwrap(), Side::O).is_empty() && !is_lost(*point)
                }
                Topic::Foul(foul) => {
                    game.check(*point) == Err(IllegalMove::Forbidden(*point, foul))
                }
                Topic::Drop | Topic::Stack | Topic::SafeMoves => {
                    after(&game, *point).is_some_and(|later| {
                        let line = best(
                            &mut Thinker::new(1),
                            &later,
                            &node_limits(10_000),
                            &Stop::default(),
                        )
                        .unwrap();
                        matches!(
                            (
                                step.topic,
                                win_pattern(&later, &line.moves).filter(|_| line.moves.len() == 2)
                            ),
                            (Topic::Drop, Some(WinPattern::Fork(..)))
                                | (Topic::Stack, Some(WinPattern::Stack(_)))
                                | (Topic::SafeMoves, Some(WinPattern::NoSafeMove(_)))
                        )
                    })
                }
                Topic::Trap => forced_win(&game, Attack::Fours, 100)
                    .is_some_and(|it| it.len() == 3 && it[0] == *point),
            };
            let mut ideas = Vec::from_iter(
                game.rules().points().filter(|&it| game.stone(it).is_none()).filter(shows_idea),
            );
            ideas.sort();
            assert_eq!(ideas, exercise.answers(), "{name}");
            let wrong = game.legal_moves().find(|it| !ideas.contains(it)).unwrap();
            assert!(matches!(exercise.answer(wrong), Ok(Feedback::Missed(_))), "{name}");
            while exercise.answer(exercise.answers()[0]).unwrap() != Feedback::Done {}
            let is_attack = !matches!(
                step.topic,
                Topic::Four | Topic::BlockThree | Topic::WhichEnd | Topic::Foul(_)
            );
            assert_eq!(exercise.game().outcome().winner(), is_attack.then_some(side), "{name}");
        }
    }
}
