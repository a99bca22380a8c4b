//! Tests that the table is complete and has no collisions.

use std::collections::BTreeSet;

use strum::VariantArray;
use unicode_width::UnicodeWidthStr;

use super::{EDITOR_WORDS, GAME, PLAIN_MODE, SCREENS, STUDY, STUDY_WORDS};
use crate::app::{SearchOptions, Session};
use crate::engine::testing::{point, rules};
use crate::engine::{Game, Rule};
use crate::referee::player::Player;
use crate::referee::{Act, Contest};
use crate::store::Store;
use crate::ui::actions::{Action, Key, Scope, parse};
use crate::ui::text::Lang;
use crate::ui::text::typed::{self, normalise};

fn all_words(action: Action) -> impl Iterator<Item = &'static str> {
    Lang::ALL.into_iter().flat_map(move |lang| action.words(lang))
}

/// Returns `Winner>Loser` for each pair of actions that `collide` within any of the scope lists.
/// It panics if they collide within one scope, where no order would decide between them.
fn overrides(lists: &[&[Scope]], collide: impl Fn(Action, Action) -> bool) -> String {
    let mut found = BTreeSet::new();
    for scopes in lists {
        let actions = Vec::from_iter(Action::in_scopes(scopes));
        for (index, &winner) in actions.iter().enumerate() {
            for &loser in actions[index + 1..].iter().filter(|&&it| collide(winner, it)) {
                let has_both = |scope: &Scope| {
                    [winner, loser].iter().all(|it| it.definition().scopes.contains(scope))
                };
                assert!(!scopes.iter().any(has_both), "{winner:?} and {loser:?}");
                found.insert(format!("{winner:?}>{loser:?}"));
            }
        }
    }
    Vec::from_iter(found).join(" ")
}

/// A new action must have a key of its own. The exceptions here are kept because a release had
/// them.
#[test]
fn no_two_actions_share_a_key_where_both_apply() {
    let share_a_key = |a: Action, b: Action| a.keys().iter().any(|key| b.keys().contains(key));
    assert_eq!(
        overrides(&SCREENS, share_a_key),
        "Analysis>StudyAnalysis Games>Studies Hint>PlayBest Leave>NewGame Menu>NextLine \
         MoveNow>ComputerPlaysOn NewGame>PlayOn NextLine>Menu NextPuzzle>NewGame NextStep>NewGame \
         No>Leave No>NewGame Numbers>StudyNumbers OpenChapter>Course PlayBest>Hint PlayOn>NewGame \
         ResumeAdjourned>Adjourn ResumeAdjourned>Rematch SetName>Prompt Solution>Review \
         Studies>Games StudyAnalysis>Analysis StudyNumbers>Numbers"
    );
}

#[test]
fn no_two_actions_share_a_word_where_both_apply() {
    let share_a_word = |a: Action, b: Action| all_words(a).any(|word| b.has_word(word));
    // In a study, `save` alone keeps the study, and `save FILE` still exports.
    assert_eq!(overrides(&PLAIN_MODE, share_a_word), "SaveStudy>Export");
    // A study has its own versions of six actions, and the screen's mode picks between them.
    assert_eq!(
        overrides(&SCREENS, share_a_word),
        "Analysis>StudyAnalysis Export>SaveStudy Hint>StudyAnalysis NamePlayers>NameStudy \
         Numbers>StudyNumbers SaveStudy>Export Studies>Study Study>Studies StudyAnalysis>Analysis \
         StudyAnalysis>Hint StudyNumbers>Numbers"
    );
}

#[test]
fn every_action_can_be_reached() {
    for &action in Action::VARIANTS {
        let is_named = |scopes: &&[Scope]| {
            Lang::ALL
                .iter()
                .all(|&lang| Action::for_word(action.word(lang), scopes) == Some(action))
        };
        assert!(SCREENS.iter().chain(&PLAIN_MODE).any(is_named), "{action:?}");
    }
}

