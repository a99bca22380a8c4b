//! The list of the course's chapters, with the user's progress in each.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::app::Course;
use crate::coach::{Chapter, Part};
use crate::ui::actions::Action;
use crate::ui::text::{self, Wording, say};
use crate::ui::tui::canvas::{Canvas, Note, scrolled};
use crate::ui::tui::columns::{pad, width};
use crate::ui::tui::input::Input;

/// The widest that a row of the list gets, so that a chapter's progress stays near its title.
const MAX_ROW_WIDTH: u16 = 46;

pub struct ChapterList {
    pub chosen: Chapter,
    first_line: usize,
}

enum ListLine {
    Heading(Part),
    Chapter(Chapter),
}

impl ChapterList {
    pub fn new(chosen: Chapter) -> ChapterList {
        ChapterList { chosen, first_line: 0 }
    }

    /// Selects the chapter this many rows further down, or the last one.
    pub fn move_by(&mut self, rows: isize) {
        let index = (self.chosen.number() - 1).saturating_add_signed(rows);
        self.chosen = Chapter::ALL[index.min(Chapter::ALL.len() - 1)];
    }

    /// Draws the list, and beside it the idea of the selected chapter in this `wording`.
    pub fn draw(&mut self, canvas: &mut Canvas, course: &Course, wording: Wording) {
        let (lang, [main, side]) = (canvas.lang, canvas.columns());
        let inside = canvas.panel(main, Action::Course.title(lang), true);
        let mut lines = Vec::new();
        for (part, chapters) in Chapter::by_part() {
            lines.push(ListLine::Heading(part));
            lines.extend(chapters.iter().copied().map(ListLine::Chapter));
        }
        let is_chosen =
            |line: &ListLine| matches!(line, ListLine::Chapter(it) if *it == self.chosen);
        let at = lines.iter().position(is_chosen).unwrap_or(0);
        let first = self.first_line.min(at.saturating_sub(1));
        self.first_line = scrolled(first, at, inside.height.into(), lines.len());
        for (line, row) in lines.iter().skip(self.first_line).zip(inside.rows()) {
            match *line {
                ListLine::Heading(part) => {
                    let name = text::course::part(lang, part);
                    canvas.line(row, 0, Span::styled(name, canvas.palette.accent()))
                }
                ListLine::Chapter(chapter) => self.draw_row(canvas, row, course, chapter),
            }
        }
        if self.first_line + usize::from(inside.height) < lines.len() {
            canvas.more_below(main);
        }
        let (finished, count) = course.progress(self.chosen);
        let progress = say!(lang, "course.progress", finished = finished, count = count);
        let idea = (text::course::idea(wording, self.chosen), Style::new());
        let notes = [idea, Note::default(), (progress, canvas.palette.muted())];
        canvas.notes_panel(side, text::course::title(lang, self.chosen), &notes);
    }

    fn draw_row(&self, canvas: &mut Canvas, area: Rect, course: &Course, chapter: Chapter) {
        let (palette, (finished, count)) = (canvas.palette, course.progress(chapter));
        let bar = palette.symbol("■", "#").repeat(finished)
            + &palette.symbol("·", "-").repeat(count - finished);
        let bar = if area.width >= MAX_ROW_WIDTH { format!(" {bar:<7}") } else { String::new() };
        let progress = format!(" {}{bar}", text::course::progress(course, chapter));
        let title =
            format!("{:>2} {}", chapter.number(), text::course::title(canvas.lang, chapter));
        let title = pad(&title, area.width.min(MAX_ROW_WIDTH).saturating_sub(width(&progress)));
        let style = if chapter == self.chosen { palette.selected() } else { Style::new() };
        let tone = if finished == count { palette.good() } else { palette.muted() };
        canvas.line(area, 0, vec![Span::styled(title, style), Span::styled(progress, tone)]);
        canvas.targets.push((area, Input::Row(chapter.number() - 1)));
        if chapter == self.chosen {
            canvas.pointer(area);
        }
    }
}
