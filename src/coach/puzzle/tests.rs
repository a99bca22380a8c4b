//! Tests of the built-in puzzles, attempts, progress and mining.

use std::collections::HashSet;

use jiff::civil::{Date, date};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::mining::{QUOTAS, mine, table, teaches};
use super::{
    Answer, Attempt, Difficulty, Progress, Puzzle, Selection, Theme, collection, daily, identity,
    puzzles,
};
use crate::ai::tactics::{Attack, forced_win};
use crate::ai::testing::Minimax;
use crate::ai::{Stop, Thinker, Value};
use crate::coach::facts::after;
use crate::coach::lines::{best, is_win, node_limits, wins};
use crate::engine::testing::{played, point, points, rules, set_up};
use crate::engine::{Game, IllegalMove, Rule, Rules, Side};

const DAY: Date = date(2026, 12, 31);

fn next(progress: &Progress, rng: &mut StdRng) -> Puzzle {
    progress.next(&Selection::default(), &[], DAY, rng).unwrap()
}

fn of_kind(is_defence: bool) -> impl Iterator<Item = &'static Puzzle> {
    puzzles().iter().filter(move |it| it.theme.is_defence() == is_defence)
}

fn answer(attempt: &mut Attempt, at: &str) -> Result<Answer, IllegalMove> {
    attempt.answer(&mut Thinker::new(1), point(at), &Stop::default())
}

/// Returns a puzzle in which X has an open three, and O has a three that it can turn into a four.
fn open_three() -> Puzzle {
    let game = set_up(rules(15, 15, 5, Rule::Freestyle), "g8 h8 i8", "a1 a2 a3", Side::X);
    Puzzle::new(game, points("j8 k8 f8"), Theme::Missed)
}

#[test]
fn every_stored_puzzle_is_distinct_and_runs_to_its_winning_stone() {
    let all = puzzles();
    assert_eq!(all.len(), collection::FILE.lines().count() - 1);
    assert!(all.len() >= 3_000 && of_kind(true).count() >= 400);
    for Puzzle { id, game, solution, theme, .. } in of_kind(false) {
        assert!(wins(game, solution) && teaches(*theme, game, solution), "{id}");
    }
    assert!(all.iter().all(|puzzle| puzzle.id == identity(&puzzle.game)));
    assert_eq!(all.iter().map(|puzzle| &puzzle.id).collect::<HashSet<_>>().len(), all.len());
}

#[test]
fn the_puzzles_run_from_a_small_fork_to_long_wins_and_renju() {
    let has = |is_so: fn(&Puzzle) -> bool| puzzles().iter().any(is_so);
    assert!(has(|it| it.game.rules() == Rules::default() && it.theme == Theme::Fork));
    assert!(has(|it| it.game.rules().width() == 15 && it.moves_to_win() >= 8));
    assert!(has(|it| it.game.rules().rule() == Rule::Renju && it.theme == Theme::Trap));
}

#[test]
fn caro_and_omok_have_their_own_puzzles_for_those_who_play_them() {
    for rule in [Rule::Caro, Rule::CaroLong, Rule::Omok] {
        let accepted = |selection: Selection| {
            Vec::from_iter(puzzles().iter().filter(|it| selection.accepts(it)))
        };
        let suited = |selection: Selection| accepted(selection.suited_to(rules(19, 19, 5, rule)));
        let own = suited(Selection::default());
        assert!(own.len() >= 100 && own.iter().all(|it| it.game.rules().rule() == rule), "{rule}");
        for difficulty in Difficulty::ALL {
            assert!(own.iter().filter(|it| Difficulty::of(it) == difficulty).count() >= 10);
            for theme in Theme::BUILT_IN.map(Some) {
                let wish = Selection { theme, difficulty: Some(difficulty), ..Default::default() };
                assert!(!suited(wish).is_empty(), "{rule} {wish:?}");
            }
        }
        let gomoku = Selection::default().suited_to(Rules::GOMOKU);
        assert!(own.iter().all(|it| !gomoku.accepts(it)));
        assert!(gomoku.accepts(&Puzzle { theme: Theme::Missed, ..own[0].clone() }));
    }
    let is_trap = |it: &&Puzzle| it.theme == Theme::Trap && it.game.rules().rule() == Rule::Omok;
    for side in Side::BOTH {
        assert!(puzzles().iter().filter(is_trap).filter(|it| it.side() == side).count() >= 5);
    }
}