#[test]
fn every_action_has_words_a_title_and_help_in_every_language() {
    for (&action, lang) in Action::VARIANTS.iter().flat_map(|it| Lang::ALL.map(|lang| (it, lang))) {
        for field in ["words", "title", "help"] {
            let key = format!("action.{}.{field}", action.name());
            assert!(lang.find(&key).is_some_and(|text| !text.trim().is_empty()), "{lang:?} {key}");
        }
        assert!(action.keys().is_empty() || action.help(lang).width() <= 25, "{action:?}");
        for word in action.words(lang) {
            assert!(normalise(word) == word && typed::point(word).is_err(), "{word}");
        }
    }
}

#[test]
fn the_locale_has_no_entry_without_an_action() {
    let file: toml::Table =
        toml::from_str(include_str!("../../../../assets/locales/en/action.toml")).unwrap();
    let entries = file["action"].as_table().unwrap();
    for (name, entry) in entries.iter().filter(|(name, _)| *name != "direction") {
        assert!(Action::VARIANTS.iter().any(|action| action.name() == name), "{name}");
        for field in entry.as_table().unwrap().keys() {
            let fields = ["words", "title", "help", "about", "label", "plain", "friend"];
            assert!(fields.contains(&field.as_str()), "{name}.{field}");
        }
    }
}

/// A study's help in plain mode is laid out by hand, since it explains the arguments.
#[test]
fn the_plain_help_of_a_study_names_every_word() {
    let pages: [(&[Scope], _); 2] =
        [(&STUDY_WORDS, "study.plain.help"), (&EDITOR_WORDS[..1], "study.plain.editor_help")];
    for ((scopes, key), lang) in pages.into_iter().flat_map(|it| Lang::ALL.map(|lang| (it, lang))) {
        let words = Vec::from_iter(lang.get(key).split(|it: char| !it.is_alphabetic()));
        for action in Action::in_scopes(scopes) {
            assert!(words.contains(&action.word(Lang::En)), "{lang:?} {action:?}");
        }
    }
}

#[test]
fn text_may_follow_only_a_word_that_takes_an_argument() {
    assert_eq!(parse("\u{feff} ＵＮＤＯ，\r\n", GAME), Some((Action::Undo, "")));
    assert_eq!(parse("Export  My Game.sgf", GAME), Some((Action::Export, "My Game.sgf")));
    assert_eq!(parse("u 5", GAME), None);
    assert_eq!(parse("promote", GAME), None);
}

#[test]
fn an_open_menu_keeps_enter_for_its_rows() {
    assert_eq!(Action::for_key(Key::Enter, &[Scope::Finished]), Some(Action::Rematch));
    assert_eq!(Action::for_key(Key::Enter, &[Scope::Menu, Scope::Finished]), None);
}

#[test]
fn actions_apply_as_the_game_goes_on() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::new(Store::at(home.path()), SearchOptions::default(), None);
    let offered = |session: &Session| {
        use Action::{Harder, Hint, OfferDraw, Pass, Promote, Resign, Review, Swap, Undo};
        let some = [Undo, Hint, Resign, OfferDraw, Pass, Swap, Harder, Review, Promote];
        let names = some.into_iter().filter(|it| it.applies(GAME, session)).map(Action::name);
        Vec::from_iter(names).join(" ")
    };
    let (rules, players) = (rules(9, 9, 5, Rule::Freestyle), [Player::HUMAN, Player::MASTER]);
    session.start(Contest::new(&Game::new(rules), players, None), None);
    assert_eq!(offered(&session), "hint offer_draw");
    // The state of the game in progress says nothing about a study.
    assert!(Action::Undo.applies(STUDY, &session));
    session.act(Act::Place(point("e5")));
    assert_eq!(offered(&session), "undo hint resign offer_draw review");
    session.act(Act::Resign);
    assert_eq!(offered(&session), "undo harder review");
}
