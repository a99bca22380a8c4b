//! Draws the palette's list over the side panel, so that the board stays in view.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::entry::Entry;
use crate::ui::tui::canvas::{Canvas, paragraphs, scrolled, split_top};
use crate::ui::tui::input::Input;

/// The number of rows below the list that explain the selected entry.
const ABOUT_ROWS: u16 = 3;

/// Draws the entries, of which `chosen` is selected. `guidance` is shown while none is.
/// `first_row` is the list's scroll position, which follows the selection.
pub fn draw(
    canvas: &mut Canvas,
    entries: &[Entry],
    chosen: Option<usize>,
    guidance: String,
    first_row: &mut usize,
) {
    let (lang, [_, side]) = (canvas.lang, canvas.columns());
    let about = chosen.and_then(|index| entries.get(index)).map_or(guidance, |it| it.about.into());
    let mut about = paragraphs(&[(about, Style::new())], side.width - 4);
    about.retain(|line| line.width() > 0);
    // A long list keeps its height while the selection moves, whatever each explanation needs.
    let about_rows = match entries.len() {
        0 | 1 => about.len() as u16,
        _ => ABOUT_ROWS.min(side.height / 5),
    };
    let gap = u16::from(!entries.is_empty() && about_rows > 0);
    let height = side.height.min(entries.len() as u16 + gap + about_rows + 2);
    let area = Rect { y: side.bottom() - height, height, ..side };
    canvas.cover(area);
    let inside = canvas.panel(area, lang.get("input.palette.title"), true);

    let rows = inside.height.saturating_sub(gap + about_rows);
    let [list, rest] = split_top(inside, rows);
    *first_row = scrolled(*first_row, chosen.unwrap_or(0), rows.into(), entries.len());
    for ((index, entry), place) in entries.iter().enumerate().skip(*first_row).zip(list.rows()) {
        canvas.button(place, index, &entry.title, &entry.key, chosen == Some(index));
        canvas.targets.push((place, Input::Entry(index)));
    }
    let style = canvas.palette.muted();
    canvas.lines(split_top(rest, gap)[1], about.into_iter().map(|line| line.style(style)));
    if *first_row + usize::from(rows) < entries.len() {
        canvas.more_below(area);
        let border = Rect { y: area.bottom() - 1, height: 1, ..area };
        canvas.targets.push((border, Input::Scroll(rows as isize)));
    }
}
