//! Tests of studies and of the position editor.

use tempfile::TempDir;

use super::*;
use crate::engine::testing::{played, point, points, rules, set_up};
use crate::engine::{Rule, Rules, SetupError, Side};
use crate::record::{Format, Overrides, read, write};

fn study(sgf: &str) -> (TempDir, Study) {
    let home = TempDir::new().unwrap();
    let record = read(sgf.as_bytes(), Overrides::default()).unwrap().record;
    let study = Study::new(Store::at(home.path()), record, None);
    (home, study)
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
fn the_editor_rotates_and_shifts_and_reports_invalid_positions() {
    let board = rules(5, 5, 3, Rule::Freestyle);
    let mut editor = Editor::new(&played(board, "a5 b5"));
    let mut after = |edit| editor.apply(edit).and_then(|()| editor.game());
    assert_eq!(after(Edit::Rotate), Ok(set_up(board, "e5", "e4", Side::X)));
    assert_eq!(after(Edit::Mirror), Ok(set_up(board, "a5", "a4", Side::X)));
    assert_eq!(after(Edit::Shift(0, 1)), Err(EditorError::OverTheEdge(point("a5"))));
    assert_eq!(after(Edit::Shift(1, 0)), Ok(set_up(board, "b5", "b4", Side::X)));
    assert!(after(Edit::Put(Some(Side::X), points("c5 d5"))).is_ok());
    assert_eq!(after(Edit::Turn(Side::X)), Err(EditorError::HasWon(Side::X)));
    assert_eq!(
        after(Edit::Put(Some(Side::O), points("c4 d4"))),
        Err(EditorError::Setup(SetupError::BothWon))
    );
    assert_eq!(after(Edit::Clear), Ok(Game::new(board)));
    assert_eq!(after(Edit::Undo), Err(EditorError::Setup(SetupError::BothWon)));

    let mut editor = Editor::new(&Game::new(Rules::FOUR_IN_A_ROW));
    editor.apply(Edit::Put(Some(Side::O), points("a2"))).unwrap();
    assert_eq!(editor.game(), Err(EditorError::Setup(SetupError::Floating(point("a2")))));
    assert_eq!(editor.warning(), Some(PositionWarning::Counts([0, 1], Side::X)));
    let six = set_up(rules(9, 9, 5, Rule::Renju), "a1 b1 c1 d1 e1 f1", "", Side::O);
    assert_eq!(Editor::new(&six).warning(), Some(PositionWarning::Overline(point("a1"))));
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
