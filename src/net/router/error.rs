//! Why a router does not let a friend in.

use std::net::IpAddr;

/// The reason why no public address leads to the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RouterError {
    /// The host listens only on this address, to which a router cannot forward.
    Unforwardable(IpAddr),
    /// No router answers. It may lack UPnP or have it turned off.
    NoAnswer,
    /// The router refuses to forward a port.
    Refused,
    /// The router would forward a port only without a time limit, and so leave it open after a
    /// crash.
    OnlyPermanent,
    /// The router's own address is private, so another router stands before it.
    Private(IpAddr),
    /// The router's own address is in the range that a carrier shares among its customers.
    CarrierShared(IpAddr),
    /// The router gives no address of its own. miniupnpd does this if the address is not public.
    NoAddress,
}

/// Returns a router's own address if the internet can reach it, and otherwise why it cannot.
pub(super) fn check_public(address: IpAddr) -> Result<IpAddr, RouterError> {
    let IpAddr::V4(ip) = address else { return Err(RouterError::NoAddress) };
    match ip.octets() {
        // These are the ranges of carrier-grade NAT (RFC 6598) and of DS-Lite (RFC 6333).
        [100, 64..128, ..] | [192, 0, 0, _] => Err(RouterError::CarrierShared(address)),
        _ if ip.is_private() => Err(RouterError::Private(address)),
        [0 | 127 | 224.., ..] | [169, 254, ..] => Err(RouterError::NoAddress),
        _ => Ok(address),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_address_outside_the_private_and_shared_ranges_is_public() {
        type Verdict = fn(IpAddr) -> Result<IpAddr, RouterError>;
        let cases: [(&str, Verdict); 4] = [
            ("100.63.255.255 100.128.0.0 172.15.0.1 172.32.0.1 192.0.1.1 11.0.0.1", Ok),
            ("100.64.0.0 100.127.255.255 192.0.0.2", |ip| Err(RouterError::CarrierShared(ip))),
            ("10.0.0.1 172.16.0.1 172.31.9.9 192.168.1.2", |ip| Err(RouterError::Private(ip))),
            ("0.0.0.0 127.0.0.1 169.254.3.4 255.255.255.255 ::1", |_| Err(RouterError::NoAddress)),
        ];
        for (addresses, verdict) in cases {
            for ip in addresses.split(' ').map(|it| it.parse().unwrap()) {
                assert_eq!(check_public(ip), verdict(ip));
            }
        }
    }
}
