//! A study: a game record whose tree of variations can be edited, with undo and redo, and the tools
//! that work on it.

mod adjustment;
mod command;
mod drill;
mod editor;
mod merging;
mod navigation;
mod open_study;
mod positions;
mod preparation;
mod question;
mod refusal;
#[cfg(test)]
mod tests;
mod tools;

pub use adjustment::Adjustment;
pub use command::{Command, Place};
pub use drill::{DrillState, RepertoireDrill};
pub use editor::{Edit, Editor, EditorError, PositionWarning};
pub use merging::read_for_merging;
pub use navigation::{Motion, current_line, nearest_variation};
pub use open_study::Study;
pub use preparation::{Preparation, Visited, prepare};
pub use question::StudyQuestion;
pub use refusal::StudyRefusal;
pub use tools::{Explorer, ToolEvent, Tools};
