//! Tests of typed lines in a study, from the words to what is saved.

use proptest::prelude::*;
use tempfile::TempDir;

use crate::app::study::{Command, Edit, Motion, Study, StudyRefusal};
use crate::engine::testing::{point, points, rules, seeded, set_up};
use crate::engine::{Game, IllegalMove, Move, Rule, Side};
use crate::record::{Format, Overrides, list, read, write};
use crate::store::{Store, StoreError};
use crate::ui::actions::study::{StudyCommand, from_one_line, parse, to_one_line, usage};

fn store(home: &TempDir) -> Store {
    Store::at(home.path())
}

fn study(sgf: &str) -> (TempDir, Study) {
    let home = TempDir::new().unwrap();
    let record = read(sgf.as_bytes(), Overrides::default()).unwrap().record;
    let study = Study::new(store(&home), record, None);
    (home, study)
}

/// Applies typed commands that are separated by commas, and stops at the first refusal.
fn typed(study: &mut Study, lines: &str) -> Result<(), StudyRefusal> {
    lines.split(", ").try_for_each(|line| match parse(line, study.game(), false) {
        Some(StudyCommand::Do(command)) => {
            study.apply(command).map(|error| assert!(error.is_none()))
        }
        other => panic!("{line} is {other:?}"),
    })
}

/// Returns the SGF of the most recently saved study, from just after its rules and in one line.
fn stored(home: &TempDir) -> String {
    let store = store(home);
    let saved = store.peek_entry(&store.studies().unwrap()[0]).unwrap().unwrap();
    let sgf = write(&saved.record, Format::Sgf).text.replace('\n', "");
    sgf.split_once("RU[Freestyle]").unwrap().1.to_owned()
}

#[test]
fn navigating_saves_nothing_and_every_change_is_saved() {
    let (home, mut study) = study("(;RE[B+R];B[hh];W[ig])");
    typed(&mut study, "back, i9, start, go 1, comment").unwrap();
    assert!(store(&home).studies().unwrap().is_empty());
    typed(&mut study, "h9, comment Why Not?\\n五, label A1 Q, mark h9, mark h9").unwrap();
    let variation = ";W[hg]C[Why Not?五]LB[ao:Q]SQ[hg]";
    assert_eq!(stored(&home), format!("RE[B+R];B[hh](;W[ig])({variation}))"));
    typed(&mut study, "promote").unwrap();
    assert_eq!(stored(&home), format!(";B[hh]({variation})(;W[ig]))"));
    typed(&mut study, "delete").unwrap();
    assert_eq!(stored(&home), "RE[B+R];B[hh];W[ig])");
    typed(&mut study, "undo, undo, undo, undo, undo, undo, redo").unwrap();
    assert_eq!(stored(&home), "RE[B+R];B[hh](;W[ig])(;W[hg]C[Why Not?五]))");
    assert_eq!(store(&home).studies().unwrap().len(), 1);
}

#[test]
fn a_line_is_played_whole_or_not_at_all_and_a_mark_keeps_a_label() {
    let (home, mut study) = study("(;B[hh])");
    assert!(typed(&mut study, "a1 a2 a1").is_err() && !study.is_saved());
    typed(&mut study, "a1 pass, label b1 B, mark b1, name My [own]").unwrap();
    assert_eq!(stored(&home), "N[My [own\\]];B[hh];W[ao];B[]LB[bo:B]TR[bo])");
    assert_eq!(Study::title_of(&study.record()).unwrap(), "My [own]");
}

#[test]
fn moves_after_a_resignation_and_answers_are_variations() {
    let (home, mut resigned) = study("(;RE[B+R];B[hh])");
    typed(&mut resigned, "save, a1, a2").unwrap();
    assert_eq!(stored(&home), "RE[B+R];B[hh](;)(;W[ao];B[an]))");
    typed(&mut resigned, "main, end, b1").unwrap();
    assert_eq!(stored(&home), "RE[B+R];B[hh](;)(;W[ao];B[an])(;W[bo]))");

    let (home, mut open) = study("(;B[hh])");
    typed(&mut open, "save").unwrap();
    for _ in 0..2 {
        open.apply(Command::Answer(vec![points("a1 a2"), points("b1")], "so".into())).unwrap();
    }
    assert_eq!(stored(&home), ";B[hh](;)(;W[ao]C[so];B[an])(;W[bo]C[so]))");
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
    let (home, mut study) = study("(;B[hh])");
    typed(&mut study, "i9, save").unwrap();
    study.start_from(set_up(study.game().rules(), "a1", "", Side::O));
    assert_eq!((store(&home).studies().unwrap().len(), study.game().setup().len()), (2, 1));
    typed(&mut study, "undo").unwrap();
    assert_eq!(list::join(study.game().moves()), "h8 i9");
}

