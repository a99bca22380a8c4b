//! What a returning player is reminded of: games with friends, and the puzzles.

use std::path::PathBuf;

use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp};

use crate::coach::Progress;
use crate::net::link::Invitation;
use crate::net::shared_game::GUEST;
use crate::referee::player::Player;
use crate::store::{Store, StoredNetworkGame};

/// The time after its last change for which a friend's game is mentioned. A reminder cannot be
/// dismissed, so an abandoned game must stop appearing by itself.
const FRIENDS_GAME_LIFETIME: SignedDuration = SignedDuration::from_hours(30 * 24);

/// One thing that waits for the player.
#[derive(Clone, Debug, PartialEq)]
pub enum Reminder {
    FriendsGame(FriendsGame),
    /// It is the player's move in this many games by message.
    MessageGames(usize),
    /// Today's puzzle is not solved yet.
    DailyPuzzle,
    /// The player has solved a puzzle on this many days in a row, up to yesterday or today.
    Streak(u32),
    /// This many failed puzzles are due for another try.
    PuzzlesDue(usize),
}

impl Reminder {
    pub fn is_about_puzzles(&self) -> bool {
        !matches!(self, Reminder::FriendsGame(_) | Reminder::MessageGames(_))
    }
}

/// An unfinished network game.
#[derive(Clone, Debug, PartialEq)]
pub struct FriendsGame {
    pub friend: Player,
    /// The game's SGF file.
    pub path: PathBuf,
    /// The invitation with which to join the game again, or `None` if it was hosted here.
    pub invitation: Option<Invitation>,
}

/// Returns the reminders, the most important first. A first start has none. A file that cannot be
/// read gives no reminder, and is left for the screen that uses it to report.
pub fn reminders(store: &Store, today: Date) -> Vec<Reminder> {
    if !store.has_been_used() {
        return Vec::new();
    }
    let waiting = store.open_message_games().iter().filter(|it| it.game.is_users_turn()).count();
    let mut reminders = Vec::from_iter((waiting > 0).then_some(Reminder::MessageGames(waiting)));
    reminders.extend(friends_game(store).map(Reminder::FriendsGame));
    if let Ok(progress) = store.peek_document::<Progress>().map(Option::unwrap_or_default) {
        let (streak, due) = (progress.streak(today), progress.due(today).len());
        reminders.extend((!progress.has_solved_daily(today)).then_some(Reminder::DailyPuzzle));
        reminders.extend((streak > 0).then_some(Reminder::Streak(streak)));
        reminders.extend((due > 0).then_some(Reminder::PuzzlesDue(due)));
    }
    reminders
}

fn friends_game(store: &Store) -> Option<FriendsGame> {
    let since = Timestamp::now().checked_sub(FRIENDS_GAME_LIFETIME).ok()?;
    let (stored, path) = store.unfinished_network_game(since)?;
    let is_guest = stored.seat() == GUEST;
    let StoredNetworkGame { friend, address, code, .. } = stored;
    let invitation = is_guest.then_some(Invitation { address, code });
    Some(FriendsGame { friend: Player::friend(&friend), path, invitation })
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;
    use std::time::{Duration, SystemTime};

    use jiff::civil::date;
    use tempfile::TempDir;

    use super::*;
    use crate::coach::{daily, puzzles};

    const TODAY: Date = date(2027, 3, 10);

    /// Returns a home with both sides' files of one unfinished network game.
    fn home_with_a_network_game() -> (TempDir, Store) {
        let home = TempDir::new().unwrap();
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/1/network");
        for folder in ["games", "meetings"] {
            fs::create_dir(home.path().join(folder)).unwrap();
            for file in samples.join(folder).read_dir().unwrap().flatten() {
                let copy = home.path().join(folder).join(file.file_name());
                fs::write(copy, fs::read(file.path()).unwrap()).unwrap();
            }
        }
        let store = Store::at(home.path());
        (home, store)
    }

    fn files_in(home: &TempDir, folder: &str) -> Vec<PathBuf> {
        home.path().join(folder).read_dir().unwrap().map(|it| it.unwrap().path()).collect()
    }

    #[test]
    fn a_first_start_has_none_and_a_saved_game_brings_the_daily_puzzle() {
        let home = TempDir::new().unwrap();
        let store = Store::at(home.path());
        assert_eq!(reminders(&store, TODAY), []);
        fs::create_dir(home.path().join("games")).unwrap();
        assert_eq!(reminders(&store, TODAY), [Reminder::DailyPuzzle]);
    }

    #[test]
    fn the_puzzle_reminders_follow_the_days() {
        let home = TempDir::new().unwrap();
        let store = Store::at(home.path());
        let record = |progress: &mut Progress| {
            progress.record(daily(TODAY), 1.0, TODAY);
            progress.record(&puzzles()[0], 0.0, TODAY);
            progress.record(&puzzles()[1], 0.0, TODAY);
        };
        store.update(record).unwrap();
        assert_eq!(reminders(&store, TODAY), [Reminder::Streak(1)]);
        assert_eq!(
            reminders(&store, date(2027, 3, 11)),
            [Reminder::DailyPuzzle, Reminder::Streak(1), Reminder::PuzzlesDue(2)]
        );
        assert_eq!(
            reminders(&store, date(2027, 3, 12)),
            [Reminder::DailyPuzzle, Reminder::PuzzlesDue(2)]
        );
    }

    #[test]
    fn a_failed_puzzle_that_no_longer_exists_is_not_due() {
        let home = TempDir::new().unwrap();
        fs::write(home.path().join("puzzles.toml"), "failed = ['gone']").unwrap();
        assert_eq!(reminders(&Store::at(home.path()), TODAY), [Reminder::DailyPuzzle]);
    }

    #[test]
    fn a_friends_game_comes_first_until_it_is_deleted() {
        let (_home, store) = home_with_a_network_game();
        let mut found = Vec::new();
        while let [Reminder::FriendsGame(game), Reminder::DailyPuzzle] = &*reminders(&store, TODAY)
        {
            found.push((game.friend.name(), game.invitation.is_some()));
            store.delete(&game.path).unwrap();
        }
        found.sort();
        assert_eq!(found, [("Ada".to_owned(), true), ("Bo".to_owned(), false)]);
    }

    #[test]
    fn a_closed_or_long_abandoned_game_is_not_mentioned() {
        let changes: [fn(&Path); 2] = [
            |path| {
                let text = fs::read_to_string(path).unwrap();
                fs::write(path, text.replace("is_open = true", "is_open = false")).unwrap();
            },
            |path| {
                let then = SystemTime::now() - Duration::from_hours(31 * 24);
                let file = fs::File::options().write(true).open(path).unwrap();
                file.set_modified(then).unwrap();
            },
        ];
        for change in changes {
            let (home, store) = home_with_a_network_game();
            files_in(&home, "meetings").iter().for_each(|path| change(path));
            assert_eq!(reminders(&store, TODAY), [Reminder::DailyPuzzle]);
        }
    }

    #[test]
    fn damaged_files_give_no_reminder_and_stay_where_they_are() {
        for folder in ["meetings", "games"] {
            let (home, store) = home_with_a_network_game();
            let mut damaged = files_in(&home, folder);
            damaged.push(home.path().join("puzzles.toml"));
            damaged.iter().for_each(|path| fs::write(path, b"\xff = [").unwrap());
            assert_eq!(reminders(&store, TODAY), []);
            assert!(damaged.iter().all(|path| path.exists()));
        }
    }
}
