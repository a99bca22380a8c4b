//! Tests that SGF's variations, comments, markup and unknown properties survive reading and
//! writing.

use super::{error, reading};
use crate::engine::testing::played;
use crate::engine::tree::TreeStats;
use crate::record::formats::renlib_write;
use crate::record::{Format, Loss, Overrides, Record, Remark, read, write};

/// Reads an SGF and writes it again. Returns the output on one line, without the root properties
/// that are always written.
fn copied(text: &str) -> String {
    let written = write(&reading(text).record, Format::Sgf).text;
    assert_eq!(write(&reading(&written).record, Format::Sgf).text, written);
    let rest = written.split_once("XK[").unwrap().1.split_once(']').unwrap().1;
    rest.replace("\n(", "(").replace("\n;", ";").replace("RU[Freestyle]", "").trim_end().to_owned()
}

#[test]
fn variations_comments_markup_and_unknown_properties_come_back() {
    for text in [
        "C[first\nand \\] \\\\ more]EV[Cup]KM[0]ZZ[a\\:b][];B[hh]LB[aa:A][bb:五\\:]TR[cc](;W[ig]TE[1];C[aside];B[aa])(;W[ii]C[or]))",
        "XY[two][values];B[hh](;)(;W[aa]CR[ab]MA[ac]SQ[ad]))",
        "RU[Soosõrv-8]RE[W+1.5]OT[5x30 byo-yomi]TM[600];B[hh])",
        ";B[hh](;W[aa])(;))",
        "RE[Void];B[hh]LB[zz:off][odd]TR[aa:oo])",
        "(;AB[aa]PL[W];W[bb])(;AB[cc];W[dd]))",
    ] {
        assert_eq!(copied(&format!("(;{text}")), text);
    }
    assert_eq!(
        copied("(;GN[x]B[hh]C[on the move]TR[aa:ab])"),
        "GN[x];B[hh]C[on the move]TR[aa][ab])"
    );
    assert_eq!(
        copied("(;C[a\x1b[2J]ZZ[\x07];B[hh]C[see [1] here])"),
        "C[a?[2J]ZZ[?];B[hh]C[see [1\\] here])"
    );
}

#[test]
fn nodes_and_parentheses_that_say_nothing_are_left_out() {
    assert_eq!(copied("(;(;AW[bb]B[aa])())"), "AW[bb]PL[B];B[aa])");
    assert_eq!(copied("(;XA[a](XA[b]B[aa]))"), ";B[aa]XA[b])");
    assert_eq!(copied("(;;B[hh];;W[aa](;))"), ";B[hh];W[aa])");
}

#[test]
fn a_line_that_cannot_be_played_is_kept_and_counted() {
    let text = ";B[hh](;W[ig])(;W[hh];B[aa]C[still here])(;B[ii])(;W[zz])(;AB[aa];W[bb]))";
    assert_eq!(copied(&format!("(;{text}")), text);
    let reading = reading(format!("(;{text}"));
    assert_eq!(reading.remarks, [Remark::Unplayable(4)]);
    assert_eq!(
        reading.record.census(),
        TreeStats { moves: 7, comments: 1, unplayable: 4, nesting: 1 }
    );
}

#[test]
fn the_original_rule_and_result_are_dropped_when_no_longer_true() {
    let given = Overrides { rule: Some(crate::engine::Rule::Exact), ..Overrides::default() };
    let mut record = read(b"(;RU[Yamaguchi]RE[B+3];B[hh])", given).unwrap().record;
    record.ending = None;
    let text = write(&record, Format::Sgf).text;
    assert!(
        text.contains("RU[Standard]") && !text.contains("RE[") && !text.contains("Yama"),
        "{text}"
    );
}

#[test]
fn properties_moved_to_the_root_or_main_line_cannot_break_the_file() {
    assert_eq!(copied("(;B[aa]PL[x])"), ";B[aa]PL[x])");
    let mut record = reading("(;(;B[aa])(;B[bb]RU[Pente]SZ[9]))").record;
    let mut tree = record.tree();
    let last = tree.ids().last().unwrap();
    tree.jump(last);
    (record.game, record.annotated) = (tree.game().clone(), Some(tree));
    assert_eq!(reading(write(&record, Format::Sgf).text).record.game, record.game);
}

