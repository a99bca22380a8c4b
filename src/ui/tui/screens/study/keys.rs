//! The keys of a study, and the menu that lists them.

use ratatui::layout::Rect;

use crate::app::study::Command;
use crate::app::study::words::StudyCommand;
use crate::coach::Question;
use crate::engine::Move;
use crate::ui::tui::canvas::{Canvas, scrolled};
use crate::ui::tui::input::{self, Input, cycle};

/// These two step even while the arrows move the cursor.
pub const BACK: Input = Input::Char(',');
pub const FORWARD: Input = Input::Char('.');
pub const PREVIOUS_BRANCH: Input = Input::Char('[');
pub const NEXT_BRANCH: Input = Input::Char(']');
pub const PREVIOUS_FORK: Input = Input::Char('<');
pub const NEXT_FORK: Input = Input::Char('>');
pub const COMMENT: Input = Input::Char(';');
pub use crate::ui::tui::input::READ;
pub const LABEL: Input = Input::Char('@');
pub const MARK: Input = Input::Char('*');
pub const EDITOR: Input = Input::Char('$');
pub const EXPLORER: Input = Input::Char('%');
pub const DELETE: Input = Input::Char('d');
const PROMOTE: Input = Input::Char('^');
const WIN_BY_FOURS: Input = Input::Char('f');
const WIN_BY_THREATS: Input = Input::Char('!');
const DEFENCES: Input = input::THREATS;

/// What the menu leaves for the screen to do.
pub enum Pick {
    Key(Input),
    /// Too rare to have a key.
    Keyless(StudyCommand),
}

const ITEMS: [(Pick, &str); 24] = [
    (Pick::Key(WIN_BY_FOURS), "study.menu.fours"),
    (Pick::Key(WIN_BY_THREATS), "study.menu.threats"),
    (Pick::Key(DEFENCES), "study.menu.defences"),
    (Pick::Key(input::ANALYSIS), "study.menu.analysis"),
    (Pick::Key(EXPLORER), "study.menu.explorer"),
    (Pick::Key(EDITOR), "study.menu.editor"),
    (Pick::Key(input::NEW), "study.menu.play_on"),
    (Pick::Key(COMMENT), "study.menu.comment"),
    (Pick::Key(LABEL), "study.menu.label"),
    (Pick::Key(MARK), "study.menu.mark"),
    (Pick::Key(PROMOTE), "study.menu.promote"),
    (Pick::Key(DELETE), "study.menu.delete"),
    (Pick::Key(input::UNDO), "study.menu.undo"),
    (Pick::Key(NEXT_BRANCH), "study.menu.branch"),
    (Pick::Key(NEXT_FORK), "study.menu.fork"),
    (Pick::Keyless(StudyCommand::CopyMoves), "study.menu.copy_moves"),
    (Pick::Keyless(StudyCommand::CopyPosition), "study.menu.copy_position"),
    (Pick::Key(input::EXPORT), "screen.menu.export"),
    (Pick::Key(input::OPEN), "screen.menu.open"),
    (Pick::Key(input::GAMES), "study.menu.studies"),
    (Pick::Key(input::NUMBERS), "study.menu.numbers"),
    (Pick::Key(READ), "study.menu.read"),
    (Pick::Key(input::HINT), "study.menu.best"),
    (Pick::Key(input::MOVE_NOW), "study.menu.computer"),
];

/// What a key does, if a typed word does the same.
pub fn wish(input: Input) -> Option<StudyCommand> {
    Some(match input {
        PROMOTE => StudyCommand::Do(Command::Promote),
        DELETE | Input::Delete => StudyCommand::Do(Command::Delete),
        input::PASS => StudyCommand::Do(Command::Play(vec![Move::Pass])),
        input::UNDO => StudyCommand::Do(Command::Undo),
        input::REDO => StudyCommand::Do(Command::Redo),
        WIN_BY_FOURS => StudyCommand::Ask(Question::Fours),
        WIN_BY_THREATS => StudyCommand::Ask(Question::Threats),
        DEFENCES => StudyCommand::Ask(Question::Defences),
        input::ANALYSIS => StudyCommand::Analyse,
        EXPLORER => StudyCommand::Explore,
        EDITOR => StudyCommand::OpenEditor,
        input::EXPORT => StudyCommand::Export("study.sgf".to_owned()),
        input::GAMES => StudyCommand::Studies,
        input::HELP => StudyCommand::Help,
        _ => return None,
    })
}

#[derive(Default)]
pub struct StudyMenu {
    /// While it is open.
    chosen: Option<usize>,
    first_row: usize,
}

impl StudyMenu {
    pub fn is_open(&self) -> bool {
        self.chosen.is_some()
    }

    /// Gives back what is left for the screen to do, and is then closed.
    pub fn handle(&mut self, input: Input) -> Option<Pick> {
        let pick = |index| ITEMS.into_iter().nth(index).map(|item| item.0);
        let Some(chosen) = self.chosen.take() else {
            self.chosen = (input == Input::Tab).then_some(0);
            return self.chosen.is_none().then_some(Pick::Key(input));
        };
        self.chosen = Some(match input {
            Input::Tab | Input::Esc => return None,
            Input::Enter => return pick(chosen),
            Input::Row(index) => return pick(index),
            Input::Up => cycle(chosen, -1, ITEMS.len()),
            Input::Down => cycle(chosen, 1, ITEMS.len()),
            _ if let Some(rows) = input.rows(10) => {
                chosen.saturating_add_signed(rows).min(ITEMS.len() - 1)
            }
            _ => return Some(Pick::Key(input)),
        });
        None
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.panel(area, canvas.lang.get("screen.panel.menu"), true);
        let rows = usize::from(inside.height);
        self.first_row = scrolled(self.first_row, self.chosen.unwrap_or(0), rows, ITEMS.len());
        for ((index, (pick, label)), place) in
            ITEMS.into_iter().enumerate().skip(self.first_row).zip(inside.rows())
        {
            let key = if let Pick::Key(key) = pick { key.name() } else { String::new() };
            canvas.button(place, index, canvas.lang.get(label), &key, self.chosen == Some(index));
        }
        if self.first_row + rows < ITEMS.len() {
            canvas.more(area);
            canvas.targets.push((Rect { y: area.bottom() - 1, height: 1, ..area }, Input::End));
        }
    }
}