#[test]
fn a_sample_is_proven_again_at_every_move_of_its_solution() {
    for puzzle in of_kind(false).filter(|it| it.theme != Theme::Quiet).step_by(10) {
        let mut game = puzzle.game.clone();
        for &point in &puzzle.solution {
            if game.to_move() == puzzle.game.to_move() {
                let attacks = [Attack::Fours, Attack::Threats];
                let is_proven =
                    attacks.iter().any(|&it| forced_win(&game, it, 1_000_000).is_some());
                assert!(is_proven, "{} before {point}", puzzle.id);
            }
            game.play(point).unwrap();
        }
    }
}

#[test]
fn on_3x3_exactly_the_right_moves_are_accepted() {
    for puzzle in puzzles().iter().filter(|it| it.game.rules() == Rules::default()) {
        let goal = if puzzle.theme.is_defence() { Value::Draw } else { Value::Win(puzzle.side()) };
        for point in puzzle.game.legal_moves() {
            let answer = answer(&mut Attempt::new(puzzle), &point.to_string()).unwrap();
            let is_right = Minimax::default().after(&puzzle.game, point) == goal;
            assert_eq!(matches!(answer, Answer::Wrong { .. }), !is_right, "{} {point}", puzzle.id);
        }
    }
}

#[test]
fn another_winning_move_is_accepted_and_played_to_the_end() {
    let mut attempt = Attempt::new(&open_three());
    assert!(matches!(answer(&mut attempt, "f8"), Ok(Answer::Right { .. })));
    let last = attempt.hint().unwrap().point.to_string();
    assert_eq!(answer(&mut attempt, &last), Ok(Answer::Solved));
    assert_eq!(attempt.game().outcome().winner(), Some(Side::X));
}

#[test]
fn a_wrong_move_is_refuted_and_changes_nothing() {
    let game = set_up(rules(15, 15, 5, Rule::Freestyle), "g8 h8 i8", "c3 c4 c5", Side::X);
    let mut attempt = Attempt::new(&Puzzle::new(game.clone(), points("j8 k8 f8"), Theme::Fork));
    let Ok(Answer::Wrong { refutation }) = answer(&mut attempt, "n14") else { panic!() };
    assert!(wins(&after(&game, point("n14")).unwrap(), &refutation));
    assert_eq!(answer(&mut attempt, "h8"), Err(IllegalMove::Taken(point("h8"))));
    assert_eq!(attempt.game(), &game);
}

#[test]
fn an_id_ignores_symmetry_and_never_changes() {
    let id = |moves| identity(&played(Rules::default(), moves));
    assert_eq!(id("a1 b1"), id("c3 c2"));
    assert_ne!(id("a1 b1"), id("a1 b3"));
    assert_eq!(identity(&Game::new(Rules::default())), "108c70e8");
}

#[test]
fn only_a_first_try_moves_the_rating() {
    let mut progress = Progress::default();
    let puzzle = Puzzle { rating: progress.rating(), ..puzzles()[0].clone() };
    assert_eq!(progress.clone().record(&puzzle, 1.0, DAY), 60);
    assert_eq!([0.0, 1.0].map(|score| progress.record(&puzzle, score, DAY)), [-60, 0]);
    assert_eq!((progress.rating(), progress.solved()), (640, 1));
}

