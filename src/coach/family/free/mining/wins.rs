//! Finds attack puzzles: positions with a forced win that is worth finding.

use crate::ai::tactics::{Attack, forced_win};
use crate::ai::threat::Threat;
use crate::ai::{Line, Proof, Score, Stop, Thinker};
use crate::coach::Theme;
use crate::coach::facts::{threatened_win, winning_points};
use crate::coach::family::free::facts::{forks, threat_at, trap_along};
use crate::coach::family::free::lines::completed;
use crate::coach::family::miner::Candidate;
use crate::coach::lines::{best, is_win, node_limits, wins};
use crate::engine::{Game, Point, Rule, Rules};

/// The node limit of the threat search for a solution.
const NODES_TO_PROVE: u64 = 25_000;
/// The node limit of the search that compares the solution with the other moves.
const NODES_TO_COMPARE: u64 = 20_000;
/// The node limit when the first move is quiet. It is harder to prove such a win, and to prove that
/// no forcing move also wins.
const NODES_WHEN_QUIET: u64 = 150_000;
/// Another move with at least this winning chance may also win, but too deeply for the win to be
/// proven and so accepted as an answer.
const DOUBTFUL_CHANCE: f32 = 0.9;
/// The maximum number of the winner's moves in a puzzle whose theme is its final combination.
const MAX_COMBINATION_MOVES: usize = 6;
/// The maximum number of the winner's moves in a puzzle that starts with a quiet move.
const MAX_QUIET_MOVES: usize = 8;
/// At most one in this many puzzles of a board may be [ordinary](is_ordinary).
const ORDINARY_INTERVAL: usize = 4;

/// Returns whether `solution`, a winning line from `game`, shows the idea of `theme`.
pub fn teaches(theme: Theme, game: &Game, solution: &[Point]) -> bool {
    let (threats, win) = (threats_along(game, solution), game.rules().win());
    let is_short = threats.len() <= MAX_COMBINATION_MOVES;
    // If the side to move can already fork, the solution is obvious.
    let is_obvious = win > 3 && game.to_move().is_some_and(|side| !forks(game, side).is_empty());
    let is_all_fours = threats.iter().all(|threat| threat.has_four());
    match (theme, &threats[..]) {
        (Theme::Trap, _) => trap_along(game, solution).is_some(),
        (Theme::Fork, [.., Threat::DoubleFour, _]) => {
            is_short && (threats.len() == 2 || !is_obvious)
        }
        (Theme::FourThree, [.., Threat::FourThree, _, _]) => is_short && win == 5,
        (Theme::DoubleThree, [.., Threat::DoubleThree, _, _]) => is_short && win == 5,
        (Theme::Fours, [_, _, _, ..]) => is_all_fours,
        (Theme::Threats, [_, _, _, ..]) => !is_all_fours || win != 5,
        (Theme::Quiet, [first, ..]) => !first.is_forcing() && threats.len() <= MAX_QUIET_MOVES,
        _ => false,
    }
}

/// Returns the threat made by each of the first mover's moves in `line`.
fn threats_along(game: &Game, line: &[Point]) -> Vec<Threat> {
    let mut position = game.clone();
    let mut each = |&point: &Point| {
        let threat = threat_at(&position, point, position.to_move()?);
        position.play(point).ok().map(|_| threat)
    };
    line.iter().map_while(&mut each).step_by(2).collect()
}

