//! A study: a record whose tree can be changed, with undo. It saves itself after every change.

mod editor;
mod navigation;
mod question;
mod refusal;
#[cfg(test)]
mod tests;
pub mod words;

pub use editor::{Doubt, Edit, Editor, Impossible};
pub use navigation::{Motion, line, nearest_variation};
pub use question::{QuestionSearch, StudyQuestion, best_line};
pub use refusal::StudyRefusal;

use crate::engine::tree::{Change, Figure, NodeId, Tree};
use crate::engine::{Game, IllegalMove, Move, Point};
use crate::record::{Record, SOURCE, property, unescaped};
use crate::store::{EarlierStudy, Entry, GameFile, STUDY_NAME, Store, StoreError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Go(Motion),
    /// All of them, or none.
    Play(Vec<Move>),
    /// Makes the line on show the main one.
    Promote,
    /// Removes the move on show, and all that follows it.
    Delete,
    /// An empty one removes it.
    Comment(String),
    /// What the list of studies calls this one.
    Name(String),
    Label(Point, String),
    /// The next of the figures, and after the last none.
    Mark(Point),
    /// Adds each line as a variation, with this comment on its first move.
    Answer(Vec<Vec<Point>>, String),
    Undo,
    Redo,
}

/// All of a study but its history.
struct Work {
    /// As it was opened, without its tree.
    record: Record,
    tree: Tree,
    file: Option<GameFile>,
}

/// The way back from a change.
enum Reversal {
    Edit(Change),
    /// The editor's position began a study of its own, in place of this one.
    Replacement(Box<Work>),
}

pub struct Study {
    store: Store,
    work: Work,
    /// The stored studies of the same game of the same file, as they were when this one was opened.
    earlier: Vec<EarlierStudy>,
    done: Vec<Reversal>,
    undone: Vec<Reversal>,
    /// Whether the last save failed.
    is_unsaved: bool,
}

impl Drop for Study {
    fn drop(&mut self) {
        // A second failure would only repeat the warning of the last change.
        if self.is_unsaved {
            self.save();
        }
    }
}

impl Work {
    fn of(mut record: Record, file: Option<GameFile>) -> Work {
        let tree = record.tree();
        record.annotated = None;
        record.keep_origin();
        Work { record, tree, file }
    }
}

impl Study {
    /// At the end of the main line. `file` is its own among the studies; without one, the first change makes it.
    pub fn new(store: Store, record: Record, file: Option<GameFile>) -> Study {
        let earlier = store.studies_of(&record);
        let work = Work::of(record, file);
        Study { store, work, earlier, done: Vec::new(), undone: Vec::new(), is_unsaved: false }
    }

    /// At a position of the record's game, or one that was tried from it.
    pub fn at(store: Store, record: Record, shown: &Game) -> Study {
        let mut study = Study::new(store, record, None);
        study.work.tree.go_to(0);
        for &turn in shown.moves() {
            let is_decided = study.is_decided();
            let _ = edit(&mut study.work.tree, Command::Play(vec![turn]), is_decided);
        }
        study
    }

    /// A stored study to go on with, or a new one of a stored game. `None` if the file has gone.
    pub fn open(store: &Store, entry: &Entry, is_study: bool) -> Result<Option<Study>, StoreError> {
        let opened = store.open_entry(entry)?;
        Ok(opened.map(|(saved, file)| {
            Study::new(store.clone(), saved.record, file.filter(|_| is_study))
        }))
    }

    /// Whether this is the position in which the game was resigned or the like.
    fn is_decided(&self) -> bool {
        self.heading().ending.is_some() && self.heading().game == *self.game()
    }

    /// The stored studies of the file that this one has just been opened from.
    pub fn earlier_studies(&self) -> &[EarlierStudy] {
        &self.earlier
    }

    /// The name that the person gave it.
    pub fn title_of(record: &Record) -> Option<String> {
        Some(unescaped(
            &record.annotated.as_ref()?[NodeId::ROOT].notes().property(STUDY_NAME)?.escaped,
        ))
    }

    pub fn source_of(record: &Record) -> Option<&str> {
        record.extras.get(SOURCE).map(String::as_str)
    }

    pub fn tree(&self) -> &Tree {
        &self.work.tree
    }

