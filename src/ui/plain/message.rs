//! Plain mode in a game by message: it plays one turn, and prints the line to send.

use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};

use super::game::{Plain, Printed};
use super::keyboard::Typed;
use crate::app::{MessageSession, Notice};
use crate::ui::text::{self, say};

impl<W: Write> Plain<W> {
    /// Shows the game, reads the person's turn and prints the line for the friend. `notices` are
    /// those of opening the game.
    pub fn play_by_message(
        &mut self,
        message: MessageSession,
        notices: &[Notice],
    ) -> io::Result<()> {
        let lang = self.console.lang;
        self.print_terms(message.game().terms())?;
        self.session.start_message(message);
        self.print_notices(notices)?;
        self.print_players()?;
        self.play_turn()?;

        let Some(message) = self.session.message() else { return Ok(()) };
        let (game, is_over) = (message.game(), self.session.contest().finish().is_some());
        let mut lines = Vec::new();
        if let Some(line) = message.line_to_send() {
            lines.extend(text::message::offer(lang, game));
            lines.extend([text::message::to_friend(lang, "message.send", game), line]);
            lines.extend((!is_over).then(|| say!(lang, "message.plain.answer")));
        } else if !is_over && game.steps_received() > 0 {
            lines.push(say!(lang, "message.plain.unfinished"));
        }
        let file = self.session.file().filter(|_| is_over).map(text::notice::path);
        lines.extend(file.map(|path| say!(lang, "friend.plain.saved", path = path)));
        lines.iter().try_for_each(|line| self.console.print(line))
    }

    /// Runs typed lines until the turn is over, the person quits or the input ends.
    fn play_turn(&mut self) -> io::Result<()> {
        let (lang, mut printed, mut row) = (self.console.lang, Printed::at(&self.session), None);
        loop {
            self.print_position(&mut printed)?;
            let Some(message) = self.session.message().filter(|it| it.game().is_users_turn())
            else {
                return Ok(());
            };
            let has_unsent_offer = message.has_unsent_offer();
            match text::message::offer(lang, message.game()) {
                Some(question) if !has_unsent_offer && row.is_none() => {
                    self.console.print(say!(lang, "friend.plain.answer", question = question))?
                }
                Some(note) if row.is_none() => {
                    self.console.print(format!("{note}\n{}", self.prompt(row)))?
                }
                _ => self.console.print(self.prompt(row))?,
            }
            match self.console.keyboard.next(None)? {
                Typed::Line(line) => match self.run_line(&line, row)? {
                    Continue(pending) => row = pending,
                    Break(()) => return Ok(()),
                },
                // No move can follow the offer any more, so it is sent alone.
                _ if has_unsent_offer => {
                    let notices = self.session.message_mut().map(|it| it.offer_without_a_move());
                    return self.print_notices(&notices.unwrap_or_default());
                }
                _ => return Ok(()),
            }
        }
    }
}
