//! Row labels, lines and stones, which must be level with each other at every size.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::*;
use crate::engine::Point;
use crate::store::Pieces;
use crate::ui::tui::ColourDepth;
use crate::ui::tui::input::Input;

const TERMINALS: [(u16, u16); 6] = [(44, 12), (80, 24), (100, 30), (120, 40), (160, 48), (200, 55)];

impl Driver {
    /// Returns each visible point, with the area in which a click plays it.
    fn point_areas(&self) -> Vec<(Point, Rect)> {
        let areas = self.app.targets.iter().filter_map(|&(area, input)| match input {
            Input::Point(point) | Input::Drop(point) => Some((point, area)),
            _ => None,
        });
        areas.collect()
    }

    fn area_of(&self, point: &str) -> Rect {
        let point: Point = point.parse().unwrap();
        self.point_areas().into_iter().find(|it| it.0 == point).unwrap().1
    }

    fn buffer(&self) -> &Buffer {
        self.screen.backend().buffer()
    }

    /// Returns the screen row of the label of `point`'s row. `area` is that point's, which must be
    /// in the first visible column.
    fn label_row(&self, point: Point, area: Rect) -> u16 {
        let has_label = |&y: &u16| {
            let left = String::from_iter((1..=area.x).map(|x| self.buffer()[(x, y)].symbol()));
            left.replace(|it: char| !it.is_ascii_digit(), "") == (point.row() + 1).to_string()
        };
        (area.top()..area.bottom()).rev().find(has_label).expect("no label beside the row")
    }
}

/// Calls `check` for each visible row of an empty board in each terminal, with the area of the
/// row's first point and the screen row of its label.
fn for_each_row(rule: Rule, pieces: Pieces, check: impl Fn(&Driver, Rect, u16) -> bool) {
    for size in [3, 9, 15, 19, 20] {
        let mut driver = Driver::playing(rules(size, size, size.min(5), rule), "", PEOPLE);
        driver.app.context.settings.pieces = pieces;
        for depth in [ColourDepth::Full, ColourDepth::None] {
            driver.app.context.environment.depth = depth;
            for (columns, rows) in TERMINALS {
                let areas = driver.resize(columns, rows).point_areas();
                let first_column = areas[0].0.column();
                for &(point, area) in areas.iter().filter(|it| it.0.column() == first_column) {
                    let is_level = check(&driver, area, driver.label_row(point, area));
                    assert!(is_level, "{point} in {depth:?}\n{}", driver.text());
                }
            }
        }
    }
}

#[test]
fn among_stones_each_label_is_on_the_row_that_its_line_runs_through() {
    for_each_row(Rule::Freestyle, Pieces::Stones, |driver, area, y| {
        let has_line = (area.x..area.x + 40).any(|x| driver.buffer()[(x, y)].symbol() == "─");
        has_line && y - area.y == area.bottom() - 1 - y
    });
}

#[test]
fn among_letters_each_label_is_in_the_middle_of_a_box_that_has_a_middle_row() {
    for_each_row(Rule::Freestyle, Pieces::Letters, |_, area, y| match area.height {
        2 => y == area.y,
        _ => y - area.y == area.bottom() - 1 - y,
    });
}

#[test]
fn on_a_rack_each_label_is_level_with_its_holes() {
    for_each_row(Rule::Gravity, Pieces::Auto, |driver, area, y| {
        match driver.buffer()[(area.x + (area.width - 1) / 2, y)].symbol() {
            // A round hole fills a cell of `2 * height + 1` columns.
            "█" => area.bottom() - 1 - y == (area.width - 3) / 4,
            symbol => ["●", "○", "·", "x"].contains(&symbol),
        }
    });
}

/// Returns the colours of the upper and the lower edge of the character at (`x`, `y`).
fn edges(driver: &Driver, x: u16, y: u16) -> [Color; 2] {
    let cell = &driver.buffer()[(x, y)];
    [cell.bg, if "▃▄▅█".contains(cell.symbol()) { cell.fg } else { cell.bg }]
}

#[test]
fn at_120_by_40_a_stone_reaches_as_far_above_its_line_as_below_whatever_its_neighbours() {
    let moves = "c3 c4 c2 c5 a15 o1 m13 k9";
    let mut driver = Driver::playing(gomoku(Rule::Freestyle), moves, PEOPLE);
    driver.resize(120, 40);
    assert_eq!(driver.area_of("c3").y - driver.area_of("c4").y, 2);
    for point in moves.split(' ').filter(|&it| it != "k9") {
        let Rect { x, y, width: 5, .. } = driver.area_of(point) else { panic!("a small board") };
        let stone = driver.buffer()[(x + 2, y)].fg;
        for x in x + 1..=x + 3 {
            let column = [edges(&driver, x, y - 1)[1], edges(&driver, x, y + 1)[0]];
            assert_eq!((column, edges(&driver, x, y)), ([stone; 2], [stone; 2]), "{point}");
        }
        assert!([y - 1, y + 1].iter().all(|&y| !edges(&driver, x, y).contains(&stone)), "{point}");
    }
    // The board shows between two stones of one colour.
    let Rect { x, y, .. } = driver.area_of("c2");
    let seam = &driver.buffer()[(x + 2, y - 1)];
    assert_eq!((seam.symbol(), seam.fg), ("─", driver.buffer()[(x, y)].bg));
}

#[test]
fn at_120_by_40_the_cursor_and_the_move_numbers_are_centred_on_their_line() {
    let mut driver = Driver::playing(gomoku(Rule::Freestyle), "c3 c4 m13", PEOPLE);
    driver.app.context.settings.numbers = true;
    driver.resize(120, 40).keys(":h8\nu");
    let Rect { x, y, .. } = driver.area_of("c4");
    assert_eq!(driver.buffer()[(x + 2, y)].symbol(), "2");
    let board = driver.buffer()[(x, y)].bg;
    let Rect { x, y, .. } = driver.area_of("h8");
    let cursor = driver.buffer()[(x, y)].bg;
    assert_ne!(cursor, board);
    let around = [edges(&driver, x, y - 1), edges(&driver, x, y + 1)];
    assert_eq!(around, [[board, cursor], [cursor, board]]);
}
