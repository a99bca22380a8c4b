//! Draws one frame: the top screen, the messages, the running clock, and the prompt or the footer.

use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::App;
use crate::ui::actions::{Action, Scope};
use crate::ui::text::say;
use crate::ui::tui::canvas::{Canvas, paragraphs};
use crate::ui::tui::footer::KeyHint;
use crate::ui::tui::{Tone, footer, side_panel};

const MIN_SIZE: Size = Size::new(44, 12);

impl App {
    pub fn draw(&mut self, frame: &mut Frame) {
        self.draw_screen(frame);
        let screen = frame.area();
        self.context.palette().apply_page_colours(frame.buffer_mut(), screen);
        self.context.palette().replace_ambiguous_width(frame.buffer_mut());
    }

    fn draw_screen(&mut self, frame: &mut Frame) {
        let (whole, context) = (frame.area(), &self.context);
        let palette = context.palette().for_board(self.screens.top().game(context).rules());
        let style = |tone| if tone == Tone::Problem { palette.bad() } else { Style::new() };
        let mut canvas = Canvas {
            buffer: frame.buffer_mut(),
            palette,
            lang: context.lang(),
            you: None,
            area: Rect { height: whole.height.saturating_sub(1), ..whole },
            messages: context
                .messages
                .all()
                .iter()
                .map(|(text, tone)| (text.clone(), style(*tone)))
                .collect(),
            targets: Vec::new(),
            pixel_board: None,
            tenths: None,
        };
        (self.tenths, self.pixel_board) = (None, None);
        self.too_small = whole.width < MIN_SIZE.width || whole.height < MIN_SIZE.height;
        if self.too_small {
            let text = say!(
                canvas.lang,
                "screen.too_small",
                width = MIN_SIZE.width,
                height = MIN_SIZE.height
            );
            return canvas.lines(whole, paragraphs(&[(text, Style::new())], whole.width));
        }
        let (is_home, top) = (self.screens.is_home(), self.screens.top_mut());
        top.draw(&mut canvas, context);
        let hints = with_palette_key(top.hints(context), &top.scopes(context));
        let is_ticking = !is_home && context.session.next_tick().is_some();
        if let Some(side) = context.contest().acting_side().filter(|_| is_ticking) {
            // The clock belongs to the game in progress, whatever board the screen shows.
            canvas.palette = palette.for_board(context.game().rules());
            context
                .session
                .clock(side)
                .inspect(|&it| side_panel::corner_clock(&mut canvas, side, it));
        }
        self.draw_palette(&mut canvas);
        let messages = std::mem::take(&mut canvas.messages);
        if !messages.is_empty() {
            canvas.toast(&messages);
        }
        let foot = Rect::new(whole.x + 1, whole.bottom() - 1, whole.width - 2, 1);
        let caret = self.context.prompt.as_ref().map(|prompt| prompt.draw(&mut canvas, foot));
        if caret.is_none() {
            footer::draw(&mut canvas, foot, hints);
        }
        (self.targets, self.tenths) = (canvas.targets, canvas.tenths);
        self.pixel_board = canvas.pixel_board;
        if let Some(caret) = caret {
            frame.set_cursor_position(caret);
        }
    }
}

/// Adds the palette's key to the footer of a screen that has no menu to show it. The key goes where
/// it is the first to be dropped from a full footer.
fn with_palette_key(mut hints: Vec<KeyHint>, scopes: &[Scope]) -> Vec<KeyHint> {
    if !scopes.contains(&Scope::Home) && Action::Prompt.keys_in(scopes).next().is_some() {
        hints.insert(hints.len().saturating_sub(2), footer::key(Action::Prompt));
    }
    hints
}
