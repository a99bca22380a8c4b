//! The search's margins and reductions.
//!
//! Each row of the table reads `name = A, general B, step C, least D;`:
//!
//! - `name` is a field of [`Tuning`], and also a setting that the training commands accept.
//! - `A` is the value with the network, and `B` with the general (shape-based) evaluation.
//! - `C` is how far the tuner perturbs the value, and `D` is the lowest value that it tries.
//!
//! Units, unless a row gives its own:
//!
//! - Depths, extensions and reductions are in sixteenths of a ply.
//! - Scores and margins are in the points of `Score::Estimate`: 200 multiply the odds by e.
//! - Move ratings and the policy's uncertainty are logits, with `LOGIT_UNIT` (64) equal to 1.
//!
//! Terms:
//!
//! - A *swing* is the network's prediction of how far a search may move a static score: the *fall*
//!   downwards, and the *rise* upwards. The *usual swing* is 200 points.
//! - Swings lie on a logarithmic scale, on which three *scale steps* double the swing.
//! - A move's *setback* is how far it lowered the static score of the side that played it.
//! - The *policy* is the evaluator's rating of the moves. Its *uncertainty* is minus the logarithm
//!   of the probability that the ratings give the top move.

/// One tunable parameter, as the tuner sees it.
#[cfg(feature = "train")]
pub struct Knob<'a> {
    pub name: &'static str,
    pub value: &'a mut i32,
    /// A change of the value that is large enough to show in a match.
    pub step: i32,
    /// The minimum value.
    pub least: i32,
}

macro_rules! tuning {
    ($(
        $(#[$doc:meta])*
        $name:ident = $learnt:expr, general $general:expr, step $step:expr, least $least:expr;
    )*) => {
        /// The values of all parameters of the search.
        #[derive(Clone, Copy, Debug)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Tuning {
            /// The values for searching with the network, tuned by self-play.
            pub const LEARNT: Tuning = Tuning { $($name: $learnt,)* };
            /// The untuned values for searching with the shape-based evaluation, which predicts no
            /// swings.
            pub const GENERAL: Tuning = Tuning { $($name: $general,)* };

            /// Returns every parameter, for a tuner to change.
            #[cfg(feature = "train")]
            pub fn knobs(&mut self) -> Vec<Knob<'_>> {
                vec![$(Knob {
                    name: stringify!($name),
                    value: &mut self.$name,
                    step: $step,
                    least: $least,
                },)*]
            }
        }
    };
}

