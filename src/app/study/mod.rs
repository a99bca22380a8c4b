//! A study: a game record whose tree of variations can be edited, with undo and redo. A study saves
//! itself after every change.

mod editor;
mod navigation;
mod question;
mod refusal;
#[cfg(test)]
mod tests;

pub use editor::{Edit, Editor, EditorError, PositionWarning};
pub use navigation::{Motion, current_line, nearest_variation};
pub use question::{QuestionSearch, StudyQuestion, best_line};
pub use refusal::StudyRefusal;

use crate::engine::tree::{Change, Figure, NodeId, Tree};
use crate::engine::{Game, IllegalMove, Move, Point};
use crate::record::{Record, SOURCE, property, unescaped};
use crate::store::{EarlierStudy, Entry, GameFile, STUDY_NAME, Store, StoreError};

/// A change to a study, or a movement of its cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Go(Motion),
    /// Plays these moves from the cursor. If any move is illegal, none is played.
    Play(Vec<Move>),
    /// Makes the current line the main line.
    Promote,
    /// Removes the current move and everything after it.
    Delete,
    /// Sets the comment on the current node. An empty text removes the comment.
    Comment(String),
    /// Sets the name under which the study is listed.
    Name(String),
    /// Sets the label on a point. An empty text removes the label.
    Label(Point, String),
    /// Changes the shape drawn on a point, such as a triangle, to the next in [`Figure::ALL`].
    /// After the last shape the point has none.
    Mark(Point),
    /// Adds the winning lines or defences that the coach found, as (lines, comment). Each line
    /// becomes a variation, with the comment on its first move.
    Answer(Vec<Vec<Point>>, String),
    Undo,
    Redo,
}

/// A study's content and file, without its undo history.
struct Document {
    /// The record as it was opened, with its tree moved to `tree`.
    record: Record,
    tree: Tree,
    /// The file that the study is saved in, or `None` until its first save.
    file: Option<GameFile>,
}

/// An entry of the undo or redo stack: what is needed to put the study back as it was.
enum Reversal {
    Edit(Change),
    /// The study that was replaced when a position from the editor started a new study.
    Replacement(Box<Document>),
}

pub struct Study {
    store: Store,
    document: Document,
    /// The saved studies of the same game from the same file, at the time this study was opened.
    earlier: Vec<EarlierStudy>,
    undo_stack: Vec<Reversal>,
    redo_stack: Vec<Reversal>,
    /// Whether the last save failed.
    is_unsaved: bool,
}

impl Drop for Study {
    fn drop(&mut self) {
        // Retry a failed save. A second failure is ignored, since the first was already reported.
        if self.is_unsaved {
            self.save();
        }
    }
}

impl Document {
    fn of(mut record: Record, file: Option<GameFile>) -> Document {
        let tree = record.tree();
        record.annotated = None;
        record.store_origin();
        Document { record, tree, file }
    }
}

impl Study {
    /// Opens a study at the end of the main line. `file` is the file of an existing study. With
    /// `None`, the first change creates a file.
    pub fn new(store: Store, record: Record, file: Option<GameFile>) -> Study {
        let earlier = store.studies_of(&record);
        let document = Document::of(record, file);
        Study {
            store,
            document,
            earlier,
            undo_stack: Vec::new(),
            redo_stack: Vec::new(),
            is_unsaved: false,
        }
    }

    /// Opens a new study at the position `shown`. Any moves of `shown` that leave the record's game
    /// become a variation.
    pub fn at(store: Store, record: Record, shown: &Game) -> Study {
        let mut study = Study::new(store, record, None);
        study.document.tree.go_to(0);
        for &turn in shown.moves() {
            let is_at_ending = study.is_at_ending();
            let _ = edit(&mut study.document.tree, Command::Play(vec![turn]), is_at_ending);
        }
        study
    }

    /// Opens a saved study if `is_study`, and otherwise starts a new study of a saved game. Returns
    /// `None` if the file no longer exists.
    pub fn open(store: &Store, entry: &Entry, is_study: bool) -> Result<Option<Study>, StoreError> {
        let opened = store.open_entry(entry)?;
        Ok(opened.map(|(saved, file)| {
            Study::new(store.clone(), saved.record, file.filter(|_| is_study))
        }))
    }

    /// Returns whether the game ended at the cursor by something other than a move, such as a
    /// resignation.
    fn is_at_ending(&self) -> bool {
        self.original().ending.is_some() && self.original().game == *self.game()
    }

