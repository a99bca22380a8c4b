//! The searches behind a review: what the move that was played is worth, and the best other one.

use crate::ai::{Limits, Line, Proof, Score, Stop, Thinker};
use crate::coach::lines::{best, played_out};
use crate::engine::{Game, Move, Outcome, Point};

/// A smaller loss of winning chances is within the noise between two searches.
pub const NOISE: f32 = 0.03;
/// The estimate for a position in which every move that was looked at loses.
const HOPELESS: i32 = -1_000;

/// What a position is worth to the side whose turn it is, and the best play from it.
#[derive(Clone, Debug)]
pub struct Outlook {
    pub score: Score,
    pub moves: Vec<Point>,
}

/// Scores are the mover's.
#[derive(Clone, Debug)]
pub struct Assessment {
    pub turn: Move,
    pub score: Score,
    /// The best play after the move.
    pub sequel: Vec<Point>,
    /// The best move, if it is another and scores more.
    pub better: Option<Outlook>,
    /// Whether the best of the two scores is the proven value of the position.
    pub is_settled: bool,
}

#[derive(Default)]
struct Found {
    /// The played move, if the search knows better than hindsight.
    own: Option<Line>,
    /// The best other move, if one may be better.
    rival: Option<Line>,
    /// Whether the search proved the value of the position.
    is_settled: bool,
}

pub struct Assessor<'a> {
    thinker: Thinker,
    limits: Limits,
    stop: &'a Stop,
}

impl Assessor<'_> {
    pub fn new(limits: Limits, stop: &Stop) -> Assessor<'_> {
        Assessor { thinker: Thinker::new(0), limits, stop }
    }

    /// The outlook of a game's last position.
    pub fn outlook(&mut self, game: &Game) -> Outlook {
        if let Some(line) = best(&mut self.thinker, game, &self.limits, self.stop) {
            return self.played_out(game, &line);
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
        let Found { own, rival, is_settled } = self.search(game, turn, score);
        if let Some(line) = own.filter(|_| !is_proven(score)) {
            let own = self.played_out(game, &line);
            (score, sequel) = (own.score, own.moves.into_iter().skip(1).collect());
        }
        let is_settled = is_settled
            || is_win(score)
            || rival
                .as_ref()
                .map_or(is_proven(score) && game.legal_moves().nth(1).is_none(), |rival| {
                    is_win(rival.score) || (is_proven(rival.score) && is_proven(score))
                });
        let better = rival.filter(|line| line.score.number() > score.number());
        let better = better.map(|line| self.played_out(game, &line));
        Assessment { turn, score, sequel, better, is_settled }
    }

    /// Looks for the best move, and looks again if that seems to beat the `hindsight` of the one played.
    fn search(&mut self, game: &Game, turn: Move, hindsight: Score) -> Found {
        let share = |fifths: u32| Limits {
            time: self.limits.time.map(|it| it * fifths / 5),
            ..self.limits
        };
        let (first_look, second_look) = (share(3), share(2));
        let Some(first) = best(&mut self.thinker, game, &first_look, self.stop) else {
            return Found::default();
        };
        let is_played = |line: &Line| Some(line.point) == turn.point();
        let is_settled = is_proven(first.score);
        let is_in_doubt = first.score.chance() - hindsight.chance() > NOISE;

        if is_played(&first) {
            if is_settled || !is_in_doubt {
                return Found { own: is_settled.then_some(first), rival: None, is_settled };
            }
            // The course of the game has shown the search's own choice to be worse than it thought.
            let lines = self.thinker.analyse(game, 2, &second_look, self.stop, &mut |_| ());
            let (own, others): (Vec<_>, Vec<_>) = lines.into_iter().partition(is_played);
            // Hindsight that is a mere estimate would see as much amiss after any other move.
            let own = own.into_iter().next();
            return Found { own, rival: others.into_iter().next(), is_settled };
        }
        match turn.point().filter(|_| is_in_doubt && !is_proven(hindsight)) {
            None => Found { own: None, rival: Some(first), is_settled },
            // Estimates from different searches differ by chance, so the two moves meet in one.
            Some(point) => {
                let points = if is_settled { &[point][..] } else { &[point, first.point] };
                let lines = self.thinker.analyse_points(game, points, &second_look, self.stop);
                let (own, others): (Vec<_>, Vec<_>) = lines.into_iter().partition(is_played);
                // That the first choice has fallen says nothing of the moves that were left out.
                let again = others.into_iter().find(|it| is_win(it.score) || !is_proven(it.score));
                Found { own: own.into_iter().next(), rival: again.or(Some(first)), is_settled }
            }
        }
    }

    fn played_out(&mut self, game: &Game, line: &Line) -> Outlook {
        Outlook { score: line.score, moves: played_out(&mut self.thinker, game, line, self.stop) }
    }
}

impl Assessment {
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

    /// The reply as it looks once this move is proven to win, if it was judged without that proof.
    pub fn excuse(&self, reply: Assessment) -> Option<Assessment> {
        let Score::Proven(Proof::Win { plies }) = self.score else { return None };
        let lost = Score::Proven(Proof::Loss { plies: plies.saturating_sub(1) });
        let score = if is_proven(reply.score) { reply.score } else { lost };
        (!reply.is_settled).then_some(Assessment { score, better: None, is_settled: true, ..reply })
    }
}

pub fn is_proven(score: Score) -> bool {
    matches!(score, Score::Proven(_))
}

pub fn is_win(score: Score) -> bool {
    matches!(score, Score::Proven(Proof::Win { .. }))
}

/// A position's score as that of the move which led to it.
fn earlier(score: Score) -> Score {
    match score {
        Score::Estimate(estimate) => Score::Estimate(-estimate),
        Score::Proven(Proof::Win { plies }) => Score::Proven(Proof::Loss { plies: plies + 1 }),
        Score::Proven(Proof::Loss { plies }) => Score::Proven(Proof::Win { plies: plies + 1 }),
        Score::Proven(Proof::Draw) => score,
    }
}
