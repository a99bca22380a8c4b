//! Finds the paired cells that may become fouls for a defender who follows a pairing.
//!
//! The defender places stones only on paired cells, and on at most one cell of each pair. The test
//! is cautious: it assumes that the defender holds all of them that could matter, and it counts
//! every line that looks like a three or a four.
//!
//! A set of windows is stored as the set of their first cells.

use super::lanes::{Distance, Lanes};
use super::lines::Choice;
use crate::ai::free::solver::cells::Cells;

/// The facts about a position from which the defender's fouls follow.
#[derive(Clone, Copy, Default)]
pub struct FoulRisk<const WORDS: usize> {
    /// The distance of zero to four steps along a line.
    steps: [Distance; 5],
    /// The defender's stones.
    own: Cells<WORDS>,
    /// The windows without a stone of the attacker. It is empty if fours are never fouls.
    fives: Lanes<WORDS>,
    /// The stretches of four cells that have room to become a straight four.
    straight_fours: Lanes<WORDS>,
}

/// Where the pairs lie along the lines.
#[derive(Clone, Copy, Default)]
pub struct PairsOnLines<const WORDS: usize> {
    /// The windows that contain a whole pair.
    in_five: Lanes<WORDS>,
    /// The stretches of four cells that contain a whole pair.
    in_four: Lanes<WORDS>,
    /// The cells of the pairs that are alone on their line.
    alone: Lanes<WORDS>,
}

impl<const WORDS: usize> PairsOnLines<WORDS> {
    /// Replaces the pairs `old` on a line in `direction` by `new`.
    #[inline(always)]
    pub fn replace(&mut self, direction: usize, old: &Choice<WORDS>, new: &Choice<WORDS>) {
        for (lanes, old, new) in [
            (&mut self.in_five, old.in_five, new.in_five),
            (&mut self.in_four, old.in_four, new.in_four),
            (&mut self.alone, old.alone, new.alone),
        ] {
            lanes.0[direction] = (lanes.0[direction] - old) | new;
        }
    }
}

/// The cells on which a move of the defender may be a foul.
pub struct RiskyCells<const WORDS: usize> {
    /// The cells that are risky even when the attacker has just taken their partner.
    pub as_answer: Cells<WORDS>,
    /// The cells that are risky while their partner is free.
    pub as_spare_move: Cells<WORDS>,
}

impl<const WORDS: usize> FoulRisk<WORDS> {
    /// Describes a board of the given `width` and `windows`, without stones.
    pub fn new(width: usize, windows: Lanes<WORDS>, forbids_fours: bool) -> Self {
        let steps =
            [0, 1, 2, 3, 4].map(|count| [1, width, width + 1, width - 1].map(|it| count * it));
        FoulRisk {
            steps,
            own: Cells::NONE,
            fives: if forbids_fours { windows } else { Lanes::default() },
            // A straight four needs six cells, which are two consecutive windows.
            straight_fours: windows & windows.after(steps[1]),
        }
    }

    /// Returns the risk once the defender has the stones `own`, and the attacker has `theirs`.
    pub fn with_stones(&self, own: Cells<WORDS>, theirs: Cells<WORDS>) -> Self {
        let blocked = self.steps.map(|distance| Lanes::splat(theirs).before(distance));
        let blocked = blocked.into_iter().fold(Lanes::default(), |all, it| all | it);
        let straight_fours = self.straight_fours - blocked - blocked.after(self.steps[1]);
        FoulRisk { own, fives: self.fives - blocked, straight_fours, ..*self }
    }

    /// Returns those of the `paired` cells that may become fouls.
    #[inline(always)]
    pub fn risky_cells(
        &self,
        paired: Cells<WORDS>,
        pairs: &PairsOnLines<WORDS>,
    ) -> RiskyCells<WORDS> {
        let [_, one, two, three, four] = self.steps;
        // The names a to e stand for the five cells of a window.
        let a = Lanes::splat(self.own | paired);
        let (b, c, d, e) = (a.before(one), a.before(two), a.before(three), a.before(four));
        let (all_of_bcd, two_of_bcd) = (b & c & d, b & c | (b | c) & d);
        let full = self.fives & a & all_of_bcd & e;

        // Around a whole pair, a three or a four needs all the other cells.
        let unpaired_fours =
            (self.fives - pairs.in_five) & (all_of_bcd & (a | e) | two_of_bcd & a & e);
        let unpaired_threes = (self.straight_fours - pairs.in_four) & (all_of_bcd | two_of_bcd & a);
        let fours = unpaired_fours | full;
        let threes = unpaired_threes | self.straight_fours & a & all_of_bcd;

        // An overline fills two consecutive windows.
        let overlines = (full - pairs.in_five) & (full - pairs.in_five).before(one);
        // The fours of X.XXX.X, XX.XX.XX and XXX.X.XXX start two, three and four cells apart. They
        // have stones at both outer ends, and the foul lies where they overlap.
        let (left, right) = (fours & a, fours & e);
        let by_two = left & right.before(two);
        let by_three = by_two | left & right.before(three);
        let by_four = by_three | left & right.before(four);
        let split_fours = by_two.after(two) | by_three.after(three) | by_four.after(four);
        let on_one_line =
            (self.five_cells(overlines | overlines.after(one)) | split_fours).in_any();

        // The attacker's stone on a partner spoils the threes and fours that contain the pair.
        let (fours, threes) = (self.five_cells(fours), self.four_cells(threes));
        let answer_fours = self.five_cells(unpaired_fours) | (fours - pairs.alone);
        let answer_threes = self.four_cells(unpaired_threes) | (threes - pairs.alone);
        RiskyCells {
            as_answer: (on_one_line | answer_fours.in_two() | answer_threes.in_two()) & paired,
            as_spare_move: (on_one_line | fours.in_two() | threes.in_two()) & paired,
        }
    }

    /// Returns all cells of the stretches of four cells that begin at `starts`.
    #[inline(always)]
    fn four_cells(&self, starts: Lanes<WORDS>) -> Lanes<WORDS> {
        let first_two = starts | starts.after(self.steps[1]);
        first_two | first_two.after(self.steps[2])
    }

    /// Returns all cells of the windows that begin at `starts`.
    #[inline(always)]
    fn five_cells(&self, starts: Lanes<WORDS>) -> Lanes<WORDS> {
        self.four_cells(starts) | starts.after(self.steps[4])
    }
}
