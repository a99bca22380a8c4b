//! The computer player: its memory from move to move, and its play and analysis at full strength.

mod levels;

use std::time::Duration;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::eval::has_network;
use super::full_search::{FullSearch, MOST_SOLVABLE_POINTS};
use super::position::Position;
use super::search::Searcher;
use super::solver::Solver;
use super::{Limits, Line, Stop, gravity};
use crate::engine::{Game, Point, Rules};

const MASTER_TIME: Duration = Duration::from_secs(1);
/// On one thread master counts nodes, so that a seed repeats; the clock ends only a search that is far too slow.
const MASTER_PATIENCE: Duration = Duration::from_secs(4);

/// The computer player. Keep one for a whole game: what it works out for one move helps with the next.
///
/// ```
/// use inarow::ai::{Level, Limits, Stop, Thinker};
/// use inarow::engine::{Game, Rules};
///
/// let mut game = Game::new(Rules::default());
/// for point in ["a1", "b2", "a2"] {
///     game.play(point.parse()?)?;
/// }
/// let line = Thinker::new(1).choose(&game, Level::Master, &Limits::default(), &Stop::default());
/// assert_eq!(line.map(|line| line.point), Some("a3".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Thinker {
    pub(super) rng: SmallRng,
    searcher: KeptSearcher,
    solver: Option<Solver>,
    gravity: gravity::Memory,
    analysed: u64,
}

impl Thinker {
    /// With one thread and no time limit, the same seed gives the same moves.
    pub fn new(seed: u64) -> Thinker {
        Thinker {
            rng: SmallRng::seed_from_u64(seed),
            searcher: KeptSearcher::default(),
            solver: None,
            gravity: gravity::Memory::default(),
            analysed: 0,
        }
    }

    /// One that plays as the program does, but with other weights and margins.
    #[cfg(feature = "train")]
    pub(crate) fn with_searcher(seed: u64, searcher: Searcher) -> Thinker {
        Thinker { searcher: KeptSearcher(Some((true, searcher))), ..Thinker::new(seed) }
    }

    /// The best `count` moves at full strength, best first; `progress` gets each finished depth.
    /// With no limit it runs until `stop`, or until every line is proven.
    pub(crate) fn analyse(
        &mut self,
        game: &Game,
        count: usize,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&[Line]),
    ) -> Vec<Line> {
        let moves: Vec<Point> = game.legal_moves().collect();
        self.analyse_among(game, &moves, count, limits, stop, progress)
    }

    /// As [`Thinker::analyse`], among those of `points` that are legal.
    pub(crate) fn analyse_among(
        &mut self,
        game: &Game,
        points: &[Point],
        count: usize,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&[Line]),
    ) -> Vec<Line> {
        let legal = legal_among(game, points);
        let count = count.min(legal.len());
        let lines = if game.rules().has_gravity() {
            let request = gravity::Request { game, moves: &legal, wanted: count, limits, stop };
            gravity::best_lines(request, &mut self.gravity, progress)
        } else {
            self.full_search(game, limits, stop).analyse(&legal, count, progress)
        };
        self.analysed += lines.first().map_or(0, |line| line.nodes);
        lines
    }

    /// As [`Thinker::analyse_among`] for a list that a person reads, where a runner-up must be as
    /// true as the best move. That costs about one ply of depth.
    pub(crate) fn rank(
        &mut self,
        game: &Game,
        points: &[Point],
        count: usize,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&[Line]),
    ) -> Vec<Line> {
        if game.rules().has_gravity() || count == 1 {
            return self.analyse_among(game, points, count, limits, stop, progress);
        }
        let legal = legal_among(game, points);
        let search = FullSearch { is_ranking: true, ..self.full_search(game, limits, stop) };
        search.analyse(&legal, count.min(legal.len()), progress)
    }

    /// Drops all that it has worked out.
    pub(crate) fn forget(&mut self) {
        *self = Thinker::new(self.rng.random());
    }

    /// The positions that all its analyses have visited.
    pub(crate) fn analysed(&self) -> u64 {
        self.analysed
    }

    /// The best line at full strength, but without the solver.
    pub(super) fn search_only(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &Stop,
    ) -> Option<Line> {
        self.full_search(game, limits, stop).without_solver()
    }

    fn full_search<'a>(
        &'a mut self,
        game: &'a Game,
        limits: &Limits,
        stop: &'a Stop,
    ) -> FullSearch<'a> {
        let searcher = self.searcher.for_game(game, true);
        FullSearch {
            game,
            searcher,
            solver: &mut self.solver,
            rng: &mut self.rng,
            limits: *limits,
            stop,
            is_ranking: false,
        }
    }

    /// Master's move. Without gravity, `progress` gets each finished depth.
    pub(crate) fn master(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&[Line]),
    ) -> Option<Line> {
        let limits = master_limits(game, limits);
        if game.rules().has_gravity() {
            return self.under_gravity(game, 1, &limits, stop).pop();
        }
        self.full_search(game, &limits, stop).choose(progress)
    }

    /// The best `wanted` lines. Chance decides between equal moves.
    fn under_gravity(
        &mut self,
        game: &Game,
        wanted: usize,
        limits: &Limits,
        stop: &Stop,
    ) -> Vec<Line> {
        let mut moves = Vec::from_iter(game.legal_moves());
        moves.shuffle(&mut self.rng);
        let request = gravity::Request { game, moves: &moves, wanted, limits, stop };
        gravity::best_lines(request, &mut self.gravity, &mut |_| ())
    }
}

/// The last move's searcher, and whether it was asked for the learnt evaluation.
#[derive(Default)]
struct KeptSearcher(Option<(bool, Searcher)>);

impl KeptSearcher {
    /// The one that is kept, or a new one if that has the wrong evaluation.
    fn for_game(&mut self, game: &Game, learnt: bool) -> &mut Searcher {
        let learnt = learnt && has_network(game.rules());
        self.0.take_if(|(was_learnt, _)| *was_learnt != learnt);
        let new = || (learnt, Searcher::shipped(learnt));
        &mut self.0.get_or_insert_with(new).1
    }
}

/// The limits, or master's own if they set no bound.
pub(crate) fn master_limits(game: &Game, limits: &Limits) -> Limits {
    match (limits.time, limits.nodes, limits.depth, limits.thread_count()) {
        // With the book, a proof seldom takes a second there, and is always worth the wait.
        (None, None, None, _) if game.rules() == Rules::FOUR_IN_A_ROW => {
            Limits { time: Some(MASTER_PATIENCE), ..*limits }
        }
        (None, None, None, 1) => {
            Limits { nodes: Some(nodes_in_a_second(game)), time: Some(MASTER_PATIENCE), ..*limits }
        }
        (None, None, None, _) => Limits { time: Some(MASTER_TIME), ..*limits },
        _ => *limits,
    }
}

/// Roughly, on one core of a modest machine.
pub(crate) fn nodes_in_a_second(game: &Game) -> u64 {
    if game.rules().has_gravity() {
        return gravity::nodes_in_a_second(game.rules());
    }
    let position = Position::new(game);
    match (position.is_tabulated(), position.free_count() > MOST_SOLVABLE_POINTS) {
        (true, true) => 900_000,
        (true, false) => 500_000,
        (false, _) => 200_000,
    }
}

fn legal_among(game: &Game, points: &[Point]) -> Vec<Point> {
    game.legal_moves().filter(|point| points.contains(point)).collect()
}
