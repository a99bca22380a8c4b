//! Writing a game to a file whose name was typed.

use std::path::PathBuf;

use crate::paths::expand_home;
use crate::record::{self, Format, Record};
use crate::study::Study;
use crate::text::{self, Lang, say};

pub struct Export {
    record: Record,
    /// What a diagram shows, if not the end of the game.
    picture: Option<Record>,
    /// The person has been told that this file exists.
    warned_of: Option<PathBuf>,
}

impl Export {
    pub fn of(record: Record) -> Export {
        Export { record, picture: None, warned_of: None }
    }

    pub fn of_study(study: &Study) -> Export {
        Export { picture: Some(study.record_to_here()), ..Export::of(study.record()) }
    }

    /// Says that it is done and what the format could not hold, or else why it is not done.
    /// `exists` is the locale key of how to replace a file, which asking for it again does.
    pub fn write(
        &mut self,
        typed: &str,
        exists: &'static str,
        lang: Lang,
    ) -> Result<(String, Vec<String>), String> {
        let mut path = expand_home(typed.trim());
        if path.extension().is_none() && !path.is_dir() {
            path.set_extension("sgf");
        }
        let name = text::notice::path(&std::path::absolute(&path).unwrap_or(path.clone()));
        let replace = self.warned_of.as_ref() == Some(&path);
        if path.is_file() && !replace {
            self.warned_of = Some(path);
            return Err(say!(lang, exists, path = name));
        }
        let picture = self.picture.as_ref().filter(|_| Format::of_path(&path) == Some(Format::Svg));
        let losses =
            record::write_file(&path, picture.unwrap_or(&self.record), replace).map_err(|why| {
                let cause = text::record::system_error(lang, &(&why).into());
                say!(lang, "screen.load.failed", source = name, cause = cause)
            })?;
        let losses = losses.into_iter().map(|loss| text::record::loss(lang, loss));
        let unknown = Format::of_path(&path).is_none().then(|| say!(lang, "screen.export.as_sgf"));
        Ok((
            say!(lang, "screen.export.done", path = name),
            unknown.into_iter().chain(losses).collect(),
        ))
    }
}
