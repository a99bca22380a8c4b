//! Groups cells into patches: rectangles, each of which is sent as one image.

use ratatui::layout::{Rect, Size};

/// Returns patches no larger than `largest` that cover exactly these cells. The cells are given as
/// row and column, in ascending order.
pub fn patches(cells: impl IntoIterator<Item = (u16, u16)>, largest: Size) -> Vec<Rect> {
    let mut runs: Vec<Rect> = Vec::new();
    for (y, x) in cells {
        match runs.last_mut() {
            Some(run) if (run.y, run.right()) == (y, x) && run.width < largest.width => {
                run.width += 1
            }
            _ => runs.push(Rect::new(x, y, 1, 1)),
        }
    }
    let mut patches: Vec<Rect> = Vec::new();
    for run in runs {
        let is_just_above =
            |it: &&mut Rect| (it.x, it.width, it.bottom()) == (run.x, run.width, run.y);
        match patches.iter_mut().rfind(is_just_above) {
            Some(patch) if patch.height < largest.height => patch.height += 1,
            _ => patches.push(run),
        }
    }
    patches
}
