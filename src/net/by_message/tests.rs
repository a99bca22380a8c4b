//! Tests of the line's format, and of checking a line against a copy.

use proptest::prelude::*;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::transcript::Transcript;
use super::*;
use crate::engine::opening::{Choice, OpeningAction};
use crate::engine::testing::seeded;
use crate::record::{Ending, list};
use crate::referee::Act;

const GOMOKU: &str = "15 15 5 freestyle off off";
const ID: GameId = GameId(0x2bad_cafe);

fn step(word: &str) -> Step {
    Step::Act(match word {
        "draw" => return Step::OfferWithMove,
        "bare-draw" => Act::OfferDraw,
        "resign" => Act::Resign,
        "pass" => Act::Pass,
        "yes" | "no" => Act::Answer(word == "yes"),
        _ => OpeningAction::parse(word).unwrap().into(),
    })
}

fn transcript(terms: &str, words: &str) -> Transcript {
    let (terms, names) = (terms.parse().unwrap(), ["Ada", "Bo"].map(String::from));
    Transcript { id: ID, terms, names, steps: words.split_whitespace().map(step).collect() }
}

fn token(transcript: &Transcript) -> String {
    frame::wrap(&codec::write(transcript))
}

/// Returns the game after these steps, as the player who is sent it sees it.
fn game(terms: &str, words: &str) -> MessageGame {
    MessageGame::received(&token(&transcript(terms, words))).unwrap()
}

/// Plays random steps until the board has `moves` stones or the game is over. It always takes the
/// choice that makes the opening longest.
fn random_game(terms: &str, names: [&str; 2], moves: usize, seed: u64) -> MessageGame {
    let mut rng = SmallRng::seed_from_u64(seed);
    let mut game = MessageGame::start(ID, terms.parse().unwrap(), names.map(String::from));
    while game.contest().game().moves().len() < moves && game.contest().finish().is_none() {
        let mut points = Vec::from_iter(game.terms().rules.points().map(Act::Place));
        points.shuffle(&mut rng);
        let stay = if rng.random() { Choice::Stay } else { Choice::Swap };
        let choices = [Choice::Offer, Choice::Add, stay].map(Act::Choose);
        game = MessageGame::replay(&game.transcript, game.recipient()).unwrap();
        let mut acts = choices.into_iter().chain([Act::Declare(8)]).chain(points);
        if !acts.any(|act| game.take(Step::Act(act)).is_ok()) {
            break;
        }
    }
    game
}

#[test]
fn a_line_is_under_100_characters_for_10_moves_and_under_200_for_60() {
    let english = ["Alexandria", "Maximilian"];
    for (terms, names) in [
        (GOMOKU, english),
        (GOMOKU, ["Александра", "Константин"]),
        (GOMOKU, ["José María", "Ann-Sophie"]),
        ("26 26 5 freestyle swap2 off", english),
        ("15 15 5 renju soosyrv8 off", english),
        ("15 15 5 renju taraguchi10 off", english),
        ("12 12 8 gravity off off", english),
    ] {
        for (moves, limit) in [(10, 100), (60, 200)] {
            let games = (0..).map(|seed| random_game(terms, names, moves, seed));
            let mut games = games.filter(|it| it.contest().game().moves().len() == moves);
            let line = games.next().unwrap().line();
            assert!(line.len() < limit, "{terms}, {names:?}, {moves} moves: {}", line.len());
        }
    }
}

/// Friends may have different releases, so these lines must never change their meaning.
#[test]
fn the_format_is_fixed() {
    for (terms, words, expected) in [
        (GOMOKU, "h8 draw i9 no a1 bare-draw yes", "k00xdepwnzg0060s4441bw80ec0a6020gdc8m5c"),
        ("7 6 4 gravity off off", "d1 d2 resign", "k00sdepwnzhg4wrg60s4441bsph042360qv"),
        (
            "15 15 5 renju soosyrv8 off",
            "h8 h9 i9 stay g8 2 swap g7 j10 j10 a1 pass",
            "k015depwnzh8860s4441bw8jyc0f1rb0swaha0r008bztw7",
        ),
        ("15 15 5 renju I13 off", "a1", "k00kdepwnzh6g60s4441brrnrv6bc"),
        ("9 11 5 exact swap2 off", "a1 a2 a3 add", "k00tdepwnzgr55cm60s4441bsggn884hpx20"),
    ] {
        assert_eq!(game(terms, words).token(), expected);
    }
}

