//! The menu, the list of games, the list of opponents and the custom game.

use super::*;
use crate::engine::Side;
use crate::net::shared_game::Terms;
use crate::ui::text::Lang;
use crate::ui::text::levels::BANDS;
use crate::ui::tui::setup::{NAMED_GAMES, NamedGame};

impl Driver {
    fn players(&self) -> [Player; 2] {
        self.app.context.contest().players()
    }

    /// Returns the text of the menu's rows that are in view.
    fn menu_rows(&mut self) -> Vec<String> {
        let (_, top) = self.find("(Tab)");
        let rows = self.draw().into_iter().skip(usize::from(top) + 1);
        let inside = rows.take_while(|row| row.ends_with('│'));
        let words = |row: String| list::join(row.rsplit('│').nth(1).unwrap().split_whitespace());
        inside.map(words).collect()
    }
}

#[test]
fn the_menu_has_eight_rows_and_offers_what_applies() {
    let mut driver = Driver::new();
    let choices = ["Game Tic-tac-toe ›", "Opponent Auto, level 1 ›", "Size ‹ 3x3 ›", "New game n"];
    let with = |rest: [&'static str; 3]| [&choices[..], &rest, &["More :"]].concat();
    for (width, height) in [(120, 40), (200, 55), (80, 24)] {
        driver.resize(width, height).expect("Also: Four in a row, Gomoku");
        assert_eq!(driver.menu_rows(), with(["Lessons c", "Puzzles p", "My games g"]));
    }
    driver.keys("5").wait_for("O played");
    assert_eq!(driver.menu_rows(), with(["Lessons c", "Offer a draw =", "Resign x"]));
    driver.keys("xy");
    assert_eq!(driver.menu_rows(), with(["Review the game v", "Lessons c", "My games g"]));
}

#[test]
fn every_named_game_takes_three_keys_or_two_clicks() {
    for (game, key) in NAMED_GAMES.iter().zip("123456789xym".chars()) {
        let (mut typed, mut clicked) = (Driver::new(), Driver::new());
        typed.keys("\t\n").keys(&key.to_string());
        clicked.click_on("Tic-tac-toe").click_on(&format!("{key} {}", Lang::En.get(game.name)));
        for mut driver in [typed, clicked] {
            assert_eq!(NamedGame::exactly(Terms::of(driver.app.context.contest())), Some(game));
            assert_eq!(driver.players(), [Player::HUMAN, Player::Auto]);
            driver.expect(Lang::En.get(game.name)).expect("Menu");
        }
    }
}

#[test]
fn the_list_of_games_shows_every_rule_whole_in_both_languages() {
    for (lang, keys) in [(Lang::En, "\t\n"), (Lang::Zh, ":中文\n\t\n")] {
        let rows = Driver::new().keys(keys).draw();
        let letters = |text: &str| text.replace(' ', "");
        for game in &NAMED_GAMES {
            let lines = super::super::canvas::wrap(lang.get(game.summary), 24);
            assert!(lines.len() <= 2, "{lines:?}");
            for line in lines.iter().map(|it| &**it).chain([lang.get(game.name)]) {
                assert!(rows.iter().any(|row| letters(row).contains(&letters(line))), "{line}");
            }
        }
    }
}

#[test]
fn two_people_and_a_friend_online_take_four_keys_or_two_clicks() {
    assert_eq!(Driver::new().keys("\t↓\np").players(), PEOPLE);
    assert_eq!(Driver::new().click_on("Opponent").click_on("Two people").players(), PEOPLE);
    Driver::new().keys("\t↓\ni").expect("inarow join");
    Driver::new().click_on("Opponent").click_on("Invite").expect("inarow join");
    Driver::new().keys("\t↓\nf").expect("Invitation:");
    Driver::new().click_on("Opponent").click_on("Join a").expect("Invitation:");
}

#[test]
fn the_ladder_names_every_level_once_and_has_nothing_called_easy() {
    let numbers = BANDS.iter().flat_map(|band| band.numbers.clone());
    assert!(numbers.eq(1..=Level::TOP));
    let mut driver = Driver::new();
    driver.keys("\t↓\n").expect_no("Easy").expect_no("Medium");
    driver.expect("Random moves").expect("Win or block");
    for band in &BANDS {
        driver.expect(Lang::En.get(band.name)).expect(Lang::En.get(band.about));
    }
    let opponent = |keys: &str| Driver::new().keys("\t↓\n").keys(keys).players()[1].to_string();
    let picks = ["↓\n", "↓↓→\n", "12\n", "20\n", "27\n", "r", "w", "a"].map(opponent);
    assert_eq!(picks, ["1", "5", "12", "master", "7", "random", "easy", "auto"]);
    assert_eq!(driver.click_on(" 14 ").players()[1], Player::Level(Level::numbered(14)));
    assert_eq!(driver.restart().players()[1], Player::Level(Level::numbered(14)));
}

#[test]
fn another_opponent_takes_over_a_game_under_way_and_starts_a_new_one_after_it() {
    let mut driver = Driver::playing(Rules::default(), "b2 a1", AGAINST_EASY);
    driver.keys("\t↓\n7\n").expect("Level 7 takes over");
    assert_eq!(driver.moves(), "b2 a1");
    driver.keys("xy\t↓\np");
    assert_eq!((driver.moves(), driver.players()), (String::new(), PEOPLE));
}

#[test]
fn another_game_after_a_rematch_gives_the_user_the_first_move_again() {
    let mut driver = Driver::new();
    driver.keys("5").wait_for("O played").keys("xy\n").wait_for("X played");
    assert_eq!(driver.players(), [Player::Auto, Player::HUMAN]);
    assert_eq!(driver.keys("\t\n2").players(), [Player::HUMAN, Player::Auto]);
}

#[test]
fn a_custom_game_sets_the_board_the_clock_and_the_side() {
    let mut driver = Driver::new();
    driver.keys("\t\n0→→↓→↓→↓→↓↓t7+2\n↓→").expect("O, second").keys("\n");
    let contest = driver.app.context.contest();
    assert_eq!(contest.game().rules(), rules(5, 4, 4, Rule::Exact));
    assert_eq!(contest.time_control().unwrap().to_string(), "7+2");
    assert_eq!(contest.person(), Some(contest.seat(Side::O)));
    driver.expect("Custom");
}

#[test]
fn a_custom_game_takes_a_typed_size() {
    let mut driver = Driver::new();
    driver.keys(":custom\n12\n↓27\n").expect("up to 26").keys("9\n↓5\n\n");
    assert_eq!(driver.game().rules(), rules(12, 9, 5, Rule::Freestyle));
}

#[test]
fn a_clock_has_a_row_that_leads_to_turning_it_off() {
    let mut driver = Driver::playing(Rules::default(), "", PEOPLE);
    let rows = driver.keys(":clock\n→\n\t\n2\n").menu_rows();
    assert_eq!(rows[3..], ["Clock 1+0 ›", "New game n", "Offer a draw =", "Resign x", "More :"]);
    driver.click_on("Clock").keys("←\n").expect_no("Clock");
    assert_eq!(driver.app.context.contest().time_control(), None);
}

#[test]
fn the_size_reaches_nine_by_nine_in_every_named_game() {
    for key in NAMED_GAMES.iter().map(|game| game.key) {
        let mut driver = Driver::new();
        driver.keys(&format!("\t\n{key}\t↓↓"));
        assert!((0..10).any(|_| driver.keys("→").shows("9x9")), "{key}");
    }
}

#[test]
fn leaving_a_list_or_the_form_changes_nothing() {
    let mut driver = Driver::playing(Rules::default(), "b2 a1", AGAINST_EASY);
    let before = (driver.text(), driver.app.context.settings.clone());
    driver.keys("\t\n→↓⎋\t↓\n↓↓⎋:custom\n→↓→⎋");
    assert_eq!((driver.text(), driver.app.context.settings.clone()), before);
}

#[test]
fn two_people_are_named_in_turn_and_keep_their_score() {
    let mut driver = Driver::playing(Rules::default(), "a1 b1 a2 b2", PEOPLE);
    driver.keys("1\t↓\nn").expect("First player's name").keys("Ada\nBo\n");
    driver.expect("Ada 1").expect("Bo 0");
    driver.keys("\t↓\na\t↓\n").click_on("Bo");
    assert_eq!(driver.players(), ["Ada", "Bo"].map(Player::named));
}

#[test]
fn everything_can_be_chosen_on_the_smallest_screen() {
    let mut driver = Driver::new();
    driver.resize(44, 12).expect("Game").expect("Opponent").expect("3x3");
    driver.keys("\t⇥").expect("More").keys("⇤\n⇥").expect("Custom game");
    driver.keys("\n⇥").expect("Start").keys("⎋\t↓\n⇥").expect("Win or block").keys("\n");
    assert_eq!(driver.players(), AGAINST_EASY);
    driver.keys(":⇥↑").expect("Caro-long").keys("⎋\t\n2").expect("1 2 3 4 5 6 7");
}