    /// Returns the saved studies of the same game from the file that this study was opened from.
    pub fn earlier_studies(&self) -> &[EarlierStudy] {
        &self.earlier
    }

    /// Returns the name that the user gave to the study stored in `record`.
    pub fn title_of(record: &Record) -> Option<String> {
        Some(unescaped(
            &record.annotated.as_ref()?[NodeId::ROOT].notes().property(STUDY_NAME)?.escaped,
        ))
    }

    /// Returns the name of the file that the study in `record` was started from.
    pub fn source_of(record: &Record) -> Option<&str> {
        record.extras.get(SOURCE).map(String::as_str)
    }

    pub fn tree(&self) -> &Tree {
        &self.document.tree
    }

    /// Returns the position at the cursor.
    pub fn game(&self) -> &Game {
        self.document.tree.game()
    }

    /// Returns the record as it was opened, for its players, date and result. Its tree has been
    /// taken out.
    pub fn original(&self) -> &Record {
        &self.document.record
    }

    /// Returns whether the study has a file.
    pub fn is_saved(&self) -> bool {
        self.document.file.is_some()
    }

    /// Returns the study as a record whose game is the main line.
    pub fn record(&self) -> Record {
        let mut tree = self.tree().clone();
        tree.go_to_main(usize::MAX);
        self.ending_at(tree)
    }

    /// Returns the study as a record whose game is the current line up to the cursor.
    pub fn record_to_here(&self) -> Record {
        let mut tree = self.tree().clone();
        tree.go_to(tree.depth());
        self.ending_at(tree)
    }

    /// Returns a record whose game ends at the cursor of `tree`. An ending such as a resignation is
    /// included only if that game is the one that was actually played.
    fn ending_at(&self, tree: Tree) -> Record {
        let record = self.original();
        let ending = record.ending.filter(|_| *tree.game() == record.game);
        Record { game: tree.game().clone(), annotated: Some(tree), ending, ..record.clone() }
    }

    /// Carries out `command` and saves any change. `Ok(Some(_))` means that the command succeeded,
    /// but saving produced an error or a warning.
    pub fn apply(&mut self, command: Command) -> Result<Option<StoreError>, StudyRefusal> {
        match command {
            Command::Go(motion) => return motion.apply(&mut self.document.tree).map(|()| None),
            Command::Undo => {
                let reversal = self.undo_stack.pop().ok_or(StudyRefusal::NothingToUndo)?;
                let (redo, error) = self.reverse(reversal);
                self.redo_stack.push(redo);
                return Ok(error);
            }
            Command::Redo => {
                let reversal = self.redo_stack.pop().ok_or(StudyRefusal::NothingToRedo)?;
                let (undo, error) = self.reverse(reversal);
                self.undo_stack.push(undo);
                return Ok(error);
            }
            _ => {}
        }
        let is_at_ending = self.is_at_ending();
        let (result, change) =
            self.document.tree.record_edit(|tree| edit(tree, command, is_at_ending));
        result?;
        Ok(change.and_then(|change| self.commit(Reversal::Edit(change))))
    }

    /// Starts a new study of `game`, and returns any error in saving it. The previous study stays
    /// in its file, and undo returns to it.
    pub fn start_from(&mut self, game: Game) -> Option<StoreError> {
        let before = std::mem::replace(&mut self.document, Document::of(Record::new(game), None));
        self.commit(Reversal::Replacement(before.into()))
    }

    /// Records a change for undo, and saves the study.
    fn commit(&mut self, reversal: Reversal) -> Option<StoreError> {
        self.undo_stack.push(reversal);
        self.redo_stack.clear();
        self.save()
    }

    /// Applies an entry popped from the undo or redo stack. Returns the entry to push on the other
    /// stack, and any error in saving.
    fn reverse(&mut self, reversal: Reversal) -> (Reversal, Option<StoreError>) {
        match reversal {
            Reversal::Edit(change) => {
                (Reversal::Edit(self.document.tree.reverse(change)), self.save())
            }
            Reversal::Replacement(mut other) => {
                std::mem::swap(&mut self.document, &mut other);
                (Reversal::Replacement(other), None)
            }
        }
    }

    fn save(&mut self) -> Option<StoreError> {
        let (record, is_forking) = (self.record(), !self.is_saved() && self.has_concurrent_study());
        let error = self.store.save_study(&mut self.document.file, record).err();
        self.is_unsaved = error.as_ref().is_some_and(StoreError::is_failed_save);
        error.or(is_forking.then_some(StoreError::StudyForked))
    }

