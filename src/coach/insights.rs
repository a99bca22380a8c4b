//! What a person's games show when taken together.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Cause, Review, Theme};
use crate::ai::Level;
use crate::engine::Side;
use crate::engine::opening::NamedOpening;

/// A trend compares up to so many of the latest games with as many before them.
const TREND_GAMES: usize = 10;
const FEWEST_TREND_GAMES: usize = 2;

/// What is kept of a review: who slipped, and how.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Digest(pub Vec<(Side, Cause)>);

impl Digest {
    pub fn of(review: &Review) -> Digest {
        Digest(review.judged().filter_map(|(_, it)| Some((it.side, it.cause?))).collect())
    }
}

/// One of the person's games.
#[derive(Clone, Debug)]
pub struct PastGame {
    /// `None` if either side may be theirs.
    pub side: Option<Side>,
    pub level: Option<Level>,
    pub opening: Option<NamedOpening>,
    /// The winner, if any, of a game that is over and that they played from its start.
    pub result: Option<Option<Side>>,
    pub digest: Option<Digest>,
}

/// Wins, draws and losses.
pub type Results = [u32; 3];

#[derive(Clone, Debug, PartialEq)]
pub struct Habit {
    pub cause: Cause,
    pub count: usize,
    /// Slips a game, earlier and lately, if there are games enough.
    pub trend: Option<[f32; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Insights {
    pub games: usize,
    pub reviewed: usize,
    /// How many games each half of a trend has.
    pub trend_games: usize,
    /// The commonest first.
    pub habits: Vec<Habit>,
    pub by_side: [Results; 2],
    /// The weakest first.
    pub by_level: Vec<(Level, Results)>,
    pub by_opening: BTreeMap<NamedOpening, Results>,
}

impl Insights {
    /// `games` are newest first.
    pub fn of(games: &[PastGame]) -> Insights {
        let reviewed = Vec::from_iter(games.iter().filter(|game| game.digest.is_some()));
        let count =
            |games: &[&PastGame], cause| -> usize { games.iter().map(|it| it.slips(cause)).sum() };
        let half =
            Some((reviewed.len() / 2).min(TREND_GAMES)).filter(|&half| half >= FEWEST_TREND_GAMES);
        let habit = |cause| {
            let rate = |games: &[&PastGame]| count(games, cause) as f32 / games.len() as f32;
            let trend = half.map(|half| [rate(&reviewed[half..2 * half]), rate(&reviewed[..half])]);
            Habit { cause, count: count(&reviewed, cause), trend }
        };
        let mut habits =
            Vec::from_iter(Cause::ALL.into_iter().map(habit).filter(|it| it.count > 0));
        habits.sort_by_key(|habit| Reverse(habit.count));
        let (reviewed, trend_games) = (reviewed.len(), half.unwrap_or(0));
        let mut insights =
            Insights { games: games.len(), reviewed, trend_games, habits, ..Insights::default() };
        games.iter().for_each(|game| insights.add_result(game).unwrap_or_default());
        insights
    }

    fn add_result(&mut self, game: &PastGame) -> Option<()> {
        let side = game.side?;
        let column = side.result_column(game.result?);
        self.by_side[side.index()][column] += 1;
        game.opening.into_iter().for_each(|it| self.by_opening.entry(it).or_default()[column] += 1);
        let level = game.level?;
        let order = |level: Level| Level::all().position(|other| other == level);
        let at = self.by_level.binary_search_by_key(&order(level), |(other, _)| order(*other));
        let at = at.unwrap_or_else(|at| {
            self.by_level.insert(at, (level, [0; 3]));
            at
        });
        self.by_level[at].1[column] += 1;
        Some(())
    }

    /// The commonest cause that is clear.
    pub fn worst(&self) -> Option<Cause> {
        self.habits.iter().map(|habit| habit.cause).find(|&cause| cause != Cause::Unclear)
    }
}

impl PastGame {
    fn slips(&self, cause: Cause) -> usize {
        let slips = self.digest.iter().flat_map(|digest| &digest.0);
        slips.filter(|slip| slip.1 == cause && self.side.is_none_or(|own| own == slip.0)).count()
    }
}

impl Cause {
    /// The puzzles that work against it, of a theme that has easy ones too.
    pub fn practice(self) -> Theme {
        use Cause::*;
        match self {
            MissedWin | WastedThreat | TooSlow | WeakShape | Unclear => Theme::Threats,
            IgnoredFour | IgnoredThree | WrongBlock | AllowedFork | AllowedAttack
            | GaveInitiative | TooFar => Theme::Defend,
            FoulTrap | Foul => Theme::Trap,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trend_compares_the_latest_games_with_those_before_and_counts_only_the_person() {
        let game = |slips: usize| {
            let digest = Digest(
                [vec![(Side::X, Cause::TooFar); slips], vec![(Side::O, Cause::Foul)]].concat(),
            );
            PastGame {
                side: Some(Side::X),
                level: None,
                opening: None,
                result: None,
                digest: Some(digest),
            }
        };
        let insights = Insights::of(&[0, 1, 2, 3, 9].map(game));
        assert_eq!(
            insights.habits,
            [Habit { cause: Cause::TooFar, count: 15, trend: Some([2.5, 0.5]) }]
        );
    }
}
