//! Two sessions that play each other over loopback, through cuts, restarts and failed saves.

use std::path::Path;

use tempfile::TempDir;

use super::*;
use crate::app::session::GameSession;
use crate::app::{NetworkNotice, Notice};
use crate::net::link::Message;
use crate::net::link::testing::{any_port, connect, eventually, listen, no_wake, reconnect};
use crate::net::link::{Invitation, LinkError, ListenerEvent, Token, Welcome};
use crate::net::shared_game::{Action, ActionError, GUEST, HOST, LogEntry};
use crate::record::{Ending, list};
use crate::referee::player::Player;
use crate::referee::{Act, Refusal, Seat};
use crate::store::Store;

mod clocks;

const SMALL: &str = "3 3 3 freestyle off off";

struct Home(TempDir);

impl Home {
    fn new() -> Home {
        Home(TempDir::new().unwrap())
    }

    /// Creates a home with the files that a release stored, from this folder of `tests/stored`.
    fn stored(sample: &str) -> Home {
        let (home, samples) =
            (Home::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored"));
        for folder in ["games", "meetings"] {
            let copy = home.0.path().join(folder);
            std::fs::create_dir(&copy).unwrap();
            for file in samples.join(sample).join(folder).read_dir().unwrap().flatten() {
                std::fs::copy(file.path(), copy.join(file.file_name())).unwrap();
            }
        }
        home
    }

    fn store(&self) -> Store {
        Store::at(self.0.path())
    }

    fn host(&self, terms: &str) -> NetworkSession {
        let terms = terms.parse().unwrap();
        let plan = HostPlan { terms, listen: any_port(), name: None, is_from_anywhere: false };
        let earlier = self.store().network_game_to_host(|_| true, &mut Vec::new());
        NetworkSession::host(&self.store(), plan, earlier, &no_wake()).unwrap()
    }

    /// Joins with the invitation, and calls `meanwhile` repeatedly to let the host respond.
    fn join_with(
        &self,
        invitation: Invitation,
        mut meanwhile: impl FnMut(),
    ) -> Result<NetworkSession, LinkError> {
        let mut joining = Some(Joining::start(&self.store(), invitation, None, &no_wake()));
        eventually(|| {
            meanwhile();
            match joining.take()?.poll() {
                JoinState::Waiting(still) => joining.replace(still).and(None),
                JoinState::Failed(why) => Some(Err(why)),
                JoinState::Joined(session) => Some(Ok(*session)),
            }
        })
    }

    fn join(&self, host: &mut NetworkSession) -> NetworkSession {
        let mut guest = self.join_with(host.invitations().remove(0), || drop(host.poll())).unwrap();
        settle([host, &mut guest]);
        guest
    }

    /// Applies for a seat that belongs to someone else. The host agrees if `is_let_in`.
    fn apply(
        &self,
        host: &mut NetworkSession,
        is_let_in: bool,
    ) -> Result<NetworkSession, LinkError> {
        let mut was_asked = false;
        let mut guest = self.join_with(host.invitations().remove(0), || {
            host.poll();
            if host.applicant().is_some() {
                was_asked = true;
                host.answer_applicant(is_let_in);
            }
        });
        assert!(was_asked);
        guest.iter_mut().for_each(|guest| settle([host, guest]));
        guest
    }

    /// Runs `play`, and then puts every file back as it was, as if the disk had been full.
    fn saving_nothing(&self, play: impl FnOnce()) {
        let files = || {
            ["games", "meetings"].into_iter().flat_map(|folder| {
                self.0.path().join(folder).read_dir().unwrap().map(|file| file.unwrap().path())
            })
        };
        let before = Vec::from_iter(files().map(|path| (std::fs::read(&path).unwrap(), path)));
        play();
        files().for_each(|path| std::fs::remove_file(path).unwrap());
        before.into_iter().for_each(|(bytes, path)| std::fs::write(path, bytes).unwrap());
    }

    /// Returns how the newest saved game ended.
    fn ending(&self) -> Option<Ending> {
        let newest = self.store().history().unwrap().remove(0);
        self.store().peek(&newest.path).unwrap().unwrap().record.ending
    }

    /// Returns the moves of every saved game, newest first.
    fn games(&self) -> Vec<String> {
        let saved = self.store().history().unwrap().into_iter();
        let saved = saved.map(|entry| self.store().peek(&entry.path).unwrap().unwrap());
        saved.map(|saved| list::join(saved.record.game.moves())).collect()
    }
}

fn entry(text: &str) -> LogEntry {
    text.parse().unwrap()
}

fn act(session: &mut NetworkSession, word: &str) {
    let notices = session.perform(entry(&format!("host {word} 0")).action);
    assert!(notices.is_empty(), "{notices:?}");
}

/// Plays lines such as `host a1, guest b2`, waiting after each until the other copy has it.
fn play(mut both: [&mut NetworkSession; 2], lines: &str) {
    for text in lines.split(", ") {
        let (_, word) = text.split_once(' ').unwrap();
        act(both[entry(&format!("{text} 0")).seat.index()], word);
        settle(both.each_mut().map(|it| &mut **it));
    }
}

fn settle(mut both: [&mut NetworkSession; 2]) {
    eventually(|| {
        both.iter_mut().for_each(|session| drop(session.poll()));
        both.iter().all(|it| it.is_settled() && it.presence == Presence::Here).then_some(())
    });
}

fn next_news(session: &mut NetworkSession, is_it: impl Fn(&NetworkNotice) -> bool) {
    let is_it = |notice: &Notice| matches!(notice, Notice::Friend(_, news) if is_it(news));
    eventually(|| session.poll()?.iter().any(is_it).then_some(()));
}

#[test]
fn a_game_goes_on_in_its_file_after_either_or_both_have_stopped() {
    let (ada, bob) = (Home::new(), Home::new());
    let mut host = ada.host(SMALL);
    let mut guest = bob.join(&mut host);
    act(&mut host, "a1");
    settle([&mut host, &mut guest]);

    drop(host);
    next_news(&mut guest, |news| matches!(news, NetworkNotice::Disconnected));
    act(&mut guest, "b2");
    drop(guest);
    let mut host = ada.host(SMALL);
    let mut guest = bob.join(&mut host);
    act(&mut host, "a2");

    drop(host);
    next_news(&mut guest, |news| matches!(news, NetworkNotice::Disconnected));
    let mut host = ada.host(SMALL);
    settle([&mut host, &mut guest]);
    assert_eq!([ada.games(), bob.games()], [["a1 b2 a2"]; 2]);

    drop(guest);
    let elsewhere = Home::new();
    let mut guest = elsewhere.apply(&mut host, true).unwrap();
    act(&mut guest, "a3");
    settle([&mut host, &mut guest]);
    drop(guest);
    let _first_again = bob.apply(&mut host, true).unwrap();
    assert_eq!(bob.games(), ["a1 b2 a2 a3", "a1 b2 a2"]);
}

#[test]
fn a_meeting_stays_open_until_the_friend_has_the_end_of_the_game() {
    let (ada, bob) = (Home::new(), Home::new());
    let mut host = ada.host(SMALL);
    drop(bob.join(&mut host));
    act(&mut host, "resign");
    host.leave();
    let mut host = ada.host(SMALL);
    let guest = bob.join(&mut host);
    assert!(guest.shared_game().is_finished());
    guest.leave();
    next_news(&mut host, |news| matches!(news, NetworkNotice::Gone));
    assert_eq!(host.invitations(), []);
    drop(host);
    assert!(!ada.host(SMALL).has_met());
}

#[test]
fn an_empty_board_is_offered_again_only_until_nobody_comes() {
    let (ada, bob) = (Home::new(), Home::new());
    let mut host = ada.host(SMALL);
    let mut guest = bob.join(&mut host);
    host.leave();
    next_news(&mut guest, |news| matches!(news, NetworkNotice::Away));
    let again = ada.host(SMALL);
    assert!(again.has_met());
    again.leave();
    assert!(!ada.host(SMALL).has_met());
}

#[test]
fn a_meeting_that_one_copy_is_in_is_not_taken_up_by_another() {
    let home = Home::new();
    let mut host = home.host(SMALL);
    let _guest = home.join(&mut host);
    act(&mut host, "a1");
    assert!(!home.host(SMALL).has_met());
}

#[test]
fn a_guest_who_breaks_the_rules_is_cut_off_and_changes_nothing() {
    let home = Home::new();
    let mut host = home.host(SMALL);
    let mut connect = |messages: Vec<Message>| {
        let (dialer, connection) = reconnect(host.invitations().remove(0), host.files.stored.key);
        let (connection, hello) = (connection.unwrap(), Message::Hello("../Eve\x1b".into()));
        drop(dialer);
        [hello].into_iter().chain(messages).for_each(|message| connection.send(message));
        next_news(&mut host, |news| matches!(news, NetworkNotice::ProtocolViolation));
    };
    for text in ["guest a1 0", "host a1 0", "host resign 0", "guest yes 0", "guest rematch 0"] {
        connect(vec![Message::Act(0, entry(text))]);
    }
    connect(vec![Message::Act(1, entry("guest resign 0"))]);
    connect(vec![Message::Seen(1)]);
    connect(vec![Message::Log(0, vec![entry("host resign 0")])]);
    assert_eq!(host.log.log(), []);
    assert_eq!(host.friend(), &Player::friend("../Eve?"));
}

#[test]
fn a_guest_pays_no_more_time_than_the_host_measured_and_a_repeated_move_counts_once() {
    let home = Home::new();
    let mut host = home.host("3 3 3 freestyle off 5+0");
    let (_dialer, connection) = connect(host.invitations().remove(0));
    let connection = connection.unwrap();
    connection.send(Message::Hello(String::new()));
    next_news(&mut host, |news| matches!(news, NetworkNotice::Connected));
    act(&mut host, "a1");
    let twice = vec![Message::Act(1, entry("guest b2 4000000")); 2];
    twice.into_iter().chain([Message::Say("done".into())]).for_each(|it| connection.send(it));
    next_news(&mut host, |news| matches!(news, NetworkNotice::Chat(_)));
    assert_eq!((home.games(), host.shared_game().is_finished()), (vec!["a1 b2".to_owned()], false));
}

#[test]
fn a_host_who_breaks_the_rules_is_left() {
    let home = Home::new();
    let joined = |history: &str| {
        let (listener, invitation) = listen();
        let (terms, mut connection) = (SMALL.parse().unwrap(), None);
        let joined = home.join_with(invitation, || {
            if let Some(ListenerEvent::Guest(new, _)) = listener.next_event() {
                new.send(Message::Log(0, vec![entry(history)]));
                new.send(Message::Welcome(Welcome {
                    id: Token::random(),
                    terms,
                    name: "Eve".into(),
                }));
                connection = Some(new);
            }
        });
        (joined, connection.unwrap())
    };
    assert!(matches!(joined("host d4 0").0, Err(LinkError::InvalidGame)));
    for (from, forged) in [(1, "guest resign 0"), (1, "host b2 0"), (0, "host a1 0")] {
        let (guest, connection) = joined("host a1 0");
        let mut guest = guest.unwrap();
        connection.send(Message::Log(from, vec![entry(forged)]));
        next_news(&mut guest, |news| matches!(news, NetworkNotice::ProtocolViolation));
        assert_eq!((guest.presence, guest.log.log().len()), (Presence::Gone, 1));
    }
}

#[test]
fn a_stored_pass_before_the_sixth_stone_stands_but_a_new_one_is_refused() {
    let [ada, bob] = ["host", "guest"].map(|seat| Home::stored(&format!("1/early-pass/{seat}")));
    let mut host = ada.host(SMALL);
    let mut guest = bob.join(&mut host);
    let refused = host.perform(Action::Act(Act::Pass));
    let early = ActionError::Refused(Refusal::EarlyPass);
    assert!(matches!(refused[..], [Notice::Friend(_, NetworkNotice::Denied(why))] if why == early));
    act(&mut host, "a1");
    settle([&mut host, &mut guest]);
    assert_eq!([ada.games(), bob.games()], [["h8 h9 i9 g8 j10 pass a1"]; 2]);
}

#[test]
fn a_takeback_after_the_end_that_is_agreed_in_a_cut_leaves_one_result() {
    for asker in Seat::BOTH {
        let (ada, bob) = (Home::new(), Home::new());
        let mut host = ada.host(SMALL);
        let guest = bob.join(&mut host);
        let mut both = vec![host, guest];
        for (seat, word) in [(HOST, "a1"), (asker, "resign"), (asker, "undo")] {
            act(&mut both[seat.index()], word);
            settle(both.get_disjoint_mut([0, 1]).unwrap());
        }
        drop(both.remove(asker.index()));
        let mut answerer = both.remove(0);
        next_news(&mut answerer, |news| matches!(news, NetworkNotice::Disconnected));
        act(&mut answerer, "yes");
        answerer.leave();
        assert!(ada.ending().is_some() && ada.ending() == bob.ending());

        // A host whose game has ended waits for nobody, so then the result stands.
        let mut host = ada.host(SMALL);
        assert_eq!(host.has_met(), asker == GUEST);
        if asker == GUEST {
            assert!(host.shared_game().is_finished());
            let _guest = bob.join(&mut host);
            assert_eq!([ada.ending(), bob.ending()], [None; 2]);
        }
    }
}

#[test]
fn a_code_admits_one_person_even_after_both_programs_have_stopped() {
    let [ada, bob, eve] = [(); 3].map(|()| Home::new());
    let mut host = ada.host(SMALL);
    let guest = bob.join(&mut host);
    act(&mut host, "a1");
    drop(guest);
    assert!(matches!(eve.apply(&mut host, false), Err(LinkError::Refused)));
    drop(host);
    let mut host = ada.host(SMALL);
    assert!(matches!(eve.apply(&mut host, false), Err(LinkError::Refused)));
    assert!(!eve.0.path().join("games").exists());

    // The friend's return cancels the request for their seat.
    let entry = host.invitations().remove(0);
    std::thread::scope(|scope| {
        let waiting = scope.spawn(|| eve.join_with(entry, || ()).err());
        eventually(|| host.poll().and(host.applicant().map(drop)));
        let _guest = bob.join(&mut host);
        assert!(matches!(waiting.join().unwrap(), Some(LinkError::Refused)));
        assert_eq!(host.applicant(), None);
    });
}

#[test]
fn a_meeting_of_the_first_format_goes_on_with_its_code() {
    let home = Home::stored("1/network");
    let mut host = home.host(SMALL);
    let mut guest = home.join(&mut host);
    act(&mut host, "a1");
    settle([&mut host, &mut guest]);
    assert_eq!(home.games(), ["h8 h9 i9 j10 g7 a1"; 2]);
    drop(guest);
    assert!(matches!(Home::new().apply(&mut host, false), Err(LinkError::Refused)));
}

#[test]
fn a_move_that_could_not_be_saved_is_saved_on_leaving() {
    let (ada, bob) = (Home::new(), Home::new());
    let mut host = ada.host(SMALL);
    let _guest = bob.join(&mut host);
    let obstacle = ada.0.path().join("games");
    std::fs::write(&obstacle, "in the way").unwrap();
    assert!(matches!(host.perform(entry("host a1 0").action)[..], [Notice::Store(_)]));
    std::fs::remove_file(obstacle).unwrap();
    assert!(host.leave().is_empty());
    assert_eq!(ada.games(), ["a1"]);
}

#[test]
fn a_host_who_could_not_save_gets_every_game_back_from_the_guest() {
    for guest_restarts in [false, true] {
        let (ada, bob) = (Home::new(), Home::new());
        let mut host = ada.host(SMALL);
        let mut guest = bob.join(&mut host);
        play([&mut host, &mut guest], "host a1");
        ada.saving_nothing(|| {
            let lost = "guest b2, host resign, guest rematch, host yes, guest c3, host b1";
            play([&mut host, &mut guest], lost);
            drop(host);
        });
        next_news(&mut guest, |news| matches!(news, NetworkNotice::Disconnected));
        act(&mut guest, "a2");
        let guest = Some(guest).filter(|_| !guest_restarts);
        let mut host = ada.host(SMALL);
        assert_eq!(host.log.log().len(), 1);
        let mut guest = guest.unwrap_or_else(|| bob.join(&mut host));
        settle([&mut host, &mut guest]);
        assert_eq!([ada.games(), bob.games()], [["c3 b1 a2", "a1 b2"]; 2]);
        assert_eq!(host.shared_game().series().score, [0, 0, 1]);
    }
}

#[test]
fn a_log_without_the_hosts_seal_is_not_taken_back_and_stays_in_the_guests_games() {
    let (ada, bob) = (Home::new(), Home::new());
    let mut host = ada.host(SMALL);
    let mut guest = bob.join(&mut host);
    play([&mut host, &mut guest], "host a1, guest b2");
    drop(host);
    guest.log.accept(entry("host resign 0")).unwrap();
    guest.save();
    let mut host = ada.host(SMALL);
    eventually(|| {
        host.poll();
        guest
            .poll()?
            .iter()
            .any(|it| matches!(it, Notice::Friend(_, NetworkNotice::LogsDiffer)))
            .then_some(())
    });
    settle([&mut host, &mut guest]);
    play([&mut host, &mut guest], "host c3");
    assert_eq!(
        (ada.games(), bob.games()),
        (vec!["a1 b2 c3".into()], vec!["a1 b2 c3".into(), "a1 b2".into()])
    );
}
