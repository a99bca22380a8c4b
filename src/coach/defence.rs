//! Tests whether a defence holds: no forced win is found against it, and it does not look lost.
//!
//! A defence can seldom be proven to hold. The search for a forced win against it is therefore much
//! longer than that of `inarow best`, which by default uses every core for a second.
//!
//! Times here are seconds on a modest machine. They are applied as node counts, so that a busy
//! machine searches no less.

use super::facts::after;
use super::lines::{best, is_loss, is_win};
use crate::ai::{Limits, Line, Stop, Thinker, nodes_in_a_second};
use crate::engine::{Game, Point};

/// The lengths in seconds of the two short searches, which refute most defences that fail.
const SHORT_SEARCH_SECONDS: [f64; 2] = [0.02, 0.25];
/// The length in seconds of the main search. A defence that leaves the attacker ahead gets all of
/// this time, and any other gets this time divided by the number of unproven defences.
const SECONDS_TO_TEST: f64 = 2.5;
/// The winning chance from which the attacker counts as ahead.
const AHEAD_CHANCE: f32 = 0.5;
/// The extra seconds that the doubtful defences share when no defence holds in a study.
const SECONDS_FOR_DOUBTS: f64 = 12.0;
/// The attacker's winning chance from which an unrefuted defence counts as doubtful.
const DOUBTFUL_CHANCE: f32 = 0.85;
/// The number of defences that may fail before the search for one that holds gives up.
const MAX_FAILED_DEFENCES: usize = 6;
/// The number of moves tried against a threat that is too deep to try every move against.
const LIKELY_DEFENCES: usize = 3;

/// A defensive move, with the result of searching for a win against it.
pub struct Defence {
    pub point: Point,
    /// The attacker's best reply. `None` if the defence ends the game or the search was stopped.
    pub answer: Option<Line>,
}

impl Defence {
    /// Returns the attacker's forced win against the defence, if the search found a win.
    pub fn refutation(&self) -> Option<&Line> {
        self.answer.as_ref().filter(|line| is_win(line.score))
    }

    /// Returns whether the defence is neither refuted nor doubtful.
    pub fn holds(&self) -> bool {
        self.refutation().is_none() && !self.is_doubtful()
    }

    /// Returns whether the defence looks lost although no forced win was found.
    pub fn is_doubtful(&self) -> bool {
        self.is_unproven() && self.attacker_chance() >= DOUBTFUL_CHANCE
    }

    /// Returns whether a longer search could still refute the defence.
    fn is_unproven(&self) -> bool {
        self.answer.as_ref().is_some_and(|line| !line.score.is_proven())
    }

    /// Returns the attacker's winning chance after the defence.
    fn attacker_chance(&self) -> f32 {
        self.answer.as_ref().map_or(0.0, |line| line.score.chance())
    }
}

/// Searches for the opponent's forced win against each of the legal moves in `points`.
pub fn test_defences(
    thinker: &mut Thinker,
    game: &Game,
    points: &[Point],
    stop: &Stop,
) -> Vec<Defence> {
    let mut search = |point, seconds| search(thinker, game, point, seconds, stop);
    let [shortest, short] = SHORT_SEARCH_SECONDS;
    let mut defences = Vec::from_iter(points.iter().map(|&point| search(point, shortest)));
    for defence in defences.iter_mut().filter(|it| it.is_unproven()) {
        *defence = search(defence.point, short);
    }
    let unproven = defences.iter().filter(|it| it.is_unproven()).count() as f64;
    for defence in defences.iter_mut().filter(|it| it.is_unproven()) {
        let seconds = SECONDS_TO_TEST
            / if defence.attacker_chance() >= AHEAD_CHANCE { 1.0 } else { unproven };
        if seconds > short {
            *defence = search(defence.point, seconds);
        }
    }
    defences
}

/// Searches longer for a forced win against each defence that looks lost, and updates `defences`.
pub fn settle_doubts(thinker: &mut Thinker, game: &Game, defences: &mut [Defence], stop: &Stop) {
    let seconds = SECONDS_FOR_DOUBTS / defences.iter().filter(|it| it.is_doubtful()).count() as f64;
    for defence in defences.iter_mut().filter(|it| it.is_doubtful() && seconds > SECONDS_TO_TEST) {
        *defence = search(thinker, game, defence.point, seconds, stop);
    }
}

/// Returns the best few moves that are not proven to lose, and whether all the other moves are
/// proven to lose.
pub fn likely_defences(thinker: &mut Thinker, game: &Game, stop: &Stop) -> (Vec<Point>, bool) {
    let limits = limits_for_seconds(game, SECONDS_TO_TEST);
    let lines = thinker.likely_best(game, LIKELY_DEFENCES, &limits, stop);
    let unproven = Vec::from_iter(lines.iter().filter(|it| !is_loss(it.score)).map(|it| it.point));
    let others_lose = unproven.len() < lines.len() || unproven.len() == game.legal_moves().count();
    (unproven, others_lose)
}

/// Returns up to `most` moves that hold, and whether every other move is proven to lose. It tries
/// `favourite` first, and then the other moves from the best down.
pub fn sound_defences(
    thinker: &mut Thinker,
    game: &Game,
    favourite: Point,
    most: usize,
    stop: &Stop,
) -> (Vec<Point>, bool) {
    let (mut point, mut rest) = (favourite, Vec::from_iter(game.legal_moves()));
    let (mut holding, mut failed) = (Vec::new(), Vec::new());
    let rest_loses = loop {
        for defence in test_defences(thinker, game, &[point], stop) {
            if defence.holds() { holding.push(point) } else { failed.push(defence) }
        }
        rest.retain(|&other| other != point);
        if rest.is_empty() || holding.len() == most || failed.len() == MAX_FAILED_DEFENCES {
            break rest.is_empty();
        }
        let limits = limits_for_seconds(game, SHORT_SEARCH_SECONDS[1]);
        match thinker.analyse_among(game, &rest, 1, &limits, stop, &mut |_| ()).pop() {
            Some(line) if !is_loss(line.score) => point = line.point,
            line => break line.is_some(),
        }
    };
    (holding, rest_loses && failed.iter().all(|it| it.refutation().is_some()))
}

/// Plays `point` and searches for the attacker's best reply for `seconds`.
fn search(thinker: &mut Thinker, game: &Game, point: Point, seconds: f64, stop: &Stop) -> Defence {
    let later = after(game, point).filter(|_| !stop.is_requested());
    let answer = later.and_then(|it| best(thinker, &it, &limits_for_seconds(&it, seconds), stop));
    Defence { point, answer }
}

/// Returns the limits of a search that uses every core for about `seconds`.
fn limits_for_seconds(game: &Game, seconds: f64) -> Limits {
    let cores = Limits::default().thread_count() as f64;
    let nodes = seconds * cores * nodes_in_a_second(game) as f64;
    Limits { nodes: Some(nodes as u64), ..Limits::default() }
}
