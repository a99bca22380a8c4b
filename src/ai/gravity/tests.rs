//! Tests both searches and the book against plain minimax on [`Game`].

use std::collections::HashMap;

use rand::seq::IteratorRandom;
use rand::{SeedableRng, rngs::SmallRng};

use super::bitboard::Bitboard;
use super::book::{self, Book};
use super::book_builder::make_book;
use super::entry::BitboardSize;
use super::follow_up::FollowUp;
use super::layout::Layout;
use super::score::{proof, win_score};
use super::solver::Solver;
use super::table::GrowingTable;
use super::table::{Bound, BoundTable};
use crate::ai::{Level, Limits, Proof, Score, Solution, Stop, Thinker, Value};
use crate::engine::testing::{dropped, rules};
use crate::engine::{Game, Move, Point, Rule, Rules, Side};
use crate::sys::hashing::scatter;

/// A memoised minimax that gives the exact scores of one game's positions.
#[derive(Default)]
struct Minimax(HashMap<Vec<Option<Side>>, i32>);

impl Minimax {
    fn score(&mut self, game: &Game) -> i32 {
        let key = Vec::from_iter(game.rules().points().map(|point| game.stone(point)));
        if let Some(&score) = self.0.get(&key) {
            return score;
        }
        let score = game.legal_moves().map(|point| self.after(game, point)).max().unwrap_or(0);
        self.0.insert(key, score);
        score
    }

    fn after(&mut self, game: &Game, point: Point) -> i32 {
        let mut later = game.clone();
        match later.play(point).unwrap().winner() {
            Some(_) => win_score(game.free_points() as u32),
            None => -self.score(&later),
        }
    }

    fn proof(&mut self, game: &Game, point: Point) -> Score {
        Score::Proven(proof(self.after(game, point), game.free_points() as u32))
    }
}

/// Returns a position with `free` free cells, reached by random moves that neither win nor allow an
/// immediate win.
fn quiet_position(rules: Rules, free: usize, rng: &mut SmallRng) -> Option<Game> {
    let mut game = Game::new(rules);
    while game.free_points() > free {
        let side = game.to_move()?;
        let is_quiet = |&point: &Point| {
            let mut later = game.clone();
            later.play(point).unwrap().winner().is_none()
                && later.legal_moves().all(|it| !later.would_win(it, side.opponent()))
        };
        let point = game.legal_moves().filter(is_quiet).choose(rng)?;
        game.play(point).unwrap();
    }
    Some(game)
}

/// Returns test positions for every bitboard size, with odd and even heights and cell counts. Some
/// positions follow a pass.
fn positions(each: usize) -> impl Iterator<Item = Game> {
    let mut rng = SmallRng::seed_from_u64(1);
    let boards = [
        (7, 6, 4, 13),
        (7, 6, 4, 12),
        (6, 7, 4, 13),
        (5, 5, 4, 12),
        (8, 4, 4, 11),
        (4, 4, 4, 12),
        (4, 3, 3, 9),
        (3, 5, 3, 12),
        (9, 1, 3, 7),
        (1, 9, 3, 7),
        (9, 4, 4, 10),
        (6, 6, 5, 11),
        (12, 11, 7, 9),
        (17, 16, 9, 8),
    ];
    boards.into_iter().flat_map(move |(width, height, win, free)| {
        let board = rules(width, height, win, Rule::Gravity);
        let found = std::iter::repeat_with(|| quiet_position(board, free, &mut rng)).flatten();
        let mut games = Vec::from_iter(found.take(if width > 9 { each / 8 } else { each }));
        for game in games.iter_mut().step_by(3) {
            game.apply(Move::Pass).unwrap();
        }
        games
    })
}

fn limits(threads: usize) -> Limits {
    Limits { threads: Some(threads), ..Limits::default() }
}

fn shortest(game: &Game, may_use_book: bool, limits: &Limits) -> Solution {
    let limits = Limits { find_shortest: true, skip_book: !may_use_book, ..*limits };
    crate::ai::solve(game, &limits, &Stop::default(), &mut |_| ())
}

