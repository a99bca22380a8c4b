//! Fills sentences that name a side, a move or a cell, in the words that suit the board on view.
//!
//! Beyond `%{name}`, such a sentence may use:
//!
//! - `%{foe's|your}`: the side's name and the text after it, or the text after the bar if the side
//!   is the user's;
//! - a placeholder in capitals, such as `%{X}` or `%{STONE}`, which needs no argument.
//!
//! A key may also have a variant for one [`Naming`], such as `KEY_plain` or `KEY_discs`.

use super::argument::Argument;
use super::lang::{Lang, say};
use super::sentences::{Piece, pieces};
use crate::engine::{Move, Point, Side};
use crate::picture::BoardStyle;
use crate::record::list;

/// How the sides and the moves are named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// X, O and points on every board, as in plain mode, the commands and files.
    Plain,
    /// X and O.
    Letters,
    /// Black and White.
    Stones,
    /// Red and Yellow, whose moves are columns.
    Discs,
}

impl Naming {
    /// Returns the naming that suits a board drawn in this style.
    pub fn of(style: BoardStyle) -> Naming {
        match style {
            BoardStyle::Letters => Naming::Letters,
            BoardStyle::Stones => Naming::Stones,
            BoardStyle::Rack => Naming::Discs,
        }
    }

    /// Returns the ending of the keys that replace a sentence under this naming.
    pub(super) fn key_suffix(self) -> &'static str {
        match self {
            Naming::Plain => "_plain",
            Naming::Letters => "_letters",
            Naming::Stones => "_stones",
            Naming::Discs => "_discs",
        }
    }
}

/// A language, with the names for one board's sides and moves. `say!` takes it in place of a
/// [`Lang`], and accepts a side, a point or a move only with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wording {
    pub lang: Lang,
    pub naming: Naming,
    /// The side that sentences call "you".
    pub you: Option<Side>,
    /// Whether discs are red and yellow. In print they are black and white.
    has_colour: bool,
}

impl Lang {
    /// Returns the wording of plain mode, the commands and files.
    pub fn plain(self) -> Wording {
        Wording::new(self, Naming::Plain)
    }
}

impl Wording {
    /// Returns a wording that calls neither side "you".
    pub fn new(lang: Lang, naming: Naming) -> Wording {
        Wording { lang, naming, you: None, has_colour: true }
    }

    pub fn with_you(self, you: Option<Side>) -> Wording {
        Wording { you, ..self }
    }

    /// Returns this wording for a printed board, whose discs are Black and White.
    pub fn in_black_and_white(self) -> Wording {
        Wording { has_colour: false, ..self }
    }

