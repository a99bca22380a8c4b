//! What a key or a click asks for. Each screen decides what that means there.

use crossterm::event::{Event, KeyCode, MouseButton, MouseEventKind};

use crate::engine::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    First,
    Last,
    /// The mouse wheel, by this many rows.
    Scroll(isize),
    Confirm,
    Back,
    Tab,
    Delete,
    /// A point that was clicked or typed.
    Place(Point),
    /// A click on the row of a list with this index.
    Pick(usize),
    /// A click on one of that row's arrows.
    Adjust(usize, isize),
    TypePoint,
    New,
    Undo,
    Redo,
    MoveNow,
    Hint,
    Analysis,
    Review,
    /// In a review, the better move in place of the one played.
    Better,
    Puzzles,
    Games,
    Export,
    Open,
    Settings,
    Help,
    Quit,
}

const LETTERS: [(char, Action); 21] = [
    ('h', Action::Left),
    ('j', Action::Down),
    ('k', Action::Up),
    ('l', Action::Right),
    (':', Action::TypePoint),
    ('n', Action::New),
    ('u', Action::Undo),
    ('r', Action::Redo),
    ('m', Action::MoveNow),
    ('t', Action::Hint),
    ('a', Action::Analysis),
    ('v', Action::Review),
    ('b', Action::Better),
    ('p', Action::Puzzles),
    ('g', Action::Games),
    ('d', Action::Delete),
    ('e', Action::Export),
    ('o', Action::Open),
    ('s', Action::Settings),
    ('?', Action::Help),
    ('q', Action::Quit),
];

impl Action {
    pub fn of_key(key: KeyCode) -> Option<Action> {
        Some(match key {
            KeyCode::Up => Action::Up,
            KeyCode::Down => Action::Down,
            KeyCode::Left => Action::Left,
            KeyCode::Right => Action::Right,
            KeyCode::PageUp => Action::PageUp,
            KeyCode::PageDown => Action::PageDown,
            KeyCode::Home => Action::First,
            KeyCode::End => Action::Last,
            KeyCode::Enter | KeyCode::Char(' ') => Action::Confirm,
            KeyCode::Esc => Action::Back,
            KeyCode::Tab | KeyCode::BackTab => Action::Tab,
            KeyCode::Delete => Action::Delete,
            KeyCode::F(1) => Action::Help,
            KeyCode::Char(typed) => {
                // Caps Lock and a Chinese keyboard's `：` and `？` work too.
                let letter = crate::text::typed::narrow(&typed.to_string()).chars().next()?;
                LETTERS.iter().find(|entry| entry.0 == letter)?.1
            }
            _ => return None,
        })
    }

    /// The key to name in a hint.
    pub fn key(self) -> String {
        match self {
            Action::Confirm => "Enter".into(),
            Action::Back => "Esc".into(),
            Action::Tab => "Tab".into(),
            _ => LETTERS.iter().filter(|entry| entry.1 == self).map(|entry| entry.0).collect(),
        }
    }

    /// How many rows the action moves through a list, of which `page` rows show.
    pub fn rows(self, page: usize) -> Option<isize> {
        Some(match self {
            Action::Up => -1,
            Action::Down => 1,
            Action::PageUp => -(page as isize),
            Action::PageDown => page as isize,
            Action::First => isize::MIN,
            Action::Last => isize::MAX,
            Action::Scroll(rows) => rows,
            _ => return None,
        })
    }
}

pub fn is_click(input: &Event) -> bool {
    matches!(input, Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left))
}

/// The index `step` away from `index` among `count`, going round at the ends.
pub fn cycle(index: usize, step: isize, count: usize) -> usize {
    (index as isize + step).rem_euclid(count as isize) as usize
}

/// The choice `step` away from `current`, going round at the ends.
pub fn neighbour<T: Clone + PartialEq>(choices: &[T], current: &T, step: isize) -> T {
    let index = choices.iter().position(|choice| choice == current).unwrap_or(0);
    choices[cycle(index, step, choices.len())].clone()
}
