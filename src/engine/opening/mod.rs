//! Tournament openings: the steps of Swap2, Soosyrv-8 and Taraguchi-10, and renju's 26 named
//! openings.
//!
//! The stones always alternate between X and O. A swap changes only which player holds each colour.
//! The "opener" is the player who places the first stone. A "step" is one action of one player,
//! such as placing a stone or choosing a colour.

mod action;
mod error;
mod named;
mod outline;
mod rule;
mod start;
#[cfg(test)]
pub mod tests;

pub use action::{Choice, OpeningAction};
pub use error::OpeningError;
pub use named::NamedOpening;
pub use outline::CanonicalShape;
pub use rule::{MAX_DECLARED, OpeningRule, TARAGUCHI_OFFERS, Task};
pub use start::Start;

use serde::{Deserialize, Serialize};

use crate::engine::{Game, Point, Rules, Side};
use rule::Step;

/// One action that a player has taken in an opening, such as placing a stone or swapping.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CompletedStep {
    /// What the step required.
    pub task: Task,
    /// What the player did.
    pub action: OpeningAction,
    /// The acting player's colour before the step. A swap in the step does not change this field.
    pub held: Side,
    /// Whether the opener took the step.
    pub by_opener: bool,
}

/// An opening in progress or finished. Only actions that its rule allows change it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    rule: OpeningRule,
    /// The stones placed during the opening, without any later moves.
    game: Game,
    /// The steps still to be taken, starting with the current step.
    remaining_steps: &'static [Step],
    taken: Vec<CompletedStep>,
    /// The colour that the opener currently holds.
    opener: Side,
    /// The number of fifth moves that must be offered, or 0 until that is decided.
    offers_required: usize,
    offers: Vec<Point>,
}

impl Opening {
    /// Starts an opening on an empty board. Returns `None` if `rule` cannot be used with `rules`.
    pub fn new(rule: OpeningRule, rules: Rules) -> Option<Opening> {
        rule.suits(rules).then(|| Opening {
            rule,
            game: Game::new(rules),
            remaining_steps: rule.steps(),
            taken: Vec::new(),
            opener: Side::X,
            offers_required: 0,
            offers: Vec::new(),
        })
    }

    /// Parses the output of [`Opening::text`]. Returns `None` if any word is invalid.
    pub fn parse(text: &str, rules: Rules) -> Option<Opening> {
        let mut words = text.split_whitespace();
        let mut opening = Opening::new(OpeningRule::from_name(words.next()?)?, rules)?;
        words.try_for_each(|word| opening.apply(OpeningAction::parse(word)?).ok())?;
        Some(opening)
    }

    /// Returns the rule and each action as a player types them: `swap2 h8 i9 h9 swap`.
    pub fn text(&self) -> String {
        self.actions().fold(self.rule.name().to_owned(), |text, action| format!("{text} {action}"))
    }

    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Returns the number of stones placed during the opening.
    pub fn stones(&self) -> usize {
        self.game.moves().len()
    }

    /// Returns the points of the opening's stones, in the order of play.
    pub fn placed(&self) -> Vec<Point> {
        self.game.moves().iter().filter_map(|turn| turn.point()).collect()
    }

    /// Returns the completed steps in order.
    pub fn completed_steps(&self) -> &[CompletedStep] {
        &self.taken
    }

    /// Returns the actions taken so far, in order.
    pub fn actions(&self) -> impl Iterator<Item = OpeningAction> {
        self.taken.iter().map(|taken| taken.action)
    }

    /// Returns the colour that the opener currently holds.
    pub fn opener(&self) -> Side {
        self.opener
    }

    /// Returns the current colour, after any swaps, of the player who took the step `taken`.
    pub fn colour_of(&self, taken: CompletedStep) -> Side {
        if taken.by_opener { self.opener } else { self.opener.opponent() }
    }

    /// Returns the number of fifth moves that must be offered, or 0 until that is decided.
    pub fn offers_required(&self) -> usize {
        self.offers_required
    }

    /// Returns the fifth moves offered so far. The list is cleared once a move is selected.
    pub fn offers(&self) -> &[Point] {
        &self.offers
    }

    /// Returns the colour of the player who must act and that player's task, or `None` once the
    /// opening is over.
    pub fn current_step(&self) -> Option<(Side, Task)> {
        self.remaining_steps.first().copied()
    }

    /// Returns the current task, or `None` once the opening is over.
    pub fn task(&self) -> Option<Task> {
        self.current_step().map(|(_, task)| task)
    }

    /// Returns the colour of the next stone if the task is to place one, and otherwise the colour
    /// of the player who must act. Returns `None` once the opening is over.
    pub fn to_move(&self) -> Option<Side> {
        match self.current_step()? {
            (_, Task::Place(_)) => self.game.to_move(),
            (held, _) => Some(held),
        }
    }

