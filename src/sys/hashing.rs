//! The mixing function from which hash keys are made.

/// Mixes the bits of `seed` with the SplitMix64 finaliser. This replaces a table of random Zobrist
/// keys. Stored keys depend on it, so it must never change.
pub const fn scatter(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