#[test]
fn a_line_survives_what_chats_and_mail_do_to_it() {
    let sent = random_game(GOMOKU, ["Ada", "Bo"], 60, 1);
    let mut earlier = sent.clone();
    earlier.undo();
    let (line, earlier) = (sent.line(), earlier.line());
    let wrapped = |width: usize, gap: &str| {
        Vec::from_iter(line.as_bytes().chunks(width).map(|it| str::from_utf8(it).unwrap()))
            .join(gap)
    };
    let wide = |it: char| char::from_u32(it as u32 + 0xfee0).unwrap();
    for text in [
        sent.token(),
        line.to_uppercase(),
        format!("ok, take this kick: “{line}”. Thanks, Ada"),
        format!("[12:03] Ada: `{line}`thanks"),
        format!("到你了：{}。", String::from_iter(sent.token().chars().map(wide))),
        format!("> {}\r\n\r\nSent from my phone", wrapped(40, "\r\n> ")),
        wrapped(30, "=\n"),
        wrapped(7, "\u{200b}\u{ad}"),
        wrapped(25, "-\n"),
        format!("{line}\n\nOn Monday Bo wrote:\n> {earlier}"),
        format!("Bo: {earlier}\nAda: {line}"),
    ] {
        assert!(appears_in(&text), "{text}");
        assert_eq!(MessageGame::received(&text).unwrap().transcript, sent.transcript, "{text}");
    }
    let other = token(&Transcript { id: GameId(1), ..transcript(GOMOKU, "h8") });
    let both = MessageGame::received(&format!("{line} {other}"));
    assert_eq!(both.unwrap_err(), LineError::SeveralGames);
    for text in ["k10 j11 h8", &format!("(;C[{line}];B[hh])"), &line.repeat(1000)] {
        assert!(!appears_in(text));
    }
}

#[test]
fn any_changed_lost_or_swapped_character_is_refused() {
    let token = random_game(GOMOKU, ["Ada", "Bo"], 10, 1).token().into_bytes();
    for index in 0..token.len() {
        let (before, after) = (&token[..index], &token[index + 1..]);
        let others = (b'0'..=b'9').chain(b'a'..=b'z').map(|it| [before, &[it], after].concat());
        let mut swapped = token.clone();
        swapped.swap(index, index.saturating_sub(1));
        for damaged in others.chain([swapped, [before, after].concat(), before.to_vec()]) {
            let read = MessageGame::received(str::from_utf8(&damaged).unwrap());
            let is_short = damaged.len() <= frame::OVERHEAD;
            let refusal = if is_short { LineError::TooShort } else { LineError::Damaged };
            assert_eq!(read.err(), (damaged != token).then_some(refusal));
        }
    }
}

#[test]
fn a_right_checksum_does_not_excuse_an_illegal_game() {
    let many_offers = format!("h8{}", " bare-draw no".repeat(501));
    for words in
        ["", "h8 h8", "h8 resign i9", "draw h8", "h8 yes", "h8 swap", "h8 pass", &many_offers]
    {
        let read = MessageGame::received(&token(&transcript(GOMOKU, words)));
        assert_eq!(read.unwrap_err(), LineError::Illegal, "{words}");
    }
    let mut digits = codec::write(&transcript(GOMOKU, "h8"));
    digits[0] ^= 0b11000;
    assert_eq!(MessageGame::received(&frame::wrap(&digits)).unwrap_err(), LineError::Newer);
}

#[test]
fn a_copy_takes_only_the_friends_next_turn() {
    use LineError::{Ahead, Changed, Old, Own};
    let check = |terms, copy: &str, line: &str| {
        let copy = MessageGame::replay(&transcript(terms, copy), STARTER).unwrap();
        copy.continued_by(&game(terms, line)).map(|next| next.step_count())
    };
    for (copy, line, expected) in [
        ("h8", "h8 i9", Ok(2)),
        ("h8", "h8 draw i9", Ok(3)),
        ("h8", "h8 resign", Ok(2)),
        ("h8 resign", "h8 resign", Ok(2)),
        ("h8 i9", "h8 i9", Ok(2)),
        ("h8 i9 draw", "h8 i9", Ok(3)),
        ("h8", "h8", Err(Own)),
        ("h8 i9 j10 k11", "h8", Err(Own)),
        ("h8 i9 resign", "h8 i9 resign", Err(Own)),
        ("h8 i9 j10", "h8 i9", Err(Old)),
        ("h8 i9 j10 k11", "h8 i9", Err(Old)),
        ("h8 i9 resign", "h8 i9", Err(Old)),
        ("h8 i9", "h8 i10", Err(Changed)),
        ("h8 i9 j10", "h8 a1 j10 k11", Err(Changed)),
        ("h8", "h8 i9 a1 j10", Err(Ahead)),
        ("h8", "h8 i9 resign", Err(Ahead)),
        ("h8", "h8 draw i9 yes", Err(Ahead)),
    ] {
        assert_eq!(check(GOMOKU, copy, line), expected, "{copy} and {line}");
    }
    assert_eq!(check("15 15 5 exact swap2 off", "h8 h9 h10", "h8 h9 h10 add a1 a2"), Ok(6));

    let copy = MessageGame::replay(&transcript(GOMOKU, "h8"), STARTER).unwrap();
    assert_eq!(copy.continued_by(&game("15 15 5 renju off off", "h8 i9")).unwrap_err(), Changed);
    let renamed =
        Transcript { names: ["Dolt", "Bob"].map(String::from), ..transcript(GOMOKU, "h8 i9") };
    let next = copy.continued_by(&MessageGame::received(&token(&renamed)).unwrap()).unwrap();
    assert_eq!(next.contest().record().names, ["Ada", "Bob"]);
}

