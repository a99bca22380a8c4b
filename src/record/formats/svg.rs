//! Draws a record as a black-and-white SVG diagram with numbered stones, for printing.

use std::fmt::Write;

use quick_xml::escape::escape;

use crate::engine::tree::{Figure, Markup};
use crate::engine::{Move, Point, Rules, Side};
use crate::record::common::coordinates::to_top_left;
use crate::record::model::{Conventions, Record, printable};

/// The distance between neighbouring points, in SVG units.
const STEP: usize = 40;
/// The space around the outer points, which holds the coordinates.
const MARGIN: usize = 48;
const LINE_HEIGHT: usize = 24;
/// The approximate width of one letter of a caption.
const LETTER_WIDTH: usize = 9;

/// Returns the SVG of the record's final position.
pub(crate) fn write(record: &Record) -> String {
    let (game, rules) = (&record.game, record.game.rules());
    let [width, board_bottom] =
        [rules.width(), rules.height()].map(|count| (count - 1) * STEP + 2 * MARGIN);
    let captions = captions(record, width / LETTER_WIDTH);
    let height = board_bottom + captions.len() * LINE_HEIGHT + STEP / 4;
    let mut svg = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" text-anchor=\"middle\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n"
    );
    grid(&mut svg, rules);
    let tree = record.tree();
    let markup = &tree.notes().markup;
    let set_up = game.setup().iter().map(|&(point, side)| (point, side, None));
    let numbered = game.moves().iter().enumerate();
    let played = numbered
        .filter_map(|(index, turn)| Some((turn.point()?, game.mover(index), Some(index + 1))));
    for (point, side, number) in set_up.chain(played) {
        let (x, y) = centre(rules, point);
        let [fill, text_colour] = colours(Some(side));
        let _ = writeln!(
            svg,
            r#"<circle cx="{x}" cy="{y}" r="18" fill="{fill}" stroke="black" stroke-width="1.5"/>"#
        );
        if let Some(number) = number.filter(|_| markup.iter().all(|it| it.0 != point)) {
            text(
                &mut svg,
                (x, y),
                if number < 100 { 19 } else { 15 },
                text_colour,
                &number.to_string(),
            );
        }
    }
    for (point, markup) in markup {
        draw_markup(&mut svg, centre(rules, *point), game.stone(*point), markup);
    }
    for (index, caption) in captions.iter().enumerate() {
        text(
            &mut svg,
            (width / 2, board_bottom + index * LINE_HEIGHT + LINE_HEIGHT / 2),
            16,
            "black",
            caption,
        );
    }
    svg + "</svg>\n"
}

fn centre(rules: Rules, point: Point) -> (usize, usize) {
    let (column, row) = to_top_left(point, rules.height());
    (MARGIN + column * STEP, MARGIN + row * STEP)
}

/// Returns the colour of a stone, or of the paper for `None`, and the colour of text on top of it.
fn colours(stone: Option<Side>) -> [&'static str; 2] {
    if stone == Some(Side::X) { ["black", "white"] } else { ["white", "black"] }
}

