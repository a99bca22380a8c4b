//! Work on another thread.

use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::ai::Stop;
use crate::sys::waker::Waker;

/// A running piece of work. Dropping it stops the work, and its reports go with it: so after an
/// undo or a new game, a stale move has nowhere to arrive.
pub struct Job<T> {
    stop: Stop,
    reports: Receiver<T>,
}

impl<T: Send + 'static> Job<T> {
    /// Runs `work`, which is given its stop flag and a way to report, as often as it likes.
    pub fn spawn(waker: &Waker, work: impl FnOnce(&Stop, &dyn Fn(T)) + Send + 'static) -> Job<T> {
        let (sender, reports) = channel();
        let (stop, waker) = (Stop::default(), Arc::clone(waker));
        let job = Job { stop: stop.clone(), reports };
        std::thread::spawn(move || {
            work(&stop, &|report| {
                if sender.send(report).is_ok() {
                    waker();
                }
            });
        });
        job
    }

    /// The newest report since the last call.
    pub fn latest(&self) -> Option<T> {
        self.reports.try_iter().last()
    }

    /// Asks the work to report what it has, now.
    pub fn hurry(&self) {
        self.stop.request();
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop.request();
    }
}

/// Takes a turn with something that jobs share, such as a search's hash table.
pub fn shared<T>(value: &Mutex<T>) -> MutexGuard<'_, T> {
    value.lock().unwrap_or_else(PoisonError::into_inner)
}
