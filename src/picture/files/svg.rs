//! Draws a scene as a black-and-white SVG diagram, for printing.
//!
//! A diagram is still, so it shows the pieces and the text and figures of the marks, and leaves out
//! the cursor and the highlights. Every piece is one `<circle>`, and nothing else is.

use std::fmt::Write;

use quick_xml::escape::escape;

use crate::engine::tree::Figure;
use crate::engine::{Point, Rules, Side};
use crate::picture::mark::Mark;
use crate::picture::scene::Scene;
use crate::picture::style::{BoardStyle, is_star};
use crate::sys::printable::printable;

/// The distance between neighbouring points, in SVG units.
const STEP: usize = 40;
/// The space around the outer points, which holds the coordinates.
const MARGIN: usize = 48;
const LINE_HEIGHT: usize = 24;
/// The approximate width of one letter of a caption.
const LETTER_WIDTH: usize = 9;
/// The height of a mark that shares its box with an X or an O.
const SMALL_MARK: usize = 12;

/// Returns the content of an SVG file. The `captions` go below the board, wrapped to its width.
pub fn svg_file(scene: &Scene, style: BoardStyle, captions: &[String]) -> String {
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}", svg_element(scene, style, captions))
}

/// Returns the `<svg>` element of [`svg_file`], which a web page can hold as it is.
pub fn svg_element(scene: &Scene, style: BoardStyle, captions: &[String]) -> String {
    let rules = scene.game.rules();
    let [width, board_bottom] =
        [rules.width(), rules.height()].map(|count| (count - 1) * STEP + 2 * MARGIN);
    let captions = captions.iter().map(|it| it.trim()).filter(|it| !it.is_empty());
    let lines = Vec::from_iter(captions.flat_map(|it| textwrap::wrap(it, width / LETTER_WIDTH)));
    let height = board_bottom + lines.len() * LINE_HEIGHT + STEP / 4;
    let svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" text-anchor=\"middle\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n"
    );
    let mut diagram = Diagram { svg, rules, style };
    diagram.grid();
    diagram.coordinates();
    scene.marks.iter().for_each(|mark| diagram.clear(mark.point));
    for (point, side) in scene.pieces(rules.height() - 1) {
        diagram.piece(point, side, scene.has_caption(point));
    }
    scene.captions.iter().for_each(|(mark, side)| diagram.mark(mark, Some(*side)));
    scene.marks.iter().for_each(|mark| diagram.mark(mark, None));
    for (index, line) in lines.iter().enumerate() {
        let y = board_bottom + index * LINE_HEIGHT + LINE_HEIGHT / 2;
        diagram.text((width / 2, y), 16, "black", line);
    }
    diagram.svg + "</svg>\n"
}

/// The markup of a diagram that is being drawn.
struct Diagram {
    svg: String,
    rules: Rules,
    style: BoardStyle,
}

impl Diagram {
    fn centre(&self, point: Point) -> (usize, usize) {
        (MARGIN + point.column() * STEP, MARGIN + (self.rules.height() - 1 - point.row()) * STEP)
    }

    /// Draws the lines. Stones lie on their intersections, and other pieces in the boxes.
    fn grid(&mut self) {
        let (rules, has_boxes) = (self.rules, self.style != BoardStyle::Stones);
        let boxes = usize::from(has_boxes);
        let [across, down] = [rules.width(), rules.height()].map(|count| count - 1 + boxes);
        let (start, width, height) = (MARGIN - boxes * STEP / 2, across * STEP, down * STEP);
        let columns = (0..=across).map(|it| format!("M{} {start}v{height}", start + it * STEP));
        let rows = (0..=down).map(|it| format!("M{start} {}h{width}", start + it * STEP));
        self.stroke(&String::from_iter(columns.chain(rows)), "black", 1);
        self.stroke(&format!("M{start} {start}h{width}v{height}h-{width}z"), "black", 2);
        let stars = rules.points().filter(|&point| !has_boxes && is_star(rules, point));
        let centres = stars.map(|point| self.centre(point));
        let dots = String::from_iter(centres.map(|(x, y)| format!("M{x} {y}h0")));
        if !dots.is_empty() {
            self.stroke(&dots, "black", 8);
        }
    }

