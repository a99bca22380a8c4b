//! The settings screen. A board beside the settings previews their effect.

use std::time::Duration;

use super::{Flow, Screen};
use crate::engine::{Game, Rules};
use crate::picture::BoardStyle;
use crate::referee::player::Player;
use crate::store::{Charset, ColourTheme, Graphics, Pieces};
use crate::ui::actions::Action;
use crate::ui::text::{self, say};
use crate::ui::tui::board::{Board, Cursor, Mark, Picture};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::form::Form;
use crate::ui::tui::input::{Input, cycle, neighbour, next_beyond};
use crate::ui::tui::prompt::Purpose;
use crate::ui::tui::{Context, Tone};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    Language,
    Warnings,
    Numbers,
    Theme,
    Pieces,
    Graphics,
    Animations,
    Mouse,
    Bell,
    Look,
    Colour,
    Engine,
    Time,
    Rematch,
    ResetScore,
}

/// Each setting, with the locale keys of its label and its explanation.
const ROWS: [(Setting, &str, &str); 15] = [
    (Setting::Warnings, "screen.settings.warnings", "screen.about.warnings"),
    (Setting::Theme, "screen.settings.theme", "screen.about.theme"),
    (Setting::Pieces, "screen.settings.pieces", "screen.about.pieces"),
    (Setting::Animations, "screen.settings.animations", "screen.about.animations"),
    (Setting::Mouse, "screen.settings.mouse", "screen.about.mouse"),
    (Setting::Graphics, "screen.settings.graphics", "screen.about.graphics"),
    (Setting::Look, "screen.settings.look", "screen.about.look"),
    (Setting::Colour, "screen.settings.colour", "screen.about.colour"),
    (Setting::Numbers, "screen.settings.numbers", "screen.about.numbers"),
    (Setting::Language, "menu.language.label", "menu.language.about"),
    (Setting::Bell, "screen.settings.bell", "screen.about.bell"),
    (Setting::Engine, "screen.settings.engine", "screen.about.engine"),
    (Setting::Time, "screen.settings.time", "screen.about.time"),
    (Setting::Rematch, "screen.settings.rematch", "screen.about.rematch"),
    (Setting::ResetScore, "screen.settings.reset", "screen.about.reset"),
];
const THEMES: [(ColourTheme, &str, &str); 4] = [
    (ColourTheme::Classic, "screen.theme.classic", "screen.about.classic"),
    (ColourTheme::Night, "screen.theme.night", "screen.about.night"),
    (ColourTheme::Paper, "screen.theme.paper", "screen.about.paper"),
    (ColourTheme::Contrast, "screen.theme.contrast", "screen.about.contrast"),
];
const MILLISECONDS: [u64; 9] = [100, 200, 500, 1000, 2000, 5000, 10_000, 30_000, 60_000];

#[derive(Default)]
pub struct SettingsScreen {
    chosen: usize,
    first_row: usize,
}

impl SettingsScreen {
    fn change(&self, step: isize, context: &mut Context) {
        let now = context.settings.clone();
        match ROWS[self.chosen].0 {
            Setting::Language => context.step_language(step),
            Setting::Warnings => context.remember(|settings| settings.warnings = !now.warnings),
            Setting::Numbers => context.remember(|settings| settings.numbers = !now.numbers),
            Setting::Colour => context.remember(|settings| settings.colour = !now.colour),
            Setting::Rematch => context.remember(|settings| settings.alternate = !now.alternate),
            Setting::Animations => {
                context.remember(|settings| settings.animations = !now.animations)
            }
            Setting::Mouse => context.remember(|settings| settings.mouse = !now.mouse),
            Setting::Bell => context.remember(|settings| settings.bell = !now.bell),
            Setting::Theme => {
                let theme = neighbour(&THEMES.map(|it| it.0), &now.theme, step);
                context.remember(|settings| settings.theme = theme);
            }
            Setting::Pieces => {
                let pieces =
                    neighbour(&[Pieces::Auto, Pieces::Stones, Pieces::Letters], &now.pieces, step);
                context.remember(|settings| settings.pieces = pieces);
            }
            Setting::Graphics => {
                let graphics = neighbour(&Graphics::ALL, &context.graphics(), step);
                context.environment.graphics = None;
                context.remember(|settings| settings.graphics = graphics);
            }
            Setting::Look => {
                let look =
                    neighbour(&[Charset::Auto, Charset::Unicode, Charset::Ascii], &now.look, step);
                context.remember(|settings| settings.look = look);
            }
            Setting::Time => {
                let time = next_beyond(&MILLISECONDS, move_time(context), step)
                    .unwrap_or(move_time(context));
                context.session.local.computer.options.limits.time = None;
                context.session.local.computer.options.time = Some(Duration::from_millis(time));
                context.remember(|settings| settings.time = time);
            }
            Setting::Engine => context.ask(Purpose::Value("screen.prompt.engine"), ""),
            Setting::ResetScore if context.session.has_fixed_terms() => {
                context.tell(Tone::Info, say!(context.lang(), "friend.shared_score"));
            }
            Setting::ResetScore => {
                context.update_session(|session| session.local.reset_score());
                context.tell(Tone::Info, say!(context.lang(), "screen.settings.was_reset"));
            }
        }
    }

    fn is_button(&self) -> bool {
        matches!(ROWS[self.chosen].0, Setting::Engine | Setting::ResetScore)
    }
}

