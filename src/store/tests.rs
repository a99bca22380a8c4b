//! Tests of saving and loading, including the sample files of every stored format.

use std::fs;
use std::path::Path;

use rand::{SeedableRng, rngs::SmallRng};
use tempfile::TempDir;

use super::*;
use crate::ai::Level;
use crate::ai::rating::{RatedGame, Rating};
use crate::ai::recent_results::GameResult;
use crate::coach::{Cause, Progress, Selection, Theme, drills, puzzles};
use crate::engine::testing::{played, rules};
use crate::engine::{Rule, Rules, Side};
use crate::record::{Record, list};
use crate::referee::player::Player;
use crate::referee::{Contest, Seat};

const SEATS: [Player; 2] = [Player::HUMAN, Player::of(Level::Hard)];

fn home() -> (TempDir, Store) {
    let home = tempfile::tempdir().unwrap();
    let store = Store::at(home.path());
    (home, store)
}

/// Creates a store that holds copies of these sample files from `tests/stored/FOLDER`.
fn home_with_samples(folder: &str, names: &[&str]) -> (TempDir, Store) {
    let (home, store) = home();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(folder);
    fs::create_dir(home.path().join("games")).unwrap();
    for name in names {
        fs::create_dir_all(home.path().join(name).parent().unwrap()).unwrap();
        fs::copy(samples.join(name), home.path().join(name)).unwrap();
    }
    (home, store)
}

fn game(moves: &str) -> SavedGame {
    SavedGame { record: Record::new(played(Rules::default(), moves)), seats: Some(SEATS) }
}

fn save_new_game(store: &Store, moves: &str) -> GameFile {
    let mut file = None;
    store.save(&mut file, &game(moves)).unwrap();
    file.unwrap()
}

/// Returns the moves of every saved game, newest first.
fn all_games(store: &Store) -> Vec<String> {
    let moves =
        |entry: Entry| list::join(store.peek(&entry.path).unwrap().unwrap().record.game.moves());
    store.history().unwrap().into_iter().map(moves).collect()
}

fn resumed(store: &Store) -> (Option<SavedGame>, Vec<StoreError>) {
    let mut errors = Vec::new();
    (store.resume(&mut errors).map(|(saved, _)| saved), errors)
}

/// `tests/stored/N` holds what version N of the formats wrote. Those files never change.
#[test]
fn what_the_first_version_stored_still_opens() {
    let (_home, store) = home_with_samples(
        "1",
        &["settings.toml", "resume.toml", "puzzles.toml", "games/20261225-054939-735.sgf"],
    );
    let renju = rules(15, 15, 5, Rule::Renju);
    let expected = Settings {
        players: SEATS,
        time: 2000,
        language: Some("zh".into()),
        look: Charset::Ascii,
        colour: false,
        warnings: true,
        engines: vec!["pbrain-inarow".into()],
        board: renju,
        ..Settings::default()
    };
    assert_eq!(store.load::<Settings>().0, expected);

    let saved = resumed(&store).0.unwrap();
    assert_eq!(saved.record.game, played(renju, "h8 i9 j8 i8"));
    assert_eq!((saved.seats, saved.record.date.as_str()), (Some(SEATS), "2026-12-25"));
    assert_eq!(store.history().unwrap()[0].started.to_string(), "2026-12-25T05:49:39.735Z");

    let (progress, _) = store.load::<Progress>();
    assert_eq!((progress.rating(), progress.solved()), (665, 1));
    assert_eq!(
        progress
            .next(&Default::default(), &[], jiff::civil::Date::MAX, &mut rand::rng())
            .unwrap()
            .theme,
        Theme::Missed
    );
}

#[test]
fn a_stored_series_with_names_and_a_clock_still_opens() {
    let (_home, store) = home_with_samples(
        "1/timed",
        &["settings.toml", "resume.toml", "series.toml", "games/20261226-170909-771.sgf"],
    );
    let (settings, people) = (store.load::<Settings>().0, ["Ada", "Bo"].map(Player::named));
    assert_eq!((&settings.players, settings.clock), (&people, "5+3".parse().ok()));
    assert_eq!(settings.names, ["Bo", "Ada"]);

    let (mut series, saved) = (store.series().0.unwrap(), resumed(&store).0.unwrap());
    let mut contest = Contest::resumed(&saved.record, saved.seats.unwrap());
    series.start_game(&mut contest);
    assert_eq!(
        (series.players, series.score, contest.side(Seat::First)),
        (people, [1, 0, 0], Side::O)
    );
    let left = Seat::BOTH.map(|seat| contest.clock(seat).unwrap().left.as_millis());
    assert_eq!((left, contest.caveats.is_assisted), ([302_376, 302_066], true));
}

