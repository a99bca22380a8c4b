//! Keeps this program's HTTP requests away from a web proxy.
//!
//! The only requests go to the home router, which a proxy cannot reach and should not hear about.
//! igd-next's HTTP client takes a proxy from the environment, and has no other switch for it.

use std::env;
use std::ffi::OsString;
use std::process::Command;
use std::sync::OnceLock;

const NO_PROXY: &str = "no_proxy";

/// The user's own value of [`NO_PROXY`], once [`bypass`] has replaced it.
static ORIGINAL: OnceLock<Option<OsString>> = OnceLock::new();

/// Exempts every address from the user's proxy, for this process alone.
///
/// # Safety
///
/// No other thread may be running.
pub unsafe fn bypass() {
    ORIGINAL.get_or_init(|| env::var_os(NO_PROXY));
    // SAFETY: the caller guarantees that no other thread reads the environment.
    unsafe { env::set_var(NO_PROXY, "*") };
}

/// Gives a child process the user's own proxy settings.
pub fn restore_for(command: &mut Command) {
    match ORIGINAL.get() {
        Some(Some(value)) => command.env(NO_PROXY, value),
        Some(None) => command.env_remove(NO_PROXY),
        None => command,
    };
}
