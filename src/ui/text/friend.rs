//! Sentences for playing a friend over the network.

use std::net::{IpAddr, SocketAddr};

use super::refusal::refusal;
use super::{Lang, Wording, game, opening, safe, say};
use crate::app::{Alert, NetworkNotice, NetworkSession, Presence, Reach};
use crate::engine::clock::minutes_and_seconds;
use crate::net::link::{Address, LinkError, MAX_CHAT_CHARS, MAX_GUESSES, MAX_NAME_CHARS, VERSION};
use crate::net::router::RouterError;
use crate::net::shared_game::{ActionError, Allowance, Proposal, Terms};
use crate::referee::Refusal;
use crate::referee::player::Player;

/// Describes the agreed game, as in `15x15, renju, Swap2, clock 5+3`.
pub fn terms(lang: Lang, terms: Terms) -> String {
    let start = terms.start.map(|start| opening::start(lang, start));
    let clock = terms.clock.map(|clock| say!(lang, "friend.clock", clock = clock));
    let parts = [game::board(lang, terms.rules)].into_iter().chain(start).chain(clock);
    Vec::from_iter(parts).join(lang.get("friend.comma"))
}

/// Returns the friend's name as it is written at the start of a sentence.
fn as_subject(lang: Lang, friend: &Player) -> String {
    let name = friend.own_name().and_then(game::shown_name);
    opening::before_a_verb(lang, name.unwrap_or_else(|| say!(lang, "friend.unnamed")))
}

/// Returns the friend's name as it is written inside a sentence.
pub fn as_object(lang: Lang, friend: &Player) -> String {
    friend.own_name().and_then(game::shown_name).unwrap_or_else(|| say!(lang, "friend.a_friend"))
}

/// Returns the sentence for `key`, with the friend's name as its subject.
pub fn about(lang: Lang, key: &'static str, friend: &Player) -> String {
    say!(lang, key, name = as_subject(lang, friend))
}

/// Tells a host who resumes a saved network game with whom it is played and where it stands.
pub fn resuming(wording: Wording, network: &NetworkSession) -> String {
    let contest = network.shared_game().contest();
    let (name, moves) = (as_object(wording.lang, network.friend()), contest.game().moves().len());
    let ending = contest.finish().and_then(|it| game::ending(wording, it.ending?));
    let ending = ending.map(|words| format!("\n{words}")).unwrap_or_default();
    say!(wording, "friend.going_on", name = name, count = moves) + &ending
}

/// Explains how long a player may be away before their clock runs. Returns `None` for a game
/// without a clock.
pub fn allowance_rule(lang: Lang, terms: Terms) -> Option<String> {
    let seconds = Allowance::of(terms.clock?).left.as_millis().div_ceil(1000) as u64;
    Some(say!(lang, "friend.allowance.rule", time = minutes_and_seconds(seconds)))
}

/// Says how much longer each player may be disconnected before their clock pays for it. Returns
/// `None` for a game without a clock.
pub fn allowances(lang: Lang, network: &NetworkSession) -> Option<String> {
    let [own, theirs] = network.allowances_left()?.map(minutes_and_seconds);
    let name = game::friend(lang, network.friend());
    Some(say!(lang, "friend.allowance.left", own = own, name = name, theirs = theirs))
}

/// Warns a person who leaves that their clock will go on. Returns `None` if no clock is running.
pub fn cost_of_leaving(lang: Lang, network: &NetworkSession) -> Option<String> {
    network.running_clock().filter(|_| network.shared_game().contest().has_begun())?;
    Some(say!(
        lang,
        "friend.allowance.leaving",
        time = minutes_and_seconds(network.allowances_left()?[0])
    ))
}

/// Says why the friend is absent. Returns `None` if the friend is connected.
pub fn absence(lang: Lang, network: &NetworkSession) -> Option<String> {
    let key = match network.presence() {
        Presence::Here => return None,
        Presence::Awaited => "friend.awaited",
        Presence::Disconnected => "friend.cut",
        Presence::Away => "friend.away",
        Presence::Gone => "friend.gone",
    };
    let is_running = network.running_clock().is_some() && network.presence() != Presence::Awaited;
    let clocks = is_running.then(|| format!("\n{}", lang.get("friend.clocks_run")));
    Some(about(lang, key, network.friend()) + &clocks.unwrap_or_default())
}

