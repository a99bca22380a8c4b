//! Merges a file whose name was typed into a study.

use crate::app::study::{Study, read_for_merging};
use crate::record::Overrides;
use crate::store::StoreError;
use crate::sys::paths::expand_home;
use crate::ui::text::{self, Lang, say};

/// Returns the sentence that says what was added or why nothing was, and any error in saving.
pub fn merge_file(
    study: &mut Study,
    typed: &str,
    lang: Lang,
) -> (Result<String, String>, Option<StoreError>) {
    let path = expand_home(typed.trim());
    let failed = |cause: String| {
        say!(lang, "screen.load.failed", source = text::notice::path(&path), cause = cause)
    };
    let given = Overrides { country: lang.country(), ..Overrides::default() };
    let source = match read_for_merging(&path, study.game(), given) {
        Ok(source) if !source.records.is_empty() => source,
        Ok(_) => return (Err(failed(say!(lang, "study.merge.other_start"))), None),
        Err(why) => return (Err(failed(text::record::error(lang, &why))), None),
    };
    let (added, error) = study.merge(&source.records);
    let mut sentences =
        vec![say!(lang, "study.merge.done", moves = added.moves, comments = added.comments)];
    sentences.extend(
        (source.skipped > 0).then(|| say!(lang, "study.merge.skipped", count = source.skipped)),
    );
    (Ok(lang.paragraph(&sentences)), error)
}
