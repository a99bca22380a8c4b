//! The annotations on a position: comment, clock times, markup and unknown SGF properties.

use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::engine::Point;

/// Once a node has `LONG_LIST` properties, further values of one property are joined to save
/// memory. It exceeds the number of points on any board.
const LONG_LIST: usize = 1024;

/// The annotations on one node of a tree.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notes {
    /// The comment, which may have several lines.
    pub comment: String,
    /// X's and O's remaining time, if it was recorded at this node.
    pub time_left: [Option<Duration>; 2],
    #[serde(serialize_with = "serialize_markup", deserialize_with = "deserialize_markup")]
    pub markup: Vec<(Point, Markup)>,
    /// SGF properties that this program does not interpret. They are written back unchanged.
    pub properties: Vec<Property>,
}

/// A label or symbol that an annotator drew on a point.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Markup {
    Label(String),
    Figure(Figure),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Figure {
    Triangle,
    Square,
    Circle,
    Cross,
}

impl Figure {
    pub const ALL: [Figure; 4] = [Figure::Triangle, Figure::Square, Figure::Circle, Figure::Cross];
}

/// One value of an SGF property.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Property {
    pub name: String,
    /// The value with SGF's escapes left in, because only the program that wrote it knows what an
    /// escaped `:` means.
    pub escaped: String,
}

impl Notes {
    pub(super) const NONE: &Notes = &Notes {
        comment: String::new(),
        time_left: [None; 2],
        markup: Vec::new(),
        properties: Vec::new(),
    };

    pub fn has_comment(&self) -> bool {
        !self.comment.trim().is_empty()
    }

    /// Appends `text` to the comment on a new line.
    pub fn add_line(&mut self, text: &str) {
        self.comment.extend((!self.comment.is_empty()).then_some('\n'));
        self.comment += text;
    }

    /// Appends `text` to the comment on a new line, unless the comment already contains it.
    pub fn add_once(&mut self, text: &str) {
        if !self.comment.contains(text) {
            self.add_line(text);
        }
    }

    /// Adds a property value, given with SGF's escapes. In a very long list the value is joined to
    /// the previous value of the same property, as `a][b`, because a separate [`Property`] would
    /// take a hundred bytes.
    pub fn add_property(&mut self, name: &str, escaped: String) {
        let is_long = self.properties.len() >= LONG_LIST;
        match self.properties.last_mut() {
            Some(last) if is_long && last.name == name => last.escaped.extend(["][", &escaped]),
            _ => self.properties.push(Property { name: name.into(), escaped }),
        }
    }

    pub fn property(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.name == name)
    }

    pub fn label(&self, point: Point) -> Option<&str> {
        self.markup.iter().find_map(|(at, markup)| match markup {
            Markup::Label(text) if *at == point => Some(&**text),
            _ => None,
        })
    }

    pub fn figure(&self, point: Point) -> Option<Figure> {
        self.markup.iter().find_map(|(at, markup)| match markup {
            Markup::Figure(figure) if *at == point => Some(*figure),
            _ => None,
        })
    }

    /// Adds each label or shape whose point has none of that kind yet.
    pub fn add_missing_markup(&mut self, all: impl Iterator<Item = (Point, Markup)>) {
        for (point, markup) in all {
            let is_missing = match markup {
                Markup::Label(_) => self.label(point).is_none(),
                Markup::Figure(_) => self.figure(point).is_none(),
            };
            self.markup.extend(is_missing.then_some((point, markup)));
        }
    }

    pub fn set_label(&mut self, point: Point, label: Option<String>) {
        self.markup.retain(|(at, markup)| *at != point || !matches!(markup, Markup::Label(_)));
        self.markup.extend(label.map(|label| (point, Markup::Label(label))));
    }

    pub fn set_figure(&mut self, point: Point, figure: Option<Figure>) {
        self.markup.retain(|(at, markup)| *at != point || !matches!(markup, Markup::Figure(_)));
        self.markup.extend(figure.map(|figure| (point, Markup::Figure(figure))));
    }
}

/// Serializes markup with each point as two numbers, because the public [`Point`] does not
/// implement serde's traits.
fn serialize_markup<S: Serializer>(all: &[(Point, Markup)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(all.iter().map(|(at, markup)| (at.column(), at.row(), markup)))
}

fn deserialize_markup<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<Vec<(Point, Markup)>, D::Error> {
    let all = Vec::<(usize, usize, Markup)>::deserialize(from)?.into_iter();
    Ok(all.map(|(column, row, markup)| (Point::clamped(column, row), markup)).collect())
}
