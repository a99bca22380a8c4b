//! Plain mode against a friend over the network.

use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use super::input::{self, Meaning};
use super::typeahead::Typeahead;
use super::{Plain, Told, opening, report};
use crate::app::{NetworkSession, News, Notice, Presence};
use crate::net::shared_game::{Action, Allowance, Terms};
use crate::referee::{Act, Seat};
use crate::ui::text::{self, say, typed};

/// Once the input has ended, how long a link that is down gets to mend: with no line left to play,
/// and with some.
const BRIEFLY: Duration = Duration::from_secs(5);
const AT_LENGTH: Duration = Duration::from_secs(30);
/// How long a piped line waits for the answer to the person's own question, while they have the turn:
/// with a clock, and without.
const FOR_AN_ANSWER: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(5)];

/// What the person has been told of the games so far.
#[derive(Default)]
struct Thread {
    earlier_games: Option<u32>,
    told: Told,
    prompt: Option<String>,
    allowances: Option<[Allowance; 2]>,
    /// The number that the last line gave, if it gave only that.
    row: Option<usize>,
}

impl<W: Write> Plain<W> {
    /// Plays until either friend leaves for good. The link and the keyboard both report to `woken`.
    /// At a terminal, words that need no turn are taken as they are typed.
    pub fn visit(
        &mut self,
        visit: NetworkSession,
        woken: &Receiver<()>,
        is_terminal: bool,
    ) -> io::Result<()> {
        let terms = Terms::of(visit.meeting().contest());
        self.console.print(format!("inarow: {}", text::friend::terms(self.console.lang, terms)))?;
        let rule = text::friend::allowance_rule(self.console.lang, terms);
        rule.map_or(Ok(()), |rule| self.console.print(rule))?;
        self.invite(&visit)?;
        let notices = self.session.start_network(visit);
        let played = self.tell_news(&notices).and_then(|()| self.play_friend(woken, is_terminal));
        let lang = self.console.lang;
        let cost = self.session.network().and_then(|it| text::friend::cost_of_leaving(lang, it));
        let notices = self.session.end_network();
        played.and_then(|()| self.tell_news(&notices))?;
        cost.map_or(Ok(()), |cost| self.console.print(cost))
    }

    fn invite(&mut self, visit: &NetworkSession) -> io::Result<()> {
        let (lang, invitations) = (self.console.lang, visit.invitations());
        let Some((best, others)) = invitations.split_first() else { return Ok(()) };
        if visit.has_met() {
            self.console.print(text::friend::going_on(lang, visit))?;
            self.console.print(lang.get("friend.plain.new"))?;
        }
        self.console.print(format!("{}\n{best}", lang.get("friend.send")))?;
        if !others.is_empty() {
            let others = Vec::from_iter(others.iter().map(|it| it.address.as_word())).join(" ");
            self.console.print(say!(lang, "friend.plain.others", addresses = others))?;
        }
        self.console.print(text::friend::about(lang, "friend.awaited", visit.friend()))
    }

    fn tell_news(&mut self, notices: &[Notice]) -> io::Result<()> {
        notices.iter().try_for_each(|notice| {
            self.tell(std::slice::from_ref(notice))?;
            match notice {
                Notice::Friend(_, News::NewCode(invitation)) => {
                    self.console.print(invitation.to_string())
                }
                Notice::Friend(_, News::Cut | News::Away) => {
                    self.console.print(self.console.lang.get("friend.plain.leave"))
                }
                _ => Ok(()),
            }
        })
    }