#[test]
fn the_puzzles_find_a_solver_s_level_and_do_not_repeat_a_solved_one() {
    let (mut progress, mut rng) = (Progress::default(), StdRng::seed_from_u64(1));
    let mut solved = HashSet::new();
    for _ in 0..60 {
        let puzzle = next(&progress, &mut rng);
        let is_near = puzzle.rating.abs_diff(progress.rating()) < 200;
        assert!((is_near || progress.has_failed(&puzzle)) && !solved.contains(&puzzle.id));
        progress.record(&puzzle, f64::from(puzzle.rating < 1300), DAY);
        solved.extend((puzzle.rating < 1300).then_some(puzzle.id));
    }
    assert!(progress.rating().abs_diff(1300) < 100, "{}", progress.rating());
}

#[test]
fn a_beginner_starts_on_small_freestyle_boards() {
    for seed in 0..20 {
        let (mut progress, mut rng) = (Progress::default(), StdRng::seed_from_u64(seed));
        for widest in [3, 3, 9, 9, 9, 9] {
            let puzzle = next(&progress, &mut rng);
            let rules = puzzle.game.rules();
            assert!(rules.width() <= widest && rules.rule() == Rule::Freestyle, "{}", puzzle.id);
            progress.record(&puzzle, 1.0, DAY);
        }
    }
}

#[test]
fn a_missed_win_is_stored_once_and_comes_next_until_it_is_tried() {
    let (mut progress, mut rng) = (Progress::default(), StdRng::seed_from_u64(1));
    progress.add_own(vec![open_three(), open_three()]);
    let text = toml::to_string(&progress).unwrap();
    assert_eq!(text.matches("position").count(), 1);
    let mut progress: Progress = toml::from_str(&text).unwrap();
    assert_eq!(next(&progress, &mut rng), open_three());
    progress.record(&open_three(), 1.0, DAY);
    progress.add_own(vec![open_three()]);
    assert_ne!(next(&progress, &mut rng).theme, Theme::Missed);
}

