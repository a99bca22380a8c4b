//! Tests of the locale files against each other and the code, and of choosing a language.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::argument::Argument;
use super::sentences::{Piece, fill_placeholders, pieces};
use super::{Cell, Lang, Naming, Wording, game, safe, say};
use crate::ai::Level;
use crate::engine::{Point, Side};

fn sentences(lang: Lang) -> BTreeMap<String, String> {
    let all = lang.sentences().0.iter().flat_map(|topic| topic.by_key());
    all.map(|(key, sentence)| (key.clone(), sentence.to_string())).collect()
}

fn is_topic(name: &str) -> bool {
    Lang::En.sentences().0.iter().any(|topic| topic.name == name)
}

/// Returns the names of a sentence's placeholders. Those in capitals need no argument.
fn placeholders(sentence: &str) -> impl Iterator<Item = &str> {
    pieces(sentence).into_iter().filter_map(|piece| match piece {
        Piece::Placeholder { name, .. } => Some(name),
        Piece::Text(_) => None,
    })
}

fn arguments(sentence: &str) -> BTreeSet<&str> {
    placeholders(sentence).filter(|name| !name.starts_with(char::is_uppercase)).collect()
}

/// Returns a key without the endings of its singular form and of its variant for a naming.
fn base(key: &str) -> &str {
    let key = key.strip_suffix("_one").unwrap_or(key);
    let namings = [Naming::Plain, Naming::Letters, Naming::Stones, Naming::Discs];
    let stripped = namings.into_iter().find_map(|it| key.strip_suffix(it.key_suffix()));
    stripped.filter(|key| Lang::En.find(key).is_some()).unwrap_or(key)
}

/// Returns the keys without their singular forms and variants, which not every language needs.
fn keys(lang: Lang) -> BTreeSet<String> {
    sentences(lang).keys().map(|key| base(key).to_owned()).collect()
}

/// Returns the lines of Rust under `folder`, without the comments.
fn source_in(folder: &Path) -> Vec<String> {
    let mut lines = Vec::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            lines.extend(source_in(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let source = std::fs::read_to_string(&path).unwrap();
            let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
            lines.extend(code.map(String::from));
        }
    }
    lines
}

fn is_key(text: &&str) -> bool {
    let is_file =
        [".sgf", ".psq", ".txt", ".svg", ".toml", ".sh"].iter().any(|end| text.ends_with(end));
    let in_topic = |(name, rest): (&str, &str)| !rest.is_empty() && is_topic(name);
    text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'.'))
        && text.split_once('.').is_some_and(in_topic)
        && !is_file
}

#[test]
fn every_locale_file_is_embedded_and_holds_the_keys_of_its_topic() {
    let locales = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/locales");
    assert_eq!(locales.read_dir().unwrap().count(), Lang::ALL.len());
    for lang in Lang::ALL {
        let topics = lang.sentences().0;
        assert_eq!(locales.join(lang.code()).read_dir().unwrap().count(), topics.len());
        for topic in topics {
            let table: toml::Table = toml::from_str(topic.source).unwrap();
            assert_eq!(table.keys().collect::<Vec<_>>(), [topic.name]);
        }
    }
}

#[test]
fn every_language_has_every_sentence_with_the_same_placeholders() {
    let all_english = sentences(Lang::En);
    for lang in Lang::ALL {
        for (key, translated) in sentences(lang) {
            let english = all_english.get(&key).or(all_english.get(base(&key)));
            let english = english.map_or("", String::as_str);
            assert!(!translated.is_empty() && !english.is_empty(), "{key}");
            assert_eq!(arguments(english), arguments(&translated), "{key}");
        }
        assert_eq!(keys(Lang::En).difference(&keys(lang)).collect::<Vec<_>>(), [""; 0]);
    }
}

