//! The caller's settings for reading a file, and the default rules that fill any gaps.

use encoding_rs::Encoding;

use super::conventions::Conventions;
use crate::engine::{Point, Rule, Rules, RulesError};

/// The sides of the square boards to choose from when no size is given, smallest first.
pub(crate) const USUAL_SIDES: [usize; 4] = [3, 15, 20, 26];

/// The caller's settings for reading a game. They supply what a file omits, and override what it
/// states. Start from the default and set fields, or convert from [`Rules`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overrides {
    /// Columns and rows.
    pub size: Option<(usize, usize)>,
    /// The number of stones in a row needed to win.
    pub win: Option<usize>,
    /// The rule.
    pub rule: Option<Rule>,
    /// The file's character encoding.
    pub(crate) encoding: Option<&'static Encoding>,
    /// The top-level domain of the user's country, such as `cn`. A guess at the encoding favours
    /// that country's encodings.
    pub(crate) country: Option<&'static str>,
    /// Where coordinates written as pairs of numbers count from: the centre or the top left.
    pub(crate) pairs: Option<Pairs>,
    /// Which of a file's games to read, counted from 1.
    pub(crate) game: Option<usize>,
}

impl Overrides {
    /// Returns these overrides with each unset field taken from `fallback`.
    pub(crate) fn or(self, fallback: Overrides) -> Overrides {
        Overrides {
            size: self.size.or(fallback.size),
            win: self.win.or(fallback.win),
            rule: self.rule.or(fallback.rule),
            encoding: self.encoding.or(fallback.encoding),
            country: self.country.or(fallback.country),
            pairs: self.pairs.or(fallback.pairs),
            game: self.game.or(fallback.game),
        }
    }

    /// Returns these overrides with absent values filled from `last`, the board played most
    /// recently. The results are candidates to try in order, and the first takes the most from
    /// `last`.
    ///
    /// The last k is used only with the last size, since `--size 15` does not ask for three in a
    /// row. Neither is used if the overrides change how stones are placed, or change to a rule that
    /// brings its own board.
    pub(crate) fn filled_from(self, last: Rules) -> impl Iterator<Item = Overrides> {
        let suits_last_board = |rule: Rule| {
            rule.placement() == last.placement() && !rule.description().brings_its_board
        };
        let keeps_board =
            self.rule.is_none_or(|rule| rule == last.rule() || suits_last_board(rule));
        let size = keeps_board.then_some((last.width(), last.height()));
        let with_rule = Overrides { rule: self.rule.or(Some(last.rule())), ..self };
        let with_size = |given: Overrides| Overrides { size: given.size.or(size), ..given };
        let with_win = |given: Overrides| match keeps_board && given.size == size {
            true => Overrides { win: given.win.or(Some(last.win())), ..given },
            false => given,
        };
        [with_win(with_size(with_rule)), with_win(with_size(self)), with_rule].into_iter()
    }

    /// Returns the rules, with as many unset fields as fit taken from `last`, and defaults for the
    /// others.
    pub(crate) fn rules_after(self, last: Rules) -> Result<Rules, RulesError> {
        self.filled_from(last).find_map(|it| it.rules([]).ok()).map_or_else(|| self.rules([]), Ok)
    }

    /// Returns the rules, with defaults for unset fields. The default size is the rule's own (7x6
    /// under gravity), or else the smallest usual board that holds `points`. A rule that is usually
    /// five in a row gets at least gomoku's board.
    pub(crate) fn rules(
        self,
        points: impl IntoIterator<Item = Point>,
    ) -> Result<Rules, RulesError> {
        let rule = self.rule.unwrap_or_default();
        let on = |(width, height)| {
            Rules::new(
                width,
                height,
                self.win.unwrap_or(Rules::default_win(width, height, rule)),
                rule,
            )
        };
        if let Some(size) = self.size.or(Conventions::of(rule).default_size) {
            return on(size);
        }
        let reach = points.into_iter().map(|point| point.column().max(point.row())).max();
        let least = if rule.is_usually_five() { Rules::GOMOKU.width() } else { 0 };
        USUAL_SIDES
            .into_iter()
            .filter(|&side| Some(side) > reach && side >= least)
            .find_map(|side| on((side, side)).ok())
            .map_or_else(|| on((Rules::MAX_SIDE, Rules::MAX_SIDE)), Ok)
    }

    /// Parses a board size: one number for a square, or columns and rows joined by `x` or `:`.
    pub(crate) fn parse_size(text: &str) -> Option<(usize, usize)> {
        let (width, height) = text.split_once(['x', 'X', '×', ':']).unwrap_or((text, text));
        Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
    }
}

impl From<Rules> for Overrides {
    fn from(rules: Rules) -> Overrides {
        Overrides {
            size: Some((rules.width(), rules.height())),
            win: Some(rules.win()),
            rule: Some(rules.rule()),
            ..Overrides::default()
        }
    }
}

/// The origin of coordinates that are written as pairs of numbers: a column, then a row counted
/// downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Pairs {
    /// The centre is `0,0`.
    #[default]
    Offsets,
    /// The top left is `0,0`.
    FromZero,
    /// The top left is `1,1`.
    FromOne,
}

impl Pairs {
    pub const ALL: [Pairs; 3] = [Pairs::Offsets, Pairs::FromZero, Pairs::FromOne];

    /// Returns the value of `--pairs` that selects this origin.
    pub fn name(self) -> &'static str {
        match self {
            Pairs::Offsets => "offsets",
            Pairs::FromZero => "from-0",
            Pairs::FromOne => "from-1",
        }
    }

    /// Converts one number of a pair to a column or row counted from 0 at the top left. `side` is
    /// the board's length in that direction.
    pub fn place(self, number: isize, side: usize) -> Option<usize> {
        match self {
            Pairs::Offsets => (side / 2).checked_add_signed(number),
            Pairs::FromZero => usize::try_from(number).ok(),
            Pairs::FromOne => usize::try_from(number).ok()?.checked_sub(1),
        }
    }
}
