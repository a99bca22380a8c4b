//! The list of games to play, as cards with a preview and the rules in one sentence.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::{Flow, Screen};
use crate::ui::actions::Action;
use crate::ui::tui::Context;
use crate::ui::tui::board::preview;
use crate::ui::tui::canvas::{Canvas, paragraphs, scrolled};
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::{Input, cycle};
use crate::ui::tui::setup::{NAMED_GAMES, NamedGame, Setup};

/// The number of cards: the named games, and then a custom game.
const CARDS: usize = NAMED_GAMES.len() + 1;
/// The height of a card, with the blank row below it.
const CARD_HEIGHT: u16 = preview::HEIGHT + 1;
/// The width from which two cards stand side by side.
const MIN_WIDTH_FOR_TWO: u16 = 72;
/// The maximum width of a card, so that the cards stay together on a wide screen.
const MAX_CARD_WIDTH: u16 = 64;

pub struct GameList {
    setup: Setup,
    chosen: usize,
    /// The number of cards side by side in the last frame.
    columns: usize,
    first_row: usize,
}

impl GameList {
    /// Opens the list at the game of `setup`, whose players and clock the new game will have.
    pub fn new(setup: Setup) -> GameList {
        let current = NamedGame::resembling(setup.terms);
        let chosen = NAMED_GAMES.iter().position(|game| Some(game) == current);
        GameList { setup, chosen: chosen.unwrap_or(CARDS - 1), columns: 2, first_row: 0 }
    }

    fn pick(&self, card: usize, context: &mut Context) -> Flow {
        let Some(game) = NAMED_GAMES.get(card) else {
            return Flow::Pass(Input::Do(Action::CustomGame));
        };
        context.start_board(self.setup.clone(), game.rules(), game.start());
        Flow::Done
    }

    fn draw_card(&self, canvas: &mut Canvas, area: Rect, card: usize) {
        let (lang, palette, game) = (canvas.lang, canvas.palette, NAMED_GAMES.get(card));
        let (name, summary) = match game {
            Some(game) => {
                preview::draw(canvas, area, game.rules(), game.preview);
                (lang.get(game.name), lang.get(game.summary))
            }
            None => {
                preview::draw(canvas, area, self.setup.terms.rules, ["....."; 3]);
                (Action::CustomGame.title(lang), lang.get("menu.summary.custom"))
            }
        };
        let indent = preview::WIDTH + 2;
        let words = Rect { x: area.x + indent, width: area.width - indent, ..area };
        let (key, name) = (digit(card).to_string(), format!(" {name} "));
        let mut styles = [palette.accent(), Style::new().bold()];
        if card == self.chosen {
            styles = [palette.selected(); 2];
            canvas.pointer(words);
        }
        let title = vec![Span::styled(key, styles[0]), Span::styled(name, styles[1])];
        let summary = paragraphs(&[(summary.to_owned(), Style::new())], words.width);
        canvas.lines(words, [title.into()].into_iter().chain(summary));
        canvas.targets.push((area, Input::Row(card)));
    }
}

/// Returns the key that picks a card. The keys follow the keyboard, so the tenth is 0.
fn digit(card: usize) -> char {
    char::from(b'0' + (card as u8 + 1) % 10)
}

impl Screen for GameList {
    fn handle(&mut self, input: Input, context: &mut Context) -> Flow {
        let columns = self.columns as isize;
        self.chosen = match input {
            Input::Enter => return self.pick(self.chosen, context),
            Input::Row(card) => return self.pick(card, context),
            Input::Char(key) if let Some(card) = (0..CARDS).find(|&it| digit(it) == key) => {
                return self.pick(card, context);
            }
            Input::Left => cycle(self.chosen, -1, CARDS),
            Input::Right | Input::Tab => cycle(self.chosen, 1, CARDS),
            Input::Up => cycle(self.chosen, -columns, CARDS),
            Input::Down => cycle(self.chosen, columns, CARDS),
            _ => {
                let Some(rows) = input.rows(2) else { return Flow::Pass(input) };
                self.chosen.saturating_add_signed(rows.saturating_mul(columns)).min(CARDS - 1)
            }
        };
        Flow::Done
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let (area, is_proposal) = (canvas.area, context.session.open_network().is_some());
        let purpose = if is_proposal { Action::ProposeGame } else { Action::ChooseGame };
        let inside = canvas.panel(area, purpose.title(canvas.lang), true);
        self.columns = if inside.width >= MIN_WIDTH_FOR_TWO { 2 } else { 1 };
        let (columns, all_rows) = (self.columns as u16, CARDS.div_ceil(self.columns));
        let rows = all_rows.min(((inside.height + 1) / CARD_HEIGHT).into());
        self.first_row = scrolled(self.first_row, self.chosen / self.columns, rows, all_rows);

        let pitch = ((inside.width + 2) / columns).min(MAX_CARD_WIDTH);
        let left = inside.x + (inside.width + 2 - pitch * columns) / 2;
        let top = inside.y + (inside.height + 1 - rows as u16 * CARD_HEIGHT) / 2;
        let visible = (self.first_row * self.columns..CARDS).take(rows * self.columns);
        for (slot, card) in (0..).zip(visible) {
            let (x, y) = (left + slot % columns * pitch, top + slot / columns * CARD_HEIGHT);
            self.draw_card(canvas, Rect::new(x, y, pitch - 2, preview::HEIGHT), card);
        }
        if self.first_row + rows < all_rows {
            canvas.next_page_below(area);
        }
    }

    fn hints(&self, context: &Context) -> Vec<KeyHint> {
        let pick = context.session.open_network().map_or(footer::START, |_| footer::PROPOSE);
        vec![footer::CHOOSE, pick, footer::BACK, footer::key(Action::Quit)]
    }
}
