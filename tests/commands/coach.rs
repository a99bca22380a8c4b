//! The coach's commands: `review`, `puzzle`, `learn` and `insights`.

use serde_json::json;

use crate::{Sandbox, joined};

/// A game in which O answers the centre with an edge, which loses.
const LOST: &str = "--moves b2a2a1c3c1b1a3 --nodes 100000 --threads 1";

#[test]
fn review_names_the_losing_move_and_a_better_one() {
    let review = Sandbox::new().json(&format!("review {LOST}"));
    let moves = review["moves"].as_array().unwrap();
    let is_bad = |it: &&serde_json::Value| it["verdict"] == "mistake" || it["verdict"] == "blunder";
    let [mistake] = moves.iter().filter(is_bad).collect::<Vec<_>>()[..] else { panic!("{review}") };
    assert_eq!([&mistake["move"], &mistake["side"], &mistake["proven"]], ["a2", "o", "x"]);
    assert!(["a1", "a3", "c1", "c3"].contains(&mistake["better"].as_str().unwrap()));
    assert!(mistake["reason"].as_str().unwrap().starts_with("lets X force a win"));
    let last = ["verdict", "better", "reason"].map(|key| &moves[6][key]);
    assert_eq!(json!(last), json!(["best", null, "wins at once"]));
    assert_eq!(
        json!([moves.len(), review["turning_point"], review["losing_move"]]),
        json!([7, 2, 2])
    );
}

#[test]
fn a_review_is_written_as_sgf_that_still_holds_the_game() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&format!("review {LOST} --output review.sgf"));
    assert!(run.out.contains("O lost the game at move 2, a2."), "{run:?}");
    let sgf = sandbox.read("review.sgf");
    assert!(sgf.contains("W[ab]C[Blunder: a2") && sgf.contains("C[Better: "), "{sgf}");
    assert_eq!(sgf.matches("\n(;").count(), 4, "two branches of two lines each: {sgf}");
    assert_eq!(joined(&sandbox.json("show review.sgf")["moves"]), "b2 a2 a1 c3 c1 b1 a3");
    sandbox.run(&format!("review {LOST} --output review.sgf")).assert_fails(1, "--force");
}

#[test]
fn a_game_without_moves_has_an_empty_review() {
    assert_eq!(Sandbox::new().json("review --nodes 1000")["moves"], json!([]));
}

#[test]
fn a_listed_puzzle_plays_out_to_a_win() {
    let sandbox = Sandbox::new();
    let list = sandbox.json("puzzle --list");
    let puzzles = list["puzzles"].as_array().unwrap();
    assert_eq!(sandbox.run("puzzle --list").out.lines().count(), puzzles.len());
    for puzzle in puzzles.iter().step_by(50) {
        let (moves, solution) = (joined(&puzzle["moves"]), joined(&puzzle["solution"]));
        let board = format!(
            "--size {}x{} --win {} --rule {}",
            puzzle["width"], puzzle["height"], puzzle["win"], puzzle["rule"]
        );
        let start = sandbox.json(&format!("show {board} --moves '{moves}'"));
        let end = sandbox.json(&format!("show {board} --moves '{moves} {solution}'"));
        assert_eq!(end["outcome"], start["to_move"], "{puzzle}");
        assert!(puzzle["id"].is_string() && puzzle["rating"].is_u64());
    }
}

#[test]
fn the_text_gives_each_side_its_own_chances_and_names_a_missed_block() {
    let text = Sandbox::new().run("review --moves b2a2a1b1c3 --all --level 15").out;
    for words in [
        "2 O    0%  Blunder",
        "Inaccuracy: b1 lets X win at once at c3",
        "Better: c3 blocks X's threat to win and holds out longer",
    ] {
        assert!(text.contains(words), "{words} in {text}");
    }
}

#[test]
fn a_review_repeats_on_any_number_of_threads() {
    let review = |threads| {
        Sandbox::new()
            .json(&format!("review --moves h8i9j8i7i8g8a1j7 --nodes 30000 --threads {threads}"))
    };
    assert_eq!(review(1), review(2));
}

