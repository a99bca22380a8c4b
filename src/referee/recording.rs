//! Converts a [`Contest`] (a refereed game) to a record, and resumes one from a record.

use super::{Caveats, Contest, OpeningLine, Seat};
use crate::ai::Level;
use crate::engine::Side;
use crate::engine::clock::{parse_seconds, seconds};
use crate::engine::opening::{Opening, Start};
use crate::record::{IMPOSED, Record, START};
use crate::referee::player::Player;

/// The private SGF property for the level at which `auto` played.
const AUTO_LEVEL: &str = "XL";
/// The private SGF property for the acting player's remaining seconds after each opening step.
const OPENING_TIMES: &str = "XT";

/// Returns the level at which `auto` played the recorded game, if the record says.
pub fn auto_level(record: &Record) -> Option<Level> {
    record.extras.get(AUTO_LEVEL)?.parse().ok()
}

impl Contest {
    /// Resumes a contest from a record that [`Contest::record`] wrote. `players` are X and O.
    pub fn resumed(record: &Record, players: [Player; 2]) -> Contest {
        let (opening, times) = (record.opening(), record.extras.get(OPENING_TIMES));
        let times = times.into_iter().flat_map(|times| times.split_whitespace()).map(parse_seconds);
        let is_swapped = opening.as_ref().is_some_and(|opening| opening.opener() == Side::O);
        let rule = opening.as_ref().map(Opening::rule).map(Start::Rule);
        let mut contest = Contest {
            opener: Seat::BOTH[usize::from(is_swapped)],
            start: rule.or(record.practised().map(Start::Named)),
            opening: opening.map(|opening| OpeningLine::new(opening, times)),
            tree: record.tree(),
            ending: record.ending,
            caveats: Caveats::of(record),
            auto_level: auto_level(record),
            imposed: record.imposed(),
            date: record.date.clone(),
            ..Contest::new(&record.game, players, record.clock)
        };
        contest.wind_clocks();
        // Undo must not restore a time that was saved in the middle of a turn.
        let waiting = record.game.turn();
        contest.tree.notes_mut().time_left[waiting.index()] = None;
        if contest.tree.depth() == contest.opening_stones() {
            contest.tree.notes_mut().time_left = [None; 2];
        }
        contest
    }

    /// Returns a record of the game, without the moves that were taken back. The last move's notes
    /// also hold the clocks as they stand now.
    pub fn record(&self) -> Record {
        let mut record = Record {
            names: Side::BOTH.map(|side| self.resolved_player(self.seat(side)).name()),
            date: self.date.clone(),
            ending: self.ending,
            clock: self.time_control(),
            ..Record::new(self.game().clone())
        };
        if let Some(control) = record.clock {
            let mut tree = self.tree.clone();
            tree.cut();
            for side in Side::BOTH {
                let now = self.clock(self.seat(side)).filter(|&it| it != tree.clock(side, control));
                let recorded = &mut tree.notes_mut().time_left[side.index()];
                *recorded = now.map(|clock| clock.left).or(*recorded);
            }
            record.annotated = Some(tree);
        }
        if let Some(level) = self.auto_in_play() {
            record.extras.insert(AUTO_LEVEL.to_owned(), level.to_string());
        }
        let imposed = if self.start.is_some() { self.opening_stones() } else { self.imposed };
        let imposed = (imposed > 0).then(|| imposed.to_string());
        let start = self.opening().map(Opening::text).or(self.start.map(|it| it.to_string()));
        let extras = [(IMPOSED, imposed), (START, start), (OPENING_TIMES, self.opening_times())];
        record.extras.extend(extras.into_iter().filter_map(|(name, it)| Some((name.into(), it?))));
        self.caveats.write_to(&mut record);
        record
    }

    /// Returns the value of the `OPENING_TIMES` property, or `None` unless every step has a time.
    fn opening_times(&self) -> Option<String> {
        let times = self.opening.as_ref()?.times().map(|left| Some(seconds(left?).to_string()));
        Some(times.collect::<Option<Vec<_>>>()?.join(" ")).filter(|times| !times.is_empty())
    }
}
