//! Asking a terminal about images, and what is sent to one that has them.

use std::path::Path;

use rustix::process::Signal;
use tempfile::tempdir;

use crate::terminal::{INAROW, RIGHT, Terminal, command};

/// The replies of three terminals whose cells are 10 by 20 pixels.
pub const KITTY: &str = "\x1b_Gi=31;OK\x1b\\\x1b[?1016;2$y\x1b[6;20;10t\x1b[?62;c";
pub const SIXEL: &str = "\x1b[?1016;2$y\x1b[?1;0;256S\x1b[6;20;10t\x1b[?63;4c";
pub const ITERM2: &str = "\x1bP>|WezTerm 1\x1b\\\x1b[6;20;10t\x1b[?65;4c";

const QUESTION: &str = "\x1b[c";
const KITTY_IMAGE: &str = "\x1b_Ga=T";
const SIXEL_IMAGE: &str = "\x1bP0;1;0q";
const DELETE_ALL: &str = "\x1b_Ga=d,d=A";
const GOMOKU: &str = "--size 15 --second human";

impl Terminal {
    /// Returns where the program last printed these bytes.
    pub fn last_printed(&self, bytes: &str) -> Option<usize> {
        self.printed.windows(bytes.len()).rposition(|it| it == bytes.as_bytes())
    }

    /// Waits for the program's questions about images, and sends these replies.
    pub fn answer(&mut self, replies: &str) -> &mut Terminal {
        self.until(|it| it.last_printed(QUESTION).is_some()).send(replies)
    }

    fn has_kitty_image(&self) -> bool {
        self.last_printed(KITTY_IMAGE) > self.last_printed(DELETE_ALL)
    }
}

fn in_kitty(home: &Path) -> Terminal {
    let mut terminal = Terminal::open(home, GOMOKU);
    terminal.answer(KITTY).until(|it| it.has_kitty_image() && it.last_printed("?1016h").is_some());
    terminal
}

#[test]
fn a_silent_terminal_gets_characters_and_every_key() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), GOMOKU);
    terminal.wait_for("┼").send("\r").wait_for("played h8").send("q");
    assert!(terminal.wait_for_exit().success() && terminal.is_restored());
    assert!(terminal.last_printed(QUESTION).is_some());
    assert_eq!(terminal.last_printed(KITTY_IMAGE).or(terminal.last_printed(SIXEL_IMAGE)), None);
}

#[test]
fn keys_among_late_replies_are_played() {
    let home = tempdir().unwrap();
    for (replies, image) in
        [(KITTY, KITTY_IMAGE), (SIXEL, SIXEL_IMAGE), (ITERM2, "\x1b]1337;File=")]
    {
        let mut terminal = Terminal::open(home.path(), GOMOKU);
        let (most, last) = replies.split_at(replies.rfind('\x1b').unwrap());
        terminal.wait_for("q quit").answer(&format!("{RIGHT}{most}{RIGHT}{last}\r"));
        terminal.wait_for("played j8").until(|it| it.last_printed(image).is_some());
        terminal.until(|it| !it.shows("┼"));
    }
}

#[test]
fn the_terminal_is_not_asked_where_pixels_are_not_wanted() {
    let cases = [
        ("TMUX", "/tmp/tmux,1,0", ""),
        ("STY", "1.pts", ""),
        ("TERM", "screen-256color", ""),
        ("NO_COLOR", "1", ""),
        ("NO_COLOR", "", "--ascii"),
        ("NO_COLOR", "", "--graphics off"),
    ];
    for (variable, value, flags) in cases {
        let asks = |flags: &str| {
            let home = tempdir().unwrap();
            let mut command = command(home.path(), INAROW, &format!("{GOMOKU} {flags}"));
            command.env(variable, value);
            Terminal::run(command).wait_for("q quit").last_printed(QUESTION).is_some()
        };
        assert!(!asks(flags), "{variable} {flags}");
        assert!(asks(&format!("{} --graphics on", flags.replace("--graphics off", ""))));
    }
}

#[test]
fn graphics_on_guesses_for_a_silent_terminal_and_says_when_there_are_no_images() {
    let (home, arguments) = (tempdir().unwrap(), format!("{GOMOKU} --graphics on"));
    let mut terminal = Terminal::open(home.path(), &arguments);
    terminal.until(|it| it.last_printed(SIXEL_IMAGE).is_some());
    terminal.answer("\x1b[?62c").wait_for("This terminal shows").wait_for("┼");
}

#[test]
fn a_click_is_read_in_pixels() {
    let home = tempdir().unwrap();
    in_kitty(home.path()).send("\x1b[<0;0;0M\x1b[<0;255;230M").wait_for("played h8");
}

#[test]
fn no_image_or_mode_outlasts_the_program() {
    for signal in [None, Some(Signal::TERM), Some(Signal::INT), Some(Signal::HUP)] {
        let home = tempdir().unwrap();
        let mut terminal = in_kitty(home.path());
        match signal {
            Some(signal) => terminal.signal(signal),
            None => terminal.send("q"),
        };
        terminal.wait_for_exit();
        assert!(terminal.is_restored() && !terminal.has_kitty_image());
        for mode in ["?1016", "?1004", "?2026"] {
            let [on, off] = ["h", "l"].map(|end| terminal.last_printed(&format!("{mode}{end}")));
            assert!(on.is_some() && off > on, "{mode}");
        }
    }
}

#[test]
fn a_resize_and_a_suspension_delete_the_images_and_send_them_again() {
    let home = tempdir().unwrap();
    let mut terminal = in_kitty(home.path());
    let interruptions: [fn(&mut Terminal) -> &mut Terminal; 2] =
        [|it| it.resize(100, 30), |it| it.send("\x1a")];
    for interrupt in interruptions {
        terminal.printed.clear();
        interrupt(&mut terminal)
            .until(|it| it.last_printed(DELETE_ALL).is_some() && it.has_kitty_image());
    }
}
