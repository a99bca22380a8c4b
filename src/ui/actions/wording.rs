//! An action's words, names and help in each language, from the locale topic `action`.

use super::table::Action;
use crate::ui::text::Lang;

impl Action {
    /// Returns the action's name in the locale files, such as `offer_draw`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Returns the words that can be typed for the action in one language, the usual one first.
    pub fn words(self, lang: Lang) -> impl Iterator<Item = &'static str> {
        self.text(lang, "words").unwrap_or_default().split_whitespace()
    }

    /// Returns the usual word to type for the action.
    pub fn word(self, lang: Lang) -> &'static str {
        self.words(lang).next().unwrap_or(self.name())
    }

    /// Returns the action's name in a menu.
    pub fn title(self, lang: Lang) -> &'static str {
        self.text(lang, "title").unwrap_or(self.name())
    }

    /// Returns the action's name in the footer.
    pub fn label(self, lang: Lang) -> &'static str {
        self.text(lang, "label").unwrap_or_else(|| self.title(lang))
    }

    /// Says in a few words what the action does.
    pub fn help(self, lang: Lang) -> &'static str {
        self.text(lang, "help").unwrap_or(self.name())
    }

    /// Returns a sentence about the action for a menu, if its title leaves something to explain.
    pub fn about(self, lang: Lang) -> Option<&'static str> {
        self.text(lang, "about")
    }

    /// Says what the action does in a game in plain mode, locally or with a friend elsewhere.
    pub fn plain_help(self, lang: Lang, is_with_a_friend: bool) -> &'static str {
        let with_friend = self.text(lang, "friend").filter(|_| is_with_a_friend);
        with_friend.or_else(|| self.text(lang, "plain")).unwrap_or_else(|| self.help(lang))
    }

    fn text(self, lang: Lang, field: &str) -> Option<&'static str> {
        lang.find(&format!("action.{}.{field}", self.name()))
    }
}
