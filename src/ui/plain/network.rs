//! Plain mode against a friend over the network.

use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use super::game::{Plain, Printed};
use super::typeahead::Typeahead;
use super::{opening, report};
use crate::app::{NetworkNotice, NetworkSession, Notice, Presence, Reach};
use crate::net::shared_game::{Allowance, HOST, Terms};
use crate::referee::Seat;
use crate::store::Settings;
use crate::ui::actions::{self, Action};
use crate::ui::proposal;
use crate::ui::text::{self, say, typed};

/// How long to wait for a lost connection to return once the input has ended. It is also how long
/// the last actions get to reach the friend.
const SHORT_WAIT: Duration = Duration::from_secs(5);
/// How long to wait for a lost connection when piped lines have yet to be played.
const LONG_WAIT: Duration = Duration::from_secs(30);
/// How long a piped line waits for the friend to answer the person's proposal, when the person has
/// the turn: first with a running clock, then without one.
const ANSWER_WAITS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(5)];

/// What has been printed of a network game, so that nothing is printed twice.
#[derive(Default)]
struct Transcript {
    /// The number of games before the current one. `None` until the first game is printed.
    earlier_games: Option<u32>,
    /// The terms that were printed last.
    terms: Terms,
    printed: Printed,
    prompt: Option<String>,
    allowances: Option<[Allowance; 2]>,
    /// The row that the last line gave without a column.
    row: Option<usize>,
}

impl<W: Write> Plain<W> {
    /// Plays until either player leaves for good. The connection and the keyboard both signal
    /// `woken`. If `is_terminal`, words that need no turn run as soon as they are typed; piped
    /// lines run strictly in order.
    pub fn play_network(
        &mut self,
        network: NetworkSession,
        woken: &Receiver<()>,
        is_terminal: bool,
    ) -> io::Result<()> {
        self.print_terms(Terms::of(network.shared_game().contest()))?;
        if network.seat() == HOST && network.has_met() {
            self.console.print(text::friend::resuming(self.console.lang.plain(), &network))?;
            self.console.print(self.console.lang.get("friend.plain.new"))?;
        }
        let notices = self.session.start_network(network);
        let printed = self.print_invitation().and_then(|()| self.print_news(&notices));
        let played = printed.and_then(|()| self.play_friend(woken, is_terminal));
        let lang = self.console.lang;
        let cost = self.session.network().and_then(|it| text::friend::cost_of_leaving(lang, it));
        let notices = self.session.leave_friend();
        played.and_then(|()| self.print_news(&notices))?;
        cost.map_or(Ok(()), |cost| self.console.print(cost))
    }

    pub(super) fn print_terms(&mut self, terms: Terms) -> io::Result<()> {
        self.console.print(format!("inarow: {}", text::friend::terms(self.console.lang, terms)))?;
        let rule = text::friend::allowance_rule(self.console.lang, terms);
        rule.map_or(Ok(()), |rule| self.console.print(rule))
    }

    /// Prints who plays each side, below the name of the opening rule if there is one.
    pub(super) fn print_players(&mut self) -> io::Result<()> {
        let (lang, session) = (self.console.lang, &self.session);
        let heading = opening::heading(lang, session);
        self.console.print(heading.unwrap_or_else(|| report::players(lang, session)))
    }

    /// Prints the line that a host sends to the friend, once the router has answered.
    fn print_invitation(&mut self) -> io::Result<()> {
        let Some(network) = self.session.network() else { return Ok(()) };
        let (lang, invitations) = (self.console.lang, network.invitations());
        match network.reach() {
            _ if network.presence() == Presence::Here => return Ok(()),
            Reach::Asking => return self.console.print(lang.get("friend.router.asking")),
            Reach::Failed(_) => self.console.print(lang.get("friend.router.instead_typed"))?,
            Reach::Local | Reach::Anywhere(_) => {}
        }
        let Some((best, others)) = invitations.split_first() else { return Ok(()) };
        let send = text::friend::send_invitation(lang, network.reach());
        self.console.print(format!("{send}\n{best}"))?;
        if !others.is_empty() {
            let others =
                Vec::from_iter(others.iter().map(|it| it.address.as_shell_word())).join(" ");
            self.console.print(say!(lang, "friend.plain.others", addresses = others))?;
        }
        self.console.print(text::friend::about(lang, "friend.awaited", network.friend()))
    }

