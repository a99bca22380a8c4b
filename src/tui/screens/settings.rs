//! The choices that are made seldom, beside a board that shows their effect.

use std::time::Duration;

use ratatui::style::Style;

use super::{Route, Screen};
use crate::play::Session;
use crate::player::Player;
use crate::store::Look;
use crate::text::{self, say};
use crate::tui::board::{Board, Picture};
use crate::tui::canvas::{Canvas, paragraphs, split_top};
use crate::tui::footer::{self, KeyHint};
use crate::tui::input::{Input, cycle, neighbour, next_beyond};
use crate::tui::prompt::Purpose;
use crate::tui::{Context, Tone};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    Warnings,
    Look,
    Colour,
    Engine,
    Time,
    Rematch,
    ResetScore,
}

/// Each row with the locale keys of its label and of what it is for.
const ROWS: [(Setting, &str, &str); 7] = [
    (Setting::Warnings, "screen.settings.warnings", "screen.about.warnings"),
    (Setting::Look, "screen.settings.look", "screen.about.look"),
    (Setting::Colour, "screen.settings.colour", "screen.about.colour"),
    (Setting::Engine, "screen.settings.engine", "screen.about.engine"),
    (Setting::Time, "screen.settings.time", "screen.about.time"),
    (Setting::Rematch, "screen.settings.rematch", "screen.about.rematch"),
    (Setting::ResetScore, "screen.settings.reset", "screen.about.reset"),
];
const MILLISECONDS: [u64; 9] = [100, 200, 500, 1000, 2000, 5000, 10_000, 30_000, 60_000];

#[derive(Default)]
pub struct SettingsScreen {
    chosen: usize,
}

impl SettingsScreen {
    fn change(&self, step: isize, context: &mut Context) {
        let now = context.settings.clone();
        match ROWS[self.chosen].0 {
            Setting::Warnings => context.remember(|settings| settings.warnings = !now.warnings),
            Setting::Colour => context.remember(|settings| settings.colour = !now.colour),
            Setting::Rematch => context.remember(|settings| settings.alternate = !now.alternate),
            Setting::Look => {
                let look = neighbour(&[Look::Auto, Look::Unicode, Look::Ascii], &now.look, step);
                context.remember(|settings| settings.look = look);
            }
            Setting::Time => {
                let time = next_beyond(&MILLISECONDS, move_time(context), step)
                    .unwrap_or(move_time(context));
                context.session.options.limits.time = None;
                context.session.options.time = Some(Duration::from_millis(time));
                context.remember(|settings| settings.time = time);
            }
            Setting::Engine => context.ask(Purpose::Value("screen.prompt.engine"), ""),
            Setting::ResetScore => {
                context.drive(Session::reset_score);
                context.tell(Tone::Info, say!(context.lang(), "screen.settings.was_reset"));
            }
        }
    }

    fn is_button(&self) -> bool {
        matches!(ROWS[self.chosen].0, Setting::Engine | Setting::ResetScore)
    }
}

fn move_time(context: &Context) -> u64 {
    let given = context.session.options.limits.time;
    given.map_or(context.settings.time, |time| time.as_millis() as u64)
}

/// `None` for a button.
fn value(setting: Setting, context: &Context) -> Option<String> {
    let (lang, settings) = (context.lang(), &context.settings);
    let switch = |on| if on { "screen.settings.on" } else { "screen.settings.off" };
    let key = match (setting, settings.look) {
        (Setting::Warnings, _) => switch(settings.warnings),
        (Setting::Colour, _) => switch(context.palette().colour),
        (Setting::Look, Look::Auto) => "screen.settings.auto",
        (Setting::Look, Look::Unicode) => "screen.settings.unicode",
        (Setting::Look, Look::Ascii) => "screen.settings.ascii",
        (Setting::Rematch, _) if settings.alternate => "screen.settings.alternate",
        (Setting::Rematch, _) => "screen.settings.same_opener",
        (Setting::Time, _) => "screen.settings.seconds",
        (Setting::Engine | Setting::ResetScore, _) => return None,
    };
    Some(say!(lang, key, seconds = move_time(context) as f64 / 1000.0))
}

impl Screen for SettingsScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Route {
        match input {
            Input::Up => self.chosen = cycle(self.chosen, -1, ROWS.len()),
            Input::Down => self.chosen = cycle(self.chosen, 1, ROWS.len()),
            Input::Left | Input::Right if self.is_button() => {}
            Input::Left => self.change(-1, context),
            Input::Right | Input::Enter => self.change(1, context),
            Input::Row(index) | Input::Arrow(index, _) if index < ROWS.len() => {
                self.chosen = index;
                self.change(if let Input::Arrow(_, step) = input { step } else { 1 }, context);
            }
            _ => return Route::Pass(input),
        }
        Route::Stay
    }

    fn take_value(&mut self, command: &str, context: &mut Context) {
        if !command.is_empty() {
            add_engine(context, command);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let (lang, game, [main, side]) = (canvas.lang, context.game(), canvas.columns());
        let picture = Picture { name: "inarow", game, marks: Vec::new(), cursor: false };
        Board::new(game.rules()).draw(canvas, main, picture);

        let inside = canvas.panel(side, lang.get("screen.menu.settings"), true);
        let [list, rest] = split_top(inside, ROWS.len() as u16 + 1);
        for ((index, (setting, label, _)), place) in ROWS.into_iter().enumerate().zip(list.rows()) {
            let (label, is_chosen) = (lang.get(label), index == self.chosen);
            match value(setting, context) {
                Some(value) => {
                    canvas.chooser(place, index, label, &(value, Style::new()), is_chosen)
                }
                None => canvas.button(place, index, label, "", is_chosen),
            }
        }
        let about = (lang.get(ROWS[self.chosen].2).to_owned(), canvas.palette.muted());
        let lines = canvas.take_messages(rest.width, rest.height);
        canvas.lines(rest, lines.unwrap_or_else(|| paragraphs(&[about], rest.width)));
    }

    fn hints(&self, _: &Context) -> Vec<KeyHint> {
        let change = match self.is_button() {
            true => (Input::Enter, "screen.key.do"),
            false => (Input::Left, "screen.key.change"),
        };
        vec![(Input::Up, "screen.key.choose"), change, footer::BACK, footer::QUIT]
    }
}

/// Adds a typed command to the players that the menu offers.
fn add_engine(context: &mut Context, command: &str) {
    let lang = context.lang();
    match format!("engine:{}", command.strip_prefix("engine:").unwrap_or(command)).parse() {
        Ok(Player::Engine(command)) => {
            let name = text::game::player(lang, &Player::Engine(command.clone()));
            context.tell(Tone::Info, say!(lang, "screen.settings.added", name = name));
            context.remember(|settings| {
                if !settings.engines.contains(&command) {
                    settings.engines.push(command.clone());
                }
            });
        }
        _ => context.tell(Tone::Problem, say!(lang, "screen.settings.not_a_command")),
    }
}
