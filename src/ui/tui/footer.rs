//! The line of key hints at the foot of the screen.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::canvas::Canvas;
use super::columns::width;
use super::input::Input;
use crate::picture::BoardStyle;
use crate::ui::actions::Action;
use crate::ui::text::Lang;

/// A key in the footer, and its label.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyHint {
    /// An action, with the key and the label that the table of actions gives it.
    Action(Action),
    /// An input and the locale key of its label: one of this file's constants. `Up` stands for all
    /// four arrows, `Left` for left and right, and `Home` for Home and End.
    Labelled(Input, &'static str),
}

/// Returns the hint for an action, with its key and label from the table of actions.
pub const fn key(action: Action) -> KeyHint {
    KeyHint::Action(action)
}

impl KeyHint {
    fn input(self) -> Input {
        match self {
            KeyHint::Action(action) => Input::Do(action),
            KeyHint::Labelled(input, _) => input,
        }
    }

    fn label(self, lang: Lang) -> &'static str {
        match self {
            KeyHint::Action(action) => action.label(lang),
            KeyHint::Labelled(_, key) => lang.get(key),
        }
    }
}

// What the navigation keys do on each screen.
pub const BACK: KeyHint = KeyHint::Labelled(Input::Esc, "screen.key.back");
pub const MOVE: KeyHint = KeyHint::Labelled(Input::Up, "screen.key.move");
pub const PLACE: KeyHint = KeyHint::Labelled(Input::Enter, "screen.key.place");
const COLUMN: KeyHint = KeyHint::Labelled(Input::Left, "screen.key.column");
const DROP: KeyHint = KeyHint::Labelled(Input::Enter, "screen.key.drop");
pub const STEP: KeyHint = KeyHint::Labelled(Input::Left, "screen.key.step");
pub const JUMP: KeyHint = KeyHint::Labelled(Input::Home, "screen.key.jump");
pub const CHOOSE: KeyHint = KeyHint::Labelled(Input::Up, "screen.key.choose");
pub const CHANGE: KeyHint = KeyHint::Labelled(Input::Left, "screen.key.change");
pub const GO: KeyHint = KeyHint::Labelled(Input::Enter, "screen.key.do");
pub const DONE: KeyHint = KeyHint::Labelled(Input::Enter, "screen.key.done");
pub const START: KeyHint = KeyHint::Labelled(Input::Enter, "screen.key.start");
pub const PROPOSE: KeyHint = KeyHint::Labelled(Input::Enter, "friend.key.propose");
pub const OPEN_ROW: KeyHint = KeyHint::Labelled(Input::Enter, "study.key.open");
pub const PLAY: KeyHint = KeyHint::Labelled(Input::Enter, "input.key.play");
pub const SAVE: KeyHint = KeyHint::Labelled(Input::Enter, "input.key.save");
pub const SEND: KeyHint = KeyHint::Labelled(Input::Enter, "input.key.send");
pub const COMPLETE: KeyHint = KeyHint::Labelled(Input::Tab, "input.key.complete");
pub const CANCEL: KeyHint = KeyHint::Labelled(Input::Esc, "input.key.cancel");
pub const TRY: KeyHint = KeyHint::Labelled(Input::Enter, "screen.key.try");
pub const TRY_AGAIN: KeyHint = KeyHint::Labelled(Input::Enter, "screen.key.try_again");
pub const PLAY_ON: KeyHint = KeyHint::Labelled(Input::Enter, "screen.key.play_on");
pub const OTHER_RATING: KeyHint = KeyHint::Labelled(Input::Left, "insights.rating.key");
pub const PAGE: KeyHint = KeyHint::Labelled(Input::Left, "screen.key.page");
pub const SCROLL: KeyHint = KeyHint::Labelled(Input::Up, "study.key.scroll");
pub const WATCH: KeyHint = KeyHint::Labelled(Input::Down, "screen.key.watch");
pub const OFFER_MOVE: KeyHint = KeyHint::Labelled(Input::Enter, "opening.key.offer");
pub const KEEP_MOVE: KeyHint = KeyHint::Labelled(Input::Enter, "opening.key.keep");
pub const NEXT_STEP: KeyHint = KeyHint::Labelled(Input::Enter, "screen.key.next_step");
pub const TO_PUZZLES: KeyHint = KeyHint::Labelled(Input::Enter, "screen.key.puzzles");
pub const ADDRESS: KeyHint = KeyHint::Labelled(Input::Up, "friend.key.address");
pub const OTHER_GAME: KeyHint = KeyHint::Labelled(Input::Left, "friend.key.game");
pub const STOP_HOSTING: KeyHint = KeyHint::Labelled(Input::Esc, "screen.key.stop");
pub const NEXT_LINE: KeyHint = KeyHint::Labelled(Input::Enter, "study.key.next_line");
pub const HIDE_CURSOR: KeyHint = KeyHint::Labelled(Input::Esc, "screen.key.step");
pub const CYCLE_STONE: KeyHint = KeyHint::Labelled(Input::Enter, "study.key.cycle");
pub const SHIFT_STONES: KeyHint = KeyHint::Labelled(Input::Up, "study.key.shift");
pub const CLOSE_EDITOR: KeyHint = KeyHint::Labelled(Input::Esc, "screen.key.done");

