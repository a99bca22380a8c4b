//! The form for a custom game: any board, rule, opening, clock and side, beside a preview.

use std::time::Duration;

use ratatui::style::Style;

use super::{Flow, Screen, with_shared};
use crate::ai::Level;
use crate::engine::clock::TimeControl;
use crate::engine::opening::{OpeningRule, Start};
use crate::engine::{Rule, Rules, Side};
use crate::referee::player::Player;
use crate::ui::actions::{Action, Scope};
use crate::ui::text::{self, Wording, say, typed};
use crate::ui::tui::board::{Board, Cursor, Picture};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::form::Form;
use crate::ui::tui::input::{Input, cycle, neighbour, next_beyond};
use crate::ui::tui::prompt::Purpose;
use crate::ui::tui::setup::{BoardChoice, BoardValue, Setup};
use crate::ui::tui::{Context, Tone};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Width,
    Height,
    Win,
    Rule,
    Opening,
    Clock,
    You,
    Start,
}

/// Each field, with the locale key of its label.
const FIELDS: [(Field, &str); 8] = [
    (Field::Width, "menu.custom.width"),
    (Field::Height, "menu.custom.height"),
    (Field::Win, "menu.custom.win"),
    (Field::Rule, "menu.custom.rule"),
    (Field::Opening, "menu.custom.opening"),
    (Field::Clock, "menu.custom.clock"),
    (Field::You, "menu.custom.you"),
    (Field::Start, "menu.custom.start"),
];

/// The common clocks, each as minutes and seconds added a move.
const CLOCKS: [(u64, u64); 7] = [(1, 0), (3, 2), (5, 0), (5, 3), (10, 5), (15, 10), (30, 30)];

pub struct CustomGame {
    /// The rows, as in [`FIELDS`].
    fields: Vec<(Field, &'static str)>,
    setup: Setup,
    /// The user as a player, to return to after stepping through the computers to watch.
    person: Player,
    board: BoardChoice,
    value: Option<BoardValue>,
    chosen: usize,
    first_row: usize,
}

impl CustomGame {
    /// Opens the form with the choices of `setup`, at its first field or at the clock.
    pub fn new(setup: Setup, is_for_clock: bool, context: &Context) -> CustomGame {
        let mut fields = FIELDS.to_vec();
        // Friends take turns to open, so a proposal has no choice of side.
        if context.session.open_network().is_some() {
            fields.retain(|it| !matches!(it.0, Field::You | Field::Start));
            fields.push((Field::Start, "friend.game.button"));
        }
        let chosen = fields.iter().position(|it| is_for_clock && it.0 == Field::Clock);
        CustomGame {
            person: Some(setup.yours().clone()).filter(Player::is_human).unwrap_or(Player::HUMAN),
            board: BoardChoice::of(setup.terms.rules, setup.terms.start),
            value: None,
            chosen: chosen.unwrap_or(0),
            first_row: 0,
            fields,
            setup,
        }
    }

    fn field(&self) -> Field {
        self.fields[self.chosen].0
    }

    fn adjust(&mut self, step: isize, context: &Context) {
        match self.field() {
            Field::Width => self.board.step_size(step, 0),
            Field::Height => self.board.step_size(0, step),
            Field::Win => self.board.step_win(step),
            Field::Rule => self.board.step_rule(step),
            Field::Opening => self.board.step_start(step),
            Field::Clock => self.setup.terms.clock = step_clock(self.setup.terms.clock, step),
            Field::You => self.step_you(step, context),
            Field::Start => {}
        }
        self.apply_board(context);
    }

    /// Copies the chosen board into the setup, and starts to solve it if it has changed.
    fn apply_board(&mut self, context: &Context) {
        let rules = self.board.rules();
        if rules != self.setup.terms.rules {
            self.value = Some(BoardValue::of(rules, &context.waker));
        }
        self.setup = self.setup.clone().on_board(rules, self.board.start());
    }

    /// Steps through the user's two sides, and then the computers that can play while they watch.
    fn step_you(&mut self, step: isize, context: &Context) {
        let levels = (1..=Level::TOP).map(|number| Player::Level(Level::numbered(number)));
        let engines = context.settings.engines.iter().cloned().map(Player::Engine);
        let computers = levels.chain(engines).map(|player| (player, Side::X));
        let sides = Side::BOTH.map(|side| (self.person.clone(), side));
        let choices = Vec::from_iter(sides.into_iter().chain(computers));
        let (player, side) =
            neighbour(&choices, &(self.setup.yours().clone(), self.setup.you), step);
        self.setup = self.setup.clone().on_side(side);
        self.setup.players[side.index()] = player;
    }

