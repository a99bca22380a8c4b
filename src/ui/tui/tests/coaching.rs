//! Hints, warnings, analysis, review and puzzles.

use super::*;
use crate::coach::{Progress, Puzzle, Theme, drills, puzzles};
use crate::ui::text::{self, Lang};
use crate::ui::tui::canvas::wrap;

#[test]
fn a_hint_gives_the_idea_then_the_area_then_the_move_until_the_position_changes() {
    let mut driver = Driver::playing(Rules::default(), "a1 b2 a2", PEOPLE);
    driver.keys("t").wait_for("Hint: X threatens to win").expect_no("a3").expect("t shows where");
    driver.keys("t").expect("Look between a2 and b3").expect("t shows the move");
    assert_eq!(driver.text().matches(" ? ").count(), 3, "a3, b3 and the footer's help");
    driver.keys("t").expect("Hint: a3 blocks X's threat to win");
    driver.keys("t\n").expect_no("Hint");
    assert_eq!(driver.moves(), "a1 b2 a2 a3");
}

#[test]
fn threats_are_marked_only_when_that_is_asked_for() {
    let mut driver = Driver::playing(gomoku(Rule::Freestyle), "h8 g7 i8 g6 h10 g5", PEOPLE);
    driver.expect_no("!").keys("s→⎋").expect("White threatens an open four at the ! mark");
    assert_eq!(driver.text().matches('!').count(), 3, "g4, g8 and the sentence");
    driver.keys(":g8\n").expect("Black threatens");
}

#[test]
fn analysis_labels_each_point_of_a_solved_position_and_leaves_the_game_alone() {
    let mut driver = Driver::playing(Rules::default(), "b2", PEOPLE);
    let on_board = |driver: &mut Driver, word| {
        let board = |row: &String| row.chars().take(51).collect::<String>().matches(word).count();
        driver.draw().iter().map(board).sum::<usize>()
    };
    driver.keys("a").wait_for("Solved").expect("Best moves for O");
    driver.until(|driver| (on_board(driver, "draw"), on_board(driver, "loss")) == (4, 4));
    driver.keys(":b1\n").expect("X to move");
    driver.until(|driver| (on_board(driver, "win"), on_board(driver, "draw")) == (6, 1));
    driver.keys("\t").expect("X 1").expect("O 2").keys("uu⎋");
    assert_eq!(driver.moves(), "b2");
}

#[test]
fn analysis_of_an_open_position_shows_estimates() {
    let mut driver = Driver::playing(gomoku(Rule::Freestyle), "h8 i9", PEOPLE);
    driver.keys("a").wait_for("Estimates, at depth").wait_for("Expected:").expect("%");
}

#[test]
fn a_review_opens_on_the_losing_move_explains_it_and_offers_a_retry() {
    let mut driver = Driver::playing(Rules::default(), "a1 b2 c3 c1 b1 a3", AGAINST_EASY);
    driver.keys("v").wait_for("unblocked at move 5").expect("Well played: your move");
    driver.expect("Your b1: Blunder").expect("lets O win at once at a3").expect("Better: a3");
    driver.expect_no("O 1").keys("w").expect("O 1").keys("w").expect_no("O 1");
    driver.keys("→").expect("It wins at once").expect_no("retry").keys("\n");
    driver.expect("There is no better move").keys("←");
    driver.keys("↓").expect("O's a3 wins at once").keys("b").expect("O 2");
    driver.expect("Odd numbers: you. Even: O.");
    driver.keys("m").expect("O's c1: Blunder").keys("→\n").expect("X to move");
    assert_eq!(driver.moves(), "a1 b2 c3 c1");
    assert_eq!(driver.store().history().unwrap().len(), 2);
    driver.keys(":b1\n").expect("b1 is the same mistake").keys("u:a3\n").expect("Yes: a3");
    driver.keys("n:a3\n").expect_no("Yes");
}

#[test]
fn a_review_of_gomoku_names_the_open_three_that_was_left() {
    let mut driver = Driver::playing(gomoku(Rule::Freestyle), LOST_GOMOKU, AGAINST_EASY);
    driver.keys("v").click_on("m13").wait_for("Your m13: Blunder").expect("open three");
}

#[test]
fn a_slip_that_looks_sensible_is_given_its_due() {
    let mut driver = Driver::playing(Rules::default(), "a1 b2 c3 c1 a3 a2 b3", PEOPLE);
    driver.keys("v").wait_for("O lost the game at move 4");
    driver.expect("It makes a threat to win, but lets X");
}

