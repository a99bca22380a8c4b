//! Playing a friend on another computer: a meeting, in real time, over a link, and kept on disk.

mod admission;
mod guest;
mod host;
mod keeping;
mod news;
mod presence;
#[cfg(test)]
mod tests;
mod timer;
mod timing;
mod transcript;

use std::path::Path;

use guest::GuestEnd;
pub use guest::{JoinState, Joining};
use host::HostEnd;
pub use host::HostPlan;
use keeping::NetworkFiles;
pub use news::News;
pub use presence::Presence;
use timer::Timer;

use super::Notice;
use crate::net::link::{Connection, Cut, LONGEST_CHAT, Message};
use crate::net::shared_game::{
    Action, ActionLog, Denial, GUEST, HOST, LogEntry, LogError, SharedGame,
};
use crate::record::printable;
use crate::referee::player::Player;
use crate::referee::{Act, Contest, Refusal, Seat};

const CHAT_KEPT: usize = 50;

enum End {
    Host(HostEnd),
    Guest(GuestEnd),
    Closed,
}

pub struct NetworkSession {
    end: End,
    connection: Option<Connection>,
    presence: Presence,
    book: ActionLog,
    keeping: NetworkFiles,
    timer: Timer,
    /// Whether the clocks have been started, in this run or before.
    has_started: bool,
    /// How long the log was when the running turn began.
    turn_began: usize,
    /// Whether the friend has been here in this run.
    has_greeted: bool,
    /// The latest lines, with who said each.
    chat: Vec<(Seat, String)>,
    notices: Vec<Notice>,
}

impl NetworkSession {
    fn new(end: End, book: ActionLog, keeping: NetworkFiles) -> NetworkSession {
        let mut visit = NetworkSession {
            end,
            connection: None,
            presence: Presence::Awaited,
            book,
            keeping,
            timer: Timer::start(),
            has_started: false,
            turn_began: 0,
            has_greeted: false,
            chat: Vec::new(),
            notices: Vec::new(),
        };
        visit.resume_turn();
        visit
    }

    pub fn meeting(&self) -> &SharedGame {
        self.book.shown()
    }

    /// The game on the board, as it is saved.
    pub fn contest(&self) -> Contest {
        let mut contest = self.meeting().contest().clone();
        contest.date = self.keeping.date();
        contest
    }

    /// Whether the friend awaits the person's answer.
    pub fn is_asked(&self) -> bool {
        self.presence != Presence::Gone
            && !self.is_held_up()
            && self.meeting().proposal().is_some_and(|it| it.0 != self.seat())
    }

    /// Whether the person's last act takes effect only once the friend's copy has it.
    pub fn is_held_up(&self) -> bool {
        self.book.is_held_up()
    }

    pub fn seat(&self) -> Seat {
        self.keeping.kept.seat()
    }

    pub fn friend(&self) -> &Player {
        self.meeting().contest().player(self.seat().other())
    }

    pub fn presence(&self) -> Presence {
        self.presence
    }

    /// Whether a host has nothing to do but to wait for the friend's first call.
    pub fn is_in_lobby(&self) -> bool {
        self.presence == Presence::Awaited && self.applicant().is_none() && !self.may_move()
    }

    /// Whether it goes on with a meeting of an earlier run, or has begun in this one.
    pub fn has_met(&self) -> bool {
        self.keeping.has_file() || self.presence != Presence::Awaited
    }

    /// The person's own.
    pub fn name(&self) -> Option<String> {
        self.meeting().contest().player(self.seat()).own_name().map(str::to_owned)
    }

    pub fn chat(&self) -> &[(Seat, String)] {
        &self.chat
    }

    pub fn file(&self) -> Option<&Path> {
        self.keeping.game_file()
    }

    /// Whether a game is being played, so that the coach must keep silent.
    pub fn is_under_way(&self) -> bool {
        !self.meeting().is_finished() && self.presence != Presence::Gone
    }

    /// Whether the friend has all that was done here.
    pub fn is_settled(&self) -> bool {
        match &self.end {
            End::Host(host) => host.acknowledged == self.book.log().len(),
            End::Guest(_) | End::Closed => self.book.pending().is_empty(),
        }
    }

    /// Whether the person is to act, and the host has nothing of theirs to rule on first.
    pub fn awaits_person(&self) -> bool {
        let can_act = match self.presence {
            Presence::Here => self.book.pending().is_empty(),
            Presence::Cut | Presence::Away => true,
            Presence::Awaited => self.may_move(),
            Presence::Gone => false,
        };
        can_act && !self.is_held_up() && self.meeting().awaits(self.seat())
    }

    /// Whether the person has the turn, whatever question is open. A host whose clock runs need not
    /// wait for the friend's first call.
    pub fn may_move(&self) -> bool {
        let on_move = match self.presence {
            Presence::Awaited | Presence::Gone => self.running_clock(),
            _ => self.meeting().on_move(),
        };
        on_move == Some(self.seat()) && !self.is_held_up()
    }

