//! `host --anywhere` against miniupnpd. `.ci/router` installs what these tests need, and runs them.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rustix::process::{Pid, Signal, kill_process};

use super::namespaces::Network;
use super::{RunResult, Sandbox, eventually};

/// miniupnpd refuses the ranges that are reserved for examples, so this one looks public.
const PUBLIC: &str = "11.22.33";

#[test]
#[ignore = "needs miniupnpd and nftables"]
fn a_friend_outside_plays_through_the_router_which_is_open_only_on_request() {
    let network = Network::new(PUBLIC).with_upnp("allow");
    let sandboxes = [Sandbox::new(), Sandbox::new()];
    let mut host = network.home.start(&sandboxes[0], "host");
    let (address, code) = host.invitation();
    assert_eq!(address.to_string(), "192.168.7.2:15155");
    let join = network.outside.inarow(&sandboxes[1], &format!("join {PUBLIC}.1 {code}")).output();
    RunResult::from(join.unwrap()).assert_fails(1, "No host");
    assert_eq!(network.forwarded_ports(), [0; 0]);
    drop(host);

    let mut host = network.home.start(&sandboxes[0], "host --anywhere --name Ada");
    let (address, code) = host.invitation();
    assert_eq!(address.to_string(), format!("{PUBLIC}.1:15155"));
    assert_eq!(network.forwarded_ports(), [15155]);
    let mut guest = network.outside.start(&sandboxes[1], &format!("join {address} {code}"));
    host.types("a1").wait_for("played a1");
    guest.types("b2");
    host.wait_for("played b2");
    host.types("quit");
    host.finish();
    assert_eq!(network.forwarded_ports(), [0; 0]);
    guest.wait_for("Ada has left");

    // The same command opens the same port, which the guest is still dialling.
    let mut host = network.home.start(&sandboxes[0], "host --anywhere");
    assert_eq!(host.invitation(), (address, code));
    host.types("c3");
    guest.wait_for("played c3");
    kill_process(Pid::from_child(&host.child), Signal::INT).unwrap();
    assert!(!host.child.wait().unwrap().success());
    assert_eq!(network.forwarded_ports(), [0; 0]);
}

#[test]
#[ignore = "needs miniupnpd and nftables"]
fn the_lease_is_short_and_is_renewed() {
    let (network, sandbox) = (Network::new(PUBLIC).with_upnp("allow"), Sandbox::new());
    let mut host = network.home.start(&sandbox, "host --anywhere");
    host.invitation();
    let first = network.lease_end().unwrap();
    assert!(first <= SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs() + 121);
    std::thread::sleep(Duration::from_secs(25));
    eventually("a renewal", || network.lease_end() > Some(first + 25));
    assert_eq!(network.forwarded_ports(), [15155]);
}

#[test]
#[ignore = "needs miniupnpd and nftables"]
fn a_port_that_another_computer_has_is_left_to_it() {
    let network = Network::new(PUBLIC).with_upnp("allow");
    network.home.shell("ip address add 192.168.7.3/24 dev eth0");
    let sandboxes = [Sandbox::new(), Sandbox::new()];
    let mut first = network.home.start(&sandboxes[0], "host --anywhere --listen 192.168.7.2");
    assert_eq!(first.invitation().0.port(), 15155);
    // Requests to the router now come from the second address, as they would from a second
    // computer.
    network.home.shell("ip route replace 192.168.7.1 dev eth0 src 192.168.7.3");
    let mut second = network.home.start(&sandboxes[1], "host --anywhere --listen 192.168.7.3");
    assert_eq!(second.invitation().0.port(), 15156);
    kill_process(Pid::from_child(&second.child), Signal::TERM).unwrap();
    second.child.wait().unwrap();
    assert_eq!(network.forwarded_ports(), [15155]);
}

#[test]
#[ignore = "needs miniupnpd and nftables"]
fn each_failure_is_named_and_play_by_message_is_offered() {
    for (network, cause) in [
        (Network::new(PUBLIC), "No router answered"),
        (Network::new(PUBLIC).with_upnp("deny"), "Your router refused"),
        (Network::new("192.168.0").with_upnp("allow"), "behind another router"),
        (Network::new("100.64.9").with_upnp("allow"), "among many homes"),
    ] {
        let sandbox = Sandbox::new();
        let mut host = network.home.start(&sandbox, "host --anywhere");
        assert_eq!(host.invitation().0.to_string(), "192.168.7.2:15155");
        assert!(host.printed.contains(cause), "{}", host.printed);
        assert!(host.printed.contains("play by message"), "{}", host.printed);
        assert_eq!(network.forwarded_ports(), [0; 0]);
    }
}
