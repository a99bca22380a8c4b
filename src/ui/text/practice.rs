//! Sentences for puzzles, the course and the insights.

use super::coach::{cause, habit, reason};
use super::{Lang, Wording, game, say};
use crate::app::{Practice, today};
use crate::coach::{
    Difficulty, Exercise, GravityReason, Habit, Insights, Puzzle, Reason, Results, Theme, Topic,
    Why,
};
use crate::engine::{Foul, Point};

pub fn theme(lang: Lang, theme: Theme) -> &'static str {
    lang.get(match theme {
        Theme::Fork => "coach.theme.fork",
        Theme::FourThree => "coach.theme.four_three",
        Theme::DoubleThree => "coach.theme.double_three",
        Theme::Fours => "coach.theme.fours",
        Theme::Threats => "coach.theme.threats",
        Theme::Trap => "coach.theme.trap",
        Theme::Quiet => "coach.theme.quiet",
        Theme::Stack => "coach.theme.stack",
        Theme::Zugzwang => "coach.theme.zugzwang",
        Theme::Defend => "coach.theme.defend",
        Theme::Missed => "coach.theme.missed",
        Theme::Slip => "coach.theme.slip",
    })
}

pub fn difficulty(lang: Lang, difficulty: Difficulty) -> &'static str {
    lang.get(match difficulty {
        Difficulty::Easy => "practice.difficulty.easy",
        Difficulty::Medium => "practice.difficulty.medium",
        Difficulty::Hard => "practice.difficulty.hard",
    })
}

/// States a puzzle's task, as in "You are Black. Find a win in 3 moves.".
pub fn task(wording: Wording, puzzle: &Puzzle) -> String {
    let side = puzzle.side();
    match puzzle.theme.is_defence() {
        true => say!(wording, "practice.puzzle.defend", side = side, foe = side.opponent()),
        false => say!(wording, "coach.task", side = side, count = puzzle.moves_to_win()),
    }
}

/// Gives the current puzzle's theme and rating, and says if it is the daily one or a repeat.
pub fn about(lang: Lang, practice: &Practice) -> String {
    let Puzzle { theme: kind, rating, .. } = practice.puzzle;
    let about = say!(lang, "screen.puzzle.about", theme = theme(lang, kind), rating = rating);
    match (practice.is_daily(), practice.is_repeat) {
        (true, _) => say!(lang, "practice.puzzle.daily", about = about),
        (_, true) => say!(lang, "practice.puzzle.repeat", about = about),
        _ => about,
    }
}

/// Says that `point` does not solve the puzzle.
pub fn wrong(wording: Wording, puzzle: &Puzzle, point: Point, refutation: &[Point]) -> String {
    match puzzle.theme.is_defence() {
        true if puzzle.theme == Theme::Slip && refutation.is_empty() => {
            say!(
                wording,
                "practice.puzzle.looks_lost",
                point = point,
                foe = puzzle.side().opponent()
            )
        }
        true => say!(wording, "practice.puzzle.loses", point = point),
        false => say!(wording, "screen.puzzle.wrong", point = point),
    }
}

/// Says what is known about the `points` that solve a defence puzzle. Returns `None` for other
/// puzzles.
pub fn holds(wording: Wording, puzzle: &Puzzle, points: &[Point]) -> Option<String> {
    let foe = puzzle.side().opponent();
    match puzzle.theme {
        Theme::Defend => Some(say!(wording, "practice.puzzle.holds", points = points, foe = foe)),
        Theme::Slip => {
            Some(say!(wording, "practice.puzzle.also_holds", points = points, foe = foe))
        }
        _ => None,
    }
}

pub fn streak(lang: Lang, practice: &Practice) -> String {
    say!(lang, "practice.puzzle.streak", count = practice.progress.streak(today()))
}

/// Returns a course step's title, its task, and the text shown once it is done.
pub fn topic(wording: Wording, topic: Topic) -> [String; 3] {
    let keys = match topic {
        Topic::Five => ["practice.five.title", "practice.five.task", "practice.five.done"],
        Topic::Four => ["practice.four.title", "practice.four.task", "practice.four.done"],
        Topic::OpenThree => ["practice.three.title", "practice.three.task", "practice.three.done"],
        Topic::BlockThree => ["practice.block.title", "practice.block.task", "practice.block.done"],
        Topic::FourThree => {
            ["practice.four_three.title", "practice.four_three.task", "practice.four_three.done"]
        }
        Topic::DoubleThree => {
            ["practice.threes.title", "practice.threes.task", "practice.threes.done"]
        }
        Topic::WhichEnd => ["practice.end.title", "practice.end.task", "practice.end.done"],
        Topic::Foul(Foul::DoubleThree) => {
            ["practice.foul_three.title", "practice.foul_three.task", "practice.foul_three.done"]
        }
        Topic::Foul(Foul::DoubleFour) => {
            ["practice.foul_four.title", "practice.foul_four.task", "practice.foul_four.done"]
        }
        Topic::Foul(Foul::Overline) => {
            ["practice.foul_six.title", "practice.foul_six.task", "practice.foul_six.done"]
        }
        Topic::Trap => ["practice.trap.title", "practice.trap.task", "practice.trap.done"],
        Topic::Drop => ["practice.drop.title", "practice.drop.task", "practice.drop.done"],
        Topic::Stack => ["practice.stack.title", "practice.stack.task", "practice.stack.done"],
        Topic::SafeMoves => ["practice.safe.title", "practice.safe.task", "practice.safe.done"],
    };
    keys.map(|key| say!(wording, key))
}

