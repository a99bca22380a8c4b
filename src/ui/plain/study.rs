//! A study in plain mode.

use std::io::{self, Write};

use jiff::tz::TimeZone;

use super::console::Console;
use super::keyboard::Typed;
use super::{board, report};
use crate::ai::{Level, Stop};
use crate::app::SearchOptions;
use crate::app::study::{Command, Editor, Study, StudyQuestion, best_line};
use crate::coach::Question;
use crate::engine::Game;
use crate::store::{Catalogue, Entry, Query, Store};
use crate::ui::actions::study::{StudyCommand, parse};
use crate::ui::export::Export;
use crate::ui::text::{self, safe, say};

/// The maximum number of rows in a list of games or studies.
const MAX_LISTED: usize = 20;

/// Plain mode for studies.
pub struct PlainStudy<W> {
    pub console: Console<W>,
    pub store: Store,
    pub options: SearchOptions,
}

/// The games or studies that were last listed, to which `open N` refers.
#[derive(Default)]
struct Listing {
    entries: Vec<Entry>,
    has_studies: bool,
}

impl<W: Write> PlainStudy<W> {
    /// Runs the study until the person quits, which gives `None`, or asks to play on. Then it
    /// returns the position and the level that they named, if any.
    pub fn run(&mut self, mut study: Study) -> io::Result<Option<(Game, Option<Level>)>> {
        let (lang, mut listing) = (self.console.lang, Listing::default());
        self.console.print(say!(
            lang,
            "study.plain.welcome",
            board = text::game::board(lang, study.game().rules())
        ))?;
        self.show(&study)?;
        let earlier = study.earlier_studies();
        if !earlier.is_empty() {
            self.console.print(lang.get("study.plain.earlier"))?;
            for (number, it) in (1..).zip(earlier.iter().take(MAX_LISTED)) {
                self.console.print(format!("{number:>4}  {}", text::study::earlier(lang, it)))?;
            }
            let entries = earlier.iter().map(|it| it.entry.clone()).collect();
            listing = Listing { entries, has_studies: true };
        }
        let mut refused_export = None;
        while let Some(command) = self.next_command(study.game(), false)? {
            let retried_export = refused_export.take();
            match command {
                StudyCommand::Do(command) => self.apply(&mut study, command)?,
                StudyCommand::Ask(question) => self.ask(&mut study, question)?,
                StudyCommand::Analyse => self.analyse(study.game())?,
                StudyCommand::Explore => self.explore(study.game())?,
                StudyCommand::OpenEditor => {
                    let error = self.edit(study.game())?.and_then(|game| study.start_from(game));
                    self.console.report(error)?;
                    self.show(&study)?;
                }
                StudyCommand::PlayOn(level) if study.game().to_move().is_some() => {
                    return Ok(Some((study.game().clone(), level)));
                }
                StudyCommand::PlayOn(_) => self.console.print(lang.get("game.illegal.over"))?,
                StudyCommand::CopyMoves => self.console.print(text::study::moves(study.game()))?,
                StudyCommand::CopyPosition => {
                    self.console.print(text::study::position(lang, study.game()))?
                }
                StudyCommand::Export(name) => {
                    refused_export = self
                        .export(retried_export.unwrap_or_else(|| Export::of_study(&study)), &name)?
                }
                StudyCommand::Games(query) => {
                    let entries = self.catalogue()?.find(&Query::parse(&query));
                    listing = self.list(Listing { entries, has_studies: false })?;
                }
                StudyCommand::Studies => {
                    let entries = self.store.studies().unwrap_or_default();
                    listing = self.list(Listing { entries, has_studies: true })?;
                }
                StudyCommand::Open(number) => self.open(&mut study, &listing, number)?,
                StudyCommand::Board => self.console.print(self.board(study.game()))?,
                StudyCommand::Help => self.console.print(lang.get("study.plain.help"))?,
                StudyCommand::Quit => break,
                StudyCommand::Edit(_) | StudyCommand::CloseEditor(_) => {}
            }
        }
        Ok(None)
    }