#[test]
fn the_second_process_to_change_a_study_is_warned_that_it_forked() {
    let (home, mut first) = study("(;B[hh])");
    typed(&mut first, "i9, save").unwrap();
    let entry = &store(&home).studies().unwrap()[0];
    let mut second = Study::open(&store(&home), entry, true).unwrap().unwrap();
    typed(&mut first, "comment one").unwrap();
    let error = second.apply(Command::Comment("two".into())).unwrap();
    assert!(matches!(error, Some(StoreError::StudyForked)));
    typed(&mut second, "a1").and(typed(&mut first, "b1")).unwrap();
    assert_eq!(store(&home).studies().unwrap().len(), 2);
}

#[test]
fn two_numbers_under_gravity_are_not_one_column() {
    let game = Game::new(rules(14, 6, 4, Rule::Gravity));
    let play = |line| parse(line, &game, false);
    assert_eq!(play("12"), play("l1"));
    assert_ne!(play("1 2"), play("12"));
    assert_eq!(play("l 1"), play("l1"));
}

#[test]
fn a_list_of_columns_plays_on_from_the_position() {
    let mut game = Game::new(rules(7, 6, 4, Rule::Gravity));
    game.play(point("d1")).unwrap();
    let moves = Vec::from_iter(points("d2 e1 e2").into_iter().map(Move::Place));
    for line in ["4 5 5", "455", "d, e, e", "４５５"] {
        let expected = StudyCommand::Do(Command::Play(moves.clone()));
        assert_eq!(parse(line, &game, false), Some(expected), "{line}");
    }
    assert_eq!(parse("bad", &game, false), None);
}

#[test]
fn a_known_word_has_a_usage() {
    for (line, form) in
        [("lines many", "lines N"), ("Prepare", "prepare NAME"), ("delete h8", "delete")]
    {
        assert_eq!(usage(line, false).as_deref(), Some(form));
    }
    assert_eq!(usage("nonsense", false), None);
}

#[test]
fn arguments_are_parsed_in_either_language() {
    let game = Game::new(rules(15, 15, 5, Rule::Renju));
    let command = |line| parse(line, &game, false);
    assert_eq!(command("后退 ３"), Some(StudyCommand::Do(Command::Go(Motion::By(-3)))));
    assert_eq!(command("EXPORT My Game.sgf"), Some(StudyCommand::Export("My Game.sgf".into())));
    let moves = vec![Move::Pass, Move::Place(point("h8"))];
    assert_eq!(command("pass h8"), Some(StudyCommand::Do(Command::Play(moves))));
    for line in ["delete h8", "go", "next x", "export", "clear", "resign", ""] {
        assert_eq!(command(line), None, "{line}");
    }

    let edits = [
        ("黑 a1 b2", Edit::Put(Some(Side::X), points("a1 b2"))),
        ("remove a1", Edit::Put(None, points("a1"))),
        ("turn 白", Edit::Turn(Side::O)),
        ("轮到 X", Edit::Turn(Side::X)),
        ("平移 up", Edit::Shift(0, 1)),
        ("shift 左", Edit::Shift(-1, 0)),
        ("撤销", Edit::Undo),
        ("h8", Edit::Cycle(point("h8"))),
    ];
    for (line, edit) in edits {
        assert_eq!(parse(line, &game, true), Some(StudyCommand::Edit(edit)), "{line}");
    }
    for line in ["x", "turn", "shift sideways", "next"] {
        assert_eq!(parse(line, &game, true), None, "{line}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_comment_comes_back_from_the_prompt(comment in "a[n\\\\\n b]{0,8}a") {
        let line = to_one_line(&comment);
        prop_assert!(!line.contains('\n'));
        prop_assert_eq!(from_one_line(&line), comment.replace("\\\n", "\\ \n"));
    }
}
