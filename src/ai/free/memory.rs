//! Divides a memory limit between the hash tables of the search and the solver.

/// The minimum bytes for the alpha-beta search. The program itself uses most of this amount, which
/// leaves the search its smallest table.
const MIN_SEARCH_BYTES: usize = 14 << 20;
/// The solver gets this many bytes even if the search's share exceeds the limit, unless the limit
/// itself is smaller.
const MIN_SOLVER_BYTES: usize = 1 << 20;

/// Divides `limit` bytes and returns the shares of the alpha-beta search and of the solver.
pub fn split(limit: usize, wanted_by_search: usize) -> (usize, usize) {
    let search = wanted_by_search.max(MIN_SEARCH_BYTES);
    (search, limit.saturating_sub(search).max(MIN_SOLVER_BYTES.min(limit)))
}
