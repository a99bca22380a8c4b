//! The running score of the same players on the same board.

use super::Session;
use crate::engine::{Game, Outcome};

#[derive(Clone, Debug, Default)]
pub struct RunningScore {
    /// X's wins, draws and O's wins in earlier games.
    earlier: [u32; 3],
    /// The game on the board, if it was over before these players sat down to it.
    inherited: Option<Game>,
}

impl RunningScore {
    /// The score as `session` begins, after these results.
    pub fn new(earlier: [u32; 3], session: &Session) -> RunningScore {
        let game = session.game();
        RunningScore { earlier, inherited: game.to_move().is_none().then(|| game.clone()) }
    }

    /// X's wins, draws and O's wins. The game on the board counts, so undo takes a result back.
    pub fn with(&self, session: &Session) -> [u32; 3] {
        let (mut score, game) = (self.earlier, session.game());
        match game.outcome() {
            _ if session.viewed().is_some() || self.inherited.as_ref() == Some(game) => {}
            Outcome::Continue => {}
            Outcome::Draw => score[1] += 1,
            Outcome::Win { side, .. } => score[2 * side.index()] += 1,
        }
        score
    }
}
