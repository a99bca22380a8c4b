//! The keys that people try without being told: digits, a typed point, and keys that do nothing.

use super::*;

#[test]
fn digits_play_on_three_by_three_from_the_top_left() {
    let mut driver = Driver::playing(Rules::default(), "", PEOPLE);
    assert_eq!(driver.keys("13579").moves(), "a3 c3 b2 a1 c1");
    let mut driver = Driver::playing(rules(4, 4, 4, Rule::Freestyle), "", PEOPLE);
    assert_eq!(driver.keys("5").expect("type a point").moves(), "");
    let mut driver = Driver::playing(rules(3, 3, 3, Rule::Gravity), "", PEOPLE);
    assert_eq!(driver.keys("13").moves(), "a1 c1");
}

#[test]
fn a_letter_and_a_digit_play_that_point_and_are_no_assistance() {
    let mut driver = Driver::playing(Rules::default(), "", PEOPLE);
    assert_eq!(driver.keys("c3b2a1B1").expect("Menu").moves(), "c3 b2 a1 b1");
    assert_eq!(driver.keys("a4").expect("off the board").moves(), "c3 b2 a1 b1");
    assert!(!driver.restart().app.context.contest().caveats.is_assisted);
}

#[test]
fn a_letter_and_a_digit_do_not_hide_an_earlier_hint() {
    let mut driver = Driver::playing(Rules::default(), "b2", PEOPLE);
    driver.keys("t").wait_for("Hint:").keys("a1");
    assert!(driver.app.context.contest().caveats.is_assisted);
}

#[test]
fn after_a_second_the_letter_has_only_opened_its_screen() {
    let mut driver = Driver::playing(Rules::default(), "", PEOPLE);
    driver.keys("c").expect("The corner opening");
    driver.app.column_letter.as_mut().unwrap().pressed -= Duration::from_millis(1100);
    assert_eq!(driver.keys("3").expect("The corner opening").moves(), "");
}

#[test]
fn on_another_screen_the_point_is_played_there_and_a_lone_letter_acts_later() {
    for screen in ["z", ":analysis\n"] {
        let mut driver = Driver::playing(Rules::default(), "", PEOPLE);
        driver.keys(screen).keys("b3a1c2");
        let shown = driver.app.screens.top().game(&driver.app.context);
        assert_eq!((list::join(shown.moves()), driver.moves()), ("b3 a1 c2".into(), "".into()));
        driver.keys("c").app.column_letter.as_mut().unwrap().pressed -= Duration::from_secs(1);
        driver.wait_for("The corner opening");
    }
}

#[test]
fn a_click_between_two_points_says_so_and_plays_neither() {
    let mut driver = Driver::playing(Rules::GOMOKU, "", PEOPLE);
    let (_, row) = driver.resize(120, 40).find("12");
    assert_eq!(driver.click(40, row + 1).expect("between two points").moves(), "");
}

#[test]
fn a_key_after_a_stray_new_game_still_shows_the_way_back() {
    let mut driver = Driver::playing(Rules::GOMOKU, "h8", PEOPLE);
    assert_eq!(driver.keys("n5").expect("u brings the last one back").keys("u").moves(), "h8");
}

#[test]
fn after_a_hint_enter_plays_it_or_the_screen_says_how_to() {
    let mut driver = Driver::playing(Rules::default(), "a1 a3 b1 b3", PEOPLE);
    driver.keys("ttt").wait_for("Hint: c1").expect("Enter plays it");
    driver.keys("←").expect_no("Enter plays it").expect("t puts the cursor on it");
    assert_eq!(driver.keys("t\n").moves(), "a1 a3 b1 b3 c1");
}

/// Presses every key in each state, and checks that it changes the screen or gets a message. The
/// navigation keys are left out, since they rightly stop at the edge of a board or a list.
#[test]
fn no_key_is_silently_ignored() {
    let (three, gomoku, four) = (Rules::default(), gomoku(Rule::Freestyle), Rules::FOUR_IN_A_ROW);
    let states = [
        (three, "", ["", "\t", "\t\n", "\t↓\n", ":custom\n", "s", "?", "g", "i", ")⎋"].as_slice()),
        (three, "b2 a1", &["", "x", "=", "a", "z", "z$", "g\n"]),
        (three, "a1 b1 a2 b2 a3", &["", "v", "g"]),
        (four, "d1", &["", "c"]),
        (gomoku, "h8", &["", "c", "p", "p\t", "pv"]),
    ];
    let printable = ('!'..='~').filter(|it| !it.is_ascii_uppercase() && !"qhjkl".contains(*it));
    let special = [KeyCode::Enter, KeyCode::Tab, KeyCode::Esc, KeyCode::Delete, KeyCode::Backspace];
    let keys = Vec::from_iter(printable.map(KeyCode::Char).chain(special).chain([KeyCode::F(5)]));
    let mut ignored = Vec::new();
    for (rules, moves, screens) in states {
        for screen in screens {
            let enter = || {
                let mut driver = Driver::playing(rules, moves, PEOPLE);
                driver.keys(screen).app.context.messages.clear();
                driver.app.column_letter = None;
                driver
            };
            let mut driver = enter();
            for &key in &keys {
                let before = driver.frame();
                driver.input(Event::Key(key.into()));
                let has_message = !driver.app.context.messages.all().is_empty();
                driver.app.context.messages.clear();
                driver.app.column_letter = None;
                if driver.frame() != before {
                    driver = enter();
                } else if !has_message {
                    ignored.push(format!("{moves} {screen:?} {key}"));
                }
            }
        }
    }
    assert_eq!(ignored, [""; 0]);
}

#[test]
fn up_and_down_over_a_rack_say_how_to_drop_a_disc() {
    let mut driver = Driver::playing(Rules::FOUR_IN_A_ROW, "", PEOPLE);
    driver.keys("↑").expect("column's number").keys("↓").expect("column's number");
}

impl Driver {
    /// Draws the screen, and returns its characters with their styles.
    fn frame(&mut self) -> ratatui::buffer::Buffer {
        self.screen.draw(|frame| self.app.draw(frame)).unwrap().buffer.clone()
    }
}
