//! Draws the screenshots in the docs from the real program. Run it with
//!
//! `cargo test --test screen picture -- --ignored`.

use std::path::Path;

use tempfile::tempdir;
use vt100::{Color, Screen};

use crate::terminal::{INAROW, LEFT, Terminal, command};

/// The width of a character cell, in pixels.
const WIDTH: f32 = 10.0;
const HEIGHT: f32 = 20.0;
const BACKGROUND: &str = "#16181d";
const FOREGROUND: &str = "#dcdfe4";
/// A game that X wins at j10.
const WON: &str = "h8 h6 i8 g7 i7 i5 f8 g8 g9 f10 h10 i11 h9 h11 j7 g10 j9 i9 j6 k5 j8 j5";
/// A game that X is about to lose to `hard`.
const LOST: &str = "h8 h5 i8 j8 h9 j7 g9 i9 h7 h10 g11 i6 g4 l6 k7 j6 g10 j5 j9";

#[test]
#[ignore = "writes to assets"]
fn picture() {
    let home = tempdir().unwrap();
    let open = |arguments: &str, (columns, rows)| {
        let mut command = command(home.path(), INAROW, arguments);
        command.env("COLORTERM", "truecolor");
        let mut terminal = Terminal::run(command);
        terminal.wait_for("q quit").resize(columns, rows);
        terminal
    };
    let mut terminal = open("--moves 'b2 b1 a1 c3' --second 4", (80, 24));
    save("screen.svg", terminal.send(&LEFT.repeat(2)).wait_for("X to move"));
    save("games.svg", terminal.send("\t\r").wait_for("Big gomoku"));
    let mut terminal = open(&format!("--size 15 --second 9 --moves '{WON}'"), (120, 40));
    save(
        "gomoku.svg",
        terminal
            .send(":j10\r")
            .wait_for("You win!")
            .send("?")
            .wait_for("Help")
            .send("?")
            .wait_for("You win!"),
    );
    let mut terminal = open(&format!("--size 15 --second hard --moves '{LOST}'"), (80, 24));
    save("review.svg", terminal.wait_for("White wins").send("v").wait_for("Lesson 1"));
}

fn save(name: &str, terminal: &mut Terminal) {
    while terminal.read() {}
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").join(name);
    std::fs::write(path, svg(terminal.screen())).unwrap();
}

