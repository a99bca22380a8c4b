//! A numbered diagram in black and white, to print.

use std::fmt::Write;

use quick_xml::escape::escape;

use super::{Record, printable, to_top_left};
use crate::engine::tree::{Figure, Markup};
use crate::engine::{Move, Point, Rules, Side};

/// From one point to the next, in the picture's units.
const STEP: usize = 40;
/// Around the outer points, for the labels.
const MARGIN: usize = 48;
const LINE_OF_TEXT: usize = 24;
/// About how wide a letter of a caption is.
const LETTER: usize = 9;

pub(super) fn write(record: &Record) -> String {
    let (game, rules) = (&record.game, record.game.rules());
    let [width, foot] =
        [rules.width(), rules.height()].map(|count| (count - 1) * STEP + 2 * MARGIN);
    let captions = captions(record, width / LETTER);
    let height = foot + captions.len() * LINE_OF_TEXT + STEP / 4;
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
        let [fill, ink] = inks(Some(side));
        let _ = writeln!(
            svg,
            r#"<circle cx="{x}" cy="{y}" r="18" fill="{fill}" stroke="black" stroke-width="1.5"/>"#
        );
        if let Some(number) = number.filter(|_| markup.iter().all(|it| it.0 != point)) {
            text(&mut svg, (x, y), if number < 100 { 19 } else { 15 }, ink, &number.to_string());
        }
    }
    for (point, markup) in markup {
        draw_markup(&mut svg, centre(rules, *point), game.stone(*point), markup);
    }
    for (index, caption) in captions.iter().enumerate() {
        text(
            &mut svg,
            (width / 2, foot + index * LINE_OF_TEXT + LINE_OF_TEXT / 2),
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

/// The colour of a stone or of the paper, and that of what is written on it.
fn inks(stone: Option<Side>) -> [&'static str; 2] {
    if stone == Some(Side::X) { ["black", "white"] } else { ["white", "black"] }
}

/// Gomoku is played on the crossings, and the smaller games in boxes.
fn grid(svg: &mut String, rules: Rules) {
    let boxes = usize::from(rules.win() < 5 || rules.has_gravity());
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
        // As a path, so that every circle is a stone.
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

fn draw_markup(svg: &mut String, (x, y): (usize, usize), stone: Option<Side>, markup: &Markup) {
    let [ground, ink] = inks(stone);
    // It clears the lines under it.
    let _ = writeln!(svg, r#"<path d="M{x} {y}m-12 -12h24v24h-24z" fill="{ground}"/>"#);
    let shape = match markup {
        Markup::Label(label) => {
            let size = (54 / label.chars().count().max(1)).clamp(9, 19);
            return text(svg, (x, y), size, ink, label);
        }
        Markup::Figure(Figure::Triangle) => "m0 -11l10 17h-20z",
        Markup::Figure(Figure::Square) => "m-8 -8h16v16h-16z",
        Markup::Figure(Figure::Circle) => "m-9 0a9 9 0 1 0 18 0a9 9 0 1 0 -18 0",
        Markup::Figure(Figure::Cross) => "m-8 -8l16 16m0 -16l-16 16",
    };
    let _ =
        writeln!(svg, r#"<path d="M{x} {y}{shape}" fill="none" stroke="{ink}" stroke-width="2"/>"#);
}

fn text(svg: &mut String, (x, y): (usize, usize), size: usize, ink: &str, words: &str) {
    // Not every program centres text upright by itself. XML has no way to write these two characters.
    let (baseline, words) =
        (y + size * 7 / 20, printable(words).replace(['\u{fffe}', '\u{ffff}'], "?"));
    let _ = writeln!(
        svg,
        r#"<text x="{x}" y="{baseline}" font-size="{size}" fill="{ink}">{}</text>"#,
        escape(words)
    );
}

/// The players, the date and the result, in signs that need no language, and what the board cannot show.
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
