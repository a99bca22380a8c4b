//! Tests of the format, and of the checker on strategies that are written out here. The prover's
//! tests compare the checker with minimax and with [`wins_naively`].

use proptest::{prop_assert, prop_assert_eq, proptest};

use super::*;
use crate::engine::testing::{point, rules, seeded, set_up};
use crate::engine::{Game, Move, Placement, Rule, Side};

/// Follows the format's definition without any shortcut: it plays every defence in every position.
pub fn wins_naively(strategy: &Strategy) -> bool {
    fn attack(strategy: &Strategy, game: &mut Game, id: Option<StepId>) -> bool {
        let Some(side) = game.to_move() else { return false };
        if game.rules().points().any(|point| game.would_win(point, side)) {
            return true;
        }
        let Some(step) = id.map(|id| strategy.step(id)) else { return false };
        if step.point.is_none_or(|point| game.play(point).is_err()) {
            return false;
        }
        let wins = defend(strategy, game, step);
        game.undo();
        wins
    }
    fn defend(strategy: &Strategy, game: &mut Game, step: &Step) -> bool {
        let rule = game.rules().rule();
        let may_pass = rule.description().allows_passing
            || (rule.placement() == Placement::Free && step.otherwise.is_some());
        let moves = game.legal_moves().map(Move::Place).chain(may_pass.then_some(Move::Pass));
        game.to_move().is_some()
            && Vec::from_iter(moves).into_iter().all(|turn| {
                game.apply(turn).unwrap();
                let listed = turn.point().and_then(|point| step.listed(point));
                let wins = attack(strategy, game, listed.or(step.otherwise));
                game.undo();
                wins
            })
    }
    let (game, first) = (&mut strategy.game.clone(), strategy.first_step());
    match game.to_move() {
        None => game.outcome().winner() == Some(strategy.attacker),
        Some(side) if side == strategy.attacker => attack(strategy, game, Some(first)),
        Some(_) => {
            strategy.step(first).point.is_none() && defend(strategy, game, strategy.step(first))
        }
    }
}

/// Returns a strategy for the side to move, with its steps given as in a file.
fn strategy(game: Game, steps: &str) -> Strategy {
    let header = Strategy { attacker: game.turn(), game, steps: Vec::new() };
    Strategy::parse(&format!("{header}{steps}")).unwrap()
}

/// Returns the line in which the strategy fails, or `None` if it wins.
fn refutation(strategy: &Strategy) -> Option<String> {
    let flaw = check(strategy, &mut |_| true).err();
    assert_eq!(flaw.is_none(), wins_naively(strategy));
    flaw.map(|it| Vec::from_iter(it.line.iter().map(Move::to_string)).join(" "))
}

/// A double three on h8: each three is answered by the open four of the other.
const DOUBLE_THREE: &str = "h9\ni8\nh8 e8:1 f8:1 i8:1 j8:1 *:2\n";

#[test]
fn a_distant_four_must_be_answered() {
    let with_o = |o| set_up(rules(15, 15, 5, Rule::Freestyle), "f8 g8 h6 h7", o, Side::X);
    let steps = "h9\ni8\nh8 e8:1 i8:1 j8:1 *:2\n";
    assert_eq!(refutation(&strategy(with_o("a15 c1"), steps)), None);
    let refuted = refutation(&strategy(with_o("o1 o2 o3"), steps));
    assert_eq!(refuted.as_deref(), Some("h8 o4 i8 o5"));
}

#[test]
fn a_missing_defence_and_a_wrong_move_are_named() {
    let game = || set_up(rules(15, 15, 5, Rule::Freestyle), "f8 g8 h6 h7", "a15", Side::X);
    assert_eq!(refutation(&strategy(game(), DOUBLE_THREE)), None);
    let flaw = |from, to| check(&strategy(game(), &DOUBLE_THREE.replace(from, to)), &mut |_| true);
    assert_eq!(flaw(" i8:1", "").unwrap_err().kind, FlawKind::Illegal(point("i8")));
    assert_eq!(flaw(" *:2", "").unwrap_err().kind, FlawKind::Unanswered);
    assert_eq!(flaw("h9", "h10").unwrap_err().kind, FlawKind::Unanswered);
    let other_winner = Strategy { attacker: Side::O, ..strategy(game(), DOUBLE_THREE) };
    assert_eq!(check(&other_winner, &mut |_| true).unwrap_err().kind, FlawKind::OutOfTurn);
}