#[test]
fn a_game_stored_in_the_middle_of_its_opening_still_resumes_there() {
    let (_home, store) = home_with_samples(
        "1/opening",
        &["settings.toml", "resume.toml", "games/20261229-131010-693.sgf"],
    );
    let saved = resumed(&store).0.unwrap();
    let contest = Contest::resumed(&saved.record, saved.seats.unwrap());
    assert_eq!(store.load::<Settings>().0.opening, contest.start());
    assert_eq!(contest.opening().unwrap().text(), "soosyrv8 h8 h9 i9 swap g7 5 stay j10 i8 g9");
    assert_eq!(contest.lineup(), ["Ada", "Bo"].map(Player::named));
    assert_eq!(contest.player(contest.on_move().unwrap()), &Player::named("Bo"));
}

#[test]
fn stored_results_a_theme_and_the_level_of_auto_still_open() {
    let (_home, store) = home_with_samples(
        "1/ladder",
        &["settings.toml", "ladder.toml", "games/20261226-194051-552.sgf"],
    );
    let Settings { theme, pieces, animations, mouse, .. } = store.load().0;
    assert_eq!(
        (theme, pieces, animations, mouse),
        (ColourTheme::Night, Pieces::Stones, false, false)
    );
    let (level, ada) = (Level::Numbered(7), Player::named("Ada"));
    assert_eq!(store.recent_results("Ada", Rules::default()).0.0, [(level, GameResult::Lost)]);
    assert_eq!(
        resumed(&store).0.unwrap().effective_players(),
        Some([ada, Player::Level(Level::Numbered(3))])
    );
}

#[test]
fn results_stored_without_a_rating_are_rated_once_and_an_unrated_game_never_is() {
    let (_home, store) = home_with_samples("1/ladder", &["ladder.toml"]);
    let games = || store.ratings("Ada").0.iter().map(Rating::games).sum::<usize>();
    let add = |rated| {
        let result = (Level::Numbered(3), GameResult::Won);
        store.add_result("Ada", Rules::default(), result, rated).unwrap()
    };
    assert_eq!(games(), 1);
    assert_eq!((add(None).0.0.len(), games()), (2, 1));
    let rating = add(Some(RatedGame::TicTacToe)).1.unwrap();
    assert!(rating.games() == 2 && rating.last_change() > 0 && store.ratings("").0.is_empty());
    assert_eq!(
        (store.ratings("Ada").0, rating.best_beaten),
        (vec![rating.clone()], Some(Level::Numbered(3)))
    );
}

#[test]
fn a_stored_streak_course_mistake_and_review_still_open() {
    let (_home, store) = home_with_samples("1/practice", &["puzzles.toml", "reviews.tsv"]);
    let (progress, day) = (store.load::<Progress>().0, jiff::civil::date(2026, 12, 31));
    assert_eq!((progress.rating(), progress.streak(day)), (750, 1));
    assert!(progress.has_solved_daily(day) && progress.course.contains("five"));
    assert_eq!(
        drills().iter().filter(|it| progress.course.contains(it.name)).count(),
        progress.course.len()
    );
    let built_in = Vec::from_iter(puzzles().iter().map(|puzzle| puzzle.id.clone()));
    let mistake = progress
        .next(&Selection::default(), &built_in, day, &mut SmallRng::seed_from_u64(1))
        .unwrap();
    assert!(mistake.id == "b8bf3c76" && progress.has_failed(&mistake));
    let mistakes = Vec::from_iter(store.digests().into_values().flat_map(|digest| digest.slips));
    assert_eq!(mistakes, [(Side::X, Cause::IgnoredFour)]);
}

#[test]
fn a_game_keeps_one_file_and_loses_it_with_its_last_move() {
    let (_home, store) = home();
    let mut file = None;
    for (moves, expected) in
        [("", vec![]), ("b2", vec!["b2"]), ("b2 a1", vec!["b2 a1"]), ("", vec![])]
    {
        store.save(&mut file, &game(moves)).unwrap();
        assert_eq!(all_games(&store), expected);
    }
}

