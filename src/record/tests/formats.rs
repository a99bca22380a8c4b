//! Tests of the writable formats: SGF, psq and move lists.

use super::{error, moves, reading};
use crate::engine::testing::{played, points, rules, set_up};
use crate::engine::{Rule, Side};
use crate::record::{
    Ending, Format, Loss, Overrides, Record, Remark, read, sgf_root_property, write,
};

/// X makes six in a row with its sixth move, and O answers.
const PAST_SIX: &str = "a1 a3 b1 b3 c1 c5 e1 e3 f1 f5 d1 h8";

#[test]
fn move_lists_accept_any_separator() {
    for text in
        ["h8i9pass", "H8, I9, PASS", "1. h8 2. i9\n3. pass", "ｈ８，ｉ９　pass", "1.h8;i9 2.pass"]
    {
        assert_eq!(moves(text), "h8 i9 pass", "{text}");
    }
}

#[test]
fn a_move_list_may_have_a_label_and_a_result() {
    for text in ["Moves: h8 i9", "着法：h8 i9", "MOVES:\nh8 i9 *", "1. h8 i9 1/2-1/2", "h8 i9\n0-1"]
    {
        assert_eq!((moves(text), reading(text).remarks), ("h8 i9".into(), vec![]), "{text}");
    }
    let two = reading("1. h8 i9 1-0\n1. g7 f6 0-1");
    assert_eq!(two.record.ending, Some(Ending::Win(Side::X)));
    assert_eq!((two.record.game.moves().len(), two.remarks), (2, vec![Remark::FirstOf(2)]));
    assert_eq!(error("h8 1-0 i9"), "line 1, move 2: \"1-0\" is not a move");
}

#[test]
fn a_move_list_gets_the_smallest_usual_board() {
    let side =
        |text: &str, given| read(text.as_bytes(), given).unwrap().record.game.rules().width();
    let none = Overrides::default();
    assert_eq!(["c3", "d1", "a16", "u1"].map(|text| side(text, none)), [3, 15, 20, 26]);
    assert_eq!(side("a1", Overrides { win: Some(4), ..none }), 15);
    assert_eq!(side("a1", Overrides { win: Some(21), ..none }), 26);
    assert_eq!(side("a1", Overrides { rule: Some(Rule::Renju), ..none }), 15);
}

#[test]
fn a_typo_among_moves_is_never_taken_for_a_note() {
    assert_eq!(error("h8 i9\nj1O k9"), "line 2, move 4: \"j1O\" is not a move");
    assert_eq!(error("hh8\ni9"), "line 1, move 1: \"hh8\" is not a move");
    assert_eq!(error("h8\nand then\ni9"), "line 2, move 2: \"and then\" is not a move");
    assert_eq!(error("h8\nh8"), "line 2, move 2: h8 is taken");
    assert_eq!(reading("My game\nh8").remarks, [Remark::Skipped("My game".to_owned())]);
    assert!(error("Dear Ada,\nhow are you?").starts_with("line 1: it holds no game"));
    assert!(error("").starts_with("it holds no game"));
}

#[test]
fn the_first_of_several_games_is_read() {
    let psq = "Piskvorky 15x15, 0:0, 0\n8,8\n9,7\n-1\nPiskvorky 20x20, 0:0, 0\n1,1\n";
    for text in ["(;B[hh];W[ig])\n(;C[(;]B[aa])", psq, "h8 i9\nh8 g7 f6"] {
        assert_eq!(
            (moves(text), reading(text).remarks),
            ("h8 i9".into(), vec![Remark::FirstOf(2)])
        );
    }
}

#[test]
fn sgf_follows_the_first_variation() {
    assert_eq!(moves("(;B[hh](;W[ig](;B[aa];)(;B[bb]))(;W[hh];W[zz]))"), "h8 i9 a15");
    assert_eq!(moves("(;5A[x][y]SZ[7:6];B[aa];W[tt];B[];White[gf])"), "a6 pass pass g1");
    assert_eq!(moves("(;SZ[20];B[tt])"), "t1");
}

#[test]
fn sgf_sets_positions_up() {
    let gomoku = rules(15, 15, 5, Rule::Freestyle);
    let game = |text| reading(text).record.game;
    assert_eq!(game("(;AB[aa:ba]AW[ao])"), set_up(gomoku, "a15 b15", "a1", Side::O));
    assert_eq!(game("(;AB[aa][ba];AE[ba]PL[B])"), set_up(gomoku, "a15", "", Side::X));
    assert_eq!(game("(;AB[aa]AW[bb];W[cc])").first(), Side::O);
}

