//! Checks that every written file reads back as the same game, and that writing destroys no data.

use crate::{Sandbox, joined};

const COLLECTION: &str = "(;SZ[3]PB[Ada];B[bb]C[One];W[aa])\n(;SZ[3]PB[Bo];B[aa];W[ba]C[Two])\n";
/// A RenLib library with h8, followed by either h9 or i9.
const LIBRARY: &[u8] =
    b"\xffRenLib\xff\x03\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x78\x00\x68\xc0\x69\x40";

fn bytes(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    std::fs::read(sandbox.0.path().join(name)).unwrap()
}

#[test]
fn the_board_the_rule_and_the_result_survive_a_move_list_and_psq() {
    let sandbox = Sandbox::new();
    let games = [
        "(;RU[Renju];B[hh];W[hg])",
        "(;XK[4];B[hh])",
        "(;RE[W+R];B[ao];W[bo])",
        "(;SZ[19:7]RU[Standard]AB[aa]AW[bb];B[cc])",
        "(;SZ[20])",
    ];
    for (game, name) in games.into_iter().flat_map(|it| [(it, "out.txt"), (it, "out.psq")]) {
        sandbox.write("game.sgf", game);
        assert_eq!(sandbox.run(&format!("convert game.sgf --force -o {name}")).err, "");
        assert_eq!(sandbox.json(&format!("show {name}")), sandbox.json("show game.sgf"), "{game}");
    }
    sandbox.json("convert --rule gravity --moves 4453 -o list.txt");
    let as_flag = format!("show --moves '{}'", sandbox.read("list.txt"));
    assert_eq!(sandbox.json(&as_flag), sandbox.json("show list.txt"));
}

#[test]
fn a_game_that_psq_would_change_is_refused() {
    let sandbox = Sandbox::new();
    for (game, cause) in
        [("(;AB[aa][bb][cc]PL[B];B[hh])", "set-up"), ("(;B[hh];W[];B[aa])", "a pass")]
    {
        sandbox.run_with("convert - --output cut.psq", game).assert_fails(1, cause);
        assert!(!sandbox.has("cut.psq"));
    }
}

