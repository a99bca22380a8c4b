use encoding_rs::{BIG5, Encoding, GBK, WINDOWS_1252};

use super::{moves, reading};

const SAMPLES: [&str; 3] = [
    "(;SZ[15]PB[Ada]\n;B[hh]\n;W[ig]\n)\n",
    "Piskvorky 15x15, 11:11, 0\n8,8,5\n9,7,12\nAda\nBo\n-1\n",
    "h8\ni9\n",
];

fn encoded(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    encoding.encode(text).0.into_owned()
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
            wide("", u16::to_le_bytes),
        ];
        for bytes in saved {
            assert_eq!(moves(&bytes), "h8 i9", "{}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn a_byte_that_looks_like_a_bracket_stays_in_its_name() {
    // In GBK the first two end in the bytes of `\` and `]`; in the western one, `é]` is valid GBK.
    let cases = [
        ("", "乗", GBK),
        ("", "乚", GBK),
        ("CA[UTF-8]", "王乗", GBK),
        ("CA[gb2312]", "乚乗", GBK),
        ("CA[Big5]", "許功", BIG5),
        ("", "José", WINDOWS_1252),
        ("CA[ISO-8859-1]", "Müller", WINDOWS_1252),
    ];
    for (label, name, encoding) in cases {
        let record = reading(encoded(&format!("(;{label}PB[{name}];B[hh])"), encoding)).record;
        assert_eq!((&*record.names[0], record.game.moves().len()), (name, 1));
    }
}

#[test]
fn text_saved_again_as_utf8_keeps_a_stale_label_harmlessly() {
    assert_eq!(reading("(;CA[gb2312]PB[小明])").record.names[0], "小明");
}