#[test]
fn mining_repeats_for_a_seed_and_its_table_reads_back() {
    let mined = || {
        mine(
            &[],
            &[
                ((9, 9, 5, Rule::Freestyle), [0, 1, 0, 0, 0, 2, 0, 0, 0, 0]),
                ((3, 3, 3, Rule::Freestyle), [2, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
                ((7, 6, 4, Rule::Gravity), [0, 1, 0, 0, 0, 0, 0, 0, 0, 0]),
            ],
            3,
            &Stop::default(),
            &mut |_| (),
        )
    };
    let puzzles = mined();
    assert!(!puzzles.is_empty() && puzzles == mined());
    assert_eq!(table(&puzzles).lines().filter_map(collection::parse).collect::<Vec<_>>(), puzzles);
}

#[test]
fn in_a_sample_of_defences_every_move_but_those_that_hold_is_proven_to_lose() {
    assert!(of_kind(true).all(|it| it.threat().len() > 1 && (1..=3).contains(&it.solution.len())));
    for puzzle in of_kind(true).step_by(40) {
        let mut thinker = Thinker::new(2);
        for point in puzzle.game.legal_moves() {
            let (later, holds) =
                (after(&puzzle.game, point).unwrap(), puzzle.solution.contains(&point));
            let mut searches =
                [1_000, 30_000, 1_000_000].into_iter().take(if holds { 2 } else { 3 });
            let loses = searches.any(|nodes| {
                is_win(
                    best(&mut thinker, &later, &node_limits(nodes), &Stop::default())
                        .unwrap()
                        .score,
                )
            });
            assert_ne!(loses, holds, "{} {point}", puzzle.id);
        }
    }
}

#[test]
fn every_board_that_is_mined_has_defences() {
    for &((width, height, win, rule), _) in QUOTAS.iter() {
        assert!(
            of_kind(true).any(|it| it.game.rules() == rules(width, height, win, rule)),
            "{width} {rule}"
        );
    }
}

#[test]
fn every_theme_has_puzzles_of_each_difficulty() {
    for (theme, difficulty) in
        Theme::BUILT_IN.into_iter().flat_map(|it| Difficulty::ALL.map(|how| (it, how)))
    {
        let selection =
            Selection { theme: Some(theme), difficulty: Some(difficulty), ..Selection::default() };
        assert!(puzzles().iter().filter(|it| selection.accepts(it)).count() >= 30, "{selection:?}");
    }
}

#[test]
fn a_failed_puzzle_comes_back_later_but_not_at_once() {
    let (mut progress, mut rng) = (Progress::default(), StdRng::seed_from_u64(1));
    let failed = next(&progress, &mut rng);
    progress.record(&failed, 0.0, DAY);
    let comes_back = |_: &usize| {
        let puzzle = next(&progress, &mut rng);
        progress.record(&puzzle, 1.0, DAY);
        puzzle == failed
    };
    assert_eq!((0..20).find(comes_back), Some(8));
}

#[test]
fn a_streak_counts_days_in_a_row_and_each_day_has_its_puzzle() {
    let (mut progress, days) =
        (Progress::default(), [DAY, date(2027, 1, 1), date(2027, 1, 2), date(2027, 1, 3)]);
    for day in [days[0], days[0], days[1]] {
        progress.record(daily(day), 1.0, day);
    }
    assert_eq!([1, 2, 3].map(|day| progress.streak(days[day])), [2, 2, 0]);
    assert!(progress.has_solved_daily(days[1]) && !progress.has_solved_daily(days[2]));
    progress.record(daily(days[3]), 1.0, days[3]);
    assert_eq!((progress.streak(days[3]), progress.solved()), (1, 3));
}

/// Returns a tic-tac-toe defence puzzle, as if a review had chosen `solution` for it.
fn own_defence(moves: &str, solution: &str) -> Puzzle {
    Puzzle::new(played(Rules::default(), moves), points(solution), Theme::Slip)
}

#[test]
fn a_refuted_own_defence_is_replaced_by_one_that_holds() {
    let (wrong, mut progress) = (own_defence("a1", "c3"), Progress::default());
    progress.add_own(vec![wrong.clone()]);
    let checked = wrong.checked(&Stop::default()).unwrap();
    assert_eq!(checked.solution, points("b2"));
    progress.correct_own(&wrong.id, Some(&checked));
    assert_eq!(next(&progress, &mut StdRng::seed_from_u64(1)), checked);
    assert!(matches!(answer(&mut Attempt::new(&checked), "c3"), Ok(Answer::Wrong { .. })));
}

#[test]
fn a_move_that_looks_lost_solves_no_own_defence_and_one_that_holds_is_named() {
    let game = played(rules(15, 15, 5, Rule::Freestyle), "e7 f8 b11 e9 g7 h7");
    let mut attempt = Attempt::new(&Puzzle::new(game, points("f9"), Theme::Slip));
    assert!(matches!(answer(&mut attempt, "i9"), Ok(Answer::Wrong { .. })));

    let mut attempt = Attempt::new(&own_defence("b2", "a1"));
    assert_eq!(answer(&mut attempt, "c3"), Ok(Answer::Solved));
    assert_eq!(attempt.solution(), points("c3"));
}

#[test]
fn an_own_defence_in_a_lost_position_is_dropped() {
    let (lost, mut progress) = (own_defence("a1 a2 b2", "c3"), Progress::default());
    progress.add_own(vec![lost.clone()]);
    assert_eq!(lost.checked(&Stop::default()), None);
    progress.correct_own(&lost.id, None);
    assert_ne!(next(&progress, &mut StdRng::seed_from_u64(1)).theme, Theme::Slip);
}

#[test]
#[ignore = "takes over an hour"]
fn no_shipped_defence_is_refuted_in_twenty_million_positions() {
    for Puzzle { id, game, solution, .. } in of_kind(true) {
        for &point in solution {
            let later = after(game, point).unwrap();
            let reply =
                best(&mut Thinker::new(0), &later, &node_limits(20_000_000), &Stop::default());
            assert!(!is_win(reply.unwrap().score), "{id} {point}");
        }
    }
}
