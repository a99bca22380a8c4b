//! Finding puzzles in games that our own levels play.

use std::collections::HashSet;

use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

pub use super::collection::table;
use super::{Puzzle, Theme, identity};
use crate::ai::tactics::{Attack, Threat, forced_win};
use crate::ai::{Level, Line, Proof, Score, Stop, Thinker};
use crate::coach::facts::{made, winning_points};
use crate::coach::lines::{counted, wins};
use crate::engine::{Game, IllegalMove, Point, Rule, Rules, Side};

/// A kind of game to mine.
struct PuzzleSource {
    side: usize,
    win: usize,
    rule: Rule,
    level: Level,
    /// The only theme to keep, for one that would otherwise be too rare.
    theme: Option<Theme>,
    /// Its part of every 100 puzzles.
    percent: usize,
}

const GOMOKU: PuzzleSource = PuzzleSource {
    side: 15,
    win: 5,
    rule: Rule::Freestyle,
    level: Level::Hard,
    theme: None,
    percent: 40,
};
const SOURCES: [PuzzleSource; 8] = [
    PuzzleSource { side: 3, win: 3, level: Level::Easy, percent: 4, ..GOMOKU },
    PuzzleSource { side: 6, win: 4, level: Level::Medium, percent: 9, ..GOMOKU },
    PuzzleSource { side: 9, level: Level::Medium, percent: 10, ..GOMOKU },
    PuzzleSource { rule: Rule::Exact, percent: 6, ..GOMOKU },
    GOMOKU,
    PuzzleSource { theme: Some(Theme::Fours), percent: 5, ..GOMOKU },
    PuzzleSource { rule: Rule::Renju, percent: 23, ..GOMOKU },
    PuzzleSource { rule: Rule::Renju, theme: Some(Theme::Trap), percent: 3, ..GOMOKU },
];
/// A source that has given no more after so many games for each puzzle asked of it is exhausted.
const GAMES_A_PUZZLE: usize = 30;
const LONGEST_GAME: usize = 70;
const RANDOM_STONES: usize = 3;
const NODES_A_MOVE: u64 = 600;
const NODES_TO_PROVE: u64 = 25_000;
const NODES_TO_COMPARE: u64 = 20_000;
/// A move with better chances than these may win in a way that is too deep to prove and accept.
const DOUBTFUL: f32 = 0.9;

/// About `count` puzzles, easiest first. `progress` gets how many there are so far.
pub fn mine(count: usize, seed: u64, stop: &Stop, progress: &mut dyn FnMut(usize)) -> Vec<Puzzle> {
    let mut rng = StdRng::seed_from_u64(seed);
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    for source in &SOURCES {
        let Ok(rules) = Rules::new(source.side, source.side, source.win, source.rule) else {
            continue;
        };
        let (first, quota) = (found.len(), (count * source.percent + 50) / 100);
        for _ in 0..GAMES_A_PUZZLE * quota {
            if found.len() == first + quota || stop.is_requested() {
                break;
            }
            let mut thinker = Thinker::new(rng.random());
            let game = play(rules, source.level, &mut thinker, &mut rng, stop);
            let mut chances = chances(&game, source.theme);
            // Short wins abound, so the kind that the source has least of goes first.
            let peers = |theme, length| {
                let is_peer = |it: &&Puzzle| it.theme == theme && it.solution.len() == length;
                found[first..].iter().filter(is_peer).count()
            };
            chances.retain(|(game, ..)| !seen.contains(&identity(game)));
            chances.sort_by_key(|(_, solution, theme)| peers(*theme, solution.len()));
            let mut tries = chances.into_iter().take(2);
            if let Some((game, solution, theme)) =
                tries.find(|(game, solution, _)| is_sharp(game, solution, &mut thinker, stop))
            {
                seen.insert(identity(&game));
                found.push(Puzzle::new(game, solution, theme));
                progress(found.len());
            }
        }
    }
    found.sort_by(|a, b| (a.rating, &a.id).cmp(&(b.rating, &b.id)));
    found
}

