//! Gomoku Calculator's links, which end in the moves: `https://www.gomocalc.com/#/h8i9h9`.

use super::parsed::{Parsed, ParsedMove, lines};
use super::{Flaw, ReadError, list};

/// The site's usual board. A link does not say which it had.
const SIDE: usize = 15;

/// Each line that has a link, by its offset, with the link's moves.
fn links(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines(text).filter_map(|(offset, line)| {
        let (site, rest) = line.split_once("#/")?;
        let site = site.rsplit(char::is_whitespace).next()?.to_ascii_lowercase();
        let end = rest.find(|it: char| it.is_whitespace() || "\"'<>),;?&".contains(it));
        (site.contains("://") || site.contains("gomocalc"))
            .then_some((offset, &rest[..end.unwrap_or(rest.len())]))
    })
}

pub(super) fn has_link(text: &str) -> bool {
    links(text).next().is_some()
}

/// The offset of each link's line after the first.
pub(super) fn starts(text: &str) -> Vec<usize> {
    links(text).skip(1).map(|(offset, _)| offset).collect()
}

pub(super) fn read(text: &str) -> Result<Parsed, ReadError> {
    let (offset, moves) = links(text).next().ok_or(Flaw::NoGame.nowhere())?;
    let moves = list::parse(moves).map_err(|error| error.on_line_of(text, offset))?;
    let fits =
        moves.iter().filter_map(|turn| turn.point()).all(|it| it.column().max(it.row()) < SIDE);
    let mut parsed = Parsed::default();
    parsed.stated.size = fits.then_some((SIDE, SIDE));
    parsed.moves.extend(moves.into_iter().map(|turn| ParsedMove::at(turn, offset)));
    Ok(parsed)
}
