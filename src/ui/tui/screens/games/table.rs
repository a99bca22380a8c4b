//! The table of games or studies.

use std::collections::BTreeSet;

use ratatui::layout::Constraint::Length;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::{Row, Table, Widget};

use super::{Games, row};
use crate::ui::text::{safe, say};
use crate::ui::tui::canvas::{Canvas, paragraphs, scrolled};
use crate::ui::tui::columns::{fit, width};
use crate::ui::tui::input::Input;

/// The width of a date without the time of day.
const DAY_WIDTH: u16 = 10;

impl Games {
    pub(super) fn draw_list(&mut self, canvas: &mut Canvas, area: Rect) {
        let (lang, palette) = (canvas.lang, canvas.palette);
        let (title, none) = match &*self.query {
            _ if self.has_studies => (say!(lang, "study.menu.studies"), "study.list.none"),
            "" if self.through.is_some() => {
                (say!(lang, "study.list.through"), "study.list.none_found")
            }
            query if self.through.is_some() => (
                say!(lang, "study.list.found_through", words = safe(query)),
                "study.list.none_found",
            ),
            "" => (say!(lang, "screen.menu.games"), "screen.games.none"),
            query => (say!(lang, "study.list.found", words = safe(query)), "study.list.none_found"),
        };
        let title = self.importing.as_ref().map_or(title, |import| import.progress(lang));
        let inside = canvas.panel(area, &title, false);
        let retries = (self.retries > 0 && self.query.is_empty() && !self.has_studies)
            .then(|| say!(lang, "games.retries", count = self.retries));
        if self.entries.is_empty() {
            canvas
                .caption(area, Vec::from_iter(retries.map(|it| Span::styled(it, palette.muted()))));
            let is_busy = self.finding.is_some() || self.importing.is_some();
            let note =
                (say!(lang, if is_busy { "screen.games.reading" } else { none }), palette.muted());
            return canvas.lines(inside, paragraphs(&[note], inside.width));
        }
        self.page = inside.height.saturating_sub(1).max(1).into();
        self.first_row = scrolled(self.first_row, self.chosen, self.page, self.entries.len());
        // A narrow terminal leaves out the time of day and the rule, and then how a game ended.
        let (date, date_width, widest_board) = match inside.width {
            72.. => ("%Y-%m-%d %H:%M", 16, u16::MAX),
            _ => ("%m-%d", 5, 7),
        };
        let is_study = self.has_studies;
        let (mut lines, mut legend) = (Vec::new(), BTreeSet::new());
        for (index, place) in (self.first_row..self.entries.len()).zip(inside.rows().skip(1)) {
            let entry = &self.entries[index];
            let cells = match self.read.get(&(entry.path.clone(), entry.part)) {
                _ if is_study => self.study_rows.get(entry).cloned(),
                read => read.map(|read| {
                    let saved = read.as_ref().map_err(|why| *why)?;
                    legend.extend(row::signs(saved));
                    let wording = palette.for_board(saved.record.game.rules()).wording(lang);
                    let by_message = self.by_message.get(&entry.path).map(|it| &it.game);
                    Ok(row::cells(wording, saved, by_message, inside.width < 56))
                }),
            };
            let (cells, style) = match cells.unwrap_or(Err("screen.games.reading")) {
                Ok(cells) => (cells, Style::new()),
                Err(why) => (["", "", "", lang.get(why)].map(String::from), palette.muted()),
            };
            let date = match &entry.date {
                Some(own) => safe(own),
                None => {
                    entry.started.to_zoned_datetime(self.zone.clone()).strftime(date).to_string()
                }
            };
            lines.push((
                date,
                cells,
                if index == self.chosen { palette.selected() } else { style },
            ));
            canvas.targets.push((place, Input::Row(index)));
            if index == self.chosen {
                canvas.pointer(place);
            }
        }
        let widest =
            |column: usize| lines.iter().map(|line| width(&line.1[column])).fold(6, u16::max);
        let (board, result) = (widest(0).min(widest_board), widest(3).min(inside.width * 2 / 5));
        let versus = width(&say!(lang, "screen.games.versus", x = "", o = ""));
        let names = lines.iter().map(|line| width(&line.1[1]) + width(&line.1[2]) + versus).max();
        let room_beside = |date: u16| inside.width.saturating_sub(date + board + result + 6);
        // The time of day gives way to the names. The table cuts it off the end of the date.
        let is_crowded = names > Some(room_beside(date_width));
        let date_width = if is_crowded { date_width.min(DAY_WIDTH) } else { date_width };
        let players = room_beside(date_width);
        let rows = lines.into_iter().map(|(date, [board, x, o, result], style)| {
            if is_study {
                return Row::new([date, board, fit(&x, players), result]).style(style);
            }
            // The two names share a column, and each may use the space that the other leaves.
            let room = players.saturating_sub(versus);
            let x = fit(&x, room - width(&o).min(room / 2));
            let versus = say!(lang, "screen.games.versus", x = x, o = fit(&o, room - width(&x)));
            Row::new([date, board, if o.is_empty() { o } else { versus }, result]).style(style)
        });
        let headings = [
            "screen.games.date",
            "screen.menu.board",
            match "screen.games.players" {
                _ if is_study => "screen.menu.study",
                key if width(lang.get(key)) <= players => key,
                _ => "games.players",
            },
            if is_study { "screen.panel.moves" } else { "screen.panel.result" },
        ];
        Table::new(rows, [date_width, board, players, result].map(Length))
            .header(Row::new(headings.map(|key| lang.get(key))).style(palette.muted()))
            .column_spacing(2)
            .render(inside, canvas.buffer);

        let mut caption = vec![format!("{}/{}", self.chosen + 1, self.entries.len()).into()];
        let explained =
            |(sign, key)| Span::styled(format!("   {sign} {}", lang.get(key)), palette.muted());
        caption.extend(legend.into_iter().map(explained));
        caption.extend(retries.map(|it| Span::styled(format!("   {it}"), palette.muted())));
        canvas.caption(area, caption);
    }
}
