//! The look of the program, threat warnings and outside engines, beside a board that shows the effect.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{Screen, Step};
use crate::player::Player;
use crate::store::Look;
use crate::text::{self, say};
use crate::tui::action::{Action, cycle, neighbour};
use crate::tui::board::{Board, Picture};
use crate::tui::canvas::{Canvas, paragraphs, take_rows};
use crate::tui::keys::{self, Key};
use crate::tui::prompt::{Prompt, Purpose};
use crate::tui::{Context, Tone};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    Warnings,
    Look,
    Colour,
    Engine,
}

/// Each row with the locale keys of its label and of what it is for.
const ROWS: [(Setting, &str, &str); 4] = [
    (Setting::Warnings, "screen.settings.warnings", "screen.about.warnings"),
    (Setting::Look, "screen.settings.look", "screen.about.look"),
    (Setting::Colour, "screen.settings.colour", "screen.about.colour"),
    (Setting::Engine, "screen.settings.engine", "screen.about.engine"),
];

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
            Setting::Look => {
                let look = neighbour(&[Look::Auto, Look::Unicode, Look::Ascii], &now.look, step);
                context.remember(|settings| settings.look = look);
            }
            Setting::Engine => context.prompt = Some(Prompt::new(Purpose::Engine)),
        }
    }
}

impl Screen for SettingsScreen {
    fn act(&mut self, action: Action, context: &mut Context) -> Step {
        match action {
            Action::Up => self.chosen = cycle(self.chosen, -1, ROWS.len()),
            Action::Down => self.chosen = cycle(self.chosen, 1, ROWS.len()),
            Action::Left => self.change(-1, context),
            Action::Right | Action::Confirm => self.change(1, context),
            Action::Pick(index) | Action::Adjust(index, _) if index < ROWS.len() => {
                self.chosen = index;
                self.change(if let Action::Adjust(_, step) = action { step } else { 1 }, context);
            }
            _ => return Step::Pass(action),
        }
        Step::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let (lang, settings, game) = (canvas.lang, &context.settings, context.game());
        let (main, side) = canvas.columns();
        let picture = Picture { name: "inarow", game, marks: Vec::new(), cursor: false };
        Board::new(game.rules()).draw(canvas, main, picture);

        let mut inside = canvas.panel(side, lang.get("screen.menu.settings"), true);
        let switch = |on| if on { "screen.settings.on" } else { "screen.settings.off" };
        for (index, (row, label, _)) in ROWS.into_iter().enumerate() {
            let (place, label): (Rect, _) = (take_rows(&mut inside, 1), lang.get(label));
            let value = match (row, settings.look) {
                (Setting::Warnings, _) => switch(settings.warnings),
                (Setting::Colour, _) => switch(canvas.palette.colour),
                (Setting::Look, Look::Auto) => "screen.settings.auto",
                (Setting::Look, Look::Unicode) => "screen.settings.unicode",
                (Setting::Look, Look::Ascii) => "screen.settings.ascii",
                (Setting::Engine, _) => {
                    canvas.button(place, index, label, "", index == self.chosen);
                    continue;
                }
            };
            let value = (lang.get(value).to_owned(), Style::new());
            canvas.chooser(place, index, label, &value, index == self.chosen);
        }
        take_rows(&mut inside, 1);
        let about = (lang.get(ROWS[self.chosen].2).to_owned(), canvas.palette.muted());
        let lines = canvas.take_messages(inside.width, inside.height);
        canvas.lines(inside, lines.unwrap_or_else(|| paragraphs(&[about], inside.width)));
    }

    fn keys(&self, _: &Context) -> Vec<Key> {
        let change = match ROWS[self.chosen].0 {
            Setting::Engine => (Action::Confirm, "screen.key.do"),
            _ => (Action::Left, "screen.key.change"),
        };
        vec![(Action::Up, "screen.key.choose"), change, keys::BACK, keys::QUIT]
    }
}

/// Adds a typed command to the players that the menu offers.
pub fn add_engine(context: &mut Context, command: &str) {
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
