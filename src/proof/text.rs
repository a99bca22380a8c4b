//! Reads and writes the text of a proof.

use std::fmt;

use super::strategy::{Step, StepId, Strategy};
use crate::engine::{Game, Move, Point, Rule, Rules, Side};

const SIGNATURE: &str = "inarow proof";
const VERSION: &str = "1";
const SIDES: [&str; 2] = ["x", "o"];

/// The reason why a text is not a proof that this program can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyntaxError {
    NotAProof,
    /// The text has another version of the format.
    OtherVersion,
    /// The text ends before its first step.
    CutOff,
    /// The line with this number, counted from 1, is malformed.
    BadLine(usize),
}

/// Returns whether a text that starts with these bytes is meant as a proof.
pub fn is_proof(start: &[u8]) -> bool {
    start.starts_with(SIGNATURE.as_bytes())
}

impl Strategy {
    pub fn parse(text: &str) -> Result<Strategy, SyntaxError> {
        let rest = text.strip_prefix(SIGNATURE).ok_or(SyntaxError::NotAProof)?;
        let mut lines = Lines((1..).zip(rest.lines()).filter(|(_, line)| !line.trim().is_empty()));
        if lines.0.next().is_none_or(|(_, version)| version.trim() != VERSION) {
            return Err(SyntaxError::OtherVersion);
        }
        let rules = lines.field("board", board)?;
        let mut stones = Vec::new();
        for (side, name) in Side::BOTH.into_iter().zip(SIDES) {
            let points: Vec<Point> =
                lines.field(name, |words| words.iter().map(|it| it.parse().ok()).collect())?;
            stones.extend(points.into_iter().map(|point| (point, side)));
        }
        let start =
            lines.field("first", |words| Game::with_setup(rules, &stones, side(words)?).ok())?;
        let game = lines.field("moves", |words| played(start, words))?;
        let attacker = lines.field("winner", side)?;
        let mut steps = Vec::new();
        for (number, line) in lines.0 {
            steps.push(step(line, steps.len()).ok_or(SyntaxError::BadLine(number))?);
        }
        if steps.is_empty() {
            Err(SyntaxError::CutOff)
        } else {
            Ok(Strategy { game, attacker, steps })
        }
    }
}

/// The lines of a text that are not blank, each with its number.
struct Lines<I>(I);

impl<'a, I: Iterator<Item = (usize, &'a str)>> Lines<I> {
    /// Reads the next line, which must start with `name`, and passes its other words to `parse`.
    fn field<T>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&[&str]) -> Option<T>,
    ) -> Result<T, SyntaxError> {
        let (number, line) = self.0.next().ok_or(SyntaxError::CutOff)?;
        let words = Vec::from_iter(line.split_whitespace());
        words.strip_prefix(&[name]).and_then(parse).ok_or(SyntaxError::BadLine(number))
    }
}

fn board(words: &[&str]) -> Option<Rules> {
    let [width, height, win, rule] = words else { return None };
    let [width, height, win] = [width, height, win].map(|number| number.parse().ok());
    Rules::new(width?, height?, win?, Rule::from_name(rule)?).ok()
}

fn side(words: &[&str]) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| words == [SIDES[side.index()]])
}

fn played(mut game: Game, words: &[&str]) -> Option<Game> {
    for &word in words {
        game.apply(if word == "pass" { Move::Pass } else { Move::Place(word.parse().ok()?) })
            .ok()?;
    }
    Some(game)
}

/// Parses the line of a step that has `earlier` steps before it.
fn step(line: &str, earlier: usize) -> Option<Step> {
    let mut words = line.split_whitespace();
    let point = words.next().filter(|&word| word != "-").map(str::parse).transpose().ok()?;
    let mut step = Step { point, ..Step::default() };
    for word in words {
        let (defence, number) = word.split_once(':')?;
        let id =
            number.parse::<StepId>().ok()?.checked_sub(1).filter(|&id| (id as usize) < earlier)?;
        match defence {
            "*" if step.otherwise.is_none() => step.otherwise = Some(id),
            _ => step
                .answers
                .push((defence.parse().ok().filter(|&it| step.listed(it).is_none())?, id)),
        }
    }
    Some(step)
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, rules) = (&self.game, self.game.rules());
        writeln!(f, "{SIGNATURE} {VERSION}")?;
        write!(f, "board {} {} {} {}", rules.width(), rules.height(), rules.win(), rules.rule())?;
        for (side, name) in Side::BOTH.into_iter().zip(SIDES) {
            write!(f, "\n{name}")?;
            let mut stones = game.setup().iter().filter(|stone| stone.1 == side);
            stones.try_for_each(|(point, _)| write!(f, " {point}"))?;
        }
        write!(f, "\nfirst {}\nmoves", SIDES[game.first().index()])?;
        game.moves().iter().try_for_each(|turn| write!(f, " {turn}"))?;
        writeln!(f, "\nwinner {}", SIDES[self.attacker.index()])?;
        for step in &self.steps {
            match step.point {
                Some(point) => write!(f, "{point}")?,
                None => write!(f, "-")?,
            }
            step.answers.iter().try_for_each(|(defence, id)| write!(f, " {defence}:{}", id + 1))?;
            step.otherwise.iter().try_for_each(|id| write!(f, " *:{}", id + 1))?;
            writeln!(f)?;
        }
        Ok(())
    }
}