#[test]
fn a_broken_file_is_refused_with_the_place_and_the_cause() {
    let cases = [
        ("(;B[hh]\n;W[hh])", "line 2, move 2: h8 is taken"),
        ("(;B[hh];B[ii])", "line 1, move 2: X moves twice in a row"),
        ("(;SZ[9];B[jj])", "line 1, move 1: \"jj\" is off the board"),
        ("(;B[h8])", "line 1, move 1: \"h8\" is not a move"),
        ("(;B[hh]\n;W[i", "line 2: the text ends before this '[' is closed"),
        ("(;B[hh]);W[ig])", "line 1: unexpected \")\""),
        ("(;B[hh];Wig])", "line 1: unexpected \"Wig])\""),
        ("(;SZ[big])", "line 1: \"big\" is not a board size"),
        ("(;SZ[9]SZ[15])", "line 1: SZ is given twice, with different values"),
        ("(;B[hh];AW[aa])", "line 1: stones are added or removed after play has begun"),
        ("Piskvorky 15x15, 0:0, 0\n8,8\n16,1,0", "line 3, move 2: \"16,1,0\" is off the board"),
        ("Piskvorky 15x15, 0:0, 0\n8,8\n7,x,0\n-1", "line 3, move 2: \"7,x,0\" is not a move"),
        ("Piskvorky 15x15, 0:0, 0\n8,8\noops\n7,7", "line 3, move 2: \"oops\" is not a move"),
    ];
    for (text, message) in cases {
        assert_eq!(error(text), message);
    }
    assert!(error("(;SZ[99];B[hh])").starts_with("line 1: a 99x99 board"));
}

#[test]
fn an_unsupported_rule_is_named_unless_overridden() {
    assert!(error("(;RU[Pente];B[hh])").contains("\"Pente\" is not supported"));
    let known = "reads it as freestyle, exact, renju, gravity, caro, caro-long or omok";
    assert!(error("(;RU[Pente])").ends_with(known));
    assert!(error("(;RU[2];B[hh])").contains("\"2\" is not supported"));
    let given = Overrides { rule: Some(Rule::Exact), ..Overrides::default() };
    assert_eq!(read(b"(;RU[Pente])", given).unwrap().record.game.rules().rule(), Rule::Exact);
}

#[test]
fn play_after_a_win_infers_the_rule_unless_the_file_names_one() {
    let exact = rules(15, 15, 5, Rule::Exact);
    assert_eq!(reading(PAST_SIX).remarks, [Remark::Inferred(exact)]);
    let sgf = write(&Record::new(played(exact, PAST_SIX)), Format::Sgf).text;
    assert!(error(sgf.replace("Standard", "Freestyle")).ends_with("move 12: the game is over"));

    let five_on_seven = rules(7, 7, 5, Rule::Freestyle);
    let psq = "Piskvorky 7x7, 0:0, 0\n1,7\n1,6\n2,7\n2,6\n3,7\n3,6\n4,7\n7,1\n";
    assert_eq!(reading(psq).remarks, [Remark::Inferred(five_on_seven)]);
}

#[test]
fn psq_names_follow_the_seat_that_began() {
    let names = |seat| {
        let text = format!("Piskvorky 15x15, 11:11, {seat}\n8,8,0\nAda\nBo\n-1\n1,Renju\n");
        reading(text).record.names
    };
    assert_eq!([names(0), names(1)], [["Ada", "Bo"], ["Bo", "Ada"]]);
}

#[test]
fn the_board_outranks_the_stated_result() {
    assert_eq!(reading("(;RE[W+Resign];B[hh])").record.ending, Some(Ending::Resignation(Side::O)));
    let record = reading("(;SZ[3]RE[W+R];B[aa];W[ab];B[ba];W[bb];B[ca])").record;
    assert_eq!((record.ending, record.winner()), (None, Some(Side::X)));
}

#[test]
fn the_limits_are_exact() {
    let nested = |depth| "(;".repeat(depth) + &")".repeat(depth);
    assert_eq!(moves(nested(4096)), "");
    assert!(error(nested(4097)).contains("4096 levels"));
    let padded = |length: usize| format!("(;B[hh]C[{}])", "x".repeat(length - 11));
    assert_eq!(moves(padded(16 << 20)), "h8");
    assert!(error(padded((16 << 20) + 1)).contains("16 MiB"));
    // A file at the limit grows when it is written, and must still open.
    assert_eq!(moves(write(&reading(padded(16 << 20)).record, Format::Sgf).text), "h8");
}

