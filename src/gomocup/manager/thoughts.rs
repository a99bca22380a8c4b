//! Reads the evaluation and the line from the messages that an engine prints while it searches.
//!
//! The protocol says nothing about them. Rapfi prints `Depth 9-14 | Eval 35 | Time 80ms | H8 I9`,
//! and others print `depth 9 ev 35 pv H8 I9`.

use crate::engine::{Game, Point};
use crate::gomocup::lines::split_keyword;
use crate::record::excerpt;

const VALUE_WORDS: [&str; 5] = ["eval", "ev", "evaluation", "value", "score"];

/// An outside engine's move, with what it said about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opinion {
    /// The move, and then as much of the expected play as is known.
    pub line: Vec<Point>,
    /// The evaluation in the engine's own units, such as `35` or `+M9`.
    pub value: Option<String>,
    pub depth: Option<u32>,
}

/// What a player said about the move that it chose.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assessment {
    /// The evaluation in the player's own units, such as `35` or `+M9`.
    pub score: Option<String>,
    pub depth: Option<u32>,
}

/// The latest values that an engine has printed for its best move.
#[derive(Default)]
pub struct Thoughts {
    value: Option<String>,
    depth: Option<u32>,
    /// The line, with each point as the engine names it.
    names: Vec<Point>,
}

impl Thoughts {
    pub fn read(&mut self, line: &str) {
        let (keyword, message) = split_keyword(line);
        let message = message.to_ascii_lowercase();
        let words = Vec::from_iter(
            message.split([' ', '\t', '|', ',', '=', ':']).filter(|it| !it.is_empty()),
        );
        let after =
            |names: &[&str]| words.windows(2).find(|it| names.contains(&it[0])).map(|it| it[1]);
        let is_runner_up = words.first().is_some_and(|&it| it.starts_with('(') && it != "(1)")
            || after(&["multipv"]).is_some_and(|rank| rank != "1");
        if keyword != "MESSAGE" || is_runner_up || words.first() == Some(&"realtime") {
            return;
        }
        let value = after(&VALUE_WORDS).or(after(&["(1)"]));
        self.value = value.map(|it| excerpt(&it.to_ascii_uppercase())).or(self.value.take());
        let depth = after(&["depth"]).and_then(|it| it.split('-').next()?.parse().ok());
        self.depth = depth.or(self.depth);
        let last_words = words.iter().rev().take_while(|&&word| Some(word) != value);
        let mut names = Vec::from_iter(last_words.map_while(|word| word.parse::<Point>().ok()));
        names.reverse();
        // A search that is cut short repeats only the start of its line.
        if !self.names.starts_with(&names) {
            self.names = names;
        }
    }

    /// Returns the line as it would lie on the board under a symmetry, up to its first illegal
    /// move.
    fn line(&self, game: &Game, symmetry: usize) -> Vec<Point> {
        let (rules, mut later) = (game.rules(), game.clone());
        let names = self.names.iter().take_while(|&&name| rules.contains(name));
        let points = names.map(|&name| rules.reflect(name, symmetry));
        points.take_while(|&point| later.play(point).is_ok()).collect()
    }

    /// Engines name the points from different corners. This keeps those of `symmetries` under which
    /// the line starts with the engine's `reply`, unless none does.
    pub fn narrow(&self, game: &Game, reply: Point, symmetries: &mut Vec<usize>) {
        let fits = |&symmetry: &usize| self.line(game, symmetry).first() == Some(&reply);
        if symmetries.iter().any(fits) {
            symmetries.retain(fits);
        }
    }

    /// Returns the opinion, whose line goes as far as it is the same under all `symmetries`.
    pub fn opinion(&self, game: &Game, reply: Point, symmetries: &[usize]) -> Opinion {
        let lines = symmetries.iter().map(|&symmetry| self.line(game, symmetry));
        let shared = |a: Vec<Point>, b: Vec<Point>| {
            a.into_iter().zip(b).take_while(|(a, b)| a == b).map(|(point, _)| point).collect()
        };
        let line = lines.reduce(shared).filter(|line| line.first() == Some(&reply));
        Opinion { line: line.unwrap_or(vec![reply]), value: self.value.clone(), depth: self.depth }
    }

    pub fn assessment(self) -> Assessment {
        Assessment { score: self.value, depth: self.depth }
    }

    pub fn has_line(&self) -> bool {
        self.names.len() > 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Rules;
    use crate::engine::testing::{played, point, points};

    fn opinion(messages: &str, reply: &str) -> Opinion {
        let (game, mut thoughts) = (played(Rules::GOMOKU, "h8"), Thoughts::default());
        let mut symmetries = Vec::from_iter(0..8);
        messages.lines().for_each(|line| thoughts.read(line));
        thoughts.narrow(&game, point(reply), &mut symmetries);
        thoughts.opinion(&game, point(reply), &symmetries)
    }

    #[test]
    fn each_style_of_message_gives_the_value_and_the_line_on_our_board() {
        let expected =
            Opinion { line: points("j9 g7 k10"), value: Some("+M9".into()), depth: Some(12) };
        for messages in [
            "MESSAGE Depth 12-20 | Eval +M9 | Time 80ms | J7 G9 K6\nMESSAGE Speed 9K | Node 1M",
            "MESSAGE depth 12-20 ev +M9 n 5K tm 9 pv J9 G7 K10\nMESSAGE (2) 5 | 12-14 | A1 A2",
            "MESSAGE Speed 1M | Depth 12-20 | Eval +M9 | Time 1s\nMESSAGE Bestline I10 G7 J11",
            "MESSAGE DEPTH 12 EV +M9 PV J9 G7 K10 H8 A1\nMESSAGE REALTIME BEST A1\nDEBUG a2 a3",
        ] {
            assert_eq!(opinion(messages, "j9"), expected, "{messages}");
        }
    }

    #[test]
    fn a_line_that_could_be_mirrored_or_is_for_another_move_is_not_shown() {
        assert_eq!(opinion("MESSAGE pv I8 G8 G9", "i8").line, points("i8 g8"));
        assert_eq!(opinion("MESSAGE pv A1 A2", "j9").line, points("j9"));
        assert_eq!(opinion("", "j9"), Opinion { line: points("j9"), value: None, depth: None });
    }
}
