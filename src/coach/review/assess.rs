//! The searches behind a review: what the move that was played is worth, and the best other one.

use std::collections::HashMap;

use super::verdict::{CLEARLY_WORSE, LEAST_SLIP, NOISE, chance};
use crate::ai::tactics::{Attack, forced_win};
use crate::ai::{Limits, Line, Proof, Score, Stop, Thinker};
use crate::coach::explanation::played_out;
use crate::coach::facts::after;
use crate::coach::family;
use crate::coach::lines::{Outlook, best, is_loss, is_win, wins};
use crate::engine::{Game, Move, Outcome, Point};

/// How many better moves may be refuted, one after another, before the position counts as hopeless.
const MOST_REFUTED: usize = 4;
/// The estimate for a position in which every move that was looked at loses.
const HOPELESS: i32 = -1_600;

#[derive(Clone, Debug)]
pub struct Assessment {
    pub turn: Move,
    /// The move's worth to the mover.
    pub score: Score,
    /// The start of the best play after the move.
    pub sequel: Vec<Point>,
    /// The best move, if it is another and scores more.
    pub better: Option<Outlook>,
    /// Whether the value of the position is proven.
    is_settled: bool,
}

#[derive(Default)]
struct Alternatives {
    /// The played move, if the search knows better than hindsight.
    own: Option<Line>,
    /// The best other move, if one may be better.
    rival: Option<Line>,
    /// The value of the position, if the search proved it.
    value: Option<Score>,
}

/// The play to show from a position.
#[derive(Clone)]
pub struct ShownLine {
    pub moves: Vec<Point>,
    /// For a forced win, the winner's moves in it, if it is proven that no defence lasts longer.
    pub length: Option<u32>,
}

pub struct MoveScorer<'a> {
    thinker: Thinker,
    /// The win that is shown after so many moves of the game, so that a position has only one.
    wins: HashMap<usize, ShownLine>,
    /// For one move.
    pub limits: Limits,
    stop: &'a Stop,
}

