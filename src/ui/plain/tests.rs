//! Tests of plain mode, as transcripts of typed and printed lines.

use std::io;

use proptest::prelude::*;

use super::input::{InputError, Meaning, parse};
use super::*;
use crate::ai::Level;
use crate::app::{SearchOptions, Session};
use crate::engine::testing::{played, point, rules, seeded};
use crate::engine::{Game, Rule, Rules};
use crate::record::Record;
use crate::referee::player::Player;
use crate::referee::{Act, Contest};
use crate::store::{SavedGame, Store};
use crate::ui::actions::Scope;
use crate::ui::text::Lang;

fn transcript(lang: Lang, second: Player, input: &[u8]) -> String {
    transcript_in(&Store::at(tempfile::tempdir().unwrap().path()), lang, second, input)
}

fn transcript_in(store: &Store, lang: Lang, second: Player, input: &[u8]) -> String {
    let session = Session::new(store.clone(), SearchOptions::default(), None);
    let keyboard = Keyboard::new(io::Cursor::new(input.to_vec()));
    let mut plain = Plain::new(
        Console { keyboard, output: Vec::new(), lang, is_quiet: false, is_at_terminal: false },
        session,
    );
    plain.run(&Contest::new(&Game::new(Rules::default()), [Player::HUMAN, second], None)).unwrap();
    String::from_utf8(plain.console.output).unwrap()
}

fn between_people(input: &str) -> String {
    transcript(Lang::En, Player::HUMAN, input.as_bytes())
}

#[test]
fn the_board_is_labelled_for_numbers_and_for_points() {
    let expected = "     1   2   3   4
   +---+---+---+---+
 1 |   |   |   | O | 2
   +---+---+---+---+
 2 | X |   |   |   | 1
   +---+---+---+---+
     a   b   c   d";
    assert_eq!(board::for_typing(&played(rules(4, 2, 3, Rule::Freestyle), "a1 d2"), &[]), expected);
}

#[test]
fn a_move_can_be_typed_in_many_ways() {
    for line in [
        "2 3",
        "2,3",
        " 2 , 3 ",
        "2\t3",
        "C2",
        "c 2",
        "２，３",
        "２\u{3000}３",
        "２、３",
        "ｃ２",
        "2\n3",
    ] {
        assert!(between_people(&format!("1\n{line}\r\n")).contains("X played c2"), "{line}");
    }
}

#[test]
fn a_line_that_cannot_be_used_says_why() {
    let game = Game::new(rules(5, 3, 3, Rule::Freestyle));
    let read = |line| parse(line, None, &game, &[Scope::Game]);
    assert_eq!(read("3 5"), Ok(Meaning::Act(Act::Place(point("e1")))));
    assert_eq!(read(""), Err(InputError::Empty));
    assert_eq!(read("4 1"), Err(InputError::NoSuchRow("4".into())));
    assert_eq!(read("-1 1"), Err(InputError::NoSuchRow("-1".into())));
    assert_eq!(read("1 0"), Err(InputError::NoSuchColumn("0".into())));
    assert_eq!(read("99999999999999999999999"), Err(InputError::NoSuchRow("9".repeat(23))));
    assert_eq!(read("a99"), Err(InputError::OffBoard));
    for line in ["hello", "1 2 3", "1.5 2", "é1"] {
        assert_eq!(read(line), Err(InputError::Other), "{line}");
    }
}

#[test]
fn a_letter_that_is_a_word_is_no_column() {
    let game = Game::new(rules(26, 6, 4, Rule::Gravity));
    let read = |line| parse(line, None, &game, &[Scope::Game, Scope::Question, Scope::Everywhere]);
    for letter in ["n", "q", "r", "t", "u", "y"] {
        assert!(matches!(read(letter), Ok(Meaning::Action(_))), "{letter}");
    }
    for (line, column) in [("d", "d1"), ("o", "o1"), ("x", "x1"), ("21", "u1"), ("u 1", "u1")] {
        assert_eq!(read(line), Ok(Meaning::Act(Act::Place(point(column)))), "{line}");
    }
}

#[test]
fn every_word_for_undo_works_in_a_game() {
    for word in ["undo", "u", "悔棋", "撤销"] {
        let output = between_people(&format!("开始\na1\n{word}\nb2\n"));
        assert!(output.contains("X played b2"), "{word}");
    }
}

#[test]
fn rematch_at_the_menu_starts_a_game() {
    assert_eq!(between_people("1\nresign\nrematch\nb2\n"), between_people("1\nresign\n1\nb2\n"));
}

