//! Four in a row on the full screen.

use super::*;
use crate::ui::tui::ColourDepth;

fn four_in_a_row(moves: &str) -> Driver {
    Driver::playing(Rules::FOUR_IN_A_ROW, moves, PEOPLE)
}

#[test]
fn it_is_the_next_game_in_the_menu() {
    let mut driver = Driver::new();
    driver.keys("\t\n→").expect("Drop discs").keys("\n").expect("7x6").expect("←→ column");
    assert_eq!(driver.game().rules(), Rules::FOUR_IN_A_ROW);
}

#[test]
fn enter_a_digit_a_click_and_a_word_each_drop_a_disc() {
    let mut driver = four_in_a_row("");
    driver.keys("\n↑↑\n→\n1:g\n:2\n");
    let (column, row) = driver.find(" 6 ");
    driver.click(column + 1, row + 5);
    assert_eq!(driver.moves(), "d1 d2 e1 a1 g1 b1 f1");
    driver.expect("Red wins");
}

#[test]
fn a_full_column_and_a_floating_disc_are_refused_with_the_reason() {
    let mut driver = four_in_a_row("d1 d2 d3 d4 d5 d6");
    driver.keys("4").expect("Column 4 is full").keys(":a3\n").expect("Column 1, row 3 would float");
    driver.keys("9").expect("There is no column 9");
    assert_eq!(driver.game().moves().len(), 6);
}

#[test]
fn a_disc_falls_a_row_at_a_time_and_the_sides_differ_without_colour() {
    let mut driver = four_in_a_row("a1");
    (driver.app.context.settings.animations, driver.app.context.environment.depth) =
        (true, ColourDepth::None);
    driver.keys("4");
    let mut rows = vec![driver.find("╭───╮").1];
    while let Some(animation) = driver.app.screens.animation() {
        driver.app.screens.set_animation(animation.next());
        rows.push(driver.find("╭───╮").1);
    }
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row - rows[0])), [0, 3, 6, 9, 12, 15]);
    driver.expect("██R██").expect("│(Y)│");
}

#[test]
fn analysis_shows_the_exact_value_above_each_column() {
    let mut driver = four_in_a_row("");
    driver.keys("a").wait_for("W21");
    let row = usize::from(driver.find("W21").1);
    let text = driver.draw()[row].replace('│', " ");
    assert_eq!(
        Vec::from_iter(text.split_whitespace().take(7)),
        ["L20", "L21", "draw", "W21", "draw", "L21", "L20"]
    );
}

#[test]
fn the_puzzles_and_a_paste_keep_to_the_game_on_the_board() {
    let mut driver = four_in_a_row("");
    driver.keys("p").expect("7x6").keys("⎋");
    driver.paste("4444444").wait_for("Column 4 is full");
}

#[test]
fn no_size_of_board_or_screen_panics() {
    for (width, height) in [(7, 6), (26, 26), (1, 12), (12, 1), (10, 10)] {
        let mut driver = Driver::playing(rules(width, height, 4, Rule::Gravity), "a1", PEOPLE);
        for (keys, depth) in
            [("", ColourDepth::Full), ("", ColourDepth::None), ("?→→", ColourDepth::Full)]
        {
            driver.keys(keys).app.context.environment.depth = depth;
            for (columns, rows) in [44, 45, 80, 200]
                .into_iter()
                .flat_map(|it| [12, 13, 19, 24, 55].map(|rows| (it, rows)))
            {
                assert!(driver.resize(columns, rows).text().contains('╭'));
            }
        }
    }
}
