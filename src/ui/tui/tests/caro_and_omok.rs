//! Caro and omok on the screen: squared paper, lines that do not win, fouls and the help.

use super::*;
use crate::store::{Charset, Pieces};
use crate::ui::tui::ColourDepth;

/// X is to move, and h8 would make five between O's c8 and i8.
const BEFORE_BLOCKED_FIVE: &str = "d8 c8 e8 i8 f8 a1 g8 a3";

impl Driver {
    /// Returns the characters in a point's cell.
    fn square(&mut self, point: &str) -> String {
        self.cells_of(point).iter().map(|cell| cell.symbol()).collect()
    }
}

#[test]
fn caro_has_x_and_o_in_squares_unless_the_setting_asks_for_stones() {
    for depth in [ColourDepth::None, ColourDepth::Full] {
        let mut driver = Driver::playing(gomoku(Rule::Caro), "a1 o15 h8", PEOPLE);
        driver.app.context.environment.depth = depth;
        let squares = |it: &mut Driver| ["a1", "o15", "c3"].map(|point| it.square(point));
        assert_eq!(squares(driver.expect("O to move")), ["▏X ", "▏O ", "▏__"]);
        driver.app.context.settings.look = Charset::Ascii;
        assert_eq!(squares(&mut driver), ["|X ", "|O ", "|__"]);
        assert!(driver.text().is_ascii());
        driver.app.context.settings.pieces = Pieces::Stones;
        driver.expect("White to move");
    }
}

#[test]
fn a_line_that_does_not_win_is_explained_until_its_side_moves_again() {
    let mut driver = Driver::playing(gomoku(Rule::Caro), BEFORE_BLOCKED_FIVE, PEOPLE);
    let why = "h8 does not win: its 5 in a row are blocked at both ends.";
    driver.expect_no("does not win").keys(":h8\n").expect(why).expect("O to move");
    driver.keys(":a5\n").expect(why).keys(":m13\n").expect_no("does not win");

    let mut driver = Driver::playing(gomoku(Rule::Omok), "c8 a1 d8 a3 e8 a5 g8 a7 h8 a9", PEOPLE);
    driver.keys(":f8\n").expect("f8 does not win: it makes 6 in a row").expect("White to move");
}

#[test]
fn omok_marks_and_refuses_the_double_three_of_either_side() {
    for (moves, side) in
        [("f8 a1 g8 c1 h9 e1 h10 g1", "Black"), ("a1 f8 c1 g8 e1 h9 g1 h10 o1", "White")]
    {
        let mut driver = Driver::playing(gomoku(Rule::Omok), moves, PEOPLE);
        assert!(driver.square("h8").contains('×'), "{side}");
        driver.keys(":h8\n").expect("h8 is forbidden: double three").expect_no("enju");
        assert_eq!(driver.expect(&format!("{side} to move")).moves(), moves);
        assert!(driver.keys("z").expect("Study:").square("h8").contains('×'), "{side}");
    }
}

#[test]
fn each_rule_has_its_page_of_help_which_fits_in_both_languages() {
    for (rule, english, chinese) in [
        (Rule::Caro, "A longer line: this does not win", "两端被堵"),
        (Rule::CaroLong, "A longer line: this wins too", "两端被堵"),
        (Rule::Omok, "neither side may make two open threes", "跳三也算"),
    ] {
        for (keys, words) in [("?→", english), (":中文\n?→", chinese)] {
            let mut driver = Driver::playing(gomoku(rule), "", PEOPLE);
            driver.keys(keys).expect(words).expect_no("enju").expect_no("连珠");
            for _ in ["rules", "threats"] {
                assert_eq!(driver.text(), driver.keys("↓").text(), "the page scrolls");
                driver.keys("→");
            }
        }
    }
}

#[test]
fn a_custom_game_of_caro_starts_as_five_in_a_row_and_takes_another_length() {
    let chosen = |keys: &str| Driver::new().keys(":custom\n↓↓↓→→→→").keys(keys).game().rules();
    assert_eq!(chosen("\n"), gomoku(Rule::Caro));
    assert_eq!(chosen("↑→↓→\n"), rules(15, 15, 6, Rule::CaroLong));
    assert_eq!(chosen("→→\n"), gomoku(Rule::Omok));
    assert_eq!(chosen("←←←←\n"), Rules::default());
}

#[test]
fn the_palette_starts_each_game_by_name() {
    for (word, rule) in [("caro", Rule::Caro), ("caro-long", Rule::CaroLong), ("omok", Rule::Omok)]
    {
        assert_eq!(Driver::new().keys(&format!(":{word}\n")).game().rules(), gomoku(rule));
    }
}
