//! Draws the menu, and explains its selected row.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Span;

use super::{COLUMN, ITEMS, Item, Menu, ROWS};
use crate::ai::Level;
use crate::engine::Rule;
use crate::engine::opening::{OpeningRule, Start};
use crate::net::shared_game::Terms;
use crate::referee::player::Player;
use crate::ui::actions::Action;
use crate::ui::text::{self, Lang, say};
use crate::ui::tui::canvas::{Canvas, Note, scrolled};
use crate::ui::tui::columns::{fit, width};
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::Input;

/// The number of rows that are shown while the menu is closed.
const CLOSED_ROWS: u16 = 9;

impl Menu {
    /// Returns the menu's height, given the rows that it must share with the list of moves.
    pub fn height(&self, room: u16) -> u16 {
        let full = (ROWS + COLUMN + 2) as u16;
        let wanted = if self.is_open || room >= full + 8 { full } else { CLOSED_ROWS + 3 };
        // The move list needs at least three rows, so if fewer would be left the menu takes them
        // too.
        if room < wanted + 3 { room } else { wanted }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.panel(area, canvas.lang.get("screen.panel.menu"), self.is_open);
        canvas.targets.push((Rect { height: 1, ..area }, Input::Do(Action::Menu)));
        let rows = usize::from(inside.height);
        let is_short = !self.is_open && rows < ROWS + COLUMN;
        let shown = if is_short { rows.saturating_sub(1).min(ROWS) } else { rows };
        let row_of = |index: usize| if index < ROWS + COLUMN { index } else { index - COLUMN };
        let chosen = self.is_open.then_some(self.chosen);
        self.first_row = scrolled(self.first_row, chosen.map_or(0, row_of), shown, ROWS + COLUMN);

        for (row, place) in (self.first_row..ROWS + COLUMN).zip(inside.rows()).take(shown) {
            let [left, right] = place.layout(&Layout::horizontal([Fill(5), Fill(6)]).spacing(3));
            let cells = if row < ROWS {
                vec![(row, place)]
            } else {
                vec![(row, left), (row + COLUMN, right)]
            };
            for (index, place) in cells {
                let (label, is_chosen) = (ITEMS[index].label(canvas.lang), chosen == Some(index));
                match ITEMS[index] {
                    Item::Do(action) => {
                        canvas.button(place, index, label, &Input::Do(action).name(), is_chosen)
                    }
                    item => canvas.chooser(
                        place,
                        index,
                        label,
                        &self.shown_value(canvas, item),
                        is_chosen,
                    ),
                }
            }
        }
        if is_short && rows > 0 {
            shortcuts(canvas, Rect { y: inside.y + shown as u16, height: 1, ..inside });
        }
        if rows > 0 && self.first_row + shown < ROWS + COLUMN {
            canvas.more_below(area);
            let more = if self.is_open { Input::End } else { Input::Do(Action::Menu) };
            canvas.targets.push((Rect { y: area.bottom() - 1, height: 1, ..area }, more));
        }
    }

    /// Returns a row's value. It is highlighted if it differs from the game on the board.
    fn shown_value(&self, canvas: &Canvas, item: Item) -> Note {
        let (lang, rules) = (canvas.lang, self.rules());
        let Terms { rules: played, start, clock } = self.shown;
        let number = |chosen: usize, played| (chosen.to_string(), chosen != played);
        let (text, differs) = match item {
            Item::Game => (say!(lang, self.board.words()[0]), false),
            Item::You => (self.you(canvas), self.seats.has_changed_sides()),
            Item::Opponent => (text::game::player(canvas.wording(), self.seats.opponent()), false),
            Item::Level => (self.level(lang), false),
            Item::Width => number(rules.width(), played.width()),
            Item::Height => number(rules.height(), played.height()),
            Item::Win => number(rules.win(), played.win()),
            Item::Rule => {
                (text::game::rule(lang, rules.rule()).into(), rules.rule() != played.rule())
            }
            Item::Clock => {
                let off = || say!(lang, "screen.settings.off");
                (self.clock.map_or_else(off, |it| it.to_string()), self.clock != clock)
            }
            Item::Opening => {
                let name = self.board.start().map(|it| text::opening::start(lang, it));
                (
                    name.unwrap_or_else(|| say!(lang, "opening.menu.free")),
                    self.board.start() != start,
                )
            }
            Item::Language | Item::Do(_) => (say!(lang, "screen.menu.this_language"), false),
        };
        if differs && self.has_begun {
            (format!("{text}*"), canvas.palette.accent())
        } else {
            (text, Style::new())
        }
    }

    /// Returns the value of the row "You", such as `Black (X)`, `X, first` or `Ada (X)`.
    fn you(&self, canvas: &Canvas) -> String {
        let (lang, side, player) = (canvas.lang, self.seats.you, self.seats.yours());
        if self.has_opening_rule() && *player == Player::HUMAN {
            return say!(lang, ["opening.menu.opener", "opening.menu.responder"][side.index()]);
        } else if self.has_opening_rule() {
            let role = lang.get(["opening.menu.first", "opening.menu.second"][side.index()]);
            return say!(
                lang,
                "opening.menu.as",
                who = fit(&text::game::player(canvas.wording(), player), 8),
                role = role
            );
        }
        let name = if *player != Player::HUMAN {
            fit(&text::game::player(canvas.wording(), player), 8)
        } else if canvas.palette.for_board(self.rules()).wording(lang).naming
            != text::Naming::Letters
        {
            return canvas.palette.for_board(self.rules()).wording(lang).side(side).to_owned();
        } else {
            return say!(lang, ["screen.menu.first", "screen.menu.second"][side.index()]);
        };
        name + &say!(
            lang,
            "game.who",
            who = canvas.palette.for_board(self.rules()).wording(lang).side(side)
        )
    }

