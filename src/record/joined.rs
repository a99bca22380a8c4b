//! SGF files that were joined into one, whose games declare different encodings.

use encoding_rs::{Encoding, UTF_8};

use super::Overrides;
use super::decode::{Charset, Decoded, choose, declared, is_valid, lines_of};

/// The properties with which a game starts, and a variation does not.
const FIRST_PROPERTIES: [&[u8]; 7] = [b"FF[", b"GM[", b"CA[", b"SZ[", b"AP[", b"PB[", b"PW["];

/// Decodes each game by its own declaration.
pub(super) struct Joined {
    /// For the games that declare nothing, or declare UTF-8 falsely.
    pub others: Charset,
    /// That of the latest game, which may go on in the next part.
    current: &'static Encoding,
}

impl Joined {
    /// `parts` gives the whole file each time.
    pub fn new<Parts: IntoIterator<Item: AsRef<[u8]>>>(
        parts: impl Fn() -> Parts,
        given: Overrides,
    ) -> Joined {
        let undeclared = |part: Parts::Item| -> Vec<u8> {
            games(part.as_ref()).filter(|game| own(game).is_none()).flatten().copied().collect()
        };
        let others = choose(|| parts().into_iter().map(undeclared), given);
        Joined { current: others.encoding, others }
    }

    /// The text of the next part of the file.
    pub fn text(&mut self, part: &[u8]) -> String {
        let mut text = String::new();
        for game in games(part) {
            if starts_game(game) {
                self.current = own(game).unwrap_or(self.others.encoding);
            }
            text += &self.current.decode_without_bom_handling(game).0;
        }
        lines_of(&text)
    }
}

/// The text of a whole file of games.
pub(super) fn decode_games(bytes: &[u8], given: Overrides) -> Decoded {
    let charset = choose(|| [bytes], given);
    if !charset.is_disputed {
        return charset.decode(bytes);
    }
    let mut joined = Joined::new(|| [bytes], given);
    let text = joined.text(bytes);
    joined.others.decoded(text)
}

fn own(game: &[u8]) -> Option<&'static Encoding> {
    let [encoding] = declared([game])[..] else { return None };
    (encoding != UTF_8 || is_valid([game], UTF_8)).then_some(encoding)
}

fn starts_game(bytes: &[u8]) -> bool {
    let node = bytes.strip_prefix(b"(").and_then(|it| it.trim_ascii_start().strip_prefix(b";"));
    node.is_some_and(|it| {
        FIRST_PROPERTIES.iter().any(|name| it.trim_ascii_start().starts_with(name))
    })
}

/// The bytes, cut before each game.
fn games(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let end = (1..bytes.len()).find(|&at| starts_game(&bytes[at..])).unwrap_or(bytes.len());
        bytes.split_off(..end).filter(|game| !game.is_empty())
    })
}
