//! Files of openings, with a move list or pairs of numbers on each line. The pairs are Gomocup's
//! offsets from the centre, unless the user chooses another origin.

use super::columns;
use crate::engine::{Game, IllegalMove, Move, Rules};
use crate::record::common::coordinates::from_top_left;
use crate::record::common::list;
pub(crate) use crate::record::model::Pairs;
use crate::record::model::{Overrides, ReadError, ReadErrorKind, Remark, USUAL_SIDES, excerpt};

/// The side of the board in Gomocup's smallest league.
const MIN_SIDE: usize = 15;

/// One line of a file of openings, before the board's size is known.
enum OpeningText {
    Moves(Vec<Move>),
    Pairs(Pairs, Vec<(isize, isize)>),
}

impl OpeningText {
    /// Parses a line. `counted` says where pairs of numbers count from. Returns `Ok(None)` for a
    /// title or a note.
    fn parse(line: &str, counted: Pairs) -> Result<Option<OpeningText>, ReadError> {
        if let Some(word) = typo(line).filter(|_| list::parse(line).is_err()) {
            return Err(ReadErrorKind::NotAMove(word).without_location());
        }
        match numbers(line).as_deref().map(<[isize]>::as_chunks) {
            Some(([], _)) | None if list::is_prose(line) => Ok(None),
            Some(([], _)) | None => list::parse(line).map(|moves| Some(OpeningText::Moves(moves))),
            Some((pairs, [])) => {
                Ok(Some(OpeningText::Pairs(counted, pairs.iter().map(|&[x, y]| (x, y)).collect())))
            }
            Some((pairs, [half, ..])) => Err(ReadErrorKind::NotAMove(half.to_string())
                .without_location()
                .in_move(pairs.len())),
        }
    }

    /// Returns the opening's moves on a board of this size.
    fn moves(&self, size: (usize, usize)) -> Result<Vec<Move>, ReadError> {
        let (counted, pairs) = match self {
            OpeningText::Moves(moves) => return Ok(moves.clone()),
            OpeningText::Pairs(counted, pairs) => (counted, pairs),
        };
        let place = |(index, &(x, y)): (usize, &(isize, isize))| {
            let place = counted.place(x, size.0).zip(counted.place(y, size.1));
            let point = place.and_then(|(column, row)| from_top_left(column, row, size));
            let off_board =
                || ReadErrorKind::OffBoard(format!("{x},{y}")).without_location().in_move(index);
            point.map(Move::Place).ok_or_else(off_board)
        };
        pairs.iter().enumerate().map(place).collect()
    }

    fn pairs(&self) -> &[(isize, isize)] {
        match self {
            OpeningText::Moves(_) => &[],
            OpeningText::Pairs(_, pairs) => pairs,
        }
    }

    /// Plays the opening. It is an error if the opening ends the game.
    fn game(&self, rules: Rules) -> Result<Game, ReadError> {
        let game = list::replay(rules, &self.moves((rules.width(), rules.height()))?)?;
        game.to_move()
            .map(|_| game)
            .ok_or(ReadErrorKind::from(IllegalMove::GameOver).without_location())
    }
}

/// Returns whether some line holds at least two pairs of numbers. A single pair could be anything.
pub(crate) fn has_offsets(text: &str, given: Overrides) -> bool {
    let is_opening = |line| numbers(line).is_some_and(|it| it.len() >= 4 && it.len() % 2 == 0);
    let has_pairs = |line: &str| given.pairs.is_some() || line.contains([',', ';', '\t']);
    text.lines().any(|line| has_pairs(line) && is_opening(line))
}

/// Parses a file of openings. All the games share one board, chosen from `given` and the points
/// played.
pub(crate) fn parse(text: &str, given: Overrides) -> Result<(Vec<Game>, Vec<Remark>), ReadError> {
    let on_line = |line: usize, error| ReadError { line: Some(line + 1), ..error };
    let (mut openings, mut remarks) = (Vec::new(), Vec::new());
    for (number, line) in text.lines().map(str::trim).enumerate() {
        match OpeningText::parse(&columns::as_points(line, given), given.pairs.unwrap_or_default())
            .map_err(|error| on_line(number, error))?
        {
            Some(OpeningText::Moves(moves)) if moves.is_empty() => {}
            Some(opening) => openings.push((number, opening)),
            None if line.starts_with('#') => {}
            None => remarks.push(Remark::Skipped(excerpt(line))),
        }
    }
    if openings.is_empty() {
        return Err(ReadErrorKind::NoGame.without_location());
    }
    if given.pairs.is_none() && could_be_points(openings.iter().map(|(_, it)| it.pairs())) {
        let size = given.size.unwrap_or((MIN_SIDE, MIN_SIDE));
        if let Some((line, _)) = openings.iter().find(|(_, it)| it.moves(size).is_err()) {
            return Err(on_line(*line, ReadErrorKind::AmbiguousPairs.without_location()));
        }
        remarks.push(Remark::TakenForOffsets);
    }
    let rules = board(openings.iter().map(|(_, opening)| opening), given)?;
    let games = openings.iter().map(|(line, it)| it.game(rules).map_err(|it| on_line(*line, it)));
    Ok((games.collect::<Result<_, _>>()?, remarks))
}