    fn print_news(&mut self, notices: &[Notice]) -> io::Result<()> {
        notices.iter().try_for_each(|notice| {
            self.print_notices(std::slice::from_ref(notice))?;
            match notice {
                Notice::Friend(_, NetworkNotice::NewCode(invitation)) => {
                    self.console.print(invitation.to_string())
                }
                Notice::Friend(_, NetworkNotice::Router(_)) => self.print_invitation(),
                Notice::Friend(_, NetworkNotice::Disconnected | NetworkNotice::Away) => {
                    self.console.print(self.console.lang.get("friend.plain.leave"))
                }
                _ => Ok(()),
            }
        })
    }

    fn play_friend(&mut self, woken: &Receiver<()>, is_terminal: bool) -> io::Result<()> {
        let terms = Terms::of(self.session.contest());
        let mut transcript = Transcript { terms, ..Transcript::default() };
        let mut typeahead = Typeahead::default();
        // Only a person hears a bell, so a script's output does not depend on the settings.
        let has_bell =
            self.console.is_at_terminal && self.session.store().load::<Settings>().0.bell;
        let (mut down_since, mut proposed_at): (Option<Instant>, Option<Instant>) = (None, None);
        loop {
            if self.session.take_alert().is_some() && has_bell {
                self.console.ring()?;
            }
            self.print_changes(&mut transcript)?;
            let Some(network) = self.session.network() else { return Ok(()) };
            let (presence, is_to_act) = (network.presence(), network.awaits_person());
            let is_down = matches!(presence, Presence::Disconnected | Presence::Away);
            proposed_at =
                (network.may_move() && !is_to_act).then(|| proposed_at.unwrap_or(Instant::now()));
            let answer_wait = match is_terminal {
                true => Duration::ZERO,
                false => ANSWER_WAITS[usize::from(network.running_clock().is_none())],
            };
            let until_ready = proposed_at.map(|since| answer_wait.saturating_sub(since.elapsed()));
            let is_ready = is_to_act || until_ready == Some(Duration::ZERO);
            let urgent_line = self.read_ahead(&mut typeahead, is_terminal && !is_ready)?;
            if let Some(agrees) = self.answer_for_applicant(urgent_line.as_deref(), &typeahead) {
                let notices = self.session.with_network(|network| network.answer_applicant(agrees));
                transcript.prompt = None;
                self.print_news(&notices)?;
                continue;
            }
            let line = match urgent_line {
                None => typeahead.next_if(|it| {
                    is_ready || (is_down && self.action_in(it).is_some_and(is_leaving))
                }),
                urgent_line => urgent_line,
            };
            let is_done = match &line {
                _ if presence == Presence::Gone => true,
                Some(line) => self.run_network_line(line, &mut transcript)?.is_break(),
                None => {
                    typeahead.has_ended
                        && typeahead.is_empty()
                        && (is_terminal || (is_to_act && presence != Presence::Awaited))
                }
            };
            if is_done {
                return self.flush(woken, &mut transcript);
            }
            // Nobody can type quit any more, so a friend who stays away must not be waited for.
            down_since =
                (is_down && typeahead.has_ended).then(|| down_since.unwrap_or(Instant::now()));
            let timeout = match (presence, typeahead.is_empty()) {
                (Presence::Away, true) => Duration::ZERO,
                (Presence::Disconnected, false) => LONG_WAIT,
                _ => SHORT_WAIT,
            };
            let left = down_since.map(|since| timeout.saturating_sub(since.elapsed()));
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

    fn action_in(&self, line: &str) -> Option<Action> {
        actions::parse(line, &self.scopes()).map(|(action, _)| action)
    }

    fn has_applicant(&self) -> bool {
        self.session.network().and_then(NetworkSession::applicant).is_some()
    }

    /// Returns the host's answer to an applicant for the friend's seat, if one is waiting and
    /// `line` is a yes or a no. Once the input has ended, the answer is no.
    fn answer_for_applicant(&self, line: Option<&str>, typeahead: &Typeahead) -> Option<bool> {
        match line.and_then(|line| self.action_in(line)) {
            _ if !self.has_applicant() => None,
            Some(Action::Yes) => Some(true),
            Some(Action::No) => Some(false),
            _ => typeahead.has_ended.then_some(false),
        }
    }

    /// Reads the lines that have arrived, and queues them for the person's turn. Returns the first
    /// line that must run at once instead: an answer for an applicant for the friend's seat, or if
    /// `is_out_of_turn` a word that needs no turn. An empty line typed out of turn clears the
    /// queue.
    fn read_ahead(
        &mut self,
        typeahead: &mut Typeahead,
        is_out_of_turn: bool,
    ) -> io::Result<Option<String>> {
        while let Some(line) = typeahead.read(&self.console.keyboard)? {
            let is_urgent = self.action_in(&line).is_some_and(needs_no_turn);
            match line.trim() {
                _ if self.answer_for_applicant(Some(&line), typeahead).is_some() => {
                    return Ok(Some(line));
                }
                _ if !is_out_of_turn => typeahead.push(line),
                _ if is_urgent => return Ok(Some(line)),
                "" => typeahead.clear(),
                text => {
                    self.console.print(say!(
                        self.console.lang,
                        "friend.plain.kept",
                        text = text::safe(text)
                    ))?;
                    typeahead.push(line);
                }
            }
        }
        Ok(None)
    }

    /// Waits briefly for the person's last actions to reach the friend, and prints the result.
    fn flush(&mut self, woken: &Receiver<()>, transcript: &mut Transcript) -> io::Result<()> {
        let deadline = Instant::now() + SHORT_WAIT;
        let can_arrive = |it: &NetworkSession| {
            !it.is_settled() && matches!(it.presence(), Presence::Here | Presence::Disconnected)
        };
        while self.session.network().is_some_and(can_arrive)
            && let Some(left) = deadline.checked_duration_since(Instant::now())
        {
            self.wait(woken, Some(left))?;
        }
        self.print_position(&mut transcript.printed).map(drop)
    }

    /// Prints the session's news if it has any. Otherwise sleeps until woken, until a clock needs
    /// attention, or for `at_most`.
    fn wait(&mut self, woken: &Receiver<()>, at_most: Option<Duration>) -> io::Result<()> {
        if let Some(notices) = self.session.poll() {
            return self.print_news(&notices);
        }
        let timeout = at_most.into_iter().chain(self.session.next_tick()).min();
        let _ = woken.recv_timeout(timeout.unwrap_or(Duration::MAX));
        Ok(())
    }

    /// Prints what has changed, and the prompt if that has changed.
    fn print_changes(&mut self, transcript: &mut Transcript) -> io::Result<()> {
        let lang = self.console.lang;
        let network = self
            .session
            .network()
            .filter(|it| !it.is_in_lobby() || transcript.earlier_games.is_some());
        let Some(earlier_games) = network.map(|it| it.shared_game().earlier_games()) else {
            return Ok(());
        };
        let before = transcript.earlier_games.replace(earlier_games);
        if before != transcript.earlier_games {
            let terms = Terms::of(self.session.contest());
            if std::mem::replace(&mut transcript.terms, terms) != terms {
                self.print_terms(terms)?;
            }
            self.print_players()?;
            transcript.printed =
                before.map_or_else(|| Printed::at(&self.session), |_| Printed::default());
        }
        if self.print_position(&mut transcript.printed)? {
            (transcript.prompt, transcript.row) = (None, None);
            if let Some(file) = self.session.file().filter(|_| transcript.printed.is_over) {
                self.console.print(say!(
                    lang,
                    "friend.plain.saved",
                    path = text::notice::path(file)
                ))?;
            }
        }
        self.print_allowances(transcript)?;
        let prompt = self.network_prompt(transcript.row);
        if let Some(prompt) = prompt.filter(|it| Some(it) != transcript.prompt.as_ref()) {
            self.console.print(&prompt)?;
            transcript.prompt = Some(prompt);
        }
        Ok(())
    }

    /// Prints how much longer each player may be disconnected before their clock pays for it,
    /// whenever either figure changes. It prints nothing while both are full.
    fn print_allowances(&mut self, transcript: &mut Transcript) -> io::Result<()> {
        let Some(network) = self.session.network() else { return Ok(()) };
        let now = Seat::BOTH.map(|seat| network.shared_game().allowance(seat));
        let full = Terms::of(network.shared_game().contest()).clock.map(Allowance::of);
        let has_changed = transcript.allowances.replace(now) != Some(now)
            && full.is_some_and(|it| now != [it; 2]);
        let words = text::friend::allowances(self.console.lang, network).filter(|_| has_changed);
        words.map_or(Ok(()), |words| self.console.print(words))
    }

    fn network_prompt(&self, row: Option<usize>) -> Option<String> {
        let (lang, network) = (self.console.lang, self.session.network()?);
        if let Some(question) =
            text::friend::question(lang, network).filter(|_| self.has_applicant())
        {
            return Some(say!(lang, "friend.plain.answer", question = question));
        }
        let is_awaited = network.shared_game().awaits(network.seat());
        Some(match text::friend::proposal(lang, network) {
            Some(words)
                if network.awaits_confirmation() && network.presence() != Presence::Here =>
            {
                words
            }
            _ if network.presence() == Presence::Gone || is_awaited != network.awaits_person() => {
                return None;
            }
            Some(words) if is_awaited => say!(lang, "friend.plain.answer", question = words),
            Some(words) => words,
            None if !is_awaited => {
                text::friend::about(lang, "friend.plain.waiting", network.friend())
            }
            None if network.shared_game().is_finished() => say!(lang, "friend.plain.again"),
            None if network.shared_game().is_adjourned() => say!(lang, "friend.plain.adjourned"),
            None => self.prompt(row),
        })
    }

    /// Runs a line as it was typed. Returns `Break` if the person leaves.
    fn run_network_line(
        &mut self,
        line: &str,
        transcript: &mut Transcript,
    ) -> io::Result<ControlFlow<()>> {
        let row = transcript.row.take();
        let shared = self.session.network().map(NetworkSession::shared_game);
        let is_over = shared.is_some_and(|it| it.is_finished() && it.proposal().is_none());
        transcript.prompt = None;
        let notices = match actions::parse(line, &self.scopes()) {
            Some((Action::Say, text)) => self.session.with_network(|network| network.say(text)),
            Some((Action::ProposeGame, words)) => {
                match proposal::terms(words, Terms::of(self.session.contest()), self.console.lang) {
                    Ok(terms) => self.session.with_network(|network| network.propose_game(terms)),
                    Err(why) => return self.console.print(why).map(Continue),
                }
            }
            Some((action, _)) if let Some(proposal) = action.proposal() => {
                self.session.with_network(|network| network.perform(proposal))
            }
            // After a game the prompt asks whether to play another.
            Some((Action::Yes, _)) if is_over => self.session.rematch(true),
            Some((Action::No, _)) if is_over => return Ok(Break(())),
            _ => {
                let flow = self.run_line(&typed::normalise(line), row)?;
                return Ok(flow.map_continue(|row| transcript.row = row));
            }
        };
        self.print_notices(&notices).map(Continue)
    }
}

fn is_leaving(action: Action) -> bool {
    matches!(action, Action::Quit | Action::Leave)
}

/// Returns true if a word typed out of turn runs at once. Yes and no must: a queued yes would
/// answer whatever question came next.
fn needs_no_turn(action: Action) -> bool {
    is_leaving(action)
        || matches!(
            action,
            Action::Resign
                | Action::Undo
                | Action::Yes
                | Action::No
                | Action::Say
                | Action::ProposeGame
                | Action::Adjourn
                | Action::ResumeAdjourned
                | Action::Board
                | Action::Hint
                | Action::Review
                | Action::Help
        )
}
