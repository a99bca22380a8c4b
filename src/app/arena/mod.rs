//! Matches between two or more computer players. Games come in pairs that share an opening and swap
//! colours.

mod move_notes;
mod openings;
mod play;
mod ratings;
mod records;
mod result;
mod schedule;
mod setup;
mod standings;
mod tally;

pub use play::MatchGame;
pub use records::{ChangedSetting, MatchRecords, RecordsError};
pub use schedule::Schedule;
pub use setup::{Entrant, Match, distinct_names};
pub use standings::{Standing, Standings};
pub use tally::{Sprt, Tally};
