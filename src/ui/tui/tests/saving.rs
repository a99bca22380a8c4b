//! Saving and resuming, records from outside, the list of games, and settings.

use std::fs;

use super::*;

#[test]
fn the_game_its_players_and_the_settings_outlive_the_program() {
    let mut driver = Driver::playing(gomoku(Rule::Exact), "h8", PEOPLE);
    driver.keys("→\ns").click_on("Look").keys("→").click_on("English").keys("⎋");
    let mut driver = driver.restart();
    assert_eq!(*driver.game(), played(gomoku(Rule::Exact), "h8 i8"));
    assert_eq!(driver.app.context.session.players(), PEOPLE);
    driver.expect("轮到黑棋").expect_no("│");
}

#[test]
fn a_pasted_move_list_loads_and_other_text_runs_no_keys() {
    let mut driver = Driver::playing(Rules::default(), "b2", PEOPLE);
    driver.paste("n u q\n").wait_for("That text");
    assert_eq!(driver.moves(), "b2");
    driver.paste("H8, I9 j10").wait_for("move 3 of 3").keys("uu").expect("move 1 of 3");
    assert_eq!(*driver.game(), played(gomoku(Rule::Freestyle), "h8"));
    assert_eq!(driver.store().history().unwrap().len(), 2);
}

#[test]
fn an_exported_game_opens_again_and_replaces_no_file_unasked() {
    let mut driver = Driver::playing(gomoku(Rule::Renju), "h8 i9", PEOPLE);
    let path = driver.home.path().join("out.sgf");
    fs::write(&path, "mine").unwrap();
    driver.keys("e").paste(path.to_str().unwrap()).keys("\n");
    assert_eq!(fs::read_to_string(&path).unwrap(), "mine");
    driver.keys("\n").expect("Exported").keys("no").paste(path.to_str().unwrap());
    driver.keys("\n").wait_for("move 2 of 2");
    assert_eq!(*driver.game(), played(gomoku(Rule::Renju), "h8 i9"));
}

#[test]
fn a_replay_exports_the_position_on_screen_as_png_and_the_whole_game_as_gif() {
    let export = |driver: &mut Driver, name: &str| {
        let path = driver.home.path().join(name);
        driver.keys("e").paste(path.to_str().unwrap()).keys("\n").expect("Exported");
        fs::read(path).unwrap()
    };
    let playing = |moves| Driver::playing(gomoku(Rule::Freestyle), moves, PEOPLE);
    let mut replay = Driver::new();
    replay.paste("h8 i9 j10").wait_for("move 3 of 3").keys("←");
    assert!(export(&mut replay, "a.png") == export(&mut playing("h8 i9"), "a.png"));
    assert!(export(&mut replay, "a.gif") == export(&mut playing("h8 i9 j10"), "a.gif"));
}

#[test]
fn a_folder_is_no_name_to_export_to() {
    let mut driver = Driver::playing(Rules::default(), "b2", PEOPLE);
    let folder = driver.home.path().join("out");
    fs::create_dir(&folder).unwrap();
    driver.keys("e").paste(folder.to_str().unwrap()).keys("\n").expect("a directory");
    assert!(!folder.with_extension("sgf").exists());
}

#[test]
fn past_games_are_counted_replayed_resumed_and_deleted() {
    let mut driver = Driver::playing(Rules::default(), "a1 b1 a2 b2 a3", AGAINST_EASY);
    driver.keys("n\n").wait_for("X to move");
    let unfinished = driver.moves();
    driver.keys("ng").wait_for("1-0-0").expect("Unfinished (2)").expect("You v Win or block");
    driver.keys("↓\n").expect("move 5 of 5").keys("gr");
    assert_eq!(driver.moves(), unfinished);
    driver.keys("g↓d⎋").expect("X wins").keys("dd").expect_no("X wins");
    assert_eq!(driver.store().history().unwrap().len(), 1);
}

#[test]
fn a_home_that_cannot_be_written_warns_and_play_goes_on() {
    let mut driver = Driver::playing(Rules::default(), "", PEOPLE);
    fs::write(driver.home.path().join("games"), "in the way").unwrap();
    driver.keys("\n").expect("could not save").keys("→\n");
    assert_eq!(driver.moves(), "b2 c2");
    assert!(driver.app.leave().unwrap().contains("could not be saved"));
    fs::remove_file(driver.home.path().join("games")).unwrap();
    assert_eq!(driver.app.leave(), None);
    let entry = &driver.store().history().unwrap()[0];
    let saved = driver.store().peek_entry(entry).unwrap().unwrap();
    assert_eq!(saved.record.game.moves().len(), 2);
}

#[test]
fn names_from_a_record_stay_text() {
    let mut driver = Driver::new();
    driver.paste("(;SZ[3]PB[\x1b[2JAda\u{202e}];B[bb])").wait_for("?[2JAda?");
}

#[test]
fn names_are_shown_as_typed_whatever_words_they_contain() {
    let mut driver = Driver::new();
    driver.paste("(;SZ[3]PB[DRAW]PW[X wins];B[bb])").wait_for("move 1 of 1");
    driver.expect("O to move (X wins)").keys("u").expect("X to move (DRAW)");
}

#[test]
fn esc_leaves_a_record_for_the_game_that_was_on_the_table() {
    let mut driver = Driver::playing(Rules::default(), "a1 b1 a2 b2", PEOPLE);
    let game = driver.keys(":a3\nn\n").text();
    driver.paste("a1 b1").wait_for("move 2 of 2").expect("Esc back").keys("g\n").expect("Record");
    assert_eq!(driver.keys("⎋").text(), game);
    assert_eq!(driver.restart().moves(), "b2");
}

#[test]
fn esc_does_not_bring_a_deleted_game_back() {
    let mut driver = Driver::playing(Rules::default(), "b2", PEOPLE);
    driver.keys("g\ngdd⎋⎋←").expect("Record");
    assert_eq!(driver.store().history().unwrap().len(), 0);
}

#[test]
fn two_copies_count_each_others_games_in_a_series_and_say_so() {
    let mut first = Driver::playing(Rules::default(), "a1 b1 a2 b2", PEOPLE);
    let mut second = Driver::in_home(first.home.clone(), |context| context.set_up_last_board());
    first.keys(":a3\n").expect_no("Another copy");
    second.keys(":a1\n:b1\n:a2\n:b2\n:c3\n:b3\n").expect("Another copy");
    let score = |driver: &Driver| driver.app.context.session.series().score;
    assert_eq!((score(&second), first.store().series().0.unwrap().score), ([1, 0, 1], [1, 0, 1]));
    first.keys("u").expect("Another copy");
    assert_eq!((score(&first), first.store().series().0.unwrap().score), ([0, 0, 1], [0, 0, 1]));
}
