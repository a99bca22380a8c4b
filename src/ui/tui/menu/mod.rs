//! The menu in the side panel: the values of its rows, and how keys change them.

mod board_choice;
mod board_value;
mod seats;
mod view;

use std::time::Duration;

use board_choice::BoardChoice;
use board_value::BoardValue;
use seats::Seats;

use super::input::{Input, cycle, neighbour, next_beyond};
use super::prompt::Purpose;
use super::{Context, Tone};
use crate::ai::Level;
use crate::engine::clock::TimeControl;
use crate::engine::opening::Start;
use crate::engine::{Rules, Side};
use crate::net::shared_game::Terms;
use crate::referee::player::Player;
use crate::referee::{Contest, Seat};
use crate::ui::actions::Action;
use crate::ui::text::{Lang, say, typed};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Game,
    You,
    Opponent,
    Level,
    Width,
    Height,
    Win,
    Rule,
    Clock,
    Opening,
    Language,
    Do(Action),
}

impl Item {
    fn label(self, lang: Lang) -> &'static str {
        lang.get(match self {
            Item::Game => "screen.menu.game",
            Item::You => "screen.menu.you",
            Item::Opponent => "screen.menu.opponent",
            Item::Level => "screen.menu.level",
            Item::Width => "screen.menu.width",
            Item::Height => "screen.menu.height",
            Item::Win => "screen.menu.win",
            Item::Rule => "screen.menu.rule",
            Item::Clock => "screen.menu.clock",
            Item::Opening => "opening.menu.row",
            Item::Language => "screen.menu.language",
            Item::Do(action) => return action.title(lang),
        })
    }
}

/// The menu's items: the full-width rows, and then two columns of actions, each read downwards. At
/// 80x24 only the first three of each column show without scrolling, so those are the actions that
/// no footer names.
const ITEMS: [Item; 30] = [
    Item::Do(Action::NewGame),
    Item::Game,
    Item::You,
    Item::Opponent,
    Item::Level,
    Item::Width,
    Item::Height,
    Item::Win,
    Item::Rule,
    Item::Clock,
    Item::Opening,
    Item::Language,
    Item::Do(Action::Course),
    Item::Do(Action::Games),
    Item::Do(Action::Host),
    Item::Do(Action::Review),
    Item::Do(Action::Study),
    Item::Do(Action::Hint),
    Item::Do(Action::Resign),
    Item::Do(Action::Open),
    Item::Do(Action::Help),
    Item::Do(Action::Puzzles),
    Item::Do(Action::Settings),
    Item::Do(Action::Join),
    Item::Do(Action::Insights),
    Item::Do(Action::Analysis),
    Item::Do(Action::Numbers),
    Item::Do(Action::OfferDraw),
    Item::Do(Action::Export),
    Item::Do(Action::Quit),
];
const ROWS: usize = 12;
const COLUMN: usize = (ITEMS.len() - ROWS) / 2;
const CLOCKS: [Option<TimeControl>; 8] = [
    None,
    clock(1, 0),
    clock(3, 2),
    clock(5, 0),
    clock(5, 3),
    clock(10, 5),
    clock(15, 10),
    clock(30, 30),
];

const fn clock(minutes: u64, seconds: u64) -> Option<TimeControl> {
    Some(TimeControl {
        main: Duration::from_mins(minutes),
        increment: Duration::from_secs(seconds),
    })
}

pub struct Menu {
    pub is_open: bool,
    /// The level at which `auto` plays the game on the board.
    pub auto_level: Option<Level>,
    /// Whether the game on the board has begun, so that another board or clock must wait for a new
    /// game.
    pub has_begun: bool,
    seats: Seats,
    board: BoardChoice,
    clock: Option<TimeControl>,
    /// The rules, opening and clock of the game on the board.
    shown: Terms,
    value: Option<BoardValue>,
    chosen: usize,
    first_row: usize,
}

impl Menu {
    /// Creates a closed menu whose choices are those of the game on the board.
    pub fn new(
        rules: Rules,
        start: Option<Start>,
        players: [Player; 2],
        clock: Option<TimeControl>,
    ) -> Menu {
        Menu {
            is_open: false,
            auto_level: None,
            seats: Seats::new(players),
            has_begun: true,
            board: BoardChoice::of(rules, start),
            clock,
            shown: Terms { rules, start, clock },
            value: None,
            chosen: 0,
            first_row: 0,
        }
    }

