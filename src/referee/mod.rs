//! The referee of a game between two participants: whose turn it is, the clocks, and the result.
//!
//! It is pure. People, levels and outside engines all reach it as [`Act`]s, and time as a number.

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

pub use act::{Act, Decision, Refusal, Seat};
pub use caveats::Caveats;
pub use recording::auto_level;
pub use series::Series;

use std::mem::discriminant;

use crate::ai::Level;
use crate::engine::clock::{Clock, TimeControl};
use crate::engine::opening::{Opening, Start};
use crate::engine::tree::Tree;
use crate::engine::{Game, Move, Point, Rules, Side};
use crate::record::{Ending, Finish};
use crate::referee::player::Player;
use opening_line::OpeningLine;

const STONES_BEFORE_A_PASS: usize = 6;

#[derive(Clone, Debug)]
pub struct Contest {
    /// One line. What lies ahead of the cursor has been taken back.
    tree: Tree,
    /// By seat.
    players: [Player; 2],
    /// Who holds X at first, and keeps it unless the opening has a swap.
    opener: Seat,
    start: Option<Start>,
    /// If the start is by an opening rule.
    opening: Option<OpeningLine>,
    /// By seat.
    clocks: Option<[Clock; 2]>,
    /// Whether the participant on move has offered a draw, and awaits the answer.
    is_draw_offered: bool,
    ending: Option<Ending>,
    pub caveats: Caveats,
    /// What `auto` plays at in this game, once that has been chosen.
    pub auto_level: Option<Level>,
    /// How many of the first moves an opening imposed.
    pub imposed: usize,
    /// Empty until the game is first saved.
    pub date: String,
}

