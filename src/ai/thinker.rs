//! Choosing a move at each level, and analysing a position at full strength.

use std::time::Duration;

use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::eval::{MAX_ESTIMATE, has_network};
use super::full_search::{FullSearch, MOST_SOLVABLE_POINTS};
use super::glance::{Glance, distance, near_a_stone};
use super::gravity;
use super::position::{Position, Square, SquareSet};
use super::search::{Request, Searcher};
use super::skill::{Lookahead, Skill};
use super::solver::Solver;
use super::{Level, Limits, Line, Proof, Score, Stop, Strength};
use crate::engine::grid::{Cell, Grid};
use crate::engine::{Game, Point, Rules};

const MASTER_TIME: Duration = Duration::from_secs(1);
/// On one thread master counts nodes, so that a seed repeats; the clock ends only a search that is far too slow.
const MASTER_PATIENCE: Duration = Duration::from_secs(4);
/// A level with some share of master's nodes may use that share, to this power, of any limit.
const SHARE_OF_A_LIMIT: f64 = 0.75;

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

    /// The move that `level` plays, or `None` if the game is over. `limits` cap the level's own
    /// budget. After `stop` it returns the best move so far.
    pub fn choose(
        &mut self,
        game: &Game,
        level: Level,
        limits: &Limits,
        stop: &Stop,
    ) -> Option<Line> {
        self.choose_as(game, level.into(), limits, stop)
    }

    /// As [`Thinker::choose`], for the levels of the ladder too.
    pub(crate) fn choose_as(
        &mut self,
        game: &Game,
        strength: Strength,
        limits: &Limits,
        stop: &Stop,
    ) -> Option<Line> {
        game.to_move()?;
        let level = match strength {
            Strength::Named(level) => level,
            Strength::Numbered(number) => {
                return self.with_skill(game, Skill::of(number, game.rules()), limits, stop);
            }
        };
        match level {
            Level::Random => game.legal_moves().choose(&mut self.rng).map(unsearched),
            Level::Easy => {
                self.obvious_move(game).or_else(|| self.central_or_near(game).map(unsearched))
            }
            Level::Medium => self.look_ahead(game, Lookahead::MEDIUM, limits, stop),
            Level::Hard => self.look_ahead(game, Lookahead::hard(game.rules()), limits, stop),
            Level::Expert => self.look_ahead(game, Lookahead::expert(game.rules()), limits, stop),
            Level::Master => self.master(game, limits, stop, &mut |_| ()),
        }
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
        let legal: Vec<Point> = game.legal_moves().filter(|point| points.contains(point)).collect();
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

    /// A win at once, or else a block of one.
    fn obvious_move(&mut self, game: &Game) -> Option<Line> {
        let side = game.to_move()?;
        let mut completing = |side| {
            game.legal_moves().filter(|&point| game.would_win(point, side)).choose(&mut self.rng)
        };
        completing(side).map(winning).or_else(|| completing(side.opponent()).map(unsearched))
    }

    fn central_or_near(&mut self, game: &Game) -> Option<Point> {
        let (centre, near) = (game.rules().centre(), near_a_stone(game));
        let moves = game.legal_moves().filter(|point| near.contains(point));
        let centre =
            if game.rules().has_gravity() { Point::clamped(centre.column(), 0) } else { centre };
        if near.contains(&centre) { Some(centre) } else { moves.choose(&mut self.rng) }
    }

    fn with_skill(
        &mut self,
        game: &Game,
        skill: Skill,
        limits: &Limits,
        stop: &Stop,
    ) -> Option<Line> {
        if skill.perfect_share > 0.0 && self.rng.random_bool(skill.perfect_share) {
            return self.master(game, limits, stop, &mut |_| ());
        }
        if !self.rng.random_bool(skill.searched_share) {
            let point = skill.glance.choose(game, &mut self.rng)?;
            let wins = game.would_win(point, game.to_move()?);
            return Some(if wins { winning(point) } else { unsearched(point) });
        }
        // A tight limit would otherwise make the top levels all alike.
        let own = skill.lookahead.nodes as f64;
        let share = (own / nodes_in_a_second(game) as f64).powf(SHARE_OF_A_LIMIT);
        let nodes = own.min(limits.likely_nodes() as f64 * share).ceil() as u64;
        self.look_ahead(game, Lookahead { nodes, ..skill.lookahead }, limits, stop)
    }

    fn look_ahead(
        &mut self,
        game: &Game,
        skill: Lookahead,
        limits: &Limits,
        stop: &Stop,
    ) -> Option<Line> {
        if let Some(line) = self.obvious_move(game) {
            return Some(line);
        }
        let skill = skill.varied(game.moves().len() + game.setup().len());
        let depth = Some(limits.depth.map_or(skill.depth, |depth| depth.min(skill.depth)));
        let nodes = limits.nodes.map_or(skill.nodes, |nodes| nodes.min(skill.nodes));
        let limits = Limits { nodes: Some(nodes), threads: Some(1), ..*limits };
        if game.rules().has_gravity() {
            if self.rng.random_bool(skill.oversight) {
                return Glance::HASTY.choose(game, &mut self.rng).map(unsearched);
            }
            let lines = self.under_gravity(game, skill.lines, &Limits { depth, ..limits }, stop);
            return self.misjudged_best(lines, skill);
        }
        let misread =
            self.rng.random_bool(skill.oversight).then(|| self.overlook_a_stone(game)).flatten();
        let allowed = near_the_play(game);
        let request = Request {
            allowed,
            lines: skill.lines,
            depth,
            seed: self.rng.random(),
            usual_time: None,
        };
        let position = Position::new(misread.as_ref().unwrap_or(game));
        let mut lines = self.searcher.for_game(game, skill.learnt).search(
            &position,
            &request,
            &limits,
            stop,
            &mut |_| (),
        );
        // Far-off moves fill up the list of an empty board, and unsearched ones that of a short search.
        let (near, mut rank) = (position.candidates(), 0..);
        lines.retain(|line| {
            rank.next() == Some(0) || (line.depth > 0 && near.contains(line.point.into()))
        });
        let mut line = self.misjudged_best(lines, skill)?;
        // What holds for a misread board proves nothing about the real one, nor do some moves about all.
        let is_unsure_loss =
            line.score.chance() == 0.0 && allowed.len() < game.legal_moves().count();
        if misread.is_some() || is_unsure_loss {
            line.score = Score::Estimate(line.score.number().clamp(-MAX_ESTIMATE, MAX_ESTIMATE));
            line.moves.truncate(1);
        }
        Some(line)
    }

    fn misjudged_best(&mut self, lines: Vec<Line>, skill: Lookahead) -> Option<Line> {
        lines.into_iter().max_by_key(|line| match line.score {
            Score::Estimate(score) => score + self.rng.random_range(0..=skill.misjudgement),
            Score::Proven(_) => line.score.number(),
        })
    }

    /// The game as seen by someone who takes one of the opponent's last few stones for a mere obstacle.
    fn overlook_a_stone(&mut self, game: &Game) -> Option<Game> {
        let (side, rules) = (game.to_move()?, game.rules());
        let recent: Vec<Point> =
            game.moves().iter().rev().step_by(2).take(3).filter_map(|turn| turn.point()).collect();
        let missed = *recent.choose(&mut self.rng)?;
        let stones: Vec<_> = rules
            .points()
            .filter(|&point| point != missed)
            .filter_map(|point| Some((point, game.stone(point)?)))
            .collect();
        let walls: Vec<_> = rules
            .points()
            .filter(|&point| point == missed || game.cell(point) == Cell::Wall)
            .collect();
        Game::with_walls(rules, &stones, &walls, side).ok().filter(|seen| seen.to_move().is_some())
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

/// The moves that a person would consider: on an open board, those within two points of a stone,
/// or next to one while there are few.
fn near_the_play(game: &Game) -> SquareSet {
    let stones: Vec<Point> =
        game.rules().points().filter(|&point| game.stone(point).is_some()).collect();
    let reach = if stones.len() < 3 { 1 } else { 2 };
    let is_near = |&point: &Point| stones.iter().any(|&stone| distance(point, stone) <= reach);
    let all: SquareSet = game.legal_moves().map(Square::from).collect();
    let near: SquareSet = game.legal_moves().filter(is_near).map(Square::from).collect();
    if near.is_empty() || all.len() <= MOST_SOLVABLE_POINTS { all } else { near }
}

fn unsearched(point: Point) -> Line {
    Line { point, score: Score::Estimate(0), moves: vec![point], depth: 0, nodes: 0 }
}

fn winning(point: Point) -> Line {
    Line { score: Score::Proven(Proof::Win { plies: 1 }), ..unsearched(point) }
}
