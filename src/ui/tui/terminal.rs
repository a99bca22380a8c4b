//! Taking over the terminal, and giving it back however the program ends.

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
use super::palette::Depth;

static TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal, in raw mode on the alternate screen until this is dropped.
pub struct Terminal {
    /// Never dropped: it would print, and printing to a closed terminal panics.
    screen: ManuallyDrop<ratatui::Terminal<CrosstermBackend<Output>>>,
    /// A running clock's last digit, as ratatui believes it to be.
    tenths: Option<(Position, Cell)>,
    /// Whether clicks come to us. While they do, they select no text.
    has_mouse: bool,
}

impl Terminal {
    pub fn enter(depth: Depth) -> io::Result<Terminal> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
            // A job that has died would leave the screen waiting for it for ever.
            crate::app::computer::end_engines();
            crate::sys::flush::wait();
            std::process::exit(101);
        }));
        let backend = CrosstermBackend::new(Output::new(depth == Depth::Sixteen));
        let screen = ManuallyDrop::new(ratatui::Terminal::new(backend)?);
        let terminal = Terminal { screen, tenths: None, has_mouse: false };
        take()?;
        Ok(terminal)
    }

    pub fn draw(&mut self, app: &mut App) -> io::Result<()> {
        if TAKEN.load(Ordering::SeqCst) {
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
            // ratatui sends only what differs from its last frame, so that has to be what shows.
            if let Some((at, cell)) = &self.tenths {
                self.screen.backend_mut().draw([(at.x, at.y, cell)].into_iter())?;
            }
            let frame = self.screen.draw(|frame| app.draw(frame))?;
            self.tenths = app.tenths().and_then(|at| Some((at, frame.buffer.cell(at)?.clone())));
        }
        Ok(())
    }

    /// Changes the digit, if it is on show, without a whole frame.
    pub fn draw_tenths(&mut self, digit: char) -> io::Result<()> {
        let Some((at, mut cell)) = self.tenths.clone().filter(|_| TAKEN.load(Ordering::SeqCst))
        else {
            return Ok(());
        };
        let backend = self.screen.backend_mut();
        queue!(backend, cursor::SavePosition)?;
        backend.draw([(at.x, at.y, &*cell.set_char(digit))].into_iter())?;
        execute!(backend, cursor::RestorePosition)
    }

    /// Does for Ctrl-Z what the terminal would outside raw mode: it signals the whole job, so
    /// that a script that started the program stops too. The signal then leads to `stop`.
    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            // First, since the shell takes the terminal as soon as the job's leader stops.
            give_back();
            rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        }
        Ok(())
    }

    /// Stops the program until `fg`, if a shell is there to say that.
    #[cfg(unix)]
    pub fn stop(&mut self) -> io::Result<()> {
        give_back();
        crate::sys::flush::wait();
        stop_if_resumable();
        self.reenter()
    }

    /// Sets the terminal up afresh: while the program was stopped, a shell had it.
    #[cfg(unix)]
    pub fn reenter(&mut self) -> io::Result<()> {
        // crossterm sets raw mode only when it believes it to be off.
        disable_raw_mode()?;
        take()?;
        (self.tenths, self.has_mouse) = (None, false);
        let size = self.screen.size()?;
        self.screen.resize(size.into())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

/// SIGTSTP's own action, unlike SIGSTOP, is dropped by the system where no shell controls the job.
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

fn take() -> io::Result<()> {
    enable_raw_mode()?;
    let mut out = io::stdout();
    if !TAKEN.swap(true, Ordering::SeqCst) {
        execute!(out, EnterAlternateScreen)?;
    }
    execute!(out, Clear(ClearType::All), cursor::Hide)?;
    // An old Windows console has no such mode, and is still good to play in.
    let _ = execute!(out, EnableBracketedPaste);
    Ok(())
}

/// Each step is tried whatever became of the one before.
fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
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

    /// Runs itself again in a terminal, to panic there.
    #[test]
    fn a_panic_gives_the_terminal_back_and_stays_readable() {
        const INSIDE: &str = "INAROW_TEST_PANIC";
        if std::env::var_os(INSIDE).is_some() {
            let _terminal = super::Terminal::enter(super::Depth::Full).unwrap();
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
