use std::sync::{Arc, mpsc};

use tempfile::TempDir;

use super::*;
use crate::ai::Level;
use crate::app::computer::{DeclineReason, EngineError, EngineFailure};
use crate::engine::testing::{played, point, rules};
use crate::engine::{Foul, Game, IllegalMove, Rule, Rules, Side};
use crate::referee::player::Player;
use crate::referee::{Act, Contest, Refusal, Seat};
use crate::store::{SavedGame, Store};

const EASY: Player = Player::of(Level::Easy);
const PERSON_FIRST: [Player; 2] = [Player::HUMAN, EASY];
const PEOPLE: [Player; 2] = [Player::HUMAN, Player::HUMAN];

fn contest(moves: &str, players: [Player; 2]) -> Contest {
    Contest::new(&played(Rules::default(), moves), players, None)
}

/// Starts a session in which the computer acts only when the test lets it.
fn session(moves: &str, players: [Player; 2]) -> (TempDir, Session) {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::new(Store::at(home.path()), SearchOptions::default(), None);
    session.start(contest(moves, players), None);
    (home, session)
}

fn moves(session: &Session) -> String {
    crate::record::list::join(session.contest().game().moves())
}

fn place(text: &str) -> Act {
    Act::Place(point(text))
}

fn on_disk(home: &TempDir, session: &Session) -> SavedGame {
    Store::at(home.path()).peek(session.file().unwrap()).unwrap().unwrap()
}

fn refusal(notices: Vec<Notice>) -> Refusal {
    let [Notice::Refused(why)] = notices[..] else { panic!("{notices:?}") };
    why
}

#[test]
fn a_move_is_saved_and_sets_the_computer_thinking() {
    let (home, mut session) = session("", PERSON_FIRST);
    session.act(place("b2"));
    assert_eq!(on_disk(&home, &session).record.game, played(Rules::default(), "b2"));
    assert_eq!(session.local.thinking_seat(), Some(Seat::Second));
}

#[test]
fn a_refused_move_costs_no_turn() {
    let (_home, mut session) = session("b2 a1", PERSON_FIRST);
    for (text, why) in [("a1", IllegalMove::Taken as fn(_) -> _), ("d1", IllegalMove::OffBoard)] {
        assert_eq!(refusal(session.act(place(text))), Refusal::Illegal(why(point(text))));
    }
    session.act(place("c3"));
    assert_eq!(refusal(session.act(place("c1"))), Refusal::NotYourTurn(Side::O));
    assert_eq!(moves(&session), "b2 a1 c3");
}

#[test]
fn undo_and_redo_stop_on_the_persons_turn() {
    let (_home, mut session) = session("b2 a1 c3", PERSON_FIRST);
    let mut after = |act| {
        session.act(act);
        moves(&session)
    };
    assert_eq!(after(Act::TakeBack), "b2 a1", "while the computer thinks");
    assert_eq!(after(Act::TakeBack), "");
    assert_eq!(after(Act::Redo), "b2 a1");
    assert_eq!(after(Act::Redo), "b2 a1 c3");
    assert_eq!(session.local.thinking_seat(), Some(Seat::Second));
}

#[test]
fn undo_leaves_the_computers_opening_move() {
    let (_home, mut session) = session("b2", [EASY, Player::HUMAN]);
    assert_eq!(refusal(session.act(Act::TakeBack)), Refusal::NothingToUndo);
}

#[test]
fn a_new_move_ends_what_could_be_redone() {
    let (_home, mut session) = session("b2 a1", PEOPLE);
    session.act(Act::TakeBack);
    session.act(place("c1"));
    assert_eq!(refusal(session.act(Act::Redo)), Refusal::NothingToRedo);
}

#[test]
fn two_computers_wait_after_an_undo_and_nobody_acts_for_them() {
    let (_home, mut session) = session("b2 a1", [EASY, EASY]);
    session.act(Act::TakeBack);
    assert!(session.local.is_paused() && moves(&session) == "b2");
    assert_eq!(refusal(session.act(Act::Resign)), Refusal::NotYourTurn(Side::O));
    session.local.move_now();
    assert_eq!(session.local.thinking_seat(), Some(Seat::Second));
}