#[test]
fn other_formats_say_what_they_leave_out() {
    let mut record = reading("(;EV[Cup];B[hh]C[hm](;W[ig])(;W[ii]))").record;
    for format in [Format::Psq, Format::Moves, Format::Svg] {
        assert_eq!(
            write(&record, format).losses,
            [Loss::Variations, Loss::Comments, Loss::Properties]
        );
    }
    record.game = played(record.game.rules(), "h8");
    assert_eq!(write(&record, Format::Svg).losses, [Loss::Properties]);
}

#[test]
fn the_deepest_and_the_widest_trees_need_no_stack() {
    let deep = |levels| format!("(;{}{})", "(;B[];W[]".repeat(levels), ")(;B[aa])".repeat(levels));
    let wide = format!("(;{})", "(;B[aa])".repeat(50_000));
    for (text, moves) in [(deep(4095), 3 * 4095), (wide, 50_000)] {
        let again = reading(write(&reading(text).record, Format::Sgf).text);
        assert_eq!(again.record.census().moves, moves);
    }
    assert!(error(deep(4096)).contains("4096 levels"));
}

#[test]
fn an_svg_is_well_formed_and_its_text_is_escaped() {
    let record =
        reading("(;PB[<b>&\"\u{ffff}]DT[2020]RE[W+R]AB[aa];W[hh];B[];W[ii]LB[bb:</text>])").record;
    let svg = write(&record, Format::Svg).text;
    let (mut reader, mut texts, mut stones) = (quick_xml::Reader::from_str(&svg), Vec::new(), 0);
    loop {
        match reader.read_event().unwrap() {
            quick_xml::events::Event::Start(tag) if tag.name().as_ref() == "text" => {
                let text = reader.read_text(tag.name()).unwrap();
                texts.push(quick_xml::escape::unescape(&text).unwrap().into_owned());
            }
            quick_xml::events::Event::Empty(tag) => {
                stones += usize::from(tag.name().as_ref() == "circle")
            }
            quick_xml::events::Event::Eof => break,
            _ => {}
        }
    }
    assert_eq!(stones, 3);
    assert_eq!(texts[30..], ["1", "3", "</text>", "● <b>&\"?", "2020, 0-1", "2 pass"]);
}

#[test]
fn a_very_long_list_of_values_is_held_compactly_and_written_whole() {
    let values: String = (0..5000).map(|number| format!("[{number}\\]]")).collect();
    let record = reading(format!("(;B[aa];W[hh]ZZ{values}HO[1])")).record;
    assert_eq!(record.tree().notes().properties.len(), 1025);
    assert!(write(&record, Format::Sgf).text.ends_with(&format!("HO[1]ZZ{values})\n")));
}

proptest::proptest! {
    #![proptest_config(crate::engine::testing::seeded(200))]

    #[test]
    fn any_tree_reads_back_from_a_library(
        nodes in proptest::collection::vec((0..4usize, 0..15usize, "([a-z五é]{1,4}(\n[a-z]){0,2})?", "[A五]?"), 0..30),
        rule in 0..3usize,
    ) {
        use crate::engine::testing::rules;
        use crate::engine::{Game, Move, Point, Rule, tree::Tree};
        let mut tree = Tree::of(&Game::new(rules(15, 15, 5, Rule::ALL[rule])));
        for (back, column, comment, label) in nodes {
            tree.go_to(tree.depth().saturating_sub(back / 2 * back));
            let point = Point::clamped(column, tree.depth() % 15);
            if tree.game().check(point).is_ok() {
                tree.notes_mut().set_label(point, Some(label).filter(|it| !it.is_empty()));
                tree.notes_mut().comment = comment;
                tree.play(Move::Place(point)).unwrap();
            }
        }
        tree.go_to_main(usize::MAX);
        let record = Record { annotated: Some(tree.clone()), ..Record::new(tree.game().clone()) };
        let (bytes, losses) = renlib_write::write(&record).unwrap();
        let back = read(&bytes, Overrides::default()).unwrap();
        assert_eq!((losses, back.remarks, &back.record.game), (vec![], vec![], tree.game()));
        let content = |tree: &Tree| Vec::from_iter(tree.ids().map(|id| {
            let mut notes = tree[id].notes().into_owned();
            notes.markup.sort_by_key(|it| it.0);
            (tree.moves_to(id), notes)
        }));
        assert_eq!(content(&back.record.tree()), content(&tree));
    }
}
