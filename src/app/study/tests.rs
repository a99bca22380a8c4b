//! Tests of studies and of the position editor.

use proptest::prelude::*;
use tempfile::TempDir;

use super::words::{self, StudyCommand};
use super::*;
use crate::engine::testing::{played, point, points, rules, seeded, set_up};
use crate::engine::{Rule, Rules, SetupError, Side};
use crate::record::{Format, Overrides, list, read, write};

fn study(sgf: &str) -> (TempDir, Study) {
    let home = TempDir::new().unwrap();
    let record = read(sgf.as_bytes(), Overrides::default()).unwrap().record;
    let study = Study::new(Store::at(home.path()), record, None);
    (home, study)
}

/// Applies typed commands that are separated by commas, and stops at the first refusal.
fn typed(study: &mut Study, lines: &str) -> Result<(), StudyRefusal> {
    lines.split(", ").try_for_each(|line| match words::parse(line, study.game(), false) {
        Some(StudyCommand::Do(command)) => {
            study.apply(command).map(|error| assert!(error.is_none()))
        }
        other => panic!("{line} is {other:?}"),
    })
}

/// Returns the SGF of the most recently saved study, from just after its rules and without
/// newlines.
fn stored(study: &Study) -> String {
    let saved = study.store.peek_entry(&study.store.studies().unwrap()[0]).unwrap().unwrap();
    write(&saved.record, Format::Sgf)
        .text
        .replace('\n', "")
        .split_once("RU[Freestyle]")
        .unwrap()
        .1
        .to_owned()
}

#[test]
fn a_change_that_could_not_be_saved_is_saved_when_the_study_closes() {
    let (home, mut study) = study("(;B[hh])");
    let obstacle = home.path().join("studies");
    std::fs::write(&obstacle, "in the way").unwrap();
    assert!(study.apply(Command::Comment("late".into())).unwrap().unwrap().is_failed_save());
    std::fs::remove_file(obstacle).unwrap();
    let other = Study::new(study.store.clone(), study.record(), None);
    drop(study);
    assert_eq!(stored(&other), ";B[hh]C[late])");
}

#[test]
fn navigating_saves_nothing_and_every_change_is_saved() {
    let (_home, mut study) = study("(;RE[B+R];B[hh];W[ig])");
    typed(&mut study, "back, i9, start, go 1, comment").unwrap();
    assert!(study.store.studies().unwrap().is_empty());
    typed(&mut study, "h9, comment Why Not?\\n五, label A1 Q, mark h9, mark h9").unwrap();
    let variation = ";W[hg]C[Why Not?五]LB[ao:Q]SQ[hg]";
    assert_eq!(stored(&study), format!("RE[B+R];B[hh](;W[ig])({variation}))"));
    typed(&mut study, "promote").unwrap();
    assert_eq!(stored(&study), format!(";B[hh]({variation})(;W[ig]))"));
    typed(&mut study, "delete").unwrap();
    assert_eq!(stored(&study), "RE[B+R];B[hh];W[ig])");
    typed(&mut study, "undo, undo, undo, undo, undo, undo, redo").unwrap();
    assert_eq!(stored(&study), "RE[B+R];B[hh](;W[ig])(;W[hg]C[Why Not?五]))");
    assert_eq!(study.store.studies().unwrap().len(), 1);
}

#[test]
fn a_line_is_played_whole_or_not_at_all_and_a_mark_keeps_a_label() {
    let (_home, mut study) = study("(;B[hh])");
    assert!(typed(&mut study, "a1 a2 a1").is_err() && !study.is_saved());
    typed(&mut study, "a1 pass, label b1 B, mark b1, name My [own]").unwrap();
    assert_eq!(stored(&study), "N[My [own\\]];B[hh];W[ao];B[]LB[bo:B]TR[bo])");
    assert_eq!(Study::title_of(&study.record()).unwrap(), "My [own]");
}

#[test]
fn moves_after_a_resignation_and_answers_are_variations() {
    let (_home, mut resigned) = study("(;RE[B+R];B[hh])");
    typed(&mut resigned, "a1, a2").unwrap();
    assert_eq!(stored(&resigned), "RE[B+R];B[hh](;)(;W[ao];B[an]))");
    typed(&mut resigned, "main, end, b1").unwrap();
    assert_eq!(stored(&resigned), "RE[B+R];B[hh](;)(;W[ao];B[an])(;W[bo]))");

    let (_home, mut open) = study("(;B[hh])");
    for _ in 0..2 {
        open.apply(Command::Answer(vec![points("a1 a2"), points("b1")], "so".into())).unwrap();
    }
    assert_eq!(stored(&open), ";B[hh](;)(;W[ao]C[so];B[an])(;W[bo]C[so]))");
    typed(&mut open, "end").unwrap();
    assert_eq!(list::join(open.game().moves()), "h8 a1 a2");
}

