//! Tests of files that break or stretch their format in the ways that real files do.

use super::{error, moves, reading};
use crate::engine::Rule;
use crate::engine::testing::{played, rules};
use crate::record::{Format, Overrides, Record, Remark, read, write};

#[test]
fn moves_may_have_any_label_and_any_connector() {
    for text in [
        "Game:h8i9h9\ni8h10",
        "Game: h8 i9 h9 i8 h10",
        "Game:h8\ni9h9i8h10",
        "1: h8 i9\n2: h9 i8\n3: h10",
        "Opening D4: h8 i9 h9 i8 h10",
        "Moves: h8\ni9 h9 i8 h10",
        "Партия №3: h8 i9\nh9 i8 h10",
        "棋譜：h8_i9_h9_i8_h10",
        "Game #2: Ada - Bo: h8-i9-h9 -> i8 / h10 # close: very",
        "Black: h8\nWhite: i9\nBlack: h9\nWhite: i8\nBlack: h10",
    ] {
        assert_eq!(
            (moves(text), reading(text).remarks),
            ("h8 i9 h9 i8 h10".into(), vec![]),
            "{text}"
        );
    }
    assert_eq!(error("Game:h8i9j1O"), "line 1, move 4: \"h8i9j1O\" is not a move");
}

#[test]
fn a_heading_that_names_a_point_is_not_a_move() {
    for heading in ["Table: B12", "Opening:D4", "Note: h8 is the best start"] {
        let text = format!("{heading}\nh8 i9");
        assert_eq!(
            (moves(&text), reading(&text).remarks),
            ("h8 i9".into(), vec![Remark::Skipped(heading.into())])
        );
    }
}

#[test]
fn lines_are_one_game_if_they_make_one_and_otherwise_a_game_each() {
    assert_eq!(moves("h8 i9 h9\ng7 f6"), "h8 i9 h9 g7 f6");
    let won = "a1 a2 b1 b2 c1 c2 d1 d2 e1";
    for (first, why) in
        [("h8 i9 h9", "line 2, move 5: i9 is taken"), (won, "line 2, move 10: the game is over")]
    {
        let text = format!("{first}\ng7 i9\nk9 k10 1-0");
        let reading = reading(&text);
        let [Remark::NotOneGame(error), Remark::FirstOf(3)] = &reading.remarks[..] else {
            panic!("{reading:?}")
        };
        assert_eq!(
            (moves(&text), error.to_string(), reading.record.ending),
            (first.into(), why.into(), None)
        );
    }
    assert_eq!(error("h8 i9 h8\ng7 f6"), "line 1, move 3: h8 is taken");
}

#[test]
fn an_sgf_with_a_small_flaw_keeps_every_move_and_gets_a_remark() {
    for text in [
        "(;SZ[15];B[hh];W[ig]C[solid (see [2]) here];B[hg])",
        "(;B[hh]C[see [1] and [2], or B[aa] too];W[ig];B[hg])",
        "(;B[hh]C[why not ;W[aa] here];W[ig];B[hg]C[fine :] yes])",
        "(;PB[Lee [2d]]PW[Bo];B[hh];W[ig];B[hg])",
        "(;SZ[15]];B[hh]];W[ig];B[hg])",
        "(;B[hh]\n--------\n;W[ig]\n=== (page 2) ===\n;B[hg])",
        "(;B[hh]\n[page 2]\n;W[ig];B[hg])",
        "(SZ[15];B[hh](;W[ig];B[hg])(;W[aa]))",
        "(B[hh];W[ig];B[hg])",
        ";SZ[15];B[hh];W[ig];B[hg])",
        "(;B[hh];W[ig];B[hg]",
        "(;B[hh](;W[ig];B[hg])(;W[aa]\n",
    ] {
        assert_eq!(moves(text), "h8 i9 h9", "{text}");
        assert!(
            matches!(reading(text).remarks[..], [Remark::Mended(_) | Remark::Unclosed]),
            "{text}"
        );
    }
    assert_eq!(reading("(;PB[Lee [2d]]PW[Bo [3k]])").record.names, ["Lee [2d]", "Bo [3k]"]);
    let two = reading("(;FF[4];B[hh]\n(;FF[4];B[aa])");
    assert_eq!(two.remarks, [Remark::Unclosed, Remark::FirstOf(2)]);
}

