//! Games by message, and the screen that offers the ways to play a friend.

use super::*;

impl Driver {
    /// Copies the line for the friend, and checks that the screen shows the same line.
    #[track_caller]
    fn copy_line(&mut self) -> String {
        let shown = self.expect("It is not secret").draw().concat();
        let line = self.keys("\n").app.screens.clipboard.take().unwrap();
        assert!(line.starts_with("inarow message ") && shown.contains(&line), "{line} in {shown}");
        line
    }

    fn paste_line_of(&mut self, friend: &mut Driver) -> &mut Driver {
        self.paste(&friend.copy_line())
    }
}

/// Returns Ada, who has opened a game of gomoku by message, and Bo, who has her line.
fn pair() -> (Driver, Driver) {
    let (mut ada, mut bo) = (Driver::new(), Driver::new());
    ada.keys(":friend\n→→nAda\nm").expect("15x15").expect("a line to send").keys("\n");
    bo.paste_line_of(&mut ada).expect("White to move (you)").expect(":name").keys(":name\nBo\n");
    (ada, bo)
}

#[test]
fn one_screen_offers_the_keyboard_the_network_and_messages() {
    let mut ada = Driver::new();
    ada.click_on("Opponent").click_on("Play a friend");
    for words in ["in the same room", "both there now", "whenever each of you has time"] {
        ada.expect(words);
    }
    ada.keys("→").expect("Four in a row").keys("p").expect("Two people").expect("7x6");
    ada.keys(":friend\na").wait_for("cannot forward to 127.0.0.1").expect("Press m to play by");
    let invitation = ada.app.context.session.network().unwrap().invitations()[0].code.to_string();
    ada.resize(44, 12).expect(&invitation).resize(80, 24);
    ada.keys("m").expect("7x6").keys("\n").expect("inarow message k");
    assert!(ada.app.context.session.network().is_none());
}

#[test]
fn friends_play_to_the_end_and_the_loser_starts_the_rematch() {
    let (mut ada, mut bo) = pair();
    for (white, black) in [("a1", "h9"), ("a2", "h10"), ("a3", "h11"), ("a5", "h12")] {
        ada.paste_line_of(bo.keys(&format!(":{white}\n"))).keys(&format!(":{black}\n"));
        bo.paste_line_of(ada.expect("Send Bo this line"));
    }
    ada.expect("You win!").expect("how the game ended");
    bo.expect("Black wins").expect_no("not secret").keys("\n").expect("Black to move (you)");
    ada.paste_line_of(bo.keys("\n")).expect("White to move (you)");
    for (driver, seats) in [(ada, ["human:Ada", "friend:Bo"]), (bo, ["friend:Ada", "human:Bo"])] {
        let history = driver.store().history().unwrap();
        let first = driver.store().peek(&history[1].path).unwrap().unwrap();
        assert_eq!((history.len(), first.record.game.moves().len()), (2, 9));
        assert_eq!(first.seats.unwrap().map(|it| it.to_string()), seats);
    }
}

#[test]
fn a_slip_can_be_taken_back_until_the_line_is_copied() {
    let (mut ada, mut bo) = pair();
    bo.keys("u").expect("only your own move");
    bo.keys(":a1\n:a2\n").expect("your friend's turn").keys("x").expect("your friend's turn");
    bo.keys("u").expect("Do not send").expect_no("inarow message").keys(":b2\n");
    assert_eq!(ada.paste_line_of(&mut bo).moves(), "h8 b2");
    assert_eq!(bo.keys("u").expect("before you copy").moves(), "h8 b2");
    // Taking back the first move leaves nothing behind.
    let mut carol = Driver::new();
    carol.keys(":message\n\nu");
    assert!(carol.store().history().unwrap().is_empty());
    assert!(carol.store().open_message_games().is_empty());
}