    /// Returns the task that follows the current task, assuming that the player does not choose
    /// [`Choice::Add`] or [`Choice::Offer`].
    pub fn next_task(&self) -> Option<Task> {
        self.remaining_steps.get(1).map(|&(_, task)| task)
    }

    /// Returns how many consecutive stones the current player still has to place.
    pub fn stones_due(&self) -> usize {
        self.remaining_steps.iter().take_while(|(_, task)| matches!(task, Task::Place(_))).count()
    }

    /// Returns the opening as it was after `steps` steps.
    pub fn after(&self, steps: usize) -> Opening {
        let mut earlier = Opening::new(self.rule, self.game.rules()).unwrap_or(self.clone());
        self.actions().take(steps).for_each(|action| earlier.apply(action).unwrap_or_default());
        earlier
    }

    /// Returns a copy of the opening with `actions` applied, or the first error.
    pub fn with(&self, actions: &[OpeningAction]) -> Result<Opening, OpeningError> {
        let mut later = self.clone();
        actions.iter().try_for_each(|&action| later.apply(action)).map(|()| later)
    }

    /// Returns the points that the current player may place, offer or select.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.game.rules().points().filter(|&point| self.check(OpeningAction::Point(point)).is_ok())
    }

    /// Returns all points, free or taken, of the central square in which the next stone must be
    /// placed. Returns no points if the current step has no such restriction.
    pub fn central_square(&self) -> impl Iterator<Item = Point> {
        let (rules, task) = (self.game.rules(), self.task());
        rules.points().filter(move |&point| match task {
            Some(Task::Place(Some(side))) => is_central(rules, point, side),
            _ => false,
        })
    }

    /// Checks whether [`Opening::apply`] would accept `action`.
    pub fn check(&self, action: OpeningAction) -> Result<(), OpeningError> {
        let task = self.task().ok_or(OpeningError::Over)?;
        let require = |is_allowed: bool, error| if is_allowed { Ok(()) } else { Err(error) };
        match (task, action) {
            (Task::Place(square), OpeningAction::Point(point)) => {
                self.game.check(point)?;
                let is_outside = |&side: &usize| !is_central(self.game.rules(), point, side);
                square
                    .filter(is_outside)
                    .map_or(Ok(()), |it| Err(OpeningError::OutsideSquare(point, it)))
            }
            (Task::Offer, OpeningAction::Point(point)) => {
                self.game.check(point)?;
                let shape = CanonicalShape::with(&self.game, point);
                let equivalent =
                    self.offers.iter().find(|&&it| CanonicalShape::with(&self.game, it) == shape);
                equivalent
                    .map_or(Ok(()), |&equivalent| Err(OpeningError::SameShape(point, equivalent)))
            }
            (Task::Keep, OpeningAction::Point(point)) => {
                require(self.offers.contains(&point), OpeningError::NotOffered(point))
            }
            (Task::Declare, OpeningAction::Declare(count)) => {
                require((1..=MAX_DECLARED).contains(&count), OpeningError::WrongAction(task))
            }
            (_, OpeningAction::Choose(choice)) => {
                require(task.choices().any(|it| it == choice), OpeningError::WrongAction(task))
            }
            _ => Err(OpeningError::WrongAction(task)),
        }
    }

    /// Takes the current step with `action`. A refused action leaves the opening unchanged.
    pub fn apply(&mut self, action: OpeningAction) -> Result<(), OpeningError> {
        self.check(action)?;
        let (&(held, task), mut rest) =
            self.remaining_steps.split_first().ok_or(OpeningError::Over)?;
        self.taken.push(CompletedStep { task, action, held, by_opener: held == self.opener });
        match action {
            OpeningAction::Point(point) if task == Task::Offer => {
                self.offers.push(point);
                rest = if self.offers.len() < self.offers_required {
                    self.remaining_steps
                } else {
                    rest
                };
            }
            OpeningAction::Point(point) => {
                self.offers.clear();
                self.game.play(point)?;
            }
            OpeningAction::Declare(count) => self.offers_required = count,
            OpeningAction::Choose(Choice::Stay) => {}
            OpeningAction::Choose(Choice::Swap) => self.opener = self.opener.opponent(),
            OpeningAction::Choose(Choice::Add) => rest = rule::TWO_MORE,
            OpeningAction::Choose(Choice::Offer) => {
                (rest, self.offers_required) = (rule::FIFTH_MOVES, TARAGUCHI_OFFERS)
            }
        }
        self.remaining_steps = rest;
        Ok(())
    }
}

/// Returns whether `point` lies in the central square with side length `side`.
fn is_central(rules: Rules, point: Point, side: usize) -> bool {
    point.distance(rules.centre()) <= side / 2
}
