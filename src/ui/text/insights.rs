//! Sentences for the insights of one player, and the table of a class.

use super::table::{self, Column};
use super::{Lang, Wording, coach, course, game, opening, rating, safe, say};
use crate::ai::rating::Rating;
use crate::app::AmbiguousName;
use crate::coach::{Cause, Change, Habit, Insights, Results, uses_gomoku_names};
use crate::engine::Side;

/// The width and the height of a rating's graph in the report.
const GRAPH_SIZE: (usize, usize) = (65, 4);
/// The most names that the error for an ambiguous name lists.
const MAX_NAMES: usize = 10;

/// Says how many games the insights rest on, as in "12 games, 9 of them reviewed."
pub fn coverage(lang: Lang, insights: &Insights) -> String {
    match insights.games {
        0 => say!(lang, "insights.no_games"),
        count => say!(lang, "insights.games", count = count, reviewed = insights.reviewed),
    }
}

/// Names a cause in the words of the game that the person played last.
pub fn cause(lang: Lang, insights: &Insights, cause: Cause) -> &'static str {
    coach::cause(lang, cause, uses_gomoku_names(insights.rules))
}

/// Says how to avoid a cause of slips in the game that the person played last.
pub fn habit(wording: Wording, insights: &Insights, cause: Cause) -> String {
    // The usual advice on fouls is renju's, in which only X has any.
    let is_foul_of_both =
        matches!(cause, Cause::Foul | Cause::FoulTrap) && insights.rules.rule().restricts(Side::O);
    match uses_gomoku_names(insights.rules) && !is_foul_of_both {
        true => coach::habit(wording, cause),
        false => course::idea(wording, insights.chapter(cause)),
    }
}

/// Says what to work on and why. Returns `None` if no slip has a cause.
pub fn advice(lang: Lang, insights: &Insights) -> Option<String> {
    let advice = insights.advice?;
    let key = if advice.games_lost > 0 { "insights.advice.lost" } else { "insights.advice.common" };
    let cause = cause(lang, insights, advice.cause);
    Some(say!(lang, key, cause = cause, lost = advice.games_lost, count = advice.losses))
}

/// Reports a real change, as in "rarer: 60% to 10%". Returns an empty string if there is none.
pub fn trend(lang: Lang, habit: &Habit) -> String {
    let Some((trend, change)) = habit.trend.and_then(|it| Some((it, it.change?))) else {
        return String::new();
    };
    let [from, to] = trend.tallies.map(|tally| format!("{:.0}", 100.0 * tally.rate()));
    let key = match change {
        Change::Rarer => "insights.rarer",
        Change::Commoner => "insights.commoner",
    };
    say!(lang, key, from = from, to = to)
}

/// Says what the trends compare, or that nothing has clearly changed. Returns `None` if there are
/// too few games for a trend.
pub fn trend_method(lang: Lang, insights: &Insights) -> Option<String> {
    let has_changed =
        insights.habits.iter().any(|it| it.trend.is_some_and(|it| it.change.is_some()));
    let key = if has_changed { "insights.trend" } else { "insights.no_trend" };
    (insights.trend_games > 0).then(|| say!(lang, key, games = insights.trend_games))
}

fn won_tied_lost([won, tied, lost]: Results) -> String {
    format!("{won}-{tied}-{lost}")
}

/// Returns a label and a won-tied-lost count for each colour, level and named opening that has been
/// played.
pub fn results(wording: Wording, insights: &Insights) -> Vec<(String, String)> {
    let sides = ["insights.first", "insights.second"].map(|key| say!(wording, key));
    let levels = insights.by_level.iter().map(|&(level, it)| (game::level(wording, level), it));
    let openings =
        insights.by_opening.iter().map(|(&name, &it)| (opening::named(wording.lang, name), it));
    let rows = sides.into_iter().zip(insights.by_side).chain(levels).chain(openings);
    rows.filter(|row| row.1 != [0; 3]).map(|(label, it)| (label, won_tied_lost(it))).collect()
}

/// Returns the whole report of one player's insights as lines of text.
pub fn report(lang: Lang, insights: &Insights, ratings: &[Rating]) -> String {
    let (wording, mut lines) = (lang.plain(), vec![coverage(lang, insights)]);
    for it in ratings {
        let (game, standing) = (rating::game_name(lang, it.game), rating::standing(lang, it));
        let heading = say!(lang, "insights.rating.heading", game = game, standing = standing);
        lines.extend([String::new(), heading, rating::best_beaten(wording, it)]);
        lines.extend(rating::graph(it, GRAPH_SIZE.0, GRAPH_SIZE.1, rating::ASCII_BLOCKS));
    }
    if !insights.habits.is_empty() {
        lines.extend([String::new(), say!(wording, "insights.slips")]);
        lines.extend(insights.habits.iter().map(|it| {
            let name = cause(lang, insights, it.cause);
            format!("{:>5}  {name}  {}", it.count, trend(lang, it)).trim_end().to_owned()
        }));
        lines.extend(trend_method(lang, insights));
    }
    let results = results(wording, insights);
    if !results.is_empty() {
        lines.extend([String::new(), say!(lang, "insights.results")]);
        lines.extend(results.into_iter().map(|(label, results)| format!("{results:>11}  {label}")));
    }
    if let Some((words, cause)) = advice(lang, insights).zip(insights.advice.map(|it| it.cause)) {
        let (chapter, theme) = (insights.chapter(cause).name(), cause.practice_theme().name());
        lines.extend([String::new(), words, habit(wording, insights, cause)]);
        lines.push(say!(lang, "coach.review.learn", command = format!("inarow learn {chapter}")));
        lines.push(say!(lang, "insights.command", theme = theme));
    }
    lines.join("\n")
}

/// Returns a table with one row for each player of a class.
pub fn class_table(lang: Lang, players: &[(String, Insights)]) -> String {
    let headings = [
        "insights.class.player",
        "insights.class.games",
        "insights.results",
        "screen.review.accuracy",
        "insights.class.level",
        "insights.class.work_on",
    ];
    let row = |(name, insights): &(String, Insights)| {
        let or_dash = |value: Option<String>| value.unwrap_or("-".to_owned());
        [
            if name.is_empty() { say!(lang, "insights.class.no_name") } else { safe(name) },
            insights.games.to_string(),
            won_tied_lost(insights.results()),
            or_dash(insights.accuracy.map(|it| format!("{}%", it.floor()))),
            or_dash(insights.level.map(|it| it.to_string())),
            or_dash(insights.advice.map(|it| cause(lang, insights, it.cause).to_owned())),
        ]
    };
    let rows = Vec::from_iter(players.iter().map(row));
    let column = |(index, key): (usize, &'static str)| {
        Column::left(lang.get(key), rows.iter().map(|row| row[index].clone()))
    };
    table::lines(&Vec::from_iter(headings.into_iter().enumerate().map(column)))
}

/// Says that `part` is in several players' names, and lists them.
pub fn ambiguous(lang: Lang, part: &str, AmbiguousName(names): &AmbiguousName) -> String {
    let shown = Vec::from_iter(names.iter().take(MAX_NAMES).map(|name| safe(name)));
    let shown = shown.join(lang.get("help.separator"));
    say!(lang, "insights.class.ambiguous", part = safe(part), count = names.len(), names = shown)
}
