//! The screen on which a guest enters a host's invitation and waits for the connection.

use ratatui::style::Style;

use super::{Flow, Screen, with_shared};
use crate::app::{JoinState, Joining};
use crate::net::by_message;
use crate::net::link::{Invitation, LinkError};
use crate::ui::actions::{Action, Scope};
use crate::ui::text::{self, say};
use crate::ui::tui::Context;
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::Input;
use crate::ui::tui::prompt::Purpose;

#[derive(Default)]
pub struct Join {
    /// The invitation as it was last typed or pasted.
    line: String,
    call: Option<(Invitation, Box<Joining>)>,
    failure: Option<LinkError>,
}

impl Join {
    /// Starts connecting by the invitation in `line`. With `None`, it opens a prompt for one.
    pub fn new(line: Option<String>, context: &mut Context) -> Join {
        let mut join = Join::default();
        match line {
            Some(line) => join.call(&line, context),
            None => join.ask_for_line(context),
        }
        join
    }

    fn ask_for_line(&self, context: &mut Context) {
        context.edit(Purpose::Value("friend.join.prompt"), &self.line);
    }

    fn call(&mut self, line: &str, context: &mut Context) {
        let invitation = line.parse::<Invitation>();
        self.line = invitation.as_ref().map_or_else(|_| text::safe(line), ToString::to_string);
        (self.call, self.failure) = match invitation {
            Ok(invitation) => {
                let (name, waker) = (context.name_for_friends(), &context.waker);
                let joining = Joining::start(&context.store, invitation.clone(), name, waker);
                (Some((invitation, joining)), None)
            }
            Err(why) => (None, Some(why)),
        };
    }
}

impl Screen for Join {
    fn handle(&mut self, input: Input, context: &mut Context) -> Flow {
        match input {
            Input::Do(Action::TypeInvitation) if self.call.is_none() => self.ask_for_line(context),
            Input::Do(Action::SetName) if self.call.is_none() => context.ask_for_name(),
            _ => return Flow::Pass(input),
        }
        Flow::Done
    }

    fn take_value(&mut self, text: &str, context: &mut Context) -> Flow {
        if by_message::appears_in(text) {
            context.receive_line(text);
        } else if !text.is_empty() {
            self.call(text, context);
        }
        Flow::Done
    }

    fn poll(&mut self, context: &mut Context) {
        let Some((invitation, joining)) = self.call.take() else { return };
        match joining.poll() {
            JoinState::Waiting(still) => self.call = Some((invitation, still)),
            JoinState::Failed(why) => self.failure = Some(why),
            JoinState::Joined(network) => context.start_network(*network),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let (lang, palette) = (canvas.lang, canvas.palette);
        let name = match context.name_for_friends() {
            Some(name) => say!(lang, "friend.lobby.name", name = name),
            None if context.prompt.is_some() => say!(lang, "friend.join.no_name"),
            None => say!(lang, "friend.lobby.no_name"),
        };
        let state = match (&self.call, &self.failure) {
            (Some((_, joining)), _) if joining.awaits_consent() => {
                (say!(lang, "friend.applicant.waiting"), palette.good())
            }
            (Some((it, _)), _) => {
                (say!(lang, "friend.calling", address = it.address), palette.good())
            }
            (_, Some(why)) => (text::friend::link_error(lang, why), palette.bad()),
            _ => Default::default(),
        };
        let blank = (String::new(), Style::new());
        let notes = [
            (say!(lang, "friend.join.about"), Style::new()),
            (name, Style::new()),
            blank.clone(),
            (self.line.clone(), palette.accent()),
            blank,
            state,
        ];
        canvas.notes_panel(canvas.area, lang.get("friend.join.title"), &notes);
    }

    fn scopes(&self, _: &Context) -> Vec<Scope> {
        with_shared([Scope::Joining])
    }

    fn hints(&self, _: &Context) -> Vec<KeyHint> {
        let idle = [footer::key(Action::TypeInvitation), footer::key(Action::SetName)];
        let idle = idle.into_iter().filter(|_| self.call.is_none());
        idle.chain([footer::BACK, footer::key(Action::Quit)]).collect()
    }

    fn leaves_the_game(&self) -> bool {
        true
    }
}
