//! The rules caro, caro-long and omok in flags, files, plain mode and the engine protocol.

use crate::{Sandbox, joined};

const RULES: [&str; 3] = ["caro", "caro-long", "omok"];
/// X's last move makes five between O's c8 and i8.
const BLOCKED_FIVE: &str = "d8 c8 e8 i8 f8 a1 g8 a3 h8";
/// O is to move, and h8 would be its double three.
const BEFORE_O_FOULS: &str = "a1 f8 c1 g8 e1 h9 g1 h10 o1";

/// Returns the first line of `show`, which describes the board.
fn heading(sandbox: &Sandbox, arguments: &str) -> String {
    let run = sandbox.run(&format!("show {arguments}"));
    assert_eq!(run.status, Some(0), "{run:?}");
    run.out.lines().next().unwrap().to_owned()
}

#[test]
fn the_board_is_15x15_with_five_in_a_row_unless_a_flag_says_otherwise() {
    let sandbox = Sandbox::new();
    for (flags, expected) in [
        ("--rule caro", "15x15, 5 in a row, caro"),
        ("--rule caro-long --moves b2", "15x15, 5 in a row, caro-long"),
        ("--rule omok", "15x15, omok"),
        ("--rule caro --win 3", "15x15, 3 in a row, caro"),
        ("--rule caro --size 7", "7x7, 5 in a row, caro"),
        ("--rule caro --moves s19", "20x20, 5 in a row, caro"),
    ] {
        assert_eq!(heading(&sandbox, flags), expected);
    }
}

#[test]
fn the_last_board_does_not_replace_the_rules_own() {
    for rule in RULES {
        let sandbox = Sandbox::new();
        std::fs::create_dir(sandbox.path("home")).unwrap();
        sandbox.write("home/settings.toml", "[board]\nwidth = 9\nwin = 4");
        let run = sandbox.run_with(&format!("message --rule {rule} --name Ada"), "o15\n");
        assert!(run.out.contains("X played o15") && !run.out.contains("4 in a row"), "{run:?}");
    }
}

#[test]
fn every_format_that_is_written_reads_back_with_its_rule() {
    for rule in RULES {
        let (sandbox, position) = (Sandbox::new(), format!("--rule {rule} --moves h8i9j10"));
        let expected = heading(&sandbox, &position);
        for name in ["game.sgf", "game.psq", "game.txt", "game.lib"] {
            sandbox.run(&format!("convert {position} --output {name}"));
            assert_eq!(heading(&sandbox, name), expected, "{name}");
        }
        sandbox.write("pasted", sandbox.read("game.txt").replace(' ', "\u{a0} "));
        assert_eq!(heading(&sandbox, "pasted"), expected, "with non-breaking spaces");
        for lang in ["en", "zh"] {
            sandbox.write("shown", sandbox.run(&format!("show {position} --lang {lang}")).out);
            assert_eq!(heading(&sandbox, "shown"), expected, "{lang}");
        }
    }
}

#[test]
fn other_programs_name_the_rules_in_their_own_ways() {
    let sandbox = Sandbox::new();
    for (name, rule) in [
        ("9", "caro"),
        ("8", "caro-long"),
        ("CARO", "caro"),
        ("Cờ Caro", "caro"),
        ("Omok", "omok"),
        ("오목", "omok"),
        ("오목 렌주룰", "renju"),
    ] {
        sandbox.write("game.sgf", format!("(;CA[UTF-8]RU[{name}];B[hh])"));
        assert_eq!(sandbox.json("show game.sgf")["rule"], rule, "{name}");
    }
}

#[test]
fn play_that_goes_on_past_a_blocked_five_is_read_as_caro() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", format!("{BLOCKED_FIVE} a5"));
    let run = sandbox.run("show game.txt --json");
    assert_eq!(run.json()["rule"], "caro");
    assert!(run.err.contains("caro"), "{run:?}");
}

#[test]
fn in_omok_o_has_fouls_and_loses_by_them() {
    let sandbox = Sandbox::new();
    let position = sandbox.json(&format!("show --rule omok --moves '{BEFORE_O_FOULS}'"));
    assert_eq!(joined(&position["forbidden"]), "h8");
    let run = sandbox.run(&format!("show --rule omok --moves '{BEFORE_O_FOULS} h8'"));
    assert!(run.out.contains("X wins") && run.out.contains("double three"), "{run:?}");

    // X's four on the diagonal can be blocked only at h8.
    let moves = "d4 f8 e5 g8 f6 c3 a15 h9 c15 h10 g7";
    sandbox.run(&format!("convert --size 15 --moves '{moves}' --output game.psq"));
    sandbox.write("game.psq", sandbox.read("game.psq") + "1,Omok");
    let run = sandbox.run("show game.psq");
    assert!(run.out.contains("X wins") && run.err.contains("O has lost"), "{run:?}");
}

#[test]
fn plain_mode_says_why_a_blocked_five_did_not_win() {
    let input = format!("1\n{}\nquit\n", BLOCKED_FIVE.replace(' ', "\n"));
    for (lang, why) in [("en", "blocked at both ends.\nO to move"), ("zh", "两端都被堵住了")]
    {
        let flags = format!("--plain --rule caro --second human --lang {lang}");
        let run = Sandbox::new().run_with(&flags, &input);
        assert_eq!(run.out.matches(why).count(), 1, "{run:?}");
    }
}

#[test]
fn a_picture_of_caro_has_letters_and_one_of_omok_has_stones() {
    for (rule, has_stones) in [("caro", false), ("omok", true)] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("convert --rule {rule} --moves h8i9 --output game.svg"));
        assert_eq!(sandbox.read("game.svg").contains(r#"r="18" fill="black""#), has_stones);
    }
}

#[cfg(unix)]
#[test]
fn an_outside_engine_is_told_caros_number_and_is_refused_omok() {
    let script = r#"while read -r line; do echo "$line" >> heard
        case $line in START*) echo OK;; BEGIN*|DONE*) echo 7,7;; END*) exit;; esac; done"#;
    for (rule, number) in [("caro", 9), ("caro-long", 8)] {
        let sandbox = Sandbox::new();
        sandbox.write("brain.sh", script);
        let flags = format!("--plain --rule {rule} --first 'engine:sh brain.sh' --second human");
        let run = sandbox.run_with(&flags, "1\nquit\n");
        assert!(run.out.contains("X played h8"), "{run:?}");
        assert!(sandbox.read("heard").contains(&format!("INFO rule {number}\r")));
    }
    Sandbox::new().run("match engine:cat easy --rule omok").assert_fails(2, "omok");
}
