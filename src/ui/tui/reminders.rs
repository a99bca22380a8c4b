//! The lines that remind a returning player of games with friends and of the puzzles.

use ratatui::text::Span;

use super::Context;
use super::columns::pad;
use super::input::Input;
use super::palette::Palette;
use super::queue::Route;
use crate::app::{Job, PuzzleRequest, Reminder, reminders, today};
use crate::coach::Selection;
use crate::ui::actions::{Action, Key};
use crate::ui::text::{self, Lang};

/// The columns that a key takes at the end of a line, with the gap before it.
const KEY_WIDTH: usize = 3;

/// The reminders of this run of the program. A background job reads them, because a long puzzle
/// history takes as long to parse as the first frame takes to draw.
pub struct Reminders {
    /// Whether the user had played before this run. A first run has no reminders at any time.
    is_returning: bool,
    /// Whether the game was in view at the last poll.
    was_game_visible: bool,
    reading: Option<Job<Vec<Reminder>>>,
    reminders: Vec<Reminder>,
}

/// One line of reminders, which [`Reminders::open`] follows.
pub struct ReminderLine {
    text: String,
    /// The key of the screen that the line is about, if the line has room for it.
    key: Option<Key>,
    width: u16,
    subject: Reminder,
}

impl ReminderLine {
    /// Returns the line at its full width, with the key on the right as in a menu.
    pub fn spans(&self, palette: Palette) -> Vec<Span<'static>> {
        let key = self.key.map(|key| key.to_string()).unwrap_or_default();
        let text = pad(&self.text, self.width.saturating_sub(key.len() as u16));
        vec![Span::styled(text, palette.accent().not_bold()), Span::styled(key, palette.muted())]
    }
}

/// Returns the line that a click picks. The key for the puzzles picks the first line about them, so
/// that it leads where the line says.
pub fn picked_line(lines: &[ReminderLine], input: Input) -> Option<&ReminderLine> {
    match input {
        Input::Reminder(index) => lines.get(index),
        Input::Do(Action::Puzzles) => {
            lines.iter().find(|line| line.key.is_some() && line.subject.is_about_puzzles())
        }
        _ => None,
    }
}

impl Reminders {
    /// Starts reading the reminders. They appear after a later [`Reminders::poll`].
    pub fn load(context: &Context) -> Reminders {
        let mut reminders = Reminders {
            is_returning: context.store.has_been_used(),
            was_game_visible: true,
            reading: None,
            reminders: Vec::new(),
        };
        reminders.reload(context);
        reminders
    }

    /// Reads the reminders again. The old ones are dropped at once, since they may be untrue now.
    pub fn reload(&mut self, context: &Context) {
        let store = context.store.clone();
        let read = move |_: &_, report: &dyn Fn(_)| report(reminders(&store, today()));
        self.reading = self.is_returning.then(|| Job::spawn(&context.waker, read));
        self.reminders.clear();
    }

    /// Takes the job's report. Whenever the game comes back into view, the reminders are read
    /// again, because the user may have solved a puzzle or deleted a game meanwhile.
    pub fn poll(&mut self, context: &Context) {
        let was_visible = std::mem::replace(&mut self.was_game_visible, context.is_game_visible);
        if context.is_game_visible && !was_visible {
            self.reload(context);
        }
        if let Some(reminders) = self.reading.as_ref().and_then(Job::latest) {
            (self.reminders, self.reading) = (reminders, None);
        }
    }

    /// Returns at most two lines of at most `width` columns.
    pub fn lines(&self, lang: Lang, width: u16) -> Vec<ReminderLine> {
        let packed = text::reminder::lines(lang, &self.reminders, width.into(), KEY_WIDTH);
        let lines = packed.into_iter().map(|line| {
            let action =
                if line.subject.is_about_puzzles() { Action::Puzzles } else { Action::Games };
            let key = action.keys().first().copied().filter(|_| line.has_room_for_key);
            ReminderLine { text: line.text, key, width, subject: line.subject.clone() }
        });
        lines.collect()
    }

    /// Resumes the friend's game, or opens the games or the puzzles that the line is about.
    pub fn open(&mut self, line: &ReminderLine, context: &mut Context) {
        if let Reminder::MessageGames(_) = line.subject {
            return context.switch_to(Route::PlayFriend(context.setup()));
        }
        let Reminder::FriendsGame(game) = &line.subject else {
            let is_due = matches!(line.subject, Reminder::PuzzlesDue(_));
            // A streak leads to today's puzzle too, unless that is solved.
            let is_daily = !is_due && self.reminders.contains(&Reminder::DailyPuzzle);
            let selection = Selection::default().suited_to(context.game().rules());
            let request = PuzzleRequest { selection, is_daily, is_due };
            return context.switch_to(Route::Puzzles(request));
        };
        match context.store.open(&game.path) {
            Ok(Some((saved, file))) => context.resume(saved, file),
            gone => {
                context.report(gone.err());
                self.reload(context);
            }
        }
    }
}
