//! Serde adapters for the fields that TOML stores as words or small tables.

use std::{fmt::Display, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// The languages that the settings can name.
pub const LANGUAGES: [&str; 2] = ["en", "zh"];

/// Deserialises a language code, dropping any region as in `zh_CN`. `auto` gives `None`.
pub fn language<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    let code = String::deserialize(from)?;
    match code.split(['_', '-', '.', '@']).next().unwrap_or_default() {
        "auto" | "" => Ok(None),
        language if LANGUAGES.contains(&language) => Ok(Some(language.to_owned())),
        _ => Err(D::Error::custom("unknown language")),
    }
}

/// Stores two players as the words that the command line takes.
pub mod players {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use crate::referee::player::Player;

    pub fn serialize<S: Serializer>(players: &[Player; 2], to: S) -> Result<S::Ok, S::Error> {
        players.each_ref().map(Player::to_string).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<[Player; 2], D::Error> {
        let [x, o] = <[String; 2]>::deserialize(from)?.map(|word| word.parse());
        Ok([x.map_err(D::Error::custom)?, o.map_err(D::Error::custom)?])
    }
}

/// Stores `Rules` as a table, which is validated when read.
pub mod board {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use crate::engine::{Rule, Rules};

    #[derive(Serialize, Deserialize)]
    struct StoredBoard {
        width: usize,
        height: usize,
        win: usize,
        rule: String,
    }

    pub fn serialize<S: Serializer>(rules: &Rules, to: S) -> Result<S::Ok, S::Error> {
        let rule = rules.rule().to_string();
        StoredBoard { width: rules.width(), height: rules.height(), win: rules.win(), rule }
            .serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Rules, D::Error> {
        let board = StoredBoard::deserialize(from)?;
        let rule = Rule::from_name(&board.rule);
        let rule = rule.ok_or_else(|| D::Error::custom("unknown rule"))?;
        Rules::new(board.width, board.height, board.win, rule).map_err(D::Error::custom)
    }
}

/// Stores a time control in the syntax of `--clock`. `off` is read as no clock.
pub mod clock {
    use serde::{Deserialize, Deserializer, de::Error};

    pub use super::optional_text::serialize;
    use crate::engine::clock::TimeControl;

    pub fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<TimeControl>, D::Error> {
        let text = Some(String::deserialize(from)?).filter(|it| !it.eq_ignore_ascii_case("off"));
        text.map(|text| text.parse().map_err(D::Error::custom)).transpose()
    }
}

/// Stores an opening rule or a named opening by its name. `off` is read as none.
pub mod start {
    use serde::{Deserialize, Deserializer, de::Error};

    pub use super::optional_text::serialize;
    use crate::engine::opening::Start;

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Start>, D::Error> {
        let word = Some(String::deserialize(from)?).filter(|it| !it.eq_ignore_ascii_case("off"));
        word.map(|it| Start::from_name(&it).ok_or(D::Error::custom("unknown opening"))).transpose()
    }
}

fn parsed<T: FromStr, E: Error>(text: String) -> Result<T, E> {
    text.parse().map_err(|_| E::custom("malformed"))
}

/// Stores a value as a string, through `Display` and `FromStr`.
pub mod text {
    use super::*;

    pub fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(value)
    }

    pub fn deserialize<'de, T: FromStr, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
        parsed(String::deserialize(from)?)
    }
}

/// Stores an optional value as a string, through `Display` and `FromStr`.
pub mod optional_text {
    use super::*;

    pub fn serialize<S: Serializer>(
        value: &Option<impl Display>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        value.as_ref().map(ToString::to_string).serialize(to)
    }

    pub fn deserialize<'de, T: FromStr, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<T>, D::Error> {
        text::deserialize(from).map(Some)
    }
}

/// Stores a list of values as strings, through `Display` and `FromStr`.
pub mod texts {
    use super::*;

    pub fn serialize<S: Serializer>(values: &[impl Display], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(values.iter().map(ToString::to_string))
    }

    pub fn deserialize<'de, T: FromStr, D: Deserializer<'de>>(from: D) -> Result<Vec<T>, D::Error> {
        Vec::deserialize(from)?.into_iter().map(parsed).collect()
    }
}

/// The most moves that the analysis lists.
pub const MAX_LINES: usize = 10;

/// Deserialises the number of moves that the analysis lists.
pub fn lines<'a, D: serde::Deserializer<'a>>(from: D) -> Result<usize, D::Error> {
    let count = Some(usize::deserialize(from)?).filter(|count| (1..=MAX_LINES).contains(count));
    count.ok_or_else(|| serde::de::Error::custom("the number of lines is out of range"))
}