fn move_time(context: &Context) -> u64 {
    let given = context.session.options().limits.time;
    given.map_or(context.settings.time, |time| time.as_millis() as u64)
}

/// Returns the setting's current value as text, or `None` if its row is a button.
fn value(setting: Setting, context: &Context) -> Option<String> {
    let (lang, settings) = (context.lang(), &context.settings);
    let switch = |on| if on { "screen.settings.on" } else { "screen.settings.off" };
    let key = match (setting, settings.look) {
        (Setting::Language, _) => "menu.language.name",
        (Setting::Warnings, _) => switch(settings.warnings),
        (Setting::Numbers, _) => switch(settings.numbers),
        (Setting::Colour, _) => switch(context.palette().has_colour()),
        (Setting::Animations, _) => switch(settings.animations),
        (Setting::Mouse, _) => switch(settings.mouse),
        (Setting::Bell, _) => switch(settings.bell),
        (Setting::Theme, _) => THEMES[settings.theme as usize].1,
        (Setting::Pieces, _) => match settings.pieces {
            Pieces::Auto => "screen.settings.auto",
            Pieces::Stones => "screen.settings.stones",
            Pieces::Letters => "screen.settings.letters",
        },
        (Setting::Graphics, _) if context.graphics() == Graphics::Auto => "screen.settings.auto",
        (Setting::Graphics, _) => switch(context.graphics() == Graphics::On),
        (Setting::Look, Charset::Auto) => "screen.settings.auto",
        (Setting::Look, Charset::Unicode) => "screen.settings.unicode",
        (Setting::Look, Charset::Ascii) => "screen.settings.ascii",
        (Setting::Rematch, _) if settings.alternate => "screen.settings.alternate",
        (Setting::Rematch, _) => "screen.settings.same_opener",
        (Setting::Time, _) => "screen.settings.seconds",
        (Setting::Engine | Setting::ResetScore, _) => return None,
    };
    Some(say!(lang, key, seconds = move_time(context) as f64 / 1000.0))
}

impl Screen for SettingsScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Flow {
        match input {
            Input::Up => self.chosen = cycle(self.chosen, -1, ROWS.len()),
            Input::Down => self.chosen = cycle(self.chosen, 1, ROWS.len()),
            Input::Do(Action::Settings) => return Flow::Pass(Input::Esc),
            Input::Left | Input::Right if self.is_button() => return Flow::Pass(input),
            Input::Left => self.change(-1, context),
            Input::Right | Input::Enter => self.change(1, context),
            Input::Row(index) | Input::Arrow(index, _) if index < ROWS.len() => {
                self.chosen = index;
                self.change(if let Input::Arrow(_, step) = input { step } else { 1 }, context);
            }
            _ => return Flow::Pass(input),
        }
        Flow::Done
    }

    fn take_value(&mut self, command: &str, context: &mut Context) -> Flow {
        if !command.is_empty() {
            add_engine(context, command);
        }
        Flow::Done
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let (lang, [main, side]) = (canvas.lang, canvas.columns());
        let game = &match ROWS[self.chosen].0 {
            // Letters in boxes are never shown in pixels, so they could not preview this setting.
            Setting::Graphics
                if canvas.palette.board_style() == BoardStyle::Letters
                    && !canvas.palette.has_paper() =>
            {
                canvas.palette = canvas.palette.for_board(Rules::GOMOKU);
                preview_game(&Game::new(Rules::GOMOKU))
            }
            Setting::Theme | Setting::Pieces | Setting::Graphics | Setting::Numbers => {
                preview_game(context.game())
            }
            _ => context.game().clone(),
        };
        let marks = if context.settings.numbers { Mark::numbers(game) } else { Vec::new() };
        let picture = Picture::still("inarow", game, marks, Cursor::Hidden);
        Board::new(game.rules()).draw(canvas, main, picture);

        let mut about = vec![lang.get(ROWS[self.chosen].2)];
        if ROWS[self.chosen].0 == Setting::Theme {
            about.insert(0, lang.get(THEMES[context.settings.theme as usize].2));
        }
        let about = (about.join("\n"), canvas.palette.muted());
        let rows =
            ROWS.map(|(setting, label, _)| (lang.get(label), value(setting, context))).into();
        let form = Form { title: Action::Settings.title(lang), rows, chosen: self.chosen, about };
        form.draw(canvas, side, &mut self.first_row);
    }

    fn hints(&self, _: &Context) -> Vec<KeyHint> {
        let change = match self.is_button() {
            true => footer::GO,
            false => footer::CHANGE,
        };
        vec![footer::CHOOSE, change, footer::BACK, footer::key(Action::Quit)]
    }
}

/// Returns the game for the preview. An empty board gets a few stones around its centre.
fn preview_game(game: &Game) -> Game {
    let (mut sample, centre) = (game.clone(), game.rules().centre());
    if game.moves().is_empty() {
        for step in [(0, 0), (1, 1), (-1, 1), (1, -1)] {
            let _ = centre.step(step, 1).map(|point| sample.play(point));
        }
    }
    sample
}

/// Adds a typed command to the players that the menu offers.
fn add_engine(context: &mut Context, command: &str) {
    let lang = context.lang();
    match format!("engine:{}", command.strip_prefix("engine:").unwrap_or(command)).parse() {
        Ok(Player::Engine(command)) => {
            let name = text::game::player(context.wording(), &Player::Engine(command.clone()));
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
