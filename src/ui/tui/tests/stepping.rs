//! Replay, analysis and review as views of a game, and the prompt's editing keys.

use super::*;

#[test]
fn every_view_steps_with_the_same_keys() {
    for opening in ["g\n", "a", "v"] {
        let mut driver = Driver::playing(Rules::default(), "b2 a1 c3 a3", PEOPLE);
        driver.keys(opening);
        let first = usize::from(opening == "v");
        for (keys, depth) in
            [("←", 3), ("u", 2), ("→", 3), ("⇤", first), ("r", first + 1), ("⇥", 4)]
        {
            let app = &mut driver.keys(keys).app;
            assert_eq!(
                app.screens.top().game(&app.context).moves().len(),
                depth,
                "{opening} {keys}"
            );
        }
        assert_eq!(driver.app.context.game().moves().len(), 4);
    }
}

#[test]
fn a_record_is_only_looked_at_until_someone_plays_on() {
    let mut driver = Driver::playing(Rules::default(), "", AGAINST_EASY);
    driver.paste("b2 a1 c3 a3").wait_for("move 4 of 4").click_on("1. b2").expect("move 1 of 4");
    let record = driver.store().history().unwrap().remove(0).path;
    let text = std::fs::read(&record).unwrap();
    driver.keys("\n→↓\n").wait_for("X played").expect("O to move (you)");
    assert!(driver.moves().starts_with("b2 c1"));
    assert_eq!(driver.app.context.session.players(), [AGAINST_EASY[1].clone(), Player::HUMAN]);
    assert_eq!(
        (std::fs::read(&record).unwrap(), driver.store().history().unwrap().len()),
        (text, 2)
    );
}

#[test]
fn home_leaves_a_tried_line_for_the_game() {
    let mut driver = Driver::playing(Rules::default(), "b2 a1 c3", PEOPLE);
    driver.resize(80, 40).keys("a←←:a2\n").expect("2. a2").keys("←→").expect("2. a2");
    driver.keys("⇤⇥").expect("2. a1").expect("3. c3");
}

#[test]
fn the_prompt_has_a_caret() {
    let mut driver = Driver::playing(Rules::default(), "", PEOPLE);
    driver.keys(":2⇤b");
    let (column, row) = driver.find("move: b2");
    assert_eq!(driver.screen.get_cursor_position().unwrap(), (column + 7, row).into());
    assert_eq!(driver.keys("\n").moves(), "b2");
}
