use super::WIN;
use crate::clock::seconds;
use crate::engine::{Game, Move, Point, Rule, Side};
use crate::record::{Ending, Finish, Record, printable, to_top_left};
use crate::tree::{Node, Tree};

const MOVES_A_LINE: usize = 10;

pub(in crate::record) fn write(record: &Record) -> String {
    let mut sgf = format!("(;{}", root(record));
    match record.annotated {
        Some(_) => push_tree(&mut sgf, &record.tree()),
        // A tree would take ten times the memory of the moves.
        None => push_moves(&mut sgf, &record.game),
    }
    sgf + ")\n"
}

fn push_moves(sgf: &mut String, game: &Game) {
    sgf.push('\n');
    for (depth, &played) in (1..).zip(game.moves()) {
        *sgf += &turn(game, played, depth);
        sgf.extend((depth % MOVES_A_LINE == 0).then_some('\n'));
    }
}

fn push_tree(sgf: &mut String, tree: &Tree) {
    let mut main_line = Vec::from_iter(tree.behind());
    main_line.reverse();
    // The main line is the first variation, so the others wait until it has ended.
    let mut waiting = Vec::new();
    for (depth, &here) in main_line.iter().enumerate() {
        *sgf += &node(tree.game(), here, depth);
        let next = main_line.get(depth + 1);
        let is_branch = |child: &&Node| next.is_none_or(|&next| !std::ptr::eq(next, *child));
        let branches: String =
            tree.children(here).filter(is_branch).map(|it| branch(tree, it, depth + 1)).collect();
        if !branches.is_empty() {
            // An empty node keeps a branch after the last move from passing for more of the game.
            *sgf += if next.is_some() { "\n(" } else { "\n(;" };
            waiting.push(branches);
        } else if depth % MOVES_A_LINE == 0 {
            sgf.push('\n');
        }
    }
    sgf.extend(waiting.into_iter().rev().map(|branches| format!("){branches}")));
}

fn branch<'a>(tree: &'a Tree, mut here: &'a Node, mut depth: usize) -> String {
    let mut sgf = String::from("\n(");
    loop {
        sgf += &node(tree.game(), here, depth);
        depth += 1;
        match Vec::from_iter(tree.children(here))[..] {
            [only] => here = only,
            ref children => {
                sgf.extend(children.iter().map(|child| branch(tree, child, depth)));
                return sgf + ")";
            }
        }
    }
}

/// The move that leads to this depth, if there is one, and the notes.
fn node(game: &Game, node: &Node, depth: usize) -> String {
    let mut sgf = node.turn.map(|played| turn(game, played, depth)).unwrap_or_default();
    for (side, left) in Side::BOTH.into_iter().zip(node.notes().time_left) {
        sgf.extend(left.map(|left| format!("{}L[{}]", colour(side), seconds(left))));
    }
    sgf + &property("C", &node.notes().comment)
}

fn turn(game: &Game, played: Move, depth: usize) -> String {
    let value = played.point().map(|place| point(game, place)).unwrap_or_default();
    format!(";{}[{value}]", colour(game.mover(depth - 1)))
}

fn root(record: &Record) -> String {
    let game = &record.game;
    let rules = game.rules();
    let size = match (rules.width(), rules.height()) {
        (width, height) if width == height => width.to_string(),
        (width, height) => format!("{width}:{height}"),
    };
    let rule = match rules.rule() {
        Rule::Freestyle => "Freestyle",
        Rule::Exact => "Standard",
        Rule::Renju => "Renju",
        Rule::Gravity => "Gravity",
    };
    let (version, win) = (env!("CARGO_PKG_VERSION"), rules.win());
    let mut root = format!("FF[4]GM[4]CA[UTF-8]AP[inarow:{version}]");
    root.extend(record.extras.iter().map(|(name, value)| property(name, value)));
    root += &format!("SZ[{size}]{WIN}[{win}]RU[{rule}]");
    root += &property("PB", &record.names[0]);
    root += &property("PW", &record.names[1]);
    root += &property("DT", &record.date);
    root += &property("RE", &result(record));
    if let Some(clock) = record.clock {
        root += &format!("TM[{}]", seconds(clock.main));
        if !clock.increment.is_zero() {
            root += &format!("OT[{} fischer]", seconds(clock.increment));
        }
    }
    for side in Side::BOTH {
        let stones = game.setup().iter().filter(|stone| stone.1 == side);
        let values: String = stones.map(|stone| format!("[{}]", point(game, stone.0))).collect();
        if !values.is_empty() {
            root += &format!("A{}{values}", colour(side));
        }
    }
    if !game.setup().is_empty() || game.first() == Side::O {
        root += &property("PL", colour(game.first()));
    }
    root
}

fn result(record: &Record) -> String {
    let Some(Finish { winner, ending }) = record.finish() else { return String::new() };
    let reason = match ending {
        Some(Ending::Resignation(_)) => "R",
        Some(Ending::Time(_)) => "T",
        Some(Ending::Forfeit(_)) => "F",
        Some(Ending::Win(_) | Ending::Draw) | None => "",
    };
    winner.map_or("0".to_owned(), |side| format!("{}+{reason}", colour(side)))
}

/// Nothing at all for an empty value.
fn property(name: &str, value: &str) -> String {
    match printable(value).trim() {
        "" => String::new(),
        text => format!("{name}[{}]", text.replace('\\', "\\\\").replace(']', "\\]")),
    }
}

fn point(game: &Game, point: Point) -> String {
    let (column, row) = to_top_left(point, game.rules().height());
    letters(column, row)
}

pub(super) fn letters(column: usize, row: usize) -> String {
    [column, row].map(|index| char::from(b'a' + index as u8)).into_iter().collect()
}

fn colour(side: Side) -> &'static str {
    match side {
        Side::X => "B",
        Side::O => "W",
    }
}
