//! Puts the terminal into full-screen mode, and restores it however the program ends.

use std::io;
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::ResetColor;
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute, queue};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Cell;
use ratatui::layout::Position;

use super::app::App;
use super::output::Output;
use super::palette::ColourDepth;

/// Whether the terminal is in raw mode on the alternate screen.
static IS_FULL_SCREEN: AtomicBool = AtomicBool::new(false);

/// The terminal, in raw mode on the alternate screen until this is dropped.
pub struct Terminal {
    /// This value is never dropped: its destructor prints, and printing to a closed terminal
    /// panics.
    screen: ManuallyDrop<ratatui::Terminal<CrosstermBackend<Output>>>,
    /// The cell of the running clock's tenths digit, as it stands in ratatui's last frame.
    tenths: Option<(Position, Cell)>,
    /// Whether mouse capture is on. While it is, the user cannot select text with the mouse.
    has_mouse: bool,
}

impl Terminal {
    pub fn enter(depth: ColourDepth) -> io::Result<Terminal> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            // A panic in a background job ends the program, or the screen would wait for it for
            // ever.
            crate::app::computer::end_engines();
            crate::sys::flush::wait();
            std::process::exit(101);
        }));
        let backend = CrosstermBackend::new(Output::new(depth == ColourDepth::Sixteen));
        let screen = ManuallyDrop::new(ratatui::Terminal::new(backend)?);
        let terminal = Terminal { screen, tenths: None, has_mouse: false };
        enter_full_screen()?;
        Ok(terminal)
    }

    pub fn draw(&mut self, app: &mut App) -> io::Result<()> {
        if IS_FULL_SCREEN.load(Ordering::SeqCst) {
            match (self.has_mouse, app.context.settings.mouse) {
                (false, true) => execute!(io::stdout(), EnableMouseCapture)?,
                (true, false) => execute!(io::stdout(), DisableMouseCapture)?,
                _ => {}
            }
            self.has_mouse = app.context.settings.mouse;
            if let Some(text) = app.screens.clipboard.take() {
                // An old Windows console has no such command.
                let _ = execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text));
            }
            // ratatui sends only changes from its last frame, so that frame's digit is put back.
            if let Some((at, cell)) = &self.tenths {
                self.screen.backend_mut().draw([(at.x, at.y, cell)].into_iter())?;
            }
            let frame = self.screen.draw(|frame| app.draw(frame))?;
            self.tenths = app.tenths().and_then(|at| Some((at, frame.buffer.cell(at)?.clone())));
        }
        Ok(())
    }

    /// Redraws only the tenths digit of the running clock, if that digit is on screen.
    pub fn draw_tenths(&mut self, digit: char) -> io::Result<()> {
        let Some((at, mut cell)) =
            self.tenths.clone().filter(|_| IS_FULL_SCREEN.load(Ordering::SeqCst))
        else {
            return Ok(());
        };
        let backend = self.screen.backend_mut();
        queue!(backend, cursor::SavePosition)?;
        backend.draw([(at.x, at.y, &*cell.set_char(digit))].into_iter())?;
        execute!(backend, cursor::RestorePosition)
    }

    /// Handles Ctrl-Z as a terminal does outside raw mode: it sends SIGTSTP to the whole process
    /// group, so that a script that started the program stops too. The signal then calls `stop`.
    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            // The terminal is restored first, since the shell takes it as soon as the group stops.
            restore();
            rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        }
        Ok(())
    }

    /// Stops the program until the shell resumes it with `fg`. Without such a shell it goes on.
    #[cfg(unix)]
    pub fn stop(&mut self) -> io::Result<()> {
        restore();
        crate::sys::flush::wait();
        stop_if_resumable();
        self.reenter()
    }

    /// Sets the terminal up again, since the shell used it while the program was stopped.
    #[cfg(unix)]
    pub fn reenter(&mut self) -> io::Result<()> {
        // crossterm sets raw mode only when it believes it to be off.
        disable_raw_mode()?;
        enter_full_screen()?;
        (self.tenths, self.has_mouse) = (None, false);
        let size = self.screen.size()?;
        self.screen.resize(size.into())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Stops the process by SIGTSTP's default action. Unlike SIGSTOP, the system ignores that action
/// when no shell could resume the process.
#[cfg(unix)]
fn stop_if_resumable() {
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

fn enter_full_screen() -> io::Result<()> {
    enable_raw_mode()?;
    let mut out = io::stdout();
    if !IS_FULL_SCREEN.swap(true, Ordering::SeqCst) {
        execute!(out, EnterAlternateScreen)?;
    }
    execute!(out, Clear(ClearType::All), cursor::Hide)?;
    // An old Windows console has no such mode, and is still good to play in.
    let _ = execute!(out, EnableBracketedPaste);
    Ok(())
}

/// Restores the terminal. Every step is tried, even if an earlier one fails.
fn restore() {
    if IS_FULL_SCREEN.swap(false, Ordering::SeqCst) {
        let mut out = io::stdout();
        let _ = execute!(out, DisableBracketedPaste);
        // Some terminals, such as the Linux console, have no other screen to go back to.
        let _ = execute!(out, ResetColor, Clear(ClearType::All), cursor::MoveTo(0, 0));
        let _ = execute!(out, DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    /// The test runs a second copy of itself in a pseudo-terminal, and that copy panics.
    #[test]
    fn a_panic_gives_the_terminal_back_and_stays_readable() {
        const INSIDE: &str = "INAROW_TEST_PANIC";
        if std::env::var_os(INSIDE).is_some() {
            let _terminal = super::Terminal::enter(super::ColourDepth::Full).unwrap();
            panic!("on purpose");
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_gives_the_terminal_back", "--nocapture"]);
        command.env(INSIDE, "1");
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        let _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut output);
        assert_eq!(child.wait().unwrap().exit_code(), 101);

        let mut parser = vt100::Parser::default();
        parser.process(&output);
        let screen = parser.screen();
        assert!(
            output.windows(8).any(|bytes| bytes == b"\x1b[?1049h"),
            "it never took the terminal"
        );
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert!(screen.contents().contains("on purpose"));
    }
}
