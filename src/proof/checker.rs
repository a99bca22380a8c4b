//! Checks that a strategy wins against every defence. It does not search.

use std::collections::HashMap;

use super::strategy::{Step, StepId, Strategy};
use super::windows::Windows;
use super::zone::Zone;
use crate::engine::grid::{Cell, DIRECTIONS, Grid};
use crate::engine::{Fouls, Game, IllegalMove, Move, Placement, Point, Side, WinningLine, fouls};

/// A position is remembered if its check took at least this many positions.
const MIN_WORK_TO_REMEMBER: u64 = 24;
/// The approximate limit on the bytes for remembered positions. They are dropped when it is
/// reached.
const MAX_REMEMBERED_BYTES: usize = 1 << 30;
/// The approximate bytes of a remembered position, without its zone.
const BYTES_PER_ENTRY: usize = 160;
/// The number of positions between two calls of the progress function.
const PROGRESS_INTERVAL: u64 = 1 << 14;

/// A line of play in which a strategy does not win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// The moves from the proof's position.
    pub line: Vec<Move>,
    pub kind: FlawKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlawKind {
    /// The strategy has no move for the attacker.
    Unanswered,
    /// The strategy's next move is illegal.
    Illegal(Point),
    /// The strategy starts with a move, but it is the defender's turn.
    OutOfTurn,
    /// The game is drawn, or the defender has won.
    NotWon,
    /// The caller stopped the check, so nothing is known.
    Interrupted,
}

/// Checks a strategy, and returns the number of positions that the check played through.
/// `progress` receives that number now and then, and returns false to stop.
pub fn check(strategy: &Strategy, progress: &mut dyn FnMut(u64) -> bool) -> Result<u64, Flaw> {
    let (game, first) = (&strategy.game, strategy.first_step());
    let points = game.rules().width() * game.rules().height();
    let mut checker = Checker {
        strategy,
        game: game.clone(),
        windows: Windows::of(game),
        // The numbers are new in every run, so no file can be built to make two hashes collide.
        stone_hashes: Vec::from_iter((0..points).map(|_| rand::random())),
        hash: 0,
        passes: 0,
        positions: 1,
        remembered: HashMap::new(),
        remembered_bytes: 0,
        progress,
    };
    let result = match (game.to_move(), strategy.step(first).point) {
        _ if game.outcome().winner() == Some(strategy.attacker) => return Ok(1),
        (Some(side), _) if side == strategy.attacker => checker.attack(Some(first)),
        (Some(_), Some(_)) => Err(FlawKind::OutOfTurn),
        _ => checker.defend(strategy.step(first)),
    };
    // A failure takes no move back, so the game still has the line that failed.
    let line = checker.game.moves()[game.moves().len()..].to_vec();
    result.map(|_| checker.positions).map_err(|kind| Flaw { line, kind })
}

struct Checker<'a> {
    strategy: &'a Strategy,
    game: Game,
    windows: Windows,
    stone_hashes: Vec<[u128; 2]>,
    /// The Zobrist hash of the stones that were played from the proof's position.
    hash: u128,
    /// The defender's passes in the current line. Each stands for an extra stone; see [`Zone`].
    passes: usize,
    positions: u64,
    /// The zones of positions, with the attacker to move, in which a step is known to win.
    remembered: HashMap<(u128, StepId), Zone>,
    remembered_bytes: usize,
    progress: &'a mut dyn FnMut(u64) -> bool,
}

