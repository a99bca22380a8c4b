//! The review's bar chart of one side's winning chance after each move.

use ratatui::layout::Rect;

use crate::coach::Judgement;
use crate::engine::Side;
use crate::ui::text::rating::{ASCII_BLOCKS, BLOCKS};
use crate::ui::text::say;
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::input::Input;

/// The width of the labels on the vertical axis.
const AXIS: u16 = 5;

/// Draws the chart for `side`. Its bottom border marks the mistakes and the selected move, whose
/// index is `at`. A click on a bar selects its move. `judged` is empty until the review is
/// finished.
pub fn draw(canvas: &mut Canvas, area: Rect, judged: &[Judgement], side: Side, at: usize) {
    if area.height < 3 || area.width < AXIS + 6 {
        return;
    }
    let (wording, palette) = (canvas.wording(), canvas.palette);
    let now = judged.get(at).map_or("?".into(), |it| format!("{:.0}%", 100.0 * it.chance(side)));
    let title = say!(wording, "screen.review.chances", side = side, now = now);
    let inside = canvas.panel(area, &title, false);
    canvas.put(inside.x, inside.y, "100%", palette.muted());
    canvas.put(inside.x, inside.bottom() - 1, "  0%", palette.muted());

    let (count, columns) = (judged.len(), usize::from(inside.width - AXIS));
    let usual = if palette.has_stones() { palette.muted() } else { palette.side(side) };
    let mut previous = None;
    for column in (0..columns).filter(|_| count > 0) {
        // When several moves share a column, it shows the selected move or else the worst one.
        let first = column * count / columns;
        let moves = first..((column + 1) * count / columns).max(first + 1);
        let weight = |&index: &usize| (index == at, judged[index].verdict);
        let index = moves.max_by_key(weight).unwrap_or(first);
        let (x, judgement) = (inside.x + AXIS + column as u16, &judged[index]);
        let culprit = judgement.verdict.is_mistake().then_some(judgement.side);
        let (sign, style) = match culprit {
            _ if index == at => (palette.symbol("▲", "^"), palette.accent()),
            Some(culprit) if culprit == side => ("?", palette.bad()),
            Some(culprit) => ("?", palette.side(culprit)),
            None => ("", usual),
        };
        // The opponent's mistakes are good news, and keep the bars' usual colour.
        let is_theirs = index != at && culprit == Some(side.opponent());
        let bar = if is_theirs { usual } else { style };

        let eighths = judgement.chance(side) * f32::from(8 * inside.height);
        let eighths = (eighths.round() as usize).max(1);
        for (row, y) in (inside.top()..inside.bottom()).rev().enumerate() {
            let filled = eighths.saturating_sub(8 * row).min(8);
            canvas.put(x, y, palette.symbol(BLOCKS, ASCII_BLOCKS)[filled], bar);
        }
        if previous.replace(index) != Some(index) {
            canvas.put(x, inside.bottom(), sign, style);
        }
        canvas.targets.push((Rect { x, width: 1, ..area }, Input::Move(index + 1)));
    }
}
