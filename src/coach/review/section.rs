//! Judges a game's moves on every core, with a result that does not depend on the number of cores.
//!
//! The game is cut into sections of consecutive moves, and each section has a transposition table
//! of its own. A section is judged from its last move back, so that each search knows how the game
//! continued. The sections are then joined, and a proof is carried across a join where it matters.

use std::ops::Range;

use super::assess::{Assessment, MoveScorer};
use super::judge::judge;
use super::judgement::Judgement;
use super::pace::limits_per_move;
use crate::ai::{Limits, Stop};
use crate::coach::lines::Outlook;
use crate::engine::Game;
use crate::sys::parallel;

/// The maximum number of moves reviewed, counted from the end. Only passes make a game longer.
const MAX_MOVES: usize = 1_000;
/// The fewest moves in a section. Each section costs one extra search.
const MIN_SECTION_MOVES: usize = 3;
/// The number of sections in a game that is long enough.
const SECTIONS: usize = 10;

/// A judged move, with the search results that a later proof may correct.
struct Entry {
    judgement: Judgement,
    assessment: Assessment,
    /// The score and the best play after the move.
    next: Outlook,
}

/// Consecutive moves of a game that have been judged.
struct Section<'a> {
    game: &'a Game,
    /// The index of the section's first move.
    start: usize,
    /// The score and the best play before the section's first move.
    outlook: Outlook,
    /// The judged moves, the last first.
    entries: Vec<Entry>,
    scorer: MoveScorer<'a>,
}

/// Judges every move after the first `imposed`, and describes those. Returns `None` if stopped.
pub fn judge_moves(
    game: &Game,
    imposed: usize,
    given: &Limits,
    stop: &Stop,
    progress: &mut dyn FnMut(usize),
) -> Option<Vec<Judgement>> {
    let count = game.moves().len();
    let oldest = count.saturating_sub(MAX_MOVES);
    let first = imposed.clamp(oldest, count);
    let limits = limits_per_move(game, count - first + 1, given);
    let length = (count - first).div_ceil(SECTIONS).max(MIN_SECTION_MOVES);
    let ranges = (first..count.max(first + 1)).step_by(length).map(|at| at..count.min(at + length));

    let (mut sections, mut done) = (Vec::new(), first);
    let judge_section = |moves| Section::of(game, moves, MoveScorer::new(limits, stop));
    parallel::for_each(ranges.collect(), given.thread_count(), judge_section, |_, section| {
        done += section.entries.len();
        sections.push(section);
        progress(done);
    });
    sections.sort_by_key(|section| section.start);
    let mut whole = sections.into_iter().rev().reduce(Section::preceded_by)?;

    let mut moves = Vec::from_iter(whole.entries.into_iter().map(|entry| entry.judgement));
    let mut position = game.after(first);
    while let Some(turn) = position.undo().filter(|_| !stop.is_requested()) {
        let index = position.moves().len();
        moves.push(Judgement::of_opening(&position, turn, whole.outlook.score, index >= oldest));
        if index > oldest {
            whole.outlook = whole.scorer.rough_outlook(&position);
        }
    }
    moves.reverse();
    (0..moves.len()).rev().for_each(|index| link(&mut moves[index..]));
    (!stop.is_requested()).then_some(moves)
}

impl<'a> Section<'a> {
    /// Judges the moves with these indices.
    fn of(game: &'a Game, moves: Range<usize>, mut scorer: MoveScorer<'a>) -> Section<'a> {
        let outlook = scorer.outlook(&game.after(moves.end));
        let mut section = Section { game, start: moves.end, outlook, entries: Vec::new(), scorer };
        while section.start > moves.start && !section.scorer.is_stopped() {
            section.judge_previous_move();
        }
        section
    }

    /// Judges the move before the section, and adds the move to the section.
    fn judge_previous_move(&mut self) {
        let index = self.start - 1;
        let position = self.game.after(index);
        let assessment = self.scorer.assess(&position, self.game.moves()[index], &self.outlook);
        self.revise(&assessment);
        let judgement = judge(&position, &assessment, &mut self.scorer);
        let next = std::mem::replace(&mut self.outlook, assessment.outlook());
        self.entries.push(Entry { judgement, assessment, next });
        self.start = index;
    }

    /// Judges the section's first moves again, using what `assessment` proved about the move before
    /// them.
    fn revise(&mut self, assessment: &Assessment) {
        let mut previous = assessment;
        for (index, entry) in (self.start..).zip(self.entries.iter_mut().rev()) {
            let (position, reply) = (self.game.after(index), entry.assessment.clone());
            let Some(revised) = self.scorer.revise(&position, previous, reply, &entry.next) else {
                break;
            };
            entry.judgement = judge(&position, &revised, &mut self.scorer);
            entry.assessment = revised;
            previous = &entry.assessment;
        }
    }

    /// Joins this section to the one before it. The last moves of `earlier` are judged again for as
    /// long as this section has a proof that they lacked.
    fn preceded_by(mut self, earlier: Section<'a>) -> Section<'a> {
        if self.scorer.is_stopped() {
            return self;
        }
        let mut entries = earlier.entries.into_iter().peekable();
        while entries
            .next_if(|entry| self.outlook.score.is_proven() && !entry.next.score.is_proven())
            .is_some()
        {
            self.judge_previous_move();
        }
        let Some(last) = entries.peek() else { return self };
        self.scorer = earlier.scorer;
        self.revise(&last.assessment);
        self.entries.extend(entries);
        Section { start: earlier.start, outlook: earlier.outlook, ..self }
    }
}

/// Makes the winning chances and the win lengths of the first judgement and the later ones agree.
fn link(moves: &mut [Judgement]) {
    let [judgement, next, rest @ ..] = moves else { return };
    judgement.lead_to(next);
    rest.first_mut().into_iter().for_each(|own_next| own_next.follow(judgement));
    next.punish(judgement);
    rest.get_mut(1).into_iter().for_each(|its_next| its_next.follow(next));
}
