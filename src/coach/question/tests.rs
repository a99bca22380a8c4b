//! Tests of the study's questions, against exhaustive search where the board is small.

use rand::SeedableRng;
use rand::rngs::SmallRng;

use super::*;
use crate::ai::testing::{Minimax, small_positions};
use crate::ai::{Thinker, Value};
use crate::coach::defence::likely_defences;
use crate::coach::facts::{after, winning_points};
use crate::engine::testing::{dropped, played, points, random_game, rules};
use crate::engine::{Point, Rule, Rules};

fn reply(game: &Game, question: Question) -> Reply {
    ask(game, question, &Stop::default()).unwrap()
}

/// Returns whether the side to move has a VCF, by trying every move and every block of a four.
fn wins_by_fours(game: &Game) -> bool {
    let Some(side) = game.to_move() else { return false };
    game.legal_moves().filter_map(|point| after(game, point)).any(|later| {
        let blocks = winning_points(&later, side);
        let fails = |&block: &Point| after(&later, block).is_none_or(|it| wins_by_fours(&it));
        later.outcome().winner() == Some(side)
            || (later.to_move().is_some()
                && !blocks.is_empty()
                && winning_points(&later, side.opponent()).is_empty()
                && blocks.iter().all(fails))
    })
}

#[test]
fn the_vcf_answer_agrees_with_exhaustive_search() {
    let (mut rng, mut wins) = (SmallRng::seed_from_u64(16), 0);
    for rule in [Rule::Freestyle, Rule::Exact, Rule::Renju].repeat(100) {
        let game = random_game(rules(8, 8, 5, rule), 26, &mut rng);
        match ask(&game, Question::Fours, &Stop::default()) {
            Some(Reply::Win(_)) if wins_by_fours(&game) => wins += 1,
            Some(Reply::NoWin { is_proven: true }) if !wins_by_fours(&game) => {}
            None => assert_eq!(game.to_move(), None),
            wrong => panic!("{wrong:?} under {rule} after {:?}", game.moves()),
        }
    }
    assert!((30..250).contains(&wins), "{wins}");
}

#[test]
fn defences_and_proofs_agree_with_minimax() {
    let mut proofs = 0;
    for game in small_positions(150, 9).filter(|game| game.to_move().is_some()) {
        let (mut minimax, side) = (Minimax::default(), game.to_move().unwrap());
        if let Reply::Defences { moves, doubtful, is_proven, .. } = reply(&game, Question::Defences)
        {
            assert_eq!(doubtful, []);
            for &point in &moves {
                assert_ne!(minimax.after(&game, point), Value::Win(side.opponent()));
            }
            let is_four = |point| !winning_points(&after(&game, point).unwrap(), side).is_empty();
            for point in
                game.legal_moves().filter(|&it| !moves.contains(&it) && (is_proven || !is_four(it)))
            {
                assert_eq!(minimax.after(&game, point), Value::Win(side.opponent()), "{game:?}");
            }
            proofs += usize::from(is_proven);
        }
        if let Reply::Win(_) = reply(&game, Question::Threats) {
            assert_eq!(minimax.value(&game), Value::Win(side));
        }
    }
    assert!(proofs > 0);
}

#[test]
fn an_open_three_is_stopped_at_its_ends_and_an_open_four_nowhere() {
    let gomoku = |moves| played(rules(15, 15, 5, Rule::Freestyle), moves);
    let only = |moves, is_proven| Reply::Defences {
        moves,
        doubtful: Vec::new(),
        is_proven,
        is_partial: false,
    };
    let ends = only(points("f1 j1"), false);
    assert_eq!(reply(&gomoku("g1 h8 h1 i9 a15 j8 o15 i7 i1"), Question::Defences), ends);
    let none = only(Vec::new(), true);
    assert_eq!(reply(&gomoku("h8 a1 i8 a3 j8 o1 k8"), Question::Defences), none);
    assert_eq!(reply(&gomoku("h8"), Question::Defences), Reply::NoThreat);
    assert_eq!(reply(&gomoku("h8 a1 i8 a3"), Question::Threats), Reply::NoWin { is_proven: false });
    let two_twos = gomoku("h8 a1 i8 a3 j9 o1 j10 o3");
    assert_eq!(reply(&two_twos, Question::Fours), Reply::NoWin { is_proven: true });
    assert!(matches!(reply(&two_twos, Question::Threats), Reply::Win(line) if line.len() == 5));
}

#[test]
fn a_block_that_loses_to_quiet_moves_is_no_defence() {
    for moves in ["h8 a1 i8 a3 j8", "h8 i9 i7 g10 g9"] {
        let game = played(rules(15, 15, 5, Rule::Freestyle), moves);
        let reply = reply(&game, Question::Defences);
        assert!(matches!(&reply, Reply::Defences { moves, .. } if moves.is_empty()), "{reply:?}");
    }
}

#[test]
fn likely_defences_are_complete_only_if_a_searched_move_loses() {
    let likely = |moves| {
        likely_defences(&mut Thinker::new(0), &played(Rules::default(), moves), &Stop::default())
    };
    assert_eq!(likely("a1"), (points("b2"), true));
    assert!(matches!(likely("b2"), (corners, false) if corners.len() == 3));
}

#[test]
fn under_gravity_the_solver_answers() {
    let game = dropped(Rules::FOUR_IN_A_ROW, "44553");
    assert_eq!(reply(&game, Question::Fours), Reply::NoWin { is_proven: true });
    assert!(
        matches!(reply(&game.after(4), Question::Threats), Reply::Win(line) if line.len() == 3)
    );
}
