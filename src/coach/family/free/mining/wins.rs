//! Positions with a forced win that is worth finding.

use crate::ai::tactics::{Attack, forced_win};
use crate::ai::threat::Threat;
use crate::ai::{Line, Proof, Score, Stop, Thinker};
use crate::coach::Theme;
use crate::coach::facts::{threatened_win, winning_points};
use crate::coach::family::free::facts::{forks, made, trap_along};
use crate::coach::family::free::lines::completed;
use crate::coach::family::miner::Candidate;
use crate::coach::lines::{best, counted, is_win, wins};
use crate::engine::{Game, Point};

const NODES_TO_PROVE: u64 = 25_000;
const NODES_TO_COMPARE: u64 = 20_000;
/// A quiet move's proof, and the proof that no threat does as well, are harder to come by.
const NODES_WHEN_QUIET: u64 = 150_000;
/// A move with better chances than these may win in a way that is too deep to prove and accept.
const DOUBTFUL: f32 = 0.9;
/// The most moves of a win that is about its last combination, and of one with a quiet start.
const LONGEST_COMBINATION: usize = 6;
const LONGEST_QUIET: usize = 8;

/// Whether a solution shows the theme's idea.
pub fn teaches(theme: Theme, game: &Game, solution: &[Point]) -> bool {
    let (threats, win) = (threats_along(game, solution), game.rules().win());
    let is_short = threats.len() <= LONGEST_COMBINATION;
    // With an open three on the board there is nothing to find.
    let is_given = win > 3 && game.to_move().is_some_and(|side| !forks(game, side).is_empty());
    let is_all_fours = threats.iter().all(|threat| threat.has_four());
    match (theme, &threats[..]) {
        (Theme::Trap, _) => trap_along(game, solution).is_some(),
        (Theme::Fork, [.., Threat::DoubleFour, _]) => is_short && (threats.len() == 2 || !is_given),
        (Theme::FourThree, [.., Threat::FourThree, _, _]) => is_short && win == 5,
        (Theme::DoubleThree, [.., Threat::DoubleThree, _, _]) => is_short && win == 5,
        (Theme::Fours, [_, _, _, ..]) => is_all_fours,
        (Theme::Threats, [_, _, _, ..]) => !is_all_fours || win != 5,
        (Theme::Quiet, [first, ..]) => !first.is_forcing() && threats.len() <= LONGEST_QUIET,
        _ => false,
    }
}

/// What each move of the first mover in a line of play makes.
fn threats_along(game: &Game, line: &[Point]) -> Vec<Threat> {
    let mut position = game.clone();
    let mut each = |&point: &Point| {
        let threat = made(&position, point, position.to_move()?);
        position.play(point).ok().map(|_| threat)
    };
    line.iter().map_while(&mut each).step_by(2).collect()
}

/// A puzzle of a wanted theme among the winner's last positions, of the kind that `peers` have least of.
pub fn find(
    game: &Game,
    wanted: &[Theme],
    peers: &[Candidate],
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
        // A block that has to be made is no puzzle.
        let is_free =
            game.rules().win() == 3 || winning_points(&position, game.mover(index + 1)).is_empty();
        let mut themes = wanted.iter().copied().filter(|&theme| is_last == (theme == Theme::Quiet));
        let theme = themes.find(|&theme| is_free && teaches(theme, &position, &solution));
        candidates.extend(theme.map(|theme| Candidate { game: position, solution, theme }));
        if is_last {
            break;
        }
    }
    candidates.sort_by_key(|Candidate { solution, theme, .. }| {
        peers.iter().filter(|it| it.theme == *theme && it.solution.len() == solution.len()).count()
    });
    candidates.into_iter().take(2).find(|Candidate { game, solution, theme }| {
        let nodes = if *theme == Theme::Quiet { NODES_WHEN_QUIET } else { NODES_TO_COMPARE };
        wins(game, solution) && is_new(game) && is_sharp(game, solution, nodes, thinker, stop)
    })
}

/// Double fours are rare, so they are looked for at every turn of either side.
fn forks_in(game: &Game) -> Vec<Candidate> {
    let fork = |index| {
        let position = game.after(index);
        let solution = forced_win(&position, Attack::Fours, NODES_TO_PROVE / 50)?;
        let is_free = winning_points(&position, game.mover(index + 1)).is_empty();
        (is_free && teaches(Theme::Fork, &position, &solution)).then_some(Candidate {
            game: position,
            solution,
            theme: Theme::Fork,
        })
    };
    (0..game.moves().len()).filter_map(fork).collect()
}

fn quiet_win(game: &Game, thinker: &mut Thinker, stop: &Stop) -> Option<Vec<Point>> {
    let line = best(thinker, game, &counted(NODES_WHEN_QUIET / 3), stop)?;
    let is_fair = is_win(line.score) && !threats_along(game, &[line.point])[0].is_forcing();
    let needs_it = || forced_win(game, Attack::Threats, NODES_WHEN_QUIET).is_none();
    (is_fair && needs_it()).then(|| completed(thinker, game, &line.into(), stop))
}

/// Whether at most two moves win, none sooner than the solution, and the rest clearly do not.
fn is_sharp(
    game: &Game,
    solution: &[Point],
    nodes: u64,
    thinker: &mut Thinker,
    stop: &Stop,
) -> bool {
    let lines = thinker.analyse(game, 3, &counted(nodes), stop, &mut |_| ());
    let is_clear = |line: &Line| match line.score {
        Score::Proven(Proof::Win { plies }) => plies as usize >= solution.len(),
        score => score.chance() < DOUBTFUL || line.point == solution[0],
    };
    lines.iter().all(is_clear) && lines.last().is_some_and(|line| line.score.chance() < DOUBTFUL)
}
