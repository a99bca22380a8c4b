//! Solves the individual moves of a position, and chooses among moves that draw.

use std::collections::HashMap;

use super::{Solver, ValueQuery, WinQuery};
use crate::ai::Value;
use crate::ai::budget::Budget;
use crate::engine::{Game, Point, Side};

/// Finds the exact values of a position's moves. The work can be paused and resumed.
pub struct RootSolver<'a> {
    game: &'a Game,
    mover: Side,
    /// The query for the position's own value, which is an upper bound for every move. It is `None`
    /// unless all legal moves are compared.
    root: Option<ValueQuery>,
    moves: Vec<Point>,
    wanted: usize,
    /// The values proven so far, by move.
    pub values: HashMap<Point, Value>,
}

fn after(game: &Game, point: Point) -> Option<Game> {
    let mut next = game.clone();
    next.play(point).ok()?;
    Some(next)
}

impl<'a> RootSolver<'a> {
    /// Prepares to find the best `wanted` of `moves`, which must be legal.
    pub fn new(game: &'a Game, moves: Vec<Point>, wanted: usize) -> RootSolver<'a> {
        let root = (moves.len() == game.legal_moves().count()).then(|| ValueQuery::new(game));
        let mover = game.turn();
        RootSolver { game, mover, root, moves, wanted, values: HashMap::new() }
    }

    /// Returns an upper bound on the value of every move.
    fn ceiling(&self) -> Value {
        self.root
            .as_ref()
            .and_then(ValueQuery::value)
            .map_or(Value::Win(self.mover), |(value, _)| value)
    }

    /// Returns whether some move is proven to be optimal.
    pub fn has_optimal_move(&self) -> bool {
        self.values.values().any(|&value| value == self.ceiling())
    }

    /// Returns whether every move is solved, or `wanted` moves are proven to be optimal.
    pub fn is_complete(&self) -> bool {
        let ceiling = self.ceiling();
        self.values.len() == self.moves.len()
            || self.values.values().filter(|&&value| value == ceiling).count() >= self.wanted
    }

    /// Solves moves, starting with `favourites`. Returns `None` if the budget or the memory runs
    /// out before the work is complete.
    pub fn work(
        &mut self,
        solver: &mut Solver,
        favourites: &[Point],
        budget: &Budget,
    ) -> Option<()> {
        let lost = Value::Win(self.mover.opponent());
        let mut drawing_move = None;
        if let Some(root) = &mut self.root {
            while root.value().is_none() && solver.can_continue(budget) {
                solver.advance(self.game, root, budget);
            }
            match root.value()? {
                (Value::Draw, point) => drawing_move = point,
                (value, Some(point)) => drop(self.values.insert(point, value)),
                (value, None) => self.values.extend(self.moves.iter().map(|&point| (point, value))),
            }
        }
        let mut complete = || {
            for point in [favourites, drawing_move.as_slice(), &self.moves].concat() {
                if self.is_complete() {
                    break;
                }
                if self.values.contains_key(&point) {
                    continue;
                }
                let next = after(self.game, point)?;
                let value = if self.ceiling() != Value::Draw
                    && solver.can_win(&next, self.mover, budget)?
                {
                    Value::Win(self.mover)
                } else if solver.can_win(&next, self.mover.opponent(), budget)? {
                    lost
                } else {
                    Value::Draw
                };
                self.values.insert(point, value);
            }
            Some(())
        };
        complete().or_else(|| {
            self.values.insert(drawing_move?, Value::Draw);
            None
        })
    }
}

/// A candidate move in a drawn position, with the progress on proving it safe and on refuting each
/// reply.
struct DrawingMove {
    point: Point,
    next: Game,
    /// The query whether the opponent can force a win after the move.
    loses: WinQuery,
    /// The opponent's replies that are still unsolved, each with the query whether the reply loses.
    open_replies: Vec<(Point, WinQuery)>,
    losing_replies: usize,
}

impl DrawingMove {
    fn new(game: &Game, point: Point, mover: Side) -> Option<DrawingMove> {
        let next = after(game, point)?;
        let query = |reply| Some((reply, WinQuery::new(&after(&next, reply)?, mover)));
        let open_replies = next.legal_moves().filter_map(query).collect();
        Some(DrawingMove {
            point,
            loses: WinQuery::new(&next, mover.opponent()),
            next,
            open_replies,
            losing_replies: 0,
        })
    }

    fn is_safe(&self) -> Option<bool> {
        self.loses.answer.map(|answer| !answer.wins)
    }

    fn is_unfinished(&self) -> bool {
        self.is_safe().is_none_or(|is_safe| is_safe && !self.open_replies.is_empty())
    }

    fn take_turn(&mut self, solver: &mut Solver, budget: &Budget) {
        solver.take_turn(&self.next, &mut self.loses, budget);
        if self.is_safe() != Some(true) {
            return;
        }
        self.open_replies.retain_mut(|(reply, query)| {
            if let Some(game) =
                solver.can_continue(budget).then(|| after(&self.next, *reply)).flatten()
            {
                solver.take_turn(&game, query, budget);
            }
            self.losing_replies += usize::from(query.answer.is_some_and(|answer| answer.wins));
            query.answer.is_none()
        });
    }
}

/// Among the `moves` proven to hold the draw, returns the first with the most replies proven to
/// lose.
pub fn trickiest_draw(
    solver: &mut Solver,
    game: &Game,
    moves: &[Point],
    budget: &Budget,
) -> Option<Point> {
    let mover = game.to_move()?;
    let in_time = moves.iter().take_while(|_| !budget.is_spent());
    let mut candidates: Vec<_> =
        in_time.filter_map(|&point| DrawingMove::new(game, point, mover)).collect();
    while solver.can_continue(budget) && candidates.iter().any(DrawingMove::is_unfinished) {
        for candidate in &mut candidates {
            candidate.take_turn(solver, budget);
        }
    }
    let safe = candidates.iter().rev().filter(|candidate| candidate.is_safe() == Some(true));
    safe.max_by_key(|candidate| candidate.losing_replies).map(|candidate| candidate.point)
}
