//! Names and sentences for rules, levels, players, results and illegal moves.

use super::{Cell, Lang, Naming, Wording, safe, say};
use crate::ai::Level;
use crate::engine::{Foul, Game, IllegalMove, Rule, Rules, Side};
use crate::record::{Ending, Finish, Record, excerpt};
use crate::referee::VoidLine;
use crate::referee::player::Player;
use crate::store::SavedGame;

pub fn rule(lang: Lang, rule: Rule) -> &'static str {
    lang.get(match rule {
        Rule::Freestyle => "game.rule.freestyle",
        Rule::Exact => "game.rule.exact",
        Rule::Renju => "game.rule.renju",
        Rule::Gravity => "game.rule.gravity",
        Rule::Caro => "game.rule.caro",
        Rule::CaroLong => "game.rule.caro_long",
        Rule::Omok => "game.rule.omok",
    })
}

pub fn level(wording: Wording, level: Level) -> String {
    say!(
        wording,
        match level {
            Level::Numbered(number) =>
                return say!(wording, "game.level.numbered", number = number),
            Level::Random => "game.level.random",
            Level::Easy => "game.level.easy",
            Level::Medium => "game.level.medium",
            Level::Hard => "game.level.hard",
            Level::Expert => "game.level.expert",
            Level::Master => "game.level.master",
        }
    )
}

pub fn foul(lang: Lang, foul: Foul) -> &'static str {
    lang.get(match foul {
        Foul::DoubleThree => "game.foul.double_three",
        Foul::DoubleFour => "game.foul.double_four",
        Foul::Overline => "game.foul.overline",
    })
}

/// Returns `Black to move`, `White wins` or `Draw`. An `ending` such as a resignation counts too.
pub fn status(wording: Wording, game: &Game, ending: Option<Ending>) -> String {
    match Finish::of(game, ending).map(|finish| finish.winner) {
        None => to_move(wording, game.turn()),
        Some(Some(side)) => say!(wording, "game.status.wins", side = side),
        Some(None) => say!(wording, "game.status.draw"),
    }
}

pub fn to_move(wording: Wording, side: Side) -> String {
    say!(wording, "game.status.to_move", side = side)
}

/// Says how a game ended other than on the board, as in `White resigned`. Returns `None` for a win
/// whose cause is unknown.
pub fn ending(wording: Wording, ending: Ending) -> Option<String> {
    Some(match ending {
        Ending::Resignation(winner) => {
            say!(wording, "game.ending.resigned", side = winner.opponent())
        }
        Ending::Time(winner) => say!(wording, "game.ending.time", side = winner.opponent()),
        Ending::Forfeit(winner) => say!(wording, "game.ending.forfeit", side = winner.opponent()),
        Ending::Draw => say!(wording, "game.ending.agreed"),
        Ending::Win(_) => return None,
    })
}

/// Returns a person's name as typed, shortened to fit beside a game, or `None` if it is empty.
pub fn shown_name(name: &str) -> Option<String> {
    Some(excerpt(name)).filter(|name| !name.is_empty())
}

pub fn illegal(wording: Wording, why: IllegalMove) -> String {
    match why {
        IllegalMove::GameOver => say!(wording, "game.illegal.over"),
        // A dropped disc that is off the board has no row yet, and is reported in the lowest.
        IllegalMove::OffBoard(point) if wording.naming == Naming::Discs && point.row() == 0 => {
            say!(wording, "game.illegal.no_column", number = point.column() + 1)
        }
        IllegalMove::OffBoard(point) => {
            say!(wording, "game.illegal.off_board", point = Cell(point))
        }
        IllegalMove::Taken(point) => say!(wording, "game.illegal.taken", point = Cell(point)),
        IllegalMove::Floating(point) => say!(wording, "game.illegal.floating", point = Cell(point)),
        IllegalMove::ColumnFull(point) => {
            say!(
                wording,
                "game.illegal.column_full",
                letter = point.letter(),
                number = point.column() + 1
            )
        }
        IllegalMove::Forbidden(point, kind) => {
            say!(wording, "game.illegal.forbidden", point = point, foul = foul(wording.lang, kind))
        }
    }
}

pub fn player(wording: Wording, player: &Player) -> String {
    match player {
        Player::Human(name) => shown_name(name).unwrap_or_else(|| say!(wording, "game.human")),
        Player::Friend(_) => friend(wording.lang, player),
        Player::Level(level) => self::level(wording, *level),
        Player::Auto => say!(wording, "game.level.auto"),
        Player::Engine(_) => safe(&player.name()),
    }
}

