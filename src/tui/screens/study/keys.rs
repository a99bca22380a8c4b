//! The keys of a study, and the menu that lists them.

use ratatui::layout::Rect;

use crate::coach::Question;
use crate::study::Command;
use crate::study::words::Wish;
use crate::tui::canvas::{Canvas, scrolled};
use crate::tui::input::{self, Input, cycle};

/// These two step even while the arrows move the cursor.
pub const BACK: Input = Input::Char(',');
pub const FORWARD: Input = Input::Char('.');
pub const PREVIOUS_BRANCH: Input = Input::Char('[');
pub const NEXT_BRANCH: Input = Input::Char(']');
pub const PREVIOUS_FORK: Input = Input::Char('<');
pub const NEXT_FORK: Input = Input::Char('>');
pub const COMMENT: Input = Input::Char(';');
pub const READ: Input = Input::Char('"');
pub const LABEL: Input = Input::Char('@');
pub const MARK: Input = Input::Char('*');
pub const EDITOR: Input = Input::Char('&');
pub const EXPLORER: Input = Input::Char('%');
pub const DELETE: Input = Input::Char('d');
const PROMOTE: Input = Input::Char('^');
const FOURS: Input = Input::Char('f');
const THREATS: Input = Input::Char('!');
const DEFENCES: Input = Input::Char('b');
const COPY_MOVES: Input = Input::Char('y');
const COPY_POSITION: Input = Input::Char('$');

const ITEMS: [(Input, &str); 24] = [
    (FOURS, "study.menu.fours"),
    (THREATS, "study.menu.threats"),
    (DEFENCES, "study.menu.defences"),
    (input::ANALYSIS, "study.menu.analysis"),
    (EXPLORER, "study.menu.explorer"),
    (EDITOR, "study.menu.editor"),
    (input::NEW, "study.menu.play_on"),
    (COMMENT, "study.menu.comment"),
    (LABEL, "study.menu.label"),
    (MARK, "study.menu.mark"),
    (PROMOTE, "study.menu.promote"),
    (DELETE, "study.menu.delete"),
    (input::UNDO, "study.menu.undo"),
    (NEXT_BRANCH, "study.menu.branch"),
    (NEXT_FORK, "study.menu.fork"),
    (COPY_MOVES, "study.menu.copy_moves"),
    (COPY_POSITION, "study.menu.copy_position"),
    (input::EXPORT, "screen.menu.export"),
    (input::OPEN, "screen.menu.open"),
    (input::GAMES, "study.menu.studies"),
    (input::NUMBERS, "study.menu.numbers"),
    (READ, "study.menu.read"),
    (input::HINT, "study.menu.best"),
    (input::MOVE_NOW, "study.menu.computer"),
];

/// What a key does, if a typed word does the same.
pub fn wish(input: Input) -> Option<Wish> {
    Some(match input {
        PROMOTE => Wish::Do(Command::Promote),
        DELETE | Input::Delete => Wish::Do(Command::Delete),
        input::UNDO => Wish::Do(Command::Undo),
        input::REDO => Wish::Do(Command::Redo),
        FOURS => Wish::Ask(Question::Fours),
        THREATS => Wish::Ask(Question::Threats),
        DEFENCES => Wish::Ask(Question::Defences),
        input::ANALYSIS => Wish::Analyse,
        EXPLORER => Wish::Explore,
        EDITOR => Wish::OpenEditor,
        COPY_MOVES => Wish::CopyMoves,
        COPY_POSITION => Wish::CopyPosition,
        input::EXPORT => Wish::Export("study.sgf".to_owned()),
        input::GAMES => Wish::Studies,
        input::HELP => Wish::Help,
        _ => return None,
    })
}

#[derive(Default)]
pub struct Menu {
    /// While it is open.
    chosen: Option<usize>,
    first_row: usize,
}

impl Menu {
    pub fn is_open(&self) -> bool {
        self.chosen.is_some()
    }

    /// Gives back what is left for the screen to do, and is then closed.
    pub fn handle(&mut self, input: Input) -> Option<Input> {
        let Some(chosen) = self.chosen.take() else {
            self.chosen = (input == Input::Tab).then_some(0);
            return self.chosen.is_none().then_some(input);
        };
        self.chosen = Some(match input {
            Input::Tab | Input::Esc => return None,
            Input::Enter => return Some(ITEMS[chosen].0),
            Input::Row(index) => return ITEMS.get(index).map(|item| item.0),
            Input::Up => cycle(chosen, -1, ITEMS.len()),
            Input::Down => cycle(chosen, 1, ITEMS.len()),
            _ if let Some(rows) = input.rows(10) => {
                chosen.saturating_add_signed(rows).min(ITEMS.len() - 1)
            }
            _ => return Some(input),
        });
        None
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.panel(area, canvas.lang.get("screen.panel.menu"), true);
        let rows = usize::from(inside.height);
        self.first_row = scrolled(self.first_row, self.chosen.unwrap_or(0), rows, ITEMS.len());
        for ((index, (key, label)), place) in
            ITEMS.into_iter().enumerate().skip(self.first_row).zip(inside.rows())
        {
            canvas.button(
                place,
                index,
                canvas.lang.get(label),
                &key.name(),
                self.chosen == Some(index),
            );
        }
        if self.first_row + rows < ITEMS.len() {
            canvas.more(area);
            canvas.targets.push((Rect { y: area.bottom() - 1, height: 1, ..area }, Input::End));
        }
    }
}
