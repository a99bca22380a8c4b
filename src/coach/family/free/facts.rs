//! Facts about a position under free placement: forks, threats and shapes.

use crate::ai::threat::{Threat, four_points, threat_made, threats_by_line};
use crate::coach::Forbidden;
use crate::coach::facts::{after, live_windows, winning_points, with_turn};
use crate::engine::grid::{DIRECTIONS, Grid};
use crate::engine::{Fouls, Game, Point, Side};

/// Returns the points where a legal stone of `side` would make two new winning points at once,
/// which no one stone can stop.
pub fn forks(game: &Game, side: Side) -> Vec<Point> {
    let mut game = with_turn(game, side);
    let before = winning_points(&game, side);
    let (rules, fours) = (game.rules(), four_points(&game, side));
    let is_fork = |&point: &Point| {
        if game.play(point).is_err() {
            return false;
        }
        let reach = rules.win() as isize;
        let in_line = DIRECTIONS
            .into_iter()
            .flat_map(|to| (1 - reach..reach).filter_map(move |steps| point.step(to, steps)));
        let made = in_line.filter(|&it| game.would_win(it, side) && !before.contains(&it)).count();
        let is_fork = made >= 2 && game.blocks().is_empty();
        game.undo();
        is_fork
    };
    fours.into_iter().filter(is_fork).collect()
}

/// Returns the threat that a stone of `side` on the free `point` would make. A threat does not
/// count if `side` could complete it only by a forbidden move.
pub fn threat_at(game: &Game, point: Point, side: Side) -> Threat {
    let threat = threat_made(game, point, side);
    match game.rules().rule().fouls(side) {
        Fouls::None => threat,
        Fouls::Renju | Fouls::DoubleThree => without_fouls(game, point, side, threat),
    }
}

/// Reduces `threat`, which a stone of `side` on `point` makes if fouls are ignored, to the part
/// that `side` could complete without a forbidden move.
fn without_fouls(game: &Game, point: Point, side: Side, threat: Threat) -> Threat {
    let Some(later) = after(&with_turn(game, side), point) else { return Threat::None };
    let open_fours = |game: &Game| {
        Vec::from_iter(forks(game, side).into_iter().filter(|&it| is_open_four(game, it, side)))
    };
    let is_real = || {
        let earlier = open_fours(game);
        open_fours(&later).iter().any(|four| !earlier.contains(four))
    };
    match threat {
        // At most one of two threes is real, or the move would be forbidden.
        Threat::OpenThree | Threat::DoubleThree if is_real() => Threat::OpenThree,
        Threat::OpenThree | Threat::DoubleThree => Threat::Three,
        Threat::FourThree if !is_real() => Threat::Four,
        _ => threat,
    }
}

/// Returns whether a stone of `side` on `point` would make an unbroken line that wins at either
/// end.
pub fn is_open_four(game: &Game, point: Point, side: Side) -> bool {
    threats_by_line(game, point, side).contains(&Threat::OpenFour)
}

/// Returns the number of directions in which a legal stone of `side` on `point` would make an open
/// two or better. Returns 0 in three in a row.
pub fn open_twos(game: &Game, point: Point, side: Side) -> usize {
    let Some(later) = after(&with_turn(game, side), point).filter(|_| game.rules().win() > 3)
    else {
        return 0;
    };
    let (later, reach) = (with_turn(&later, side), game.rules().win() as isize);
    // The point that would turn the open two into an open three may be forbidden.
    let can_grow = |line: usize| {
        let mut along = (-reach..=reach).filter_map(|steps| point.step(DIRECTIONS[line], steps));
        along.any(|next| {
            later.check(next).is_ok() && threats_by_line(&later, next, side)[line].is_forcing()
        })
    };
    let is_open = |&(line, threat): &(usize, Threat)| {
        threat.is_forcing()
            || (threat == Threat::OpenTwo
                && (!game.rules().rule().restricts(side) || can_grow(line)))
    };
    threats_by_line(game, point, side).into_iter().enumerate().filter(is_open).count()
}

/// Returns the stones of `side` that would form forcing threats with a new stone on `point`. If the
/// new stone makes no forcing threat, returns the stones of its weaker shapes, from open twos up.
pub fn linked_stones(game: &Game, point: Point, side: Side) -> Vec<Point> {
    let threats = threats_by_line(game, point, side);
    let weakest =
        if threats.iter().any(|it| it.is_forcing()) { Threat::OpenThree } else { Threat::OpenTwo };
    let mut stones = Vec::new();
    for (direction, threat) in DIRECTIONS.into_iter().zip(threats).filter(|it| it.1 >= weakest) {
        if threat == Threat::Win {
            // A winning line may be longer than one window.
            stones.extend(game.run(point, direction, side).points().filter(|&it| it != point));
            continue;
        }
        let fullest = live_windows(game, point, direction, side).max_by_key(Vec::len);
        stones.extend(fullest.unwrap_or_default());
    }
    stones.sort();
    stones
}

/// Returns whether `point` is more than two points from every stone or, on an empty board, more
/// than four points from the centre.
pub fn is_far(game: &Game, point: Point) -> bool {
    let nearest = game.occupied().map(|stone| stone.distance(point)).min();
    nearest.map_or(game.rules().centre().distance(point) > 4, |nearest| nearest > 2)
}

/// Returns the first point in `line` where the opponent of the side to move must block a four but
/// is forbidden to.
pub fn trap_along(game: &Game, line: &[Point]) -> Option<Forbidden> {
    let mut position = game.clone();
    line.iter().find_map(|&point| {
        let attacker = position.to_move()?;
        position.play(point).ok()?;
        Forbidden::block(&position).filter(|_| attacker == game.turn())
    })
}

/// Returns whether a move on `point` is legal and leaves the opponent no fork.
pub fn stops_forks(game: &Game, point: Point) -> bool {
    let opponent = game.mover(game.moves().len() + 1);
    after(game, point).is_some_and(|later| forks(&later, opponent).is_empty())
}
