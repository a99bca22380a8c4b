//! Choosing a level, being offered the next, and taking back a stray new game.

use super::*;
use crate::store::Settings;

fn against(level: &str) -> [Player; 2] {
    [Player::HUMAN, level.parse().unwrap()]
}

#[test]
fn the_ladder_says_how_each_level_plays() {
    let mut driver = Driver::playing(Rules::default(), "", against("medium"));
    driver.keys("\t↓\n").expect("Looks two moves ahead").keys("3").expect("can miss its own win");
    driver.keys("⎋:level 21\n").expect("A level is a number");
    driver.keys("\t↓\n20").expect("full strength").keys("←\n");
    assert_eq!(driver.restart().app.context.session.players(), against("19"));
}

#[test]
fn a_side_is_chosen_by_its_colour() {
    let mut driver = Driver::new();
    driver.keys(":renju\n:custom\n").expect("Black, first").keys("↑↑→").expect("White, second");
    driver.keys("\n").wait_for("White to move (you)").expect("Black played");
    assert_eq!(driver.game().rules(), gomoku(Rule::Renju));
}

#[test]
fn the_user_can_watch_two_levels_and_then_play_again() {
    let mut driver = Driver::playing(Rules::default(), "a1 b1 a2 b2", against("5"));
    driver.keys(":custom\n↑↑→→").expect("Watch Level 1").expect("you watch").keys("\n");
    assert_eq!(driver.app.context.session.players().map(|it| it.to_string()), ["1", "5"]);
    driver.wait_for("Result").keys(":level 4\n").expect("X to move (you)");
    assert_eq!(driver.app.context.session.players(), against("4"));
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
    driver.restart().keys("xy").expect("Try Level 5: press -").keys("-").expect("Level 5 ›");
}

#[test]
fn losing_to_a_named_level_offers_one_far_below_until_another_is_chosen() {
    let mut driver = Driver::playing(Rules::default(), "", against("medium"));
    driver.keys("xynxynxy").expect("Try Level 1").keys(":level 3\n").expect_no("Try");
    driver.keys("xynxynxy").expect("Try Level 2");
}

#[test]
fn auto_follows_each_person_on_each_kind_of_board_and_keeps_its_level_through_a_game() {
    let level = |driver: &Driver| driver.app.context.contest().auto_level.unwrap().to_string();
    let mut driver = Driver::playing(Rules::default(), "a1 b1 a2 b2", against("auto"));
    driver.expect("Auto, level 1").keys("1n").expect_no("Try").expect("Auto, level 3");
    driver.keys("\n").wait_for("O played");
    let mut driver = driver.restart();
    assert_eq!(level(&driver), "3");
    driver.keys("g").wait_for("You v Level 1").expect("You v Level 3");
    assert_eq!(level(driver.keys("⎋\t\n3")), "1", "gomoku");
    assert_eq!(level(driver.keys("\t\n1")), "3", "tic-tac-toe");
    assert_eq!(level(driver.keys(":names\nBo\nn")), "1", "someone else");
}

#[test]
fn a_stray_new_game_is_taken_back_with_one_key() {
    for (players, stray) in [(PEOPLE, "n"), (PEOPLE, "nn"), (PEOPLE, "\t\n2"), (AGAINST_EASY, "n→")]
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
