//! What all commands share: exit statuses, error messages, languages and manual pages.

use crate::{RunResult, Sandbox};

#[test]
fn a_wrong_command_line_exits_with_2_and_names_the_cause() {
    let cases = [
        ("--no-such-flag", "--no-such-flag"),
        ("sohw", "did you mean 'show'?"),
        ("reveiw game.sgf --json", "did you mean 'review'?"),
        ("show --moves a27", "a27"),
        ("--second nobody", "a player is"),
        ("show --size 27", "1 to 26"),
        ("show --size 2x2", "at least 3"),
        ("show --size 3 --win 4", "longer side, 3"),
        ("show --size 15 --win 4 --rule renju", "five in a row"),
        ("show --size 15 --win 4 --rule omok", "Omok needs five"),
        ("show --rule pente", "freestyle"),
        ("show --moves h8,ii", "move 2"),
        ("show game.sgf --moves h8", "cannot be used with"),
        ("convert --output game.doc", ".sgf"),
        ("best --threads 0", "--threads"),
        ("--size 3 show", "before the command"),
        ("solve --memory 0", "--memory"),
        ("review --output notes.psq", "only SGF"),
        ("--clock 5:00", "MINUTES+SECONDS"),
        ("match easy easy --clock -1+0", "MINUTES+SECONDS"),
        ("match human:Ada easy", "levels or engines"),
        ("match auto easy", "auto follows a person"),
        ("--second 21", "1 to 20"),
        ("best --level 0", "1 to 20"),
        ("match human easy", "levels or engines"),
        ("match easy easy --sprt 5,0", "the lower first"),
    ];
    for (arguments, cause) in cases {
        Sandbox::new().run(arguments).assert_fails(2, cause);
    }
}

#[test]
fn any_other_failure_exits_with_1_and_one_line() {
    let cases = [
        ("show missing.sgf", "missing.sgf: No such file or directory\n"),
        ("show missing.sgf --lang zh", "missing.sgf: 文件或目录不存在\n"),
        ("game", "game: No such file"),
        ("show --size 3 --moves d4 --ascii", "d4 is off the board"),
        ("show --moves h8i9h8 --json", "move 3: h8 is taken"),
        ("best --moves a1a2b1b2c1", "the game is over"),
        ("convert --output no/such/folder.sgf", "folder.sgf: No such file or directory\n"),
    ];
    for (arguments, cause) in cases {
        let run = Sandbox::new().run(arguments);
        run.assert_fails(1, cause);
        assert_eq!(run.err.lines().count(), 1);
    }
}

#[test]
fn output_to_a_closed_pipe_ends_quietly() {
    for arguments in
        ["show --size 26", "completions zsh", "man", "--help", "puzzle --list", "match easy easy"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run =
            RunResult::from(Sandbox::new().command(arguments).stdout(writer).output().unwrap());
        assert_eq!((run.status, &*run.err), (Some(0), ""), "{arguments}");
    }
}

#[test]
fn completions_and_manual_pages_know_the_flags() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("completions bash").out.contains("--openings"));
    assert!(sandbox.run("man").out.contains(".TH inarow 1"));
    sandbox.run("man --output pages");
    assert!(sandbox.read("pages/inarow-match.1").contains("openings"));
}

#[test]
fn commands_speak_the_language_of_the_flag_or_the_locale() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("show --lang zh").out.contains("轮到 X"));
    assert!(sandbox.run("--lang zh show").out.contains("轮到 X"));
    let output =
        sandbox.command("show --moves b2b2").env("LC_ALL", "zh_CN.UTF-8").output().unwrap();
    RunResult::from(output).assert_fails(1, "第 2 手");
}

#[test]
fn plain_mode_fails_if_an_engine_cannot_be_started() {
    let sandbox = Sandbox::new();
    let run = sandbox.run_with("--second engine:./nosuch", "1\nb2\n");
    let message = "inarow: nosuch could not be started: No such file or directory\n";
    assert_eq!((run.status, &*run.err), (Some(1), message));
    assert!(!run.out.contains("nosuch"));
}

#[test]
fn plain_mode_shows_a_record_from_standard_input_and_saves_no_game_that_came_finished() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run_with("-", "h8i9").out.contains("Moves: h8 i9"));
    assert!(sandbox.run_with("--moves a1b1a2b2a3", "1\n").out.contains("X wins"));
    assert!(!sandbox.has("home/games"));
}

#[test]
fn a_bad_argument_is_quoted_without_its_control_characters() {
    for arguments in ["'--a\x07\r\x1b[2J'", "show --size '\x07\r'", "best --level '\u{9b}\x07'"] {
        let output = Sandbox::new().command(arguments).output().unwrap();
        let printed = String::from_utf8_lossy(&output.stderr).replace('\n', "");
        assert_eq!(output.status.code(), Some(2));
        assert!(printed.contains('?') && !printed.contains(char::is_control), "{printed:?}");
    }
}

#[test]
fn an_encoding_can_be_given_and_a_guess_names_the_flag() {
    let sandbox = Sandbox::new();
    sandbox.write("game.sgf", b"(;PB[\x95\x5c];B[hh])");
    assert!(sandbox.run("show game.sgf").err.contains("--encoding"));
    assert_eq!(sandbox.json("show game.sgf --encoding Shift_JIS")["players"]["x"], "表");
    assert!(sandbox.run("show game.sgf --encoding klingon").err.contains("no such encoding"));
}
