//! The board in pixels: what a terminal ends up showing, how much is sent, and where clicks land.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};
use ratatui::style::Modifier;

use super::image_screen::ImageScreen;
use super::{Driver, PEOPLE, gomoku};
use crate::engine::testing::{point, rules};
use crate::engine::{Rule, Rules};
use crate::store::Graphics;
use crate::ui::tui::graphics::{Images, PixelBoard, Pixels, Protocol};
use crate::ui::tui::input::Input;

const CELL: Size = Size::new(10, 20);
const PROTOCOLS: [Protocol; 3] =
    [Protocol::Kitty, Protocol::Iterm2, Protocol::Sixel { colours: 256 }];
const CROWD: &str = "h8 h6 i8 g7 i7 i5 f8 g8 g9 f10 h10 i11 h9 h11 j7 g10 j9 i9 j6 k5 j8 j5";
/// The most that reducing an image's colours changes a channel.
const TOLERANCE: u8 = 40;

fn four_in_a_row() -> Rules {
    rules(7, 6, 4, Rule::Gravity)
}

impl Driver {
    fn with_pixels(rules: Rules, moves: &str, protocol: Protocol, has_pixel_mouse: bool) -> Driver {
        let mut driver = Driver::playing(rules, moves, PEOPLE);
        driver.app.context.environment.pixels =
            Some(Pixels { protocol, cell: CELL, has_pixel_mouse });
        driver.draw();
        driver
    }

    fn image(&self) -> &PixelBoard {
        self.app.pixel_board.as_ref().expect("the board is drawn in pixels")
    }
}

/// A terminal that is sent the images of a driver's frames.
struct Viewer {
    images: Images,
    screen: ImageScreen,
    text: Buffer,
}

impl Viewer {
    fn new() -> Viewer {
        Viewer {
            images: Images::default(),
            screen: ImageScreen::new(CELL),
            text: Buffer::default(),
        }
    }

    /// Shows the driver's frame, and checks every cell against a board that is painted afresh.
    /// Returns the number of bytes that were sent.
    #[track_caller]
    fn look(&mut self, driver: &mut Driver) -> usize {
        let text = driver.screen.draw(|frame| driver.app.draw(frame)).unwrap().buffer.clone();
        let board = driver.app.pixel_board.as_ref();
        let update = self.images.update(board, &text).unwrap();
        let is_reserved = |at: Position| text[at].modifier == Modifier::HIDDEN;
        self.screen.process(&update.before);
        // Text counts as wiping an image only where that does harm.
        for at in text.area.positions().filter(|&at| is_reserved(at)) {
            if self.text.cell(at) != text.cell(at) {
                self.screen.erase(at);
            }
        }
        self.screen.process(&update.after);

        let fresh = board.map(|it| (it.cells, it.drawing.paint(it.drawing.layout.whole())));
        for at in text.area.positions() {
            assert_eq!(self.screen.pixels(at).is_some(), is_reserved(at), "at {at}");
            let Some((shown, (cells, image))) = self.screen.pixels(at).zip(fresh.as_ref()) else {
                continue;
            };
            assert_eq!(shown.len(), usize::from(CELL.width * CELL.height));
            for (index, shown) in (0..).zip(shown) {
                let x = (at.x - cells.x) * CELL.width + index % CELL.width;
                let y = (at.y - cells.y) * CELL.height + index / CELL.width;
                let pixel = image.pixel(x.into(), y.into()).unwrap();
                let wanted = [pixel.red(), pixel.green(), pixel.blue()];
                let is_close = (0..3).all(|it| shown[it].abs_diff(wanted[it]) <= TOLERANCE);
                assert!(is_close, "{shown:?} instead of {wanted:?} at {at}");
            }
        }
        self.text = text;
        update.before.len() + update.after.len()
    }
}

#[test]
fn the_terminal_shows_exactly_the_board_after_every_key() {
    // The keys move, number the stones, show a message and other screens, change the theme, and
    // end the game.
    let keys = "→\n↑↑\n#←u?⎋:⎋z⎋s↓→→⎋\t↓↓←⎋xyn";
    for protocol in PROTOCOLS {
        for (rules, moves) in
            [(gomoku(Rule::Renju), CROWD), (gomoku(Rule::Caro), CROWD), (four_in_a_row(), "d1 d2")]
        {
            let mut driver =
                Driver::with_pixels(rules, moves, protocol, protocol == Protocol::Kitty);
            let mut viewer = Viewer::new();
            assert!(viewer.look(&mut driver) > 0);
            for key in keys.chars() {
                viewer.look(driver.keys(&key.to_string()));
            }
        }
    }
}

#[test]
fn a_message_over_the_board_is_readable_and_leaves_no_hole() {
    for protocol in PROTOCOLS {
        let mut driver = Driver::with_pixels(gomoku(Rule::Freestyle), CROWD, protocol, true);
        let mut viewer = Viewer::new();
        viewer.look(&mut driver);
        let inside = Position::new(25, 19);
        driver.app.context.tell(crate::ui::tui::Tone::Info, "A long message. ".repeat(20));
        viewer.look(&mut driver);
        assert!(driver.image().cells.contains(inside) && viewer.screen.pixels(inside).is_none());
        viewer.look(driver.keys("→"));
        assert!(viewer.screen.pixels(inside).is_some());
    }
}

