//! Whole screens. After an intended change, `INSTA_UPDATE=always cargo test` rewrites them.

use insta::assert_snapshot;
use ratatui::style::Color;

use super::*;
use crate::store::Charset;
use crate::ui::text::Lang;

#[test]
fn boards_at_80x24() {
    assert_snapshot!("first_screen", Driver::new().text());
    assert_snapshot!(
        "won",
        Driver::playing(Rules::default(), "a1 a2 b2 b1", AGAINST_EASY).keys(":c3\n←↓").text()
    );
    let renju = "g8 a1 i8 a3 h7 a5 h9 j10";
    assert_snapshot!(
        "renju",
        Driver::playing(gomoku(Rule::Renju), renju, PEOPLE).keys("↓↓").text()
    );
    let twenty = rules(20, 20, 5, Rule::Freestyle);
    assert_snapshot!("twenty", Driver::playing(twenty, LOST_GOMOKU, PEOPLE).text());
}

#[test]
fn the_menu_in_chinese_and_ascii() {
    let mut driver = Driver::playing(rules(5, 5, 4, Rule::Freestyle), "c3 b2", AGAINST_EASY);
    (driver.app.context.environment.locale, driver.app.context.environment.utf8) =
        (Lang::Zh, false);
    assert_snapshot!(driver.keys("\t↓").text());
}

#[test]
fn help() {
    let mut driver = Driver::playing(gomoku(Rule::Renju), "", PEOPLE);
    assert_snapshot!(["?", "→", "→", "→"].map(|keys| driver.keys(keys).text()).join("\n\n"));
}

#[test]
fn every_page_of_the_help_fits_80x24() {
    let boards = [Rules::default(), Rules::FOUR_IN_A_ROW, gomoku(Rule::Exact)];
    let boards = boards.map(|rules| Driver::playing(rules, "", PEOPLE));
    let openings = ["swap2", "soosyrv8", "taraguchi10"].map(|it| Driver::starting(it, PEOPLE));
    for mut driver in boards.into_iter().chain(openings) {
        for (lang, first) in Lang::ALL.into_iter().flat_map(|it| [(it, "?"), (it, "z?")]) {
            driver.app.context.environment.locale = lang;
            driver.keys(first);
            for _ in 0..5 {
                driver.keys("→").expect(lang.get("help.page.keys")).expect_no("▾");
            }
            driver.keys("⎋⎋");
        }
    }
}

/// Calls `check` on every screen of a lost game of gomoku.
fn tour(driver: &mut Driver, mut check: impl FnMut(&mut Driver)) {
    for keys in [
        "", "\t", "⎋u", "a", "⎋rv", "⎋p", "v", "⎋g", "⎋s", "⎋?", "→", "→", "→", "⎋z", "$", "⎋⎋c",
        "⎋i", "⎋e",
    ] {
        check(driver.keys(keys));
    }
}

#[test]
fn every_screen_keeps_its_frame_and_cuts_no_text_short() {
    for (lang, (columns, rows)) in
        Lang::ALL.into_iter().flat_map(|it| [(it, (80, 24)), (it, (200, 60))])
    {
        let mut driver = Driver::playing(gomoku(Rule::Freestyle), LOST_GOMOKU, AGAINST_EASY);
        driver.app.context.environment.locale = lang;
        tour(driver.resize(columns, rows), |driver| {
            let text = driver.text();
            for row in text.lines().take(usize::from(rows) - 1) {
                assert!(width(row) == columns && row.ends_with(['│', '╮', '╯']), "{text}");
            }
            assert!(!text.replace("...", "").contains(".."), "{text}");
        });
    }
}

#[test]
fn ascii_and_no_color_hold_on_every_screen() {
    let mut driver = Driver::playing(gomoku(Rule::Freestyle), LOST_GOMOKU, AGAINST_EASY);
    (driver.app.context.settings.look, driver.app.context.environment.depth) =
        (Charset::Ascii, crate::ui::tui::ColourDepth::None);
    tour(&mut driver, |driver| {
        assert!(driver.text().is_ascii(), "{}", driver.text());
        let cells = driver.screen.backend().buffer().content();
        assert!(cells.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
    });
}
