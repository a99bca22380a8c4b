//! End-to-end tests of the full screen: they run the built program in a pseudo-terminal.
#![cfg(unix)]

mod clocks;
mod engines;
mod interruptions;
mod network;
#[cfg(target_os = "linux")]
mod network_speed;
mod picture;
#[cfg(target_os = "linux")]
mod pixel_speed;
mod pixels;
mod playing;
#[cfg(target_os = "linux")]
mod speed;
#[cfg(target_os = "linux")]
mod study_speed;
mod terminal;
