//! Paths as people type them.

use std::path::{Path, PathBuf};

/// A path as a shell would read it, as far as `~` goes.
pub fn expand_home(text: &str) -> PathBuf {
    let path = Path::new(text);
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}