#[test]
fn no_format_is_written_over_another() {
    let sandbox = Sandbox::new();
    let files: [(&str, &[u8]); 9] = [
        ("tree.png", b"(;B[hh]C[Mine])"),
        ("photo.gif", b"\x89PNG\r\n\x1a\n"),
        ("my.lib", LIBRARY),
        ("library.sgf", LIBRARY),
        ("library.bak", LIBRARY),
        ("playok.txt", b"[Black \"a\"]\n[White \"b\"]\n\n1. h8 h9 2. h10 black 3. g7 1-0"),
        ("tree.txt", b"(;B[hh]C[Mine])"),
        ("notes.md", b"My own words"),
        ("photo.svg", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
    ];
    for (name, content) in files {
        sandbox.write(name, content);
        let out =
            sandbox.run_with("study --quiet", &format!("h8\nexport {name}\nexport {name}\n")).out;
        assert!(out.contains("another format") || out.contains("has lines that"), "{out}");
        for command in ["convert", "review --nodes 50"] {
            assert_ne!(
                sandbox.run(&format!("{command} --moves b2 --force -o {name}")).status,
                Some(0)
            );
        }
        assert_eq!(bytes(&sandbox, name), content, "{name}");
    }
    sandbox.run_with("study --quiet", "export new.POS\nexport new.LIB\n");
    assert!(!sandbox.has("new.POS") && bytes(&sandbox, "new.LIB").starts_with(b"\xffRenLib"));
    for _ in 0..2 {
        for extension in ["svg", "png", "GIF"] {
            sandbox.json(&format!("convert my.lib --force -o picture.{extension}"));
        }
    }
    assert!(bytes(&sandbox, "picture.png").starts_with(b"\x89PNG"));
    assert!(bytes(&sandbox, "picture.GIF").starts_with(b"GIF89a"));
    std::fs::create_dir(sandbox.0.path().join("folder.png")).unwrap();
    sandbox.run("convert my.lib -o folder.png").assert_fails(1, "a directory");
    sandbox.run("show picture.png").assert_fails(1, "a picture, not a game record");
}

#[test]
fn an_sgf_gets_every_game_unless_one_is_picked() {
    let sandbox = Sandbox::new();
    sandbox.write("c.sgf", COLLECTION);
    sandbox.json("convert c.sgf -o c.sgf --force");
    let whole = sandbox.read("c.sgf");
    assert!(whole.contains("C[One]") && whole.contains("C[Two]"), "{whole}");
    for command in ["convert c.sgf", "review c.sgf --nodes 50"] {
        // The second run overwrites the file that the first run wrote.
        for _ in 0..2 {
            sandbox.json(&format!("{command} -o all.sgf --force"));
            sandbox.json(&format!("{command} --game 2 -o one.sgf --force"));
        }
        let [all, one] = ["show all.sgf", "show one.sgf"].map(|it| sandbox.json(it));
        assert_eq!([&all["games"], &one["games"]], [2, 1]);
        assert_eq!(joined(&one["moves"]), "a3 b3");
    }
    sandbox.json("convert c.sgf -o again.sgf");
    sandbox.json("convert c.sgf --game 2 -o again.sgf --force");
    assert_eq!(sandbox.json("show again.sgf")["games"], 1);
    sandbox.run("convert c.sgf --game 2 -o ./c.sgf --force").assert_fails(1, "holds 2 games");
    sandbox
        .run_with("convert - --game 2 -o c.sgf --force", &whole)
        .assert_fails(1, "holds 2 games");
    sandbox.run_with("study c.sgf --quiet", "comment Mine\nexport study.sgf\n");
    assert!(
        sandbox.read("study.sgf").contains("C[Mine]")
            && sandbox.read("study.sgf").contains("C[Two]")
    );
}

#[test]
fn a_collection_loses_no_game() {
    let sandbox = Sandbox::new();
    sandbox.write("c.sgf", COLLECTION);
    sandbox.write("other.sgf", "(;B[hh])(;B[ii])(;B[jj])");
    for command in ["convert c.sgf --game 2", "convert other.sgf", "review --moves b2 --nodes 50"] {
        sandbox.run(&format!("{command} -o c.sgf --force")).assert_fails(1, "holds 2 games");
    }
    assert_eq!(sandbox.read("c.sgf"), COLLECTION);
    sandbox.write("c.txt", "h8 i9 1-0\nh8 h9 0-1\n");
    sandbox.run("convert c.txt -o c.txt --force").assert_fails(1, "holds 2 games");

    sandbox.json("review c.sgf --game 2 --nodes 50 -o c.sgf --force");
    let comments = |game| sandbox.json(&format!("show c.sgf --game {game}"))["comments"].as_u64();
    assert!(comments(1) == Some(1) && comments(2) > Some(2));
    // A reopened study still replaces its own game in the collection, although its moves have
    // changed.
    sandbox.run_with("study c.sgf --quiet", "c1\nsave\nexport c.sgf\nexport c.sgf\n");
    sandbox.run_with("study --quiet", "studies\nopen 1\na1\nexport c.sgf\nexport c.sgf\n");
    assert_eq!(joined(&sandbox.json("show c.sgf")["moves"]), "b2 a3 c1 a1");
    assert!(comments(2) > Some(2));
}

#[test]
fn a_game_that_cannot_be_read_is_named_and_stays_in_its_file() {
    let sandbox = Sandbox::new();
    let damaged = format!("{COLLECTION}(;B[hh];W[hh])");
    sandbox.write("c.sgf", &damaged);
    for command in ["convert", "review --nodes 50"] {
        sandbox.run(&format!("{command} c.sgf -o c.sgf --force")).assert_fails(1, "game 3");
    }
    assert_eq!(sandbox.read("c.sgf"), damaged);
    assert!(sandbox.run("convert c.sgf -o new.sgf").err.contains("Game 3 cannot be read"));
    assert_eq!(sandbox.json("show new.sgf")["games"], 2);
}

#[test]
fn notes_on_a_library_are_offered_even_after_it_is_moved_or_changed() {
    let sandbox = Sandbox::new();
    sandbox.write("my.lib", LIBRARY);
    sandbox.run_with("study my.lib --quiet", "comment Yesterday\n");
    let reopened = |name| sandbox.run_with(&format!("study {name} --quiet"), "open 1\n").out;
    sandbox.write("moved.lib", LIBRARY);
    let changed = [&LIBRARY[..LIBRARY.len() - 2], b"\x6a\x40"].concat();
    sandbox.write("my.lib", &changed);
    sandbox.write("other.lib", &changed);
    for (name, is_offered) in [("moved.lib", true), ("my.lib", true), ("other.lib", false)] {
        let out = reopened(name);
        assert_eq!([out.contains("You have notes"), out.contains("Yesterday")], [is_offered; 2]);
    }
    std::fs::write(
        sandbox.0.path().join("home/studies/old.sgf"),
        "(;XS[other.lib]XV[1];B[hh]C[Old])",
    )
    .unwrap();
    assert!(reopened("other.lib").contains("Old"));
}

#[test]
fn a_study_that_outgrows_the_limit_on_other_files_is_saved_and_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("large.sgf", format!("(;C[{}];B[hh])", "x".repeat((16 << 20) - 12)));
    let out = sandbox.run_with("study large.sgf --quiet", "comment Kept\nexport out.sgf\n").out;
    assert!(out.contains("Exported") && !out.contains("Warning"), "{out}");
    assert!(sandbox.run_with("study out.sgf --quiet", "open 1\n").out.matches("Kept").count() == 2);
}

#[test]
fn a_collection_with_zero_bytes_in_one_game_is_kept_for_that_game() {
    let (sandbox, damaged) = (Sandbox::new(), COLLECTION.replace("W[ba]", "W[b\0\0\0"));
    sandbox.write("c.sgf", &damaged);
    sandbox
        .run("convert c.sgf --force -o c.sgf")
        .assert_fails(1, "game 2 of the file cannot be read");
    assert_eq!(sandbox.read("c.sgf"), damaged);
}
