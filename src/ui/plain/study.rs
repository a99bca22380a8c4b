//! A study in plain mode.

use std::io::{self, Write};

use super::console::Console;
use super::keyboard::Typed;
use super::{board, report};
use crate::ai::{Level, LineRequest, Stop};
use crate::app::SearchOptions;
use crate::app::analysis::{Analyst, Memory};
use crate::app::study::{Command, Editor, Study, StudyQuestion, StudyRefusal, prepare};
use crate::coach::Question;
use crate::engine::{Game, Move};
use crate::store::{Catalogue, Query, Store};
use crate::ui::actions::study::{StudyCommand, parse, usage};
use crate::ui::export::Export;
use crate::ui::merge::merge_file;
use crate::ui::text::study::{Listing, Target};
use crate::ui::text::{self, say};

/// Plain mode for studies.
pub struct PlainStudy<W> {
    pub console: Console<W>,
    pub store: Store,
    pub(super) options: SearchOptions,
    pub(super) analyst: Analyst,
    memory: Memory,
    pub(super) request: LineRequest,
    /// The command of the outside engine that `best` asks too. It is empty if there is none.
    pub(super) engine: String,
    /// The search words of the last `explore`, which `played` uses too.
    explored: String,
    /// The rows of the last list, to which `open N` refers.
    pub(super) listed: Vec<Target>,
}

impl<W: Write> PlainStudy<W> {
    pub fn new(console: Console<W>, store: Store, options: SearchOptions) -> PlainStudy<W> {
        PlainStudy {
            console,
            analyst: Analyst::new(&store, options.seed),
            memory: Memory::new(&store),
            store,
            options,
            request: LineRequest::best(1),
            engine: String::new(),
            explored: String::new(),
            listed: Vec::new(),
        }
    }

