//! The computer player: it chooses moves at every level, and analyses at full strength.

use std::collections::HashMap;
use std::time::Duration;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::budget::Budget;
use super::dispatch::family_of;
use super::family::{Engine, Selection, Task};
use super::glance::near_a_stone;
use super::skill::{Lookahead, Skill};
use super::{Level, Limits, Line, LineRequest, Stop};
use crate::engine::{Game, Placement, Point};

/// Master's time for a move on several threads, when the limits set no bound.
const MASTER_TIME: Duration = Duration::from_secs(1);
/// Master's time limit for a move that should end sooner, at a node limit or with a proof. It only
/// guards against a search that is far too slow.
const MAX_MASTER_TIME: Duration = Duration::from_secs(4);
/// If a level's nodes are a fraction `s` of master's, the level may use the fraction
/// `s.powf(LIMIT_SHARE_EXPONENT)` of the nodes that the caller's limits allow.
const LIMIT_SHARE_EXPONENT: f64 = 0.75;
/// The nodes of the first searches for the moves that keep a position even.
const FIRST_EVEN_NODES: u64 = 100_000;

/// The computer player. Use one `Thinker` for a whole game, since the tables that it fills for one
/// move help with the next.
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
    /// The engine for each kind of placement, created on first use.
    engines: HashMap<Placement, Box<dyn Engine>>,
}

impl Thinker {
    /// Creates a player. With one thread and no time limit, the same seed gives the same moves.
    pub fn new(seed: u64) -> Thinker {
        Thinker { rng: SmallRng::seed_from_u64(seed), engines: HashMap::new() }
    }

    /// Creates a player that uses `searcher` in place of the shipped network and tuning of `rules`.
    #[cfg(feature = "train")]
    pub(crate) fn with_searcher(
        seed: u64,
        rules: crate::engine::Rules,
        searcher: super::search::Searcher,
    ) -> Thinker {
        let engine: Box<dyn Engine> =
            Box::new(super::free::FreeEngine::with_searcher(rules, searcher));
        Thinker { engines: HashMap::from([(Placement::Free, engine)]), ..Thinker::new(seed) }
    }

    /// Returns the move that `level` plays, or `None` if the game is over. `limits` cap the level's
    /// own budget. After `stop` it returns the best move so far.
    pub fn choose(
        &mut self,
        game: &Game,
        level: Level,
        limits: &Limits,
        stop: &Stop,
    ) -> Option<Line> {
        game.to_move()?;
        let (rules, family) = (game.rules(), family_of(game.rules()));
        match level {
            Level::Numbered(number) => {
                self.with_skill(game, family.skill(number, rules), limits, stop)
            }
            Level::Random => game.legal_moves().choose(&mut self.rng).map(Line::unsearched),
            Level::Easy => {
                self.obvious_move(game).or_else(|| self.central_or_near(game).map(Line::unsearched))
            }
            Level::Medium => self.look_ahead(game, Lookahead::MEDIUM, limits, stop),
            Level::Hard => self.look_ahead(game, family.named_levels(rules).hard, limits, stop),
            Level::Expert => self.look_ahead(game, family.named_levels(rules).expert, limits, stop),
            Level::Master => self.master(game, limits, stop, &mut |_| ()),
        }
    }

