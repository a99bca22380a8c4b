//! Review: a game move by move, with what each move did and what would have been better.

mod chart;
mod panels;

use super::analysis::Analysis;
use super::{Screen, Step};
use crate::coach::{self, Judgement, Progress, Review};
use crate::engine::{Game, Rules, Side};
use crate::play::{Job, Session, seated_at};
use crate::player::Player;
use crate::store::{Saved, Trouble};
use crate::text::{self, say};
use crate::tui::action::Action;
use crate::tui::board::{Board, Mark, Picture};
use crate::tui::canvas::{Canvas, take_last_rows, take_rows};
use crate::tui::keys::{self, Key};
use crate::tui::prompt::Prompt;
use crate::tui::variation::Variation;
use crate::tui::{Context, Tone};

const LEAST_CHART: u16 = 5;

enum Report {
    SoFar(Review),
    /// With the count of wins that the person missed, which are now among their puzzles.
    Done(Review, Result<usize, Trouble>),
}

pub struct ReviewScreen {
    saved: Saved,
    review: Review,
    job: Option<Job<Report>>,
    missed_wins: usize,
    /// The index of the move on show.
    at: usize,
    /// Until the person chooses a move, the review may go to the one that matters most.
    has_chosen: bool,
    /// Whether `variation` is the play after the better move, and not after the one played.
    shows_better: bool,
    variation: Variation,
    board: Board,
}

impl ReviewScreen {
    /// `None`, with a message, for a game without moves.
    pub fn open(saved: Saved, context: &mut Context) -> Option<Box<dyn Screen>> {
        let game = saved.record.game.clone();
        let Some(at) = game.moves().len().checked_sub(1) else {
            context.tell(Tone::Info, say!(context.lang(), "screen.review.no_moves"));
            return None;
        };
        Some(Box::new(ReviewScreen {
            review: Review { moves: vec![None; at + 1] },
            job: Some(judge(&saved, context)),
            missed_wins: 0,
            at,
            has_chosen: false,
            shows_better: false,
            board: Board::at_last_move(&game),
            variation: Variation::new(game, Vec::new()),
            saved,
        }))
    }

    fn game(&self) -> &Game {
        &self.saved.record.game
    }

    /// The side of the one person who played against a computer.
    fn person(&self) -> Option<Side> {
        let people = people(&self.saved);
        people.first().copied().filter(|_| people.len() == 1)
    }

    /// The move on show, if there is something to learn from it.
    fn slip(&self) -> Option<&Judgement> {
        self.review.moves[self.at].as_ref().filter(|judgement| judgement.verdict.is_slip())
    }

    fn choose(&mut self, index: usize) {
        self.has_chosen = true;
        self.show(index.min(self.review.moves.len() - 1), false);
    }

    fn show(&mut self, index: usize, better: bool) {
        self.at = index;
        let (played, line) = match self.slip() {
            Some(slip) if better => (index, slip.better_line.clone()),
            slip => (index + 1, slip.map(|slip| slip.punishment.clone()).unwrap_or_default()),
        };
        self.shows_better = played == index;
        self.variation = Variation::new(self.game().after(played), line);
    }

    fn next_mistake(&mut self, context: &mut Context) {
        let (lang, record) = (context.lang(), &self.saved.record);
        match self.review.next_mistake(record, self.at) {
            Some(index) => self.choose(index),
            None if self.job.is_some() => {}
            None => {
                let why = text::review::never_in_doubt(lang, &self.review, record);
                context.tell(Tone::Info, why.unwrap_or(say!(lang, "screen.review.no_mistakes")));
            }
        }
    }

    /// Starts a new game in which the person plays the move on show again, or answers the computer's.
    fn retry(&self, context: &mut Context) {
        let side = self.person().unwrap_or(self.game().mover(self.at));
        let turns = [self.at, self.at + 1, self.at.saturating_sub(1)];
        let positions = turns.into_iter().map(|count| self.game().after(count));
        let Some(game) = positions.into_iter().find(|game| game.to_move() == Some(side)) else {
            return;
        };
        let seats = seated_at(side, context.session_of(self.saved.clone()).seats());
        context.start(Session::new(game, seats), None);
        context.notify(context.table.make_current());
        context.tell(Tone::Info, say!(context.lang(), "screen.review.retrying"));
    }

    /// The number that the line on show has on the better move's point. The opponent often plays there.
    fn number_on_better(&self) -> Option<usize> {
        let better = self.slip()?.better?.point;
        Some(self.variation.line().iter().position(|&point| point == better)? + 1)
    }

    fn marks(&self, canvas: &Canvas) -> Vec<Mark> {
        let (palette, mut marks) = (canvas.palette, self.variation.marks(canvas.palette));
        let better = self.slip().and_then(|slip| slip.better);
        let is_free = self.variation.played() == 0 && self.number_on_better().is_none();
        let word = canvas.lang.get("screen.review.better_mark");
        marks.extend(better.filter(|_| is_free).map(|it| Mark::advice(palette, it.point, word)));
        marks
    }
}

