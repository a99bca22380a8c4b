//! Turns a record into the scene and the captions of an SVG diagram.

use crate::engine::Move;
use crate::picture::{BoardStyle, Mark, Scene, svg_file};
use crate::record::common::marks::final_marks;
use crate::record::model::Record;

/// Returns the SVG of the record's final position, with numbered moves.
pub(crate) fn write(record: &Record) -> String {
    let (game, style) = (&record.game, BoardStyle::usual(record.game.rules()));
    let scene = Scene::new(game, Mark::numbers(game).into_iter().chain(final_marks(record)));
    svg_file(&scene, style, &captions(record, style))
}

/// Returns the lines below the board: the players, the date and result, the passes, and the last
/// comment. Symbols are used so that no translation is needed.
fn captions(record: &Record, style: BoardStyle) -> [String; 4] {
    let pieces = match style {
        BoardStyle::Letters => ["X", "O"],
        BoardStyle::Stones | BoardStyle::Rack => ["●", "○"],
    };
    let named = pieces.iter().zip(&record.names).filter(|(_, name)| !name.is_empty());
    let players = Vec::from_iter(named.map(|(piece, name)| format!("{piece} {name}")));
    let result =
        record.finish().map(|it| it.winner.map_or("½-½", |side| ["1-0", "0-1"][side.index()]));
    let facts =
        Vec::from_iter([&*record.date].into_iter().filter(|it| !it.is_empty()).chain(result));
    let moves = record.game.moves().iter().enumerate();
    let passes = moves
        .filter(|(_, turn)| **turn == Move::Pass)
        .map(|(index, _)| format!("{} pass", index + 1));
    let comment = record.tree().notes().comment.clone();
    [players.join(" – "), facts.join(", "), Vec::from_iter(passes).join(", "), comment]
}
