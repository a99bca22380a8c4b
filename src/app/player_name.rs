//! Finding a player from a part of their name.

use std::collections::BTreeMap;

use crate::store::folded_name;

/// The error for a part of a name that several players share. It holds their names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AmbiguousName(pub Vec<String>);

/// Returns the name that equals `part`, or else the only name that contains it, ignoring case.
/// Returns `None` if no name does.
pub(super) fn find_name<'a>(
    names: impl IntoIterator<Item = &'a str>,
    part: &str,
) -> Result<Option<String>, AmbiguousName> {
    let part = folded_name(part);
    let names = names.into_iter().map(|name| (folded_name(name), name));
    let found = BTreeMap::from_iter(names.filter(|it| !it.0.is_empty() && it.0.contains(&part)));
    match found.get(&part) {
        Some(&name) => Ok(Some(name.to_owned())),
        None if found.len() <= 1 => Ok(found.into_values().next().map(str::to_owned)),
        None => Err(AmbiguousName(found.into_values().map(str::to_owned).collect())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_name_wins_over_a_part_and_a_shared_part_names_the_players() {
        let find = |part| find_name(["Ada", "Adam Li", "ADA", "", "Bo  Chen"], part);
        assert_eq!(find("ada"), Ok(Some("ADA".into())));
        assert_eq!(find("o chen"), Ok(Some("Bo  Chen".into())));
        assert_eq!(find("ad"), Err(AmbiguousName(vec!["ADA".into(), "Adam Li".into()])));
        assert_eq!(find("zoe"), Ok(None));
    }
}
