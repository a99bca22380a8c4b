//! Checks a review's claims against an oracle that knows only the rules and tries moves on a
//! `Game`.

use inarow::engine::{Game, Move, Point, Rule, Rules, Side};
use serde_json::Value;

use crate::{Sandbox, joined};

fn points(list: &Value) -> Vec<Point> {
    joined(list).split_whitespace().map(|point| point.parse().unwrap()).collect()
}

fn after(game: &Game, line: &[Point]) -> Game {
    let mut game = game.clone();
    line.iter().for_each(|&point| drop(game.play(point).unwrap()));
    game
}

/// Returns the position with `side` to move, passing for the opponent if necessary.
fn with_turn(game: &Game, side: Side) -> Game {
    let mut game = game.clone();
    if game.to_move() == Some(side.opponent()) {
        game.apply(Move::Pass).unwrap();
    }
    game
}

fn distance(a: Point, b: Point) -> usize {
    a.column().abs_diff(b.column()).max(a.row().abs_diff(b.row()))
}

/// Returns the legal moves within `reach` of a stone of `side`. No other move can make a line.
fn moves_near(game: &Game, side: Side, reach: usize) -> Vec<Point> {
    let own = Vec::from_iter(game.rules().points().filter(|&it| game.stone(it) == Some(side)));
    game.legal_moves().filter(|&it| own.iter().any(|&stone| distance(stone, it) <= reach)).collect()
}

/// Returns the moves with which `side` would win at once, if it were to move.
fn winning_moves(game: &Game, side: Side) -> Vec<Point> {
    let mut game = with_turn(game, side);
    let mut points = moves_near(&game, side, 1);
    points.retain(|&point| {
        let is_won = game.play(point).unwrap().winner() == Some(side);
        game.undo();
        is_won
    });
    points
}

/// Returns the moves after which `side` would have two ways to win.
fn forks(game: &Game, side: Side) -> Vec<Point> {
    let game = with_turn(game, side);
    moves_near(&game, side, 2)
        .into_iter()
        .filter(|&it| winning_moves(&after(&game, &[it]), side).len() >= 2)
        .collect()
}

fn is_threatened(game: &Game, by: Side) -> bool {
    !winning_moves(game, by).is_empty() || !forks(game, by).is_empty()
}

/// Checks one move's entry in a review against the position in which the move was made.
fn assert_entry_is_true(game: &Game, entry: &Value) {
    let (us, them) = (game.to_move().unwrap(), game.to_move().unwrap().opponent());
    let played: Point = entry["move"].as_str().unwrap().parse().unwrap();
    let (later, context) = (after(game, &[played]), format!("{entry} after {:?}", game.moves()));
    let (punishment, better) = (points(&entry["punishment"]), points(&entry["better_line"]));
    let (fours, is_quiet) = (
        winning_moves(game, them),
        later.to_move().is_some() && winning_moves(&later, us).is_empty(),
    );
    let ignores_four = matches!(fours[..], [four] if four != played && game.check(four).is_ok());
    let ignores_four = ignores_four && later.to_move().is_some();
    let threes = if fours.is_empty() { forks(game, them) } else { Vec::new() };
    let blocks = |point: Point| forks(&after(game, &[point]), them).is_empty();
    let ignores_three = is_quiet
        && !threes.is_empty()
        && !blocks(played)
        && threes.iter().any(|&it| game.check(it).is_ok() && blocks(it));
    let is_slip = !matches!(entry["verdict"].as_str(), Some("best" | "good"));
    assert_eq!(is_slip, entry["cause"].is_string(), "{context}");
    assert!(is_slip || !(ignores_four || ignores_three), "{context}");
    let Some(cause) = entry["cause"].as_str() else { return };

    let (end, instead) = (after(&later, &punishment), after(game, &better[..1]));
    let is_punished = end.outcome().winner() == Some(them);
    let answered = after(&later, &punishment[..punishment.len().min(1)]);
    let is_true = match cause {
        "missed-win" => after(game, &better).outcome().winner() == Some(us),
        "ignored-four" => ignores_four && is_punished,
        "ignored-three" => !threes.is_empty() && !blocks(played) && is_punished,
        "wrong-block" => !threes.is_empty() && blocks(played) && blocks(better[0]),
        "allowed-fork" => is_threatened(&answered, them),
        "allowed-attack" => is_punished,
        "foul-trap" => {
            let before_the_end = after(&later, &punishment[..punishment.len() - 2]);
            is_punished && (punishment.len() > 3 || before_the_end.check(punishment[2]).is_err())
        }
        "wasted-threat" => is_threatened(&later, us),
        "too-far" => {
            game.rules().points().all(|it| game.stone(it).is_none() || distance(it, played) > 2)
        }
        "too-slow" => !is_threatened(&later, us),
        "gave-initiative" => winning_moves(&answered, them).len() <= 1 || is_punished,
        "weak-shape" | "unclear" => !is_punished,
        _ => false,
    };
    assert!(is_true, "{context}");
    let is_first =
        matches!(cause, "missed-win" | "ignored-four" | "ignored-three" | "allowed-fork");
    assert!(is_first || !(ignores_four || ignores_three), "{context}");
    assert_eq!(entry["proven"] == them.to_string().to_lowercase(), is_punished, "{context}");
    assert!(points(&entry["stones"]).iter().all(|&it| later.stone(it).is_some()), "{context}");
    assert!(
        winning_moves(&instead, them).is_empty()
            || fours.len() > 1
            || game.check(fours[0]).is_err(),
        "{context}"
    );
}

