//! Tests of replaying a log, and of keeping the host's and the guest's copies equal.

use std::collections::VecDeque;
use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::engine::IllegalMove;
use crate::engine::testing::seeded;
use crate::record::{Ending, list};
use crate::referee::player::Player;
use crate::referee::{Refusal, Seat};

const SMALL: &str = "3 3 3 freestyle off off";
const TIMED: &str = "3 3 3 freestyle off 1+0";

fn players() -> [Player; 2] {
    [Player::named("Ada"), Player::friend("Bob")]
}

/// Parses a log entry, whose time may be left out.
fn entry(text: &str) -> LogEntry {
    text.parse().or_else(|()| format!("{text} 0").parse()).unwrap()
}

fn entries(text: &str) -> Vec<LogEntry> {
    text.split(", ").filter(|it| !it.is_empty()).map(entry).collect()
}

fn action_log(terms: &str, log: &str) -> ActionLog {
    ActionLog::new(terms.parse().unwrap(), players(), entries(log), Vec::new()).unwrap()
}

fn after(terms: &str, log: &str) -> SharedGame {
    action_log(terms, log).shown().clone()
}

fn moves(state: &SharedGame) -> String {
    list::join(state.contest().game().moves())
}

/// Returns the milliseconds left on the host's clock and on the guest's.
fn left(state: &SharedGame) -> [u128; 2] {
    Seat::BOTH.map(|seat| state.contest().clock(seat).unwrap().left.as_millis())
}

fn refusal(state: &SharedGame, text: &str) -> ActionError {
    state.after(entry(text)).unwrap_err()
}

#[test]
fn a_takeback_needs_the_other_players_yes() {
    let asked = "host a1, guest b2, host undo";
    let state = after(SMALL, asked);
    assert_eq!(
        (moves(&state), state.proposal()),
        ("a1 b2".into(), Some((HOST, Proposal::TakeBack)))
    );
    assert_eq!([HOST, GUEST].map(|seat| state.awaits(seat)), [false, true]);
    assert_eq!(refusal(&state, "host yes"), ActionError::Unanswered);
    assert_eq!(refusal(&state, "host undo"), ActionError::Unanswered);
    for (answer, left) in [("guest yes", ""), ("guest no", "a1 b2"), ("host c3", "a1 b2 c3")] {
        let state = after(SMALL, &format!("{asked}, {answer}"));
        assert_eq!((&*moves(&state), state.proposal()), (left, None));
    }
    assert_eq!(refusal(&after(SMALL, "host a1"), "guest undo"), Refusal::NothingToUndo.into());
    assert_eq!(after(SMALL, "host a1, host undo, guest b2").proposal(), None);
}

#[test]
fn a_rematch_needs_both_and_changes_who_opens() {
    assert_eq!(refusal(&after(SMALL, "host a1"), "host rematch"), ActionError::Unfinished);
    assert!(after(SMALL, "host resign, guest rematch, host no").is_finished());
    for answer in ["yes", "rematch"] {
        let state = after(SMALL, &format!("host resign, guest rematch, host {answer}"));
        assert_eq!((state.series().score, state.contest().on_move()), ([0, 0, 1], Some(GUEST)));
    }
}

#[test]
fn a_clock_runs_through_any_question_and_its_player_can_move() {
    for question in ["draw", "undo", "adjourn"] {
        let state = after(TIMED, &format!("host a1, guest b2, host {question} 500, host c3 700"));
        assert_eq!((&*moves(&state), state.proposal()), ("a1 b2 c3", None));
        assert_eq!(left(&state), [58_800, 60_000]);
        let late = after(TIMED, &format!("host a1, guest b2, host {question}, host wait 60000"));
        assert_eq!((late.is_finished(), late.proposal()), (true, None));
    }
    for question in ["undo", "adjourn"] {
        let state = after(TIMED, &format!("host a1, host {question}, guest b2 300"));
        assert_eq!((left(&state), state.proposal()), ([60_000, 59_700], None));
    }
    let withdrawn = after(TIMED, "host draw 500, host a1");
    assert_eq!(withdrawn.contest().clock(HOST).unwrap().left, Duration::from_millis(59_500));
    assert_eq!(refusal(&withdrawn, "guest yes"), Refusal::NoOffer.into());
    assert_eq!(refusal(&withdrawn, "host draw"), ActionError::OfferOutOfTurn);
    assert!(withdrawn.after(entry("host wait 1")).is_err());

    let late = after(TIMED, "host a1, guest b2 60000");
    assert_eq!(late.contest().finish().unwrap().ending, Some(Ending::Time(crate::engine::Side::X)));
    assert_eq!(moves(&late), "a1");
}

