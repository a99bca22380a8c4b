//! Drills a study as a repertoire: the user plays one side's moves from memory, and the computer
//! plays the other side's branches.
//!
//! Each position in which the user must move has a card with a due time, as in spaced repetition.
//! The computer steers towards the card that is most overdue, and then to the nearest new one.

use std::collections::{HashMap, HashSet};

use jiff::Timestamp;

use super::command::Command;
use super::navigation::Motion;
use super::open_study::Study;
use super::refusal::StudyRefusal;
use crate::engine::key::{PositionHash, PositionKey};
use crate::engine::tree::NodeId;
use crate::engine::{Move, Side};
use crate::store::{AnalysisStore, DrillCard, Store, StoreError};

const MINUTE: i64 = 60;
const DAY: i64 = 24 * 60 * MINUTE;
/// The time until a card is due again, by its streak. A miss sets the streak to 0.
const INTERVALS: [i64; 7] = [0, 10 * MINUTE, DAY, 3 * DAY, 7 * DAY, 21 * DAY, 60 * DAY];
/// The streak of a card that the user knew at the first try.
const FIRST_TRY_STREAK: u32 = 2;

/// How soon a position should be asked. The least comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    /// The card has been due since this time.
    Due(i64),
    /// The position has never been asked, and is this many of the user's moves away.
    New(usize),
    /// The card will be due at this time.
    Later(i64),
}

/// What the drill waits for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DrillState {
    YourMove,
    /// The user missed the move, and must now play one of these.
    Missed(Vec<Move>),
    LineDone,
    /// The line is done, and every position has been answered correctly since the round began.
    RoundDone,
}

pub struct RepertoireDrill {
    pub side: Side,
    pub state: DrillState,
    /// The numbers of lines finished and of moves missed in this round.
    pub lines: usize,
    pub misses: usize,
    start: NodeId,
    cards: AnalysisStore,
    /// The positions that have been answered correctly in this round, each with the position that
    /// the answer led to.
    done: HashMap<PositionKey, PositionKey>,
}

impl RepertoireDrill {
    /// Starts at the cursor. If the user would have no move from there, it starts where the study's
    /// own game ends, or else at the beginning. Without a `side`, the user takes the winner of the
    /// first line, or else the side to move.
    pub fn start(
        study: &mut Study,
        side: Option<Side>,
        store: &Store,
    ) -> Result<RepertoireDrill, StudyRefusal> {
        let before = study.tree().cursor();
        for start in [before, study.end_of_game(), NodeId::ROOT] {
            study.apply(Command::Go(Motion::To(start)))?;
            let mut drill = RepertoireDrill {
                side: side.or_else(|| winner_of_first_line(study)).unwrap_or(study.game().turn()),
                state: DrillState::RoundDone,
                lines: 0,
                misses: 0,
                start,
                cards: store.analysis(),
                done: HashMap::new(),
            };
            if !study.tree()[start].is_unplayable && drill.has_open_positions(study) {
                drill.next_line(study);
                return Ok(drill);
            }
        }
        study.apply(Command::Go(Motion::To(before)))?;
        Err(StudyRefusal::NothingToDrill)
    }

    pub fn take_error(&mut self) -> Option<StoreError> {
        self.cards.take_error()
    }

    /// Returns whether the user has yet to try the move of this position.
    pub fn is_asking(&self) -> bool {
        self.state == DrillState::YourMove
    }

    pub fn is_between_lines(&self) -> bool {
        matches!(self.state, DrillState::LineDone | DrillState::RoundDone)
    }

    /// Goes back to the start, and plays on until it is the user's move.
    pub fn next_line(&mut self, study: &mut Study) {
        if self.state == DrillState::RoundDone {
            (self.lines, self.misses, self.done) = Default::default();
        }
        let _ = study.apply(Command::Go(Motion::To(self.start)));
        self.go_on(study);
    }