    /// Runs the study until the person quits, which gives `None`, or asks to play on. Then it
    /// returns the position and the level that they named, if any.
    pub fn run(&mut self, mut study: Study) -> io::Result<Option<(Game, Option<Level>)>> {
        let lang = self.console.lang;
        study.look_past_the_end();
        self.console.print(say!(
            lang,
            "study.plain.welcome",
            board = text::game::board(lang, study.game().rules())
        ))?;
        self.show(&study)?;
        if let Some(mut listing) = text::study::earlier(lang, &study) {
            listing.rows.pop();
            self.list(Listing { title: say!(lang, "study.plain.earlier"), ..listing })?;
        }
        let mut refused_export = None;
        while let Some(command) = self.next_command(study.game(), false)? {
            let (retried_export, before) = (refused_export.take(), study.game().clone());
            match command {
                StudyCommand::Do(command) => self.apply(&mut study, command)?,
                StudyCommand::Ask(question) => self.ask(&mut study, question)?,
                StudyCommand::Analyse => self.analyse(study.game())?,
                StudyCommand::Adjust(change) => match change.apply(&mut self.request, study.game())
                {
                    Ok(()) => self.analyse(study.game())?,
                    Err(why) => self.refuse(why)?,
                },
                StudyCommand::Engine(command) => {
                    self.engine = command;
                    match self.engine.is_empty() {
                        true => self.console.print(lang.get("study.engine.off"))?,
                        false => self.analyse(study.game())?,
                    }
                }
                StudyCommand::Explore(words) => {
                    let found = self.catalogue()?.explore(study.game(), &Query::parse(&words));
                    self.console.print(text::explorer::exploration(lang, &words, &found))?;
                    self.explored = words;
                }
                StudyCommand::PlayedGames(point) => match study.after(point) {
                    Ok(game) => {
                        let entries =
                            self.catalogue()?.games_through(&game, &Query::parse(&self.explored));
                        self.list_entries(entries, false)?
                    }
                    Err(why) => self.refuse(why)?,
                },
                StudyCommand::Prepare(words) => {
                    let found = prepare(&study, &self.catalogue()?, &Query::parse(&words));
                    self.list_places(text::explorer::preparation(lang.plain(), &study, &found))?
                }
                StudyCommand::Find(words) => {
                    self.list_places(text::study::found(lang.plain(), &study, &words))?
                }
                StudyCommand::Merge(name) => {
                    let (result, error) = merge_file(&mut study, &name, lang);
                    self.console.print(result.unwrap_or_else(|why| why))?;
                    self.console.report(error)?
                }
                StudyCommand::Drill(side) => self.drill(&mut study, side)?,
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
                    self.list_entries(entries, false)?
                }
                StudyCommand::Studies => {
                    let entries = self.store.studies().unwrap_or_default();
                    self.list_entries(entries, true)?
                }
                StudyCommand::Open(number) => self.open(&mut study, number)?,
                StudyCommand::Board => self.console.print(self.board(study.game()))?,
                StudyCommand::Help => self.console.print(lang.get("study.plain.help"))?,
                StudyCommand::Quit => break,
                StudyCommand::Edit(_) | StudyCommand::CloseEditor(_) => {}
            }
            if *study.game() != before {
                self.request.excluded.clear();
            }
            self.console.report(self.analyst.take_error().or(self.memory.take_error()))?;
        }
        Ok(None)
    }

    /// Reads lines until one is a command. Returns `None` at the end of the input.
    pub(super) fn next_command(
        &mut self,
        game: &Game,
        is_editing: bool,
    ) -> io::Result<Option<StudyCommand>> {
        while let Typed::Line(line) = self.console.keyboard.next_verbatim(None)? {
            match parse(&line, game, is_editing) {
                Some(command) => return Ok(Some(command)),
                None if line.trim().is_empty() => {}
                None => {
                    let usage = usage(&line, is_editing);
                    self.console.print(text::study::not_understood(
                        self.console.lang,
                        &line,
                        usage,
                    ))?
                }
            }
        }
        Ok(None)
    }

    pub(super) fn refuse(&mut self, why: StudyRefusal) -> io::Result<()> {
        self.console.print(text::study::refusal(self.console.lang.plain(), why))
    }

    fn apply(&mut self, study: &mut Study, command: Command) -> io::Result<()> {
        let (lang, is_answer) = (self.console.lang, matches!(command, Command::Answer(..)));
        let done = match command {
            Command::Save => Some(lang.get("study.plain.saved")),
            _ => text::study::done(lang, &command),
        };
        let done = match study.apply(command) {
            Ok(None) => done,
            Ok(error) => self.console.report(error).map(|()| None)?,
            Err(why) => return self.refuse(why),
        };
        done.map_or(Ok(()), |words| self.console.print(words))?;
        if is_answer { Ok(()) } else { self.show(study) }
    }

    fn ask(&mut self, study: &mut Study, question: Question) -> io::Result<()> {
        let reply = match StudyQuestion::new(study.tree(), question) {
            Ok(asked) => asked.answer(&mut self.analyst, &Stop::default()),
            Err(why) => return self.refuse(why),
        };
        let Some(reply) = reply else { return Ok(()) };
        let (sentence, command) =
            text::question::answer(self.console.lang.plain(), study.game(), question, reply);
        self.console.print(sentence)?;
        self.apply(study, command)
    }

    pub(super) fn board_and_last_move(&self, study: &Study) -> Vec<String> {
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
        lines.extend(text::game::void_line(lang.plain(), game, 1));
        lines
    }

    pub(super) fn show(&mut self, study: &Study) -> io::Result<()> {
        let (lang, tree, game) = (self.console.lang, study.tree(), study.game());
        let mut lines = self.board_and_last_move(study);
        let notes = text::study::notes(lang.plain(), study, usize::MAX);
        lines.extend(notes.strip_suffix('\n').map(str::to_owned));
        let transposed = study.transposed();
        lines.extend(text::study::markup(lang.plain(), transposed.markup.markup.iter()));
        let next = tree.children(tree.cursor()).map(|id| text::study::node(lang.plain(), tree, id));
        let next = Vec::from_iter(next.chain(transposed.moves.iter().map(Move::to_string)));
        lines.extend(
            (!next.is_empty()).then(|| say!(lang, "study.plain.next", moves = next.join(" "))),
        );
        lines.extend(text::study::proven_moves(lang, &self.memory.recall(game)));
        lines.push(text::game::status(lang.plain(), game, None));
        self.console.print(lines.join("\n"))
    }

    fn board(&self, game: &Game) -> String {
        format!("{}\n{}", report::stones(self.console.lang, game), board::with_points(game))
    }

    fn catalogue(&mut self) -> io::Result<Catalogue> {
        let catalogue = self.store.catalogue(&Stop::default());
        catalogue.errors().try_for_each(|error| self.console.report(Some(error)))?;
        Ok(catalogue)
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
}