#[test]
fn an_arrow_key_sends_little_and_an_unchanged_frame_nothing() {
    for protocol in PROTOCOLS {
        // Numbered stones on every side of the cursor are the most to send.
        let large = "h8 i8 j8 g8 g9 h9 i9 j9 j10 i10 h10 g10 g7 h7 i7 j7 k7 k8 k9 k10";
        let small = "e5 f5 g5 d5 d6 e6 f6 g6 g7 f7 e7 d7 d4 e4 f4 g4 h4 h5 h6 h7";
        let free = |size| rules(size, size, 9, Rule::Freestyle);
        for (rules, moves) in
            [(free(15), large), (free(9), small), (four_in_a_row(), "d1 d2 c1 e1")]
        {
            let mut driver = Driver::with_pixels(rules, moves, protocol, true);
            driver.keys("#").resize(200, 55);
            assert!(driver.image().drawing.layout.size[0] >= 1000);
            let mut viewer = Viewer::new();
            viewer.look(&mut driver);
            assert_eq!(viewer.look(&mut driver), 0);
            for key in ["←", "↓", "←", "↓", "←", "↑", "→", "→"] {
                let sent = viewer.look(driver.keys(key));
                assert!(sent < 19_000, "{sent} bytes in {protocol:?}");
            }
        }
    }
}

#[test]
fn kitty_is_not_left_with_an_image_for_every_key() {
    let mut driver = Driver::with_pixels(gomoku(Rule::Freestyle), "", Protocol::Kitty, true);
    let mut viewer = Viewer::new();
    let mut layers_after_a_round = || {
        for key in ["→", "↑", "←", "↓"] {
            viewer.look(driver.keys(key));
        }
        viewer.screen.layer_count()
    };
    layers_after_a_round();
    assert_eq!(layers_after_a_round(), layers_after_a_round());
}

#[test]
fn a_click_anywhere_on_a_point_picks_that_point() {
    let boards =
        [gomoku(Rule::Freestyle), rules(20, 20, 5, Rule::Freestyle), rules(9, 6, 5, Rule::Exact)];
    for (rules, has_pixel_mouse) in boards.into_iter().flat_map(|it| [(it, true), (it, false)]) {
        for (width, height) in [(80, 24), (120, 40), (200, 55)] {
            let mut driver = Driver::with_pixels(rules, "", Protocol::Kitty, has_pixel_mouse);
            let image = driver.resize(width, height).image();
            let unit = if has_pixel_mouse { Size::new(1, 1) } else { CELL };
            for point in rules.points() {
                let cell = image.drawing.layout.cell(point);
                for (x, y) in [(cell.left, cell.top), (cell.right() - 1, cell.bottom() - 1)] {
                    let x = (image.cells.x * CELL.width + x as u16) / unit.width;
                    let y = (image.cells.y * CELL.height + y as u16) / unit.height;
                    let (at, pixel) = image.locate(Position { x, y });
                    assert!(image.cells.contains(at));
                    assert_eq!(
                        crate::ui::tui::board::click(image, pixel),
                        Some(Input::Point(point))
                    );
                }
            }
        }
    }
}

#[test]
fn a_mouse_that_reports_pixels_plays_moves_and_works_the_menu() {
    let mut driver = Driver::with_pixels(four_in_a_row(), "", Protocol::Kitty, true);
    let (label, top) = (driver.image().cell_of(point("c1")).x, driver.image().cells.y);
    assert_eq!(driver.click(label * CELL.width, top * CELL.height).moves(), "c1");
    let (x, y) = driver.find("Lessons");
    driver.click(x * CELL.width, y * CELL.height).expect_no("Menu (Tab)");
}

#[test]
fn the_banner_leaves_the_labels_and_the_points_visible() {
    let mut driver = Driver::with_pixels(gomoku(Rule::Freestyle), CROWD, Protocol::Kitty, true);
    let (_, row) = driver.keys(":j10\n").find("Enter rematch");
    assert!(row < driver.image().cells.y);
}

#[test]
fn letters_and_boards_with_too_many_points_keep_their_characters() {
    for rules in [Rules::default(), rules(26, 26, 5, Rule::Freestyle)] {
        let mut driver = Driver::with_pixels(rules, "b2", Protocol::Kitty, true);
        assert!(driver.app.pixel_board.is_none());
        assert_eq!(driver.text(), Driver::playing(rules, "b2", PEOPLE).text());
    }
}

#[test]
fn the_setting_takes_over_from_the_flag_and_is_saved() {
    let mut driver = Driver::new();
    driver.app.context.environment.graphics = Some(Graphics::On);
    driver.keys("s").click_on("Graphics");
    assert!(!driver.app.context.wants_pixels());
    assert_eq!(driver.restart().app.context.graphics(), Graphics::Off);
}
