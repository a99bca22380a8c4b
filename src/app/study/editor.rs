//! Setting up a position stone by stone. On the way it may be one that no game can have.

use std::collections::BTreeMap;

use crate::engine::grid::{DIRECTIONS, Grid};
use crate::engine::{Game, Point, Rules, SetupError, Side};
use crate::record::side_by_count;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// `None` takes stones away.
    Put(Option<Side>, Vec<Point>),
    /// From free to X, to O, and to free again.
    Cycle(Point),
    Turn(Side),
    Clear,
    /// A quarter turn clockwise, or on an oblong board a half.
    Rotate,
    /// Left to right.
    Mirror,
    /// By columns to the right and rows up.
    Shift(isize, isize),
    Undo,
    Redo,
}

/// Why stones are no position, or an edit cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Impossible {
    Setup(SetupError),
    /// This side has won, and so cannot have the next move.
    HasWon(Side),
    /// This stone would leave the board.
    OverTheEdge(Point),
}

/// Why no game could come to a position. Problems often are such, so it is allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// How many stones X and O have, and whose turn it is.
    Counts([usize; 2], Side),
    /// Under renju, this stone of X's is in a line of six or more.
    Overline(Point),
}

#[derive(Clone, PartialEq, Eq)]
struct Setup {
    stones: BTreeMap<Point, Side>,
    /// Until it is chosen, the turn follows the count of stones.
    turn: Option<Side>,
}

pub struct Editor {
    rules: Rules,
    first: Setup,
    now: Setup,
    done: Vec<Setup>,
    undone: Vec<Setup>,
}

impl Editor {
    pub fn new(game: &Game) -> Editor {
        let rules = game.rules();
        let stones = Vec::from_iter(rules.points().filter_map(|it| Some((it, game.stone(it)?))));
        let turn = Some(game.turn()).filter(|&it| it != side_by_count(&stones));
        let now = Setup { stones: stones.into_iter().collect(), turn };
        Editor { rules, first: now.clone(), now, done: Vec::new(), undone: Vec::new() }
    }

    pub fn has_changed(&self) -> bool {
        self.now != self.first
    }

    pub fn turn(&self) -> Side {
        self.now.turn.unwrap_or_else(|| side_by_count(&self.stones()))
    }

    fn stones(&self) -> Vec<(Point, Side)> {
        self.now.stones.iter().map(|(&point, &side)| (point, side)).collect()
    }

    /// The stones to draw, whether or not they are a position.
    pub fn sketch(&self) -> Game {
        self.game().unwrap_or_else(|_| Game::sketch(self.rules, &self.stones()))
    }

    pub fn game(&self) -> Result<Game, Impossible> {
        let game =
            Game::with_setup(self.rules, &self.stones(), self.turn()).map_err(Impossible::Setup)?;
        match game.outcome().winner() {
            Some(winner) if winner == self.turn() => Err(Impossible::HasWon(winner)),
            _ => Ok(game),
        }
    }

    pub fn doubt(&self) -> Option<Doubt> {
        let stones =
            Side::BOTH.map(|side| self.now.stones.values().filter(|&&it| it == side).count());
        let turn = self.turn();
        let game = Game::sketch(self.rules, &self.stones());
        let is_foul = |&(point, side): &(Point, Side)| {
            self.rules.rule().restricts(side)
                && DIRECTIONS.iter().any(|&it| game.run(point, it, side).len() > self.rules.win())
        };
        let overline =
            self.stones().into_iter().find(is_foul).map(|(point, _)| Doubt::Overline(point));
        overline.or((stones[0] != stones[1] + turn.index()).then_some(Doubt::Counts(stones, turn)))
    }

    /// A refusal changes nothing.
    pub fn apply(&mut self, edit: Edit) -> Result<(), Impossible> {
        let (rules, mut next) = (self.rules, self.now.clone());
        let moved = |to: &dyn Fn(Point) -> Option<Point>| -> Result<_, _> {
            let stone = |(point, side)| {
                Ok((
                    to(point)
                        .filter(|&it| rules.contains(it))
                        .ok_or(Impossible::OverTheEdge(point))?,
                    side,
                ))
            };
            self.stones().into_iter().map(stone).collect()
        };
        match edit {
            Edit::Undo | Edit::Redo => {
                let (from, to) = match edit {
                    Edit::Undo => (&mut self.done, &mut self.undone),
                    _ => (&mut self.undone, &mut self.done),
                };
                to.extend(from.pop().map(|other| std::mem::replace(&mut self.now, other)));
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
                            return Err(Impossible::Setup(SetupError::OffBoard(point)));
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
        if next != self.now {
            self.done.push(std::mem::replace(&mut self.now, next));
            self.undone.clear();
        }
        Ok(())
    }
}
