//! Openings for five in a row on 15x15 that a long search has found even.

use std::sync::LazyLock;

use rand::Rng;
use rand::seq::IteratorRandom;

use crate::engine::opening::{Opening, OpeningAction, OpeningRule, Task};
use crate::engine::{Point, Rule, Rules};

pub(super) const FILE: &str = include_str!("../../../assets/openings/even.tsv");

/// A line of the file.
#[derive(Debug, PartialEq)]
pub(super) struct Even {
    pub rules: Rules,
    /// Three for Swap2. Or five, of which the last is the worst of X's best `offers` fifth moves.
    pub moves: Vec<Point>,
    pub offers: Option<usize>,
}

pub(super) fn all() -> &'static [Even] {
    static ALL: LazyLock<Vec<Even>> =
        LazyLock::new(|| FILE.lines().skip(1).filter_map(parse).collect());
    &ALL
}

pub(super) fn parse(line: &str) -> Option<Even> {
    let [rule, moves, offers, _] = Vec::from_iter(line.split('\t')).try_into().ok()?;
    let rule = Rule::from_name(rule)?;
    Some(Even {
        rules: Rules::new(15, 15, 5, rule).ok()?,
        moves: moves.split(' ').map(|word| word.parse().ok()).collect::<Option<_>>()?,
        offers: offers.parse().ok(),
    })
}

/// The next stone or count of any line that the opening has followed, in any rotation or mirror.
pub(super) fn next(opening: &Opening, rng: &mut impl Rng) -> Option<OpeningAction> {
    let (task, game) = (opening.task()?, opening.game());
    let (rules, is_swap2) = (game.rules(), opening.rule() == OpeningRule::Swap2);
    let lines = all().iter().filter(|it| it.rules == rules && it.offers.is_none() == is_swap2);
    let images = lines.flat_map(|line| (0..rules.symmetries()).map(move |it| (line, it)));
    let deeds = images.filter_map(|(line, symmetry)| {
        let mut image = line.moves.iter().map(|&point| rules.reflect(point, symmetry));
        game.moves().iter().all(|turn| turn.point() == image.next()).then_some(())?;
        match task {
            Task::Place(_) => image.next().map(OpeningAction::Point),
            Task::Declare => line.offers.map(OpeningAction::Declare),
            Task::Choose(_) | Task::Offer | Task::Keep => None,
        }
    });
    deeds.filter(|&deed| opening.check(deed).is_ok()).choose(rng)
}