#[test]
fn a_missed_win_comes_back_as_a_puzzle() {
    let mut driver = Driver::playing(Rules::default(), "a1 b2 c3 c1 a3 a2 b1 c2", AGAINST_EASY);
    driver.keys("v").wait_for("practise 1 position").keys("p").expect("A win you missed");
    driver.keys(":b3\n").wait_for("Solved!").expect("1 puzzle solved");
    let mut driver = driver.restart();
    driver.keys("p").expect("1 puzzle solved").expect_no("A win you missed");
}

#[test]
fn a_wrong_answer_is_refuted_and_costs_rating_once() {
    let mut driver = Driver::playing(Rules::default(), "a1 b2 c3 c1 a3 a2 b1 c2", AGAINST_EASY);
    let rating = |driver: &Driver| driver.store().load::<Progress>().0.rating();
    let before = rating(&driver);
    driver
        .keys("v")
        .wait_for("practise 1 position")
        .keys("p:b1\n")
        .wait_for("O answers at")
        .expect("O 1");
    let after = rating(&driver);
    driver.keys("\nv").expect("This is the solution").keys("\nttt\n").wait_for("Solved!");
    assert!(after < before && rating(&driver) == after);
}

#[test]
fn puzzles_can_be_played_through_by_their_hints() {
    let mut driver = Driver::new();
    driver.keys("p");
    for _ in 0..3 {
        while !driver.shows("Solved!") {
            driver.keys("ttt\n").until(|driver| !driver.shows("Checking")).expect_no("no win");
        }
        driver.keys("n").expect("Your move");
    }
}

#[test]
fn a_game_that_could_not_be_saved_is_not_called_free_of_mistakes() {
    let mut driver = Driver::playing(rules(4, 3, 3, Rule::Freestyle), "b2 a1 c2 a2 d2", PEOPLE);
    driver
        .keys("v")
        .wait_for("Lesson 1")
        .keys("⇥")
        .expect("X had a forced win throughout")
        .keys("←m");
    driver.expect("X had a forced win throughout").expect_no("Nobody");
}

#[test]
fn a_puzzle_under_another_rule_states_it() {
    let mut driver = Driver::new();
    let renju = puzzles()
        .iter()
        .find(|it| it.theme == Theme::Trap && it.game.rules().rule() == Rule::Renju);
    let add = |progress: &mut Progress| progress.add_own(Vec::from_iter(renju.cloned()));
    driver.store().update(add).unwrap();
    driver.keys("p").expect("Black may not make a double three");
}

#[test]
fn analysis_lists_only_the_moves_that_hold() {
    let is_gomoku_defence =
        |it: &&Puzzle| it.theme == Theme::Defend && it.game.rules() == gomoku(Rule::Freestyle);
    let puzzle = puzzles().iter().find(is_gomoku_defence).unwrap();
    let mut driver = Driver::playing(puzzle.game.rules(), &list::join(puzzle.game.moves()), PEOPLE);
    driver
        .keys("a")
        .wait_for("Every other move is proven to lose")
        .expect_no("loss")
        .expect_no("L");
    puzzle.solution.iter().for_each(|point| _ = driver.expect(&format!("│ {point} ")));
}

#[test]
fn a_review_leads_with_its_lessons_and_a_slip_becomes_a_defence_puzzle() {
    let mut driver = Driver::playing(Rules::default(), "a1 b2 c3 c1 b1 a3", AGAINST_EASY);
    driver.keys("v").wait_for("Lesson 1: move 5").expect("1: missed win");
    let mut driver = Driver::playing(Rules::default(), "a1 b2 b1 c1 a2 a3", AGAINST_EASY);
    driver
        .keys("v")
        .wait_for("practise 1 position")
        .keys("←←1")
        .expect("1: ignored a threat")
        .expect("Your a2: Blunder");
    driver.keys("p").expect("A threat you missed").keys("w").expect("if you passed");
    driver.keys(":c3\n").wait_for("c3 loses").keys(":a3\n").wait_for("Solved!");
}

#[test]
fn puzzles_are_chosen_on_the_screen_and_a_defence_says_what_it_claims() {
    let mut driver = Driver::new();
    driver.keys("p\t←↓→").expect("0 puzzles").keys("\n").expect("No puzzle fits");
    driver.keys("↑→→↓←←←←←\n").expect("find a defence").expect("renju");
    driver.keys("ttt\n").wait_for("Solved!").expect("proven to lose");
    driver.keys("\t↓↓↓↓\n").expect("Today's puzzle:");
}

