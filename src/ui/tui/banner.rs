//! The strip across the board's panel that tells how a game ended, and what can be done next.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::canvas::Canvas;
use super::columns::{fit, width};
use super::input::Input;
use super::skins::BLACK;

const WIDEST: u16 = 64;

pub struct Banner {
    pub headline: String,
    pub is_cheerful: bool,
    /// Keys and their words, which can be clicked. The last go first where room is short.
    pub actions: Vec<(Input, String)>,
}

impl Banner {
    /// At the foot of `room`, on two lines if it has them.
    pub fn draw(mut self, canvas: &mut Canvas, room: Rect) {
        let (palette, inks) = (canvas.palette, &canvas.palette.inks.board);
        let ground = palette.on(if self.is_cheerful { inks.win } else { inks.cursor });
        let style = if palette.has_colour() {
            palette.ink(BLACK).patch(ground)
        } else {
            Style::new().reversed()
        };
        let (height, wide) = (room.height.min(2), room.width.min(WIDEST));
        let y = room.y + (room.height - height).div_ceil(2);
        let area = Rect { x: room.x + (room.width - wide) / 2, y, width: wide, height };
        for row in area.rows() {
            canvas.put(row.x, row.y, &" ".repeat(wide.into()), style);
        }

        let star = if self.is_cheerful && height > 1 { palette.symbol("★", "*") } else { "" };
        let headline = format!("{star} {} {star}", fit(&self.headline, wide.saturating_sub(4)));
        let headline = Span::styled(headline.trim().to_owned(), style.bold());
        let mut used = if height > 1 { 0 } else { width(&headline.content) + 2 };
        let lead = used;
        let span = |(key, words): &(Input, String)| width(&key.name()) + 1 + width(words);
        self.actions.retain(|action| {
            used += span(action) + 2;
            used - 2 <= wide
        });
        let total =
            (lead + self.actions.iter().map(|it| span(it) + 2).sum::<u16>()).saturating_sub(2);
        let mut x = area.x + wide.saturating_sub(total) / 2;
        match height {
            1 => canvas.line(Rect { x, width: area.right() - x, ..area }, 0, headline),
            _ => canvas.centred(area, 0, headline),
        }
        x += lead;
        for action in &self.actions {
            let place = Rect::new(x, area.bottom() - 1, span(action), 1);
            let key = Span::styled(action.0.name(), style.bold().underlined());
            canvas.line(place, 0, vec![key, Span::styled(format!(" {}", action.1), style)]);
            canvas.targets.push((place, action.0));
            x = place.right() + 2;
        }
    }
}
