//! The menu in the side panel.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::board_choice::BoardChoice;
use crate::ai::Level;
use crate::engine::Side;
use crate::player::Player;
use crate::text::{self, Lang, say};
use crate::tui::Context;
use crate::tui::action::{Action, cycle, neighbour};
use crate::tui::canvas::{Canvas, Note, scrolled};
use crate::tui::columns::width;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Item {
    Board,
    Width,
    Height,
    Win,
    Rule,
    Seat(Side),
    Time,
    Language,
    Do(Action),
}

/// Rows first, then two columns of actions, each read downwards.
const ITEMS: [(Item, &str); 20] = [
    (Item::Do(Action::New), "screen.menu.new_game"),
    (Item::Board, "screen.menu.board"),
    (Item::Width, "screen.menu.width"),
    (Item::Height, "screen.menu.height"),
    (Item::Win, "screen.menu.win"),
    (Item::Rule, "screen.menu.rule"),
    (Item::Seat(Side::X), "screen.menu.x"),
    (Item::Seat(Side::O), "screen.menu.o"),
    (Item::Time, "screen.menu.time"),
    (Item::Language, "screen.menu.language"),
    (Item::Do(Action::Hint), "screen.menu.hint"),
    (Item::Do(Action::Analysis), "screen.menu.analysis"),
    (Item::Do(Action::Review), "screen.menu.review"),
    (Item::Do(Action::Puzzles), "screen.menu.puzzles"),
    (Item::Do(Action::Games), "screen.menu.games"),
    (Item::Do(Action::Open), "screen.menu.open"),
    (Item::Do(Action::Export), "screen.menu.export"),
    (Item::Do(Action::Settings), "screen.menu.settings"),
    (Item::Do(Action::Help), "screen.menu.help"),
    (Item::Do(Action::Quit), "screen.menu.quit"),
];
/// The rows that show while the menu is closed.
const ALWAYS: usize = 8;
const ROWS: usize = 10;
const COLUMN: usize = (ITEMS.len() - ROWS) / 2;
const MILLISECONDS: [u64; 9] = [100, 200, 500, 1000, 2000, 5000, 10_000, 30_000, 60_000];

pub struct Menu {
    pub is_open: bool,
    pub board_choice: BoardChoice,
    pub seats: [Player; 2],
    chosen: usize,
    first_row: usize,
    /// Engines that have been seated, kept so that the choice can come back to them.
    engines: Vec<Player>,
}

impl Menu {
    pub fn new(context: &Context) -> Menu {
        let (board_choice, seats) =
            (BoardChoice::of(context.game().rules()), context.session().seats().clone());
        let engines = context.settings.players.to_vec();
        Menu { is_open: false, board_choice, seats, chosen: 0, first_row: 0, engines }
    }

    pub fn item(&self) -> Item {
        ITEMS[self.chosen].0
    }

    pub fn open(&mut self) {
        (self.is_open, self.chosen) = (true, 0);
    }

    /// Moves the choice or changes a value. Gives back an action that does neither.
    pub fn act(&mut self, action: Action, context: &mut Context) -> Option<Action> {
        match action {
            Action::Up => self.chosen = cycle(self.chosen, -1, ITEMS.len()),
            Action::Down => self.chosen = cycle(self.chosen, 1, ITEMS.len()),
            Action::Left => self.adjust(-1, context),
            Action::Right => self.adjust(1, context),
            Action::Adjust(index, step) if index < ROWS => {
                (self.is_open, self.chosen) = (true, index);
                self.adjust(step, context);
            }
            Action::Pick(index) if index < ITEMS.len() => {
                (self.is_open, self.chosen) = (true, index);
                return matches!(self.item(), Item::Do(_)).then_some(Action::Confirm);
            }
            _ => {
                let Some(rows) = action.rows(COLUMN) else { return Some(action) };
                self.chosen = self.chosen.saturating_add_signed(rows).min(ITEMS.len() - 1);
            }
        }
        None
    }

    fn adjust(&mut self, step: isize, context: &mut Context) {
        match self.item() {
            Item::Board => self.board_choice.step_preset(step),
            Item::Width => self.board_choice.step_size(step, 0),
            Item::Height => self.board_choice.step_size(0, step),
            Item::Win => self.board_choice.step_win(step),
            Item::Rule => self.board_choice.step_rule(step),
            Item::Seat(side) => {
                let players = self.players(context);
                let seat = &mut self.seats[side.index()];
                *seat = neighbour(&players, seat, step);
            }
            Item::Time => {
                let now = move_time(context);
                let mut times = MILLISECONDS.into_iter();
                let time = if step < 0 {
                    times.rfind(|&time| time < now)
                } else {
                    times.find(|&time| time > now)
                };
                let time = time.unwrap_or(now);
                context.table.budget.limits.time = None;
                context.table.budget.time = Some(Duration::from_millis(time));
                context.remember(|settings| settings.time = time);
            }
            Item::Language => {
                let lang = neighbour(&Lang::ALL, &context.lang(), step);
                context.remember(|settings| settings.language = Some(lang.code().into()));
            }
            Item::Do(_) if self.chosen < ROWS => {}
            Item::Do(_) => {
                self.chosen = ROWS + cycle(self.chosen - ROWS, COLUMN as isize, 2 * COLUMN)
            }
        }
    }