    /// Returns the locale key of the prompt's label, if the selected field takes typed text.
    fn prompt_label(&self) -> Option<&'static str> {
        match self.field() {
            Field::Opening => Some("input.prompt.opening"),
            Field::Clock => Some("input.prompt.clock"),
            Field::Width | Field::Height | Field::Win => Some("input.prompt.number"),
            Field::Rule | Field::You | Field::Start => None,
        }
    }

    /// Sets the selected field from typed text. The error is the locale key of why it is refused.
    fn take_text(&mut self, word: &str, context: &Context) -> Result<(), &'static str> {
        match self.field() {
            Field::Clock => {
                self.setup.terms.clock = typed::clock(word).or(Err("menu.custom.not_a_clock"))?
            }
            Field::Opening if word == "off" => self.board.set_start(None),
            Field::Opening => self
                .board
                .set_start(Some(Start::from_name(word).ok_or("menu.custom.not_an_opening")?)),
            field => {
                let number = |rules: Rules| match field {
                    Field::Width => rules.width(),
                    Field::Height => rules.height(),
                    _ => rules.win(),
                };
                let wanted: u8 = word.parse().or(Err("menu.custom.not_a_size"))?;
                self.adjust(isize::from(wanted) - number(self.board.rules()) as isize, context);
                if number(self.board.rules()) != usize::from(wanted) {
                    return Err("menu.custom.not_a_size");
                }
            }
        }
        self.apply_board(context);
        Ok(())
    }

    /// Returns the field's value as text, or `None` if its row is a button.
    fn value(&self, canvas: &Canvas, field: Field) -> Option<String> {
        let (lang, terms) = (canvas.lang, self.setup.terms);
        Some(match field {
            Field::Width => terms.rules.width().to_string(),
            Field::Height => terms.rules.height().to_string(),
            Field::Win => terms.rules.win().to_string(),
            Field::Rule => text::game::rule(lang, terms.rules.rule()).into(),
            Field::Opening => terms
                .start
                .map_or(say!(lang, "menu.custom.free"), |start| text::opening::start(lang, start)),
            Field::Clock => terms.clock.map_or(say!(lang, "menu.custom.off"), |it| it.to_string()),
            Field::You => self.you(canvas),
            Field::Start => return None,
        })
    }

    /// Returns the value of the field "You", such as `Black, first`.
    fn you(&self, canvas: &Canvas) -> String {
        let (lang, side) = (canvas.lang, self.setup.you);
        if !self.setup.yours().is_human() {
            let name = text::game::player(canvas.wording(), self.setup.yours());
            say!(lang, "menu.custom.watching", name = name)
        } else if self.has_opening_rule() {
            say!(lang, ["menu.custom.opener", "menu.custom.responder"][side.index()])
        } else {
            say!(
                canvas.wording(),
                ["menu.custom.first", "menu.custom.second"][side.index()],
                side = side
            )
        }
    }

    fn has_opening_rule(&self) -> bool {
        matches!(self.setup.terms.start, Some(Start::Rule(_)))
    }

    fn about(&self, wording: Wording) -> String {
        let terms = self.setup.terms;
        let key = match self.field() {
            Field::Width | Field::Height | Field::Win | Field::Start => {
                return text::game::goal(wording, terms.rules);
            }
            Field::Rule => match terms.rules.rule() {
                Rule::Freestyle => "menu.about.freestyle",
                Rule::Exact => "menu.about.exact",
                Rule::Renju => "menu.about.renju",
                Rule::Gravity => "menu.about.gravity",
                Rule::Caro => "menu.about.caro",
                Rule::CaroLong => "menu.about.caro_long",
                Rule::Omok => "menu.about.omok",
            },
            Field::Opening => match terms.start {
                None => "menu.about.free",
                Some(Start::Rule(OpeningRule::Swap2)) => "menu.about.swap2",
                Some(Start::Rule(OpeningRule::Soosyrv8)) => "menu.about.soosyrv8",
                Some(Start::Rule(OpeningRule::Taraguchi10)) => "menu.about.taraguchi10",
                Some(Start::Named(_)) => "menu.about.named",
            },
            Field::Clock => "menu.about.clock",
            Field::You if !self.setup.yours().is_human() => "menu.about.watching",
            Field::You if self.has_opening_rule() => "menu.about.opener",
            Field::You => "menu.about.you",
        };
        say!(wording, key)
    }
}

