//! The tools that work in the background of a study: the analysis, an outside engine, the stored
//! results, the explorer and the coach's answers to questions.

use std::sync::{Arc, Mutex};

use super::navigation::current_line;
use super::open_study::Study;
use super::preparation::{Preparation, prepare};
use super::question::{QuestionSearch, StudyQuestion};
use super::refusal::StudyRefusal;
use crate::ai::{Line, LineRequest, Proof};
use crate::app::analysis::{Analyst, LiveAnalysis, Memory, OutsideAnalysis, Ranking};
use crate::app::job::Job;
use crate::app::options::SearchOptions;
use crate::coach::{Question, Reply};
use crate::engine::tree::NodeId;
use crate::engine::{Game, Point};
use crate::gomocup::EngineFailure;
use crate::store::{Catalogue, Exploration, Query, Store, StoreError};
use crate::sys::waker::Waker;

/// Something that a tool has to tell the user.
pub enum ToolEvent {
    Answered(Question, Reply),
    Prepared(Preparation),
    /// The outside engine with this name failed, and has been turned off.
    EngineFailed(String, EngineFailure),
    Store(StoreError),
}

/// The explorer's search words, and its result once the games have been read.
pub struct Explorer {
    pub words: String,
    pub found: Option<Exploration>,
}

pub struct Tools {
    store: Store,
    options: SearchOptions,
    waker: Waker,
    /// The position that the tools are on, and the nodes of the line through it.
    shown: (Game, Vec<NodeId>),
    pub is_analysing: bool,
    /// Whether the searches are to wait, as they do while the board is covered.
    pub is_paused: bool,
    /// The lines that the analysis is to show. The excluded moves are forgotten at the next
    /// position.
    pub request: LineRequest,
    analyst: Arc<Mutex<Analyst>>,
    live: Option<LiveAnalysis>,
    pub outside: Option<OutsideAnalysis>,
    memory: Memory,
    /// The moves of the position whose results are proven and stored.
    remembered: Vec<Line>,
    /// What is proven about each move of the current line.
    verdicts: Vec<(NodeId, Proof)>,
    question: QuestionSearch,
    catalogue: Option<Catalogue>,
    loading: Option<Job<Catalogue>>,
    pub explorer: Option<Explorer>,
    /// The opponent to prepare for, once the games have been read.
    opponent: Option<Query>,
}

impl Tools {
    pub fn new(store: &Store, options: SearchOptions, lines: usize, waker: &Waker) -> Tools {
        Tools {
            store: store.clone(),
            options,
            waker: Arc::clone(waker),
            shown: (Game::new(Default::default()), Vec::new()),
            is_analysing: false,
            is_paused: false,
            request: LineRequest::best(lines),
            analyst: Mutex::new(Analyst::new(store, options.seed)).into(),
            live: None,
            outside: None,
            memory: Memory::new(store),
            remembered: Vec::new(),
            verdicts: Vec::new(),
            question: QuestionSearch::default(),
            catalogue: None,
            loading: None,
            explorer: None,
            opponent: None,
        }
    }

    /// Returns the running analysis's moves, or `None` while it is off or paused.
    pub fn ranking(&self) -> Option<&Ranking> {
        self.live.as_ref().map(|live| &live.ranking)
    }

    /// Returns what is proven about the move of a node, for the side that plays it.
    pub fn verdict(&self, id: NodeId) -> Option<Proof> {
        self.verdicts.iter().find(|it| it.0 == id).map(|it| it.1)
    }

    /// Returns the moves whose values the board shows, the best first: those that the analysis
    /// lists or has proven, or while it has none, those whose proofs are stored.
    pub fn valued_lines(&self) -> Vec<&Line> {
        match self.ranking().filter(|ranking| ranking.listed > 0) {
            Some(ranking) => ranking.marked(&self.shown.0, &self.remembered),
            None => self.remembered.iter().collect(),
        }
    }

    /// Returns the listed move with this rank, from 0.
    pub fn listed(&self, rank: usize) -> Option<Point> {
        Some(self.ranking()?.best().get(rank)?.line.point)
    }

    pub fn ask(&mut self, study: &Study, question: Question) -> Result<(), StudyRefusal> {
        let question = StudyQuestion::new(study.tree(), question)?;
        self.question.start(question, &self.analyst, &self.waker);
        Ok(())
    }

