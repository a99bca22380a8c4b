//! How work on another thread is noticed.

use std::sync::Arc;

/// Tells a front end's loop that a job, a link or the keyboard has something for it.
pub type Waker = Arc<dyn Fn() + Send + Sync>;
