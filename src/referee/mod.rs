//! The referee of a game between two participants: whose turn it is, the clocks, and the result.
//!
//! The referee does no input or output and reads no clock. People, levels and outside engines all
//! send it [`Act`]s, and the caller says how much time has passed.

mod act;
mod caveats;
mod history;
pub mod open_lines;
mod opening_line;
#[cfg(test)]
mod opening_tests;
pub mod player;
mod recording;
mod ruling;
mod series;
#[cfg(test)]
mod tests;
mod void_line;

pub use act::{Act, Decision, Refusal, Seat};
pub use caveats::Caveats;
pub use recording::auto_level;
pub use series::Series;
pub use void_line::VoidLine;

use std::mem::discriminant;

use crate::ai::Level;
use crate::engine::clock::{Clock, TimeControl};
use crate::engine::opening::{Opening, Start};
use crate::engine::tree::Tree;
use crate::engine::{Game, Move, Point, Rules, Side};
use crate::record::{Ending, Finish};
use crate::referee::player::Player;
use opening_line::OpeningLine;

/// The number of stones that must be on the board before a pass, in a game with an opening rule.
const STONES_BEFORE_A_PASS: usize = 6;

/// One refereed game: the moves, the players, the opening, the clocks and the result.
///
/// A *step* is one action of the opening rule or, after the opening, one move.
#[derive(Clone, Debug)]
pub struct Contest {
    /// The moves, without variations. The moves after the tree's cursor have been taken back.
    tree: Tree,
    /// The players, indexed by seat.
    players: [Player; 2],
    /// The seat that holds X at the start. It keeps X unless the colours are swapped in the
    /// opening.
    opener: Seat,
    /// The opening rule or the named opening that the game starts with, if any.
    start: Option<Start>,
    /// The opening's actions with their undo history, if the game has an opening rule.
    opening: Option<OpeningLine>,
    /// The clocks, indexed by seat. `None` in an untimed game.
    clocks: Option<[Clock; 2]>,
    /// Whether the participant to move has offered a draw that is not yet answered.
    is_draw_offered: bool,
    /// How the game ended, if it ended other than on the board: by resignation, for example.
    ending: Option<Ending>,
    pub caveats: Caveats,
    /// The level at which the `auto` player plays this game, once that level has been chosen.
    pub auto_level: Option<Level>,
    /// The number of initial moves that an opening dictated.
    pub imposed: usize,
    /// The date for the game's record. Empty until the game is first saved.
    pub date: String,
}

impl Contest {
    /// Starts a refereed game from the position `game`. `players` are X and O.
    pub fn new(game: &Game, players: [Player; 2], control: Option<TimeControl>) -> Contest {
        let is_given = !game.moves().is_empty() || !game.setup().is_empty();
        Contest {
            tree: Tree::of(game),
            players,
            opener: Seat::First,
            start: None,
            opening: None,
            clocks: control.map(|control| [Clock { control, left: control.main }; 2]),
            is_draw_offered: false,
            ending: None,
            caveats: Caveats { is_partial: is_given, ..Caveats::default() },
            auto_level: None,
            imposed: 0,
            date: String::new(),
        }
    }

    /// Starts a contest on an empty board. `start` is ignored if it does not suit the board. The
    /// first player is the opener and holds X.
    pub fn starting(
        rules: Rules,
        start: Option<Start>,
        players: [Player; 2],
        control: Option<TimeControl>,
    ) -> Contest {
        let start = start.filter(|start| start.suits(rules));
        let mut contest = Contest { start, ..Contest::new(&Game::new(rules), players, control) };
        match start {
            Some(Start::Rule(rule)) => {
                let opening = Opening::new(rule, rules);
                contest.opening = opening.map(|it| OpeningLine::new(it, std::iter::empty()));
            }
            Some(Start::Named(named)) => {
                let moves = named.moves().map(Move::Place).into_iter();
                moves.for_each(|turn| contest.tree.play(turn).unwrap_or_default());
            }
            None => {}
        }
        contest
    }

    /// Starts an untimed retry from the current step of `opening`. The first player of `lineup` is
    /// the opener.
    pub fn from_opening(opening: Opening, lineup: [Player; 2]) -> Contest {
        let (start, given) =
            (Some(Start::Rule(opening.rule())), Contest::new(opening.game(), lineup, None));
        let caveats = Caveats { is_retry: given.caveats.is_partial, ..given.caveats };
        let opening = Some(OpeningLine::new(opening, std::iter::empty()));
        Contest { start, opening, caveats, ..given }
    }

    pub fn start(&self) -> Option<Start> {
        self.start
    }

    /// Returns the opening, finished or not, if the game has an opening rule.
    pub fn opening(&self) -> Option<&Opening> {
        self.opening.as_ref().map(|line| &line.now)
    }

    /// Returns the opening while it still needs a step and the game is not over.
    pub fn opening_under_way(&self) -> Option<&Opening> {
        self.opening().filter(|opening| opening.current_step().is_some() && self.finish().is_none())
    }

