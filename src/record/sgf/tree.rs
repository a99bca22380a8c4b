//! All of an SGF's tree: variations, comments, markup, and the properties that we do not know.

use super::WIN;
use super::scan::{PropertyValue, Token, scan};
use super::values::{FIGURES, Layout, coordinates, mended, rectangle, unescaped};
use crate::engine::Side;
use crate::engine::clock::parse_seconds;
use crate::engine::tree::{Builder, Markup, NodeId, Property, Tree};
use crate::record::decode::Text;
use crate::record::{ReadError, Record};

/// A rectangle that would give its node more marks than this is kept as it is written, since a few
/// bytes can stand for hundreds.
const MOST_MARKS: usize = 16;
/// What belongs to a move and not to the game, where a file has both in its first node.
const ABOUT_A_MOVE: [&str; 26] = [
    "B", "W", "C", "N", "BL", "WL", "OB", "OW", "LB", "TR", "SQ", "CR", "MA", "AR", "LN", "SL",
    "TE", "BM", "DO", "IT", "GB", "GW", "DM", "UC", "HO", "V",
];

/// What reading the main line has settled.
pub struct Known<'a> {
    pub record: &'a Record,
    pub layout: Layout,
    /// As in a collection of problems. The stones then stay in their nodes, as other lines have others.
    pub has_setup_in_variation: bool,
}

/// Whether a record holds this property of the main line by other means, and writes it anew.
pub fn is_ours(name: &str, has_moved: bool) -> bool {
    matches!(name, "FF" | "GM" | "CA" | "AP" | "SZ" | WIN | "RU" | "RE" | "TM" | "OT")
        || matches!(name, "PB" | "PW" | "DT")
        || (name == "PL" && !has_moved)
}

/// `root` has properties for the root besides those that the file has there.
pub fn read(
    file: Text,
    start: usize,
    known: Known,
    root: Vec<Property>,
) -> Result<Tree, ReadError> {
    let mut reader = Reader {
        tree: Builder::new(&known.record.game),
        known,
        here: NodeId::ROOT,
        forks: Vec::new(),
        written: None,
        has_move: false,
        has_moved: false,
        first_node: Vec::new(),
        last_setup: None,
    };
    reader.tree.notes(NodeId::ROOT).properties = root;
    scan(file, start, |token| {
        reader.take(token);
        Ok(())
    })?;
    reader.end_first_node();
    reader.last_setup.into_iter().for_each(|id| reader.tree.forbid_others(id));
    Ok(reader.tree.finish())
}

struct Reader<'a> {
    known: Known<'a>,
    tree: Builder,
    here: NodeId,
    /// Where each open variation started, and whether it has a node yet.
    forks: Vec<(NodeId, bool)>,
    /// The file's index of the node that `here` is, until a parenthesis ends it.
    written: Option<usize>,
    /// Whether `here` has its move.
    has_move: bool,
    has_moved: bool,
    /// What the first node says that is about its move, if it turns out to have one.
    first_node: Vec<(String, PropertyValue<'a>)>,
    last_setup: Option<NodeId>,
}

impl<'a> Reader<'a> {
    fn take(&mut self, token: Token<'a, '_>) {
        match token {
            Token::Value(name, value) if self.is_dropped(name, value) => {}
            Token::Value(name, value) if value.node == 0 && self.forks.len() <= 1 => {
                match ABOUT_A_MOVE.contains(&name) || (name == "PL" && self.has_moved) {
                    true => self.first_node.push((name.to_owned(), value)),
                    false => self.note(name, value),
                }
                self.has_moved |= matches!(name, "B" | "W");
            }
            Token::Value(name, value) => {
                self.end_first_node();
                self.add(name, value);
            }
            Token::Open => {
                self.end_first_node();
                self.forks.push((self.here, false));
                self.written = None;
            }
            Token::Close { is_empty } => {
                self.end_first_node();
                let Some((fork, has_node)) = self.forks.pop().filter(|_| !is_empty) else { return };
                // An empty variation is a node too, since a first one ends the game.
                if let Some((_, has_inner_node)) = self.forks.last_mut() {
                    *has_inner_node = true;
                    if !has_node {
                        self.tree.add(fork, None);
                    }
                }
                (self.here, self.written) = (fork, None);
            }
        }
    }

    fn is_dropped(&self, name: &str, value: PropertyValue) -> bool {
        let is_hoisted = !self.known.has_setup_in_variation;
        match name {
            "B" | "W" => value.is_stray,
            "FF" | "GM" => true,
            "C" | "AB" | "AW" | "AE" if value.raw.trim().is_empty() => true,
            _ if !value.is_on_main_line => false,
            "AB" | "AW" | "AE" => is_hoisted,
            "PL" => is_hoisted && !self.has_moved,
            _ if value.node == 0 && self.known.record.extras.contains_key(name) => true,
            _ => is_ours(name, self.has_moved),
        }
    }

    fn end_first_node(&mut self) {
        let values = std::mem::take(&mut self.first_node);
        let has_move = values.iter().any(|(name, _)| name == "B" || name == "W");
        for (name, value) in values {
            if has_move { self.add(&name, value) } else { self.note(&name, value) }
        }
    }

    /// Puts a value in its node, which is made for its first one.
    fn add(&mut self, name: &str, value: PropertyValue) {
        let side = [("B", Side::X), ("W", Side::O)].into_iter().find(|it| it.0 == name);
        if self.written.replace(value.node) != Some(value.node) || (side.is_some() && self.has_move)
        {
            (self.here, self.has_move) = (self.tree.add(self.here, None), false);
            self.forks.last_mut().into_iter().for_each(|(_, has_node)| *has_node = true);
        }
        let Some((_, side)) = side else { return self.note(name, value) };
        (self.has_move, self.has_moved) = (true, true);
        let place = coordinates(value.raw);
        let is_move = place.is_some() || value.raw.trim().is_empty();
        match self.known.layout.turn(place).filter(|_| is_move) {
            Some(turn) => self.tree.set_turn(self.here, (side, turn)),
            None => {
                self.tree.forbid(self.here);
                self.note(name, value);
            }
        }
    }

    fn note(&mut self, name: &str, value: PropertyValue) {
        match name {
            "AB" | "AW" | "AE" if value.is_on_main_line => self.last_setup = Some(self.here),
            "AB" | "AW" | "AE" => self.tree.forbid(self.here),
            _ => {}
        }
        let (layout, notes) = (self.known.layout, self.tree.notes(self.here));
        match name {
            "C" => notes.add_line(&unescaped(value.raw)),
            "BL" | "WL" if let Some(left) = parse_seconds(value.raw) => {
                notes.time_left[usize::from(name == "WL")] = Some(left)
            }
            "LB" if let Some((place, label)) = value.raw.split_once(':')
                && let Some(point) = coordinates(place).and_then(|it| layout.point(it)) =>
            {
                notes.markup.push((point, Markup::Label(unescaped(label))))
            }
            _ if let Some((_, figure)) = FIGURES.into_iter().find(|it| it.0 == name)
                && let Some([from, to]) = rectangle(value.raw)
                && layout.point(to).is_some()
                && (from == to
                    || notes.markup.len() + (to.0 - from.0 + 1) * (to.1 - from.1 + 1)
                        <= MOST_MARKS) =>
            {
                let places = (from.1..=to.1).flat_map(|y| (from.0..=to.0).map(move |x| (x, y)));
                let points = places.filter_map(|place| layout.point(place));
                notes.markup.extend(points.map(|point| (point, Markup::Figure(figure))));
            }
            _ => notes.add_property(name, mended(value.raw)),
        }
    }
}
