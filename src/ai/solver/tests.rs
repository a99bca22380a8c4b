use super::*;
use crate::ai::testing::{Minimax, small_positions};
use crate::ai::{Limits, Stop};

#[test]
fn values_and_moves_agree_with_minimax() {
    let budget = Budget::new(&Limits::default(), &Stop::default());
    // One table for all, so that a key shared by positions that differ would show.
    let mut solver = Solver::new(1 << 24, 1);
    let mut seen = std::collections::HashSet::new();
    for game in small_positions(260, 8).chain(small_positions(52, 11)) {
        let (mut minimax, mut inquiry) = (Minimax::default(), Inquiry::new(&game));
        while inquiry.value().is_none() {
            solver.advance(&game, &mut inquiry, &budget);
        }
        let (value, point) = inquiry.value().unwrap();
        assert_eq!(value, minimax.value(&game), "{game:?}");
        for point in point.map_or_else(|| game.legal_moves().collect(), |point| vec![point]) {
            assert_eq!(value, minimax.after(&game, point), "{point} in {game:?}");
        }
        seen.insert((game.rules().rule(), value));
    }
    assert_eq!(seen.len(), 9, "each value should come up under each rule: {seen:?}");
}
