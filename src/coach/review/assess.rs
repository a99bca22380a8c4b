//! The searches behind a review, which score the played move and its best alternative.

use std::collections::HashMap;

use super::verdict::{CLEARLY_WORSE, MIN_SLIP_LOSS, NOISE};
use crate::ai::tactics::{Attack, forced_win};
use crate::ai::{Limits, Line, Proof, Score, Stop, Thinker};
use crate::coach::explanation::played_out;
use crate::coach::facts::after;
use crate::coach::family;
use crate::coach::lines::{Outlook, best, is_loss, is_win, node_limits, wins};
use crate::engine::{Game, Move, Outcome, Point};

/// The number of alternatives that may be refuted in a row before the position counts as hopeless.
const MAX_REFUTED: usize = 4;
/// The score estimate for a position in which every move that was searched loses.
const HOPELESS_SCORE: i32 = -1_600;
/// The node limit for the winning chance after a move that is not judged.
const NODES_IF_UNJUDGED: u64 = 10_000;

/// The search results for one played move.
#[derive(Clone, Debug)]
pub struct Assessment {
    /// The move that was played.
    pub turn: Move,
    /// The played move's score for the mover.
    pub score: Score,
    /// The start of the best play after the played move.
    pub continuation: Vec<Point>,
    /// The best move's score and line, if another move scores more than the played move.
    pub better: Option<Outlook>,
    /// Whether the value of the position before the move is proven.
    is_settled: bool,
}

/// What the search of the position before a move found.
#[derive(Default)]
struct Alternatives {
    /// A new score and line for the played move, if they are more reliable than the score derived
    /// from the position after the move.
    own: Option<Line>,
    /// The best other move, if another move may be better than the played move.
    rival: Option<Line>,
    /// The value of the position, if the search proved it.
    value: Option<Score>,
}

/// A line of play to show to the person.
#[derive(Clone)]
pub struct ShownLine {
    pub moves: Vec<Point>,
    /// For a forced win, the number of the winner's moves, if no defence is proven to last longer.
    pub length: Option<u32>,
}

/// Runs the searches for one section of a review, which share a transposition table.
pub struct MoveScorer<'a> {
    thinker: Thinker,
    /// The forced win shown for each position, keyed by the number of moves played. Reusing these
    /// lines makes the review show only one win for a position.
    wins: HashMap<usize, ShownLine>,
    /// The search limits for one move.
    limits: Limits,
    pub stop: &'a Stop,
}

