//! The unchecked game that every format's parser produces, and the replay that checks it against
//! the rules.

use std::collections::BTreeMap;

use super::result_names;
use crate::engine::clock::TimeControl;
use crate::engine::tree::{Property, Tree};
use crate::engine::{Game, IllegalMove, Move, Point, Rule, Rules, Side};
use crate::record::model::{
    Conventions, Ending, Format, Overrides, ReadError, ReadErrorKind, Reading, Record, Remark,
    excerpt,
};

/// A move and its byte offset in the text. The type is small because a file may hold millions.
#[derive(Clone, Copy)]
pub(crate) struct ParsedMove {
    pub played: Move,
    offset: u32,
}

impl ParsedMove {
    pub fn at(played: Move, offset: usize) -> ParsedMove {
        ParsedMove { played, offset: offset as u32 }
    }
}

/// A file's statement that a game has ended, without naming the winner.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum UnnamedResult {
    /// A referee stopped the game.
    Over,
    /// One of the sides won.
    Won,
}

/// What a parser found in the text of one game, before any move has been checked.
#[derive(Default)]
pub(crate) struct Parsed {
    /// The size, k and rule that the file states.
    pub stated: Overrides,
    /// The rule implied by the game's tournament or site. Another rule is inferred if play
    /// continues after a win under this one.
    pub expected_rule: Option<Rule>,
    pub setup: Vec<(Point, Side)>,
    /// The side that moves first. `None` means X.
    pub first: Option<Side>,
    pub moves: Vec<ParsedMove>,
    pub names: [String; 2],
    pub date: String,
    pub ending: Option<Ending>,
    pub unnamed_result: Option<UnnamedResult>,
    pub extras: BTreeMap<String, String>,
    pub clock: Option<TimeControl>,
    /// Other information about the game, as SGF properties for the root node.
    pub info: Vec<Property>,
    /// Lines of comment in order of play, each with the number of moves before it.
    pub comments: Vec<(usize, String)>,
    pub remarks: Vec<Remark>,
}

impl Parsed {
    /// Plays the moves under the rules and makes the record. `text` is the parsed text, which gives
    /// errors their line numbers.
    pub fn replay(
        mut self,
        text: &str,
        given: Overrides,
        format: Format,
    ) -> Result<Reading, ReadError> {
        let game = self.play_under_fitting_rules(given.or(self.stated), text)?;
        if self.ending.is_none() && game.to_move().is_some() {
            self.find_winner(&game);
        }
        let has_notes = !self.info.is_empty() || !self.comments.is_empty();
        let record = Record {
            ending: self.ending.filter(|_| game.to_move().is_some()),
            names: self.names,
            date: self.date,
            extras: self.extras,
            clock: self.clock,
            annotated: has_notes.then(|| annotated(&game, self.info, self.comments)),
            ..Record::new(game)
        };
        Ok(Reading { remarks: self.remarks, ..Reading::of(record, format) })
    }

    /// Adds a remark if `result`, the file's text for the result, was not understood.
    pub fn remark_if_result_unknown(&mut self, result: &str) {
        if self.ending.is_none() && !result_names::means_no_result(result) {
            self.remarks.push(Remark::UnknownResult(excerpt(result)));
        }
    }

    /// Works out an unnamed winner. Referees omit a forbidden move from the record, so the final
    /// position has to show who won.
    fn find_winner(&mut self, game: &Game) {
        if self.unnamed_result.is_some() && is_only_block_forbidden(game) {
            self.ending = Some(Ending::Win(game.turn().opponent()));
            self.remarks.push(Remark::ForbiddenBlock(game.turn()));
        } else if self.unnamed_result == Some(UnnamedResult::Won) {
            self.remarks.push(Remark::NoWinner);
        }
    }