#[test]
fn the_menu_returns_after_a_game() {
    let output = between_people("7\n1\na1\na1\nb1\na2\nb2\nundo\nc2\na3\n0\n1\n");
    for words in ["not on the menu", "a1 is taken", "O played c2", "X wins"] {
        assert!(output.contains(words), "{words} in {output}");
    }
    assert_eq!(output.matches("1. Play").count(), 3);
    assert!(output.ends_with("Choose 1 or 0:\n"));
}

#[test]
fn undo_at_the_menu_takes_back_the_end_of_a_game_and_nothing_else() {
    let output = between_people("undo\n1\na1\nb1\na2\nb2\na3\nundo\nc3\nb3\n");
    assert!(output.contains("X wins") && output.contains("O wins"), "{output}");
    assert_eq!(output.matches("not on the menu").count(), 1);
}

#[test]
fn a_game_is_resumed_with_its_players_and_reviewed_after_its_end() {
    let home = tempfile::tempdir().unwrap();
    let store = Store::at(home.path());
    let run = |second, input: &str| transcript_in(&store, Lang::En, second, input.as_bytes());
    let output = run(Player::named("Ada"), "resume\nreview\n1\nb2\na2\na1\nquit\n");
    assert!(output.contains("no unfinished game") && output.contains("no move to review"));
    let output = run(Player::MASTER, "resume\nc3\nc1\na3\nb1\nreview\nresume\n");
    for words in [
        "O to move (Ada)",
        "X wins",
        "Lesson 1",
        "inarow puzzle --plain starts with",
        "no unfinished game",
    ] {
        assert!(output.contains(words), "{words} in {output}");
    }
    assert_eq!(store.history().unwrap().len(), 1);
}

#[test]
fn a_resumed_game_starts_no_engine_that_only_its_file_names() {
    let home = tempfile::tempdir().unwrap();
    let (store, record) = (Store::at(home.path()), Record::new(played(Rules::default(), "b2")));
    let seats = Some([Player::HUMAN, Player::Engine("no-such-engine".into())]);
    store.save(&mut None, &SavedGame { record, seats }).unwrap();
    let output = transcript_in(&store, Lang::En, Player::HUMAN, b"resume\n");
    assert!(output.contains("O played") && !output.contains("no-such-engine"), "{output}");
}

#[test]
fn the_computer_replies_in_chinese() {
    let output = transcript(Lang::Zh, Player::of(Level::Easy), b"1\n1 1\n");
    assert!(output.contains("O 下在 b2（第 2 行，第 2 列）"), "{output}");
}

#[test]
fn the_start_of_an_overlong_line_is_not_taken_for_a_move() {
    let output = between_people(&format!("1\n1 1{}1\nb2\n", " ".repeat(100_000)));
    assert!(!output.contains("played a3") && output.contains("X played b2"));
}

#[test]
fn games_end_by_resignation_and_agreement_and_x_opens_each() {
    let input = "1\nyes\nb2\ndraw\na1\nno\nresign\n1\nDRAW\ny\n1\nb2\n";
    let output = transcript(Lang::En, Player::named("Ada"), input.as_bytes());
    let mut rest = output.as_str();
    for words in [
        "There is no offer to answer",
        "O to move (Ada)",
        "O offers a draw. Does X accept",
        "X has yet to answer",
        "X declines the draw",
        "O resigned\nX wins\n",
        "By agreement\nDraw\nScore: Human 1, Tied 1, Ada 0",
        "X played b2",
    ] {
        rest = rest.split_once(words).unwrap_or_else(|| panic!("{words} in {output}")).1;
    }
}

#[test]
fn a_dead_position_is_announced_and_takes_no_line_of_input() {
    let output = between_people("1\nb2\na1\nc3\na3\na2\nc2\nb1\nb3\nc1\n");
    assert_eq!(output.matches("No line can be completed").count(), 1);
    assert!(output.contains("X played c1 (row 3, column 3)\nDraw\n"), "{output}");
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_bytes_end_and_print_no_control_character(
        pieces in prop::collection::vec(prop_oneof![
            any::<u8>().prop_map(|byte| vec![byte]),
            "[0-4a-d ,\n\x1b-]|\n|undo\n|draw\n|resign\n".prop_map(String::into_bytes),
        ], 0..200),
    ) {
        let input = [b"1\n".to_vec(), pieces.concat()].concat();
        let output = transcript(Lang::En, Player::of(Level::Random), &input);
        prop_assert!(output.chars().all(|it| it == '\n' || !it.is_control()));
    }
}
