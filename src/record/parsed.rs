//! What a parser found in a file, before the rules have checked it.

use std::collections::BTreeMap;

use super::{
    Ending, Flaw, Format, Overrides, ReadError, Reading, Record, Remark, excerpt, result_names,
};
use crate::engine::clock::TimeControl;
use crate::engine::tree::{Property, Tree};
use crate::engine::{Game, IllegalMove, Move, Point, Rule, Rules, Side};

/// A move, and the offset in the text where it stands. Small, since a file may hold millions.
#[derive(Clone, Copy)]
pub(super) struct ParsedMove {
    pub played: Move,
    offset: u32,
}

impl ParsedMove {
    pub fn at(played: Move, offset: usize) -> ParsedMove {
        ParsedMove { played, offset: offset as u32 }
    }
}

/// What a file says of the end of a game when it does not name the winner.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    /// A referee stopped the game.
    Over,
    /// One of the sides won.
    Won,
}

#[derive(Default)]
pub(super) struct Parsed {
    /// What the file says about the board.
    pub stated: Overrides,
    /// The rule of the tournament that the game is from. The moves may belie it.
    pub league: Option<Rule>,
    pub setup: Vec<(Point, Side)>,
    /// X unless the file says.
    pub first: Option<Side>,
    pub moves: Vec<ParsedMove>,
    pub names: [String; 2],
    pub date: String,
    pub ending: Option<Ending>,
    pub verdict: Option<Verdict>,
    pub extras: BTreeMap<String, String>,
    pub clock: Option<TimeControl>,
    /// What else is known of the game, as SGF would say it.
    pub info: Vec<Property>,
    /// Lines of comment, each after so many moves, in the order of play.
    pub comments: Vec<(usize, String)>,
    pub remarks: Vec<Remark>,
}

impl Parsed {
    pub fn replay(
        mut self,
        text: &str,
        given: Overrides,
        format: Format,
    ) -> Result<Reading, ReadError> {
        let game = self.fitting_game(given.or(self.stated), text)?;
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

    /// Adds a remark if the file's words for the result gave no ending.
    pub fn note_if_unread(&mut self, result: &str) {
        if self.ending.is_none() && !result_names::names_none(result) {
            self.remarks.push(Remark::UnknownResult(excerpt(result)));
        }
    }

    /// Referees leave a forbidden move out of the record, so the position has to show who won.
    fn find_winner(&mut self, game: &Game) {
        if self.verdict.is_some() && is_only_block_forbidden(game) {
            self.ending = Some(Ending::Win(Side::O));
            self.remarks.push(Remark::ForbiddenBlock);
        } else if self.verdict == Some(Verdict::Won) {
            self.remarks.push(Remark::NoWinner);
        }
    }

    /// Plays the moves, under another rule or k if the likeliest ends the game too soon.
    fn fitting_game(&mut self, known: Overrides, text: &str) -> Result<Game, ReadError> {
        let points = || self.moves.iter().filter_map(|turn| turn.played.point());
        let usual = known.rules(points()).map_err(|error| Flaw::from(error).nowhere())?;
        let of_league = self.league.and_then(|rule| {
            let league = Overrides { rule: Some(rule), win: Some(5), ..Overrides::default() };
            known.or(league).rules(points()).ok()
        });
        let likeliest = of_league.unwrap_or(usual);
        match self.play(likeliest, text) {
            Err(error) if error.flaw == Flaw::Illegal(IllegalMove::GameOver) => {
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
            .map_err(|error| Flaw::from(error).nowhere())?;
        for (index, turn) in self.moves.iter().enumerate() {
            game.apply(turn.played)
                .map_err(|error| Flaw::from(error).at(text, turn.offset as usize).in_move(index))?;
        }
        Ok(game)
    }
}

/// Whether X is to move, has no five to make, and may not play where O would make one.
fn is_only_block_forbidden(game: &Game) -> bool {
    game.forbidden().any(|(point, _)| game.would_win(point, Side::O))
        && !game.legal_moves().any(|point| game.would_win(point, Side::X))
}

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

/// The rules that agree with what is known, likeliest first. Other programs play five in a row on
/// any board.
fn alternatives(tried: Rules, known: Overrides) -> impl Iterator<Item = Rules> {
    let five = (known.win.is_none() && tried.win() < 5 && !tried.has_gravity()).then_some(5);
    five.into_iter()
        .chain([tried.win()])
        .flat_map(|win| [Rule::Freestyle, Rule::Exact, Rule::Renju].map(|rule| (win, rule)))
        .filter(move |&(_, rule)| known.rule.is_none_or(|named| named == rule))
        .filter_map(move |(win, rule)| Rules::new(tried.width(), tried.height(), win, rule).ok())
        .filter(move |&rules| rules != tried)
}

/// The point so many columns from the left and rows from the top, if a board of `size` has it.
pub(crate) fn from_top_left(column: usize, row: usize, size: (usize, usize)) -> Option<Point> {
    let (width, height) = size;
    if column < width && row < height { Point::new(column, height - 1 - row) } else { None }
}

/// The column from the left and the row from the top, counted from 0.
pub(crate) fn to_top_left(point: Point, height: usize) -> (usize, usize) {
    (point.column(), height - 1 - point.row())
}

/// Refuses a size that no game has, so that no point is blamed for it.
pub(crate) fn checked_size(size: (usize, usize)) -> Result<(usize, usize), Flaw> {
    Rules::new(size.0, size.1, Rules::MIN_WIN, Rule::Freestyle)?;
    Ok(size)
}

/// The lines that are not blank, trimmed, each with its offset in the text.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    text.split('\n')
        .scan(0, |next, line| Some((std::mem::replace(next, *next + line.len() + 1), line.trim())))
        .filter(|(_, line)| !line.is_empty())
}

/// Who is to move in a set-up that does not say: O if X has more stones.
pub(crate) fn side_by_count(stones: &[(Point, Side)]) -> Side {
    let crosses = stones.iter().filter(|(_, side)| *side == Side::X).count();
    if 2 * crosses > stones.len() { Side::O } else { Side::X }
}
