//! The analysis screen's panel, which lists the best moves and explains the chosen one.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line as Row;

use super::Analysis;
use crate::ui::text::{self, say};
use crate::ui::tui::canvas::{Canvas, paragraphs, split_top};
use crate::ui::tui::input::Input;
use crate::ui::tui::move_values::row;

impl Analysis {
    pub(super) fn draw_best(&self, canvas: &mut Canvas, area: Rect) {
        let (wording, palette) = (canvas.wording(), canvas.palette);
        let Some(side) = self.search.game().to_move() else {
            let inside = canvas.panel(area, "", false);
            let over = (say!(wording, "screen.analysis.over"), palette.muted());
            return canvas.lines(inside, paragraphs(&[over], inside.width));
        };
        let inside = canvas.panel(area, &say!(wording, "screen.analysis.best", side = side), false);
        let candidates = self.search.best();
        let state = match candidates.first() {
            None => say!(wording, "screen.analysis.starting"),
            Some(_) if self.search.is_solved() => say!(wording, "screen.analysis.solved"),
            Some(best) => say!(wording, "screen.analysis.depth", depth = best.line.depth),
        };
        canvas.line(inside, 0, Row::styled(state, palette.muted()));

        let selected = self.selected_rank();
        let [list, inside] = split_top(inside, 1 + candidates.len() as u16);
        for ((rank, candidate), place) in candidates.iter().enumerate().zip(list.rows().skip(1)) {
            canvas.line(place, 0, row(canvas, &candidate.line, rank, place.width));
            canvas.targets.push((place, Input::Row(rank)));
            if selected == Some(rank) {
                canvas.pointer(place);
            }
        }
        let Some(told) = candidates.get(selected.unwrap_or(0)) else { return };
        let mut notes = Vec::new();
        if self.search.others_lose() {
            let key = if told.loses() { "screen.analysis.lost" } else { "screen.analysis.only" };
            notes.push((say!(wording, key), palette.bad()));
        }
        if let Some(reason) = told.reason.as_ref().filter(|it| it.why.is_informative()) {
            let (point, reason) = (told.line.point, text::coach::reason(wording, reason));
            let sentence = say!(wording, "screen.analysis.reason", point = point, reason = reason);
            notes.extend([Default::default(), (sentence, Style::new())]);
        }
        if self.expected().len() > 1 {
            let line = say!(wording, "screen.analysis.line", moves = self.expected());
            notes.extend([Default::default(), (line, palette.muted())]);
        }
        canvas.lines(inside, paragraphs(&notes, inside.width));
    }
}