#[test]
fn the_solver_agrees_with_minimax_on_the_value_the_length_and_every_move_of_its_line() {
    for game in positions(24) {
        let (mut minimax, side) = (Minimax::default(), game.to_move().unwrap());
        let truth = proof(minimax.score(&game), game.free_points() as u32);
        let weak = crate::ai::solve(&game, &limits(1), &Stop::default(), &mut |_| ());
        assert_eq!(weak.value, Score::Proven(truth).proven(side), "{game:?}");
        assert_eq!(minimax.proof(&game, weak.point.unwrap()).proven(side), weak.value);

        let (found, mut position) = (shortest(&game, false, &limits(1)), game.clone());
        for &point in found.line() {
            assert_eq!(minimax.after(&position, point), minimax.score(&position), "{game:?}");
            position.play(point).unwrap();
        }
        assert_eq!(position.to_move(), None);
        assert_eq!(found.plies, (truth != Proof::Draw).then_some(found.line().len() as u32));
    }
}

#[test]
fn analysis_gives_every_move_its_exact_value_and_the_search_alone_no_false_proof() {
    for game in positions(8) {
        let (mut minimax, side, stop) =
            (Minimax::default(), game.to_move().unwrap(), Stop::default());
        let lines = Thinker::new(1).analyse(&game, 26, &limits(1), &stop, &mut |_| ());
        assert_eq!(lines.len(), game.legal_moves().count());
        for line in lines {
            assert_eq!(line.score, minimax.proof(&game, line.point), "{game:?}");
        }
        for (depth, count) in [(1, 26), (3, 2), (6, 1), (99, 1), (99, 26)] {
            let limits = Limits { depth: Some(depth), ..limits(1) };
            for line in Thinker::new(1).analyse(&game, count, &limits, &stop, &mut |_| ()) {
                let truth = minimax.proof(&game, line.point);
                if line.score.is_proven() || (depth == 99 && truth != Score::Proven(Proof::Draw)) {
                    assert_eq!(line.score.proven(side), truth.proven(side), "{game:?}");
                    assert!(line.score.number().abs() <= truth.number().abs(), "{game:?}");
                }
            }
        }
    }
}

#[test]
fn the_follow_up_strategy_proves_only_true_bounds() {
    let mut claims = [0; 2];
    for game in positions(40)
        .filter(|game| matches!(BitboardSize::of(game.rules()), BitboardSize::Bytewise))
    {
        let (layout, mut minimax) = (Layout::<u64>::new(game.rules()), Minimax::default());
        let discs = layout.discs(&game, game.to_move().unwrap());
        let (free, threats) =
            (layout.free_count(discs), layout.winning_cells(discs.other, discs.all()));
        for target in -1..6 {
            if FollowUp::new(&layout, free, target).reaches_target(
                &layout,
                discs.other,
                discs.own,
                threats,
            ) {
                assert!(-minimax.score(&game) >= target.max(0), "{target} {game:?}");
                claims[free as usize % 2] += 1;
            }
        }
    }
    assert!(claims.iter().all(|&count| count >= 10), "{claims:?}");
}

#[test]
fn small_empty_boards_have_their_published_values_on_one_thread_or_two() {
    let boards = [
        (4, 4, Value::Draw),
        (5, 5, Value::Draw),
        (6, 4, Value::Win(Side::O)),
        (4, 7, Value::Draw),
    ];
    for ((width, height, value), threads) in boards.into_iter().flat_map(|it| [(it, 1), (it, 2)]) {
        let found =
            shortest(&Game::new(rules(width, height, 4, Rule::Gravity)), true, &limits(threads));
        assert_eq!((found.value, found.used_book), (Some(value), false));
        assert_eq!(found.line().len(), width * height);
    }
}

#[test]
fn a_limit_gives_no_value_and_a_short_win_on_a_huge_board_is_found() {
    let brief = Limits { nodes: Some(2_000), ..limits(1) };
    let found = shortest(&Game::new(Rules::FOUR_IN_A_ROW), false, &brief);
    assert_eq!((found.value, found.point, found.plies), (None, None, None));
    let huge = dropped(rules(26, 26, 4, Rule::Gravity), "y y x x");
    assert_eq!(shortest(&huge, false, &limits(1)).plies, Some(3));
}

