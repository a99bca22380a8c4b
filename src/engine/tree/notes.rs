//! What is known about a position besides its stones.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::engine::Point;

/// More values than any board has points.
const LONG_LIST: usize = 1024;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notes {
    /// It may have several lines.
    pub comment: String,
    /// X's and O's time, where it was noted here.
    pub time_left: [Option<Duration>; 2],
    #[serde(with = "super::packing::markup")]
    pub markup: Vec<(Point, Markup)>,
    /// What a file said here that means nothing to us, to be written back as it was.
    pub properties: Vec<Property>,
}

/// What an annotator drew on a point.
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
    /// With SGF's escapes, since only its owner knows what an escaped `:` means.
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

    /// Adds to the comment, below what it has.
    pub fn add_line(&mut self, text: &str) {
        self.comment.extend((!self.comment.is_empty()).then_some('\n'));
        self.comment += text;
    }

    /// As [`Notes::add_line`], unless the comment says that already.
    pub fn add_once(&mut self, text: &str) {
        if !self.comment.contains(text) {
            self.add_line(text);
        }
    }

    /// Adds a value with SGF's escapes. In a very long list it joins the one before, as `a][b`, since
    /// a [`Property`] to each would take a hundred bytes.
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

    pub fn set_label(&mut self, point: Point, label: Option<String>) {
        self.markup.retain(|(at, markup)| *at != point || !matches!(markup, Markup::Label(_)));
        self.markup.extend(label.map(|label| (point, Markup::Label(label))));
    }

    pub fn set_figure(&mut self, point: Point, figure: Option<Figure>) {
        self.markup.retain(|(at, markup)| *at != point || !matches!(markup, Markup::Figure(_)));
        self.markup.extend(figure.map(|figure| (point, Markup::Figure(figure))));
    }
}
