//! Measures how hard a slip was to see, by letting the levels of the ladder play its position.

use crate::ai::{Level, Line, Stop, Thinker, nodes_in_a_second};
use crate::coach::facts::after;
use crate::coach::family;
use crate::coach::lines::{is_loss, is_win, node_limits};
use crate::coach::slip::Slip;
use crate::engine::{Game, Point, Rules};

/// The levels up to this one choose partly by chance, so each of them tries several times.
const LAST_ERRATIC_LEVEL: u8 = 11;
/// The number of tries of such a level. The level finds a move if most of its tries do.
const TRIES: usize = 9;
/// The number of the opponent's moves that a level must find in an unproven punishment.
const UNPROVEN_MOVES: usize = 2;

/// Returns the highest level that is tried. The levels above it would slow a review down.
pub fn highest_level(rules: Rules) -> u8 {
    if family::of(rules).proves_by_solving() { 13 } else { 15 }
}

/// Returns the lowest level that finds the better move, or the play that punishes the slip. Returns
/// `None` if no level up to [`highest_level`] does.
pub fn lowest_level(slip: &Slip, stop: &Stop) -> Option<u8> {
    let (game, family) = (slip.game, family::of(slip.game.rules()));
    let mut thinker = Thinker::new(0);
    let blocks = |point| {
        after(game, point).is_some_and(|instead| family.neglect(game, &instead, None).is_none())
    };
    (1..=highest_level(game.rules())).find(|&level| {
        let mut player = Player { thinker: &mut thinker, level, stop };
        let finds_better_move = if is_win(slip.better.score) {
            player.finds_line(game, &slip.better.moves, usize::MAX)
        } else if slip.neglect.is_some() {
            player.usually(game, |line| blocks(line.point))
        } else {
            player.usually(game, |line| line.point == slip.better_point())
        };
        let moves = if is_loss(slip.score) { usize::MAX } else { UNPROVEN_MOVES };
        let is_punished = is_loss(slip.score) || !is_win(slip.better.score);
        finds_better_move || (is_punished && player.finds_line(slip.later, slip.punishment, moves))
    })
}

/// One level of the ladder, which is shown positions.
struct Player<'a> {
    thinker: &'a mut Thinker,
    level: u8,
    stop: &'a Stop,
}

impl Player<'_> {
    /// Returns whether the level's move in `game` is right in most of its tries.
    fn usually(&mut self, game: &Game, mut is_right: impl FnMut(&Line) -> bool) -> bool {
        let tries = if self.level <= LAST_ERRATIC_LEVEL { TRIES } else { 1 };
        let (level, limits) = (Level::numbered(self.level), node_limits(nodes_in_a_second(game)));
        let (mut right, mut wrong) = (0, 0);
        while right.max(wrong) <= tries / 2 {
            match self.thinker.choose(game, level, &limits, self.stop) {
                Some(line) if is_right(&line) => right += 1,
                _ => wrong += 1,
            }
        }
        right > wrong
    }

    /// Returns whether the level finds the first `moves` of its own moves in `line`, or else proves
    /// a win of its own on the way. A lucky first move is therefore not enough.
    fn finds_line(&mut self, game: &Game, line: &[Point], moves: usize) -> bool {
        let (mut position, family) = (game.clone(), family::of(game.rules()));
        for pair in line.chunks(2).take(moves) {
            let (forks, mut has_proof) = (family.forks(&position, position.turn()), false);
            let is_fork = |point| forks.iter().any(|fork| fork.0 == point);
            let finds = self.usually(&position, |found| {
                has_proof |= is_win(found.score);
                // One fork is as good as another, such as the other end of an open three.
                is_win(found.score)
                    || found.point == pair[0]
                    || (is_fork(pair[0]) && is_fork(found.point))
            });
            if !finds || has_proof {
                return finds;
            }
            pair.iter().for_each(|&point| _ = position.play(point));
        }
        !line.is_empty()
    }
}
