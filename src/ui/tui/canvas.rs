//! Drawing text and panels, and noting what a click on each would do.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Widget};

use super::columns::{fit, pad, width};
use super::input::Input;
use super::palette::Palette;
use crate::ui::text::Lang;

/// A sentence and its style.
pub type Note = (String, Style);

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub palette: Palette,
    pub lang: Lang,
    /// All that a screen may use: everything but the line of keys.
    pub area: Rect,
    /// Messages not yet drawn. What a screen leaves here is shown in a box over it.
    pub messages: Vec<Note>,
    /// What a click does where; later entries lie on top.
    pub targets: Vec<(Rect, Input)>,
    /// Where the running clock shows its tenths, if it does.
    pub tenths: Option<Position>,
}

impl Canvas<'_> {
    /// The main panel's area, and the side panel's.
    pub fn columns(&self) -> [Rect; 2] {
        let side = if self.area.width >= 120 { 40 } else { 29 };
        self.area.layout(&Layout::horizontal([Fill(1), Length(side)]))
    }

    /// Writes text in exactly this style. What falls off the screen is lost.
    pub fn put(&mut self, x: u16, y: u16, text: &str, style: Style) {
        if self.buffer.area.contains(Position { x, y }) {
            self.buffer.set_string(x, y, text, Style::reset().patch(style));
        }
    }

    /// As [`Canvas::put`], on whatever background is there.
    pub fn over(&mut self, x: u16, y: u16, text: &str, style: Style) {
        let bg = self.buffer.cell((x, y)).map(|cell| cell.bg);
        self.put(x, y, text, Style { bg, ..Style::new() }.patch(style));
    }

    /// Writes a row of an area, cut short if it is too long.
    pub fn line(&mut self, area: Rect, row: u16, line: impl Into<Line<'static>>) {
        let line = line.into();
        let mut x = area.x;
        for span in line.spans.iter().filter(|_| row < area.height) {
            let text = fit(&span.content, area.right().saturating_sub(x));
            self.put(x, area.y + row, &text, line.style.patch(span.style));
            x += width(&text);
        }
    }

    pub fn centred(&mut self, area: Rect, row: u16, line: impl Into<Line<'static>>) {
        let line = line.into();
        let margin = usize::from(area.width).saturating_sub(line.width()) / 2;
        self.line(
            Rect { x: area.x + margin as u16, width: area.width - margin as u16, ..area },
            row,
            line,
        );
    }

    pub fn lines(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'static>>) {
        for (row, line) in (0..area.height).zip(lines) {
            self.line(area, row, line);
        }
    }

    /// Draws a titled border, and returns the area inside it, less a margin on each side.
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

    /// A panel of notes, with the messages below them if they fit.
    pub fn notes_panel(&mut self, area: Rect, title: &str, notes: &[Note]) {
        let inside = self.panel(area, title, false);
        let mut lines = paragraphs(notes, inside.width);
        let room = inside.height.saturating_sub(lines.len() as u16 + 1);
        lines.push(Line::default());
        lines.extend(self.take_messages(inside.width, room).unwrap_or_default());
        self.lines(inside, lines);
    }

    /// Writes in the middle of a panel's bottom border.
    pub fn caption(&mut self, panel: Rect, mut spans: Vec<Span<'static>>) {
        if spans.is_empty() {
            return;
        }
        spans.insert(0, " ".into());
        spans.push(" ".into());
        self.centred(panel.inner(Margin::new(1, 0)), panel.height.saturating_sub(1), spans);
    }

    /// Says that a panel holds more than shows.
    pub fn more(&mut self, panel: Rect) {
        let more = format!("{} {}", self.palette.symbol("▾", "v"), self.lang.get("screen.more"));
        self.caption(panel, vec![Span::styled(more, self.palette.muted())]);
    }

    /// Takes the messages as lines of this width, if there are some and they fit.
    pub fn take_messages(&mut self, room: u16, rows: u16) -> Option<Vec<Line<'static>>> {
        let lines = paragraphs(&self.messages, room);
        (!lines.is_empty() && lines.len() <= rows.into()).then(|| {
            self.messages.clear();
            lines
        })
    }

    /// Shows notes in a box at the foot of the main panel.
    pub fn toast(&mut self, notes: &[Note]) {
        let [main, _] = self.columns();
        let room = if main.width < 40 { self.area } else { main }.inner(Margin::new(1, 1));
        let lines = paragraphs(notes, room.width.saturating_sub(4));
        let height = (lines.len() + 2).min(room.height.into()) as u16;
        let area = Rect { y: room.bottom() - height, height, ..room };
        // A double-width character that straddles the box's left edge would hide the border.
        for y in area.top()..area.bottom() {
            if width(self.buffer[(area.x - 1, y)].symbol()) > 1 {
                self.put(area.x - 1, y, " ", Style::new());
            }
            self.put(area.x, y, &" ".repeat(area.width.into()), Style::new());
        }
        let inside = self.panel(area, "", true);
        self.lines(inside, lines);
        self.targets.push((area, Input::Scroll(0)));
        self.tenths.take_if(|&mut at| area.contains(at));
    }

    /// A row such as `Board   < 3x3 >`, whose arrows can be clicked.
    pub fn chooser(&mut self, area: Rect, index: usize, label: &str, value: &Note, chosen: bool) {
        let label_width = (area.width * 2 / 5).min(area.width.saturating_sub(16)).max(9);
        // A long value takes what a short label can spare.
        let beside = area.width.saturating_sub(width(&value.0) + 2);
        let label_width = if beside > width(label) { label_width.min(beside) } else { label_width };
        self.chooser_after(area, index, &pad(label, label_width), value, chosen);
    }

    /// The same, with a label that is as wide as it is to be.
    pub fn chooser_after(
        &mut self,
        area: Rect,
        index: usize,
        label: &str,
        value: &Note,
        chosen: bool,
    ) {
        let label_width = width(label);
        // A long value takes the gaps beside the arrows too.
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

    /// A row that does something when picked, with the key that does the same.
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

    /// Marks the chosen row with a character too, in the margin on its left.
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

/// The notes as lines no wider than `room`. An empty note leaves a blank line.
pub fn paragraphs(notes: &[Note], room: u16) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for (text, style) in notes {
        let wrapped = wrap(text, room).into_iter();
        lines.extend(wrapped.map(|line| Line::styled(line.into_owned(), *style)));
    }
    lines
}

/// One paragraph as rows no wider than `room`.
pub fn wrap(text: &str, room: u16) -> Vec<std::borrow::Cow<'_, str>> {
    let options = textwrap::Options::new(room.max(2).into());
    textwrap::wrap(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}

/// The top of an area, of up to this height, and the rest.
pub fn split_top(area: Rect, height: u16) -> [Rect; 2] {
    area.layout(&Layout::vertical([Length(height), Fill(1)]))
}

/// The first index to show so that `chosen` is among `rows`, moving as little as it can from `first`.
pub fn scrolled(first: usize, chosen: usize, rows: usize, count: usize) -> usize {
    first.min(chosen).max((chosen + 1).saturating_sub(rows)).min(count.saturating_sub(rows))
}