    fn players(&self, context: &Context) -> Vec<Player> {
        let mut players = vec![Player::Human];
        players.extend(Level::ALL.map(Player::Level));
        let listed = context.settings.engines.iter().cloned().map(Player::Engine);
        for player in listed.chain(self.engines.iter().cloned()) {
            if !players.contains(&player) {
                players.push(player);
            }
        }
        players
    }

    /// The height that the panel would like, given how much there is for it and the moves.
    pub fn height(&self, room: u16) -> u16 {
        let full = (ROWS + COLUMN + 2) as u16;
        let wanted = if self.is_open || room >= full + 10 { full } else { ALWAYS as u16 + 3 };
        // Less than three rows is of no use to the moves.
        if room < wanted + 3 { room } else { wanted }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let lang = canvas.lang;
        let inside = canvas.panel(area, lang.get("screen.panel.menu"), self.is_open);
        canvas.targets.push((Rect { height: 1, ..area }, Action::Tab));
        let rows = usize::from(inside.height);
        let is_short = !self.is_open && rows < ROWS + COLUMN;
        let shown = if is_short { rows.saturating_sub(1).min(ROWS) } else { rows };
        let row_of = |index: usize| if index < ROWS + COLUMN { index } else { index - COLUMN };
        let chosen = self.is_open.then_some(self.chosen);
        self.first_row = scrolled(self.first_row, chosen.map_or(0, row_of), shown, ROWS + COLUMN);

        for (index, &(item, label)) in ITEMS.iter().enumerate() {
            let Some(row) = row_of(index).checked_sub(self.first_row).filter(|&row| row < shown)
            else {
                continue;
            };
            let mut place = Rect { y: inside.y + row as u16, height: 1, ..inside };
            if index >= ROWS {
                place.width = inside.width.saturating_sub(3) / 2;
                place.x += if index < ROWS + COLUMN { 0 } else { inside.width - place.width };
            }
            let (label, is_chosen) = (lang.get(label), chosen == Some(index));
            match item {
                Item::Do(action) => canvas.button(place, index, label, &action.key(), is_chosen),
                _ => canvas.chooser(place, index, label, &self.value(item, context), is_chosen),
            }
        }
        if is_short && rows > 0 {
            shortcuts(canvas, Rect { y: inside.y + shown as u16, height: 1, ..inside });
            canvas.more(area);
            canvas.targets.push((Rect { y: area.bottom() - 1, height: 1, ..area }, Action::Tab));
        }
    }

    /// A value that the game in progress does not have stands out.
    fn value(&self, item: Item, context: &Context) -> Note {
        let (lang, rules, played) =
            (context.lang(), self.board_choice.rules(), context.game().rules());
        let size = format!("{}x{}", rules.width(), rules.height());
        let number = |drafted: usize, played| (drafted.to_string(), drafted != played);
        let (text, differs) = match item {
            Item::Board => {
                (self.board_choice.name().map_or(size, |key| lang.get(key).into()), false)
            }
            Item::Width => number(rules.width(), played.width()),
            Item::Height => number(rules.height(), played.height()),
            Item::Win => number(rules.win(), played.win()),
            Item::Rule => {
                (text::game::rule(lang, rules.rule()).into(), rules.rule() != played.rule())
            }
            Item::Seat(side) => (text::game::player(lang, &self.seats[side.index()]), false),
            Item::Time => {
                let seconds = move_time(context) as f64 / 1000.0;
                (say!(lang, "screen.menu.seconds", seconds = seconds), false)
            }
            Item::Language | Item::Do(_) => (say!(lang, "screen.menu.this_language"), false),
        };
        if differs && super::has_begun(context.game()) {
            (format!("{text}*"), context.palette().accent())
        } else {
            (text, Style::new())
        }
    }
}

fn move_time(context: &Context) -> u64 {
    let given = context.table.budget.limits.time;
    given.map_or(context.settings.time, |time| time.as_millis() as u64)
}

/// The last row of the closed menu.
fn shortcuts(canvas: &mut Canvas, area: Rect) {
    let entries = [
        (Action::Games, "screen.menu.games"),
        (Action::Puzzles, "screen.menu.puzzles"),
        (Action::Quit, "screen.menu.quit"),
    ]
    .map(|(action, key)| (action, canvas.lang.get(key)));
    let mut spare = area.width.saturating_sub(entries.iter().map(|entry| width(entry.1)).sum());
    let mut x = area.x;
    for (gaps_left, (action, label)) in (0..entries.len() as u16).rev().zip(entries) {
        let place = Rect { x, width: width(label), ..area };
        canvas.line(place, 0, label);
        canvas.targets.push((place, action));
        let gap = spare.div_ceil(gaps_left.max(1));
        (x, spare) = (place.right() + gap, spare - gap);
    }
}
