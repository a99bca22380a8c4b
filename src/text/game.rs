//! The words for rules, levels, results and refused moves.

use super::{Lang, say};
use crate::ai::Level;
use crate::engine::{Foul, Game, IllegalMove, Outcome, Rule};

pub fn rule(lang: Lang, rule: Rule) -> &'static str {
    lang.get(match rule {
        Rule::Freestyle => "game.rule.freestyle",
        Rule::Exact => "game.rule.exact",
        Rule::Renju => "game.rule.renju",
    })
}

pub fn level(lang: Lang, level: Level) -> &'static str {
    lang.get(match level {
        Level::Random => "game.level.random",
        Level::Easy => "game.level.easy",
        Level::Medium => "game.level.medium",
        Level::Hard => "game.level.hard",
        Level::Expert => "game.level.expert",
        Level::Master => "game.level.master",
    })
}

pub fn foul(lang: Lang, foul: Foul) -> &'static str {
    lang.get(match foul {
        Foul::DoubleThree => "game.foul.double_three",
        Foul::DoubleFour => "game.foul.double_four",
        Foul::Overline => "game.foul.overline",
    })
}

/// `X to move`, `O wins` or `Draw`.
pub fn status(lang: Lang, game: &Game) -> String {
    match (game.to_move(), game.outcome()) {
        (Some(side), _) => say!(lang, "game.status.to_move", side = side),
        (None, Outcome::Win { side, .. }) => say!(lang, "game.status.wins", side = side),
        (None, _) => say!(lang, "game.status.draw"),
    }
}

pub fn illegal(lang: Lang, why: IllegalMove) -> String {
    match why {
        IllegalMove::GameOver => say!(lang, "game.illegal.over"),
        IllegalMove::OffBoard(point) => say!(lang, "game.illegal.off_board", point = point),
        IllegalMove::Taken(point) => say!(lang, "game.illegal.taken", point = point),
        IllegalMove::Forbidden(point, kind) => {
            say!(lang, "game.illegal.forbidden", point = point, foul = foul(lang, kind))
        }
    }
}
