//! A running copy of the program that a test talks to.

use std::io::{BufRead, BufReader, Write};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use super::Sandbox;

const TIMEOUT: Duration = Duration::from_secs(60);

/// A running `inarow` in plain mode, which a test types to and reads line by line.
pub struct Program {
    pub child: Child,
    lines: Receiver<String>,
    pub printed: String,
}

impl Program {
    pub fn start(sandbox: &Sandbox, arguments: &str) -> Program {
        Program::spawn(sandbox.command(arguments))
    }

    pub fn spawn(mut command: Command) -> Program {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Program { child, lines, printed: String::new() }
    }

    /// Starts a host, and returns it with its address and code.
    pub fn host(sandbox: &Sandbox, flags: &str) -> (Program, SocketAddr, String) {
        let mut host = Program::start(sandbox, &format!("host --listen 127.0.0.1:0 {flags}"));
        let (address, code) = host.invitation();
        (host, address, code)
    }

    pub fn invitation(&mut self) -> (SocketAddr, String) {
        let line = self.wait_for("inarow join");
        let ["inarow", "join", address, code] = *Vec::from_iter(line.split(' ')) else {
            panic!("{line}")
        };
        (address.parse().unwrap(), code.to_owned())
    }

    /// Types lines, which are separated by a comma and a space in `lines`.
    pub fn types(&mut self, lines: &str) -> &mut Program {
        writeln!(self.child.stdin.as_ref().unwrap(), "{}", lines.replace(", ", "\n")).unwrap();
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, words: &str) -> String {
        loop {
            let Ok(line) = self.lines.recv_timeout(TIMEOUT) else {
                panic!("no {words} in\n{}", self.printed)
            };
            self.printed += &format!("{line}\n");
            if line.contains(words) {
                return line;
            }
        }
    }

    /// Closes the input, waits for a successful exit, and returns all that was printed.
    #[track_caller]
    pub fn finish(mut self) -> String {
        self.child.stdin = None;
        while let Ok(line) = self.lines.recv_timeout(TIMEOUT) {
            self.printed += &format!("{line}\n");
        }
        super::eventually("the end", || self.child.try_wait().unwrap().is_some());
        assert!(self.child.wait().unwrap().success(), "{}", self.printed);
        std::mem::take(&mut self.printed)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill().and(self.child.wait());
    }
}
