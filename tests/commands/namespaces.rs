//! A home behind a real router, and a friend outside it, each in a network namespace of its own.
//!
//! ```text
//! home 192.168.7.2 ── 192.168.7.1 router (NAT, miniupnpd) PUBLIC ── FRIEND outside
//! ```
//!
//! No namespace has a link to the machine's real interfaces, so no packet can leave them.

use std::process::{Child, Command, Stdio};

use super::program::Program;
use super::{Sandbox, eventually};

/// The router's firewall. It lets nothing in that miniupnpd has not allowed.
const FIREWALL: &str = "table inet filter {
    chain miniupnpd {}
    chain prerouting_miniupnpd {}
    chain postrouting_miniupnpd {}
    chain forward {
        type filter hook forward priority 0; policy drop;
        iifname lan accept; ct state established,related accept; jump miniupnpd
    }
    chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
    chain postrouting { type nat hook postrouting priority 100; oifname wan masquerade; }
}
";

/// A network namespace, which lasts as long as the `cat` that runs in it.
pub struct Namespace(Child);

impl Namespace {
    /// Runs `unshare`, whose arguments end with `--net`, and waits until it has done so.
    fn create(mut unshare: Command) -> Namespace {
        let namespace = Namespace(unshare.arg("cat").stdin(Stdio::piped()).spawn().unwrap());
        let name = format!("/proc/{}/comm", namespace.0.id());
        eventually("a namespace", || std::fs::read_to_string(&name).unwrap() == "cat\n");
        namespace.shell("ip link set lo up");
        namespace
    }

    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--user", "--net", "--preserve-credentials", "--target"]);
        command.arg(self.0.id().to_string()).arg(program);
        let path = std::env::var("PATH").unwrap();
        command.env("PATH", format!("{path}:/usr/sbin:/sbin"));
        command
    }

    #[track_caller]
    pub fn shell(&self, script: &str) -> String {
        let output = self.command("sh").args(["-ec", script]).output().unwrap();
        assert!(output.status.success(), "{script}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Builds a command that runs `inarow` in this namespace, with the sandbox's files. It names a
    /// web proxy that does not exist, which a request to the router must not use.
    pub fn inarow(&self, sandbox: &Sandbox, arguments: &str) -> Command {
        let inner = sandbox.command(arguments);
        let mut command = self.command(inner.get_program());
        command.args(inner.get_args());
        command.envs(inner.get_envs().filter_map(|(name, value)| Some((name, value?))));
        command.env("http_proxy", "http://127.0.0.1:9").env_remove("no_proxy");
        command.env_remove("NO_PROXY");
        command
    }

    pub fn start(&self, sandbox: &Sandbox, arguments: &str) -> Program {
        Program::spawn(self.inarow(sandbox, arguments))
    }
}

impl Drop for Namespace {
    fn drop(&mut self) {
        let _ = self.0.kill().and(self.0.wait());
    }
}

pub struct Network {
    pub home: Namespace,
    pub router: Namespace,
    pub outside: Namespace,
    files: Sandbox,
    daemon: Option<Child>,
}

impl Network {
    /// Builds the network. The router has the address `PREFIX.1`, and the friend has `PREFIX.2`.
    pub fn new(prefix: &str) -> Network {
        let mut unshare = Command::new("unshare");
        unshare.args(["--user", "--map-root-user", "--net"]);
        let router = Namespace::create(unshare);
        let [home, outside] = [("lan", "192.168.7"), ("wan", prefix)].map(|(link, prefix)| {
            let mut unshare = router.command("unshare");
            unshare.arg("--net");
            let end = Namespace::create(unshare);
            router.shell(&format!(
                "ip link add {link} type veth peer name eth0 netns {}
                ip address add {prefix}.1/24 dev {link}; ip link set {link} up",
                end.0.id()
            ));
            end.shell(&format!(
                "ip address add {prefix}.2/24 dev eth0; ip link set eth0 up
                ip route add default via {prefix}.1"
            ));
            end
        });
        let files = Sandbox::new();
        files.write("firewall", FIREWALL);
        let firewall = files.path("firewall");
        router.shell(&format!(
            "echo 1 > /proc/sys/net/ipv4/ip_forward; nft -f '{}'",
            firewall.display()
        ));
        Network { home, router, outside, files, daemon: None }
    }

    /// Starts miniupnpd on the router. `permission` is its one rule, `allow` or `deny`.
    pub fn with_upnp(mut self, permission: &str) -> Network {
        let leases = self.files.path("leases");
        let settings = format!(
            "ext_ifname=wan
            listening_ip=lan
            secure_mode=yes
            ipv6_disable=yes
            uuid=3d3cec3a-8cf0-11e0-98ee-001a6bd2d07b
            lease_file={}
            upnp_table_name=filter
            upnp_nat_table_name=filter
            {permission} 0-65535 0.0.0.0/0 0-65535\n",
            leases.display()
        );
        self.files.write("settings", settings);
        let mut daemon = self.router.command("miniupnpd");
        daemon.arg("-d").arg("-f").arg(self.files.path("settings"));
        daemon.arg("-P").arg(self.files.path("pid")).stdout(Stdio::null()).stderr(Stdio::null());
        self.daemon = Some(daemon.spawn().unwrap());
        eventually("miniupnpd", || self.router.shell("ss -uln").contains(":1900"));
        self
    }

    /// Returns the public ports that the router's firewall forwards.
    pub fn forwarded_ports(&self) -> Vec<u16> {
        let rules = self.router.shell("nft list chain inet filter prerouting_miniupnpd");
        let port = |rest: &str| rest.split(' ').next().unwrap().parse().unwrap();
        rules.split("dport ").skip(1).map(port).collect()
    }

    /// Returns the Unix time at which the first lease ends, while the router has a lease.
    pub fn lease_end(&self) -> Option<u64> {
        self.files.read("leases").split(':').nth(4)?.parse().ok()
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        self.daemon.iter_mut().for_each(|daemon| drop(daemon.kill().and(daemon.wait())));
    }
}
