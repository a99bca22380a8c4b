//! Tests of words typed at the prompt, and of the help's lists of keys.

use std::ops::ControlFlow::Break;

use super::*;
use crate::ui::actions::Action;
use crate::ui::text::Lang;
use crate::ui::tui::app::Leave;

impl Driver {
    /// Types a line at the prompt, and returns true if that ends the program.
    fn quits_with(&mut self, line: &str) -> bool {
        self.keys(&format!(":{line}"));
        matches!(self.app.input(Event::Key(KeyCode::Enter.into())), Break(Leave::Quit))
    }
}

#[test]
fn the_words_for_quitting_work_at_every_prompt() {
    for screen in ["", "x", "a", "c", "z", "z$"] {
        for word in ["quit", "q", "退出"] {
            let mut driver = Driver::playing(Rules::default(), "b2", PEOPLE);
            assert!(driver.keys(screen).quits_with(word), "{screen} {word}");
        }
    }
}

#[test]
fn a_letter_stays_a_column_under_gravity() {
    let mut driver = Driver::playing(rules(26, 6, 4, Rule::Gravity), "", PEOPLE);
    assert!(!driver.quits_with("q"));
    assert_eq!(driver.words("x o d u").moves(), "q1 x1 o1");
    assert!(driver.quits_with("quit"));
    assert!(Driver::playing(Rules::FOUR_IN_A_ROW, "", PEOPLE).quits_with("q"));
}

#[test]
fn a_word_at_the_wrong_time_is_told_apart_from_nonsense() {
    let mut driver = Driver::playing(Rules::default(), "a1 b1", AGAINST_EASY);
    for word in ["rematch", "harder", "adjourn", "封盘"] {
        assert_eq!(driver.words(word).expect("does not apply").moves(), "a1 b1");
    }
    driver.words("remtach").expect("is not a command");
}

#[test]
fn a_word_does_what_its_key_does() {
    let mut driver = Driver::playing(Rules::default(), "a1 b1 a2 b2", PEOPLE);
    assert_eq!(driver.words("撤销").moves(), "a1 b1 a2");
    driver.words("redo yes").expect("There is no offer to answer");
    driver.words("设置").expect("Warnings").keys("⎋");
    driver.words("analysis resign").expect("only in a game in progress").keys("⎋");
    driver.words("study comment settings").expect("Warnings").keys("⎋⎋");
    driver.keys(":export mine.psq\n").expect("gif): mine.psq").keys("⎋");
    driver.keys(":games nobody\n").wait_for("No game matches").keys("⎋⎋");
    driver.words("a3").expect("X wins").words("rematch");
    assert_eq!(driver.moves(), "");
}

#[test]
fn the_help_lists_every_key_of_the_screen_that_opened_it() {
    for screen in ["", "xy", "a", "v", "p", "c", "i", "g", "z", "z$", "(", ")⎋"] {
        let mut driver = Driver::playing(Rules::default(), "b2", PEOPLE);
        driver.keys(screen);
        let scopes = driver.app.screens.top().scopes(&driver.app.context);
        let pages = Vec::from_iter((0..7).map(|page| match page {
            0 => driver.keys("?").text(),
            _ => driver.keys("→").expect_no("▾").text(),
        }));
        let is_of_keys = |page: &&String| page.contains("[Keys]") || page.contains("[More keys]");
        let rows = pages.iter().filter(is_of_keys).flat_map(|page| page.lines().skip(3).take(17));
        let words = Vec::from_iter(rows.flat_map(str::split_whitespace));
        for key in Action::in_scopes(&scopes).flat_map(|action| action.keys_in(&scopes)) {
            let is_listed =
                |word: &&str| [key.to_string(), format!("{key},")].contains(&word.to_string());
            assert!(words.iter().any(is_listed), "{key} after {screen}");
        }
    }
}

#[test]
fn the_help_lists_the_keys_of_a_network_game_in_every_language() {
    for lang in Lang::ALL {
        let mut driver = Driver::new();
        driver.app.context.environment.locale = lang;
        driver.keys("?").expect("( ) ' }");
    }
}
