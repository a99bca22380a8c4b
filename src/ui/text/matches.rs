//! The report of a match or a tournament, and the errors of its folder of records.

use std::path::Path;
use std::time::Duration;

use super::game::board;
use super::notice::store_error;
use super::record::system_error;
use super::table::{self, Column};
use super::{Lang, opening, safe, say};
use crate::app::arena::{ChangedSetting, Match, RecordsError, Sprt, Standing, Standings, Tally};
use crate::store::{MatchFolderError, StoreError};

/// The width that the cross table keeps to, in terminal columns.
const MAX_WIDTH: usize = 80;

/// Returns a match's score for the progress bar, in the notation that engine testers use in any
/// language.
pub fn running_score(tally: &Tally, sprt: Option<Sprt>) -> String {
    let (elo, error) = tally.elo();
    let ratio = sprt.map(|sprt| format!("  LLR {:.2}", sprt.ratio(tally))).unwrap_or_default();
    format!(
        "+{} -{} ={}  Elo {elo:+.0} +/- {error:.0}{ratio}",
        tally.wins, tally.losses, tally.draws
    )
}

/// Returns the entrant with the best score so far, for a tournament's progress bar.
pub fn leader(lang: Lang, setup: &Match, standings: &Standings) -> String {
    let scores = (0..).zip(&setup.entrants).map(|(it, entrant)| (standings.of(it), &entrant.name));
    let best = scores.max_by(|(a, _), (b, _)| a.score().total_cmp(&b.score()));
    let words = |(it, name): (Standing, &String)| {
        say!(lang, "command.match.leader", name = name, percent = percent(it.score()))
    };
    best.map(words).unwrap_or_default()
}

/// Returns the final report of a match or a tournament.
pub fn report(lang: Lang, setup: &Match, standings: &Standings) -> String {
    let mut lines = match setup.is_tournament() {
        true => tournament_result(lang, setup, standings),
        false => match_result(lang, setup, standings),
    };
    lines.extend(setup.opening_rule.map(|rule| {
        let percent = percent(standings.openers_score());
        say!(lang, "opening.openers_score", rule = opening::rule(lang, rule), percent = percent)
    }));
    let milliseconds = |time: Duration| format!("{:.1}", time.as_secs_f64() * 1000.0);
    for (index, entrant) in setup.entrants.iter().enumerate() {
        let Standing { usage, forfeits, .. } = standings.of(index);
        lines.push(say!(
            lang,
            "command.match.usage",
            name = entrant.name,
            mean = milliseconds(usage.mean()),
            longest = milliseconds(usage.longest),
            forfeits = forfeits
        ));
    }
    lines.extend(setup.sprt.map(|sprt| {
        let tally = standings.first_tally();
        let key = match sprt.verdict(tally) {
            Some(true) => "command.match.sprt_high",
            Some(false) => "command.match.sprt_low",
            None => "command.match.sprt_open",
        };
        let [ratio, bound] = [sprt.ratio(tally), Sprt::bound()].map(|it| format!("{it:.2}"));
        say!(lang, key, low = sprt.low, high = sprt.high, ratio = ratio, bound = bound)
    }));
    lines.join("\n")
}

fn percent(share: f64) -> String {
    format!("{:.1}", 100.0 * share)
}

/// Formats an Elo with its sign. Adding zero turns a negative zero into a positive one.
fn signed(elo: f64) -> String {
    format!("{:+}", elo.round() + 0.0)
}

/// Returns the lines with the result of a match of two.
fn match_result(lang: Lang, setup: &Match, standings: &Standings) -> Vec<String> {
    let first = standings.of(0);
    vec![
        say!(
            lang,
            "command.match.heading",
            first = setup.entrants[0].name,
            second = setup.entrants[1].name,
            board = board(lang, setup.rules),
            seed = setup.seed
        ),
        say!(
            lang,
            "command.match.score",
            games = first.games(),
            wins = first.wins,
            losses = first.losses,
            draws = first.draws,
            percent = percent(first.score())
        ),
        match standings.lead() {
            Some((elo, error)) => {
                say!(lang, "command.match.elo", elo = signed(elo), error = error.round())
            }
            None => say!(lang, "command.match.unrated"),
        },
    ]
}