impl MoveScorer<'_> {
    pub fn new(limits: Limits, stop: &Stop) -> MoveScorer<'_> {
        MoveScorer { thinker: Thinker::new(0), wins: HashMap::new(), limits, stop }
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.is_requested()
    }

    /// Returns the node limit for a threat search. It is low, because such nodes cost more.
    pub fn threat_search_nodes(&self) -> u64 {
        (self.limits.likely_nodes() / 16).min(10_000)
    }

    /// Searches for the best line. The main search prunes some wins by threats, so a threat search
    /// follows if the result is unproven. Returns `None` if the game is over.
    fn best(&mut self, game: &Game, limits: &Limits) -> Option<Line> {
        let line = best(&mut self.thinker, game, limits, self.stop)?;
        let win = (!line.score.is_proven())
            .then(|| forced_win(game, Attack::Threats, self.threat_search_nodes()));
        let Some(moves) = win.flatten() else { return Some(line) };
        let score = Score::Proven(Proof::Win { plies: moves.len() as u32 });
        Some(Line { point: moves[0], score, moves, ..line })
    }

    /// Returns the score and the best play of the game's last position, even if the game is over.
    pub fn outlook(&mut self, game: &Game) -> Outlook {
        if let Some(line) = self.best(game, &self.limits.clone()) {
            return line.into();
        }
        let proof = match game.outcome() {
            Outcome::Win { .. } if game.foul().is_some() => Proof::Win { plies: 0 },
            Outcome::Win { .. } => Proof::Loss { plies: 0 },
            Outcome::Draw | Outcome::Continue => Proof::Draw,
        };
        Outlook { score: Score::Proven(proof), moves: Vec::new() }
    }

    /// Works like [`MoveScorer::outlook`], but with the short search that suits an unjudged move.
    pub fn rough_outlook(&mut self, game: &Game) -> Outlook {
        let rough = node_limits(self.limits.likely_nodes().min(NODES_IF_UNJUDGED));
        let usual = std::mem::replace(&mut self.limits, rough);
        let outlook = self.outlook(game);
        self.limits = usual;
        outlook
    }

    /// Scores the move `turn` in `game`, and looks for a better move. `next` is the score and best
    /// play of the position after the move.
    pub fn assess(&mut self, game: &Game, turn: Move, next: &Outlook) -> Assessment {
        let (mut score, mut continuation) = (score_before(next.score), next.moves.clone());
        let Alternatives { own, mut rival, mut value } = self.search(game, turn, score);
        if let Some(line) = own.filter(|_| !score.is_proven()) {
            score = line.score;
            if line.moves.len() > 1 || score.is_proven() {
                continuation = line.moves[1..].to_vec();
            }
        }
        // A move's estimate cannot be better than the proven value of the position.
        match (value, score) {
            (Some(lost), Score::Estimate(_)) if is_loss(lost) => {
                (score, continuation) = (lost, Vec::new())
            }
            (Some(Score::Proven(Proof::Draw)), Score::Estimate(1..)) => score = Score::Estimate(0),
            _ => {}
        }
        let is_slip = |rival: &Line| {
            let is_far =
                turn.point().is_some_and(|point| family::of(game.rules()).is_far(game, point));
            rival.score.human_chance() - score.human_chance() >= MIN_SLIP_LOSS
                || (is_far && rival.score.number() > score.number())
        };
        let is_doubted = rival.as_ref().is_some_and(|it| !it.score.is_proven() && is_slip(it));
        if value.is_none() && (is_doubted || is_loss(score)) {
            rival = self.unrefuted_alternative(game, turn, rival.filter(|it| !is_loss(it.score)));
            if is_loss(score) && rival.as_ref().is_none_or(|it| is_loss(it.score)) {
                value = Some(score);
            }
        }
        let is_settled = value.is_some()
            || is_win(score)
            || match &rival {
                Some(rival) => is_win(rival.score),
                None => score.is_proven() && game.legal_moves().eq(turn.point()),
            };
        let better = rival.filter(|line| line.score.number() > score.number()).map(Outlook::from);
        Assessment { turn, score, continuation, better, is_settled }
    }

    /// Returns the best move other than `turn` that a search from the opponent's side does not
    /// refute, trying `favourite` first. The result is a proven loss only if all those moves lose.
    fn unrefuted_alternative(
        &mut self,
        game: &Game,
        turn: Move,
        mut favourite: Option<Line>,
    ) -> Option<Line> {
        let mut rest = Vec::from_iter(game.legal_moves().filter(|&it| Some(it) != turn.point()));
        let mut refuted: Option<Line> = None;
        for round in 0.. {
            let limits = self.share(2);
            let search = || {
                self.thinker.analyse_among(game, &rest, 1, &limits, self.stop, &mut |_| ()).pop()
            };
            let Some(mut line) = favourite.take().or_else(search) else { break };
            let Score::Estimate(estimate) = line.score else {
                return [Some(line), refuted]
                    .into_iter()
                    .flatten()
                    .max_by_key(|it| it.score.number());
            };
            if round == MAX_REFUTED {
                return Some(Line { score: Score::Estimate(estimate.min(HOPELESS_SCORE)), ..line });
            }
            let answer = self.outlook(&after(game, line.point)?);
            line.moves = [&[line.point], &answer.moves[..]].concat();
            line.score = match score_before(answer.score) {
                Score::Estimate(second) => Score::Estimate(estimate.midpoint(second)),
                proven => proven,
            };
            if !is_loss(line.score) {
                return Some(line);
            }
            rest.retain(|&point| point != line.point);
            refuted = refuted.into_iter().chain([line]).max_by_key(|it| it.score.number());
        }
        refuted
    }

    /// Returns the limits for one move, scaled by `fifths / 5`.
    fn share(&self, fifths: u32) -> Limits {
        let nodes = self.limits.nodes.map(|nodes| (nodes / 5).max(1) * u64::from(fifths));
        Limits { time: self.limits.time.map(|time| time * fifths / 5), nodes, ..self.limits }
    }

    /// Assesses `reply`, the move played in `game`, again now that `previous`, the assessment of
    /// the move before, has proven the value of that position. `next` is the [`Outlook`] after the
    /// reply. Returns `None` if the proof adds nothing.
    pub fn revise(
        &mut self,
        game: &Game,
        previous: &Assessment,
        reply: Assessment,
        next: &Outlook,
    ) -> Option<Assessment> {
        match previous.score {
            _ if reply.is_settled => None,
            Score::Estimate(_) => None,
            Score::Proven(Proof::Win { plies }) => {
                let lost = Score::Proven(Proof::Loss { plies: plies.saturating_sub(1) });
                let (score, continuation) = if reply.score.is_proven() {
                    (reply.score, reply.continuation)
                } else {
                    (lost, Vec::new())
                };
                Some(Assessment {
                    turn: reply.turn,
                    score,
                    continuation,
                    better: None,
                    is_settled: true,
                })
            }
            // The transposition table now holds most of the proof.
            Score::Proven(_) => Some(self.assess(game, reply.turn, next)),
        }
    }

    /// Returns the line to show from `game`, which starts with the moves of `known`. A win that was
    /// already shown in this position is reused, unless that win starts with `unwanted`.
    pub fn shown(&mut self, game: &Game, known: &Outlook, unwanted: Option<Point>) -> ShownLine {
        let at = game.moves().len();
        let earlier = self.wins.get(&at).filter(|it| it.moves.first().copied() != unwanted);
        if let Some(win) = earlier.filter(|_| is_win(known.score)) {
            return win.clone();
        }
        let moves = played_out(&mut self.thinker, game, known, self.stop);
        let Score::Proven(Proof::Win { plies }) = known.score else {
            return ShownLine { moves, length: None };
        };
        // A line that is shorter than the proof's bound may have missed the longest defence.
        let is_longest = moves.len() >= plies as usize && wins(game, &moves);
        let win = ShownLine { length: is_longest.then_some(moves.len().div_ceil(2) as u32), moves };
        if !win.moves.is_empty() {
            self.wins.insert(at, win.clone());
        }
        win
    }

    /// Returns the longest defence other than the first move of `proof`, in a lost position. The
    /// rest of the game may show that this first move loses sooner than `proof` says. That does not
    /// bound the other defences, so they are searched separately.
    fn longest_other_defence(
        &mut self,
        game: &Game,
        proof: &Line,
        limits: &Limits,
    ) -> Option<Line> {
        let others = Vec::from_iter(game.legal_moves().filter(|&point| point != proof.point));
        let line =
            self.thinker.analyse_among(game, &others, 1, limits, self.stop, &mut |_| ()).pop()?;
        let is_tighter = line.score.number() < proof.score.number();
        Some(Line { score: if is_tighter { line.score } else { proof.score }, ..line })
    }

    /// Searches for the best move in `game`. `hindsight` is the played move's score, derived from
    /// the position after that move. If the best move seems to beat it, a second search compares
    /// them.
    fn search(&mut self, game: &Game, turn: Move, hindsight: Score) -> Alternatives {
        let (first_limits, second_limits) = (self.share(3), self.share(2));
        let Some(first) = self.best(game, &first_limits) else {
            return Alternatives::default();
        };
        let is_played = |line: &Line| Some(line.point) == turn.point();
        let value = Some(first.score).filter(|score| score.is_proven());
        let is_in_doubt = match value {
            Some(value) => !is_loss(value),
            None => {
                first.score.human_chance() - hindsight.human_chance() > NOISE
                    || (!is_played(&first)
                        && first.score.number() - hindsight.number() >= CLEARLY_WORSE)
            }
        };

        if is_played(&first) {
            if is_loss(first.score) && hindsight.number() < first.score.number() {
                let rival = self.longest_other_defence(game, &first, &second_limits);
                return Alternatives { own: None, rival, value };
            }
            if value.is_some() || !is_in_doubt {
                return Alternatives { own: value.and(Some(first)), rival: None, value };
            }
            // The rest of the game has shown the search's own choice to be worse than it thought.
            let lines = self.thinker.likely_best(game, 2, &second_limits, self.stop);
            let value = lines.first().map(|it| it.score).filter(|&it| is_win(it) || is_loss(it));
            let (own, others): (Vec<_>, Vec<_>) = lines.into_iter().partition(is_played);
            // Hindsight might lower any other move's estimate just as much, so for a fair
            // comparison both moves get their scores from this search.
            return Alternatives {
                own: own.into_iter().next(),
                rival: others.into_iter().next(),
                value,
            };
        }
        match turn.point().filter(|_| is_in_doubt && !hindsight.is_proven()) {
            None => Alternatives { own: None, rival: Some(first), value },
            // Estimates from different searches differ by chance, so one search scores both moves.
            Some(point) => {
                let points = if value.is_some() { &[point][..] } else { &[point, first.point] };
                let lines = self.thinker.analyse_among(
                    game,
                    points,
                    2,
                    &second_limits,
                    self.stop,
                    &mut |_| (),
                );
                let (own, others): (Vec<_>, Vec<_>) = lines.into_iter().partition(is_played);
                // If the second search refutes the first search's choice, that move is not better.
                let rival =
                    others.into_iter().next().or(Some(first)).filter(|it| !is_loss(it.score));
                Alternatives { own: own.into_iter().next(), rival, value }
            }
        }
    }
}

