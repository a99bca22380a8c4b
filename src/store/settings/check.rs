//! Reads the settings key by key, so that a mistake in one key loses only that key's value.

use std::sync::LazyLock;

use toml::{Table, Value};
use toml_edit::{Document, TableLike};

use super::skipped::{SkipReason, SkippedLine};
use super::source::Source;
use super::values::Settings;
use crate::engine::{Rule, Rules};
use crate::record::{Overrides, excerpt};

const BOOLEANS: &str = "true, false";
/// Each top-level key, with its allowed values or an example for error messages.
pub(super) const KEYS: [(&str, &str); 23] = [
    ("version", "1"),
    ("players", r#"["human", "hard"]"#),
    ("names", r#"["Ada", "Bo"]"#),
    ("clock", r#""5+3", "off""#),
    ("opening", r#""swap2", "soosyrv8", "taraguchi10", "D4", "off""#),
    ("alternate", BOOLEANS),
    ("time", "1000"),
    ("language", r#""en", "zh", "auto""#),
    ("look", r#""auto", "unicode", "ascii""#),
    ("colour", BOOLEANS),
    ("theme", r#""classic", "night", "paper", "contrast""#),
    ("pieces", r#""auto", "stones", "letters""#),
    ("graphics", r#""auto", "on", "off""#),
    ("animations", BOOLEANS),
    ("mouse", BOOLEANS),
    ("bell", BOOLEANS),
    ("numbers", BOOLEANS),
    ("warnings", BOOLEANS),
    ("knows_warnings", BOOLEANS),
    ("lines", "1, 4, 10"),
    ("engines", r#"["pbrain-inarow"]"#),
    ("nickname", r#""Ada""#),
    ("board", "[board]"),
];
/// The keys under `[board]`, in the format of [`KEYS`].
static BOARD_KEYS: LazyLock<[(&str, &str); 4]> =
    LazyLock::new(|| [("width", "15"), ("height", "15"), ("win", "5"), ("rule", &RULE_NAMES)]);
/// The name of every rule, in quotes.
static RULE_NAMES: LazyLock<String> =
    LazyLock::new(|| Rule::ALL.map(|rule| format!("\"{rule}\"")).join(", "));

/// A key in the file, with its line number and its value.
struct Key<'a> {
    line: usize,
    written: &'a str,
    value: &'a Value,
    /// If the value is a table: its keys, with their positions in the file.
    inner: Option<&'a dyn TableLike>,
}

impl Key<'_> {
    fn skip(&self, kind: SkipReason) -> SkippedLine {
        SkippedLine { line: self.line, key: excerpt(self.written), kind }
    }
}

/// Returns the settings that the valid keys give, and the skipped lines in order. Returns `None` if
/// the text is not a settings file at all.
pub(super) fn read(source: &Source) -> Option<(Settings, Vec<SkippedLine>)> {
    let (values, spans) = (source.0.parse().ok()?, Document::parse(&*source.0).ok()?);
    let broken = |(line, text): (_, &str)| SkippedLine {
        line,
        key: excerpt(text),
        kind: SkipReason::Broken,
    };
    let mut skipped: Vec<SkippedLine> = source.broken_lines().map(broken).collect();
    let has_key = |it: &SkippedLine| KEYS.iter().any(|(key, _)| it.key.starts_with(key));
    if spans.is_empty() && !skipped.is_empty() && !skipped.iter().any(has_key) {
        return None;
    }
    let (mut good, mut board) = (Table::new(), Rules::default());
    for entry in entries(source, &values, spans.as_table()) {
        match (find(&KEYS, entry.written), entry.value.as_table().zip(entry.inner)) {
            (Some(("board", _)), Some((values, spans))) => {
                board = read_board(entries(source, values, spans), &mut skipped);
            }
            (Some((key, allowed)), _) => match accepted(key, entry.value) {
                Some(value) => drop(good.insert(key.to_owned(), value)),
                None => skipped.push(entry.skip(SkipReason::BadValue(allowed))),
            },
            (None, _) => skipped.push(entry.skip(diagnose_unexpected_key(entry.written))),
        }
    }
    skipped.sort_by_key(|it| it.line);
    Some((Settings { board, ..good.try_into().ok()? }, skipped))
}

/// Returns the keys of one table. `spans` is the same table with positions in the file.
fn entries<'a>(source: &Source, values: &'a Table, spans: &'a dyn TableLike) -> Vec<Key<'a>> {
    // The limit is needed because each key's line is counted from the top of the file.
    const MAX_KEYS: usize = 1000;
    let entry = |(written, item): (&'a str, &'a toml_edit::Item)| {
        let line = source.line_at(spans.key(written)?.span()?.start);
        Some(Key { line, written, value: values.get(written)?, inner: item.as_table_like() })
    };
    spans.iter().take(MAX_KEYS).filter_map(entry).collect()
}

fn find(keys: &[(&'static str, &'static str)], name: &str) -> Option<(&'static str, &'static str)> {
    keys.iter().copied().find(|(key, _)| key.eq_ignore_ascii_case(name))
}

/// Returns the value if it is valid for `key`, either as written or in lower case.
fn accepted(key: &str, value: &Value) -> Option<Value> {
    let is_good = |value: &Value| {
        let alone = Table::from_iter([(key.to_owned(), value.clone())]);
        alone.try_into::<Settings>().is_ok() && (key != "version" || value.is_integer())
    };
    let lower = value.as_str().map(|word| Value::from(word.trim().to_lowercase()));
    [value.clone()].into_iter().chain(lower).find(is_good)
}

/// Explains what is wrong with a key that is not valid in its table.
fn diagnose_unexpected_key(name: &str) -> SkipReason {
    let name = excerpt(name).to_ascii_lowercase();
    let is_short_for = |key: &str| name.len() > 3 && key.starts_with(&name);
    let distance =
        |key: &&str| strsim::osa_distance(key, &name).min(if is_short_for(key) { 2 } else { 3 });
    let nearest = KEYS.iter().chain(&*BOARD_KEYS).map(|(key, _)| *key).min_by_key(distance);
    match nearest {
        _ if name == "size" => SkipReason::Unknown(Some("width")),
        Some(key) if key != name => SkipReason::Unknown(Some(key).filter(|key| distance(key) <= 2)),
        _ if find(&KEYS, &name).is_some() => SkipReason::BelongsAboveBoard,
        _ => SkipReason::BelongsUnderBoard,
    }
}

/// Builds the board from as many of its keys as are compatible. A missing or skipped key gets the
/// same default as its command-line flag.
fn read_board(entries: Vec<Key>, skipped: &mut Vec<SkippedLine>) -> Rules {
    let (mut numbers, mut rule) = ([None; 3], None);
    let mut spans = [None; 4];
    for entry in &entries {
        let matches_key = |(key, _): &(&str, _)| key.eq_ignore_ascii_case(entry.written);
        let Some(index) = BOARD_KEYS.iter().position(matches_key) else {
            skipped.push(entry.skip(diagnose_unexpected_key(entry.written)));
            continue;
        };
        let is_good = if let Some(number) = numbers.get_mut(index) {
            let written = entry.value.as_integer().and_then(|it| usize::try_from(it).ok());
            *number = written.filter(|number| (1..=Rules::MAX_SIDE).contains(number));
            number.is_some()
        } else {
            let word = entry.value.as_str().unwrap_or_default().trim();
            rule = Rule::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(word));
            rule.is_some()
        };
        spans[index] = is_good.then_some(entry);
        skipped.extend((!is_good).then(|| entry.skip(SkipReason::BadValue(BOARD_KEYS[index].1))));
    }
    let [width, height, win] = numbers;
    let size = width.or(height).zip(height.or(width));
    let given = Overrides { size, win, rule, ..Overrides::default() };
    let [width, height, win, rule] = spans;
    let attempts = [
        (given, None),
        (Overrides { win: None, ..given }, win),
        (Overrides { rule: None, ..given }, rule),
        (Overrides { size: None, ..given }, width.or(height)),
        (Overrides::default(), width.or(height)),
    ];
    let fitting = attempts
        .into_iter()
        .find_map(|(it, incompatible)| Some((it.rules([]).ok()?, incompatible)));
    let (rules, incompatible) = fitting.unwrap_or_default();
    skipped.extend(incompatible.map(|entry| entry.skip(SkipReason::Incompatible)));
    rules
}
