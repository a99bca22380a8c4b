//! The quiescence search: a quick search for a win by continuous fours (VCF) at the leaves. It may
//! miss a win, but every win that it finds is real.

use crate::ai::budget::NodeCounter;
use crate::ai::free::position::{Position, Square, Threats};

/// The maximum number of consecutive fours in one line of play.
const MAX_FOURS: u32 = 12;
/// The maximum number of fours that one leaf tries in all. A crowded board offers fours in endless
/// orders.
const MAX_TRIES: u32 = 96;

/// Returns the first move of a win by fours for the side to move, and the win's length in plies.
/// Neither side may have an immediate win.
pub fn win_by_fours(position: &mut Position, meter: &mut NodeCounter) -> Option<(Square, u32)> {
    let side = position.to_move();
    if !position.threats_of(side).has(Threats::USEFUL_FOUR) {
        return None;
    }
    let mut attack = FoursSearch { position, meter, tries_left: MAX_TRIES };
    let fours = attack.position.squares_with(side, Threats::USEFUL_FOUR);
    fours.iter().find_map(|square| Some((square, attack.play_four(square, MAX_FOURS)?)))
}

struct FoursSearch<'a, 'b> {
    position: &'a mut Position,
    meter: &'a mut NodeCounter<'b>,
    tries_left: u32,
}

impl FoursSearch<'_, '_> {
    /// Plays `four` and each block. Returns the plies to the win, if the attack succeeds.
    fn play_four(&mut self, four: Square, fours_left: u32) -> Option<u32> {
        if self.tries_left == 0 || !self.position.is_legal(four) {
            return None;
        }
        self.tries_left -= 1;
        self.meter.count_node();
        self.position.make(four);
        let plies = match self.position.must_block() {
            Some(blocks) if !self.position.has_no_legal_move() => {
                blocks.squares().iter().try_fold(3, |longest, &block| {
                    if !self.position.is_legal(block) {
                        return Some(longest);
                    }
                    self.meter.count_node();
                    self.position.make(block);
                    let plies = self.continue_attack(four, fours_left - 1);
                    self.position.unmake();
                    Some(longest.max(plies? + 2))
                })
            }
            _ => None,
        };
        self.position.unmake();
        plies
    }

    /// Continues after a block, with the fours that are in line with `last_four`. Returns the plies
    /// to the win, if the attack succeeds.
    fn continue_attack(&mut self, last_four: Square, fours_left: u32) -> Option<u32> {
        let side = self.position.to_move();
        if let Some(plies) = self.position.static_win() {
            return Some(plies);
        }
        if fours_left == 0 || !self.position.threats_of(side).has(Threats::FOUR) {
            return None;
        }
        if let Some(blocks) = self.position.must_block() {
            return blocks.squares().iter().find_map(|&block| {
                let keeps_the_attack = self.position.threats_at(block, side).has(Threats::FOUR);
                if keeps_the_attack { self.play_four(block, fours_left) } else { None }
            });
        }
        let reach = self.position.rules().win() - 1;
        let fours = self.position.squares_with(side, Threats::USEFUL_FOUR);
        fours
            .iter()
            .filter(|square| square.is_aligned_with(last_four, reach))
            .find_map(|square| self.play_four(square, fours_left))
    }
}