fn play(rules: Rules, level: Level, thinker: &mut Thinker, rng: &mut StdRng, stop: &Stop) -> Game {
    let centre = rules.centre();
    let is_central = |it: &Point| {
        it.column().abs_diff(centre.column()).max(it.row().abs_diff(centre.row())) <= 2
    };
    let mut game = Game::new(rules);
    for played in 0..LONGEST_GAME {
        let point = match played {
            ..RANDOM_STONES => game.legal_moves().filter(is_central).choose(rng),
            _ => thinker.choose(&game, level, &counted(NODES_A_MOVE), stop).map(|line| line.point),
        };
        if point.is_none_or(|point| game.play(point).is_err()) {
            break;
        }
    }
    game
}

/// The winner's positions at the end of a game from which it had a forced win, with the solutions.
fn chances(game: &Game, wanted: Option<Theme>) -> Vec<(Game, Vec<Point>, Theme)> {
    let Some(winner) = game.outcome().winner() else { return Vec::new() };
    let attacks = match wanted {
        Some(Theme::Trap) if winner == Side::X => return Vec::new(),
        Some(Theme::Fours) => &[Attack::Fours][..],
        _ => &[Attack::Threats, Attack::Fours],
    };
    let turns = (0..game.moves().len()).rev().filter(|&index| game.mover(index) == winner);
    let won = turns.map(|index| game.after(index)).map_while(|position| {
        let solution =
            attacks.iter().find_map(|&attack| forced_win(&position, attack, NODES_TO_PROVE))?;
        Some((position, solution))
    });
    // A win at once is no puzzle, and neither is a block that has to be made.
    won.filter(|(position, solution)| {
        solution.len() > 1
            && wins(position, solution)
            && (game.rules().win() == 3 || winning_points(position, winner.opponent()).is_empty())
    })
    .map(|(position, solution)| {
        let theme = theme(&position, &solution);
        (position, solution, theme)
    })
    .filter(|&(.., theme)| wanted.is_none_or(|wanted| wanted == theme))
    .collect()
}

/// Whether at most two moves win, none sooner than the solution, and the rest clearly do not.
fn is_sharp(game: &Game, solution: &[Point], thinker: &mut Thinker, stop: &Stop) -> bool {
    let lines = thinker.analyse(game, 3, &counted(NODES_TO_COMPARE), stop, &mut |_| ());
    let is_clear = |line: &Line| match line.score {
        Score::Proven(Proof::Win { plies }) => plies as usize >= solution.len(),
        score => score.chance() < DOUBTFUL || line.point == solution[0],
    };
    lines.iter().all(is_clear) && lines.last().is_some_and(|line| line.score.chance() < DOUBTFUL)
}

fn theme(game: &Game, solution: &[Point]) -> Theme {
    let mut position = game.clone();
    let (mut threats, mut is_trap) = (Vec::new(), false);
    for (index, &point) in solution.iter().enumerate() {
        let Some(side) = position.to_move() else { break };
        if index % 2 == 0 {
            threats.push(made(&position, point, side));
        } else if let [block] = winning_points(&position, side.opponent())[..] {
            is_trap |= matches!(position.check(block), Err(IllegalMove::Forbidden(..)));
        }
        let _ = position.play(point);
    }
    let is_four = |threat: &Threat| *threat >= Threat::Four && *threat != Threat::DoubleThree;
    match threats[..] {
        _ if is_trap => Theme::Trap,
        [_, _] => Theme::Fork,
        _ if game.rules().win() != 5 => Theme::Threats,
        [Threat::FourThree, _, _] => Theme::FourThree,
        [Threat::DoubleThree, _, _] => Theme::DoubleThree,
        _ if threats.iter().all(is_four) => Theme::Fours,
        _ => Theme::Threats,
    }
}