/// Returns the next longer common clock, or the next shorter if `step` is negative. No clock comes
/// before the shortest and after the longest.
fn step_clock(clock: Option<TimeControl>, step: isize) -> Option<TimeControl> {
    let clocks = CLOCKS.map(|(minutes, seconds)| {
        Some(TimeControl {
            main: Duration::from_mins(minutes),
            increment: Duration::from_secs(seconds),
        })
    });
    match next_beyond(&clocks, clock, step) {
        None if clock.is_none() => clocks[clocks.len() - 1],
        next => next.flatten(),
    }
}

impl Screen for CustomGame {
    fn handle(&mut self, input: Input, context: &mut Context) -> Flow {
        match input {
            Input::Enter => context.pick_setup(&self.setup),
            Input::Row(index) if index < self.fields.len() => {
                let is_again = std::mem::replace(&mut self.chosen, index) == index;
                match self.field() {
                    Field::Start => context.pick_setup(&self.setup),
                    _ if is_again => return self.handle(Input::Do(Action::TypeValue), context),
                    _ => {}
                }
            }
            Input::Arrow(index, step) if index < self.fields.len() => {
                self.chosen = index;
                self.adjust(step, context);
            }
            Input::Do(Action::TypeValue) => match self.prompt_label() {
                Some(label) => context.ask(Purpose::Value(label), ""),
                None => context.tell(Tone::Info, say!(context.lang(), "menu.custom.use_arrows")),
            },
            Input::Char(digit @ '0'..='9') if let Some(label) = self.prompt_label() => {
                context.edit(Purpose::Value(label), &digit.to_string())
            }
            Input::Left if self.field() != Field::Start => self.adjust(-1, context),
            Input::Right if self.field() != Field::Start => self.adjust(1, context),
            Input::Up => self.chosen = cycle(self.chosen, -1, self.fields.len()),
            Input::Down | Input::Tab => self.chosen = cycle(self.chosen, 1, self.fields.len()),
            _ => {
                let Some(rows) = input.rows(self.fields.len()) else { return Flow::Pass(input) };
                self.chosen = self.chosen.saturating_add_signed(rows).min(self.fields.len() - 1);
            }
        }
        Flow::Done
    }

    fn take_value(&mut self, text: &str, context: &mut Context) -> Flow {
        let word = typed::normalise(text);
        if let Some(label) = self.prompt_label().filter(|_| !word.is_empty())
            && let Err(why) = self.take_text(&word, context)
        {
            context.tell(Tone::Problem, say!(context.lang(), why));
            context.ask(Purpose::Value(label), text);
        }
        Flow::Done
    }

    fn poll(&mut self, _: &mut Context) {
        self.value.iter_mut().for_each(BoardValue::poll);
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let (lang, [main, side], contest) = (canvas.lang, canvas.columns(), self.setup.contest());
        canvas.palette = canvas.palette.for_board(self.setup.terms.rules);
        let picture = Picture::still("inarow", contest.game(), Vec::new(), Cursor::Hidden);
        Board::new(self.setup.terms.rules).draw(canvas, main, picture);
        let verdict = self.value.as_ref().and_then(|it| it.caption(canvas, self.setup.terms));
        canvas.caption(main, verdict.unwrap_or_default());

        let row = |&(field, label)| (lang.get(label), self.value(canvas, field));
        let rows = self.fields.iter().map(row).collect();
        let about = (self.about(canvas.wording()), Style::new());
        let form = Form { title: Action::CustomGame.title(lang), rows, chosen: self.chosen, about };
        form.draw(canvas, side, &mut self.first_row);
    }

    fn scopes(&self, _: &Context) -> Vec<Scope> {
        with_shared([Scope::CustomGame])
    }

    fn hints(&self, context: &Context) -> Vec<KeyHint> {
        let pick = context.session.open_network().map_or(footer::START, |_| footer::PROPOSE);
        let typing = self.prompt_label().map(|_| footer::key(Action::TypeValue));
        let first = [pick, footer::CHANGE, footer::CHOOSE].into_iter().chain(typing);
        first.chain([footer::BACK, footer::key(Action::Quit)]).collect()
    }
}
