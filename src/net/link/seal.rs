//! The seal by which a host knows its own log again, when the guest gives back lines that it lost.

use hmac::{Hmac, Mac};
use sha2::Sha256;

use super::Token;
use crate::net::shared_game::LogEntry;

/// Only the host has the `secret`.
pub fn of(log: &[LogEntry], secret: Token) -> Token {
    let digest = mac(log, secret).finalize().into_bytes();
    Token(std::array::from_fn(|index| digest[index]))
}

pub fn is_of(seal: Token, log: &[LogEntry], secret: Token) -> bool {
    mac(log, secret).verify_truncated_left(&seal.0).is_ok()
}

fn mac(log: &[LogEntry], secret: Token) -> Hmac<Sha256> {
    let mac = Hmac::new_from_slice(&secret.0).expect("HMAC takes a key of any length");
    log.iter().fold(mac, |mac, line| mac.chain_update(format!("{line}\n")))
}
