//! Positions in which all but a few moves are proven to lose.

use crate::ai::{Line, Proof, Score, Stop, Thinker};
use crate::coach::Theme;
use crate::coach::facts::{after, threatened_win, winning_points};
use crate::coach::family::free::facts::{made, stops_forks};
use crate::coach::family::free::lines::completed;
use crate::coach::family::miner::Candidate;
use crate::coach::lines::{best, counted, is_loss, opponent_threat};
use crate::engine::{Game, Point};

const MOST_HOLDS: usize = 3;
const NODES_TO_NOTICE: u64 = 600;
const NODES_TO_SIFT: u64 = 15_000;
/// A move holds if searches of these sizes find no win against it, and leave it fair chances.
const NODES_TO_TEST: [u64; 5] = [30_000, 200_000, 1_000_000, 4_000_000, 20_000_000];
const FAIR_CHANCES: std::ops::RangeInclusive<f32> = 0.15..=0.97;
/// The most stubborn wrong move loses within so many plies, so that a person can follow why.
const LONGEST_LOSS: u32 = 18;
/// The most positions of one game to try.
const TRIES: usize = 8;

/// A defence from the game, with a threat of the length that `peers` have least of.
pub fn find(
    game: &Game,
    peers: &[Candidate],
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
    let lengths = peers
        .iter()
        .filter(|it| it.theme.is_defence())
        .map(|it| opponent_threat(&it.game, completed).len());
    let lengths = Vec::from_iter(lengths);
    threatened.sort_by_key(|(_, length)| lengths.iter().filter(|&other| other == length).count());
    threatened.into_iter().take(TRIES).filter(|(position, _)| is_new(position)).find_map(
        |(position, _)| {
            let holds = holds(&position, thinker, stop)?;
            Some(Candidate { game: position, solution: holds, theme: Theme::Defend })
        },
    )
}

/// The few moves that hold, if the best of all the others is proven to lose.
fn holds(game: &Game, thinker: &mut Thinker, stop: &Stop) -> Option<Vec<Point>> {
    let side = game.to_move().filter(|&side| winning_points(game, side).is_empty())?;
    let (mut rest, mut holds) = (Vec::from_iter(game.legal_moves()), Vec::new());
    loop {
        let line = thinker
            .analyse_among(game, &rest, 1, &counted(NODES_TO_SIFT), stop, &mut |_| ())
            .pop()?;
        if let Score::Proven(Proof::Loss { plies }) = line.score {
            let is_fair = plies <= LONGEST_LOSS && rest.len() > holds.len();
            break is_fair.then_some(())?;
        }
        // A four only puts the question off, except in tic-tac-toe, where that is the defence.
        let delays = game.rules().win() > 3 && made(game, line.point, side).has_four();
        if holds.len() == MOST_HOLDS || delays || !FAIR_CHANCES.contains(&line.score.chance()) {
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
            .and_then(|later| best(thinker, &later, &counted(nodes), stop))
            .is_some_and(is_fair)
    };
    let is_sound =
        NODES_TO_TEST.iter().all(|&nodes| holds.iter().all(|&point| withstands(point, nodes)));
    is_sound.then_some(holds)
}
