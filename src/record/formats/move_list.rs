//! Files of move lists: splits them into games, and parses each game.

use super::footnote;
use crate::record::common::lines::lines;
use crate::record::common::list;
use crate::record::common::parsed::{Parsed, ParsedMove};
use crate::record::model::{Format, Overrides, ReadError, ReadErrorKind, Remark, excerpt};

/// A line of moves.
#[derive(Clone, Copy)]
struct Line {
    offset: usize,
    /// The number of moves on the line, or 0 if the line has a typo.
    moves: usize,
    /// Whether the line certainly starts a game: it follows a result, has or follows an `# inarow:`
    /// comment, or repeats the first move of the current game.
    starts_game: bool,
}

/// Returns the offset of each game after the first. If the first game's lines cannot be played as
/// one game, every line is a game, and the remark says why.
pub(crate) fn starts(text: &str, given: Overrides) -> (Vec<usize>, Option<Remark>) {
    let lines = move_lines(text);
    let games = Vec::from_iter(lines.chunk_by(|_, next| !next.starts_game));
    let (mut starts, mut remark) = (Vec::new(), None);
    for (index, game) in games.iter().enumerate() {
        let end = games.get(index + 1).map_or(text.len(), |next| next[0].offset);
        let start = if index == 0 { 0 } else { game[0].offset };
        let why =
            remark.is_none().then(|| error_as_one_game(&text[..end], start, game, given)).flatten();
        let is_one_game_per_line = remark.is_some() || why.is_some();
        starts.extend(
            game[..if is_one_game_per_line { game.len() } else { 1 }].iter().map(|it| it.offset),
        );
        // If the first game has to be split into lines, the rest of the file is split too.
        remark = remark.or(why.filter(|_| index == 0).map(Remark::NotOneGame));
    }
    (starts.into_iter().skip(1).collect(), remark)
}

/// Returns the lines that hold moves.
fn move_lines(text: &str) -> Vec<Line> {
    let (mut found, mut opening, mut has_ended) = (Vec::<Line>::new(), None, false);
    for (offset, line) in lines(text).filter(|(_, line)| !list::is_prose(line)) {
        let parsed = list::parse(line);
        let moves = parsed.as_deref().unwrap_or_default();
        if parsed.is_err() || !moves.is_empty() {
            let first = moves.first().and_then(|turn| turn.point());
            // A game cannot play its first point twice.
            let starts_game = std::mem::take(&mut has_ended)
                || footnote::is_in(line)
                || (moves.len() > 1 && first.is_some() && first == opening);
            if starts_game || found.is_empty() {
                opening = first;
            }
            found.push(Line { offset, moves: moves.len(), starts_game });
        }
        has_ended |=
            !found.is_empty() && (list::result_on(line).is_some() || footnote::is_in(line));
    }
    found
}

/// Plays `text[start..]`, whose lines of moves are `game`, as one game. Returns the error if a move
/// is illegal.
fn error_as_one_game(
    text: &str,
    start: usize,
    game: &[Line],
    given: Overrides,
) -> Option<ReadError> {
    // With one move per line, an illegal move is a typo rather than the start of another game.
    game.get(1).filter(|_| game[0].moves > 1)?;
    let end = game.iter().find(|line| line.moves == 0).map_or(text.len(), |typo| typo.offset);
    let text = &text[start..end];
    let error = read(text).ok()?.replay(text, given, Format::Moves).err()?;
    matches!(error.kind, ReadErrorKind::Illegal(_)).then_some(error)
}

/// Parses one game's moves, on one line or many. Prose above and below the moves is skipped with a
/// remark.
pub(crate) fn read(text: &str) -> Result<Parsed, ReadError> {
    let mut parsed = Parsed::default();
    let (mut above, mut below) = (None, None);
    // Counts the lines that could each be a separate game: unlabelled lines, then labelled lines.
    let mut separate_lines = [0; 2];
    for (offset, line) in lines(text) {
        if list::is_prose(line) {
            let skipped = if parsed.moves.is_empty() { &mut above } else { &mut below };
            skipped.get_or_insert((offset, line));
            continue;
        }
        let before = parsed.moves.len();
        let moves = list::parse(line).map_err(|error| {
            error.kind.at(text, offset).in_move(before + error.turn.unwrap_or(1) - 1)
        })?;
        if let Some(ending) = list::result_on(line).filter(|_| before + moves.len() > 0) {
            parsed.ending = ending;
        }
        if let Some((offset, line)) = below.filter(|_| !moves.is_empty()) {
            return Err(ReadErrorKind::NotAMove(excerpt(line)).at(text, offset).in_move(before));
        }
        if moves.len() > 1 && !is_numbered(line, moves.len()) {
            separate_lines[usize::from(list::narrow(line).contains(':'))] += 1;
        }
        parsed.moves.extend(moves.into_iter().map(|turn| ParsedMove::at(turn, offset)));
    }
    if parsed.moves.is_empty() && text != "\n" {
        return Err(above.map_or(ReadErrorKind::NoGame.without_location(), |(at, _)| {
            ReadErrorKind::NoGame.at(text, at)
        }));
    }
    let skipped = above.into_iter().chain(below);
    parsed.remarks.extend(skipped.map(|(_, line)| Remark::Skipped(excerpt(line))));
    parsed.remarks.extend(separate_lines.into_iter().find(|&lines| lines > 1).map(Remark::Joined));
    Ok(parsed)
}

/// Returns whether a line with `moves` moves numbers at least every second move, as the lines of a
/// single game do.
fn is_numbered(line: &str, moves: usize) -> bool {
    let numbers = line.split_whitespace().filter(|word| word.starts_with(char::is_numeric)).count();
    2 * numbers >= moves
}
