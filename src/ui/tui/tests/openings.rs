//! Opening rules, named openings and passes.

use super::*;
use crate::engine::opening::Start;

const TO_OPENING: &str = "\t\n0↓↓↓↓";

impl Driver {
    pub(super) fn starting(start: &str, players: [Player; 2]) -> Driver {
        let (rules, start) = (gomoku(Rule::Renju), Start::from_name(start));
        Driver::in_home(Arc::new(TempDir::new().unwrap()), |context| {
            context.session.local.computer.options.limits.nodes = Some(5_000);
            context.remember_game(rules, start, &players, None);
            context.play(Contest::starting(rules, start, players, None));
        })
    }

    pub(super) fn words(&mut self, words: &str) -> &mut Driver {
        words.split(' ').fold(self, |driver, word| driver.keys(&format!(":{word}\n")))
    }
}

fn named() -> [Player; 2] {
    ["Ada", "Bo"].map(Player::named)
}

#[test]
fn the_menu_offers_both_tournament_games_and_remembers_them() {
    let mut driver = Driver::new();
    driver.keys("\t\n8").expect("Tournament gomoku").expect("Swap2");
    driver.keys(":custom\n").expect("Opener").keys("⎋\t\n7").expect("Tournament renju");
    driver.expect("You must place stone 1 (Black) on the centre.");
    driver.restart().expect("15x15, renju").expect("on the centre");
}

#[test]
fn a_choice_is_made_by_its_number_the_arrows_a_click_or_a_word() {
    for keys in ["1", "↓\n", "↑↑↑\n", ":swap\n", ":black\n", ""] {
        let mut driver = Driver::starting("swap2", named());
        driver.words("h8 i9").expect("Ada must place stone 3 (Black) anywhere.").words("h9");
        driver
            .expect("Bo must choose a colour.")
            .keys("\n")
            .expect("first choose swap / stay / add");
        if keys.is_empty() {
            driver.click_on("Swap: take Black")
        } else {
            driver.keys(keys)
        };
        driver.expect("Bo took Black.").expect("White to move (Ada)").expect("Black: Bo");
        driver.keys("u").expect("Black: Ada").keys("u").expect("Ada must place stone 3");
    }
}

#[test]
fn offers_are_lettered_and_a_killed_game_resumes_among_them() {
    let mut driver = Driver::starting("soosyrv8", named());
    driver.words("h8 j8").expect("j8 is too far out").words("h9 h10 swap h7").click_on("[3]");
    driver
        .expect("Ada asked for 3 offers.")
        .words("stay g8 i8")
        .expect("i8 makes the same shape as g8");
    let mut driver = Driver::in_home(driver.home.clone(), Context::resume_or_start);
    driver
        .expect("Bo must offer fifth move 2 of 3.")
        .words("g9 a1")
        .expect("White to move")
        .expect("A=g8 B=g9 C=a1");
    assert!(driver.draw().iter().any(|row| row.contains(" 1[C]")), "{}", driver.text());
    driver
        .words("b2")
        .expect("b2 is not one of the offers")
        .words("c")
        .expect("White to move (Ada)");
    assert_eq!(driver.moves(), "h8 h9 h10 h7 a1");
    driver.expect("D1 Kansei").keys("xy").expect("Black wins (Bo)").keys("g").wait_for("Bo v Ada");
    driver.expect("D1 Kansei").keys("⎋\n").expect("Bo must place stone 1").expect("Black: Bo");
}

#[test]
fn the_square_is_shaded_without_colour_too() {
    let mut driver = Driver::starting("taraguchi10", named());
    driver.app.context.settings.colour = false;
    assert_eq!(driver.words("h8 stay").text().matches('░').count(), 8);
}

#[test]
fn against_the_computer_undo_goes_back_to_ones_own_step_and_the_score_follows_the_person() {
    let mut driver = Driver::starting("swap2", [Player::HUMAN, Player::MASTER]);
    driver.words("h8 a1 h9").wait_for("Master took Black.").expect("You are White.");
    driver.keys("u").expect("You must place stone 3").keys("r").expect("White to move (you)");
    driver.keys("xy").expect("Black wins (Master)").expect("Lost 1");
    driver.keys("\n").wait_for("You must choose a colour.");
    assert_eq!(driver.game().moves().len(), 3);
}

#[test]
fn the_coach_hints_at_a_choice_and_judges_it() {
    let mut driver = Driver::starting("swap2", named());
    driver.words("h8 a1 h9").keys("t").wait_for("take Black: it is better here");
    driver
        .words("stay h10")
        .keys("v")
        .wait_for("taking White at move 3")
        .expect("Better: taking Black");
    driver
        .expect("White's choice")
        .expect_no("No mistake")
        .keys("←")
        .expect("1 mistake")
        .keys("→\n")
        .expect("Choose again")
        .keys("1");
    driver.expect("Bo took Black.");
}

#[test]
fn a_named_opening_is_practised_with_either_colour() {
    let mut driver = Driver::new();
    driver.keys(TO_OPENING).keys("tnonsense\n").expect("An opening is").keys("花月\n\n");
    driver.expect("15x15, renju").expect("D4 Kagetsu").until(|it| it.game().moves().len() == 4);
    driver.expect("Black to move (you)").keys("u").expect("Nothing to undo");
    let mut driver = driver.restart();
    driver.keys("xy\n").expect("White to move (you)");
    assert_eq!((driver.moves(), driver.app.context.session.file()), ("h8 h9 i9".into(), None));
}

#[test]
fn under_renju_two_passes_are_a_draw() {
    let mut driver = Driver::starting("", PEOPLE);
    driver.keys("\n_").expect("White passed").expect("A pass (_) in reply").words("pass");
    driver.expect("Draw").expect("By agreement").keys("u").expect("Black to move");
    Driver::new().keys("_").expect("Only renju allows a pass");
}

#[test]
fn no_step_panics_or_loses_its_buttons_at_any_size_in_either_language() {
    for language in ["en", "zh"] {
        let mut driver = Driver::starting("soosyrv8", named());
        driver.app.context.settings.language = Some(language.into());
        for word in "h8 h9 i9 stay g7 2 swap a1 a2 a".split(' ') {
            driver.words(word);
            for (columns, rows) in [(200, 55), (44, 12), (44, 13), (60, 16), (80, 24)] {
                let has_buttons = driver.resize(columns, rows).text().contains("[2]");
                assert_eq!(has_buttons, ["i9", "g7", "2"].contains(&word), "{}", driver.text());
            }
        }
    }
}