    /// Reads lines until one is a command. Returns `None` at the end of the input.
    fn next_command(&mut self, game: &Game, is_editing: bool) -> io::Result<Option<StudyCommand>> {
        while let Typed::Line(line) = self.console.keyboard.next_verbatim(None)? {
            match parse(&line, game, is_editing) {
                Some(command) => return Ok(Some(command)),
                None if line.trim().is_empty() => {}
                None => self.console.print(say!(
                    self.console.lang,
                    "study.not_a_word",
                    text = safe(line.trim())
                ))?,
            }
        }
        Ok(None)
    }

    fn apply(&mut self, study: &mut Study, command: Command) -> io::Result<()> {
        let (done, is_answer) = (
            text::study::done(self.console.lang, &command),
            matches!(command, Command::Answer(..)),
        );
        match study.apply(command) {
            Ok(error) => self.console.report(error)?,
            Err(why) => {
                return self.console.print(text::study::refusal(self.console.lang.plain(), why));
            }
        }
        done.map_or(Ok(()), |words| self.console.print(words))?;
        if is_answer { Ok(()) } else { self.show(study) }
    }

    fn ask(&mut self, study: &mut Study, question: Question) -> io::Result<()> {
        let reply = match StudyQuestion::new(study.tree(), question) {
            Ok(asked) => asked.answer(&Stop::default()),
            Err(why) => {
                return self.console.print(text::study::refusal(self.console.lang.plain(), why));
            }
        };
        let Some(reply) = reply else { return Ok(()) };
        let (sentence, command) =
            text::study::reply(self.console.lang.plain(), study.game(), question, reply);
        self.console.print(sentence)?;
        self.apply(study, command)
    }

    fn show(&mut self, study: &Study) -> io::Result<()> {
        let (lang, tree, game) = (self.console.lang, study.tree(), study.game());
        let mut lines = if self.console.is_quiet {
            Vec::new()
        } else {
            vec![String::new(), board::with_points(game)]
        };
        let last = text::game::last_move(lang.plain(), game);
        lines.extend(
            last.map(|last| say!(lang, "study.plain.move", number = tree.depth(), last = last)),
        );
        let notes = text::study::notes(lang.plain(), study, usize::MAX);
        lines.extend(notes.strip_suffix('\n').map(str::to_owned));
        lines.extend(text::study::markup(lang.plain(), tree.notes().markup.iter()));
        let next = Vec::from_iter(
            tree.children(tree.cursor()).map(|id| text::study::node(lang.plain(), tree, id)),
        );
        lines.extend(
            (!next.is_empty()).then(|| say!(lang, "study.plain.next", moves = next.join(" "))),
        );
        lines.push(text::game::status(lang.plain(), game, None));
        self.console.print(lines.join("\n"))
    }

    fn board(&self, game: &Game) -> String {
        format!("{}\n{}", report::stones(self.console.lang, game), board::with_points(game))
    }

    fn analyse(&mut self, game: &Game) -> io::Result<()> {
        match best_line(game, self.options).zip(game.to_move()) {
            Some((line, side)) => {
                self.console.print(text::command::best(self.console.lang, &line, side))
            }
            None => self.console.print(self.console.lang.get("game.illegal.over")),
        }
    }

    fn catalogue(&mut self) -> io::Result<Catalogue> {
        let catalogue = self.store.catalogue(&Stop::default());
        catalogue.errors().try_for_each(|error| self.console.report(Some(error)))?;
        Ok(catalogue)
    }

    fn explore(&mut self, game: &Game) -> io::Result<()> {
        let (lang, found) = (self.console.lang, self.catalogue()?.explore(game));
        let mut lines =
            Vec::from_iter(found.has_other_rules.then(|| say!(lang, "study.explorer.other_rules")));
        lines.extend(found.moves.iter().map(|&it| text::study::continuation(lang, it)));
        self.console.print(if lines.is_empty() {
            say!(lang, "study.explorer.none")
        } else {
            lines.join("\n")
        })
    }

