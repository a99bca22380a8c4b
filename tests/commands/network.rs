//! `host` and `join`, run as two processes on loopback.

use super::program::Program;
use super::relay::{Condition, Relay};
use super::{Sandbox, joined, quoted};

/// Returns the JSON of `show` for each saved game, oldest first.
fn games(sandbox: &Sandbox) -> Vec<serde_json::Value> {
    let files = sandbox.0.path().join("home/games").read_dir().unwrap();
    let mut paths = Vec::from_iter(files.map(|file| file.unwrap().path()));
    paths.retain(|path| path.extension().is_some_and(|it| it == "sgf"));
    paths.sort();
    paths
        .iter()
        .map(|path| sandbox.json(&format!("show {}", quoted(path.to_str().unwrap()))))
        .collect()
}

fn moves(sandbox: &Sandbox) -> Vec<String> {
    games(sandbox).iter().map(|game| joined(&game["moves"])).collect()
}

/// Pipes the whole input into a host and a guest, and checks that both save the same games. Returns
/// what each printed, and the games.
fn scripted(
    flags: &str,
    [for_host, for_guest]: [&str; 2],
) -> ([String; 2], Vec<serde_json::Value>) {
    let sandboxes = [Sandbox::new(), Sandbox::new()];
    let (mut host, address, code) = Program::host(&sandboxes[0], &format!("--name Ada {flags}"));
    let relay = Relay::to(address);
    let mut guest =
        Program::start(&sandboxes[1], &format!("join {} {code} --name Bob", relay.address));
    host.types(for_host).child.stdin = None;
    guest.types(for_guest).child.stdin = None;
    let printed = [host, guest].map(Program::finish);
    assert_eq!(games(&sandboxes[0]), games(&sandboxes[1]));
    (printed, games(&sandboxes[0]))
}

#[test]
fn a_series_is_played_with_all_that_needs_consent() {
    let for_host = "hint, a1, undo, b2, a1, no, c3, rematch, yes, rematch, resign";
    let for_guest = "c1, yes, b2, a3, draw, say well played, b1, yes, draw, rematch";
    let ([host, guest], games) = scripted("", [for_host, for_guest]);
    for words in [
        "Bob is here",
        "Hints and reviews are off",
        "Taken back",
        "Bob says: well played",
        "X wins (Ada)",
    ] {
        assert!(host.contains(words), "no {words} in {host}");
    }
    for words in
        ["Ada is here", "b2 is taken", "Ada declines the draw", "Score: Won 1, Tied 1, Lost 1"]
    {
        assert!(guest.contains(words), "no {words} in {guest}");
    }
    let summary = |it: &serde_json::Value| {
        format!("{} {} {}", joined(&it["moves"]), it["winner"], it["ending"])
    };
    assert_eq!(
        Vec::from_iter(games.iter().map(summary)),
        ["b2 a3 a1 b1 c3 \"x\" null", " \"draw\" \"agreement\"", " \"o\" \"resignation\""]
    );
}

#[test]
fn friends_change_the_game_midway_and_after_it_and_the_first_command_resumes_it() {
    let for_host = "propose chess, a1, no, yes, h9, propose four in a row off, 4";
    let for_guest = "propose 9x9, propose gomoku 5+3, h8, resign";
    let sandboxes = [Sandbox::new(), Sandbox::new()];
    let (mut host, address, code) = Program::host(&sandboxes[0], "--size 3");
    let join = format!("join {address} {code} --name Bob");
    let mut guest = Program::start(&sandboxes[1], &join);
    host.types(for_host);
    guest.types(for_guest).wait_for("proposes another game: 7x6");
    guest.types("yes").wait_for("played d1");
    guest.finish();
    let printed = host.finish();
    for words in ["\"chess\" is not a game", "Bob proposes to leave this", "15x15", "allowance"] {
        assert!(printed.contains(words), "no {words} in {printed}");
    }

    let (mut host, ..) = Program::host(&sandboxes[0], "--size 3");
    let mut guest = Program::start(&sandboxes[1], &join);
    guest.types("4");
    host.wait_for("played d2");
    assert!(host.printed.contains("inarow: 7x6"), "{}", host.printed);
    assert_eq!(sandboxes.each_ref().map(moves), [["a1", "h8 h9", "d1 d2"]; 2]);
}