tuning! {
    /// The percentage of a move's budget for the VCF search that precedes the main search.
    fours_percent = 4, general 4, step 2, least 0;
    /// The percentage of a move's budget for the VCT search that precedes the main search.
    threats_percent = 25, general 25, step 10, least 0;
    /// VCT is tried only if a short preliminary search scores at least this.
    threats_from = 200, general 200, step 100, least -3000;
    /// Half the width of the first aspiration window.
    window = 43, general 30, step 12, least 2;
    /// The bonus that is added to every estimate, since a search tends to favour the side to move.
    tempo = 18, general 0, step 15, least -200;
    /// The extension for every four scale steps by which the predicted fall exceeds the usual
    /// swing. A smaller fall reduces the node at the same rate.
    fall_extension = 10, general 0, step 4, least 0;
    /// Like `fall_extension`, for the predicted rise.
    rise_extension = 4, general 0, step 4, least 0;
    /// The maximum total extension from `fall_extension` and `rise_extension`.
    most_sharpness = 5, general 0, step 3, least 0;
    /// The reduction for every 64 points by which the last move's setback exceeds `usual_setback`.
    /// A smaller setback extends the node.
    setback_reduction = 3, general 0, step 2, least 0;
    /// The setback at which a node is neither reduced nor extended.
    usual_setback = 32, general 0, step 20, least 0;
    /// The depth at or below which a node is a leaf.
    horizon = 2, general 0, step 6, least 0;
    /// The depth that is added to `horizon` when the side to move is under threat.
    threat_horizon = 6, general 0, step 5, least 0;
    /// How much shallower than the node a table entry may be, and still cause a cutoff.
    table_slack = 8, general 0, step 6, least 0;
    /// How closely the reverse futility margin follows the predicted fall, in percent. At 0 the
    /// fall is ignored; at 100, twice the usual swing doubles the margin.
    fall_percent = 104, general 0, step 22, least 0;
    /// Like `fall_percent`, for the predicted rise and the razoring margin. It also scales the
    /// distance below alpha that `deficit_reduction` uses.
    rise_percent = 121, general 0, step 22, least 0;
    /// If a table entry and the estimate are on the same side of beta, reverse futility pruning and
    /// razoring treat the node as shallower by this percentage of the entry's depth.
    seen_percent = 47, general 0, step 22, least 0;
    /// The base margin of reverse futility pruning: an estimate this far above beta is trusted.
    trust_margin = -6, general 10, step 25, least -100;
    /// The reverse futility margin for each ply of depth.
    trust_margin_a_ply = 47, general 55, step 13, least 0;
    /// The extra reverse futility margin when the side to move is under threat.
    threat_margin = 118, general 0, step 45, least 0;
    /// A node cut off by reverse futility pruning returns beta plus this many sixteenths of the
    /// estimate's lead over beta.
    trusted_share = 11, general 8, step 4, least 0;
    /// The depth below which razoring applies.
    despair_depth = 33, general 48, step 18, least 0;
    /// The base margin of razoring: an estimate this far below alpha gets only a quiescence search.
    despair_margin = 89, general 130, step 35, least 0;
    /// The razoring margin for each ply of depth.
    despair_margin_a_ply = 85, general 130, step 25, least 0;
    /// The reduction for every 64 points by which the estimate is below alpha.
    deficit_reduction = 12, general 0, step 5, least 0;
    /// The maximum reduction for being below alpha, in sixteenths of the node's depth.
    deficit_share = 8, general 0, step 3, least 0;
    /// The reduction for each logit by which the policy's uncertainty exceeds `usual_doubt`.
    doubt_reduction = 9, general 0, step 3, least 0;
    /// The policy's uncertainty at which a node is neither reduced nor extended.
    usual_doubt = 49, general 0, step 25, least 0;
    /// The internal iterative reduction, for a node that has no move in the table.
    unknown_reduction = 9, general 10, step 6, least 0;
    /// The depth that is added when a four is blocked. The block itself costs no depth.
    block_extension = -3, general 6, step 5, least -32;
    /// The extension for a defence against an open three or a four-three.
    defence_extension = 1, general 6, step 4, least -32;
    /// The extension for the re-search of a reduced move that beat alpha by `surprise_margin`.
    surprise_extension = 14, general 0, step 8, least 0;
    /// The score above alpha from which a reduced move earns `surprise_extension`.
    surprise_margin = 40, general 0, step 20, least 0;
    /// The margin, for each ply of depth, by which all other moves must fall short of a singular
    /// move.
    singular_margin_a_ply = 4, general 6, step 3, least 0;
    /// The minimum depth for a singular extension search.
    singular_depth = 126, general 96, step 24, least 32;
    /// The extension for a singular move.
    singular_extension = 9, general 16, step 7, least 0;
    /// The base move count limit of late move pruning, in sixteenths of a move.
    moves_tried = 50, general 48, step 14, least 16;
    /// The move count limit grows by this many sixteenths of a move times the square of the depth
    /// in plies.
    moves_tried_growth = 13, general 12, step 4, least 0;
    /// The sixteenths of a move that are added to the move count limit for every 64 points by which
    /// the estimate is above alpha.
    lead_moves = 5, general 0, step 7, least 0;
    /// The base margin of policy pruning: a move whose rating is more than this below the top
    /// rating is pruned.
    gap_limit = 103, general 130, step 30, least 0;
    /// The rating that is added to `gap_limit` for each ply of depth.
    gap_limit_a_ply = 35, general 36, step 10, least 0;
    /// The late move reduction is about this times ln(depth in plies + 1) times ln(move number).
    late_reduction = 7, general 8, step 3, least 0;
    /// The reduction for each logit by which a move is rated below the best move.
    gap_reduction = 6, general 8, step 3, least 0;
    /// The extra reduction at an expected cut node.
    cut_reduction = 18, general 12, step 7, least 0;
    /// The extra reduction for a move that makes a four.
    four_reduction = 8, general 0, step 8, least 0;
    /// The extra reduction for a four that only delays the answer to a threat.
    delay_reduction = 14, general 16, step 8, least 0;
    /// The decrease of the late move reduction at a PV node.
    principal_relief = 24, general 14, step 7, least 0;
    /// The decrease of the late move reduction for making an open three, which has few replies.
    three_relief = 16, general 0, step 8, least 0;
    /// The decrease of the late move reduction for taking a point where the opponent could make an
    /// open three or a four.
    guard_relief = 5, general 0, step 5, least -20;
    /// The rating bonus for the killer move, which last caused a cutoff at this ply.
    killer_bonus = 31, general 50, step 25, least 0;
    /// The rating bonus for the countermove, which last caused a cutoff after the same opposing
    /// move.
    counter_bonus = 38, general 40, step 25, least 0;
    /// The maximum rating that a move's history score adds or subtracts.
    history_weight = 101, general 64, step 35, least 0;
    /// The base change of a history score after a cutoff. History scores lie within ±4,096.
    history_step = 19, general 32, step 40, least 0;
    /// This times the square of the depth in plies is added to `history_step`.
    history_growth = 20, general 16, step 8, least 0;
}
