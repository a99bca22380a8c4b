//! Reads the output of `inarow show`: a heading, a framed board and a labelled move list.

use crate::record::common::lines::lines;
use crate::record::common::list;
use crate::record::common::parsed::{Parsed, ParsedMove};
use crate::record::common::rule_names::heading_rule;
use crate::record::model::{Overrides, ReadError, ReadErrorKind};

const FRAME: &str = "+---+";

/// Returns whether the text is the output of `inarow show`.
pub(crate) fn is_shown(text: &str) -> bool {
    labelled_moves(text).is_some()
}

/// Returns the offset and text of the labelled line of moves below the board.
fn labelled_moves(text: &str) -> Option<(usize, &str)> {
    let mut below = lines(text).skip_while(|(_, line)| !line.starts_with(FRAME));
    below.find(|(_, line)| list::after_show_label(&list::narrow(line)).is_some())
}

/// Parses the game, and fails unless the board has as many stones as the moves place.
pub(crate) fn read(text: &str) -> Result<Parsed, ReadError> {
    let (offset, line) = labelled_moves(text).ok_or(ReadErrorKind::NoGame.without_location())?;
    let moves = list::parse(line).map_err(|error| error.on_line_of(text, offset))?;
    // The board has more stones than moves if it had a set-up, or if the line of moves was wrapped.
    let board = text.get(..offset).unwrap_or(text);
    let stones = board.matches("| X ").count() + board.matches("| O ").count();
    if stones != moves.iter().filter_map(|turn| turn.point()).count() {
        return Err(ReadErrorKind::NotTheBoard.at(text, offset));
    }
    Ok(Parsed {
        stated: lines(board).find_map(|(_, line)| heading(&list::narrow(line))).unwrap_or_default(),
        moves: moves.into_iter().map(|turn| ParsedMove::at(turn, offset)).collect(),
        ..Parsed::default()
    })
}

/// Parses a heading such as `15x15, exactly 5 in a row`.
pub(crate) fn heading(line: &str) -> Option<Overrides> {
    let (size, goal) = line.split_once(',').filter(|(size, _)| size.contains('x'))?;
    let rule = heading_rule(goal);
    let win = goal.split_whitespace().find_map(|word| word.parse().ok());
    let win = win.or(rule.needs_five().then_some(5))?;
    let size = Some(Overrides::parse_size(size)?);
    Some(Overrides { size, win: Some(win), rule: Some(rule), ..Overrides::default() })
}
