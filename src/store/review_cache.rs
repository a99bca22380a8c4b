//! `reviews/`: a cache of the latest whole reviews, so that reopening one takes no search.

use std::fs;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};

use fnv::FnvHasher;

use super::folders::REVIEWS;
use super::reviews::ReviewKey;
use super::{Store, files};
use crate::coach::Review;
use crate::record::{Record, START};

/// The number of reviews that are kept. The oldest are deleted first.
const MAX_REVIEWS: usize = 200;

/// The file in which one review is cached.
pub struct CachedReview(PathBuf);

impl Store {
    /// Returns the cache file for a review of `record` with these arguments of `coach::review`.
    /// Returns `None` if reviews cannot be cached.
    ///
    /// The file's name depends on the program's own file too. Another build may search differently
    /// or lay a review out differently, so it never reads this build's cache.
    pub fn cached_review(
        &self,
        record: &Record,
        imposed: Option<usize>,
        nodes: Option<u64>,
    ) -> Option<CachedReview> {
        let program = std::env::current_exe().and_then(fs::metadata).ok()?;
        let steps = record.extras.get(START);
        let mut hasher = FnvHasher::default();
        (ReviewKey::of(record, nodes), imposed, steps).hash(&mut hasher);
        (program.len(), program.modified().ok()?).hash(&mut hasher);
        Some(CachedReview(self.data(REVIEWS).ok()?.join(format!("{:016x}.bin", hasher.finish()))))
    }
}

impl CachedReview {
    /// Returns the review, or `None` if the file is missing or damaged.
    pub fn load(&self) -> Option<Review> {
        files::unsealed(&files::read(&self.0).ok()??)
    }

    /// Saves the review. A failure is ignored, since the review can always be made again.
    pub fn save(&self, review: &Review) {
        if files::replace_sealed(&self.0, review).is_ok() {
            self.0.parent().into_iter().for_each(delete_oldest);
        }
    }
}

fn delete_oldest(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let reviews = entries.filter(|entry| entry.path().extension().is_some_and(|it| it == "bin"));
    let mut dated = Vec::from_iter(
        reviews.filter_map(|it| Some((it.metadata().ok()?.modified().ok()?, it.path()))),
    );
    dated.sort();
    dated.iter().rev().skip(MAX_REVIEWS).for_each(|(_, path)| _ = fs::remove_file(path));
}
