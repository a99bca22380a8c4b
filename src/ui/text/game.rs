//! Names and sentences for rules, levels, players, results and illegal moves.

use super::{Lang, safe, say};
use crate::ai::Level;
use crate::engine::{Foul, Game, IllegalMove, Rule, Rules, Side};
use crate::record::{Ending, Finish, excerpt};
use crate::referee::player::Player;
use crate::store::SavedGame;

pub fn rule(lang: Lang, rule: Rule) -> &'static str {
    lang.get(match rule {
        Rule::Freestyle => "game.rule.freestyle",
        Rule::Exact => "game.rule.exact",
        Rule::Renju => "game.rule.renju",
        Rule::Gravity => "game.rule.gravity",
    })
}

pub fn level(lang: Lang, level: Level) -> String {
    say!(
        lang,
        match level {
            Level::Numbered(number) => return say!(lang, "game.level.numbered", number = number),
            Level::Random => "game.level.random",
            Level::Easy => "game.level.easy",
            Level::Medium => "game.level.medium",
            Level::Hard => "game.level.hard",
            Level::Expert => "game.level.expert",
            Level::Master => "game.level.master",
        }
    )
}

/// Returns a side's name when it plays with stones: Black or White.
pub fn colour(lang: Lang, side: Side) -> &'static str {
    lang.get(["game.colour.black", "game.colour.white"][side.index()])
}

/// Returns both of a side's names, as in `Black (X)`.
pub fn colour_and_letter(lang: Lang, side: Side) -> String {
    say!(lang, "screen.turn.colour", colour = colour(lang, side), side = side)
}

pub fn foul(lang: Lang, foul: Foul) -> &'static str {
    lang.get(match foul {
        Foul::DoubleThree => "game.foul.double_three",
        Foul::DoubleFour => "game.foul.double_four",
        Foul::Overline => "game.foul.overline",
    })
}

/// Returns `X to move`, `O wins` or `Draw`. An `ending` such as a resignation counts too.
pub fn status(lang: Lang, game: &Game, ending: Option<Ending>) -> String {
    match Finish::of(game, ending).map(|finish| finish.winner) {
        None => to_move(lang, game.turn()),
        Some(Some(side)) => say!(lang, "game.status.wins", side = side),
        Some(None) => say!(lang, "game.status.draw"),
    }
}

pub fn to_move(lang: Lang, side: Side) -> String {
    say!(lang, "game.status.to_move", side = side)
}

/// Says how a game ended other than on the board, as in `O resigned`. Returns `None` for a win
/// whose cause is unknown.
pub fn ending(lang: Lang, ending: Ending) -> Option<String> {
    Some(match ending {
        Ending::Resignation(winner) => say!(lang, "game.ending.resigned", side = winner.opponent()),
        Ending::Time(winner) => say!(lang, "game.ending.time", side = winner.opponent()),
        Ending::Forfeit(winner) => say!(lang, "game.ending.forfeit", side = winner.opponent()),
        Ending::Draw => say!(lang, "game.ending.agreed"),
        Ending::Win(_) => return None,
    })
}

/// Returns a person's name as typed, shortened to fit beside a game, or `None` if it is empty.
pub fn shown_name(name: &str) -> Option<String> {
    Some(excerpt(name)).filter(|name| !name.is_empty())
}

pub fn illegal(lang: Lang, why: IllegalMove) -> String {
    match why {
        IllegalMove::GameOver => say!(lang, "game.illegal.over"),
        IllegalMove::OffBoard(point) => say!(lang, "game.illegal.off_board", point = point),
        IllegalMove::Taken(point) => say!(lang, "game.illegal.taken", point = point),
        IllegalMove::Floating(point) => say!(lang, "game.illegal.floating", point = point),
        IllegalMove::ColumnFull(point) => {
            say!(
                lang,
                "game.illegal.column_full",
                letter = point.letter(),
                number = point.column() + 1
            )
        }
        IllegalMove::Forbidden(point, kind) => {
            say!(lang, "game.illegal.forbidden", point = point, foul = foul(lang, kind))
        }
    }
}

pub fn player(lang: Lang, player: &Player) -> String {
    match player {
        Player::Human(name) => shown_name(name).unwrap_or_else(|| say!(lang, "game.human")),
        Player::Friend(name) => shown_name(name).unwrap_or_else(|| say!(lang, "friend.player")),
        Player::Level(level) => self::level(lang, *level),
        Player::Auto => say!(lang, "game.level.auto"),
        Player::Engine(_) => safe(&player.name()),
    }
}

/// Returns the names of a saved game's players, X first.
pub fn names(lang: Lang, saved: &SavedGame) -> [String; 2] {
    let name = |seat: &Player| seat.own_name().map_or_else(|| player(lang, seat), safe);
    match saved.effective_players() {
        Some(seats) => seats.each_ref().map(name),
        None => saved.record.names.each_ref().map(|name| safe(name)),
    }
}

/// Describes a board as in `15x15, 5 in a row`, and names the rule unless it is freestyle.
pub fn board(lang: Lang, rules: Rules) -> String {
    let (size, win) = (format!("{}x{}", rules.width(), rules.height()), rules.win());
    match rules.rule() {
        Rule::Freestyle => say!(lang, "game.board.freestyle", size = size, win = win),
        Rule::Exact => say!(lang, "game.board.exact", size = size, win = win),
        Rule::Renju => say!(lang, "game.board.renju", size = size),
        Rule::Gravity => say!(lang, "game.board.gravity", size = size, win = win),
    }
}

/// Says what it takes to win under these rules.
pub fn goal(lang: Lang, rules: Rules) -> String {
    match rules.rule() {
        Rule::Freestyle => say!(lang, "game.goal.freestyle", win = rules.win()),
        Rule::Exact => say!(lang, "game.goal.exact", win = rules.win()),
        Rule::Renju => say!(lang, "game.goal.renju"),
        Rule::Gravity => say!(lang, "game.goal.gravity", win = rules.win()),
    }
}

/// Reports the last move, or the foul that it committed. Returns `None` before the first move.
pub fn last_move(lang: Lang, game: &Game) -> Option<String> {
    let side = game.mover(game.moves().len().checked_sub(1)?);
    Some(match (game.moves().last()?.point(), game.foul()) {
        (Some(point), Some(kind)) => illegal(lang, IllegalMove::Forbidden(point, kind)),
        (Some(point), None) => say!(lang, "game.played", side = side, point = point),
        (None, _) => say!(lang, "game.passed", side = side),
    })
}
