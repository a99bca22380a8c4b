//! Decodes a concatenation of SGF files whose games declare different encodings.

use encoding_rs::{Encoding, UTF_8};

use super::start::probably_starts_game;
use crate::record::common::decode::{Charset, Decoded, choose, declared, is_valid};
use crate::record::common::lines::normalize_line_ends;
use crate::record::model::Overrides;

/// A decoder that uses each game's own declared encoding.
pub(crate) struct MixedDecoder {
    /// The encoding for games that declare none, or that wrongly declare UTF-8.
    pub fallback: Charset,
    /// The encoding of the latest game, which may continue in the next part of the file.
    current: &'static Encoding,
}

impl MixedDecoder {
    /// Chooses the fallback encoding. Each call of `parts` must return the whole file from its
    /// start.
    pub fn new<Parts: IntoIterator<Item: AsRef<[u8]>>>(
        parts: impl Fn() -> Parts,
        given: Overrides,
    ) -> MixedDecoder {
        let undeclared = |part: Parts::Item| -> Vec<u8> {
            split_games(part.as_ref())
                .filter(|game| own_encoding(game).is_none())
                .flatten()
                .copied()
                .collect()
        };
        let fallback = choose(|| parts().into_iter().map(undeclared), given);
        MixedDecoder { current: fallback.encoding, fallback }
    }

    /// Decodes the next part of the file.
    pub fn text(&mut self, part: &[u8]) -> String {
        let mut text = String::new();
        for game in split_games(part) {
            if probably_starts_game(game) {
                self.current = own_encoding(game).unwrap_or(self.fallback.encoding);
            }
            text += &self.current.decode_without_bom_handling(game).0;
        }
        normalize_line_ends(&text)
    }
}

/// Decodes a whole file, game by game if its games declare different encodings.
pub(crate) fn decode_games(bytes: &[u8], given: Overrides) -> Decoded {
    let charset = choose(|| [bytes], given);
    if !charset.has_mixed_encodings {
        return charset.decode(bytes);
    }
    let mut decoder = MixedDecoder::new(|| [bytes], given);
    let text = decoder.text(bytes);
    decoder.fallback.decoded(text)
}

/// Returns the encoding that a game declares, unless it declares several or wrongly declares UTF-8.
fn own_encoding(game: &[u8]) -> Option<&'static Encoding> {
    let [encoding] = declared([game])[..] else { return None };
    (encoding != UTF_8 || is_valid([game], UTF_8)).then_some(encoding)
}

/// Splits the bytes before the start of each game.
fn split_games(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let end =
            (1..bytes.len()).find(|&at| probably_starts_game(&bytes[at..])).unwrap_or(bytes.len());
        bytes.split_off(..end).filter(|game| !game.is_empty())
    })
}
