//! Draws the pictures of the docs from the real program: `cargo test --test screen picture -- --ignored`.

use std::path::Path;

use tempfile::tempdir;
use vt100::{Cell, Color, Screen};

use crate::terminal::Terminal;

/// A character's size, in pixels.
const WIDTH: f32 = 10.0;
const HEIGHT: f32 = 20.0;
const BACKGROUND: &str = "#16181d";
const FOREGROUND: &str = "#dcdfe4";
/// A game that X is about to lose to `hard`.
const LOST: &str = "h8 h5 i8 j8 h9 j7 g9 i9 h7 h10 g11 i6 g4 l6 k7 j6 g10 j5 j9";

#[test]
#[ignore = "writes to assets"]
fn picture() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "--moves 'b2 b1 a1 c3'");
    save("screen.svg", terminal.wait_for("X to move").send("t").wait_for("Hint:"));
    let mut terminal =
        Terminal::open(home.path(), &format!("--size 15 --second hard --moves '{LOST}'"));
    save("review.svg", terminal.wait_for("O wins").send("v").wait_for("This move lost the game"));
}

fn save(name: &str, terminal: &mut Terminal) {
    while terminal.read() {}
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").join(name);
    std::fs::write(path, svg(terminal.screen())).unwrap();
}

/// Lines and blocks are drawn as shapes, since in most fonts they would not join up.
fn svg(screen: &Screen) -> String {
    let mut paths = std::collections::BTreeMap::<String, String>::new();
    let mut letters = String::new();
    for row in 0..24 {
        for (column, cell) in (0..80).filter_map(|column| Some((column, screen.cell(row, column)?)))
        {
            let (x, y) = (f32::from(column + 1) * WIDTH, (f32::from(row) + 0.5) * HEIGHT);
            let mut draw = |style: String, path: &str| {
                *paths.entry(style).or_default() += &format!("M{x} {y}{path}");
            };
            let mut ink = colour(cell);
            if cell.inverse() {
                draw(
                    format!(r#"fill="{ink}" shape-rendering="crispEdges""#),
                    &block(0.0, 0.0, 1.0, 1.0),
                );
                ink = BACKGROUND.into();
            }
            let symbol = cell.contents().chars().next().unwrap_or(' ');
            if let Some(path) = filled(symbol) {
                draw(format!(r#"fill="{ink}" shape-rendering="crispEdges""#), &path);
            } else if let Some((thickness, path)) = stroked(symbol) {
                draw(format!(r#"stroke="{ink}" stroke-width="{thickness}" fill="none""#), &path);
            } else if symbol != ' ' {
                let weight = if cell.bold() { r#" font-weight="bold""# } else { "" };
                let (x, y, code) = (x + WIDTH / 2.0, y + 0.75 * HEIGHT, u32::from(symbol));
                letters +=
                    &format!(r#"<text x="{x}" y="{y}" fill="{ink}"{weight}>&#{code};</text>"#);
            }
        }
        letters.push('\n');
    }
    let paths = String::from_iter(
        paths.iter().map(|(style, path)| format!("<path {style} d=\"{path}\"/>\n")),
    );
    let (width, height) = (82.0 * WIDTH, 25.0 * HEIGHT);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<rect width="{width}" height="{height}" rx="8" fill="{BACKGROUND}"/>
{paths}<g font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="16" text-anchor="middle">
{letters}</g>
</svg>
"#
    )
}

/// From xterm's palette of 256.
fn colour(cell: &Cell) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match cell.fgcolor() {
        Color::Idx(index @ 16..232) => [36, 6, 1].map(|unit| level((index - 16) / unit % 6)),
        Color::Idx(index @ 232..) => [8 + 10 * (index - 232); 3],
        _ => return FOREGROUND.into(),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A part of a cell, in fractions of it.
fn block(left: f32, top: f32, width: f32, height: f32) -> String {
    let (width, height) = (width * WIDTH, height * HEIGHT);
    format!("m{} {}h{width}v{height}h-{width}z", left * WIDTH, top * HEIGHT)
}

fn filled(symbol: char) -> Option<String> {
    Some(match symbol {
        '▀' => block(0.0, 0.0, 1.0, 0.5),
        '▌' => block(0.0, 0.0, 0.5, 1.0),
        '▐' => block(0.5, 0.0, 0.5, 1.0),
        '▁'..='█' => {
            let height = (u32::from(symbol) - u32::from('▀')) as f32 / 8.0;
            block(0.0, 1.0 - height, 1.0, height)
        }
        _ => return None,
    })
}

/// A box-drawing character's thickness, and its arms from the middle of the cell.
fn stroked(symbol: char) -> Option<(u8, String)> {
    let arms = [
        ("│┃└┗╰┘┛╯├┤┴┼", 0.0, -HEIGHT),
        ("│┃┌┏╭┐┓╮├┤┬┼", 0.0, HEIGHT),
        ("─━┐┓╮┘┛╯┤┬┴┼", -WIDTH, 0.0),
        ("─━┌┏╭└┗╰├┬┴┼", WIDTH, 0.0),
    ];
    let arms = arms.iter().filter(|(symbols, ..)| symbols.contains(symbol));
    let path = String::from_iter(
        arms.map(|(_, x, y)| format!("l{} {}l{} {}", x / 2.0, y / 2.0, -x / 2.0, -y / 2.0)),
    );
    let thickness = if "┃━┏┓┗┛".contains(symbol) { 3 } else { 1 };
    (!path.is_empty()).then(|| (thickness, format!("m{} {}{path}", WIDTH / 2.0, HEIGHT / 2.0)))
}
