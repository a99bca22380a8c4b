//! Sends keys and pastes to the prompt if it is open, and otherwise to the top screen.

use std::ops::ControlFlow::{self, Break, Continue};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::{App, Leave};
use crate::engine::Point;
use crate::net::link::Invitation;
use crate::ui::actions::{self, Action, Scope};
use crate::ui::text::typed::{self, NotAPoint};
use crate::ui::text::{Lang, safe, say};
use crate::ui::tui::input::Input;
use crate::ui::tui::loading::Loading;
use crate::ui::tui::prompt::{Prompt, Purpose};
use crate::ui::tui::queue::Route;
use crate::ui::tui::{Tone, burst};

impl App {
    /// Handles characters that arrived in one burst. They count as a paste, unless there are few of
    /// them, they come from a key's auto-repeat, or they are meant for the prompt.
    pub fn keys(&mut self, mut text: &str) -> ControlFlow<Leave> {
        while burst::is_paste(text) {
            let line = text.find(['\r', '\n']).unwrap_or(text.len());
            let has_more_lines = !text[line..].trim().is_empty();
            let is_chat = text.starts_with('\'') && self.context.session.open_network().is_some();
            let typed = match self.context.prompt.as_ref().map(|prompt| &prompt.purpose) {
                None if text.starts_with(':') || is_chat || text.starts_with("\r:") => 1,
                None => break,
                Some(purpose) if has_more_lines && !matches!(purpose, Purpose::Move) => break,
                Some(_) => {
                    self.context.prompt.iter_mut().for_each(|prompt| prompt.insert(&text[..line]));
                    text = &text[line..];
                    text.len().min(1)
                }
            };
            self.type_keys(&text[..typed])?;
            text = &text[typed..];
            text = text.strip_prefix('\n').unwrap_or(text);
        }
        if burst::is_paste(text) {
            self.input(Event::Paste(text.to_owned()))
        } else {
            self.type_keys(text)
        }
    }

    fn type_keys(&mut self, text: &str) -> ControlFlow<Leave> {
        text.chars().try_for_each(|character| self.input(Event::Key(burst::key(character))))
    }

    pub(super) fn key(&mut self, key: KeyEvent) -> ControlFlow<Leave> {
        let [control, alt] =
            [KeyModifiers::CONTROL, KeyModifiers::ALT].map(|it| key.modifiers.contains(it));
        let key = match key.code {
            KeyCode::Char('c') if control => return Break(Leave::Quit),
            KeyCode::Char('z') if control => return Break(Leave::Suspend),
            KeyCode::Char(_) if control && self.context.prompt.is_none() => return Continue(()),
            // A terminal sends Esc and a key in quick succession just as it sends Alt and that key.
            code if alt && code != KeyCode::Backspace => {
                self.press(KeyCode::Esc.into())?;
                code.into()
            }
            _ => key,
        };
        self.press(key)
    }

    fn press(&mut self, key: KeyEvent) -> ControlFlow<Leave> {
        let input = Input::of_key(key.code);
        if self.too_small {
            let input = input.map(|key| key.resolve(&[Scope::Everywhere]));
            return if input == Some(Input::Do(Action::Quit)) {
                Break(Leave::Quit)
            } else {
                Continue(())
            };
        }
        self.context.messages.clear();
        let Some(mut prompt) = self.context.prompt.take() else {
            return input.map_or(Continue(()), |input| self.handle(input));
        };
        match key.code {
            KeyCode::Esc => return Continue(()),
            KeyCode::Enter => return self.submit(prompt),
            _ => prompt.press(key),
        }
        self.context.prompt = Some(prompt);
        Continue(())
    }

    pub(super) fn paste(&mut self, text: String) {
        self.context.messages.clear();

        match &mut self.context.prompt {
            Some(Prompt { purpose: Purpose::Open, .. }) if text.trim().contains(['\n', '\r']) => {
                self.context.prompt = None;
                self.load(text, false);
            }
            Some(prompt) => prompt.insert(text.trim()),
            None if Invitation::appears_in(&text) => self.context.join(text),
            None if !self.context.session.allows_coaching() => {
                self.context.refuses_during_network_game(Input::Do(Action::Open));
            }
            None if self.screens.is_home() || self.screens.top().is_study() => {
                self.load(text, false)
            }
            None => {}
        }
    }