    /// Returns the fifth moves that have been offered in the opening and await a choice.
    pub fn offers(&self) -> &[Point] {
        self.opening_under_way().map_or(&[], Opening::offers)
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn game(&self) -> &Game {
        self.tree.game()
    }

    /// Returns the result of the game, or `None` while play continues.
    pub fn finish(&self) -> Option<Finish> {
        Finish::of(self.game(), self.ending)
    }

    /// Returns whether the game has any move, opening action, setup stone or result that a new game
    /// would replace.
    pub fn has_begun(&self) -> bool {
        !self.actors().is_empty() || !self.game().setup().is_empty() || self.finish().is_some()
    }

    /// Returns the seat that holds `side` now.
    pub fn seat(&self, side: Side) -> Seat {
        if side == self.side(self.opener) { self.opener } else { self.opener.other() }
    }

    /// Returns the colour that `seat` holds now.
    pub fn side(&self, seat: Seat) -> Side {
        let opener_side = self.opening().map_or(Side::X, Opening::opener);
        if seat == self.opener { opener_side } else { opener_side.opponent() }
    }

    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    /// Returns the player in `seat`, with `auto` replaced by its level if that has been chosen.
    pub fn resolved_player(&self, seat: Seat) -> Player {
        self.player(seat).clone().with_auto_at(self.auto_level)
    }

    /// Returns the person's seat and the opposing level, if one person plays against a level.
    pub fn person_and_level(&self) -> Option<(Seat, Level)> {
        let person = self.person()?;
        let Player::Level(level) = self.resolved_player(person.other()) else { return None };
        Some((person, level))
    }

    /// Returns the players who hold X and O now.
    pub fn players(&self) -> [Player; 2] {
        Side::BOTH.map(|side| self.player(self.seat(side)).clone())
    }

    /// Returns the level chosen for `auto`, if one of the players is `auto`.
    pub fn auto_in_play(&self) -> Option<Level> {
        self.auto_level.filter(|_| self.players.contains(&Player::Auto))
    }

    /// Returns the players who held X and O at the start: the opener first.
    pub fn lineup(&self) -> [Player; 2] {
        self.as_lineup(self.players())
    }

    /// Reorders two players, given as the current holders of X and O, so that the opener is first.
    pub fn as_lineup(&self, [x, o]: [Player; 2]) -> [Player; 2] {
        if self.side(self.opener) == Side::X { [x, o] } else { [o, x] }
    }

    /// Returns the seat of the only person at this keyboard, who plays a computer or a network
    /// friend. Returns `None` if both players or neither are at this keyboard.
    pub fn person(&self) -> Option<Seat> {
        let is_human = |&seat: &Seat| self.player(seat).is_human();
        Seat::BOTH.into_iter().find(is_human).filter(|seat| !is_human(&seat.other()))
    }

    pub fn time_control(&self) -> Option<TimeControl> {
        self.clocks.map(|clocks| clocks[0].control)
    }

    /// Returns a seat's clock as it stood at the last act, or `None` in an untimed game.
    pub fn clock(&self, seat: Seat) -> Option<Clock> {
        self.clocks.map(|clocks| clocks[seat.index()])
    }

    /// Returns the seat whose turn it is and whose clock runs, even while its draw offer awaits an
    /// answer. Returns `None` once the game is over.
    pub fn on_move(&self) -> Option<Seat> {
        let due = self.opening().and_then(Opening::current_step).map(|(side, _)| side);
        due.or(self.game().to_move()).filter(|_| self.finish().is_none()).map(|it| self.seat(it))
    }

    /// Returns the current colour of the seat whose turn it is. During an opening, the next stone
    /// may be of the other colour.
    pub fn acting_side(&self) -> Option<Side> {
        self.on_move().map(|seat| self.side(seat))
    }

    /// Returns the seat that must act next and what it must decide, or `None` once the game is
    /// over.
    pub fn awaiting(&self) -> Option<(Seat, Decision)> {
        self.on_move().map(|seat| match self.opening().and_then(Opening::task) {
            Some(task) => (seat, Decision::Opening(task)),
            None if self.is_draw_offered => (seat.other(), Decision::Answer),
            None => (seat, Decision::Move),
        })
    }

    /// Returns whether play continues although neither side can still complete a line.
    pub fn is_dead(&self) -> bool {
        self.finish().is_none() && open_lines::is_dead(self.game())
    }

    /// Returns whether the participant whose turn it is may pass now.
    pub fn allows_a_pass(&self) -> bool {
        self.game().rules().rule().description().allows_passing
            && matches!(self.awaiting(), Some((_, Decision::Move)))
            && !self.is_too_early_to_pass()
    }

    /// Returns whether the opening rule still forbids a pass, which it does until the sixth stone.
    pub fn is_too_early_to_pass(&self) -> bool {
        self.opening().is_some() && self.game().occupied().count() < STONES_BEFORE_A_PASS
    }

    /// Returns whether a pass is allowed and would draw the game, as the second pass in a row.
    pub fn pass_would_draw(&self) -> bool {
        self.allows_a_pass() && self.game().moves().last() == Some(&Move::Pass)
    }

    /// Replaces the players with `lineup`, the opener first. Replacing a player after play has
    /// begun sets [`Caveats::is_partial`] (the players did not play the whole game), unless a
    /// person only changes their name.
    pub fn set_players(&mut self, lineup: [Player; 2]) {
        for (seat, new) in [self.opener, self.opener.other()].into_iter().zip(lineup) {
            let has_begun = self.has_begun();
            let old = &mut self.players[seat.index()];
            let is_renamed = !new.is_computer() && discriminant(old) == discriminant(&new);
            self.caveats.is_partial |= has_begun && *old != new && !is_renamed;
            *old = new;
        }
    }

    /// Swaps the two seats if needed, so that the player who started as X is in `seat`. Each player
    /// keeps their colour and their clock.
    fn seat_opener_at(&mut self, seat: Seat) {
        if std::mem::replace(&mut self.opener, seat) != seat {
            self.players.reverse();
            self.clocks.iter_mut().for_each(|clocks| clocks.reverse());
        }
    }
}