#[test]
fn every_rule_and_opening_is_played_over_the_link() {
    for (flags, words, expected) in [
        ("--rule gravity --clock 5+3", ["4, 4, 4, 4", "a, b, c"], "d1 a1 d2 b1 d3 c1 d4"),
        ("--rule renju", ["h8, pass", "pass"], "h8 pass pass"),
        (
            "--opening-rule swap2",
            ["h8, h9, i9, swap, a1", "add, j9, j10, resign"],
            "h8 h9 i9 j9 j10 a1",
        ),
        (
            "--opening-rule soosyrv8",
            ["h8, h9, i9, stay, g7, j10, resign", "stay, g8, 2, b, a1"],
            "h8 h9 i9 g8 j10 a1",
        ),
    ] {
        let (printed, games) = scripted(flags, words);
        assert_eq!(joined(&games[0]["moves"]), expected, "{printed:#?}");
        for point in expected.split(' ').filter(|it| *it != "pass") {
            // When several moves arrive together, only the last is followed by its numeric form.
            let ends = [' ', '\n'].map(|end| format!("played {point}{end}"));
            let count = |it: &String| ends.iter().map(|end| it.matches(end).count()).sum::<usize>();
            let counts = printed.each_ref().map(count);
            assert_eq!(counts, [1, 1], "{point} in {printed:#?}");
        }
    }
}

#[test]
fn no_move_is_lost_or_doubled_in_a_disconnect_and_the_traffic_is_encrypted() {
    let sandboxes = [Sandbox::new(), Sandbox::new()];
    let (mut host, address, code) =
        Program::host(&sandboxes[0], "--size 15 --clock 5+0 --name Adalbert");
    let relay = Relay::to(address);
    let mut guest =
        Program::start(&sandboxes[1], &format!("join {} {code} --name Roberta", relay.address));
    host.wait_for("Roberta");

    relay.set(Condition::Disconnected);
    host.wait_for("disconnected");
    host.types("h10").wait_for("played h10");
    relay.set(Condition::Normal);
    guest.wait_for("played h10");
    host.wait_for("connected again");

    // The guest's move reaches the host, but the confirmation is lost.
    relay.set(Condition::DropToGuest);
    guest.types("i11");
    host.wait_for("played i11");
    relay.set(Condition::Normal);
    guest.wait_for("connected again");
    host.types("j12");
    guest.wait_for("played j12");

    relay.set(Condition::DropAll);
    guest.types("k13").wait_for("disconnected");
    host.wait_for("disconnected");
    relay.set(Condition::Normal);
    host.wait_for("played k13");

    for (printed, sandbox) in [host, guest].map(Program::finish).iter().zip(&sandboxes) {
        assert_eq!(printed.matches(" played ").count(), 4, "{printed}");
        assert_eq!(moves(sandbox), ["h10 i11 j12 k13"]);
    }
    let traffic = String::from_utf8_lossy(&relay.traffic()).into_owned();
    for secret in [&code, &code.replace('-', ""), "Adalbert", "Roberta", "host h10", "guest i11"] {
        assert!(traffic.contains("inarow") && !traffic.contains(secret), "{secret}");
    }
}

#[test]
fn the_game_resumes_after_either_program_is_killed() {
    let sandboxes = [Sandbox::new(), Sandbox::new()];
    let (mut host, address, code) = Program::host(&sandboxes[0], "--size 4 --name Ada");
    let join = format!("join {address} {code}");
    let mut guest = Program::start(&sandboxes[1], &format!("{join} --name Bob"));
    host.types("a1");
    guest.wait_for("played a1");

    drop(host);
    guest.wait_for("disconnected");
    guest.types("b2").wait_for("played b2");
    let mut host = Program::start(&sandboxes[0], "host");
    assert_eq!(host.invitation(), (address, code));
    host.wait_for("played b2");

    drop(guest);
    host.wait_for("disconnected");
    host.types("a2");
    let mut guest = Program::start(&sandboxes[1], &join);
    guest.types("c3");
    host.wait_for("played c3");
    assert!(host.finish().contains("O to move (Bob)"));
    assert!(guest.finish().contains("Ada has left"));
    assert_eq!(sandboxes.each_ref().map(moves), [["a1 b2 a2 c3"]; 2]);

    for (flags, resumes) in [("--new", false), ("--size 5", false), ("--size 4", true)] {
        assert_eq!(
            Program::host(&sandboxes[0], flags).0.printed.contains("against Bob"),
            resumes,
            "{flags}"
        );
    }
}

