//! Tests of invitations, access control, the handshake and the wire format.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};

use proptest::prelude::*;

use super::access::{AccessControl, Admission, GUESS_DELAY};
use super::code::Secret;
use super::connection::Throttle;
use super::testing::{connect, eventually, listen, no_wake, reconnect};
use super::*;
use crate::engine::testing::seeded;
use crate::net::shared_game::{LogEntry, LogError};

fn code(text: &str) -> Code {
    text.parse().unwrap()
}

#[test]
fn an_invitation_is_read_as_people_send_it() {
    let clean = "inarow join 192.168.1.20:15155 082-773-519";
    for text in [
        clean,
        "  $ INAROW  join\t192.168.1.20:15155 082-773-519\r\n",
        "Hi! Run `inarow join 192.168.1.20:15155 082-773-519`, see you at 8",
        "inarow join 192.168.1.20:15155\n082-773-519.",
        "join 192.168.1.20 082773519",
        "192.168.1.20 082 773 519",
        "１９２。１６８。１。２０：１５１５５\u{3000}０８２－７７３–５１９",
    ] {
        assert_eq!(text.parse::<Invitation>().unwrap().to_string(), clean, "{text}");
    }
    for line in ["fd00::2", "\"[::1]:80\"", "\"[fe80::1%2]:80\"", "ada-pc.local:9"] {
        let line = format!("inarow join {line} 000-000-001");
        assert_eq!(line.parse::<Invitation>().unwrap().to_string(), line);
    }
    for text in ["10.0.0.1", "10.0.0.1 082-773-51", "10.0.0.1 082-773-5190", "10.0.0.1 O82-773-519"]
    {
        assert!(matches!(text.parse::<Invitation>(), Err(LinkError::NotACode(_))), "{text}");
    }
    for text in ["", "082-773-519", "10.0.1 082773519", "pc:70000 082773519", "a;rm 082773519"] {
        assert!(matches!(text.parse::<Invitation>(), Err(LinkError::NotAnAddress(_))), "{text}");
    }
    assert!(
        Invitation::appears_in(clean) && !Invitation::appears_in(&format!("(;C[{clean}];B[hh])"))
    );
}

#[test]
fn the_likeliest_address_comes_first() {
    let ranked = |own: &[(&str, bool, &str)]| {
        let own = own.iter().map(|&(name, is_up, ip)| (name, is_up, ip.parse().unwrap()));
        crate::record::list::join(address::ranked(own.collect()))
    };
    let own = [
        ("lo", true, "127.0.0.1"),
        ("docker0", true, "172.17.0.1"),
        ("eth0", false, "10.0.0.9"),
        ("wlan0", true, "2001:db8::7"),
        ("tailscale0", true, "100.64.0.3"),
        ("wlan0", true, "192.168.1.20"),
    ];
    assert_eq!(ranked(&own), "192.168.1.20 100.64.0.3 2001:db8::7 10.0.0.9 172.17.0.1");
    assert_eq!(ranked(&own[..1]), "127.0.0.1");
}

#[test]
fn wrong_guesses_are_slowed_and_then_end_the_code_but_not_the_key() {
    let (mut access, mut now) =
        (AccessControl::new(Code::random(), Token::random(), false), Instant::now());
    let [code, key] = [false, true].map(|is_key| access.secret(is_key));
    for _ in 1..MAX_GUESSES {
        assert_eq!(access.judge(code, false, now), Admission::Wrong);
        assert_eq!([true, false].map(|it| access.judge(code, it, now)), [Admission::NotYet; 2]);
        assert_eq!(
            [true, false].map(|it| access.judge(key, it, now)),
            [Admission::Right, Admission::Wrong]
        );
        now += GUESS_DELAY;
    }
    let Admission::NewCode(new) = access.judge(code, false, now) else { panic!("the code stays") };
    now += GUESS_DELAY;
    let verdicts = [code, Secret::Code(new), key].map(|secret| access.judge(secret, true, now));
    assert_eq!(verdicts, [Admission::Wrong, Admission::Right, Admission::Right]);
}

