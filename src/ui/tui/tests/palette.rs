//! The command palette, and the other prompts.

use proptest::prelude::*;

use super::*;
use crate::ui::tui::commands::{self, Situation};

#[test]
fn it_lists_what_applies_with_its_key() {
    let mut driver = Driver::playing(Rules::default(), "", PEOPLE);
    driver.resize(80, 60).keys(":").expect("Enter go").expect("Esc cancel");
    driver.expect("Invite on this network  (").expect("Puzzles                 p");
    driver.expect_no("Resign").expect_no("Undo").expect_no("Review").expect_no("harder");
    driver.keys("⎋5:").expect("Resign                  x").expect("Undo").expect_no("Redo");
}

#[test]
fn enter_runs_the_best_match_in_either_language() {
    for (typed, shown) in [
        ("puzz", "rated"),
        ("习", "rated"),
        ("LESS", "The corner opening"),
        ("my g", "No games yet"),
        ("online", "inarow join"),
        ("四子", "7x6"),
        ("gomoku", "15x15"),
        ("9x9", "9x9, 5 in a row"),
        ("level 12", "Level 12"),
        ("today", "Today's puzzle"),
        ("中文", "菜单"),
    ] {
        Driver::new().keys(&format!(":{typed}\n")).wait_for(shown);
    }
}

#[test]
fn the_arrows_and_the_mouse_pick_an_entry() {
    Driver::new().keys(":gomoku↓\n").expect("9x9");
    Driver::new().keys(":ren").click_on("Tournament renju").expect("Taraguchi-10");
    Driver::new().click_on("More").keys("lev\n").expect("level ").keys("7\n").expect("Level 7");
    // With nothing typed or selected, Enter only closes the palette.
    let mut driver = Driver::playing(Rules::default(), "b2", PEOPLE);
    assert_eq!(driver.keys(":\n").expect_no("Commands").moves(), "b2");
}

#[test]
fn it_plays_a_point_or_a_row_and_a_column() {
    let mut driver = Driver::playing(gomoku(Rule::Freestyle), "", PEOPLE);
    assert_eq!(driver.keys(":h8\n:2 3\n:15,1\n:Ｊ９\n").moves(), "h8 c14 a1 j9");
    driver.keys(":16 1\n").expect("not a command").keys(":z9\n").expect("off the board");
    let mut driver = Driver::playing(Rules::default(), "", PEOPLE);
    assert_eq!(driver.keys(":2 3\n:1\n").moves(), "c2 a3");
}

#[test]
fn a_word_that_does_not_apply_runs_nothing_else() {
    let mut driver = Driver::playing(Rules::default(), "b2 a1", AGAINST_EASY);
    for word in ["harder", "now", "delete", "rematch", "leave", "resgin"] {
        driver.keys(&format!(":{word}\n"));
        assert_eq!(driver.app.context.messages.all().len(), 1, "{word}");
        assert_eq!(driver.expect("X to move").moves(), "b2 a1");
    }
    driver.keys(":40x40\n").expect("26").keys("g:h8\n").expect("No move can be played");
}

#[test]
fn it_opens_on_every_screen() {
    for screen in ["a", "v", "z", "z$", "p", "c", "i", "g", "s", "?", "\t\n", "\t↓\n", ":custom\n"]
    {
        let mut driver = Driver::playing(gomoku(Rule::Freestyle), LOST_GOMOKU, PEOPLE);
        driver.keys(screen).keys(":").expect("Commands").keys("qui").expect("Quit");
        assert!(driver.app.input(Event::Key(KeyCode::Enter.into())).is_break(), "{screen}");
    }
}

#[test]
fn a_prompt_says_what_its_keys_do_and_completes_a_file_name() {
    let mut driver = Driver::new();
    let folder = driver.home.path().join("club");
    std::fs::create_dir(&folder).unwrap();
    for (name, moves) in [("round 1.txt", "h8 h9"), ("round 2.txt", "h8 j10")] {
        std::fs::write(folder.join(name), moves).unwrap();
    }
    let start = format!("o{}", driver.home.path().join("cl").display());
    driver.keys(&start).expect("Tab complete").expect("Enter open").expect("Esc cancel");
    driver.keys("\t\t").expect("round 1.txt").expect("round 2.txt");
    driver.keys("2\t\n").until(|driver| driver.moves() == "h8 j10");
    driver.keys("onope\n").wait_for("There is no file");
    driver.resize(44, 12).keys("e").expect("Enter save").expect("Esc cancel").expect("game.sgf");
    driver.click_on("Esc cancel").expect_no("game.sgf");
}

proptest! {
    #![proptest_config(crate::engine::testing::seeded(200))]

    #[test]
    fn any_text_gives_entries_or_a_reason_and_no_control_characters(
        line in "[a-z0-9 x,习\\x1b]{0,8}|\\PC{0,6}|[0-9]{1,24}[ x][0-9]{1,24}",
    ) {
        let home = TempDir::new().unwrap();
        let session = crate::app::Session::new(Store::at(home.path()), SearchOptions::default(), None);
        use crate::ui::actions::Scope::{FullScreen, Game, Home};
        let (wording, scopes) = (crate::ui::text::Lang::En.plain(), vec![Game, Home, FullScreen]);
        let rules = Rules::GOMOKU;
        let situation = Situation { wording, session: &session, scopes, rules, is_read_by_screen: false };
        let titles = commands::entries(&line, &situation).into_iter().map(|entry| entry.title);
        for text in titles.chain([commands::guidance(&line, &situation)]) {
            prop_assert!(!text.is_empty() && !text.contains(char::is_control), "{text:?}");
        }
    }
}
