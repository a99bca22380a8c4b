//! The kinds of attack that a search for a forced win can be limited to.

/// The moves that an attack may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    /// The attacker plays only fours: victory by continuous fours (VCF).
    Fours,
    /// The attacker plays fours and open threes: victory by continuous threats (VCT).
    Threats,
}