/// Renders a screen as SVG. Box-drawing and block characters become shapes, since in most fonts
/// they would not join up.
fn svg(screen: &Screen) -> String {
    let mut paths = std::collections::BTreeMap::<(u8, String), String>::new();
    let mut letters = String::new();
    let (rows, columns) = screen.size();
    let (rows, columns) = (u16::from(rows), u16::from(columns));
    for row in 0..rows {
        for (column, cell) in
            (0..columns).filter_map(|column| Some((column, screen.cell(row, column)?)))
        {
            let (x, y) = (f32::from(column + 1) * WIDTH, (f32::from(row) + 0.5) * HEIGHT);
            let mut draw = |layer: u8, style: String, path: &str| {
                *paths.entry((layer, style)).or_default() += &format!("M{x} {y}{path}");
            };
            let (mut foreground, mut background) =
                (colour(cell.fgcolor(), FOREGROUND), colour(cell.bgcolor(), BACKGROUND));
            if cell.inverse() {
                std::mem::swap(&mut foreground, &mut background);
            }
            if background != BACKGROUND {
                draw(
                    0,
                    format!(r#"fill="{background}" shape-rendering="crispEdges""#),
                    &block(0.0, 0.0, 1.0, 1.0),
                );
            }
            let symbol = cell.contents().chars().next().unwrap_or(' ');
            if cell.underline() || symbol == '_' {
                draw(
                    1,
                    format!(r#"stroke="{foreground}""#),
                    &format!("m0 {}h{WIDTH}", HEIGHT - 0.5),
                );
            }
            if let Some(path) = filled(symbol) {
                let opacity = if symbol == '░' { 0.3 } else { 1.0 };
                draw(
                    1,
                    format!(
                        r#"fill="{foreground}" opacity="{opacity}" shape-rendering="crispEdges""#
                    ),
                    &path,
                );
            } else if let Some((thickness, path)) = stroked(symbol) {
                draw(
                    1,
                    format!(r#"stroke="{foreground}" stroke-width="{thickness}" fill="none""#),
                    &path,
                );
            } else if !matches!(symbol, ' ' | '_') {
                let weight = if cell.bold() { r#" font-weight="bold""# } else { "" };
                let (x, y, code) = (x + WIDTH / 2.0, y + 0.75 * HEIGHT, u32::from(symbol));
                letters += &format!(
                    r#"<text x="{x}" y="{y}" fill="{foreground}"{weight}>&#{code};</text>"#
                );
            }
        }
        letters.push('\n');
    }
    let paths = String::from_iter(
        paths.iter().map(|((_, style), path)| format!("<path {style} d=\"{path}\"/>\n")),
    );
    let (width, height) = (f32::from(columns + 2) * WIDTH, f32::from(rows + 1) * HEIGHT);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<rect width="{width}" height="{height}" rx="8" fill="{BACKGROUND}"/>
{paths}<g font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="16" text-anchor="middle">
{letters}</g>
</svg>
"#
    )
}

fn colour(colour: Color, default: &str) -> String {
    let Color::Rgb(red, green, blue) = colour else { return default.into() };
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Returns the SVG path of a rectangle within a cell. The arguments are fractions of the cell.
fn block(left: f32, top: f32, width: f32, height: f32) -> String {
    let (width, height) = (width * WIDTH, height * HEIGHT);
    format!("m{} {}h{width}v{height}h-{width}z", left * WIDTH, top * HEIGHT)
}

/// Returns the SVG path of a block character, or `None` for any other character.
fn filled(symbol: char) -> Option<String> {
    Some(match symbol {
        '▀' => block(0.0, 0.0, 1.0, 0.5),
        '▐' => block(0.5, 0.0, 0.5, 1.0),
        '░' => block(0.0, 0.0, 1.0, 1.0),
        '▉'..='▏' => block(0.0, 0.0, (u32::from('▐') - u32::from(symbol)) as f32 / 8.0, 1.0),
        '▘' => block(0.0, 0.0, 0.5, 0.5),
        '▝' => block(0.5, 0.0, 0.5, 0.5),
        '▖' => block(0.0, 0.5, 0.5, 0.5),
        '▗' => block(0.5, 0.5, 0.5, 0.5),
        '▁'..='█' => {
            let height = (u32::from(symbol) - u32::from('▀')) as f32 / 8.0;
            block(0.0, 1.0 - height, 1.0, height)
        }
        _ => return None,
    })
}

/// Returns the line thickness and the SVG path of a box-drawing character, or `None` for any other
/// character.
fn stroked(symbol: char) -> Option<(u8, String)> {
    let arms = [
        ("│┃└┗╰┘┛╯├┤┴┼║╚╝╋", 0.0, -HEIGHT),
        ("│┃┌┏╭┐┓╮├┤┬┼║╔╗╋", 0.0, HEIGHT),
        ("─━┐┓╮┘┛╯┤┬┴┼═╗╝╋", -WIDTH, 0.0),
        ("─━┌┏╭└┗╰├┬┴┼═╔╚╋", WIDTH, 0.0),
    ];
    let arms = arms.iter().filter(|(symbols, ..)| symbols.contains(symbol));
    let path = String::from_iter(
        arms.map(|(_, x, y)| format!("l{} {}l{} {}", x / 2.0, y / 2.0, -x / 2.0, -y / 2.0)),
    );
    let thickness = if "┃━┏┓┗┛║═╔╗╚╝╋".contains(symbol) { 3 } else { 1 };
    (!path.is_empty()).then(|| (thickness, format!("m{} {}{path}", WIDTH / 2.0, HEIGHT / 2.0)))
}
