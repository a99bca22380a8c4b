//! Expands `~` in paths that a user types inside the program, and completes them.

use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

/// The maximum number of a folder's entries that a completion reads, so that it is always quick.
const MAX_ENTRIES: usize = 20_000;

/// Returns the path with a leading `~` replaced by the home folder, as a shell would.
pub fn expand_home(text: &str) -> PathBuf {
    let path = Path::new(text);
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

/// Completes the last name of a typed path as far as all of its matches agree. Returns the longer
/// text and the matching names in order, where a folder's name ends in a separator.
///
/// Letter case is ignored unless some name matches exactly. Hidden files match only a typed dot.
pub fn complete(text: &str) -> (String, Vec<String>) {
    let text = if text == "~" { &format!("~{MAIN_SEPARATOR}") } else { text };
    let (folder, typed) = text.split_at(text.rfind(is_separator).map_or(0, |at| at + 1));
    let entries = expand_home(folder).join(".").read_dir().into_iter().flatten().take(MAX_ENTRIES);
    let (lower_case, mut names) = (typed.to_lowercase(), Vec::new());
    for entry in entries.flatten() {
        let Ok(mut name) = entry.file_name().into_string() else { continue };
        let is_offered =
            !name.contains(char::is_control) && (!name.starts_with('.') || !typed.is_empty());
        if is_offered && name.to_lowercase().starts_with(&lower_case) {
            name.extend(entry.path().is_dir().then_some(MAIN_SEPARATOR));
            names.push(name);
        }
    }
    if names.iter().any(|name| name.starts_with(typed)) {
        names.retain(|name| name.starts_with(typed));
    }
    names.sort();
    // In sorted names, what the first and the last share is shared by all.
    let shared = names.first().zip(names.last()).map_or(String::new(), |(first, last)| {
        first.chars().zip(last.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect()
    });
    let name = if shared.chars().count() < typed.chars().count() { typed } else { &shared };
    (format!("{folder}{name}"), names)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_completed_as_far_as_its_matches_agree() {
        let home = tempfile::tempdir().unwrap();
        std::fs::create_dir(home.path().join("Club")).unwrap();
        for name in ["game 1.sgf", "game 2.sgf", "Games.txt", "对局.sgf", ".hidden"] {
            std::fs::write(home.path().join(name), "").unwrap();
        }
        let folder = format!("{}{MAIN_SEPARATOR}", home.path().display());
        let completed = |typed: &str| {
            let (text, names) = complete(&format!("{folder}{typed}"));
            (text.strip_prefix(&folder).unwrap().to_owned(), names.len())
        };
        assert_eq!(completed("ga"), ("game ".into(), 2));
        assert_eq!(completed("game 2"), ("game 2.sgf".into(), 1));
        assert_eq!(completed("games"), ("Games.txt".into(), 1));
        assert_eq!(completed("GAME"), ("GAME".into(), 3));
        assert_eq!(completed("cl"), (format!("Club{MAIN_SEPARATOR}"), 1));
        assert_eq!(completed("对"), ("对局.sgf".into(), 1));
        assert_eq!(completed(""), (String::new(), 5));
        assert_eq!(completed("."), (".hidden".into(), 1));
        assert_eq!(completed("no/such"), ("no/such".into(), 0));
    }
}
