//! Writes a record as SGF.

use std::borrow::Cow;

use super::start::SIGNATURE;
use super::values::{self, FIGURES, WIN, colour, escaped, point, property, unescaped};
use crate::engine::clock::seconds;
use crate::engine::tree::{Markup, NodeId, Notes, Property, Tree, WalkStep};
use crate::engine::{Game, Move, Point, Rule, Side};
use crate::record::common::coordinates::to_top_left;
use crate::record::common::rule_names;
use crate::record::model::{Finish, Loss, MAX_NESTING, Record, Written};

const MOVES_PER_LINE: usize = 10;

/// Writes a record. The only possible loss is a tree that is nested too deeply to read back.
pub(crate) fn write(record: &Record) -> Written {
    // Avoid building a tree for a plain game, as it would take ten times the memory of the moves.
    let tree = record.annotated.is_some().then(|| record.tree());
    let (mut text, mut losses) = (root(record, tree.as_ref()), Vec::new());
    match tree {
        Some(tree) => {
            losses.extend((push_tree(&mut text, &tree) >= MAX_NESTING).then_some(Loss::Nesting))
        }
        None => push_moves(&mut text, &record.game),
    }
    Written { text: text + ")\n", losses }
}

fn push_moves(sgf: &mut String, game: &Game) {
    sgf.push('\n');
    for (index, &played) in game.moves().iter().enumerate() {
        sgf.push(';');
        push_turn(sgf, (game.mover(index), played), game.rules().height());
        sgf.extend((index + 1).is_multiple_of(MOVES_PER_LINE).then_some('\n'));
    }
}

/// Appends every node but the root, and returns the deepest nesting of variations.
fn push_tree(sgf: &mut String, tree: &Tree) -> usize {
    let (height, mut depth) = (tree.game().rules().height(), 0usize);
    let (mut is_main_line, mut nesting, mut deepest) = (true, 0, 0);
    for visit in tree.walk() {
        is_main_line &= matches!(visit, WalkStep::Enter(_));
        // A variation that has become the main line may have its own size, k or rule. Leave those
        // out, so that they cannot contradict the root's.
        let is_written = |it: &Property| !is_main_line || !matches!(&*it.name, "SZ" | WIN | "RU");
        match visit {
            WalkStep::Enter(id) | WalkStep::Leave(id)
                if id != NodeId::ROOT && tree[id].is_blank() && !tree.starts_variation(id) => {}
            WalkStep::Enter(id) => {
                if id != NodeId::ROOT {
                    *sgf += if tree.starts_variation(id) { "\n(;" } else { ";" };
                    tree[id].turn.into_iter().for_each(|turn| push_turn(sgf, turn, height));
                    push_notes(sgf, &tree[id].notes(), height, is_written);
                    depth += 1;
                    nesting += usize::from(tree.starts_variation(id));
                    deepest = deepest.max(nesting);
                }
                let is_fork = tree.children(id).nth(1).is_some();
                sgf.extend((depth.is_multiple_of(MOVES_PER_LINE) && !is_fork).then_some('\n'));
            }
            WalkStep::Leave(id) => {
                sgf.extend(tree.starts_variation(id).then_some(')'));
                depth = depth.saturating_sub(1);
                nesting -= usize::from(tree.starts_variation(id));
            }
        }
    }
    deepest
}

fn push_turn(sgf: &mut String, (side, played): (Side, Move), height: usize) {
    sgf.extend([colour(side), "["]);
    if let Some(point) = played.point() {
        let (column, row) = to_top_left(point, height);
        sgf.extend([column, row].map(values::letter));
    }
    sgf.push(']');
}

/// Appends a node's times, comment and markup, and the other properties that `is_written` accepts.
fn push_notes(
    sgf: &mut String,
    notes: &Notes,
    height: usize,
    is_written: impl Fn(&Property) -> bool,
) {
    for (side, left) in Side::BOTH.into_iter().zip(notes.time_left) {
        sgf.extend(left.map(|left| format!("{}L[{}]", colour(side), seconds(left))));
    }
    if notes.has_comment() {
        sgf.extend(["C[", &escaped(&notes.comment), "]"]);
    }
    let markup = notes.markup.iter().map(Value::Markup);
    let properties = notes.properties.iter().filter(|it| is_written(it)).map(Value::Property);
    let mut all = Vec::from_iter(markup.chain(properties));
    // A property may appear only once in a node, with all its values together.
    all.sort_by_key(Value::name);
    for values in all.chunk_by(|a, b| a.name() == b.name()) {
        *sgf += values[0].name();
        values.iter().for_each(|value| sgf.extend(["[", &value.escaped(height), "]"]));
    }
}

