//! Tests of studies and of the position editor.

use tempfile::TempDir;

use super::*;
use crate::engine::testing::{played, point, points, rules, set_up};
use crate::engine::{Game, Move};
use crate::engine::{Rule, Rules, SetupError, Side};
use crate::record::list;
use crate::record::{Format, Overrides, read, write};
use crate::store::{Query, SavedGame, Store, StoreError};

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

fn play(study: &mut Study, moves: &str) {
    study.apply(Command::Go(Motion::ToMove(0))).unwrap();
    study.apply(Command::Play(list::parse(moves).unwrap())).unwrap();
}

fn shown(study: &Study) -> String {
    list::join(study.game().moves())
}

#[test]
fn tried_moves_are_saved_only_after_a_note_or_on_request() {
    for keeping in [Command::Comment("good".into()), Command::Save, Command::Promote] {
        let (_home, mut study) = study("(;B[hh];W[ig])");
        play(&mut study, "h8 a1 a2");
        for command in [Command::Delete, Command::Undo] {
            study.apply(command).unwrap();
        }
        assert!(study.has_unsaved_moves() && study.store.studies().unwrap().is_empty());
        study.apply(keeping).unwrap();
        play(&mut study, "h8 b1");
        assert!(stored(&study).contains("W[ao];B[an]") && stored(&study).contains("W[bo]"));
    }
}

#[test]
fn notes_and_continuations_follow_a_position_in_any_order_and_mirror() {
    let (_home, mut study) = study("(;B[hh];W[ig];B[jh]C[Sharp]LB[kk:A];W[ki];B[aa])");
    play(&mut study, "j8 i9 h8");
    let found = study.transposed();
    assert_eq!((&*found.comments[0].1, found.comments[0].2), ("Sharp", false));
    study.apply(Command::Comment("Sharper".into())).unwrap();
    assert!(stored(&study).contains("B[jh]") && stored(&study).matches("C[Sharp").count() == 1);

    play(&mut study, "f8 g7 h8");
    let found = study.transposed();
    assert_eq!((&*found.comments[0].1, found.comments[0].2), ("Sharper", true));
    assert_eq!(found.markup.label(point("e11")), Some("A"));
    study.apply(Command::Go(Motion::By(isize::MAX))).unwrap();
    assert_eq!(shown(&study), "f8 g7 h8 e9 o1");

    play(&mut study, "h8");
    study.apply(Command::Delete).unwrap();
    play(&mut study, "j8 i9 h8");
    assert!(study.transposed().comments.is_empty(), "a deleted line gives no comments");
}

#[test]
fn a_merge_adds_what_is_missing_once_and_is_one_edit() {
    let (_home, mut study) = study("(;RE[B+R];B[hh]C[Mine];W[ig])");
    let sgf = b"(;B[hh]C[Theirs](;W[ig];B[aa]C[Odd one])(;C[note];W[hg]))";
    let other = [read(sgf, Overrides::default()).unwrap().record];
    let (added, _) = study.merge(&other);
    assert_eq!((added.moves, added.comments), (2, 3));
    let merged = stored(&study);
    assert_eq!(study.record().game.moves().len(), 2, "{merged}");
    assert!(merged.contains("C[MineTheirsnote]") && merged.contains("W[hg]"), "{merged}");
    assert_eq!(study.merge(&other).0, Default::default());
    let found = study.find_comments("ONE odd");
    study.go_to(found[0]);
    assert_eq!((found.len(), &*shown(&study)), (1, "h8 i9 a15"));
    study.apply(Command::Undo).unwrap();
    assert!(stored(&study).ends_with(";B[hh]C[Mine];W[ig])"));
}

const REPERTOIRE: &str = "(;B[hh](;W[ig];B[jh];W[aa];B[ab])(;W[hg];B[ii])(;W[ba];B[cc]))";

/// Plays one line of a drill, after a wrong first move if `misses`. Returns the line.
fn drilled_line(study: &mut Study, drill: &mut RepertoireDrill, misses: bool) -> String {
    while !drill.is_between_lines() {
        let right = study.continuations(study.position())[0];
        if misses && study.tree().depth() == 2 {
            drill.answer(study, Some(Move::Place(point("o1")))).unwrap();
            assert_eq!((&drill.state, study.tree().depth()), (&DrillState::Missed(vec![right]), 2));
        }
        drill.answer(study, Some(right)).unwrap();
    }
    let line = shown(study);
    drill.next_line(study);
    line
}

#[test]
fn a_drill_takes_each_branch_in_turn_and_a_missed_one_comes_back_first() {
    let (_home, mut study) = study(REPERTOIRE);
    let store = study.store.clone();
    let mut drill = RepertoireDrill::start(&mut study, Some(Side::X), &store).unwrap();
    let lines = [false, true, false, false].map(|it| drilled_line(&mut study, &mut drill, it));
    assert_eq!(lines, ["h8 i9 j8 a15 a14", "h8 h9 i7", "h8 h9 i7", "h8 b15 c13"]);

    study.apply(Command::Go(Motion::ToMove(0))).unwrap();
    let mut later = RepertoireDrill::start(&mut study, Some(Side::X), &store).unwrap();
    assert_eq!(drilled_line(&mut study, &mut later, false), "h8 h9 i7");
    assert!(store.studies().unwrap().is_empty());
}

#[test]
fn a_drill_needs_a_move_of_its_side() {
    let (_home, mut study) = study("(;B[hh])");
    let store = study.store.clone();
    let refusal = RepertoireDrill::start(&mut study, Some(Side::O), &store).err();
    assert_eq!((refusal, &*shown(&study)), (Some(StudyRefusal::NothingToDrill), "h8"));
}

#[test]
fn an_opponents_games_are_compared_with_the_study_in_any_orientation() {
    let (_home, mut study) = study(REPERTOIRE);
    for game in [
        "PW[Ann]RE[B+];B[hh];W[gg];B[fh];W[fg]",
        "PW[Ann]RE[B+];B[hh];W[ig];B[jh];W[jg];B[aa]",
        "PW[Ann]RE[W+];B[hh];W[hg];B[dd]",
        "PW[Anna]RE[W+];B[hh];W[ig];B[jh];W[kk]",
    ] {
        let record = read(format!("(;{game})").as_bytes(), Overrides::default()).unwrap().record;
        study.store.save(&mut None, &SavedGame::external(record)).unwrap();
    }
    let found = prepare(&study, &study.store.catalogue(&Default::default()), &Query::parse("ann"));
    assert_eq!((found.players, found.games), (vec!["Ann".to_owned()], 3));
    let mut row = |it: &Visited| {
        study.go_to(it.place);
        (shown(&study), it.is_their_move, it.results.outcomes)
    };
    let exits = Vec::from_iter(found.exits.iter().map(&mut row));
    assert_eq!(
        exits,
        [("h8 i9 j8 j9".into(), true, [0, 0, 2]), ("h8 h9 d12".into(), false, [1, 0, 0])]
    );
    assert_eq!(row(&found.worst[0]), ("h8 i9".into(), true, [0, 0, 2]));
}