impl MoveScorer<'_> {
    pub fn new(limits: Limits, stop: &Stop) -> MoveScorer<'_> {
        MoveScorer { thinker: Thinker::new(0), wins: HashMap::new(), limits, stop }
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.is_requested()
    }

    /// The positions visited so far.
    pub fn nodes(&self) -> u64 {
        self.thinker.analysed()
    }

    /// The positions for a search of threats alone, whose positions cost more.
    pub fn glance(&self) -> u64 {
        (self.limits.likely_nodes() / 16).min(10_000)
    }

    /// The playing search prunes some wins by threats away, so those get a search of their own.
    fn best(&mut self, game: &Game, limits: &Limits) -> Option<Line> {
        let line = best(&mut self.thinker, game, limits, self.stop)?;
        let win =
            (!line.score.is_proven()).then(|| forced_win(game, Attack::Threats, self.glance()));
        let Some(moves) = win.flatten() else { return Some(line) };
        let score = Score::Proven(Proof::Win { plies: moves.len() as u32 });
        Some(Line { point: moves[0], score, moves, ..line })
    }

    /// The outlook of a game's last position.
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

    /// Assesses `turn` in `game`, knowing the outlook of the position that it led to.
    pub fn assess(&mut self, game: &Game, turn: Move, next: &Outlook) -> Assessment {
        let (mut score, mut sequel) = (earlier(next.score), next.moves.clone());
        let Alternatives { own, mut rival, mut value } = self.search(game, turn, score);
        if let Some(line) = own.filter(|_| !score.is_proven()) {
            score = line.score;
            if line.moves.len() > 1 || score.is_proven() {
                sequel = line.moves[1..].to_vec();
            }
        }
        // No move is worth more than the position, whatever it is guessed to be worth.
        match (value, score) {
            (Some(lost), Score::Estimate(_)) if is_loss(lost) => {
                (score, sequel) = (lost, Vec::new())
            }
            (Some(Score::Proven(Proof::Draw)), Score::Estimate(1..)) => score = Score::Estimate(0),
            _ => {}
        }
        let is_slip = |rival: &Line| {
            let is_far =
                turn.point().is_some_and(|point| family::of(game.rules()).is_far(game, point));
            chance(rival.score) - chance(score) >= LEAST_SLIP
                || (is_far && rival.score.number() > score.number())
        };
        let is_doubted = rival.as_ref().is_some_and(|it| !it.score.is_proven() && is_slip(it));
        if value.is_none() && (is_doubted || is_loss(score)) {
            rival = self.tested(game, turn, rival.filter(|it| !is_loss(it.score)));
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
        Assessment { turn, score, sequel, better, is_settled }
    }

    /// The best move but `turn` that a search from the opponent's side does not refute, starting
    /// with `favourite`. It is a proven loss only if every one is.
    fn tested(&mut self, game: &Game, turn: Move, mut favourite: Option<Line>) -> Option<Line> {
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
            if round == MOST_REFUTED {
                return Some(Line { score: Score::Estimate(estimate.min(HOPELESS)), ..line });
            }
            let answer = self.outlook(&after(game, line.point)?);
            line.moves = [&[line.point], &answer.moves[..]].concat();
            line.score = match earlier(answer.score) {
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

    /// So many fifths of a move's limits.
    fn share(&self, fifths: u32) -> Limits {
        let nodes = self.limits.nodes.map(|nodes| (nodes / 5).max(1) * u64::from(fifths));
        Limits { time: self.limits.time.map(|time| time * fifths / 5), nodes, ..self.limits }
    }

    /// The `reply` in `game` as it looks now that `previous` has proven the value of that position,
    /// if it was assessed without the proof. `next` is as for [`MoveScorer::assess`].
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
                let (score, sequel) = if reply.score.is_proven() {
                    (reply.score, reply.sequel)
                } else {
                    (lost, Vec::new())
                };
                Some(Assessment { turn: reply.turn, score, sequel, better: None, is_settled: true })
            }
            // The tables now hold most of the proof.
            Score::Proven(_) => Some(self.assess(game, reply.turn, next)),
        }
    }

    /// The whole of the play that `known` starts from `game`, or else the win that has been shown
    /// there already, unless that starts with `unwanted`.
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

    /// In a lost position, the move that played on may have lost sooner than the `proof` allows.
    /// That does not bound the other defences, so they are searched apart.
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

    /// Looks for the best move, and looks again if that seems to beat the `hindsight` of the one played.
    fn search(&mut self, game: &Game, turn: Move, hindsight: Score) -> Alternatives {
        let (first_look, second_look) = (self.share(3), self.share(2));
        let Some(first) = self.best(game, &first_look) else {
            return Alternatives::default();
        };
        let is_played = |line: &Line| Some(line.point) == turn.point();
        let value = Some(first.score).filter(|score| score.is_proven());
        let is_in_doubt = match value {
            Some(value) => !is_loss(value),
            None => {
                chance(first.score) - chance(hindsight) > NOISE
                    || (!is_played(&first)
                        && first.score.number() - hindsight.number() >= CLEARLY_WORSE)
            }
        };

        if is_played(&first) {
            if is_loss(first.score) && hindsight.number() < first.score.number() {
                let rival = self.longest_other_defence(game, &first, &second_look);
                return Alternatives { own: None, rival, value };
            }
            if value.is_some() || !is_in_doubt {
                return Alternatives { own: value.and(Some(first)), rival: None, value };
            }
            // The course of the game has shown the search's own choice to be worse than it thought.
            let lines = self.thinker.analyse(game, 2, &second_look, self.stop, &mut |_| ());
            let value = lines.first().map(|it| it.score).filter(|&it| is_win(it) || is_loss(it));
            let (own, others): (Vec<_>, Vec<_>) = lines.into_iter().partition(is_played);
            // Hindsight that is a mere estimate would see as much amiss after any other move.
            return Alternatives {
                own: own.into_iter().next(),
                rival: others.into_iter().next(),
                value,
            };
        }
        match turn.point().filter(|_| is_in_doubt && !hindsight.is_proven()) {
            None => Alternatives { own: None, rival: Some(first), value },
            // Estimates from different searches differ by chance, so the two moves meet in one.
            Some(point) => {
                let points = if value.is_some() { &[point][..] } else { &[point, first.point] };
                let lines = self.thinker.analyse_among(
                    game,
                    points,
                    2,
                    &second_look,
                    self.stop,
                    &mut |_| (),
                );
                let (own, others): (Vec<_>, Vec<_>) = lines.into_iter().partition(is_played);
                // A first choice that has been refuted is no better move.
                let rival =
                    others.into_iter().next().or(Some(first)).filter(|it| !is_loss(it.score));
                Alternatives { own: own.into_iter().next(), rival, value }
            }
        }
    }
}

impl Assessment {
    /// The score of the position after the move.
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

    /// The outlook of the position before the move.
    pub fn outlook(&self) -> Outlook {
        let own = || {
            let moves = self.turn.point().map(|point| [&[point], &self.sequel[..]].concat());
            Outlook { score: self.score, moves: moves.unwrap_or_default() }
        };
        let best = self.better.clone().unwrap_or_else(own);
        match best.score {
            // That one move draws or loses says nothing of the others.
            Score::Proven(Proof::Draw) if !self.is_settled => {
                Outlook { score: Score::Estimate(0), ..best }
            }
            Score::Proven(Proof::Loss { .. }) if !self.is_settled => {
                Outlook { score: Score::Estimate(HOPELESS), ..best }
            }
            _ => best,
        }
    }
}

/// A position's score as that of the move which led to it.
pub fn earlier(score: Score) -> Score {
    match score {
        Score::Estimate(estimate) => Score::Estimate(-estimate),
        Score::Proven(Proof::Win { plies }) => Score::Proven(Proof::Loss { plies: plies + 1 }),
        Score::Proven(Proof::Loss { plies }) => Score::Proven(Proof::Win { plies: plies + 1 }),
        Score::Proven(Proof::Draw) => score,
    }
}
