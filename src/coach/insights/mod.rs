//! Statistics over a person's games: their results, the causes of their slips (inaccuracies,
//! mistakes and blunders), and what they should work on.

mod digest;
mod game;
#[cfg(test)]
mod tests;
mod trend;

pub use digest::Digest;
pub use game::PastGame;
pub use trend::{Change, Trend};

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Cause, Chapter, Part, Theme};
use crate::ai::Level;
use crate::ai::recent_results::RecentResults;
use crate::engine::Rules;
use crate::engine::opening::NamedOpening;

/// The maximum number of recent games that a trend compares with as many earlier games.
const MAX_TREND_GAMES: usize = 20;
/// The minimum number of games in each half of a trend.
const MIN_TREND_GAMES: usize = 2;
/// The number of latest games whose losses decide what to work on.
const RECENT_GAMES: usize = 10;

/// The numbers of wins, draws and losses, in that order.
pub type Results = [u32; 3];

/// How often the person makes slips of one cause.
#[derive(Clone, Debug, PartialEq)]
pub struct Habit {
    pub cause: Cause,
    /// The number of such slips in all the reviewed games.
    pub count: usize,
    /// `None` with too few games.
    pub trend: Option<Trend>,
}

/// The kind of slip that the person should work on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    pub cause: Cause,
    /// The number of recent games that such a slip lost. With 0, no slip lost any, and the cause is
    /// the commonest in the recent games.
    pub games_lost: usize,
    /// The number of recent games that the person lost.
    pub losses: usize,
}

/// The statistics of all the person's games.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Insights {
    /// The number of games.
    pub games: usize,
    /// The number of games that have been reviewed.
    pub reviewed: usize,
    /// The rules of the latest reviewed game. The trends and the advice are about games like it.
    pub rules: Rules,
    /// The number of games in each half of a trend, or 0 if there are too few games for a trend.
    pub trend_games: usize,
    /// The causes of the person's slips, the commonest first.
    pub habits: Vec<Habit>,
    pub advice: Option<Advice>,
    /// The person's mean accuracy over the reviewed games.
    pub accuracy: Option<f32>,
    /// The median of the levels that the person's moves suggest in the reviewed games.
    pub level: Option<u8>,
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
        let rules = reviewed.first().map_or(Rules::default(), |game| game.rules);
        let class = RecentResults::board_class(rules);
        let alike = reviewed.iter().filter(|it| RecentResults::board_class(it.rules) == class);
        let alike = Vec::from_iter(alike.copied().take(2 * MAX_TREND_GAMES));
        let half = Some(alike.len() / 2).filter(|&half| half >= MIN_TREND_GAMES);
        let habit = |cause| Habit {
            cause,
            count: reviewed.iter().map(|game| game.slips(cause)).sum(),
            trend: half.map(|half| Trend::of(cause, [&alike[half..2 * half], &alike[..half]])),
        };
        let mut habits =
            Vec::from_iter(Cause::ALL.into_iter().map(habit).filter(|it| it.count > 0));
        habits.sort_by_key(|habit| Reverse(habit.count));

        let judged = reviewed.iter().filter_map(|game| game.performance());
        let (accuracies, mut levels): (Vec<f32>, Vec<u8>) =
            judged.filter_map(|it| Some((it.accuracy?, it.level))).unzip();
        levels.sort_unstable();
        let mut insights = Insights {
            games: games.len(),
            reviewed: reviewed.len(),
            rules,
            trend_games: half.unwrap_or(0),
            habits,
            advice: advice(&alike[..alike.len().min(RECENT_GAMES)]),
            accuracy: (!levels.is_empty())
                .then(|| accuracies.iter().sum::<f32>() / accuracies.len() as f32),
            level: levels.get(levels.len() / 2).copied(),
            ..Insights::default()
        };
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

    /// Returns the person's results with either side.
    pub fn results(&self) -> Results {
        [0, 1, 2].map(|column| self.by_side[0][column] + self.by_side[1][column])
    }

    /// Returns the chapter of the course that teaches the person to avoid slips of this cause.
    pub fn chapter(&self, cause: Cause) -> Chapter {
        Chapter::for_cause(cause, Part::of(self.rules), None)
    }
}

/// Returns the cause that lost most of the `recent` games, or else their commonest cause.
fn advice(recent: &[&PastGame]) -> Option<Advice> {
    let counts = |cause| {
        let games_lost = recent.iter().filter(|game| game.cause_of_loss() == Some(cause)).count();
        (games_lost, recent.iter().map(|game| game.slips(cause)).sum::<usize>())
    };
    let causes = Cause::ALL.into_iter().rev().filter(|&cause| cause != Cause::Unclear);
    let cause = causes.filter(|&cause| counts(cause).1 > 0).max_by_key(|&cause| counts(cause))?;
    let losses = recent.iter().filter(|game| game.is_lost()).count();
    Some(Advice { cause, games_lost: counts(cause).0, losses })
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
