//! Tests of importing games, searching them and exploring them.

use std::fs;
use std::path::Path;

use rand::SeedableRng;
use rand::rngs::SmallRng;
use tempfile::TempDir;

use super::{Entry, ImportOutcome, Query, SavedGame, Store, StoreError};
use crate::ai::{Level, Stop};
use crate::engine::testing::{played, point, random_game, rules};
use crate::engine::{Game, Rule, Rules, Side};
use crate::record::{Ending, Overrides, Record, read};
use crate::referee::player::Player;

const GAMES: &str =
    "(;PB[Ada]PW[Bo]DT[2001-02-03]RE[B+R]RU[Renju]XB[human]XW[hard];B[hh];W[hg];B[ig])
    (;PB[Bo]PW[Ada Renju]DT[2019.12.01]RE[0];B[hh];W[gh];B[gg])
    (;PB[Cy]PW[Ada]DT[5/6/2010]RE[B+];B[hh];W[ig])
    (;B[aa])";

/// Imports the records, and returns how many were new.
fn import(store: &Store, records: impl IntoIterator<Item = Record>) -> usize {
    let mut import = store.import(&Stop::default()).unwrap();
    let new = records
        .into_iter()
        .filter(|record| import.add(record.clone()).unwrap() == ImportOutcome::New)
        .count();
    import.finish().unwrap();
    new
}

fn records() -> impl Iterator<Item = Record> {
    GAMES.lines().map(|game| read(game.as_bytes(), Overrides::default()).unwrap().record)
}

fn store_with_imports() -> (TempDir, Store) {
    let home = TempDir::new().unwrap();
    let store = Store::at(home.path());
    assert_eq!(import(&store, records()), 4);
    (home, store)
}

fn find(store: &Store, words: &str) -> Vec<Entry> {
    store.catalogue(&Stop::default()).find(&Query::parse(words))
}

/// Returns the name of X in each game that the search finds.
fn found(store: &Store, words: &str) -> Vec<String> {
    let name = |entry: &Entry| store.peek_entry(entry).unwrap().unwrap().record.names[0].clone();
    find(store, words).iter().map(name).collect()
}

#[test]
fn games_are_imported_once_even_if_the_index_is_lost_or_damaged() {
    let (home, store) = store_with_imports();
    let index = home.path().join("index/imported");
    let mut damaged = fs::read(&index).unwrap();
    damaged[100] ^= 1;
    for change in [&|| () as _, &|| fs::remove_file(&index).unwrap(), &|| {
        fs::write(&index, &damaged).unwrap()
    }] as [&dyn Fn(); 3]
    {
        change();
        assert_eq!(import(&store, records()), 0);
        assert_eq!(found(&store, ""), ["Bo", "Cy", "Ada", ""]);
    }
    assert!(
        find(&store, "").iter().all(|it| store.peek_entry(it).unwrap().unwrap().seats.is_none())
    );
    assert!(store.history().unwrap().is_empty());
}

#[test]
fn a_search_takes_players_results_and_rules() {
    let (_home, store) = store_with_imports();
    let record = Record {
        ending: Some(Ending::Resignation(Side::X)),
        ..Record::new(played(Rules::default(), "b2"))
    };
    let seats = Some([Player::of(Level::Easy), Player::HUMAN]);
    store
        .save(
            &mut None,
            &SavedGame {
                record: Record { names: ["easy".into(), "human".into()], ..record },
                seats,
            },
        )
        .unwrap();
    for (words, expected) in [
        ("ADA", &["Bo", "Cy", "Ada"][..]),
        ("ada bo", &["Bo", "Ada"]),
        ("ada lost", &["Cy"]),
        ("ada won 和棋", &["Bo", "Ada"]),
        ("renju", &["Ada"]),
        ("\"renju\"", &["Bo"]),
        ("X wins freestyle", &["easy", "Cy"]),
        ("lost", &["easy"]),
        ("unfinished", &[""]),
        ("0-1", &[]),
        ("black lost", &[]),
        ("white lost freestyle", &["easy", "Cy"]),
    ] {
        assert_eq!(found(&store, words), expected, "{words}");
    }
}

