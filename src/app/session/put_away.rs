//! The game that a new one has replaced, which undo brings back until the person acts.

use super::Session;
use crate::app::Notice;
use crate::referee::player::Player;
use crate::referee::{Contest, Series};
use crate::store::GameFile;

pub(super) struct PutAway {
    contest: Contest,
    file: Option<GameFile>,
    series: Series,
}

impl Session {
    /// As [`Session::start`], but a game that was under way can be brought back.
    pub fn start_over(&mut self, contest: Contest) -> Vec<Notice> {
        self.end_visit();
        self.stop_and_save();
        let is_under_way = self.contest.has_begun() && self.contest.finish().is_none();
        // A second stray key must not lose what the first put away.
        let put_away = self.put_away.take().or(is_under_way.then(|| PutAway {
            contest: self.contest.clone(),
            file: self.archive.file.clone(),
            series: self.series.clone(),
        }));
        let notices = self.start(contest, None);
        // Between two computers undo steps back, and must go on doing so.
        self.put_away = put_away.filter(|_| self.players().iter().any(Player::is_human));
        notices
    }

    pub fn can_bring_back(&self) -> bool {
        self.put_away.is_some()
    }

    pub fn bring_back(&mut self) -> Vec<Notice> {
        let Some(PutAway { contest, file, series }) = self.put_away.take() else {
            return Vec::new();
        };
        // At most the computer has moved in the new game.
        let deleted = self.file().and_then(|path| self.archive.store.delete(path).err());
        // Another copy of the program may have added to the score since.
        self.series =
            Series { score: self.series.score_in(&series).unwrap_or(series.score), ..series };
        let notices = [self.begin(contest, file), self.save()].into_iter().flatten();
        notices.chain(deleted.map(Notice::Store)).chain(self.make_current()).collect()
    }

    /// For when a game has been deleted, which may be that one.
    pub fn forget_put_away(&mut self) {
        self.put_away = None;
    }
}