#[test]
fn time_away_draws_on_the_allowance_of_one_game_and_then_on_the_clock() {
    let allowances = |it: &SharedGame| Seat::BOTH.map(|seat| it.allowance(seat).left.as_secs());
    for (clock, seconds) in [("0.2+0", 10), ("1+0", 12), ("5+3", 60), ("60+30", 720)] {
        assert_eq!(allowances(&after(&format!("3 3 3 freestyle off {clock}"), "")), [seconds; 2]);
    }
    let log = "host a1, guest away 8000, guest away 9000, host away 13000";
    let state = after(TIMED, log);
    assert_eq!((allowances(&state), left(&state)), ([0, 0], [60_000, 55_000]));
    assert_eq!(left(&after(TIMED, &format!("{log}, guest b2 1000"))), [59_000, 54_000]);
    let again = after(TIMED, &format!("{log}, guest away 55000, host rematch, guest yes"));
    assert_eq!((again.series().score, allowances(&again)), ([1, 0, 0], [12, 12]));
    assert_eq!(left(&again), [60_000; 2]);
}

#[test]
fn it_takes_both_to_adjourn_and_to_resume() {
    assert_eq!(refusal(&after(SMALL, ""), "host adjourn"), ActionError::Untimed);
    assert_eq!(refusal(&after(TIMED, ""), "host resume"), ActionError::NotAdjourned);
    assert_eq!(after(TIMED, "guest adjourn, host no").running_clock(), Some(HOST));
    for log in ["host adjourn, guest yes", "host adjourn, guest adjourn, host resume, guest no"] {
        let state = after(TIMED, log);
        assert_eq!((state.running_clock(), state.proposal()), (None, None));
        assert_eq!(refusal(&state, "host a1"), ActionError::Adjourned);
        assert!(state.after(entry("host away 1")).is_err());
        assert_eq!(after(TIMED, &format!("{log}, guest resume")).running_clock(), None);
        let resumed = after(TIMED, &format!("{log}, guest resume, host resume"));
        assert_eq!(resumed.running_clock(), Some(HOST));
        let resigned = after(TIMED, &format!("{log}, guest resign"));
        assert!(resigned.is_finished() && !resigned.is_adjourned());
    }
    let mut guest = action_log(TIMED, "host a1, host adjourn");
    guest.propose(entry("guest yes")).unwrap();
    assert_eq!(guest.shown().running_clock(), Some(GUEST));
}

#[test]
fn both_referees_stop_a_foul_whoever_makes_it() {
    let log = entries("host g8, guest a1, host i8, guest a3, host h7, guest a5, host h9, guest a7");
    let terms = "15 15 5 renju off off".parse().unwrap();
    for players in [players(), [Player::friend("Ada"), Player::named("Bob")]] {
        let action_log = ActionLog::new(terms, players, log.clone(), Vec::new()).unwrap();
        let error = refusal(action_log.shown(), "host h8");
        assert!(matches!(
            error,
            ActionError::Refused(Refusal::Illegal(IllegalMove::Forbidden(..)))
        ));
    }
}

#[test]
fn a_swap_changes_colours_but_not_seats() {
    let state = after("15 15 5 exact swap2 off", "host h8, host h9, host i9, guest swap");
    assert_eq!(state.contest().players(), [Player::friend("Bob"), Player::named("Ada")]);
    assert!(state.awaits(HOST) && !state.awaits(GUEST));
}

