//! The sentences of one language, embedded from `assets/locales/LANGUAGE/TOPIC.toml`.
//!
//! A key such as `game.illegal.taken` starts with its topic. A topic's file is parsed when one of
//! its keys is first used, so that the first frame does not wait for the whole language.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::OnceLock;

use toml::de::{DeTable, DeValue};

/// Expands to the [`Sentences`] of a folder in `assets/locales`.
macro_rules! sentences_in {
    ($folder:literal) => {
        $crate::ui::text::sentences::sentences_in!($folder:
            "action" "bench" "coach" "command" "course" "engine" "friend" "game" "games" "gravity"
            "help" "input" "insights" "menu" "message" "opening" "plain" "practice" "proof"
            "record" "reminder" "screen" "study")
    };
    ($folder:literal: $($topic:literal)*) => {{
        use $crate::ui::text::sentences::{Sentences, Topic};
        static TOPICS: [Topic; [$($topic),*].len()] = [$(Topic::new(
            $topic,
            include_str!(concat!("../../../assets/locales/", $folder, "/", $topic, ".toml")),
        )),*];
        Sentences(&TOPICS)
    }};
}
pub(super) use sentences_in;

/// Sentences by their full, dotted keys.
type ByKey = HashMap<String, Cow<'static, str>>;

/// All the topics of one language.
#[derive(Clone, Copy)]
pub(super) struct Sentences(pub &'static [Topic]);

impl Sentences {
    pub fn find(self, key: &str) -> Option<&'static str> {
        let (topic_name, _) = key.split_once('.')?;
        let topic = self.0.iter().find(|topic| topic.name == topic_name)?;
        topic.by_key().get(key).map(|sentence| &**sentence)
    }
}

/// One TOML file of sentences.
pub(super) struct Topic {
    pub name: &'static str,
    pub source: &'static str,
    parsed: OnceLock<ByKey>,
}

impl Topic {
    pub const fn new(name: &'static str, source: &'static str) -> Topic {
        Topic { name, source, parsed: OnceLock::new() }
    }

    /// Parses the file on first use. Invalid TOML, which the tests rule out, gives no sentences.
    pub fn by_key(&self) -> &ByKey {
        self.parsed.get_or_init(|| {
            let mut by_key = ByKey::new();
            if let Ok(table) = DeTable::parse(self.source) {
                flatten(table.into_inner(), "", &mut by_key);
            }
            by_key
        })
    }
}

/// Adds the strings of `table` and of its nested tables to `by_key`, with `prefix` on each key.
fn flatten(table: DeTable<'static>, prefix: &str, by_key: &mut ByKey) {
    for (name, value) in table {
        let key = [prefix, name.get_ref()].concat();
        match value.into_inner() {
            DeValue::String(sentence) => {
                by_key.insert(key, sentence);
            }
            DeValue::Table(nested) => flatten(nested, &(key + "."), by_key),
            _ => {}
        }
    }
}

/// A part of a sentence.
pub(super) enum Piece<'a> {
    Text(&'a str),
    /// In the `source` `%{foe's|your}`, `name` is `foe`, `after` is `'s` and `if_yours` is `your`.
    Placeholder {
        source: &'a str,
        name: &'a str,
        after: &'a str,
        if_yours: Option<&'a str>,
    },
}

/// Splits a sentence into its text and its placeholders.
pub(super) fn pieces(mut rest: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    while let Some((before, opened)) = rest.split_once("%{")
        && let Some((inside, later)) = opened.split_once('}')
    {
        let (named, if_yours) =
            inside.split_once('|').map_or((inside, None), |(a, b)| (a, Some(b)));
        let end = named.find(|it: char| !it.is_ascii_alphanumeric() && it != '_');
        let (name, after) = named.split_at(end.unwrap_or(named.len()));
        let source = &rest[before.len()..rest.len() - later.len()];
        pieces.extend([Piece::Text(before), Piece::Placeholder { source, name, after, if_yours }]);
        rest = later;
    }
    pieces.push(Piece::Text(rest));
    pieces
}

/// Replaces each `%{name}` in `sentence` with its value. The values are inserted as they are and
/// never searched for placeholders. A placeholder that has no value stays in the text.
pub(super) fn fill_placeholders(sentence: &str, values: &[(&str, String)]) -> String {
    let fill = |piece| match piece {
        Piece::Text(text) => text,
        Piece::Placeholder { source, name, .. } => {
            values.iter().find(|it| it.0 == name).map_or(source, |it| &it.1)
        }
    };
    pieces(sentence).into_iter().map(fill).collect()
}
