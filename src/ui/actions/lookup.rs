//! Finds the action for a key or a typed word, and says whether an action applies.

use strum::VariantArray;

use super::condition::Condition;
use super::key::Key;
use super::scope::Scope;
use super::table::Action;
use crate::app::Session;
use crate::ui::text::Lang;
use crate::ui::text::typed::normalise;

impl Action {
    /// Returns the actions that these scopes understand, those of the first scope first.
    pub fn in_scopes(scopes: &[Scope]) -> impl Iterator<Item = Action> {
        let first_scope =
            |action: Action| scopes.iter().position(|it| action.definition().scopes.contains(it));
        (0..scopes.len()).flat_map(move |index| {
            Action::VARIANTS.iter().copied().filter(move |&it| first_scope(it) == Some(index))
        })
    }

    pub fn for_key(key: Key, scopes: &[Scope]) -> Option<Action> {
        if key == Key::Enter && scopes.contains(&Scope::Menu) {
            return None;
        }
        Action::in_scopes(scopes).find(|action| action.keys().contains(&key))
    }

    /// Returns the action for a word of any language. The word must be the output of [`normalise`].
    pub fn for_word(word: &str, scopes: &[Scope]) -> Option<Action> {
        Action::in_scopes(scopes).find(|action| action.has_word(word))
    }

    pub(super) fn has_word(self, word: &str) -> bool {
        Lang::ALL.into_iter().any(|lang| self.words(lang).any(|it| it == word))
    }

    /// Returns the action's keys, the usual one first. An action that is only typed has none.
    pub fn keys(self) -> &'static [Key] {
        self.definition().keys
    }

    /// Returns the keys that run the action in these scopes. It leaves out any key that an action
    /// of an earlier scope has taken.
    pub fn keys_in(self, scopes: &[Scope]) -> impl Iterator<Item = Key> {
        self.keys().iter().copied().filter(move |&key| Action::for_key(key, scopes) == Some(self))
    }

    /// Returns true if more text, such as a file name, may follow the action's word.
    pub fn takes_argument(self) -> bool {
        self.definition().argument.is_some()
    }

    /// Returns true if the action has no key, but opens a prompt of its own for its argument.
    pub fn asks_for_argument(self) -> bool {
        matches!(self, Action::Merge | Action::OutsideEngine)
    }

    /// Returns true if the action is worth offering now: these scopes understand it, and its
    /// conditions hold. Conditions about the game in progress are checked only if `scopes` has
    /// [`Scope::Game`].
    pub fn applies(self, scopes: &[Scope], session: &Session) -> bool {
        let definition = self.definition();
        let is_in_game = scopes.contains(&Scope::Game);
        definition.scopes.iter().any(|scope| scopes.contains(scope))
            && !self.is_refused_for_fair_play(session)
            && (!is_in_game || definition.conditions.iter().all(|it| it.holds(session)))
    }

    /// Returns true if the action would bring the coach or another game into a network game.
    pub fn is_refused_for_fair_play(self, session: &Session) -> bool {
        self.fails(Condition::NoFriendPlaying, session)
    }

    /// Returns true if the action would consult the coach about an unfinished game with a friend.
    pub fn is_forbidden_help(self, session: &Session) -> bool {
        self.fails(Condition::MayCoach, session)
    }

    fn fails(self, condition: Condition, session: &Session) -> bool {
        self.definition().conditions.contains(&condition) && !condition.holds(session)
    }
}

/// Returns the action that a typed line names, and its argument as typed, which may be empty.
/// Returns `None` for a line such as `u 5`, where text follows a word that takes no argument.
pub fn parse<'a>(line: &'a str, scopes: &[Scope]) -> Option<(Action, &'a str)> {
    let (word, argument) = split_word(line);
    let action = Action::for_word(word.trim_matches(','), scopes)?;
    (argument.is_empty() || action.takes_argument()).then_some((action, argument))
}

/// Returns true if the line starts with the word of any action, wherever that action applies. A
/// single letter does not count, since it is more likely half of a point.
pub fn is_any_word(line: &str) -> bool {
    let (word, _) = split_word(line);
    word.len() > 1 && Action::VARIANTS.iter().any(|action| action.has_word(&word))
}

/// Splits a line into its first word, which is passed through [`normalise`], and the rest as typed.
pub(super) fn split_word(line: &str) -> (String, &str) {
    let line = line.trim_start_matches('\u{feff}').trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (normalise(word), rest.trim_start())
}
