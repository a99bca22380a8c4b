//! Searching for Yixin-Board, which shows the search as it goes.

use crate::ai::{Level, Limits, Line, Proof, Score, master_limits};
use crate::engine::{Game, Point, Rules, Side};
use crate::gomocup::brain::{Brain, Call};
use crate::gomocup::coordinates;
use crate::record::{list, to_top_left};

/// Of a search of every move, only so many get a line in the log, and none that loses.
const MOST_LOGGED: usize = 20;

impl Brain {
    /// Four digits for each point that is closed to X, if X is to move.
    pub(super) fn forbidden(&self) -> String {
        let game = self.board().and_then(|mut board| {
            // After our own move it asks for the opponent.
            let is_even = board.stones.len().is_multiple_of(2);
            let game = board.game(self.rules_in_force()?)?;
            board.change_sides();
            if is_even == (game.first() == Side::X) { Ok(game) } else { board.game(game.rules()) }
        });
        let digits = |game: Game| {
            let places =
                game.forbidden().map(|(point, _)| to_top_left(point, game.rules().height()));
            let mut places = Vec::from_iter(places);
            places.sort();
            places.iter().map(|(row, column)| format!("{row:02}{column:02}")).collect()
        };
        game.map(digits).unwrap_or_default()
    }

    pub(super) fn play_best(&mut self, count: usize, call: &mut Call) -> Result<String, String> {
        let (board, limits) = (self.board()?, self.info.limits(call.asked.elapsed())?);
        let game = board.game(self.rules_in_force()?)?;
        let line =
            self.search_aloud(&game, Some(count), &limits, call).ok_or("the game is over")?;
        Ok(self.make_move(board, line.point, call))
    }

    /// The program plays the first of the moves, and shows the message that has them all.
    pub(super) fn play_evenly(&mut self, count: usize, call: &mut Call) -> Result<String, String> {
        let (board, limits) = (self.board()?, self.info.limits(call.asked.elapsed())?);
        let game = board.game(self.rules_in_force()?)?;
        let moves = self.planner(&game, limits, call.stop).even_moves(&game, count);
        let first = *moves.first().ok_or("the game is over, or about to be")?;
        (call.say)(format!("MESSAGE BALANCE {}", names(&moves, game.rules())));
        Ok(self.make_move(board, first, call))
    }

    /// The level's move, or with a `count` the first of so many best ones.
    pub(in crate::gomocup) fn search_aloud(
        &mut self,
        game: &Game,
        count: Option<usize>,
        limits: &Limits,
        call: &mut Call,
    ) -> Option<Line> {
        let (stop, mut said) = (call.stop, Vec::new());
        let mut tell = |lines: &[Line]| {
            if said != lines {
                report(lines, &said, game.rules(), call);
                said = lines.to_vec();
            }
        };
        let free = Vec::from_iter(game.legal_moves().filter(|it| !self.avoided.contains(it)));
        let is_limited = !free.is_empty() && free.len() < game.legal_moves().count();
        let lines = if count.is_some() || is_limited {
            let points = if is_limited { free } else { game.legal_moves().collect() };
            let (count, limits) = (count.unwrap_or(1), master_limits(game, limits));
            self.thinker.rank(game, &points, count, &limits, stop, &mut tell)
        } else if self.level == Level::Master && game.to_move().is_some() {
            Vec::from_iter(self.thinker.master(game, limits, stop, &mut tell))
        } else {
            Vec::from_iter(self.thinker.choose(game, self.level, limits, stop))
        };
        tell(&lines);
        lines.into_iter().next()
    }
}

/// `said` are the lines of the last report.
fn report(lines: &[Line], said: &[Line], rules: Rules, call: &mut Call) {
    let Some(best) = lines.first() else { return };
    let mut say = |text: String| (call.say)(format!("MESSAGE {text}"));
    let place = |line: &Line| coordinates(line.point, rules.height());
    say(format!("REALTIME BEST {}", place(best)));
    say(format!("REALTIME VAL {}", best.score.number()));
    say(format!("REALTIME PV {}", names(&best.moves, rules)));
    let is_lost = |line: &&Line| matches!(line.score, Score::Proven(Proof::Loss { .. }));
    let is_news = |line: &&Line| !said.iter().filter(is_lost).any(|old| old.point == line.point);
    lines
        .iter()
        .filter(is_lost)
        .filter(is_news)
        .for_each(|line| say(format!("REALTIME LOSE {}", place(line))));

    let milliseconds = call.asked.elapsed().as_millis();
    let is_telling = |line: &&Line| line.point == best.point || !is_lost(line);
    let logged = lines.iter().filter(|line| lines.len() <= MOST_LOGGED || is_telling(line));
    for (rank, line) in (1..).zip(logged.take(MOST_LOGGED)) {
        let rank = if lines.len() > 1 { format!("({rank}) ") } else { String::new() };
        let value = match line.score {
            Score::Proven(Proof::Win { plies }) => format!("+M{plies}"),
            Score::Proven(Proof::Loss { plies }) => format!("-M{plies}"),
            score => score.number().to_string(),
        };
        let (Line { depth, nodes, .. }, moves) = (line, names(&line.moves, rules));
        (call.say)(format!(
            "MESSAGE {rank}DEPTH {depth} EV {value} N {nodes} TM {milliseconds} PV {moves}"
        ));
    }
}

/// As the edge of that program's board names the points.
fn names(points: &[Point], rules: Rules) -> String {
    let name = |&point: &Point| {
        let (row, column) = to_top_left(point, rules.height());
        Point::clamped(column, rules.width() - 1 - row)
    };
    list::join(points.iter().map(name)).to_ascii_uppercase()
}
