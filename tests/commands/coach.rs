use serde_json::json;

use crate::{Desk, joined};

/// O answers the centre on an edge, which loses.
const LOST: &str = "--moves b2a2a1c3c1b1a3 --nodes 100000 --threads 1";

#[test]
fn review_names_the_losing_move_and_a_better_one() {
    let review = Desk::new().json(&format!("review {LOST}"));
    let moves = review["moves"].as_array().unwrap();
    let is_bad = |it: &&serde_json::Value| it["verdict"] == "mistake" || it["verdict"] == "blunder";
    let [slip] = moves.iter().filter(is_bad).collect::<Vec<_>>()[..] else { panic!("{review}") };
    assert_eq!([&slip["move"], &slip["side"], &slip["proven"]], ["a2", "o", "x"]);
    assert!(["a1", "a3", "c1", "c3"].contains(&slip["better"].as_str().unwrap()));
    assert!(slip["reason"].as_str().unwrap().starts_with("lets X force a win"));
    let last = ["verdict", "better", "reason"].map(|key| &moves[6][key]);
    assert_eq!(json!(last), json!(["best", null, "wins at once"]));
    assert_eq!(
        json!([moves.len(), review["turning_point"], review["losing_move"]]),
        json!([7, 2, 2])
    );
}

#[test]
fn a_review_is_written_as_sgf_that_still_holds_the_game() {
    let desk = Desk::new();
    let ran = desk.run(&format!("review {LOST} --output review.sgf"));
    assert!(ran.out.contains("O lost the game at move 2, a2."), "{ran:?}");
    let sgf = desk.read("review.sgf");
    assert!(sgf.contains("W[ab]C[Blunder: a2") && sgf.contains("C[Better: "), "{sgf}");
    assert_eq!(sgf.matches("\n(;").count(), 4, "two branches of two lines each: {sgf}");
    assert_eq!(joined(&desk.json("show review.sgf")["moves"]), "b2 a2 a1 c3 c1 b1 a3");
    desk.run(&format!("review {LOST} --output review.sgf")).assert_fails(1, "--force");
}

#[test]
fn a_game_without_moves_has_an_empty_review() {
    assert_eq!(Desk::new().json("review --nodes 1000")["moves"], json!([]));
}

#[test]
fn a_listed_puzzle_plays_out_to_a_win() {
    let desk = Desk::new();
    let list = desk.json("puzzle --list");
    let puzzles = list["puzzles"].as_array().unwrap();
    assert_eq!(desk.run("puzzle --list").out.lines().count(), puzzles.len());
    for puzzle in puzzles.iter().step_by(50) {
        let (moves, solution) = (joined(&puzzle["moves"]), joined(&puzzle["solution"]));
        let board = format!(
            "--size {}x{} --win {} --rule {}",
            puzzle["width"], puzzle["height"], puzzle["win"], puzzle["rule"]
        );
        let start = desk.json(&format!("show {board} --moves '{moves}'"));
        let end = desk.json(&format!("show {board} --moves '{moves} {solution}'"));
        assert_eq!(end["outcome"], start["to_move"], "{puzzle}");
        assert!(puzzle["id"].is_string() && puzzle["rating"].is_u64());
    }
}

#[test]
fn the_text_gives_each_side_its_own_chances_and_names_a_missed_block() {
    let text = Desk::new().run("review --moves b2a2a1b1c3 --nodes 100000 --threads 1").out;
    for words in
        ["2 O    0%  Blunder", "Inaccuracy: b1 lets X win at once at c3", "Better: c3 blocks"]
    {
        assert!(text.contains(words), "{words} in {text}");
    }
}
