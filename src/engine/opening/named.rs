//! The 26 named openings of renju, each defined by the first three moves.

use std::fmt;

use crate::engine::{Fouls, Game, Move, Point, Rules, Side};

const fn at(letter: u8, number: usize) -> Point {
    Point::clamped((letter - b'a') as usize, number - 1)
}

/// The code letter and the second move of the direct openings and of the indirect openings.
const KINDS: [(char, Point); 2] = [('D', at(b'h', 9)), ('I', at(b'i', 9))];
const OPENINGS_PER_KIND: usize = 13;
/// Each opening's romanised Japanese name, Chinese name and third move, in the order D1 to D13, I1
/// to I13.
const OPENINGS: [(&str, &str, Point); 2 * OPENINGS_PER_KIND] = [
    ("Kansei", "寒星", at(b'h', 10)),
    ("Keigetsu", "溪月", at(b'i', 10)),
    ("Sosei", "疏星", at(b'j', 10)),
    ("Kagetsu", "花月", at(b'i', 9)),
    ("Zangetsu", "残月", at(b'j', 9)),
    ("Ugetsu", "雨月", at(b'i', 8)),
    ("Kinsei", "金星", at(b'j', 8)),
    ("Shogetsu", "松月", at(b'h', 7)),
    ("Kyugetsu", "丘月", at(b'i', 7)),
    ("Shingetsu", "新月", at(b'j', 7)),
    ("Zuisei", "瑞星", at(b'h', 6)),
    ("Sangetsu", "山月", at(b'i', 6)),
    ("Yusei", "游星", at(b'j', 6)),
    ("Chosei", "长星", at(b'j', 10)),
    ("Kyogetsu", "峡月", at(b'j', 9)),
    ("Kosei", "恒星", at(b'j', 8)),
    ("Suigetsu", "水月", at(b'j', 7)),
    ("Ryusei", "流星", at(b'j', 6)),
    ("Ungetsu", "云月", at(b'i', 8)),
    ("Hogetsu", "浦月", at(b'i', 7)),
    ("Rangetsu", "岚月", at(b'i', 6)),
    ("Gingetsu", "银月", at(b'h', 7)),
    ("Myojo", "明星", at(b'h', 6)),
    ("Shagetsu", "斜月", at(b'g', 7)),
    ("Meigetsu", "名月", at(b'g', 6)),
    ("Suisei", "彗星", at(b'f', 6)),
];

/// One of renju's 26 named openings. It displays as its code, such as `D4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NamedOpening(usize);

impl NamedOpening {
    pub fn all() -> impl Iterator<Item = NamedOpening> {
        (0..OPENINGS.len()).map(NamedOpening)
    }

    /// Returns whether the named openings apply to `rules`, which is true only for renju on 15x15.
    pub fn apply_to(rules: Rules) -> bool {
        match rules.rule().fouls(Side::X) {
            Fouls::Renju => (rules.width(), rules.height()) == (15, 15),
            Fouls::None | Fouls::DoubleThree => false,
        }
    }

    /// Returns the opening that `game` began with, in any rotation or reflection.
    pub fn of(game: &Game) -> Option<NamedOpening> {
        let [first, second, third] = game.moves().first_chunk()?.map(Move::point);
        let is_from_the_start = game.setup().is_empty() && game.first() == Side::X;
        NamedOpening::made_by([first?, second?, third?], game.rules()).filter(|_| is_from_the_start)
    }

    /// Returns the opening that these first three moves make, in any rotation or reflection.
    pub fn made_by(moves: [Point; 3], rules: Rules) -> Option<NamedOpening> {
        let symmetries = (0..rules.symmetries()).filter(|_| NamedOpening::apply_to(rules));
        let mut images = symmetries.map(|it| moves.map(|point| rules.reflect(point, it)));
        images.find_map(|image| NamedOpening::all().find(|named| named.moves() == image))
    }

    /// Finds an opening by its code, Japanese name or Chinese name, ignoring letter case.
    pub fn from_name(name: &str) -> Option<NamedOpening> {
        NamedOpening::all().find(|named| {
            [&named.to_string(), named.japanese(), named.chinese()]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(name))
        })
    }

    pub fn moves(self) -> [Point; 3] {
        [at(b'h', 8), KINDS[self.0 / OPENINGS_PER_KIND].1, OPENINGS[self.0].2]
    }

    pub fn japanese(self) -> &'static str {
        OPENINGS[self.0].0
    }

    pub fn chinese(self) -> &'static str {
        OPENINGS[self.0].1
    }
}

impl fmt::Display for NamedOpening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", KINDS[self.0 / OPENINGS_PER_KIND].0, self.0 % OPENINGS_PER_KIND + 1)
    }
}
