//! Yixin-Board's files. A `.sav` is text: the height, the width and the count of moves, then a row
//! and a column for each move. A `.pos` is binary: the count, then a byte for each move on 15x15.

use crate::engine::Move;
use crate::record::common::coordinates::{checked_size, from_top_left};
use crate::record::common::lines::lines;
use crate::record::common::list;
use crate::record::common::parsed::{Parsed, ParsedMove};
use crate::record::model::{Format, Overrides, ReadError, ReadErrorKind, Reading, Remark, excerpt};

/// The side of the board in every `.pos` file.
const POS_SIDE: usize = 15;
/// The minimum board side in a `.sav` with no moves. Smaller numbers are more likely to be columns
/// under gravity.
const MIN_EMPTY_BOARD_SIDE: usize = 10;

/// Returns whether the bytes are a `.pos` file.
///
/// The format has no magic number, so the test is that the first byte equals the number of moves.
/// Text can pass that by chance, so the moves must also be distinct, or the first byte must be a
/// control character other than white space.
pub(crate) fn is_pos(bytes: &[u8]) -> bool {
    let Some((&count, moves)) = bytes.split_first() else { return false };
    let are_distinct = || (0..moves.len()).all(|index| !moves[..index].contains(&moves[index]));
    usize::from(count) == moves.len()
        && moves.iter().all(|&byte| usize::from(byte) < POS_SIDE * POS_SIDE)
        && ((count.is_ascii_control() && !count.is_ascii_whitespace()) || are_distinct())
}

/// Reads a `.pos` file.
pub(crate) fn read_pos(bytes: &[u8], given: Overrides) -> Result<Reading, ReadError> {
    let (size, mut parsed) = ((POS_SIDE, POS_SIDE), Parsed::default());
    let point = |&byte: &u8| {
        from_top_left(usize::from(byte) / POS_SIDE, usize::from(byte) % POS_SIDE, size)
    };
    let points = bytes.iter().skip(1).filter_map(point);
    parsed.moves.extend(points.map(|point| ParsedMove::at(Move::Place(point), 0)));
    parsed.stated.size = Some(size);
    parsed.replay("", given, Format::Other).map_err(|error| ReadError { line: None, ..error })
}

/// Returns whether the text's first lines of numbers are the three header lines of a `.sav`.
pub(crate) fn is_sav(text: &str) -> bool {
    let mut rows = lines(text).filter_map(|(_, line)| numbers(line));
    let mut single = || rows.next().and_then(|row| <[usize; 1]>::try_from(row).ok());
    let (Some([height]), Some([width]), Some([_])) = (single(), single(), single()) else {
        return false;
    };
    let is_board =
        height.min(width) >= MIN_EMPTY_BOARD_SIDE && checked_size((width, height)).is_ok();
    rows.next().map_or(is_board, |first_move| first_move.len() == 2 && height.max(width) < 100)
}

/// Parses a `.sav` file.
pub(crate) fn read_sav(text: &str) -> Result<Parsed, ReadError> {
    let (mut parsed, mut header, mut skipped) = (Parsed::default(), Vec::new(), None);
    for (offset, line) in lines(text) {
        let fail = |kind: ReadErrorKind| kind.at(text, offset).in_move(parsed.moves.len());
        match (&header[..], numbers(line).as_deref()) {
            _ if !line.contains(char::is_alphanumeric) => {}
            (&[height, width, count], found) if parsed.moves.len() < count => {
                let Some(&[row, column]) = found else {
                    return Err(fail(ReadErrorKind::NotAMove(excerpt(line))));
                };
                let point = from_top_left(column, row, (width, height))
                    .ok_or_else(|| fail(ReadErrorKind::OffBoard(excerpt(line))))?;
                parsed.moves.push(ParsedMove::at(Move::Place(point), offset));
            }
            ([_, _, count], Some(_)) => return Err(fail(ReadErrorKind::PastTheCount(*count))),
            (&[height], Some(&[width])) => {
                let size = checked_size((width, height)).map_err(|kind| kind.at(text, offset))?;
                parsed.stated.size = Some(size);
                header.push(width);
            }
            (_, Some(&[number])) => header.push(number),
            _ => skipped = skipped.or(Some(line)),
        }
    }
    if header.get(2) != Some(&parsed.moves.len()) {
        return Err(ReadErrorKind::CutOff
            .at(text, text.trim_end().len())
            .in_move(parsed.moves.len()));
    }
    parsed.remarks.extend(skipped.map(|line| Remark::Skipped(excerpt(line))));
    Ok(parsed)
}

/// Returns the numbers on a line, or `None` if the line has no numbers or has anything else.
fn numbers(line: &str) -> Option<Vec<usize>> {
    let line = list::narrow(line);
    let words = line.split(|it: char| it.is_whitespace() || ",;\"".contains(it));
    let numbers = words.filter(|word| !word.is_empty()).map(|word| word.parse().ok());
    numbers.collect::<Option<Vec<_>>>().filter(|numbers| !numbers.is_empty())
}
