//! Sentences for the explorer, and for preparing against one opponent.

use super::study::{Listing, Target, path};
use super::{Lang, Wording, safe, say};
use crate::app::study::{Preparation, Study, Visited};
use crate::store::{Continuation, Exploration, Results};

/// The most names that are listed of the players that a search matched.
const MAX_NAMES: usize = 4;

fn names(players: &[String]) -> String {
    let more = (players.len() > MAX_NAMES).then(|| "...".to_owned());
    Vec::from_iter(players.iter().take(MAX_NAMES).map(|it| safe(it)).chain(more)).join(", ")
}

/// Returns the explorer's title. It names every player that the search words matched, if they are
/// several.
pub fn title(lang: Lang, words: &str, found: Option<&Exploration>) -> String {
    match found {
        Some(found) if found.players.len() > 1 => names(&found.players),
        _ if !words.is_empty() => say!(lang, "study.explorer.filtered", words = safe(words)),
        Some(found) if found.has_other_rules => say!(lang, "study.explorer.other_title"),
        _ => say!(lang, "study.explorer.title"),
    }
}

pub fn none(lang: Lang, words: &str) -> String {
    match words {
        "" => say!(lang, "study.explorer.none"),
        _ => say!(lang, "study.explorer.none_matching", words = safe(words)),
    }
}

pub fn score(results: Results) -> String {
    results.score().map_or("-".to_owned(), |percent| format!("{percent}%"))
}

fn results(lang: Lang, results: Results) -> String {
    let (count, [wins, ties, losses]) = (results.games, results.outcomes);
    let score = score(results);
    say!(
        lang,
        "study.explorer.results",
        count = count,
        score = score,
        wins = wins,
        ties = ties,
        losses = losses
    )
}

/// Returns the explorer's whole answer, as plain mode prints it.
pub fn exploration(lang: Lang, words: &str, found: &Exploration) -> String {
    if found.moves.is_empty() {
        return none(lang, words);
    }
    let players = (!found.players.is_empty())
        .then(|| say!(lang, "study.explorer.players", names = names(&found.players)));
    let rules = found.has_other_rules.then(|| say!(lang, "study.explorer.other_rules"));
    let row = |it: &Continuation| {
        say!(
            lang.plain(),
            "study.explorer.line",
            point = it.point,
            results = results(lang, it.results)
        )
    };
    Vec::from_iter(players.into_iter().chain(rules).chain(found.moves.iter().map(row))).join("\n")
}

/// Lists where an opponent's games leave the study and where they score worst, or else says why
/// there is nothing to list.
pub fn preparation(
    wording: Wording,
    study: &Study,
    found: &Preparation,
) -> Result<Listing, String> {
    let lang = wording.lang;
    if found.games == 0 {
        return Err(say!(lang, "study.prepare.no_games"));
    }
    let row = |it: &Visited| {
        let key =
            if it.is_their_move { "study.prepare.their_move" } else { "study.prepare.other_move" };
        let moves = path(wording, study, it.place);
        (
            say!(lang, key, moves = moves, results = results(lang, it.results)),
            Some(Target::Place(it.place)),
        )
    };
    let mut rows = Vec::new();
    for (heading, all) in
        [("study.prepare.exits", &found.exits), ("study.prepare.worst", &found.worst)]
    {
        rows.push((say!(lang, heading), None));
        rows.extend(all.iter().map(row));
        rows.extend(all.is_empty().then(|| (say!(lang, "study.prepare.nowhere"), None)));
    }
    let title =
        say!(lang, "study.prepare.title", names = names(&found.players), count = found.games);
    Ok(Listing { title, rows })
}
