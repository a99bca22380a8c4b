use serde_json::json;

use crate::Desk;

#[test]
fn best_takes_a_win_and_calls_it_proven() {
    let best = Desk::new().json("best --moves h8g8i8a1j8a3k8a5 --threads 1");
    assert_eq!(json!([best["move"], best["proven"], best["line"]]), json!(["l8", "x", ["l8"]]));
}

#[test]
fn a_seed_repeats_a_search() {
    let desk = Desk::new();
    for level in ["random", "medium", "master"] {
        let best = format!("best --moves h8i9 --level {level} --nodes 3000 --threads 1 --seed 7");
        assert_eq!(desk.json(&best), desk.json(&best));
    }
}