#[test]
fn deleting_an_imported_game_leaves_the_others_in_its_file() {
    let (_home, store) = store_with_imports();
    let mut entries = find(&store, "");
    let (ada, stale) = (entries.remove(2), entries[0].clone());
    store.delete_entry(&ada).unwrap();
    store.delete_entry(&stale).unwrap();
    assert_eq!(found(&store, ""), ["Bo", "Cy", ""]);
    entries[1].follow_deletion(&ada);
    store.delete_entry(&entries[1]).unwrap();
    assert_eq!(found(&store, ""), ["Bo", ""]);
}

#[test]
fn a_bad_byte_among_imported_games_hides_none_and_deletes_no_other() {
    let (home, store) = store_with_imports();
    let path = find(&store, "")[0].path.clone();
    let mut bytes = fs::read(&path).unwrap();
    let name = bytes.windows(5).position(|it| it == b"PW[Bo").unwrap();
    bytes[name + 4] = 0xff;
    fs::write(&path, bytes).unwrap();
    fs::remove_dir_all(home.path().join("index")).unwrap();
    store.delete_entry(&find(&store, "")[2]).unwrap();
    assert_eq!(found(&store, ""), ["Bo", "Cy", ""]);

    fs::write(&path, "(;XV[2]").unwrap();
    let [entry] = &find(&store, "")[..] else { panic!() };
    assert!(store.peek_entry(entry).is_err());
}

#[test]
fn a_file_of_several_games_is_never_saved_over() {
    let (home, store) = store_with_imports();
    let path = home.path().join("several.sgf");
    fs::write(&path, GAMES).unwrap();
    let (saved, file) = store.open(&path).unwrap().unwrap();
    store.save_study(&mut Some(file), saved.record).unwrap();
    assert_eq!(fs::read_to_string(path).unwrap(), GAMES);
    assert_eq!(store.studies().unwrap().len(), 1);
}

#[test]
fn the_explorer_merges_symmetric_games_and_prefers_the_same_rule() {
    let (_home, store) = store_with_imports();
    let catalogue = store.catalogue(&Stop::default());
    let explore = |rule, moves| {
        let found = catalogue.explore(&played(rules(15, 15, 5, rule), moves), &Query::default());
        (
            Vec::from_iter(
                found.moves.iter().map(|it| (it.point, it.results.games, it.results.outcomes)),
            ),
            found.has_other_rules,
        )
    };
    let (h9, i9) = (point("h9"), point("i9"));
    assert_eq!(
        explore(Rule::Freestyle, "h8"),
        (vec![(h9, 1, [0, 1, 0]), (i9, 1, [0, 0, 1])], false)
    );
    assert_eq!(explore(Rule::Exact, "h8 h7"), (vec![(point("i7"), 2, [1, 1, 0])], true));
    assert_eq!(explore(Rule::Renju, "h8 h7 i7"), (vec![], false));
}

#[test]
fn the_explorer_agrees_with_comparing_boards_under_every_symmetry() {
    let (home, mut rng) = (TempDir::new().unwrap(), SmallRng::seed_from_u64(5));
    let store = Store::at(home.path());
    for board in [Rules::default(), rules(4, 3, 3, Rule::Freestyle), rules(4, 4, 3, Rule::Gravity)]
    {
        let games = Vec::from_iter((0..200).map(|_| random_game(board, 6, &mut rng)));
        let dated = |(day, game): (usize, &Game)| Record {
            date: day.to_string(),
            ..Record::new(game.clone())
        };
        import(&store, games.iter().enumerate().map(dated));
        let catalogue = store.catalogue(&Stop::default());
        let is_alike = |a: &Game, b: &Game| {
            (0..board.symmetries())
                .any(|it| board.points().all(|at| a.stone(at) == b.stone(board.reflect(at, it))))
        };
        for (depth, game) in (0..4).cycle().zip(&games[..40]) {
            let position = game.after(depth);
            let through =
                Vec::from_iter(games.iter().filter(|it| is_alike(&it.after(depth), &position)));
            let moves = catalogue.explore(&position, &Query::default()).moves;
            assert_eq!(
                moves.iter().map(|it| it.results.games as usize).sum::<usize>(),
                through.len()
            );
            for found in moves {
                let mut later = position.clone();
                later.play(found.point).unwrap();
                let reaching = through.iter().filter(|it| is_alike(&it.after(depth + 1), &later));
                assert!((1..=reaching.count()).contains(&(found.results.games as usize)));
            }
        }
    }
}