/// Reviews a game, checks every claim in the review, and returns the review.
fn checked_review(sandbox: &Sandbox, rules: Rules, moves: &str, flags: &str) -> Value {
    let board = format!("--size {} --win {} --rule {}", rules.width(), rules.win(), rules.rule());
    let review = sandbox.json(&format!("review {board} --moves '{moves}' {flags}"));
    let (mut game, mut chance) = (Game::new(rules), None);
    for entry in review["moves"].as_array().unwrap() {
        assert_entry_is_true(&game, entry);
        let now = entry["x_chance"].as_f64().unwrap();
        let is_steady = chance.replace(now).is_none_or(|before: f64| (before - now).abs() <= 0.101);
        assert!(
            is_steady || entry["cause"].is_string() || entry["judged"] == false,
            "{entry} in {moves}"
        );
        game.play(entry["move"].as_str().unwrap().parse().unwrap()).unwrap();
    }
    review
}

#[test]
fn every_cause_is_true_in_games_of_weak_players_under_each_rule() {
    let mut causes = std::collections::BTreeSet::new();
    for (side, win, rule) in
        [(9, 5, Rule::Freestyle), (9, 5, Rule::Exact), (9, 5, Rule::Renju), (6, 4, Rule::Freestyle)]
    {
        let sandbox = Sandbox::new();
        sandbox.json(&format!("match 3 6 --size {side} --win {win} --rule {rule} --games 3 --seed 1 --parallel 1 --records ."));
        for number in 1..=3 {
            let moves = joined(&sandbox.json(&format!("show 000{number}.sgf"))["moves"]);
            let review = checked_review(
                &sandbox,
                Rules::new(side, side, win, rule).unwrap(),
                &moves,
                "--nodes 4000",
            );
            causes.extend(
                review["moves"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .filter_map(|it| Some(it["cause"].as_str()?.to_owned())),
            );
        }
    }
    assert!(causes.len() >= 7, "{causes:?}");
}

#[test]
#[ignore = "needs the reference data, and minutes"]
fn games_of_people_have_true_causes_and_few_that_are_unclear() {
    let folder = std::env::var("INAROW_REFERENCE").unwrap();
    let table = std::fs::read_to_string(format!("{folder}/human-games.tsv")).unwrap();
    let (sandbox, rules) = (Sandbox::new(), Rules::new(15, 15, 5, Rule::Exact).unwrap());
    let mut causes = std::collections::BTreeMap::<String, usize>::new();
    for row in table.lines().skip(1).step_by(9) {
        let review = checked_review(&sandbox, rules, row.rsplit('\t').next().unwrap(), "");
        for cause in
            review["moves"].as_array().unwrap().iter().filter_map(|it| it["cause"].as_str())
        {
            *causes.entry(cause.to_owned()).or_default() += 1;
        }
    }
    println!("{causes:?}");
    assert!(5 * causes.get("unclear").unwrap_or(&0) <= causes.values().sum());
}
