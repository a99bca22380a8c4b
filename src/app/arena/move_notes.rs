//! Collects the time and the score of each move of a game, for the comments of its record.

use std::time::Duration;

use crate::app::computer::ComputerReply;
use crate::gomocup::Assessment;
use crate::record::Record;

/// The thinking behind one move.
#[derive(Default)]
struct Thinking {
    time: Duration,
    assessment: Assessment,
}

impl Thinking {
    fn comment(&self) -> String {
        let parts = [
            Some(format!("time {:.1} ms", self.time.as_secs_f64() * 1000.0)),
            self.assessment.score.as_ref().map(|score| format!("score {score}")),
            self.assessment.depth.map(|depth| format!("depth {depth}")),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(", ")
    }
}

/// The thinking behind each move that the players have made.
#[derive(Default)]
pub struct MoveNotes {
    /// The number of each move, with the thinking behind it.
    moves: Vec<(usize, Thinking)>,
    /// Each seat's thinking since its last move. A step of an opening rule may place no stone.
    pending: [Thinking; 2],
}

impl MoveNotes {
    /// Notes a reply. `number` is the number of the move that it made, if it made one.
    pub fn add(&mut self, reply: &ComputerReply, number: Option<usize>) {
        let pending = &mut self.pending[reply.seat.index()];
        if let Some(took) = reply.took {
            *pending = Thinking { time: pending.time + took, assessment: reply.assessment.clone() };
        }
        self.moves.extend(number.map(|number| (number, std::mem::take(pending))));
    }

    /// Gives each noted move of `record` its comment.
    pub fn write_to(&self, record: &mut Record) {
        let mut tree = record.tree();
        for (number, thinking) in &self.moves {
            tree.go_to(*number);
            tree.notes_mut().add_line(&thinking.comment());
        }
        tree.go_to(record.game.moves().len());
        record.annotated = Some(tree);
    }
}
