//! The drills of the course, stored one to a line in a tab-separated file.

use std::sync::LazyLock;

use super::chapter::Chapter;
use crate::engine::{Game, Point, Rule, Rules, Side};
use crate::record::Overrides;

pub(super) const FILE: &str = include_str!("../../../assets/puzzles/course.tsv");

/// What the learner must do in a drill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Win in as few moves as the solution does.
    Win,
    /// Find a move that does not lose.
    Defend,
    /// Find a point that the rule forbids.
    Foul,
}

/// One position of the course, and the moves that solve it.
#[derive(Debug)]
pub struct Drill {
    /// The word that identifies the drill in the saved progress.
    pub name: &'static str,
    pub chapter: Chapter,
    pub goal: Goal,
    /// The position to solve. The learner plays the side to move.
    pub game: Game,
    /// For a win, both sides' moves up to the winning stone. Otherwise, every right answer.
    pub solution: Vec<Point>,
}

/// Returns every drill, in the order of teaching. A test checks that every line of the file parses.
pub fn drills() -> &'static [Drill] {
    static ALL: LazyLock<Vec<Drill>> =
        LazyLock::new(|| FILE.lines().skip(1).filter_map(parse).collect());
    &ALL
}

impl Chapter {
    /// Returns the chapter's drills, easiest first.
    pub fn drills(self) -> impl Iterator<Item = &'static Drill> + Clone {
        drills().iter().filter(move |drill| drill.chapter == self)
    }
}

fn parse(line: &'static str) -> Option<Drill> {
    let fields = Vec::from_iter(line.split('\t'));
    let [chapter, name, goal, size, win, rule, side, x, o, solution] = fields.try_into().ok()?;
    let (width, height) = Overrides::parse_size(size)?;
    let rules = Rules::new(width, height, win.parse().ok()?, Rule::from_name(rule)?).ok()?;
    let points = |list: &str| -> Option<Vec<Point>> {
        list.split_whitespace().map(|point| point.parse().ok()).collect()
    };
    let mut stones = Vec::new();
    for (side, list) in Side::BOTH.into_iter().zip([x, o]) {
        stones.extend(points(list)?.into_iter().map(|point| (point, side)));
    }
    let side = Side::BOTH.into_iter().find(|it| it.to_string() == side)?;
    let goal = match goal {
        "win" => Goal::Win,
        "defend" => Goal::Defend,
        "foul" => Goal::Foul,
        _ => return None,
    };
    let (chapter, game) = (Chapter::from_word(chapter)?, Game::with_setup(rules, &stones, side));
    Some(Drill { name, chapter, goal, game: game.ok()?, solution: points(solution)? })
}
