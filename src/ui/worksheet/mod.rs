//! Lays puzzles out as one web page to print: sheets of puzzles, and then the answers.
//!
//! The page has no scripts and needs no other file. A puzzle's theme would hint at its answer, so
//! only the answers name it.

#[cfg(test)]
mod tests;

use quick_xml::escape::escape;

use crate::coach::Puzzle;
use crate::engine::tree::{Figure, Markup};
use crate::picture::{BoardStyle, Mark, MarkKind, Scene, svg_element};
use crate::ui::text::{self, Lang, Naming, Wording, say};

/// The number of puzzles on a sheet, for which the style sheet has two columns of three.
pub const PER_SHEET: usize = 6;

/// Returns the HTML of a worksheet with these puzzles, numbered from 1.
pub fn web_page(lang: Lang, puzzles: &[Puzzle]) -> String {
    let numbered = Vec::from_iter((1..).zip(puzzles));
    let sheets = numbered.chunks(PER_SHEET);
    let count = sheets.len();
    let sheets = String::from_iter((1..).zip(sheets).map(|(at, it)| sheet(lang, it, at, count)));
    format!(
        "<!DOCTYPE html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         {}<style>\n{}</style>\n</head>\n<body>\n{sheets}{}</body>\n</html>\n",
        lang.code(),
        element("title", lang.get("practice.sheet.title")),
        include_str!("style.css"),
        answers(lang, &numbered),
    )
}

/// Returns sheet number `at` of `count`. Its foot explains the puzzles' rules and how moves count.
fn sheet(lang: Lang, puzzles: &[(usize, &Puzzle)], at: usize, count: usize) -> String {
    let title = match count {
        1 => say!(lang, "practice.sheet.title"),
        _ => say!(lang, "practice.sheet.numbered", at = at, of = count),
    };
    let (title, name) = (element("h1", &title), element("p", lang.get("practice.sheet.name")));
    let questions = String::from_iter(puzzles.iter().map(|&(at, it)| question(lang, at, it)));
    let rule =
        |(_, it): &(usize, &Puzzle)| text::worksheet::rule(wording(lang, it), it.game.rules());
    let mut rules = Vec::from_iter(puzzles.iter().filter_map(rule));
    rules.sort();
    rules.dedup();
    let has_a_win = puzzles.iter().any(|(_, it)| !it.theme.is_defence());
    rules.extend(has_a_win.then(|| say!(lang, "practice.sheet.counting")));
    format!(
        "<section class=\"sheet\">\n<header>\n{title}{name}</header>\n\
         <div class=\"puzzles\">\n{questions}</div>\n<footer>\n{}</footer>\n</section>\n",
        paragraphs(&rules)
    )
}

fn question(lang: Lang, number: usize, puzzle: &Puzzle) -> String {
    let wording = wording(lang, puzzle);
    let turn = element("h2", &format!("{number}. {}", text::game::to_move(wording, puzzle.side())));
    let board = element("small", &text::game::board(lang, puzzle.game.rules()));
    let task = element("p", &text::practice::task(wording, puzzle));
    let diagram = diagram(&Scene::new(&puzzle.game, []));
    format!("<article>\n<div class=\"heading\">\n{turn}{board}</div>\n{task}{diagram}</article>\n")
}

/// Returns the answers, under a note on how to read each kind that is among them.
fn answers(lang: Lang, puzzles: &[(usize, &Puzzle)]) -> String {
    let notes = [(false, "practice.sheet.about_wins"), (true, "practice.sheet.about_defences")];
    let has = |is_defence| puzzles.iter().any(|(_, it)| it.theme.is_defence() == is_defence);
    let notes = Vec::from_iter(notes.iter().filter(|it| has(it.0)).map(|it| lang.get(it.1)));
    format!(
        "<section class=\"answers\">\n<header>\n{}</header>\n{}<div>\n{}</div>\n</section>\n",
        element("h1", lang.get("practice.sheet.answers")),
        element("p", &lang.paragraph(&notes)),
        String::from_iter(puzzles.iter().map(|&(number, it)| answer(lang, number, it))),
    )
}

fn answer(lang: Lang, number: usize, puzzle: &Puzzle) -> String {
    let theme = text::practice::theme(lang, puzzle.theme);
    let diagram = if puzzle.theme.is_defence() {
        let triangle = Markup::Figure(Figure::Triangle);
        let mark = |&point| Mark::of_markup(point, &triangle, MarkKind::Good);
        diagram(&Scene::new(&puzzle.game, puzzle.solution.iter().filter_map(mark)))
    } else {
        let mark = |(at, &point): (usize, _)| Mark::new(point, at.to_string(), MarkKind::Caption);
        diagram(&Scene::new(&puzzle.after(&puzzle.solution), (1..).zip(&puzzle.solution).map(mark)))
    };
    format!(
        "<article>\n{}{diagram}{}</article>\n",
        element("h2", &format!("{number}. {theme}")),
        paragraphs(&text::worksheet::answer(wording(lang, puzzle), puzzle)),
    )
}

fn diagram(scene: &Scene) -> String {
    let svg = svg_element(scene, BoardStyle::usual(scene.game.rules()), &[]);
    format!("<figure>\n{svg}</figure>\n")
}

/// Returns the wording that names the sides and the moves as the puzzle's diagram shows them.
fn wording(lang: Lang, puzzle: &Puzzle) -> Wording {
    Wording::new(lang, Naming::of(BoardStyle::usual(puzzle.game.rules()))).in_black_and_white()
}

fn paragraphs(texts: &[String]) -> String {
    texts.iter().map(|it| element("p", it)).collect()
}

/// Returns an element that holds plain text. All text outside the diagrams is escaped here.
fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>\n", escape(text))
}