    /// Returns a side's name, such as `Black`, `Red` or `X`, even if the side is the user's.
    pub fn side(self, side: Side) -> &'static str {
        let keys = match self.naming {
            Naming::Plain | Naming::Letters => return ["X", "O"][side.index()],
            Naming::Discs if self.has_colour => ["game.colour.red", "game.colour.yellow"],
            Naming::Stones | Naming::Discs => ["game.colour.black", "game.colour.white"],
        };
        self.lang.get(keys[side.index()])
    }

    /// Returns a side's name in an opening rule, where plain mode says Black and White too.
    pub fn colour(self, side: Side) -> &'static str {
        match self.naming {
            Naming::Plain => Wording::new(self.lang, Naming::Stones).side(side),
            Naming::Letters | Naming::Stones | Naming::Discs => self.side(side),
        }
    }

    /// Returns a move's name for a narrow list: `h8`, or `col 4` for a disc.
    pub fn short_move(self, turn: Move) -> String {
        match turn.point().filter(|_| self.naming == Naming::Discs) {
            Some(point) => say!(self.lang, "game.place.short", column = point.column() + 1),
            None => turn.to_string(),
        }
    }

    /// Returns the names of consecutive or alternative moves: `h8 i9`, or `columns 4, 5`.
    fn moves(self, points: &[Point]) -> String {
        if self.naming != Naming::Discs || points.is_empty() {
            return list::join(points);
        }
        let columns = Vec::from_iter(points.iter().map(|point| (point.column() + 1).to_string()));
        let key = if points.len() == 1 { "game.place.column" } else { "game.place.columns" };
        say!(self.lang, key, columns = columns.join(self.lang.get("help.separator")))
    }

    fn cell(self, point: Point) -> String {
        if self.naming != Naming::Discs {
            return point.to_string();
        }
        say!(self.lang, "game.place.cell", column = point.column() + 1, row = point.row() + 1)
    }

    /// Returns the sentence for a key, or its variant for this naming if there is one.
    fn sentence(self, key: &'static str, is_singular: bool) -> &'static str {
        let variant = [key, self.naming.key_suffix()].concat();
        let found = self.lang.find_form(&variant, is_singular);
        found.or_else(|| self.lang.find_form(key, is_singular)).unwrap_or(key)
    }

    /// Returns the value of a placeholder in capitals.
    fn term(self, name: &str) -> Option<Argument> {
        let word = |key| Argument::from(self.sentence(key, false).to_owned());
        Some(match name {
            "X" => Argument::Side(Side::X),
            "O" => Argument::Side(Side::O),
            "BLACK" => self.colour(Side::X).to_owned().into(),
            "WHITE" => self.colour(Side::O).to_owned().into(),
            "AT" => word("game.term.at"),
            "POINT" => word("game.term.point"),
            "STONE" => word("game.term.stone"),
            _ => return None,
        })
    }

    /// Implements `say!`.
    pub fn fill(self, key: &'static str, arguments: &[(&str, Argument)]) -> String {
        let argument = |name| arguments.iter().find(|it| it.0 == name).map(|it| it.1.clone());
        let is_singular = matches!(argument("count"), Some(Argument::Text(count)) if count == "1");
        let mut filled = String::new();
        for piece in pieces(self.sentence(key, is_singular)) {
            let text = match piece {
                Piece::Text(text) => text.to_owned(),
                Piece::Placeholder { source, name, after, if_yours } => {
                    match argument(name).or_else(|| self.term(name)) {
                        None => source.to_owned(),
                        Some(Argument::Text(text)) => text + after,
                        Some(Argument::Side(side)) => match if_yours {
                            Some(words) if self.you == Some(side) => words.to_owned(),
                            _ => [self.side(side), after].concat(),
                        },
                        Some(Argument::Moves(points)) => self.place(&filled, self.moves(&points)),
                        Some(Argument::Cell(point)) => self.place(&filled, self.cell(point)),
                    }
                }
            };
            self.append(&mut filled, &text);
        }
        filled
    }

    /// Gives a name such as `column 4` a capital letter if it starts a sentence.
    fn place(self, before: &str, mut name: String) -> String {
        let is_first = before.is_empty() || before.ends_with(". ") || before.ends_with("! ");
        if let Some(initial) =
            name.get_mut(..1).filter(|_| is_first && self.naming == Naming::Discs)
        {
            initial.make_ascii_uppercase();
        }
        name
    }

    /// Adds a piece to a sentence. Chinese has a space between a character and a Latin letter or a
    /// digit, and none between two characters, so the space beside a name depends on the name.
    fn append(self, sentence: &mut String, mut piece: &str) {
        if self.lang.writes_chinese_characters() && self.naming != Naming::Plain {
            let last = sentence.trim_end_matches(' ').chars().next_back();
            let next = piece.trim_start_matches(' ').chars().next();
            let has_space = sentence.ends_with(' ') || piece.starts_with(' ');
            match last.zip(next) {
                Some((last, next)) if !last.is_ascii() && !next.is_ascii() => {
                    sentence.truncate(sentence.trim_end_matches(' ').len());
                    piece = piece.trim_start_matches(' ');
                }
                Some((last, next)) if last.is_ascii() != next.is_ascii() && !has_space => sentence
                    .extend((last.is_alphanumeric() && next.is_alphanumeric()).then_some(' ')),
                _ => {}
            }
        }
        sentence.push_str(piece);
    }
}
