//! A contest as a record, and back.

use super::{Caveats, Contest, OpeningLine, Seat};
use crate::ai::Level;
use crate::engine::Side;
use crate::engine::clock::{parse_seconds, seconds};
use crate::engine::opening::{Opening, Start};
use crate::record::{IMPOSED, Record, START};
use crate::referee::player::Player;

/// Our private SGF property for the level that `auto` played at.
const AUTO_LEVEL: &str = "XL";
/// Our private SGF property for the seconds that each step of the opening left its player.
const OPENING_TIMES: &str = "XT";

pub fn auto_level(record: &Record) -> Option<Level> {
    record.extras.get(AUTO_LEVEL)?.parse().ok()
}

impl Contest {
    /// Goes on where [`Contest::record`] left off. `players` are X and O.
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
        // The time of a turn that was under way is not one for undo to go back to.
        let waiting = record.game.turn();
        contest.tree.notes_mut().time_left[waiting.index()] = None;
        if contest.tree.depth() == contest.opening_stones() {
            contest.tree.notes_mut().time_left = [None; 2];
        }
        contest
    }

    /// The game up to the cursor. Time used since the last move is noted on that move too.
    pub fn record(&self) -> Record {
        let mut record = Record {
            names: Side::BOTH.map(|side| self.acting(self.seat(side)).name()),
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
                let noted = &mut tree.notes_mut().time_left[side.index()];
                *noted = now.map(|clock| clock.left).or(*noted);
            }
            record.annotated = Some(tree);
        }
        self.caveats.write_to(&mut record);
        if let Some(level) = self.auto_in_play() {
            record.extras.insert(AUTO_LEVEL.to_owned(), level.to_string());
        }
        let imposed = if self.start.is_some() { self.opening_stones() } else { self.imposed };
        let imposed = (imposed > 0).then(|| imposed.to_string());
        let start = self.opening().map(Opening::text).or(self.start.map(|it| it.to_string()));
        let extras = [(IMPOSED, imposed), (START, start), (OPENING_TIMES, self.opening_times())];
        record.extras.extend(extras.into_iter().filter_map(|(name, it)| Some((name.into(), it?))));
        record
    }

    fn opening_times(&self) -> Option<String> {
        let times = self.opening.as_ref()?.times().map(|left| Some(seconds(left?).to_string()));
        Some(times.collect::<Option<Vec<_>>>()?.join(" ")).filter(|times| !times.is_empty())
    }
}
