//! The layout of a full-screen list whose rows each have a name and a description.

use ratatui::layout::Rect;

/// The width from which each row shows its description. On a narrower screen only the selected row
/// is described, below the list.
pub const MIN_WIDTH_FOR_DESCRIPTIONS: u16 = 72;
/// The maximum size of the list, which is centred on a larger screen.
const MAX_SIZE: (u16, u16) = (84, 30);

/// Returns the area of the list and its note, within the `inside` of the screen's panel.
pub fn list_area(inside: Rect) -> Rect {
    let (width, height) = (inside.width.min(MAX_SIZE.0), inside.height.min(MAX_SIZE.1));
    let (x, y) = (inside.x + (inside.width - width) / 2, inside.y + (inside.height - height) / 2);
    Rect::new(x, y, width, height)
}
