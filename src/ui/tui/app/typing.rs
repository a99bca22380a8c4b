//! Sends keys and pastes to the prompt if it is open, and otherwise to the top screen.

use std::ops::ControlFlow::{self, Break, Continue};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::{App, Leave};
use crate::ui::actions::{Action, Scope};
use crate::ui::text::{safe, say};
use crate::ui::tui::input::Input;
use crate::ui::tui::loading::Loading;
use crate::ui::tui::prompt::{Prompt, Purpose};
use crate::ui::tui::{Tone, burst};

/// The number of the palette's entries that PgUp and PgDn move by.
const PALETTE_PAGE: usize = 10;
/// The maximum number of matching file names that a completion lists.
const MAX_LISTED_FILES: usize = 12;

/// Whether text in the palette starts as a friend's line does, and not with a word such as `say`.
fn is_bare_line(text: &str) -> bool {
    ["inarow", "message", "k"].iter().any(|start| text.starts_with(start))
}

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
                Some(purpose) if has_more_lines && !matches!(purpose, Purpose::Command) => break,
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
            KeyCode::Char(_) if control && self.context.prompt.is_none() => KeyCode::Null.into(),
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
            let Some(input) = input else {
                self.screens.explain_unused(None, &mut self.context);
                return Continue(());
            };
            return self.handle_key(input);
        };
        let moves_selection =
            matches!(key.code, KeyCode::Up | KeyCode::Down | KeyCode::PageUp | KeyCode::PageDown);
        let rows = input.filter(|_| moves_selection).and_then(|key| key.rows(PALETTE_PAGE));
        let rows = rows.or((key.code == KeyCode::Tab).then_some(1)).filter(|_| prompt.is_palette());
        match key.code {
            KeyCode::Esc => return Continue(()),
            KeyCode::Enter => return self.submit(prompt),
            KeyCode::Tab if prompt.asks_for_file() => self.complete_file_name(&mut prompt),
            _ if let Some(rows) = rows => prompt.select(rows, self.entries(prompt.text()).len()),
            _ => prompt.press(key),
        }
        self.context.prompt = Some(prompt);
        Continue(())
    }

    /// Applies a click or the mouse wheel. Anything but the prompt's own controls closes it.
    pub(super) fn point_at(&mut self, input: Input) -> ControlFlow<Leave> {
        self.context.messages.clear();
        self.column_letter = None;
        let Some(mut prompt) = self.context.prompt.take() else { return self.handle(input) };
        match input {
            Input::Esc => return Continue(()),
            Input::Enter => return self.submit(prompt),
            Input::Entry(index) => return self.run_entry(prompt.text(), index),
            Input::Tab => self.complete_file_name(&mut prompt),
            Input::Scroll(0) => {}
            Input::Scroll(rows) if prompt.is_palette() => {
                prompt.select(rows, self.entries(prompt.text()).len())
            }
            _ => return self.handle(input),
        }
        self.context.prompt = Some(prompt);
        Continue(())
    }

    /// Completes the prompt's file name. If several names match, or none, a message says so.
    fn complete_file_name(&mut self, prompt: &mut Prompt) {
        let (lang, names) = (self.context.lang(), prompt.complete());
        let listed =
            Vec::from_iter(names.iter().take(MAX_LISTED_FILES).map(|it| safe(it))).join("   ");
        let message = match names.len() {
            0 => say!(lang, "input.files.none"),
            1 => return,
            2..=MAX_LISTED_FILES => listed,
            count => {
                say!(lang, "input.files.more", names = listed, more = count - MAX_LISTED_FILES)
            }
        };
        self.context.tell(Tone::Info, message);
    }

    pub(super) fn paste(&mut self, text: String) {
        self.context.messages.clear();

        // A line that follows a typed word, such as `say`, is that word's argument.
        let takes_lines = |it: &Prompt| {
            it.text().is_empty() && matches!(it.purpose, Purpose::Command | Purpose::Open)
        };
        if self.context.prompt.as_ref().is_none_or(takes_lines)
            && self.context.open_friends_line(&text)
        {
            self.context.prompt = None;
            return;
        }
        match &mut self.context.prompt {
            Some(Prompt { purpose: Purpose::Open, .. }) if text.trim().contains(['\n', '\r']) => {
                self.context.prompt = None;
                self.load(text, false);
            }
            Some(prompt) => prompt.insert(text.trim()),
            None if self.context.session.is_playing_live() => {
                self.context.refuses_during_network_game(Input::Do(Action::Open));
            }
            None if self.screens.is_home() || self.screens.top().is_study() => {
                self.load(text, false)
            }
            None => self.context.tell(Tone::Info, say!(self.context.lang(), "input.unused.paste")),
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
            Purpose::Value(_) | Purpose::File(_) => {
                return self.screens.take_value(&text, context).map_break(|()| Leave::Quit);
            }
            Purpose::Nickname => context.take_name(&text),
            Purpose::PlayerName(side, _) => context.take_player_name(*side, &text),
            Purpose::Open | Purpose::FriendsLine if context.open_friends_line(&text) => {}
            Purpose::Command if is_bare_line(&text) && context.open_friends_line(&text) => {}
            Purpose::Command => {
                return prompt
                    .selection()
                    .map_or(Continue(()), |index| self.run_entry(&text, index));
            }
            _ if text.is_empty() => {}
            Purpose::Chat => context.say(&text),
            Purpose::FriendsLine => context.receive_line(&text),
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
}