#[test]
fn only_plain_mode_and_the_choice_of_pieces_spell_out_x_and_o() {
    // The errors in files use the files' own notation, and typed words are the same on every board.
    let exempt = "action command plain record.loss study.plain screen.about.pieces screen.settings";
    for (key, sentence) in Lang::ALL.into_iter().flat_map(sentences) {
        let is_exempt = key.contains("_plain") || exempt.split(' ').any(|it| key.starts_with(it));
        let spells_out = pieces(&sentence).into_iter().any(|piece| match piece {
            Piece::Text(text) => {
                text.split(|it: char| !it.is_ascii_alphanumeric()).any(|it| it == "X" || it == "O")
            }
            Piece::Placeholder { .. } => false,
        });
        assert!(is_exempt || !spells_out, "{key}");
    }
}

#[test]
fn a_sentence_that_depends_on_the_board_is_never_said_with_only_a_language() {
    let source = String::from_iter(source_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")));
    let source = source.replace([' ', '\n'], "");
    for (key, sentence) in Lang::ALL.into_iter().flat_map(sentences) {
        let has_term = placeholders(&sentence).any(|name| name.starts_with(char::is_uppercase));
        if has_term || base(&key) != key.trim_end_matches("_one") {
            for call in ["lang,", "lang(),", "lang.get(", "lang().get("] {
                assert!(!source.contains(&format!("{call}\"{}\"", base(&key))), "{key}");
            }
        }
    }
}

#[test]
fn english_is_ascii_so_that_any_terminal_shows_it() {
    for (key, sentence) in sentences(Lang::En) {
        assert!(sentence.is_ascii(), "{key}");
    }
}

#[test]
fn the_code_and_the_locales_name_the_same_keys() {
    let source = source_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let literals = source.iter().flat_map(|line| line.split('"'));
    let used = BTreeSet::from_iter(literals.filter(is_key).map(String::from));
    // The table of actions builds its keys from the actions' names, and has its own tests.
    let is_of_an_action = |key: &str| key.split('.').next() == Some("action");
    let mut known = keys(Lang::En);
    known.retain(|key| !is_of_an_action(key) || used.contains(key));
    assert_eq!(used.difference(&known).collect::<Vec<_>>(), [""; 0], "keys with no sentence");
    assert_eq!(known.difference(&used).collect::<Vec<_>>(), [""; 0], "sentences never said");
}

#[test]
fn only_the_status_uses_its_words_beside_a_game_in_progress() {
    let elsewhere = "game.status action help command bench screen.analysis screen.games";
    for (key, sentence) in sentences(Lang::En) {
        let sides =
            [("side", Side::X), ("foe", Side::O)].map(|(name, it)| (name, Argument::Side(it)));
        let sentence = Lang::En.plain().fill(key.clone().leak(), &sides) + " " + &sentence;
        let is_elsewhere = elsewhere.split(' ').any(|start| key.starts_with(start));
        // A draw offer may say "draw", but not "Draw", which announces the result.
        let sentence =
            if key.contains(".offer.") { sentence.replace("draw", "") } else { sentence };
        let sentence = sentence.to_ascii_lowercase();
        let has_status_words =
            ["draw", "x wins", "o wins", "to move"].iter().any(|words| sentence.contains(words));
        assert!(is_elsewhere || !has_status_words, "{key}");
    }
}

#[test]
fn a_side_is_named_after_its_piece_unless_it_is_yours() {
    let blocks = |lang, naming, you| {
        say!(
            Wording::new(lang, naming).with_you(you),
            "coach.merit.blocks_half",
            foe = Side::O,
            point = Point::clamped(3, 1)
        )
    };
    let cases = [
        (Lang::En, Naming::Plain, None, "blocks one threat, but O has another at d2"),
        (Lang::En, Naming::Stones, Some(Side::X), "blocks one threat, but White has another at d2"),
        (Lang::En, Naming::Stones, Some(Side::O), "blocks one threat, but you have another at d2"),
        (Lang::En, Naming::Discs, None, "blocks one threat, but Yellow has another in column 4"),
        (Lang::Zh, Naming::Plain, None, "挡住一处，但 O 在 d2 还有一处"),
        (Lang::Zh, Naming::Letters, None, "挡住一处，但 O 在 d2 还有一处"),
        (Lang::Zh, Naming::Stones, Some(Side::O), "挡住一处，但你在 d2 还有一处"),
        (Lang::Zh, Naming::Discs, None, "挡住一处，但黄棋在第 4 列还有一处"),
    ];
    for (lang, naming, you, sentence) in cases {
        assert_eq!(blocks(lang, naming, you), sentence);
    }
}

#[test]
fn a_column_that_starts_a_sentence_has_a_capital_and_a_cell_has_its_row() {
    let (discs, point) = (Wording::new(Lang::En, Naming::Discs), Point::clamped(3, 1));
    assert_eq!(say!(discs, "screen.puzzle.wrong", point = point), "Column 4 forces no win.");
    assert_eq!(say!(discs, "game.illegal.taken", point = Cell(point)), "Column 4, row 2 is taken");
    let line = [point, Point::clamped(9, 0)];
    assert_eq!(say!(discs, "screen.analysis.line", moves = line[..]), "Expected: columns 4, 10");
}

#[test]
fn plain_mode_keeps_its_own_words() {
    let [plain, letters] = [Naming::Plain, Naming::Letters].map(|it| Wording::new(Lang::En, it));
    assert_eq!([plain, letters].map(|it| game::level(it, Level::Easy)), ["Easy", "Win or block"]);
    assert_eq!(
        [plain, letters].map(|it| game::level(it, Level::Random)),
        ["Random", "Random moves"]
    );
    assert_eq!(say!(plain, "coach.task", side = Side::X, count = 1), "Find the winning move for X");
    assert_eq!([plain, letters].map(|it| it.colour(Side::X)), ["Black", "X"]);
}

#[test]
fn a_value_with_braces_stays_text() {
    let sentence = say!(Lang::En, "game.illegal.forbidden", point = "%{foul}", foul = "%{point}");
    assert_eq!(sentence, "%{foul} is forbidden: %{point}");
}

#[test]
fn text_that_is_no_known_placeholder_stays() {
    let fill = |sentence| fill_placeholders(sentence, &[("n", "5".into())]);
    assert_eq!(
        fill("100% of %{n}, %{n}% and %{other} {n} %{n"),
        "100% of 5, 5% and %{other} {n} %{n"
    );
}

#[test]
fn a_name_is_shown_as_typed_whatever_words_it_contains() {
    for name in ["Drawbridge", "X wins", "Ann to move"] {
        assert_eq!(game::shown_name(name).as_deref(), Some(name));
    }
    assert_eq!(game::shown_name(""), None);
}

#[test]
fn locales_name_their_language() {
    assert_eq!(Lang::from_code("zh_CN.UTF-8"), Some(Lang::Zh));
    assert_eq!(Lang::from_code("zh-Hans"), Some(Lang::Zh));
    assert_eq!(Lang::from_code("EN"), Some(Lang::En));
    assert_eq!(Lang::from_code("C.UTF-8"), None);
}

#[test]
fn foreign_text_cannot_steer_a_terminal() {
    assert_eq!(safe("a\x1b[2J\u{9b}b\r\n\u{202e}五"), "a?[2J?b  ?五");
    assert_eq!(safe(&"x".repeat(1000)).len(), 303);
}

#[test]
fn the_settings_can_name_every_language() {
    assert_eq!(Lang::ALL.map(Lang::code), crate::store::LANGUAGES);
}

#[test]
fn the_list_in_language_outranks_the_locale() {
    let cases = [
        ("zh_CN:en", "en_US.UTF-8", Lang::Zh),
        ("fr:en:zh", "zh_CN.UTF-8", Lang::En),
        ("fr", "zh_CN.UTF-8", Lang::Zh),
        ("zh", "C.UTF-8", Lang::Zh),
        ("zh", "C", Lang::En),
        ("zh", "zh_CN.GBK", Lang::En),
    ];
    for (list, locale, lang) in cases {
        assert_eq!(Lang::preferred(list, locale), lang, "{list} {locale}");
    }
}
