//! Undoing "new game": the unfinished game that a new one replaced can be restored.

use super::state::{LocalSession, ReplacedGame};
use crate::app::Notice;
use crate::app::session::GameSession;
use crate::referee::player::Player;
use crate::referee::{Contest, Series};

impl LocalSession {
    /// Starts a new game, and remembers an unfinished one for [`LocalSession::restore_replaced`].
    pub(in crate::app::session) fn start_over(&mut self, contest: Contest) -> Vec<Notice> {
        self.stop_and_save();
        let is_under_way = self.contest.has_begun() && self.contest.finish().is_none();
        // Pressing "new game" twice by mistake must not lose the game that the first press
        // replaced.
        let replaced = self.replaced.take().or(is_under_way.then(|| ReplacedGame {
            contest: self.contest.clone(),
            file: self.autosave.file.clone(),
            series: self.series.clone(),
        }));
        let notices = self.start(contest, None);
        // In a game between two computers, undo must keep its meaning of stepping back.
        self.replaced = replaced.filter(|_| self.players().iter().any(Player::is_human));
        notices
    }

    pub fn can_restore_replaced(&self) -> bool {
        self.replaced.is_some()
    }

    /// Returns to the replaced game, and deletes the new game's file.
    pub fn restore_replaced(&mut self) -> Vec<Notice> {
        let Some(ReplacedGame { contest, file, series }) = self.replaced.take() else {
            return Vec::new();
        };
        // The user has not moved in the new game, so deleting it loses nothing of theirs.
        let deleted = self.file().and_then(|path| self.store().delete(path).err());
        // Another copy of the program may have added to the score since.
        self.series =
            Series { score: self.series.score_in(&series).unwrap_or(series.score), ..series };
        let notices = [self.begin(contest, file), self.save()].into_iter().flatten();
        notices.chain(deleted.map(Notice::Store)).chain(self.make_current()).collect()
    }

    /// Forgets the game that "new game" replaced. Call this after deleting any saved game, so that
    /// undo cannot bring a deleted game back.
    pub fn forget_replaced(&mut self) {
        self.replaced = None;
    }
}
