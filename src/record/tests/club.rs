//! Tests of other programs' formats, which can only be read.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};

use super::{error, games, moves, reading};
use crate::engine::testing::{rules, set_up};
use crate::engine::{Rule, Side};
use crate::record::{Contents, Ending, Format, Overrides, Remark, read, write};

/// Returns a RenLib library with these bytes after its header.
pub fn library(nodes: &[u8]) -> Vec<u8> {
    [b"\xffRenLib\xff\x03\x00", &[0xff; 10][..], nodes].concat()
}

/// Returns a PlayOK game between Ada and Bo.
pub fn playok(result: &str, turns: &str) -> String {
    let tags = "[Site \"PlayOK\"]\n[Date \"2020.01.02\"]\n[Black \"Ada\"]\n[White \"Bo\"]\n[GameType \"61,15\"]";
    format!("{tags}\n[BlackElo \"1500\"]\n[Result \"{result}\"]\n\n{turns}\n")
}

/// Reads a file, and returns it as SGF on one line.
fn sgf(bytes: impl AsRef<[u8]>) -> String {
    write(&reading(bytes).record, Format::Sgf).text.replace('\n', "")
}

#[test]
fn a_library_keeps_its_tree_comments_and_labels() {
    let nodes = b"\x00\x00\x78\x08Title\x08Body\x00\x00\x68\xc1\x00\x01A\x00\x00\x10\x78\x40";
    let text = sgf(library(nodes));
    assert!(
        text.ends_with("RU[Renju];B[hh]C[TitleBody]LB[hg:A](;W[hg])(;W[]HO[1];B[hh]))"),
        "{text}"
    );
    assert_eq!(reading(library(nodes)).remarks, [Remark::Unplayable(1)]);
    assert_eq!(moves(library(b"\x78\x00\x79\x00\x78\x40")), "h8 i8");
    assert_eq!(moves(library(b"\x78\x00\x0a")), "h8");
}

#[test]
fn one_comment_in_another_encoding_does_not_garble_a_librarys_others() {
    let chinese = encoding_rs::GBK.encode("这个变化黑棋必胜，白棋没有办法防守").0;
    let nodes = [b"\x78\x08", &*chinese, b"\x00\x00\x79\x48\xf6 \xd6 \x00\x00"].concat();
    assert!(sgf(library(&nodes)).contains("黑棋必胜"));
}

#[test]
fn a_damaged_library_is_refused_with_the_byte_offset() {
    assert_eq!(error(&library(b"")[..12]), "byte 12: the file ends too soon");
    assert_eq!(error(library(b"\x78\x08half a comm")), "byte 33: the file ends too soon");
    assert_eq!(error(library(b"\x78\x00\x79\xc0")), "byte 24: the file ends too soon");
    assert_eq!(error(library(b"\x78\x40\x79\x40")), "byte 22: more follows the end of the tree");
    assert_eq!(error(library(b"\x78\x00\xf0\x40")), "byte 22: \"0xf0\" is off the board");
    assert!(error(library(&b"\x00\x80".repeat(5000))).contains("4096 levels"));
}

#[test]
fn playoks_names_and_results_follow_the_swap() {
    for (turns, x, imposed) in [
        ("1. h8 h9 2. h10 black 3. a1 b2", "Bo", 3),
        ("1. h8 h9 2. h10 white 3. -- a1 4. b2", "Ada", 3),
        ("1. h8 h9 2. h10 a1 3. b2 -- 4. black c3", "Ada", 5),
        ("1. h8 h9 2. h10 a1 3. b2 -- 4. white -- 5. c3", "Bo", 5),
        ("1. h8 h9 2. h10 black", "Bo", 3),
    ] {
        let reading = reading(playok("1-0", &format!("{turns} 1-0")));
        let (record, ada) = (reading.record, if x == "Ada" { Side::X } else { Side::O });
        assert_eq!((&*record.names[0], record.ending), (x, Some(Ending::Win(ada))), "{turns}");
        assert_eq!(
            (&*record.date, record.imposed(), reading.remarks),
            ("2020-01-02", imposed, vec![])
        );
        assert_eq!(record.game.rules(), rules(15, 15, 5, Rule::Exact));
        assert!(write(&record, Format::Sgf).text.contains(["BR[1500]", "WR[1500]"][ada.index()]));
    }
    assert_eq!(reading(playok("1-0", "1. h8 h9")).remarks, [Remark::NoResult(9)]);
    assert_eq!(error(playok("*", "1. h8 h9\n2. Nf3")), "line 10, move 3: \"Nf3\" is not a move");
    assert!(
        error(playok("*", "1. h8 h9 2. i8 3. j8"))
            .starts_with("line 9, move 4: turn 3 starts in the wrong")
    );
    let bare = reading("1. h8 h9 2. h10! black 3. a1 0-1").record;
    assert_eq!((bare.game.moves().len(), bare.ending), (4, Some(Ending::Win(Side::X))));
    assert!(error(playok("*", "1. e4").replace("61,15", "20")).starts_with("line 5: GameType"));
}

