//! How a tournament game begins: the steps of Swap2, Soosyrv-8 and Taraguchi-10, and renju's 26 openings.
//!
//! It is pure. Stones always alternate, and a swap changes only who holds each colour.

mod action;
mod named;
mod outline;
mod rule;
mod start;
#[cfg(test)]
pub mod tests;

pub use action::{Choice, OpeningAction, OpeningError};
pub use named::NamedOpening;
pub use outline::Outline;
pub use rule::{MOST_DECLARED, OpeningRule, TEN_OFFERS, Task};
pub use start::Start;

use crate::engine::{Game, Point, Rules, Side};
use rule::Step;

/// A step that has been taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Taken {
    pub task: Task,
    pub deed: OpeningAction,
    /// The colour that its player held until then.
    pub held: Side,
    pub is_openers: bool,
}

/// An opening under way, or over. It changes only by deeds that its rule allows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    rule: OpeningRule,
    /// The opening's own stones, and none that follow them.
    game: Game,
    to_come: &'static [Step],
    taken: Vec<Taken>,
    /// The opener's colour.
    opener: Side,
    /// How many fifth moves are to be offered; 0 until that is known.
    asked: usize,
    offers: Vec<Point>,
}

impl Opening {
    /// `None` if the rule does not suit the board.
    pub fn new(rule: OpeningRule, rules: Rules) -> Option<Opening> {
        rule.suits(rules).then(|| Opening {
            rule,
            game: Game::new(rules),
            to_come: rule.steps(),
            taken: Vec::new(),
            opener: Side::X,
            asked: 0,
            offers: Vec::new(),
        })
    }

    /// Reads what [`Opening::text`] wrote.
    pub fn parse(text: &str, rules: Rules) -> Option<Opening> {
        let mut words = text.split_whitespace();
        let mut opening = Opening::new(OpeningRule::from_name(words.next()?)?, rules)?;
        words.try_for_each(|word| opening.apply(OpeningAction::parse(word)?).ok())?;
        Some(opening)
    }

    /// The rule and each deed, as they are typed: `swap2 h8 i9 h9 swap`.
    pub fn text(&self) -> String {
        self.deeds().fold(self.rule.name().to_owned(), |text, deed| format!("{text} {deed}"))
    }

    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn stones(&self) -> usize {
        self.game.moves().len()
    }

    /// Where its stones are, in the order of play.
    pub fn placed(&self) -> Vec<Point> {
        self.game.moves().iter().filter_map(|turn| turn.point()).collect()
    }

    pub fn taken(&self) -> &[Taken] {
        &self.taken
    }

    pub fn deeds(&self) -> impl Iterator<Item = OpeningAction> {
        self.taken.iter().map(|taken| taken.deed)
    }

    /// The colour that the opener holds now.
    pub fn opener(&self) -> Side {
        self.opener
    }

    /// The colour that the player of a step holds now.
    pub fn colour_of(&self, taken: Taken) -> Side {
        if taken.is_openers { self.opener } else { self.opener.opponent() }
    }

    pub fn asked(&self) -> usize {
        self.asked
    }

    /// The fifth moves that await a choice among them.
    pub fn offers(&self) -> &[Point] {
        &self.offers
    }

    /// What the holder of which colour must do; `None` once the opening is over.
    pub fn due(&self) -> Option<(Side, Task)> {
        self.to_come.first().copied()
    }

    pub fn task(&self) -> Option<Task> {
        self.due().map(|(_, task)| task)
    }

    /// The colour of the stone that is to be placed, or at any other step that of its player.
    pub fn to_move(&self) -> Option<Side> {
        match self.due()? {
            (_, Task::Place(_)) => self.game.to_move(),
            (held, _) => Some(held),
        }
    }

    /// What comes after the task at hand, unless a third choice is taken.
    pub fn next_task(&self) -> Option<Task> {
        self.to_come.get(1).map(|&(_, task)| task)
    }

