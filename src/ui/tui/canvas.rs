//! Drawing text, panels and controls, and recording what a click on each of them does.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Widget};

use super::columns::{fit, pad, width};
use super::graphics::PixelBoard;
use super::input::Input;
use super::palette::Palette;
use crate::engine::Side;
use crate::ui::text::{Lang, Wording};

/// A paragraph of text and its style.
pub type Note = (String, Style);

/// What a screen draws one frame on.
pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub palette: Palette,
    pub lang: Lang,
    /// The side that this frame calls "you". A screen that has such a side sets it before drawing.
    pub you: Option<Side>,
    /// The area that a screen may use: the whole terminal except the footer.
    pub area: Rect,
    /// The messages that have not been drawn yet. Any that the screen leaves here are shown in a
    /// box on top of the screen.
    pub messages: Vec<Note>,
    /// The clickable areas, each with the input that a click sends. Later areas cover earlier ones.
    pub targets: Vec<(Rect, Input)>,
    /// The board, if it is drawn in pixels.
    pub pixel_board: Option<PixelBoard>,
    /// The position of the running clock's tenths of a second, if they are shown.
    pub tenths: Option<Position>,
}

impl Canvas<'_> {
    /// Returns the wording for the board that is being drawn.
    pub fn wording(&self) -> Wording {
        self.palette.wording(self.lang).with_you(self.you)
    }

    /// Returns the areas of the main panel and of the side panel.
    pub fn columns(&self) -> [Rect; 2] {
        // On the narrowest screens the side panel gives way until four in a row fits beside it.
        let side =
            if self.area.width >= 120 { 40 } else { self.area.width.saturating_sub(18).min(29) };
        self.area.layout(&Layout::horizontal([Fill(1), Length(side)]))
    }

    /// Writes text in exactly this style. Text outside the screen is clipped.
    pub fn put(&mut self, x: u16, y: u16, text: &str, style: Style) {
        if self.buffer.area.contains(Position { x, y }) {
            self.buffer.set_string(x, y, text, Style::reset().patch(style));
        }
    }

    /// Writes text like [`Canvas::put`], but keeps the existing background unless `style` sets one.
    pub fn put_over(&mut self, x: u16, y: u16, text: &str, style: Style) {
        let bg = self.buffer.cell((x, y)).map(|cell| cell.bg);
        self.put(x, y, text, Style { bg, ..Style::new() }.patch(style));
    }

    /// Writes `line` in a row of `area`, cut short if it is too long.
    pub fn line(&mut self, area: Rect, row: u16, line: impl Into<Line<'static>>) {
        let line = line.into();
        let mut x = area.x;
        for span in line.spans.iter().filter(|_| row < area.height) {
            let text = fit(&span.content, area.right().saturating_sub(x));
            self.put(x, area.y + row, &text, line.style.patch(span.style));
            x += width(&text);
        }
    }

    /// Writes `line` in the centre of a row of `area`.
    pub fn centred(&mut self, area: Rect, row: u16, line: impl Into<Line<'static>>) {
        let line = line.into();
        let margin = usize::from(area.width).saturating_sub(line.width()) / 2;
        self.line(
            Rect { x: area.x + margin as u16, width: area.width - margin as u16, ..area },
            row,
            line,
        );
    }

    /// Writes one line in each row of `area`, and drops the lines that do not fit.
    pub fn lines(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'static>>) {
        for (row, line) in (0..area.height).zip(lines) {
            self.line(area, row, line);
        }
    }

    /// Draws a titled border. Returns the area inside it, less a margin on the left and the right.
    pub fn panel(&mut self, area: Rect, title: &str, focused: bool) -> Rect {
        let border = if focused { self.palette.accent().not_bold() } else { self.palette.muted() };
        let block = Block::bordered().border_set(self.palette.panel_border()).border_style(border);
        block.render(area, self.buffer);
        if !title.is_empty() && area.height > 0 {
            let title = format!(" {} ", fit(title, area.width.saturating_sub(4)));
            self.put(area.x + 1, area.y, &title, Style::new().bold());
        }
        area.inner(Margin::new(2, 1))
    }

    /// Draws a panel of paragraphs, with the pending messages below them if they fit.
    pub fn notes_panel(&mut self, area: Rect, title: &str, notes: &[Note]) {
        let inside = self.panel(area, title, false);
        let mut lines = paragraphs(notes, inside.width);
        let room = inside.height.saturating_sub(lines.len() as u16 + 1);
        lines.push(Line::default());
        lines.extend(self.take_messages(inside.width, room).unwrap_or_default());
        self.lines(inside, lines);
    }

    /// Writes `spans` in the middle of a panel's bottom border.
    pub fn caption(&mut self, panel: Rect, mut spans: Vec<Span<'static>>) {
        if spans.is_empty() {
            return;
        }
        spans.insert(0, " ".into());
        spans.push(" ".into());
        self.centred(panel.inner(Margin::new(1, 0)), panel.height.saturating_sub(1), spans);
    }

    /// Shows on a panel's bottom border that the panel has more content below.
    pub fn more_below(&mut self, panel: Rect) {
        let more = format!("{} {}", self.palette.symbol("▾", "v"), self.lang.get("screen.more"));
        self.caption(panel, vec![Span::styled(more, self.palette.muted())]);
    }

    /// Works like [`Canvas::more_below`], and a click on that border goes down a page.
    pub fn next_page_below(&mut self, panel: Rect) {
        self.more_below(panel);
        self.targets.push((Rect { y: panel.bottom() - 1, height: 1, ..panel }, Input::PageDown));
    }

    /// Removes the pending messages and returns them wrapped to `room` columns. Returns `None` and
    /// leaves them pending if there are none, or if they need more than `rows` lines.
    pub fn take_messages(&mut self, room: u16, rows: u16) -> Option<Vec<Line<'static>>> {
        let lines = paragraphs(&self.messages, room);
        if lines.is_empty() || lines.len() > rows.into() {
            return None;
        }
        self.messages.clear();
        Some(lines)
    }

    /// Shows `notes` in a box at the bottom of the main panel.
    pub fn toast(&mut self, notes: &[Note]) {
        let [main, _] = self.columns();
        let room = if main.width < 40 { self.area } else { main }.inner(Margin::new(1, 1));
        let lines = paragraphs(notes, room.width.saturating_sub(4));
        let height = (lines.len() + 2).min(room.height.into()) as u16;
        let area = Rect { y: room.bottom() - height, height, ..room };
        self.cover(area);
        let inside = self.panel(area, "", true);
        self.lines(inside, lines);
    }

    /// Blanks an area for something to be drawn on top of the screen. Clicks no longer reach what
    /// was there.
    pub fn cover(&mut self, area: Rect) {
        for y in area.top()..area.bottom() {
            // A double-width character that straddles the left edge would hide the first column.
            let left = area.x.checked_sub(1).filter(|&x| width(self.buffer[(x, y)].symbol()) > 1);
            left.into_iter().for_each(|x| self.put(x, y, " ", Style::new()));
            self.put(area.x, y, &" ".repeat(area.width.into()), Style::new());
        }
        self.targets.push((area, Input::Scroll(0)));
        self.tenths.take_if(|&mut at| area.contains(at));
    }

    /// Draws a row such as `Board   < 3x3 >`, whose arrows can be clicked. `index` identifies the
    /// row in the inputs that clicks send, and `chosen` highlights it.
    pub fn chooser(&mut self, area: Rect, index: usize, label: &str, value: &Note, chosen: bool) {
        let label_width = (area.width * 2 / 5).min(area.width.saturating_sub(16)).max(9);
        // A long value may use the padding after a short label.
        let beside = area.width.saturating_sub(width(&value.0) + 2);
        let label_width = if beside > width(label) { label_width.min(beside) } else { label_width };
        self.chooser_with_padded_label(area, index, &pad(label, label_width), value, chosen);
    }

    /// Draws a row such as `Game   Gomoku >`, which opens a list when picked.
    pub fn link(&mut self, area: Rect, index: usize, label: &str, value: &str, chosen: bool) {
        let room = area.width.saturating_sub(2);
        let value = fit(value, room.saturating_sub(width(label) + 1));
        let text = pad(label, room - width(&value)) + &value;
        self.button(area, index, &text, self.palette.symbol("›", ">"), chosen);
    }

    /// Draws a row like [`Canvas::chooser`], for a `label` that the caller has already padded.
    pub fn chooser_with_padded_label(
        &mut self,
        area: Rect,
        index: usize,
        label: &str,
        value: &Note,
        chosen: bool,
    ) {
        let label_width = width(label);
        // A long value also uses the gaps beside the arrows.
        let gap = if width(&value.0) + label_width + 4 > area.width { "" } else { " " };
        let room = area.width.saturating_sub(label_width + 2 + 2 * width(gap));
        let text = fit(&value.0, room);
        let text = " ".repeat((room.saturating_sub(width(&text)) / 2).into()) + &text;
        let mut spans = vec![
            Span::raw(label.to_owned()),
            Span::styled(self.palette.symbol("‹", "<").to_owned() + gap, self.palette.muted()),
            Span::styled(pad(&text, room), value.1),
            Span::styled(gap.to_owned() + self.palette.symbol("›", ">"), self.palette.muted()),
        ];
        if chosen {
            spans.iter_mut().for_each(|span| span.style = self.palette.selected());
            self.pointer(area);
        }
        self.line(area, 0, spans);
        let arrow = |x| Rect { x, width: 3, ..area };
        self.targets.extend([
            (area, Input::Row(index)),
            (arrow(area.x + label_width - 1), Input::Arrow(index, -1)),
            (arrow(area.right().saturating_sub(2)), Input::Arrow(index, 1)),
        ]);
    }

    /// Draws a row that runs an action when picked, with the name of the action's `key` on the
    /// right.
    pub fn button(&mut self, area: Rect, index: usize, label: &str, key: &str, chosen: bool) {
        let label = pad(label, area.width.saturating_sub(width(key)));
        let [label_style, key_style] = if chosen {
            [self.palette.selected(); 2]
        } else {
            [Style::new(), self.palette.muted()]
        };
        let spans = vec![Span::styled(label, label_style), Span::styled(key.to_owned(), key_style)];
        self.line(area, 0, spans);
        if chosen {
            self.pointer(area);
        }
        self.targets.push((area, Input::Row(index)));
    }

    /// Draws an arrow in the margin left of the selected row, so the selection shows without
    /// colour.
    pub fn pointer(&mut self, row: Rect) {
        if row.is_empty() {
            return;
        }
        self.put(
            row.x.saturating_sub(1),
            row.y,
            self.palette.symbol("▸", ">"),
            self.palette.accent(),
        );
    }
}

/// Wraps `notes` into lines of at most `room` columns. An empty note becomes a blank line.
pub fn paragraphs(notes: &[Note], room: u16) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for (text, style) in notes {
        let wrapped = wrap(text, room).into_iter();
        lines.extend(wrapped.map(|line| Line::styled(line.into_owned(), *style)));
    }
    lines
}

/// Wraps one paragraph into rows of at most `room` columns.
pub fn wrap(text: &str, room: u16) -> Vec<std::borrow::Cow<'_, str>> {
    let options = textwrap::Options::new(room.max(2).into());
    textwrap::wrap(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}

/// Splits `area` into a top part of at most `height` rows, and the rest.
pub fn split_top(area: Rect, height: u16) -> [Rect; 2] {
    area.layout(&Layout::vertical([Length(height), Fill(1)]))
}

/// Returns the index of the first visible item in a list of `count` items with `rows` visible. The
/// list scrolls as little as possible from `first` to make the item `chosen` visible.
pub fn scrolled(first: usize, chosen: usize, rows: usize, count: usize) -> usize {
    first.min(chosen).max((chosen + 1).saturating_sub(rows)).min(count.saturating_sub(rows))
}
