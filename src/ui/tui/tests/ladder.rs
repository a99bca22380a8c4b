//! Choosing a level, being offered the next, and taking back a stray new game.

use super::*;
use crate::store::Settings;

fn against(level: &str) -> [Player; 2] {
    [Player::HUMAN, level.parse().unwrap()]
}

#[test]
fn the_menu_steps_along_the_ladder_and_says_how_each_level_plays() {
    let mut driver = Driver::new();
    driver.keys("\t↓↓↓").expect("Looks two moves ahead").keys("↓←").expect("Level 9");
    driver.keys(":3\n").expect("3 / 20").expect("can miss its own win");
    driver.keys(":21\n").expect("A level is a number").keys("⎋").keys(&"→".repeat(20));
    driver.expect("Master").expect("20 / 20").keys("←\t");
    assert_eq!(driver.restart().app.context.session.players(), against("19"));
}

#[test]
fn a_game_is_chosen_by_name_and_a_side_by_its_colour() {
    let mut driver = Driver::new();
    driver.keys("\t↓→→").expect("Gomoku").expect("Five in a row on 15x15").expect("‹    Black");
    driver.keys("→").expect("forbidden moves").keys("↓→").expect("‹    White").keys("\n");
    driver.wait_for("White to move (you)").expect("Black played");
    assert_eq!(driver.game().rules(), gomoku(Rule::Renju));
}

#[test]
fn another_side_in_mid_game_waits_for_a_new_game() {
    let mut driver = Driver::playing(Rules::default(), "a1 b1 a2 b2", against("5"));
    driver.keys("\t↓↓→").expect("O, second*").keys("→").expect("you watch").keys("⎋");
    assert_eq!(driver.expect("X to move (you)").app.context.session.players(), against("5"));
    driver.keys("\t↓↓→\n").wait_for("O to move (you)").expect_no("*");
    assert_eq!(driver.game().moves().len(), 1);
}

#[test]
fn a_loss_never_offers_a_harder_level_nor_auto_a_fixed_one() {
    for level in ["1", "auto"] {
        let mut driver = Driver::playing(Rules::default(), "", against(level));
        driver.keys("xy").expect("v review  n new game");
    }
}

#[test]
fn the_banner_starts_a_game_against_the_next_level() {
    let mut driver = Driver::playing(Rules::default(), "a1 b1 a2 b2", against("4"));
    driver.keys("+").expect("X to move").keys(":a3\n").expect("You win!").click_on("+ Level 5");
    assert_eq!(driver.store().load::<Settings>().0.players, against("5"));
    driver.expect("X to move (you)").keys("xy").expect("You lost.").expect("- Level 4");
    driver.keys("g").wait_for("Level 5  0-0-1").expect("Level 4  1-0-0");
}

#[test]
fn a_run_of_losses_suggests_a_gentler_level_and_undo_does_not_lengthen_it() {
    let mut driver = Driver::playing(Rules::default(), "", against("6"));
    driver.keys("xyuxyuxynxy").expect_no("Try");
    driver.restart().keys("xy").expect("Try Level 5: press -").keys("-").expect("5 / 20");
}

#[test]
fn losing_to_the_first_opponent_offers_a_level_far_below_until_another_is_chosen() {
    let mut driver = Driver::new();
    driver.keys("xynxynxy").expect("Try Level 3").keys("-").expect("3 / 20");
    driver.keys("xynxynxy").expect("Try Level 2").keys("\t↓↓↓→\t").expect_no("Try");
}

#[test]
fn auto_follows_each_person_on_each_kind_of_board_and_keeps_its_level_through_a_game() {
    let level = |driver: &Driver| driver.app.context.contest().auto_level.unwrap().to_string();
    let mut driver = Driver::playing(Rules::default(), "", against("auto"));
    let first = level(driver.expect("Auto plays as Level"));
    driver.keys("xynxynxyn").expect_no("Try").expect("Auto plays as Level 1.");
    driver.keys("\n").wait_for("O played");
    let mut driver = driver.restart();
    assert_eq!(level(&driver), "1");
    driver.keys("g").wait_for("Human v Level 1").expect(&format!("Human v Level {first}"));
    assert_eq!(level(driver.keys("⎋\t↓→\n")), first, "gomoku");
    assert_eq!(level(driver.keys("\t↓←\n")), "1", "tic-tac-toe");
    assert_eq!(level(driver.keys("\t↓↓:Bo\nn")), first, "someone else");
}

#[test]
fn a_stray_new_game_is_taken_back_with_one_key() {
    for (players, stray) in
        [(PEOPLE, "n"), (PEOPLE, "nn"), (PEOPLE, "\t↓→\n"), (AGAINST_EASY, "n→")]
    {
        let mut driver = Driver::playing(Rules::default(), "b2 a1", players);
        driver.keys(stray).expect("u brings the last one back").keys("u");
        assert_eq!(driver.moves(), "b2 a1");
        let mut driver = driver.restart();
        assert_eq!(driver.moves(), "b2 a1");
        driver.keys("g").expect("1/1").expect_no("assisted");
    }
}

#[test]
fn taking_it_back_leaves_no_trace_of_the_computers_opening_move() {
    let mut driver =
        Driver::playing(Rules::default(), "b2 a1 c1", [Player::of(Level::Easy), Player::HUMAN]);
    driver.keys("n").wait_for("O to move").keys("u");
    assert_eq!((driver.moves().as_str(), driver.store().history().unwrap().len()), ("b2 a1 c1", 1));
}

#[test]
fn once_the_new_game_is_played_undo_stays_within_it() {
    let mut driver = Driver::playing(Rules::default(), "b2 a1", PEOPLE);
    driver.keys("n\n").expect_no("brings").keys("uu").expect("Nothing to undo");
}
