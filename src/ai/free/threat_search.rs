//! The threat search, which proves wins by continuous fours (VCF) or by continuous threats (VCT).
//!
//! It deepens one attacking move at a time, so the first win that it finds is the shortest.

use std::collections::HashMap;

use super::eval::Evaluator;
use super::position::{Position, Square, SquareSet, Threats};
use crate::ai::attack::Attack;
use crate::ai::budget::{Budget, NodeCounter};
use crate::ai::{Limits, Line, Proof, Score, Stop};
use crate::engine::{Game, Point};

/// The result of a threat search.
#[derive(Debug, PartialEq, Eq)]
pub enum ThreatSearchResult {
    /// A win was proven. The line is empty unless the caller asked for it.
    Found(Vec<Point>),
    /// Every attack of the given kind was tried to its end, and none wins.
    Exhausted,
    /// No win was found, but one may exist.
    GaveUp,
}

/// Searches for the shortest win by `attack` for the side to move, within `nodes`. The game must
/// have free placement.
///
/// If `wants_line` is set, a win comes with its line against the longest defence. Finding that line
/// may take more than `nodes`.
pub fn search_threats(
    game: &Game,
    attack: Attack,
    nodes: u64,
    stop: &Stop,
    wants_line: bool,
) -> ThreatSearchResult {
    let limited = Budget::new(&Limits { nodes: Some(nodes), ..Limits::default() }, stop);
    let unlimited = Budget::new(&Limits::default(), stop);
    let Some(mut search) = ThreatSearch::new(game, attack, &limited) else {
        return ThreatSearchResult::Exhausted;
    };
    let can_start =
        search.position.must_block().is_some() || !search.attacking_moves(u32::MAX).is_empty();
    let Some((moves, _)) = search.deepen() else {
        // A search with threes skips the attacks that it cannot prove, so its failure is a proof
        // only if no attacking move exists at all.
        let is_complete = !search.meter.is_spent() && (attack == Attack::Fours || !can_start);
        return if is_complete {
            ThreatSearchResult::Exhausted
        } else {
            ThreatSearchResult::GaveUp
        };
    };
    search.meter = unlimited.meter();
    let mut line = Vec::new();
    match !wants_line || search.follow(moves, &mut line).is_some() {
        true => ThreatSearchResult::Found(line),
        false => ThreatSearchResult::GaveUp,
    }
}

/// Returns a proven win by `attack`, if one is found within `budget`. The line's moves end early if
/// the budget runs out.
pub(super) fn winning_line(game: &Game, attack: Attack, budget: &Budget) -> Option<Line> {
    let mut search = ThreatSearch::new(game, attack, budget)?;
    let (needed, first) = search.deepen()?;
    let mut moves = Vec::new();
    search.follow(needed, &mut moves);
    if moves.is_empty() {
        moves.push(first.point());
    }
    let plies = 2 * needed - 1;
    Some(Line {
        point: moves[0],
        score: Score::Proven(Proof::Win { plies }),
        moves,
        depth: plies,
        nodes: 0,
    })
}

/// What an earlier search established about a position with the attacker to move.
#[derive(Clone, Copy)]
enum CachedResult {
    /// `WinsIn(moves, first)`: the attacker wins within `moves` of its own moves, starting on
    /// `first`.
    WinsIn(u32, Square),
    /// `NoWinIn(moves, cut_short)`: the attacker has no win within `moves` of its own moves.
    /// `cut_short` is true if more moves might win.
    NoWinIn(u32, bool),
}

/// The state of one threat search. All lengths count the attacker's moves, the winning stone
/// included.
struct ThreatSearch<'a> {
    position: Position,
    evaluator: Evaluator,
    attack: Attack,
    meter: NodeCounter<'a>,
    cache: HashMap<u64, CachedResult>,
    /// Whether the limit on moves cut off any line in this iteration, so that a deeper one may win.
    cut_short: bool,
}

