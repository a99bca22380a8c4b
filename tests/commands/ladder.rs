//! The numbered levels and `auto` on the command line, and plain mode for screen readers.

use crate::Sandbox;

#[test]
fn a_number_is_a_level_wherever_a_name_is() {
    let sandbox = Sandbox::new();
    let best = |level| {
        sandbox
            .json(&format!("best --moves h8i9 --level {level} --nodes 3000 --threads 1 --seed 1"))
    };
    assert_eq!(best("20"), best("MASTER"));
    assert_eq!(sandbox.json("best --moves a1b1a2b2 --level 4")["move"], "a3");
    let played = sandbox.json("match 9 1 --size 9 --games 4 --seed 1");
    assert_eq!((&played["players"][0]["name"], &played["wins"]), (&"level 9".into(), &4.into()));
    assert!(sandbox.run_with("engine --level 1", "START 15\nTURN 0,0\n").out.starts_with("OK\n"));
}

#[test]
fn a_level_answers_a_manager_as_it_does_the_same_moves_on_its_own_board() {
    let sandbox = Sandbox::new();
    for seed in 0..8 {
        let own =
            sandbox.json(&format!("best --size 15 --moves g8a1h8o1i8 --level 3 --seed {seed}"));
        let point: inarow::engine::Point = own["move"].as_str().unwrap().parse().unwrap();
        let board = "START 15\nBOARD\n6,7,2\n0,14,1\n7,7,2\n14,14,1\n8,7,2\nDONE\n";
        let printed = sandbox.run_with(&format!("engine --level 3 --seed {seed}"), board).out;
        assert_eq!(printed, format!("OK\n{},{}\n", point.column(), 14 - point.row()));
    }
}

#[test]
fn auto_continues_from_earlier_runs_but_a_fixed_level_prints_the_same_each_time() {
    let sandbox = Sandbox::new();
    let lose = |level, games| {
        sandbox.run_with(&format!("--second {level}"), &"1\nresign\n".repeat(games)).out
    };
    let won =
        sandbox.run_with("--second auto --seed 1", "1\nb2\na1\nc3\na3\nc1\nb1\nb3\na2\nc2\n").out;
    assert!(won.contains("Auto plays as Level 1.") && won.contains("X wins"), "{won}");
    assert!(lose("auto", 8).contains("Auto plays as Level 3."));
    assert!(lose("auto", 1).contains("Auto plays as Level 1."));
    let first = lose("7", 2);
    assert_eq!(lose("7", 2), first);
    assert!(!first.contains("Try") && lose("7", 3).contains("Try Level 6: --second 6"));
}

#[test]
fn quiet_mode_says_moves_and_threats_and_prints_the_board_only_when_asked() {
    let play = |flags, input: &str| {
        Sandbox::new().run_with(&format!("--quiet --size 15 --second human {flags}"), input).out
    };
    let game = "1\nh8\na1\nh9\na3\nh10\na5\nh11\nh12\nh7\n";
    let printed = play("", game);
    for words in [
        "X played h8",
        "X threatens an open four at h7 h11",
        "X threatens to win at h7 h12",
        "The line: h7 h8 h9 h10 h11",
        "X wins",
    ] {
        assert!(printed.contains(words), "{words}: {printed}");
    }
    assert!(!printed.contains("+---") && !play("--lang zh", game).contains("+---"));
    let asked = play("", "1\nh8\nBoard\na1\nresign\nboard\n");
    assert!(asked.contains("X is on h8\nO has no stones") && asked.contains("O is on a1"));
    assert!(
        play("", "1\nh8\na1\nundo\n")
            .contains("Taken back. The game now stands here:\nX played h8\n")
    );
    assert_eq!(asked.matches("| X |").count(), 2);
}
