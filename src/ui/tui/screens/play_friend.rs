//! The screen that offers every way to play a friend, and lists the open games by message.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::{Flow, Screen};
use crate::app::MessageSession;
use crate::net::shared_game::Terms;
use crate::referee::player::Player;
use crate::store::StoredMessageGame;
use crate::ui::actions::{Action, Scope};
use crate::ui::text::{self, Lang, safe, say};
use crate::ui::tui::Context;
use crate::ui::tui::canvas::{Canvas, paragraphs, scrolled, split_top};
use crate::ui::tui::choice_list::{MIN_WIDTH_FOR_DESCRIPTIONS, list_area};
use crate::ui::tui::columns::{pad, width};
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::{Input, cycle, neighbour};
use crate::ui::tui::queue::{Route, UiEvent};
use crate::ui::tui::setup::{NAMED_GAMES, NamedGame, Setup};

/// The width of a row's key and name.
const NAME_WIDTH: u16 = 27;

/// The locale keys of a way to play, and of when it suits.
type Heading = [&'static str; 2];

/// Each action's key, with the heading that stands above it, if one does.
const ACTIONS: [(char, Action, Option<Heading>); 6] = [
    ('p', Action::TwoPlayers, Some(["friend.ways.keyboard", "friend.ways.keyboard_suits"])),
    ('i', Action::Host, Some(["friend.ways.network", "friend.ways.network_suits"])),
    ('a', Action::HostAnywhere, None),
    ('f', Action::Join, None),
    ('m', Action::Message, Some(["friend.ways.message", "friend.ways.message_suits"])),
    ('v', Action::PasteLine, None),
];
const NAME_KEY: char = 'n';

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Game,
    Name,
    /// The action with this index in [`ACTIONS`].
    Do(usize),
    /// The open game by message with this index.
    Open(usize),
}

enum ListLine {
    Gap,
    Heading(Heading),
    /// The row with this index.
    Row(usize),
}

pub struct PlayFriend {
    /// The choices of the board below this screen.
    setup: Setup,
    /// The game to play, which the first row changes.
    terms: Terms,
    games: Vec<StoredMessageGame>,
    rows: Vec<Row>,
    chosen: usize,
    first_line: usize,
}

impl PlayFriend {
    /// Opens the list at a game that waits for the user's move, or else at its first row.
    pub fn new(setup: Setup, context: &Context) -> PlayFriend {
        let games = context.store.open_message_games();
        let rows = [Row::Game, Row::Name].into_iter().chain((0..ACTIONS.len()).map(Row::Do));
        let rows = Vec::from_iter(rows.chain((0..games.len()).map(Row::Open)));
        let is_awaited = games.first().is_some_and(|it| it.game.is_users_turn());
        let chosen = if is_awaited { rows.len() - games.len() } else { 0 };
        PlayFriend { terms: setup.terms, setup, games, rows, chosen, first_line: 0 }
    }

    /// Steps through the named games, and the game on the board if it has no name.
    fn step_game(&mut self, step: isize) {
        let current = self.setup.terms;
        let named = |it: &NamedGame| Terms { rules: it.rules(), start: it.start(), ..current };
        let mut choices = Vec::from_iter(NAMED_GAMES.iter().map(named));
        choices.extend(Some(current).filter(|it| !choices.contains(it)));
        self.terms = neighbour(&choices, &self.terms, step);
    }

    fn pick(&mut self, context: &mut Context) -> Flow {
        match self.rows[self.chosen] {
            Row::Game => self.step_game(1),
            Row::Name => context.ask_for_name(),
            Row::Open(index) => {
                let stored = self.games[index].clone();
                context.show_message_game(MessageSession::resume(&context.store, stored));
            }
            Row::Do(index) => match ACTIONS[index].1 {
                Action::TwoPlayers if self.terms == self.setup.terms => {
                    context.send(UiEvent::SetOpponent(Player::HUMAN))
                }
                Action::TwoPlayers => {
                    let setup = self.setup.clone().on_board(self.terms.rules, self.terms.start);
                    context.start_setup(&setup.against(Player::HUMAN))
                }
                Action::Host => context.invite(self.terms, false),
                Action::HostAnywhere => context.invite(self.terms, true),
                Action::Join => context.open(Route::Join(None)),
                Action::Message => context.start_by_message(self.terms),
                action => return Flow::Pass(Input::Do(action)),
            },
        }
        Flow::Done
    }

    fn key(row: Row) -> Option<char> {
        match row {
            Row::Name => Some(NAME_KEY),
            Row::Do(index) => Some(ACTIONS[index].0),
            Row::Game | Row::Open(_) => None,
        }
    }

    /// Returns a row's name and its description.
    fn cells(&self, row: Row, lang: Lang, context: &Context) -> [String; 2] {
        match row {
            Row::Game => [say!(lang, "friend.ways.game"), text::friend::terms(lang, self.terms)],
            Row::Name => {
                let name = context.name_for_friends().map(|name| safe(&name));
                [say!(lang, "friend.ways.name"), name.unwrap_or(say!(lang, "friend.ways.no_name"))]
            }
            Row::Do(index) => {
                let action = ACTIONS[index].1;
                [action.title(lang), action.about(lang).unwrap_or_default()].map(String::from)
            }
            Row::Open(index) => text::message::summary(lang, &self.games[index].game),
        }
    }

