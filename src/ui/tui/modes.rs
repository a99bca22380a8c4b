//! Switches the terminal's modes on and off. Their state is global, so that a panic on any thread
//! can restore the terminal.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard};

use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste,
    EnableFocusChange, EnableMouseCapture,
};
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, SetTitle, disable_raw_mode,
    enable_raw_mode,
};
use crossterm::{cursor, execute};

use super::graphics::{DELETE_ALL, Protocol};
use crate::sys::mutex::lock;

/// Reports clicks in pixels. Motion is left out, since every pixel of it would wake the program.
const START_PIXEL_MOUSE: &str = "\x1b[?1000h\x1b[?1016h";
const STOP_PIXEL_MOUSE: &str = "\x1b[?1016l";
/// Saves the title on the terminal's own stack of titles, and takes it back from there.
const PUSH_TITLE: &str = "\x1b[22;0t";
const POP_TITLE: &str = "\x1b[23;0t";

/// What the terminal reports about the mouse.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mouse {
    /// Nothing, so that the user can select text.
    Off,
    Cells,
    Pixels,
}

struct Modes {
    /// Whether the terminal is in raw mode on the alternate screen.
    is_full_screen: bool,
    mouse: Mouse,
    /// The protocol in which images may have been sent.
    images: Option<Protocol>,
    /// Whether the terminal shows an alert in place of its own title.
    has_title: bool,
}

fn modes() -> MutexGuard<'static, Modes> {
    static MODES: Mutex<Modes> = Mutex::new(Modes {
        is_full_screen: false,
        mouse: Mouse::Off,
        images: None,
        has_title: false,
    });
    lock(&MODES)
}

pub fn is_full_screen() -> bool {
    modes().is_full_screen
}

pub fn mouse() -> Mouse {
    modes().mouse
}

pub fn enter_full_screen() -> io::Result<()> {
    enable_raw_mode()?;
    let mut out = io::stdout();
    if !std::mem::replace(&mut modes().is_full_screen, true) {
        execute!(out, EnterAlternateScreen)?;
    }
    execute!(out, Clear(ClearType::All), cursor::Hide)?;
    // An old Windows console has no such mode, and is still good to play in.
    let _ = execute!(out, EnableBracketedPaste);
    Ok(())
}

/// Enters the full screen again, after the shell may have changed any mode.
#[cfg(unix)]
pub fn reenter_full_screen() -> io::Result<()> {
    // crossterm sets raw mode only when it believes it to be off.
    disable_raw_mode()?;
    set_mouse(Mouse::Off)?;
    enter_full_screen()
}

pub fn set_mouse(mouse: Mouse) -> io::Result<()> {
    let (before, mut out) = (std::mem::replace(&mut modes().mouse, mouse), io::stdout());
    if before == mouse {
        return Ok(());
    }
    if before == Mouse::Pixels {
        out.write_all(STOP_PIXEL_MOUSE.as_bytes())?;
    }
    match mouse {
        Mouse::Off => execute!(out, DisableMouseCapture),
        Mouse::Cells => execute!(out, EnableMouseCapture),
        Mouse::Pixels => execute!(out, DisableMouseCapture, Print(START_PIXEL_MOUSE)),
    }
}

/// Prepares for images in this protocol. The terminal then reports when its window gets the focus,
/// because it may have lost images while it was hidden.
pub fn allow_images(protocol: Protocol) -> io::Result<()> {
    if modes().images.replace(protocol).is_some() {
        return Ok(());
    }
    execute!(io::stdout(), EnableFocusChange)
}

/// Deletes the images that clearing the screen may leave in the terminal's memory.
pub fn delete_images() -> io::Result<()> {
    let is_kitty = modes().images == Some(Protocol::Kitty);
    io::stdout().write_all(if is_kitty { DELETE_ALL.as_bytes() } else { b"" })
}

/// Rings the bell, and shows `title` until [`clear_alert`]. The title must be printable.
pub fn alert(title: &str) -> io::Result<()> {
    let push = if std::mem::replace(&mut modes().has_title, true) { "" } else { PUSH_TITLE };
    execute!(io::stdout(), Print(push), SetTitle(title), Print('\x07'))
}

/// Gives the terminal its own title back. The title is emptied first, so that a terminal without a
/// stack of titles does not go on showing the alert.
pub fn clear_alert() -> io::Result<()> {
    if !std::mem::take(&mut modes().has_title) {
        return Ok(());
    }
    execute!(io::stdout(), SetTitle(""), Print(POP_TITLE))
}

/// Restores the terminal. Every step is tried, even if an earlier one fails.
pub fn restore() {
    if !std::mem::replace(&mut modes().is_full_screen, false) {
        return;
    }
    let mut out = io::stdout();
    let _ = clear_alert();
    let _ = delete_images();
    if modes().images.take().is_some() {
        let _ = execute!(out, DisableFocusChange);
    }
    let _ = execute!(out, DisableBracketedPaste);
    // Some terminals, such as the Linux console, have no other screen to go back to.
    let _ = execute!(out, ResetColor, Clear(ClearType::All), cursor::MoveTo(0, 0));
    let _ = set_mouse(Mouse::Off);
    let _ = execute!(out, LeaveAlternateScreen, cursor::Show);
    let _ = disable_raw_mode();
}

/// Stops the process by SIGTSTP's default action. Unlike SIGSTOP, the system ignores that action
/// when no shell could resume the process.
#[cfg(unix)]
pub fn stop_if_resumable() {
    // SAFETY: all zeros are a valid `sigaction`, that of the default action. The handler that is
    // taken out is put back unchanged.
    unsafe {
        let (default, mut ours): (libc::sigaction, libc::sigaction) = std::mem::zeroed();
        if libc::sigaction(libc::SIGTSTP, &default, &mut ours) == 0 {
            libc::raise(libc::SIGTSTP);
            libc::sigaction(libc::SIGTSTP, &ours, std::ptr::null_mut());
        }
    }
}
