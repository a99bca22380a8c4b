//! Small helpers, mostly for the operating system. They know nothing about games.

pub mod atomic_file;
pub mod flush;
pub mod hashing;
pub mod mutex;
pub mod parallel;
pub mod paths;
pub mod printable;
pub mod proxy;
pub mod stopwatch;
pub mod waker;
