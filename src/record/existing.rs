//! What a file holds that is about to be replaced.

use std::ops::ControlFlow::Continue;

use super::collection::{Kind, each_game};
use super::decode::decode;
use super::{Format, Overrides, read, renlib, sgf};
use crate::engine::Rule;

pub(super) struct Existing {
    /// `None` for text that is no record. Any other kind of file is [`Format::Other`].
    pub format: Option<Format>,
    /// Damaged ones count too.
    pub games: usize,
}

impl Existing {
    pub fn of(bytes: &[u8], given: Overrides) -> Existing {
        let text = decode(bytes, given).text;
        // A power cut can leave zero bytes inside an SGF.
        let above_sgf = &text[..sgf::find(&text).unwrap_or(text.len())];
        let is_binary = renlib::is_library(bytes) || above_sgf.contains('\0');
        let is_picture = text.lines().take(3).any(|line| line.trim_start().starts_with("<svg"));
        let format = match Kind::of(&text, given) {
            _ if is_binary => Format::Other,
            _ if is_picture => return Existing { format: Some(Format::Svg), games: 1 },
            Kind::Sgf => Format::Sgf,
            Kind::Psq => Format::Psq,
            Kind::List | Kind::Shown => return Existing::of_list(bytes, given),
            _ => Format::Other,
        };
        Existing { format: Some(format), games: count(bytes, given) }
    }

    /// Only reading tells a move list from prose, and columns are moves only under gravity.
    fn of_list(bytes: &[u8], given: Overrides) -> Existing {
        let first = Overrides { game: None, ..given };
        let reading = read(bytes, first)
            .or_else(|_| read(bytes, Overrides { rule: Some(Rule::Gravity), ..first }));
        match reading {
            Ok(reading) => Existing { format: Some(reading.format), games: reading.games },
            Err(_) => Existing { format: None, games: count(bytes, given) },
        }
    }
}

/// How many games a file holds, up to any damage that ends it.
pub(crate) fn count(bytes: &[u8], given: Overrides) -> usize {
    let mut games = 0;
    let _ = each_game(bytes, given, &mut |_| {
        games += 1;
        Continue(())
    });
    games
}
