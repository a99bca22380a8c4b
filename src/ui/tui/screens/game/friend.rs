//! The game screen's keys, chat and footer during a network game.

use super::state::{Confirming, GameScreen};
use crate::app::{NetworkSession, Presence};
use crate::net::shared_game::{HOST, Proposal};
use crate::ui::actions::Action;
use crate::ui::text::{self, say};
use crate::ui::tui::canvas::{Canvas, Note};
use crate::ui::tui::chat::Chat;
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::Input;
use crate::ui::tui::prompt::Purpose;
use crate::ui::tui::queue::Route;

use crate::ui::tui::{Context, Tone};

impl GameScreen {
    /// Handles the keys of network play. Returns the input if it is not one of them.
    pub(super) fn handle_friend(&mut self, input: Input, context: &mut Context) -> Option<Input> {
        if context.refuses_during_network_game(input) {
            return None;
        }
        match (input, context.session.open_network()) {
            (Input::Do(Action::Say), Some(_)) => context.ask(Purpose::Chat, ""),
            (Input::Do(action @ (Action::Adjourn | Action::ResumeAdjourned)), Some(_)) => {
                context.propose(action)
            }
            (Input::Do(Action::Leave | Action::NewGame), Some(_)) => {
                self.confirming = Some(Confirming::Leaving)
            }
            (Input::Do(Action::NewGame), None) if context.session.network().is_some() => {
                context.leave_friend()
            }
            (Input::Do(action @ (Action::Host | Action::HostAnywhere)), Some(network))
                if network.seat() == HOST =>
            {
                if action == Action::HostAnywhere {
                    context.open_router();
                }
                context.open(Route::Lobby)
            }
            (Input::Do(Action::Host | Action::HostAnywhere | Action::Join), Some(_)) => {
                context.tell(Tone::Info, say!(context.lang(), "friend.leave_first"));
            }
            (Input::Do(action @ (Action::Host | Action::HostAnywhere)), None) => {
                context.invite(self.menu.setup().terms, action == Action::HostAnywhere)
            }
            (Input::Do(Action::Join), None) => context.open(Route::Join(None)),
            _ => return Some(input),
        }
        None
    }
}

/// Answers the yes-or-no question on screen. An accepted takeback shows a message, since stones
/// disappear.
pub(super) fn answer(context: &mut Context, agrees: bool) {
    let is_takeback = |network: &NetworkSession| {
        network.applicant().is_none()
            && matches!(network.shared_game().proposal(), Some((_, Proposal::TakeBack)))
    };
    let accepts_takeback = agrees && context.session.network().is_some_and(is_takeback);
    context.update_session(|session| session.answer(agrees));
    if accepts_takeback
        && !context.session.network().is_some_and(NetworkSession::awaits_confirmation)
    {
        context.tell(Tone::Info, say!(context.lang(), "friend.takeback.done"));
    }
}

pub(super) fn chat(canvas: &Canvas, network: &NetworkSession) -> Chat {
    let (lang, palette) = (canvas.lang, canvas.palette);
    let line = |(seat, words): &(_, String)| match *seat == network.seat() {
        true => (say!(lang, "friend.chat.own", text = words), palette.muted()),
        false => {
            let name = text::game::friend(lang, network.friend());
            (say!(lang, "friend.chat.theirs", name = name, text = words), Default::default())
        }
    };
    let lines = Vec::from_iter(network.chat().iter().map(line));
    let presence = match text::friend::absence(lang, network) {
        Some(words) => Some((words, palette.bad())),
        None => lines.is_empty().then(|| {
            (text::friend::about(lang, "friend.chat.empty", network.friend()), palette.muted())
        }),
    };
    let allowances = text::friend::allowances(lang, network).map(|words| (words, palette.muted()));
    let state = presence.into_iter().chain(allowances).collect();
    Chat { title: text::game::friend(lang, network.friend()), state, lines, on_click: Action::Say }
}

/// Returns a note that the user's proposal awaits its answer, or that the game is adjourned.
pub(super) fn awaited_answer(canvas: &Canvas, network: &NetworkSession) -> Option<Note> {
    let adjourned =
        network.shared_game().is_adjourned().then(|| say!(canvas.lang, "friend.adjourn.done"));
    let words = text::friend::proposal(canvas.lang, network)
        .or(adjourned)
        .filter(|_| !network.is_asked())?;
    Some((words, canvas.palette.accent()))
}

/// Returns the footer of a network game while no yes-or-no question is shown. `step` has the keys
/// for the opening's current step if the user is to take it, and `offered` returns an action's hint
/// if it applies now.
pub(super) fn hints(
    network: &NetworkSession,
    step: Option<Vec<KeyHint>>,
    offered: impl Fn(Action) -> Option<KeyHint>,
) -> Vec<KeyHint> {
    use Action::{
        Adjourn, Leave, Menu, NewGame, OfferDraw, ProposeGame, Rematch, Resign, ResumeAdjourned,
        Review, Say, Undo,
    };
    let all = |actions: &[Action]| Vec::from_iter(actions.iter().copied().map(footer::key));
    let place = network.may_move().then_some(footer::PLACE);
    let play = step.unwrap_or([footer::MOVE].into_iter().chain(place).collect()).into_iter();
    match network.presence() {
        Presence::Gone => all(&[NewGame, Review, Menu]),
        _ if network.shared_game().is_finished() => {
            all(&[Rematch, ProposeGame, Review, Say, Leave, Menu])
        }
        _ if network.shared_game().is_adjourned() => all(&[ResumeAdjourned, Say, Leave, Menu]),
        Presence::Here => {
            let other_game = (!network.shared_game().contest().has_begun()).then_some(ProposeGame);
            let others = [Say].into_iter().chain(other_game).chain([Adjourn, Menu, Undo]);
            let others = others.filter_map(offered);
            play.chain(others).chain(all(&[Resign, OfferDraw])).collect()
        }
        Presence::Awaited | Presence::Disconnected | Presence::Away => {
            let invitation = (network.seat() == HOST).then_some(footer::INVITATION);
            play.chain([footer::key(Leave)]).chain(invitation).chain([footer::key(Menu)]).collect()
        }
    }
}