    /// Names the columns and the rows. A large board is printed at a smaller scale, so it gets
    /// larger type.
    fn coordinates(&mut self) {
        let rules = self.rules;
        let size = (rules.width().max(rules.height()) * 3 / 2).clamp(15, 21);
        for point in rules.points() {
            let (x, y) = self.centre(point);
            if point.row() == 0 {
                self.text((x, y + 34), size, "black", &self.style.column_name(point));
            }
            if point.column() == 0 {
                self.text((x - 34, y), size, "black", &(point.row() + 1).to_string());
            }
        }
    }

    /// Covers the lines on a free point, to make room for a mark.
    fn clear(&mut self, point: Point) {
        let (x, y) = self.centre(point);
        let _ = writeln!(self.svg, r#"<path d="M{x} {y}m-12 -12h24v24h-24z" fill="white"/>"#);
    }

    /// Draws a stone or a letter. A letter with a caption shrinks and moves up to make room for it.
    fn piece(&mut self, point: Point, side: Side, has_caption: bool) {
        let (x, y) = self.centre(point);
        if self.style != BoardStyle::Letters {
            let [fill, _] = colours(side);
            let paint = format!(r#"fill="{fill}" stroke="black" stroke-width="1.5""#);
            return self.circle((x, y), 18, &paint);
        }
        let (y, radius) = if has_caption { (y - 6, 9) } else { (y, 12) };
        match side {
            Side::X => {
                // The circle is invisible, and lets a program find every piece in the same way.
                self.circle((x, y), radius, r#"fill="none""#);
                self.stroke(&outline(Figure::Cross, (x, y), radius - 1), "black", 3);
            }
            Side::O => {
                self.circle((x, y), radius, r#"fill="none" stroke="black" stroke-width="3""#)
            }
        }
    }

    /// Draws a mark's figure or its whole text, on a piece of the side `under` or on a free point.
    fn mark(&mut self, mark: &Mark, under: Option<Side>) {
        let (x, y) = self.centre(mark.point);
        let (at, largest, ink) = match under {
            Some(_) if self.style == BoardStyle::Letters => ((x, y + 12), SMALL_MARK, "black"),
            Some(side) => ((x, y), STEP / 2 + 2, colours(side)[1]),
            None => ((x, y), STEP / 2 + 2, "black"),
        };
        match mark.figure {
            Some(figure) => self.stroke(&outline(figure, at, largest * 2 / 5), ink, 2),
            None => self.text(at, text_size(&mark.long).min(largest), ink, &mark.long),
        }
    }

    fn circle(&mut self, (x, y): (usize, usize), radius: usize, paint: &str) {
        let _ = writeln!(self.svg, r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#);
    }

    /// Draws a path with round ends, so that a path of no length is a dot.
    fn stroke(&mut self, path: &str, ink: &str, width: usize) {
        let pen = format!(r#"stroke="{ink}" stroke-width="{width}" stroke-linecap="round""#);
        let _ = writeln!(self.svg, r#"<path d="{path}" fill="none" {pen}/>"#);
    }

    /// Draws text centred on `(x, y)`.
    fn text(&mut self, (x, y): (usize, usize), size: usize, ink: &str, words: &str) {
        // Not every viewer centres text vertically, so the baseline is set here. XML cannot
        // represent U+FFFE or U+FFFF.
        let baseline = y + size * 7 / 20;
        let words = escape(printable(words).replace(['\u{fffe}', '\u{ffff}'], "?"));
        let _ = writeln!(
            self.svg,
            r#"<text x="{x}" y="{baseline}" font-size="{size}" fill="{ink}">{words}</text>"#
        );
    }
}

/// Returns the colour of a side's stones, and the colour of text on top of them.
fn colours(side: Side) -> [&'static str; 2] {
    match side {
        Side::X => ["black", "white"],
        Side::O => ["white", "black"],
    }
}

/// Returns the font size at which a number or a label fits on a stone, as far as it stays legible.
fn text_size(text: &str) -> usize {
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
    match text.chars().count() {
        ..=2 if is_number => 22,
        3 if is_number => 15,
        length => (54 / length.max(1)).clamp(9, 19),
    }
}

/// Returns the path of a figure that reaches about `radius` from `(x, y)`.
fn outline(figure: Figure, (x, y): (usize, usize), radius: usize) -> String {
    let (r, side) = (radius, 2 * radius);
    let shape = match figure {
        Figure::Triangle => {
            let (top, half_base) = (r * 7 / 5, r * 5 / 4);
            format!("m0 -{top}l{half_base} {}h-{}z", top + r * 3 / 4, 2 * half_base)
        }
        Figure::Square => format!("m-{r} -{r}h{side}v{side}h-{side}z"),
        Figure::Circle => format!("m-{r} 0a{r} {r} 0 1 0 {side} 0a{r} {r} 0 1 0 -{side} 0"),
        Figure::Cross => format!("m-{r} -{r}l{side} {side}m0 -{side}l-{side} {side}"),
    };
    format!("M{x} {y}{shape}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::testing::{played, point};
    use crate::engine::tree::Markup;
    use crate::engine::{Game, Rules};
    use crate::picture::mark::MarkKind;

    fn drawn(game: &Game, markup: &[(&str, Markup)]) -> String {
        let mark = |(at, it): &(&str, Markup)| Mark::of_markup(point(at), it, MarkKind::Caption);
        let marks = Mark::numbers(game).into_iter().chain(markup.iter().filter_map(mark));
        svg_element(&Scene::new(game, marks), BoardStyle::usual(game.rules()), &[])
    }

    fn texts(svg: &str) -> Vec<&str> {
        svg.lines().filter_map(|line| line.strip_suffix("</text>")?.rsplit('>').next()).collect()
    }

    #[test]
    fn a_rack_numbers_its_columns_and_has_black_and_white_discs() {
        let svg = drawn(&played(Rules::FOUR_IN_A_ROW, "d1 d2"), &[]);
        let below_the_board = svg.lines().filter(|line| line.contains(r#"y="287""#));
        let labels = Vec::from_iter(below_the_board.flat_map(texts));
        assert_eq!(labels, ["1", "2", "3", "4", "5", "6", "7"]);
        assert!(svg.contains(r#"<circle cx="168" cy="248" r="18" fill="black""#), "{svg}");
        assert!(svg.contains(r#"<circle cx="168" cy="208" r="18" fill="white""#), "{svg}");
    }

    #[test]
    fn tic_tac_toe_has_crosses_and_rings_with_their_numbers() {
        let svg = drawn(&played(Rules::default(), "a1 b2 c3"), &[]);
        let rings = svg.lines().filter(|it| it.starts_with("<circle") && it.contains("stroke"));
        let crosses = svg.matches("l16 16m0 -16l-16 16").count();
        assert_eq!((crosses, rings.count(), svg.matches("<circle").count()), (2, 1, 3));
        assert_eq!(texts(&svg)[6..], ["1", "2", "3"]);
    }

    #[test]
    fn a_long_label_stays_whole_and_a_figure_is_a_shape_in_place_of_the_number() {
        for rules in [Rules::default(), Rules::GOMOKU, Rules::FOUR_IN_A_ROW] {
            let markup = [
                ("a1", Markup::Label("最强防守".into())),
                ("b1", Markup::Figure(Figure::Square)),
                ("c3", Markup::Label("sure win".into())),
            ];
            let (game, coordinates) = (played(rules, "a1 b1"), rules.width() + rules.height());
            let svg = drawn(&game, &markup);
            assert_eq!(texts(&svg)[coordinates..], ["最强防守", "sure win"]);
            let squares = |svg: &str| svg.matches(r#"z" fill="none""#).count();
            assert_eq!(squares(&svg), squares(&drawn(&game, &[])) + 1);
        }
    }
}