    fn lines(&self) -> Vec<ListLine> {
        let mut lines = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            if let Row::Do(action) = *row
                && let Some(heading) = ACTIONS[action].2
            {
                lines.extend([ListLine::Gap, ListLine::Heading(heading)]);
            }
            lines.push(ListLine::Row(index));
        }
        lines
    }

    fn draw_row(&self, canvas: &mut Canvas, area: Rect, index: usize, context: &Context) {
        let (palette, row, is_chosen) = (canvas.palette, self.rows[index], index == self.chosen);
        let [mut name, about] = self.cells(row, canvas.lang, context);
        canvas.targets.push((area, Input::Row(index)));
        if row == Row::Game {
            let game = NamedGame::resembling(self.terms).map_or("menu.name.custom", |it| it.name);
            let [left, right] = [palette.symbol("‹", "<"), palette.symbol("›", ">")];
            let arrow = Rect { x: area.x + 2 + width(&name), width: 3, ..area };
            canvas.targets.push((arrow, Input::Arrow(index, -1)));
            name = format!("{name} {left} {} {right}", canvas.lang.get(game));
        }
        let key = format!("{} ", PlayFriend::key(row).unwrap_or(' '));
        let style = if is_chosen { palette.selected() } else { Style::new() };
        let name_width = if row == Row::Game { width(&name) } else { 0 }.max(NAME_WIDTH - 3);
        let mut spans =
            vec![Span::styled(key, palette.accent()), Span::styled(pad(&name, name_width), style)];
        spans
            .extend((area.width >= MIN_WIDTH_FOR_DESCRIPTIONS).then(|| format!(" {about}").into()));
        canvas.line(area, 0, spans);
        if is_chosen {
            canvas.pointer(area);
        }
    }
}

impl Screen for PlayFriend {
    fn handle(&mut self, input: Input, context: &mut Context) -> Flow {
        let has_key = |&row: &Row| PlayFriend::key(row).map(Input::Char) == Some(input);
        let clicked = if let Input::Row(index) = input { Some(index) } else { None };
        let picked =
            clicked.filter(|&it| it < self.rows.len()).or(self.rows.iter().position(has_key));
        match input {
            _ if let Some(index) = picked => {
                self.chosen = index;
                return self.pick(context);
            }
            Input::Enter => return self.pick(context),
            Input::Left | Input::Arrow(..) => self.step_game(-1),
            Input::Right => self.step_game(1),
            Input::Up => self.chosen = cycle(self.chosen, -1, self.rows.len()),
            Input::Down | Input::Tab => self.chosen = cycle(self.chosen, 1, self.rows.len()),
            _ => {
                let Some(step) = input.rows(5) else { return Flow::Pass(input) };
                self.chosen = self.chosen.saturating_add_signed(step).min(self.rows.len() - 1);
            }
        }
        Flow::Done
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let (area, lang, lines) = (canvas.area, canvas.lang, self.lines());
        let inside = canvas.panel(area, Action::PlayFriend.title(lang), true);
        let centred = list_area(inside);
        let is_narrow = centred.width < MIN_WIDTH_FOR_DESCRIPTIONS;
        let note_height = if is_narrow { 2 } else { 0 };
        let [list, note] = split_top(centred, centred.height - note_height);

        let is_chosen = |line: &ListLine| matches!(line, ListLine::Row(it) if *it == self.chosen);
        let chosen_line = lines.iter().position(is_chosen).unwrap_or(0);
        let first = self.first_line.min(chosen_line.saturating_sub(1));
        self.first_line = scrolled(first, chosen_line, list.height.into(), lines.len());
        for (line, place) in lines.iter().skip(self.first_line).zip(list.rows()) {
            match *line {
                ListLine::Gap => {}
                ListLine::Row(index) => self.draw_row(canvas, place, index, context),
                ListLine::Heading([name, suits]) => {
                    let name = Span::styled(lang.get(name), Style::new().bold());
                    let suits = lang.get("friend.comma").to_owned() + lang.get(suits);
                    canvas.line(place, 0, vec![name, Span::styled(suits, canvas.palette.good())]);
                }
            }
        }
        let [_, about] = self.cells(self.rows[self.chosen], lang, context);
        canvas.lines(note, paragraphs(&[(about, canvas.palette.good())], note.width));
        if self.first_line + usize::from(list.height) < lines.len() {
            canvas.next_page_below(area);
        }
    }

    /// The rows have letters of their own, so the keys that open other screens do not work here.
    fn scopes(&self, _: &Context) -> Vec<Scope> {
        vec![Scope::Opponents, Scope::Everywhere]
    }

    fn hints(&self, _: &Context) -> Vec<KeyHint> {
        let quit = footer::key(Action::Quit);
        vec![footer::CHOOSE, footer::GO, footer::OTHER_GAME, footer::BACK, quit]
    }

    fn leaves_the_game(&self) -> bool {
        true
    }
}
