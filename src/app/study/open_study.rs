//! A study that is open: its tree, its undo history and its file.
//!
//! Moves that are only tried save nothing. The first note or other deliberate edit creates the
//! study's file, and from then on every change is saved.

use super::command::{Command, Place, edit};
use super::navigation::Motion;
use super::positions::{PositionIndex, Transposed, Twin};
use super::refusal::StudyRefusal;
use crate::engine::key::PositionHash;
use crate::engine::tree::{Change, Merged, NodeId, Tree};
use crate::engine::{Game, Move, Point};
use crate::record::{Record, SOURCE, unescaped};
use crate::store::{EarlierStudy, Entry, GameFile, STUDY_NAME, Store, StoreError};

/// A study's content and file, without its undo history.
struct Document {
    /// The record as it was opened, with its tree moved to `tree`.
    record: Record,
    tree: Tree,
    /// The file that the study is saved in, or `None` until its first save.
    file: Option<GameFile>,
    /// Whether changes are saved.
    is_kept: bool,
    /// The newest node that the tree had when it was opened.
    last_original: Option<NodeId>,
    /// The node at which the record's own game ends.
    end_of_game: NodeId,
    positions: PositionIndex,
}

/// An entry of the undo or redo stack: what is needed to put the study back as it was.
enum Reversal {
    Edit(Change),
    /// The study that was replaced when a position from the editor started a new study.
    Replacement(Box<Document>),
}

pub struct Study {
    pub(super) store: Store,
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
        Document {
            is_kept: file.is_some(),
            last_original: tree.ids_from(tree.node_count() - 1).next(),
            end_of_game: tree.cursor(),
            positions: PositionIndex::of(&tree),
            record,
            tree,
            file,
        }
    }
}