#[test]
fn a_hopeless_move_is_not_praised_and_an_imposed_one_not_judged() {
    let sandbox = Sandbox::new();
    let review = sandbox
        .json("review --moves a1b2a15d4o1e6o15d5c1f7m15g8a8h9 --nodes 30000 --from 3 --level 20");
    let entry = |index: usize| {
        json!(["verdict", "judged", "cause"].map(|key| &review["moves"][index][key]))
    };
    for index in [0, 1, 8, 12] {
        assert_eq!(entry(index), json!(["good", false, null]), "move {}", index + 1);
    }
    assert_eq!(
        (entry(2)[2].clone(), entry(10)[2].clone()),
        (json!("too-far"), json!("ignored-three"))
    );
    assert_eq!(review["lessons"][0], 3);

    sandbox.write("opening.txt", "a1 o15 a15");
    sandbox.json("match easy easy --openings opening.txt --games 1 --seed 1 --records .");
    let judged = sandbox.json("review 0001.sgf --nodes 1000");
    assert_eq!([0, 1, 2].map(|index| &judged["moves"][index]["judged"]), [false; 3]);
}

#[test]
fn the_right_end_of_a_three_is_explained_and_the_lesson_can_be_retried() {
    let sandbox = Sandbox::new();
    let moves =
        "c9g8d11e10g13g10d10f12d9d8e9b9f8c11g7h6f13h13e12g14g9f9h10i11h11h8h7f7e6j8i8j11i12k9i7";
    let text = sandbox.run(&format!("review --moves {moves} --from 35 --level 16")).out;
    let (lessons, _) = text.split_once("Add --all").unwrap();
    for words in [
        "move 35: wrong block",
        "Learn it: inarow learn defence",
        "Better: g5 blocks O's open three and threatens",
    ] {
        assert!(lessons.contains(words), "{words} in {text}");
    }
    let (_, retry) = lessons.split_once("Try again: inarow ").unwrap();
    assert!(sandbox.run_with(retry.lines().next().unwrap(), "1\nquit\n").out.contains("X to move"));
}

#[test]
fn a_proven_line_runs_to_the_winning_stone() {
    let sandbox = Sandbox::new();
    for start in [
        "k8h8g7i7h7i6h6l6j6h5m6l5o6j4g5k4k5j3i4k3h3l2i3",
        "k8h8g7i7h7i6h6l6j6h5m6l5o6j4g5k4k5j3i4k3h3l2i3j2",
    ] {
        let best = sandbox
            .json(&format!("best --rule renju --moves {start} --nodes 50000 --threads 1 --seed 1"));
        let end =
            sandbox.json(&format!("show --rule renju --moves '{start} {}'", joined(&best["line"])));
        assert_eq!([&best["proven"], &end["outcome"]], ["o", "o"], "{best}");
    }
}

#[test]
fn flags_choose_among_the_puzzles() {
    let sandbox = Sandbox::new();
    let list = |flags: &str| {
        sandbox.json(&format!("puzzle --list {flags}"))["puzzles"].as_array().unwrap().clone()
    };
    assert!(list("").iter().all(|it| it["holds"].is_null() && it["theme"] != "quiet"));
    let defences = list("--theme defend --rule renju --size 15 --difficulty hard");
    assert!(!defences.is_empty());
    for puzzle in defences {
        assert_eq!([&puzzle["rule"], &puzzle["difficulty"]], ["renju", "hard"]);
        assert_eq!(puzzle["solution"], json!([puzzle["holds"][0]]));
    }
    assert_eq!(list("--daily").len(), 1);
    sandbox.run("puzzle --theme trap --size 3").assert_fails(1, "No puzzle fits");
}

