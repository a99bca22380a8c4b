//! Tests of `inarow puzzle --output`.

use serde_json::json;

use crate::Sandbox;

/// Progress with one slip, in which O must answer opposite corners on an edge.
const ONE_SLIP: &str = r#"version = 1
[[slips]]
id = "0"
position = "(;GM[4]SZ[3]XK[3]PB[<script>];B[ac];W[bb];B[ca])"
solution = "a2"
rating = 644
"#;

fn store_progress(sandbox: &Sandbox, text: &str) {
    std::fs::create_dir_all(sandbox.0.path().join("home")).unwrap();
    sandbox.write("home/puzzles.toml", text);
}

/// Returns the number of diagrams on each sheet of puzzles, and then among the answers.
fn diagrams(page: &str) -> Vec<usize> {
    page.split("<section").skip(1).map(|section| section.matches("<svg").count()).collect()
}

#[test]
fn a_worksheet_has_six_puzzles_to_a_sheet_and_needs_nothing_else() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("puzzle --seed 1 --size 3 -o a.html"), json!({ "output": "a.html" }));
    assert_eq!(diagrams(&sandbox.read("a.html")), [6, 6]);
    let result = sandbox.run("puzzle --seed 1 --theme fours --count 13 --lang zh -o b.HTM");
    assert!(result.status == Some(0) && result.out.is_empty() && result.err.is_empty());
    let page = sandbox.read("b.HTM");
    assert_eq!(diagrams(&page), [6, 6, 1, 13]);
    assert!(page.contains(r#"<html lang="zh">"#) && page.contains("13. 连续冲四"));
    for outside in ["<script", "<link", "<img", "href", "src=", "url(", "@import", "<?xml", "%{"] {
        assert!(!page.contains(outside), "{outside}");
    }
    assert!(!sandbox.has("home"));
}

#[test]
fn the_seed_and_the_choices_decide_the_sheet() {
    let sandbox = Sandbox::new();
    let page = |flags: &str| {
        sandbox.json(&format!("puzzle {flags} --force -o a.html"));
        sandbox.read("a.html")
    };
    let choices = "--rule renju --win 5 --theme threats --difficulty easy";
    let first = page(&format!("{choices} --seed 7"));
    assert_eq!(first.matches("15x15, renju").count(), 6);
    store_progress(&sandbox, ONE_SLIP);
    assert_eq!(page(&format!("{choices} --seed 7")), first);
    assert_ne!(page(&format!("{choices} --seed 8")), first);
    assert_eq!(diagrams(&page("--daily")), [1, 1]);
}

#[test]
fn too_few_puzzles_are_a_warning_and_none_are_an_error() {
    let sandbox = Sandbox::new();
    let result = sandbox.run("puzzle --size 3 --theme defend --count 12 -o a.html");
    assert!(result.status == Some(0) && result.err.contains("Only 10 puzzles"), "{result:?}");
    assert_eq!(diagrams(&sandbox.read("a.html")), [6, 4, 10]);
    sandbox.run("puzzle --size 3 --theme trap -o b.html --json").assert_fails(1, "No puzzle fits");
    sandbox.run("puzzle --slips -o b.html").assert_fails(1, "no slips");
    assert!(!sandbox.has("b.html"));
}

#[test]
fn own_slips_are_answered_in_full_and_stay_as_they_are_stored() {
    let sandbox = Sandbox::new();
    store_progress(&sandbox, ONE_SLIP);
    sandbox.json("puzzle --slips -o a.html");
    let page = sandbox.read("a.html");
    assert_eq!(diagrams(&page), [1, 1]);
    let (_, answer) = page.split_once("What holds: ").unwrap();
    let mut holds = Vec::from_iter(answer.split('.').next().unwrap().split(' '));
    holds.sort();
    assert_eq!(holds, ["a2", "b1", "b3", "c2"]);
    assert!(answer.contains("Every other move is proven to lose") && !page.contains("<script"));
    sandbox.run("puzzle --slips --size 15 -o b.html").assert_fails(1, "No puzzle fits");
    assert_eq!(sandbox.read("home/puzzles.toml"), ONE_SLIP);
    store_progress(&sandbox, "slips = [");
    sandbox.run("puzzle --slips -o b.html").assert_fails(1, "damaged");
    assert_eq!(sandbox.read("home/puzzles.toml"), "slips = [");
}

#[test]
fn only_a_web_page_is_replaced_and_only_by_force() {
    let sandbox = Sandbox::new();
    sandbox.write("page.html", "<html>Mine</html>");
    sandbox.write("game.html", "(;B[hh])");
    sandbox.run("puzzle --size 3 -o page.html").assert_fails(1, "--force");
    sandbox.run("puzzle --size 3 -o game.html --force").assert_fails(1, "another format");
    assert_eq!(sandbox.read("page.html") + &sandbox.read("game.html"), "<html>Mine</html>(;B[hh])");
    sandbox.json("puzzle --size 3 -o page.html --force");
    assert_eq!(diagrams(&sandbox.read("page.html")), [6, 6]);
    sandbox.run("puzzle --size 3 -o missing/a.html").assert_fails(1, "No such file");
}

#[test]
fn flags_that_make_no_worksheet_are_usage_errors() {
    let cases = [
        ("-o a.pdf", ".html or .htm"),
        ("-o a.html --list", "--list"),
        ("-o a.html --count 0", "1..=120"),
        ("-o a.html --count 121", "1..=120"),
        ("-o a.html --slips --daily", "--daily"),
        ("--count 3", "--output"),
        ("--count 3 --list", "--list"),
        ("--count 3 --json", "--output"),
        ("--slips", "--output"),
        ("--force", "--output"),
    ];
    for (flags, cause) in cases {
        Sandbox::new().run(&format!("puzzle {flags}")).assert_fails(2, cause);
    }
}