/// Returns the lines with a tournament's heading and its cross table.
fn tournament_result(lang: Lang, setup: &Match, standings: &Standings) -> Vec<String> {
    let key = match setup.schedule.is_gauntlet {
        true => "command.match.gauntlet",
        false => "command.match.round_robin",
    };
    let (board, played, all) =
        (board(lang, setup.rules), standings.games(), setup.schedule.games());
    vec![
        say!(lang, key, board = board, played = played, all = all, seed = setup.seed),
        format!("\n{}\n", cross_table(lang, setup, standings)),
        say!(lang, "command.match.legend"),
    ]
}

/// Returns a row for each entrant, the best first, with its rating and its points against each
/// other one. If the rows would be too wide, the points follow in tables of their own.
fn cross_table(lang: Lang, setup: &Match, standings: &Standings) -> String {
    let (order, ratings): (Vec<_>, Vec<_>) = standings.ranking().into_iter().unzip();
    let totals = Vec::from_iter(order.iter().map(|&entrant| standings.of(entrant)));
    let or_dash = |cell: Option<String>| cell.unwrap_or_else(|| "-".to_owned());
    let names = order.iter().map(|&entrant| setup.entrants[entrant].name.clone());
    let labels = [
        Column::right("#", (1..=order.len()).map(|rank| rank.to_string())),
        Column::left(lang.get("command.match.column.player"), names),
    ];
    let errors = ratings.iter().map(|it| it.map(|it| it.error.round().to_string()));
    let scores =
        totals.iter().map(|it| (it.games() > 0).then(|| format!("{}%", percent(it.score()))));
    let games = totals.iter().map(|it| it.games().to_string());
    let figures = [
        Column::right("Elo", ratings.iter().map(|it| or_dash(it.map(|it| signed(it.elo))))),
        Column::right("+/-", errors.map(or_dash)),
        Column::right(lang.get("command.match.column.games"), games),
        Column::right(lang.get("command.match.column.score"), scores.map(or_dash)),
    ];
    let points_against = |(rank, &opponent): (usize, &usize)| {
        let results = order.iter().map(|&entrant| standings.against(entrant, opponent));
        let points = results.map(|it| (it.games() > 0).then(|| format!("{:.1}", it.points())));
        Column::right(&rank.to_string(), points.map(or_dash))
    };
    let opponents = Vec::from_iter((1..).zip(&order).map(points_against));

    let whole = [&labels[..], &figures, &opponents].concat();
    if table::width(&whole) <= MAX_WIDTH {
        return table::lines(&whole);
    }
    let (mut tables, mut rest) = (vec![[&labels[..], &figures].concat()], &opponents[..]);
    while !rest.is_empty() {
        let with_first = |count: usize| [&labels[..], &rest[..count]].concat();
        let fitting = (2..=rest.len()).take_while(|&it| table::width(&with_first(it)) <= MAX_WIDTH);
        let count = fitting.last().unwrap_or(1);
        tables.push(with_first(count));
        rest = &rest[count..];
    }
    Vec::from_iter(tables.iter().map(|columns| table::lines(columns))).join("\n\n")
}

/// Says why a match cannot keep its records in a folder.
pub fn records_error(lang: Lang, error: &RecordsError) -> String {
    let shown = |path: &Path| safe(&path.to_string_lossy());
    match error {
        RecordsError::Folder(MatchFolderError::InUse(folder)) => {
            say!(lang, "command.match.in_use", folder = shown(folder))
        }
        RecordsError::Folder(MatchFolderError::IsAFile(path)) => {
            say!(lang, "command.match.is_a_file", path = shown(path))
        }
        RecordsError::Folder(MatchFolderError::Store(error)) => match error {
            StoreError::Unwritable(path, why) | StoreError::Unreadable(path, why) => {
                format!("{}: {}", shown(path), system_error(lang, &why.into()))
            }
            _ => store_error(lang, error),
        },
        RecordsError::OtherMatch(file, changes) => {
            let change = |ChangedSetting { name, before, now }: &ChangedSetting| {
                let unset = lang.get("command.match.unset");
                let [before, now] = [before, now].map(|it| safe(it.as_deref().unwrap_or(unset)));
                say!(lang, "command.match.changed", name = safe(name), before = before, now = now)
            };
            let changes = String::from_iter(changes.iter().map(|it| format!("\n  {}", change(it))));
            say!(lang, "command.match.other_match", file = shown(file)) + &changes
        }
    }
}
