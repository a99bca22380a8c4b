//! The text of `settings.toml`, which people edit: it is read in spite of broken lines, and changed
//! without disturbing them or the comments.

use toml_edit::{DocumentMut, Item, TableLike, Value};

/// Turns a broken line into a comment until the text is written back.
const HIDDEN: &str = "#\u{e000}";
/// Text with more broken lines or more bytes than this is not settings with a mistake.
const MOST_BROKEN: usize = 20;
const LONGEST: usize = 64 << 10;
/// How many lines one value may take, in a file that has broken ones.
const LONGEST_VALUE: usize = 40;

/// Sound TOML, line for line as the file has it.
pub(super) struct Source(pub String);

impl Source {
    pub fn mend(text: &str) -> Option<Source> {
        let is_sound = |text: &String| text.parse::<toml::Table>().is_ok();
        if let Some(sound) = Some(text.to_owned()).filter(is_sound) {
            return Some(Source(sound));
        }
        let lines: Vec<String> = text.lines().map(with_plain_truth).collect();
        let (mut mended, mut rest, mut broken) = (String::new(), &lines[..], 0);
        while let Some(first) = rest.first().filter(|_| text.len() <= LONGEST) {
            let with = |count: usize| format!("{mended}{}\n", rest[..count].join("\n"));
            let is_idle = first.trim().is_empty();
            let mut counts = 1..=rest.len().min(LONGEST_VALUE);
            let count = counts.find(|&count| is_idle || is_sound(&with(count)));
            let harmless = first.replace(|it: char| it.is_control() && it != '\t', "?");
            mended = count.map_or_else(|| format!("{mended}{HIDDEN}{harmless}\n"), with);
            rest = &rest[count.unwrap_or(1)..];
            broken += usize::from(count.is_none());
            if broken > MOST_BROKEN {
                break;
            }
        }
        (rest.is_empty() && broken <= MOST_BROKEN).then_some(Source(mended))
    }

    /// Each with its number.
    pub fn broken_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (1..).zip(self.0.lines()).filter_map(|(at, line)| Some((at, line.strip_prefix(HIDDEN)?)))
    }

    pub fn line_at(&self, offset: usize) -> usize {
        1 + self.0.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    /// The file's text with these values set.
    pub fn with(&self, values: &toml::Table) -> Option<String> {
        let mut document: DocumentMut = self.0.parse().ok()?;
        let changes: DocumentMut = toml::to_string(values).ok()?.parse().ok()?;
        let was_empty = document.is_empty();
        merge(document.as_table_mut(), changes.as_table());
        // With no key to follow, new ones would go above the comments.
        let text = if was_empty {
            format!("{}\n{changes}", self.0.trim_end())
        } else {
            document.to_string()
        };
        // A broken line stays a comment if its key has been set, or mending it would repeat the key.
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

/// The line with `True` or `FALSE` as TOML spells them.
fn with_plain_truth(line: &str) -> String {
    let Some((key, value)) = line.split_once('=') else { return line.trim_end().to_owned() };
    let word = value.split('#').next().unwrap_or_default().trim();
    match &*word.to_ascii_lowercase() {
        truth @ ("true" | "false") => format!("{key}={}", value.replacen(word, truth, 1)),
        _ => line.to_owned(),
    }
}

/// The last key of the table that is this one in some letter case, which is the one that counts.
fn spelling(table: &dyn TableLike, key: &str) -> Option<String> {
    let spellings = table.iter().map(|(name, _)| name).filter(|it| it.eq_ignore_ascii_case(key));
    spellings.last().map(str::to_owned)
}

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

/// Keeps the comments around a value, and those within a list that keeps its length.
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