    /// Returns whether the user is waiting for the answer to a question or for a preparation.
    pub fn is_busy(&self) -> bool {
        self.question.is_running() || self.opponent.is_some()
    }

    /// Gives up what the user is waiting for. Returns whether there was anything.
    pub fn give_up(&mut self) -> bool {
        self.question.cancel() | self.opponent.take().is_some()
    }

    /// Opens the explorer with these search words, or closes it if there are none and it is open.
    pub fn explore(&mut self, words: String) {
        let closes =
            self.explorer.as_ref().is_some_and(|it| it.words.is_empty() && words.is_empty());
        self.explorer = (!closes).then_some(Explorer { words, found: None });
    }

    pub fn prepare_for(&mut self, words: &str) {
        self.opponent = Some(Query::parse(words));
    }

    /// Keeps every tool on the study's position, and returns their news.
    pub fn poll(&mut self, study: &Study) -> Vec<ToolEvent> {
        let (game, line) = (study.game(), current_line(study.tree()));
        if self.shown.0 != *game {
            self.request.excluded.clear();
            self.explorer.iter_mut().for_each(|explorer| explorer.found = None);
        }
        if self.is_paused {
            self.question.cancel();
        }
        let (mut events, mut errors) = (Vec::new(), Vec::new());
        events.extend(
            self.question.poll(study.tree()).map(|(it, reply)| ToolEvent::Answered(it, reply)),
        );
        let mut has_news = !events.is_empty() || (&self.shown.0, &self.shown.1) != (game, &line);
        self.poll_games(study, &mut events);

        let waits = self.is_paused || self.question.is_running() || self.loading.is_some();
        self.live.take_if(|live| waits || !self.is_analysing || !live.is_for(game, &self.request));
        if self.is_analysing && !waits {
            let limits = self.options.coach_limits();
            let start =
                || LiveAnalysis::start(&self.analyst, game, &self.request, limits, &self.waker);
            has_news |= self.live.get_or_insert_with(start).poll(&mut errors);
        }
        if self.is_paused {
            self.outside.iter_mut().for_each(OutsideAnalysis::pause);
        } else if let Some(Err(failure)) =
            self.outside.as_mut().map(|it| it.poll(game, &self.waker))
        {
            events.extend(self.outside.take().map(|it| ToolEvent::EngineFailed(it.name, failure)));
        }
        if has_news {
            self.recall(study, &line);
            self.shown = (game.clone(), line);
        }
        errors.extend(self.memory.take_error());
        events.into_iter().chain(errors.into_iter().map(ToolEvent::Store)).collect()
    }

    fn recall(&mut self, study: &Study, line: &[NodeId]) {
        let tree = study.tree();
        self.remembered = self.memory.recall(study.game());
        self.remembered.retain(|line| line.score.is_proven());
        let (mut position, mut nodes) = (study.position_at(NodeId::ROOT), Vec::new());
        for (id, turn) in line.iter().filter_map(|&id| Some((id, tree[id].played()?))) {
            position = position.after(turn);
            nodes.push((id, position));
        }
        let (ids, positions): (Vec<_>, Vec<_>) = nodes.into_iter().unzip();
        let verdicts = ids.into_iter().zip(self.memory.verdicts(&positions));
        self.verdicts = verdicts.filter_map(|(id, proof)| Some((id, proof?))).collect();
    }

    fn poll_games(&mut self, study: &Study, events: &mut Vec<ToolEvent>) {
        if self.explorer.is_none() && self.opponent.is_none() {
            return (self.catalogue, self.loading) = (None, None);
        }
        if self.catalogue.is_none() {
            let store = self.store.clone();
            let load =
                || Job::spawn(&self.waker, move |stop, report| report(store.catalogue(stop)));
            self.catalogue = self.loading.get_or_insert_with(load).latest();
            events.extend(self.catalogue.iter().flat_map(Catalogue::errors).map(ToolEvent::Store));
        }
        let Some(catalogue) = &self.catalogue else { return };
        self.loading = None;
        if let Some(Explorer { words, found: found @ None }) = &mut self.explorer {
            *found = Some(catalogue.explore(study.game(), &Query::parse(words)));
        }
        events.extend(
            self.opponent.take().map(|it| ToolEvent::Prepared(prepare(study, catalogue, &it))),
        );
    }
}
