//! Sentences for the rules and the answers of a worksheet.

use super::{Wording, game, obstacle, say};
use crate::coach::{Puzzle, Theme};
use crate::engine::{IllegalMove, Rule, Rules};

/// Explains the rule under its name. Returns `None` for freestyle, where the board's description
/// says it all.
pub fn rule(wording: Wording, rules: Rules) -> Option<String> {
    let (name, goal) = (game::rule(wording.lang, rules.rule()), game::goal(wording, rules));
    (rules.rule() != Rule::Freestyle)
        .then(|| say!(wording, "practice.sheet.rule", rule = name, goal = goal))
}

/// Returns the paragraphs of a puzzle's answer. A win has its line, and the reason why the loser
/// did not block if that was forbidden. A defence has the moves that hold, and then the threat.
pub fn answer(wording: Wording, puzzle: &Puzzle) -> Vec<String> {
    let (moves, foe) = (&puzzle.solution[..], puzzle.side().opponent());
    if !puzzle.theme.is_defence() {
        let line = say!(wording, "practice.puzzle.solution", moves = moves);
        return [line].into_iter().chain(forbidden_block(wording, puzzle)).collect();
    }
    let holds = match puzzle.theme {
        Theme::Slip => say!(wording, "practice.sheet.own_holds", points = moves),
        _ => say!(wording, "practice.sheet.holds", points = moves),
    };
    let threat = puzzle.threat();
    let threat = (!threat.is_empty())
        .then(|| say!(wording, "practice.sheet.threat", foe = foe, moves = threat[..]));
    [holds].into_iter().chain(threat).collect()
}

/// Says why the loser's last move leaves the winning point open, if that point is forbidden.
fn forbidden_block(wording: Wording, puzzle: &Puzzle) -> Option<String> {
    let [earlier @ .., _, last] = &puzzle.solution[..] else { return None };
    let position = puzzle.after(earlier);
    let Err(why @ IllegalMove::Forbidden(..)) = position.check(*last) else { return None };
    let (foe, why) = (puzzle.side().opponent(), obstacle::illegal(wording, &position, why));
    Some(say!(wording, "practice.sheet.cannot_block", foe = foe, why = why))
}
