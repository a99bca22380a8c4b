//! Stones, themes, what stands out, and animations.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

use super::*;
use crate::store::{Charset, ColourTheme};
use crate::ui::tui::ColourDepth;
use crate::ui::tui::input::Input;

const DEPTHS: [ColourDepth; 4] =
    [ColourDepth::None, ColourDepth::Sixteen, ColourDepth::Indexed, ColourDepth::Full];

impl Driver {
    /// Returns the screen cells in which a click selects this point, from the top left.
    pub(super) fn cells_of(&mut self, point: &str) -> Vec<Cell> {
        self.draw();
        let wanted = Input::Point(point.parse().unwrap());
        let (area, _) = *self.app.targets.iter().find(|target| target.1 == wanted).unwrap();
        area.positions().map(|at| self.screen.backend().buffer()[at].clone()).collect()
    }

    /// Returns the character in the middle of a point, and its colour.
    fn piece(&mut self, point: &str) -> (String, Color) {
        let cells = self.cells_of(point);
        (cells[cells.len() / 2].symbol().to_owned(), cells[cells.len() / 2].fg)
    }

    fn settle(&mut self) -> &mut Driver {
        self.until(|driver| driver.app.next_tick().is_none())
    }
}

#[test]
fn whatever_the_terminal_the_sides_differ_and_no_highlight_changes_a_stone() {
    for (depth, theme, look) in DEPTHS.into_iter().flat_map(|depth| {
        [
            (ColourTheme::Classic, Charset::Ascii),
            (ColourTheme::Classic, Charset::Unicode),
            (ColourTheme::Night, Charset::Unicode),
            (ColourTheme::Paper, Charset::Unicode),
            (ColourTheme::Contrast, Charset::Unicode),
        ]
        .map(|(theme, look)| (depth, theme, look))
    }) {
        let mut driver =
            Driver::playing(gomoku(Rule::Freestyle), "a1 h8 d4 h9 e5 h10 f6 j12 g7 l3", PEOPLE);
        let context = &mut driver.app.context;
        (context.environment.depth, context.settings.theme, context.settings.look) =
            (depth, theme, look);
        let (black, white, free) = (driver.piece("d4"), driver.piece("h9"), driver.piece("k3"));
        let plain = [driver.cells_of("d4"), driver.cells_of("h9"), driver.cells_of("k3")];
        assert!(black != white && black != free && white != free, "{depth:?} {theme:?}");

        assert_eq!(driver.piece("l3"), white, "the last move");
        assert_ne!(driver.cells_of("l3"), plain[1]);
        let ghost = driver.keys(":d4\n→").piece("e4");
        assert!(![&black, &white, &free].contains(&&ghost));
        assert_eq!(driver.keys("←").piece("d4"), black, "the cursor");
        assert_ne!(driver.cells_of("d4"), plain[0]);
        assert_eq!(
            driver.keys(":c3\n").settle().expect("Black wins!").piece("d4"),
            black,
            "the line"
        );
        assert_ne!(driver.cells_of("d4"), plain[0]);
        assert!(!driver.cells_of("d4")[1].modifier.contains(Modifier::REVERSED));
        assert_eq!(driver.text().is_ascii(), look == Charset::Ascii);
    }
}

#[test]
fn a_terminal_gets_no_colour_that_it_lacks() {
    for depth in DEPTHS {
        for keys in ["", "t", "s↓→", "s↓→→", "s↓←⎋xy", "s↓↓←⎋"] {
            let mut driver = Driver::playing(gomoku(Rule::Renju), "h8 i9", PEOPLE);
            driver.app.context.environment.depth = depth;
            driver.keys(keys).resize(120, 40);
            let cells = driver.screen.backend().buffer().content();
            let is_known = |colour| match colour {
                Color::Indexed(..16) => depth == ColourDepth::Sixteen,
                Color::Indexed(_) => depth == ColourDepth::Indexed,
                Color::Rgb(..) => depth == ColourDepth::Full,
                _ => colour == Color::Reset,
            };
            assert!(
                cells.iter().all(|cell| is_known(cell.fg) && is_known(cell.bg)),
                "{depth:?} {keys}"
            );
        }
    }
}

#[test]
fn large_stones_keep_apart_and_stand_where_a_click_plays_them() {
    for (columns, rows) in [(120, 40), (200, 55)] {
        let mut driver = Driver::playing(gomoku(Rule::Freestyle), "g9 g10 g8", PEOPLE);
        driver.resize(columns, rows);
        // Each stone has its own cells, so a neighbour does not change how it looks.
        let (black, white) = (driver.cells_of("g9"), driver.cells_of("g10"));
        assert_ne!(black, white);
        driver.keys(":c3\n:m13\n:a1\n");
        assert_eq!([driver.cells_of("m13"), driver.cells_of("c3")], [black, white]);
        let (column, row) = (driver.find(" c ").0 + 1, driver.find("14 ").1);
        assert_eq!(driver.click(column, row).moves(), "g9 g10 g8 c3 m13 a1 c14");
    }
}

