//! Turns an engine's command line, as the user typed it, into a program, arguments and a working
//! directory.

use std::io;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use crate::referee::player::{engine_file, is_launcher};
use crate::sys::paths::expand_home;

/// Builds the command that starts an engine. The engine runs in its own folder where that is safe.
pub fn command(text: &str) -> io::Result<Command> {
    let typed = shell_words::split(text).map_err(io::Error::other)?;
    let mut words: Vec<PathBuf> = typed.iter().map(|word| expand_home(word)).collect();
    let engine = engine_file(&typed).filter(|&index| !is_launcher(&typed[index]));
    let folder = engine.and_then(|engine| own_folder(&words, engine));
    if folder.is_some() {
        for index in engine.into_iter().chain([0]) {
            if has_folder(&words[index]) {
                words[index] = path::absolute(&words[index])?;
            }
        }
    }
    let (program, arguments) = words.split_first().ok_or(io::ErrorKind::NotFound)?;
    let mut command = Command::new(program);
    command.args(arguments);
    if let Some(folder) = folder {
        command.current_dir(folder);
    }
    Ok(command)
}

/// Returns the folder of the engine's file, `words[engine]`, because engines look for their weights
/// there. Returns `None` if there is no such folder, or if an argument seems to be a path relative
/// to the current directory.
fn own_folder(words: &[PathBuf], engine: usize) -> Option<PathBuf> {
    let folder = Some(&words[engine]).filter(|it| has_folder(it) && it.is_file())?.parent()?;
    let is_from_here = |word: &PathBuf| {
        let path =
            Path::new(word.to_str().and_then(|it| it.rsplit('=').next()).unwrap_or_default());
        let has_extension = path
            .extension()
            .and_then(|it| it.to_str())
            .is_some_and(|it| it.starts_with(char::is_alphabetic));
        let is_new_file = (has_extension || has_folder(path)) && !folder.join(path).exists();
        path.is_relative() && (path.exists() || is_new_file)
    };
    let mut arguments = words.iter().enumerate().skip(1).filter(|&(index, _)| index != engine);
    (!arguments.any(|(_, word)| is_from_here(word))).then(|| folder.to_owned())
}

fn has_folder(path: &Path) -> bool {
    path.parent().is_some_and(|folder| !folder.as_os_str().is_empty())
}