#[test]
fn a_foul_neither_attacks_nor_defends() {
    let renju = rules(15, 15, 5, Rule::Renju);
    let double_three = strategy(set_up(renju, "f8 g8 h6 h7", "a15", Side::X), DOUBLE_THREE);
    assert_eq!(
        check(&double_three, &mut |_| true).unwrap_err().kind,
        FlawKind::Illegal(point("h8"))
    );
    // O's four must be blocked on h8, which is forbidden only under renju.
    let four = |rules| strategy(set_up(rules, "f8 g8 h6 h7 m13", "j10 k11 l12", Side::O), "i9\n");
    assert_eq!(refutation(&four(renju)), None);
    assert_eq!(refutation(&four(rules(15, 15, 5, Rule::Exact))).as_deref(), Some("i9 h8"));
}

#[test]
fn a_stone_that_makes_a_forbidden_block_legal_must_be_answered() {
    // After a pass, i9 wins because h8 is a double three. But e8 makes h8 a legal four-three.
    let game = set_up(rules(15, 15, 5, Rule::Renju), "f8 g8 h6 h7 m13", "j10 k11 a1", Side::O);
    assert!(refutation(&strategy(game, "i9\nl12 i9:1 h8:1 *:1\n")).is_some());
}

#[test]
fn the_stored_sample_and_the_manuals_example_are_valid() {
    let manual = include_str!("../../docs/proofs.md");
    let example = manual.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    let sample = include_bytes!("../../tests/stored/1/analysis/win.proof");
    let stored = std::io::read_to_string(flate2::read::GzDecoder::new(&sample[..])).unwrap();
    for text in [example, &stored] {
        assert_eq!(refutation(&Strategy::parse(text).unwrap()), None);
    }
}

#[test]
fn damaged_text_is_refused_with_its_line() {
    let game = set_up(rules(15, 15, 5, Rule::Freestyle), "f8 g8 h6 h7", "a15", Side::X);
    let whole = strategy(game, DOUBLE_THREE);
    let text = whole.to_string();
    assert_eq!(Strategy::parse(&text.replace('\n', " \r\n\r\n")), Ok(whole));
    for (from, to, error) in [
        ("inarow", "other", SyntaxError::NotAProof),
        ("proof 1", "proof 2", SyntaxError::OtherVersion),
        ("freestyle", "chess", SyntaxError::BadLine(2)),
        ("moves", "moves f8", SyntaxError::BadLine(6)),
        ("*:2", "*:3", SyntaxError::BadLine(10)),
        ("j8:1", "i8:1", SyntaxError::BadLine(10)),
        (DOUBLE_THREE, "", SyntaxError::CutOff),
    ] {
        assert_eq!(Strategy::parse(&text.replace(from, to)), Err(error), "{to}");
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_steps_prove_that_tic_tac_toe_is_won(
        steps in "(([a-d][1-4]|-)( ([a-d][1-4]|\\*):[1-3]){0,4}\n){1,5}",
        winner in "[xo]",
    ) {
        let header = "inarow proof 1\nboard 3 3 3 freestyle\nx\no\nfirst x\nmoves";
        let text = format!("{header}\nwinner {winner}\nb2\na1\nc3\n{steps}");
        if let Ok(strategy) = Strategy::parse(&text) {
            prop_assert!(check(&strategy, &mut |_| true).is_err());
            prop_assert_eq!(Strategy::parse(&strategy.to_string()), Ok(strategy));
        }
    }
}
