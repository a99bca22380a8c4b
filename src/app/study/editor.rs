//! The position editor, which sets up a position stone by stone. The stones need not form a valid
//! position until editing ends.

use std::collections::BTreeMap;

use crate::engine::grid::{DIRECTIONS, Grid};
use crate::engine::{Game, Point, Rules, SetupError, Side};
use crate::record::side_by_count;

/// One change in the position editor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Puts a side's stones on these points. `None` clears the points.
    Put(Option<Side>, Vec<Point>),
    /// Changes a point from free to X, from X to O, or from O to free.
    Cycle(Point),
    /// Sets the side to move.
    Turn(Side),
    Clear,
    /// Rotates the stones a quarter turn clockwise, or a half turn if the board is not square.
    Rotate,
    /// Mirrors the stones left to right.
    Mirror,
    /// Moves all stones by (columns to the right, rows up). Negative values go the other way.
    Shift(isize, isize),
    Undo,
    Redo,
}

/// Why the stones are not a valid position, or why an edit was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditorError {
    Setup(SetupError),
    /// This side has already won, so it cannot be the side to move.
    HasWon(Side),
    /// The edit would move the stone on this point off the board.
    OverTheEdge(Point),
}

/// Why a position cannot arise in a real game. Such positions are allowed, because composed
/// problems often use them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PositionWarning {
    /// The numbers of stones of X and of O do not fit the side to move.
    Counts([usize; 2], Side),
    /// The stone on this point is part of an overline, which is a foul for its side.
    Overline(Point),
}

#[derive(Clone, PartialEq, Eq)]
struct Setup {
    stones: BTreeMap<Point, Side>,
    /// The side to move if it was chosen explicitly. With `None`, the numbers of stones decide.
    turn: Option<Side>,
}

/// A position that is being set up, with undo and redo.
pub struct Editor {
    rules: Rules,
    initial: Setup,
    current: Setup,
    undo_stack: Vec<Setup>,
    redo_stack: Vec<Setup>,
}

impl Editor {
    pub fn new(game: &Game) -> Editor {
        let rules = game.rules();
        let stones = Vec::from_iter(rules.points().filter_map(|it| Some((it, game.stone(it)?))));
        let turn = Some(game.turn()).filter(|&it| it != side_by_count(&stones));
        let current = Setup { stones: stones.into_iter().collect(), turn };
        Editor {
            rules,
            initial: current.clone(),
            current,
            undo_stack: Vec::new(),
            redo_stack: Vec::new(),
        }
    }

    /// Returns whether the stones or the choice of turn differ from those that the editor opened
    /// with.
    pub fn has_changed(&self) -> bool {
        self.current != self.initial
    }

    /// Returns the side to move.
    pub fn turn(&self) -> Side {
        self.current.turn.unwrap_or_else(|| side_by_count(&self.stones()))
    }

    fn stones(&self) -> Vec<(Point, Side)> {
        self.current.stones.iter().map(|(&point, &side)| (point, side)).collect()
    }

    /// Returns the stones as a game for drawing only, even if they are not a valid position.
    pub fn sketch(&self) -> Game {
        self.game().unwrap_or_else(|_| Game::unvalidated(self.rules, &self.stones()))
    }

    /// Returns the position, or the reason why it is not valid.
    pub fn game(&self) -> Result<Game, EditorError> {
        let game = Game::with_setup(self.rules, &self.stones(), self.turn())
            .map_err(EditorError::Setup)?;
        match game.outcome().winner() {
            Some(winner) if winner == self.turn() => Err(EditorError::HasWon(winner)),
            _ => Ok(game),
        }
    }

    /// Returns a reason why the position cannot arise in a real game, if one is found.
    pub fn warning(&self) -> Option<PositionWarning> {
        let stones =
            Side::BOTH.map(|side| self.current.stones.values().filter(|&&it| it == side).count());
        let turn = self.turn();
        let game = Game::unvalidated(self.rules, &self.stones());
        let is_foul = |&(point, side): &(Point, Side)| {
            self.rules.rule().fouls(side).forbids_fours_and_overlines()
                && DIRECTIONS.iter().any(|&it| game.run(point, it, side).len() > self.rules.win())
        };
        let overline = self
            .stones()
            .into_iter()
            .find(is_foul)
            .map(|(point, _)| PositionWarning::Overline(point));
        overline.or((stones[0] != stones[1] + turn.index())
            .then_some(PositionWarning::Counts(stones, turn)))
    }

    /// Makes an edit. A refused edit changes nothing.
    pub fn apply(&mut self, edit: Edit) -> Result<(), EditorError> {
        let (rules, mut next) = (self.rules, self.current.clone());
        let moved = |to: &dyn Fn(Point) -> Option<Point>| -> Result<_, _> {
            let stone = |(point, side)| {
                Ok((
                    to(point)
                        .filter(|&it| rules.contains(it))
                        .ok_or(EditorError::OverTheEdge(point))?,
                    side,
                ))
            };
            self.stones().into_iter().map(stone).collect()
        };
        match edit {
            Edit::Undo | Edit::Redo => {
                let (from, to) = match edit {
                    Edit::Undo => (&mut self.undo_stack, &mut self.redo_stack),
                    _ => (&mut self.redo_stack, &mut self.undo_stack),
                };
                to.extend(from.pop().map(|other| std::mem::replace(&mut self.current, other)));
                return Ok(());
            }
            Edit::Cycle(point) => {
                let side = next
                    .stones
                    .get(&point)
                    .map_or(Some(Side::X), |&it| (it == Side::X).then_some(Side::O));
                return self.apply(Edit::Put(side, vec![point]));
            }
            Edit::Put(side, points) => {
                for point in points {
                    match side {
                        _ if !rules.contains(point) => {
                            return Err(EditorError::Setup(SetupError::OffBoard(point)));
                        }
                        Some(side) => next.stones.insert(point, side),
                        None => next.stones.remove(&point),
                    };
                }
            }
            Edit::Turn(side) => next.turn = Some(side),
            Edit::Clear => next = Setup { stones: BTreeMap::new(), turn: None },
            Edit::Rotate => {
                let symmetry = if rules.width() == rules.height() { 5 } else { 3 };
                next.stones = moved(&|point| Some(rules.reflect(point, symmetry)))?;
            }
            Edit::Mirror => next.stones = moved(&|point| Some(rules.reflect(point, 1)))?,
            Edit::Shift(across, up) => next.stones = moved(&|point| point.step((across, up), 1))?,
        }
        if next != self.current {
            self.undo_stack.push(std::mem::replace(&mut self.current, next));
            self.redo_stack.clear();
        }
        Ok(())
    }
}