impl<'a> ThreatSearch<'a> {
    /// Returns `None` if the game is over.
    fn new(game: &Game, attack: Attack, budget: &'a Budget) -> Option<ThreatSearch<'a>> {
        game.to_move()?;
        let (position, evaluator) = (Position::new(game), Evaluator::new(None));
        Some(ThreatSearch {
            position,
            evaluator,
            attack,
            meter: budget.meter(),
            cache: HashMap::new(),
            cut_short: true,
        })
    }

    /// Returns the length of the shortest win and its first move, or `None` if no win is found.
    fn deepen(&mut self) -> Option<(u32, Square)> {
        let mut moves = 0;
        while std::mem::take(&mut self.cut_short) && !self.meter.is_spent() {
            moves += 1;
            if let Some(first) = self.attack(moves) {
                return Some((moves, first));
            }
        }
        None
    }

    /// Makes the move on `square`, runs `visit`, and takes the move back.
    fn after<T>(&mut self, square: Square, visit: impl FnOnce(&mut ThreatSearch) -> T) -> T {
        self.meter.count_node();
        self.position.make(square);
        let result = visit(self);
        self.position.unmake();
        result
    }

    /// Returns a move with which the side to move wins within `moves`, if the search finds one.
    fn attack(&mut self, moves: u32) -> Option<Square> {
        let side = self.position.to_move();
        if let Some(win) = self.position.squares_with(side, Threats::WIN).iter().next() {
            return Some(win);
        }
        match self.cache.get(&self.position.key()) {
            Some(&CachedResult::WinsIn(needed, square)) if needed <= moves => return Some(square),
            Some(&CachedResult::NoWinIn(tried, may_win_deeper))
                if tried >= moves || !may_win_deeper =>
            {
                self.cut_short |= may_win_deeper;
                return None;
            }
            _ => {}
        }
        let tries = self.attacking_moves(moves);
        if moves <= 1 || self.meter.is_spent() {
            self.cut_short |= !tries.is_empty();
            return None;
        }
        let earlier =
            std::mem::replace(&mut self.cut_short, self.attack == Attack::Threats && moves <= 2);
        let win = tries.into_iter().find(|&square| {
            self.position.is_legal(square)
                && self.after(square, |search| search.defence_fails(moves - 1))
        });
        if win.is_none() && self.meter.is_spent() {
            return None;
        }
        let result = win.map_or(CachedResult::NoWinIn(moves, self.cut_short), |square| {
            CachedResult::WinsIn(moves, square)
        });
        self.cache.insert(self.position.key(), result);
        self.cut_short |= earlier;
        win
    }

    /// Returns the attacker's candidate moves when `moves` remain, most promising first.
    fn attacking_moves(&mut self, moves: u32) -> Vec<Square> {
        if let Some(blocks) = self.position.must_block() {
            return blocks.squares().to_vec();
        }
        // A three needs two more moves after it.
        let threes = self.attack == Attack::Threats && moves != 2;
        let kinds = if threes { Threats::FOUR | Threats::OPEN_THREE } else { Threats::FOUR };
        let mut rated = Vec::new();
        self.evaluator.rate(
            &self.position,
            &self.position.squares_with(self.position.to_move(), kinds),
            &mut rated,
        );
        rated.sort_unstable_by(|a, b| b.cmp(a));
        rated.into_iter().map(|rated| rated.square()).collect()
    }

    /// Returns the defender's replies that need a search; any other reply loses within `moves`.
    /// Returns `None` if the attacker has lost the initiative.
    fn replies(&self, moves: u32) -> Option<SquareSet> {
        if self.position.threats_of(self.position.to_move()).has(Threats::WIN)
            || self.position.has_no_legal_move()
        {
            return None;
        }
        if let Some(blocks) = self.position.must_block() {
            return Some(blocks.attempts());
        }
        let defences = self.position.defences().filter(|_| self.attack == Attack::Threats)?;
        (defences.plies / 2 <= moves).then_some(defences.squares)
    }

    /// Returns whether every reply of the defender, who is to move, loses within `moves`.
    fn defence_fails(&mut self, moves: u32) -> bool {
        self.replies(moves).is_some_and(|replies| {
            replies.iter().all(|reply| {
                !self.position.is_legal(reply)
                    || self.after(reply, |search| search.attack(moves).is_some())
            })
        })
    }

    /// Returns the length and the first move of the shortest win within `max_moves`.
    fn shortest(&mut self, max_moves: u32) -> Option<(u32, Square)> {
        (1..=max_moves).find_map(|moves| Some((moves, self.attack(moves)?)))
    }

    /// Appends the win within `moves` to `line`, against the longest defence. Returns `None` if the
    /// budget ends before the winning stone.
    fn follow(&mut self, mut moves: u32, line: &mut Vec<Point>) -> Option<()> {
        loop {
            let (needed, square) = self.shortest(moves)?;
            line.push(square.point());
            if needed == 1 {
                return Some(());
            }
            moves = needed - 1;
            self.position.make(square);
            let mut replies: Vec<Square> = self
                .replies(moves)?
                .iter()
                .filter(|&reply| self.position.is_legal(reply))
                .collect();
            if replies.is_empty() {
                // Every reply loses, so show the legal move that blocks the strongest shape.
                let attacker = self.position.to_move().opponent();
                let strongest = |&reply: &Square| {
                    self.position.star(reply, attacker).shapes().into_iter().max()
                };
                replies.extend(self.position.legal_moves().max_by_key(strongest));
            }
            let reply = replies.into_iter().max_by_key(|&reply| {
                self.after(reply, |search| search.shortest(moves).map(|(needed, _)| needed))
            })?;
            line.push(reply.point());
            self.position.make(reply);
        }
    }
}
