//! Two screens, joined over loopback.

use super::*;
use crate::app::{Presence, Reach};
use crate::net::link::testing::eventually;

impl Driver {
    fn invitation(&self) -> String {
        self.app.context.session.network().unwrap().invitations()[0].to_string()
    }
}

fn meet(host: &mut Driver, guest: &mut Driver) {
    let has_met = |it: &mut Driver| {
        it.app.poll();
        it.app.context.session.network().is_some_and(|it| it.presence() == Presence::Here)
    };
    eventually(|| (has_met(host) & has_met(guest)).then_some(()));
}

/// Returns Ada, who hosts tic-tac-toe, and Bob, who has joined her.
fn pair() -> (Driver, Driver) {
    hosted_by(Driver::new())
}

pub(super) fn hosted_by(mut ada: Driver) -> (Driver, Driver) {
    let mut bob = Driver::new();
    ada.keys("(:Ada\n");
    bob.keys(")⎋:Bob\n").paste(&ada.invitation());
    meet(&mut ada, &mut bob);
    (ada, bob)
}

/// Types each word at the prompt of the player to act, and waits until the other player has it.
pub(super) fn play(ada: &mut Driver, bob: &mut Driver, words: &str) {
    let lines = |it: &Driver| it.app.context.session.network().unwrap().shared_game().entry_count();
    for word in words.split(' ') {
        let is_adas = ada.app.context.session.network().unwrap().awaits_person();
        let before = lines(ada);
        if is_adas { &mut *ada } else { &mut *bob }.keys(&format!(":{word}\n"));
        ada.until(|it| lines(it) > before);
        bob.until(|it| {
            lines(it) > before && it.app.context.session.network().unwrap().is_settled()
        });
    }
}

#[test]
fn the_menu_hosts_and_the_line_is_copied_with_a_key() {
    let mut ada = Driver::playing(Rules::default(), "b2 a1", AGAINST_EASY);
    ada.click_on("Opponent")
        .click_on("Play a friend")
        .click_on("Invite")
        .expect("Send your friend this line:");
    let line = ada.invitation();
    ada.expect(&line).keys("\n");
    assert_eq!(ada.app.screens.clipboard.as_ref(), Some(&line));
    assert_eq!(ada.keys("⎋").expect("Win or block").moves(), "b2 a1");

    let mut bob = Driver::new();
    bob.keys(":friend\n").click_on("Join").paste(&line).keys("\n").wait_for("No host at");
    bob.keys("\n").app.context.prompt.as_ref().filter(|it| it.text() == line).unwrap();
    bob.keys("0\n").expect("is not nine digits");
}

#[test]
fn friends_play_chat_take_back_and_have_a_rematch() {
    let (mut ada, mut bob) = pair();
    ada.expect("Bob is here.");
    bob.keys("\n").expect("It is X's turn").keys("'good luck\n").expect("You: good luck");
    ada.wait_for("Bob: good luck");
    play(&mut ada, &mut bob, "a1 c3");
    bob.keys("u").expect("You have asked for a takeback");
    ada.wait_for("Bob asks to take back").keys("y").expect("taken back");
    assert_eq!(bob.wait_for("Ada agrees.").moves(), "a1");
    play(&mut ada, &mut bob, "b1 a2 draw");
    ada.expect("Bob offers a draw").keys("n");
    bob.wait_for("Ada declines the draw.");
    play(&mut ada, &mut bob, "b2 a3");
    ada.expect("You win!").expect("Won 1").keys("v").wait_for("Accuracy");
    bob.expect("X wins").expect("Lost 1").keys("\n");
    ada.wait_for("Bob asks for a rematch").keys("⎋\n");
    bob.wait_for("X to move (you)").expect("Lost 1");
    for (driver, seats) in [(ada, ["human:Ada", "friend:Bob"]), (bob, ["friend:Ada", "human:Bob"])]
    {
        let saved =
            driver.store().peek(&driver.store().history().unwrap()[0].path).unwrap().unwrap();
        assert_eq!(list::join(saved.record.game.moves()), "a1 b1 a2 b2 a3");
        assert_eq!(saved.seats.unwrap().map(|it| it.to_string()), seats);
        // The next start shows no trace of the network game.
        let mut again = driver.restart();
        assert!(
            again
                .expect("Auto, level 1")
                .expect("Won 0   Tied 0   Lost 0")
                .app
                .context
                .session
                .network()
                .is_none()
        );
    }
}

