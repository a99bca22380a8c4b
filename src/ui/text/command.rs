//! The human-readable output of the subcommands.

use std::time::Duration;

use super::game::board;
use super::{Lang, Wording, game, opening, practice, record, safe, say};
use crate::ai::{Line, Proof, Score, Solution, Value};
use crate::app::computer::has_score;
use crate::coach::Puzzle;
use crate::engine::opening::NamedOpening;
use crate::engine::{Game, IllegalMove, Outcome, Side};
use crate::record::{Contents, Reading, Record, excerpt, list};
use crate::referee::Caveats;

/// Returns lines for the board, and for the players and the date if they are known.
pub fn heading(lang: Lang, record: &Record) -> String {
    let mut lines = vec![board(lang, record.game.rules())];
    let named = Side::BOTH.into_iter().zip(&record.names).filter(|(_, name)| !name.is_empty());
    lines.extend(named.map(|(side, name)| format!("{side}: {}", safe(name))));
    lines.extend((!record.date.is_empty()).then(|| safe(&record.date)));
    lines.join("\n")
}

/// Returns lines for a record's moves, its opening, the turn or the result, and its annotations.
pub fn standing(lang: Lang, record: &Record) -> String {
    let game = &record.game;
    let mut lines = Vec::new();
    if !game.moves().is_empty() {
        lines.push(say!(lang, "command.show.moves", moves = list::join(game.moves())));
    }
    let named = NamedOpening::of(game).map(|it| opening::named(lang, it));
    lines.extend(named.map(|name| say!(lang, "opening.shown", name = name)));
    lines.extend(record.opening().map(|it| opening::steps(lang, &it)));
    let status = game::status(lang.plain(), game, record.ending);
    lines.push(match (game.outcome(), game.foul()) {
        (Outcome::Win { line, .. }, Some(foul)) => {
            let (foul, line) = (game::foul(lang, foul), list::join(line));
            say!(lang, "command.show.foul", status = status, foul = foul, line = line)
        }
        (Outcome::Win { line, .. }, None) => format!("{status}: {}", list::join(line)),
        _ => status,
    });
    lines.extend(
        game.forbidden()
            .map(|(point, foul)| game::illegal(lang.plain(), IllegalMove::Forbidden(point, foul))),
    );
    lines.extend(record.ending.map(|ending| record::ending(lang, ending)));
    let census = record.census();
    lines.extend((census.moves > game.moves().len() || census.comments > 0).then(|| {
        say!(lang, "command.show.tree", moves = census.moves, comments = census.comments)
    }));
    lines.extend(Caveats::of(record).is_assisted.then(|| say!(lang, "command.show.assisted")));
    lines.join("\n")
}

/// Lists a file's games, one to a line, after an empty line and a heading.
pub fn contents(lang: Lang, contents: &Contents) -> String {
    let line = |(number, game): (usize, &Result<Reading, _>)| match game {
        Ok(reading) => format!("{number:>4}  {}", one_line(lang.plain(), &reading.record)),
        Err(why) => format!("{number:>4}  {}", record::error(lang, why)),
    };
    let heading = say!(lang, "command.show.games", count = contents.count);
    let lines = [String::new(), heading].into_iter().chain((1..).zip(&contents.games).map(line));
    Vec::from_iter(lines).join("\n")
}

