//! The commands of a study, and how they edit its tree.

use super::navigation::Motion;
use super::refusal::StudyRefusal;
use crate::engine::tree::{Figure, NodeId, Tree};
use crate::engine::{IllegalMove, Move, Point};
use crate::record::property;
use crate::store::STUDY_NAME;

/// A position in a study, or one move beyond it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub node: NodeId,
    /// A move after the node that the study lacks.
    pub then: Option<Point>,
}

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
    /// Saves the study, even if it has only moves that were tried.
    Save,
    Undo,
    Redo,
}

/// Applies a command that edits the tree. `is_at_ending` is true if the game ended at the cursor by
/// a resignation or similar, so that further moves must not extend the main line.
pub(super) fn edit(
    tree: &mut Tree,
    command: Command,
    is_at_ending: bool,
) -> Result<(), StudyRefusal> {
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
        Command::Go(_) | Command::Save | Command::Undo | Command::Redo => {}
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
