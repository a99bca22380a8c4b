use std::sync::{Arc, mpsc};

use super::session::Effect;
use super::*;
use crate::ai::Level;
use crate::engine::testing::{played, point, rules};
use crate::engine::{Foul, Game, IllegalMove, Rule, Rules, Side};
use crate::player::{Fault, Player};
use crate::record::Record;
use crate::store::{Saved, Store};

const EASY: Player = Player::Level(Level::Easy);
const PERSON_FIRST: [Player; 2] = [Player::Human, EASY];
const PEOPLE: [Player; 2] = [Player::Human, Player::Human];

fn session(moves: &str, seats: [Player; 2]) -> Session {
    Session::new(played(Rules::default(), moves), seats)
}

fn moves(session: &Session) -> String {
    crate::record::list::join(session.game().moves())
}

fn place(text: &str) -> Command {
    Command::Place(point(text))
}

#[test]
fn a_move_is_saved_and_sets_the_computer_thinking() {
    let effects = session("", PERSON_FIRST).apply(place("b2"));
    assert!(matches!(effects[..], [Effect::Cancel, Effect::Save, Effect::Think(Side::O)]));
}

#[test]
fn a_refused_move_costs_no_turn() {
    let mut session = session("b2 a1", PERSON_FIRST);
    for (text, why) in [("a1", IllegalMove::Taken as fn(_) -> _), ("d1", IllegalMove::OffBoard)] {
        let effects = session.apply(place(text));
        assert!(
            matches!(effects[..], [Effect::Notice(Notice::Refused(it))] if it == why(point(text)))
        );
    }
    session.apply(place("c3"));
    assert!(matches!(
        session.apply(place("c1"))[..],
        [Effect::Notice(Notice::NotYourTurn(Side::O))]
    ));
    assert_eq!(moves(&session), "b2 a1 c3");
}

#[test]
fn undo_and_redo_stop_on_the_persons_turn() {
    let mut session = session("b2 a1 c3", PERSON_FIRST);
    let mut after = |command| {
        session.apply(command);
        moves(&session)
    };
    assert_eq!(after(Command::Undo), "b2 a1", "while the computer thinks");
    assert_eq!(after(Command::Undo), "");
    assert_eq!(after(Command::Redo), "b2 a1");
    assert_eq!(after(Command::Redo), "b2 a1 c3");
    assert_eq!(session.thinker(), Some(Side::O));
}

#[test]
fn undo_leaves_the_computers_opening_move() {
    let mut session = session("b2", [EASY, Player::Human]);
    assert!(matches!(session.apply(Command::Undo)[..], [Effect::Notice(Notice::NothingToUndo)]));
}

#[test]
fn a_new_move_ends_what_could_be_redone() {
    let mut session = session("b2 a1", PEOPLE);
    session.apply(Command::Undo);
    session.apply(place("c1"));
    assert!(matches!(session.apply(Command::Redo)[..], [Effect::Notice(Notice::NothingToRedo)]));
}

#[test]
fn two_computers_wait_after_an_undo() {
    let mut session = session("b2 a1", [EASY, EASY]);
    session.apply(Command::Undo);
    assert!(session.is_paused() && moves(&session) == "b2");
    session.apply(Command::GoOn);
    assert_eq!(session.thinker(), Some(Side::O));
}

#[test]
fn an_engines_fault_pauses_the_game_and_its_foul_loses() {
    let game = played(rules(15, 15, 5, Rule::Renju), "g8 a1 i8 a3 h7 a5 h9 a7");
    let mut session = Session::new(game, [Player::Engine("brain".into()), Player::Human]);
    let effects = session.apply(Command::Reply(Err(Fault::Exited)));
    assert!(
        matches!(effects[..], [Effect::Notice(Notice::EngineFailed(..))]) && session.is_paused()
    );
    session.apply(Command::GoOn);
    session.apply(Command::Reply(Ok(point("h8"))));
    assert_eq!(session.game().foul(), Some(Foul::DoubleThree));
}

