//! Parsers for the values of flags.

use std::ffi::OsStr;
use std::ops::RangeInclusive;

use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use encoding_rs::Encoding;

use crate::ai::Level;
use crate::engine::opening::{NamedOpening, OpeningRule};
use crate::record::{self, Overrides};
use crate::ui::text::{self, Lang};

/// Parses any level, and offers the six named levels to the help and to shell completion.
#[derive(Clone)]
pub struct LevelParser;

impl TypedValueParser for LevelParser {
    type Value = Level;

    fn parse_ref(
        &self,
        command: &clap::Command,
        flag: Option<&clap::Arg>,
        word: &OsStr,
    ) -> Result<Level, clap::Error> {
        str::parse::<Level>.parse_ref(command, flag, word)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Level::NAMED.into_iter().filter_map(Level::name).map(PossibleValue::new)))
    }
}

/// Parses milliseconds, up to a year, so that calculating a deadline cannot overflow.
pub fn milliseconds() -> RangedU64ValueParser<u64> {
    RangedU64ValueParser::new().range(..=365 * 24 * 3_600_000)
}

/// Parses a number of MiB into bytes.
pub fn mebibytes() -> impl TypedValueParser<Value = usize> {
    within(1..=1 << 20).map(|mebibytes| mebibytes.saturating_mul(1 << 20))
}

pub fn positive() -> RangedU64ValueParser<u64> {
    RangedU64ValueParser::new().range(1..)
}

pub fn threads() -> RangedU64ValueParser<usize> {
    within(1..=256)
}

pub fn within(range: RangeInclusive<usize>) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(*range.start() as u64..=*range.end() as u64)
}

/// Parses one of the values in `all` by its `name`.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    all: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.map(name)).try_map(move |word| {
        all.into_iter().find(|&it| name(it).eq_ignore_ascii_case(&word)).ok_or("unknown word")
    })
}

pub fn opening_rule() -> impl TypedValueParser<Value = OpeningRule> {
    let word = |rule: OpeningRule| {
        PossibleValue::new(rule.name()).alias(text::opening::rule(Lang::En, rule))
    };
    PossibleValuesParser::new(OpeningRule::ALL.map(word))
        .try_map(|word| OpeningRule::from_name(&word).ok_or("unknown word"))
}

pub fn named_opening(name: &str) -> Result<NamedOpening, &'static str> {
    NamedOpening::from_name(name)
        .ok_or("an opening is D1 to D13, I1 to I13, or a name such as kagetsu")
}

pub fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or(
        "no such encoding; try utf-8, utf-16le, gbk, big5, shift_jis, euc-kr or windows-1252",
    )
}

pub fn size(text: &str) -> Result<(usize, usize), String> {
    let size =
        Overrides::parse_size(text).ok_or("a size is N or COLUMNSxROWS, such as 15 or 7x6")?;
    record::checked_size(size).map_err(|error| error.to_string())
}
