//! Searches while reporting progress in the messages that Yixin-Board displays.

use crate::ai::{Level, Limits, Line, LineRequest, Proof, Score, master_limits};
use crate::engine::{Game, Point, Rules};
use crate::gomocup::brain::state::{Brain, CommandContext};
use crate::gomocup::wire::coordinates;
use crate::record::{list, to_top_left};

/// The maximum number of moves logged per report. When more moves are searched, losing ones other
/// than the best are left out.
const MAX_LOGGED: usize = 20;

impl Brain {
    /// Searches while reporting progress. Returns the level's move, or with `Some(count)` the first
    /// of the `count` best moves. Avoided points are not played unless no other move is legal.
    pub fn search_and_report(
        &mut self,
        game: &Game,
        count: Option<usize>,
        limits: &Limits,
        context: &mut CommandContext,
    ) -> Option<Line> {
        let (stop, mut reported) = (context.stop, Vec::new());
        let mut report_if_changed = |lines: &[Line]| {
            if reported != lines {
                report(lines, &reported, game.rules(), context);
                reported = lines.to_vec();
            }
        };
        let free = Vec::from_iter(game.legal_moves().filter(|it| !self.avoided.contains(it)));
        let is_limited = !free.is_empty() && free.len() < game.legal_moves().count();
        let lines = if count.is_some() || is_limited {
            let excluded = Vec::from_iter(self.avoided.iter().copied().filter(|_| is_limited));
            let request = LineRequest { excluded, ..LineRequest::best(count.unwrap_or(1)) };
            let limits = master_limits(game, limits);
            self.thinker.analyse_with(game, &request, &limits, stop, &mut report_if_changed)
        } else if self.level == Level::Master && game.to_move().is_some() {
            Vec::from_iter(self.thinker.master(game, limits, stop, &mut report_if_changed))
        } else {
            Vec::from_iter(self.thinker.choose(game, self.level, limits, stop))
        };
        report_if_changed(&lines);
        lines.into_iter().next()
    }
}

/// Prints a search's current principal variations, `lines`, as messages. `reported` holds the lines
/// of the previous report.
fn report(lines: &[Line], reported: &[Line], rules: Rules, context: &mut CommandContext) {
    let Some(best) = lines.first() else { return };
    let mut print = |text: String| (context.print)(format!("MESSAGE {text}"));
    let place = |line: &Line| coordinates(line.point, rules.height());
    print(format!("REALTIME BEST {}", place(best)));
    print(format!("REALTIME VAL {}", best.score.number()));
    print(format!("REALTIME PV {}", names(&best.moves, rules)));
    let is_lost = |line: &&Line| matches!(line.score, Score::Proven(Proof::Loss { .. }));
    let is_new = |line: &&Line| !reported.iter().filter(is_lost).any(|old| old.point == line.point);
    lines
        .iter()
        .filter(is_lost)
        .filter(is_new)
        .for_each(|line| print(format!("REALTIME LOSE {}", place(line))));

    let milliseconds = context.started_at.elapsed().as_millis();
    let is_worth_logging = |line: &&Line| line.point == best.point || !is_lost(line);
    let logged = lines.iter().filter(|line| lines.len() <= MAX_LOGGED || is_worth_logging(line));
    for (rank, line) in (1..).zip(logged.take(MAX_LOGGED)) {
        let rank = if lines.len() > 1 { format!("({rank}) ") } else { String::new() };
        let value = match line.score {
            Score::Proven(Proof::Win { plies }) => format!("+M{plies}"),
            Score::Proven(Proof::Loss { plies }) => format!("-M{plies}"),
            score => score.number().to_string(),
        };
        let (Line { depth, nodes, .. }, moves) = (line, names(&line.moves, rules));
        (context.print)(format!(
            "MESSAGE {rank}DEPTH {depth} EV {value} N {nodes} TM {milliseconds} PV {moves}"
        ));
    }
}

/// Formats points as the labels on Yixin-Board's edges name them.
pub fn names(points: &[Point], rules: Rules) -> String {
    let name = |&point: &Point| {
        let (row, column) = to_top_left(point, rules.height());
        Point::clamped(column, rules.width() - 1 - row)
    };
    list::join(points.iter().map(name)).to_ascii_uppercase()
}
