//! The players chosen in the menu's rows "You" and "Opponent".

use crate::ai::Level;
use crate::engine::{Rules, Side};
use crate::referee::player::Player;
use crate::store::Settings;
use crate::ui::tui::input::neighbour;

pub struct Seats {
    /// The players of X and O.
    pub players: [Player; 2],
    /// The side that the row "You" stands for.
    pub you: Side,
    /// The side that "You" has in the game on the board.
    you_now: Side,
    /// Every player who has been chosen so far, so that stepping through a row offers them again.
    seen: Vec<Player>,
}

impl Seats {
    pub fn new(players: [Player; 2]) -> Seats {
        let mut seats = Seats {
            seen: players.to_vec(),
            players: players.clone(),
            you: Side::X,
            you_now: Side::X,
        };
        seats.follow(players, Side::X);
        seats
    }

    /// Shows the players of the game on the board. "You" is the only person among them; with two
    /// people or none, it is the side `usual`.
    pub fn follow(&mut self, players: [Player; 2], usual: Side) {
        self.you = match players.each_ref().map(Player::is_human) {
            [true, false] => Side::X,
            [false, true] => Side::O,
            _ => usual,
        };
        (self.players, self.you_now) = (players, self.you);
    }

    /// Whether the user has chosen the other colour. That choice applies only to a new game, since
    /// nobody wants to take over the opponent's stones.
    pub fn has_changed_sides(&self) -> bool {
        self.you != self.you_now
    }

    pub fn yours(&self) -> &Player {
        &self.players[self.you.index()]
    }

    pub fn opponent(&self) -> &Player {
        &self.players[self.you.opponent().index()]
    }

    pub fn set(&mut self, side: Side, player: Player) {
        self.seen.push(player.clone());
        self.players[side.index()] = player;
    }

    /// Moves the row "You" on by `step` choices. It offers each person with each colour, and then
    /// the computers, for a game to watch.
    pub fn step_yours(&mut self, step: isize, settings: &Settings, rules: Rules) {
        let with_sides = |player: Player| match player.is_human() {
            true => Side::BOTH.map(|side| (player.clone(), side)).to_vec(),
            false => vec![(player, self.you)],
        };
        let players = self.choices(self.you, settings, rules).into_iter();
        let choices = Vec::from_iter(
            players.filter(|it| *it != Player::Auto || it == self.yours()).flat_map(with_sides),
        );
        let (player, side) = neighbour(&choices, &(self.yours().clone(), self.you), step);
        if std::mem::replace(&mut self.you, side) != side {
            self.players.reverse();
        }
        self.players[side.index()] = player;
    }

    pub fn step_opponent(&mut self, step: isize, settings: &Settings, rules: Rules) {
        let choices = self.choices(self.you.opponent(), settings, rules);
        self.players[self.you.opponent().index()] = neighbour(&choices, self.opponent(), step);
    }

    /// Changes the opponent's level by `step`. If the opponent is `auto`, the change starts from
    /// its current level.
    pub fn step_level(&mut self, step: isize, auto: Option<Level>, rules: Rules) {
        let next = match self.opponent().clone().with_auto_at(auto) {
            Player::Level(level) => level.next(step, rules).unwrap_or(level),
            _ => Level::numbered(if step > 0 { 1 } else { Level::TOP }),
        };
        self.players[self.you.opponent().index()] = Player::Level(next);
    }

    /// Returns the players offered for a side: people, `auto`, the named levels, the side's current
    /// numbered level and outside engines.
    fn choices(&self, side: Side, settings: &Settings, rules: Rules) -> Vec<Player> {
        let [current, other] = [side, side.opponent()].map(|side| &self.players[side.index()]);
        let mut levels = Level::NAMED.to_vec();
        if let &Player::Level(level @ Level::Numbered(_)) = current {
            levels.insert(levels.partition_point(|it| it.place(rules) < level.place(rules)), level);
        }
        let mut choices = vec![Player::HUMAN, Player::Auto];
        choices.extend(levels.into_iter().map(Player::Level));
        let people = settings.names.iter().map(|name| Player::named(name));
        let engines = settings.engines.iter().cloned().map(Player::Engine);
        for player in
            people.chain(engines).chain(self.seen.iter().chain(&settings.players).cloned())
        {
            if !choices.contains(&player) && !matches!(player, Player::Level(_)) {
                choices.insert(if player.is_human() { 1 } else { choices.len() }, player);
            }
        }
        // Nobody plays against themselves.
        choices.retain(|it| it == current || it != other || it.own_name().is_none());
        choices
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_row_offers_the_person_in_the_other() {
        let mut seats = Seats::new(["Ada", "Bo"].map(Player::named));
        for step_row in [Seats::step_yours, Seats::step_opponent] {
            for _ in 0..30 {
                step_row(&mut seats, 1, &Settings::default(), Rules::default());
                assert!(seats.yours() != seats.opponent() || seats.yours().own_name().is_none());
            }
        }
    }
}
