//! Where one game ends and the next starts in a file of move lists.

use super::parsed::lines;
use super::{Flaw, Format, Overrides, ReadError, Remark, footnote, list};

/// A line of moves.
#[derive(Clone, Copy)]
struct Line {
    offset: usize,
    /// It may be moves with a slip among them, and then has none.
    moves: usize,
    /// Whether it follows a result, has or follows our footnote, or returns to the point that its game began on.
    starts_game: bool,
}

/// The offset of each game after the first, and why each line is a game if that is so.
pub(super) fn starts(text: &str, given: Overrides) -> (Vec<usize>, Option<Remark>) {
    let lines = move_lines(text);
    let games = Vec::from_iter(lines.chunk_by(|_, next| !next.starts_game));
    let (mut starts, mut remark) = (Vec::new(), None);
    for (index, game) in games.iter().enumerate() {
        let end = games.get(index + 1).map_or(text.len(), |next| next[0].offset);
        let start = if index == 0 { 0 } else { game[0].offset };
        let why = remark.is_none().then(|| why_not_one(&text[..end], start, game, given)).flatten();
        let is_a_game_a_line = remark.is_some() || why.is_some();
        starts.extend(
            game[..if is_a_game_a_line { game.len() } else { 1 }].iter().map(|it| it.offset),
        );
        // What the first game shows holds for the whole file.
        remark = remark.or(why.filter(|_| index == 0).map(Remark::NotOneGame));
    }
    (starts.into_iter().skip(1).collect(), remark)
}

fn move_lines(text: &str) -> Vec<Line> {
    let (mut found, mut opening, mut has_ended) = (Vec::<Line>::new(), None, false);
    for (offset, line) in lines(text).filter(|(_, line)| !list::is_prose(line)) {
        let parsed = list::parse(line);
        let moves = parsed.as_deref().unwrap_or_default();
        if parsed.is_err() || !moves.is_empty() {
            let first = moves.first().and_then(|turn| turn.point());
            // No game can return to its first point.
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

/// The move that cannot be played if these lines, which end the text, are taken for one game.
fn why_not_one(text: &str, start: usize, game: &[Line], given: Overrides) -> Option<ReadError> {
    // With one move a line, a move that cannot be played is a slip and not another game.
    game.get(1).filter(|_| game[0].moves > 1)?;
    let end = game.iter().find(|line| line.moves == 0).map_or(text.len(), |slip| slip.offset);
    let text = &text[start..end];
    let error = list::read(text).ok()?.replay(text, given, Format::Moves).err()?;
    matches!(error.flaw, Flaw::Illegal(_)).then_some(error)
}
