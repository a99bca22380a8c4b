//! The study, its editor and explorer, and the lists that lead to them.

use super::*;

const TREE: &str = "(;PB[Ada];B[hh]C[First words]LB[aa:Q](;W[ig];B[gg])(;W[hg]C[Direct])(;W[hh]))";

fn studying(sgf: &str) -> Driver {
    let mut driver = Driver::new();
    driver.app.context.session.local.computer.options.limits.nodes = Some(500);
    driver.paste(sgf).wait_for("15x15").keys("z").expect("Study:");
    driver
}

fn shown(driver: &mut Driver) -> String {
    list::join(driver.app.screens.top().game(&driver.app.context).moves())
}

#[test]
fn a_study_opens_from_a_game_a_review_and_a_puzzle_and_leaves_the_game_alone() {
    let mut driver = Driver::playing(gomoku(Rule::Freestyle), LOST_GOMOKU, PEOPLE);
    driver.app.context.session.local.computer.options.limits.nodes = Some(500);
    driver
        .keys("z←←:a1\n")
        .expect("Not saved yet")
        .keys(":save\n")
        .expect("Saved as a study")
        .keys("⎋")
        .expect("White wins");
    assert_eq!(driver.moves(), LOST_GOMOKU);
    driver
        .keys("v")
        .wait_for("Lesson 1")
        .keys("z")
        .expect("Study:")
        .expect_no("; writes a comment");
    driver.keys("⎋⎋pz").expect("Study:");
}

#[test]
fn branches_are_reached_by_key_and_click_and_show_on_the_board() {
    let mut driver = studying(TREE);
    driver.expect("1/3 h9 (h8)").keys("<").expect("First words").expect("◇──◆").expect("15 Q");
    driver.keys("]").expect("Direct").keys("]").expect("cannot be played");
    assert_eq!(shown(&mut driver), "h8");
    driver.click_on("i9").keys("⇥");
    assert_eq!(shown(&mut driver), "h8 i9 g9");
    driver.expect(" 3)").keys("#").expect_no(" 3)").click_on("start").expect("Ada v ?");
}

#[test]
fn edits_are_saved_listed_and_undone() {
    let mut driver = studying(TREE);
    driver
        .keys("↑\n;Hello There\n→*")
        .expect("△")
        .keys("@XY\n")
        .expect("XY")
        .keys("uu")
        .expect_no("△");
    let mut driver = driver.restart();
    driver.keys("g\t").expect("Ada v").keys("\n").expect("Hello There");
    assert_eq!(shown(&mut driver), "h8 i9 g9 g10");
    driver
        .keys("d")
        .expect("Deleted")
        .keys("u")
        .expect("4. g10")
        .keys("g")
        .expect("1/1")
        .keys("dd")
        .expect("No studies");
}

#[test]
fn an_answer_goes_into_the_tree_and_none_is_said_only_when_proven() {
    let mut driver = studying("g1 h8 h1 i9 a15 j8 o15 i7 i1");
    driver
        .keys("f")
        .wait_for("None: it is proven")
        .keys("w")
        .wait_for("threats: f1 j1")
        .expect("f1*");
    driver.keys(":o1\nf").wait_for("Black has a win by fours").keys("⇥").expect("Black wins");
    driver.keys(":go 4\n!").wait_for("None found");
}

#[test]
fn a_position_is_set_up_copied_and_played_on_from() {
    let mut driver = Driver::new();
    driver.keys("z$\n←\n→→\n↑\n\n←\n\n←\n\n").expect("Both sides have").keys("$").expect("Editor:");
    driver.keys("d↓d⎋").expect("Study:").keys("\tcopy").click_on("Copy the position");
    let copied = driver.app.screens.clipboard.take().unwrap();
    assert_eq!(copied, "3x3, 3 in a row\n 3 . o o\n 2 . x x\n 1 . . .\n   a b c\nX to move");
    driver.keys("n3\n").expect("X to move").keys(":a2\n").expect("X wins");
    assert_eq!(driver.app.context.contest().players()[1].to_string(), "3");
    driver.paste(&copied).wait_for("Record:");
    assert_eq!(driver.game().setup().len(), 4);
}

#[test]
fn a_file_of_several_games_is_listed_imported_searched_and_explored() {
    let mut driver = Driver::new();
    let file = driver.home.path().join("two.sgf");
    let games =
        "(;PB[Ada]PW[Bo]DT[2001-02-03]RE[B+];B[hh];W[hg])(;PB[Cy]DT[1999]RE[W+];B[hh];W[gh])";
    std::fs::write(&file, games).unwrap();
    driver.keys("o").paste(&file.to_string_lossy()).keys("\n").wait_for("one of 2 games");
    driver.keys("&").wait_for("Imported 2 games").keys("⇤").wait_for("2001-02-03").expect("1999");
    driver.keys("/cy lost\n").wait_for("1/1").keys("z←%").wait_for("h9       2   50%  1-0-1");
    driver.click_on("50%  1-0-1").wait_for("1/2").keys("\n").expect("Study:");
    assert_eq!(shown(&mut driver), "h8 h9");
    driver.keys("⎋⎋:explore ada as black 2001\n").wait_for("h9       1    0%");
    driver.keys(":explore ada as white\n").wait_for("No game that matches");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), games);
}