    /// Plays the moves under the likeliest rules. If the game ends before the moves do, tries the
    /// other rules that agree with `known`, the settings that the user or the file gave.
    fn play_under_fitting_rules(
        &mut self,
        known: Overrides,
        text: &str,
    ) -> Result<Game, ReadError> {
        let points = || self.moves.iter().filter_map(|turn| turn.played.point());
        let usual =
            known.rules(points()).map_err(|error| ReadErrorKind::from(error).without_location())?;
        let expected = self.expected_rule.and_then(|rule| {
            let expected = Overrides { rule: Some(rule), win: Some(5), ..Overrides::default() };
            known.or(expected).rules(points()).ok()
        });
        let likeliest = expected.unwrap_or(usual);
        match self.play(likeliest, text) {
            Err(error) if error.kind == ReadErrorKind::Illegal(IllegalMove::GameOver) => {
                let mut others = alternatives(likeliest, known);
                let game = others.find_map(|it| self.play(it, text).ok()).ok_or(error)?;
                self.remarks.push(Remark::Inferred(game.rules()));
                Ok(game)
            }
            played => played,
        }
    }

    fn play(&self, rules: Rules, text: &str) -> Result<Game, ReadError> {
        let mut game = Game::with_setup(rules, &self.setup, self.first.unwrap_or(Side::X))
            .map_err(|error| ReadErrorKind::from(error).without_location())?;
        for (index, turn) in self.moves.iter().enumerate() {
            game.apply(turn.played).map_err(|error| {
                ReadErrorKind::from(error).at(text, turn.offset as usize).in_move(index)
            })?;
        }
        Ok(game)
    }
}

/// Returns whether the side to move cannot win at once, and is forbidden to block its opponent's
/// winning point.
fn is_only_block_forbidden(game: &Game) -> bool {
    game.forbidden().any(|(point, _)| game.would_win(point, game.turn().opponent()))
        && !game.legal_moves().any(|point| game.would_win(point, game.turn()))
}

/// Builds a game tree with `info` on the root and each comment on its move.
fn annotated(game: &Game, info: Vec<Property>, comments: Vec<(usize, String)>) -> Tree {
    let mut tree = Tree::of(game);
    tree.root_notes_mut().properties = info;
    for (moves, line) in comments {
        tree.go_to(moves);
        tree.notes_mut().add_line(&line);
    }
    tree.go_to(game.moves().len());
    tree
}

/// Returns the rules to try after `tried`, likeliest first, limited to those that agree with
/// `known`. Five in a row comes first because other programs play it on any board.
fn alternatives(tried: Rules, known: Overrides) -> impl Iterator<Item = Rules> {
    let may_be_gomoku = known.win.is_none() && Conventions::of(tried.rule()).is_like_gomoku;
    let five = (may_be_gomoku && tried.win() < 5).then_some(5);
    five.into_iter()
        .chain([tried.win()])
        .flat_map(|win| Rule::ALL.map(|rule| (win, rule)))
        .filter(|&(_, rule)| can_be_inferred(rule))
        .filter(move |&(_, rule)| known.rule.is_none_or(|named| named == rule))
        .filter_map(move |(win, rule)| Rules::new(tried.width(), tried.height(), win, rule).ok())
        .filter(move |&rules| rules != tried)
}

/// Returns the side to move in a set-up that does not name one: O if X has more stones, else X.
pub(crate) fn side_by_count(stones: &[(Point, Side)]) -> Side {
    let x_stones = stones.iter().filter(|(_, side)| *side == Side::X).count();
    if 2 * x_stones > stones.len() { Side::O } else { Side::X }
}

/// Returns whether a rule may be assumed, without being named, because the moves fit it. Such rules
/// are tried in the order of [`Rule::ALL`].
fn can_be_inferred(rule: Rule) -> bool {
    match rule {
        Rule::Freestyle | Rule::Exact | Rule::Renju | Rule::Caro => true,
        // A game that is legal under caro-long or omok is legal under caro or exact too.
        Rule::Gravity | Rule::CaroLong | Rule::Omok => false,
    }
}