#[test]
fn a_draw_offer_goes_with_a_move_or_alone_and_lapses_when_the_friend_plays_on() {
    for (words, offerer, ending) in [
        ("h8 draw", Some(STARTER.other()), None),
        ("h8 draw i9", Some(STARTER.other()), None),
        ("h8 draw i9 j10", None, None),
        ("h8 draw i9 no", None, None),
        ("h8 draw i9 yes", None, Some(Ending::Draw)),
        ("h8 draw bare-draw", Some(STARTER.other()), None),
        ("h8 bare-draw no", None, None),
        ("h8 bare-draw yes", None, Some(Ending::Draw)),
    ] {
        let game = game(GOMOKU, words);
        let ended = game.contest().finish().and_then(|it| it.ending);
        assert_eq!((game.offerer(), ended), (offerer, ending), "{words}");
    }
    let mut own = game(GOMOKU, "h8 draw");
    assert_eq!(own.take(step("draw")), Err(StepError::AlreadyOffered));
    assert!(own.take(step("yes")).is_err());
    own.take(step("i9")).unwrap();
    assert_eq!(own.take(step("resign")), Err(StepError::FriendsTurn));
    own.undo();
    assert_eq!(list::join(own.contest().game().moves()), "h8");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_game_and_names_read_back(
        terms in prop_oneof![
            "(3 3 3|1 26 3|26 26 6|15 15 5|9 15 5) (freestyle|exact|gravity) off off",
            "15 15 5 renju (swap2|soosyrv8|taraguchi10|D4) off",
        ],
        names in prop::array::uniform2("\\PC{0,60}|[a-zA-Z]{0,9}"),
        moves in 4..40usize,
        seed: u64,
    ) {
        let game = random_game(&terms, names.each_ref().map(String::as_str), moves, seed);
        prop_assert_eq!(MessageGame::received(&game.line()).unwrap().transcript, game.transcript);
    }

    /// The checksum is right, so the reader gets past it.
    #[test]
    fn a_forged_line_is_refused_or_is_a_game_with_harmless_names(
        changes in prop::collection::vec((any::<prop::sample::Index>(), 0..32u8), 1..6),
    ) {
        let honest = transcript("9 9 5 renju swap2 off", "e5 e6 f6 stay a1 draw b2");
        let mut digits = codec::write(&honest);
        for (index, digit) in changes {
            *index.get_mut(&mut digits) = digit;
        }
        if let Ok(game) = MessageGame::received(&frame::wrap(&digits)) {
            prop_assert!(!game.contest().record().names.concat().contains(char::is_control));
            let again = MessageGame::received(&game.line()).unwrap();
            prop_assert_eq!(again.transcript, game.transcript);
        }
    }
}

#[test]
fn each_rule_keeps_its_number_and_an_unknown_one_is_from_a_newer_release() {
    let names = ["freestyle", "exact", "renju", "gravity", "caro", "caro-long", "omok"];
    for (number, name) in (0..).zip(names) {
        let sent = transcript(&format!("15 15 5 {name} off off"), "h1");
        let mut digits = codec::write(&sent);
        // The rule's four bits are the last three of the seventh digit and the first of the eighth.
        assert_eq!((digits[6] & 0b111) << 1 | digits[7] >> 4, number);
        assert_eq!(codec::read(&digits).map(|it| it.terms), Ok(sent.terms));
        digits[6] |= 0b111;
        assert_eq!(codec::read(&digits).err(), Some(LineError::Newer));
    }
}
