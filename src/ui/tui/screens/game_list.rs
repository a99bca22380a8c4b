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
/// The key that picks the custom game.
const CUSTOM_KEY: char = '0';
const CARD_HEIGHT: u16 = 3;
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

    /// Draws a card. Without a blank row below it, its preview gives up a row to stay apart from
    /// the next one, unless the preview is a whole board.
    fn draw_card(&self, canvas: &mut Canvas, area: Rect, card: usize, has_gap: bool) {
        let (lang, palette) = (canvas.lang, canvas.palette);
        let (name, summary, rules, rows) = match NAMED_GAMES.get(card) {
            Some(game) => (lang.get(game.name), game.summary, game.rules(), game.preview),
            None => {
                let name = Action::CustomGame.title(lang);
                (name, "menu.summary.custom", self.setup.terms.rules, ["....."; 3])
            }
        };
        let is_cut = !has_gap && rules.height() > rows.len();
        preview::draw(canvas, area, rules, &rows[usize::from(is_cut)..]);
        let indent = preview::WIDTH + 2;
        let words = Rect { x: area.x + indent, width: area.width - indent, ..area };
        let (key, name) = (key_of(card).to_string(), format!(" {name} "));
        let mut styles = [palette.accent(), Style::new().bold()];
        if card == self.chosen {
            styles = [palette.selected(); 2];
            canvas.pointer(words);
        }
        let title = vec![Span::styled(key, styles[0]), Span::styled(name, styles[1])];
        let summary = paragraphs(&[(lang.get(summary).to_owned(), Style::new())], words.width);
        canvas.lines(words, [title.into()].into_iter().chain(summary));
        canvas.targets.push((area, Input::Row(card)));
    }
}

/// Returns the key that picks a card.
fn key_of(card: usize) -> char {
    NAMED_GAMES.get(card).map_or(CUSTOM_KEY, |game| game.key)
}

impl Screen for GameList {
    fn handle(&mut self, input: Input, context: &mut Context) -> Flow {
        let columns = self.columns as isize;
        self.chosen = match input {
            Input::Enter => return self.pick(self.chosen, context),
            Input::Row(card) => return self.pick(card, context),
            Input::Char(key) if let Some(card) = (0..CARDS).find(|&it| key_of(it) == key) => {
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
        let rows_with =
            |gap: u16| all_rows.min(((inside.height + gap) / (CARD_HEIGHT + gap)).into());
        // The blank rows between the cards give way if that lets every card fit.
        let gap = u16::from(rows_with(1) == all_rows || rows_with(0) < all_rows);
        let (rows, step) = (rows_with(gap), CARD_HEIGHT + gap);
        self.first_row = scrolled(self.first_row, self.chosen / self.columns, rows, all_rows);

        let pitch = ((inside.width + 2) / columns).min(MAX_CARD_WIDTH);
        let left = inside.x + (inside.width + 2 - pitch * columns) / 2;
        let top = inside.y + (inside.height + gap - rows as u16 * step) / 2;
        let visible = (self.first_row * self.columns..CARDS).take(rows * self.columns);
        for (slot, card) in (0..).zip(visible) {
            let (x, y) = (left + slot % columns * pitch, top + slot / columns * step);
            self.draw_card(canvas, Rect::new(x, y, pitch - 2, CARD_HEIGHT), card, gap > 0);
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