    /// Returns whether another process has started a study of the same file since this study
    /// was opened.
    fn has_concurrent_study(&self) -> bool {
        let is_new =
            |it: &EarlierStudy| self.earlier.iter().all(|old| old.entry.path != it.entry.path);
        self.store.studies_of(self.original()).iter().any(is_new)
    }
}

/// Applies a command that edits the tree. `is_at_ending` is true if the game ended at the cursor by
/// a resignation or similar, so that further moves must not extend the main line.
fn edit(tree: &mut Tree, command: Command, is_at_ending: bool) -> Result<(), StudyRefusal> {
    // A blank node marks the end of a line. A move played there becomes the marker's sibling.
    if let Some(parent) = tree[tree.cursor()].parent().filter(|_| tree[tree.cursor()].is_blank())
        && matches!(command, Command::Play(_) | Command::Answer(..))
    {
        tree.jump(parent);
    }
    let (here, rules) = (tree.cursor(), tree.game().rules());
    let is_on_main_line =
        tree.path_to_root().all(|id| tree.siblings(id).next().is_none_or(|it| it == id));
    let ends_main_line = is_on_main_line && tree.children(here).next().is_none();
    match command {
        Command::Play(_) | Command::Answer(..) | Command::Promote if tree[here].is_unplayable => {
            return Err(StudyRefusal::Unplayable);
        }
        Command::Label(point, _) | Command::Mark(point) if !rules.contains(point) => {
            return Err(StudyRefusal::Illegal(IllegalMove::OffBoard(point)));
        }
        Command::Play(turns) => {
            let mut trial = tree.game().clone();
            turns
                .iter()
                .try_for_each(|&turn| trial.apply(turn).map(drop))
                .map_err(StudyRefusal::Illegal)?;
            if ends_main_line && is_at_ending {
                tree.add_end();
            }
            turns
                .into_iter()
                .try_for_each(|turn| tree.play(turn))
                .map_err(StudyRefusal::Illegal)?;
        }
        Command::Name(name) => {
            let properties = &mut tree.root_notes_mut().properties;
            properties.retain(|property| property.name != STUDY_NAME);
            properties.extend(property(STUDY_NAME, &name));
        }
        Command::Answer(lines, comment) => {
            if ends_main_line && !lines.is_empty() {
                tree.add_end();
            }
            let firsts =
                Vec::from_iter(lines.iter().filter_map(|line| add_line(tree, line, &comment)));
            // Visit the answer's first move and come back, so that stepping forward enters it.
            firsts.first().into_iter().chain([&here]).for_each(|&id| tree.jump(id));
        }
        Command::Promote if is_on_main_line => return Err(StudyRefusal::IsMainLine),
        Command::Promote => tree.promote(),
        Command::Delete if here == NodeId::ROOT => return Err(StudyRefusal::NoMove),
        Command::Delete => tree.delete(),
        Command::Comment(text) if text.trim() == tree.notes().comment.trim() => {}
        Command::Comment(text) => tree.notes_mut().comment = text,
        Command::Label(point, text) if tree.notes().label(point).unwrap_or_default() == text => {}
        Command::Label(point, text) => {
            tree.notes_mut().set_label(point, Some(text).filter(|text| !text.is_empty()))
        }
        Command::Mark(point) => {
            let next = tree.notes().figure(point).map_or(0, |figure| figure as usize + 1);
            tree.notes_mut().set_figure(point, Figure::ALL.get(next).copied());
        }
        Command::Go(_) | Command::Undo | Command::Redo => {}
    }
    Ok(())
}

/// Adds `line` at the cursor, reusing moves that the tree already has, and puts the cursor back.
/// Returns the node of the first move, or `None` if the line is empty or that move is illegal.
fn add_line(tree: &mut Tree, line: &[Point], comment: &str) -> Option<NodeId> {
    let (start, (first, rest)) = (tree.cursor(), line.split_first()?);
    tree.play(Move::Place(*first)).ok()?;
    let first = tree.cursor();
    if !tree.notes().comment.contains(comment) {
        tree.notes_mut().add_line(comment);
    }
    let _ = rest.iter().try_for_each(|&point| tree.play(Move::Place(point)));
    tree.jump(start);
    Some(first)
}
