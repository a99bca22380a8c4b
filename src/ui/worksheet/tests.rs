//! Tests that a worksheet asks and answers its puzzles correctly.

use super::*;
use crate::coach::{Theme, puzzles};
use crate::engine::testing::point;
use crate::engine::{Rule, Side};

fn with_id(id: &str) -> Puzzle {
    puzzles().iter().find(|it| it.id == id).unwrap().clone()
}

/// Returns the HTML of the sheets of puzzles, and that of the answers.
fn halves(lang: Lang, puzzles: &[Puzzle]) -> (String, String) {
    let page = web_page(lang, puzzles);
    let (_, body) = page.split_once("<body>").unwrap();
    let (sheets, answers) = body.split_once(r#"<section class="answers">"#).unwrap();
    (sheets.to_owned(), answers.to_owned())
}

/// Returns the value of a numeric attribute in a line of SVG.
fn number(line: &str, name: &str) -> usize {
    line.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap().parse().unwrap()
}

#[test]
fn a_sheet_is_the_same_whatever_the_answer_and_the_theme() {
    let puzzle = with_id("206c3d1e");
    let other = Puzzle { solution: vec![point("a2"); 3], theme: Theme::Quiet, ..puzzle.clone() };
    let [sheet, other] = [puzzle, other].map(|it| halves(Lang::En, &[it]).0);
    assert_eq!(sheet, other);
    assert!(sheet.contains("1. X to move") && sheet.contains("Find a win in 2 moves"), "{sheet}");
}

#[test]
fn every_built_in_win_is_drawn_with_its_numbers_on_the_right_stones() {
    for puzzle in puzzles().iter().filter(|it| !it.theme.is_defence()) {
        let (html, rules) = (answer(Lang::En, 1, puzzle), puzzle.game.rules());
        let stones = puzzle.game.occupied().count() + puzzle.solution.len();
        assert_eq!(html.matches("<circle").count(), stones, "{}", puzzle.id);
        let texts = html.lines().filter(|line| line.starts_with("<text"));
        let numbers = Vec::from_iter(texts.skip(rules.width() + rules.height()));
        assert_eq!(numbers.len(), puzzle.solution.len());
        for (at, point) in (1..).zip(&puzzle.solution) {
            let line = numbers.iter().find(|it| it.ends_with(&format!(">{at}</text>"))).unwrap();
            let [column, from_top] = ["x", "y"].map(|name| (number(line, name) - 28) / 40);
            assert_eq!((column, rules.height() - 1 - from_top), (point.column(), point.row()));
        }
    }
}

#[test]
fn a_defence_lists_and_marks_every_move_that_holds() {
    let has_three = |it: &&Puzzle| it.theme.is_defence() && it.solution.len() == 3;
    let puzzle = puzzles().iter().find(has_three).unwrap();
    let (sheets, answers) = halves(Lang::En, std::slice::from_ref(puzzle));
    let points = Vec::from_iter(puzzle.solution.iter().map(ToString::to_string)).join(" ");
    assert!(answers.contains(&format!("What holds: {points}.")), "{answers}");
    assert!(answers.contains("The threat, with"));
    assert_eq!([&sheets, &answers].map(|it| it.matches("m0 -11l10 17h-20z").count()), [0, 3]);
}

#[test]
fn an_unproven_list_of_defences_does_not_claim_to_be_complete() {
    let (_, answers) = halves(Lang::En, &[Puzzle { theme: Theme::Slip, ..with_id("7570fec5") }]);
    assert!(answers.contains("Other moves may hold too") && !answers.contains("proven"));
}

#[test]
fn four_in_a_row_is_explained_and_answered_in_columns_and_in_the_colours_of_the_print() {
    let (sheets, answers) = halves(Lang::En, &[with_id("7570fec5"), with_id("086583f1")]);
    assert!(sheets.contains("1. White to move") && sheets.contains("2. Black to move"));
    assert_eq!(sheets.matches("Discs fall").count(), 1);
    assert!(answers.contains("What holds: column 1."), "{answers}");
    assert!(answers.contains("Solution: columns 7, 6, 6, 6, 6, 2, 2"));
    assert!(!(sheets + &answers).contains("Yellow"));
}

#[test]
fn every_trap_states_the_rule_and_says_why_the_loser_cannot_block() {
    for puzzle in puzzles().iter().filter(|it| it.theme == Theme::Trap) {
        let (rule, loser) = match (puzzle.game.rules().rule(), puzzle.side()) {
            (Rule::Renju, Side::O) => ("Black may not make a double three", "Black"),
            (Rule::Omok, Side::O) => ("Neither side may make a double three", "Black"),
            (Rule::Omok, Side::X) => ("Neither side may make a double three", "White"),
            other => panic!("{other:?}"),
        };
        let (sheets, answers) = halves(Lang::En, std::slice::from_ref(puzzle));
        let reason =
            format!("{loser} cannot block. {} is forbidden", puzzle.solution.last().unwrap());
        assert!(sheets.contains(rule));
        assert!(answers.contains(&reason), "{}", puzzle.id);
    }
}

#[test]
fn text_is_escaped() {
    assert_eq!(element("p", "<b>&"), "<p>&lt;b&gt;&amp;</p>\n");
}