impl Study {
    /// Opens a study at the end of the main line. `file` is the file of an existing study. With
    /// `None`, the first note creates a file.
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
        study.document.positions.update(&study.document.tree);
        study
    }

    /// Opens a new study of a tree, at the tree's cursor.
    pub fn of_tree(store: Store, tree: &Tree) -> Study {
        let mut whole = tree.clone();
        whole.go_to_main(usize::MAX);
        let record = Record::new(whole.game().clone());
        Study::at(store, Record { annotated: Some(whole), ..record }, tree.game())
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

    pub fn position(&self) -> PositionHash {
        self.position_at(self.tree().cursor())
    }

    pub fn position_at(&self, id: NodeId) -> PositionHash {
        self.document.positions.hash(self.tree(), id)
    }

    /// Returns the node at which the record's own game ends, or the root if that has been deleted.
    pub fn end_of_game(&self) -> NodeId {
        Some(self.document.end_of_game)
            .filter(|&id| self.tree().is_attached(id))
            .unwrap_or(NodeId::ROOT)
    }

    /// Returns the moves that the study has in a position, however the position is reached.
    pub fn continuations(&self, position: PositionHash) -> Vec<Move> {
        self.document.positions.continuations(self.tree(), position)
    }

    /// Returns the oldest node that has this position in any orientation.
    pub(super) fn first_twin(&self, position: PositionHash) -> Option<Twin> {
        self.document.positions.twins(self.tree(), position).next()
    }

    /// Returns the notes and the moves that other nodes with the cursor's position add to it.
    pub fn transposed(&self) -> Transposed {
        self.document.positions.transposed(self.tree())
    }

    /// Returns the node whose comment stands for the cursor's position: the cursor's own, unless
    /// only another node with that position has a comment.
    pub fn commented_node(&self) -> NodeId {
        let other = self.transposed().comments.first().map(|it| it.0);
        other.filter(|_| !self.tree().notes().has_comment()).unwrap_or(self.tree().cursor())
    }

    /// Returns the places whose comments contain every one of `words`, in any letter case.
    pub fn find_comments(&self, words: &str) -> Vec<Place> {
        let (tree, words) = (self.tree(), words.to_lowercase());
        let has_words = |&id: &NodeId| {
            let comment = tree[id].notes().comment.to_lowercase();
            !comment.is_empty() && words.split_whitespace().all(|word| comment.contains(word))
        };
        tree.ids().filter(has_words).map(|node| Place { node, then: None }).collect()
    }

    /// Returns whether the study has moves that were tried and are saved nowhere.
    pub fn has_unsaved_moves(&self) -> bool {
        !self.document.is_kept && !self.undo_stack.is_empty()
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
            Command::Go(Motion::By(steps @ 1..)) => {
                self.step_forward(steps as usize);
                return Ok(None);
            }
            Command::Go(motion) => return motion.apply(&mut self.document.tree).map(|()| None),
            Command::Save => {
                self.document.is_kept = true;
                return Ok(self.save());
            }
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
        let (is_at_ending, here) = (self.is_at_ending(), self.tree().cursor());
        let is_a_trial = match command {
            Command::Play(_) | Command::Answer(..) => true,
            Command::Delete => Some(here) > self.document.last_original,
            _ => false,
        };
        let other = matches!(command, Command::Comment(_)).then(|| self.commented_node());
        let (result, change) = self.document.tree.record_edit(|tree| match (other, command) {
            (Some(other), Command::Comment(text)) if other != here => {
                tree.notes_mut_at(other).comment = text;
                Ok(())
            }
            (_, command) => edit(tree, command, is_at_ending),
        });
        result?;
        self.document.is_kept |= change.is_some() && !is_a_trial;
        Ok(change.and_then(|change| self.commit(Reversal::Edit(change))))
    }

    /// Steps along the current line. Where that ends, it goes on with the moves that the study has
    /// for the same position elsewhere.
    fn step_forward(&mut self, steps: usize) {
        let ahead = self.tree().nodes_ahead().take(steps).count();
        let _ = Motion::By(ahead as isize).apply(&mut self.document.tree);
        for _ in ahead..steps {
            let Some(&turn) = self.transposed().moves.first().filter(|_| !self.is_at_ending())
            else {
                return;
            };
            self.follow(turn);
        }
    }

    /// Plays a move that the study has in this position, or that is only being looked at. That is
    /// no news, so it is saved only with the next change.
    pub(super) fn follow(&mut self, turn: Move) {
        let is_at_ending = self.is_at_ending();
        let Document { tree, positions, .. } = &mut self.document;
        let (_, change) =
            tree.record_edit(|tree| edit(tree, Command::Play(vec![turn]), is_at_ending));
        positions.update(tree);
        if let Some(change) = change {
            self.undo_stack.push(Reversal::Edit(change));
            self.redo_stack.clear();
        }
    }

    /// If an unfinished game ends at the cursor and variations follow, as they do in a proof, makes
    /// a step forward enter the first of them.
    pub fn look_past_the_end(&mut self) {
        let (tree, here) = (&mut self.document.tree, self.document.end_of_game);
        let first = tree.next_moves(here).first().copied();
        if let Some(first) =
            first.filter(|_| tree.cursor() == here && self.document.record.ending.is_none())
        {
            tree.jump(first);
            tree.jump(here);
        }
    }

    /// Takes back the moves that were only tried, and goes to the start of the main line.
    pub fn return_to_the_game(&mut self) {
        while self.has_unsaved_moves() {
            let _ = self.apply(Command::Undo);
        }
        let _ = self.apply(Command::Go(Motion::StartOfMainLine));
    }

    /// Returns the position at the cursor, or after a move on `point` from there.
    pub fn after(&self, point: Option<Point>) -> Result<Game, StudyRefusal> {
        let mut game = self.game().clone();
        point.map(|point| game.play(point)).transpose().map_err(StudyRefusal::Illegal)?;
        Ok(game)
    }

    pub fn go_to(&mut self, Place { node, then }: Place) {
        if self.tree().is_attached(node) {
            self.document.tree.jump(node);
            then.into_iter().for_each(|point| self.follow(Move::Place(point)));
        }
    }

    /// Adds the lines and notes of records that have this study's rules and start, as one edit.
    /// Returns what was added, and any error in saving.
    pub fn merge(&mut self, records: &[Record]) -> (Merged, Option<StoreError>) {
        let (end, has_ending) = (self.end_of_game(), self.original().ending.is_some());
        let (mut added, here) = (Merged::default(), self.tree().cursor());
        let ((), change) = self.document.tree.record_edit(|tree| {
            let was_leaf = tree.children(end).next().is_none();
            records.iter().for_each(|record| tree.merge(&record.tree(), &mut added));
            // Moves after a resignation are only variations.
            if has_ending && was_leaf && tree.children(end).next().is_some() {
                tree.jump(end);
                tree.add_end();
                tree.jump(here);
            }
        });
        self.document.is_kept |= change.is_some();
        (added, change.and_then(|change| self.commit(Reversal::Edit(change))))
    }

    /// Starts a new study of `game`, and returns any error in saving it. The previous study stays
    /// in its file, and undo returns to it.
    pub fn start_from(&mut self, game: Game) -> Option<StoreError> {
        let before = std::mem::replace(&mut self.document, Document::of(Record::new(game), None));
        self.document.is_kept = true;
        self.commit(Reversal::Replacement(before.into()))
    }

    /// Records a change for undo, and saves the study.
    fn commit(&mut self, reversal: Reversal) -> Option<StoreError> {
        self.document.positions.update(&self.document.tree);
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
        if !self.document.is_kept {
            return None;
        }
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
