//! Tests of the analysis and of what it remembers.

use tempfile::TempDir;

use super::*;
use crate::ai::testing::{Minimax, small_positions};
use crate::ai::{Limits, Line, LineRequest, Proof, Score, Stop};
use crate::engine::key::PositionHash;
use crate::engine::testing::{played, point, points, rules};
use crate::engine::{Game, Rule, Rules};
use crate::store::{Store, StoreError};

/// X has an open three, and O has just ignored it.
const IGNORED_THREE: &str = "h8 a1 i8 a3 j8 c1";

fn ranked(store: &Store, game: &Game, request: &LineRequest, nodes: u64) -> Ranking {
    let limits = Limits { nodes: Some(nodes), threads: Some(1), ..Limits::default() };
    let mut last = Ranking::default();
    Analyst::new(store, 1).rank(game, request, &limits, &Stop::default(), &mut |ranking, error| {
        assert!(error.is_none(), "{error:?}");
        last = ranking;
    });
    last
}

fn remembered(store: &Store, game: &Game, name: &str) -> Option<Score> {
    Memory::new(store)
        .recall(game)
        .into_iter()
        .find(|it| it.point == point(name))
        .map(|it| it.score)
}

fn home() -> (TempDir, Store) {
    let home = TempDir::new().unwrap();
    let store = Store::at(home.path());
    (home, store)
}

#[test]
fn a_proof_is_recalled_in_every_orientation_but_only_under_its_rule() {
    let (_home, store) = home();
    ranked(&store, &played(Rules::GOMOKU, IGNORED_THREE), &LineRequest::best(2), 20_000);
    let lost = Some(Score::Proven(Proof::Loss { plies: 4 }));
    assert_eq!(remembered(&store, &played(Rules::GOMOKU, "j8 a3 h8 a1 i8"), "c1"), lost);
    let turned = played(Rules::GOMOKU, "h8 a15 h7 c15 h6");
    assert_eq!(remembered(&store, &turned, "a13"), lost);
    let line = Memory::new(&store).recall(&turned).into_iter().find(|it| it.point == point("a13"));
    assert!(points("h5 h9").contains(&line.unwrap().moves[1]));
    assert_eq!(
        remembered(&store, &played(rules(15, 15, 5, Rule::Exact), "h8 a1 i8 a3 j8"), "c1"),
        None
    );
}

#[test]
fn a_win_passes_up_through_forced_moves_and_later_searches_build_on_it() {
    // The stored win is made up, so no search could find it by itself.
    let (_home, store) = home();
    let game = played(Rules::GOMOKU, "h8 g8 i8 g7 j8 h7 k8 l8");
    let score = Score::Proven(Proof::Win { plies: 41 });
    let win = Line { point: point("o15"), score, moves: points("o15"), depth: 41, nodes: 0 };
    let earlier = played(Rules::GOMOKU, "h8 g8 i8 g7 j8 h7");
    let passed_up = Score::Proven(Proof::Win { plies: 43 });
    Memory::new(&store).keep(&game, std::slice::from_ref(&win), Some(&win));
    let best = ranked(&store, &earlier, &LineRequest::best(1), 50_000).best()[0].line.clone();
    assert_eq!((best.point, best.score), (point("k8"), passed_up));

    let (_home, store) = home();
    Analyst::new(&store, 1).keep_win(&game, &win);
    assert_eq!(remembered(&store, &earlier, "k8"), Some(passed_up));
}

#[test]
fn whatever_is_stored_as_proven_is_what_minimax_says() {
    let (_home, store) = home();
    let mut checked = 0;
    for (index, game) in small_positions(60, 9).enumerate() {
        // Excluded moves and tight limits must not make a position look decided.
        let excluded = Vec::from_iter(game.legal_moves().take(index % 4 * 2));
        let request =
            LineRequest { excluded, keep_even: index % 5 == 0, ..LineRequest::best(1 + index % 3) };
        ranked(&store, &game, &request, [300, 5_000, 100_000][index / 4 % 3]);
        let mut minimax = Minimax::default();
        for position in (0..3).map(|back| game.after(game.moves().len().saturating_sub(back))) {
            for line in Memory::new(&store).recall(&position) {
                let Some(value) = line.score.proven(position.turn()) else { continue };
                assert_eq!(value, minimax.after(&position, line.point), "{position:?} {line:?}");
                checked += 1;
            }
        }
    }
    assert!(checked > 200, "{checked}");
}

