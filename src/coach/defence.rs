//! Whether a defence holds. Nothing proves that it does, so the search for a forced win against it
//! goes well beyond that of the default `best`, which has every core for a second.

use super::facts::after;
use super::lines::{best, is_loss, is_win};
use crate::ai::{Limits, Line, Stop, Thinker, nodes_in_a_second};
use crate::engine::{Game, Point};

/// Times are the seconds of a modest machine, counted in positions so that a busy machine searches
/// no less. Most defences that fail do so within these short searches.
const FIRST_LOOKS: [f64; 2] = [0.02, 0.25];
/// A defence that leaves the attacker ahead gets all of this time, and the others share it.
const SECONDS_TO_TEST: f64 = 2.5;
const AHEAD: f32 = 0.5;
/// In a study where no defence holds, those that leave the attacker such chances share this time too.
const SECONDS_FOR_DOUBTS: f64 = 12.0;
const DOUBTFUL: f32 = 0.85;
/// How many moves may fail, one after another, before a position counts as lost.
const MOST_FAILED: usize = 6;
/// How many moves are tried against a threat that is too deep to try them all.
const LIKELY_DEFENCES: usize = 3;

/// A defence, and the attacker's best answer to it unless it ends the game.
pub struct Defence {
    pub point: Point,
    answer: Option<Line>,
}

impl Defence {
    /// The forced win against it, if one was found.
    pub fn refutation(&self) -> Option<&Line> {
        self.answer.as_ref().filter(|line| is_win(line.score))
    }

    pub fn holds(&self) -> bool {
        self.refutation().is_none() && !self.is_doubtful()
    }

    /// Whether it looks lost, though no forced win was found.
    pub fn is_doubtful(&self) -> bool {
        self.is_open() && self.danger() >= DOUBTFUL
    }

    /// Whether a longer search could still refute it.
    fn is_open(&self) -> bool {
        self.answer.as_ref().is_some_and(|line| !line.score.is_proven())
    }

    /// The attacker's winning chances.
    fn danger(&self) -> f32 {
        self.answer.as_ref().map_or(0.0, |line| line.score.chance())
    }
}

/// Searches for a forced win against each of these legal moves.
pub fn test_defences(
    thinker: &mut Thinker,
    game: &Game,
    points: &[Point],
    stop: &Stop,
) -> Vec<Defence> {
    let mut search = |point, seconds| search(thinker, game, point, seconds, stop);
    let [glance, look] = FIRST_LOOKS;
    let mut defences = Vec::from_iter(points.iter().map(|&point| search(point, glance)));
    for defence in defences.iter_mut().filter(|it| it.is_open()) {
        *defence = search(defence.point, look);
    }
    let open = defences.iter().filter(|it| it.is_open()).count() as f64;
    for defence in defences.iter_mut().filter(|it| it.is_open()) {
        let seconds = SECONDS_TO_TEST / if defence.danger() >= AHEAD { 1.0 } else { open };
        if seconds > look {
            *defence = search(defence.point, seconds);
        }
    }
    defences
}

/// Searches longer for a forced win against the defences that look lost.
pub fn settle_doubts(thinker: &mut Thinker, game: &Game, defences: &mut [Defence], stop: &Stop) {
    let seconds = SECONDS_FOR_DOUBTS / defences.iter().filter(|it| it.is_doubtful()).count() as f64;
    for defence in defences.iter_mut().filter(|it| it.is_doubtful() && seconds > SECONDS_TO_TEST) {
        *defence = search(thinker, game, defence.point, seconds, stop);
    }
}

/// The best few moves that are not proven to lose, and whether all the others are.
pub fn likely_defences(thinker: &mut Thinker, game: &Game, stop: &Stop) -> (Vec<Point>, bool) {
    let limits = lasting(game, SECONDS_TO_TEST);
    let lines = thinker.analyse(game, LIKELY_DEFENCES, &limits, stop, &mut |_| ());
    let open = Vec::from_iter(lines.iter().filter(|it| !is_loss(it.score)).map(|it| it.point));
    let are_all = open.len() < lines.len() || open.len() == game.legal_moves().count();
    (open, are_all)
}

/// `favourite` if it holds, and otherwise the best other move that does.
pub fn sound_defence(
    thinker: &mut Thinker,
    game: &Game,
    favourite: Point,
    stop: &Stop,
) -> Option<Point> {
    let (mut point, mut rest) = (favourite, Vec::from_iter(game.legal_moves()));
    for _ in 0..MOST_FAILED {
        if test_defences(thinker, game, &[point], stop).pop()?.holds() {
            return Some(point);
        }
        rest.retain(|&other| other != point);
        let limits = lasting(game, FIRST_LOOKS[1]);
        point = thinker.analyse_among(game, &rest, 1, &limits, stop, &mut |_| ()).pop()?.point;
    }
    None
}

fn search(thinker: &mut Thinker, game: &Game, point: Point, seconds: f64, stop: &Stop) -> Defence {
    let later = after(game, point).filter(|_| !stop.is_requested());
    let answer = later.and_then(|it| best(thinker, &it, &lasting(&it, seconds), stop));
    Defence { point, answer }
}

/// The limits of a search on every core.
fn lasting(game: &Game, seconds: f64) -> Limits {
    let cores = Limits::default().thread_count() as f64;
    let nodes = seconds * cores * nodes_in_a_second(game) as f64;
    Limits { nodes: Some(nodes as u64), ..Limits::default() }
}
