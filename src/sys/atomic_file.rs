//! Atomic file writes: the text goes to a temporary file in the same folder, which is then renamed.
//!
//! A reader therefore never sees half of a file. Every file is also queued to be flushed to disk.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, PersistError};

use crate::sys::flush;
pub use crate::sys::flush::folder_of;

/// A temporary file's name is this prefix, some random characters and [`SUFFIX`].
const PREFIX: &str = ".inarow-";
const SUFFIX: &str = ".tmp";
/// The maximum number of symbolic links to follow, which is Linux's limit.
const MAX_LINKS: usize = 40;

/// Who may read a new file.
#[derive(Clone, Copy)]
pub enum Readers {
    /// Only the user who owns the file.
    Owner,
    /// Whoever the system's default permissions allow.
    Usual,
}

/// Creates a temporary file in `folder` with this content. The file is locked, so that [`sweep`]
/// leaves it alone.
pub fn write_temporary(
    folder: &Path,
    content: impl AsRef<[u8]>,
    readers: Readers,
) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(PREFIX).suffix(SUFFIX);
    loop {
        let mut temporary = match readers {
            Readers::Owner => builder.tempfile_in(folder)?,
            Readers::Usual => builder.make_in(folder, |name| File::create_new(name))?,
        };
        // Another process may have swept the file away before it was locked. If so, try again.
        if temporary.as_file().lock().is_err() || temporary.path().exists() {
            return temporary.write_all(content.as_ref()).map(|()| temporary);
        }
    }
}

/// Creates or replaces a file atomically. An existing file keeps its permissions, and a symbolic
/// link to it stays a link.
pub fn replace(path: &Path, content: impl AsRef<[u8]>, readers: Readers) -> io::Result<()> {
    replace_after(path, content.as_ref(), readers, |_| Ok(()))
}

/// Replaces a file like [`replace`], but blocks until the new content is on disk before the old one
/// is removed.
pub fn replace_safely(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    replace_after(path, content.as_ref(), Readers::Usual, flush::now)
}

/// Creates a file atomically. Fails with [`io::ErrorKind::AlreadyExists`] if the file exists.
pub fn create(path: &Path, content: impl AsRef<[u8]>, readers: Readers) -> io::Result<()> {
    Ok(publish(write_temporary(folder_of(path), content, readers)?, path)?)
}

/// Replaces a file, and calls `prepare` on the temporary file just before it is renamed.
fn replace_after(
    path: &Path,
    content: &[u8],
    readers: Readers,
    prepare: fn(&File) -> io::Result<()>,
) -> io::Result<()> {
    let old = match fs::metadata(path) {
        // A device or a pipe is written to, never replaced.
        Ok(old) if !old.is_file() => return fs::write(path, content),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        old => old.ok(),
    };
    let target = target(path);
    let temporary = write_temporary(
        folder_of(&target),
        content,
        if old.is_some() { Readers::Owner } else { readers },
    )?;
    if let Some(old) = old {
        // Some file systems have no permissions to set.
        let _ = temporary.as_file().set_permissions(old.permissions());
    }
    prepare(temporary.as_file())?;
    temporary.persist(&target).map_err(|failed| failed.error)?;
    flush::file(&target);
    Ok(())
}

/// Renames a temporary file to `path`, unless that name is taken. The error holds the temporary
/// file, so that the caller can try another name.
pub fn publish(temporary: NamedTempFile, path: &Path) -> Result<(), PersistError> {
    temporary.persist_noclobber(path)?;
    flush::file(path);
    Ok(())
}

/// Creates a folder and any missing parents.
pub fn make_folder(folder: &Path) -> io::Result<()> {
    let missing = Vec::from_iter(folder.ancestors().take_while(|it| !it.is_dir()));
    fs::create_dir_all(folder)?;
    missing.into_iter().for_each(flush::directory_entry);
    Ok(())
}

/// Removes the temporary files that a killed process left in `folder`. Files that are still being
/// written are locked, and stay.
pub fn sweep(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let is_temporary = |name: &str| name.starts_with(PREFIX) && name.ends_with(SUFFIX);
        if entry.file_name().to_str().is_some_and(is_temporary)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(temporary) = File::open(entry.path())
            && temporary.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Runs [`sweep`] in the folder where the temporary file for `path` would be created.
pub fn sweep_beside(path: &Path) {
    sweep(folder_of(&target(path)));
}

/// Returns the path that `path` leads to through symbolic links, even if no file is there yet.
fn target(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), follow);
    chain.take(MAX_LINKS).last().unwrap_or_default()
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn replacing_follows_links_and_keeps_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let [link, middle, real] = ["link", "middle", "real"].map(|name| folder.path().join(name));
        symlink("middle", &link).and(symlink(&real, &middle)).unwrap();
        replace(&link, "new", Readers::Owner).unwrap();
        fs::set_permissions(&real, PermissionsExt::from_mode(0o664)).unwrap();
        replace(&link, "newer", Readers::Owner).unwrap();
        assert!(link.is_symlink() && middle.is_symlink());
        assert_eq!(fs::read_to_string(&real).unwrap(), "newer");
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o664);
    }

    #[test]
    fn a_loop_of_links_is_an_error_and_stays() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        symlink("link", &link).unwrap();
        assert!(replace(&link, "", Readers::Usual).is_err() && link.is_symlink());
    }

    #[test]
    fn a_sweep_removes_only_temporary_files_that_nobody_is_writing() {
        let folder = tempfile::tempdir().unwrap();
        let live = write_temporary(folder.path(), "live", Readers::Usual).unwrap();
        let [left, other] = [".inarow-abc123.tmp", "notes.tmp"].map(|it| folder.path().join(it));
        fs::write(&left, "").and(fs::write(&other, "")).unwrap();
        sweep(folder.path());
        assert_eq!([live.path(), &left, &other].map(Path::exists), [true, false, true]);
    }
}
