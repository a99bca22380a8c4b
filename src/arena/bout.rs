//! One game of a match.

use super::{Match, Usage};
use crate::ai::Stop;
use crate::engine::{Game, Move, Side};
use crate::player::{Computer, Fault};
use crate::record::{Ending, Record};

/// A finished game. Entrants are 0 and 1, in the order of the match.
pub struct Played {
    /// From 0. The first entrant is X in the even games.
    pub index: usize,
    pub record: Record,
    pub usage: [Usage; 2],
    /// The entrant that forfeited, and why.
    pub forfeit: Option<(usize, Fault)>,
}

impl Played {
    pub fn winner(&self) -> Option<usize> {
        self.record.winner().map(|side| entrant(self.index, side))
    }
}

fn entrant(game_index: usize, side: Side) -> usize {
    (game_index + side.index()) % 2
}

/// `None` if it was stopped.
pub fn play(
    index: usize,
    mut game: Game,
    contest: &Match,
    computers: [&mut Computer; 2],
    stop: &Stop,
) -> Option<Played> {
    let mut usage = [Usage::default(); 2];
    let (mut forfeit, mut ending) = (None, None);
    while let (Some(side), None) = (game.to_move(), &forfeit) {
        let mover = entrant(index, side);
        let choice = computers[mover].choose_timed(&game, &contest.entrants[mover].limits, stop);
        if stop.is_requested() {
            return None;
        }
        let played = choice.and_then(|(point, took)| {
            usage[mover] += Usage::of_move(took);
            game.apply(Move::Place(point)).map_err(Fault::Illegal)
        });
        if let Err(fault) = played {
            let how =
                if matches!(fault, Fault::Silent(_)) { Ending::Time } else { Ending::Forfeit };
            ending = Some(how(side.opponent()));
            forfeit = Some((mover, fault));
        }
    }
    let names = Side::BOTH.map(|side| contest.names()[entrant(index, side)].clone());
    Some(Played { index, record: Record { names, ending, ..Record::new(game) }, usage, forfeit })
}