/// Reports the opponent's `reply` in a course step, and asks for the next move.
pub fn go_on(wording: Wording, exercise: &Exercise, reply: Point) -> String {
    let key = if exercise.step.topic == Topic::Trap {
        "practice.trap.go_on"
    } else {
        "practice.course.go_on"
    };
    say!(wording, key, side = exercise.game().first().opponent(), point = reply)
}

/// Says why `point` does not solve a course step, using only terms that the course has taught so
/// far. `does` is what the move does instead.
pub fn missed(wording: Wording, exercise: &Exercise, point: Point, does: &Reason) -> String {
    match (exercise.step.topic, does.why) {
        (Topic::Five, _) => say!(wording, "practice.course.missed", point = point),
        (_, Why::Gravity(GravityReason::PlaysUnder(_))) => {
            say!(wording, "practice.course.loses", point = point, reason = reason(wording, does))
        }
        (Topic::Four, _) => say!(wording, "practice.four.wrong", point = point),
        (Topic::BlockThree, _) => say!(wording, "practice.block.wrong", point = point),
        (Topic::WhichEnd, Why::BlocksFork(_)) => say!(wording, "practice.end.wrong", point = point),
        (Topic::OpenThree | Topic::FourThree | Topic::DoubleThree, Why::Makes(threat))
            if threat.is_forcing() =>
        {
            say!(
                wording,
                "practice.course.blockable",
                point = point,
                reason = reason(wording, does)
            )
        }
        _ => say!(wording, "practice.course.missed", point = point),
    }
}

/// Says how many games the insights rest on, as in "12 games, 9 of them reviewed."
pub fn coverage(lang: Lang, insights: &Insights) -> String {
    match insights.games {
        0 => say!(lang, "practice.insights.no_games"),
        count => say!(lang, "practice.insights.games", count = count, reviewed = insights.reviewed),
    }
}

/// Compares the mistakes per game in earlier and recent games, as in "1.2 > 0.4, rarer". Returns an
/// empty string if there is no trend.
pub fn trend(lang: Lang, habit: &Habit) -> String {
    let Some([earlier, lately]) = habit.trend else { return String::new() };
    let [from, to] = [earlier, lately].map(|rate| format!("{rate:.1}"));
    let key = match lately - earlier {
        ..-0.25 => "practice.insights.rarer",
        0.25.. => "practice.insights.commoner",
        _ => "practice.insights.steady",
    };
    say!(lang, key, from = from, to = to)
}

/// Says how many games the trends compare. Returns `None` if there are no trends.
pub fn trend_method(wording: Wording, insights: &Insights) -> Option<String> {
    (insights.trend_games > 0)
        .then(|| say!(wording, "practice.insights.trend", games = insights.trend_games))
}

/// Returns a label and a won-tied-lost count for each colour, level and named opening that has been
/// played.
pub fn results(wording: Wording, insights: &Insights) -> Vec<(String, String)> {
    let sides =
        ["practice.insights.first", "practice.insights.second"].map(|key| say!(wording, key));
    let levels =
        insights.by_level.iter().map(|&(level, results)| (game::level(wording, level), results));
    let openings = insights
        .by_opening
        .iter()
        .map(|(&it, &results)| (super::opening::named(wording.lang, it), results));
    let rows = sides
        .into_iter()
        .zip(insights.by_side)
        .chain(levels)
        .chain(openings)
        .filter(|(_, it)| *it != [0; 3]);
    let written = |[won, tied, lost]: Results| format!("{won}-{tied}-{lost}");
    rows.map(|(label, results)| (label, written(results))).collect()
}

/// Returns the whole report of the insights as lines of text.
pub fn insights(lang: Lang, insights: &Insights) -> String {
    let mut lines = vec![coverage(lang, insights)];
    if !insights.habits.is_empty() {
        lines.extend([String::new(), say!(lang.plain(), "practice.insights.slips")]);
        lines.extend(trend_method(lang.plain(), insights));
    }
    for habit in &insights.habits {
        let row =
            format!("{:>5}  {}  {}", habit.count, cause(lang, habit.cause), trend(lang, habit));
        lines.push(row.trim_end().to_owned());
    }
    let results = results(lang.plain(), insights);
    if !results.is_empty() {
        lines.extend([String::new(), say!(lang, "practice.insights.results")]);
        lines.extend(results.into_iter().map(|(label, results)| format!("{results:>11}  {label}")));
    }
    if let Some(worst) = insights.commonest_cause() {
        let (name, habit) = (cause(lang, worst), habit(lang.plain(), worst));
        let theme = worst.practice_theme().name();
        lines.extend([
            String::new(),
            say!(lang, "practice.insights.advice", cause = name, habit = habit),
        ]);
        lines.push(say!(lang, "practice.insights.command", theme = theme));
    }
    lines.join("\n")
}
