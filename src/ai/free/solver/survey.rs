//! The exact value of each move of a position, worked out a turn at a time.

use std::collections::HashMap;

use super::{Claim, Inquiry, Solver};
use crate::ai::Value;
use crate::ai::budget::Budget;
use crate::engine::{Game, Point, Side};

pub struct RootSurvey<'a> {
    game: &'a Game,
    mover: Side,
    /// The position's own value bounds every move's; it is asked only when all moves are wanted.
    root: Option<Inquiry>,
    moves: Vec<Point>,
    wanted: usize,
    pub values: HashMap<Point, Value>,
}

fn after(game: &Game, point: Point) -> Option<Game> {
    let mut next = game.clone();
    next.play(point).ok()?;
    Some(next)
}

impl<'a> RootSurvey<'a> {
    /// Looks for the best `wanted` of these legal moves.
    pub fn new(game: &'a Game, moves: Vec<Point>, wanted: usize) -> RootSurvey<'a> {
        let root = (moves.len() == game.legal_moves().count()).then(|| Inquiry::new(game));
        let mover = game.turn();
        RootSurvey { game, mover, root, moves, wanted, values: HashMap::new() }
    }

    /// The best that any move can do.
    fn ceiling(&self) -> Value {
        self.root
            .as_ref()
            .and_then(Inquiry::value)
            .map_or(Value::Win(self.mover), |(value, _)| value)
    }

    /// Whether some move is known to be as good as any.
    pub fn has_reached_ceiling(&self) -> bool {
        self.values.values().any(|&value| value == self.ceiling())
    }

    pub fn is_complete(&self) -> bool {
        let ceiling = self.ceiling();
        self.values.len() == self.moves.len()
            || self.values.values().filter(|&&value| value == ceiling).count() >= self.wanted
    }

    /// Works until it is complete or the budget is spent, on the `favourites` first.
    pub fn work(
        &mut self,
        solver: &mut Solver,
        favourites: &[Point],
        budget: &Budget,
    ) -> Option<()> {
        let lost = Value::Win(self.mover.opponent());
        let mut keeper = None;
        if let Some(root) = &mut self.root {
            while root.value().is_none() && solver.can_go_on(budget) {
                solver.advance(self.game, root, budget);
            }
            match root.value()? {
                (Value::Draw, point) => keeper = point,
                (value, Some(point)) => drop(self.values.insert(point, value)),
                (value, None) => self.values.extend(self.moves.iter().map(|&point| (point, value))),
            }
        }
        let mut complete = || {
            for point in [favourites, keeper.as_slice(), &self.moves].concat() {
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
            self.values.insert(keeper?, Value::Draw);
            None
        })
    }
}

/// A move in a drawn position, with what is known of its safety and of each reply.
struct DrawingMove {
    point: Point,
    next: Game,
    loses: Claim,
    open_replies: Vec<(Point, Claim)>,
    losing_replies: usize,
}

impl DrawingMove {
    fn new(game: &Game, point: Point, mover: Side) -> Option<DrawingMove> {
        let next = after(game, point)?;
        let claim = |reply| Some((reply, Claim::new(&after(&next, reply)?, mover)));
        let open_replies = next.legal_moves().filter_map(claim).collect();
        Some(DrawingMove {
            point,
            loses: Claim::new(&next, mover.opponent()),
            next,
            open_replies,
            losing_replies: 0,
        })
    }

    fn is_safe(&self) -> Option<bool> {
        self.loses.answer.map(|answer| !answer.wins)
    }

    fn is_open(&self) -> bool {
        self.is_safe().is_none_or(|is_safe| is_safe && !self.open_replies.is_empty())
    }

    fn take_turn(&mut self, solver: &mut Solver, budget: &Budget) {
        solver.take_turn(&self.next, &mut self.loses, budget);
        if self.is_safe() != Some(true) {
            return;
        }
        self.open_replies.retain_mut(|(reply, claim)| {
            if let Some(game) =
                solver.can_go_on(budget).then(|| after(&self.next, *reply)).flatten()
            {
                solver.take_turn(&game, claim, budget);
            }
            self.losing_replies += usize::from(claim.answer.is_some_and(|answer| answer.wins));
            claim.answer.is_none()
        });
    }
}

/// Of the `moves` shown to keep the draw, the first that leaves the most replies shown to lose.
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
    while solver.can_go_on(budget) && candidates.iter().any(DrawingMove::is_open) {
        for candidate in &mut candidates {
            candidate.take_turn(solver, budget);
        }
    }
    let safe = candidates.iter().rev().filter(|candidate| candidate.is_safe() == Some(true));
    safe.max_by_key(|candidate| candidate.losing_replies).map(|candidate| candidate.point)
}