    /// Closes the menu and resets its choices, because another game has come onto the board.
    pub fn follow(&mut self, contest: &Contest) {
        self.shown = Terms::of(contest);
        self.board = BoardChoice::of(self.shown.rules, self.shown.start);
        self.clock = self.shown.clock;
        self.is_open = false;
    }

    /// Shows who plays X and O in the game on the board. `opener` is the seat of the series that
    /// has X.
    pub fn seat(&mut self, players: [Player; 2], opener: Seat) {
        self.seats.follow(players, Side::BOTH[opener.index()]);
    }

    /// Returns the players chosen for X and O.
    pub fn players(&self) -> &[Player; 2] {
        &self.seats.players
    }

    pub fn rules(&self) -> Rules {
        self.board.rules()
    }

    pub fn clock(&self) -> Option<TimeControl> {
        self.clock
    }

    /// Whether the chosen board, opening, clock or side differs from the game on the board.
    pub fn differs(&self) -> bool {
        self.terms() != self.shown || self.seats.has_changed_sides()
    }

    pub fn has_changed_sides(&self) -> bool {
        self.seats.has_changed_sides()
    }

    pub fn poll(&mut self) {
        self.value.iter_mut().for_each(BoardValue::poll);
    }

    /// Saves the choices for the program's next start. Colours that a rematch swapped are saved as
    /// the user first chose them.
    pub fn remember(&self, context: &mut Context) {
        let is_chosen = !context.has_game || *self.players() != context.session.players();
        let players =
            if is_chosen { self.players().clone() } else { context.session.series().players };
        context.remember_game(self.rules(), self.board.start(), &players, self.clock);
    }

    pub fn terms(&self) -> Terms {
        Terms { rules: self.rules(), start: self.board.start(), clock: self.clock }
    }

    /// Returns a new game with the chosen settings.
    pub fn contest(&self) -> Contest {
        self.terms().contest(self.players().clone())
    }

    pub fn start_game(&mut self, context: &mut Context) {
        self.remember(context);
        context.start_over(self.contest());
    }

    /// Applies the input to the menu. A closed menu responds only to Tab and to clicks on its rows.
    /// Returns any input that the screen must handle instead, and closes the menu in that case.
    pub fn handle(&mut self, input: Input, context: &mut Context) -> Option<Input> {
        match input {
            Input::Do(Action::Menu) if !self.is_open => (self.is_open, self.chosen) = (true, 0),
            Input::Arrow(index, step) if index < ROWS => {
                (self.is_open, self.chosen) = (true, index);
                self.adjust(step, context);
            }
            Input::Row(index) if index < ITEMS.len() => {
                let is_again = self.is_open && self.chosen == index;
                (self.is_open, self.chosen) = (true, index);
                match self.item() {
                    Item::Do(_) => return self.handle(Input::Enter, context),
                    _ if is_again => drop(self.ask_for_value(context)),
                    _ => {}
                }
            }
            _ if !self.is_open => return Some(input),
            Input::Up => self.chosen = cycle(self.chosen, -1, ITEMS.len()),
            Input::Down => self.chosen = cycle(self.chosen, 1, ITEMS.len()),
            Input::Left => self.adjust(-1, context),
            Input::Right => self.adjust(1, context),
            Input::Do(Action::Prompt) if self.ask_for_value(context) => {}
            _ if let Some(rows) = input.rows(COLUMN) => {
                self.chosen = self.chosen.saturating_add_signed(rows).min(ITEMS.len() - 1);
            }
            _ => {
                self.is_open = false;
                return match (input, self.item()) {
                    (Input::Enter, Item::Do(action)) => Some(Input::Do(action)),
                    (Input::Enter, _) if self.enter_starts() => Some(Input::Do(Action::NewGame)),
                    (Input::Enter | Input::Do(Action::Menu) | Input::Esc, _) => None,
                    _ => Some(input),
                };
            }
        }
        None
    }

