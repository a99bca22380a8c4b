//! The line of key hints at the foot of the screen.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::canvas::Canvas;
use super::columns::width;
use super::input::{self, Input};
use super::palette::BoardStyle;

/// A key, and the locale key of what it does here. `Up` stands for all four arrows, `Left` for left
/// and right, and `Home` for Home and End.
pub type KeyHint = (Input, &'static str);

pub const BACK: KeyHint = (Input::Esc, "screen.key.back");
pub const HELP: KeyHint = (input::HELP, "screen.key.help");
pub const QUIT: KeyHint = (input::QUIT, "screen.key.quit");
pub const MOVE: KeyHint = (Input::Up, "screen.key.move");
pub const PLACE: KeyHint = (Input::Enter, "screen.key.place");
pub const ANALYSIS: KeyHint = (input::ANALYSIS, "screen.key.analysis");
pub const HINT: KeyHint = (input::HINT, "screen.key.hint");
pub const EXPORT: KeyHint = (input::EXPORT, "screen.key.export");
pub const MENU: KeyHint = (Input::Tab, "screen.key.menu");
pub const REVIEW: KeyHint = (input::REVIEW, "screen.key.review");
pub const STUDY: KeyHint = (input::STUDY, "study.key.study");
pub const STEP: KeyHint = (Input::Left, "screen.key.step");
pub const JUMP: KeyHint = (Input::Home, "screen.key.jump");
pub const UNDO: KeyHint = (input::UNDO, "screen.key.undo");

/// Where room is short the hints before the last two go first.
pub fn draw(canvas: &mut Canvas, area: Rect, keys: Vec<KeyHint>) {
    let (lang, palette) = (canvas.lang, canvas.palette);
    let name = |input: Input| match input {
        Input::Up => lang.get("screen.key.arrows").into(),
        Input::Left => palette.symbol("←→", lang.get("screen.key.sideways")).into(),
        Input::Down => palette.symbol("↓", lang.get("screen.key.down")).into(),
        _ => input.name(),
    };
    let under_gravity = |hint| match hint {
        MOVE if palette.board_style() == BoardStyle::Rack => (Input::Left, "screen.key.column"),
        PLACE if palette.board_style() == BoardStyle::Rack => (Input::Enter, "screen.key.drop"),
        _ => hint,
    };
    let mut hints: Vec<_> = keys
        .into_iter()
        .map(under_gravity)
        .map(|(input, key)| (input, name(input), lang.get(key)))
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

/// Keys at the right end of a panel's top border, if its title leaves room for them.
pub fn in_border(canvas: &mut Canvas, panel: Rect, keys: Vec<KeyHint>) {
    let room = keys
        .iter()
        .map(|(key, words)| width(&key.name()) + width(canvas.lang.get(words)) + 3)
        .sum::<u16>();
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
