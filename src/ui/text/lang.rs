//! The languages that the program speaks: choosing one, and looking up its sentences.
//!
//! To add a language, copy `assets/locales/en` to a new folder and translate it, then add a variant
//! to [`Lang`]. The compiler asks for its description, and a test for its code in the settings.

use std::borrow::Borrow;

use strum::VariantArray;

use super::sentences::{Sentences, fill_placeholders, sentences_in};

/// Returns the sentence for a key, with its `%{placeholders}` filled:
/// `say!(lang, "game.level.numbered", number = 3)`. The first argument is a [`Lang`], or a
/// `Wording` if the sentence names a side, a point or a move.
macro_rules! say {
    ($lang:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $lang.fill($key, &[$((stringify!($name), {
            #[allow(unused_imports)]
            use $crate::ui::text::argument::AsText;
            $crate::ui::text::argument::Given(&$value).convert().into()
        })),*])
    };
}
pub(crate) use say;

/// A language that the program speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
pub enum Lang {
    #[default]
    En,
    /// Simplified Chinese.
    Zh,
}

/// Everything that differs between languages.
struct Description {
    code: &'static str,
    sentences: Sentences,
    country: Option<&'static str>,
    writes_chinese_characters: bool,
}

impl Lang {
    pub const ALL: [Lang; Lang::VARIANTS.len()] = *Lang::VARIANTS.first_chunk().unwrap();

    const fn description(self) -> Description {
        match self {
            Lang::En => Description {
                code: "en",
                sentences: sentences_in!("en"),
                country: None,
                writes_chinese_characters: false,
            },
            Lang::Zh => Description {
                code: "zh",
                sentences: sentences_in!("zh"),
                country: Some("cn"),
                writes_chinese_characters: true,
            },
        }
    }

    /// Returns the language's code in flags and files, such as `zh`.
    pub const fn code(self) -> &'static str {
        self.description().code
    }

    /// Returns a country code as a hint for guessing the encoding of a speaker's files, or `None`
    /// if the language suggests no encoding.
    pub fn country(self) -> Option<&'static str> {
        self.description().country
    }

    /// Returns true if the language is written in Chinese characters. Such text has no spaces
    /// between words or sentences, but needs one beside Latin letters and digits.
    pub(super) fn writes_chinese_characters(self) -> bool {
        self.description().writes_chinese_characters
    }

    pub(super) fn sentences(self) -> Sentences {
        self.description().sentences
    }

    /// Parses a code or a locale name such as `zh`, `zh_CN.UTF-8` or `en-GB`.
    pub fn from_code(code: &str) -> Option<Lang> {
        let language = code.split(['_', '-', '.', '@']).next()?;
        Lang::ALL.into_iter().find(|lang| lang.code().eq_ignore_ascii_case(language))
    }

    /// Returns the language that the environment variables or the system's locale ask for.
    pub fn from_locale() -> Lang {
        let locale =
            locale_variable(["LC_ALL", "LC_MESSAGES", "LANG"]).or_else(sys_locale::get_locale);
        Lang::preferred(&std::env::var("LANGUAGE").unwrap_or_default(), &locale.unwrap_or_default())
    }

    /// Chooses as gettext does: the first supported language in `list`, which is the value of
    /// `LANGUAGE`, or else the language of `locale`. Returns English in the C locale, and when the
    /// locale has an encoding such as GBK that could not show UTF-8 text.
    pub(super) fn preferred(list: &str, locale: &str) -> Lang {
        let needs_english =
            matches!(locale, "C" | "POSIX") || (locale.contains('.') && !names_utf8(locale));
        let codes = list.split(':').chain([locale]);
        codes.filter(|_| !needs_english).find_map(Lang::from_code).unwrap_or_default()
    }

    /// Returns the sentence for a key that has no placeholders, or the key itself if it is unknown.
    pub fn get(self, key: &'static str) -> &'static str {
        self.find(key).unwrap_or(key)
    }

    /// Returns the sentence for a key, or `None` if the language has no such key.
    pub fn find(self, key: &str) -> Option<&'static str> {
        self.sentences().find(key)
    }

    /// Like [`Lang::find`], but prefers the singular sentence if `is_singular` and the language has
    /// one. Its key ends in `_one`.
    pub(super) fn find_form(self, key: &str, is_singular: bool) -> Option<&'static str> {
        let singular = is_singular.then(|| self.find(&format!("{key}_one"))).flatten();
        singular.or_else(|| self.find(key))
    }

    /// Implements [`say!`]. The sentence is singular when the placeholder `count` is 1.
    pub fn fill(self, key: &'static str, values: &[(&str, String)]) -> String {
        let is_singular = values.iter().any(|(name, value)| *name == "count" && value == "1");
        fill_placeholders(self.find_form(key, is_singular).unwrap_or(key), values)
    }

    /// Joins sentences into a paragraph. A Chinese full stop needs no space after it.
    pub fn paragraph<S: Borrow<str>>(self, sentences: &[S]) -> String {
        sentences.join(if self.writes_chinese_characters() { "" } else { " " })
    }
}

/// Returns true if the terminal can be expected to show characters beyond ASCII.
pub fn locale_is_utf8() -> bool {
    match locale_variable(["LC_ALL", "LC_CTYPE", "LANG"]) {
        Some(locale) => names_utf8(&locale),
        None => cfg!(windows),
    }
}

fn names_utf8(locale: &str) -> bool {
    locale.to_ascii_lowercase().replace('-', "").contains("utf8")
}

/// Returns the value of the first environment variable in `names` that is set and not empty.
fn locale_variable(names: [&str; 3]) -> Option<String> {
    names.into_iter().find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()))
}
