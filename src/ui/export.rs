//! Exports a game or a study to a file whose name was typed, and asks before replacing a file.

use std::path::PathBuf;

use crate::app::study::Study;
use crate::engine::Game;
use crate::picture::ImageFormat;
use crate::record::{Format, Output, Record, Request, WriteError, names_library};
use crate::sys::paths::expand_home;
use crate::ui::text::{self, Lang, say};

/// The locale keys of two warnings: that the file exists, and that it already holds this game.
/// Each front end has its own, because they say how to confirm.
pub type HowToReplace = [&'static str; 2];

/// An export in progress, which lasts until the file is written or the person gives up.
pub struct Export {
    record: Record,
    /// The position for an SVG or PNG diagram. `None` means the end of the game.
    diagram: Option<Record>,
    /// The existing file that the person was warned about, which the next attempt may replace.
    warned_of: Option<PathBuf>,
}

impl Export {
    pub fn of(record: Record) -> Export {
        Export { record, diagram: None, warned_of: None }
    }

    /// Returns an export of `record` from a screen that shows the position `shown`.
    pub fn showing(record: Record, shown: &Game) -> Export {
        let (names, date) = (record.names.clone(), record.date.clone());
        let diagram =
            (*shown != record.game).then(|| Record { names, date, ..Record::new(shown.clone()) });
        Export { diagram, ..Export::of(record) }
    }

    pub fn of_study(study: &Study) -> Export {
        Export { diagram: Some(study.record_to_here()), ..Export::of(study.record()) }
    }

    /// Writes the file. Returns the lines that confirm this and the lines that warn of what the
    /// format could not hold, or else a message that says why nothing was written. An existing file
    /// is replaced only when the same name is given twice in a row.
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
        let (format, image) = (Format::of_path(&path), ImageFormat::of_path(&path));
        let is_diagram = format == Some(Format::Svg) || image == Some(ImageFormat::Png);
        let diagram = self.diagram.as_ref().filter(|_| is_diagram);
        let output = Output::of_record(&path, diagram.unwrap_or(&self.record), Request::Export)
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
        let unknown = (format.is_none() && image.is_none() && !names_library(&path))
            .then(|| say!(lang, "screen.export.as_sgf"));
        let warnings = unknown.into_iter().chain(text::record::omissions(lang, &output));
        Ok((done, warnings.collect()))
    }
}
