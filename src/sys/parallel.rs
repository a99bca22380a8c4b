//! Spreads independent pieces of work over several threads.

use std::sync::Mutex;
use std::sync::mpsc::channel;

use crate::sys::mutex::lock;

/// Runs `work` on each item, starting them in order on at most `threads` threads. As each item
/// finishes, the calling thread passes its index and its result to `finished`.
pub fn for_each<T: Send, R: Send>(
    items: Vec<T>,
    threads: usize,
    work: impl Fn(T) -> R + Sync,
    mut finished: impl FnMut(usize, R),
) {
    let threads = threads.min(items.len());
    let queue = Mutex::new(items.into_iter().enumerate());
    let (next, work) = (&|| lock(&queue).next(), &work);
    std::thread::scope(|scope| {
        let (sender, results) = channel();
        for sender in vec![sender; threads] {
            scope.spawn(move || {
                while let Some((index, item)) = next() {
                    let _ = sender.send((index, work(item)));
                }
            });
        }
        results.into_iter().for_each(|(index, result)| finished(index, result));
    });
}
