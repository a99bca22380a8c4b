//! Ranks the moves of a position, building on the stored results and adding to them.

use std::time::Duration;

use super::memory::{Memory, one_ply_earlier};
use super::ranking::{Ranking, is_open, loses};
use crate::ai::{Limits, Line, LineRequest, MAX_SOLVABLE_POINTS, Proof, Score, Stop, Thinker};
use crate::coach;
use crate::engine::{Game, Move, Placement};
use crate::store::{Store, StoreError};

/// The time for proving every other move of a solved position on a small board.
const TIME_FOR_THE_REST: Duration = Duration::from_secs(20);
/// The nodes for showing that the other defences lose too, when a result passes up the game.
const NODES_TO_PASS_UP: u64 = 100_000;

/// The searches and the memory behind the analysis. Its tables help from one position to the next.
pub struct Analyst {
    thinker: Thinker,
    notes: Notes,
}

/// What works on a search's reports while the search itself is busy.
struct Notes {
    helper: Thinker,
    memory: Memory,
    /// The proven lines of the current position that have been played out to the winning move.
    completed: Vec<Line>,
    has_passed_up: bool,
}

impl Analyst {
    pub fn new(store: &Store, seed: u64) -> Analyst {
        let (helper, memory) = (Thinker::new(0), Memory::new(store));
        let notes = Notes { helper, memory, completed: Vec::new(), has_passed_up: false };
        Analyst { thinker: Thinker::new(seed), notes }
    }

    pub fn take_error(&mut self) -> Option<StoreError> {
        self.notes.memory.take_error()
    }

    /// Returns the quickest win that is stored for the side to move, played out to its end.
    pub fn stored_win(&mut self, game: &Game, stop: &Stop) -> Option<Line> {
        let best = self.notes.memory.recall(game).into_iter().max_by_key(|it| it.score.number())?;
        matches!(best.score, Score::Proven(Proof::Win { .. }))
            .then(|| coach::complete(&mut self.notes.helper, game, best, stop))
    }

    /// Ranks the moves until the limits end the search, or nothing is left to prove. `report`
    /// receives each new ranking, with any error of the store.
    pub fn rank(
        &mut self,
        game: &Game,
        request: &LineRequest,
        limits: &Limits,
        stop: &Stop,
        report: &mut dyn FnMut(Ranking, Option<StoreError>),
    ) {
        let Analyst { thinker, notes } = self;
        (notes.completed, notes.has_passed_up) = (Vec::new(), false);
        let mut stored = notes.memory.recall(game);
        let mut ranking = Ranking::of(game, request, &[], &stored);
        if ranking.listed > 0 {
            report(ranking.clone(), notes.memory.take_error());
        }
        let known = notes.memory.known_results(game, stop);
        // Under gravity every column shows its value.
        let every_move = match game.rules().placement() {
            Placement::Free => false,
            Placement::Gravity => true,
        };
        let mut wanted = Some((every_move, *limits));
        while let Some((every_move, limits)) = wanted.take() {
            let proven =
                Vec::from_iter(stored.iter().filter(|it| it.score.is_proven()).map(|it| it.point));
            let excluded = [&request.excluded[..], &proven].concat();
            let count = if every_move { usize::MAX } else { request.count };
            let rest = LineRequest { count, excluded, known: known.clone(), ..request.clone() };
            let mut publish = |searched: &[Line]| {
                ranking = Ranking::of(game, request, searched, &stored);
                // An opening book gives the values at once, so they are shown before their lines.
                if every_move && searched.iter().all(|line| line.score.is_proven()) {
                    report(ranking.clone(), None);
                }
                notes.annotate(game, &mut ranking, stop);
                notes.keep(game, request, &ranking, searched);
                report(ranking.clone(), notes.memory.take_error());
            };
            let lines = thinker.analyse_with(game, &rest, &limits, stop, &mut publish);
            publish(&lines);
            let is_small = game.free_points() <= MAX_SOLVABLE_POINTS;
            if !every_move && is_small && ranking.is_solved() && !stop.is_requested() {
                stored = ranking.candidates.iter().map(|it| it.line.clone()).collect();
                wanted = Some((
                    true,
                    Limits { time: limits.time.or(Some(TIME_FOR_THE_REST)), ..limits },
                ));
            }
        }
    }

    /// Stores a win that another search has proven for the side to move.
    pub fn keep_win(&mut self, game: &Game, win: &Line) {
        self.notes.memory.keep(game, std::slice::from_ref(win), Some(win));
        self.notes.pass_up(game, win);
    }
}

impl Notes {
    /// Plays each listed proof out to the winning move, and adds the coach's reasons.
    fn annotate(&mut self, game: &Game, ranking: &mut Ranking, stop: &Stop) {
        for candidate in &mut ranking.candidates[..ranking.listed] {
            let line = &mut candidate.line;
            let is_same = |it: &&Line| (it.point, it.score) == (line.point, line.score);
            if let Some(known) = self.completed.iter().find(is_same) {
                *line = known.clone();
            } else if line.score.is_proven() && !stop.is_requested() {
                *line = coach::complete(&mut self.helper, game, line.clone(), stop);
                self.completed.push(line.clone());
            }
            candidate.reason = Some(coach::explain(game, line));
        }
    }

    fn keep(&mut self, game: &Game, request: &LineRequest, ranking: &Ranking, searched: &[Line]) {
        let best = ranking.deciding_line(game, request);
        let mut lines = [searched, &self.completed].concat();
        // A losing line on an open board is an arbitrary one of a great many.
        lines.retain(|line| !(loses(line) && is_open(game)));
        self.memory.keep(game, &lines, best);
        if let Some(best) = best.filter(|it| it.score.is_proven() && !self.has_passed_up) {
            self.has_passed_up = true;
            self.pass_up(game, best);
        }
    }

    /// Passes a proven result back along the game's moves, for as long as it decides each earlier
    /// position. A stop does not end this, since the user often steps back at once.
    fn pass_up(&mut self, game: &Game, best: &Line) {
        let (mut game, mut best) = (game.clone(), best.clone());
        while !self.memory.ignores(&game)
            && let Some(Move::Place(point)) = game.undo()
        {
            let (score, moves) =
                (one_ply_earlier(best.score), [&[point], &best.moves[..]].concat());
            let played = Line { point, score, moves, depth: best.depth + 1, nodes: 0 };
            let decided = match score {
                Score::Proven(Proof::Win { .. }) => Some(played),
                Score::Proven(Proof::Loss { .. }) => self.best_if_decided(&game),
                Score::Proven(Proof::Draw) | Score::Estimate(_) => None,
            };
            let Some(decided) = decided else { return };
            self.memory.keep(&game, &[], Some(&decided));
            best = decided;
        }
    }

    /// Returns the best line if a short search that builds on the stored results proves a win or a
    /// loss.
    fn best_if_decided(&mut self, game: &Game) -> Option<Line> {
        let (stop, mut lines) = (Stop::default(), self.memory.recall(game));
        lines.retain(|line| line.score.is_proven());
        let excluded = lines.iter().map(|line| line.point).collect();
        let known = self.memory.known_results(game, &stop);
        let request = LineRequest { excluded, known, ..LineRequest::best(1) };
        let limits =
            Limits { nodes: Some(NODES_TO_PASS_UP), threads: Some(1), ..Limits::default() };
        lines.extend(self.helper.analyse_with(game, &request, &limits, &stop, &mut |_| ()));
        let best = lines.into_iter().max_by_key(|line| line.score.number())?;
        matches!(best.score, Score::Proven(Proof::Win { .. } | Proof::Loss { .. })).then_some(best)
    }
}
