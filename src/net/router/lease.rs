//! The requests to the router, which find it, and take, renew and release a port. Each one blocks.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use igd_next::PortMappingProtocol::TCP;
use igd_next::{AddPortError, Gateway, GetExternalIpError, RequestError, SearchOptions};

use super::error::{RouterError, check_public};

/// How long the router forwards the port after each request. A crash leaves it open for this long.
const LEASE_SECONDS: u32 = 120;
/// How long one search waits for a router to answer and to describe itself.
const SEARCH_TIMEOUT: Duration = Duration::from_secs(3);
/// How many public ports are tried, counting up from the listener's own. The order is fixed so that
/// a host who restarts gets the port that the friend is still dialling.
const PORTS_TO_TRY: usize = 10;
/// The name of the mapping in the router's own list.
const DESCRIPTION: &str = "inarow";

/// A router, and the port that it forwards to the listener.
pub(super) struct Lease {
    router: Gateway,
    /// The listener's address on the router's network.
    local: SocketAddr,
    /// The public port, once the router has granted one.
    port: Option<u16>,
}

impl Lease {
    /// Searches for the router of a listener that is bound to `bound`. `likeliest` is this
    /// computer's address on the home network.
    pub fn find(bound: SocketAddr, likeliest: Option<IpAddr>) -> Result<Lease, RouterError> {
        let own = match bound.ip() {
            ip if ip.is_unspecified() => Ipv4Addr::UNSPECIFIED.into(),
            ip if ip.is_ipv4() && !ip.is_loopback() => ip,
            ip => return Err(RouterError::Unforwardable(ip)),
        };
        let search = |from: IpAddr| {
            let mut options = SearchOptions::default();
            (options.bind_addr, options.timeout) = ((from, 0).into(), Some(SEARCH_TIMEOUT));
            let router = igd_next::search_gateway(options).ok()?;
            // Connecting a UDP socket sends nothing, but shows which address faces the router.
            let probe = UdpSocket::bind((from, 0)).ok()?;
            let facing = probe.connect(router.addr).and_then(|()| probe.local_addr()).ok()?;
            Some(Lease { router, local: (facing.ip(), bound.port()).into(), port: None })
        };
        // The first search may be lost, or may leave through a VPN that has the default route.
        let again = || search(likeliest.filter(IpAddr::is_ipv4).unwrap_or(own));
        search(own).or_else(again).ok_or(RouterError::NoAnswer)
    }

    /// Takes a public port or renews the lease on it, and returns the public address.
    pub fn renew(&mut self) -> Result<SocketAddr, RouterError> {
        let ip = check_public(self.router.get_external_ip().map_err(address_error)?)?;
        for port in self.port.into_iter().chain((self.local.port()..=u16::MAX).take(PORTS_TO_TRY)) {
            match self.router.add_port(TCP, port, self.local, LEASE_SECONDS, DESCRIPTION) {
                Ok(()) => return Ok((ip, *self.port.insert(port)).into()),
                // The port belongs to another computer, so it must not be released.
                Err(AddPortError::PortInUse) => self.port = self.port.filter(|&it| it != port),
                Err(AddPortError::OnlyPermanentLeasesSupported) => {
                    return Err(RouterError::OnlyPermanent);
                }
                Err(AddPortError::RequestError(error)) => return Err(request_error(&error)),
                Err(_) => break,
            }
        }
        Err(RouterError::Refused)
    }

    /// Removes the mapping. If the router does not answer, the lease runs out by itself.
    pub fn release(self) {
        let _ = self.port.map(|port| self.router.remove_port(TCP, port));
    }
}

fn address_error(error: GetExternalIpError) -> RouterError {
    match error {
        GetExternalIpError::ActionNotAuthorized => RouterError::Refused,
        GetExternalIpError::RequestError(
            RequestError::InvalidResponse(_) | RequestError::ErrorCode(..),
        ) => RouterError::NoAddress,
        GetExternalIpError::RequestError(error) => request_error(&error),
    }
}

fn request_error(error: &RequestError) -> RouterError {
    match error {
        RequestError::AttoHttpError(_) | RequestError::IoError(_) => RouterError::NoAnswer,
        _ => RouterError::Refused,
    }
}
