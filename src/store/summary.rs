//! What the index keeps of one game.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};

use super::{Part, Saved};
use crate::engine::opening::NamedOpening;
use crate::engine::{Point, Rule, Rules, Side};

/// It borrows from the index's bytes, so that going through all games allocates nothing.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Summary<'a> {
    start: u32,
    length: u32,
    pub identity: u64,
    /// Texts are bytes here, since the explorer has no use for them and checking UTF-8 takes time.
    #[serde(borrow)]
    names: [&'a [u8]; 2],
    date: &'a [u8],
    /// As [`board_code`] gives it.
    pub board: [u8; 4],
    /// Of a finished game, and then the winner's index if it has one.
    result: Option<Option<u8>>,
    pub was_played_here: bool,
    /// The index of the side of the one person who played it here.
    person: Option<u8>,
    /// How many of the stones were set up.
    pub set_up: u16,
    /// In the order of play, each as its column, and its row twice over plus its side.
    stones: &'a [u8],
}

pub fn board_code(rules: Rules) -> [u8; 4] {
    [rules.width(), rules.height(), rules.win(), rules.rule() as usize].map(|number| number as u8)
}

/// Adds a game's summary to those in `bytes`.
pub fn append(bytes: &mut Vec<u8>, saved: &Saved, Part { start, length, identity }: Part) {
    let (record, game) = (&saved.record, &saved.record.game);
    let moves = game.moves().iter().enumerate();
    let played = moves.filter_map(|(index, turn)| Some((turn.point()?, game.mover(index))));
    let stones = game.setup().iter().copied().chain(played);
    let code =
        |(point, side): (Point, Side)| [point.column() as u8, 2 * point.row() as u8 + side as u8];
    let people = saved.seats.as_ref().map(|seats| seats.each_ref().map(|it| it.is_human()));
    let summary = Summary {
        start,
        length,
        identity,
        names: record.names.each_ref().map(String::as_bytes),
        date: record.date.as_bytes(),
        board: board_code(game.rules()),
        result: record.finish().map(|finish| finish.winner.map(|side| side as u8)),
        was_played_here: saved.seats.is_some(),
        person: people.filter(|[x, o]| x != o).map(|[_, is_o]| is_o.into()),
        set_up: game.setup().len() as u16,
        stones: &Vec::from_iter(stones.flat_map(code)),
    };
    // Writing to memory cannot fail.
    let _ = postcard::to_io(&summary, bytes);
}

pub fn all(mut bytes: &[u8]) -> impl Iterator<Item = Summary<'_>> {
    std::iter::from_fn(move || {
        let summary;
        (summary, bytes) = postcard::take_from_bytes(bytes).ok()?;
        Some(summary)
    })
}

fn side(index: u8) -> Side {
    if index == 0 { Side::X } else { Side::O }
}

impl<'a> Summary<'a> {
    pub fn name(self, side: Side) -> &'a str {
        str::from_utf8(self.names[side.index()]).unwrap_or_default()
    }

    pub fn date(self) -> &'a str {
        str::from_utf8(self.date).unwrap_or_default()
    }

    pub fn part(self) -> Part {
        Part { start: self.start, length: self.length, identity: self.identity }
    }

    pub fn has_rule(self, rule: Rule) -> bool {
        self.board[3] == rule as u8
    }

    pub fn result(self) -> Option<Option<Side>> {
        self.result.map(|winner| winner.map(side))
    }

    pub fn person(self) -> Option<Side> {
        self.person.map(side)
    }

    pub fn opening(self) -> Option<NamedOpening> {
        let [width, height, win, _] = self.board.map(usize::from);
        let rules = Rules::new(width, height, win, Rule::Renju).ok()?;
        let [Some((first, Side::X)), Some((second, Side::O)), Some((third, Side::X))] =
            [0, 1, 2].map(|index| self.stone(index))
        else {
            return None;
        };
        let is_plain_renju = self.has_rule(Rule::Renju) && self.set_up == 0;
        NamedOpening::made_by([first, second, third], rules).filter(|_| is_plain_renju)
    }

    pub fn stone(&self, index: usize) -> Option<(Point, Side)> {
        let &[column, code] = self.stones.as_chunks().0.get(index)?;
        Some((Point::clamped(column.into(), (code / 2).into()), side(code % 2)))
    }

    /// The middle of the day that its date starts with. Where the year does not come first, the day
    /// and the month could be either way round, and only the year counts.
    pub fn day(self) -> Option<Timestamp> {
        let mut numbers =
            self.date().split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
        let first = numbers.next()?;
        let [year, month, day] = match first.len() {
            8 => [&first[..4], &first[4..6], &first[6..]],
            4 => [first, numbers.next().unwrap_or("1"), numbers.next().unwrap_or("1")],
            _ => [numbers.find(|number| number.len() == 4)?, "1", "1"],
        };
        let year = year.parse().ok()?;
        let whole = month
            .parse()
            .ok()
            .zip(day.parse().ok())
            .and_then(|it| Date::new(year, it.0, it.1).ok());
        Offset::UTC.to_timestamp(whole.or(Date::new(year, 1, 1).ok())?.at(12, 0, 0, 0)).ok()
    }
}