#[test]
fn a_pasted_game_keeps_its_own_date() {
    let mut driver = studying("(;DT[1987-06-05];B[hh])");
    driver.keys("⎋g").wait_for("1987-06-05");
}

#[test]
fn numbers_are_a_setting_in_play() {
    let mut driver = Driver::playing(gomoku(Rule::Freestyle), "h8 i8 j8", PEOPLE);
    driver.expect_no(" 2─ 3").keys("#");
    driver.restart().expect(" 2─ 3");
}

#[test]
fn reopening_a_file_offers_the_notes_on_it() {
    let mut driver = Driver::new();
    let file = driver.home.path().join("tree.sgf");
    std::fs::write(&file, TREE).unwrap();
    let open = |driver: &mut Driver| {
        driver.keys("o").paste(&file.to_string_lossy()).keys("\n");
    };
    open(&mut driver);
    driver.wait_for("Enter play on").expect_no("You have notes").keys("z;Yesterday\n");
    let mut driver = driver.restart();
    open(&mut driver);
    driver.wait_for("You have notes").keys("z").expect("tree.sgf").keys("↓\n");
    driver.expect("Study:").expect_no("Yesterday");
    open(&mut driver);
    driver.wait_for("You have notes").keys("\n").expect("Yesterday").keys(";, too\n");
    assert_eq!(driver.store().studies().unwrap().len(), 1);
}

#[test]
fn a_game_picked_from_a_collection_is_exported_to_its_place_there() {
    let mut driver = studying(TREE);
    let file = driver.home.path().join("two.sgf");
    std::fs::write(&file, "(;PB[Ada];B[aa])(;PB[Cy];B[bb])").unwrap();
    driver.keys("o").paste(&file.to_string_lossy()).keys("\n").wait_for("one of 2 games");
    driver.keys("↓\n;Mine\ne").paste(&file.to_string_lossy()).keys("\n\n").expect("Exported");
    let text = std::fs::read_to_string(&file).unwrap();
    assert!(text.contains(";B[aa])\n(;") && text.ends_with(";B[bb]C[Mine])\n"), "{text}");
}

#[test]
fn a_large_study_is_listed_once_it_has_been_read_in_the_background() {
    let mut driver = Driver::new();
    let sgf = format!("(;PB[Ada]C[{}];B[hh](;W[aa])(;W[bb]))", "x".repeat(1 << 20));
    let record = crate::record::read(sgf.as_bytes(), Default::default()).unwrap().record;
    driver.store().save_study(&mut None, record).unwrap();
    driver.keys("g\t").wait_for("Ada v").expect(" 3");
}

#[test]
fn a_replay_opens_plain_and_has_every_tool() {
    let mut driver = Driver::new();
    driver
        .paste("h8 i9 j7 h9")
        .wait_for("move 4 of 4")
        .expect_no("Best moves")
        .expect_no("Comment");
    driver.keys(":lines 10\n").wait_for("Estimates").expect("Analysis:");
    assert_eq!(driver.draw().iter().filter(|row| row.contains("% ")).count(), 10);
    driver
        .keys(":exclude j9\n")
        .expect("Without j9")
        .keys(":even\n")
        .expect("Even moves for Black");
    driver.keys(":a1\n").expect("5. a1").keys("⎋").expect("move 4 of 4").expect_no("Even moves");
    assert!(driver.store().studies().unwrap().is_empty());
    driver.keys(";Mine\n").expect("Saved as a study").expect("Study:");
    assert_eq!(driver.restart().app.context.settings.lines, 10);
}

#[test]
fn the_replay_is_whole_again_after_moves_were_tried() {
    let mut driver = Driver::new();
    driver.paste("h8 i9 j7 h9").wait_for("move 4 of 4");
    driver
        .keys(
            "a:b2
",
        )
        .expect("5. b2")
        .keys(
            ":go 2
:a1
",
        )
        .expect("3. a1");
    driver.keys("⎋").expect("move 4 of 4").expect_no("b2").expect_no("a1").keys("←←⇥");
    assert_eq!(shown(&mut driver), "h8 i9 j7 h9");
    driver
        .keys(
            "←←z:a1
;Mine
⎋",
        )
        .expect("move 2 of 4")
        .keys("⇥");
    assert_eq!(shown(&mut driver), "h8 i9 j7 h9");
    driver
        .keys(
            ":lines many
",
        )
        .expect("lines N");
}

#[test]
fn a_proven_loss_shows_on_the_board_and_in_the_list_after_a_restart() {
    let mut driver = studying("h8 a1 i8 a3 j8 c1");
    driver.keys("a").wait_for("within 2").keys("←").wait_for("6. c1 L");
    let mut driver = driver.restart();
    driver.paste("j8 a3 h8 a1 i8 c1").wait_for("1. j8").expect("6. c1 L").keys("←").expect("L──┴");
}

#[test]
fn a_study_is_drilled_without_showing_its_moves() {
    let mut driver = studying(TREE);
    driver.keys(":drill black\n").expect("from memory").expect_no("◆").expect_no("h8");
    driver.keys(":a1\n").expect("The study plays h8").keys(":h8\n").expect("2. i9");
    driver
        .keys(":g9\n")
        .expect("This line is done")
        .keys("\n:h8\n:g9\n")
        .expect("Every line is done");
    driver.keys("⎋").expect("Study:");
}
