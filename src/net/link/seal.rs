//! The seal, an HMAC of the log. It lets a host that has lost log entries verify the copy that the
//! guest sends back.

use hmac::{Hmac, Mac};
use sha2::Sha256;

use super::Token;
use crate::net::shared_game::LogEntry;

/// Returns the seal of `log`. Only the host knows `secret`.
pub fn compute(log: &[LogEntry], secret: Token) -> Token {
    let digest = mac(log, secret).finalize().into_bytes();
    Token(std::array::from_fn(|index| digest[index]))
}

/// Returns whether `seal` is the seal of `log` under `secret`.
pub fn verify(seal: Token, log: &[LogEntry], secret: Token) -> bool {
    mac(log, secret).verify_truncated_left(&seal.0).is_ok()
}

fn mac(log: &[LogEntry], secret: Token) -> Hmac<Sha256> {
    let mac = Hmac::new_from_slice(&secret.0).expect("HMAC takes a key of any length");
    log.iter().fold(mac, |mac, entry| mac.chain_update(format!("{entry}\n")))
}