    /// Returns the best `count` lines at full strength, best first. There are fewer if there are
    /// fewer legal moves, and none if the game is over.
    ///
    /// `progress` receives the best lines so far as the search deepens. Without a limit on time,
    /// nodes or depth, the search can run until `stop`; it ends sooner once every line is proven.
    ///
    /// ```
    /// use inarow::ai::{Limits, Stop, Thinker, Value};
    /// use inarow::engine::{Game, Rules, Side};
    ///
    /// // After a corner opening in tic-tac-toe, only the centre holds the draw.
    /// let mut game = Game::new(Rules::default());
    /// game.play("a1".parse()?)?;
    /// let mut limits = Limits::default();
    /// limits.nodes = Some(1_000_000);
    /// let lines = Thinker::new(1).analyse(&game, 2, &limits, &Stop::default(), &mut |_| ());
    /// assert_eq!(lines[0].point, "b2".parse()?);
    /// assert_eq!(lines[0].score.proven(Side::O), Some(Value::Draw));
    /// assert_eq!(lines[1].score.proven(Side::O), Some(Value::Win(Side::X)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyse(
        &mut self,
        game: &Game,
        count: usize,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&[Line]),
    ) -> Vec<Line> {
        self.analyse_with(game, &LineRequest::best(count), limits, stop, progress)
    }

    /// Works like [`Thinker::analyse`], but can leave moves out, or look for the moves that keep
    /// the position even.
    ///
    /// ```
    /// use inarow::ai::{Limits, LineRequest, Stop, Thinker, Value};
    /// use inarow::engine::{Game, Rules, Side};
    ///
    /// let mut game = Game::new(Rules::default());
    /// game.play("a1".parse()?)?;
    /// let mut request = LineRequest::best(1);
    /// request.excluded.push("b2".parse()?);
    /// let (limits, stop) = (Limits::default(), Stop::default());
    /// let lines = Thinker::new(1).analyse_with(&game, &request, &limits, &stop, &mut |_| ());
    /// assert_eq!(lines[0].score.proven(Side::O), Some(Value::Win(Side::X)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyse_with(
        &mut self,
        game: &Game,
        request: &LineRequest,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&[Line]),
    ) -> Vec<Line> {
        let (moves, LineRequest { count, known, .. }) = (&request.moves(game), request);
        // Each runner-up gets a score as accurate as the best move's, which costs about a ply.
        let selection = Selection { moves, count: *count, is_ranking: *count != 1, known };
        let mut search = |limits: &Limits| match request.keep_even {
            true => self.evenest_lines(game, selection, limits, stop, progress),
            false => self.best_lines(game, selection, limits, stop, progress),
        };
        let lines = search(limits);
        // Limits so tight that some move was not searched would leave it without a real score.
        let is_unsearched = |line: &Line| line.depth == 0 && !line.score.is_proven();
        if selection.is_ranking && lines.iter().any(is_unsearched) && !stop.is_requested() {
            return search(&Limits { time: None, nodes: None, depth: Some(1), ..*limits });
        }
        lines
    }

    /// Works like [`Thinker::analyse_among`] on all legal moves.
    pub(crate) fn likely_best(
        &mut self,
        game: &Game,
        count: usize,
        limits: &Limits,
        stop: &Stop,
    ) -> Vec<Line> {
        self.analyse_among(
            game,
            &Vec::from_iter(game.legal_moves()),
            count,
            limits,
            stop,
            &mut |_| (),
        )
    }

    /// Returns the best `count` lines among the legal moves in `points`. It is quicker than
    /// [`Thinker::analyse`], but may overlook a runner-up.
    pub(crate) fn analyse_among(
        &mut self,
        game: &Game,
        points: &[Point],
        count: usize,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&[Line]),
    ) -> Vec<Line> {
        let selection = Selection { moves: points, count, is_ranking: false, known: &[] };
        self.best_lines(game, selection, limits, stop, progress)
    }

    /// Returns master's move, or `None` if the game is over. With free placement, `progress`
    /// receives the best line of each finished depth.
    pub(crate) fn master(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&[Line]),
    ) -> Option<Line> {
        let (engine, task) = self.prepare(game, master_limits(game, limits), stop);
        engine.best_move(task, progress)
    }

    /// Discards every table, so that the next search starts afresh.
    pub(crate) fn forget(&mut self) {
        *self = Thinker::new(self.rng.random());
    }

    /// Returns the engine of the game's family, and a task for that engine.
    fn prepare<'a>(
        &'a mut self,
        game: &'a Game,
        limits: Limits,
        stop: &'a Stop,
    ) -> (&'a mut dyn Engine, Task<'a>) {
        let rules = game.rules();
        let engine =
            self.engines.entry(rules.placement()).or_insert_with(|| family_of(rules).new_engine());
        (engine.as_mut(), Task { game, limits, stop, rng: &mut self.rng })
    }

    /// Analyses the moves of `selection`, after dropping the illegal ones.
    fn best_lines(
        &mut self,
        game: &Game,
        selection: Selection,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&[Line]),
    ) -> Vec<Line> {
        let legal = Vec::from_iter(game.legal_moves().filter(|it| selection.moves.contains(it)));
        let selection =
            Selection { moves: &legal, count: selection.count.min(legal.len()), ..selection };
        let (engine, task) = self.prepare(game, *limits, stop);
        engine.analyse(task, selection, progress)
    }

    /// Returns the lines whose scores are nearest to even. Each round searches every move briefly,
    /// and then the most even ones as long again.
    fn evenest_lines(
        &mut self,
        game: &Game,
        selection: Selection,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&[Line]),
    ) -> Vec<Line> {
        let budget = Budget::new(limits, stop);
        let (mut evenest, mut nodes) = (Vec::new(), FIRST_EVEN_NODES);
        loop {
            let mut rank = |moves: &[Point], count| {
                let all = Selection { moves, count: moves.len(), is_ranking: true, ..selection };
                let mut lines =
                    self.best_lines(game, all, &budget.portion(0.5, nodes), stop, &mut |_| ());
                budget.add_nodes(lines.first().map_or(0, |line| line.nodes));
                let is_exact = lines.iter().all(|line| line.score.is_proven());
                lines.sort_by_key(|line| (line.depth == 0 && !is_exact, line.score.number().abs()));
                lines.truncate(count);
                (lines, is_exact)
            };
            let (likely, is_exact) =
                rank(selection.moves, 2 * selection.count.min(selection.moves.len()) + 4);
            let (lines, _) =
                rank(&Vec::from_iter(likely.iter().map(|it| it.point)), selection.count);
            // A round that the limits cut short is shallower than the one before.
            let depth = |lines: &[Line]| lines.iter().map(|line| line.depth).min();
            let is_deeper = is_exact || depth(&lines) >= depth(&evenest);
            if is_deeper {
                evenest = lines;
                evenest.iter_mut().for_each(|line| line.nodes = budget.nodes());
                progress(&evenest);
            }
            let is_last = budget.rest().likely_nodes() < nodes || limits.depth.is_some();
            if is_exact || is_last || budget.is_spent() {
                return evenest;
            }
            nodes = nodes.saturating_mul(2);
        }
    }

    /// Returns an immediate win, or else a block of the opponent's immediate win, if either exists.
    fn obvious_move(&mut self, game: &Game) -> Option<Line> {
        let side = game.to_move()?;
        let completing = |side| game.legal_moves().filter(move |&it| game.would_win(it, side));
        if let Some(win) = completing(side).choose(&mut self.rng) {
            return Some(Line::winning(win));
        }
        let mut tries = Vec::from_iter(completing(side.opponent()));
        if tries.len() > 1 {
            // Under caro, one of two winning points may stop both.
            let blocks = game.blocks();
            tries.retain(|it| blocks.is_empty() || blocks.contains(it));
        }
        tries.into_iter().choose(&mut self.rng).map(Line::unsearched)
    }

    /// Returns the natural first point if it is free and near the stones, and else a random point
    /// near the stones.
    fn central_or_near(&mut self, game: &Game) -> Option<Point> {
        let geometry = family_of(game.rules()).geometry(game.rules());
        let (centre, near) = (geometry.first_point, near_a_stone(game, geometry));
        let moves = game.legal_moves().filter(|point| near.contains(point));
        if near.contains(&centre) { Some(centre) } else { moves.choose(&mut self.rng) }
    }

    /// Returns the move of a numbered level. Chance decides whether the level plays this move as
    /// master, by a short search or without a search.
    fn with_skill(
        &mut self,
        game: &Game,
        skill: Skill,
        limits: &Limits,
        stop: &Stop,
    ) -> Option<Line> {
        if skill.master_share > 0.0 && self.rng.random_bool(skill.master_share) {
            return self.master(game, limits, stop, &mut |_| ());
        }
        if !self.rng.random_bool(skill.searched_share) {
            let geometry = family_of(game.rules()).geometry(game.rules());
            let point = skill.glance.choose(game, geometry, &mut self.rng)?;
            let wins = game.would_win(point, game.to_move()?);
            return Some(if wins { Line::winning(point) } else { Line::unsearched(point) });
        }
        // Each level gets only a share of a tight limit, or the top levels would all play alike.
        let own = skill.lookahead.nodes as f64;
        let share = (own / nodes_in_a_second(game) as f64).powf(LIMIT_SHARE_EXPONENT);
        let nodes = own.min(limits.likely_nodes() as f64 * share).ceil() as u64;
        self.look_ahead(game, Lookahead { nodes, ..skill.lookahead }, limits, stop)
    }

    /// Returns an immediate win or a forced block if there is one, and else the result of a short
    /// search on one thread.
    fn look_ahead(
        &mut self,
        game: &Game,
        lookahead: Lookahead,
        limits: &Limits,
        stop: &Stop,
    ) -> Option<Line> {
        if let Some(line) = self.obvious_move(game) {
            return Some(line);
        }
        let lookahead = lookahead.varied(game.moves().len() + game.setup().len());
        let limits = Limits {
            depth: Some(limits.depth.map_or(lookahead.depth, |depth| depth.min(lookahead.depth))),
            nodes: Some(limits.nodes.map_or(lookahead.nodes, |nodes| nodes.min(lookahead.nodes))),
            threads: Some(1),
            ..*limits
        };
        let (engine, task) = self.prepare(game, limits, stop);
        engine.handicapped_move(task, lookahead)
    }
}

/// Returns `limits`, with master's own budget added if they bound neither time, nodes nor depth.
pub(crate) fn master_limits(game: &Game, limits: &Limits) -> Limits {
    match (limits.time, limits.nodes, limits.depth, limits.thread_count()) {
        // With the book, a proof seldom takes a second, and is always worth the wait.
        (None, None, None, _) if family_of(game.rules()).has_solving_book(game.rules()) => {
            Limits { time: Some(MAX_MASTER_TIME), ..*limits }
        }
        // On one thread master stops at a node limit instead of a time, so that a seed gives the
        // same moves every time.
        (None, None, None, 1) => {
            Limits { nodes: Some(nodes_in_a_second(game)), time: Some(MAX_MASTER_TIME), ..*limits }
        }
        (None, None, None, _) => Limits { time: Some(MASTER_TIME), ..*limits },
        _ => *limits,
    }
}

/// Returns roughly how many positions of `game` one core of a modest machine searches a second.
pub(crate) fn nodes_in_a_second(game: &Game) -> u64 {
    family_of(game.rules()).nodes_in_a_second(game)
}