/// Draws the grid and coordinates. Gomoku is drawn on intersections, and other games in cells.
fn grid(svg: &mut String, rules: Rules) {
    let boxes = usize::from(rules.win() < 5 || !Conventions::of(rules.rule()).is_like_gomoku);
    let [across, down] = [rules.width(), rules.height()].map(|count| count - 1 + boxes);
    let (start, width, height) = (MARGIN - boxes * STEP / 2, across * STEP, down * STEP);
    let columns = (0..=across).map(|index| format!("M{} {start}v{height}", start + index * STEP));
    let rows = (0..=down).map(|index| format!("M{start} {}h{width}", start + index * STEP));
    let _ =
        writeln!(svg, r#"<path d="{}" stroke="black"/>"#, String::from_iter(columns.chain(rows)));
    let _ = writeln!(
        svg,
        r#"<path d="M{start} {start}h{width}v{height}h-{width}z" fill="none" stroke="black" stroke-width="2"/>"#
    );
    if (rules.width(), rules.height(), boxes) == (15, 15, 0) {
        // The star points are drawn as a path, so that every `<circle>` is a stone.
        let dot = |(column, row)| {
            let (x, y) = centre(rules, Point::clamped(column, row));
            format!("M{x} {y}h0")
        };
        let dots = String::from_iter([(3, 3), (3, 11), (7, 7), (11, 3), (11, 11)].map(dot));
        let _ = writeln!(
            svg,
            r#"<path d="{dots}" stroke="black" stroke-width="8" stroke-linecap="round"/>"#
        );
    }
    for point in rules.points() {
        let (x, y) = centre(rules, point);
        if point.row() == 0 {
            text(svg, (x, y + 34), 15, "black", &point.letter().to_string());
        }
        if point.column() == 0 {
            text(svg, (x - 34, y), 15, "black", &(point.row() + 1).to_string());
        }
    }
}

/// Draws a label or a figure centred on `(x, y)`.
fn draw_markup(svg: &mut String, (x, y): (usize, usize), stone: Option<Side>, markup: &Markup) {
    let [background, text_colour] = colours(stone);
    // Cover the grid lines under the markup.
    let _ = writeln!(svg, r#"<path d="M{x} {y}m-12 -12h24v24h-24z" fill="{background}"/>"#);
    let shape = match markup {
        Markup::Label(label) => {
            let size = (54 / label.chars().count().max(1)).clamp(9, 19);
            return text(svg, (x, y), size, text_colour, label);
        }
        Markup::Figure(Figure::Triangle) => "m0 -11l10 17h-20z",
        Markup::Figure(Figure::Square) => "m-8 -8h16v16h-16z",
        Markup::Figure(Figure::Circle) => "m-9 0a9 9 0 1 0 18 0a9 9 0 1 0 -18 0",
        Markup::Figure(Figure::Cross) => "m-8 -8l16 16m0 -16l-16 16",
    };
    let _ = writeln!(
        svg,
        r#"<path d="M{x} {y}{shape}" fill="none" stroke="{text_colour}" stroke-width="2"/>"#
    );
}

/// Draws text centred on `(x, y)`.
fn text(svg: &mut String, (x, y): (usize, usize), size: usize, text_colour: &str, words: &str) {
    // Not every viewer centres text vertically, so set the baseline here. XML cannot represent
    // U+FFFE or U+FFFF.
    let (baseline, words) =
        (y + size * 7 / 20, printable(words).replace(['\u{fffe}', '\u{ffff}'], "?"));
    let _ = writeln!(
        svg,
        r#"<text x="{x}" y="{baseline}" font-size="{size}" fill="{text_colour}">{}</text>"#,
        escape(words)
    );
}

/// Returns the lines below the board, wrapped to `letters` characters: the players, the date and
/// result, the passes, and the last comment. Symbols are used so that no translation is needed.
fn captions(record: &Record, letters: usize) -> Vec<String> {
    let named = ["●", "○"].iter().zip(&record.names).filter(|(_, name)| !name.is_empty());
    let players = Vec::from_iter(named.map(|(stone, name)| format!("{stone} {name}")));
    let result =
        record.finish().map(|it| it.winner.map_or("½-½", |side| ["1-0", "0-1"][side.index()]));
    let facts =
        Vec::from_iter([&*record.date].into_iter().filter(|it| !it.is_empty()).chain(result));
    let moves = record.game.moves().iter().enumerate();
    let passes = moves
        .filter(|(_, turn)| **turn == Move::Pass)
        .map(|(index, _)| format!("{} pass", index + 1));
    let comment = record.tree().notes().comment.clone();
    let lines = [players.join(" – "), facts.join(", "), Vec::from_iter(passes).join(", "), comment];
    let wrapped = lines
        .iter()
        .filter(|it| !it.trim().is_empty())
        .flat_map(|it| textwrap::wrap(it.trim(), letters));
    wrapped.map(Into::into).collect()
}
