//! The reminders of a returning player, and where each of them leads.

use super::friends::{hosted_by, play};
use super::*;
use crate::app::today;
use crate::coach::{Progress, puzzles};
use crate::ui::tui::reminders::{ReminderLine, Reminders};

/// Returns a line's text, with one space before its key.
fn text_of(driver: &Driver, line: &ReminderLine) -> String {
    let spans = line.spans(driver.app.context.palette());
    list::join(spans.iter().map(|span| span.content.trim()))
}

/// Polls until the reminders have been read, and returns their lines for a narrow side panel.
fn read(driver: &Driver, reminders: &mut Reminders) -> Vec<ReminderLine> {
    loop {
        reminders.poll(&driver.app.context);
        match reminders.lines(driver.app.context.lang(), 25) {
            lines if lines.is_empty() => driver.woken.recv_timeout(PATIENCE).unwrap(),
            lines => return lines,
        }
    }
}

/// Reads the reminders, checks that their lines are `expected`, and follows the line `index`.
fn follow(driver: &mut Driver, expected: &[&str], index: usize) {
    let mut reminders = Reminders::load(&driver.app.context);
    let lines = read(driver, &mut reminders);
    assert_eq!(Vec::from_iter(lines.iter().map(|line| text_of(driver, line))), expected);
    reminders.open(&lines[index], &mut driver.app.context);
    driver.app.poll();
}

#[test]
fn the_lines_lead_to_todays_puzzle_and_to_the_due_puzzles() {
    let mut driver = Driver::new();
    let failed = puzzles().iter().find(|puzzle| puzzle.game.rules().width() == 9).unwrap();
    let yesterday = today().yesterday().unwrap();
    driver.store().update(|it: &mut Progress| _ = it.record(failed, false, yesterday)).unwrap();
    let expected = ["Today's puzzle p", "1 puzzle due p"];
    follow(&mut driver, &expected, 0);
    driver.expect("Today's puzzle").expect("15x15").keys("⎋");
    follow(&mut driver, &expected, 1);
    driver.expect("9x9");
}

#[test]
fn the_lines_are_read_again_when_the_game_comes_back_into_view() {
    let mut driver = Driver::playing(Rules::default(), "a1 b1 a2 b2 a3", PEOPLE).restart();
    let mut reminders = Reminders::load(&driver.app.context);
    assert_eq!(text_of(&driver, &read(&driver, &mut reminders)[0]), "Today's puzzle p");
    reminders.poll(&driver.keys("g").app.context);
    let solve = |it: &mut Progress| _ = it.record(crate::coach::daily(today()), true, today());
    driver.store().update(solve).unwrap();
    driver.keys("⎋");
    assert_eq!(text_of(&driver, &read(&driver, &mut reminders)[0]), "Puzzle streak: 1 day p");
}

#[test]
fn the_line_about_a_friend_resumes_the_game_on_either_side() {
    let (mut ada, mut bob) = hosted_by(Driver::new());
    play(&mut ada, &mut bob, "b2 a1");
    let (mut ada, mut bob) = (ada.restart(), bob.restart());
    follow(&mut ada, &["Resume game with Bob g", "Today's puzzle p"], 0);
    assert_eq!(
        (ada.moves().as_str(), ada.app.context.session.network().is_some()),
        ("b2 a1", true)
    );
    follow(&mut bob, &["Resume game with Ada g", "Today's puzzle p"], 0);
    bob.expect("127.0.0.1");
}
