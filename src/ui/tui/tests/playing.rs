//! The board and the menu.

use super::*;

#[test]
fn the_cursor_starts_in_the_centre_and_stops_at_the_edge() {
    let mut driver = Driver::playing(rules(4, 4, 4, Rule::Freestyle), "", PEOPLE);
    driver.keys("\nhhhhjjjj →→→→→↑↑↑↑↑\n:B3\n");
    assert_eq!(driver.moves(), "c3 a1 d4 b3");
}

#[test]
fn a_click_plays_the_point_that_its_labels_name() {
    for (side, letter, number, point) in [
        (3, " c ", " 1 ", "c1"),
        (9, " g ", " 8 ", "g8"),
        (15, " o ", "15", "o15"),
        (20, " t ", "17", "t17"),
    ] {
        let mut driver = Driver::playing(rules(side, side, 3, Rule::Freestyle), "", PEOPLE);
        let rows = driver.draw();
        let letters = rows[1..].iter().find(|row| row.contains(" b ")).unwrap();
        let column = width(&letters[..letters.find(letter).unwrap()]) + 1;
        let is_labelled = |row: &String| row.chars().take(14).collect::<String>().contains(number);
        let row = 1 + rows[1..].iter().position(is_labelled).unwrap();
        assert_eq!(driver.click(column, row as u16).moves(), point);
    }
}

#[test]
fn a_refused_move_says_why_and_costs_no_turn() {
    let mut driver = Driver::playing(gomoku(Rule::Renju), "g8 a1 i8 a3 h7 a5 h9 a7", PEOPLE);
    driver.expect("×]").keys("\n").expect("h8 is forbidden: double three");
    driver.keys(":a1\n").expect("a1 is taken").keys(":p1\n").expect("p1 is off the board");
    driver.keys(":quid\n").expect("is not a command").expect("Black to move");
    assert_eq!(driver.game().moves().len(), 8);
}

#[test]
fn the_result_is_scored_and_one_key_starts_the_next_game() {
    let mut driver = Driver::playing(Rules::default(), "a1 b1 a2 b2", AGAINST_EASY);
    driver.keys(":a3\n").expect("X wins").expect("Won 1").expect("v reviews");
    driver.keys("u").expect("X to move").expect("Won 0").keys("rn").expect("Won 1");
    assert_eq!(driver.moves(), "");
}

#[test]
fn another_size_waits_for_a_new_game() {
    let mut driver = Driver::playing(Rules::default(), "b2", PEOPLE);
    driver.keys("\t↓↓→→\t");
    assert_eq!(*driver.game(), played(Rules::default(), "b2"));
    driver.expect("5x5*").expect("n starts the new size.");
    driver.keys("\t↓↓\n");
    assert_eq!(*driver.game(), Game::new(rules(5, 5, 4, Rule::Freestyle)));
}

#[test]
fn before_the_first_move_another_size_applies_at_once() {
    let mut driver = Driver::playing(Rules::default(), "", PEOPLE);
    driver.keys("\t↓↓→→→→").expect("9x9, 5 in a row").keys("\t\n");
    assert_eq!(*driver.game(), played(rules(9, 9, 5, Rule::Freestyle), "e5"));
    driver.keys("n").click_on("‹").expect("7x7, 4 in a row").keys("q");
    assert_eq!(driver.restart().game().rules(), rules(7, 7, 4, Rule::Freestyle));
}

#[test]
fn the_menu_and_the_custom_game_tell_the_value_of_a_board_once_it_is_chosen() {
    let mut driver = Driver::new();
    driver.keys("\t↓↓").expect_no("Neither").keys("→←").wait_for("Neither side can force a win.");
    driver.keys("↑").expect_no("Neither").keys("↓").expect("Neither");
    driver.keys("⎋:custom\n→").wait_for("Empty 4x3: First player can force a win.");
    driver.keys("←").expect_no("First player").wait_for("Neither side can force a win.");
    driver.keys("\n").expect_no("force");
}

#[test]
fn a_key_makes_the_computer_move_now() {
    let mut driver = Driver::playing(gomoku(Rule::Freestyle), "", [Player::HUMAN, Player::MASTER]);
    driver.app.context.session.local.computer.options.limits.time = Some(Duration::from_secs(3600));
    driver
        .keys("\n")
        .expect("White to move")
        .expect("Thinking")
        .keys("m")
        .wait_for("Black to move");
}