/// Returns a friend's name, or "Friend" if they gave none.
pub fn friend(lang: Lang, friend: &Player) -> String {
    friend.own_name().and_then(shown_name).unwrap_or_else(|| say!(lang, "friend.player"))
}

/// Returns the names of a saved game's players, X first.
pub fn names(wording: Wording, saved: &SavedGame) -> [String; 2] {
    let name = |seat: &Player| seat.own_name().map_or_else(|| player(wording, seat), safe);
    match saved.effective_players() {
        Some(seats) => seats.each_ref().map(name),
        None => recorded_names(wording, &saved.record),
    }
}

/// Returns the names in a record, X's first. A record that this program wrote calls an unnamed
/// person `human`, and only beside that name is a word such as `easy` known to mean a level.
pub fn recorded_names(wording: Wording, record: &Record) -> [String; 2] {
    let is_ours = wording.naming != Naming::Plain && record.names.contains(&Player::HUMAN.name());
    record.names.each_ref().map(|name| {
        let levels = Level::NAMED.into_iter().chain((1..Level::TOP).map(Level::Numbered));
        let mut built_in = levels.map(Player::Level).chain([Player::HUMAN, Player::friend("")]);
        let known = is_ours.then(|| built_in.find(|it| it.name() == *name)).flatten();
        known.map_or_else(|| safe(name), |it| player(wording, &it))
    })
}

/// Returns a saved game's record, with its players named as on the game screen.
pub fn named_record(wording: Wording, saved: &SavedGame) -> Record {
    Record { names: names(wording, saved), ..saved.record.clone() }
}

/// Describes a board as in `15x15, 5 in a row`, and names the rule unless it is freestyle.
pub fn board(lang: Lang, rules: Rules) -> String {
    let (size, win) = (format!("{}x{}", rules.width(), rules.height()), rules.win());
    match rules.rule() {
        Rule::Freestyle => say!(lang, "game.board.freestyle", size = size, win = win),
        Rule::Exact => say!(lang, "game.board.exact", size = size, win = win),
        Rule::Renju => say!(lang, "game.board.renju", size = size),
        Rule::Gravity => say!(lang, "game.board.gravity", size = size, win = win),
        Rule::Caro => say!(lang, "game.board.caro", size = size, win = win),
        Rule::CaroLong => say!(lang, "game.board.caro_long", size = size, win = win),
        Rule::Omok => say!(lang, "game.board.omok", size = size),
    }
}

/// Says what it takes to win under these rules.
pub fn goal(wording: Wording, rules: Rules) -> String {
    match rules.rule() {
        Rule::Freestyle => say!(wording, "game.goal.freestyle", win = rules.win()),
        Rule::Exact => say!(wording, "game.goal.exact", win = rules.win()),
        Rule::Renju => say!(wording, "game.goal.renju"),
        Rule::Gravity => say!(wording, "game.goal.gravity", win = rules.win()),
        Rule::Caro => say!(wording, "game.goal.caro", win = rules.win()),
        Rule::CaroLong => say!(wording, "game.goal.caro_long", win = rules.win()),
        Rule::Omok => say!(wording, "game.goal.omok"),
    }
}

/// Reports the last move, or the foul that it committed. Returns `None` before the first move.
pub fn last_move(wording: Wording, game: &Game) -> Option<String> {
    let side = game.mover(game.moves().len().checked_sub(1)?);
    Some(match (game.moves().last()?.point(), game.foul()) {
        (Some(point), Some(kind)) => illegal(wording, IllegalMove::Forbidden(point, kind)),
        (Some(point), None) => say!(wording, "game.played", side = side, point = point),
        (None, _) => say!(wording, "game.passed", side = side),
    })
}

/// Says why the line that a move made did not win, if that line is long enough. `back` is 1 for the
/// last move, and 2 for the one before it.
pub fn void_line(wording: Wording, game: &Game, back: usize) -> Option<String> {
    let (point, line) = VoidLine::made_by(game, game.moves().len().checked_sub(back)?)?;
    let win = game.rules().win();
    Some(match line {
        VoidLine::Blocked => say!(wording, "game.void.blocked", point = point, win = win),
        VoidLine::TooLong(length) => {
            say!(wording, "game.void.too_long", point = point, length = length, win = win)
        }
    })
}
