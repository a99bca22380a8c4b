//! Converts a record to text, and reports what the format could not hold.

use crate::engine::tree::Property;
use crate::engine::{Game, Point};
use crate::record::common::list;
use crate::record::formats::{footnote, psq, sgf, svg};
use crate::record::input::read::read;
use crate::record::model::{Conventions, Format, Loss, Overrides, Record, Written, as_moves};

/// Writes a record. SGF loses nothing, except that control characters in names become `?` or a
/// space. If the moves alone would read back as a different game, a move list or psq ends in a `#`
/// comment with the board, the rule, the set-up, the opening and the result.
pub fn write(record: &Record, format: Format) -> Written {
    let mut written = match format {
        Format::Sgf | Format::Other => return sgf::write(record),
        Format::Svg => {
            return Written { text: svg::write(record), losses: lost_notes(record, true) };
        }
        Format::Psq => write_psq(record),
        Format::Moves => write_list(record),
    };
    let lost = [
        (format == Format::Moves && record.names.iter().any(|name| !name.is_empty()), Loss::Names),
        (!record.date.is_empty(), Loss::Date),
        (record.clock.is_some(), Loss::Clock),
    ];
    written.losses.extend(lost.into_iter().filter_map(|(is_lost, loss)| is_lost.then_some(loss)));
    written.losses.extend(lost_notes(record, false));
    written
}

fn write_list(record: &Record) -> Written {
    let moves = list::join(as_moves(&record.game));
    checked(record, format!("{moves}\n"), |note| {
        format!("{moves} {note}\n").trim_start().to_owned()
    })
}

fn write_psq(record: &Record) -> Written {
    let moves = as_moves(&record.game);
    let points: Vec<Point> = moves.iter().map_while(|turn| turn.point()).collect();
    let text = psq::write(record, &points);
    let rule = record.game.rules().rule();
    let loss = match points.len() {
        // Other programs would play the file as gomoku.
        _ if !Conventions::of(rule).is_like_gomoku => Loss::Rule(rule),
        kept if kept < setup_moves(&record.game) => Loss::UnevenSetup(kept),
        kept if kept < moves.len() => Loss::Pass(kept),
        _ => return checked(record, text.clone(), |note| format!("{text}{note}\r\n")),
    };
    Written { text, losses: vec![loss] }
}

/// Returns the `bare` text if it reads back as the same game, and otherwise the text with a
/// [`footnote`] comment.
fn checked(record: &Record, bare: String, with_footnote: impl Fn(&str) -> String) -> Written {
    if first_difference(record, &bare).is_none() {
        return Written { text: bare, losses: Vec::new() };
    }
    let text = with_footnote(&footnote::write(record, setup_moves(&record.game)));
    Written { losses: Vec::from_iter(first_difference(record, &text)), text }
}

/// Reads the text back, and returns the first way in which it differs from the record's game. A
/// remark counts as a difference, because it means that the reader had to guess.
fn first_difference(record: &Record, text: &str) -> Option<Loss> {
    let Ok(reading) = read(text.as_bytes(), Overrides::default()) else { return Some(Loss::Moves) };
    let (game, back) = (&record.game, &reading.record);
    let (rules, other) = (game.rules(), back.game.rules());
    let (width, height) = (rules.width(), rules.height());
    let differences = [
        ((width, height) != (other.width(), other.height()), Loss::Size(width, height)),
        (rules.win() != other.win(), Loss::Win(rules.win())),
        (rules.rule() != other.rule(), Loss::Rule(rules.rule())),
        (game.after(0) != back.game.after(0), Loss::Setup),
        (game.moves() != back.game.moves(), Loss::Moves),
        (record.finish() != back.finish(), Loss::Ending),
        (
            (record.opening(), record.practised()) != (back.opening(), back.practised()),
            Loss::Opening,
        ),
        (!reading.remarks.is_empty(), Loss::Moves),
    ];
    differences.into_iter().find_map(|(differs, loss)| differs.then_some(loss))
}

/// Returns how many of the moves from [`as_moves`] stand for the set-up.
fn setup_moves(game: &Game) -> usize {
    as_moves(game).len() - game.moves().len()
}

/// Returns the losses of content that only a game tree holds. A picture does not lose the notes on
/// the final position.
fn lost_notes(record: &Record, is_picture: bool) -> Vec<Loss> {
    let Some(tree) = record.annotated.is_some().then(|| record.tree()) else { return Vec::new() };
    let notes =
        || tree.ids().filter(|&id| !is_picture || id != tree.cursor()).map(|id| tree[id].notes());
    // The rule and the result are checked separately, and their spelling does not matter.
    let is_other = |property: &Property| !matches!(&*property.name, "RU" | "RE");
    let lost = [
        (tree.stats().moves > record.game.moves().len(), Loss::Variations),
        (notes().any(|it| it.has_comment() || !it.markup.is_empty()), Loss::Comments),
        (notes().any(|it| it.properties.iter().any(is_other)), Loss::Properties),
    ];
    lost.into_iter().filter_map(|(is_lost, loss)| is_lost.then_some(loss)).collect()
}
