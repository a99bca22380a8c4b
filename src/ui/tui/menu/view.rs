//! Draws the menu, and explains its selected row.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::{MAX_ROWS, Menu, Row};
use crate::referee::player::Player;
use crate::ui::actions::Action;
use crate::ui::text::{self, Lang, say};
use crate::ui::tui::canvas::{Canvas, Note, scrolled};
use crate::ui::tui::columns::{pad, width};
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::Input;
use crate::ui::tui::setup::NamedGame;

/// The width of the size with its arrows, as in `< 15x15 >`.
const SIZE_WIDTH: u16 = 9;

impl Menu {
    /// Returns the menu's height, given the rows that it must share with the list of moves.
    pub fn height(&self, room: u16) -> u16 {
        // The move list needs at least three rows, so the menu takes any fewer that are left.
        let wanted = MAX_ROWS as u16 + 2;
        if room < wanted + 3 { room } else { wanted }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let (lang, rows) = (canvas.lang, self.rows());
        let inside = canvas.panel(area, lang.get("screen.panel.menu"), self.is_open);
        canvas.targets.push((Rect { height: 1, ..area }, Input::Do(Action::Menu)));
        let (chosen, shown) = (self.is_open.then(|| self.chosen_index()), inside.height.into());
        self.first_row = scrolled(self.first_row, chosen.unwrap_or(0), shown, rows.len());

        for ((index, row), place) in rows.iter().enumerate().skip(self.first_row).zip(inside.rows())
        {
            let is_chosen = chosen == Some(index);
            match *row {
                Row::Game => {
                    let game = NamedGame::resembling(self.setup().terms);
                    let name = lang.get(game.map_or("menu.name.custom", |game| game.name));
                    canvas.link(place, index, lang.get("menu.row.game"), name, is_chosen)
                }
                Row::Opponent => {
                    let label = lang.get("menu.row.opponent");
                    let name = self.opponent(canvas, place.width.saturating_sub(width(label) + 3));
                    canvas.link(place, index, label, &name, is_chosen)
                }
                Row::Size => {
                    let size = self.size(canvas);
                    let label =
                        pad(lang.get("menu.row.size"), place.width.saturating_sub(SIZE_WIDTH));
                    canvas.chooser_with_padded_label(place, index, &label, &size, is_chosen)
                }
                Row::Clock => {
                    let clock =
                        self.state.setup.terms.clock.map(|it| it.to_string()).unwrap_or_default();
                    canvas.link(place, index, lang.get("menu.custom.clock"), &clock, is_chosen)
                }
                Row::Do(action) => {
                    let key = Input::Do(action).name();
                    // Enter runs every row, so it is not the key of one of them.
                    let key = if key == Input::Enter.name() { "" } else { &key };
                    canvas.button(place, index, action.title(lang), key, is_chosen)
                }
            }
        }
        if shown > 0 && self.first_row + shown < rows.len() {
            canvas.more_below(area);
            let more = if self.is_open { Input::End } else { Input::Do(Action::Menu) };
            canvas.targets.push((Rect { y: area.bottom() - 1, height: 1, ..area }, more));
        }
    }

    /// Returns the opponent's name. Auto's includes its level, briefly if `room` is short.
    fn opponent(&self, canvas: &Canvas, room: u16) -> String {
        let lang = canvas.lang;
        match (self.state.setup.opponent(), self.state.auto_level) {
            (Player::Auto, Some(level)) if !self.is_resized() => {
                let words = |key| say!(lang, key, number = text::levels::number(level));
                let long = words("menu.opponents.auto_at");
                if width(&long) <= room { long } else { words("menu.opponents.auto_briefly") }
            }
            (opponent, _) if *opponent == Player::HUMAN => say!(lang, "menu.opponents.a_person"),
            (opponent, _) => text::game::player(canvas.wording(), opponent),
        }
    }

    /// Returns the chosen size. It is highlighted while it waits for a new game.
    fn size(&self, canvas: &Canvas) -> Note {
        let rules = self.setup().terms.rules;
        let size = format!("{}x{}", rules.width(), rules.height());
        if self.is_resized() && self.state.has_begun {
            (size + "*", canvas.palette.accent())
        } else {
            (size, Style::new())
        }
    }

    /// Returns the caption that says who wins the chosen board with perfect play, once that is
    /// known.
    pub fn verdict(&self, canvas: &Canvas) -> Option<Vec<Span<'static>>> {
        let value = self.value.as_ref().filter(|_| self.is_open && self.chosen == Row::Size)?;
        value.caption(canvas, self.setup().terms)
    }

    /// Returns the explanation of the selected row, for the panel above the open menu.
    pub fn notes(&self, canvas: &Canvas) -> Vec<Note> {
        let lang = canvas.lang;
        let is_pending = self.is_resized() && self.state.has_begun && self.chosen == Row::Size;
        let pending = is_pending.then(|| (say!(lang, "menu.pending"), canvas.palette.accent()));
        self.about(lang).map(|words| (words, Style::new())).into_iter().chain(pending).collect()
    }

    fn about(&self, lang: Lang) -> Option<String> {
        Some(match self.chosen {
            Row::Game => say!(lang, "menu.about.game"),
            Row::Opponent => say!(lang, "menu.about.opponent"),
            Row::Size => say!(lang, "menu.about.size", win = self.setup().terms.rules.win()),
            Row::Clock => say!(lang, "menu.about.clock"),
            Row::Do(action) => action.about(lang)?.to_owned(),
        })
    }

    pub fn hints(&self) -> Vec<KeyHint> {
        let own = match self.chosen {
            Row::Game | Row::Opponent | Row::Clock => vec![footer::OPEN_ROW],
            Row::Size if self.is_resized() => vec![footer::CHANGE, footer::START],
            Row::Size => vec![footer::CHANGE],
            Row::Do(_) => vec![footer::GO],
        };
        [vec![footer::CHOOSE], own, vec![footer::CLOSE_MENU]].concat()
    }
}