fn people(saved: &Saved) -> Vec<Side> {
    let seats = Side::BOTH.into_iter().zip(saved.seats.iter().flatten());
    seats.filter(|(_, seat)| **seat == Player::Human).map(|(side, _)| side).collect()
}

fn judge(saved: &Saved, context: &Context) -> Job<Report> {
    let (game, people) = (saved.record.game.clone(), people(saved));
    let (store, limits) = (context.store.clone(), context.table.budget.coach_limits());
    Job::spawn(&context.waker, move |stop, report| {
        let review =
            coach::review(&game, &limits, stop, &mut |it| report(Report::SoFar(it.clone())));
        let missed =
            Vec::from_iter(people.iter().flat_map(|&side| review.missed_wins(&game, side)));
        let kept = match missed.len() {
            0 => Ok(0),
            count => store.update(|kept: &mut Progress| kept.add_missed(missed)).map(|()| count),
        };
        report(Report::Done(review, kept));
    })
}

impl Screen for ReviewScreen {
    fn act(&mut self, action: Action, context: &mut Context) -> Step {
        match action {
            Action::Left | Action::Undo => self.choose(self.at.saturating_sub(1)),
            Action::Right | Action::Redo => self.choose(self.at + 1),
            Action::Up | Action::Down => {
                self.has_chosen = true;
                self.variation.step(if action == Action::Up { -1 } else { 1 });
            }
            Action::Pick(index) => self.choose(index),
            Action::Place(point) => {
                let played = self.game().moves().iter().position(|it| it.point() == Some(point));
                self.choose(played.unwrap_or(self.at));
            }
            Action::MoveNow | Action::Tab => self.next_mistake(context),
            Action::Better | Action::Hint => self.show(self.at, !self.shows_better),
            Action::Confirm => {
                self.retry(context);
                return Step::Home;
            }
            Action::Analysis => {
                return Step::Open(Box::new(Analysis::new(self.variation.game().clone(), context)));
            }
            Action::Export => {
                let record =
                    text::review::annotated(context.lang(), &self.saved.record, &self.review);
                context.prompt = Some(Prompt::export(record, "review.sgf"));
            }
            Action::Review => return Step::Pass(Action::Back),
            _ => {
                let Some(moves) = action.rows(10) else { return Step::Pass(action) };
                self.choose(self.at.saturating_add_signed(moves));
            }
        }
        Step::Stay
    }

    fn poll(&mut self, context: &mut Context) {
        let Some(report) = self.job.as_ref().and_then(Job::latest) else { return };
        let shown = self.review.moves[self.at].clone();
        match report {
            Report::SoFar(review) => self.review = review,
            Report::Done(review, kept) => {
                (self.review, self.job) = (review, None);
                self.missed_wins = kept.map_err(|trouble| context.report([trouble])).unwrap_or(0);
            }
        }
        if self.job.is_none() && !self.has_chosen {
            let (review, record) = (&self.review, &self.saved.record);
            let lesson = review.losing_move(record).or(review.turning_point(record));
            self.choose(lesson.unwrap_or(self.at));
        } else if shown != self.review.moves[self.at] {
            self.show(self.at, false);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let (mut main, mut side) = canvas.columns();
        // The chart goes under the board if all of the board still shows.
        let spare = main.height.saturating_sub(self.game().rules().height() as u16 + 3);
        let chart = if spare >= LEAST_CHART {
            let wanted = (main.height / 6).max(LEAST_CHART + 1);
            take_last_rows(&mut main, wanted.min(spare))
        } else {
            let height = if side.height < 20 { 0 } else { LEAST_CHART };
            take_rows(&mut side, height)
        };
        let (name, game) = (canvas.lang.get("screen.menu.review"), self.variation.game());
        let picture = Picture { name, game, marks: self.marks(canvas), cursor: false };
        self.board.cursor = Board::at_last_move(game).cursor;
        self.board.draw(canvas, main, picture);
        chart::draw(canvas, chart, &self.review, self.person().unwrap_or(Side::X), self.at);
        self.draw_side(canvas, side);
    }

    fn keys(&self, _: &Context) -> Vec<Key> {
        let other = if self.shows_better { "screen.key.played" } else { "screen.key.better" };
        let mut keys =
            vec![(Action::Left, "screen.key.step"), (Action::MoveNow, "screen.key.next_mistake")];
        keys.extend(self.slip().map(|_| (Action::Better, other)));
        keys.push((Action::Confirm, "screen.key.retry"));
        keys.extend(self.variation.key());
        keys.extend([keys::ANALYSIS, keys::EXPORT, keys::HELP, keys::BACK]);
        keys
    }

    fn rules(&self, _: &Context) -> Rules {
        self.game().rules()
    }
}
