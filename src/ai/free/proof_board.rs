//! The prover's board for free placement.

use rand::{SeedableRng, rngs::SmallRng};

use super::full_search::{FullSearch, MAX_SOLVABLE_POINTS, Tables};
use super::position::{Blocks, Position, Shape, Square, Threats};
use super::search::Request;
use super::threat_search::winning_line;
use crate::ai::attack::Attack;
use crate::ai::budget::Budget;
use crate::ai::family::{Selection, Task};
use crate::ai::prover::board::ProofBoard;
use crate::ai::prover::zone::Zone;
use crate::ai::{Limits, Line, Score, Stop};
use crate::engine::grid::{Cell, DIRECTIONS, Grid};
use crate::engine::{Game, Point};

/// The smallest budget that has a share for the solver, or for the search for a win by threats.
const MIN_NODES_FOR_SLOW_SEARCHES: u64 = 100_000;
/// The maximum nodes of a search for a win by fours or by threats, which bounds its cache.
const MAX_THREAT_NODES: u64 = 1_000_000;
/// With fewer free points than this, a side with fouls might run out of legal moves.
const FEW_FREE_POINTS: usize = 48;

pub struct FreeProofBoard {
    position: Position,
    tables: Tables,
    memory: usize,
}

impl FreeProofBoard {
    pub fn new(game: &Game, memory: usize) -> FreeProofBoard {
        let (position, mut tables) = (Position::new(game), Tables::default());
        tables.get(game.rules(), true).0.reserve_table(memory / 2);
        FreeProofBoard { position, tables, memory }
    }

    /// Runs the alpha-beta search, and on a small board the solver too if the limits are wide.
    fn best_line(&mut self, game: &Game, limits: Limits, stop: &Stop) -> Option<Line> {
        let limits = Limits { threads: Some(1), memory: Some(self.memory), ..limits };
        if self.position.free_count() <= MAX_SOLVABLE_POINTS
            && limits.likely_nodes() >= MIN_NODES_FOR_SLOW_SEARCHES
        {
            let moves = &Vec::from_iter(game.legal_moves());
            let task = Task { game, limits, stop, rng: &mut SmallRng::seed_from_u64(0) };
            let selection = Selection { moves, count: 1, is_ranking: false, known: &[] };
            return FullSearch::new(task, &mut self.tables).analyse(selection, &mut |_| ()).pop();
        }
        let allowed = self.position.legal_moves().collect();
        let request = Request { iterations_after_proof: 1, ..Request::best_of(allowed) };
        let (searcher, _) = self.tables.get(game.rules(), true);
        searcher.search(&Position::new(game), &request, &limits, stop, &mut |_| ()).pop()
    }

    /// Returns the position as a game whose stones are all set-up stones.
    fn game(&self) -> Option<Game> {
        let rules = self.position.rules();
        let stones = Vec::from_iter(rules.points().filter_map(|it| match self.position.cell(it) {
            Cell::Stone(side) => Some((it, side)),
            Cell::Free | Cell::Wall => None,
        }));
        Game::with_setup(rules, &stones, self.position.to_move()).ok()
    }
}

impl ProofBoard for FreeProofBoard {
    fn key(&self) -> u64 {
        self.position.key()
    }

    fn play(&mut self, point: Point) {
        self.position.make(point.into());
    }

    fn undo(&mut self) {
        self.position.unmake();
    }

    fn pass(&mut self) {
        self.position.pass();
    }

    fn has_zones(&self) -> bool {
        true
    }

    fn playable(&self) -> Vec<Point> {
        self.position.free().iter().map(Square::point).collect()
    }

    fn is_playable(&self, point: Point) -> bool {
        self.position.cell(point) == Cell::Free
    }

    fn is_foul(&self, point: Point) -> bool {
        !self.position.is_legal(point.into())
    }

    fn may_become_a_foul(&self, point: Point) -> bool {
        self.position.threats_at(point.into(), self.position.to_move()).has(Threats::MAYBE_FOUL)
    }

    fn is_drawn(&self) -> bool {
        self.position.has_no_legal_move()
    }

    fn winning_point(&self) -> Option<Point> {
        let squares = self.position.squares_with(self.position.to_move(), Threats::WIN);
        squares.iter().next().map(Square::point)
    }

    fn mark_win(&self, zone: &mut Zone, point: Point) {
        zone.lower(point, 1);
        let (position, side) = (&self.position, self.position.to_move());
        let (rules, shapes) = (position.rules(), position.star(point.into(), side).shapes());
        let five = shapes.iter().position(|&shape| shape == Shape::Five);
        let Some(five) = five.filter(|_| !rules.rule().blocked_line_wins(side)) else { return };
        // Under caro the defender stops the line by holding both points beyond its ends.
        let run = position.run(point, DIRECTIONS[five], side);
        let ends = run.ends().map(|end| end.filter(|&it| position.cell(it) != Cell::Wall));
        if let [Some(first), Some(last)] = ends
            && run.len() == rules.win()
        {
            let free = [first, last].into_iter().filter(|&end| self.is_playable(end));
            free.clone().for_each(|end| zone.lower(end, free.clone().count() as u8));
        }
    }

    fn mark_counterplay(&self, zone: &mut Zone, extra: usize) {
        let (position, side) = (&self.position, self.position.to_move());
        if position.rules().rule().restricts(side) && position.free_count() < FEW_FREE_POINTS {
            return zone.cover_board();
        }
        if extra == 1 {
            let fours = position.squares_with(side, Threats::FOUR | Threats::MAYBE_FOUL);
            return fours.iter().for_each(|square| zone.lower(square.point(), 1));
        }
        for square in position.free().iter() {
            let level = match position.star(square, side).shapes().into_iter().max() {
                None | Some(Shape::Dead) => continue,
                Some(Shape::Far) => 5,
                Some(Shape::One | Shape::OpenOne) => 4,
                Some(Shape::Two | Shape::OpenTwo | Shape::WideTwo) => 3,
                Some(Shape::Three | Shape::OpenThree | Shape::WideThree) => 2,
                Some(_) => 1,
            };
            zone.lower(square.point(), level);
        }
    }

    fn evident_move(&self) -> Option<Point> {
        let position = &self.position;
        let square = match position.must_block() {
            Some(Blocks::One(block) | Blocks::TooLate(block)) => Some(block),
            Some(Blocks::Two(_)) => self.tables.searcher()?.winning_move(position),
            None => (position.squares_with(position.to_move(), Threats::UNSTOPPABLE).iter().next())
                .or_else(|| self.tables.searcher()?.winning_move(position)),
        };
        square.map(Square::point).filter(|&it| self.is_playable(it) && !self.is_foul(it))
    }

    fn search(&mut self, budget: &Budget) -> Option<(Point, Score)> {
        let (game, nodes) = (&self.game()?, budget.rest().likely_nodes());
        let by_threats = |attack| {
            budget.lend((nodes / 4).min(MAX_THREAT_NODES), |turn| winning_line(game, attack, turn))
        };
        // A win by fours has the smallest proof, and the alpha-beta search misses the long ones.
        let line = by_threats(Attack::Fours).or_else(|| {
            let limits = budget.portion(0.7, u64::MAX);
            let line = self.best_line(game, limits, budget.stop())?;
            budget.add_nodes(line.nodes);
            let may_be_hidden = !line.score.is_proven() && nodes >= MIN_NODES_FOR_SLOW_SEARCHES;
            may_be_hidden.then(|| by_threats(Attack::Threats)).flatten().or(Some(line))
        })?;
        Some((line.point, line.score))
    }
}