/// Returns a puzzle of a wanted theme from the winner's last positions in `game`, preferring the
/// theme and length that are rarest in `mined`, the puzzles already found for this board.
pub fn find(
    game: &Game,
    wanted: &[Theme],
    mined: &[Candidate],
    is_new: &mut dyn FnMut(&Game) -> bool,
    thinker: &mut Thinker,
    stop: &Stop,
) -> Option<Candidate> {
    let mut candidates = if wanted.contains(&Theme::Fork) { forks_in(game) } else { Vec::new() };
    let winner = game.outcome().winner().filter(|_| wanted.iter().any(|&it| it != Theme::Fork));
    for index in (0..game.moves().len()).rev().filter(|&index| Some(game.mover(index)) == winner) {
        let position = game.after(index);
        let by_threats = threatened_win(&position, game.mover(index), NODES_TO_PROVE);
        let is_last = by_threats.is_none();
        let quiet =
            || wanted.contains(&Theme::Quiet).then(|| quiet_win(&position, thinker, stop))?;
        let Some(solution) = by_threats.or_else(quiet) else { break };
        // A position in which the side to move must block a four makes no puzzle.
        let is_unforced =
            game.rules().win() == 3 || winning_points(&position, game.mover(index + 1)).is_empty();
        let mut themes = wanted.iter().copied().filter(|&theme| is_last == (theme == Theme::Quiet));
        let theme = themes.find(|&theme| is_unforced && teaches(theme, &position, &solution));
        candidates.extend(theme.map(|theme| Candidate { game: position, solution, theme }));
        if is_last {
            break;
        }
    }
    candidates.sort_by_key(|Candidate { solution, theme, .. }| {
        mined.iter().filter(|it| it.theme == *theme && it.solution.len() == solution.len()).count()
    });
    let takes_any = mined.len().is_multiple_of(ORDINARY_INTERVAL);
    let is_wanted = |it: &Candidate| takes_any || !is_ordinary(&it.game, &it.solution);
    candidates.into_iter().filter(is_wanted).take(2).find(|Candidate { game, solution, theme }| {
        let nodes = if *theme == Theme::Quiet { NODES_WHEN_QUIET } else { NODES_TO_COMPARE };
        wins(game, solution)
            && is_new(game)
            && has_clear_solution(game, solution, nodes, thinker, stop)
    })
}

/// Returns whether lines can be blocked in `game`, and yet the win takes just as long as it would
/// if a blocked line won. Such a puzzle teaches nothing about its rule.
fn is_ordinary(game: &Game, solution: &[Point]) -> bool {
    let (rules, side) = (game.rules(), game.turn());
    let plain_win = || {
        let rule = if rules.rule().overline_wins(side) { Rule::Freestyle } else { Rule::Exact };
        let plain = Rules::new(rules.width(), rules.height(), rules.win(), rule).ok()?;
        let stones = Vec::from_iter(game.occupied().filter_map(|at| Some((at, game.stone(at)?))));
        threatened_win(&Game::with_setup(plain, &stones, side).ok()?, side, NODES_TO_PROVE)
    };
    !rules.rule().blocked_line_wins(side)
        && plain_win().is_some_and(|line| line.len() == solution.len())
}

/// Returns the game's wins by a double four. These are rare, so every turn of both sides is tried.
fn forks_in(game: &Game) -> Vec<Candidate> {
    let fork = |index| {
        let position = game.after(index);
        let solution = forced_win(&position, Attack::Fours, NODES_TO_PROVE / 50)?;
        let is_unforced = winning_points(&position, game.mover(index + 1)).is_empty();
        (is_unforced && teaches(Theme::Fork, &position, &solution)).then_some(Candidate {
            game: position,
            solution,
            theme: Theme::Fork,
        })
    };
    (0..game.moves().len()).filter_map(fork).collect()
}

/// Returns a winning line that starts with a quiet move, if no win by threats is found.
fn quiet_win(game: &Game, thinker: &mut Thinker, stop: &Stop) -> Option<Vec<Point>> {
    let line = best(thinker, game, &node_limits(NODES_WHEN_QUIET / 3), stop)?;
    let is_fair = is_win(line.score) && !threats_along(game, &[line.point])[0].is_forcing();
    let needs_it = || forced_win(game, Attack::Threats, NODES_WHEN_QUIET).is_none();
    (is_fair && needs_it()).then(|| completed(thinker, game, &line.into(), stop))
}

/// Returns whether at most two moves win, no move wins sooner than the solution, and all the other
/// moves clearly fail to win.
fn has_clear_solution(
    game: &Game,
    solution: &[Point],
    nodes: u64,
    thinker: &mut Thinker,
    stop: &Stop,
) -> bool {
    let lines = thinker.likely_best(game, 3, &node_limits(nodes), stop);
    let is_clear = |line: &Line| match line.score {
        Score::Proven(Proof::Win { plies }) => plies as usize >= solution.len(),
        score => score.chance() < DOUBTFUL_CHANCE || line.point == solution[0],
    };
    lines.iter().all(is_clear)
        && lines.last().is_some_and(|line| line.score.chance() < DOUBTFUL_CHANCE)
}