#[test]
fn the_coach_is_off_and_the_players_are_fixed_until_it_ends() {
    let (mut ada, mut bob) = pair();
    ada.app.context.settings.warnings = true;
    play(&mut ada, &mut bob, "a1 b1 c3 b2");
    ada.expect_no("threatens");
    for keys in ["t", "a", "v", "z", "g", "o", "i", "?a⎋t", ":hint\n"] {
        ada.keys(keys).expect("That is off until");
        assert!(ada.app.screens.is_home(), "{keys}");
    }
    ada.paste("a1 b1 c3 b2").expect("That is off until");
    ada.keys("\t").expect("Offer a draw").expect_no("Opponent").keys("⎋");
    for line in [":level 3\n", ":two\n"] {
        ada.keys(line).expect("That is off until");
    }
    ada.keys(":names\n").expect("3x3").keys("xy");
    bob.wait_for("X resigned").keys("\n");
    let rows = ada.wait_for("asks for a rematch").draw();
    assert!(rows[..10].iter().any(|row| row.contains("y yes")), "{rows:#?}");
    bob.keys("a").expect("Analysis");
}

#[test]
fn either_friend_proposes_another_game_board_or_clock() {
    let (mut ada, mut bob) = pair();
    bob.expect("{ other game").keys("{").expect("Propose another game").keys("3");
    bob.expect("You have proposed 15x15");
    ada.wait_for("Bob proposes another game: 15x15").keys("y");
    bob.wait_for("Ada agrees").expect("15x15");
    ada.wait_for("Black to move (you)").keys("\n");
    bob.wait_for("played h8");

    ada.keys(":clock\n").expect("Propose").expect_no("You ").keys("→\n");
    bob.wait_for("leave this game unfinished").expect("clock 1+0").keys("n");
    ada.wait_for("Bob declines that game").keys(":propose tic-tac-toe\n");
    bob.wait_for("leave this game unfinished").keys("y");
    ada.wait_for("Bob agrees");
    bob.wait_for("X to move (you)").keys("\n");
    ada.wait_for("X played b2").expect("3x3");
    for mut driver in [ada, bob] {
        assert_eq!(driver.store().history().unwrap().len(), 2);
        driver.keys("\t").expect("Propose another game").keys("⎋nyg").expect_no("Your move");
    }
}

/// The only sentences about "the host" are for a guest.
#[test]
fn no_key_or_word_addresses_the_host_as_the_guest() {
    let (mut ada, _bob) = pair();
    let lines = [":game\n", ":custom\n", ":9x9\n", ":opponent\n", ":join\n", ":names\n", "\t↓→"];
    for keys in lines.into_iter().chain(["(", ")", "n", "s↑\n", "+", "m", "r"]) {
        assert!(!ada.keys(keys).text().to_lowercase().contains("the host"), "{}", ada.text());
        ada.keys("⎋");
    }
}

#[test]
fn an_alert_says_that_the_friend_has_arrived_or_acted_unless_it_is_turned_off() {
    let alert = |it: &mut Driver| it.app.screens.alert.take().unwrap_or_default();
    let (mut ada, mut bob) = pair();
    assert_eq!([alert(&mut ada), alert(&mut bob)], ["Bob is here - inarow", ""]);
    for (words, expected) in [
        ("a1", ["", "Your move - inarow"]),
        ("draw", ["A question for you - inarow", ""]),
        ("no b1", ["Your move - inarow", ""]),
        ("a2 b2", ["Your move - inarow", "Your move - inarow"]),
        ("a3", ["", "The game is over - inarow"]),
    ] {
        play(&mut ada, &mut bob, words);
        assert_eq!([alert(&mut ada), alert(&mut bob)], expected, "{words}");
    }
    ada.keys("s").click_on("Bell").keys("⎋");
    bob.keys("\n");
    assert_eq!(alert(ada.wait_for("asks for a rematch")), "");
}

