//! Where a host is: as a friend types it, and as this machine finds its own.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::{fmt, str::FromStr};

use super::Obstacle;
use crate::record::list;

pub(super) const USUAL_PORT: u16 = 15155;
/// As DNS has it.
const LONGEST_NAME: usize = 253;
/// How the interfaces for a machine's own containers and guests are named.
const INWARD: [&str; 7] = ["docker", "br-", "veth", "vEthernet", "virbr", "vmnet", "vboxnet"];

/// A computer's name or IP address, and a port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    computer: String,
    port: u16,
}

impl Address {
    pub(super) fn resolve(&self) -> Result<Vec<SocketAddr>, Obstacle> {
        let found = (self.computer.as_str(), self.port).to_socket_addrs();
        found.map(Vec::from_iter).map_err(|_| Obstacle::UnknownName(self.clone()))
    }

    /// `None` if it names its computer.
    pub fn socket(&self) -> Option<SocketAddr> {
        Some(SocketAddr::new(self.computer.parse().ok()?, self.port))
    }

    /// As one word of a shell. zsh would take bare brackets for a pattern.
    pub fn as_word(&self) -> String {
        match (self.computer.contains(':'), self.port) {
            (false, _) => self.to_string(),
            (true, USUAL_PORT) => self.computer.clone(),
            (true, _) => format!("\"{self}\""),
        }
    }

    fn parse(text: &str) -> Option<Address> {
        if let Ok(socket) = text.parse::<SocketAddr>() {
            return Some(socket.into());
        } else if let Ok(ip) = text.trim_matches(['[', ']']).parse() {
            return Some(SocketAddr::new(ip, USUAL_PORT).into());
        }
        let (name, port) = match text.split_once(':') {
            Some((name, port)) => (name, port.parse().ok()?),
            None => (text, USUAL_PORT),
        };
        // A resolver would read a mistyped IP address, or a code, as some other address.
        let is_name = name.len() <= LONGEST_NAME
            && name.contains(|it: char| it.is_ascii_alphabetic())
            && name.bytes().all(|it| it.is_ascii_alphanumeric() || b".-_".contains(&it));
        is_name.then(|| Address { computer: name.to_owned(), port })
    }
}

impl From<SocketAddr> for Address {
    fn from(socket: SocketAddr) -> Address {
        let computer = match socket {
            SocketAddr::V6(it) if it.scope_id() != 0 => format!("{}%{}", it.ip(), it.scope_id()),
            _ => socket.ip().to_string(),
        };
        Address { computer, port: socket.port() }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Address { computer, port } = self;
        match computer.contains(':') {
            true => write!(f, "[{computer}]:{port}"),
            false => write!(f, "{computer}:{port}"),
        }
    }
}

impl FromStr for Address {
    type Err = Obstacle;

    fn from_str(text: &str) -> Result<Address, Obstacle> {
        let bare = list::narrow(text).replace(['"', '\'', '“', '”'], "").replace('。', ".");
        Address::parse(bare.trim()).ok_or_else(|| Obstacle::NotAnAddress(text.to_owned()))
    }
}

/// The addresses at which a socket that is bound so can be reached, the likeliest first.
pub(super) fn reaching(bound: SocketAddr) -> Vec<Address> {
    if !bound.ip().is_unspecified() {
        return vec![bound.into()];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let own = interfaces.iter().filter(|it| !it.is_link_local());
    let own = own.map(|it| (it.name.as_str(), it.is_oper_up(), it.ip()));
    let ips = ranked(own.filter(|(.., ip)| ip.is_ipv4() || bound.is_ipv6()).collect());
    ips.into_iter().map(|ip| SocketAddr::new(ip, bound.port()).into()).collect()
}

/// From each interface's name, whether it is up, and its address. Loopback only if there is no other.
pub(super) fn ranked(mut own: Vec<(&str, bool, IpAddr)>) -> Vec<IpAddr> {
    own.retain(|(.., ip)| !ip.is_loopback());
    own.sort_by_key(|&(name, is_up, ip)| {
        let is_inward = INWARD.iter().any(|start| name.starts_with(start));
        (is_inward, !is_up, ip.is_ipv6(), !matches!(ip, IpAddr::V4(ip) if ip.is_private()))
    });
    let loopback = own.is_empty().then_some(std::net::Ipv4Addr::LOCALHOST.into());
    own.into_iter().map(|(.., ip)| ip).chain(loopback).collect()
}