#[test]
fn games_of_the_same_millisecond_get_files_of_their_own() {
    let (_home, store) = home();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..10).for_each(|_| drop(save_new_game(&store, "b2"))));
        }
    });
    assert_eq!(all_games(&store).len(), 40);
}

#[test]
fn two_processes_saving_one_game_keep_both_sets_of_moves() {
    let (_home, store) = home();
    let mut first = Some(save_new_game(&store, "b2"));
    let (mut second, mut third) = (first.clone(), first.clone());
    store.save(&mut first, &game("b2 a1")).unwrap();
    assert!(matches!(store.save(&mut second, &game("b2 c3")), Err(StoreError::GameForked)));
    store.save(&mut first, &game("b2 a1 a2")).unwrap();
    store.save(&mut third, &game("")).unwrap();
    assert_eq!(all_games(&store), ["b2 c3", "b2 a1 a2"]);
}

#[test]
fn no_move_is_lost_when_another_process_holds_the_lock() {
    let (_home, store) = home();
    let mut file = Some(save_new_game(&store, "b2"));
    let _held = store.lock();
    assert!(matches!(store.save(&mut file, &game("b2 a1")), Err(StoreError::GameForked)));
    assert_eq!(all_games(&store), ["b2 a1", "b2"]);
}

#[test]
fn only_the_current_unfinished_game_resumes() {
    let (_home, store) = home();
    let unfinished = save_new_game(&store, "b2");
    assert_eq!(resumed(&store).0, Some(game("b2")), "without a note, the newest");
    let finished = save_new_game(&store, "a1 b1 a2 b2 a3");
    for (current, expected) in
        [(Some(&finished), None), (Some(&unfinished), Some(game("b2"))), (None, None)]
    {
        store.set_current(current.map(GameFile::path)).unwrap();
        assert_eq!(resumed(&store).0, expected);
    }
}

#[test]
fn a_damaged_game_is_set_aside() {
    for damage in ["", "(;GM[4]SZ[3];B[bb];W[", "b2 a1", "(;XV[?]SZ[3];B[bb];W[bb])"] {
        let (_home, store) = home();
        fs::write(save_new_game(&store, "b2").path(), damage).unwrap();
        let (None, errors) = resumed(&store) else { panic!("{damage} resumed") };
        let [StoreError::SetAside(path)] = &errors[..] else { panic!("{damage}: {errors:?}") };
        assert_eq!(fs::read_to_string(path).unwrap(), damage);
        assert!(store.history().unwrap().is_empty());
    }
}

#[test]
fn each_damaged_settings_file_is_set_aside_under_its_own_name() {
    let (home, store) = home();
    let damages: [&[u8]; 3] =
        [b"\x89PNG\r\n\x1a\n\0\0", b"{ \"time\": 5 }", &b"time = \n".repeat(21)];
    let mut set_aside = Vec::new();
    for damage in damages {
        fs::write(home.path().join("settings.toml"), damage).unwrap();
        let (settings, Some(StoreError::SetAside(path))) = store.load::<Settings>() else {
            panic!()
        };
        assert_eq!(settings, Settings::default());
        set_aside.push(path);
    }
    assert_eq!(set_aside.iter().map(|path| fs::read(path).unwrap()).collect::<Vec<_>>(), damages);
}

#[test]
fn a_valid_game_that_we_cannot_play_is_left_alone() {
    for text in ["(;RU[Pente];B[hh])", "(;SZ[40];B[hh])", "(;B[hh];W[ig];W[ih])"] {
        let (_home, store) = home();
        let file = save_new_game(&store, "b2");
        fs::write(file.path(), text).unwrap();
        assert!(matches!(resumed(&store), (None, errors) if errors.is_empty()));
        assert!(matches!(store.open(file.path()), Err(StoreError::Unsupported(..))));
        assert_eq!(fs::read_to_string(file.path()).unwrap(), text);
    }
}

#[test]
fn leftover_temporary_files_are_removed_from_every_folder() {
    let (home, store) = home();
    let game = save_new_game(&store, "b2");
    let left = [".inarow-abc123.tmp", "games/.inarow-abc123.tmp", ".tmpnotes"];
    let left = left.map(|name| home.path().join(name));
    for path in &left {
        fs::File::create(path).unwrap();
    }
    store.while_sweeping(|| ());
    assert_eq!(left.map(|path| path.exists()), [false, false, true]);
    assert!(game.path().exists());
}

