//! Keys, clicks and actions, as the screens receive them.

use crossterm::event::{Event, KeyCode, MouseButton, MouseEventKind};

use crate::engine::Point;
use crate::engine::tree::NodeId;
use crate::referee::Act;
use crate::ui::actions::{Action, Key, Scope};

/// What a screen responds to: navigation, a click, or an action.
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
    /// A printable key, in lower case. A screen receives one only if it runs no action there.
    Char(char),
    /// The mouse wheel. The value is the number of rows to scroll, negative for up.
    Scroll(isize),
    /// A point that was clicked or typed.
    Point(Point),
    /// Under gravity, a click or a word that means this point's column.
    Drop(Point),
    /// A click on the board that is as near to one point as to another.
    BetweenPoints,
    /// A click on the board's image. The application replaces it with the point under the mouse.
    PixelBoard,
    /// A click on the row of a list with this index.
    Row(usize),
    /// A click on an arrow of a list's row: the row's index, and -1 for left or 1 for right.
    Arrow(usize, isize),
    /// A click on the command palette's entry with this index.
    Entry(usize),
    /// A click on the reminder with this index.
    Reminder(usize),
    /// A click on the move with this number.
    Move(usize),
    /// A click on a node of a study.
    Node(NodeId),
    /// A click on the explorer's figures for this move.
    Games(Point),
    /// A typed number or letter that a step of an opening asks for.
    OpeningStep(Act),
    /// An action from the table of actions, whether it came from a key, a typed word or a click.
    Do(Action),
}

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
            KeyCode::F(1) => Input::Do(Action::Help),
            // Caps Lock and a Chinese keyboard's `：` and `？` work too.
            KeyCode::Char(typed) => {
                match crate::ui::text::typed::normalise(&typed.to_string()).chars().next()? {
                    'h' => Input::Left,
                    'j' => Input::Down,
                    'k' => Input::Up,
                    'l' => Input::Right,
                    '‘' | '’' => Input::Char('\''),
                    '、' => Input::Char('\\'),
                    '¥' | '￥' => Input::Char('$'),
                    letter => Input::Char(letter),
                }
            }
            _ => return None,
        })
    }

    /// Returns whether the user is told if a screen has no use for the input. They are not for the
    /// mouse wheel, or for a click on something that is only there to be looked at.
    pub fn needs_an_answer(self) -> bool {
        use Input::{Arrow, Drop, Entry, Move, Node, Point, Reminder, Row, Scroll};
        !matches!(
            self,
            Scroll(_)
                | Point(_)
                | Drop(_)
                | Row(_)
                | Arrow(..)
                | Entry(_)
                | Reminder(_)
                | Move(_)
                | Node(_)
        )
    }

    /// Replaces a key with the action that it runs in these scopes. Other inputs stay as they are.
    pub fn resolve(self, scopes: &[Scope]) -> Input {
        let key = match self {
            Input::Char(character) => Key::Char(character),
            Input::Enter => Key::Enter,
            Input::Tab => Key::Tab,
            Input::Delete => Key::Delete,
            _ => return self,
        };
        Action::for_key(key, scopes).map_or(self, Input::Do)
    }

    /// Returns the name of the key to press for this input. It is empty for an action without one.
    pub fn name(self) -> String {
        match self {
            Input::Do(action) => action.keys().first().map(Key::to_string).unwrap_or_default(),
            Input::Char(letter) => letter.to_string(),
            Input::Home => "Home/End".to_owned(),
            key => format!("{key:?}"),
        }
    }

    /// Returns how many rows the input moves through a list that shows `page` rows at a time, or
    /// `None` if the input does not scroll.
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

    /// Returns the number of the move that the input steps to from move `number`, or `None` if the
    /// input does not step through a game.
    pub fn step_from(self, number: usize) -> Option<usize> {
        let moves = match self {
            Input::Move(number) => return Some(number),
            Input::Left | Input::Do(Action::Undo) => -1,
            Input::Right | Input::Do(Action::Redo) => 1,
            Input::Up | Input::Down => return None,
            _ => self.rows(10)?,
        };
        Some(number.saturating_add_signed(moves))
    }
}

pub fn is_click(event: &Event) -> bool {
    matches!(event, Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left))
}

/// Returns the index `step` away from `index` in a list of `count` items, wrapping around at the
/// ends.
pub fn cycle(index: usize, step: isize, count: usize) -> usize {
    (index as isize + step).rem_euclid(count as isize) as usize
}

/// Returns the choice `step` away from `current`, wrapping around at the ends.
pub fn neighbour<T: Clone + PartialEq>(choices: &[T], current: &T, step: isize) -> T {
    let index = choices.iter().position(|choice| choice == current).unwrap_or(0);
    choices[cycle(index, step, choices.len())].clone()
}

/// Returns the nearest of the ascending `choices` above `current`, or below it if `step` is
/// negative. `current` need not be one of the choices.
pub fn next_beyond<T: Copy + Ord>(choices: &[T], current: T, step: isize) -> Option<T> {
    let mut choices = choices.iter().copied();
    if step < 0 { choices.rfind(|&it| it < current) } else { choices.find(|&it| it > current) }
}