#[test]
fn a_code_that_has_admitted_someone_gets_no_key_that_works_until_the_host_agrees() {
    let (listener, invitation) = listen();
    let (dialer, first) = connect(invitation.clone());
    let ListenerEvent::Guest(host, old_key) = eventually(|| listener.next_event()) else {
        panic!()
    };
    drop(dialer);
    first.unwrap().leave();
    eventually(|| host.receive()?.err());

    let (mut key, mut applicant) = (None, None);
    for _ in 0..2 {
        let dialer = Dialer::start(invitation.clone(), key, no_wake());
        let (connection, new_key) = eventually(|| dialer.answer()).unwrap();
        let ListenerEvent::Applicant(new) = eventually(|| listener.next_event()) else {
            panic!("seated")
        };
        (key, applicant) = (Some(new_key), Some((new, connection)));
    }
    let (applicant, _connection) = applicant.unwrap();
    assert!(listener.seat(applicant).is_ok());
    assert!(matches!(listener.next_event(), Some(ListenerEvent::Guest(_, it)) if Some(it) == key));
    let stale = Invitation { code: code("000000000"), ..invitation };
    assert!(matches!(reconnect(stale.clone(), Some(old_key)).1, Err(LinkError::WrongCode)));
    assert!(reconnect(stale, key).1.is_ok());
}

#[test]
fn a_flood_is_read_at_a_hundred_messages_a_second() {
    let (mut throttle, mut pause) = (Throttle::default(), Duration::ZERO);
    let pauses = Vec::from_iter((0..1300).map(|_| {
        pause = throttle.pause(pause);
        pause
    }));
    assert_eq!(pauses[..1000].iter().sum::<Duration>(), Duration::ZERO);
    assert_eq!(pauses[1000..].iter().sum::<Duration>(), Duration::from_secs(3));
}

#[test]
fn silent_and_malformed_clients_neither_block_a_guest_nor_count_as_guesses() {
    let (listener, invitation) = listen();
    let greeting = [&b"inarow\x03\x00\x22\x00A"[..], &[0; 32]].concat();
    let noise: [&[u8]; 6] = [
        b"",
        b"inar",
        b"GET / HTTP/1.1\r\n\r\n",
        b"inarow\x03\xff\xff",
        &greeting,
        &[&greeting[..], b"\x00\x03abc"].concat(),
    ];
    let _clients = Vec::from_iter(noise.iter().cycle().take(150).map(|bytes| {
        let mut stream = TcpStream::connect(listener.bound()).unwrap();
        stream.write_all(bytes).unwrap();
        stream
    }));
    let (_dialer, guest) = connect(invitation);
    let ListenerEvent::Guest(host, _) = eventually(|| listener.next_event()) else {
        panic!("no guest")
    };
    guest.unwrap().send(Message::Say("hello".into()));
    assert_eq!(eventually(|| host.receive()), Ok(Message::Say("hello".into())));
}

#[test]
fn each_failure_to_connect_has_its_own_error() {
    let (listener, invitation) = listen();
    let wrong = Invitation { code: code("000000000"), ..invitation.clone() };
    assert!(matches!(connect(wrong).1, Err(LinkError::WrongCode)));
    let _first = connect(invitation.clone());
    assert!(matches!(connect(invitation.clone()).1, Err(LinkError::Full)));
    let again =
        Listener::open(Some(listener.bound()), invitation.code, Token::random(), false, no_wake());
    assert!(matches!(again, Err(LinkError::PortInUse(_))));

    let other = TcpListener::bind("127.0.0.1:0").unwrap();
    let there = Invitation { address: other.local_addr().unwrap().into(), ..invitation };
    let answered = |answer: &[u8]| {
        let dialer = Dialer::start(there.clone(), None, no_wake());
        let (mut stream, _) = other.accept().unwrap();
        stream.write_all(answer).unwrap();
        eventually(|| dialer.answer()).err()
    };
    assert!(matches!(answered(b"inarow\x07"), Some(LinkError::OtherVersion(7))));
    assert!(matches!(answered(b"SSH-2.0-OpenSSH\r\n"), Some(LinkError::NotInarow(_))));
    assert!(matches!(answered(b"inarow\x03\x00\x01x"), Some(LinkError::Interrupted(_))));
}

#[test]
fn a_client_of_another_version_is_sent_ours_and_a_closed_port_has_no_host() {
    let (listener, invitation) = listen();
    let (mut stream, mut answer) = (TcpStream::connect(listener.bound()).unwrap(), [0; 7]);
    stream.write_all(b"inarow\x02 and whatever that version says").unwrap();
    stream.read_exact(&mut answer).unwrap();
    drop(stream);
    assert_eq!(&answer, b"inarow\x03");
    assert!(matches!(eventually(|| listener.next_event()), ListenerEvent::OtherVersion(2)));
    drop(listener);
    assert!(matches!(connect(invitation).1, Err(LinkError::NoHost(_))));
}