#[test]
fn a_record_is_only_looked_at_until_someone_plays_on() {
    let record = Record::new(played(Rules::default(), "b2 a1 c3 a3"));
    let mut session = Session::viewing(record.clone(), PERSON_FIRST);
    assert!(matches!(session.apply(Command::Undo)[..], [Effect::Cancel]));
    assert_eq!(session.saved().record, record);

    let effects = session.apply(place("c1"));
    assert!(matches!(
        effects[..],
        [Effect::Cancel, Effect::Branch, Effect::Save, Effect::Think(Side::X)]
    ));
    assert_eq!(*session.seats(), [EASY, Player::Human]);
}

#[test]
fn master_sits_in_for_an_engine_that_is_not_allowed() {
    let seats = Some([Player::Human, Player::Engine("brain".into())]);
    let saved = Saved { record: Record::new(played(Rules::default(), "b2")), seats };
    let (session, notices) = Session::resumed(saved, &PEOPLE, |player| *player == Player::Human);
    assert_eq!(session.seats()[1], Player::Level(Level::Master));
    assert!(matches!(notices[..], [Notice::Substituted(Side::O)]));
}

#[test]
fn a_move_that_was_ready_before_an_undo_is_never_played() {
    let (home, (wake, woken)) = (tempfile::tempdir().unwrap(), mpsc::channel());
    let waker: Waker = Arc::new(move || wake.send(()).unwrap_or_default());
    let mut table = Table::new(Store::at(home.path()), Budget::default(), Some(waker));
    table.start(session("", PERSON_FIRST), None);
    table.command(place("a1"));
    woken.recv().unwrap();
    table.command(Command::Undo);
    assert!(table.poll().is_none());
    assert_eq!(moves(table.session()), "");
}

#[test]
fn the_score_follows_undo_and_starts_again_on_another_board() {
    let home = tempfile::tempdir().unwrap();
    let mut table = Table::new(Store::at(home.path()), Budget::default(), None);
    for (moves, last) in [("a1 b1 a2 b2", "a3"), ("a1 b1 a2 b2 c3", "b3")] {
        table.start(session(moves, PEOPLE), None);
        table.command(place(last));
    }
    assert_eq!(table.score(), [1, 0, 1]);
    table.command(Command::Undo);
    assert_eq!(table.score(), [1, 0, 0]);
    table.start(Session::new(Game::new(rules(4, 4, 4, Rule::Freestyle)), PEOPLE), None);
    assert_eq!(table.score(), [0, 0, 0]);
}

#[test]
fn a_game_that_came_finished_is_not_scored_or_saved_as_the_persons() {
    let home = tempfile::tempdir().unwrap();
    let mut table = Table::new(Store::at(home.path()), Budget::default(), None);
    let record = Record::new(played(Rules::default(), "a1 b1 a2 b2 a3"));
    table.start(Session::given(record.clone(), PERSON_FIRST), None);
    for command in [Command::Undo, Command::Redo, Command::Seat(PEOPLE)] {
        table.command(command);
    }
    assert_eq!((table.score(), table.file()), ([0; 3], None));

    let saved = Saved { record, seats: Some(PERSON_FIRST) };
    table.start(Session::resumed(saved, &PEOPLE, |_| true).0, None);
    assert_eq!(table.score(), [0; 3]);
}

#[test]
fn a_result_stays_with_those_who_played_it() {
    let home = tempfile::tempdir().unwrap();
    let mut table = Table::new(Store::at(home.path()), Budget::default(), None);
    let harder = [Player::Human, Player::Level(Level::Master)];
    table.start(session("a1 b1 a2 b2", PERSON_FIRST), None);
    table.command(place("a3"));
    table.command(Command::Seat(harder.clone()));
    assert_eq!((table.session().saved().seats, table.score()), (Some(PERSON_FIRST), [0; 3]));
    table.command(Command::Undo);
    assert_eq!(table.session().saved().seats, Some(harder));
}