#[test]
fn control_characters_never_reach_a_file_or_leave_one() {
    let mut record = Record::new(played(rules(3, 3, 3, Rule::Freestyle), "b2"));
    record.names = ["a\x1b[2J]\\".to_owned(), "two\n1,1".to_owned()];
    for format in [Format::Sgf, Format::Psq] {
        let text = write(&record, format).text;
        assert!(!text.contains('\x1b'));
        assert_eq!(reading(text).record.names, ["a?[2J]\\", "two 1,1"]);
    }
    assert_eq!(reading("(;PB[\x1b[31mred])").record.names[0], "?[31mred");
}

#[test]
fn a_footnote_says_what_the_moves_alone_do_not() {
    let mut record = Record::new(played(rules(9, 9, 4, Rule::Exact), "e5"));
    record.ending = Some(Ending::Resignation(Side::X));
    let footnote = "# inarow: size 9x9; win 4; rule exact; result B+R";
    assert_eq!(write(&record, Format::Moves).text, format!("e5 {footnote}\n"));
    assert!(write(&record, Format::Psq).text.ends_with(&format!("5,5,0\r\n-1\r\n{footnote}\r\n")));
    let joined = reading(format!("a1 b1\ne5 {footnote}\nc1 d1\n"));
    assert_eq!((joined.games, joined.record.game.rules().win()), (3, 3));
    assert_eq!(
        error("h8 # inarow: setup 2"),
        "line 1: setup has a value that makes no sense: \"2\""
    );

    let record = Record::new(set_up(rules(15, 15, 5, Rule::Freestyle), "h8 h9", "", Side::O));
    let list = "h8 pass h9 # inarow: size 15x15; win 5; rule freestyle; setup 3\n";
    assert_eq!(write(&record, Format::Moves).text, list);
    assert_eq!(write(&record, Format::Psq).losses, [Loss::UnevenSetup(1)]);
}

#[test]
fn variations_never_displace_the_game() {
    let mut record = Record::new(played(rules(3, 3, 3, Rule::Freestyle), "b2 b1"));
    let mut tree = record.tree();
    for (played, line) in [(1, "a1 c3"), (2, "a1")] {
        tree.go_to(played);
        tree.notes_mut().comment = "hm]".to_owned();
        tree.add_branch(&points(line), "or");
    }
    record.annotated = Some(tree);
    let text = write(&record, Format::Sgf).text;
    let tree = ";B[bb]C[hm\\]]\n(;W[bc]C[hm\\]]\n(;)\n(;B[ac]C[or]))\n(;W[ac]C[or];B[ca]))\n";
    assert!(text.ends_with(tree), "{text}");
    assert_eq!(reading(text).record.game, record.game);
}

#[test]
fn a_private_property_is_found_in_a_file_that_cannot_be_read() {
    assert_eq!(sgf_root_property(b"(;XV[2]SZ[99];B[", "XV").as_deref(), Some("2"));
    assert_eq!(sgf_root_property(b"(;SZ[9];XV[2])", "XV"), None);
}

#[test]
fn times_stay_with_their_moves_until_the_game_is_changed() {
    let text = "(;SZ[3]TM[90.0]OT[Fischer 2.5];BL[88]B[bb];W[aa]WL[80.25];B[cc]BL[x])";
    let mut record = reading(text).record;
    let written = |record: &Record| write(record, Format::Sgf).text;
    let ending = "TM[90]OT[2.5 fischer]\n;B[bb]BL[88];W[aa]WL[80.25];B[cc]BL[x])\n";
    assert!(written(&record).ends_with(ending), "{}", written(&record));
    assert_eq!(write(&record, Format::Psq).losses, [Loss::Clock, Loss::Properties]);

    record.game = played(record.game.rules(), "b2 a1");
    assert!(written(&record).ends_with("\n;B[bb]BL[88];W[ac])\n"));
    record.game = played(rules(4, 4, 4, Rule::Freestyle), "b2");
    assert!(written(&record).ends_with("\n;B[bc])\n"));
    assert_eq!(reading("(;TM[60]OT[5x30 byo-yomi];B[aa])").record.clock, None);
}

#[test]
fn a_tree_too_deep_to_be_read_is_not_written() {
    let deepest = format!("(;B[hh]{}{})", "(;C[a]".repeat(4095), ")(;C[b])".repeat(4095));
    let mut record = reading(deepest).record;
    assert_eq!(write(&record, Format::Sgf).losses, []);
    let mut tree = record.tree();
    tree.go_to(0);
    tree.add_branch(&points("a1"), "");
    tree.go_to(1);
    record.annotated = Some(tree);
    assert_eq!(write(&record, Format::Sgf).losses, [Loss::Nesting]);
}
