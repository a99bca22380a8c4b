//! The line of key hints at the foot of the screen.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::action::Action;
use super::canvas::Canvas;
use super::columns::width;

/// An action, and the locale key of what it does here. `Up` stands for all four arrows, and `Left`
/// for left and right.
pub type Key = (Action, &'static str);

pub const BACK: Key = (Action::Back, "screen.key.back");
pub const HELP: Key = (Action::Help, "screen.key.help");
pub const QUIT: Key = (Action::Quit, "screen.key.quit");
pub const MOVE: Key = (Action::Up, "screen.key.move");
pub const PLACE: Key = (Action::Confirm, "screen.key.place");
pub const ANALYSIS: Key = (Action::Analysis, "screen.key.analysis");
pub const HINT: Key = (Action::Hint, "screen.key.hint");
pub const EXPORT: Key = (Action::Export, "screen.key.export");
pub const UNDO: Key = (Action::Undo, "screen.key.undo");

/// Where room is short the hints before the last two go first.
pub fn draw(canvas: &mut Canvas, area: Rect, keys: Vec<Key>) {
    let (lang, palette) = (canvas.lang, canvas.palette);
    let name = |action: Action| match action {
        Action::Up => lang.get("screen.key.arrows").into(),
        Action::Left => palette.symbol("←→", lang.get("screen.key.sideways")).into(),
        Action::Down => palette.symbol("↓", lang.get("screen.key.down")).into(),
        _ => action.key(),
    };
    let mut hints: Vec<_> =
        keys.into_iter().map(|(action, key)| (action, name(action), lang.get(key))).collect();
    let total = |hints: &[(Action, String, &str)], gap: u16| {
        hints.iter().map(|(_, key, words)| width(key) + 1 + width(words) + gap).sum::<u16>() - gap
    };
    while hints.len() > 2 && total(&hints, 2) > area.width {
        hints.remove(hints.len() - 3);
    }
    let gap = if total(&hints, 3) > area.width { 2 } else { 3 };
    let mut x = area.x;
    for (action, key, words) in hints {
        let place = Rect { x, width: width(&key) + 1 + width(words), ..area }.intersection(area);
        canvas.line(place, 0, vec![Span::styled(key, palette.accent()), " ".into(), words.into()]);
        if !matches!(action, Action::Up | Action::Left) {
            canvas.targets.push((place, action));
        }
        x += place.width + gap;
    }
}
