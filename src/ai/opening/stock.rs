//! The stock of even openings: a small book for five in a row on 15x15, whose lines a long search
//! has found balanced.

use std::sync::LazyLock;

use rand::Rng;
use rand::seq::IteratorRandom;

use crate::engine::opening::{Opening, OpeningAction, OpeningRule, Task};
use crate::engine::{Point, Rule, Rules};

/// The stock as tab-separated text: a heading, and then one opening on each line.
pub(super) const FILE: &str = include_str!("../../../assets/openings/even.tsv");

/// One opening of the stock.
#[derive(Debug, PartialEq)]
pub(super) struct EvenOpening {
    pub rules: Rules,
    /// Three moves for Swap2, or five for a rule in which X offers several fifth moves. X offers
    /// its n best, where n is `offers`, and the one stored is the weakest, which O would pick.
    pub moves: Vec<Point>,
    /// The number of fifth moves to declare, or `None` for Swap2.
    pub offers: Option<usize>,
}

/// Returns every opening of the stock.
pub(super) fn all() -> &'static [EvenOpening] {
    static ALL: LazyLock<Vec<EvenOpening>> =
        LazyLock::new(|| FILE.lines().skip(1).filter_map(parse).collect());
    &ALL
}

/// Parses one line of the file, or returns `None` if it is malformed.
pub(super) fn parse(line: &str) -> Option<EvenOpening> {
    let [rule, moves, offers, _] = Vec::from_iter(line.split('\t')).try_into().ok()?;
    let rule = Rule::from_name(rule)?;
    Some(EvenOpening {
        rules: Rules::new(15, 15, 5, rule).ok()?,
        moves: moves.split(' ').map(|word| word.parse().ok()).collect::<Option<_>>()?,
        offers: offers.parse().ok(),
    })
}

/// Returns the next stone or declaration of a random stock line that `opening` has followed so far,
/// in any rotation or mirror. Returns `None` if no line matches.
pub(super) fn next(opening: &Opening, rng: &mut impl Rng) -> Option<OpeningAction> {
    let (task, game) = (opening.task()?, opening.game());
    let (rules, is_swap2) = (game.rules(), opening.rule() == OpeningRule::Swap2);
    let lines = all().iter().filter(|it| it.rules == rules && it.offers.is_none() == is_swap2);
    let images = lines.flat_map(|line| (0..rules.symmetries()).map(move |it| (line, it)));
    let actions = images.filter_map(|(line, symmetry)| {
        let mut image = line.moves.iter().map(|&point| rules.reflect(point, symmetry));
        game.moves().iter().all(|turn| turn.point() == image.next()).then_some(())?;
        match task {
            Task::Place(_) => image.next().map(OpeningAction::Point),
            Task::Declare => line.offers.map(OpeningAction::Declare),
            Task::Choose(_) | Task::Offer | Task::Keep => None,
        }
    });
    actions.filter(|&action| opening.check(action).is_ok()).choose(rng)
}
