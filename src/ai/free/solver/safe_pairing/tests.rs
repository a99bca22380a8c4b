//! Tests safe pairings against the rules' own definition of a foul.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use super::*;
use crate::ai::free::solver::layout::windows_of;
use crate::engine::testing::{points, rules};
use crate::engine::{Point, Rule, Rules, fouls};

/// Plays `pairs` against random attacks. Every answer must be legal, each untouched pair must have
/// a legal spare move, and the attacker must never fill a window.
fn play_out(
    board: Rules,
    start: &[(Point, Side)],
    defender: Side,
    pairs: &[Vec<Point>],
    rng: &mut SmallRng,
) {
    let (mut stones, attacker) = (start.to_vec(), defender.opponent());
    let is_legal = |stones: &[(Point, Side)], point| {
        fouls::foul(&Game::unvalidated(board, stones), board.rule(), defender, point).is_none()
    };
    let mut untouched = pairs.to_vec();
    while !untouched.is_empty() {
        for pair in &untouched {
            let (a, b) = (pair[0], pair[1]);
            let answers =
                |attack, answer| is_legal(&[&stones[..], &[(attack, attacker)]].concat(), answer);
            assert!(answers(a, b) && answers(b, a), "{a} {b} in {stones:?}");
            assert!(is_legal(&stones, a) || is_legal(&stones, b), "{a} {b} in {stones:?}");
        }
        // The attacker's stones only spoil shapes, so the hardest case leaves them out.
        let pair = untouched.swap_remove(rng.random_range(0..untouched.len()));
        stones.extend(pair.choose(rng).map(|&point| (point, defender)));
    }
    let game = Game::unvalidated(board, &stones);
    let free = board.points().filter(|&point| game.cell(point) == Cell::Free);
    stones.extend(Vec::from_iter(free.map(|point| (point, attacker))));
    let game = Game::unvalidated(board, &stones);
    assert!(!windows_of(&game).any(|window| window.is_open_to(attacker)), "{stones:?}");
}

/// Adds random stones to `board` until a block and a safe pairing are found, and checks that
/// pairing. It is the first to be found, so it has little room to spare. Returns its size.
fn check_a_pairing<const WORDS: usize>(board: Rules, rng: &mut SmallRng) -> usize {
    let layout = Layout::new(board.points().collect());
    let defender = Side::BOTH.into_iter().filter(|&it| board.rule().restricts(it)).choose(rng);
    let (defender, mut stones) = (defender.unwrap(), Vec::new());
    let mut points = layout.points.clone();
    points.shuffle(rng);
    for point in points {
        let side = if rng.random_bool(0.6) { defender } else { defender.opponent() };
        let game = Game::unvalidated(board, &stones);
        // The attacker gets no more than two stones in a window, which leaves room for pairs.
        let cell = layout.cell(point);
        let is_third = |window: &Cells<WORDS>| window.len() <= 3 && window.contains(cell);
        if game.would_win(point, side)
            || side != defender && layout.windows(&game, side).0.iter().any(is_third)
        {
            continue;
        }
        // Half of the stones are in the root, and the others are played after it.
        let root = Game::unvalidated(board, &stones[..stones.len() / 2]);
        let mut search = SafePairingSearch::new(&root, &layout, defender);
        let moves = Cells::<WORDS>::only(cell);
        let is_found =
            side == defender && search.find_block(&game, &layout, moves, || vec![cell]).is_some();
        stones.push((point, side));
        if is_found {
            let pairs = search.trials[0].1.pairs();
            let free = layout.cells_with(&game, Cell::Free) - moves;
            assert_eq!((free & pairs.iter().copied().collect()).len() as usize, 2 * pairs.len());
            let points =
                |pair: Cells<WORDS>| pair.into_iter().map(|it| layout.points[it]).collect();
            let pairs: Vec<Vec<Point>> = pairs.into_iter().map(points).collect();
            (0..4).for_each(|_| play_out(board, &stones, defender, &pairs, rng));
            return pairs.len();
        }
    }
    0
}

#[test]
fn a_safe_pairing_blocks_every_window_and_never_meets_a_foul() {
    let rng = &mut SmallRng::seed_from_u64(1);
    for rule in [Rule::Renju, Rule::Omok] {
        for (width, height, cases) in
            [(7, 7, 600), (8, 8, 300), (12, 5, 100), (21, 3, 20), (16, 4, 50), (10, 8, 100)]
        {
            let board = rules(width, height, 5, rule);
            let check =
                if width * height > 64 { check_a_pairing::<2> } else { check_a_pairing::<1> };
            let pairs: usize = (0..cases).map(|_| check(board, rng)).sum();
            assert!(pairs >= cases, "{pairs} pairs on {width}x{height} under {rule}");
        }
    }
}

#[test]
fn each_kind_of_foul_is_a_risk() {
    let board = rules(9, 9, 5, Rule::Renju);
    let layout = Layout::new(board.points().collect());
    let cells = |text| points(text).into_iter().map(|it| layout.cell(it)).collect::<Cells<2>>();
    let windows = Lines::new(&Game::new(board), &layout, Side::O).window_starts();
    for (own, theirs, is_three) in [
        ("c5 d5 e3 e4", "", true),
        ("c3 d4 g3 f4", "", true),
        ("a5 b5 c5 e1 e2 e3", "f5 e6", false),
        ("b5 c5 d5 f5 g5", "", false),
        ("b2 d4 f6 h8", "", false),
        ("e2 e3 e6 e8 e9", "", false),
        ("a9 b8 c7 g3 h2 i1", "", false),
    ] {
        let is_risky = |own: Cells<2>, forbids_fours| {
            let risk = FoulRisk::new(9, windows, forbids_fours).with_stones(own, cells(theirs));
            let risky = risk.risky_cells(cells("e5"), &Default::default());
            assert_eq!(risky.as_answer, risky.as_spare_move);
            !risky.as_answer.is_empty()
        };
        assert_eq!([true, false].map(|it| is_risky(cells(own), it)), [true, is_three], "{own}");
        let fewer = cells(own).into_iter().skip(1).collect();
        assert!(!is_risky(fewer, true), "{own}");
    }
}
