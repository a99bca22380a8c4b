//! Keys and clicks, before any screen has given them a meaning.
//!
//! The constants are the keys that several screens share, and each screen names its own. A new key
//! has one meaning everywhere; `m`, `n`, `r` and `v` were released with more.

use crossterm::event::{Event, KeyCode, MouseButton, MouseEventKind};

use crate::engine::Point;
use crate::engine::tree::NodeId;
use crate::referee::Act;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Home,
    End,
    Enter,
    Esc,
    Tab,
    Delete,
    /// In lower case.
    Char(char),
    /// The mouse wheel, by this many rows.
    Scroll(isize),
    /// A point that was clicked or typed.
    Point(Point),
    /// Under gravity, a click or a word that means this point's column.
    Drop(Point),
    /// A click on the row of a list with this index.
    Row(usize),
    /// A click on one of that row's arrows.
    Arrow(usize, isize),
    /// A click on the move with this number.
    Move(usize),
    /// A click on a node of a study.
    Node(NodeId),
    /// A word typed at the prompt.
    Word(Act),
}

pub const TYPE: Input = Input::Char(':');
pub const NEW: Input = Input::Char('n');
pub const UNDO: Input = Input::Char('u');
pub const REDO: Input = Input::Char('r');
pub const MOVE_NOW: Input = Input::Char('m');
pub const RESIGN: Input = Input::Char('x');
pub const OFFER_DRAW: Input = Input::Char('=');
pub const PASS: Input = Input::Char('_');
pub const HINT: Input = Input::Char('t');
/// Shows the opponent's threats.
pub const THREATS: Input = Input::Char('w');
pub const HARDER: Input = Input::Char('+');
pub const EASIER: Input = Input::Char('-');
pub const ANALYSIS: Input = Input::Char('a');
pub const REVIEW: Input = Input::Char('v');
pub const STUDY: Input = Input::Char('z');
pub const NUMBERS: Input = Input::Char('#');
pub const PUZZLES: Input = Input::Char('p');
pub const COURSE: Input = Input::Char('c');
pub const INSIGHTS: Input = Input::Char('i');
pub const GAMES: Input = Input::Char('g');
pub const EXPORT: Input = Input::Char('e');
pub const OPEN: Input = Input::Char('o');
pub const IMPORT: Input = Input::Char('&');
pub const READ: Input = Input::Char('"');
pub const HOST: Input = Input::Char('(');
pub const JOIN: Input = Input::Char(')');
pub const CHAT: Input = Input::Char('\'');
pub const ADJOURN: Input = Input::Char('}');
pub const SETTINGS: Input = Input::Char('s');
pub const HELP: Input = Input::Char('?');
pub const QUIT: Input = Input::Char('q');

impl Input {
    pub fn of_key(key: KeyCode) -> Option<Input> {
        Some(match key {
            KeyCode::Up => Input::Up,
            KeyCode::Down => Input::Down,
            KeyCode::Left => Input::Left,
            KeyCode::Right => Input::Right,
            KeyCode::PageUp => Input::PageUp,
            KeyCode::PageDown => Input::PageDown,
            KeyCode::Home => Input::Home,
            KeyCode::End => Input::End,
            KeyCode::Enter | KeyCode::Char(' ') => Input::Enter,
            KeyCode::Esc => Input::Esc,
            KeyCode::Tab | KeyCode::BackTab => Input::Tab,
            KeyCode::Delete => Input::Delete,
            KeyCode::F(1) => HELP,
            // Caps Lock and a Chinese keyboard's `：` and `？` work too.
            KeyCode::Char(typed) => {
                match crate::ui::text::typed::narrow(&typed.to_string()).chars().next()? {
                    'h' => Input::Left,
                    'j' => Input::Down,
                    'k' => Input::Up,
                    'l' => Input::Right,
                    '‘' | '’' => CHAT,
                    '、' => Input::Char('\\'),
                    '¥' | '￥' => Input::Char('$'),
                    letter => Input::Char(letter),
                }
            }
            _ => return None,
        })
    }

    /// The key to name in a hint.
    pub fn name(self) -> String {
        match self {
            Input::Char(letter) => letter.to_string(),
            Input::Home => "Home/End".to_owned(),
            key => format!("{key:?}"),
        }
    }

    /// How many rows the input moves through a list, of which `page` rows show.
    pub fn rows(self, page: usize) -> Option<isize> {
        Some(match self {
            Input::Up => -1,
            Input::Down => 1,
            Input::PageUp => -(page as isize),
            Input::PageDown => page as isize,
            Input::Home => isize::MIN,
            Input::End => isize::MAX,
            Input::Scroll(rows) => rows,
            _ => return None,
        })
    }

    /// The move that the input steps to from the move with this number, in any view of a game.
    pub fn step_from(self, number: usize) -> Option<usize> {
        let moves = match self {
            Input::Move(number) => return Some(number),
            Input::Left | UNDO => -1,
            Input::Right | REDO => 1,
            Input::Up | Input::Down => return None,
            _ => self.rows(10)?,
        };
        Some(number.saturating_add_signed(moves))
    }
}

pub fn is_click(event: &Event) -> bool {
    matches!(event, Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left))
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

/// The nearest of these ascending choices beyond `current`, which need not be one of them.
pub fn next_beyond<T: Copy + Ord>(choices: &[T], current: T, step: isize) -> Option<T> {
    let mut choices = choices.iter().copied();
    if step < 0 { choices.rfind(|&it| it < current) } else { choices.find(|&it| it > current) }
}