/// Describes the open proposal: as a question if the friend made it, or as awaiting an answer if
/// the local player did. Returns `None` if there is none or the friend has left for good.
pub fn proposal(lang: Lang, network: &NetworkSession) -> Option<String> {
    let (proposer, proposal) = network.shared_game().proposal()?;
    let contest = network.shared_game().contest();
    let is_midway = contest.has_begun() && contest.finish().is_none();
    let key = match (proposal, proposer == network.seat()) {
        (_, false) if network.awaits_confirmation() => "friend.unconfirmed",
        (Proposal::Draw, false) => "friend.offer.asks",
        (Proposal::Draw, true) => "friend.offer.asked",
        (Proposal::TakeBack, false) => "friend.takeback.asks",
        (Proposal::TakeBack, true) => "friend.takeback.asked",
        (Proposal::Rematch, false) => "friend.rematch.asks",
        (Proposal::Rematch, true) => "friend.rematch.asked",
        (Proposal::Game(_), false) if is_midway => "friend.game.asks_midway",
        (Proposal::Game(_), false) => "friend.game.asks",
        (Proposal::Game(_), true) => "friend.game.asked",
        (Proposal::Adjourn, false) => "friend.adjourn.asks",
        (Proposal::Adjourn, true) => "friend.adjourn.asked",
        (Proposal::Resume, false) => "friend.resume.asks",
        (Proposal::Resume, true) => "friend.resume.asked",
    };
    let terms = match proposal {
        Proposal::Game(it) if it.clock.is_none() && contest.time_control().is_some() => {
            say!(lang, "friend.game.no_clock", terms = terms(lang, it))
        }
        Proposal::Game(it) => terms(lang, it),
        _ => String::new(),
    };
    let words = say!(lang, key, name = as_subject(lang, network.friend()), terms = terms);
    Some(words).filter(|_| network.presence() != Presence::Gone)
}

/// Returns the yes-or-no question that the local player must answer, if any: whether to give the
/// friend's seat to an applicant, or the friend's proposal.
pub fn question(lang: Lang, network: &NetworkSession) -> Option<String> {
    let Some(given) = network.applicant() else {
        return proposal(lang, network).filter(|_| network.is_asked());
    };
    let friend = as_object(lang, network.friend());
    Some(match game::shown_name(given) {
        Some(name) => say!(lang, "friend.applicant.named", name = name, friend = friend),
        None => say!(lang, "friend.applicant.unnamed", friend = friend),
    })
}

/// Returns the terminal's title for an alert.
pub fn title(lang: Lang, friend: &Player, alert: Alert) -> String {
    let key = match alert {
        Alert::Arrived => "friend.met",
        Alert::Moved => "friend.alert.moved",
        Alert::Ended => "friend.alert.ended",
        Alert::Asked => "friend.alert.asked",
    };
    format!("{} - inarow", about(lang, key, friend).trim_end_matches(['.', '。']))
}

/// Describes an event of a network game.
pub fn news(wording: Wording, friend: &Player, news: &NetworkNotice) -> String {
    let key = match news {
        NetworkNotice::Connected => "friend.met",
        NetworkNotice::Reconnected => "friend.back",
        NetworkNotice::Disconnected => "friend.cut",
        NetworkNotice::Away => "friend.away",
        NetworkNotice::Gone => "friend.gone",
        NetworkNotice::Chat(text) => {
            return say!(
                wording,
                "friend.said",
                name = as_subject(wording.lang, friend),
                text = text
            );
        }
        NetworkNotice::Answered(Proposal::Adjourn, true) => "friend.adjourn.agreed",
        NetworkNotice::Answered(_, true) => "friend.agreed",
        NetworkNotice::Answered(Proposal::Draw, false) => "friend.offer.declined",
        NetworkNotice::Answered(Proposal::TakeBack, false) => "friend.takeback.declined",
        NetworkNotice::Answered(Proposal::Rematch, false) => "friend.rematch.declined",
        NetworkNotice::Answered(Proposal::Game(_), false) => "friend.game.declined",
        NetworkNotice::Answered(Proposal::Adjourn, false) => "friend.adjourn.declined",
        NetworkNotice::Answered(Proposal::Resume, false) => "friend.resume.declined",
        NetworkNotice::NewCode(_) => return say!(wording, "friend.new_code", count = MAX_GUESSES),
        NetworkNotice::Router(outcome) => return router(wording.lang, *outcome),
        NetworkNotice::OtherVersion(theirs) => {
            return say!(wording, "friend.caller_version", theirs = theirs, ours = VERSION);
        }
        NetworkNotice::LockedOut(LinkError::WrongCode) => "friend.locked_out",
        NetworkNotice::LockedOut(why) => return link_error(wording.lang, why),
        NetworkNotice::ProtocolViolation => "friend.breach",
        NetworkNotice::Restored => "friend.restored",
        NetworkNotice::LogsDiffer => "friend.differs",
        NetworkNotice::Denied(ActionError::Refused(Refusal::AnswerFirst(_))) => {
            "friend.answer_first"
        }
        NetworkNotice::Denied(ActionError::OfferOutOfTurn) => "friend.offer.out_of_turn",
        NetworkNotice::Denied(ActionError::Refused(why)) => return refusal(wording, *why),
        NetworkNotice::Denied(ActionError::Unfinished) => "friend.rematch.unfinished",
        NetworkNotice::Denied(ActionError::Untimed) => "friend.adjourn.untimed",
        NetworkNotice::Denied(ActionError::Adjourned) => "friend.resume.first",
        NetworkNotice::Denied(ActionError::NotAdjourned) => "friend.resume.needless",
        NetworkNotice::Denied(ActionError::Unanswered) => "friend.unanswered",
        NetworkNotice::Denied(ActionError::Unconfirmed) => "friend.unconfirmed",
        NetworkNotice::Denied(ActionError::LogFull) => "friend.log_full",
        NetworkNotice::NotConnectedYet => "friend.awaited",
        NetworkNotice::NoRedo => "friend.no_redo",
        NetworkNotice::ChatTooLong => {
            return say!(wording, "friend.too_long", most = MAX_CHAT_CHARS);
        }
        NetworkNotice::ChatNotSent => "friend.unheard",
    };
    about(wording.lang, key, friend)
}