/// Summarises a record in one line: the players, the date, the length and the result, if known.
pub fn one_line(wording: Wording, record: &Record) -> String {
    let [x, o] = game::recorded_names(wording, record)
        .map(|name| if name.is_empty() { "?".into() } else { excerpt(&name) });
    let has_names = record.names.iter().any(|name| !name.is_empty());
    let result =
        record.finish().map(|it| it.winner.map_or("1/2-1/2", |side| ["1-0", "0-1"][side.index()]));
    let parts = [
        has_names.then(|| say!(wording, "screen.games.versus", x = x, o = o)),
        Some(excerpt(&record.date)).filter(|date| !date.is_empty()),
        Some(say!(wording, "command.show.length", count = record.game.moves().len())),
        result.map(str::to_owned),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join("  ")
}

/// Returns the best move on a line of its own, then its score for `side`, the principal variation
/// and the search's effort.
pub fn best(lang: Lang, line: &Line, side: Side) -> String {
    if !has_score(line) {
        return line.point.to_string();
    }
    let expected = say!(lang, "command.best.line", moves = list::join(&line.moves));
    let effort = say!(lang, "command.best.effort", depth = line.depth, nodes = line.nodes);
    format!("{}\n{}\n{expected}\n{effort}", line.point, worth(lang, line.score, side))
}

/// Returns a row for each move, with its score for `side` and its line, and then the search's
/// effort.
pub fn best_lines(lang: Lang, lines: &[Line], side: Side) -> String {
    let row = |line: &Line| {
        format!("{:<4} {}  {}", line.point, worth(lang, line.score, side), list::join(&line.moves))
    };
    let (depth, nodes) =
        (lines.iter().map(|it| it.depth).min(), lines.iter().map(|it| it.nodes).max());
    let effort =
        say!(lang, "command.best.effort", depth = depth.unwrap_or(0), nodes = nodes.unwrap_or(0));
    Vec::from_iter(lines.iter().map(row).chain([effort])).join("\n")
}

fn worth(lang: Lang, score: Score, side: Side) -> String {
    let wins = |side: Side, plies: u32| {
        say!(lang.plain(), "command.best.win", side = side, count = plies.div_ceil(2))
    };
    match score {
        Score::Proven(Proof::Win { plies }) => wins(side, plies),
        Score::Proven(Proof::Loss { plies }) => wins(side.opponent(), plies),
        Score::Proven(Proof::Draw) => say!(lang, "command.best.draw"),
        Score::Estimate(value) => {
            let percent = (100.0 * score.human_chance()).round();
            say!(
                lang.plain(),
                "command.best.estimate",
                side = side,
                percent = percent,
                score = value
            )
        }
    }
}

/// Why the solver stopped without a value.
#[derive(Clone, Copy)]
pub enum Unsolved {
    Time,
    Memory,
    Interrupt,
}

/// Returns lines for the board, its solved value or what is known of it, and the solver's effort.
/// `obstacle` says why the solver stopped without a value.
pub fn solution(
    lang: Lang,
    game: &Game,
    solution: &Solution,
    obstacle: Option<Unsolved>,
    took: Duration,
) -> String {
    let mut lines = vec![board(lang, game.rules())];
    lines.extend(solution.value.map(|value| match value {
        _ if game.to_move().is_none() => {
            say!(lang, "command.solve.over", result = game::status(lang.plain(), game, None))
        }
        Value::Win(side) => say!(lang.plain(), "command.solve.win", side = side),
        Value::Draw => say!(lang, "command.solve.draw"),
    }));
    lines.extend(obstacle.map(|obstacle| match obstacle {
        Unsolved::Time => say!(lang, "command.solve.time"),
        Unsolved::Memory => say!(lang, "command.solve.memory"),
        Unsolved::Interrupt => say!(lang, "command.solve.interrupt"),
    }));
    lines.extend(
        solution.cannot_win.map(|side| say!(lang.plain(), "command.solve.cannot_win", side = side)),
    );
    lines.extend(game.to_move().zip(solution.point).map(|(side, point)| {
        let key = match solution.value {
            Some(Value::Win(winner)) if winner == side => "command.solve.winning_move",
            Some(Value::Win(_)) => "command.solve.losing_move",
            _ => "command.solve.drawing_move",
        };
        say!(lang.plain(), key, side = side, point = point)
    }));
    let (plies, line) = (solution.plies.filter(|&plies| plies > 0), solution.line());
    lines.extend(plies.map(|count| say!(lang, "command.solve.plies", count = count)));
    lines.extend(
        (!line.is_empty()).then(|| say!(lang, "command.solve.line", moves = list::join(line))),
    );
    lines.extend(solution.used_book.then(|| say!(lang, "command.solve.book")));
    let seconds = format!("{:.2}", took.as_secs_f64());
    lines.push(say!(lang, "command.solve.effort", nodes = solution.nodes, seconds = seconds));
    lines.join("\n")
}

/// Returns a puzzle's row in a list.
pub fn puzzle(lang: Lang, puzzle: &Puzzle) -> String {
    let (theme, board) = (practice::theme(lang, puzzle.theme), board(lang, puzzle.game.rules()));
    format!(
        "{}  {:>4}  {board}  {theme}  {}",
        puzzle.id,
        puzzle.rating,
        practice::task(lang.plain(), puzzle)
    )
}
