//! Chooses the players for a game that has already begun: a saved game, or a given position.

use super::Notice;
use crate::ai::Level;
use crate::engine::Side;
use crate::referee::Contest;
use crate::referee::player::Player;
use crate::store::{SavedGame, Settings};

/// Returns X and O for continuing a saved game: its own players, or else those in the settings. A
/// level replaces a network friend, and an engine that the user has not configured.
pub fn players_of(saved: &SavedGame, settings: &Settings) -> ([Player; 2], Vec<Notice>) {
    let mut players = saved.seats.clone().unwrap_or(settings.players.clone());
    let mut notices = Vec::new();
    for (side, player) in Side::BOTH.into_iter().zip(&mut players) {
        if player.is_friend() {
            let usual = settings.players.iter().find(|it| it.is_computer());
            *player = usual.cloned().unwrap_or(Player::MASTER);
        } else if !settings.allows(player) {
            *player = Player::MASTER;
            notices.push(Notice::Substituted(side));
        }
    }
    (players, notices)
}

/// Returns the saved game as a contest between the players that [`players_of`] chooses.
pub fn resumed(saved: &SavedGame, settings: &Settings) -> (Contest, Vec<Notice>) {
    let (players, notices) = players_of(saved, settings);
    let mut contest =
        Contest::resumed(&saved.record, saved.seats.clone().unwrap_or(players.clone()));
    contest.set_players(contest.as_lineup(players));
    (contest, notices)
}

/// Returns X and O with a person on `side`. A computer that played `side` takes the other colour.
pub fn seated_at(side: Side, players: &[Player; 2]) -> [Player; 2] {
    let mut players = players.clone();
    if !players[side.index()].is_human() {
        players.reverse();
    }
    if !players[side.index()].is_human() {
        players[side.index()] = Player::HUMAN;
    }
    players
}

/// Returns X and O with a person on `side` against `level`. With no level, the opponent is the
/// computer among the `usual` players, or else `master`.
pub fn facing(side: Side, level: Option<Level>, usual: &[Player; 2]) -> [Player; 2] {
    let mut players = seated_at(side, usual);
    let opponent = &mut players[side.opponent().index()];
    let level = level.or(opponent.is_human().then_some(Level::Master));
    level.into_iter().for_each(|level| *opponent = Player::Level(level));
    players
}
