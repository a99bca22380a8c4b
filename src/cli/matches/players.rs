//! The players of `inarow match` as they are typed, and the flags that address one of them.

use std::ffi::OsStr;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::TypedValueParser;

use crate::ai::Limits;
use crate::app::arena::{Entrant, distinct_names};
use crate::cli::args;
use crate::cli::output::UsageError;
use crate::record::{excerpt, printable};
use crate::referee::player::{ParsePlayerError, Player};

const MAX_PLAYERS: usize = 64;
const MAX_NAME_CHARACTERS: usize = 60;

/// A level or an engine, typed as `PLAYER` or `NAME=PLAYER`.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedPlayer {
    name: String,
    player: Player,
}

impl FromStr for NamedPlayer {
    type Err = String;

    fn from_str(text: &str) -> Result<NamedPlayer, String> {
        // An engine's command may have a `=` of its own, so the whole text is tried first.
        let (name, parsed) = match (text.parse(), text.split_once('=')) {
            (Err(ParsePlayerError::Unknown), Some((name, it))) => (Some(name.trim()), it.parse()),
            (parsed, _) => (None, parsed),
        };
        let explain = |error| match error {
            ParsePlayerError::Unknown => {
                "a player is a level from 1 to 20 or by name, or engine:COMMAND, such as \
                 engine:./pbrain-ada"
                    .to_owned()
            }
            other => other.to_string(),
        };
        let player = match parsed.map_err(explain)? {
            Player::Human(_) => return Err("a match is between levels or engines".to_owned()),
            Player::Auto => return Err("auto follows a person; give a level from 1 to 20".into()),
            player => player,
        };
        let is_bad = |name: &str| {
            !(1..=MAX_NAME_CHARACTERS).contains(&name.chars().count()) || printable(name) != name
        };
        if name.is_some_and(is_bad) {
            return Err(format!("a name has 1 to {MAX_NAME_CHARACTERS} printable characters"));
        }
        Ok(NamedPlayer { name: name.map_or_else(|| player.name(), str::to_owned), player })
    }
}

/// Returns the players as entrants with distinct names and the same limits.
pub fn entrants(players: &[&NamedPlayer], limits: Limits) -> Result<Vec<Entrant>, UsageError> {
    if players.len() > MAX_PLAYERS {
        return Err(UsageError(format!("a match has at most {MAX_PLAYERS} players")));
    }
    let names = distinct_names(&Vec::from_iter(players.iter().map(|it| it.name.clone())));
    let entrant = |(named, name): (&&NamedPlayer, String)| Entrant {
        name,
        player: named.player.clone(),
        limits,
        info: Vec::new(),
    };
    Ok(players.iter().zip(names).map(entrant).collect())
}

/// Splits `[PLAYER:]KEY=VALUE` into its parts.
fn assignment(text: &str) -> Option<(Option<&str>, &str, &str)> {
    let (left, value) = text.split_once('=')?;
    let (player, key) = left.rsplit_once(':').map_or((None, left), |(it, key)| (Some(it), key));
    Some((player, key, value.trim()))
}

/// Returns the entrant whom `flag` calls `wanted`: by name, or else by number, counting from 1.
fn find<'a>(
    flag: &str,
    wanted: &str,
    entrants: &'a mut [Entrant],
) -> Result<&'a mut Entrant, UsageError> {
    let by_number = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    let index = entrants.iter().position(|it| it.name == wanted).or(by_number);
    let names = (1..).zip(&*entrants).map(|(number, it)| format!("{number} '{}'", it.name));
    let names = Vec::from_iter(names).join(", ");
    index.and_then(|index| entrants.get_mut(index)).ok_or_else(|| {
        UsageError(format!("{flag}: '{}' is no player; they are {names}", excerpt(wanted)))
    })
}

/// A value of `--info`.
#[derive(Clone, Debug, PartialEq)]
pub struct InfoFlag {
    /// The engine that gets the value, or `None` for every engine.
    player: Option<String>,
    key: String,
    value: String,
}

impl FromStr for InfoFlag {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<InfoFlag, &'static str> {
        let parts = assignment(text).filter(|(_, key, value)| !key.is_empty() && !value.is_empty());
        let (player, key, value) = parts.ok_or("expected KEY=VALUE or PLAYER:KEY=VALUE")?;
        if key.contains(char::is_whitespace) || printable(text) != text {
            return Err("a key is one word, and a value is one printable line");
        }
        Ok(InfoFlag { player: player.map(String::from), key: key.into(), value: value.into() })
    }
}

