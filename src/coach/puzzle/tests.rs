use std::collections::HashSet;

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::mining::{mine, table};
use super::{Answer, Attempt, Progress, Puzzle, Theme, collection, identity, puzzles};
use crate::ai::tactics::{Attack, forced_win};
use crate::ai::testing::Minimax;
use crate::ai::{Stop, Thinker, Value};
use crate::coach::facts::after;
use crate::coach::lines::wins;
use crate::engine::testing::{played, point, points, rules, set_up};
use crate::engine::{Game, IllegalMove, Rule, Rules, Side};

fn answer(attempt: &mut Attempt, at: &str) -> Result<Answer, IllegalMove> {
    attempt.answer(&mut Thinker::new(1), point(at), &Stop::default())
}

/// X has an open three, and O a three that it can turn into a four.
fn open_three() -> Puzzle {
    let game = set_up(rules(15, 15, 5, Rule::Freestyle), "g8 h8 i8", "a1 a2 a3", Side::X);
    Puzzle::new(game, points("j8 k8 f8"), Theme::Missed)
}

#[test]
fn every_stored_puzzle_is_distinct_and_runs_to_its_winning_stone() {
    let all = puzzles();
    assert_eq!(all.len(), collection::FILE.lines().count() - 1);
    assert!(all.len() >= 500);
    for puzzle in all {
        assert!(wins(&puzzle.game, &puzzle.solution), "{}", puzzle.id);
        assert_eq!(puzzle.id, identity(&puzzle.game));
    }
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
fn a_sample_is_proven_again_at_every_move_of_its_solution() {
    for puzzle in puzzles().iter().step_by(10) {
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
fn on_3x3_exactly_the_winning_moves_are_accepted() {
    for puzzle in puzzles().iter().filter(|it| it.game.rules() == Rules::default()) {
        for point in puzzle.game.legal_moves() {
            let answer = answer(&mut Attempt::new(puzzle), &point.to_string()).unwrap();
            let still_wins = Some(Minimax::default().after(&puzzle.game, point))
                == puzzle.game.to_move().map(Value::Win);
            assert_eq!(matches!(answer, Answer::Right { .. }), still_wins, "{} {point}", puzzle.id);
        }
    }
}

#[test]
fn another_winning_move_is_accepted_and_played_to_the_end() {
    let mut attempt = Attempt::new(&open_three());
    assert!(matches!(answer(&mut attempt, "f8"), Ok(Answer::Right { .. })));
    let last = attempt.next_move().unwrap().to_string();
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
    assert_eq!(progress.clone().record(&puzzle, true), 60);
    assert_eq!([false, true].map(|solved| progress.record(&puzzle, solved)), [-60, 0]);
    assert_eq!((progress.rating(), progress.solved()), (640, 1));
}

#[test]
fn the_puzzles_find_a_solver_s_level_and_do_not_repeat_a_solved_one() {
    let (mut progress, mut rng) = (Progress::default(), StdRng::seed_from_u64(1));
    let mut solved = HashSet::new();
    for _ in 0..60 {
        let puzzle = progress.next(&mut rng);
        assert!(puzzle.rating.abs_diff(progress.rating()) < 200 && !solved.contains(&puzzle.id));
        progress.record(&puzzle, puzzle.rating < 1300);
        solved.extend((puzzle.rating < 1300).then_some(puzzle.id));
    }
    assert!(progress.rating().abs_diff(1300) < 100, "{}", progress.rating());
}

#[test]
fn a_beginner_starts_on_small_freestyle_boards() {
    for seed in 0..20 {
        let (mut progress, mut rng) = (Progress::default(), StdRng::seed_from_u64(seed));
        for widest in [3, 3, 9, 9, 9, 9] {
            let puzzle = progress.next(&mut rng);
            let rules = puzzle.game.rules();
            assert!(rules.width() <= widest && rules.rule() == Rule::Freestyle, "{}", puzzle.id);
            progress.record(&puzzle, true);
        }
    }
}

#[test]
fn a_missed_win_is_stored_once_and_comes_next_until_it_is_tried() {
    let (mut progress, mut rng) = (Progress::default(), StdRng::seed_from_u64(1));
    progress.add_missed(vec![open_three(), open_three()]);
    let text = toml::to_string(&progress).unwrap();
    assert_eq!(text.matches("position").count(), 1);
    let mut progress: Progress = toml::from_str(&text).unwrap();
    assert_eq!(progress.next(&mut rng), open_three());
    progress.record(&open_three(), true);
    progress.add_missed(vec![open_three()]);
    assert_ne!(progress.next(&mut rng).theme, Theme::Missed);
}

#[test]
fn mining_repeats_for_a_seed_and_its_table_reads_back() {
    let mined = || mine(5, 3, &Stop::default(), &mut |_| ());
    let puzzles = mined();
    assert!(!puzzles.is_empty() && puzzles == mined());
    assert_eq!(table(&puzzles).lines().filter_map(collection::parse).collect::<Vec<_>>(), puzzles);
}