impl Checker<'_> {
    /// Checks that the attacker, who is to move, wins at once or by the step `id`.
    fn attack(&mut self, id: Option<StepId>) -> Result<Zone, FlawKind> {
        let attacker = self.game.to_move().ok_or(FlawKind::NotWon)?;
        if let Some(point) = self.winning_point(attacker) {
            return Ok(self.zone_of_win(point, attacker));
        }
        let id = id.ok_or(FlawKind::Unanswered)?;
        if let Some(zone) = self.remembered.get(&(self.hash, id)) {
            return Ok(zone.clone());
        }
        let (step, before) = (self.strategy.step(id), self.positions);
        let point = step.point.ok_or(FlawKind::Unanswered)?;
        self.game.check(point).map_err(|_| FlawKind::Illegal(point))?;
        let mut zone = self.after(Move::Place(point), |checker| checker.defend(step))?;
        zone.mark(point, 1);
        let rule = self.game.rules().rule();
        if self.passes > 0 && fouls::may_become_a_foul(&self.game, rule, attacker, point) {
            zone.mark_all();
        }
        if self.positions - before >= MIN_WORK_TO_REMEMBER {
            self.remember(id, &zone);
        }
        Ok(zone)
    }

    /// Checks that `step` answers every move of the defender, who is to move.
    fn defend(&mut self, step: &Step) -> Result<Zone, FlawKind> {
        let (rules, defender) = (self.game.rules(), self.game.to_move().ok_or(FlawKind::NotWon)?);
        if let Some(point) = self.winning_point(defender) {
            return self.after(Move::Place(point), |_| Err(FlawKind::NotWon));
        }
        // Extra stones matter in a window if they let the defender's next move fill it.
        let mut zone = Zone::new(rules, self.passes);
        if self.passes > 0 {
            let mark = |point, missing: usize| zone.mark(point, missing.max(2) - 1);
            self.windows.each_open(defender, self.passes + 1, mark);
            if self.may_run_out_of_moves() {
                zone.mark_all();
            }
        }
        let answers_a_pass = match rules.placement() {
            Placement::Gravity => false,
            Placement::Free => {
                step.otherwise.is_some()
                    || rules.rule().description().allows_passing
                    || self.winning_point(defender.opponent()).is_some()
            }
        };
        let others = if answers_a_pass {
            self.passes += 1;
            let after_pass = self.after(Move::Pass, |checker| checker.attack(step.otherwise))?;
            self.passes -= 1;
            zone.add_after_pass(&after_pass);
            Vec::from_iter(after_pass.relevant_points())
        } else {
            Vec::from_iter(rules.points())
        };
        let listed = step.answers.iter().map(|&(point, id)| (point, Some(id)));
        let others = others.into_iter().filter(|&point| step.listed(point).is_none());
        for (point, id) in listed.chain(others.map(|point| (point, step.otherwise))) {
            match self.game.check(point) {
                Ok(()) => zone.add(&self.after(Move::Place(point), |checker| checker.attack(id))?),
                // An extra stone can make a forbidden point legal.
                Err(IllegalMove::Forbidden(..)) => zone.mark_all(),
                Err(_) => {}
            }
        }
        Ok(zone)
    }

    /// Plays a legal move and runs `check`. If the check succeeds, the move is taken back.
    fn after(
        &mut self,
        turn: Move,
        check: impl FnOnce(&mut Self) -> Result<Zone, FlawKind>,
    ) -> Result<Zone, FlawKind> {
        self.positions += 1;
        if self.positions.is_multiple_of(PROGRESS_INTERVAL) && !(self.progress)(self.positions) {
            return Err(FlawKind::Interrupted);
        }
        let side = self.game.turn();
        self.game.apply(turn).map_err(|_| FlawKind::NotWon)?;
        self.count(turn, side, 1);
        let zone = check(self)?;
        self.count(turn, side, -1);
        self.game.undo();
        Ok(zone)
    }

    fn count(&mut self, turn: Move, side: Side, change: i8) {
        let Move::Place(point) = turn else { return };
        self.windows.count(point, side, change);
        let index = point.row() * self.game.rules().width() + point.column();
        self.hash ^= self.stone_hashes[index][side.index()];
    }

    /// Returns a point on which `side` would complete a winning line.
    fn winning_point(&self, side: Side) -> Option<Point> {
        let mut found = None;
        self.windows.each_open(side, 1, |point, _| {
            found = found.or_else(|| self.game.would_win(point, side).then_some(point));
        });
        found
    }

    /// Returns the zone in which extra stones could stop `attacker` from winning on `point`.
    fn zone_of_win(&self, point: Point, attacker: Side) -> Zone {
        let rules = self.game.rules();
        let mut zone = Zone::new(rules, self.passes);
        zone.mark(point, 1);
        match rules.rule().winning_line(attacker) {
            // Only a stone on the point itself stops the line.
            WinningLine::AtLeastK | WinningLine::ExactlyK => {}
            // Stones on all the free points just beyond a line of k stop it too.
            WinningLine::UnblockedK | WinningLine::UnblockedKOrLonger => {
                let runs = DIRECTIONS.map(|direction| self.game.run(point, direction, attacker));
                for run in runs.into_iter().filter(|run| run.len() == rules.win()) {
                    let is_free = |end: &Point| self.game.cell(*end) == Cell::Free;
                    let free = run.ends().into_iter().flatten().filter(is_free);
                    free.clone().for_each(|end| zone.mark(end, free.clone().count()));
                }
            }
        }
        zone
    }

    /// Returns whether extra stones could leave the defender no legal move, which is a draw.
    fn may_run_out_of_moves(&self) -> bool {
        let (rules, defender) = (self.game.rules(), self.game.turn());
        match rules.rule().fouls(defender) {
            // The point of the attacker's next move is in the zone, so it stays free.
            Fouls::None => false,
            // A foul needs a stone within two steps. These points are five apart, so an extra stone
            // spoils at most one of them.
            Fouls::Renju | Fouls::DoubleThree => {
                let lattice = |length| (0..length).step_by(5);
                let points = lattice(rules.width()).flat_map(|column| {
                    lattice(rules.height()).map(move |row| Point::clamped(column, row))
                });
                let is_safe = |&point: &Point| {
                    let steps = (-2..=2).flat_map(|across| (-2..=2).map(move |up| (across, up)));
                    let mut near = steps.filter_map(|step| point.step(step, 1));
                    self.game.stone(point).is_none()
                        && near.all(|it| self.game.stone(it) != Some(defender))
                };
                points.filter(is_safe).nth(self.passes).is_none()
            }
        }
    }

    fn remember(&mut self, id: StepId, zone: &Zone) {
        if self.remembered_bytes > MAX_REMEMBERED_BYTES {
            (self.remembered, self.remembered_bytes) = Default::default();
        }
        self.remembered_bytes += BYTES_PER_ENTRY + zone.bytes();
        self.remembered.insert((self.hash, id), zone.clone());
    }
}
