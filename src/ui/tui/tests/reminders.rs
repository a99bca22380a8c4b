//! The reminders of a returning player, and where each of them leads.

use super::friends::{hosted_by, play};
use super::*;
use crate::app::today;
use crate::coach::{Progress, puzzles};
use crate::engine::Rule;

#[test]
fn the_lines_lead_to_todays_puzzle_and_to_the_due_puzzles() {
    let driver = Driver::new();
    let failed = puzzles().iter().find(|puzzle| puzzle.game.rules().width() == 9).unwrap();
    let yesterday = today().yesterday().unwrap();
    driver.store().update(|it: &mut Progress| _ = it.record(failed, 0.0, yesterday)).unwrap();
    let mut driver = driver.restart();
    driver.wait_for("Today's puzzle").expect("1 puzzle due");
    driver.keys("p").expect("Today's puzzle:").expect("15x15").keys("⎋");
    driver.wait_for("1 puzzle due").click_on("1 puzzle due").expect("9x9");
}

#[test]
fn the_puzzles_after_todays_are_of_the_chosen_game() {
    let omok = Rules::new(15, 15, 5, Rule::Omok).unwrap();
    let mut driver = Driver::playing(omok, "h8 a1 i8 a3 j8 a5 k8 a7 l8", PEOPLE).restart();
    driver.wait_for("Today's puzzle").keys("p").expect("Today's puzzle:");
    driver.keys("n").expect("15x15, omok");
}

#[test]
fn the_lines_take_no_key_and_go_with_the_first_move() {
    let mut driver = Driver::playing(Rules::default(), "a1 b1 a2 b2 a3", PEOPLE).restart();
    driver.wait_for("Today's puzzle").keys("5").expect_no("Today's puzzle");
    assert_eq!(driver.moves(), "b2");
}

#[test]
fn the_lines_are_read_again_when_the_game_comes_back_into_view() {
    let mut driver = Driver::playing(Rules::default(), "a1 b1 a2 b2 a3", PEOPLE).restart();
    driver.wait_for("Today's puzzle").keys("g");
    let solve = |it: &mut Progress| _ = it.record(crate::coach::daily(today()), 1.0, today());
    driver.store().update(solve).unwrap();
    driver.keys("⎋").wait_for("Puzzle streak: 1 day").expect_no("Today's puzzle");
}

#[test]
fn the_line_about_a_friend_resumes_the_game_on_either_side() {
    let (mut ada, mut bob) = hosted_by(Driver::new());
    play(&mut ada, &mut bob, "b2 a1");
    let (mut ada, mut bob) = (ada.restart(), bob.restart());
    ada.wait_for("game with Bob").expect("Today's puzzle").click_on("game with");
    assert_eq!(ada.moves(), "b2 a1");
    assert!(ada.app.context.session.network().is_some());
    bob.wait_for("game with Ada").click_on("game with").expect("127.0.0.1");
}
