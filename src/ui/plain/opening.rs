//! What plain mode prints during an opening.

use super::help;
use crate::app::Session;
use crate::engine::opening::{Choice, OpeningAction, Task};
use crate::ui::text::{self, Lang, say};

/// Returns the number of steps of the opening that have been taken, or 0 without an opening rule.
pub fn steps(session: &Session) -> usize {
    session.contest().opening().map_or(0, |opening| opening.completed_steps().len())
}

/// Names the opening rule and who plays each colour. Returns `None` without an opening rule.
pub fn heading(lang: Lang, session: &Session) -> Option<String> {
    let name = text::opening::rule(lang, session.contest().opening()?.rule());
    Some(format!("{}\n{}", say!(lang, "opening.shown", name = name), holders(lang, session)))
}

fn holders(lang: Lang, session: &Session) -> String {
    text::opening::holders(lang.plain(), session).join("\n")
}

/// Reports the steps after the first `before`, except those that only placed a stone. If the
/// opening now has fewer than `before` steps, it reports that steps were taken back.
pub fn news(lang: Lang, session: &Session, before: usize) -> Vec<String> {
    let Some(opening) = session.contest().opening() else { return Vec::new() };
    let Some(new) = opening.completed_steps().get(before..) else {
        return vec![say!(lang, "opening.plain.taken_back"), holders(lang, session)];
    };
    let has_swapped = new.iter().any(|taken| taken.action == OpeningAction::Choose(Choice::Swap));
    let has_ended = !new.is_empty() && opening.current_step().is_none();
    let recaps = new.iter().filter_map(|&taken| text::opening::recap(lang.plain(), session, taken));
    recaps.chain((has_swapped || has_ended).then(|| holders(lang, session))).collect()
}

/// Says what the person must do and what to type for it. Returns `None` outside an opening.
pub fn prompt(lang: Lang, session: &Session) -> Option<String> {
    let opening = session.contest().opening_under_way()?;
    let (held, task) = opening.current_step()?;
    let mut lines = vec![text::opening::instruction(lang.plain(), session)?];
    lines.extend(opening.central_square().min().zip(opening.central_square().max()).map(
        |(from, to)| match from == to {
            true => say!(lang.plain(), "opening.plain.only", point = from),
            false => say!(lang.plain(), "opening.plain.corners", from = from, to = to),
        },
    ));
    lines.extend(text::opening::tip(lang.plain(), opening));
    let described =
        |it: Choice| format!("  {:6} {}", it.name(), text::opening::choice(lang.plain(), it, held));
    lines.extend(task.choices().map(described));
    let key = match task {
        Task::Place(_) | Task::Offer => "opening.plain.point",
        Task::Choose(_) => "opening.plain.word",
        Task::Declare => "opening.plain.number",
        Task::Keep => "opening.plain.letter",
    };
    lines.push(help::game_prompt(lang, key, session));
    Some(lines.join("\n"))
}