#[test]
fn ten_moves_are_listed_without_the_excluded_ones_or_the_most_even_first() {
    let (_home, store) = home();
    let game = played(Rules::GOMOKU, "h8 i9 j7 h9");
    let lines = |request| {
        Vec::from_iter(
            ranked(&store, &game, &request, 200_000).best().iter().map(|it| it.line.clone()),
        )
    };
    let best = lines(LineRequest::best(10));
    assert!(best.len() == 10 && best.is_sorted_by_key(|it| -it.score.number()));
    let others = lines(LineRequest { excluded: vec![best[0].point], ..LineRequest::best(10) });
    assert!(others.len() == 10 && others.iter().all(|it| it.point != best[0].point));
    let even = lines(LineRequest { keep_even: true, ..LineRequest::best(3) });
    assert!(even.len() == 3 && even.is_sorted_by_key(|it| it.score.number().abs()));
    assert!(even[0].score.number().abs() < best[0].score.number().abs());
}

#[test]
fn only_a_deep_estimate_is_kept_and_a_shallower_one_does_not_replace_it() {
    let ((_home, store), game) = (home(), played(Rules::GOMOKU, "h8 i9"));
    for (value, depth, nodes, expected) in
        [(5, 30, 9_000, None), (6, 20, 5_000_000, Some(6)), (7, 15, 2_000_000, Some(6))]
    {
        let line = Line {
            point: point("j7"),
            score: Score::Estimate(value),
            moves: points("j7"),
            depth,
            nodes,
        };
        Memory::new(&store).keep(&game, &[line], None);
        assert_eq!(remembered(&store, &game, "j7"), expected.map(Score::Estimate));
    }
}

#[test]
fn tic_tac_toe_and_mere_reading_create_no_file() {
    let (home, store) = home();
    assert!(
        ranked(&store, &played(Rules::default(), "a1"), &LineRequest::best(4), 100_000).is_solved()
    );
    assert_eq!(remembered(&store, &played(Rules::GOMOKU, "h8"), "h9"), None);
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_damaged_database_is_set_aside_and_a_newer_one_is_left_alone() {
    let ((home, store), game) = (home(), played(Rules::GOMOKU, IGNORED_THREE));
    let (path, hash) = (home.path().join("analysis.sqlite"), PositionHash::of(&game));
    std::fs::write(&path, "not a database, but longer than its header's first field").unwrap();
    let mut memory = Memory::new(&store);
    assert_eq!(memory.verdicts(&[hash]), [None]);
    assert!(matches!(memory.take_error(), Some(StoreError::SetAside(file)) if file.exists()));
    ranked(&store, &game, &LineRequest::best(1), 20_000);
    assert_eq!(memory.verdicts(&[hash]), [Some(Proof::Loss { plies: 4 })]);

    drop(memory);
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 2).unwrap();
    let (before, mut memory) = (std::fs::read(&path).unwrap(), Memory::new(&store));
    let win = Line {
        point: point("k8"),
        score: Score::Proven(Proof::Draw),
        moves: vec![],
        depth: 1,
        nodes: 0,
    };
    memory.keep(&game, &[win], None);
    assert!(matches!(memory.take_error(), Some(StoreError::Newer(_))));
    assert_eq!(std::fs::read(&path).unwrap(), before);
}

#[test]
fn several_writers_can_create_and_fill_the_database_at_once() {
    let ((_home, store), game) = (home(), played(Rules::GOMOKU, "b1 c3"));
    let moves = Vec::from_iter(game.legal_moves().take(120));
    std::thread::scope(|scope| {
        for part in moves.chunks(30) {
            let (mut memory, game) = (Memory::new(&store), &game);
            scope.spawn(move || {
                for &point in part {
                    let line = Line {
                        point,
                        score: Score::Proven(Proof::Draw),
                        moves: vec![point],
                        depth: 1,
                        nodes: 0,
                    };
                    memory.keep(game, &[line], None);
                    assert!(memory.take_error().is_none());
                }
            });
        }
    });
    assert_eq!(Memory::new(&store).recall(&game).len(), moves.len());
}

#[test]
fn the_stored_sample_still_opens() {
    let (home, store) = home();
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/1/analysis/analysis.sqlite");
    std::fs::copy(sample, home.path().join("analysis.sqlite")).unwrap();
    let lost = Some(Score::Proven(Proof::Loss { plies: 4 }));
    assert_eq!(remembered(&store, &played(Rules::GOMOKU, "h8 a1 i8 a3 j8"), "c1"), lost);
    let drilled = PositionHash::of(&Game::new(Rules::GOMOKU)).key();
    assert_eq!(store.analysis().card(drilled).map(|card| card.streak), Some(2));
}

#[test]
fn a_stored_estimate_leads_only_until_the_search_is_as_deep() {
    let game = played(Rules::GOMOKU, "h8 i9");
    let line = |name, value, depth| {
        [Line {
            point: point(name),
            score: Score::Estimate(value),
            moves: points(name),
            depth,
            nodes: 0,
        }]
    };
    for (depth, expected) in [(19, "a1"), (20, "j7")] {
        let ranking =
            Ranking::of(&game, &LineRequest::best(1), &line("j7", 50, depth), &line("a1", 300, 20));
        assert_eq!(ranking.best()[0].line.point, point(expected));
    }
}
