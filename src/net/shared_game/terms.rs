//! The terms of a game, as chosen by a host or in the menu: the board, the opening and the clock.

use std::{fmt, str::FromStr};

use crate::engine::clock::TimeControl;
use crate::engine::opening::Start;
use crate::engine::{Rule, Rules};
use crate::referee::Contest;
use crate::referee::player::Player;

const NONE: &str = "off";

/// A game's board, opening and clock. Its text is, for example, `15 15 5 renju swap2 5+3`, with
/// `off` for no opening and for no clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    pub rules: Rules,
    pub start: Option<Start>,
    pub clock: Option<TimeControl>,
}

impl Terms {
    pub fn of(contest: &Contest) -> Terms {
        let rules = contest.game().rules();
        Terms { rules, start: contest.start(), clock: contest.time_control() }
    }

    /// Starts a refereed game on these terms. The first player of `lineup` opens.
    pub fn contest(self, lineup: [Player; 2]) -> Contest {
        Contest::starting(self.rules, self.start, lineup, self.clock)
    }

    fn parse(text: &str) -> Option<Terms> {
        let [width, height, win, rule, start, clock] = *Vec::from_iter(text.split(' ')) else {
            return None;
        };
        let [width, height, win] = [width, height, win].map(|number| number.parse().ok());
        let rule = Rule::from_name(rule)?;
        let rules = Rules::new(width?, height?, win?, rule).ok()?;
        let suited = || Start::from_name(start).filter(|start| start.suits(rules));
        Some(Terms {
            rules,
            start: if start == NONE { None } else { Some(suited()?) },
            clock: if clock == NONE { None } else { Some(clock.parse().ok()?) },
        })
    }
}

impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Terms { rules, start, clock } = *self;
        let [start, clock] = [start.map(|it| it.to_string()), clock.map(|it| it.to_string())]
            .map(|word| word.unwrap_or(NONE.into()));
        let (width, height, win) = (rules.width(), rules.height(), rules.win());
        write!(f, "{width} {height} {win} {} {start} {clock}", rules.rule())
    }
}

impl FromStr for Terms {
    type Err = ();

    fn from_str(text: &str) -> Result<Terms, ()> {
        Terms::parse(text).ok_or(())
    }
}