    pub fn act(&mut self, action: Action) -> Vec<Notice> {
        self.look();
        let line = LogEntry::new(self.seat(), action, self.turn_of(self.seat()).thought);
        let done = match self.presence {
            Presence::Awaited if !self.may_move() => Err(News::NotYet),
            Presence::Gone => Err(News::Gone),
            _ if action.word().is_none() => Err(News::NoRedo),
            _ if self.meeting().is_early_pass(line) => Err(News::Denied(Refusal::EarlyPass.into())),
            _ => self.add(line).map_err(News::Denied),
        };
        done.unwrap_or_else(|why| self.tell(why));
        self.take_notices()
    }

    pub fn rename(&mut self, name: String) -> Vec<Notice> {
        self.keeping.kept.name.clone_from(&name);
        self.book.rename(self.keeping.kept.players());
        self.keep();
        if self.presence == Presence::Here {
            self.send(Message::Hello(name));
        }
        self.take_notices()
    }

    pub fn say(&mut self, text: &str) -> Vec<Notice> {
        let text = printable(text).trim().to_owned();
        if text.chars().count() > LONGEST_CHAT {
            self.tell(News::TooLong);
        } else if self.presence != Presence::Here {
            self.tell(News::Unheard);
        } else if !text.is_empty() {
            self.send(Message::Say(text.clone()));
            self.note_chat(self.seat(), text);
        }
        self.take_notices()
    }

    /// Takes in what the link has brought, and lets a flag fall. `None` if nothing happened.
    pub fn poll(&mut self) -> Option<Vec<Notice>> {
        self.look();
        let mut has_changed = false;
        loop {
            // What an old connection still holds comes before a new one.
            if let Some(received) = self.connection.as_ref().and_then(Connection::receive) {
                self.take(received);
            } else if !(self.hear_applicant() || self.take_arrival() || self.take_answer()) {
                break;
            }
            has_changed = true;
        }
        has_changed |= self.watch_the_flag();
        self.save_turn();
        (has_changed || !self.notices.is_empty()).then(|| self.take_notices())
    }

    /// Saves the clock and whatever could not be saved before, and says goodbye.
    pub fn leave(mut self) -> Vec<Notice> {
        self.look();
        if self.running_clock().is_some() {
            self.book_time(HOST);
            self.keep();
        } else if self.keeping.is_unsaved {
            self.keep_as(self.keeping.kept.is_open);
        }
        // An empty board that the friend has not come back to is not offered again.
        if self.presence == Presence::Awaited && !self.meeting().contest().has_begun() {
            self.keep_as(false);
        }
        self.end = End::Closed;
        self.connection.into_iter().for_each(Connection::leave);
        self.notices
    }

    fn add(&mut self, line: LogEntry) -> Result<(), Denial> {
        if self.seat() == HOST { self.rule_on(line) } else { self.propose(line) }
    }

    fn take(&mut self, received: Result<Message, Cut>) {
        let taken = match received {
            Ok(Message::Say(text)) if self.presence == Presence::Here => {
                self.tell(News::Said(text.clone()));
                self.note_chat(self.seat().other(), text);
                Ok(())
            }
            Ok(Message::Bye) => {
                self.part();
                Ok(())
            }
            Ok(message) if self.seat() == HOST => self.take_from_guest(message),
            Ok(message) => self.take_from_host(message),
            Err(Cut::Lost) => {
                self.hang_up().then(|| self.tell(News::Cut));
                Ok(())
            }
            Err(Cut::LogError) => Err(LogError),
        };
        if taken.is_err() {
            self.hang_up();
            self.tell(News::LogError);
            // A host would only say the same again. Another guest may be better.
            if self.seat() == GUEST {
                self.close();
            }
        }
    }

    /// Follows a line that has changed what is shown.
    fn follow(&mut self, line: LogEntry, before: &SharedGame) {
        self.time_after(line, before);
        let own = before.proposal().filter(|it| it.0 == self.seat() && line.seat != self.seat());
        if let (Some((_, proposal)), Action::Act(Act::Answer(agrees))) = (own, line.action) {
            self.tell(News::Answered(proposal, agrees));
        }
    }

    /// Comes before sending, so that the friend never has a line that this copy could forget.
    fn keep(&mut self) {
        self.keep_as(!(self.meeting().is_finished() && self.has_nothing_to_deliver()));
    }

    fn keep_as(&mut self, is_open: bool) {
        // Nobody is charged for an empty board that they have left.
        let is_timed = self.running_clock().is_some() && self.meeting().contest().has_begun();
        self.keeping.kept.turn = is_timed.then(|| self.timer.kept());
        if self.has_met() {
            self.notices.extend(self.keeping.save(&self.book, is_open).err().map(Notice::Store));
        }
    }

    pub(super) fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    fn send(&self, message: Message) {
        self.connection.iter().for_each(|connection| connection.send(message.clone()));
    }

    fn tell(&mut self, news: News) {
        self.notices.push(Notice::Friend(self.friend().clone(), news));
    }

    fn note_chat(&mut self, seat: Seat, text: String) {
        self.chat.drain(..(self.chat.len() + 1).saturating_sub(CHAT_KEPT));
        self.chat.push((seat, text));
    }
}