    fn play_friend(&mut self, woken: &Receiver<()>, is_terminal: bool) -> io::Result<()> {
        let (mut thread, mut typeahead) = (Thread::default(), Typeahead::default());
        let (mut forsaken, mut asked): (Option<Instant>, Option<Instant>) = (None, None);
        loop {
            self.follow_meeting(&mut thread)?;
            let Some(visit) = self.session.network() else { return Ok(()) };
            let (presence, is_to_act) = (visit.presence(), visit.awaits_person());
            let is_down = matches!(presence, Presence::Cut | Presence::Away);
            asked = (visit.may_move() && !is_to_act).then(|| asked.unwrap_or(Instant::now()));
            let for_answer = match is_terminal {
                true => Duration::ZERO,
                false => FOR_AN_ANSWER[usize::from(visit.running_clock().is_none())],
            };
            let until_ready = asked.map(|since| for_answer.saturating_sub(since.elapsed()));
            let is_ready = is_to_act || until_ready == Some(Duration::ZERO);
            let aside = self.read_ahead(&mut typeahead, is_terminal && !is_ready)?;
            if let Some(agrees) = self.consent(aside.as_deref(), &typeahead) {
                let notices = self.session.with_network(|visit| visit.answer_applicant(agrees));
                thread.prompt = None;
                self.tell_news(&notices)?;
                continue;
            }
            let line = match aside {
                None => typeahead
                    .next_if(|it| is_ready || (is_down && self.wish(it) == Some(Meaning::Quit))),
                aside => aside,
            };
            let is_done = match &line {
                _ if presence == Presence::Gone => true,
                Some(line) => self.obey_friendly(line, &mut thread)?.is_break(),
                None => {
                    typeahead.has_ended
                        && typeahead.is_empty()
                        && (is_terminal || (is_to_act && presence != Presence::Awaited))
                }
            };
            if is_done {
                return self.settle(woken, &mut thread);
            }
            // Nobody can type quit any more, so a friend who stays away must not be waited for.
            forsaken = (is_down && typeahead.has_ended).then(|| forsaken.unwrap_or(Instant::now()));
            let patience = match (presence, typeahead.is_empty()) {
                (Presence::Away, true) => Duration::ZERO,
                (Presence::Cut, false) => AT_LENGTH,
                _ => BRIEFLY,
            };
            let left = forsaken.map(|since| patience.saturating_sub(since.elapsed()));
            match (line, left) {
                (Some(_), _) => {}
                (None, Some(Duration::ZERO)) => return Ok(()),
                (None, left) => {
                    let until_ready = until_ready.filter(|_| !is_ready);
                    self.wait(woken, left.into_iter().chain(until_ready).min())?
                }
            }
        }
    }

    fn wish(&self, line: &str) -> Option<Meaning> {
        input::parse(&typed::narrow(line), None, self.game()).ok()
    }

    fn has_applicant(&self) -> bool {
        self.session.network().and_then(NetworkSession::applicant).is_some()
    }

    /// The answer for an applicant, in a line that has just come. Once the input has ended it is no.
    fn consent(&self, line: Option<&str>, typeahead: &Typeahead) -> Option<bool> {
        match line.and_then(|line| self.wish(line)) {
            _ if !self.has_applicant() => None,
            Some(Meaning::Act(Act::Answer(agrees))) => Some(agrees),
            _ => typeahead.has_ended.then_some(false),
        }
    }

    /// Keeps the lines that have come for the person's turn. Of those that they type out of turn, it
    /// gives back the first that need not wait, or must not: a kept yes would answer any question.
    fn read_ahead(
        &mut self,
        typeahead: &mut Typeahead,
        is_out_of_turn: bool,
    ) -> io::Result<Option<String>> {
        while let Some(line) = typeahead.read(&self.console.keyboard)? {
            let is_aside = match self.wish(&line) {
                Some(Meaning::Act(act)) => {
                    matches!(act, Act::Resign | Act::TakeBack | Act::Answer(_))
                }
                Some(wish) => !matches!(wish, Meaning::Row(_)),
                None => {
                    typed::chat(&line).is_some()
                        || matches!(
                            typed::proposal(&typed::narrow(&line)),
                            Some(Action::Adjourn | Action::Resume)
                        )
                }
            };
            match line.trim() {
                _ if self.consent(Some(&line), typeahead).is_some() => return Ok(Some(line)),
                _ if !is_out_of_turn => typeahead.keep(line),
                _ if is_aside => return Ok(Some(line)),
                "" => typeahead.forget(),
                text => {
                    self.console.print(say!(
                        self.console.lang,
                        "friend.plain.kept",
                        text = text::safe(text)
                    ))?;
                    typeahead.keep(line);
                }
            }
        }
        Ok(None)
    }

    /// Gives what was done here a while to reach the friend.
    fn settle(&mut self, woken: &Receiver<()>, thread: &mut Thread) -> io::Result<()> {
        let deadline = Instant::now() + BRIEFLY;
        let can_arrive = |it: &NetworkSession| {
            !it.is_settled() && matches!(it.presence(), Presence::Here | Presence::Cut)
        };
        while self.session.network().is_some_and(can_arrive)
            && let Some(left) = deadline.checked_duration_since(Instant::now())
        {
            self.wait(woken, Some(left))?;
        }
        self.tell_position(&mut thread.told).map(drop)
    }

