//! Background work that stops when its handle is dropped.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use crate::ai::Stop;
use crate::sys::waker::Waker;

/// A handle to work on another thread, which sends back reports of type `T`.
///
/// Dropping the handle asks the work to stop and discards its reports. So after an undo or a new
/// game, a move for the old position can never arrive.
pub struct Job<T> {
    stop: Stop,
    reports: Receiver<T>,
}

impl<T: Send + 'static> Job<T> {
    /// Runs `work` on a new thread. `work` receives its stop flag and a function that sends a
    /// report, which it may call any number of times. Each report calls `waker`.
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

    /// Returns every report since the last call, the oldest first.
    pub fn reports(&self) -> impl Iterator<Item = T> {
        self.reports.try_iter()
    }

    /// Returns the newest report since the last call, and discards any older reports.
    pub fn latest(&self) -> Option<T> {
        self.reports().last()
    }

    /// Asks the work to stop and to report the best result that it has so far.
    pub fn hurry(&self) {
        self.stop.request();
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop.request();
    }
}
