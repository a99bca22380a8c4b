//! The move of each level, and how those below master fall short.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::{Thinker, nodes_in_a_second};
use crate::ai::eval::MAX_ESTIMATE;
use crate::ai::glance::{Glance, near_a_stone};
use crate::ai::position::{Position, Square, SquareSet};
use crate::ai::search::Request;
use crate::ai::skill::{Lookahead, Skill};
use crate::ai::{Level, Limits, Line, MOST_SOLVABLE_POINTS, Proof, Score, Stop};
use crate::engine::grid::{Cell, Grid};
use crate::engine::{Game, Point};

/// A level with some share of master's nodes may use that share, to this power, of any limit.
const SHARE_OF_A_LIMIT: f64 = 0.75;

impl Thinker {
    /// The move that `level` plays, or `None` if the game is over. `limits` cap the level's own
    /// budget. After `stop` it returns the best move so far.
    pub fn choose(
        &mut self,
        game: &Game,
        level: Level,
        limits: &Limits,
        stop: &Stop,
    ) -> Option<Line> {
        game.to_move()?;
        match level {
            Level::Numbered(number) => {
                self.with_skill(game, Skill::of(number, game.rules()), limits, stop)
            }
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
        lookahead: Lookahead,
        limits: &Limits,
        stop: &Stop,
    ) -> Option<Line> {
        if let Some(line) = self.obvious_move(game) {
            return Some(line);
        }
        let lookahead = lookahead.varied(game.moves().len() + game.setup().len());
        let depth = Some(limits.depth.map_or(lookahead.depth, |depth| depth.min(lookahead.depth)));
        let nodes = limits.nodes.map_or(lookahead.nodes, |nodes| nodes.min(lookahead.nodes));
        let limits = Limits { nodes: Some(nodes), threads: Some(1), ..*limits };
        if game.rules().has_gravity() {
            if self.rng.random_bool(lookahead.oversight) {
                return Glance::HASTY.choose(game, &mut self.rng).map(unsearched);
            }
            let lines =
                self.under_gravity(game, lookahead.lines, &Limits { depth, ..limits }, stop);
            return self.misjudged_best(lines, lookahead);
        }
        let misread = self
            .rng
            .random_bool(lookahead.oversight)
            .then(|| self.overlook_a_stone(game))
            .flatten();
        let allowed = near_the_play(game);
        let request = Request {
            allowed,
            lines: lookahead.lines,
            is_wide: false,
            depth,
            seed: self.rng.random(),
            usual_time: None,
        };
        let position = Position::new(misread.as_ref().unwrap_or(game));
        let mut lines = self.searcher.for_game(game, lookahead.learnt).search(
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
        let mut line = self.misjudged_best(lines, lookahead)?;
        // What holds for a misread board proves nothing about the real one, nor do some moves about all.
        let is_unsure_loss =
            line.score.chance() == 0.0 && allowed.len() < game.legal_moves().count();
        if misread.is_some() || is_unsure_loss {
            line.score = Score::Estimate(line.score.number().clamp(-MAX_ESTIMATE, MAX_ESTIMATE));
            line.moves.truncate(1);
        }
        Some(line)
    }

    fn misjudged_best(&mut self, lines: Vec<Line>, lookahead: Lookahead) -> Option<Line> {
        lines.into_iter().max_by_key(|line| match line.score {
            Score::Estimate(score) => score + self.rng.random_range(0..=lookahead.misjudgement),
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

/// The moves that a person would consider: on an open board, those within two points of a stone,
/// or next to one while there are few.
fn near_the_play(game: &Game) -> SquareSet {
    let stones = Vec::from_iter(game.occupied());
    let reach = if stones.len() < 3 { 1 } else { 2 };
    let is_near = |&point: &Point| stones.iter().any(|&stone| point.distance(stone) <= reach);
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