/// A reference to one value of a node. Values are not copied, because a node may have millions.
enum Value<'a> {
    Markup(&'a (Point, Markup)),
    Property(&'a Property),
}

impl<'a> Value<'a> {
    fn name(&self) -> &'a str {
        match self {
            Value::Markup((_, Markup::Label(_))) => "LB",
            Value::Markup((_, Markup::Figure(figure))) => FIGURES[*figure as usize].0,
            Value::Property(property) => &property.name,
        }
    }

    fn escaped(&self, height: usize) -> Cow<'a, str> {
        match self {
            Value::Markup((at, Markup::Label(text))) => {
                format!("{}:{}", point(*at, height), escaped(text).replace(':', "\\:")).into()
            }
            Value::Markup((at, Markup::Figure(_))) => point(*at, height).into(),
            Value::Property(property) => Cow::from(&property.escaped),
        }
    }
}

/// Returns the start of the SGF, up to the end of the root node.
fn root(record: &Record, tree: Option<&Tree>) -> String {
    let (game, rules) = (&record.game, record.game.rules());
    let notes = tree.map(|tree| tree[NodeId::ROOT].notes());
    let notes = notes.as_deref();
    let size = match (rules.width(), rules.height()) {
        (width, height) if width == height => width.to_string(),
        (width, height) => format!("{width}:{height}"),
    };
    let mut root = format!("{SIGNATURE}{}]", env!("CARGO_PKG_VERSION"));
    let mut push = |name: &str, text: &str| {
        root.extend(property(name, text).map(|it| format!("{name}[{}]", it.escaped)));
    };
    // Preserve the original file's spelling of the rule and the result while it is still correct.
    let original = |name| Some(unescaped(&notes?.property(name)?.escaped));
    let rule = original("RU").filter(|name| names_rule(name, rules.rule()));
    let result = original("RE").filter(|result| names_result(result, record.finish()));
    record.extras.iter().for_each(|(name, value)| push(name, value));
    push("SZ", &size);
    push(WIN, &rules.win().to_string());
    push("RU", rule.as_deref().unwrap_or(rule_names::sgf_name(rules.rule())));
    push("PB", &record.names[0]);
    push("PW", &record.names[1]);
    push("DT", &record.date);
    push("RE", &result.unwrap_or_else(|| values::result(record.finish())));
    if let Some(clock) = record.clock {
        push("TM", &seconds(clock.main).to_string());
        if !clock.increment.is_zero() {
            push("OT", &format!("{} fischer", seconds(clock.increment)));
        }
    }
    if !tree.is_some_and(has_own_setup) {
        push_setup(&mut root, game);
    }
    let is_unwritten = |property: &Property| match &*property.name {
        "RU" | "RE" => false,
        "TM" | "OT" => record.clock.is_none(),
        name => !record.extras.contains_key(name),
    };
    notes.inspect(|notes| push_notes(&mut root, notes, rules.height(), is_unwritten));
    root
}

/// Returns whether an `RU` value would be read as `rule`.
fn names_rule(name: &str, rule: Rule) -> bool {
    rule_names::parse_rule(name).is_ok_and(|named| named.unwrap_or_default() == rule)
}

/// Returns whether an `RE` value agrees with the game's result.
fn names_result(result: &str, finish: Option<Finish>) -> bool {
    match (values::ending(result), finish) {
        (Some(named), Some(Finish { winner, ending: None })) => named.winner() == winner,
        (named, finish) => {
            named == finish.and_then(|it| it.ending) && named.is_some() == finish.is_some()
        }
    }
}

/// Returns whether the set-up stones are still in the main line's nodes, where the file had them.
fn has_own_setup(tree: &Tree) -> bool {
    let is_setup = |it: &Property| matches!(&*it.name, "AB" | "AW" | "AE");
    let sets_up = |id: NodeId| tree[id].notes().properties.iter().any(is_setup);
    std::iter::successors(Some(NodeId::ROOT), |&id| tree.children(id).next()).any(sets_up)
}

fn push_setup(sgf: &mut String, game: &Game) {
    for side in Side::BOTH {
        let stones = game.setup().iter().filter(|stone| stone.1 == side);
        let value = |stone: &(_, _)| format!("[{}]", point(stone.0, game.rules().height()));
        let values: String = stones.map(value).collect();
        if !values.is_empty() {
            *sgf += &format!("A{}{values}", colour(side));
        }
    }
    if !game.setup().is_empty() || game.first() == Side::O {
        *sgf += &format!("PL[{}]", colour(game.first()));
    }
}
