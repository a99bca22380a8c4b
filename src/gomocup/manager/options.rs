//! What a match may set for an outside engine, besides its command and its limits.

use super::log::EngineLog;

/// An outside engine's extra settings. By default it has none.
#[derive(Clone, Default)]
pub struct EngineOptions {
    /// The keys and values of extra `INFO` lines.
    pub info: Vec<(String, String)>,
    pub log: Option<EngineLog>,
}

impl EngineOptions {
    /// Appends the extra `INFO` lines to the manager's own. An extra line replaces one of the
    /// manager's that has the same key.
    pub(super) fn with_info(&self, mut lines: Vec<String>) -> Vec<String> {
        for (key, value) in &self.info {
            lines.retain(|it| !it.split(' ').nth(1).is_some_and(|it| it.eq_ignore_ascii_case(key)));
            lines.push(format!("INFO {key} {value}"));
        }
        lines
    }
}
