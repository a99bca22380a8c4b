//! Flushes saved files to disk on a background thread, so that a slow disk never delays play.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::Duration;

use crate::sys::mutex::lock;

/// How long the thread waits before flushing. A flush blocks other writes to its disk, so the
/// remaining saves of the same move go first.
const DELAY: Duration = Duration::from_millis(50);

/// A file or folder that could not be flushed, and the error.
pub type Failure = (PathBuf, io::Error);

/// The paths that wait to be flushed, and the state of the flushing thread.
struct Queue {
    files: BTreeSet<PathBuf>,
    /// Folders in which a name was added, replaced or removed.
    folders: BTreeSet<PathBuf>,
    /// Whether the flushing thread is running. The thread ends when the queue is empty.
    is_busy: bool,
    /// Whether a caller is blocked in [`wait`]. The thread then skips its [`DELAY`].
    is_awaited: bool,
    failure: Option<Failure>,
}

static QUEUE: Mutex<Queue> = Mutex::new(Queue {
    files: BTreeSet::new(),
    folders: BTreeSet::new(),
    is_busy: false,
    is_awaited: false,
    failure: None,
});
static CHANGED: Condvar = Condvar::new();

/// Queues a written file for flushing, together with its directory entry.
pub fn file(path: &Path) {
    queue().files.insert(path.to_owned());
    directory_entry(path);
}

/// Queues the folder of `path` for flushing, after that directory entry was created, changed or
/// removed.
pub fn directory_entry(path: &Path) {
    let mut queue = queue();
    queue.folders.insert(folder_of(path).to_owned());
    let was_busy = std::mem::replace(&mut queue.is_busy, true);
    drop(queue);
    if !was_busy && std::thread::Builder::new().spawn(flush_queue).is_err() {
        flush_queue();
    }
}

/// Blocks until everything queued is on disk. Call this before the program exits or is suspended.
pub fn wait() {
    let mut queue = queue();
    queue.is_awaited = queue.is_busy;
    CHANGED.notify_all();
    drop(CHANGED.wait_while(queue, |queue| queue.is_busy));
}

/// Returns the first flush that has failed since the last call.
pub fn take_failure() -> Option<Failure> {
    queue().failure.take()
}

/// Returns the folder that contains `path`, which is `.` for a bare file name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Flushes an open file on the calling thread. It is not an error if the file system does not
/// support flushing.
pub fn now(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
            Ok(())
        }
        flushed => flushed,
    }
}

fn queue() -> MutexGuard<'static, Queue> {
    lock(&QUEUE)
}

/// Flushes batches of queued paths until the queue is empty.
fn flush_queue() {
    loop {
        drop(CHANGED.wait_timeout_while(queue(), DELAY, |queue| !queue.is_awaited));
        let mut waiting = queue();
        if waiting.files.is_empty() && waiting.folders.is_empty() {
            (waiting.is_busy, waiting.is_awaited) = (false, false);
            return CHANGED.notify_all();
        }
        let batch = [std::mem::take(&mut waiting.files), std::mem::take(&mut waiting.folders)];
        drop(waiting);
        for path in batch.into_iter().flatten() {
            // Failing to open is ignored: the file may have been deleted since, and Windows cannot
            // open a folder. Windows flushes only files that are open for writing.
            if let Ok(file) = File::options().read(true).write(cfg!(windows)).open(&path)
                && let Err(error) = now(&file)
            {
                queue().failure.get_or_insert((path, error));
            }
        }
    }
}
