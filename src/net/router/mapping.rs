//! Holds a port open from a background thread, for as long as the host needs it.

use std::net::{IpAddr, SocketAddr};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use super::error::RouterError;
use super::lease::Lease;
use crate::sys::mutex::lock;
use crate::sys::waker::Waker;

/// How often the lease is renewed. Two renewals can fail before it runs out.
const RENEWAL_INTERVAL: Duration = Duration::from_secs(30);
/// How long the program waits for a slow router to remove the mapping.
const REMOVAL_TIMEOUT: Duration = Duration::from_secs(2);

/// The public address that leads to the listener, or the reason why none does.
type Outcome = Result<SocketAddr, RouterError>;

/// The mappings that may be open.
static MAPPINGS: Mutex<Vec<Weak<Control>>> = Mutex::new(Vec::new());

/// A request that the router forward a port. Dropping it removes the mapping.
pub struct PortMapping {
    control: Arc<Control>,
    reports: Receiver<Outcome>,
    outcome: Option<Outcome>,
}

/// What a mapping's owner and its thread tell each other.
#[derive(Default)]
struct Control {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// Whether the owner has finished with the mapping.
    is_closed: bool,
    /// Whether the router may be forwarding the port.
    is_held: bool,
}

impl PortMapping {
    /// Starts asking the router to forward a port to the listener at `bound`. `likeliest` is this
    /// computer's address on the home network. `waker` is called after each answer.
    pub fn request(bound: SocketAddr, likeliest: Option<IpAddr>, waker: Waker) -> PortMapping {
        let (control, (sender, reports)) = (Arc::<Control>::default(), channel());
        lock(&MAPPINGS).push(Arc::downgrade(&control));
        let for_thread = Arc::clone(&control);
        thread::spawn(move || {
            let report = |outcome| sender.send(outcome).map_or((), |()| waker());
            match Lease::find(bound, likeliest) {
                Ok(lease) => for_thread.hold(lease, report),
                Err(error) => report(Err(error)),
            }
        });
        PortMapping { control, reports, outcome: None }
    }

    /// Returns the latest outcome, or `None` while the router has yet to answer.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Takes the thread's reports. Returns the outcome if it has changed.
    pub fn poll(&mut self) -> Option<Outcome> {
        let latest = self.reports.try_iter().last()?;
        (self.outcome.replace(latest) != Some(latest)).then_some(latest)
    }
}

impl Drop for PortMapping {
    fn drop(&mut self) {
        self.control.close();
    }
}

/// Removes every mapping, whichever thread owns it. Call this before a signal or a panic ends the
/// program.
pub fn remove_all_mappings() {
    let mappings = std::mem::take(&mut *lock(&MAPPINGS));
    mappings.iter().filter_map(Weak::upgrade).for_each(|control| control.close());
}

impl Control {
    /// Renews the lease until the mapping is closed, and then releases it. A router that fails the
    /// first request is not asked again, but one that has worked may only be restarting.
    fn hold(&self, mut lease: Lease, report: impl Fn(Outcome)) {
        let (mut state, mut has_worked) = (lock(&self.state), false);
        while !state.is_closed {
            state.is_held = true;
            drop(state);
            let outcome = lease.renew();
            report(outcome);
            has_worked |= outcome.is_ok();
            state = lock(&self.state);
            state.is_closed |= !has_worked;
            state = self.wait_while(state, RENEWAL_INTERVAL, |it| !it.is_closed);
        }
        drop(state);
        lease.release();
        lock(&self.state).is_held = false;
        self.changed.notify_all();
    }

    /// Tells the thread to remove the mapping, and waits until it has.
    fn close(&self) {
        let mut state = lock(&self.state);
        state.is_closed = true;
        self.changed.notify_all();
        drop(self.wait_while(state, REMOVAL_TIMEOUT, |it| it.is_held));
    }

    fn wait_while<'a>(
        &self,
        state: MutexGuard<'a, State>,
        timeout: Duration,
        condition: fn(&mut State) -> bool,
    ) -> MutexGuard<'a, State> {
        let woken = self.changed.wait_timeout_while(state, timeout, condition);
        woken.unwrap_or_else(PoisonError::into_inner).0
    }
}
