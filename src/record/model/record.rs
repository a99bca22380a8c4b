//! A record: a game with its players, date, result and notes.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::ending::{Ending, Finish};
use super::origin::Origin;
use crate::engine::clock::TimeControl;
use crate::engine::opening::{NamedOpening, Opening};
use crate::engine::tree::{Tree, TreeStats};
use crate::engine::{Game, Side};

/// The private SGF property that stores [`Record::imposed`].
pub(crate) const IMPOSED: &str = "XO";
/// The private SGF property that stores [`Record::opening`] or [`Record::practised`].
pub(crate) const START: &str = "XP";

/// A game, with the other information that a file holds about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The board, the rule and the moves.
    pub game: Game,
    /// The names of X and O; empty when unknown.
    pub names: [String; 2],
    /// The date of the game, as the file spells it; empty when unknown.
    pub date: String,
    /// The result of a game that did not end on the board.
    pub ending: Option<Ending>,
    /// An SGF's private properties, whose names start with X. `XK`, which holds k, is not included.
    pub(crate) extras: BTreeMap<String, String>,
    /// The time control, if the game had one.
    pub(crate) clock: Option<TimeControl>,
    /// The game tree with its comments, times and variations, if there are any. Read it through
    /// [`Record::tree`], which reconciles it with `game`.
    pub(crate) annotated: Option<Tree>,
    /// The file that the record was read from, if it was noted for use in saving.
    pub(crate) origin: Option<Arc<Origin>>,
}

/// Equality ignores comments, variations and times.
impl PartialEq for Record {
    fn eq(&self, other: &Record) -> bool {
        (&self.game, &self.names, &self.date) == (&other.game, &other.names, &other.date)
            && (self.ending, &self.extras) == (other.ending, &other.extras)
    }
}

impl Eq for Record {}

impl Record {
    /// Makes a record that holds only the game.
    pub fn new(game: Game) -> Record {
        Record {
            game,
            names: Default::default(),
            date: String::new(),
            ending: None,
            extras: BTreeMap::new(),
            clock: None,
            annotated: None,
            origin: None,
        }
    }

    /// Returns the whole game tree, with `game` as its main line and the cursor at the end of that
    /// line. If a caller has changed `game`, notes remain only on the unchanged moves.
    pub(crate) fn tree(&self) -> Tree {
        let has_same_start = |tree: &&Tree| tree.game().after(0) == self.game.after(0);
        let Some(mut tree) = self.annotated.as_ref().filter(has_same_start).cloned() else {
            return Tree::of(&self.game);
        };
        if *tree.game() != self.game {
            let pairs = tree.game().moves().iter().zip(self.game.moves());
            let kept = pairs.take_while(|(old, new)| old == new).count();
            tree.go_to(kept);
            tree.cut();
            self.game.moves()[kept..].iter().for_each(|&turn| tree.play(turn).unwrap_or_default());
        }
        tree.end_main_line();
        tree
    }

    /// Counts the moves, comments and variations in the game tree.
    pub(crate) fn census(&self) -> TreeStats {
        match &self.annotated {
            Some(tree) if *tree.game() == self.game => tree.stats(),
            Some(_) => self.tree().stats(),
            None => TreeStats { moves: self.game.moves().len(), ..TreeStats::default() },
        }
    }

    /// Returns how many of the first moves an opening imposed, so that the players did not choose
    /// them freely.
    pub(crate) fn imposed(&self) -> usize {
        self.extras.get(IMPOSED).and_then(|count| count.parse().ok()).unwrap_or(0)
    }

    /// Returns the steps of the opening rule that began the game. Returns `None` if none are
    /// stored, or if they no longer match the moves.
    pub(crate) fn opening(&self) -> Option<Opening> {
        let opening = Opening::parse(self.extras.get(START)?, self.game.rules())?;
        let moves = if opening.current_step().is_some() { usize::MAX } else { opening.stones() };
        (*opening.game() == self.game.after(moves)).then_some(opening)
    }

    /// Returns the named renju opening that the game was started from for practice, if the moves
    /// still match it.
    pub(crate) fn practised(&self) -> Option<NamedOpening> {
        let named = NamedOpening::from_name(self.extras.get(START)?);
        named.filter(|_| named == NamedOpening::of(&self.game))
    }

    /// Returns the result, or `None` if the game is unfinished.
    pub(crate) fn finish(&self) -> Option<Finish> {
        Finish::of(&self.game, self.ending)
    }

    /// Returns the winner, on the board or off it.
    pub(crate) fn winner(&self) -> Option<Side> {
        self.finish()?.winner
    }
}