    /// Applies a name, level, opening or clock that the user typed for the selected row.
    pub fn take_value(&mut self, text: &str, context: &mut Context) {
        match (self.side_of_row(), typed::clock(text)) {
            (Some(side), _) => {
                let is_number = typed::normalise(text).parse::<u64>().is_ok();
                match typed::normalise(text).parse() {
                    Ok(level) if is_number || self.item() == Item::Level => {
                        self.seats.set(side, Player::Level(level))
                    }
                    _ if self.item() != Item::Level => self.seats.set(side, Player::named(text)),
                    _ if text.is_empty() => {}
                    _ => {
                        context
                            .tell(Tone::Problem, say!(context.lang(), "screen.menu.not_a_level"));
                        context.ask(Purpose::Value("screen.prompt.level"), text);
                    }
                }
            }
            _ if self.item() == Item::Opening => {
                match (&*typed::normalise(text), Start::from_name(&typed::normalise(text))) {
                    ("", _) => {}
                    ("off", start) | (_, start @ Some(_)) => self.board.set_start(start),
                    _ => {
                        context.tell(Tone::Problem, say!(context.lang(), "opening.menu.unknown"));
                        context.ask(Purpose::Value("opening.menu.prompt"), text);
                    }
                }
            }
            (_, Ok(clock)) => self.clock = clock,
            _ if text.is_empty() => {}
            _ => {
                context.tell(Tone::Problem, say!(context.lang(), "screen.menu.not_a_clock"));
                context.ask(Purpose::Value("screen.prompt.clock"), text);
            }
        }
    }

    fn item(&self) -> Item {
        ITEMS[self.chosen]
    }

    /// Returns the side whose player the selected row sets, if it sets one.
    fn side_of_row(&self) -> Option<Side> {
        match self.item() {
            Item::You => Some(self.seats.you),
            Item::Opponent | Item::Level => Some(self.seats.you.opponent()),
            _ => None,
        }
    }

    /// Returns whether the selected row is locked, because the host of a network game set it. If
    /// so, it also shows a message.
    fn is_fixed_by_host(&self, context: &mut Context) -> bool {
        let is_fixed_by_host = self.players().iter().any(Player::is_friend)
            && !matches!(self.item(), Item::Language | Item::Do(_));
        if is_fixed_by_host {
            context.tell(Tone::Info, say!(context.lang(), "friend.menu.settled"));
        }
        is_fixed_by_host
    }

    fn enter_starts(&self) -> bool {
        self.differs() && self.item() != Item::Language
    }

    /// Opens the prompt if the selected row accepts typed text. Returns whether the row does.
    fn ask_for_value(&self, context: &mut Context) -> bool {
        match (self.item(), self.side_of_row()) {
            _ if self.is_fixed_by_host(context) => {}
            (Item::Level, _) => context.ask(Purpose::Value("screen.prompt.level"), ""),
            (_, Some(side)) => {
                let name = self.players()[side.index()].own_name().unwrap_or_default();
                context.ask(Purpose::Value("screen.prompt.name"), name);
            }
            (Item::Opening, _) => context.ask(Purpose::Value("opening.menu.prompt"), ""),
            (Item::Clock, _) => context.ask(Purpose::Value("screen.prompt.clock"), ""),
            _ => return false,
        }
        true
    }

    fn adjust(&mut self, step: isize, context: &mut Context) {
        let before = self.rules();
        match self.item() {
            _ if self.is_fixed_by_host(context) => {}
            Item::Game => self.board.step_preset(step),
            Item::Width => self.board.step_size(step, 0),
            Item::Height => self.board.step_size(0, step),
            Item::Win => self.board.step_win(step),
            Item::Rule => self.board.step_rule(step),
            Item::Opening => self.board.step_start(step),
            Item::You => self.seats.step_yours(step, &context.settings, before),
            Item::Opponent => self.seats.step_opponent(step, &context.settings, before),
            Item::Level => self.seats.step_level(step, self.shown_auto_level(), before),
            Item::Clock => {
                let round = CLOCKS[if step < 0 { CLOCKS.len() - 1 } else { 0 }];
                self.clock = next_beyond(&CLOCKS, self.clock, step).unwrap_or(round);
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
        if self.rules() != before {
            self.value = Some(BoardValue::of(self.rules(), &context.waker));
        }
    }

    /// Returns the level of `auto`, unless another board is chosen. Its level on that board is not
    /// known until the game starts.
    fn shown_auto_level(&self) -> Option<Level> {
        self.auto_level.filter(|_| self.rules() == self.shown.rules)
    }
}
