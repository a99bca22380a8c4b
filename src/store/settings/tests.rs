//! Tests of reading and editing a hand-written settings file.

use std::fs;

use super::check::KEYS;
use super::{Charset, ColourTheme, Settings, SkipReason, SkippedLine};
use crate::engine::testing::rules;
use crate::engine::{Rule, Rules};
use crate::store::{Store, StoreError};

fn load(text: impl AsRef<[u8]>) -> (Settings, Vec<(usize, String, SkipReason)>) {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("settings.toml"), text).unwrap();
    let plain = |line: SkippedLine| (line.line, line.key, line.kind);
    match Store::at(home.path()).load() {
        (settings, Some(StoreError::SkippedLines(_, skipped))) => {
            (settings, skipped.into_iter().map(plain).collect())
        }
        (settings, None) => (settings, Vec::new()),
        (_, Some(other)) => panic!("{other:?}"),
    }
}

fn saved(text: &str, change: impl FnOnce(&mut Settings)) -> String {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("settings.toml");
    fs::write(&path, text).unwrap();
    Store::at(home.path()).update(change).unwrap();
    fs::read_to_string(path).unwrap()
}

#[test]
fn every_key_that_is_written_is_known() {
    let full = Settings {
        clock: "5+3".parse().ok(),
        opening: crate::engine::opening::Start::from_name("D4"),
        language: Some("zh".into()),
        nickname: Some("Ada".into()),
        ..Settings::default()
    };
    let text = format!("version = 1\n{}", toml::to_string(&full).unwrap());
    assert_eq!(text.parse::<toml::Table>().unwrap().len(), KEYS.len());
    assert_eq!(load(text), (full, vec![]));
}

#[test]
fn a_mistake_loses_only_its_own_value() {
    let cases = [
        ("theme = 'dark'", "theme", SkipReason::BadValue(KEYS[10].1)),
        ("players = ['nobody', 'easy']", "players", SkipReason::BadValue(KEYS[1].1)),
        ("language = 'klingon'", "language", SkipReason::BadValue(KEYS[7].1)),
        ("version = 'one'", "version", SkipReason::BadValue("1")),
        ("board = 15", "board", SkipReason::BadValue("[board]")),
        ("color = false", "color", SkipReason::Unknown(Some("colour"))),
        ("lang = 'zh'", "lang", SkipReason::Unknown(Some("language"))),
        ("favourite = 1", "favourite", SkipReason::Unknown(None)),
        ("rule = 'renju'", "rule", SkipReason::BelongsUnderBoard),
        ("theme = night", "theme = night", SkipReason::Broken),
        ("names = ['Ada'", "names = ['Ada'", SkipReason::Broken),
        ("time = 9", "time = 9", SkipReason::Broken),
    ];
    let good = Settings { time: 5, engines: vec!["a".into()], ..Settings::default() };
    for (line, key, kind) in cases {
        let text = format!("time = 5\n\n{line}\nengines = [\n  'a',\n]\n");
        assert_eq!(load(text), (good.clone(), vec![(3, key.to_owned(), kind)]), "{line}");
    }
}

#[test]
fn the_board_keeps_the_keys_that_fit() {
    let board = |keys: &str| {
        let (settings, skipped) = load(format!("[board]\n{}", keys.replace(", ", "\n")));
        (settings.board, Vec::from_iter(skipped.into_iter().map(|(line, key, _)| (line, key))))
    };
    let (gomoku, renju) = (rules(15, 15, 5, Rule::Freestyle), rules(15, 15, 5, Rule::Renju));
    assert_eq!(board("rule = 'renju'"), (renju, vec![]));
    assert_eq!(board("rule = 'Caro-long'"), (rules(15, 15, 5, Rule::CaroLong), vec![]));
    assert_eq!(board("width = 15, rule = 'pente'"), (gomoku, vec![(3, "rule".into())]));
    assert_eq!(board("width = 99, height = 15"), (gomoku, vec![(2, "width".into())]));
    assert_eq!(board("width = 15, win = 4, rule = 'renju'"), (renju, vec![(3, "win".into())]));
    assert_eq!(board("width = 1, height = 1"), (Rules::default(), vec![(2, "width".into())]));
    assert_eq!(
        load("[board]\nlook = 'ascii'").1,
        [(2, "look".into(), SkipReason::BelongsAboveBoard)]
    );
}

#[test]
fn letter_case_and_encoding_make_no_difference() {
    let text = "# 设置\r\nTheme = \"Night\"\r\nLOOK = 'ASCII'\r\ncolour = False # no\r\n[Board]\r\nRule = \"Renju\"";
    let board = rules(15, 15, 5, Rule::Renju);
    let expected = Settings {
        theme: ColourTheme::Night,
        look: Charset::Ascii,
        colour: false,
        board,
        ..Settings::default()
    };
    let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), wide, encoding_rs::GBK.encode(text).0.into_owned()] {
        assert_eq!(load(bytes), (expected.clone(), vec![]));
    }
}

#[test]
fn saving_changes_only_what_changed() {
    let before = "# mine\nTime = 5 # quick\n# blitz\nclock = '1+0'\nlook = 'big'\noops\nnote = 'x'\n\n[board] # usual\nwidth = 9\n";
    let after = saved(before, |settings| {
        (settings.time, settings.clock, settings.mouse) = (7, None, false);
        settings.board = Rules::default();
    });
    let expected = "# mine\nTime = 7 # quick\n# blitz\nclock = \"off\"\nlook = 'big'\noops\nnote = 'x'\nmouse = false\nversion = 1\n\n[board] # usual\nwidth = 3\nheight = 3\nrule = \"freestyle\"\nwin = 3\n";
    assert_eq!(after, expected);
}

#[test]
fn a_language_can_be_left_to_the_locale_again() {
    let text = saved("language = 'zh'", |settings| settings.language = None);
    assert_eq!(load(text), (Settings::default(), vec![]));
}

#[test]
fn saving_keeps_a_heading_on_top_and_the_comments_in_a_list() {
    let text = saved("# mine\ntime = quick\n", |settings| settings.time = 7);
    assert_eq!(text, "# mine\n# time = quick\ntime = 7\nversion = 1\n");
    let text = saved("players = [\n'human', # me\n'hard', # it\n]", |it| it.players.reverse());
    assert!(text.starts_with("players = [\n\"hard\", # me\n\"human\", # it\n]"), "{text}");
}