#[test]
fn files_of_a_newer_version_are_left_alone() {
    let (home, store) = home();
    let (settings, game) = (home.path().join("settings.toml"), save_new_game(&store, "b2"));
    let newer =
        [(&*settings, "version = 2\nlook = 7"), (game.path(), "(;XV[2]SZ[3]RU[new];B[bb])")];
    for (path, text) in newer {
        fs::write(path, text).unwrap();
    }
    let updated = store.update(|settings: &mut Settings| settings.time = 5);
    assert!(matches!(updated, Err(StoreError::Newer(_))));
    assert!(matches!(resumed(&store).1[..], [StoreError::Newer(_)]));
    for (path, text) in newer {
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn an_update_keeps_what_was_written_meanwhile() {
    let (home, store) = home();
    fs::write(home.path().join("settings.toml"), "engines = ['brain --fast']").unwrap();
    store.update(|settings: &mut Settings| settings.time = 5).unwrap();
    let (settings, _) = store.load::<Settings>();
    assert!(settings.time == 5 && settings.allows(&Player::Engine("brain --fast".into())));
    assert!(!settings.allows(&Player::Engine("brain".into())));
}

#[test]
fn a_folder_that_cannot_be_written_is_an_error() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let store = Store::at(&file.path().join("home"));
    assert!(matches!(store.save(&mut None, &game("b2")), Err(StoreError::Unwritable(..))));
    assert!(matches!(resumed(&store), (None, errors) if errors.is_empty()));
}

#[test]
fn standings_count_finished_games_from_the_persons_side() {
    let mut standings = Standings::default();
    let x_won = game("a1 b1 a2 b2 a3");
    let swapped = SavedGame { seats: Some([SEATS[1].clone(), Player::HUMAN]), ..x_won.clone() };
    let foreign = SavedGame { seats: None, ..x_won.clone() };
    for saved in
        [&x_won, &x_won, &swapped, &foreign, &game("b2"), &game("b2 a1 a2 c2 b1 b3 c3 c1 a3")]
    {
        standings.add(saved);
    }
    assert_eq!(standings.against(Level::Hard), [2, 1, 1]);
    assert_eq!(standings.against(Level::Easy), [0, 0, 0]);
}

const NETWORK_SAMPLES: [&str; 4] = [
    "meetings/675c01fb.toml",
    "meetings/22975ced.toml",
    "games/20261229-162323-964.sgf",
    "games/20261229-162323-967.sgf",
];

#[test]
fn a_stored_network_game_leads_to_its_saved_game_on_either_side() {
    let (_home, store) = home_with_samples("1/network", &NETWORK_SAMPLES);
    let mut errors = Vec::new();
    for seat in Seat::BOTH {
        let (stored, _file) =
            store.claim_network_game(|it| it.seat() == seat, &mut errors).unwrap();
        let saved = store.peek(&store.game_path(&stored).unwrap()).unwrap().unwrap();
        let mut contest = stored.action_log().unwrap().shown().contest().clone();
        contest.date = "2026-12-29".into();
        assert_eq!(list::join(contest.game().moves()), "h8 h9 i9 j10 g7");
        assert_eq!(saved, SavedGame { record: contest.record(), seats: Some(contest.players()) });
    }
    assert!(store.resume(&mut errors).is_none() && errors.is_empty());
}

#[test]
fn a_network_game_is_not_resumed_if_it_is_damaged_or_newer_or_its_game_is_deleted() {
    for (old, new, is_set_aside) in [
        ("guest g7", "guest h8", true),
        ("378-651-685", "378", true),
        ("version = 1", "version = 2", false),
        ("964.sgf", "000.sgf", false),
    ] {
        let (home, store) = home_with_samples("1/network", &NETWORK_SAMPLES);
        let (path, mut errors) = (home.path().join(NETWORK_SAMPLES[0]), Vec::new());
        fs::write(&path, fs::read_to_string(&path).unwrap().replace(old, new)).unwrap();
        assert!(store.network_game_to_host(|_| true, &mut errors).is_none());
        assert_eq!((path.exists(), errors.is_empty()), (!is_set_aside, new == "000.sgf"), "{new}");
    }
}