#[test]
fn steps_reach_every_branch_even_one_that_cannot_be_played() {
    let (_home, mut study) =
        study("(;B[hh];W[ig](;B[aa];W[bb](;B[cc])(;B[dd]))(;B[hh]C[taken];W[ee]))");
    let mut after = |lines| typed(&mut study, lines).map(|()| list::join(study.game().moves()));
    assert_eq!(after("start, fork"), Ok("h8 i9".into()));
    assert_eq!(after("fork, branch"), Ok("h8 i9 a15 b14 d12".into()));
    assert_eq!(after("main, end"), Ok("h8 i9 a15 b14 c13".into()));
    assert_eq!(after("fork"), Err(StudyRefusal::NoBranch));
    assert_eq!(after("go 3, branch, next"), Ok("h8 i9".into()));
    assert_eq!(after("a1"), Err(StudyRefusal::Unplayable));
    assert_eq!(after("back, delete, end"), Ok("h8 i9 a15 b14 c13".into()));
    assert_eq!(after("h8"), Err(StudyRefusal::Illegal(IllegalMove::Taken(point("h8")))));
}

#[test]
fn a_position_from_the_editor_is_a_study_of_its_own_until_it_is_undone() {
    let (_home, mut study) = study("(;B[hh])");
    typed(&mut study, "i9").unwrap();
    study.start_from(set_up(study.game().rules(), "a1", "", Side::O));
    assert_eq!((study.store.studies().unwrap().len(), study.game().setup().len()), (2, 1));
    typed(&mut study, "undo").unwrap();
    assert_eq!(list::join(study.game().moves()), "h8 i9");
}

#[test]
fn two_numbers_under_gravity_are_not_one_column() {
    let game = Game::new(rules(14, 6, 4, Rule::Gravity));
    let play = |line| words::parse(line, &game, false);
    assert_eq!(play("12"), play("l1"));
    assert_ne!(play("1 2"), play("12"));
    assert_eq!(play("l 1"), play("l1"));
}

#[test]
fn the_editor_rotates_and_shifts_and_reports_invalid_positions() {
    let board = rules(5, 5, 3, Rule::Freestyle);
    let mut editor = Editor::new(&played(board, "a5 b5"));
    let mut after = |edit| editor.apply(edit).and_then(|()| editor.game());
    assert_eq!(after(Edit::Rotate), Ok(set_up(board, "e5", "e4", Side::X)));
    assert_eq!(after(Edit::Mirror), Ok(set_up(board, "a5", "a4", Side::X)));
    assert_eq!(after(Edit::Shift(0, 1)), Err(Impossible::OverTheEdge(point("a5"))));
    assert_eq!(after(Edit::Shift(1, 0)), Ok(set_up(board, "b5", "b4", Side::X)));
    assert!(after(Edit::Put(Some(Side::X), points("c5 d5"))).is_ok());
    assert_eq!(after(Edit::Turn(Side::X)), Err(Impossible::HasWon(Side::X)));
    assert_eq!(
        after(Edit::Put(Some(Side::O), points("c4 d4"))),
        Err(Impossible::Setup(SetupError::BothWon))
    );
    assert_eq!(after(Edit::Clear), Ok(Game::new(board)));
    assert_eq!(after(Edit::Undo), Err(Impossible::Setup(SetupError::BothWon)));

    let mut editor = Editor::new(&Game::new(Rules::FOUR_IN_A_ROW));
    editor.apply(Edit::Put(Some(Side::O), points("a2"))).unwrap();
    assert_eq!(editor.game(), Err(Impossible::Setup(SetupError::Floating(point("a2")))));
    assert_eq!(editor.doubt(), Some(Doubt::Counts([0, 1], Side::X)));
    let six = set_up(rules(9, 9, 5, Rule::Renju), "a1 b1 c1 d1 e1 f1", "", Side::O);
    assert_eq!(Editor::new(&six).doubt(), Some(Doubt::Overline(point("a1"))));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_comment_comes_back_from_the_prompt(comment in "a[n\\\\\n b]{0,8}a") {
        let line = words::to_one_line(&comment);
        prop_assert!(!line.contains('\n'));
        prop_assert_eq!(words::from_one_line(&line), comment.replace("\\\n", "\\ \n"));
    }
}

#[test]
fn the_second_process_to_change_a_study_is_warned_that_it_forked() {
    let (_home, mut first) = study("(;B[hh])");
    typed(&mut first, "i9").unwrap();
    let entry = &first.store.studies().unwrap()[0];
    let mut second = Study::open(&first.store, entry, true).unwrap().unwrap();
    typed(&mut first, "comment one").unwrap();
    let error = second.apply(Command::Comment("two".into())).unwrap();
    assert!(matches!(error, Some(StoreError::StudyForked)));
    typed(&mut second, "a1").and(typed(&mut first, "b1")).unwrap();
    assert_eq!(first.store.studies().unwrap().len(), 2);
}

#[test]
fn the_second_process_to_start_a_study_of_a_file_is_warned() {
    let (home, unsaved) = study("(;B[hh])");
    let mut record = unsaved.record();
    record.note_origin(&home.path().join("game.sgf"), Default::default(), None);
    let open = || Study::new(unsaved.store.clone(), record.clone(), None);
    let comment = |study: &mut Study| study.apply(Command::Comment("mine".into())).unwrap();
    let (mut first, mut second) = (open(), open());
    assert!(comment(&mut first).is_none());
    assert!(matches!(comment(&mut second), Some(StoreError::StudyForked)));
    // The third study was offered both earlier ones, so starting afresh needs no warning.
    let mut third = open();
    assert!(third.earlier_studies().len() == 2 && comment(&mut third).is_none());
}