#[test]
fn any_board_takes_either_style_and_a_theme_shows_as_it_is_chosen() {
    let mut driver = Driver::new();
    driver.expect_no("Black").keys("s↓");
    let classic = driver.cells_of("b2");
    assert!(classic.iter().any(|cell| cell.symbol() == "█"), "a sample, as the board is empty");
    assert_ne!(driver.keys("→").expect("Night").cells_of("b2"), classic);
    driver.keys("↓→⎋").expect("Black to move");
    driver.restart().expect("Black to move").keys("s↓").expect("Night");

    let mut driver = Driver::playing(gomoku(Rule::Freestyle), "h8 h9", PEOPLE);
    assert_eq!(driver.keys("s↓↓←⎋").expect_no("Black").piece("h8").0, "X");
}

#[test]
fn a_reply_waits_a_beat_that_any_key_skips_and_that_key_does_its_job_too() {
    let mut driver = Driver::playing(Rules::default(), "", AGAINST_EASY);
    driver.app.context.session.local.computer.reply_delay = Duration::from_hours(1);
    driver
        .keys(":a1\n")
        .until(|driver| driver.app.context.session.local.computer.reply_due().is_some());
    assert_eq!(driver.moves(), "a1");
    driver.keys("→").expect("O played b2");
    assert!(driver.app.next_tick().is_none());
    assert_eq!(driver.keys("\n").moves(), "a1 b2 b1");
}

#[test]
fn a_reply_flashes_and_a_line_lights_up_unless_animations_are_off() {
    let mut driver = Driver::playing(Rules::default(), "a1 b1 a2 b2 c1", AGAINST_EASY);
    let unlit = driver.wait_for("O wins").cells_of("b2");
    assert_ne!(driver.settle().cells_of("b2"), unlit);
    let flashing = driver.keys("n:a1\n").wait_for("O played").cells_of("b2");
    assert_ne!(driver.settle().cells_of("b2"), flashing);

    driver.keys("s↓↓↓→⎋n:a1\n").wait_for("O played");
    assert_eq!(
        (driver.app.next_tick(), driver.app.context.session.local.computer.reply_delay),
        (None, Duration::ZERO)
    );
}

#[test]
fn only_the_first_game_on_a_large_board_tells_of_the_warnings() {
    Driver::new().expect_no("warnings");
    let mut driver = Driver::playing(gomoku(Rule::Freestyle), "", PEOPLE);
    driver.expect("w shows threat warnings").keys("\n").expect("w shows threat warnings");
    driver.keys("xyn").expect_no("warnings");
    let mut driver = driver.restart();
    driver.expect_no("warnings").keys(":h8\n:a1\n:h9\n:a3\n:h10\n").expect_no("threatens");
    driver.keys("w→").expect("Black threatens an open four");
}

#[test]
fn a_lost_analysis_says_so_and_leaves_the_board_clear() {
    let mut driver = Driver::playing(gomoku(Rule::Freestyle), "h8 a1 h9 a3 h10 a5 h11", PEOPLE);
    driver.keys("a").wait_for("Every move loses");
    let board = driver.draw().into_iter().filter_map(|row| Some(row.split('│').nth(1)?.to_owned()));
    assert_eq!(String::from_iter(board).matches('L').count(), 0);
}

#[test]
fn a_review_leaves_the_board_as_large_as_it_was() {
    for rules in [Rules::default(), rules(9, 9, 5, Rule::Freestyle), gomoku(Rule::Freestyle)] {
        for (columns, rows) in [(80, 24), (120, 40), (200, 55)] {
            let mut driver = Driver::playing(rules, "b2", PEOPLE);
            let size = driver.resize(columns, rows).cells_of("a1").len();
            assert_eq!(
                driver.keys("v").wait_for("Summary").expect("chances").cells_of("a1").len(),
                size
            );
        }
    }
}

#[test]
fn the_cursor_and_the_last_move_both_show_when_they_meet() {
    for (columns, rows) in [(80, 24), (120, 40), (200, 55)] {
        let mut driver = Driver::playing(gomoku(Rule::Freestyle), "g9 a1 j9", PEOPLE);
        let both = driver.resize(columns, rows).keys(":j9\n").cells_of("j9");
        assert_ne!(driver.keys("←←←").cells_of("j9"), both);
        assert_ne!(driver.cells_of("g9"), both);
    }
}

#[test]
fn in_ascii_nothing_has_a_width_that_terminals_disagree_on() {
    use unicode_width::UnicodeWidthStr;
    let mut driver =
        Driver::playing(gomoku(Rule::Renju), "h8", [Player::named("★·Ada"), Player::HUMAN]);
    assert!(driver.keys("?").shows("set Look to ASCII"));
    driver.app.context.remember(|it| (it.look, it.language) = (Charset::Ascii, Some("zh".into())));
    for keys in ["→", "⎋:x\n", "s↓↓", "⎋g", "⎋a", "⎋p"] {
        let text = driver.keys(keys).text();
        assert_eq!(text.width(), text.width_cjk(), "{text}");
    }
}