    /// How many stones the player who is to act has yet to place in a row.
    pub fn stones_due(&self) -> usize {
        self.to_come.iter().take_while(|(_, task)| matches!(task, Task::Place(_))).count()
    }

    /// As it stood after so many steps.
    pub fn after(&self, steps: usize) -> Opening {
        let mut earlier = Opening::new(self.rule, self.game.rules()).unwrap_or(self.clone());
        self.deeds().take(steps).for_each(|deed| earlier.apply(deed).unwrap_or_default());
        earlier
    }

    pub fn with(&self, deeds: &[OpeningAction]) -> Result<Opening, OpeningError> {
        let mut later = self.clone();
        deeds.iter().try_for_each(|&deed| later.apply(deed)).map(|()| later)
    }

    /// The points that may be placed, offered or kept now.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.game.rules().points().filter(|&point| self.check(OpeningAction::Point(point)).is_ok())
    }

    /// The central square to which the next stone must keep, taken points and all; else nothing.
    pub fn square(&self) -> impl Iterator<Item = Point> {
        let (rules, task) = (self.game.rules(), self.task());
        let is_in = move |point| matches!(task, Some(Task::Place(Some(side))) if is_central(rules, point, side));
        rules.points().filter(move |&point| is_in(point))
    }

    pub fn check(&self, deed: OpeningAction) -> Result<(), OpeningError> {
        let task = self.task().ok_or(OpeningError::Over)?;
        let unless = |is_allowed: bool, why| if is_allowed { Ok(()) } else { Err(why) };
        match (task, deed) {
            (Task::Place(square), OpeningAction::Point(point)) => {
                self.game.check(point)?;
                let is_outside = |&side: &usize| !is_central(self.game.rules(), point, side);
                square.filter(is_outside).map_or(Ok(()), |it| Err(OpeningError::Outside(point, it)))
            }
            (Task::Offer, OpeningAction::Point(point)) => {
                self.game.check(point)?;
                let shape = Outline::with(&self.game, point);
                let twin = self.offers.iter().find(|&&it| Outline::with(&self.game, it) == shape);
                twin.map_or(Ok(()), |&twin| Err(OpeningError::SameShape(point, twin)))
            }
            (Task::Keep, OpeningAction::Point(point)) => {
                unless(self.offers.contains(&point), OpeningError::NotOffered(point))
            }
            (Task::Declare, OpeningAction::Declare(count)) => {
                unless((1..=MOST_DECLARED).contains(&count), OpeningError::NotDue(task))
            }
            (_, OpeningAction::Choose(choice)) => {
                unless(task.choices().any(|it| it == choice), OpeningError::NotDue(task))
            }
            _ => Err(OpeningError::NotDue(task)),
        }
    }

    /// A refusal changes nothing.
    pub fn apply(&mut self, deed: OpeningAction) -> Result<(), OpeningError> {
        self.check(deed)?;
        let (&(held, task), mut rest) = self.to_come.split_first().ok_or(OpeningError::Over)?;
        self.taken.push(Taken { task, deed, held, is_openers: held == self.opener });
        match deed {
            OpeningAction::Point(point) if task == Task::Offer => {
                self.offers.push(point);
                rest = if self.offers.len() < self.asked { self.to_come } else { rest };
            }
            OpeningAction::Point(point) => {
                self.offers.clear();
                self.game.play(point)?;
            }
            OpeningAction::Declare(count) => self.asked = count,
            OpeningAction::Choose(Choice::Stay) => {}
            OpeningAction::Choose(Choice::Swap) => self.opener = self.opener.opponent(),
            OpeningAction::Choose(Choice::Add) => rest = rule::TWO_MORE,
            OpeningAction::Choose(Choice::Offer) => {
                (rest, self.asked) = (rule::FIFTH_MOVES, TEN_OFFERS)
            }
        }
        self.to_come = rest;
        Ok(())
    }
}

/// Whether the point is in the central square with this side.
fn is_central(rules: Rules, point: Point, side: usize) -> bool {
    point.distance(rules.centre()) <= side / 2
}