const DATABASE: &str = r#"<?xml version="1.0"?>
<database><games>
<game id="7" tournament="1" black="2" white="1" bresult="0.5"><move>h8 h9</move><info>a &amp; b</info></game>
<game rule="2" black="9" bresult="0"><move/></game>
<game><move>h8 h8</move></game>
</games>
<rules><rule id="1" name="Taraguchi-10" category="1"/><rule id="2" name="Swap 2" category="2"/></rules>
<players><player id="1" name="Ada" surname="L&#246;v"/><player id="2" surname="B & O"/></players>
<tournaments><tournament id="1" name="Cup" start="2001-02-03" rule="1"/></tournaments>
</database>"#;

#[test]
fn a_database_finds_its_tables_even_after_the_games() {
    let text = sgf(DATABASE);
    assert!(
        text.contains("RU[Renju]PB[B & O]PW[Ada Löv]DT[2001-02-03]RE[0]C[a & b]EV[Cup]"),
        "{text}"
    );
    let second =
        read(DATABASE.as_bytes(), Overrides { game: Some(2), ..Overrides::default() }).unwrap();
    assert_eq!(
        (second.record.game.rules().rule(), second.record.ending),
        (Rule::Exact, Some(Ending::Win(Side::O)))
    );
    assert_eq!((second.games, second.remarks), (3, vec![]));
    assert_eq!(games(DATABASE), ["h8 h9", "", "line 5, move 2: h8 is taken"]);
    assert_eq!(error(&DATABASE[..170]), "line 4: the file ends too soon");
    assert_eq!(error(DATABASE.replace("</games>", "</game>")), "line 6: unexpected \"</game>\"");
    assert!(error("<database>".repeat(5000)).contains("4096 levels"));
}

#[test]
fn a_competition_record_is_renju_with_its_heading() {
    let text = "{[C5][甲][乙][后手胜][2018.03.04 9:00 北京][杯];B(H,8)MARK[1];W(I,10)}";
    assert!(
        sgf(text)
            .ends_with("RU[Renju]PB[甲]PW[乙]DT[2018-03-04]RE[W+]EV[杯]PC[9:00 北京];B[hh];W[if])")
    );
    assert_eq!(error("{[C5][a][b];B(H,8);W(I"), "line 1, move 2: the file ends too soon");
    assert_eq!(error("{[C5];B(H,8);\nB(I,9)}"), "line 2, move 2: X moves twice in a row");
}

#[test]
fn a_link_is_on_15x15_unless_its_moves_are_not() {
    let side = |moves| {
        reading(format!("See <https://www.gomocalc.com/#/{moves}>")).record.game.rules().width()
    };
    assert_eq!([side("a1b2"), side("h8q17"), side("")], [15, 20, 15]);
    assert_eq!(error("gomocalc.com/#/h8i"), "line 1, move 2: \"h8i\" is not a move");
}

#[test]
fn a_diagram_may_have_labels_and_either_letter_for_black() {
    let expected = set_up(rules(4, 3, 3, Rule::Freestyle), "b3 d1", "c2", Side::O);
    for text in [
        ".x..\n..o.\n...x",
        ". # . .\n. . O .\n. . . #",
        "* x . .\n. . o .\n. . . x",
        "> - x - -\n> - - o -\n> - - - x",
        "$$ ---------\n$$ | . X . . |\n$$ | . , O . |\n$$ | . . . X |",
        "Problem 1\n  A B C D\n3 . X . . 3\n2 . . O . 2\n1 . . .(X)1\n",
        "+---------+\n| + ● + + |\n\n| + + ○ + |\n\n| + + + ● |\n+---------+",
    ] {
        assert_eq!(
            (reading(text).record.game, reading(text).remarks),
            (expected.clone(), vec![]),
            "{text}"
        );
    }
    let swapped = reading(".o..\n..x.\n...o");
    assert_eq!((swapped.record.game, swapped.remarks), (expected, vec![Remark::Black('o')]));
    let first = |words| reading(format!("x..\n.o.\n...\n{words}")).record.game.first();
    let turns =
        ["White to play", "White's turn", "To move: O", "White (O) moves", "白先", "轮到 O"];
    assert_eq!((turns.map(first), first("White's last move")), ([Side::O; 6], Side::X));
    assert_eq!(moves("x..\n.o.\n...\na3 b2"), "a3 b2");
    assert_eq!(error("x..\n.o..\n..."), "line 2: this row has 4 points, but the first has 3");
    assert_eq!(
        error("5 x....\n4 .o...\n3 ....."),
        "line 3: the rows' numbers do not reach 1: this is only part of a board"
    );
    assert_eq!(error("4 x...\n2 .o..\n1 ...."), "line 2: a row of the board is missing");
    assert_eq!(reading("1 x..\n2 ...\n3 ...").remarks, [Remark::RowsFromTop]);
    assert_eq!(
        reading(" X |   | O\n---+---+---\n   | X |\n---+---+---\n   |   |")
            .record
            .game
            .setup()
            .len(),
        3
    );
    assert_eq!(reading("Renju\nx....\n.....\n.....").record.game.rules().rule(), Rule::Renju);
    assert_eq!(error("x....\n.o...\n.....\n..z..\n....."), "line 4: unexpected \"..z..\"");
}

