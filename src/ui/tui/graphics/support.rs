//! What is known about the terminal's images, and what follows from it.

use std::env;
use std::time::{Duration, Instant};

use ratatui::layout::Size;

use super::protocol::Protocol;
use super::reply::{ASK_FEATURES, ASK_KITTY, ASK_LAST, Reply};

/// How long after a question the terminal counts as silent. A later reply is still used.
pub const PATIENCE: Duration = Duration::from_millis(250);
/// The cell of a VT340, which is assumed if the user insists on pixels and the size is unknown.
const ASSUMED_CELL: Size = Size::new(10, 20);
/// The terminals that show iTerm2's inline images better than their other protocols.
const ITERM2_TERMINALS: [&str; 3] = ["iterm2", "wezterm", "mintty"];
/// The programs that stand between inarow and the terminal, and may misplace an image.
const MULTIPLEXERS: [&str; 3] = ["tmux", "screen", "zellij"];

/// How to show pixels on this terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pixels {
    pub protocol: Protocol,
    /// The size of a cell in pixels.
    pub cell: Size,
    /// Whether a click can be reported to the pixel.
    pub has_pixel_mouse: bool,
}

/// The questions that the terminal has been asked, and its replies so far.
#[derive(Default)]
pub struct Support {
    asked_at: Option<Instant>,
    /// The number of rounds of questions whose last reply has not come.
    unanswered: usize,
    name: String,
    has_kitty: bool,
    /// Whether the terminal has sixel, or `None` until it has answered.
    has_sixel: Option<bool>,
    sixel_colours: Option<u16>,
    has_pixel_mouse: bool,
    /// The size of a cell as the terminal gave it, and as it follows from the window's size.
    reported_cell: Option<Size>,
    measured_cell: Option<Size>,
}

impl Support {
    /// Returns the questions to send, unless they have been sent.
    pub fn first_questions(&mut self) -> Option<String> {
        // tmux and screen take kitty's question for a new window title.
        let kitty = if is_in_multiplexer() { "" } else { ASK_KITTY };
        (cfg!(unix) && self.asked_at.is_none()).then(|| [kitty, ASK_FEATURES, self.ask()].concat())
    }

    /// Notes the cell size that follows from the window's size. Returns the question to send if the
    /// font may have changed since the terminal reported its cell.
    pub fn measure(&mut self, cell: Size) -> Option<&'static str> {
        let before = std::mem::replace(&mut self.measured_cell, plausible(cell));
        let is_same = before.is_some() && before == self.measured_cell;
        (self.reported_cell.is_some() && !is_same).then(|| self.ask())
    }

    fn ask(&mut self) -> &'static str {
        self.asked_at = Some(Instant::now());
        self.unanswered += 1;
        ASK_LAST
    }

    pub fn learn(&mut self, reply: Reply) {
        match reply {
            Reply::Kitty => self.has_kitty = true,
            Reply::Name(name) => self.name = name,
            Reply::PixelMouse => self.has_pixel_mouse = true,
            Reply::SixelColours(count) => self.sixel_colours = Some(count),
            Reply::CellSize(cell) => self.reported_cell = plausible(cell),
            Reply::Attributes { has_sixel } => {
                self.has_sixel = Some(has_sixel);
                self.unanswered = self.unanswered.saturating_sub(1);
            }
        }
    }

    /// Returns how much longer a reply is worth waiting for, or `None` if none is.
    pub fn time_left(&self) -> Option<Duration> {
        PATIENCE.checked_sub(self.asked_at.filter(|_| self.unanswered > 0)?.elapsed())
    }

    /// Returns whether the terminal has answered the first questions.
    pub fn has_answered(&self) -> bool {
        self.has_sixel.is_some()
    }

    /// Returns how to show pixels, or `None` if they must not be used. If the user `insists`, what
    /// the terminal does not say is guessed.
    pub fn pixels(&self, insists: bool) -> Option<Pixels> {
        let is_named = |names: &[&str]| names.iter().any(|it| self.name.starts_with(it));
        let sixel = Protocol::Sixel { colours: self.sixel_colours.unwrap_or(256).min(256) };
        let protocol = match self.has_sixel {
            _ if is_named(&MULTIPLEXERS) && !insists => return None,
            Some(_) if is_named(&ITERM2_TERMINALS) => Protocol::Iterm2,
            Some(_) if self.has_kitty => Protocol::Kitty,
            Some(true) => sixel,
            None if insists && self.asked_at?.elapsed() >= PATIENCE => match term() {
                term if term.contains("kitty") || term.contains("ghostty") => Protocol::Kitty,
                _ => sixel,
            },
            Some(false) | None => return None,
        };
        let cell = self.reported_cell.or(self.measured_cell).or(insists.then_some(ASSUMED_CELL))?;
        // An inline image is scaled to its cells, so the mouse's pixels may not be the image's.
        let has_pixel_mouse = self.has_pixel_mouse && protocol != Protocol::Iterm2;
        Some(Pixels { protocol, cell, has_pixel_mouse })
    }
}

/// Returns whether the environment shows that the program runs inside tmux, screen or Zellij.
pub fn is_in_multiplexer() -> bool {
    ["TMUX", "STY", "ZELLIJ"].iter().any(|name| env::var_os(name).is_some_and(|it| !it.is_empty()))
        || MULTIPLEXERS.iter().any(|name| term().starts_with(name))
}

fn term() -> String {
    env::var("TERM").unwrap_or_default()
}

/// Returns the size if a real font could have it. A terminal that does not know says zero.
fn plausible(cell: Size) -> Option<Size> {
    ((3..=100).contains(&cell.width) && (6..=200).contains(&cell.height)).then_some(cell)
}
