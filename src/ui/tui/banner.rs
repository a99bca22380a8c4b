//! The strip across the board's panel that shows how a game ended and what the user can do next.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::canvas::Canvas;
use super::columns::{fit, width};
use super::input::Input;
use crate::picture::colours::BLACK;

/// The maximum width of the banner, in columns.
const MAX_WIDTH: u16 = 64;

pub struct Banner {
    pub headline: String,
    /// Whether to use the winning colour and to put stars around the headline.
    pub is_celebration: bool,
    /// The keys to offer as clickable buttons, each with its label. When space is short, the last
    /// buttons are dropped first.
    pub actions: Vec<(Input, String)>,
}

impl Banner {
    /// Draws the banner in the middle of `room`, on two rows if `room` has that many.
    pub fn draw(mut self, canvas: &mut Canvas, room: Rect) {
        let (palette, colours) = (canvas.palette, &canvas.palette.colours.board);
        let background = palette.bg(if self.is_celebration { colours.win } else { colours.cursor });
        let style = if palette.has_colour() {
            palette.fg(BLACK).patch(background)
        } else {
            Style::new().reversed()
        };
        let (height, banner_width) = (room.height.min(2), room.width.min(MAX_WIDTH));
        let y = room.y + (room.height - height).div_ceil(2);
        let area =
            Rect { x: room.x + (room.width - banner_width) / 2, y, width: banner_width, height };
        for row in area.rows() {
            canvas.put(row.x, row.y, &" ".repeat(banner_width.into()), style);
        }

        let star = if self.is_celebration && height > 1 { palette.symbol("★", "*") } else { "" };
        let headline =
            format!("{star} {} {star}", fit(&self.headline, banner_width.saturating_sub(4)));
        let headline = Span::styled(headline.trim().to_owned(), style.bold());
        let mut used = if height > 1 { 0 } else { width(&headline.content) + 2 };
        let headline_width = used;
        let action_width = |(key, label): &(Input, String)| width(&key.name()) + 1 + width(label);
        self.actions.retain(|action| {
            used += action_width(action) + 2;
            used - 2 <= banner_width
        });
        let total = (headline_width
            + self.actions.iter().map(|it| action_width(it) + 2).sum::<u16>())
        .saturating_sub(2);
        let mut x = area.x + banner_width.saturating_sub(total) / 2;
        match height {
            1 => canvas.line(Rect { x, width: area.right() - x, ..area }, 0, headline),
            _ => canvas.centred(area, 0, headline),
        }
        x += headline_width;
        for action in &self.actions {
            let place = Rect::new(x, area.bottom() - 1, action_width(action), 1);
            let key = Span::styled(action.0.name(), style.bold().underlined());
            canvas.line(place, 0, vec![key, Span::styled(format!(" {}", action.1), style)]);
            canvas.targets.push((place, action.0));
            x = place.right() + 2;
        }
    }
}
