//! The footnote: a comment that this program appends to a move list or a psq file, to store what
//! those formats cannot: `# inarow: size 9x9; win 4; rule exact; result B+R`.

use std::borrow::Cow;

use super::sgf;
use crate::engine::{Rule, Side};
use crate::record::common::parsed::Parsed;
use crate::record::model::{
    IMPOSED, Overrides, ReadError, ReadErrorKind, Record, START, excerpt, printable,
};

/// The word that follows the `#` of a footnote.
const MARK: &str = "inarow:";
/// The footnote's keys that correspond to private SGF properties, each with its property.
const EXTRAS: [(&str, &str); 2] = [("opening", START), ("imposed", IMPOSED)];

/// Returns the footnote for a record. `setup` is how many of the file's first moves stand for the
/// set-up stones and the side to move.
pub(crate) fn write(record: &Record, setup: usize) -> String {
    let rules = record.game.rules();
    let mut fields = vec![
        format!("size {}x{}", rules.width(), rules.height()),
        format!("win {}", rules.win()),
        format!("rule {}", rules.rule().name()),
    ];
    fields.extend((setup > 0).then(|| format!("setup {setup}")));
    for (key, property) in EXTRAS {
        let value = record.extras.get(property).filter(|it| !it.contains([';', '(', '[']));
        fields.extend(value.map(|it| format!("{key} {}", printable(it))));
    }
    let finish = record.finish().filter(|it| it.ending.is_some());
    fields.extend(finish.map(|_| format!("result {}", sgf::result(finish))));
    format!("# {MARK} {}", fields.join("; "))
}

/// Returns whether the text contains a footnote.
pub(crate) fn is_in(text: &str) -> bool {
    find(text).is_some()
}

/// Returns the offsets of the last footnote's `#` and of its fields. A chat or a web page may have
/// turned its spaces into non-breaking ones.
fn find(text: &str) -> Option<(usize, usize)> {
    text.rmatch_indices(MARK).find_map(|(at, _)| {
        let before = text[..at].trim_end_matches([' ', '\u{a0}']).strip_suffix('#')?;
        Some((before.len(), at + MARK.len()))
    })
}

/// Parses one game's text with `parse`, hiding the footnote from it, and then applies the footnote.
pub(crate) fn read(
    text: &str,
    parse: impl FnOnce(&str) -> Result<Parsed, ReadError>,
) -> Result<Parsed, ReadError> {
    let Some((start, fields)) = find(text) else { return parse(text) };
    let footnote = text[start..].lines().next().unwrap_or_default();
    // Blank the footnote with spaces to preserve offsets. A game with no moves is an empty line.
    let rest =
        [&text[..start], &" ".repeat(footnote.len()), &text[start + footnote.len()..]].concat();
    let mut parsed = parse(&if rest.trim().is_empty() { "\n".into() } else { Cow::from(rest) })?;
    for field in footnote[fields - start..].split(';').map(str::trim).filter(|it| !it.is_empty()) {
        let (key, value) = field.split_once(char::is_whitespace).unwrap_or((field, ""));
        let bad = || ReadErrorKind::BadValue(excerpt(key), excerpt(value.trim())).at(text, start);
        apply(&mut parsed, key, &printable(value.trim())).ok_or_else(bad)?;
    }
    Ok(parsed)
}

/// Applies one field of a footnote, and returns `None` if its value is invalid. Unknown keys are
/// ignored, because a later release may add some.
fn apply(parsed: &mut Parsed, key: &str, value: &str) -> Option<()> {
    match key {
        "size" => parsed.stated.size = Some(Overrides::parse_size(value)?),
        "win" => parsed.stated.win = Some(value.parse().ok()?),
        "rule" => parsed.stated.rule = Some(Rule::from_name(&value.to_lowercase())?),
        "result" => parsed.ending = Some(sgf::ending(value)?),
        "setup" => {
            let count = value.parse::<usize>().ok().filter(|&count| count <= parsed.moves.len())?;
            let turns = parsed.moves.drain(..count).zip(Side::BOTH.into_iter().cycle());
            parsed.setup =
                turns.filter_map(|(it, side)| Some((it.played.point()?, side))).collect();
            parsed.first = Some(Side::BOTH[count % 2]);
        }
        _ => {
            let property = EXTRAS.into_iter().find(|it| it.0 == key);
            parsed.extras.extend(property.map(|it| (it.1.to_owned(), value.to_owned())));
        }
    }
    Some(())
}
