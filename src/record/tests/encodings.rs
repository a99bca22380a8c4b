//! Tests of character encodings, byte-order marks and line endings.

use std::io::Write;
use std::ops::ControlFlow::Continue;

use encoding_rs::{
    BIG5, Encoding, GBK, KOI8_R, SHIFT_JIS, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252,
};

use super::{moves, reading};
use crate::engine::Rule;
use crate::record::{Overrides, Reading, Remark, each_game_in, read};

const SAMPLES: [&str; 3] = [
    "(;SZ[15]PB[Ada]\n;B[hh]\n;W[ig]\n)\n",
    "Piskvorky 15x15, 11:11, 0\n8,8,5\n9,7,12\nAda\nBo\n-1\n",
    "h8\ni9\n",
];

fn encoded(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    encoding.encode(text).0.into_owned()
}

fn read_as(bytes: &[u8], encoding: &'static Encoding) -> Reading {
    read(bytes, Overrides { encoding: Some(encoding), ..Overrides::default() }).unwrap()
}

#[test]
fn every_format_reads_as_people_save_it() {
    for sample in SAMPLES {
        let wide = |mark: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("{mark}{sample}").encode_utf16().flat_map(bytes).collect()
        };
        let saved = [
            sample.replace('\n', "\r\n").into(),
            sample.replace('\n', "\r").into(),
            sample.replace('\n', " \n\n").into(),
            sample.to_uppercase().into(),
            sample.to_lowercase().into(),
            sample.trim_end().into(),
            format!("\u{feff}{sample}").into(),
            format!("Club night (round 2; board 1)\n{sample}Sent from my phone (;)\n").into(),
            encoded(&format!("五子棋对局\n{sample}"), GBK),
            wide("\u{feff}", u16::to_le_bytes),
            wide("\u{feff}", u16::to_be_bytes),
        ];
        for bytes in saved {
            assert_eq!(moves(&bytes), "h8 i9", "{}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn a_name_reads_as_written() {
    // In GBK the first name's characters end in the bytes of `\` and `]`. In Windows-1252, the
    // bytes of `é]` are valid GBK.
    let cases = [
        ("CA[gb2312]", "乚乗", GBK),
        ("CA[Big5]", "許功", BIG5),
        ("CA[ISO-8859-1]", "Jääger", WINDOWS_1252),
        ("CA[windows-1251]", "Иван", WINDOWS_1251),
        ("", "José", WINDOWS_1252),
        ("", "Jääger", WINDOWS_1252),
        ("", "なかむら しげる", SHIFT_JIS),
        ("CA[UTF-8]", "五子棋爱好者", GBK),
    ];
    for (label, name, encoding) in cases {
        let reading = reading(encoded(&format!("(;{label}PB[{name}];B[hh])"), encoding));
        assert_eq!((&*reading.record.names[0], reading.record.game.moves().len()), (name, 1));
        let is_guess = matches!(label, "" | "CA[UTF-8]");
        assert_eq!(
            reading.remarks,
            Vec::from_iter(is_guess.then(|| Remark::Guessed(encoding.name())))
        );
    }
}

#[test]
fn a_wrong_label_or_guess_loses_no_move() {
    let names = [
        ("乗", GBK),
        ("乚", GBK),
        ("王乚乗", GBK),
        ("表", SHIFT_JIS),
        ("許功", BIG5),
        ("José", WINDOWS_1252),
    ];
    for label in
        ["", "CA[UTF-8]", "CA[ISO-8859-1]", "CA[gb2312]", "CA[Shift_JIS]", "CA[UTF-16]", "CA[?]"]
    {
        for (name, encoding) in names {
            let text =
                format!("(;{label}PB[{name}]SZ[9]PW[{name}]\n;B[hh]C[{name}];W[ig]C[{name}])");
            assert_eq!(moves(encoded(&text, encoding)), "h2 i3", "{text}");
        }
    }
}

#[test]
fn a_garbled_rule_or_move_is_refused_with_an_encoding_hint() {
    let rule = encoded("(;RU[连珠];B[hh];W[ig])", GBK);
    for (bytes, encoding) in [(&rule[..], GBK), (b"1.\xa0h8\xa0i9", WINDOWS_1252)] {
        assert!(read(bytes, Overrides::default()).unwrap_err().doubts_encoding);
        let game = read_as(bytes, encoding).record.game;
        assert_eq!((game.moves().len(), game.rules().rule() == Rule::Renju), (2, encoding == GBK));
    }
}

#[test]
fn a_declared_encoding_is_used_despite_an_invalid_byte() {
    let bytes = [&encoded("(;CA[gb2312]PB[曹冬]C[", GBK), &b"\xff];B[hh])"[..]].concat();
    let reading = reading(bytes);
    assert_eq!(reading.record.names[0], "曹冬");
    assert_eq!(reading.remarks, [Remark::Undecodable("GBK")]);
}

#[test]
fn joined_games_each_follow_their_own_declaration() {
    let games = [
        ("CA[UTF-8]", "张伟", encoding_rs::UTF_8),
        ("CA[gb2312]", "张伟", GBK),
        ("CA[windows-1251]", "Иван", WINDOWS_1251),
        ("", "なかむら しげる", SHIFT_JIS),
    ];
    let game =
        |(label, name, encoding)| encoded(&format!("(;FF[4]{label}PB[{name}];B[hh])\n"), encoding);
    let (joined, names) = (games.map(game).concat(), games.map(|it| it.1));
    for (number, name) in (1..).zip(names) {
        let given = Overrides { game: Some(number), ..Overrides::default() };
        assert_eq!(read(&joined, given).unwrap().record.names[0], name);
    }

    // A large file is read a part at a time.
    let (mut file, mut found) = (tempfile::tempfile().unwrap(), Vec::new());
    file.write_all(&[&joined[..], &b"\n".repeat(3 << 20), &joined].concat()).unwrap();
    each_game_in(&file, Overrides::default(), &Default::default(), &mut |read| {
        found.push(read().unwrap().record.names[0].clone());
        Continue(())
    })
    .unwrap();
    assert_eq!(found, names.repeat(2));
}

#[test]
fn xml_declares_its_encoding_in_either_quotes() {
    for label in ["\"koi8-r\"", "'koi8-r'", " 'KOI8-R'"] {
        let text = format!(
            "<?xml version='1.0' encoding={label}?>\
            <database><player id='1' name='Юг'/><game black='1'/></database>"
        );
        let reading = reading(encoded(&text, KOI8_R));
        assert_eq!((&*reading.record.names[0], reading.remarks), ("Юг", vec![]));
    }
}

#[test]
fn the_guess_uses_non_ascii_text_from_all_over_the_file() {
    let filler = "plain words ".repeat(20_000);
    let text = format!("(;PB[王]C[{filler}];B[hh]C[这个变化黑棋必胜，白棋没有办法防守])");
    assert_eq!(reading(encoded(&text, GBK)).record.names[0], "王");
}

#[test]
fn utf16_without_a_byte_order_mark_has_to_be_named() {
    let orders = [(u16::to_le_bytes as fn(u16) -> [u8; 2], UTF_16LE), (u16::to_be_bytes, UTF_16BE)];
    for text in SAMPLES.into_iter().chain(["(;PB[崩安元];B[hh]C[山];W[ig])"]) {
        for (order, encoding) in orders {
            let bytes = Vec::from_iter(text.encode_utf16().flat_map(order));
            assert!(read(&bytes, Overrides::default()).unwrap_err().doubts_encoding, "{text}");
            assert_eq!(read_as(&bytes, encoding), reading(text));
        }
    }
}

#[test]
fn for_a_reader_of_chinese_a_short_name_is_guessed_to_be_chinese() {
    let given = Overrides { country: Some("cn"), ..Overrides::default() };
    let record = read(&encoded("(;RU[连珠]PB[曹冬]PW[梅凡])", GBK), given).unwrap().record;
    assert_eq!(
        (record.names, record.game.rules().rule().name()),
        (["曹冬".into(), "梅凡".into()], "renju")
    );
}

#[test]
fn a_given_encoding_outranks_the_label_and_valid_utf8() {
    let name = |bytes: &[u8], encoding| {
        let reading = read_as(bytes, encoding);
        (reading.record.names[0].clone(), reading.remarks)
    };
    assert_eq!(
        name(&encoded("(;CA[ISO-8859-1]PB[表])", SHIFT_JIS), SHIFT_JIS),
        ("表".into(), vec![])
    );
    assert_eq!(name(&encoded("(;PB[毛])", GBK), GBK), ("毛".into(), vec![]));
}

#[test]
fn text_saved_again_as_utf8_keeps_a_stale_label_harmlessly() {
    assert_eq!(reading("(;CA[gb2312]PB[小明])").record.names[0], "小明");
}
