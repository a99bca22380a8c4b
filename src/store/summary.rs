//! The compact summary of one game that the index stores.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};

use super::{GameSpan, SavedGame};
use crate::engine::opening::NamedOpening;
use crate::engine::tree::{NodeId, Tree};
use crate::engine::{Point, Rule, Rules, Side};
use crate::record::unescaped;

/// The facts about one game that searching and exploring need. A summary borrows from the index's
/// bytes, so that scanning all games allocates nothing.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Summary<'a> {
    /// The game's offset in its file, in bytes.
    start: u32,
    length: u32,
    /// A hash of the game, used to recognise duplicates.
    pub identity: u64,
    /// The players' names. Text is stored as bytes because the explorer does not read it, and
    /// validating UTF-8 takes time.
    #[serde(borrow)]
    names: [&'a [u8]; 2],
    date: &'a [u8],
    event: &'a [u8],
    /// The board and rule, as encoded by [`board_code`].
    pub board: [u8; 4],
    /// `None` for an unfinished game, `Some(None)` for a draw, or else the index of the winning
    /// side.
    result: Option<Option<u8>>,
    pub was_played_here: bool,
    pub is_retry: bool,
    /// The index of the human's side, if exactly one local human played.
    person: Option<u8>,
    /// The number of set-up stones, which come first in `stones`.
    pub set_up: u16,
    /// The stones in order of play, two bytes each: the column, and `2 * row + side`.
    stones: &'a [u8],
}

/// Encodes a board as its width, height, k and rule.
pub fn board_code(rules: Rules) -> [u8; 4] {
    [rules.width(), rules.height(), rules.win(), rules.rule() as usize].map(|number| number as u8)
}

/// Appends the encoded summary of a game to `bytes`.
pub fn append(
    bytes: &mut Vec<u8>,
    saved: &SavedGame,
    GameSpan { start, length, identity }: GameSpan,
) {
    let (record, game) = (&saved.record, &saved.record.game);
    let moves = game.moves().iter().enumerate();
    let played = moves.filter_map(|(index, turn)| Some((turn.point()?, game.mover(index))));
    let stones = game.setup().iter().copied().chain(played);
    let code =
        |(point, side): (Point, Side)| [point.column() as u8, 2 * point.row() as u8 + side as u8];
    let people = saved.seats.as_ref().map(|seats| seats.each_ref().map(|it| it.is_human()));
    let event = |tree: &Tree| Some(unescaped(&tree[NodeId::ROOT].notes().property("EV")?.escaped));
    let event = record.annotated.as_ref().and_then(event).unwrap_or_default();
    let summary = Summary {
        start,
        length,
        identity,
        names: record.names.each_ref().map(String::as_bytes),
        date: record.date.as_bytes(),
        event: event.as_bytes(),
        board: board_code(game.rules()),
        result: record.finish().map(|finish| finish.winner.map(|side| side as u8)),
        was_played_here: saved.seats.is_some(),
        is_retry: saved.is_retry(),
        person: people.filter(|[x, o]| x != o).map(|[_, is_o]| is_o.into()),
        set_up: game.setup().len() as u16,
        stones: &Vec::from_iter(stones.flat_map(code)),
    };
    // Writing to memory cannot fail.
    let _ = postcard::to_io(&summary, bytes);
}

/// Decodes the summaries that [`append`] wrote to `bytes`.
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

    pub fn event(self) -> &'a str {
        str::from_utf8(self.event).unwrap_or_default()
    }

    pub fn year(self) -> Option<i16> {
        Some(Offset::UTC.to_datetime(self.day()?).year())
    }

    pub fn part(self) -> GameSpan {
        GameSpan { start: self.start, length: self.length, identity: self.identity }
    }

    /// Returns the game's rule, or `None` if the stored code is unknown.
    pub fn rule(self) -> Option<Rule> {
        Rule::ALL.into_iter().find(|&rule| self.has_rule(rule))
    }

    pub fn has_rule(self, rule: Rule) -> bool {
        self.board[3] == rule as u8
    }

    /// Returns `None` for an unfinished game, `Some(None)` for a draw, or else the winner.
    pub fn result(self) -> Option<Option<Side>> {
        self.result.map(|winner| winner.map(side))
    }

    /// Returns the human's side, if exactly one local human played.
    pub fn person(self) -> Option<Side> {
        self.person.map(side)
    }

    /// Returns the named opening that the game began with, if any.
    pub fn opening(self) -> Option<NamedOpening> {
        let [width, height, win, _] = self.board.map(usize::from);
        let rules = Rules::new(width, height, win, self.rule()?).ok()?;
        let [Some((first, Side::X)), Some((second, Side::O)), Some((third, Side::X))] =
            [0, 1, 2].map(|index| self.stone(index))
        else {
            return None;
        };
        NamedOpening::made_by([first, second, third], rules).filter(|_| self.set_up == 0)
    }

    /// Returns the stone with this index in order of play, counting set-up stones first.
    pub fn stone(&self, index: usize) -> Option<(Point, Side)> {
        let &[column, code] = self.stones.as_chunks().0.get(index)?;
        Some((Point::clamped(column.into(), (code / 2).into()), side(code % 2)))
    }

    /// Returns noon UTC of the day that the game's date starts with. If the year does not come
    /// first, the order of day and month is ambiguous, so only the year is used.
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
