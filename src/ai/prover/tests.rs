//! Tests the prover and the checker against minimax, and against playing every defence.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::*;
use crate::ai::testing::{Minimax, small_positions};
use crate::ai::{Limits, Stop, Value};
use crate::engine::testing::{played, random_game, rules};
use crate::engine::{Game, Move, Rule, Rules, Side};
use crate::proof::tests::wins_naively;
use crate::proof::{Strategy, check};

/// X wins here with a quiet move, after which O has over 200 replies.
const QUIET_WIN: &str = "h8 a1 i9 a15";

fn proven(game: &Game, threads: usize, nodes: Option<u64>, resumed: Checkpoint) -> Proven {
    let limits =
        Limits { threads: Some(threads), nodes, memory: Some(256 << 20), ..Limits::default() };
    prove(game, &limits, &Stop::default(), resumed, &mut |_| ())
}

fn is_valid(strategy: &Strategy) -> bool {
    check(strategy, &mut |_| true).is_ok()
}

fn assert_every_line_of_its_study_wins(strategy: &Strategy) {
    let reading = crate::record::read(strategy.to_string().as_bytes(), Default::default()).unwrap();
    let mut tree = reading.record.tree();
    let is_last_move = |&id: &_| tree[id].turn.is_some() && tree.children(id).next().is_none();
    for id in Vec::from_iter(tree.ids().filter(is_last_move)) {
        tree.jump(id);
        assert_eq!(tree.game().outcome().winner(), Some(strategy.attacker), "{strategy}");
    }
}

fn small_games() -> impl Iterator<Item = Game> {
    let mut rng = SmallRng::seed_from_u64(2);
    let gravity = (0..40).map(move |_| random_game(rules(5, 4, 3, Rule::Gravity), 6, &mut rng));
    small_positions(150, 10).chain(gravity)
}

/// Changes a move, removes a defence, or adds or moves stones in the position.
fn mutated(mut strategy: Strategy, rng: &mut SmallRng) -> Strategy {
    let (rules, index) = (strategy.game.rules(), rng.random_range(0..strategy.steps.len()));
    let (step, point) = (&mut strategy.steps[index], rules.points().choose(rng).unwrap());
    match rng.random_range(0..6) {
        0 => step.point = Some(point),
        1 if !step.answers.is_empty() => {
            step.answers.remove(rng.random_range(0..step.answers.len()));
        }
        2 => step.otherwise = None,
        _ => {
            let game = &strategy.game;
            let mut stones =
                Vec::from_iter(rules.points().filter_map(|it| Some((it, game.stone(it)?))));
            for point in rules.points().sample(rng, 2) {
                stones.retain(|stone| stone.0 != point);
                let defender = Some(strategy.attacker.opponent());
                stones.extend(
                    [None, Some(strategy.attacker), defender, defender]
                        .choose(rng)
                        .unwrap()
                        .map(|it| (point, it)),
                );
            }
            strategy.game = Game::with_setup(rules, &stones, game.turn()).unwrap_or(strategy.game);
        }
    }
    strategy
}

#[test]
fn exactly_the_won_positions_get_a_proof_and_no_mutant_proves_a_false_win() {
    let (mut rng, mut verdicts) = (SmallRng::seed_from_u64(3), [0, 0]);
    for game in small_games() {
        let Proven { solution, strategy, .. } = proven(&game, 1, None, Checkpoint::default());
        assert_eq!(solution.value, Some(Minimax::default().value(&game)), "{game:?}");
        assert_eq!(strategy.is_some(), solution.value != Some(Value::Draw), "{game:?}");
        let Some(strategy) = strategy else { continue };
        assert!(is_valid(&strategy) && wins_naively(&strategy), "{strategy}");
        assert_every_line_of_its_study_wins(&strategy);
        for mutant in (0..30).map(|_| mutated(strategy.clone(), &mut rng)) {
            let is_accepted = is_valid(&mutant);
            verdicts[usize::from(is_accepted)] += 1;
            assert_eq!(is_accepted, wins_naively(&mutant), "{mutant}");
            let is_won = || Minimax::default().value(&mutant.game) == Value::Win(mutant.attacker);
            assert!(!is_accepted || is_won(), "{mutant}");
        }
    }
    assert!(verdicts.iter().all(|&count| count > 300), "{verdicts:?}");
}

#[test]
fn zones_change_no_verdict_on_boards_with_room_for_threes() {
    use Rule::*;
    let (mut rng, mut verdicts) = (SmallRng::seed_from_u64(4), [0, 0]);
    let boards =
        [Freestyle, Exact, Renju, Renju, Caro, CaroLong, Omok].map(|it| rules(8, 7, 5, it));
    for rules in boards.into_iter().cycle().take(420) {
        let game = random_game(rules, rng.random_range(14..24), &mut rng);
        let has_threes =
            |it: &Strategy| it.steps.len() < 40 && it.steps.iter().any(|it| it.otherwise.is_some());
        let strategy = proven(&game, 1, Some(30_000), Checkpoint::default()).strategy;
        let Some(strategy) = strategy.filter(has_threes) else { continue };
        assert!(is_valid(&strategy), "{strategy}");
        for mutant in (0..12).map(|_| mutated(strategy.clone(), &mut rng)) {
            let is_accepted = is_valid(&mutant);
            verdicts[usize::from(is_accepted)] += 1;
            assert_eq!(is_accepted, wins_naively(&mutant), "{mutant}");
        }
    }
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}

#[test]
fn every_listed_defence_of_the_first_step_is_needed() {
    let game = played(Rules::GOMOKU, QUIET_WIN);
    let strategy = proven(&game, 2, None, Checkpoint::default()).strategy.unwrap();
    assert!(is_valid(&strategy) && strategy.attacker == Side::X);
    let first = strategy.first_step() as usize;
    assert!((1..100).contains(&strategy.steps[first].answers.len()));
    for index in 0..strategy.steps[first].answers.len() {
        let mut holed = strategy.clone();
        let (defence, _) = holed.steps[first].answers.remove(index);
        assert_eq!(check(&holed, &mut |_| true).unwrap_err().line[1], Move::Place(defence));
    }
}

#[test]
fn the_side_to_move_can_be_the_loser() {
    let game = played(Rules::GOMOKU, "h8 a1 i9 a15 h9");
    let strategy = proven(&game, 1, None, Checkpoint::default()).strategy.unwrap();
    assert!(is_valid(&strategy) && strategy.attacker == Side::X);
}

#[test]
fn a_proof_is_finished_by_calls_that_are_each_too_short() {
    let game = played(rules(5, 4, 4, Rule::Gravity), "");
    assert!(proven(&game, 1, None, Checkpoint::default()).checkpoint.is_none(), "it is a draw");
    let game = played(Rules::GOMOKU, "h8 a1 i9 a15 h9");
    let whole = proven(&game, 1, None, Checkpoint::default()).solution.nodes;
    let mut checkpoint = Checkpoint { winner: Some(Side::X), ..Checkpoint::default() };
    let calls = (1..100).find(|_| {
        let part = proven(&game, 1, Some(whole / 8), std::mem::take(&mut checkpoint));
        checkpoint = part.checkpoint.unwrap();
        part.strategy.is_some_and(|it| is_valid(&it))
    });
    assert!(calls.is_some_and(|calls| calls > 1), "{calls:?}");
}
