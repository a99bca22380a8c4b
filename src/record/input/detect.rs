//! Detects a text file's format from its content, whatever its name.

use crate::record::common::list;
use crate::record::formats::{
    columns, competition, database, diagram, link, move_list, openings, playok, psq, sgf, shown,
    yixin,
};
use crate::record::model::Overrides;

/// A function that returns the byte offset of a format's first unmistakable marker in a text.
type Finder = fn(&str) -> Option<usize>;

/// The formats of text files that can be read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TextFormat {
    Sgf,
    Psq,
    PlayOk,
    /// The records of China's computer games competitions.
    Competition,
    /// The XML database of renju.net.
    Database,
    /// The output of `inarow show`.
    Shown,
    Diagram,
    /// Web links that contain a game.
    Links,
    /// Yixin-Board's `.sav` files.
    Yixin,
    /// Openings written as pairs of numbers.
    Offsets,
    /// Move lists. Text that matches no other format also counts as a move list.
    List,
}

impl TextFormat {
    /// Detects the format of a file from its text.
    pub fn of(text: &str, given: Overrides) -> TextFormat {
        // One format may be quoted inside another, so the earliest marker decides.
        let finders: [(TextFormat, Finder); 5] = [
            (TextFormat::Sgf, sgf::find),
            (TextFormat::Psq, psq::find),
            (TextFormat::PlayOk, playok::find),
            (TextFormat::Competition, competition::find),
            (TextFormat::Database, database::find),
        ];
        let (mut marked, mut above) = (None, text);
        for (kind, find) in finders {
            let Some(start) = find(above) else { continue };
            (marked, above) = (Some(kind), &above[..start]);
        }
        marked.unwrap_or_else(|| TextFormat::unmarked(text, given))
    }

    /// Detects a format that has no unmistakable marker.
    fn unmarked(text: &str, given: Overrides) -> TextFormat {
        if shown::is_shown(text) {
            return TextFormat::Shown;
        }
        if text.lines().any(|line| playok::starts_turns(line.trim_start())) {
            return TextFormat::PlayOk;
        }
        if yixin::is_sav(text) {
            return TextFormat::Yixin;
        }
        let listed = columns::file_as_points(text, given);
        let has_moves = list::has_moves(&listed);
        // If a diagram comes with the moves that make it, prefer the moves: they give the order of
        // play.
        let are_drawn = |stones| {
            move_list::read(&listed).is_ok_and(|it| stones == 0 || it.moves.len() == stones)
        };
        match diagram::stones(text) {
            Some(stones) if !has_moves || !are_drawn(stones) => TextFormat::Diagram,
            _ if has_moves => TextFormat::List,
            _ if link::has_link(text) => TextFormat::Links,
            _ if openings::has_offsets(text, given) => TextFormat::Offsets,
            _ => TextFormat::List,
        }
    }
}
