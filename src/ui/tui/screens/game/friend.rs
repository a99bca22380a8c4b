//! What the game's screen does and shows when the opponent is a friend on another computer.

use super::state::{ANSWERS, Confirming, GameScreen, REMATCH};
use crate::app::{GameSession, NetworkSession, Presence};
use crate::net::shared_game::{Action, HOST, Proposal};
use crate::referee::Act;
use crate::ui::text::{self, say};
use crate::ui::tui::canvas::{Canvas, Note};
use crate::ui::tui::chat::Chat;
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::{self, Input};
use crate::ui::tui::prompt::Purpose;
use crate::ui::tui::queue::Route;

use crate::ui::tui::{Context, Tone};

const CHAT: KeyHint = (input::CHAT, "friend.key.chat");
const LEAVE: KeyHint = (input::NEW, "friend.key.leave");

impl GameScreen {
    /// Handles the keys of network play. Returns the input if it is not one of them.
    pub(super) fn handle_friend(&mut self, input: Input, context: &mut Context) -> Option<Input> {
        if context.refuses_during_network_game(input) {
            return None;
        }
        match (input, context.session.open_network()) {
            (input::CHAT, Some(_)) => context.ask(Purpose::Chat, ""),
            (input::ADJOURN | Input::Enter, Some(visit)) if visit.meeting().is_adjourned() => {
                context.propose(Action::Resume)
            }
            (input::ADJOURN, Some(_)) => context.propose(Action::Adjourn),
            (input::NEW, Some(_)) => self.doubt = Some(Confirming::Leaving),
            (input::NEW, None) if context.session.network().is_some() => context.end_network(),
            (input::HOST, Some(visit)) if visit.seat() == HOST => context.open(Route::Lobby),
            (input::HOST | input::JOIN, Some(_)) => {
                context.tell(Tone::Info, say!(context.lang(), "friend.leave_first"));
            }
            (input::HOST, None) => {
                let terms = self.menu.terms();
                context.host(terms, |kept| kept.terms == terms);
            }
            (input::JOIN, None) => context.open(Route::Join(None)),
            _ => return Some(input),
        }
        None
    }
}

/// By the friend, or about an applicant.
pub(super) fn is_asked(visit: &NetworkSession) -> bool {
    visit.is_asked() || visit.applicant().is_some()
}

/// Answers the question on show. Stones that vanish get a word.
pub(super) fn answer(context: &mut Context, agrees: bool) {
    if context.session.network().and_then(NetworkSession::applicant).is_some() {
        return context.update_session(|session| {
            session.with_network(|visit| visit.answer_applicant(agrees))
        });
    }
    let proposal = context.session.network().and_then(|visit| visit.meeting().proposal());
    context.act(Act::Answer(agrees));
    let is_done = agrees && !context.session.network().is_some_and(NetworkSession::is_held_up);
    if is_done && matches!(proposal, Some((_, Proposal::TakeBack))) {
        context.tell(Tone::Info, say!(context.lang(), "friend.takeback.done"));
    }
}

pub(super) fn chat(canvas: &Canvas, visit: &NetworkSession) -> Chat {
    let (lang, palette) = (canvas.lang, canvas.palette);
    let line = |(seat, words): &(_, String)| match *seat == visit.seat() {
        true => (say!(lang, "friend.chat.own", text = words), palette.muted()),
        false => {
            let name = text::game::player(lang, visit.friend());
            (say!(lang, "friend.chat.theirs", name = name, text = words), Default::default())
        }
    };
    let lines = Vec::from_iter(visit.chat().iter().map(line));
    let presence = match text::friend::absence(lang, visit) {
        Some(words) => Some((words, palette.bad())),
        None => lines.is_empty().then(|| {
            (text::friend::about(lang, "friend.chat.empty", visit.friend()), palette.muted())
        }),
    };
    let allowances = text::friend::allowances(lang, visit).map(|words| (words, palette.muted()));
    let state = presence.into_iter().chain(allowances).collect();
    Chat { title: text::game::player(lang, visit.friend()), state, lines }
}

/// The person's own proposal while it awaits its answer, or that the game is adjourned.
pub(super) fn awaited_answer(canvas: &Canvas, visit: &NetworkSession) -> Option<Note> {
    let adjourned =
        visit.meeting().is_adjourned().then(|| say!(canvas.lang, "friend.adjourn.done"));
    let words =
        text::friend::proposal(canvas.lang, visit).or(adjourned).filter(|_| !visit.is_asked())?;
    Some((words, canvas.palette.accent()))
}

/// `step` are the keys of an opening's step, if one is the person's.
pub(super) fn hints(visit: &NetworkSession, step: Option<Vec<KeyHint>>) -> Vec<KeyHint> {
    let place = visit.may_move().then_some(footer::PLACE);
    let play = || step.unwrap_or([footer::MOVE].into_iter().chain(place).collect());
    let undo = Vec::from_iter(visit.contest().can_take_back().then_some(footer::UNDO));
    let line = (visit.seat() == HOST).then_some((input::HOST, "friend.key.invitation"));
    let (draw, resign) =
        ((input::OFFER_DRAW, "screen.offer.key"), (input::RESIGN, "screen.key.resign"));
    match visit.presence() {
        _ if is_asked(visit) => [&ANSWERS[..], &[CHAT]].concat(),
        Presence::Gone => vec![(input::NEW, "screen.key.new_game"), footer::REVIEW, footer::MENU],
        _ if visit.meeting().is_finished() => {
            vec![(REMATCH, "screen.key.rematch"), footer::REVIEW, CHAT, LEAVE, footer::MENU]
        }
        _ if visit.meeting().is_adjourned() => {
            vec![(Input::Enter, "friend.key.resume"), CHAT, LEAVE, footer::MENU]
        }
        Presence::Here => {
            let adjourn = Vec::from_iter(
                visit.running_clock().map(|_| (input::ADJOURN, "friend.key.adjourn")),
            );
            [play(), vec![CHAT], adjourn, vec![footer::MENU], undo, vec![resign, draw]].concat()
        }
        _ => play().into_iter().chain([LEAVE]).chain(line).chain([footer::MENU]).collect(),
    }
}