#[test]
fn a_host_cannot_act_for_the_guest_or_break_the_rules() {
    for forged in ["guest resign", "guest c3", "host b2", "host wait 5", "host yes"] {
        let mut action_log = action_log(TIMED, "host a1");
        action_log.propose(entry("guest b2 700")).unwrap();
        assert_eq!(action_log.accept(entry(forged)), Err(LogError), "{forged}");
    }
    assert_eq!(action_log(SMALL, "host draw").accept(entry("guest yes")), Err(LogError));
}

#[test]
fn a_pending_move_survives_concurrent_entries_and_is_charged_once() {
    let mut action_log = action_log(TIMED, "host a1");
    action_log.propose(entry("guest b2 700")).unwrap();
    assert_eq!(action_log.accept(entry("host undo")), Ok(false));
    assert_eq!(action_log.accept(entry("guest wait 500")), Ok(false));
    assert_eq!(
        (action_log.pending(), &*moves(action_log.shown())),
        (&entries("guest b2 200")[..], "a1 b2")
    );
    assert_eq!(action_log.accept(entry("host resign")), Ok(false));
    assert_eq!((action_log.pending(), &*moves(action_log.shown())), (&[][..], "a1"));
}

#[test]
fn an_agreement_that_changes_the_result_is_shown_only_once_the_other_side_has_it() {
    for question in ["resign, guest undo", "resign, guest rematch"] {
        let mut host = action_log(SMALL, &format!("host a1, guest {question}"));
        host.append(entry("host yes")).unwrap();
        assert!(host.shown().is_finished());
        assert_eq!(host.append(entry("host resign")), Err(ActionError::Unconfirmed));
        host.confirm();
        assert!(!host.shown().is_finished());
    }
    for (log, was_finished) in [
        ("host resign, host undo", true),
        ("host resign, host rematch", true),
        ("host draw", false),
    ] {
        let mut guest = action_log(SMALL, log);
        guest.propose(entry("guest yes")).unwrap();
        assert_eq!(guest.shown().is_finished(), was_finished, "{log}");
        assert_eq!(guest.accept(entry("guest yes")), Ok(true));
        assert_ne!(guest.shown().is_finished(), was_finished, "{log}");
    }
}

const GOMOKU: &str = "game=15/15/5/freestyle/off/5+3";

#[test]
fn another_game_needs_a_yes_and_keeps_the_seats_and_the_score() {
    for (before, opener, score) in [
        ("", HOST, [0; 3]),
        ("host a1, ", GUEST, [0; 3]),
        ("host a1, host adjourn, guest yes, ", GUEST, [0; 3]),
        ("host a1, guest resign, ", GUEST, [1, 0, 0]),
    ] {
        for (proposer, answerer) in [("host", "guest"), ("guest", "host")] {
            let asked = format!("{before}{proposer} {GOMOKU}");
            let declined = after(TIMED, &format!("{asked}, {answerer} no"));
            assert_eq!(Terms::of(declined.contest()).to_string(), TIMED);
            assert_eq!(declined.proposal(), None);
            for agreement in ["yes", GOMOKU] {
                let state = after(TIMED, &format!("{asked}, {answerer} {agreement}"));
                assert_eq!(Terms::of(state.contest()).to_string(), "15 15 5 freestyle off 5+3");
                assert_eq!((state.on_move(), left(&state)), (Some(opener), [300_000; 2]));
                assert_eq!((state.series().score, state.earlier_games()), (score, 1));
                assert_eq!(Seat::BOTH.map(|it| state.contest().player(it).clone()), players());
            }
        }
    }
    let asked = after(SMALL, &format!("host {GOMOKU}"));
    assert_eq!(refusal(&asked, "host yes"), ActionError::Unanswered);
    assert!(matches!(refusal(&asked, "guest game=4/4/3/exact/off/off"), ActionError::Refused(_)));
}