    pub fn game(&self) -> &Game {
        self.work.tree.game()
    }

    /// The players, the date and the result of the game as it was opened.
    pub fn heading(&self) -> &Record {
        &self.work.record
    }

    pub fn is_saved(&self) -> bool {
        self.work.file.is_some()
    }

    pub fn record(&self) -> Record {
        let mut tree = self.tree().clone();
        tree.go_to_main(usize::MAX);
        self.ending_at(tree)
    }

    /// A record whose game is the line on show.
    pub fn record_to_here(&self) -> Record {
        let mut tree = self.tree().clone();
        tree.go_to(tree.depth());
        self.ending_at(tree)
    }

    /// A resignation belongs to the moves that were played, and to no others.
    fn ending_at(&self, tree: Tree) -> Record {
        let record = self.heading();
        let ending = record.ending.filter(|_| *tree.game() == record.game);
        Record { game: tree.game().clone(), annotated: Some(tree), ending, ..record.clone() }
    }

    /// Gives any trouble in saving.
    pub fn apply(&mut self, command: Command) -> Result<Option<StoreError>, StudyRefusal> {
        match command {
            Command::Go(step) => return step.take(&mut self.work.tree).map(|()| None),
            Command::Undo => {
                let reversal = self.done.pop().ok_or(StudyRefusal::NothingToUndo)?;
                let (again, trouble) = self.reverse(reversal);
                self.undone.push(again);
                return Ok(trouble);
            }
            Command::Redo => {
                let reversal = self.undone.pop().ok_or(StudyRefusal::NothingToRedo)?;
                let (back, trouble) = self.reverse(reversal);
                self.done.push(back);
                return Ok(trouble);
            }
            _ => {}
        }
        let is_decided = self.is_decided();
        let (result, change) = self.work.tree.journalled(|tree| edit(tree, command, is_decided));
        result?;
        Ok(change.and_then(|change| self.commit(Reversal::Edit(change))))
    }

    /// Starts a study of this position. The one before stays in its file, and undo returns to it.
    pub fn start_from(&mut self, game: Game) -> Option<StoreError> {
        let before = std::mem::replace(&mut self.work, Work::of(Record::new(game), None));
        self.commit(Reversal::Replacement(before.into()))
    }

    fn commit(&mut self, reversal: Reversal) -> Option<StoreError> {
        self.done.push(reversal);
        self.undone.clear();
        self.save()
    }

    fn reverse(&mut self, reversal: Reversal) -> (Reversal, Option<StoreError>) {
        match reversal {
            Reversal::Edit(change) => (Reversal::Edit(self.work.tree.reverse(change)), self.save()),
            Reversal::Replacement(mut other) => {
                std::mem::swap(&mut self.work, &mut other);
                (Reversal::Replacement(other), None)
            }
        }
    }

    fn save(&mut self) -> Option<StoreError> {
        let (record, is_forking) = (self.record(), !self.is_saved() && self.has_new_rival());
        let trouble = self.store.save_study(&mut self.work.file, record).err();
        self.is_unsaved = trouble.as_ref().is_some_and(StoreError::is_failed_save);
        trouble.or(is_forking.then_some(StoreError::StudyForked))
    }

    /// Whether another copy of the program has begun a study of the same file since this one opened.
    fn has_new_rival(&self) -> bool {
        let is_new =
            |it: &EarlierStudy| self.earlier.iter().all(|old| old.entry.path != it.entry.path);
        self.store.studies_of(self.heading()).iter().any(is_new)
    }
}

fn edit(tree: &mut Tree, command: Command, is_decided: bool) -> Result<(), StudyRefusal> {
    // What is played at the mark of a line's end goes beside it.
    if let Some(parent) = tree[tree.cursor()].parent().filter(|_| tree[tree.cursor()].is_blank())
        && matches!(command, Command::Play(_) | Command::Answer(..))
    {
        tree.jump(parent);
    }
    let (here, rules) = (tree.cursor(), tree.game().rules());
    let is_on_main_line =
        tree.behind().all(|id| tree.siblings(id).next().is_none_or(|it| it == id));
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
            if ends_main_line && is_decided {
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
            // The next step forward goes into the answer.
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

/// Plays a line from the cursor, along any moves of it that the tree has, and returns. Gives its first node.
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
