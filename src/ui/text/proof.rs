//! Sentences about making and checking proofs.

use super::{Lang, game, say};
use crate::proof::{Flaw, FlawKind, Strategy};
use crate::record::{diagram, list};

/// Shows the position that a valid proof is about, and says what was checked.
pub fn valid(lang: Lang, strategy: &Strategy, positions: u64) -> String {
    let Strategy { game, attacker, .. } = strategy;
    let mut lines = vec![game::board(lang, game.rules()), diagram::write(game)];
    if !game.moves().is_empty() {
        lines.push(say!(lang, "command.show.moves", moves = list::join(game.moves())));
    }
    lines.push(game::status(lang.plain(), game, None));
    lines.push(say!(lang.plain(), "proof.valid", side = *attacker, positions = positions));
    lines.join("\n")
}

/// Says where and why a proof fails.
pub fn flaw(lang: Lang, flaw: &Flaw) -> String {
    let cause = match flaw.kind {
        FlawKind::Unanswered => say!(lang, "proof.flaw.unanswered"),
        FlawKind::Illegal(point) => say!(lang.plain(), "proof.flaw.illegal", point = point),
        FlawKind::OutOfTurn => say!(lang, "proof.flaw.out_of_turn"),
        FlawKind::NotWon => say!(lang, "proof.flaw.not_won"),
        FlawKind::Interrupted => say!(lang, "proof.flaw.interrupted"),
    };
    match flaw.line.is_empty() {
        true => say!(lang, "proof.flaw.at_start", cause = cause),
        false => say!(lang, "proof.flaw.after", moves = list::join(&flaw.line), cause = cause),
    }
}
