//! Reads a pasted game or a file in the background, so that the screen stays responsive.

use std::path::PathBuf;

use super::{Context, FileGames, Tone};
use crate::app::Job;
use crate::engine::Rules;
use crate::record::{self, Contents, Format, Overrides, ReadError, ReadErrorKind, Reading};
use crate::store::SavedGame;
use crate::sys::paths::expand_home;
use crate::ui::text::{self, PlacementText, say};

struct Loaded {
    path: Option<PathBuf>,
    /// The first game, or the reason why it cannot be read.
    reading: Result<Reading, ReadError>,
    /// All games of the file, if it has more than one.
    contents: Option<Contents>,
}

pub struct Loading {
    job: Job<Loaded>,
    given: Overrides,
    /// The start of the text, if it was typed where a file's name is asked for.
    name: Option<String>,
    is_for_study: bool,
}

impl Loading {
    /// Starts reading `text`, which is a game in any format or, if `may_be_path`, a file's name.
    /// `rules` are those of the board on screen, and apply to a bare list of moves.
    pub fn start(
        context: &Context,
        rules: Rules,
        text: String,
        may_be_path: bool,
        is_for_study: bool,
    ) -> Loading {
        let given = Overrides { country: context.lang().country(), ..Overrides::default() };
        let name = may_be_path.then(|| record::excerpt(&text));
        let job = Job::spawn(&context.waker, move |_, report| {
            let path = expand_home(text.trim());
            let looks_like_path = (text.contains(['/', '\\']) && !record::has_link(&text))
                || Format::of_path(&path).is_some();
            let path = Some(path).filter(|path| may_be_path && (path.exists() || looks_like_path));
            let (bytes, reading) = match path.as_deref().map(record::load) {
                Some(Ok(bytes)) => {
                    let reading = record::read(&bytes, given);
                    (bytes, reading)
                }
                Some(Err(why)) => (Vec::new(), Err(why)),
                None => (text.clone().into_bytes(), read_pasted(&text, rules)),
            };
            let is_single = reading.as_ref().is_ok_and(|reading| reading.games == 1);
            let contents = (!is_single).then(|| Contents::of(&bytes, given));
            let contents = contents.filter(|it| it.count > 1 && it.games.iter().any(Result::is_ok));
            report(Loaded { path, reading, contents });
        });
        Loading { job, given, name, is_for_study }
    }

    /// Shows the game, or the list of games, once it is read. Returns whether reading has finished.
    pub fn poll(&self, context: &mut Context) -> bool {
        let Some(Loaded { path, reading, contents }) = self.job.latest() else { return false };
        let (lang, is_for_study) = (context.lang(), self.is_for_study);
        let file = path.clone().map(|path| (path, self.given));
        let all_games = contents.map(|contents| FileGames { contents, file, is_for_study });
        let reading = match reading {
            Ok(reading) => reading,
            Err(why)
                if let (None, ReadErrorKind::NoGame, Some(name)) =
                    (&path, &why.kind, &self.name) =>
            {
                context.tell(Tone::Problem, say!(lang, "input.files.missing", name = name));
                return true;
            }
            Err(why) => {
                let source =
                    path.map_or(say!(lang, "screen.load.text"), |path| text::notice::path(&path));
                let cause = text::record::worded_error(context.general_wording(), &why);
                context.tell(
                    Tone::Problem,
                    say!(lang, "screen.load.failed", source = source, cause = cause),
                );
                context.list_games(all_games);
                return true;
            }
        };
        let game = &reading.record.game;
        if game.moves().is_empty() && game.setup().is_empty() && path.is_none() {
            context.tell(Tone::Problem, say!(lang, "screen.load.no_moves"));
            context.list_games(all_games);
            return true;
        }
        // A pasted game exists in no file, so it is saved among the user's games.
        if path.is_none() && !is_for_study {
            let saved = SavedGame::external(reading.record.clone());
            context.report(context.store.save(&mut None, &saved).err());
        }
        let file = path.as_deref().map(|path| (path, self.given));
        context.show_reading(reading, file, is_for_study, all_games);
        true
    }
}

/// Reads pasted text. A bare list of moves names no board, so it is first tried under `rules`.
fn read_pasted(text: &str, rules: Rules) -> Result<Reading, ReadError> {
    let (bytes, names_board) = (
        text.as_bytes(),
        record::shown::is_shown(&text.replace('\r', "\n")) || record::footnote::is_in(text),
    );
    match record::read(bytes, rules.into()) {
        Ok(reading) if reading.format == Format::Moves && !names_board => Ok(reading),
        // A list of columns is valid only on this board, so its error here is the one to report.
        Err(here) if PlacementText::of(rules.rule()).column_is_a_move => {
            record::read(bytes, Overrides::default()).map_err(|other| {
                if matches!(
                    other.kind,
                    ReadErrorKind::NoGame | ReadErrorKind::NotAMove(_) | ReadErrorKind::Columns(_)
                ) {
                    here
                } else {
                    other
                }
            })
        }
        _ => record::read(bytes, Overrides::default()),
    }
}