/// Returns the words that stand before the host's invitation.
pub fn send_invitation(lang: Lang, reach: Reach) -> &'static str {
    lang.get(if matches!(reach, Reach::Failed(_)) {
        "friend.lobby.send_local"
    } else {
        "friend.send"
    })
}

/// Says that the router lets a friend in from the internet, or why it does not.
pub fn router(lang: Lang, outcome: Result<SocketAddr, RouterError>) -> String {
    let at = |key, address: IpAddr| say!(lang, key, address = address);
    match outcome {
        Ok(public) => say!(lang, "friend.router.open", address = public),
        Err(RouterError::Unforwardable(ip)) => at("friend.router.unforwardable", ip),
        Err(RouterError::NoAnswer) => say!(lang, "friend.router.no_answer"),
        Err(RouterError::Refused) => say!(lang, "friend.router.refused"),
        Err(RouterError::OnlyPermanent) => say!(lang, "friend.router.only_permanent"),
        Err(RouterError::Private(ip)) => at("friend.router.private", ip),
        Err(RouterError::CarrierShared(ip)) => at("friend.router.shared", ip),
        Err(RouterError::NoAddress) => say!(lang, "friend.router.no_address"),
    }
}

/// Says why hosting or joining failed.
pub fn link_error(lang: Lang, error: &LinkError) -> String {
    let at = |key, address: &Address| say!(lang, key, address = address);
    match error {
        LinkError::NotAnAddress(text) => say!(lang, "friend.cannot.address", text = safe(text)),
        LinkError::NotACode(text) if text.is_empty() => say!(lang, "friend.cannot.no_code"),
        LinkError::NotACode(text) => say!(lang, "friend.cannot.code", text = safe(text)),
        LinkError::UnknownName(address) => at("friend.cannot.unknown_name", address),
        LinkError::NoHost(address) => at("friend.cannot.no_host", address),
        LinkError::Unreachable(address) => at("friend.cannot.unreachable", address),
        LinkError::NotInarow(address) => at("friend.cannot.stranger", address),
        LinkError::Interrupted(address) => at("friend.cannot.interrupted", address),
        LinkError::OtherVersion(theirs) => {
            say!(lang, "friend.cannot.version", theirs = theirs, ours = VERSION)
        }
        LinkError::WrongCode => say!(lang, "friend.cannot.wrong_code"),
        LinkError::Full => say!(lang, "friend.cannot.full"),
        LinkError::Refused => say!(lang, "friend.cannot.refused"),
        LinkError::Unanswered => say!(lang, "friend.cannot.unanswered"),
        LinkError::InvalidGame => say!(lang, "friend.cannot.senseless"),
        LinkError::PortInUse(socket) => say!(lang, "friend.cannot.port", port = socket.port()),
        LinkError::CannotListen(socket, why) => {
            let cause = match why.kind() {
                std::io::ErrorKind::AddrNotAvailable => say!(lang, "friend.cannot.not_ours"),
                _ => super::record::system_error(lang, &why.into()),
            };
            say!(lang, "friend.cannot.listen", address = socket, cause = cause)
        }
    }
}

/// Returns a typed name in the form that is sent to a friend, or a message if it is too long.
pub fn checked_name(lang: Lang, text: &str) -> Result<String, String> {
    let name = Player::named(text).own_name().unwrap_or_default().to_owned();
    let fits = name.chars().count() <= MAX_NAME_CHARS;
    fits.then_some(name).ok_or_else(|| say!(lang, "friend.long_name", most = MAX_NAME_CHARS))
}