#[test]
fn puzzles_and_the_course_work_in_plain_mode_and_save_their_progress() {
    let sandbox = Sandbox::new();
    let daily = &sandbox.json("puzzle --daily")["puzzles"][0];
    let own_moves =
        Vec::from_iter(joined(&daily["solution"]).split(' ').step_by(2).map(str::to_owned));
    let printed = sandbox.run_with("puzzle --daily", &own_moves.join("\n")).out;
    assert!(printed.contains("Solved!") && printed.contains("Streak: 1 day"), "{printed}");

    let printed = sandbox.run_with("learn threes-and-fours", "a1\nhint\ng5\nquit\n").out;
    for words in ["a1 is not it. O answers at g5", "Hint: You can win", "Drill 2 of"] {
        assert!(printed.contains(words), "{words} in {printed}");
    }
    let printed = sandbox.run_with("learn", "chapter 2\n").out;
    for words in ["8  1/6  Threes and fours", "Drill 2 of 6", "Chapter 2: The fork"] {
        assert!(printed.contains(words), "{words} in {printed}");
    }
    assert_eq!(sandbox.json("learn --list")["chapters"][7]["finished"], 1);
    sandbox.run("learn gomoku-tricks").assert_fails(2, "threes-and-fours");
}

#[test]
fn a_review_prints_lessons_first_and_every_move_only_when_asked() {
    let (sandbox, game) =
        (Sandbox::new(), "review --moves g9f8d7f6c7b7f10e6h8f7i7j6e11 --nodes 50000");
    let text = sandbox.run(game).out;
    for words in ["Well played: O's", "Lesson 1, O's move 10: ignored three", " [O] "] {
        assert!(text.contains(words), "{words} in {text}");
    }
    assert!(!text.contains("What follows") && !text.contains("Each move"), "{text}");
    assert!(text.split("\n\n").all(|part| part.lines().count() <= 22), "{text}");
    let all = sandbox.run(&format!("{game} --all")).out;
    assert!(all.contains("What follows") && all.contains(" 13 X  100%"), "{all}");
    let verdict =
        |level| sandbox.json(&format!("{game} --level {level}"))["moves"][9]["verdict"].clone();
    assert_eq!([verdict("7"), verdict("master")], ["mistake", "inaccuracy"]);
    assert!(!sandbox.run(&format!("{game} --level 20 --all --lang zh")).out.contains("缓手"));
    sandbox.run(&format!("{game} --level 21")).assert_fails(2, "1 to 20");
}

#[test]
fn a_review_is_cached_and_a_damaged_cache_is_ignored() {
    let sandbox = Sandbox::new();
    let first = sandbox.json(&format!("review {LOST}"));
    let files = Vec::from_iter(sandbox.0.path().join("home/reviews").read_dir().unwrap());
    let [Ok(file)] = &files[..] else { panic!("{files:?}") };
    let (bytes, written) =
        (std::fs::read(file.path()).unwrap(), file.metadata().unwrap().modified());
    assert_eq!(sandbox.json(&format!("review {LOST}")), first);
    assert_eq!(file.path().metadata().unwrap().modified().unwrap(), written.unwrap());
    std::fs::write(file.path(), &bytes[1..]).unwrap();
    assert_eq!(sandbox.json(&format!("review {LOST}")), first);
    assert_eq!(std::fs::read(file.path()).unwrap(), bytes);
}

#[test]
fn a_review_and_the_best_move_give_the_same_percentage() {
    let (sandbox, game) = (Sandbox::new(), "--moves h8h9i9 --nodes 100000 --threads 1");
    let x_chance =
        sandbox.json(&format!("review {game}"))["moves"][2]["x_chance"].as_f64().unwrap();
    let best = sandbox.json(&format!("best {game} --seed 1"));
    let o_chance = best["human_chance"].as_f64().unwrap();
    assert!(x_chance > 0.65 && (x_chance + o_chance - 1.0).abs() < 0.04, "{x_chance} {o_chance}");
    let text = sandbox.run(&format!("best {game} --seed 1")).out;
    assert!(text.contains(&format!("{:.0}%", 100.0 * o_chance)), "{text}");
}

