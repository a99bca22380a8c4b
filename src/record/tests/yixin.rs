//! Tests of Yixin-Board's files.

use rand::SeedableRng;
use rand::rngs::SmallRng;

use super::{error, moves, reading};
use crate::engine::Rule;
use crate::engine::testing::{random_game, rules};
use crate::record::to_top_left;

#[test]
fn a_sav_has_the_height_first_and_rows_before_columns() {
    let text = "10\r\n12\r\n2\r\n0 11\r\n9 1\r\n";
    let board = reading(text).record.game.rules();
    assert_eq!((board.width(), board.height(), moves(text)), (12, 10, "l10 b1".into()));
    assert_eq!(moves("15\n15\n0\n"), "");
}

#[test]
fn a_sav_whose_count_is_wrong_is_refused() {
    assert_eq!(error("15\n15\n2\n7 7\n"), "line 4, move 2: the file ends too soon");
    assert!(error("15\n15\n1\n7 7\n8 8").starts_with("line 5, move 2: there are more moves"));
    assert_eq!(error("15\n15\n1\n7 15"), "line 4, move 1: \"7 15\" is off the board");
}

#[test]
fn any_game_reads_back_from_both_forms() {
    let (board, mut rng) = (rules(15, 15, 5, Rule::Freestyle), SmallRng::seed_from_u64(3));
    for length in (0..120).cycle().take(480) {
        let game = random_game(board, length, &mut rng);
        let places = game.moves().iter().map(|turn| to_top_left(turn.point().unwrap(), 15));
        let count = game.moves().len();
        let bytes = places.clone().map(|(column, row)| (15 * column + row) as u8);
        let lines = String::from_iter(places.map(|(column, row)| format!("{row} {column}\n")));
        assert_eq!(
            reading(Vec::from_iter([count as u8].into_iter().chain(bytes))).record.game,
            game
        );
        assert_eq!(reading(format!("15\n15\n{count}\n{lines}")).record.game, game);
    }
}

#[test]
fn text_whose_first_byte_equals_its_length_is_not_a_pos_file() {
    for start in ["h8 i9", "(;B[hh];W[ig])", "\nh8 i9", "\th8 i9"] {
        let length = usize::from(start.as_bytes()[0]) + 1;
        assert_eq!(moves(format!("{start:length$}")), "h8 i9");
    }
}
