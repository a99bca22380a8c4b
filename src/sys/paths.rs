//! Expands `~` in paths that a user types inside the program.

use std::path::{Path, PathBuf};

/// Returns the path with a leading `~` replaced by the home folder, as a shell would.
pub fn expand_home(text: &str) -> PathBuf {
    let path = Path::new(text);
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}