/// Returns whether the pairs could also count from a corner: every number is a possible coordinate,
/// and no line starts at `0,0`.
fn could_be_points<'a>(lines: impl Iterator<Item = &'a [(isize, isize)]>) -> bool {
    let on_board = |number: &isize| (0..=Rules::MAX_SIDE as isize).contains(number);
    let mut lines = lines.filter(|pairs| !pairs.is_empty()).peekable();
    lines.peek().is_some()
        && lines.all(|it| it[0] != (0, 0) && it.iter().all(|(x, y)| on_board(x) && on_board(y)))
}

/// Chooses the rules for all the openings: by default, the smallest usual board that holds them.
fn board<'a>(
    openings: impl Iterator<Item = &'a OpeningText> + Clone,
    given: Overrides,
) -> Result<Rules, ReadError> {
    let has_pairs = openings.clone().any(|opening| !opening.pairs().is_empty());
    let side = USUAL_SIDES.into_iter().filter(|&side| side >= MIN_SIDE).find(|&side| {
        side == Rules::MAX_SIDE || openings.clone().all(|it| it.moves((side, side)).is_ok())
    });
    let size = given.size.or(side.filter(|_| has_pairs).map(|side| (side, side)));
    let moves = openings.flat_map(|opening| opening.moves((0, 0)).unwrap_or_default());
    let rules = Overrides { size, ..given }.rules(moves.filter_map(|turn| turn.point()));
    rules.map_err(|error| ReadErrorKind::from(error).without_location())
}

/// Returns the numbers on a line, or `None` if the line has anything else but a comment.
fn numbers(line: &str) -> Option<Vec<isize>> {
    cells(line).into_iter().collect::<Result<_, _>>().ok()
}

/// Returns the first word that is not a number, if the line is otherwise mostly pairs of numbers.
fn typo(line: &str) -> Option<String> {
    let (good, bad): (Vec<_>, Vec<_>) = cells(line).into_iter().partition(Result::is_ok);
    let is_pairs = line.contains([',', ';', '\t']) && good.len() >= 3 * bad.len();
    bad.into_iter().find_map(Result::err).filter(|_| is_pairs)
}

/// Returns each word of a line as a number, or as `Err` with the word. A spreadsheet may write 3 as
/// `3.0`.
fn cells(line: &str) -> Vec<Result<isize, String>> {
    let line = list::narrow(line.split('#').flat_map(|it| it.split("//")).next().unwrap_or(line));
    let words = line.split(|it: char| it.is_whitespace() || ",;|\"".contains(it));
    let number = |word: &str| word.strip_suffix(".0").unwrap_or(word).parse().ok();
    words.filter(|it| !it.is_empty()).map(|it| number(it).ok_or_else(|| excerpt(it))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lists(text: &str, size: Option<(usize, usize)>) -> Vec<String> {
        let (games, _) = parse(text, Overrides { size, ..Overrides::default() }).unwrap();
        let list = |game: &Game| format!("{}: {}", game.rules().width(), list::join(game.moves()));
        games.iter().map(list).collect()
    }

    #[test]
    fn a_comment_may_follow_an_opening() {
        let text = "h8 i9 # Kagetsu: d4\nh8h9#direct\n0,0, 1,-1 // as offsets\n";
        assert_eq!(lists(text, None), ["15: h8 i9", "15: h8 h9", "15: h8 i9"]);
    }

    #[test]
    fn offsets_count_from_the_centre_of_a_board_that_holds_them() {
        assert_eq!(lists("0,0, 1,0, 1,3", None), ["15: h8 i8 i5"]);
        assert_eq!(lists("0,0, 1,0, 1,3", Some((20, 20))), ["20: k10 l10 l7"]);
        assert_eq!(lists("Openings\n0,0\n-8,7;\t-7,7", None), ["20: k10", "20: c3 d3"]);
        let error = |text| parse(text, Overrides::default()).unwrap_err().to_string();
        assert_eq!(error("0,0\n0,0, 1"), "line 2, move 2: \"1\" is not a move");
        assert_eq!(error("0,0, 40,0"), "line 1, move 2: \"40,0\" is off the board");
    }

    #[test]
    fn a_file_of_openings_shares_one_board() {
        let (games, remarks) = parse("# mine\nb2\n\nh8i9, q3\n", Overrides::default()).unwrap();
        let shapes: Vec<_> =
            games.iter().map(|it| (it.rules().width(), it.moves().len())).collect();
        assert_eq!((shapes, remarks), (vec![(20, 1), (20, 3)], vec![]));
    }

    #[test]
    fn a_bad_opening_is_named_by_its_line() {
        let error = |text| parse(text, Overrides::default()).unwrap_err().to_string();
        assert_eq!(error("h8\n\nh8 i9 h8"), "line 3, move 3: h8 is taken");
        assert_eq!(error("a1 a2 b1 b2 c1"), "line 1: the game is over");
    }
}
