//! The panel that lists a game's moves.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::canvas::{Canvas, Note, scrolled};
use super::input::Input;
use crate::engine::opening::NamedOpening;
use crate::engine::{Game, Move};
use crate::ui::text::{self, Lang, say};

/// Lists the moves played and then, dimmed, the moves `ahead`. There are two moves to a row, and
/// the last move played is scrolled into view. `remark` takes the index of a move and may return a
/// symbol, such as `?`, to show after it.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    game: &Game,
    ahead: impl Iterator<Item = Move>,
    remark: impl Fn(usize) -> Option<Note>,
) {
    if area.height < 3 {
        return;
    }
    let (palette, played) = (canvas.palette, game.moves().len());
    let inside = canvas.panel(area, &title(canvas.lang, game), false);
    let moves: Vec<Move> = game.moves().iter().copied().chain(ahead).collect();
    let (rows, latest) = (usize::from(inside.height), played.saturating_sub(1) / 2);
    let all_rows = moves.len().div_ceil(2);
    let first = 2 * scrolled(latest.saturating_sub(rows / 2), latest, rows, all_rows);
    for (index, turn) in moves.iter().enumerate().skip(first).take(2 * rows) {
        let (column, row) = ((index % 2) as u16, ((index - first) / 2) as u16);
        let width = inside.width / 2;
        let place = Rect::new(inside.x + column * width, inside.y + row, width, 1);
        let style = match index + 1 {
            number if number > played => palette.muted(),
            number if number == played => palette.side(game.mover(index)).bold().underlined(),
            _ => palette.side(game.mover(index)),
        };
        let number = Span::styled(format!("{:>3}. ", index + 1), palette.muted());
        let (sign, sign_style) = remark(index).unwrap_or_default();
        let turn = Span::styled(canvas.wording().short_move(*turn), style);
        canvas.line(place, 0, vec![number, turn, Span::styled(sign, sign_style)]);
        canvas.targets.push((place, Input::Move(index + 1)));
    }
}

/// Returns the title of a list of moves, which names the game's opening if that has a name.
pub fn title(lang: Lang, game: &Game) -> String {
    match NamedOpening::of(game) {
        Some(named) => say!(lang, "opening.moves", name = text::opening::named(lang, named)),
        None => say!(lang, "screen.panel.moves"),
    }
}
