//! The study's move list: one move of the current line on each row, with its alternatives beside
//! it.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::app::study::{Tools, current_line};
use crate::engine::tree::{NodeId, Tree};
use crate::picture::BoardStyle;
use crate::ui::text;
use crate::ui::tui::canvas::{Canvas, scrolled};
use crate::ui::tui::columns::width;
use crate::ui::tui::input::Input;
use crate::ui::tui::{move_values, moves};

/// The width of the move number.
const NUMBER_WIDTH: u16 = 5;
/// The width of the move with its annotation signs.
const MOVE_WIDTH: u16 = 8;
/// The same width for a move that is named by its column.
const COLUMN_MOVE_WIDTH: u16 = 10;

pub fn draw(canvas: &mut Canvas, area: Rect, tree: &Tree, tools: &Tools) {
    if area.height < 3 {
        return;
    }
    let (palette, line) = (canvas.palette, current_line(tree));
    let inside = canvas.panel(area, &moves::title(canvas.lang, tree.game()), false);
    let move_width =
        if palette.board_style() == BoardStyle::Rack { COLUMN_MOVE_WIDTH } else { MOVE_WIDTH };
    let (rows, at) = (usize::from(inside.height), tree.path_to_root().count() - 1);
    let first = scrolled(at.saturating_sub(rows / 2), at, rows, line.len());
    let mut number = line.iter().take(first).filter(|&&id| tree[id].turn.is_some()).count();
    for ((index, &id), place) in line.iter().enumerate().skip(first).zip(inside.rows()) {
        let turn = tree[id].turn;
        number += usize::from(turn.is_some());
        let style = match turn.map_or(Style::new(), |(side, _)| palette.side(side)) {
            _ if tree[id].is_unplayable => palette.bad().not_bold(),
            style if index == at => style.bold().underlined(),
            style => style,
        };
        let count = turn.map_or(" ".repeat(NUMBER_WIDTH.into()), |_| format!("{number:>3}. "));
        let comment = if tree[id].notes().has_comment() { "*" } else { "" };
        let name = Span::styled(text::study::node(canvas.wording(), tree, id), style);
        canvas.line(
            place,
            0,
            vec![
                Span::styled(count, palette.muted()),
                name,
                Span::styled(comment, palette.accent()),
                tools
                    .verdict(id)
                    .map(|proof| move_values::letter(canvas, proof))
                    .unwrap_or_default(),
            ],
        );
        canvas.targets.push((place, Input::Node(id)));
        if index == at {
            canvas.pointer(place);
        }
        let x = (place.x + NUMBER_WIDTH + move_width).min(place.right());
        draw_alternatives(canvas, Rect { x, width: place.right() - x, ..place }, tree, id);
    }
}

/// Draws a move's alternatives, such as `2/5 i9 j7`: the current line is the second of five
/// variations, and the other variations follow as far as they fit.
fn draw_alternatives(canvas: &mut Canvas, mut area: Rect, tree: &Tree, id: NodeId) {
    if !tree.starts_variation(id) {
        return;
    }
    let all = Vec::from_iter(tree.siblings(id));
    let index = all.iter().position(|&other| other == id).unwrap_or(0);
    let rank = (
        format!("{}/{}", index + 1, all.len()),
        canvas.palette.muted(),
        all[(index + 1) % all.len()],
    );
    let (wording, palette) = (canvas.wording(), canvas.palette);
    let other = |&id: &NodeId| {
        let style = if tree[id].is_unplayable { palette.bad() } else { palette.accent() };
        (text::study::node(wording, tree, id), style.not_bold(), id)
    };
    for (name, style, id) in
        [rank].into_iter().chain(all[index + 1..].iter().chain(&all[..index]).map(other))
    {
        if width(&name) > area.width {
            return;
        }
        let place = Rect { width: width(&name), ..area };
        canvas.line(place, 0, Span::styled(name, style));
        canvas.targets.push((place, Input::Node(id)));
        area = Rect {
            x: place.right() + 1,
            width: area.width.saturating_sub(place.width + 1),
            ..area
        };
    }
}