    /// Until something has happened, or may have.
    fn wait(&mut self, woken: &Receiver<()>, at_most: Option<Duration>) -> io::Result<()> {
        if let Some(notices) = self.session.poll() {
            return self.tell_news(&notices);
        }
        let patience = at_most.into_iter().chain(self.session.next_tick()).min();
        let _ = woken.recv_timeout(patience.unwrap_or(Duration::MAX));
        Ok(())
    }

    /// Prints what has changed, and what is awaited now.
    fn follow_meeting(&mut self, thread: &mut Thread) -> io::Result<()> {
        let lang = self.console.lang;
        let visit =
            self.session.network().filter(|it| !it.is_in_lobby() || thread.earlier_games.is_some());
        let Some(earlier_games) = visit.map(|it| it.meeting().earlier_games()) else {
            return Ok(());
        };
        let before = thread.earlier_games.replace(earlier_games);
        if before != thread.earlier_games {
            let heading = opening::heading(lang, &self.session);
            self.console.print(heading.unwrap_or_else(|| report::players(lang, &self.session)))?;
            thread.told = before.map_or_else(|| Told::at(&self.session), |_| Told::default());
        }
        if self.tell_position(&mut thread.told)? {
            (thread.prompt, thread.row) = (None, None);
            if let Some(file) = self.session.file().filter(|_| thread.told.is_over) {
                self.console.print(say!(
                    lang,
                    "friend.plain.saved",
                    path = text::notice::path(file)
                ))?;
            }
        }
        self.tell_allowances(thread)?;
        let prompt = self.friendly_prompt(thread.row);
        if let Some(prompt) = prompt.filter(|it| Some(it) != thread.prompt.as_ref()) {
            self.console.print(&prompt)?;
            thread.prompt = Some(prompt);
        }
        Ok(())
    }

    /// Prints them when the log has drawn on one.
    fn tell_allowances(&mut self, thread: &mut Thread) -> io::Result<()> {
        let Some(visit) = self.session.network() else { return Ok(()) };
        let now = Seat::BOTH.map(|seat| visit.meeting().allowance(seat));
        let full = Terms::of(visit.meeting().contest()).clock.map(Allowance::of);
        let is_news =
            thread.allowances.replace(now) != Some(now) && full.is_some_and(|it| now != [it; 2]);
        let words = text::friend::allowances(self.console.lang, visit).filter(|_| is_news);
        words.map_or(Ok(()), |words| self.console.print(words))
    }

    fn friendly_prompt(&self, row: Option<usize>) -> Option<String> {
        let (lang, visit) = (self.console.lang, self.session.network()?);
        if let Some(question) = text::friend::question(lang, visit).filter(|_| self.has_applicant())
        {
            return Some(say!(lang, "friend.plain.answer", question = question));
        }
        let is_awaited = visit.meeting().awaits(visit.seat());
        Some(match text::friend::proposal(lang, visit) {
            Some(words) if visit.is_held_up() && visit.presence() != Presence::Here => words,
            _ if visit.presence() == Presence::Gone || is_awaited != visit.awaits_person() => {
                return None;
            }
            Some(words) if is_awaited => say!(lang, "friend.plain.answer", question = words),
            Some(words) => words,
            None if !is_awaited => {
                text::friend::about(lang, "friend.plain.waiting", visit.friend())
            }
            None if visit.meeting().is_finished() => say!(lang, "friend.plain.again"),
            None if visit.meeting().is_adjourned() => say!(lang, "friend.plain.adjourned"),
            None => self.prompt(row),
        })
    }

    fn obey_friendly(&mut self, line: &str, thread: &mut Thread) -> io::Result<ControlFlow<()>> {
        let (word, row) = (typed::narrow(line), thread.row.take());
        let meeting = self.session.network().map(NetworkSession::meeting);
        let is_over = meeting.is_some_and(|it| it.is_finished() && it.proposal().is_none());
        thread.prompt = None;
        let notices = match (typed::chat(line), typed::act(&word)) {
            (Some(text), _) => self.session.with_network(|visit| visit.say(text)),
            _ if let Some(action) = typed::proposal(&word) => {
                self.session.with_network(|visit| visit.perform(action))
            }
            (_, Some(Act::Answer(true))) if is_over => self.session.rematch(true),
            (_, Some(Act::Answer(false))) if is_over => return Ok(Break(())),
            _ => return Ok(self.obey(&word, row)?.map_continue(|row| thread.row = row)),
        };
        self.tell(&notices).map(Continue)
    }
}