#[test]
fn a_game_that_was_left_goes_on_from_the_list_of_games() {
    let (mut ada, mut bob) = pair();
    play(&mut ada, &mut bob, "a1 b2");
    bob.keys("n").expect("Leave your friend?").keys("nny").expect("Auto, level 1");
    ada.wait_for("Bob has left, and can come back").keys("'hi\n").expect("Not sent").keys("⎋:c3\n");
    let mut ada = ada.restart();
    ada.keys("(").expect("against Bob, after 3 moves").keys("⎋gr").expect("after 3 moves");
    bob.keys("gr");
    meet(&mut ada, &mut bob);
    assert_eq!((bob.moves(), bob.store().history().unwrap().len()), ("a1 b2 c3".into(), 1));

    bob.keys("ny");
    ada.wait_for("Bob has left").keys("(").expect("Send your friend");
    meet(&mut ada, bob.keys("gr"));
    ada.expect("O to move (Bob)");
}

#[test]
fn the_host_is_asked_about_a_second_person_on_the_board_and_in_the_lobby() {
    let (mut ada, mut bob) = pair();
    play(&mut ada, &mut bob, "a1 b2");
    bob.keys("ny");
    let mut eve = Driver::new();
    let mut apply = |ada: &mut Driver, answer| {
        eve.paste(&ada.invitation());
        eventually(|| {
            [&mut *ada, &mut eve].into_iter().for_each(|it| it.app.poll());
            ada.shows("wants the seat of Bob. Let them in?").then_some(())
        });
        eve.expect("Waiting for the host to let you in");
        ada.keys(answer);
        if answer == "n" {
            eve.wait_for("the host keeps the seat");
        }
    };
    apply(ada.wait_for("Bob has left"), "n");
    let mut ada = ada.restart();
    apply(ada.keys("("), "n");
    apply(ada.expect("Send your friend"), "y");
    meet(&mut ada, &mut eve);
    assert_eq!(eve.moves(), "a1 b2");
}

#[test]
fn friends_move_past_their_own_question_and_adjourn_by_agreement() {
    let mut ada = Driver::new();
    let terms = "3 3 3 freestyle off 5+0".parse().unwrap();
    ada.app.context.host(terms, false, |_| false);
    ada.app.poll();
    ada.keys(":Ada\n").expect("an allowance of 1:00 a game");
    let mut bob = Driver::new();
    bob.paste(&ada.invitation());
    meet(&mut ada, &mut bob);
    bob.expect("Allowance 1:00 (Ada 1:00)");
    ada.keys("=").expect("You have offered a draw").keys(":a1\n");
    bob.wait_for("played a1").keys("n").expect("The game is not adjourned").keys("n}");
    ada.wait_for("asks to adjourn").keys("y").expect("The game is adjourned");
    bob.wait_for("Ada agrees").keys(":b2\n").expect("until you both agree").keys("\n");
    ada.wait_for("which starts the clocks").keys("y");
    bob.wait_for("Ada agrees").keys(":b2\n");
    ada.wait_for("played b2");

    // A host whose clock runs gets the board at once, and the lobby after moving.
    drop(bob);
    let mut ada = ada.restart();
    ada.app.context.host(terms, false, |_| true);
    ada.app.poll();
    ada.expect("X to move").keys("(").expect("Send your friend").keys("⎋:c3\n");
    ada.expect("after 3 moves");
}

/// The listener is on loopback, so asking the router fails before anything is sent.
#[test]
fn an_invitation_on_this_network_does_not_ask_the_router_even_after_one_that_did() {
    let has_asked = |it: &Driver| it.app.context.session.network().unwrap().reach() != Reach::Local;
    let (mut ada, terms) = (Driver::new(), "3 3 3 freestyle off off".parse().unwrap());
    ada.app.context.invite(terms, true);
    assert!(has_asked(&ada));
    ada.app.context.invite(terms, false);
    assert!(!has_asked(&ada));
}