#[test]
fn an_engines_fault_pauses_the_game_and_its_foul_loses() {
    let (_home, mut session) = session("", PEOPLE);
    let game = played(rules(15, 15, 5, Rule::Renju), "g8 a1 i8 a3 h7 a5 h9 a7");
    let players = [Player::Engine("./no-such-brain".into()), Player::HUMAN];
    session.start(Contest::new(&game, players, None), None);
    let notices = session.local.let_computer_act().unwrap();
    assert!(matches!(
        notices[..],
        [Notice::EngineFailed(_, EngineFailure { error: EngineError::NotStarted(_), .. })]
    ));
    assert!(session.local.is_paused());
    let mut contest = session.contest().clone();
    contest.apply(Seat::First, place("h8"), Default::default()).unwrap();
    assert_eq!(contest.game().foul(), Some(Foul::DoubleThree));
}

#[test]
fn the_computer_answers_an_offer_with_its_reason() {
    let (_home, mut session) = session("", PERSON_FIRST);
    session.act(Act::OfferDraw);
    let notices = session.local.let_computer_act().unwrap();
    assert!(matches!(notices[..], [Notice::Declined(Side::O, Some(DeclineReason::TooEarly))]));
    session.start(contest("b2 a1 c3 a3 a2 c2", PERSON_FIRST), None);
    session.act(Act::OfferDraw);
    session.local.let_computer_act();
    assert_eq!(session.series().score, [0, 1, 0]);
}

#[test]
fn a_move_that_was_ready_before_an_undo_is_never_played() {
    let (home, (wake, woken)) = (tempfile::tempdir().unwrap(), mpsc::channel());
    let waker: crate::sys::waker::Waker = Arc::new(move || wake.send(()).unwrap_or_default());
    let mut session = Session::new(Store::at(home.path()), SearchOptions::default(), Some(waker));
    session.start(contest("", PERSON_FIRST), None);
    session.act(place("a1"));
    woken.recv().unwrap();
    session.act(Act::TakeBack);
    assert!(session.poll().is_none());
    assert_eq!(moves(&session), "");
}

#[test]
fn the_score_follows_undo_and_starts_again_on_another_board() {
    let (_home, mut session) = session("", PEOPLE);
    for (moves, last) in [("a1 b1 a2 b2", "a3"), ("a1 b1 a2 b2 c3", "b3")] {
        session.start(contest(moves, PEOPLE), None);
        session.act(place(last));
    }
    assert_eq!(session.series().score, [1, 0, 1]);
    session.act(Act::TakeBack);
    assert_eq!(session.series().score, [1, 0, 0]);
    session.start(Contest::new(&Game::new(rules(4, 4, 4, Rule::Freestyle)), PEOPLE, None), None);
    assert_eq!(session.series().score, [0, 0, 0]);
}

#[test]
fn a_game_that_came_finished_is_not_scored_or_saved_as_the_persons() {
    let (_home, mut session) = session("a1 b1 a2 b2 a3", PERSON_FIRST);
    session.act(Act::TakeBack);
    session.act(Act::Redo);
    session.set_players(PEOPLE);
    assert_eq!((session.series().score, session.file()), ([0; 3], None));

    session.start(Contest::resumed(&session.contest().record(), PERSON_FIRST), None);
    assert_eq!(session.series().score, [0; 3]);
    session.act(Act::TakeBack);
    session.act(place("a3"));
    assert!(session.file().is_some(), "once someone has played on");
}

#[test]
fn a_result_stays_with_those_who_played_it() {
    let (home, mut session) = session("a1 b1 a2 b2", PERSON_FIRST);
    let harder = [Player::HUMAN, Player::MASTER];
    session.act(place("a3"));
    session.set_players(harder.clone());
    assert_eq!(
        (on_disk(&home, &session).seats, session.series().score),
        (Some(PERSON_FIRST), [0; 3])
    );
    session.act(Act::TakeBack);
    assert_eq!(on_disk(&home, &session).seats, Some(harder));
}