#[test]
fn the_course_lists_its_progress_answers_a_wrong_move_and_ends_in_the_puzzles() {
    let mut driver = Driver::new();
    driver
        .keys("c")
        .expect("1 Win and block")
        .expect_no("1/5")
        .keys("\n")
        .expect("Three in a row wins");
    driver.keys(":b1\n").expect("b1 loses by force. O answers at c3").expect("O 1");
    driver.keys("\nttt\n").expect("Solved!").keys("\n").expect("Drill 2 of 5");
    driver.keys("⎋").expect("1/5 ■····");
    let mut driver = driver.restart();
    driver.keys("c\n").expect("Drill 2 of 5").keys("\t⇥\n").expect("Traps for both");
    for _ in 0..50 {
        let keys = if driver.shows("next drill") { "\n" } else { "ttt\n" };
        if driver.keys(keys).shows("the last chapter") {
            break;
        }
    }
    driver.expect("finished this chapter").keys("\n").expect("Puzzle");
}

#[test]
fn the_course_and_the_puzzles_open_at_the_game_that_is_played() {
    for (rule, chapter, goal) in [
        (Rule::Caro, "Blocked fives", "does not win"),
        (Rule::CaroLong, "Long lines", "or more"),
        (Rule::Omok, "No double threes", "Neither side"),
    ] {
        let mut driver = Driver::playing(gomoku(rule), "h8", PEOPLE);
        driver.keys("c").expect(chapter).keys("\n").expect(chapter).expect("Drill 1 of");
        driver.keys("⎋⎋p").expect(goal);
        assert_eq!(driver.app.screens.top().game(&driver.app.context).rules(), gomoku(rule));
    }
}

#[test]
fn every_chapter_shows_its_whole_idea_beside_each_drill_in_either_language() {
    for lang in Lang::ALL {
        let mut driver = Driver::new();
        driver.app.context.environment.locale = lang;
        driver.keys("c\n");
        for drill in drills() {
            let wording = driver.app.context.wording_for(drill.game.rules());
            let idea = text::course::idea(wording, drill.chapter);
            let last_row = wrap(&idea, 25).pop().unwrap().to_string();
            driver.expect(&last_row).keys("n");
        }
    }
}

#[test]
fn a_lesson_fits_the_screen_marks_its_points_and_leads_to_its_chapter() {
    let moves = "g9 f8 d7 f6 c7 b7 f10 e6 h8 f7 i7 j6 e11";
    let players = [Player::of(Level::numbered(3)), Player::HUMAN];
    let mut driver = Driver::playing(Rules::GOMOKU, moves, players);
    driver.keys("v").wait_for("Lesson 1: move 10").expect("Your f7: Mistake");
    driver.expect("a threat that you left unblocked").expect("Well played: your move");
    driver.expect("i7 makes it an open four").expect("Black's open three and holds out longer");
    let sign_at = |driver: &mut Driver, point| {
        String::from_iter(driver.cells_of(point).iter().map(|cell| cell.symbol()))
    };
    let better = if driver.shows("Better: i7") { "i7" } else { "e11" };
    assert!(sign_at(&mut driver, "i7").contains(['!', '★']));
    assert!(sign_at(&mut driver, better).contains('★'));
    driver.keys("c").expect("Threes and fours").expect("Drill 1").keys("⎋").expect("Lesson 1");
}

#[test]
fn insights_name_what_lost_and_lead_to_its_puzzles_and_its_chapter() {
    let mut driver = Driver::playing(Rules::default(), "a1 b2 b1 c1 a2 a3", AGAINST_EASY);
    driver.keys("i").wait_for("Work on: ignored a threat").expect("Moving first").expect("0-0-1");
    driver.keys("\n").expect("find a defence").keys("⎋").expect("Your mistakes");
    driver.keys("c").expect("Win and block").expect("Drill 1");
}

#[test]
fn a_game_without_help_is_rated_on_the_result_screen_and_in_the_insights() {
    let mut driver =
        Driver::playing(Rules::default(), "", [Player::HUMAN, Player::of(Level::numbered(1))]);
    driver.keys(":b2\n").wait_for("X to move").keys("xy").expect("Rating down");
    let mut driver = driver.restart();
    driver.keys("i").wait_for("1 game").expect("Tic-tac-toe").expect("No rated win yet");
    driver.keys("⎋n:b2\n").wait_for("X to move").keys("txy").expect("resigned").expect_no("Rating");
    assert_eq!(driver.store().ratings("").0[0].games(), 1);
}

#[test]
fn a_beginners_loss_starts_with_the_threat_that_they_ignored() {
    let moves = "h8 h6 e11 i6 b13 c12 g14 h5 k13 j3 n14 i3 n11 f11 o8 i12 o5 e10 o1 k4 l1 g3 h1 h3 \
                 d1 c8 a2 b15 a5 k3";
    let players = [Player::HUMAN, Player::of(Level::numbered(1))];
    let mut driver = Driver::playing(gomoku(Rule::Freestyle), moves, players);
    driver.keys("v").wait_for("Lesson 1").expect("1: ignored");
}
