//! The search's margins and reductions. Depths are in sixteenths of a ply, scores in the units of
//! `Score::Estimate`, and gaps between moves in logits.

/// One of the numbers, for a tuner.
#[cfg(feature = "train")]
pub struct Knob<'a> {
    pub name: &'static str,
    pub value: &'a mut i32,
    /// A change that is large enough to tell in a match.
    pub step: i32,
    pub least: i32,
}

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $value:expr, step $step:expr, least $least:expr;)*) => {
        #[derive(Clone, Copy, Debug)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Tuning {
            pub const DEFAULT: Tuning = Tuning { $($name: $value,)* };

            #[cfg(feature = "train")]
            pub fn knobs(&mut self) -> Vec<Knob<'_>> {
                vec![$(Knob { name: stringify!($name), value: &mut self.$name, step: $step, least: $least },)*]
            }
        }
    };
}

tuning! {
    /// The percentage of a move's budget for finding a win by fours first, and then one by threats.
    fours_percent = 4, step 2, least 0;
    threats_percent = 25, step 10, least 0;
    /// The latter is looked for only if a first look scores at least this.
    threats_from = 200, step 100, least -3000;
    /// Half the first window around the last iteration's score.
    window = 30, step 10, least 2;
    /// An estimate this far above beta, and this much more a ply, is trusted without a search.
    trust_margin = 10, step 25, least -100;
    trust_margin_a_ply = 55, step 15, least 0;
    /// An estimate this far below alpha a ply is checked for a win by fours only.
    despair_margin_a_ply = 130, step 35, least 0;
    /// What a node loses for having no move in the table.
    unknown_reduction = 10, step 6, least 0;
    /// What the reply to a four gives back of the four's ply.
    block_extension = 6, step 5, least 0;
    /// What a reply to an open three or a four-three gives back of its ply.
    defence_extension = 6, step 4, least 0;
    /// The table's move is extended when every other falls short by this much a ply.
    singular_margin_a_ply = 6, step 3, least 0;
    singular_depth = 96, step 20, least 32;
    singular_extension = 16, step 6, least 0;
    /// Moves tried before the rest are dropped: this many, plus sixteenths of the depth squared.
    moves_tried = 3, step 1, least 1;
    moves_tried_growth = 12, step 4, least 0;
    /// A move is dropped when its logit is this far behind the best, and this much more a ply.
    gap_limit = 130, step 35, least 0;
    gap_limit_a_ply = 36, step 10, least 0;
    /// Times the logs of the depth and of the move's number.
    late_reduction = 8, step 3, least 0;
    /// For each unit of logit behind the best.
    gap_reduction = 8, step 3, least 0;
    /// Where a cut-off is expected.
    cut_reduction = 12, step 6, least 0;
    /// Taken off the reduction on the principal variation.
    principal_relief = 14, step 6, least 0;
    /// For a four that only puts off answering a threat.
    delay_reduction = 16, step 8, least 0;
    /// The logit gained by a move that caused a cut-off at this ply, or after the same move.
    killer_bonus = 50, step 25, least 0;
    counter_bonus = 40, step 25, least 0;
    /// The most logit that a square's record in this search adds or takes.
    history_weight = 64, step 30, least 0;
}
