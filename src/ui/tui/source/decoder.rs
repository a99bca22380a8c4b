//! Splits a terminal's bytes into replies about images and everything else, which terminput parses.

use crossterm::event::{Event, KeyCode};

use super::incoming::Incoming;
use crate::ui::tui::graphics::Reply;

const ESC: u8 = 0x1b;
/// The length at which a reply that has not ended is dropped, so that it cannot absorb every key.
const MAX_REPLY_BYTES: usize = 256;

#[derive(Default)]
pub struct Decoder {
    /// The bytes of a sequence that is not yet complete.
    sequence: Vec<u8>,
    /// Whether some replies have come, but not the last one.
    expects_reply: bool,
}

impl Decoder {
    /// Returns what these bytes complete. `has_more` says that further bytes are already waiting.
    pub fn decode(&mut self, bytes: &[u8], has_more: bool) -> Vec<Incoming> {
        let mut decoded = Vec::new();
        for (index, &byte) in bytes.iter().enumerate() {
            if self.sequence == [ESC] && byte == ESC {
                self.sequence.clear();
                decoded.push(Incoming::Event(Event::Key(KeyCode::Esc.into())));
            }
            self.sequence.push(byte);
            let may_continue = has_more || index + 1 < bytes.len() || self.expects_reply;
            if let Some(complete) = self.parse(may_continue) {
                self.sequence.clear();
                decoded.extend(complete);
            }
        }
        decoded
    }

    /// Returns `None` while the sequence is incomplete, and `Some(None)` if it means nothing.
    fn parse(&mut self, may_continue: bool) -> Option<Option<Incoming>> {
        let has_ended = match self.sequence[..] {
            // These are keys, Esc or Alt with a letter, unless the rest of a reply follows.
            [ESC] | [ESC, b'_' | b'P'] if may_continue => return None,
            [ESC, b'_', b'G', ..] | [ESC, b'P', b'>', ..] => self.sequence.ends_with(b"\x1b\\"),
            [ESC, b'[', b'?', .., last] => last.is_ascii_alphabetic(),
            [ESC, b'[', b'6', b';', .., b't'] => true,
            _ => {
                let event = terminput::Event::parse_from(&self.sequence).transpose()?.ok();
                let event = event.and_then(|it| terminput_crossterm::to_crossterm(it).ok());
                return Some(event.map(Incoming::Event));
            }
        };
        if !has_ended {
            return (self.sequence.len() >= MAX_REPLY_BYTES).then_some(None);
        }
        let reply = Reply::parse(&String::from_utf8_lossy(&self.sequence));
        if let Some(reply) = &reply {
            self.expects_reply = !reply.is_last();
        }
        Some(reply.map(Incoming::Reply))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::testing::seeded;

    const REPLIES: [&str; 6] = [
        "\x1b_Gi=31;OK\x1b\\",
        "\x1bP>|kitty(0.26.5)\x1b\\",
        "\x1b[6;18;9t",
        "\x1b[?1016;2$y",
        "\x1b[?1;0;256S",
        "\x1b[?62;4c",
    ];
    const KEYS: [&str; 8] = [
        "q",
        "五",
        "\r",
        "\x1b[A",
        "\x1b[6;5~",
        "\x1b[<0;9;9M",
        "\x1b[200~\x1b[6;1;1t\x1b[201~",
        "_",
    ];

    fn decoded(text: &str) -> Vec<Incoming> {
        Decoder::default().decode(text.as_bytes(), false)
    }

    #[test]
    fn esc_is_a_key_alone_twice_and_before_a_reply() {
        let esc = || Incoming::Event(Event::Key(KeyCode::Esc.into()));
        assert_eq!(decoded("\x1b"), [esc()]);
        assert_eq!(decoded("\x1b\x1b"), [esc(), esc()]);
        assert_eq!(decoded(&format!("\x1b{}", REPLIES[0])), [esc(), Incoming::Reply(Reply::Kitty)]);
    }

    #[test]
    fn a_reply_that_never_ends_does_not_take_every_later_key() {
        let keys = decoded(&format!("\x1b_G{}", "x".repeat(MAX_REPLY_BYTES)));
        assert_eq!(keys.len(), 3);
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn keys_between_replies_survive_wherever_the_bytes_are_cut(
            keys in prop::array::uniform6(prop::sample::select(&KEYS[..])),
            cut in any::<prop::sample::Index>(),
        ) {
            let parts = Vec::from_iter(REPLIES.into_iter().zip(keys).flat_map(<[_; 2]>::from));
            let expected = Vec::from_iter(parts.iter().flat_map(|part| decoded(part)));
            prop_assert_eq!(expected.len(), parts.len());

            // The cut falls after the first reply has begun, and before the last key.
            let bytes = parts.concat().into_bytes();
            let (first, second) = bytes.split_at(3 + cut.index(bytes.len() - keys[5].len() - 3));
            let mut decoder = Decoder::default();
            let mut all = decoder.decode(first, false);
            all.extend(decoder.decode(second, false));
            prop_assert_eq!(all, expected);
        }

        #[test]
        fn no_bytes_make_it_panic(bytes in prop::collection::vec(
            prop::sample::select(&b"\x1b\x1b\x1b[[[<?;;;0016MmtcyS$_GP>|\\~u\xff"[..]), 0..60),
        ) {
            prop_assert!(Decoder::default().decode(&bytes, false).len() <= bytes.len());
        }
    }
}
