//! Builds the whole game tree of an SGF: variations, comments, markup and unknown properties.

use super::scan::{PropertyValue, Token, scan};
use super::values::{FIGURES, Layout, WIN, coordinates, mended, rectangle, unescaped};
use crate::engine::Side;
use crate::engine::clock::parse_seconds;
use crate::engine::tree::{Builder, Markup, NodeId, Property, Tree};
use crate::record::common::decode::Text;
use crate::record::model::{ReadError, Record};

/// The maximum number of marks in a node after expanding a rectangle. A larger rectangle is
/// preserved as written, because a few bytes can stand for hundreds of marks.
const MAX_MARKS: usize = 16;
/// The properties that describe a move rather than the game. They are moved out of the root if the
/// root also has a move.
const MOVE_PROPERTIES: [&str; 26] = [
    "B", "W", "C", "N", "BL", "WL", "OB", "OW", "LB", "TR", "SQ", "CR", "MA", "AR", "LN", "SL",
    "TE", "BM", "DO", "IT", "GB", "GW", "DM", "UC", "HO", "V",
];

/// The results of reading the main line, which reading the tree depends on.
pub struct MainLine<'a> {
    pub record: &'a Record,
    pub layout: Layout,
    /// Whether a variation branches off before the main line's last set-up stone, as in a
    /// collection of problems. Set-up stones then stay in their nodes instead of moving to the
    /// root.
    pub has_setup_in_variation: bool,
}

/// Returns whether a main-line property is stored in the record's own fields, or regenerated on
/// writing, and so is not needed in the tree. `has_moved` says whether a move precedes the
/// property.
pub fn is_stored_in_record(name: &str, has_moved: bool) -> bool {
    matches!(name, "FF" | "GM" | "CA" | "AP" | "SZ" | WIN | "RU" | "RE" | "TM" | "OT")
        || matches!(name, "PB" | "PW" | "DT")
        || (name == "PL" && !has_moved)
}

/// Reads the tree at `start`. `root` holds extra properties to put on the root node.
pub fn read(
    file: Text,
    start: usize,
    main_line: MainLine,
    root: Vec<Property>,
) -> Result<Tree, ReadError> {
    let mut reader = Reader {
        tree: Builder::new(&main_line.record.game),
        main_line,
        current: NodeId::ROOT,
        forks: Vec::new(),
        current_index: None,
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
    reader.last_setup.into_iter().for_each(|id| reader.tree.mark_other_lines_unplayable(id));
    Ok(reader.tree.finish())
}

struct Reader<'a> {
    main_line: MainLine<'a>,
    tree: Builder,
    /// The node that values are being added to.
    current: NodeId,
    /// For each open variation, the node that it branches from and whether it has a node yet.
    forks: Vec<(NodeId, bool)>,
    /// The file's index for the `current` node, or `None` after a parenthesis.
    current_index: Option<usize>,
    /// Whether the `current` node has a move.
    has_move: bool,
    /// Whether any move has been read.
    has_moved: bool,
    /// The first node's move properties, held back until it is known whether that node has a move.
    first_node: Vec<(String, PropertyValue<'a>)>,
    /// The last main-line node with set-up stones.
    last_setup: Option<NodeId>,
}

impl<'a> Reader<'a> {
    fn take(&mut self, token: Token<'a, '_>) {
        match token {
            Token::Value(name, value) if self.is_dropped(name, value) => {}
            Token::Value(name, value) if value.node == 0 && self.forks.len() <= 1 => {
                match MOVE_PROPERTIES.contains(&name) || (name == "PL" && self.has_moved) {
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
                self.forks.push((self.current, false));
                self.current_index = None;
            }
            Token::Close { is_empty } => {
                self.end_first_node();
                let Some((fork, has_node)) = self.forks.pop().filter(|_| !is_empty) else { return };
                // An empty variation still gets a node, because an empty first variation ends the
                // game.
                if let Some((_, has_inner_node)) = self.forks.last_mut() {
                    *has_inner_node = true;
                    if !has_node {
                        self.tree.add(fork, None);
                    }
                }
                (self.current, self.current_index) = (fork, None);
            }
        }
    }

    /// Returns whether a value is left out of the tree, because it is stray, empty or stored
    /// elsewhere.
    fn is_dropped(&self, name: &str, value: PropertyValue) -> bool {
        let is_hoisted = !self.main_line.has_setup_in_variation;
        match name {
            "B" | "W" => value.is_stray,
            "FF" | "GM" => true,
            "C" | "AB" | "AW" | "AE" if value.raw.trim().is_empty() => true,
            _ if !value.is_on_main_line => false,
            "AB" | "AW" | "AE" => is_hoisted,
            "PL" => is_hoisted && !self.has_moved,
            _ if value.node == 0 && self.main_line.record.extras.contains_key(name) => true,
            _ => is_stored_in_record(name, self.has_moved),
        }
    }

    /// Adds the held-back properties: to a new node if they include a move, or else to the root.
    fn end_first_node(&mut self) {
        let values = std::mem::take(&mut self.first_node);
        let has_move = values.iter().any(|(name, _)| name == "B" || name == "W");
        for (name, value) in values {
            if has_move { self.add(&name, value) } else { self.note(&name, value) }
        }
    }

    /// Adds a value to its node, and creates the node if this is its first value.
    fn add(&mut self, name: &str, value: PropertyValue) {
        let side = [("B", Side::X), ("W", Side::O)].into_iter().find(|it| it.0 == name);
        if self.current_index.replace(value.node) != Some(value.node)
            || (side.is_some() && self.has_move)
        {
            (self.current, self.has_move) = (self.tree.add(self.current, None), false);
            self.forks.last_mut().into_iter().for_each(|(_, has_node)| *has_node = true);
        }
        let Some((_, side)) = side else { return self.note(name, value) };
        (self.has_move, self.has_moved) = (true, true);
        let place = coordinates(value.raw);
        let is_move = place.is_some() || value.raw.trim().is_empty();
        match self.main_line.layout.turn(place).filter(|_| is_move) {
            Some(turn) => self.tree.set_turn(self.current, (side, turn)),
            None => {
                self.tree.mark_unplayable(self.current);
                self.note(name, value);
            }
        }
    }

    /// Stores a value in the current node's notes, as a comment, a time, markup or a raw property.
    fn note(&mut self, name: &str, value: PropertyValue) {
        match name {
            "AB" | "AW" | "AE" if value.is_on_main_line => self.last_setup = Some(self.current),
            "AB" | "AW" | "AE" => self.tree.mark_unplayable(self.current),
            _ => {}
        }
        let (layout, notes) = (self.main_line.layout, self.tree.notes(self.current));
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
                        <= MAX_MARKS) =>
            {
                let places = (from.1..=to.1).flat_map(|y| (from.0..=to.0).map(move |x| (x, y)));
                let points = places.filter_map(|place| layout.point(place));
                notes.markup.extend(points.map(|point| (point, Markup::Figure(figure))));
            }
            _ => notes.add_property(name, mended(value.raw)),
        }
    }
}
