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
    ($($(#[$doc:meta])* $name:ident = $learnt:expr, general $general:expr, step $step:expr, least $least:expr;)*) => {
        #[derive(Clone, Copy, Debug)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Tuning {
            /// Tuned by self-play, for the network.
            pub const LEARNT: Tuning = Tuning { $($name: $learnt,)* };
            /// Set by judgement, for the general evaluation, which knows no swings.
            pub const GENERAL: Tuning = Tuning { $($name: $general,)* };

            #[cfg(feature = "train")]
            pub fn knobs(&mut self) -> Vec<Knob<'_>> {
                vec![$(Knob { name: stringify!($name), value: &mut self.$name, step: $step, least: $least },)*]
            }
        }
    };
}

tuning! {
    /// The percentage of a move's budget for finding a win by fours first, and then one by threats.
    fours_percent = 4, general 4, step 2, least 0;
    threats_percent = 25, general 25, step 10, least 0;
    /// The latter is looked for only if a first look scores at least this.
    threats_from = 200, general 200, step 100, least -3000;
    /// Half the first window around the last iteration's score.
    window = 43, general 30, step 12, least 2;
    /// Added to every estimate, since a search tends to favour the side to move.
    tempo = 18, general 0, step 15, least -200;
    /// What a node gains for four steps of each swing above the usual, and from both at most.
    fall_extension = 10, general 0, step 4, least 0;
    rise_extension = 4, general 0, step 4, least 0;
    most_sharpness = 5, general 0, step 3, least 0;
    /// What it loses for each 64 that the move into it gave away, beyond the usual.
    setback_reduction = 3, general 0, step 2, least 0;
    usual_setback = 32, general 0, step 20, least 0;
    /// A node with no more depth than this is a leaf, and under threat with this much more.
    horizon = 2, general 0, step 6, least 0;
    threat_horizon = 6, general 0, step 5, least 0;
    /// A table entry this much shallower than the node still answers it.
    table_slack = 8, general 0, step 6, least 0;
    /// How much of the swing's difference from the usual carries over to the margins below.
    fall_percent = 104, general 0, step 22, least 0;
    rise_percent = 121, general 0, step 22, least 0;
    /// How much of a shallower search's depth is taken off the depth that those are reckoned for.
    seen_percent = 47, general 0, step 22, least 0;
    /// An estimate this far above beta is trusted without a search, with more a ply and under threat.
    trust_margin = -6, general 10, step 25, least -100;
    trust_margin_a_ply = 47, general 55, step 13, least 0;
    threat_margin = 118, general 0, step 45, least 0;
    /// The sixteenths of that lead which the node then reports.
    trusted_share = 11, general 8, step 4, least 0;
    /// Short of this depth, an estimate so far below alpha is checked for a win by fours only.
    despair_depth = 33, general 48, step 18, least 0;
    despair_margin = 89, general 130, step 35, least 0;
    despair_margin_a_ply = 85, general 130, step 25, least 0;
    /// What a node loses for being 64 below alpha, and the most sixteenths of its depth.
    deficit_reduction = 12, general 0, step 5, least 0;
    deficit_share = 8, general 0, step 3, least 0;
    /// What it loses for each unit of the policy's doubt above the usual.
    doubt_reduction = 9, general 0, step 3, least 0;
    usual_doubt = 49, general 0, step 25, least 0;
    /// What it loses for having no move in the table.
    unknown_reduction = 9, general 10, step 6, least 0;
    /// What the reply to a four gives back of the four's ply.
    block_extension = -3, general 6, step 5, least -32;
    /// What a reply to an open three or a four-three gives back of its ply.
    defence_extension = 1, general 6, step 4, least -32;
    /// What a reduced move gains for its second search, if the first beat alpha by this much.
    surprise_extension = 14, general 0, step 8, least 0;
    surprise_margin = 40, general 0, step 20, least 0;
    /// The table's move is extended when every other falls short by this much a ply.
    singular_margin_a_ply = 4, general 6, step 3, least 0;
    singular_depth = 126, general 96, step 24, least 32;
    singular_extension = 9, general 16, step 7, least 0;
    /// Sixteenths of moves tried before the rest are dropped: this many, this many times the depth
    /// squared, and this many for being 64 above alpha.
    moves_tried = 50, general 48, step 14, least 16;
    moves_tried_growth = 13, general 12, step 4, least 0;
    lead_moves = 5, general 0, step 7, least 0;
    /// A move is dropped when its logit is this far behind the best, and this much more a ply.
    gap_limit = 103, general 130, step 30, least 0;
    gap_limit_a_ply = 35, general 36, step 10, least 0;
    /// Times the logs of the depth and of the move's number.
    late_reduction = 7, general 8, step 3, least 0;
    /// For each unit of logit behind the best.
    gap_reduction = 6, general 8, step 3, least 0;
    /// Where a cut-off is expected.
    cut_reduction = 18, general 12, step 7, least 0;
    /// For a four, and for one that only puts off answering a threat.
    four_reduction = 8, general 0, step 8, least 0;
    delay_reduction = 14, general 16, step 8, least 0;
    /// Taken off the reduction on the principal variation, for an open three, which has few
    /// replies, and for taking the point of the opponent's three or four.
    principal_relief = 24, general 14, step 7, least 0;
    three_relief = 16, general 0, step 8, least 0;
    guard_relief = 5, general 0, step 5, least -20;
    /// The logit gained by a move that caused a cut-off at this ply, or after the same move.
    killer_bonus = 31, general 50, step 25, least 0;
    counter_bonus = 38, general 40, step 25, least 0;
    /// The most logit that a square's record in this search adds or takes.
    history_weight = 101, general 64, step 35, least 0;
    /// What a cut-off adds to that record, of 4,096: this much, and this times the plies squared.
    history_step = 19, general 32, step 40, least 0;
    history_growth = 20, general 16, step 8, least 0;
}
