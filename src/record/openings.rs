//! A file of openings: on each line a move list, or Gomocup's offsets from the centre.

use super::overrides::USUAL_SIDES;
use super::{Flaw, Overrides, ReadError, Remark, columns, excerpt, from_top_left, list};
use crate::engine::{Game, IllegalMove, Move, Rules};

enum OpeningText {
    Moves(Vec<Move>),
    /// Columns to the right of the centre, and rows below it.
    Offsets(Vec<(isize, isize)>),
}

impl OpeningText {
    /// `None` for a title or a note.
    fn parse(line: &str) -> Result<Option<OpeningText>, ReadError> {
        match numbers(line).as_deref().map(<[isize]>::as_chunks) {
            Some(([], _)) | None if list::is_prose(line) => Ok(None),
            Some(([], _)) | None => list::parse(line).map(|moves| Some(OpeningText::Moves(moves))),
            Some((pairs, [])) => {
                Ok(Some(OpeningText::Offsets(pairs.iter().map(|&[x, y]| (x, y)).collect())))
            }
            Some((pairs, [half, ..])) => {
                Err(Flaw::NotAMove(half.to_string()).nowhere().in_move(pairs.len()))
            }
        }
    }

    fn moves(&self, size: (usize, usize)) -> Result<Vec<Move>, ReadError> {
        let place = |(index, &(x, y)): (usize, &(isize, isize))| {
            let place = (size.0 / 2).checked_add_signed(x).zip((size.1 / 2).checked_add_signed(y));
            let point = place.and_then(|(column, row)| from_top_left(column, row, size));
            let off_board = || Flaw::OffBoard(format!("{x},{y}")).nowhere().in_move(index);
            point.map(Move::Place).ok_or_else(off_board)
        };
        match self {
            OpeningText::Moves(moves) => Ok(moves.clone()),
            OpeningText::Offsets(offsets) => offsets.iter().enumerate().map(place).collect(),
        }
    }

    fn game(&self, rules: Rules) -> Result<Game, ReadError> {
        let game = list::replay(rules, &self.moves((rules.width(), rules.height()))?)?;
        game.to_move().map(|_| game).ok_or(Flaw::from(IllegalMove::GameOver).nowhere())
    }
}

/// Whether a line is the offsets of several moves. One pair of numbers could be anything.
pub(super) fn has_offsets(text: &str) -> bool {
    let is_opening = |line| numbers(line).is_some_and(|it| it.len() >= 4 && it.len() % 2 == 0);
    text.lines().any(|line| line.contains([',', ';', '\t']) && is_opening(line))
}

/// All the games share the board that `given` and their points call for.
pub(crate) fn parse(text: &str, given: Overrides) -> Result<(Vec<Game>, Vec<Remark>), ReadError> {
    let on_line = |line: usize, error| ReadError { line: Some(line + 1), ..error };
    let (mut openings, mut remarks) = (Vec::new(), Vec::new());
    for (number, line) in text.lines().map(str::trim).enumerate() {
        match OpeningText::parse(&columns::as_points(line, given))
            .map_err(|error| on_line(number, error))?
        {
            Some(OpeningText::Moves(moves)) if moves.is_empty() => {}
            Some(opening) => openings.push((number, opening)),
            None if line.starts_with('#') => {}
            None => remarks.push(Remark::Skipped(excerpt(line))),
        }
    }
    if openings.is_empty() {
        return Err(Flaw::NoGame.nowhere());
    }
    let rules = board(openings.iter().map(|(_, opening)| opening), given)?;
    let games = openings.iter().map(|(line, it)| it.game(rules).map_err(|it| on_line(*line, it)));
    Ok((games.collect::<Result<_, _>>()?, remarks))
}

fn board<'a>(
    openings: impl Iterator<Item = &'a OpeningText> + Clone,
    given: Overrides,
) -> Result<Rules, ReadError> {
    let has_offsets = openings.clone().any(|opening| matches!(opening, OpeningText::Offsets(_)));
    // Offsets are Gomocup's, whose smallest board is 15x15.
    let side = USUAL_SIDES.into_iter().filter(|&side| side >= 15).find(|&side| {
        side == Rules::MAX_SIDE || openings.clone().all(|it| it.moves((side, side)).is_ok())
    });
    let size = given.size.or(side.filter(|_| has_offsets).map(|side| (side, side)));
    let moves = openings.flat_map(|opening| opening.moves((0, 0)).unwrap_or_default());
    let rules = Overrides { size, ..given }.rules(moves.filter_map(|turn| turn.point()));
    rules.map_err(|error| Flaw::from(error).nowhere())
}

/// The numbers of a line that has nothing else, but perhaps a comment.
fn numbers(line: &str) -> Option<Vec<isize>> {
    let line = list::narrow(line.split('#').next()?.split("//").next()?);
    let words = line.split(|it: char| it.is_whitespace() || ",;|\"".contains(it));
    words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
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