    /// Judges the user's move, and plays it with the computer's reply if the study has it. `None`
    /// gives up, and counts as a miss.
    pub fn answer(&mut self, study: &mut Study, turn: Option<Move>) -> Result<(), StudyRefusal> {
        let (position, game) = (study.position(), study.game());
        let point = turn.and_then(Move::point);
        point.map_or(Ok(()), |point| game.check(point)).map_err(StudyRefusal::Illegal)?;
        let (expected, key) = (study.continuations(position), position.key());
        let is_right = |&turn: &Move| {
            expected.iter().any(|&it| position.after(it).key() == position.after(turn).key())
                || point.is_some_and(|point| game.would_win(point, self.side))
        };
        let (turn, is_first_try) = (turn.filter(is_right), self.state == DrillState::YourMove);
        if is_first_try {
            self.grade(key, turn.map(|turn| position.after(turn).key()));
        }
        match turn {
            Some(turn) => {
                study.follow(turn);
                self.go_on(study);
            }
            None => self.state = DrillState::Missed(expected),
        }
        Ok(())
    }

    /// Updates a position's card. `answer` is the position after the user's move, if that was
    /// right.
    fn grade(&mut self, key: PositionKey, answer: Option<PositionKey>) {
        let now = Timestamp::now().as_second();
        let streak = match self.cards.card(key) {
            _ if answer.is_none() => 0,
            None => FIRST_TRY_STREAK,
            // The first moves come up in every line, and only an answer that was due counts.
            Some(card) => card.streak.saturating_add((card.due <= now).into()),
        };
        let due = now + INTERVALS[(streak as usize).min(INTERVALS.len() - 1)];
        self.cards.set_card(key, DrillCard { streak, due });
        if let Some(answer) = answer {
            self.done.insert(key, answer);
        } else {
            self.done.remove(&key);
            self.misses += 1;
        }
    }

    /// Plays the computer's move if it is its turn, and sees whether the line goes on.
    fn go_on(&mut self, study: &mut Study) {
        let position = study.position();
        if position.turn() != self.side {
            let replies = study.continuations(position).into_iter();
            let reply = replies.min_by_key(|&reply| {
                let urgency = self.urgency(study, position.after(reply), 0, &mut HashSet::new());
                (urgency.is_none(), urgency)
            });
            reply.into_iter().for_each(|reply| study.follow(reply));
        }
        let position = study.position();
        self.state = if position.turn() == self.side && !study.continuations(position).is_empty() {
            DrillState::YourMove
        } else {
            self.lines += 1;
            if self.has_open_positions(study) {
                DrillState::LineDone
            } else {
                DrillState::RoundDone
            }
        };
    }

    fn has_open_positions(&mut self, study: &Study) -> bool {
        self.urgency(study, study.position_at(self.start), 0, &mut HashSet::new()).is_some()
    }

    /// Returns the urgency of the most urgent open position from `position` on, if there is one. It
    /// follows only the user's latest or first move, since they cannot be made to play another.
    fn urgency(
        &mut self,
        study: &Study,
        position: PositionHash,
        depth: usize,
        seen: &mut HashSet<PositionKey>,
    ) -> Option<Urgency> {
        let key = Some(position.key()).filter(|&key| seen.insert(key))?;
        let moves = study.continuations(position);
        if position.turn() != self.side {
            let later = |&reply| self.urgency(study, position.after(reply), depth, seen);
            return moves.iter().filter_map(later).min();
        }
        let answered =
            moves.iter().find(|&&it| self.done.get(&key) == Some(&position.after(it).key()));
        let main = *answered.or(moves.first())?;
        let own = match self.cards.card(key) {
            _ if self.done.contains_key(&key) => None,
            None => return Some(Urgency::New(depth)),
            Some(card) if card.due <= Timestamp::now().as_second() => Some(Urgency::Due(card.due)),
            Some(card) => Some(Urgency::Later(card.due)),
        };
        own.into_iter().chain(self.urgency(study, position.after(main), depth + 1, seen)).min()
    }
}

/// Returns the side that wins on the board in the first line from the cursor, as in a proof.
fn winner_of_first_line(study: &Study) -> Option<Side> {
    let (mut game, mut position) = (study.game().clone(), study.position());
    while let Some(&turn) = study.continuations(position).first() {
        game.apply(turn).ok()?;
        position = position.after(turn);
    }
    game.outcome().winner()
}