#[test]
fn a_class_gets_one_table_and_its_slips_never_become_the_teachers_puzzles() {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.0.path().join("class/week2")).unwrap();
    let game = |x, o| format!("(;SZ[3]PB[{x}]PW[{o}];B[ac];W[bb];B[bc];W[cc];B[ab];W[aa])");
    sandbox.write("class/a.sgf", game("Ada Li", "Bo") + &game("ada  li", "Adam"));
    sandbox.write("class/week2/b.sgf", game("Bo", "Ada Li"));
    sandbox.write("class/notes.txt", "bring pencils");
    let run = sandbox.run("insights class");
    let rows = run.out.lines().map(|row| Vec::from_iter(row.split_whitespace().take(4)).join(" "));
    assert_eq!(Vec::from_iter(rows)[1], "Ada Li 3 1-0-2", "{run:?}");
    assert!(
        run.out.lines().take_while(|row| !row.is_empty()).count() == 4
            && run.out.contains("ignored a threat"),
        "{run:?}"
    );
    assert!(run.err.contains("notes.txt"), "{run:?}");
    assert_eq!(sandbox.run("review class").out, run.out);
    assert_eq!(sandbox.json("insights class/a.sgf --name LI")["players"][0]["games"], 2);
    sandbox.run("insights class/a.sgf --name ada").assert_fails(1, "Adam");
    sandbox.run("insights class/a.sgf --name zoe").assert_fails(1, "No player");

    sandbox.json("import class/a.sgf class/week2/b.sgf");
    let imported = sandbox.json("insights --name li --nodes 999");
    assert_eq!(json!([imported["games"], imported["work_on"]]), json!([3, "ignored-four"]));
    sandbox.run("puzzle --slips --output mine.html").assert_fails(1, "no slips");
}

#[test]
fn plain_mode_moves_between_puzzles_and_steps_with_the_words_of_the_full_screen() {
    let printed = Sandbox::new().run_with("learn", "skip\nprevious\n").out;
    let steps = printed.lines().filter_map(|line| line.strip_prefix("Drill ")?.split(' ').next());
    assert_eq!(Vec::from_iter(steps), ["1", "2", "1"]);

    let daily = Sandbox::new().run_with("puzzle --daily", "").out;
    assert!(Sandbox::new().run_with("puzzle", "daily\n").out.ends_with(&daily));
    assert_eq!(Sandbox::new().run_with("puzzle --daily", "again\n").out, daily.repeat(2));
}

#[test]
fn insights_count_the_users_mistakes_and_results_and_cache_the_reviews() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("insights")["games"], 0);
    std::fs::create_dir_all(sandbox.0.path().join("home/games")).unwrap();
    let lost = ";B[bb];W[ab];B[ac];W[cc];B[ca])";
    for (name, seats) in
        [("a", "XB[hard]XW[human]"), ("b", "XB[human]XW[7]"), ("c", "XB[easy]XW[hard]")]
    {
        sandbox.write(&format!("home/games/{name}.sgf"), format!("(;SZ[3]{seats}{lost}"));
    }
    let insights = sandbox.json("insights");
    assert_eq!(insights["causes"], json!({ "allowed-attack": 1, "ignored-four": 1 }));
    assert_eq!(
        [
            &insights["games"],
            &insights["by_colour"]["o"]["losses"],
            &insights["by_level"]["7"]["wins"]
        ],
        [2, 1, 1]
    );

    let cache = sandbox.read("home/reviews.tsv");
    assert_eq!(cache.lines().count(), 1, "the two games have the same moves");
    sandbox.write("home/reviews.tsv", cache.replace("allowed-attack", "too-far") + "12\tO:ign");
    assert_eq!(sandbox.json("insights")["causes"], json!({ "too-far": 1, "ignored-four": 1 }));
}

#[test]
fn puzzles_and_the_course_name_the_stones_and_draw_no_board_for_a_screen_reader() {
    for command in ["puzzle --quiet", "learn --quiet"] {
        let listen = |input| Sandbox::new().run_with(command, input).out;
        let out = listen("hint\n");
        assert!(out.contains("X is on ") && !out.contains("+---"), "{out}");
        assert!(listen("board\n").contains("+---"));
    }
}

#[test]
fn a_caro_review_does_not_call_a_blocked_five_good_or_guess_an_opening_rule() {
    let command = "review --rule caro --moves c5b5d5h5e5a15f5c15g5 --all --nodes 2000 --threads 1";
    let out = Sandbox::new().run(command).out;
    assert!(out.contains("g5 makes a five that does not win"), "{out}");
    for wrong in ["Good: g5", "Good: f5", "opening rule", "move 8, c15, gives"] {
        assert!(!out.contains(wrong), "{out}");
    }
}