#[test]
fn a_valid_sgf_with_brackets_in_its_text_gets_no_remark() {
    let text = "(;PB[Lee [2d]PW[Bo\\]]C[a [b];B[hh]C[;W[aa\\]];W[ig]) see [1]";
    let reading = reading(text);
    assert_eq!((moves(text), reading.remarks), ("h8 i9".into(), vec![]));
    assert_eq!(reading.record.names, ["Lee [2d", "Bo]"]);
}

#[test]
fn a_move_that_is_left_out_is_named() {
    for text in [
        "(;B[hh]C[no end;W[ig])",
        "(;B[hh](;C[a]);W[ig])",
        "(;B[hh]) W[ig])",
        "(;B[hh] 1) ;C[x];W[ig])",
    ] {
        assert_eq!(moves(text), "h8", "{text}");
        assert_eq!(
            reading(text).remarks.last(),
            Some(&Remark::StrayMove("W[ig])".into())),
            "{text}"
        );
    }
    for text in ["(;B[hh]C[x];Wig])", "(;B[hh];W ig)", "(;B[hh];[ig])"] {
        assert!(error(text).starts_with("line 1: unexpected"), "{text}");
    }
}

#[test]
fn every_opening_rule_of_renju_means_renju() {
    let names = "Soosõrv-8,SOOSYRV 8,Soosorv-N,Sakata,Super Sakata,Tarannikov,Taraguchi-10,Yamaguchi,\
        Jonsson,RIF rule,Renju (Yamaguchi),連珠,山口规则";
    for name in names.split(',') {
        assert_eq!(
            reading(format!("(;RU[{name}])")).record.game.rules().rule(),
            Rule::Renju,
            "{name}"
        );
    }
    assert!(error("(;RU[Connect6])").contains("not supported"));
}

#[test]
fn renju_is_five_in_a_row_on_any_board() {
    let given = Overrides { size: Some((7, 7)), rule: Some(Rule::Renju), ..Overrides::default() };
    assert_eq!(read(b"d4", given).unwrap().record.game.rules(), rules(7, 7, 5, Rule::Renju));
}

#[test]
fn the_league_gives_the_rule_unless_the_moves_or_a_flag_contradict_it() {
    let psq = |moves: &str, league: &str| {
        let game = played(rules(15, 15, 5, Rule::Freestyle), moves);
        write(&Record::new(game), Format::Psq).text + "1," + league
    };
    let rule = |text: String| reading(text).record.game.rules().rule();
    let leagues = ["Renju", "renju15", "Standard", "Freestyle20", "Fastgame", "Finals"];
    let (renju, exact, free) = (Rule::Renju, Rule::Exact, Rule::Freestyle);
    assert_eq!(
        leagues.map(|league| rule(psq("h8", league))),
        [renju, renju, exact, free, free, free]
    );
    assert_eq!(reading(psq("h8", "Renju")).record.names, ["", ""]);

    let past_a_foul = reading(psq("g8 a1 f8 a3 h7 a5 h6 a7 h8 a9", "Renju"));
    assert_eq!(past_a_foul.remarks, [Remark::Inferred(rules(15, 15, 5, free)), Remark::NoWinner]);
    assert_eq!(["Caro", "caro15", "Caro final"].map(|it| rule(psq("h8", it))), [Rule::Caro; 3]);
    let given = Overrides { rule: Some(exact), ..Overrides::default() };
    assert_eq!(
        read(psq("h8", "Caro").as_bytes(), given).unwrap().record.game.rules().rule(),
        exact
    );
}

#[test]
fn a_psq_names_its_players_as_people() {
    let mut record = Record::new(played(rules(15, 15, 5, Rule::Freestyle), "h8"));
    record.names[1] = "1,2,3".to_owned();
    let text = write(&record, Format::Psq).text;
    assert_eq!(text, "Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\nhomo-1\r\nhomo-2 1,2,3\r\n-1\r\n");
    assert_eq!(reading(text).record.names, record.names);
}
