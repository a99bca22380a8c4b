//! Divides a memory limit between the hash tables of the search and the solver.

/// Most of it is the program's own, so this leaves the playing search its smallest table.
const LEAST_FOR_SEARCH: usize = 14 << 20;
/// Under a limit that the program alone would use up, the solver still gets up to this.
const LEAST_FOR_SOLVER: usize = 1 << 20;

/// The playing search's and the solver's part of a limit, of which the search wants so much.
pub fn split(limit: usize, wanted_by_search: usize) -> (usize, usize) {
    let search = wanted_by_search.max(LEAST_FOR_SEARCH);
    (search, limit.saturating_sub(search).max(LEAST_FOR_SOLVER.min(limit)))
}