#[test]
fn the_messages_of_version_2_read_as_they_are_documented() {
    for text in [
        "log 0 host h8 1250,guest swap 0,host 8 4,guest rematch 0",
        "welcome 000102030405060708090a0b0c0d0e0f 15 15 5 renju swap2 5+3,Ada, 2d",
        "hello 李",
        "act 3 guest undo 12",
        "seen 4",
        "say good game",
        "seal 000102030405060708090a0b0c0d0e0f",
        "taken",
        "clock 1250 30000",
        "log 7 guest away 900,host adjourn 12,guest yes 0,host resume 0",
        "bye",
    ] {
        let padded = format!("{text}   ");
        assert_eq!(Message::decode(padded.as_bytes()).unwrap().unwrap().to_string(), text);
    }
    assert_eq!([&b""[..], b"wave 3"].map(Message::decode), [Ok(None), Ok(None)]);
    assert_eq!(Message::decode(b"say \x1b[2J\nhi"), Ok(Some(Message::Say("?[2J hi".into()))));
    let long = format!("hello {}", "x".repeat(MAX_NAME_CHARS + 1));
    for text in
        ["log 0", "act 1 guest redo 0", "act 1 guest h8 -1", "seen x", "welcome 1 3,a", &long]
    {
        assert_eq!(Message::decode(text.as_bytes()), Err(LogError), "{text}");
    }
}

#[test]
fn the_longest_messages_fit_a_frame_and_any_move_fits_one_block() {
    let line: LogEntry = "guest rematch 4294967295".parse().unwrap();
    let terms = "25 25 5 freestyle taraguchi10 1439.99997+3599.999".parse().unwrap();
    let name = "𠀀".repeat(MAX_NAME_CHARS);
    let others = [
        Message::Welcome(Welcome { id: Token::random(), terms, name }),
        Message::Say("𠀀".repeat(MAX_CHAT_CHARS)),
    ];
    let proposal = LogEntry { action: crate::net::shared_game::Action::Game(terms), ..line };
    let log = [vec![line; 19_500], vec![proposal; 500]].concat();
    for message in Message::logs(&log, 19_000).chain(others) {
        assert!(message.to_string().len() <= frame::MAX_TEXT_BYTES, "{message}");
    }
    assert!(Message::Log(99_999, vec![line]).to_string().len() <= 64);
}

/// Generates nearly valid messages with a few corrupt bytes, so that the decoder gets past its
/// first checks.
fn any_message() -> impl Strategy<Value = Vec<u8>> {
    let line = "(host|guest) ([a-z][0-9]{1,2}|[0-9]{1,21}|swap|undo|wait|rematch) [0-9]{1,11}";
    let terms =
        "([0-9]{1,2} ){3}(renju|exact|gravity) (off|swap2|D4) (off|[0-9.]{1,5}\\+[0-9]{1,5})";
    let valid = format!(
        "log [0-9] {line}(,{line})*|act [0-9] {line}|welcome [0-9a-f]{{32}} {terms},.*|(say|hello|seen|bye) (?s:.)*"
    );
    let flaws = prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 0..3);
    let flawed =
        (proptest::string::string_regex(&valid).unwrap(), flaws).prop_map(|(text, flaws)| {
            let (length, mut bytes) = (text.len(), text.into_bytes());
            flaws.into_iter().for_each(|(at, byte)| bytes[at.index(length)] = byte);
            bytes
        });
    prop_oneof![9 => flawed, 1 => any::<Vec<u8>>()]
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn whatever_decodes_is_plain_text_and_reads_back(bytes in any_message()) {
        if let Ok(Some(message)) = Message::decode(&bytes) {
            let text = message.to_string();
            prop_assert_eq!(&crate::record::printable(&text), &text);
            prop_assert_eq!(Message::decode(text.as_bytes()), Ok(Some(message)));
        }
    }

    #[test]
    fn a_frame_is_read_whole_and_within_the_limit(length in 0..1100u16, bytes in 0..1100usize) {
        let stream = [&length.to_be_bytes()[..], &vec![7; bytes]].concat();
        let fits = usize::from(length) <= bytes.min(frame::MAX_BYTES);
        prop_assert_eq!(frame::read(&stream[..]).ok(), fits.then(|| vec![7; length.into()]));
    }

    #[test]
    fn any_invitation_that_is_read_reads_back(text in "(inarow join )?[a-c0-9.:\\[\\]%\"\\-]{1,12} [0-9\\-]{9,10}|.*") {
        if let Ok(invitation) = text.parse::<Invitation>() {
            prop_assert_eq!(invitation.to_string().parse().ok(), Some(invitation));
        }
    }
}
