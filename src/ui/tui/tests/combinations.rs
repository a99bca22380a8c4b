//! Plays each rule with each opening that suits it, on a clock, and opens the game in every
//! feature.

use super::friends::{hosted_by, play};
use super::*;
use crate::net::shared_game::Terms;

/// Each kind of opening, with the words that complete it and then play three moves.
const STARTS: [(&str, &str); 5] = [
    ("off", "h8 i9 h9"),
    ("swap2", "h8 i9 h9 add j10 g7 swap h10 h7 g8"),
    ("soosyrv8", "h8 h9 i9 swap g7 2 stay j10 i8 i8 h10 h7 g8"),
    ("taraguchi10", "h8 swap h9 stay i9 stay g7 swap j10 stay h10 h7 g8"),
    ("D4", "g7 j10 h10"),
];

/// Returns the terms and moves of every combination. Terms whose opening does not suit the rule
/// fail to parse, and are left out.
fn combinations() -> Vec<(Terms, &'static str)> {
    let mut all = vec![("7 6 4 gravity off 5+3".to_owned(), "d1 d2 e1")];
    for rule in [Rule::Freestyle, Rule::Exact, Rule::Renju] {
        all.extend(STARTS.map(|(start, words)| (format!("15 15 5 {rule} {start} 5+3"), words)));
    }
    for rule in [Rule::Caro, Rule::CaroLong, Rule::Omok] {
        let terms = |&(start, words)| (format!("15 15 5 {rule} {start} 5+3"), words);
        all.extend(STARTS[..2].iter().map(terms));
    }
    let read = |(terms, words): (String, _)| Some((terms.parse().ok()?, words));
    let suited = Vec::from_iter(all.into_iter().filter_map(read));
    assert_eq!(suited.len(), 20, "all but renju's own opening under the two other rules");
    suited
}

fn set_up(terms: Terms) -> Driver {
    Driver::in_home(Arc::new(TempDir::new().unwrap()), |context| {
        context.remember_game(terms.rules, terms.start, &PEOPLE, terms.clock);
        context.play(terms.contest(PEOPLE));
    })
}

fn study_and_review(driver: &mut Driver) {
    let game = driver.game().clone();
    driver.app.context.session.local.computer.options.limits.nodes = Some(200);
    for (key, words) in [("z", "Study:"), ("v", "Review the game")] {
        driver.keys(key).expect(words);
        assert_eq!(driver.app.screens.top().game(&driver.app.context).rules(), game.rules());
        driver.keys("⎋");
    }
    assert_eq!(*driver.game(), game);
}

#[test]
fn every_combination_is_played_resumed_studied_and_reviewed() {
    for (terms, words) in combinations() {
        let mut driver = set_up(terms);
        for word in words.split(' ') {
            assert_eq!(driver.words(word).app.context.messages.all(), [], "{word} in {terms}");
            driver = driver.restart();
        }
        let contest = driver.app.context.contest();
        assert_eq!(Terms::of(contest), terms);
        assert!(contest.opening_under_way().is_none(), "{terms}");
        assert!(driver.moves().ends_with(&words[words.len() - 8..]), "{terms}");
        study_and_review(&mut driver);
    }
}

#[test]
fn every_combination_is_played_with_a_friend_and_then_studied_and_reviewed() {
    for (terms, words) in combinations() {
        let (mut ada, mut bob) = hosted_by(set_up(terms));
        play(&mut ada, &mut bob, words);
        ada.keys("xy");
        bob.wait_for("resigned");
        assert_eq!(Terms::of(bob.app.context.contest()), terms);
        assert_eq!(ada.moves(), bob.moves());
        study_and_review(&mut bob);
    }
}
