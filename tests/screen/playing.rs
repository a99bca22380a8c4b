//! Playing with the keyboard and the mouse, and the flags and variables that choose what opens.

use tempfile::tempdir;

use crate::terminal::{DOWN, INAROW, LEFT, Terminal, UP, command};

#[test]
fn a_game_is_played_by_keys_and_another_board_chosen_from_the_menu() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "--second human");
    terminal.wait_for("X to move").send("\r").wait_for("O to move");
    terminal.send(&format!("{UP} {LEFT}\r{DOWN}\r:c1\r")).wait_for("X wins");
    terminal.send(&format!("\t\r{DOWN}\r")).wait_for("15x15, 5 in a row").wait_for("Black to move");
    assert!(terminal.send("q").wait_for_exit().success());
}

#[test]
fn the_computer_answers_a_click() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "");
    terminal.wait_for("X to move").send("\x1b[<0;26;12M\x1b[<0;26;12m");
    terminal.wait_for("1. b2").wait_for("O played");
}

#[test]
fn a_file_opens_to_be_stepped_through_and_played_on() {
    let home = tempdir().unwrap();
    std::fs::write(home.path().join("game.txt"), "h8 i9 j10").unwrap();
    let mut terminal = Terminal::open(home.path(), "game.txt");
    terminal.wait_for("move 3 of 3").send("u").wait_for("move 2 of 3");
    terminal.send(":g7\r").wait_for("3. g7").wait_for("4. ");
    assert_eq!(std::fs::read_to_string(home.path().join("game.txt")).unwrap(), "h8 i9 j10");
}

#[test]
fn the_locale_chooses_the_language_and_the_characters() {
    for (locale, words, is_ascii) in
        [("C", "q quit", true), ("zh_CN.GBK", "q quit", true), ("zh_CN.UTF-8", "q 退出", false)]
    {
        let home = tempdir().unwrap();
        let mut command = command(home.path(), INAROW, "");
        command.env("LC_ALL", locale);
        assert_eq!(Terminal::run(command).wait_for(words).screen().contents().is_ascii(), is_ascii);
    }
}

#[test]
fn without_colour_the_cursor_still_shows() {
    let home = tempdir().unwrap();
    let mut command = command(home.path(), INAROW, "--size 15");
    command.env("NO_COLOR", "1");
    let mut terminal = Terminal::run(command);
    let screen = terminal.wait_for("[•]").wait_for("q quit").screen();
    let cells = (0..24).flat_map(|row| (0..80).filter_map(move |column| screen.cell(row, column)));
    assert!(
        cells.clone().all(|cell| [cell.fgcolor(), cell.bgcolor()] == [vt100::Color::Default; 2])
    );
    assert_eq!(cells.filter(|cell| cell.inverse()).count(), 2);
}

#[test]
fn the_terminal_gets_as_many_colours_as_it_says_it_has() {
    use vt100::Color::{Idx, Rgb};
    for (term, colorterm, wood) in [
        ("xterm-256color", "truecolor", Rgb(0xcc, 0x9c, 0x52)),
        ("xterm-256color", "", Idx(179)),
        ("xterm-kitty", "", Rgb(0xcc, 0x9c, 0x52)),
        ("xterm-ghostty", "", Rgb(0xcc, 0x9c, 0x52)),
        ("alacritty", "", Rgb(0xcc, 0x9c, 0x52)),
        ("foot-extra", "", Rgb(0xcc, 0x9c, 0x52)),
        ("wezterm", "", Rgb(0xcc, 0x9c, 0x52)),
        ("xterm-direct", "", Rgb(0xcc, 0x9c, 0x52)),
        ("linux", "", Idx(3)),
    ] {
        let home = tempdir().unwrap();
        let mut command = command(home.path(), INAROW, "--size 15");
        command.env("TERM", term);
        command.env("COLORTERM", colorterm);
        let mut terminal = Terminal::run(command);
        assert_eq!(terminal.wait_for("q quit").screen().cell(8, 10).unwrap().bgcolor(), wood);
    }
}

#[test]
fn a_setting_gives_the_mouse_back_to_the_terminal() {
    let has_mouse =
        |it: &mut Terminal| it.screen().mouse_protocol_mode() != vt100::MouseProtocolMode::None;
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "");
    terminal.until(has_mouse).send(&format!("s{}\r", DOWN.repeat(4))).until(|it| !has_mouse(it));
    terminal.send("q").wait_for_exit();
    assert!(!has_mouse(Terminal::open(home.path(), "").wait_for("q quit")));
}

#[test]
fn a_dumb_terminal_gets_plain_mode() {
    let home = tempdir().unwrap();
    let mut command = command(home.path(), INAROW, "--moves a1b2a2c3");
    command.env("TERM", "dumb");
    let mut terminal = Terminal::run(command);
    terminal.wait_for("1. Play").send("1\rhint\rhint\rhint\r").wait_for("Hint: a3 wins at once");
    assert!(terminal.send("1 1\r").wait_for("X wins").send("0\r").wait_for_exit().success());
}

#[test]
fn the_puzzle_command_opens_on_a_puzzle() {
    let home = tempdir().unwrap();
    Terminal::open(home.path(), "puzzle").wait_for("Find ").send("\x1b").wait_for("Menu (Tab)");
}

#[test]
fn a_piped_record_opens_with_keys_from_the_terminal() {
    let home = tempdir().unwrap();
    let mut command = command(home.path(), "sh", "-c");
    command.args([r#"printf h8i9 | "$0" -"#, INAROW]);
    let mut terminal = Terminal::run(command);
    terminal.wait_for("move 2 of 2").send("u").wait_for("move 1 of 2");
    assert!(terminal.send("q").wait_for_exit().success() && terminal.is_restored());
}

#[test]
fn a_study_copies_its_moves_through_the_terminal() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "study --moves b2a1");
    terminal.wait_for("Study:").send(":moves\r").wait_for("clipboard");
    // This is `b2 a1` in base64.
    assert!(String::from_utf8_lossy(&terminal.printed).contains("\x1b]52;c;YjIgYTE="));
}
