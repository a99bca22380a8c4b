//! The search for wins made of nothing but threats.

use std::collections::HashMap;

use super::eval::Evaluator;
use super::position::{Position, Square, SquareSet, Threats};
use crate::ai::attack::Attack;
use crate::ai::budget::{Budget, Meter};
use crate::ai::{Limits, Line, Proof, Score, Stop};
use crate::engine::{Game, Point};

/// What a search for a win came to.
#[derive(Debug, PartialEq, Eq)]
pub enum Hunt {
    /// With its line, if that was wanted.
    Found(Vec<Point>),
    /// Every attack of that kind was tried to its end.
    Exhausted,
    GaveUp,
}

/// As [`forced_win`], but it tells a proof that there is none from a failure. Not for gravity.
pub fn hunt(game: &Game, attack: Attack, nodes: u64, stop: &Stop, wants_line: bool) -> Hunt {
    let limited = Budget::new(&Limits { nodes: Some(nodes), ..Limits::default() }, stop);
    let unlimited = Budget::new(&Limits::default(), stop);
    let Some(mut search) = ThreatSearch::new(game, attack, &limited) else {
        return Hunt::Exhausted;
    };
    let can_start =
        search.position.must_block().is_some() || !search.attacking_moves(u32::MAX).is_empty();
    let Some((moves, _)) = search.deepen() else {
        // Among threes the search leaves out attacks that it could not prove.
        let is_whole = !search.meter.is_spent() && (attack == Attack::Fours || !can_start);
        return if is_whole { Hunt::Exhausted } else { Hunt::GaveUp };
    };
    search.meter = unlimited.meter();
    let mut line = Vec::new();
    match !wants_line || search.follow(moves, &mut line).is_some() {
        true => Hunt::Found(line),
        false => Hunt::GaveUp,
    }
}

/// A win within a budget; the line is as long as the budget left time for.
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

#[derive(Clone, Copy)]
enum Known {
    WinsIn(u32, Square),
    /// No win in this many moves; `true` if more moves might find one.
    NoWinIn(u32, bool),
}

/// Lengths count the attacker's moves, the winning stone included.
struct ThreatSearch<'a> {
    position: Position,
    evaluator: Evaluator,
    attack: Attack,
    meter: Meter<'a>,
    known: HashMap<u64, Known>,
    /// Whether the limit on moves hid anything in this iteration.
    cut_short: bool,
}

impl<'a> ThreatSearch<'a> {
    fn new(game: &Game, attack: Attack, budget: &'a Budget) -> Option<ThreatSearch<'a>> {
        game.to_move()?;
        let (position, evaluator) = (Position::new(game), Evaluator::new(None));
        Some(ThreatSearch {
            position,
            evaluator,
            attack,
            meter: budget.meter(),
            known: HashMap::new(),
            cut_short: true,
        })
    }

    /// The length of the shortest win, and its first move.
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

    fn after<T>(&mut self, square: Square, look: impl FnOnce(&mut ThreatSearch) -> T) -> T {
        self.meter.count_node();
        self.position.make(square);
        let seen = look(self);
        self.position.unmake();
        seen
    }

    /// A move that wins within `moves`.
    fn attack(&mut self, moves: u32) -> Option<Square> {
        let side = self.position.to_move();
        if let Some(win) = self.position.squares_with(side, Threats::WIN).iter().next() {
            return Some(win);
        }
        match self.known.get(&self.position.key()) {
            Some(&Known::WinsIn(needed, square)) if needed <= moves => return Some(square),
            Some(&Known::NoWinIn(tried, hopeful)) if tried >= moves || !hopeful => {
                self.cut_short |= hopeful;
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
        let known = win
            .map_or(Known::NoWinIn(moves, self.cut_short), |square| Known::WinsIn(moves, square));
        self.known.insert(self.position.key(), known);
        self.cut_short |= earlier;
        win
    }

    fn attacking_moves(&mut self, moves: u32) -> Vec<Square> {
        if let Some((block, more)) = self.position.must_block() {
            return if more { Vec::new() } else { vec![block] };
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

    /// The defender's sensible replies, if the attacker has kept the initiative. Any other reply
    /// loses within `moves`.
    fn replies(&self, moves: u32) -> Option<SquareSet> {
        if self.position.threats_of(self.position.to_move()).has(Threats::WIN)
            || self.position.is_exhausted()
        {
            return None;
        }
        if let Some((block, _)) = self.position.must_block() {
            return Some([block].into_iter().collect());
        }
        let defences = self.position.defences().filter(|_| self.attack == Attack::Threats)?;
        (defences.plies / 2 <= moves).then_some(defences.squares)
    }

    fn defence_fails(&mut self, moves: u32) -> bool {
        self.replies(moves).is_some_and(|replies| {
            replies.iter().all(|reply| {
                !self.position.is_legal(reply)
                    || self.after(reply, |search| search.attack(moves).is_some())
            })
        })
    }

    fn shortest(&mut self, most: u32) -> Option<(u32, Square)> {
        (1..=most).find_map(|moves| Some((moves, self.attack(moves)?)))
    }

    /// Adds the play to `line`, as far as the budget goes.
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
                // Nothing holds, so the defender gets in the way where it may.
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