// Actions whose usual label would mislead in some state of a screen.
pub const CLOSE_MENU: KeyHint = relabelled(Action::Menu, "screen.key.board");
pub const TYPE_LETTER: KeyHint = relabelled(Action::Prompt, "opening.key.letter");
pub const INVITATION: KeyHint = relabelled(Action::Host, "friend.key.invitation");
pub const AS_PLAYED: KeyHint = relabelled(Action::BetterLine, "screen.key.played");
pub const SKIP_PUZZLE: KeyHint = relabelled(Action::NextPuzzle, "screen.key.skip");
pub const GO_ON_REVIEWING: KeyHint = relabelled(Action::ToggleReviewing, "screen.key.go_on");
pub const SHOW_MOVE: KeyHint = relabelled(Action::PlayBest, "study.key.show");
pub const TO_GAMES: KeyHint = relabelled(Action::OtherList, "study.key.games");
pub const IMPORT_ALL: KeyHint = relabelled(Action::Import, "study.key.import_all");

const fn relabelled(action: Action, label: &'static str) -> KeyHint {
    KeyHint::Labelled(Input::Do(action), label)
}

/// Draws the hints in one row. If they do not fit, those just before the last two are dropped.
pub fn draw(canvas: &mut Canvas, area: Rect, keys: Vec<KeyHint>) {
    let (lang, palette) = (canvas.lang, canvas.palette);
    let name = |input: Input| match input {
        Input::Up => lang.get("screen.key.arrows").into(),
        Input::Left => palette.symbol("←→", lang.get("screen.key.sideways")).into(),
        Input::Down => palette.symbol("↓", lang.get("screen.key.down")).into(),
        _ => input.name(),
    };
    let under_gravity = |hint| match hint {
        MOVE if palette.board_style() == BoardStyle::Rack => COLUMN,
        PLACE if palette.board_style() == BoardStyle::Rack => DROP,
        _ => hint,
    };
    let mut hints: Vec<_> = keys
        .into_iter()
        .map(under_gravity)
        .map(|hint| (hint.input(), name(hint.input()), hint.label(lang)))
        .collect();
    let total = |hints: &[(Input, String, &str)], gap: u16| {
        hints.iter().map(|(_, key, words)| width(key) + 1 + width(words) + gap).sum::<u16>() - gap
    };
    while hints.len() > 2 && total(&hints, 2) > area.width {
        hints.remove(hints.len() - 3);
    }
    let gap = if total(&hints, 3) > area.width { 2 } else { 3 };
    let mut x = area.x;
    for (input, key, words) in hints {
        let place = Rect { x, width: width(&key) + 1 + width(words), ..area }.intersection(area);
        canvas.line(place, 0, vec![Span::styled(key, palette.accent()), " ".into(), words.into()]);
        if !matches!(input, Input::Up | Input::Left | Input::Home) {
            canvas.targets.push((place, input));
        }
        x += place.width + gap;
    }
}

/// Returns the width of hints for keys other than the arrows, with two columns between them.
pub fn width_of(canvas: &Canvas, keys: &[KeyHint]) -> u16 {
    let each = |hint: &KeyHint| width(&hint.input().name()) + width(hint.label(canvas.lang)) + 3;
    keys.iter().map(each).sum::<u16>().saturating_sub(2)
}

/// Draws key hints at the right end of a panel's top border, if its title leaves room for them.
pub fn in_border(canvas: &mut Canvas, panel: Rect, keys: Vec<KeyHint>) {
    let room = width_of(canvas, &keys) + 2;
    let place = Rect { x: panel.right().saturating_sub(room + 2), width: room, height: 1, ..panel };
    let is_border = |x| {
        canvas
            .buffer
            .cell((x, panel.y))
            .is_some_and(|it| it.symbol() == canvas.palette.panel_border().horizontal_top)
    };
    if place.x > panel.x && (place.x - 1..place.right()).all(is_border) {
        canvas.put(place.x, place.y, &" ".repeat(room.into()), Default::default());
        draw(canvas, Rect { x: place.x + 1, width: room - 2, ..place }, keys);
    }
}