#[test]
fn a_second_person_needs_a_yes_that_the_host_types_after_the_question() {
    let sandboxes = [(); 3].map(|()| Sandbox::new());
    let (mut host, address, code) = Program::host(&sandboxes[0], "");
    let join =
        |sandbox, name| Program::start(sandbox, &format!("join {address} {code} --name {name}"));
    let mut bob = join(&sandboxes[1], "Bob");
    host.types("a1, yes");
    bob.wait_for("played a1");
    drop(bob);
    host.wait_for("disconnected");
    std::thread::scope(|scope| {
        let eve = scope.spawn(|| sandboxes[2].run(&format!("join {address} {code} --name Eve")));
        host.wait_for("calls themselves Eve has the code, and wants the seat of Bob");
        host.types("no");
        eve.join().unwrap().assert_fails(1, "the host keeps the seat");
    });
    let mut carol = join(&sandboxes[2], "Carol");
    host.wait_for("calls themselves Carol");
    host.types("yes");
    carol.types("b2");
    host.wait_for("played b2");
}

#[test]
fn a_piped_move_needs_no_answer_and_an_adjourned_game_resumes_with_the_same_commands() {
    let sandboxes = [Sandbox::new(), Sandbox::new()];
    let (mut host, address, code) = Program::host(&sandboxes[0], "--clock 5+0");
    assert!(host.printed.contains("an allowance of 1:00 a game"), "{}", host.printed);
    let join = format!("join {address} {code}");
    let mut guest = Program::start(&sandboxes[1], &join);
    host.types("draw, a1");
    guest.wait_for("played a1");
    guest.types("adjourn");
    host.wait_for("asks to adjourn");
    host.types("yes");
    guest.wait_for("Type resume");
    guest.types("b2").wait_for("adjourned until you both agree");
    assert!(![host, guest].map(Program::finish).concat().contains("not adjourned"));

    let mut host = Program::start(&sandboxes[0], "host");
    host.invitation();
    let mut guest = Program::start(&sandboxes[1], &join);
    guest.types("b2");
    host.wait_for("played b2");
    assert!(host.finish().contains("not adjourned, so your clock runs after an allowance of"));
}

#[test]
fn a_code_may_be_typed_with_spaces() {
    for gap in [" ", " - ", " -", ""] {
        let sandboxes = [Sandbox::new(), Sandbox::new()];
        let (mut host, address, code) = Program::host(&sandboxes[0], "");
        let join = format!("join {address} {} --name Bob", code.replace('-', gap));
        let _guest = Program::start(&sandboxes[1], &join);
        host.wait_for("Bob is here");
        let short = sandboxes[1].run(&format!("join {address} 785 966"));
        short.assert_fails(1, "\"785 966\" is not nine digits");
    }
}

#[test]
fn each_failure_has_its_message_and_guessing_ends_a_code() {
    let sandbox = Sandbox::new();
    let (mut host, address, code) = Program::host(&sandbox, "");
    let join = |code: &str| sandbox.run(&format!("join {address} {code}"));
    ["nonsense", "-12"].map(join).iter().for_each(|it| it.assert_fails(1, "not nine digits"));
    sandbox.run("join 'a b' 111222333").assert_fails(1, "is not an address");
    sandbox.run(&format!("host --listen {address}")).assert_fails(1, "already in use");
    sandbox.run(&format!("host --name {}", "x".repeat(61))).assert_fails(2, "at most 60");
    let wrong = if code == "111-222-333" { "111-222-334" } else { "111-222-333" };
    std::thread::scope(|scope| {
        (0..5).for_each(|_| drop(scope.spawn(|| join(wrong).assert_fails(1, "Wrong code"))));
    });
    host.wait_for("5 times");
    let (_, new) = host.invitation();
    assert_ne!(new, code);

    let name = "../\x1b[2J$(touch x)];B[aa]";
    let mut guest =
        Program::start(&sandbox, &format!("join {address} {new} --name {}", quoted(name)));
    host.wait_for("../?[2J$(touch x)];B[aa] is here");
    join(&new).assert_fails(1, "full");
    host.types("resign");
    guest.wait_for("O wins");
    assert!(!(host.finish() + &guest.finish()).contains('\x1b'));
    assert_eq!(moves(&sandbox), ["", ""]);
    join(&new).assert_fails(1, "No host");
}

#[test]
fn a_host_on_loopback_is_told_that_no_router_can_forward_to_it_and_still_plays() {
    let sandboxes = [Sandbox::new(), Sandbox::new()];
    let (mut host, address, code) = Program::host(&sandboxes[0], "--anywhere");
    assert!(host.printed.contains("cannot forward to 127.0.0.1"), "{}", host.printed);
    assert!(host.printed.contains("play by message"), "{}", host.printed);
    let _guest = Program::start(&sandboxes[1], &format!("join {address} {code} --name Bob"));
    host.wait_for("Bob is here");
}
