//! Clocks, resigning, draws, names and a series.

use super::*;
use crate::store::Settings;

/// The keys that open the menu and select one of its rows.
const X_WINS: &str = ":a1\n:b1\n:a2\n:b2\n:a3\n";

#[test]
fn resigning_asks_first_and_is_kept_in_games_and_the_record() {
    for keys in ["x", ":resign\n"] {
        let mut driver = Driver::playing(Rules::default(), "b2 a1", AGAINST_EASY);
        driver.keys(keys).expect("Resign the game").keys("\nn").expect("X to move");
        assert_eq!(driver.moves(), "b2 a1");
        driver
            .keys(keys)
            .keys("y")
            .expect("O wins (Win or block)")
            .expect("You resigned")
            .expect("Lost 1");
        driver.keys("g").wait_for("0-0-1").expect("O wins (X resigned)").expect_no("assisted");
        assert_eq!(driver.restart().moves(), "");
    }
}

#[test]
fn clicks_resign_and_agree_a_draw() {
    let mut driver = Driver::playing(Rules::default(), "b2", PEOPLE);
    driver.click_on("Offer a draw").expect("O offers a draw").keys("→\n");
    driver.expect("X has yet to answer").keys("n").expect("X declines the draw");
    driver
        .keys("=")
        .click_on("y yes   n no")
        .expect("Draw")
        .expect("By agreement")
        .expect("Tied 1");
    driver.keys("\n51").click_on("Resign").click_on("y yes   n no").expect("X resigned");
    driver.keys("g").expect("Draw (agreed)").expect("O wins (X resigned)");
    driver.resize(44, 12).expect("Human v Human      O wins ");
}

#[test]
fn the_computer_says_why_it_declines_and_a_dead_position_offers_the_draw() {
    let mut driver = Driver::playing(Rules::default(), "b2 a1", AGAINST_EASY);
    driver.keys(":draw\n").wait_for("too much can still happen").expect("X to move");
    let mut driver = Driver::playing(Rules::default(), "b2 a1 c3 a3 a2 c2 b1 b3", AGAINST_EASY);
    driver.expect("No line can be completed").click_on("= draw").expect("By agreement");
    driver.keys("g").wait_for("0-1-0");
}

#[test]
fn a_rematch_alternates_and_the_score_outlives_the_program() {
    let mut driver = Driver::playing(Rules::default(), "", PEOPLE);
    driver.keys(X_WINS).expect("X 1   Tied 0   O 0").keys("\n").expect("X to move (Player B)");
    let mut driver = driver.restart();
    driver.expect("X to move (Player B)").keys(":a1\n");
    let mut driver = driver.restart();
    driver.keys("u").keys(X_WINS).expect("Player A 1   Tied 0   Player B 1");
    driver.keys("s↑↑→⎋\n").expect("X to move (Player B)").expect("Player B 1");
    driver.keys("s↑\n⎋").expect("Player A 0   Tied 0   Player B 0");
}

#[test]
fn the_computer_opens_the_rematch_but_not_the_next_start_from_flags() {
    let mut driver = Driver::playing(Rules::default(), "a1 b1 a2 b2", AGAINST_EASY);
    driver.keys(":a3\n\n").wait_for("O to move (you)").expect("Won 1").keys("n");
    assert_eq!(driver.store().load::<Settings>().0.players, AGAINST_EASY);
    driver.wait_for("O to move").keys("xy");
    driver.restart().expect("Won 1   Tied 0   Lost 1");
}

#[test]
fn a_name_is_typed_and_remembered() {
    let mut driver = Driver::playing(Rules::default(), "b2 a1", AGAINST_EASY);
    driver.keys(":names\n李 [2d]\n").expect("X to move (李 [2d])");
    let mut driver = driver.restart();
    driver.expect("X to move (李 [2d])").keys("g").expect("李 [2d] v Win or block").expect_no("~");
    driver.keys("⎋:names\n\u{0}").paste(&"\x1b[2J长".repeat(100)).keys("\n").expect("??[2J长");
    driver.keys(":names\n").input(Event::Key(crossterm::event::KeyEvent::new(
        KeyCode::Char('u'),
        KeyModifiers::CONTROL,
    )));
    driver.keys("\n").expect("X to move (you)");
}

#[test]
fn a_win_counts_only_against_a_level_that_played_the_whole_game() {
    let mut driver = Driver::playing(Rules::default(), "a1 b1 a2 b2", AGAINST_EASY);
    driver.keys("\t↓\n20\n").expect("Master");
    driver
        .restart()
        .keys(":a3\ng")
        .wait_for("No finished game")
        .expect_no("1-0-0")
        .expect("X wins~");
}

#[test]
fn a_hint_an_undo_or_analysis_marks_the_game_unless_it_is_over() {
    for (keys, result) in [
        ("t:a3\n", "X wins*"),
        ("ur:a3\n", "X wins*"),
        ("a⎋:a3\n", "X wins*"),
        (":a3\nta⎋", "X wins "),
    ] {
        let mut driver = Driver::playing(Rules::default(), "a1 b1 a2 b2", AGAINST_EASY);
        driver.keys(keys).keys("g").wait_for("1-0-0").expect(result);
    }
}

#[test]
fn a_clock_is_chosen_in_a_custom_game_and_runs_only_at_the_board() {
    let mut driver = Driver::playing(Rules::default(), "", PEOPLE);
    let is_running = |driver: &mut Driver| driver.app.next_tick().is_some();
    assert!(!is_running(driver.expect_no(":00")));
    assert!(is_running(driver.keys(":clock\n←\n").expect("O 30:00")));
    assert!(!is_running(driver.keys("\t")), "before the first move");
    assert!(is_running(driver.keys("\t\n\t")) && !is_running(driver.keys("g")));
    driver.keys("⎋?").expect("─ O ").keys("⎋:clock\ntsoon\n").expect("A clock is");
    driver.keys("90+0\n").expect("90+0").keys("\n").expect("O 90:00");
    driver.resize(120, 40).expect("╭ Clock");
    let mut driver = driver.restart();
    assert!(!is_running(driver.expect("X 90:00")), "until a key is pressed");
}
