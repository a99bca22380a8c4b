//! Writing a game to a file whose name was typed.

use std::path::PathBuf;

use crate::app::study::Study;
use crate::record::{Format, Output, Record, Request, WriteError};
use crate::sys::paths::expand_home;
use crate::ui::text::{self, Lang, say};

/// The locale keys of how to replace a file, and how to replace one game in it.
pub type HowToReplace = [&'static str; 2];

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
    /// Asking for the same file again replaces it.
    pub fn write(
        &mut self,
        typed: &str,
        [exists, has_game]: HowToReplace,
        lang: Lang,
    ) -> Result<(Vec<String>, Vec<String>), String> {
        let mut path = expand_home(typed.trim());
        if path.extension().is_none() && !path.is_dir() {
            path.set_extension("sgf");
        }
        let name = text::notice::path(&std::path::absolute(&path).unwrap_or(path.clone()));
        let failed = |why: WriteError| {
            let cause = text::record::write_error(lang, &why);
            say!(lang, "screen.load.failed", source = name, cause = cause)
        };
        let picture = self.picture.as_ref().filter(|_| Format::of_path(&path) == Some(Format::Svg));
        let output = Output::of_record(&path, picture.unwrap_or(&self.record), Request::Export)
            .map_err(failed)?;
        let may_replace = self.warned_of.as_ref() == Some(&path);
        if path.is_file() && !may_replace {
            self.warned_of = Some(path);
            return Err(match output.replaces_game {
                Some(game) => say!(lang, has_game, path = name, game = game),
                None => say!(lang, exists, path = name),
            });
        }
        output.write(may_replace).map_err(failed)?;
        let mut done = vec![say!(lang, "screen.export.done", path = name)];
        done.extend(
            (output.games > 1).then(|| say!(lang, "screen.export.all_games", games = output.games)),
        );
        let unknown = Format::of_path(&path).is_none().then(|| say!(lang, "screen.export.as_sgf"));
        let lacks = unknown.into_iter().chain(text::record::omissions(lang, &output));
        Ok((done, lacks.collect()))
    }
}