#[test]
fn a_table_keeps_its_bounds_as_it_grows() {
    let (small, keys) = (BoundTable::new(0).unwrap(), (0..500).map(scatter).chain([1, u64::MAX]));
    let bound = |key: u64| Bound { score: (key % 677) as i32 - 338, is_lower: key & 8 == 0 };
    keys.clone().for_each(|key| small.insert(key, bound(key), key >> 40));
    let large = small.grown_to(7_000_003).unwrap().grown_to(20_000_001).unwrap();
    assert!(
        keys.into_iter()
            .all(|key| large.get(key) == Some(bound(key)) && large.get(key ^ 2).is_none())
    );
}

#[test]
fn the_book_is_small_and_whole_and_each_score_follows_from_the_next() {
    assert!(size_of_val(Book::EMBEDDED.0) < 2_000_000);
    let (layout, table) = (&Layout::<u64>::new(Rules::FOUR_IN_A_ROW), &mut GrowingTable::default());
    let solver = Solver { layout, table, book: Book::EMBEDDED, threads: 1, progress: &mut |_| () };
    let mut layer = vec![layout.discs(&Game::new(layout.rules()), Side::X)];
    for _ in 0..book::MAX_DISCS {
        layer.retain(|&discs| !layout.winning_moves(discs).any());
        let mut next = Vec::new();
        for discs in layer {
            let score = |cell| {
                let bounds = solver.initial_bounds(discs.after(cell));
                assert!(bounds.is_exact());
                -bounds.lower
            };
            let (bounds, moves) = (solver.initial_bounds(discs), layout.playable(discs.all()));
            assert_eq!(
                [moves.iter_cells().map(score).max().unwrap(), score(bounds.cell)],
                [bounds.lower; 2]
            );
            next.extend(moves.iter_cells().map(|cell| discs.after(cell)));
        }
        next.sort();
        next.dedup();
        layer = next;
    }
}

#[test]
fn part_of_the_book_is_reproduced_after_an_interruption() {
    let (opening, stop, mut known) = ([0, 3, 0, 3, 6, 3, 3], Stop::default(), Vec::new());
    let mut interrupt = |entry, _| {
        known.push(entry);
        if known.len() == 2 { Err(()) } else { Ok(()) }
    };
    assert_eq!(make_book(&opening, &[], &limits(1), &stop, &mut interrupt), Err(()));
    let mut solved = 0;
    let entries = make_book::<()>(&opening, &known, &limits(1), &stop, &mut |_, _| {
        solved += 1;
        Ok(())
    });
    let entries = entries.unwrap().unwrap();
    assert_eq!(entries.len(), known.len() + solved + 1);
    // The move is ignored, because a different but equally good move may be found first.
    let without_move = |entry: &book::Entry| u64::from_le_bytes(*entry) >> 3;
    assert!(
        entries
            .iter()
            .all(|new| Book::EMBEDDED.0.iter().any(|it| without_move(it) == without_move(new)))
    );
}

#[test]
fn master_opens_in_the_middle_from_the_book_and_wins_in_time_against_any_defence() {
    let (mut thinker, mut rng, stop) =
        (Thinker::new(1), SmallRng::seed_from_u64(1), Stop::default());
    let counted = Limits { nodes: Some(u64::MAX), ..limits(1) };
    let first =
        thinker.choose(&Game::new(Rules::FOUR_IN_A_ROW), Level::Master, &counted, &stop).unwrap();
    assert_eq!((first.point.to_string(), first.nodes), ("d1".into(), 0));
    assert_eq!(first.score, Score::Proven(Proof::Win { plies: 41 }));
    for _ in 0..6 {
        let (mut game, mut promised) = (Game::new(Rules::FOUR_IN_A_ROW), 41);
        while game.to_move().is_some() {
            let line = thinker.choose(&game, Level::Master, &counted, &stop).unwrap();
            let Score::Proven(Proof::Win { plies }) = line.score else { panic!("{game:?}") };
            assert!(game.moves().len() + plies as usize <= promised);
            promised = game.moves().len() + plies as usize;
            game.play(line.point).unwrap();
            game.legal_moves().choose(&mut rng).map(|point| game.play(point).unwrap());
        }
        assert_eq!((game.outcome().winner(), game.moves().len()), (Some(Side::X), promised));
    }
}