impl Contest {
    /// Play from this position. `players` are X and O.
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
            caveats: Caveats { is_partial: is_given, is_assisted: false },
            auto_level: None,
            imposed: 0,
            date: String::new(),
        }
    }

    /// A new game, begun as `start` says if that suits the board. The first player opens, with X.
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

    /// Play from this step of an opening, with no clock. The first player is its opener.
    pub fn within(opening: Opening, lineup: [Player; 2]) -> Contest {
        let (start, given) =
            (Some(Start::Rule(opening.rule())), Contest::new(opening.game(), lineup, None));
        Contest { start, opening: Some(OpeningLine::new(opening, std::iter::empty())), ..given }
    }

    pub fn start(&self) -> Option<Start> {
        self.start
    }

    /// Under way or over, if the game has an opening rule.
    pub fn opening(&self) -> Option<&Opening> {
        self.opening.as_ref().map(|line| &line.now)
    }

    /// The opening, while it awaits a step.
    pub fn opening_under_way(&self) -> Option<&Opening> {
        self.opening().filter(|opening| opening.due().is_some() && self.finish().is_none())
    }

    /// The fifth moves that await a choice among them.
    pub fn offers(&self) -> &[Point] {
        self.opening_under_way().map_or(&[], Opening::offers)
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn game(&self) -> &Game {
        self.tree.game()
    }

    pub fn finish(&self) -> Option<Finish> {
        Finish::of(self.game(), self.ending)
    }

    /// Whether anything has happened that a new game would put away.
    pub fn has_begun(&self) -> bool {
        !self.actors().is_empty() || !self.game().setup().is_empty() || self.finish().is_some()
    }

    pub fn opener(&self) -> Seat {
        self.opener
    }

    pub fn seat(&self, side: Side) -> Seat {
        if side == self.side(self.opener) { self.opener } else { self.opener.other() }
    }

    pub fn side(&self, seat: Seat) -> Side {
        let openers = self.opening().map_or(Side::X, Opening::opener);
        if seat == self.opener { openers } else { openers.opponent() }
    }

    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    /// As [`Contest::player`], with the level that `auto` stands for.
    pub fn acting(&self, seat: Seat) -> Player {
        self.player(seat).clone().with_auto_at(self.auto_level)
    }

    /// The one person's seat and the level that they face, if that is who plays.
    pub fn person_and_level(&self) -> Option<(Seat, Level)> {
        let person = self.person()?;
        let Player::Level(level) = self.acting(person.other()) else { return None };
        Some((person, level))
    }

    /// Who holds X, and who O.
    pub fn players(&self) -> [Player; 2] {
        Side::BOTH.map(|side| self.player(self.seat(side)).clone())
    }

    /// The level that `auto` stands for, if it plays.
    pub fn auto_in_play(&self) -> Option<Level> {
        self.auto_level.filter(|_| self.players.contains(&Player::Auto))
    }

    /// Who held X and O at first: the opener, and the other.
    pub fn lineup(&self) -> [Player; 2] {
        self.as_lineup(self.players())
    }

    /// Reorders the holders of X and O as the opener and the other.
    pub fn as_lineup(&self, [x, o]: [Player; 2]) -> [Player; 2] {
        if self.side(self.opener) == Side::X { [x, o] } else { [o, x] }
    }

    /// The one person at this keyboard, who plays a computer or a friend elsewhere.
    pub fn person(&self) -> Option<Seat> {
        let is_human = |&seat: &Seat| self.player(seat).is_human();
        Seat::BOTH.into_iter().find(is_human).filter(|seat| !is_human(&seat.other()))
    }

    pub fn time_control(&self) -> Option<TimeControl> {
        self.clocks.map(|clocks| clocks[0].control)
    }

    /// As it stood at the last act.
    pub fn clock(&self, seat: Seat) -> Option<Clock> {
        self.clocks.map(|clocks| clocks[seat.index()])
    }

    /// Whose clock runs: that of the one to move, also while their offer awaits its answer.
    pub fn on_move(&self) -> Option<Seat> {
        let due = self.opening().and_then(Opening::due).map(|(side, _)| side);
        due.or(self.game().to_move()).filter(|_| self.finish().is_none()).map(|it| self.seat(it))
    }

    /// The colour that the one on move holds. In an opening the next stone may be the other.
    pub fn acting_side(&self) -> Option<Side> {
        self.on_move().map(|seat| self.side(seat))
    }

    /// Who must decide what; `None` once it is finished.
    pub fn awaiting(&self) -> Option<(Seat, Decision)> {
        self.on_move().map(|seat| match self.opening().and_then(Opening::task) {
            Some(task) => (seat, Decision::Opening(task)),
            None if self.is_draw_offered => (seat.other(), Decision::Answer),
            None => (seat, Decision::Move),
        })
    }

    /// Whether play goes on although neither side can complete a line.
    pub fn is_dead(&self) -> bool {
        self.finish().is_none() && open_lines::is_dead(self.game())
    }

    /// Whether the one who is to act may pass.
    pub fn allows_a_pass(&self) -> bool {
        self.game().rules().rule().description().allows_passing
            && matches!(self.awaiting(), Some((_, Decision::Move)))
            && !self.is_too_early_to_pass()
    }

    /// Under an opening rule nobody may pass until the sixth stone is down.
    pub fn is_too_early_to_pass(&self) -> bool {
        self.opening().is_some() && self.game().occupied().count() < STONES_BEFORE_A_PASS
    }

    /// Whether a pass would be the second in a row.
    pub fn can_pass_out(&self) -> bool {
        self.allows_a_pass() && self.game().moves().last() == Some(&Move::Pass)
    }

    /// Hands the game to this lineup. A person who only changes their name stays the same player.
    pub fn set_players(&mut self, lineup: [Player; 2]) {
        for (seat, new) in [self.opener, self.opener.other()].into_iter().zip(lineup) {
            let has_begun = self.has_begun();
            let old = &mut self.players[seat.index()];
            let is_renamed = !new.is_computer() && discriminant(old) == discriminant(&new);
            self.caveats.is_partial |= has_begun && *old != new && !is_renamed;
            *old = new;
        }
    }

    /// Says which seat the opener has. Everyone keeps their colour and their clock.
    fn seat_opener_at(&mut self, seat: Seat) {
        if std::mem::replace(&mut self.opener, seat) != seat {
            self.players.reverse();
            self.clocks.iter_mut().for_each(|clocks| clocks.reverse());
        }
    }
}
