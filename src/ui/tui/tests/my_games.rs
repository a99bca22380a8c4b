//! What the list of games shows and leaves out: the record, and retries.

use std::fs;

use super::*;

/// A finished retry, as the first release stored one.
const OLD_RETRY: &str = "(;FF[4]GM[4]XB[human]XN[partial]XO[2]XV[1]XW[easy]SZ[3]XK[3]\
    RU[Freestyle]PB[Retrier]PW[easy];B[aa];W[ba];B[ab];W[bb];B[ac])";

impl Driver {
    fn stored_games(&self) -> Vec<SavedGame> {
        let entries = self.store().history().unwrap();
        entries.iter().map(|entry| self.store().peek_entry(entry).unwrap().unwrap()).collect()
    }

    pub(super) fn save_win_against(&self, level: Level) {
        let record = Record::new(played(Rules::default(), "a1 b1 a2 b2 a3"));
        let seats = Some([Player::HUMAN, Player::Level(level)]);
        self.store().save(&mut None, &SavedGame { record, seats }).unwrap();
    }
}

#[test]
fn the_record_has_only_the_levels_that_were_played_strongest_first() {
    let mut driver = Driver::new();
    driver.keys("g").wait_for("No finished game").expect_no("0-0-0");
    for level in [Level::numbered(3), Level::Master, Level::Master] {
        driver.save_win_against(level);
    }
    driver.keys("⎋g").wait_for("2-0-0").expect_no("0-0-0").expect_no("Expert");
    assert!(driver.find("2-0-0") < driver.find("1-0-0"));
}

#[test]
fn a_record_that_does_not_fit_says_how_many_levels_it_leaves_out() {
    let mut driver = Driver::new();
    Level::all().for_each(|level| driver.save_win_against(level));
    let shown = driver.resize(44, 12).keys("g").wait_for("1-0-0").text().matches("1-0-0").count();
    driver.expect(&format!("{} weaker levels", Level::all().count() - shown)).expect("1/25");
}

#[test]
fn a_retry_resumes_but_only_a_search_lists_it() {
    let mut driver = Driver::playing(Rules::default(), "a1 b2 c3 c1 b1 a3", PEOPLE);
    driver.keys("v").wait_for("Lesson 1").keys("\n");
    let retried = driver.moves();
    assert_eq!(retried, "a1 b2 c3 c1");
    let mut driver = driver.restart();
    assert_eq!(driver.moves(), retried);
    // The retry is missing from the first frame, before the search has reported.
    driver.keys(":a3\nng").expect("1/1").expect_no("Unfinished");
    driver.wait_for("/retry lists 1 retry").expect("1/1");
    driver.keys("/retry\n").wait_for("Unfinished (5)").expect("1/1").keys("r");
    assert_eq!(driver.moves(), "a1 b2 c3 c1 a3");
}

#[test]
fn a_retry_that_the_first_release_stored_is_neither_listed_nor_counted() {
    let mut driver = Driver::new();
    let folder = driver.home.path().join("games");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("20261225-054939-735.sgf"), OLD_RETRY).unwrap();
    driver.keys("g").wait_for("1 retry").wait_for("No finished game").expect("No games yet");
    driver.keys("/重试\n").wait_for("1/1").keys("dd");
    assert_eq!(driver.stored_games(), []);
}

#[test]
fn a_second_try_at_an_opening_is_a_retry_and_a_change_of_players_is_not() {
    let mut driver = Driver::starting("swap2", PEOPLE);
    driver.keys(":h8\n:h9\n:i9\n");
    let opening = driver.app.context.contest().opening().unwrap().clone();
    driver.app.context.session.set_players([Player::of(Level::Easy), Player::HUMAN]);
    assert!(driver.app.context.contest().caveats.is_partial);
    driver.app.context.play(Contest::from_opening(opening, PEOPLE));
    let retries = Vec::from_iter(driver.stored_games().iter().map(SavedGame::is_retry));
    assert_eq!(retries, [true, false]);
}

#[test]
fn each_row_names_the_winner_after_the_pieces_of_its_own_board() {
    let mut driver = Driver::new();
    for (rules, moves) in [
        (Rules::default(), "a1 b1 a2 b2 a3"),
        (Rules::GOMOKU, LOST_GOMOKU),
        (rules(7, 6, 4, Rule::Gravity), "a1 b1 a2 b2 a3 b3 a4"),
    ] {
        let saved = SavedGame { record: Record::new(played(rules, moves)), seats: Some(PEOPLE) };
        driver.store().save(&mut None, &saved).unwrap();
    }
    driver.keys("g").expect("X wins").expect("White wins").expect("Red wins").expect_no("O wins");
}

#[test]
fn a_long_result_leaves_room_for_the_names() {
    let mut driver = Driver::playing(Rules::GOMOKU, "h8 i9", AGAINST_EASY);
    driver.keys("xyg").expect("White wins (Black resigned)").expect("You v Win or block");
    assert!(driver.resize(44, 12).text().contains("Players  "));
}