#[test]
fn every_screen_opens_from_the_palette_and_esc_comes_back() {
    let screens = [
        ("Analysis", "Best moves"),
        ("Review", "Accuracy"),
        ("Puzzles", "Rating"),
        ("My games", "Your record"),
        ("Open ", "File or moves"),
        ("Export", "Export to"),
        ("Settings", "Warnings"),
        ("Help", "move the cursor"),
        ("Lessons", "The corner opening"),
        ("Insights", "mistakes"),
        ("Study", "Study:"),
        ("Invite", "Send your friend"),
    ];
    let mut driver = Driver::playing(Rules::default(), "b2", PEOPLE);
    let game = driver.resize(80, 60).text();
    for (entry, words) in screens {
        driver.keys(":").click_on(entry).wait_for(words).keys("⎋");
        assert_eq!(driver.text(), game, "{entry}");
    }
}

#[test]
fn the_footer_names_only_keys_that_would_do_something() {
    let mut driver = Driver::playing(Rules::default(), "", PEOPLE);
    driver.expect_no("u undo").keys("\n").expect("u undo").keys("u").expect_no("u undo");
    driver.keys("\ng").wait_for("r resume").keys("⎋xyg").wait_for("z study").expect_no("r resume");
    driver.keys("z").expect_no("] variation").keys("←:a1\n").expect("] variation");

    let mut watched =
        Driver::playing(gomoku(Rule::Freestyle), "h8", [Level::Easy; 2].map(Player::of));
    watched.expect_no("Enter place").expect_no("t hint").keys("u").expect("m play on");
}

#[test]
fn a_large_board_scrolls_with_the_cursor() {
    let mut driver = Driver::playing(rules(26, 26, 5, Rule::Freestyle), "", PEOPLE);
    driver.expect_no("│ 26").keys(&"↑→".repeat(13)).expect("26").expect("y z").keys("\n");
    assert_eq!(driver.moves(), "z26");
}

#[test]
fn a_reply_far_from_the_cursor_comes_into_view_until_the_cursor_moves() {
    let moves = "a1 z26 a2 z25 a3 z24 c1 z23";
    let mut driver = Driver::playing(rules(26, 26, 5, Rule::Freestyle), moves, AGAINST_EASY);
    driver.keys(":e1\n").wait_for("White wins").expect("│ 26").expect_no("[");
    driver.until(|driver| driver.app.next_tick().is_none());
    assert_eq!(driver.text().matches('●').count(), 5 + 1, "the line, and the winner's tag");
    driver.expect("v shows why you lost.").keys("↓").expect("[●]").expect_no("│ 26");
}

#[test]
fn the_smallest_terminal_keeps_the_score_and_the_levels_apart() {
    let mut driver = Driver::playing(Rules::default(), "b2 a1", AGAINST_EASY);
    driver.resize(44, 12).expect(" 0-0-0 ");
    [Level::Expert, Level::Master].into_iter().for_each(|level| driver.save_win_against(level));
    driver.keys("g").wait_for("Master 1-0-0  Expert 1-0-0");
}

#[test]
fn a_terminal_that_is_too_small_says_so_and_recovers() {
    let mut driver = Driver::new();
    let before = driver.text();
    driver.resize(40, 10).expect("too small").keys("\n").resize(80, 24);
    assert_eq!(driver.text(), before);
}

#[test]
fn keys_that_come_at_once_are_a_paste_unless_held_or_meant_for_the_prompt() {
    let after = |bursts: &[&str]| {
        let mut driver = Driver::playing(gomoku(Rule::Freestyle), "", PEOPLE);
        assert!(bursts.iter().all(|burst| driver.app.keys(burst).is_continue()), "{bursts:?}");
        list::join(driver.app.context.game().moves())
    };
    assert_eq!(after(&["a quiet word\r\nto quit"]), "");
    assert_eq!(after(&["llll\r", "k\r"]), "l8 l9");
    assert_eq!(after(&[":a1\r:b1\r\n:c1\rand quit"]), "a1 b1 c1");
    assert_eq!(after(&[":", "a15\r"]), "a15");
}
