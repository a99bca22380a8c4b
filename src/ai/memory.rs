//! Memory for hash tables.

use bytemuck::Zeroable;

/// Most of it is the program's own, so this leaves the playing search its smallest table.
const LEAST_FOR_SEARCH: usize = 14 << 20;
/// Under a limit that the program alone would use up, the solver still gets up to this.
const LEAST_FOR_SOLVER: usize = 1 << 20;

/// The playing search's and the solver's part of a limit, of which the search wants so much.
pub fn split(limit: usize, wanted_by_search: usize) -> (usize, usize) {
    let search = wanted_by_search.max(LEAST_FOR_SEARCH);
    (search, limit.saturating_sub(search).max(LEAST_FOR_SOLVER.min(limit)))
}

/// Zeroed items, or `None` if the system refuses. They take up memory only as they are touched.
pub fn table<T: Zeroable>(length: usize) -> Option<Box<[T]>> {
    let mut items = bytemuck::try_zeroed_slice_box(length).ok()?;
    prefer_huge_pages(&mut items);
    Some(items)
}

/// With small pages, nearly every look-up in a large table also misses the address cache.
#[cfg(target_os = "linux")]
fn prefer_huge_pages<T>(items: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = items.as_mut_ptr().cast::<u8>();
    let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
    let length = size_of_val(items).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        let advice = rustix::mm::Advice::LinuxHugepage;
        // SAFETY: the range lies within `items`, and this advice changes neither contents nor access.
        // A refusal costs only speed.
        unsafe { rustix::mm::madvise(start.add(skipped).cast(), length, advice) }.ok();
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages<T>(_: &mut [T]) {}
