//! Links that contain a game: Gomoku Calculator's `gomocalc.com/#/h8i9h9`, and PlayOK's
//! `playok.com/p/?g=gm+h8i9h9#2`, or `?g=gm.` followed by PlayOK's text format in Base64.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;

use super::playok;
use crate::engine::Rule;
use crate::record::common::decode::decode;
use crate::record::common::lines::lines;
use crate::record::common::list;
use crate::record::common::parsed::{Parsed, ParsedMove};
use crate::record::model::{Overrides, ReadError, ReadErrorKind};

/// The side of both sites' usual board. A link that has only moves does not give the size.
const SIDE: usize = 15;

/// The part of a link that holds the game.
enum Link<'a> {
    Calculator(&'a str),
    PlayOk(&'a str),
}

impl Link<'_> {
    /// Finds a link on a line of text.
    fn on(line: &str) -> Option<Link<'_>> {
        let up_to_end = |text: &str| {
            let end = text.find(|it: char| it.is_whitespace() || "\"'<>),;?&#".contains(it));
            end.unwrap_or(text.len())
        };
        let lower = line.to_ascii_lowercase();
        if let Some(site) = lower.find("playok.com/")
            && let Some(query) = lower[site..].find("g=gm")
        {
            let rest = &line[site + query + "g=gm".len()..];
            return Some(Link::PlayOk(&rest[..up_to_end(rest)]));
        }
        let (site, _) = lower.split_once("#/")?;
        let rest = &line[site.len() + "#/".len()..];
        let site = site.rsplit(char::is_whitespace).next()?;
        (site.contains("://") || site.contains("gomocalc"))
            .then(|| Link::Calculator(&rest[..up_to_end(rest)]))
    }

    fn read(self, given: Overrides) -> Result<Parsed, ReadError> {
        let query = match self {
            Link::Calculator(moves) => return read_moves(moves, None),
            Link::PlayOk(query) => percent_decode_str(query).decode_utf8_lossy(),
        };
        match query.split_at_checked(1) {
            Some(("+" | " ", moves)) => read_moves(&moves.replace('+', " "), Some(Rule::Exact)),
            Some((".", packed)) => {
                // A link may use either Base64 alphabet, and may be followed by a full stop.
                let packed =
                    packed.trim_end_matches(['=', '.']).replace('-', "+").replace('_', "/");
                let bytes = STANDARD_NO_PAD
                    .decode(packed)
                    .map_err(|_| ReadErrorKind::BadLink.without_location())?;
                let inside = decode(&bytes, given);
                let mut parsed = playok::read_copied(&inside.text)?;
                parsed.remarks.extend(inside.remark);
                Ok(parsed)
            }
            _ => Err(ReadErrorKind::LinkWithoutMoves.without_location()),
        }
    }
}

/// Parses a link's moves, on the usual board if they fit.
fn read_moves(moves: &str, expected_rule: Option<Rule>) -> Result<Parsed, ReadError> {
    let moves = list::parse(moves)?;
    let fits =
        moves.iter().filter_map(|turn| turn.point()).all(|it| it.column().max(it.row()) < SIDE);
    let mut parsed = Parsed { expected_rule, ..Parsed::default() };
    parsed.stated.size = fits.then_some((SIDE, SIDE));
    parsed.moves.extend(moves.into_iter().map(|turn| ParsedMove::at(turn, 0)));
    Ok(parsed)
}

/// Returns each link with the offset of its line.
fn links(text: &str) -> impl Iterator<Item = (usize, Link<'_>)> {
    let linked = lines(text).filter(|(_, line)| line.contains('/'));
    linked.filter_map(|(offset, line)| Some((offset, Link::on(line)?)))
}

/// Returns whether the text contains a link to a game.
pub(crate) fn has_link(text: &str) -> bool {
    links(text).next().is_some()
}

/// Returns the offset of each link's line after the first.
pub(crate) fn starts(text: &str) -> Vec<usize> {
    links(text).skip(1).map(|(offset, _)| offset).collect()
}

/// Parses the game in the text's first link.
pub(crate) fn read(text: &str, given: Overrides) -> Result<Parsed, ReadError> {
    let (offset, link) = links(text).next().ok_or(ReadErrorKind::NoGame.without_location())?;
    let mut parsed = link.read(given).map_err(|error| error.on_line_of(text, offset))?;
    parsed.moves.iter_mut().for_each(|turn| *turn = ParsedMove::at(turn.played, offset));
    Ok(parsed)
}
