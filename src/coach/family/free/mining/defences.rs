//! Finds defence puzzles: positions in which all but a few moves are proven to lose.

use crate::ai::{Line, Proof, Score, Stop, Thinker};
use crate::coach::Theme;
use crate::coach::facts::{after, threatened_win, winning_points};
use crate::coach::family::free::facts::{stops_forks, threat_at};
use crate::coach::family::free::lines::completed;
use crate::coach::family::miner::Candidate;
use crate::coach::lines::{best, is_loss, node_limits, opponent_threat};
use crate::engine::{Game, Point};

/// The maximum number of moves that may hold in a defence puzzle.
const MAX_HOLDING_MOVES: usize = 3;
/// The node limit of the search for the opponent's threat in each position of a game.
const NODES_TO_NOTICE: u64 = 600;
/// The node limit of each search that picks the best of the remaining defences.
const NODES_TO_RANK: u64 = 15_000;
/// The node limits of the searches that test a defence. The defence holds if every search leaves it
/// a fair chance and finds no win against it.
const NODES_TO_TEST: [u64; 5] = [30_000, 200_000, 1_000_000, 4_000_000, 20_000_000];
/// The range of the defender's winning chance in which the game counts as neither lost nor won.
const FAIR_CHANCES: std::ops::RangeInclusive<f32> = 0.15..=0.97;
/// The maximum number of plies in which every wrong move must lose, so that a person can see why.
const MAX_LOSS_PLIES: u32 = 18;
/// The maximum number of positions tried from one game.
const MAX_POSITIONS: usize = 8;

/// Returns a defence puzzle from `game`, preferring the length of threat that is rarest in `mined`,
/// the puzzles already found for this board.
pub fn find(
    game: &Game,
    mined: &[Candidate],
    is_new: &mut dyn FnMut(&Game) -> bool,
    thinker: &mut Thinker,
    stop: &Stop,
) -> Option<Candidate> {
    let positions = (0..game.moves().len()).map(|index| game.after(index));
    let mut threatened = Vec::from_iter(positions.filter_map(|position| {
        let opponent = position.to_move()?.opponent();
        let threat = threatened_win(&position, opponent, NODES_TO_NOTICE)
            .filter(|threat| threat.len() > 1)?;
        Some((position, threat.len()))
    }));
    let lengths = mined
        .iter()
        .filter(|it| it.theme.is_defence())
        .map(|it| opponent_threat(&it.game, completed).len());
    let lengths = Vec::from_iter(lengths);
    threatened.sort_by_key(|(_, length)| lengths.iter().filter(|&other| other == length).count());
    threatened.into_iter().take(MAX_POSITIONS).filter(|(position, _)| is_new(position)).find_map(
        |(position, _)| {
            let holds = holds(&position, thinker, stop)?;
            Some(Candidate { game: position, solution: holds, theme: Theme::Defend })
        },
    )
}

/// Returns the few moves that hold, if every other move is proven to lose. Returns `None` if the
/// position makes no good puzzle.
fn holds(game: &Game, thinker: &mut Thinker, stop: &Stop) -> Option<Vec<Point>> {
    let side = game.to_move().filter(|&side| winning_points(game, side).is_empty())?;
    let (mut rest, mut holds) = (Vec::from_iter(game.legal_moves()), Vec::new());
    loop {
        let line = thinker
            .analyse_among(game, &rest, 1, &node_limits(NODES_TO_RANK), stop, &mut |_| ())
            .pop()?;
        if let Score::Proven(Proof::Loss { plies }) = line.score {
            let is_fair = plies <= MAX_LOSS_PLIES && rest.len() > holds.len();
            break is_fair.then_some(())?;
        }
        // A four only delays the threat, except in three in a row, where a four is the defence.
        let delays = game.rules().win() > 3 && threat_at(game, line.point, side).has_four();
        if holds.len() == MAX_HOLDING_MOVES
            || delays
            || !FAIR_CHANCES.contains(&line.score.chance())
        {
            return None;
        }
        rest.retain(|&point| point != line.point);
        holds.push(line.point);
    }
    // If every block of an open three holds, there is nothing to choose.
    if holds.is_empty() || (game.rules().win() > 3 && !rest.iter().any(|&it| stops_forks(game, it)))
    {
        return None;
    }
    let is_fair =
        |reply: Line| !is_loss(reply.score) && FAIR_CHANCES.contains(&(1.0 - reply.score.chance()));
    let mut withstands = |point, nodes| {
        after(game, point)
            .and_then(|later| best(thinker, &later, &node_limits(nodes), stop))
            .is_some_and(is_fair)
    };
    let is_sound =
        NODES_TO_TEST.iter().all(|&nodes| holds.iter().all(|&point| withstands(point, nodes)));
    is_sound.then_some(holds)
}
