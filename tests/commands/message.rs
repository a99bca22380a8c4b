//! `inarow message`, run by two friends who each have a home of their own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{RunResult, Sandbox, joined, quoted};

/// Runs `inarow message`, and types lines, which are separated by a comma and a space in `lines`.
fn message(home: &Sandbox, arguments: &str, lines: &str) -> RunResult {
    home.run_with(&format!("message {arguments}"), &(lines.replace(", ", "\n") + "\n"))
}

impl RunResult {
    fn tokens(&self) -> Vec<&str> {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.out.lines().filter_map(|line| line.strip_prefix("inarow message ")).collect()
    }

    #[track_caller]
    fn token(&self) -> String {
        let [token] = self.tokens()[..] else { panic!("{self:?}") };
        token.to_owned()
    }

    #[track_caller]
    fn expect(self, words: &str) -> RunResult {
        assert!(self.out.contains(words), "no {words} in {self:?}");
        self
    }
}

/// Returns every file below the folder, with its contents.
fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| match path.is_dir() {
        true => files(&path),
        false => BTreeMap::from([(path.clone(), std::fs::read(path).unwrap())]),
    };
    paths.flat_map(read).collect()
}

fn games(home: &Sandbox) -> Vec<serde_json::Value> {
    let show = |path: PathBuf| home.json(&format!("show {}", quoted(path.to_str().unwrap())));
    files(&home.path("home/games")).into_keys().map(show).collect()
}

/// Plays the turns, which are separated by semicolons. Returns the run in which the last line is
/// opened, and checks that both friends have saved the same game.
fn play(flags: &str, turns: &str) -> (RunResult, serde_json::Value) {
    let (homes, mut arguments) = ([Sandbox::new(), Sandbox::new()], format!("{flags} --name Ada"));
    let mut homes_in_turn = homes.iter().cycle();
    for (index, turn) in turns.split("; ").enumerate() {
        let run = message(homes_in_turn.next().unwrap(), &arguments, turn).expect("is not secret");
        arguments = run.token() + if index == 0 { " --name Bo" } else { "" };
    }
    let last = message(homes_in_turn.next().unwrap(), &arguments, "quit");
    assert_eq!(last.tokens(), [""; 0]);
    assert_eq!(games(&homes[0]), games(&homes[1]));
    let [game] = &games(&homes[0])[..] else { panic!("not one game") };
    (last, game.clone())
}

#[test]
fn every_rule_opening_and_ending_is_played_by_message() {
    for (flags, turns, moves, words) in [
        ("", "b2; b2, a1; 1 2; hint, 3, 3; b1", "b2 a1 b3 c1 b1", "X wins (Ada)"),
        ("--rule gravity", "4; 4; resign", "d1 d2", "O wins (Bo)"),
        ("--size 15", "h8; draw, i9; yes", "h8 i9", "Draw"),
        ("--size 15", "h8; draw, i9; no, j10; draw, a1; a2", "h8 i9 j10 a1 a2", "O to move (Bo)"),
        ("--size 15", "h8; draw; no; i9; draw; yes", "h8 i9", "Draw"),
        ("--size 15", "h8; draw, i9", "h8 i9", "Bo offers a draw"),
        ("--rule renju", "h8; pass; pass", "h8 pass pass", "Draw"),
        (
            "--rule caro",
            "d8; c8; e8; i8; f8; a1; g8; a3; h8",
            "d8 c8 e8 i8 f8 a1 g8 a3 h8",
            "blocked at both ends",
        ),
        ("--rule caro-long", "h8; resign", "h8", "X wins (Ada)"),
        (
            "--rule omok",
            "a1; f8; c1; g8; e1; h9; g1; h10; o1; h8, a15",
            "a1 f8 c1 g8 e1 h9 g1 h10 o1 a15",
            "X to move (Ada)",
        ),
        (
            "--opening-rule swap2",
            "h8, a9, undo, h9, i9; add, j9, j10; swap, a1",
            "h8 h9 i9 j9 j10 a1",
            "X to move (Bo)",
        ),
        (
            "--opening-rule soosyrv8",
            "h8, h9, i9; stay, g8, 2; stay, g7, j10; b, a1",
            "h8 h9 i9 g8 j10 a1",
            "X to move (Ada)",
        ),
    ] {
        let (last, game) = play(flags, turns);
        assert_eq!(joined(&game["moves"]), moves);
        last.expect(words);
    }
}

