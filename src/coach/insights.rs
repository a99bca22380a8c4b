//! Statistics over a person's games: their results, and the commonest causes of their slips
//! (inaccuracies, mistakes and blunders).

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Cause, Review, Theme};
use crate::ai::Level;
use crate::engine::Side;
use crate::engine::opening::NamedOpening;

/// The maximum number of recent games that a trend compares with as many earlier games.
const MAX_TREND_GAMES: usize = 10;
/// The minimum number of games in each half of a trend.
const MIN_TREND_GAMES: usize = 2;

/// The part of a review that is saved: the side and the cause of each slip (bad move).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Digest(pub Vec<(Side, Cause)>);

impl Digest {
    pub fn of(review: &Review) -> Digest {
        Digest(review.judged().filter_map(|(_, it)| Some((it.side, it.cause?))).collect())
    }
}

/// One of the person's saved games, reduced to what the statistics need.
#[derive(Clone, Debug)]
pub struct PastGame {
    /// The side that the person played. `None` if the person may have played either side.
    pub side: Option<Side>,
    /// The level that the person played against, if the opponent was a level.
    pub level: Option<Level>,
    pub opening: Option<NamedOpening>,
    /// `Some(Some(side))` for a win by that side, and `Some(None)` for a draw. `None` if the game
    /// is unfinished, or the person did not play it from the start.
    pub result: Option<Option<Side>>,
    /// The slips of the game. `None` if the game has not been reviewed.
    pub digest: Option<Digest>,
}

/// The numbers of wins, draws and losses, in that order.
pub type Results = [u32; 3];

/// How often the person makes slips of one cause.
#[derive(Clone, Debug, PartialEq)]
pub struct Habit {
    pub cause: Cause,
    /// The number of such slips in all the reviewed games.
    pub count: usize,
    /// The slips per game in the earlier games and in the recent games. `None` with too few games.
    pub trend: Option<[f32; 2]>,
}

/// The statistics of all the person's games.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Insights {
    /// The number of games.
    pub games: usize,
    /// The number of games that have been reviewed.
    pub reviewed: usize,
    /// The number of games in each half of a trend, or 0 if there are too few games for a trend.
    pub trend_games: usize,
    /// The causes of the person's slips, the commonest first.
    pub habits: Vec<Habit>,
    /// The person's results as X and as O.
    pub by_side: [Results; 2],
    /// The person's results against each level, the weakest level first.
    pub by_level: Vec<(Level, Results)>,
    pub by_opening: BTreeMap<NamedOpening, Results>,
}

impl Insights {
    /// Calculates the statistics of `games`, which are sorted newest first.
    pub fn of(games: &[PastGame]) -> Insights {
        let reviewed = Vec::from_iter(games.iter().filter(|game| game.digest.is_some()));
        let count =
            |games: &[&PastGame], cause| -> usize { games.iter().map(|it| it.slips(cause)).sum() };
        let half =
            Some((reviewed.len() / 2).min(MAX_TREND_GAMES)).filter(|&half| half >= MIN_TREND_GAMES);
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

    /// Adds a game's result to each table that it belongs in. The `Option` only serves the `?`
    /// operator.
    fn add_result(&mut self, game: &PastGame) -> Option<()> {
        let side = game.side?;
        let column = side.result_index(game.result?);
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

    /// Returns the commonest cause of the person's slips, other than `Cause::Unclear`.
    pub fn commonest_cause(&self) -> Option<Cause> {
        self.habits.iter().map(|habit| habit.cause).find(|&cause| cause != Cause::Unclear)
    }
}

impl PastGame {
    /// Returns the number of the person's slips in this game that have this cause.
    fn slips(&self, cause: Cause) -> usize {
        let slips = self.digest.iter().flat_map(|digest| &digest.0);
        slips.filter(|slip| slip.1 == cause && self.side.is_none_or(|own| own == slip.0)).count()
    }
}

impl Cause {
    /// Returns the puzzle theme that helps to cure slips of this cause. Every theme returned has
    /// easy puzzles too.
    pub fn practice_theme(self) -> Theme {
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
