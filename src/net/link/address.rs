//! A host's address: parses the one that a guest types, and finds this machine's own.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::{fmt, io, str::FromStr};

use crate::record::list;

/// The default TCP port.
pub(super) const DEFAULT_PORT: u16 = 15155;
/// The maximum length of a host name in DNS.
const MAX_HOST_NAME_BYTES: usize = 253;
/// The name prefixes of interfaces that lead to this machine's containers and virtual machines.
const VIRTUAL_INTERFACES: [&str; 7] =
    ["docker", "br-", "veth", "vEthernet", "virbr", "vmnet", "vboxnet"];

/// A computer's name or IP address, and a port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    computer: String,
    port: u16,
}

impl Address {
    /// Looks up the socket addresses of this name. It may block on DNS.
    pub(super) fn resolve(&self) -> io::Result<Vec<SocketAddr>> {
        (self.computer.as_str(), self.port).to_socket_addrs().map(Vec::from_iter)
    }

    /// Returns the socket address, or `None` if the computer is given by name and not by IP
    /// address.
    pub fn socket(&self) -> Option<SocketAddr> {
        Some(SocketAddr::new(self.computer.parse().ok()?, self.port))
    }

    /// Formats the address so that a shell reads it as one word. An IPv6 address is quoted or loses
    /// its brackets, which zsh would take for a pattern.
    pub fn as_shell_word(&self) -> String {
        match (self.computer.contains(':'), self.port) {
            (false, _) => self.to_string(),
            (true, DEFAULT_PORT) => self.computer.clone(),
            (true, _) => format!("\"{self}\""),
        }
    }

    fn parse(text: &str) -> Option<Address> {
        if let Ok(socket) = text.parse::<SocketAddr>() {
            return Some(socket.into());
        } else if let Ok(ip) = text.trim_matches(['[', ']']).parse() {
            return Some(SocketAddr::new(ip, DEFAULT_PORT).into());
        }
        let (name, port) = match text.split_once(':') {
            Some((name, port)) => (name, port.parse().ok()?),
            None => (text, DEFAULT_PORT),
        };
        // A resolver would read a mistyped IP address, or a code, as some other address.
        let is_name = name.len() <= MAX_HOST_NAME_BYTES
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

/// The error for text that is not an address. It holds that text.
#[derive(Debug)]
pub struct NotAnAddress(pub String);

impl FromStr for Address {
    type Err = NotAnAddress;

    fn from_str(text: &str) -> Result<Address, NotAnAddress> {
        let bare = list::narrow(text).replace(['"', '\'', '“', '”'], "").replace('。', ".");
        Address::parse(bare.trim()).ok_or_else(|| NotAnAddress(text.to_owned()))
    }
}

/// Returns the addresses at which a socket bound to `bound` can be reached, most likely first.
pub(super) fn reachable_at(bound: SocketAddr) -> Vec<Address> {
    if !bound.ip().is_unspecified() {
        return vec![bound.into()];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let own = interfaces.iter().filter(|it| !it.is_link_local());
    let own = own.map(|it| (it.name.as_str(), it.is_oper_up(), it.ip()));
    let ips = ranked(own.filter(|(.., ip)| ip.is_ipv4() || bound.is_ipv6()).collect());
    ips.into_iter().map(|ip| SocketAddr::new(ip, bound.port()).into()).collect()
}

/// Sorts this machine's addresses by how likely a friend is to reach them. Each input is an
/// interface's name, whether it is up, and its address. Loopback is returned only if there is no
/// other address.
pub(super) fn ranked(mut own: Vec<(&str, bool, IpAddr)>) -> Vec<IpAddr> {
    own.retain(|(.., ip)| !ip.is_loopback());
    own.sort_by_key(|&(name, is_up, ip)| {
        let is_virtual = VIRTUAL_INTERFACES.iter().any(|start| name.starts_with(start));
        (is_virtual, !is_up, ip.is_ipv6(), !matches!(ip, IpAddr::V4(ip) if ip.is_private()))
    });
    let loopback = own.is_empty().then_some(std::net::Ipv4Addr::LOCALHOST.into());
    own.into_iter().map(|(.., ip)| ip).chain(loopback).collect()
}
