//! Draws frames on the terminal, which it holds in full-screen mode however the program ends.

use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::thread;

use crossterm::clipboard::CopyToClipboard;
use crossterm::terminal::window_size;
use crossterm::{cursor, execute, queue};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Size};

use super::app::App;
use super::graphics::{Images, PATIENCE, Reply, Support, Update};
use super::modes::{self, Mouse};
use super::output::{self, Output};
use super::palette::ColourDepth;
use super::{Context, Tone};
use crate::store::Graphics;
use crate::ui::text::say;

/// The terminal, in raw mode on the alternate screen until this is dropped.
pub struct Terminal {
    /// This value is never dropped: its destructor prints, and printing to a closed terminal
    /// panics.
    screen: ManuallyDrop<ratatui::Terminal<CrosstermBackend<Output>>>,
    /// The cell of the running clock's tenths digit, as it stands in ratatui's last frame.
    tenths: Option<(Position, Cell)>,
    pub support: Support,
    pub images: Images,
}

impl Terminal {
    pub fn enter(depth: ColourDepth) -> io::Result<Terminal> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            modes::restore();
            report(panic);
            // A panic in a background job ends the program, or the screen would wait for it for
            // ever.
            crate::app::computer::end_engines();
            crate::net::router::remove_all_mappings();
            crate::sys::flush::wait();
            std::process::exit(101);
        }));
        let backend = CrosstermBackend::new(Output::new(depth == ColourDepth::Sixteen));
        let screen = ManuallyDrop::new(ratatui::Terminal::new(backend)?);
        let (support, images) = Default::default();
        let mut terminal = Terminal { screen, tenths: None, support, images };
        modes::enter_full_screen()?;
        terminal.measure_cell()?;
        Ok(terminal)
    }

    pub fn draw(&mut self, app: &mut App) -> io::Result<()> {
        if !modes::is_full_screen() {
            return Ok(());
        }
        self.prepare_for_pixels(&mut app.context)?;
        if let Some(text) = app.screens.clipboard.take() {
            // An old Windows console has no such command.
            let _ = execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text));
        }
        if let Some(title) = app.screens.alert.take() {
            modes::alert(&title)?;
        }
        // ratatui sends only changes from its last frame, so that frame's digit is put back.
        if let Some((at, cell)) = &self.tenths {
            self.screen.backend_mut().draw([(at.x, at.y, cell)].into_iter())?;
        }
        let mut update = Update::default();
        let frame = self.screen.try_draw(|frame| {
            app.draw(frame);
            update = self.images.update(app.pixel_board.as_ref(), frame.buffer_mut())?;
            output::begin(&update)
        })?;
        self.tenths = app.tenths().and_then(|at| Some((at, frame.buffer.cell(at)?.clone())));
        output::end(&update)?;
        modes::set_mouse(match &app.pixel_board {
            _ if !app.context.settings.mouse => Mouse::Off,
            Some(board) if board.pixels.has_pixel_mouse => Mouse::Pixels,
            _ => Mouse::Cells,
        })
    }

    /// Draws a frame in which to look up a click. Returns `false` if the click is unusable, because
    /// it was reported in cells and the new frame expects pixels, or the reverse.
    pub fn draw_for_click(&mut self, app: &mut App) -> io::Result<bool> {
        let before = modes::mouse();
        self.draw(app)?;
        Ok(modes::mouse() == before)
    }

    /// Redraws everything after the window or its font has changed size.
    pub fn resized(&mut self, app: &mut App) -> io::Result<()> {
        if modes::is_full_screen() {
            self.measure_cell()?;
            self.clear()?;
        }
        app.poll();
        self.draw(app)
    }

    /// Notes a reply, and tells a user who insists on pixels if the terminal has none.
    pub fn take_reply(&mut self, reply: Reply, context: &mut Context) {
        let is_verdict = reply.is_last() && !self.support.has_answered();
        self.support.learn(reply);
        if is_verdict && context.graphics() == Graphics::On && self.support.pixels(true).is_none() {
            context.tell(Tone::Info, say!(context.lang(), "screen.no_pixels"));
        }
    }

    /// Asks the terminal about images when they are first wanted, without waiting for its replies.
    /// Then passes on what is known so far.
    fn prepare_for_pixels(&mut self, context: &mut Context) -> io::Result<()> {
        let insists = context.graphics() == Graphics::On;
        if context.wants_pixels()
            && let Some(questions) = self.support.first_questions()
        {
            io::stdout().write_all(questions.as_bytes())?;
            // A terminal may print a question that it does not understand.
            self.clear()?;
            if insists {
                // The board is drawn again once a silent terminal's time is up.
                let wake = context.waker.clone();
                thread::spawn(move || {
                    thread::sleep(PATIENCE);
                    wake();
                });
            }
        }
        let pixels = self.support.pixels(insists).filter(|_| context.wants_pixels());
        let before = std::mem::replace(&mut context.environment.pixels, pixels);
        if before.is_some() && before != pixels {
            self.clear()?;
        }
        pixels.map_or(Ok(()), |it| modes::allow_images(it.protocol))
    }

    fn measure_cell(&mut self) -> io::Result<()> {
        let Ok(window) = window_size() else { return Ok(()) };
        let cell =
            Size::new(window.width / window.columns.max(1), window.height / window.rows.max(1));
        io::stdout().write_all(self.support.measure(cell).unwrap_or_default().as_bytes())
    }

    /// Clears the screen and its images, so that the next frame is sent whole.
    fn clear(&mut self) -> io::Result<()> {
        modes::delete_images()?;
        (self.tenths, self.images) = (None, Images::default());
        let size = self.screen.size()?;
        self.screen.resize(size.into())
    }

    /// Redraws only the tenths digit of the running clock, if that digit is on screen.
    pub fn draw_tenths(&mut self, digit: char) -> io::Result<()> {
        let Some((at, mut cell)) = self.tenths.clone().filter(|_| modes::is_full_screen()) else {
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
            modes::restore();
            rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        }
        Ok(())
    }

    /// Stops the program until the shell resumes it with `fg`. Without such a shell it goes on.
    #[cfg(unix)]
    pub fn stop(&mut self) -> io::Result<()> {
        modes::restore();
        crate::sys::flush::wait();
        modes::stop_if_resumable();
        self.reenter()
    }

    /// Sets the terminal up again, since the shell used it while the program was stopped.
    #[cfg(unix)]
    pub fn reenter(&mut self) -> io::Result<()> {
        modes::reenter_full_screen()?;
        self.measure_cell()?;
        self.clear()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        modes::restore();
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
