//! The text of `settings.toml`. People edit it by hand, so it is read in spite of broken lines, and
//! changed without disturbing those lines or the comments.

use toml_edit::{DocumentMut, Item, TableLike, Value};

/// The prefix that turns a broken line into a comment until the text is written back.
const HIDDEN: &str = "#\u{e000}";
/// A file with more broken lines than this counts as damaged.
const MAX_BROKEN_LINES: usize = 20;
/// A file with broken lines and more bytes than this counts as damaged.
const MAX_BYTES: usize = 64 << 10;
/// The maximum number of lines in one value, in a file that has broken lines.
const MAX_VALUE_LINES: usize = 40;

/// The file's text as valid TOML, with broken lines commented out and line numbers unchanged.
pub(super) struct Source(pub String);

impl Source {
    /// Comments out the broken lines of `text`. Returns `None` if the text is too damaged to
    /// repair.
    pub fn repair(text: &str) -> Option<Source> {
        let is_valid = |text: &String| text.parse::<toml::Table>().is_ok();
        if let Some(valid) = Some(text.to_owned()).filter(is_valid) {
            return Some(Source(valid));
        }
        let lines: Vec<String> = text.lines().map(with_lowercase_boolean).collect();
        let (mut repaired, mut rest, mut broken) = (String::new(), &lines[..], 0);
        while let Some(first) = rest.first().filter(|_| text.len() <= MAX_BYTES) {
            let with = |count: usize| format!("{repaired}{}\n", rest[..count].join("\n"));
            let is_blank = first.trim().is_empty();
            let mut counts = 1..=rest.len().min(MAX_VALUE_LINES);
            let count = counts.find(|&count| is_blank || is_valid(&with(count)));
            let harmless = first.replace(|it: char| it.is_control() && it != '\t', "?");
            repaired = count.map_or_else(|| format!("{repaired}{HIDDEN}{harmless}\n"), with);
            rest = &rest[count.unwrap_or(1)..];
            broken += usize::from(count.is_none());
            if broken > MAX_BROKEN_LINES {
                break;
            }
        }
        (rest.is_empty() && broken <= MAX_BROKEN_LINES).then_some(Source(repaired))
    }

    /// Returns the number and the text of each broken line.
    pub fn broken_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (1..).zip(self.0.lines()).filter_map(|(at, line)| Some((at, line.strip_prefix(HIDDEN)?)))
    }

    /// Returns the number of the line that contains this byte offset, counting from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        1 + self.0.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    /// Returns the file's text with these values set and the broken lines restored.
    pub fn with(&self, values: &toml::Table) -> Option<String> {
        let mut document: DocumentMut = self.0.parse().ok()?;
        let changes: DocumentMut = toml::to_string(values).ok()?.parse().ok()?;
        let was_empty = document.is_empty();
        merge(document.as_table_mut(), changes.as_table());
        // In a document with no keys, `toml_edit` would put the new keys above the comments.
        let text = if was_empty {
            format!("{}\n{changes}", self.0.trim_end())
        } else {
            document.to_string()
        };
        // A broken line stays a comment if its key has now been set. Otherwise, fixing the line
        // would duplicate the key.
        let board = values.get("board").and_then(toml::Value::as_table);
        let is_set =
            |key: &str| values.contains_key(key) || board.is_some_and(|it| it.contains_key(key));
        let restored = |line: &str| match line.strip_prefix(HIDDEN) {
            Some(broken)
                if broken
                    .split_once('=')
                    .is_some_and(|(key, _)| is_set(&key.trim().to_lowercase())) =>
            {
                format!("# {broken}\n")
            }
            broken => format!("{}\n", broken.unwrap_or(line)),
        };
        Some(text.trim_start().lines().map(restored).collect())
    }
}

/// Returns the line with a value such as `True` or `FALSE` in lower case, as TOML requires.
fn with_lowercase_boolean(line: &str) -> String {
    let Some((key, value)) = line.split_once('=') else { return line.trim_end().to_owned() };
    let word = value.split('#').next().unwrap_or_default().trim();
    match &*word.to_ascii_lowercase() {
        boolean @ ("true" | "false") => format!("{key}={}", value.replacen(word, boolean, 1)),
        _ => line.to_owned(),
    }
}

/// Returns how `key` is spelt in the table, ignoring case. Of several spellings the last counts.
fn spelling(table: &dyn TableLike, key: &str) -> Option<String> {
    let spellings = table.iter().map(|(name, _)| name).filter(|it| it.eq_ignore_ascii_case(key));
    spellings.last().map(str::to_owned)
}

/// Copies `changes` into `table`, preserving comments and the spelling of existing keys.
fn merge(table: &mut dyn TableLike, changes: &dyn TableLike) {
    for (key, change) in changes.iter() {
        let key = spelling(table, key).unwrap_or_else(|| key.to_owned());
        let item = table.entry(&key).or_insert(Item::None);
        if let Some(changes) = change.as_table_like() {
            if !item.is_table_like() {
                *item = toml_edit::table();
            }
            item.as_table_like_mut().into_iter().for_each(|inner| merge(inner, changes));
        } else if let (Some(old), Some(new)) = (item.as_value_mut(), change.as_value()) {
            replace(old, new);
        } else {
            *item = change.clone();
        }
    }
}

/// Replaces a value, preserving the comments around it, and those inside a list of unchanged
/// length.
fn replace(old: &mut Value, new: &Value) {
    if let (Value::Array(old), Value::Array(new)) = (&mut *old, new)
        && old.len() == new.len()
    {
        return old.iter_mut().zip(new).for_each(|(old, new)| replace(old, new));
    }
    let around = old.decor().clone();
    *old = new.clone();
    *old.decor_mut() = around;
}
