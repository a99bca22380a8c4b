//! The games that the list of games offers by name.

use crate::engine::opening::OpeningRule::{Swap2, Taraguchi10};
use crate::engine::opening::{OpeningRule, Start};
use crate::engine::{Rule, Rules};
use crate::net::shared_game::Terms;

#[derive(Debug, PartialEq, Eq)]
pub struct NamedGame {
    /// The key that picks the game in the list. A letter must not be one that every screen uses.
    pub key: char,
    /// The locale key of the game's name.
    pub name: &'static str,
    /// The locale key of its rules, in one sentence.
    pub summary: &'static str,
    /// Three rows of a typical position. `X` and `O` are pieces, `#` is a forbidden point and `.`
    /// is a free point. A short screen leaves out the first row.
    pub preview: [&'static str; 3],
    /// The width, the height and k.
    shape: (usize, usize, usize),
    rule: Rule,
    opening: Option<OpeningRule>,
}

/// The named games, the best known first.
pub static NAMED_GAMES: [NamedGame; 12] = [
    NamedGame {
        key: '1',
        name: "menu.name.tic_tac_toe",
        summary: "menu.summary.tic_tac_toe",
        preview: ["XO.", "OX.", "..X"],
        shape: (3, 3, 3),
        rule: Rule::Freestyle,
        opening: None,
    },
    NamedGame {
        key: '2',
        name: "menu.name.four_in_a_row",
        summary: "menu.summary.four_in_a_row",
        preview: ["..O..", ".OO..", "XXXX."],
        shape: (7, 6, 4),
        rule: Rule::Gravity,
        opening: None,
    },
    NamedGame {
        key: '3',
        name: "menu.name.gomoku",
        summary: "menu.summary.gomoku",
        preview: [".OO..", "XXXXX", "O..O."],
        shape: (15, 15, 5),
        rule: Rule::Freestyle,
        opening: None,
    },
    NamedGame {
        key: '4',
        name: "menu.name.mini_gomoku",
        summary: "menu.summary.mini_gomoku",
        preview: ["X.XX.", "OOOOO", ".X.X."],
        shape: (9, 9, 5),
        rule: Rule::Freestyle,
        opening: None,
    },
    NamedGame {
        key: '5',
        name: "menu.name.renju",
        summary: "menu.summary.renju",
        preview: ["OX.O.", ".XO..", ".#XX."],
        shape: (15, 15, 5),
        rule: Rule::Renju,
        opening: None,
    },
    NamedGame {
        key: '6',
        name: "menu.name.exact_gomoku",
        summary: "menu.summary.exact_gomoku",
        preview: ["..O.O", "XXXXX", ".OO.."],
        shape: (15, 15, 5),
        rule: Rule::Exact,
        opening: None,
    },
    NamedGame {
        key: '7',
        name: "menu.name.tournament_renju",
        summary: "menu.summary.tournament_renju",
        preview: [".....", "..OX.", "..XO."],
        shape: (15, 15, 5),
        rule: Rule::Renju,
        opening: Some(Taraguchi10),
    },
    NamedGame {
        key: '8',
        name: "menu.name.tournament_gomoku",
        summary: "menu.summary.tournament_gomoku",
        preview: ["X....", "..O..", "...X."],
        shape: (15, 15, 5),
        rule: Rule::Exact,
        opening: Some(Swap2),
    },
    NamedGame {
        key: '9',
        name: "menu.name.big_gomoku",
        summary: "menu.summary.big_gomoku",
        preview: ["O.O.O", "XXXXX", "..O.."],
        shape: (20, 20, 5),
        rule: Rule::Freestyle,
        opening: None,
    },
    NamedGame {
        key: 'x',
        name: "game.rule.caro",
        summary: "menu.summary.caro",
        preview: [".O.X.", "OXXXX", "..O.."],
        shape: (15, 15, 5),
        rule: Rule::Caro,
        opening: None,
    },
    NamedGame {
        key: 'y',
        name: "game.rule.caro_long",
        summary: "menu.summary.caro_long",
        preview: ["..X..", "XOOOO", ".XX.O"],
        shape: (15, 15, 5),
        rule: Rule::CaroLong,
        opening: None,
    },
    NamedGame {
        key: 'm',
        name: "game.rule.omok",
        summary: "menu.summary.omok",
        preview: ["XO.X.", ".OX..", ".#OO."],
        shape: (15, 15, 5),
        rule: Rule::Omok,
        opening: None,
    },
];

impl NamedGame {
    pub fn rules(&self) -> Rules {
        let (width, height, win) = self.shape;
        Rules::new(width, height, win, self.rule).unwrap_or_default()
    }

    pub fn start(&self) -> Option<Start> {
        self.opening.map(Start::Rule)
    }

    /// Returns the game with this board, if it has a name. Any opening rule counts as the
    /// tournament's own.
    pub fn exactly(terms: Terms) -> Option<&'static NamedGame> {
        NAMED_GAMES.iter().find(|game| game.rules() == terms.rules && game.opens_like(terms))
    }

    /// Returns the game that these terms are, perhaps on a board of another size.
    pub fn resembling(terms: Terms) -> Option<&'static NamedGame> {
        let is_alike = |game: &&NamedGame| {
            (game.rule, game.shape.2) == (terms.rules.rule(), terms.rules.win())
                && game.opens_like(terms)
        };
        NamedGame::exactly(terms).or_else(|| NAMED_GAMES.iter().find(is_alike))
    }

    fn opens_like(&self, terms: Terms) -> bool {
        self.opening.is_some() == matches!(terms.start, Some(Start::Rule(_)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_game_is_valid_and_is_known_by_its_own_terms() {
        for game in &NAMED_GAMES {
            let (rules, start) = (game.rules(), game.start());
            assert_eq!((rules.width(), rules.height(), rules.win()), game.shape);
            assert!(start.is_none_or(|start| start.suits(rules)));
            assert_eq!(NamedGame::exactly(Terms { rules, start, clock: None }), Some(game));
        }
    }
}
