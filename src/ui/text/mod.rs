//! Every sentence that a person reads, in English and Simplified Chinese.
//!
//! The sentences are in `assets/locales/TOPIC.LANGUAGE.toml`.

pub mod coach;
pub mod command;
pub mod engine;
mod foreign;
pub mod friend;
pub mod game;
mod gravity;
pub mod levels;
pub mod notice;
pub mod opening;
pub mod practice;
pub mod record;
pub mod review;
pub mod series;
pub mod study;
#[cfg(test)]
mod tests;
pub mod typed;

use std::borrow::{Borrow, Cow};

pub use foreign::safe;

rust_i18n::i18n!("assets/locales");

/// The sentence for a key, with its `%{placeholders}` filled: `say!(lang, "game.illegal.taken", point = p)`.
macro_rules! say {
    ($lang:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $lang.fill($key, &[$(stringify!($name)),*], &[$($value.to_string()),*])
    };
}
pub(crate) use say;

/// A language that the program speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lang {
    #[default]
    En,
    Zh,
}

impl Lang {
    pub const ALL: [Lang; 2] = [Lang::En, Lang::Zh];

    /// The word for the language in flags and files.
    pub const fn code(self) -> &'static str {
        match self {
            Lang::En => "en",
            Lang::Zh => "zh",
        }
    }

    /// A country whose encodings its speakers' files are likelier to have than any other.
    pub fn country(self) -> Option<&'static str> {
        (self == Lang::Zh).then_some("cn")
    }

    /// Reads `zh`, `zh_CN.UTF-8`, `en-GB` and the like.
    pub fn from_code(code: &str) -> Option<Lang> {
        let language = code.split(['_', '-', '.', '@']).next()?;
        Lang::ALL.into_iter().find(|lang| lang.code().eq_ignore_ascii_case(language))
    }

    /// The language that the environment asks for.
    pub fn from_locale() -> Lang {
        let locale =
            locale_variable(["LC_ALL", "LC_MESSAGES", "LANG"]).or_else(sys_locale::get_locale);
        Lang::preferred(&std::env::var("LANGUAGE").unwrap_or_default(), &locale.unwrap_or_default())
    }

    /// As gettext has it: the first of `LANGUAGE`'s list that we speak, or else the locale's. It is
    /// English in the C locale, and where an encoding such as GBK could not show our UTF-8.
    fn preferred(list: &str, locale: &str) -> Lang {
        let is_plain =
            matches!(locale, "C" | "POSIX") || (locale.contains('.') && !names_utf8(locale));
        let codes = list.split(':').chain([locale]);
        codes.filter(|_| !is_plain).find_map(Lang::from_code).unwrap_or_default()
    }

    /// The sentence for a key that has no placeholders. An unknown key stands for itself.
    pub fn get(self, key: &'static str) -> &'static str {
        self.find(key).unwrap_or(key)
    }

    /// What [`say!`] calls. When `count` is 1, the key with `_one` added is used if it exists.
    pub fn fill(self, key: &'static str, names: &[&str], values: &[String]) -> String {
        let is_one = names.iter().zip(values).any(|(&name, value)| name == "count" && value == "1");
        let singular = is_one.then(|| self.find(&format!("{key}_one"))).flatten();
        rust_i18n::replace_patterns(singular.unwrap_or_else(|| self.get(key)), names, values)
    }

    /// Sentences one after another. A Chinese full stop brings its own space.
    pub fn paragraph<S: Borrow<str>>(self, sentences: &[S]) -> String {
        sentences.join(if self == Lang::Zh { "" } else { " " })
    }

    fn find(self, key: &str) -> Option<&'static str> {
        match _rust_i18n_try_translate(self.code(), key)? {
            Cow::Borrowed(sentence) => Some(sentence),
            // Sentences that are compiled in are always borrowed.
            Cow::Owned(_) => None,
        }
    }
}

/// Whether the terminal can be expected to show characters beyond ASCII.
pub fn locale_is_utf8() -> bool {
    match locale_variable(["LC_ALL", "LC_CTYPE", "LANG"]) {
        Some(locale) => names_utf8(&locale),
        None => cfg!(windows),
    }
}

fn names_utf8(locale: &str) -> bool {
    locale.to_ascii_lowercase().replace('-', "").contains("utf8")
}

/// The first of these variables that is set and not empty, as POSIX ranks them.
fn locale_variable(names: [&str; 3]) -> Option<String> {
    names.into_iter().find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()))
}
