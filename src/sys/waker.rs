//! The callback with which a background thread wakes the main loop.

use std::sync::Arc;

/// Wakes a front end's event loop because a job, a network link or the keyboard has an event.
pub type Waker = Arc<dyn Fn() + Send + Sync>;
