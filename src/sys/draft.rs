//! Files that appear whole or not at all: each is drafted beside its place and then renamed.
//! All are flushed to the disk.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, PersistError};

use crate::sys::flush;
pub use crate::sys::flush::folder_of;

const PREFIX: &str = ".inarow-";
const SUFFIX: &str = ".tmp";
/// As many symbolic links as Linux follows.
const MOST_LINKS: usize = 40;

/// Who may read a new file.
#[derive(Clone, Copy)]
pub enum Readers {
    Owner,
    Usual,
}

/// A temporary file in `folder` that holds `text`. It is locked, which tells [`sweep`] to leave it.
pub fn write(folder: &Path, text: impl AsRef<[u8]>, readers: Readers) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(PREFIX).suffix(SUFFIX);
    loop {
        let mut draft = match readers {
            Readers::Owner => builder.tempfile_in(folder)?,
            Readers::Usual => builder.make_in(folder, |name| File::create_new(name))?,
        };
        // Another copy of the program may have swept it away before it was locked.
        if draft.as_file().lock().is_err() || draft.path().exists() {
            return draft.write_all(text.as_ref()).map(|()| draft);
        }
    }
}

/// Writes a file in one step. One that exists keeps its permissions, and a link to it stays a link.
pub fn replace(path: &Path, text: impl AsRef<[u8]>, readers: Readers) -> io::Result<()> {
    replace_after(path, text.as_ref(), readers, |_| Ok(()))
}

/// As [`replace`], where there is time to wait: the old text goes only once the new is on the disk.
pub fn replace_safely(path: &Path, text: &str) -> io::Result<()> {
    replace_after(path, text.as_bytes(), Readers::Usual, flush::now)
}

/// Writes a new file in one step. One that exists is an [`io::ErrorKind::AlreadyExists`].
pub fn create(path: &Path, text: &str, readers: Readers) -> io::Result<()> {
    Ok(publish(write(folder_of(path), text, readers)?, path)?)
}

fn replace_after(
    path: &Path,
    text: &[u8],
    readers: Readers,
    prepare: fn(&File) -> io::Result<()>,
) -> io::Result<()> {
    let old = match fs::metadata(path) {
        // A device or a pipe is written to, never replaced.
        Ok(old) if !old.is_file() => return fs::write(path, text),
        Err(why) if why.kind() != io::ErrorKind::NotFound => return Err(why),
        old => old.ok(),
    };
    let target = target(path);
    let draft =
        write(folder_of(&target), text, if old.is_some() { Readers::Owner } else { readers })?;
    if let Some(old) = old {
        // Some file systems have no permissions to set.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    prepare(draft.as_file())?;
    draft.persist(&target).map_err(|failed| failed.error)?;
    flush::file(&target);
    Ok(())
}

/// Gives a draft a name that no file has yet. A failure gives the draft back.
pub fn publish(draft: NamedTempFile, path: &Path) -> Result<(), PersistError> {
    draft.persist_noclobber(path)?;
    flush::file(path);
    Ok(())
}

/// Makes a folder, and any that are missing above it.
pub fn make_folder(folder: &Path) -> io::Result<()> {
    let missing = Vec::from_iter(folder.ancestors().take_while(|it| !it.is_dir()));
    fs::create_dir_all(folder)?;
    missing.into_iter().for_each(flush::name);
    Ok(())
}

/// Removes the drafts that a killed program left in the folder.
pub fn sweep(folder: &Path, is_also_left_over: impl Fn(&fs::DirEntry) -> bool) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let is_draft = |name: &str| name.starts_with(PREFIX) && name.ends_with(SUFFIX);
        if (entry.file_name().to_str().is_some_and(is_draft) || is_also_left_over(&entry))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::open(entry.path())
            && draft.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// As [`sweep`], in the folder where this file would be drafted.
pub fn sweep_beside(path: &Path) {
    sweep(folder_of(&target(path)), |_| false);
}

/// Where symbolic links lead, even if no file is there yet.
fn target(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), follow);
    chain.take(MOST_LINKS).last().unwrap_or_default()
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
    fn a_sweep_takes_only_drafts_that_nobody_is_writing() {
        let folder = tempfile::tempdir().unwrap();
        let live = write(folder.path(), "live", Readers::Usual).unwrap();
        let [left, other] = [".inarow-abc123.tmp", "notes.tmp"].map(|it| folder.path().join(it));
        fs::write(&left, "").and(fs::write(&other, "")).unwrap();
        sweep(folder.path(), |_| false);
        assert_eq!([live.path(), &left, &other].map(Path::exists), [true, false, true]);
    }
}