    fn has_opening_rule(&self) -> bool {
        matches!(self.board.start(), Some(Start::Rule(_)))
    }

    /// Returns the opponent's level as a number. A named level is shown by the two numbers that it
    /// lies between.
    fn level(&self, lang: Lang) -> String {
        let Player::Level(level) =
            self.seats.opponent().clone().with_auto_at(self.shown_auto_level())
        else {
            return "-".to_owned();
        };
        match level.place(self.rules()) {
            ..1.0 => say!(lang, "screen.menu.below_all"),
            place if place.fract() == 0.0 => format!("{place} / {}", Level::TOP),
            place => say!(lang, "screen.menu.about", below = place.floor(), above = place.ceil()),
        }
    }

    /// Returns the caption that says who wins the chosen board with perfect play, once that is
    /// known.
    pub fn verdict(&self, canvas: &Canvas) -> Option<Vec<Span<'static>>> {
        let is_choosing =
            matches!(self.item(), Item::Game | Item::Width | Item::Height | Item::Win | Item::Rule);
        let rules = Some(self.rules())
            .filter(|_| self.is_open && is_choosing && self.board.start().is_none())?;
        let verdict = canvas.lang.get(self.value.as_ref()?.key(rules)?);
        let size = format!("{}x{}", rules.width(), rules.height());
        let words = say!(canvas.lang, "screen.value.empty", size = size, verdict = verdict);
        Some(vec![Span::styled(words, canvas.palette.good())])
    }

    /// Returns the explanation of the selected row, for the panel above the open menu.
    pub fn notes(&self, canvas: &Canvas) -> Vec<Note> {
        let (lang, palette) = (canvas.lang, canvas.palette);
        let is_pending = self.differs() && self.has_begun;
        let pending = is_pending.then(|| (say!(lang, "screen.turn.pending"), palette.accent()));
        let player = self.side_of_row().map(|side| &self.players()[side.index()]);
        let about = match (self.item(), player) {
            (Item::You, Some(player)) if !player.is_human() => {
                Some(lang.get("screen.about.watching"))
            }
            (_, Some(Player::Level(level))) => Some(text::levels::style(lang, *level)),
            (_, Some(Player::Auto)) => Some(lang.get("game.style.auto")),
            (Item::Level, _) => Some(lang.get("screen.about.level")),
            (Item::Opening, _) => Some(lang.get(match self.board.start() {
                None => "opening.about.free",
                Some(Start::Rule(OpeningRule::Swap2)) => "opening.about.swap2",
                Some(Start::Rule(OpeningRule::Soosyrv8)) => "opening.about.soosyrv8",
                Some(Start::Rule(OpeningRule::Taraguchi10)) => "opening.about.taraguchi10",
                Some(Start::Named(_)) => "opening.about.named",
            })),
            (Item::You, _) if self.has_opening_rule() => Some(lang.get("opening.about.you")),
            (Item::You, _) => Some(lang.get("screen.about.you")),
            (Item::Opponent, Some(Player::Human(_))) => Some(lang.get("screen.about.player")),
            (Item::Do(action), _) => action.about(lang),
            (Item::Game, _) => Some(lang.get(self.board.words()[1])),
            (Item::Clock, _) => Some(lang.get("screen.about.clock")),
            (Item::Rule, _) => Some(lang.get(match self.rules().rule() {
                Rule::Freestyle => "screen.about.freestyle",
                Rule::Exact => "screen.about.exact",
                Rule::Renju => "screen.about.renju",
                Rule::Gravity => "screen.about.gravity",
            })),
            _ => None,
        };
        about.map(|words| (words.to_owned(), Style::new())).into_iter().chain(pending).collect()
    }

    pub fn hints(&self) -> Vec<KeyHint> {
        let typing = match self.item() {
            Item::Do(_) => return vec![footer::CHOOSE, footer::GO, footer::CLOSE_MENU],
            Item::You | Item::Opponent => Some(footer::TYPE_NAME),
            Item::Level | Item::Clock | Item::Opening => Some(footer::TYPE_OTHER),
            _ => None,
        };
        let enter = if self.enter_starts() { footer::START } else { footer::DONE };
        let first = [footer::CHOOSE, footer::CHANGE].into_iter();
        first.chain(typing).chain([enter, footer::CLOSE_MENU]).collect()
    }
}

/// Draws the last row of the closed menu.
fn shortcuts(canvas: &mut Canvas, area: Rect) {
    let actions = [Action::Games, Action::Puzzles, Action::Quit];
    let (keys, labels) = (actions.map(Input::Do), actions.map(|it| it.title(canvas.lang)));
    let layout =
        Layout::horizontal(labels.map(|label| Length(width(label)))).flex(Flex::SpaceBetween);
    for ((place, label), key) in area.layout::<3>(&layout).into_iter().zip(labels).zip(keys) {
        canvas.line(place, 0, label);
        canvas.targets.push((place, key));
    }
}
