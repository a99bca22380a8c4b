//! Tests of streaming large files, and of gzip.

use std::io::Write;
use std::ops::ControlFlow::Continue;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::club::playok;
use super::{error, moves};
use crate::record::formats::sgf::SIGNATURE;
use crate::record::input::collection::ReadGame;
use crate::record::model::MAX_FILE_BYTES;
use crate::record::{Format, Overrides, ReadError, ReadErrorKind, each_game_in, write};

fn packed(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes.as_ref()).unwrap();
    packer.finish().unwrap()
}

/// Streams a file. Returns X's name or the error for each game, and any error about the whole file.
fn streamed(bytes: impl AsRef<[u8]>) -> (Vec<String>, Option<ReadError>) {
    let (mut file, mut names) = (tempfile::tempfile().unwrap(), Vec::new());
    file.write_all(bytes.as_ref()).unwrap();
    let read = each_game_in(&file, Overrides::default(), &Default::default(), &mut |read| {
        names.push(read().map_or_else(|why| why.to_string(), |it| it.record.names[0].clone()));
        Continue(())
    });
    (names, read.err())
}

#[test]
fn a_large_file_gives_the_same_games_a_part_at_a_time() {
    type Writer<'a> = &'a dyn Fn(usize) -> String;
    const GAMES: usize = 2_400;
    let filler = "五子棋 ".repeat(200);
    let formats: [(&str, Writer, &str); 3] = [
        ("", &|at| format!("(;FF[4]PB[{at}]C[{filler}\r\n(;FF[4\\]];B[hh])"), ""),
        (
            "",
            &|at| playok("*", &format!("1. h8 {{{filler}}} *")).replace("Ada", &at.to_string()),
            "",
        ),
        (
            "<database>",
            &|at| {
                format!(
                    "<player id='{at}' name='{at}'/><game black='{at}'><info>{filler}</info></game>"
                )
            },
            "</database>",
        ),
    ];
    for (top, game, footer) in formats {
        let mut file = tempfile::tempfile().unwrap();
        write!(file, "{top}{}{footer}", String::from_iter((0..GAMES).map(game))).unwrap();
        let mut names = Vec::new();
        let mut visit = |read: ReadGame| {
            let record = read().unwrap().record;
            assert!(!write(&record, Format::Sgf).text.contains('\u{fffd}'));
            names.push(record.names[0].parse::<usize>().unwrap());
            Continue(())
        };
        each_game_in(&file, Overrides::default(), &Default::default(), &mut visit).unwrap();
        assert!(names.into_iter().eq(0..GAMES));
    }
}

#[test]
fn the_encoding_of_a_large_file_is_detected_from_all_of_it() {
    let ascii = format!("(;FF[4]PB[Ada]C[{}];B[hh])\n", "word ".repeat(100_000)).repeat(5);
    for (label, name) in [("", "五子棋爱好者"), ("CA[gb2312]", "曹冬")] {
        let text = format!("{ascii}(;FF[4]{label}PB[{name}];B[hh])");
        let bytes = encoding_rs::GBK.encode(&text).0;
        for bytes in [packed(&bytes), bytes.to_vec(), text.clone().into()] {
            assert_eq!(
                streamed(bytes),
                (["Ada"; 5].into_iter().chain([name]).map(Into::into).collect(), None)
            );
        }
    }
}

#[test]
fn a_game_over_the_size_limit_does_not_affect_the_others() {
    let comment = format!("{}\n", "x".repeat(1023)).repeat(20 << 10);
    let text = format!(
        "(;FF[4]PB[Ada])\n(;FF[4]C[{comment}](;B[aa])(;B[bb]))\n(;FF[4]PB[Bo])(;FF[4];B[zz])"
    );
    let (games, failure) = streamed(text);
    assert_eq!(games[..3], ["Ada", "line 2: it is larger than the limit of 16 MiB", "Bo"]);
    assert!(games[3].starts_with("line 20483, move 1"), "{games:?}");
    assert_eq!((games.len(), failure), (4, None));
}

#[test]
fn a_game_that_this_program_wrote_has_a_higher_size_limit() {
    let text = format!("{SIGNATURE}0.1.1]PB[Ada]C[{}])", "x".repeat(MAX_FILE_BYTES + 1000));
    assert_eq!(streamed(text), (vec!["Ada".to_owned()], None));
}

#[test]
fn gzip_is_unpacked_up_to_the_limit() {
    assert_eq!(moves(packed("h8 i9")), "h8 i9");
    assert_eq!(moves([packed("h8 "), packed("i9")].concat()), "h8 i9");
    let mebibyte = packed(vec![b' '; 1 << 20]);
    let large = [mebibyte.repeat(MAX_FILE_BYTES >> 20), packed("h8")].concat();
    assert_eq!(error(large), "it is larger than the limit of 16 MiB");
}

#[test]
fn gzip_that_is_cut_off_gives_its_whole_games_and_damaged_gzip_none() {
    let text = String::from_iter((0..500).map(|number| format!("(;FF[4]PB[{number}];B[hh])\n")));
    let mut bytes = packed(text);
    let half = &bytes[..bytes.len() / 2];
    assert_eq!(error(half), "the file ends too soon");
    let (names, failure) = streamed(half);
    assert!(
        names.len() > 100 && names.iter().cloned().eq((0..names.len()).map(|it| it.to_string()))
    );
    assert_eq!(failure, Some(ReadErrorKind::CutOff.without_location()));

    let sum = bytes.len() - 8;
    bytes[sum] ^= 1;
    assert_eq!(error(&bytes), "the gzip data is damaged");
    assert_eq!(streamed(bytes), (vec![], Some(ReadErrorKind::BadGzip.without_location())));
}