#[test]
fn a_refused_line_says_why_and_changes_nothing() {
    let [ada, bo, eve] = [(); 3].map(|()| Sandbox::new());
    let first = message(&ada, "--size 15", "h8").token();
    let second = message(&bo, &first, "i9").token();
    let rival = message(&eve, &first, "a1").token();
    let third = message(&ada, &second, "j10").token();
    let forged = message(&Sandbox::new(), &message(&bo, &third, "b1").token(), "b2").token();
    let forged = message(&Sandbox::new(), &forged, "b3").token();
    let before = files(&ada.path("home"));
    for (token, cause) in [
        (&*third, "your own line"),
        (&first, "your own line"),
        (&second, "is old"),
        (&rival, "changed history"),
        (&forged, "moves in your name"),
        (&second[..second.len() - 1], "checksum"),
        ("hello", "too short"),
        ("inarow join 10.0.0.1 111-222-333", "an invitation"),
    ] {
        message(&ada, token, "c3").assert_fails(1, cause);
    }
    assert_eq!(files(&ada.path("home")), before);
    message(&ada, &format!("{third} --size 9"), "").assert_fails(2, "cannot be used with");
}

#[test]
fn a_wrapped_line_is_opened_again_until_it_is_answered_and_open_games_are_listed() {
    let [ada, bo] = [(); 2].map(|()| Sandbox::new());
    bo.run("message --list").expect("no unfinished games");
    let tokens =
        ["", "--rule renju"].map(|it| message(&ada, &format!("{it} --name Ada"), "b2").token());
    let (start, end) = tokens[0].split_at(11);
    let mail = format!("Your turn!\n> “inarow message {start}\n> {}”", end.to_uppercase());
    for arguments in [quoted(&mail), format!("inarow message {start} {end}"), tokens[1].clone()] {
        message(&bo, &arguments, "").expect("still your move");
    }
    let answer = message(&bo, &tokens[0], "a1").token();
    let list = bo.run("message --list").expect("Ada: Your move. 15x15").expect("Ada: Waiting. 3x3");
    assert_eq!(list.tokens(), [&tokens[1], &answer]);
    assert_eq!(games(&bo).len(), 2);
}

#[test]
fn a_line_given_in_another_place_is_opened_or_pointed_to_its_command() {
    let [ada, bo] = [(); 2].map(|()| Sandbox::new());
    let token = message(&ada, "--quiet", "b2").token();
    let line = format!("inarow message {token}");
    bo.run(&token).assert_fails(2, &line);
    message(&bo, "", &format!("{line}, leave, b2")).expect("run the line as a command");
    let answer = bo.run_with("", &format!("Ada: {line}\na1\n")).token();
    assert_eq!(games(&bo).len(), 1);
    message(&ada, &answer, "").expect("O played a1");
}

#[test]
fn a_game_is_played_even_if_its_copy_is_damaged_or_cannot_be_saved() {
    let [ada, bo] = [(); 2].map(|()| Sandbox::new());
    bo.write("home", "a file in the folder's place");
    let second =
        message(&bo, &message(&ada, "", "b2").token(), "a1").expect("could not save").token();
    let copy = files(&ada.path("home/messages")).into_keys().next().unwrap();
    std::fs::write(copy, "token = 3").unwrap();
    let third = message(&ada, &second, "c3").expect("damaged").token();
    message(&bo, &third, "").expect("X played c3");
}

#[test]
fn the_stored_samples_open() {
    let (home, samples) = (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")));
    let samples = samples.join("tests/stored/1/message");
    for (path, bytes) in files(&samples) {
        let copy = home.path("home").join(path.strip_prefix(&samples).unwrap());
        std::fs::create_dir_all(copy.parent().unwrap()).unwrap();
        std::fs::write(copy, bytes).unwrap();
    }
    let token = home.run("message --list").expect("Ada: Your move. 15x15, renju, 3 moves").token();
    message(&home, &token, "yes").expect("Ada offers a draw").expect("Draw").token();
    let finished = files(&samples.join("messages/finished")).into_values().next().unwrap();
    let finished = String::from_utf8(finished).unwrap();
    message(&home, finished.split('"').nth(1).unwrap(), "").assert_fails(1, "your own line");
}