/// Gives the engines their `INFO` values. A value for one engine replaces a value for all.
pub fn give_info(flags: &[InfoFlag], entrants: &mut [Entrant]) -> Result<(), UsageError> {
    let (for_all, for_one): (Vec<_>, Vec<_>) = flags.iter().partition(|it| it.player.is_none());
    for InfoFlag { player, key, value } in for_all.into_iter().chain(for_one) {
        let mut engines = match player {
            Some(player) => vec![find("--info", player, entrants)?],
            None => entrants.iter_mut().collect(),
        };
        engines.retain(|it| matches!(it.player, Player::Engine(_)));
        if engines.is_empty() {
            let who =
                player.as_ref().map_or("every player".into(), |it| format!("'{}'", excerpt(it)));
            return Err(UsageError(format!("--info {key} is for an engine, but {who} is a level")));
        }
        for Entrant { info, .. } in engines {
            info.retain(|(earlier, _)| earlier != key);
            info.push((key.clone(), value.clone()));
        }
    }
    Ok(())
}

/// A value of `--limit`.
#[derive(Clone, Debug, PartialEq)]
pub struct LimitFlag {
    player: String,
    limit: Limit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Limit {
    Time(Duration),
    Nodes(u64),
    Threads(usize),
    Memory(usize),
}

impl FromStr for LimitFlag {
    type Err = String;

    fn from_str(text: &str) -> Result<LimitFlag, String> {
        let Some((Some(player), key, value)) = assignment(text) else {
            return Err("expected PLAYER:KEY=VALUE, such as 3:time=200".to_owned());
        };
        let limit = match key {
            "time" => {
                parse(args::milliseconds(), value).map(Duration::from_millis).map(Limit::Time)
            }
            "nodes" => parse(args::positive(), value).map(Limit::Nodes),
            "threads" => parse(args::threads(), value).map(Limit::Threads),
            "memory" => parse(args::mebibytes(), value).map(Limit::Memory),
            _ => return Err("a limit is time, nodes, threads or memory".to_owned()),
        };
        let limit = limit.ok_or_else(|| format!("expected a number that --{key} accepts"))?;
        Ok(LimitFlag { player: player.to_owned(), limit })
    }
}

/// Parses `text` as a flag with this parser would.
fn parse<P: TypedValueParser>(parser: P, text: &str) -> Option<P::Value> {
    parser.parse_ref(&clap::Command::default(), None, OsStr::new(text)).ok()
}

impl LimitFlag {
    pub fn apply(&self, entrants: &mut [Entrant]) -> Result<(), UsageError> {
        let limits = &mut find("--limit", &self.player, entrants)?.limits;
        match self.limit {
            Limit::Time(time) => limits.time = Some(time),
            Limit::Nodes(nodes) => limits.nodes = Some(nodes),
            Limit::Threads(threads) => limits.threads = Some(threads),
            Limit::Memory(bytes) => limits.memory = Some(bytes),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn an_equals_sign_in_a_command_is_not_a_name() {
        let parts = |text: &str| text.parse().map(|it: NamedPlayer| (it.name, it.player));
        let engine = Player::Engine("env A=1 ./ada".to_owned());
        assert_eq!(parts("engine:env A=1 ./ada"), Ok(("ada".to_owned(), engine.clone())));
        assert_eq!(parts("新 v2=engine:env A=1 ./ada"), Ok(("新 v2".to_owned(), engine)));
        assert!(parts("=easy").is_err() && parts("a=b=easy").is_err() && parts("a=auto").is_err());
    }

    proptest! {
        #[test]
        fn a_name_reads_back(name in "[a-z0-9李:.-]{1,5}", level in 1..=20u8) {
            let parsed = format!("{name}={level}").parse::<NamedPlayer>();
            prop_assert_eq!(parsed, Ok(NamedPlayer { name, player: level.to_string().parse()? }));
        }

        #[test]
        fn an_info_value_reads_back(
            player in proptest::option::of("[a-z 李:]{1,5}"),
            key in "[a-z_]{1,5}",
            value in "[a-z][a-z =:/]{0,5}[0-9]",
        ) {
            let prefix = player.as_ref().map(|it| format!("{it}:")).unwrap_or_default();
            let text = format!("{prefix}{key}={value}");
            prop_assert_eq!(text.parse(), Ok(InfoFlag { player, key, value }));
        }

        #[test]
        fn whatever_is_accepted_is_one_printable_line(
            text in "(easy|engine:|time|[=:' \n\r\u{1b}李0-9-]){0,8}",
        ) {
            if let Ok(NamedPlayer { name, .. }) = text.parse() {
                prop_assert_eq!(printable(&name), name);
            }
            if let Ok(InfoFlag { key, value, .. }) = text.parse() {
                prop_assert!(!key.contains(' ') && !(key + &value).contains(char::is_control));
            }
            prop_assert!(text.parse::<LimitFlag>().is_err() || text.contains(":time="));
        }
    }
}
