//! Reads the settings key by key, so that a mistake costs only its own value.

use toml::{Table, Value};
use toml_edit::{Document, TableLike};

use super::Settings;
use super::source::Source;
use crate::engine::{Rule, Rules};
use crate::record::{Overrides, excerpt};

const TRUTH: &str = "true, false";
/// Each key, with its values or an example.
pub(super) const KEYS: [(&str, &str); 20] = [
    ("version", "1"),
    ("players", r#"["human", "hard"]"#),
    ("names", r#"["Ada", "Bo"]"#),
    ("clock", r#""5+3", "off""#),
    ("opening", r#""swap2", "soosyrv8", "taraguchi10", "D4", "off""#),
    ("alternate", TRUTH),
    ("time", "1000"),
    ("language", r#""en", "zh", "auto""#),
    ("look", r#""auto", "unicode", "ascii""#),
    ("colour", TRUTH),
    ("theme", r#""classic", "night", "paper", "contrast""#),
    ("pieces", r#""auto", "stones", "letters""#),
    ("animations", TRUTH),
    ("mouse", TRUTH),
    ("numbers", TRUTH),
    ("warnings", TRUTH),
    ("knows_warnings", TRUTH),
    ("engines", r#"["pbrain-inarow"]"#),
    ("nickname", r#""Ada""#),
    ("board", "[board]"),
];
const BOARD_KEYS: [(&str, &str); 4] = [
    ("width", "15"),
    ("height", "15"),
    ("win", "5"),
    ("rule", r#""freestyle", "exact", "renju", "gravity""#),
];

/// A line of the settings that was passed over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SkippedLine {
    pub line: usize,
    /// The key as it is written, or the whole of a broken line.
    pub key: String,
    pub kind: WhySkipped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhySkipped {
    Broken,
    /// Values such as these would do.
    BadValue(&'static str),
    /// It cannot go with the rest of the board.
    Misfit,
    /// With the key that it resembles, if there is one.
    Unknown(Option<&'static str>),
    BelongsUnderBoard,
    BelongsAboveBoard,
}

/// A key as it stands in the file.
struct Key<'a> {
    line: usize,
    written: &'a str,
    value: &'a Value,
    /// The keys under it, with their places.
    inner: Option<&'a dyn TableLike>,
}

impl Key<'_> {
    fn skip(&self, kind: WhySkipped) -> SkippedLine {
        SkippedLine { line: self.line, key: excerpt(self.written), kind }
    }
}

/// The good values, and the skipped lines in order. `None` if the text is no settings at all.
pub(super) fn read(source: &Source) -> Option<(Settings, Vec<SkippedLine>)> {
    let (values, places) = (source.0.parse().ok()?, Document::parse(&*source.0).ok()?);
    let broken = |(line, text): (_, &str)| SkippedLine {
        line,
        key: excerpt(text),
        kind: WhySkipped::Broken,
    };
    let mut skipped: Vec<SkippedLine> = source.broken_lines().map(broken).collect();
    let has_key = |it: &SkippedLine| KEYS.iter().any(|(key, _)| it.key.starts_with(key));
    if places.is_empty() && !skipped.is_empty() && !skipped.iter().any(has_key) {
        return None;
    }
    let (mut good, mut board) = (Table::new(), Rules::default());
    for entry in entries(source, &values, places.as_table()) {
        match (find(&KEYS, entry.written), entry.value.as_table().zip(entry.inner)) {
            (Some(("board", _)), Some((values, places))) => {
                board = read_board(entries(source, values, places), &mut skipped);
            }
            (Some((key, takes)), _) => match accepted(key, entry.value) {
                Some(value) => drop(good.insert(key.to_owned(), value)),
                None => skipped.push(entry.skip(WhySkipped::BadValue(takes))),
            },
            (None, _) => skipped.push(entry.skip(stranger(entry.written))),
        }
    }
    skipped.sort_by_key(|it| it.line);
    Some((Settings { board, ..good.try_into().ok()? }, skipped))
}

fn entries<'a>(source: &Source, values: &'a Table, places: &'a dyn TableLike) -> Vec<Key<'a>> {
    // Counting lines from the top each time would be slow with very many keys.
    const MOST_KEYS: usize = 1000;
    let entry = |(written, item): (&'a str, &'a toml_edit::Item)| {
        let line = source.line_at(places.key(written)?.span()?.start);
        Some(Key { line, written, value: values.get(written)?, inner: item.as_table_like() })
    };
    places.iter().take(MOST_KEYS).filter_map(entry).collect()
}

fn find(keys: &[(&'static str, &'static str)], name: &str) -> Option<(&'static str, &'static str)> {
    keys.iter().copied().find(|(key, _)| key.eq_ignore_ascii_case(name))
}

/// The value as the settings take it: as it stands, or else in lower case.
fn accepted(key: &str, value: &Value) -> Option<Value> {
    let is_good = |value: &Value| {
        let alone = Table::from_iter([(key.to_owned(), value.clone())]);
        alone.try_into::<Settings>().is_ok() && (key != "version" || value.is_integer())
    };
    let lower = value.as_str().map(|word| Value::from(word.trim().to_lowercase()));
    [value.clone()].into_iter().chain(lower).find(is_good)
}

/// What is wrong with a key that has no meaning where it stands.
fn stranger(name: &str) -> WhySkipped {
    let name = excerpt(name).to_ascii_lowercase();
    let is_short_for = |key: &str| name.len() > 3 && key.starts_with(&name);
    let distance =
        |key: &&str| strsim::osa_distance(key, &name).min(if is_short_for(key) { 2 } else { 3 });
    let nearest = KEYS.iter().chain(&BOARD_KEYS).map(|(key, _)| *key).min_by_key(distance);
    match nearest {
        _ if name == "size" => WhySkipped::Unknown(Some("width")),
        Some(key) if key != name => WhySkipped::Unknown(Some(key).filter(|key| distance(key) <= 2)),
        _ if find(&KEYS, &name).is_some() => WhySkipped::BelongsAboveBoard,
        _ => WhySkipped::BelongsUnderBoard,
    }
}

/// The board from as many of its keys as fit together. The rest are as the flags would have them.
fn read_board(entries: Vec<Key>, skipped: &mut Vec<SkippedLine>) -> Rules {
    let (mut numbers, mut rule) = ([None; 3], None);
    let mut places = [None; 4];
    for entry in &entries {
        let is_it = |(key, _): &(&str, _)| key.eq_ignore_ascii_case(entry.written);
        let Some(index) = BOARD_KEYS.iter().position(is_it) else {
            skipped.push(entry.skip(stranger(entry.written)));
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
        places[index] = is_good.then_some(entry);
        skipped.extend((!is_good).then(|| entry.skip(WhySkipped::BadValue(BOARD_KEYS[index].1))));
    }
    let [width, height, win] = numbers;
    let size = width.or(height).zip(height.or(width));
    let given = Overrides { size, win, rule, ..Overrides::default() };
    let [width, height, win, rule] = places;
    let attempts = [
        (given, None),
        (Overrides { win: None, ..given }, win),
        (Overrides { rule: None, ..given }, rule),
        (Overrides { size: None, ..given }, width.or(height)),
        (Overrides::default(), width.or(height)),
    ];
    let fitting = attempts.into_iter().find_map(|(it, misfit)| Some((it.rules([]).ok()?, misfit)));
    let (rules, misfit) = fitting.unwrap_or_default();
    skipped.extend(misfit.map(|entry| entry.skip(WhySkipped::Misfit)));
    rules
}
