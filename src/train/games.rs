//! The text format of self-play games. Each game is one line, so files can be appended to, split
//! and joined.
//!
//! `15 15 freestyle by=1400000/8000 h8 i9 g7:35 g9:-20:h9` gives the board size and rule, the
//! [`PlayerInfo`], and then the moves. A searched move is followed by its score for the mover, and
//! by the search's best move if a different move was played for variety. A game's branches follow
//! it, on lines that start with a space.

use std::fmt;
use std::fs::{File, OpenOptions};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Error, Result};

use crate::ai::Line;
use crate::engine::{Game, Point, Rule, Rules};

/// The search's result for one position: the score for the side to move, and the best move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    pub score: i32,
    pub best: Point,
}

/// The strength of a game's player, which indicates the quality of its labels. A zero field means
/// unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayerInfo {
    /// The number of positions that the player's network was trained on.
    pub learnt: u64,
    /// The node limit per move.
    pub nodes: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LabelledGame {
    pub rules: Rules,
    pub source: PlayerInfo,
    /// The moves played. The random opening moves have no label.
    pub moves: Vec<(Point, Option<Label>)>,
}

impl LabelledGame {
    /// Starts a record with the moves of `opening`, unlabelled.
    pub fn from_opening(opening: &Game, source: PlayerInfo) -> LabelledGame {
        let moves = opening.moves().iter().filter_map(|turn| Some((turn.point()?, None)));
        LabelledGame { rules: opening.rules(), source, moves: moves.collect() }
    }

    /// Appends the move `played`, labelled with the search result `best`.
    pub fn add(&mut self, played: Point, best: &Line) {
        self.moves.push((played, Some(Label { score: best.score.number(), best: best.point })));
    }
}

/// Appends games to a file, or discards them if no file was given.
#[derive(Default)]
pub struct GameLog {
    file: Option<(File, PathBuf)>,
    /// The number of games that the file held when it was opened, without their branches.
    pub initial_games: u64,
    /// The number of branches that followed the last of those games.
    pub last_branches: usize,
}

impl GameLog {
    /// Opens or creates the file, and removes an incomplete last line left by an interruption.
    pub fn open(path: Option<&Path>) -> Result<GameLog> {
        let Some(path) = path else { return Ok(GameLog::default()) };
        let open = || -> Result<GameLog> {
            let mut file = OpenOptions::new().create(true).read(true).append(true).open(path)?;
            let mut text = Vec::new();
            file.read_to_end(&mut text)?;
            let whole_lines =
                text.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
            file.set_len(whole_lines as u64)?;
            let lines = text[..whole_lines].split_inclusive(|&byte| byte == b'\n');
            let are_branches = lines.map(|line| line.starts_with(b" "));
            let initial_games = are_branches.clone().filter(|is_branch| !is_branch).count() as u64;
            let last_branches = are_branches.rev().take_while(|&is_branch| is_branch).count();
            Ok(GameLog { file: Some((file, path.to_owned())), initial_games, last_branches })
        };
        open().with_context(|| path.display().to_string())
    }

    pub fn add(&mut self, game: &LabelledGame) -> Result<()> {
        self.write(&format!("{game}\n"))
    }

    /// Appends a branch of the last game.
    pub fn add_branch(&mut self, branch: &LabelledGame) -> Result<()> {
        self.write(&format!(" {branch}\n"))
    }

    fn write(&mut self, line: &str) -> Result<()> {
        let Some((file, path)) = &mut self.file else { return Ok(()) };
        file.write_all(line.as_bytes()).with_context(|| path.display().to_string())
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
                PlayerInfo { learnt: learnt.parse()?, nodes: nodes.parse()? }
            }
            None => PlayerInfo::default(),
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
        assert_eq!("9 9 exact e5".parse::<LabelledGame>().unwrap().source, PlayerInfo::default());
        assert_eq!(line.parse::<LabelledGame>().unwrap().to_string(), line);
        for broken in ["15 15", "15 15 pente", "9 9 exact m1", "15 15 exact h8:"] {
            assert!(broken.parse::<LabelledGame>().is_err(), "{broken}");
        }
    }
}