#[test]
fn a_bad_game_does_not_affect_the_others() {
    let three = |game: &dyn Fn(&str) -> String, parts: [&str; 3]| games(&parts.map(game).concat());
    let expected =
        |line| ["h8".to_owned(), format!("line {line}, move 2: h8 is taken"), "a1".to_owned()];
    let lists = ["h8", "h8 h8", "a1"];
    assert_eq!(three(&|it| playok("*", &format!("1. {it} *")), lists), expected(18));
    assert_eq!(three(&|it| format!("{it} 1-0\n"), lists), expected(2));
    assert_eq!(
        three(&|it| format!("https://gomocalc.com/#/{}\n", it.replace(' ', "")), lists),
        expected(2)
    );
    assert_eq!(
        three(&|it| format!("(;FF[4]{it})\n"), [";B[hh]", ";B[hh];W[hh]", ";B[ao]"]),
        expected(2)
    );
    assert_eq!(
        three(&|it| format!("{{[C5]{it}}}\n"), [";B(H,8)", ";B(H,8);W(H,8)", ";B(A,1)"]),
        expected(2)
    );
    assert_eq!(games("(;FF[4];Bhh])\n(;FF[4];B[ao])")[1], "a1");
    assert_eq!(games("0,0, 1,0\n0,0, 1,1"), ["h8 i8", "h8 i7"]);
    let third = Overrides { game: Some(3), ..Overrides::default() };
    assert_eq!(
        read(b"(;)(;B[aa])", third).unwrap_err().to_string(),
        "there is no game 3: the last is 2"
    );
}

#[test]
fn a_truncated_game_does_not_affect_its_neighbours() {
    let game = |text| write(&reading(text).record, Format::Sgf).text;
    let [first, cut, last] = ["h8", "(;PB[Ada];B[aa]C[Fine];W[bb])", "a1"].map(game);
    for end in 0..cut.len() {
        for gap in ["", "\n", "   ", "\0\0"] {
            let text = [&first, &cut[..end], gap, &last].concat();
            let found = games(&text);
            assert_eq!((&*found[0], &*found[found.len() - 1]), ("h8", "a1"), "{text}");
            assert_eq!(
                Contents::of(text.as_bytes(), Overrides::default())
                    .games
                    .pop()
                    .unwrap()
                    .unwrap()
                    .record
                    .names,
                ["", ""],
                "{text}"
            );
        }
    }
}

#[test]
fn a_link_from_playok_has_its_moves_or_its_whole_text() {
    for query in ["gm+h8i9h9#2", "gm%20h8i9h9", "gm+h8+i9+h9&x=1"] {
        let link = format!("See https://www.playok.com/p/?g={query}");
        assert_eq!(moves(&link), "h8 i9 h9");
        assert_eq!(reading(&link).record.game.rules(), rules(15, 15, 5, Rule::Exact));
    }
    let text = playok("0-1", "1. h8 h9 2. h10 black 3. a1 {???>>>} b2 0-1");
    for packed in [STANDARD.encode(&text), URL_SAFE_NO_PAD.encode(&text)] {
        let linked = reading(format!("playok.com/p/?g=gm.{packed}#4"));
        assert_eq!(linked.record, reading(&text).record);
    }
    assert_eq!(error("playok.com/p/?g=gm.A"), "line 1: the link is damaged or cut off");
    assert!(error("playok.com/p/?g=gm123456").contains("none of its moves"));
    assert_eq!(games("playok.com/p/?g=gm+h8\nplayok.com/p/?g=gm+a1"), ["h8", "a1"]);
}

#[test]
fn an_old_comment_ends_at_its_top_bit() {
    for (comment, expected) in [(&b"Fin\xe5"[..], "Fine"), (b"sv}r\xf4\x00", "svårt")] {
        let nodes = [b"\x78\x20", comment, b"\x68\x00\x79\x40"].concat();
        for bytes in [library(&nodes), nodes] {
            assert!(sgf(bytes).ends_with(&format!(";B[hh]C[{expected}];W[hg];B[ih])")));
        }
    }
}

#[test]
fn a_diagram_may_be_drawn_with_lines() {
    let expected = set_up(rules(4, 3, 3, Rule::Freestyle), "b3 d1", "c2", Side::O);
    for text in [
        "03┌●┬┐\n02├＋○┤\n01└┴┴●",
        "┌─●─┬─┐\n│ │ │ │\n├─┼─○─┤\n│ │ │ │\n└─┴─┴─●",
        "┌─────────┐\n│ . x . . │\n│ . . o . │\n│ . . . x │\n└─────────┘",
    ] {
        assert_eq!(reading(text).record.game, expected, "{text}");
    }
}
