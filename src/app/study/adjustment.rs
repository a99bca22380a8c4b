//! The changes that a user can make to what the analysis lists.

use super::refusal::StudyRefusal;
use crate::ai::LineRequest;
use crate::engine::{Game, Point};
use crate::store::MAX_LINES;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Adjustment {
    /// Leaves the request as it is.
    Nothing,
    Lines(usize),
    /// Leaves each of these moves out, or takes it back in. An empty list takes them all back in.
    Exclude(Vec<Point>),
    /// Switches between the best moves and those that keep the position even.
    KeepEven,
}

impl Adjustment {
    pub fn apply(self, request: &mut LineRequest, game: &Game) -> Result<(), StudyRefusal> {
        match self {
            Adjustment::Nothing => {}
            Adjustment::Lines(count @ 1..=MAX_LINES) => request.count = count,
            Adjustment::Lines(_) => return Err(StudyRefusal::LinesOutOfRange),
            Adjustment::Exclude(points) if points.is_empty() => request.excluded.clear(),
            Adjustment::Exclude(points) => {
                points.iter().try_for_each(|&it| game.check(it)).map_err(StudyRefusal::Illegal)?;
                for point in points {
                    match request.excluded.iter().position(|&it| it == point) {
                        Some(index) => _ = request.excluded.remove(index),
                        None => request.excluded.push(point),
                    }
                }
            }
            Adjustment::KeepEven => request.keep_even ^= true,
        }
        Ok(())
    }
}