impl Assessment {
    /// Returns the score of the position after the move, for the opponent.
    pub fn next_score(&self) -> Score {
        match self.score {
            Score::Estimate(estimate) => Score::Estimate(-estimate),
            Score::Proven(Proof::Win { plies }) => {
                Score::Proven(Proof::Loss { plies: plies.saturating_sub(1) })
            }
            Score::Proven(Proof::Loss { plies }) => {
                Score::Proven(Proof::Win { plies: plies.saturating_sub(1) })
            }
            Score::Proven(Proof::Draw) => self.score,
        }
    }

    /// Returns the score and the best play of the position before the move.
    pub fn outlook(&self) -> Outlook {
        let own = || {
            let moves = self.turn.point().map(|point| [&[point], &self.continuation[..]].concat());
            Outlook { score: self.score, moves: moves.unwrap_or_default() }
        };
        let best = self.better.clone().unwrap_or_else(own);
        match best.score {
            // One move's proven draw or loss proves nothing about the other moves.
            Score::Proven(Proof::Draw) if !self.is_settled => {
                Outlook { score: Score::Estimate(0), ..best }
            }
            Score::Proven(Proof::Loss { .. }) if !self.is_settled => {
                Outlook { score: Score::Estimate(HOPELESS_SCORE), ..best }
            }
            _ => best,
        }
    }
}

/// Converts a position's score into the score of the move that led to the position.
pub fn score_before(score: Score) -> Score {
    match score {
        Score::Estimate(estimate) => Score::Estimate(-estimate),
        Score::Proven(Proof::Win { plies }) => Score::Proven(Proof::Loss { plies: plies + 1 }),
        Score::Proven(Proof::Loss { plies }) => Score::Proven(Proof::Win { plies: plies + 1 }),
        Score::Proven(Proof::Draw) => score,
    }
}
