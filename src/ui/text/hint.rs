//! Words each step of a hint: the idea, the area and the move.

use super::coach::{reason, threat};
use super::{Cell, Wording, opening, say};
use crate::ai::threat::Threat;
use crate::app::GameHint;
use crate::coach::{Area, GravityReason, Hint, HintStep, Reason, Why, WinPattern};
use crate::engine::{Game, Placement};

/// Words a hint in a game, whether it is for a move or for a step of an opening.
pub fn game_hint(wording: Wording, game: &Game, hint: &GameHint, step: HintStep) -> String {
    match hint {
        GameHint::Move(hint) => move_hint(wording, game, hint, step),
        GameHint::OpeningStep(hint) => opening::hint(wording, hint),
    }
}

/// Words one step of the hint for a move in `game`.
pub fn move_hint(wording: Wording, game: &Game, hint: &Hint, step: HintStep) -> String {
    let idea = idea(wording, &hint.idea);
    let sentences = match (step, hint.reason.why) {
        // A side that may not block has no defence to look for.
        (HintStep::Idea, _) | (HintStep::Area, Why::CannotBlock(_)) => vec![idea],
        (HintStep::Area, _) => vec![idea, area(wording, game, hint.area)],
        (HintStep::Move, Why::Fouls(_)) => {
            vec![say!(wording, "coach.hint.try", point = hint.point)]
        }
        (HintStep::Move, _) => {
            let reason = reason(wording, &hint.reason);
            return say!(wording, "game.hint", point = hint.point, reason = reason);
        }
    };
    say!(wording, "coach.hint.step", words = wording.lang.paragraph(&sentences))
}

/// Says what to look for, without naming a point.
fn idea(wording: Wording, idea: &Reason) -> String {
    use GravityReason::{Decides, MakesCell, OnlySafeMove};
    let (five, foe) = (idea.uses_gomoku_names, idea.side.opponent());
    let noun = |made| threat(wording.lang, made, five);
    let key = match idea.why {
        Why::Makes(made) => return say!(wording, "coach.hint.make", threat = noun(made)),
        Why::Denies(made) => {
            return say!(wording, "coach.hint.deny", foe = foe, threat = noun(made));
        }
        Why::Forks(made) if five => return say!(wording, "coach.hint.make", threat = noun(made)),
        Why::Wins => "coach.hint.win",
        Why::Forks(_) | Why::Gravity(Decides(WinPattern::Fork(..))) => "coach.hint.fork",
        Why::Gravity(Decides(WinPattern::Stack(_))) => "coach.hint.stack",
        Why::Gravity(Decides(WinPattern::NoSafeMove(_))) => "coach.hint.squeeze",
        Why::Gravity(MakesCell(_)) => "coach.hint.cell",
        Why::Gravity(OnlySafeMove) => "coach.hint.safe",
        Why::Traps(_) => "coach.hint.trap",
        Why::Fouls(_) => "coach.hint.foul",
        Why::CannotBlock(_) => "coach.hint.trapped",
        Why::BlocksFarEnd(_) => "coach.hint.far_end",
        Why::BlocksWin | Why::BlocksOneOfTwo(_) if five => "coach.hint.four",
        Why::BlocksWin | Why::BlocksOneOfTwo(_) | Why::CannotStop(_) => "coach.hint.threat",
        Why::BlocksFork(Threat::OpenFour) if five => "coach.hint.three",
        Why::BlocksFork(_) => "coach.hint.forking",
        Why::BlocksFours => "coach.hint.attack",
        Why::Centre => "coach.hint.centre",
        _ => "coach.hint.build",
    };
    say!(wording, key, foe = foe)
}

fn area(wording: Wording, game: &Game, area: Area) -> String {
    match game.rules().placement() {
        Placement::Free => {
            say!(wording, "coach.hint.area", from = Cell(area.from), to = Cell(area.to))
        }
        Placement::Gravity => {
            let [from, to] = [area.from, area.to].map(|point| point.column() + 1);
            say!(wording, "coach.hint.columns", from = from, to = to)
        }
    }
}