#[test]
fn a_draw_is_offered_with_a_move_and_a_resignation_is_sent() {
    let (mut ada, mut bo) = pair();
    bo.keys("=").expect("goes with your move").keys(":a1\n").expect("Your line offers a draw");
    ada.paste_line_of(&mut bo).expect("Bo offers a draw").keys("n").expect_no("offers").keys("xy");
    bo.paste_line_of(&mut ada).expect("You win!").expect("Black resigned");

    let (mut ada, mut bo) = pair();
    ada.paste_line_of(bo.keys("=:a1\n")).keys("y").expect("Draw");
    bo.paste_line_of(&mut ada).expect("Draw");
}

#[test]
fn the_coach_is_closed_for_this_game_alone() {
    let (_, mut bo) = pair();
    for keys in ["t", "a", "v", "z", "w", ":hint\n", "?a"] {
        bo.keys(keys).expect("That is off until");
        assert!(bo.app.screens.shows_game(), "{keys}");
    }
    bo.keys("p").expect("solution").keys("⎋g").expect("Your move").keys("⎋").expect("by message");
    bo.keys("ngv").expect("That is off until").keys("z").expect("That is off until");
    bo.keys("\n").expect("White to move (you)").keys("a").expect("That is off until");
    bo.keys("n").expect("3x3").expect("Auto, level 1");
}

#[test]
fn a_refused_line_leaves_the_board_as_it_is_wherever_it_is_pasted() {
    let (mut ada, mut bo) = pair();
    let (first, second) = (ada.copy_line(), bo.keys(":a1\n").copy_line());
    bo.paste(&second).expect("your own line").paste(&first).expect("is old");
    bo.paste(&first[..first.len() - 2]).expect("damaged");
    bo.keys(":").paste(&first).expect("is old").keys("o").paste(&first).expect("is old");
    bo.keys(&format!(":{first}\n")).expect("is old");
    bo.keys(":paste\n").paste("hello").keys("\n").expect("too short");
    bo.keys(")").paste(&first).keys("\n").expect("is old").keys("⎋");
    assert_eq!(bo.expect("Send Ada this line").moves(), "h8 a1");
}

#[test]
fn several_games_are_open_and_the_reminder_counts_those_that_wait_for_the_user() {
    let (mut ada, mut bo) = pair();
    for _ in 0..2 {
        bo.paste_line_of(Driver::new().keys(":message\n\n"));
    }
    let line = bo.keys(":a1\n").copy_line();
    let mut bo = bo.restart();
    bo.wait_for("Your move in 2 games").click_on("Your move in").expect("Play a friend");
    bo.expect("Waiting. 3x3").click_on("Waiting. 3x3");
    assert_eq!(bo.copy_line(), line);

    // My games resumes a game, and deleting it there forgets the copy too.
    bo.keys("g").expect("Waiting").keys("⇥r").expect("White to move (you)").keys("g⇥dd⎋");
    assert_eq!(bo.store().open_message_games().len(), 2);
    assert_eq!(bo.home.path().join("messages").read_dir().unwrap().count(), 2);
    bo.paste_line_of(&mut ada).expect("White to move (you)");
}

#[test]
fn two_windows_cannot_give_two_answers() {
    let (mut ada, mut bo) = pair();
    let mut other = Driver::in_home(bo.home.clone(), Context::resume_or_start);
    let line = other.paste_line_of(&mut ada).keys(":a1\n").copy_line();
    bo.keys(":b2\n").expect("Another window");
    assert_eq!((bo.copy_line(), bo.store().history().unwrap().len()), (line, 1));
}

#[test]
fn the_whole_board_and_the_whole_line_fit_80x24_after_60_moves() {
    let (mut ada, mut bo) = pair();
    // The first four rows fill up in a pattern that has no five in a row.
    let points = |parity| {
        let all = (0..60).map(|index| (index % 15, index / 15));
        let own = all.filter(move |(column, row)| (column + row) % 2 == parity);
        own.map(|(column, row)| format!(":{}{}\n", char::from(b'a' + column), row + 1))
    };
    for (white, black) in points(0).zip(points(1)) {
        ada.paste_line_of(bo.keys(&white)).keys(&black);
        bo.paste_line_of(&mut ada);
    }
    ada.expect(" 15 ┌").expect("  1 ").resize(44, 12).expect("inarow message k");
}