    /// Runs the position editor. Returns the new position, or `None` if it was cancelled or nothing
    /// was changed.
    fn edit(&mut self, game: &Game) -> io::Result<Option<Game>> {
        let (lang, mut editor) = (self.console.lang, Editor::new(game));
        self.console.print(lang.get("study.plain.editor_help"))?;
        loop {
            match self.next_command(game, true)? {
                Some(StudyCommand::Edit(edit)) => match editor.apply(edit) {
                    Ok(()) => self.show_editor(&editor)?,
                    Err(why) => self.console.print(text::study::impossible(lang.plain(), why))?,
                },
                Some(StudyCommand::CloseEditor(true)) => match editor.game() {
                    Ok(game) => return Ok(editor.has_changed().then_some(game)),
                    Err(why) => self.console.print(text::study::impossible(lang.plain(), why))?,
                },
                Some(StudyCommand::Board) => self.console.print(self.board(&editor.sketch()))?,
                Some(StudyCommand::Help) => {
                    self.console.print(lang.get("study.plain.editor_help"))?
                }
                _ => return Ok(None),
            }
        }
    }

    fn show_editor(&mut self, editor: &Editor) -> io::Result<()> {
        let (lang, game) = (self.console.lang, editor.sketch());
        self.console.print(if self.console.is_quiet {
            report::stones(lang, &game)
        } else {
            board::with_points(&game)
        })?;
        let reason = editor.game().err().map(|why| text::study::impossible(lang.plain(), why));
        let reason =
            reason.or(editor.warning().map(|doubt| text::study::doubt(lang.plain(), doubt)));
        reason.map_or(Ok(()), |reason| self.console.print(reason))?;
        self.console.print(say!(lang.plain(), "game.status.to_move", side = editor.turn()))
    }

    /// Writes the export. If that fails, it returns the export, so that repeating the command can
    /// replace an existing file.
    fn export(&mut self, mut export: Export, name: &str) -> io::Result<Option<Export>> {
        match export.write(name, ["study.plain.exists", "study.plain.has_game"], self.console.lang)
        {
            Ok((done, losses)) => done
                .into_iter()
                .chain(losses)
                .try_for_each(|line| self.console.print(line))
                .map(|()| None),
            Err(why) => self.console.print(why).map(|()| Some(export)),
        }
    }

    fn list(&mut self, mut listing: Listing) -> io::Result<Listing> {
        let (lang, count) = (self.console.lang, listing.entries.len());
        listing.entries.truncate(MAX_LISTED);
        let key = match (count, listing.has_studies) {
            (0, true) => "study.plain.no_studies",
            (0, false) => "study.list.none_found",
            _ => "study.plain.listed",
        };
        self.console.print(say!(lang, key, count = count, shown = listing.entries.len()))?;
        for (number, entry) in (1..).zip(&listing.entries) {
            let about = match self.store.peek_entry(entry) {
                Ok(Some(saved)) if listing.has_studies => {
                    let changed = entry.started.to_zoned_datetime(TimeZone::system());
                    format!(
                        "{}  {}",
                        changed.strftime("%Y-%m-%d %H:%M"),
                        text::study::title(lang.plain(), &saved.record)
                    )
                }
                Ok(Some(saved)) => text::command::one_line(lang.plain(), &saved.record),
                Ok(None) | Err(_) => say!(lang, "screen.games.unreadable"),
            };
            self.console.print(format!("{number:>4}  {about}"))?;
        }
        Ok(listing)
    }

    fn open(&mut self, study: &mut Study, listing: &Listing, number: usize) -> io::Result<()> {
        let Some(entry) = listing.entries.get(number.wrapping_sub(1)) else {
            return self.console.print(self.console.lang.get("study.plain.not_listed"));
        };
        match Study::open(&self.store, entry, listing.has_studies) {
            Ok(Some(opened)) => *study = opened,
            Ok(None) => {
                return self.console.print(self.console.lang.get("screen.games.unreadable"));
            }
            Err(error) => return self.console.report(Some(error)),
        }
        self.show(study)
    }
}