#[test]
fn an_entry_meant_for_the_last_game_is_not_played_in_the_next() {
    for word in ["b2", "resign"] {
        let mut guest = action_log(SMALL, &format!("host a1, guest {GOMOKU}"));
        guest.propose(entry(&format!("guest {word}"))).unwrap();
        guest.accept(entry("host yes")).unwrap();
        assert!(guest.pending().is_empty() && !guest.shown().contest().has_begun());
    }
}

#[test]
fn a_full_log_lets_only_the_game_on_the_board_be_finished() {
    let log = vec!["host draw, guest no"; MAX_LOG_ENTRIES / 2].join(", ");
    let state = after(SMALL, &format!("{log}, host a1"));
    for action in ["draw", "wait"] {
        assert_eq!(refusal(&state, &format!("guest {action}")), ActionError::LogFull);
    }
    let over = state.after(entry("guest resign")).unwrap();
    assert_eq!(
        [refusal(&over, "host rematch"), refusal(&over, "host undo")],
        [ActionError::LogFull; 2]
    );
}

#[test]
fn terms_that_make_no_game_are_refused() {
    for terms in
        [SMALL, "15 15 5 renju soosyrv8 0.5+2", "7 6 4 gravity off 5+3", "15 15 5 renju D4 off"]
    {
        assert_eq!(terms.parse::<Terms>().unwrap().to_string(), terms);
    }
    for terms in [
        "",
        "27 3 3 exact off off",
        "3 3 9 exact off off",
        "3 3 3 go off off",
        "3 3 3 exact D4 off",
    ] {
        assert_eq!(terms.parse::<Terms>(), Err(()), "{terms}");
    }
}

fn any_word() -> impl Strategy<Value = String> {
    prop_oneof![
        5 => "[a-c][1-3]",
        4 => "resign|draw|undo|yes|yes|no|rematch|pass|wait|adjourn|resume",
        1 => "game=[34]/3/3/freestyle/off/(off|1\\+0)",
    ]
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Each step is a player's action, the arrival of a message, or a disconnect that loses all
    /// messages in transit.
    #[test]
    fn both_sides_agree_despite_concurrent_actions_and_disconnects(steps in prop::collection::vec((0..9, any_word()), 0..150)) {
        let (mut host, mut guest) = (action_log(TIMED, ""), action_log(TIMED, ""));
        let (mut to_host, mut proposed) = (VecDeque::new(), Vec::new());
        let drain = [4, 5].repeat(400).into_iter().map(|step| (step, String::new()));
        for (step, word) in steps.into_iter().chain(drain) {
            match step {
                0 | 1 => drop(host.append(entry(&format!("host {word}")))),
                2 | 3 if word != "wait" => {
                    let entry = entry(&format!("guest {word}"));
                    proposed.extend(guest.propose(entry).ok().map(|()| entry));
                }
                4 | 6 => match to_host.pop_front() {
                    Some((at, entry)) if at == host.log().len() => {
                        host.confirm();
                        prop_assert_eq!(host.append(entry), Ok(()));
                    }
                    _ => {}
                },
                5 | 7 => if let Some(&entry) = host.log().get(guest.log().len()) {
                    prop_assert!(guest.accept(entry).is_ok());
                } else {
                    host.confirm();
                },
                _ => to_host.clear(),
            }
            let next = guest.pending().first().map(|&entry| (guest.log().len(), entry));
            to_host.extend(next.filter(|next| !to_host.contains(next)));
        }
        prop_assert_eq!((host.log(), &[][..]), (guest.log(), guest.pending()));
        prop_assert_eq!(host.shown().contest().record(), guest.shown().contest().record());
        // Each of the guest's entries was proposed, in the same order, and occurs at most once.
        let mut proposed = proposed.iter();
        prop_assert!(host.log().iter().filter(|it| it.seat == GUEST).all(|it| proposed.any(|own| own == it)));
    }
}
