//! The built-in puzzles, stored one to a line in a tab-separated file.

use std::sync::LazyLock;

use super::{Puzzle, Theme};
use crate::engine::{Move, Rule, Rules};
use crate::record::{Overrides, list};

pub(super) const FILE: &str = include_str!("../../../assets/puzzles/puzzles.tsv");

/// Returns the built-in puzzles, easiest first. A test checks that every line of the file parses.
pub fn puzzles() -> &'static [Puzzle] {
    static ALL: LazyLock<Vec<Puzzle>> =
        LazyLock::new(|| FILE.lines().skip(1).filter_map(parse).collect());
    &ALL
}

/// Returns the ids of the built-in puzzles, without parsing their positions.
pub(super) fn ids() -> impl Iterator<Item = &'static str> {
    FILE.lines().skip(1).filter_map(|line| line.split('\t').next())
}

/// Parses one line of the puzzle file. Returns `None` if the line is not a valid puzzle.
pub(super) fn parse(line: &str) -> Option<Puzzle> {
    let fields: Vec<&str> = line.split('\t').collect();
    let [id, size, win, rule, theme, rating, moves, solution] = fields.try_into().ok()?;
    let (width, height) = Overrides::parse_size(size)?;
    let rule = Rule::from_name(rule)?;
    let rules = Rules::new(width, height, win.parse().ok()?, rule).ok()?;
    Some(Puzzle {
        id: id.to_owned(),
        game: list::replay(rules, &list::parse(moves).ok()?).ok()?,
        solution: list::parse(solution).ok()?.into_iter().filter_map(Move::point).collect(),
        theme: Theme::BUILT_IN.into_iter().find(|known| known.name() == theme)?,
        rating: rating.parse().ok()?,
    })
}

/// Returns the text of a puzzle file that holds `puzzles`, including the header line.
#[cfg(any(test, feature = "train"))]
pub fn table(puzzles: &[Puzzle]) -> String {
    let row = |Puzzle { id, game, solution, theme, rating }: &Puzzle| {
        let rules = game.rules();
        let (width, height, win, rule) = (rules.width(), rules.height(), rules.win(), rules.rule());
        let (theme, moves, solution) =
            (theme.name(), list::join(game.moves()), list::join(solution));
        format!("\n{id}\t{width}x{height}\t{win}\t{rule}\t{theme}\t{rating}\t{moves}\t{solution}")
    };
    "id\tsize\twin\trule\ttheme\trating\tmoves\tsolution".to_owned()
        + &String::from_iter(puzzles.iter().map(row))
}
