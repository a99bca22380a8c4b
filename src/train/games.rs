//! Self-play games as text, one a line, so that files can be appended to, split and joined.
//!
//! `15 15 freestyle by=1400000/8000 h8 i9 g7:35 g9:-20:h9` gives the board and rule, the source,
//! and then the moves. A searched move has the mover's score, and the search's own choice if another
//! was played for variety. The last score tells the result: a proof, or else a draw.

use std::fmt;
use std::fs::{File, OpenOptions};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Error, Result};

use crate::ai::Line;
use crate::engine::{Game, Point, Rule, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    pub score: i32,
    pub best: Point,
}

/// Who played a game, and so how good its labels are. Zero is unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Source {
    /// The positions that the player's weights had learnt from.
    pub learnt: u64,
    /// The nodes a move.
    pub nodes: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LabelledGame {
    pub rules: Rules,
    pub source: Source,
    pub moves: Vec<(Point, Option<Label>)>,
}

impl LabelledGame {
    pub fn opened(opening: &Game, source: Source) -> LabelledGame {
        let moves = opening.moves().iter().filter_map(|turn| Some((turn.point()?, None)));
        LabelledGame { rules: opening.rules(), source, moves: moves.collect() }
    }

    pub fn add(&mut self, played: Point, best: &Line) {
        self.moves.push((played, Some(Label { score: best.score.number(), best: best.point })));
    }
}

/// The file that games are added to, if they are kept.
pub struct GameLog {
    file: Option<(File, PathBuf)>,
    /// How many it held already.
    pub earlier: u64,
}

impl GameLog {
    /// Drops a last line that an interruption left unfinished.
    pub fn open(path: Option<&Path>) -> Result<GameLog> {
        let Some(path) = path else { return Ok(GameLog { file: None, earlier: 0 }) };
        let open = || -> Result<GameLog> {
            let mut file = OpenOptions::new().create(true).read(true).append(true).open(path)?;
            let mut text = Vec::new();
            file.read_to_end(&mut text)?;
            let whole_lines =
                text.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
            file.set_len(whole_lines as u64)?;
            let earlier = text.iter().filter(|&&byte| byte == b'\n').count() as u64;
            Ok(GameLog { file: Some((file, path.to_owned())), earlier })
        };
        open().with_context(|| path.display().to_string())
    }

    pub fn add(&mut self, game: &LabelledGame) -> Result<()> {
        let Some((file, path)) = &mut self.file else { return Ok(()) };
        file.write_all(format!("{game}\n").as_bytes()).with_context(|| path.display().to_string())
    }
}

impl fmt::Display for LabelledGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.rules.width(), self.rules.height(), self.rules.rule())?;
        write!(f, " by={}/{}", self.source.learnt, self.source.nodes)?;
        self.moves.iter().try_for_each(|(point, label)| match label {
            None => write!(f, " {point}"),
            Some(Label { score, best }) if best == point => write!(f, " {point}:{score}"),
            Some(Label { score, best }) => write!(f, " {point}:{score}:{best}"),
        })
    }
}

impl FromStr for LabelledGame {
    type Err = Error;

    fn from_str(line: &str) -> Result<LabelledGame> {
        let mut words = line.split_whitespace().peekable();
        let mut word = || words.next().context("the board or the rule is missing");
        let (width, height, name) = (word()?.parse()?, word()?.parse()?, word()?);
        let rule = Rule::from_name(name).context("unknown rule")?;
        let rules = Rules::new(width, height, 5, rule)?;
        let source = match words.next_if(|word| word.starts_with("by=")) {
            Some(word) => {
                let (learnt, nodes) = word[3..].split_once('/').context("no nodes after by=")?;
                Source { learnt: learnt.parse()?, nodes: nodes.parse()? }
            }
            None => Source::default(),
        };
        let read_move = |word: &str| {
            let mut parts = word.split(':');
            let point: Point = parts.next().unwrap_or_default().parse()?;
            let score = parts.next().map(str::parse::<i16>).transpose()?;
            let best = parts.next().map_or(Ok(point), str::parse)?;
            anyhow::ensure!(
                rules.contains(point) && rules.contains(best),
                "{word} is off the board"
            );
            Ok((point, score.map(|score| Label { score: score.into(), best })))
        };
        Ok(LabelledGame { rules, source, moves: words.map(read_move).collect::<Result<_>>()? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_reads_back_and_a_broken_one_is_refused() {
        let line = "15 15 renju by=9/300 h8 i9 g7:35 g9:-20:h9";
        assert_eq!("9 9 exact e5".parse::<LabelledGame>().unwrap().source, Source::default());
        assert_eq!(line.parse::<LabelledGame>().unwrap().to_string(), line);
        for broken in ["15 15", "15 15 caro", "9 9 exact m1", "15 15 exact h8:"] {
            assert!(broken.parse::<LabelledGame>().is_err(), "{broken}");
        }
    }
}
