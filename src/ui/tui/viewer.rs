//! Steps through a tree of moves, with a cursor for trying other moves.
//!
//! Left and right step through the moves until up, down or Enter shows the cursor. They then move
//! the cursor. Stepping by any other key, except undo and redo, hides the cursor again.

use super::board::Board;
use super::footer::{self, KeyHint};
use super::input::Input;
use crate::engine::Point;
use crate::engine::tree::Tree;
use crate::ui::actions::Action;

pub struct Viewer {
    pub tree: Tree,
    pub board: Board,
    pub has_cursor: bool,
}

impl Viewer {
    pub fn new(tree: Tree) -> Viewer {
        Viewer { board: Board::at_last_move(tree.game()), tree, has_cursor: false }
    }

    /// Steps through the moves or moves the cursor, and returns the point that the input plays, if
    /// any. `Err` returns an input that does none of these.
    pub fn handle(&mut self, input: Input) -> Result<Option<Point>, Input> {
        let moves_cursor = self.has_cursor && matches!(input, Input::Left | Input::Right);
        if let Some(depth) = input.step_from(self.tree.depth()).filter(|_| !moves_cursor) {
            let before = self.tree.cursor();
            // Home also returns from any tried moves to the game's own line.
            if input == Input::Home {
                self.tree.go_to_main(0)
            } else {
                self.tree.go_to(depth)
            }
            let is_undo_or_redo = matches!(input, Input::Do(Action::Undo | Action::Redo));
            if is_undo_or_redo && self.tree.cursor() == before {
                return Err(input);
            }
            self.has_cursor &= is_undo_or_redo;
            if !self.has_cursor {
                self.board.cursor = Board::at_last_move(self.tree.game()).cursor;
            }
            return Ok(None);
        }
        let shows_cursor =
            !self.has_cursor && matches!(input, Input::Up | Input::Down | Input::Enter);
        self.has_cursor |= shows_cursor;
        if shows_cursor && input == Input::Enter {
            return Ok(None);
        }
        let handled = self.board.handle(input, self.tree.game());
        handled.or_else(|input| if shows_cursor { Ok(None) } else { Err(input) })
    }

    /// Returns the footer's first keys. `enter` says what playing a move does on this screen.
    pub fn hints(&self, enter: KeyHint) -> Vec<KeyHint> {
        match self.has_cursor {
            true => vec![footer::MOVE, enter, footer::key(Action::Undo)],
            false if self.tree.depth() == 0 && self.tree.moves_ahead().next().is_none() => {
                vec![enter]
            }
            false => vec![footer::STEP, footer::JUMP, enter],
        }
    }
}
