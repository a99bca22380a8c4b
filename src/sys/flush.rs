//! Flushing saved files to the disk on a thread of its own, so that a slow disk never holds up play.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A flush holds up other writes to its disk, so it lets the rest of a move's saves go first.
const DELAY: Duration = Duration::from_millis(50);

/// A file or folder that the disk did not take, and why.
pub type Failure = (PathBuf, io::Error);

struct Queue {
    files: BTreeSet<PathBuf>,
    /// Folders in which a name was added, replaced or removed.
    folders: BTreeSet<PathBuf>,
    /// Whether a thread is flushing. It ends when the queue is empty.
    is_busy: bool,
    /// Whether somebody waits for the flush, which then has no delay.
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

/// Starts to flush a file that was written, and its name in its folder.
pub fn file(path: &Path) {
    queue().files.insert(path.to_owned());
    name(path);
}

/// Starts to flush the folder in which this name was made, changed or removed.
pub fn name(path: &Path) {
    let mut queue = queue();
    queue.folders.insert(folder_of(path).to_owned());
    let was_busy = std::mem::replace(&mut queue.is_busy, true);
    drop(queue);
    if !was_busy && std::thread::Builder::new().spawn(work).is_err() {
        work();
    }
}

/// Waits until everything is on the disk. Call it before the program ends or stops.
pub fn wait() {
    let mut queue = queue();
    queue.is_awaited = queue.is_busy;
    CHANGED.notify_all();
    drop(CHANGED.wait_while(queue, |queue| queue.is_busy));
}

/// The first failure since the last call.
pub fn take_failure() -> Option<Failure> {
    queue().failure.take()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Flushes an open file on this thread. A file system that cannot flush is no failure.
pub fn now(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(why) if matches!(why.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
            Ok(())
        }
        flushed => flushed,
    }
}

fn queue() -> MutexGuard<'static, Queue> {
    QUEUE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn work() {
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
            // A file may have been deleted since. Windows opens no folder, and flushes only what is
            // open for writing.
            if let Ok(file) = File::options().read(true).write(cfg!(windows)).open(&path)
                && let Err(why) = now(&file)
            {
                queue().failure.get_or_insert((path, why));
            }
        }
    }
}