    fn load(&mut self, text: String, may_be_path: bool) {
        let is_for_study = self.screens.top().is_study();
        let screen = if is_for_study { self.screens.top() } else { self.screens.home() };
        let rules = screen.game(&self.context).rules();
        self.loading = Some(Loading::start(&self.context, rules, text, may_be_path, is_for_study));
    }

    fn submit(&mut self, mut prompt: Prompt) -> ControlFlow<Leave> {
        let (context, text) = (&mut self.context, prompt.text().to_owned());
        match &mut prompt.purpose {
            Purpose::Value(_) => {
                return self.screens.take_value(&text, context).map_break(|()| Leave::Quit);
            }
            Purpose::Nickname => context.take_name(&text),
            _ if text.is_empty() => {}
            Purpose::Chat => context.say(&text),
            Purpose::Move if context.take_word_for_friend(&text) => {}
            Purpose::Open if Invitation::appears_in(&text) => context.join(text),
            Purpose::Move => return self.run_line(&text),
            Purpose::Open => self.load(text, true),
            Purpose::Export(export) => {
                match export.write(
                    &text,
                    ["screen.export.exists", "screen.export.has_game"],
                    context.lang(),
                ) {
                    Ok((done, losses)) => {
                        done.into_iter().for_each(|line| context.tell(Tone::Info, line));
                        losses.into_iter().for_each(|loss| context.tell(Tone::Problem, loss));
                    }
                    Err(why) => {
                        context.tell(Tone::Problem, why);
                        context.prompt = Some(prompt);
                    }
                }
            }
        }
        Continue(())
    }

    /// Runs a line that was typed at the `:` prompt: a word, a point or a column.
    fn run_line(&mut self, line: &str) -> ControlFlow<Leave> {
        let (top, context) = (self.screens.top(), &mut self.context);
        let (scopes, rules) = (top.scopes(context), top.game(context).rules());
        let word = typed::normalise(line);
        let column = typed::column(&word, rules);
        let step = actions::opening_step(&word, context.contest());
        // The words of a game are known on every screen, so that they are refused with the reason.
        let action = actions::parse(line, &scopes)
            .or_else(|| actions::parse(line, &[Scope::Game, Scope::Question]))
            // On a wide board `q` is a column, and only the longer words quit.
            .filter(|&(it, _)| it != Action::Quit || column.is_none_or(|it| it >= rules.width()));
        let input = match (step.filter(|_| scopes.contains(&Scope::Game)), action, column) {
            (Some(step), ..) => Input::OpeningStep(step),
            // Their keys are silent during a game, but a typed word deserves an answer.
            (_, Some((action @ (Action::Harder | Action::Easier), _)), _)
                if !action.applies(&scopes, &context.session) =>
            {
                context.tell(Tone::Info, context.lang().get("game.word_not_here"));
                return Continue(());
            }
            (_, Some((action, "")), _) => Input::Do(action),
            (_, Some((action, argument)), _) => return self.run_with_argument(action, argument),
            (_, _, Some(column)) => Input::Drop(Point::clamped(column, 0)),
            (None, None, None) => match typed::point(&word) {
                Ok(point) => Input::Point(point),
                Err(why) => {
                    context.tell(Tone::Problem, not_a_point(context.lang(), why, line));
                    return Continue(());
                }
            },
        };
        self.handle(input)
    }

    /// Runs `games WORDS`, or an action that asks for a file's name with that name filled in.
    fn run_with_argument(&mut self, action: Action, argument: &str) -> ControlFlow<Leave> {
        if action != Action::Games {
            self.handle(Input::Do(action))?;
            self.context.prompt.iter_mut().for_each(|prompt| prompt.insert(argument));
        } else if !self.context.refuses_during_network_game(Input::Do(action)) {
            self.context.switch_to(Route::Games(argument.to_owned()));
        }
        Continue(())
    }
}

fn not_a_point(lang: Lang, why: NotAPoint, text: &str) -> String {
    match why {
        NotAPoint::OffEveryBoard => say!(lang, "game.illegal.off_board", point = safe(text)),
        NotAPoint::Other if actions::is_any_word(text) => say!(lang, "game.word_not_here"),
        NotAPoint::Other => say!(lang, "game.not_a_point", text = safe(text)),
    }
}