#[test]
fn stored_imports_and_studies_still_open() {
    let (home, samples) = (
        TempDir::new().unwrap(),
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/1/study"),
    );
    for folder in ["games/imported", "studies"] {
        fs::create_dir_all(home.path().join(folder)).unwrap();
        for file in samples.join(folder).read_dir().unwrap().flatten() {
            fs::copy(file.path(), home.path().join(folder).join(file.file_name())).unwrap();
        }
    }
    let store = Store::at(home.path());
    assert_eq!(found(&store, ""), ["Bo", "Ada"]);
    let census = store.peek_entry(&store.studies().unwrap()[0]).unwrap().unwrap().record.census();
    assert_eq!((census.moves, census.comments), (4, 1));
}

#[test]
fn a_damaged_game_hides_no_other_and_is_reported() {
    let (_home, store) = store_with_imports();
    let path = find(&store, "")[0].path.clone();
    let whole = fs::read_to_string(&path).unwrap();
    let starts = Vec::from_iter(whole.match_indices("(;FF").map(|(offset, _)| offset));
    let (start, end) = (starts[1], starts[2]);
    let line = whole[..start].lines().count() + 1;
    assert_eq!(store.catalogue(&Stop::default()).errors().count(), 0);
    // Damage the second game by cutting off its end or its start.
    for cut in start + 1..end - 1 {
        for lost in [cut..end, start..cut] {
            fs::write(&path, [&whole[..lost.start], "\0", &whole[lost.end..]].concat()).unwrap();
            let mut names = found(&store, "");
            names.retain(|name| name == "Cy" || name == "Ada");
            assert_eq!(names, ["Cy", "Ada"], "{lost:?}");
            // This second load reads the errors from the index.
            let errors = Vec::from_iter(store.catalogue(&Stop::default()).errors());
            let [StoreError::DamagedGames(file, lines)] = &errors[..] else { panic!("{lost:?}") };
            assert_eq!((file, lines[0]), (&path, line), "{lost:?}");
            fs::remove_dir_all(store.data("index").unwrap()).unwrap();
        }
    }
}

#[test]
fn games_that_an_earlier_index_lacks_for_their_rule_are_listed_and_found() {
    let home = TempDir::new().unwrap();
    let store = Store::at(home.path());
    fs::create_dir_all(home.path().join("games/imported")).unwrap();
    for (folder, index, sgf, damaged) in [
        ("games", "games", "(;PB[Ada]RU[Caro];B[hh])", vec![]),
        ("games/imported", "imported", "(;PB[Bo]RU[8];B[hh])(;PB[Cy]RU[Omok];B[hh])", vec![1usize]),
    ] {
        let path = home.path().join(folder).join("old.sgf");
        fs::write(&path, sgf).unwrap();
        let stamp = super::catalogue::stamp(&path.metadata().unwrap());
        let header = concat!("inarow ", env!("CARGO_PKG_VERSION"), " index 5");
        let files = vec![("old.sgf", (stamp, Vec::<u8>::new(), damaged))];
        let index = home.path().join("index").join(index);
        super::files::replace_sealed(&index, &(header, files)).unwrap();
    }
    for (words, name) in [
        (["caro", "越南五子棋"], "Ada"),
        (["caro-long", "越南长连五子棋"], "Bo"),
        (["omok", "韩国五子棋"], "Cy"),
    ] {
        assert_eq!(words.map(|word| found(&store, word)), [[name]; 2]);
    }
    assert_eq!(store.catalogue(&Stop::default()).errors().count(), 0);
}
