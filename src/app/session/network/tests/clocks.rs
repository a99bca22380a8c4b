//! The clocks of network games. The tests pass time by setting the timer back, so none of them
//! sleeps.

use std::time::Duration;

use super::*;

const MINUTE: Duration = Duration::from_secs(60);
/// Terms with twelve minutes each and 2.4 minutes of allowance for being disconnected. Those are
/// long enough for the test's own running time to vanish in rounding.
const TIMED: &str = "3 3 3 freestyle off 12+0";

/// Returns the home folders and the sessions of a host and a guest, with `seat` to move.
fn game(seat: Seat) -> ([Home; 2], [NetworkSession; 2]) {
    let homes = [Home::new(), Home::new()];
    let mut host = homes[0].host(TIMED);
    let guest = homes[1].join(&mut host);
    let mut both = [host, guest];
    play(both.each_mut(), if seat == HOST { "host a1, guest b2" } else { "host a1" });
    (homes, both)
}

fn suspend(session: &mut NetworkSession, time: Duration) {
    session.timer.last_lap.1 -= time;
    session.update_timer();
}

fn run(session: &mut NetworkSession, minutes: u32) {
    (0..minutes * 60).for_each(|_| suspend(session, Duration::from_secs(1)));
}

/// Backdates the saved turn, as if the program in this home had been closed for `minutes`.
fn keep_closed(home: &Home, minutes: u64) {
    let (mut stored, file) = home.store().claim_network_game(|_| true, &mut Vec::new()).unwrap();
    stored.turn.iter_mut().for_each(|turn| turn.at -= minutes * 60_000);
    home.store().save_network_game(&mut Some(file), &stored).unwrap();
}

/// Drops the connection. The guest cannot reconnect before the host's next poll.
fn cut(both: &mut [NetworkSession; 2]) {
    for session in both {
        session.disconnect();
    }
}

/// Returns the minutes that the seat has used of its clock and of its allowance, and checks that
/// both logs agree.
fn paid(both: &mut [NetworkSession; 2], seat: Seat) -> [f32; 2] {
    settle(both.each_mut());
    assert_eq!(both[0].log.log(), both[1].log.log());
    let shared = both[0].shared_game();
    let clock = MINUTE * 12 - shared.contest().clock(seat).unwrap().left;
    let allowance = MINUTE * 12 / 5 - shared.allowance(seat).left;
    [clock, allowance].map(|time| (time.div_duration_f32(MINUTE) * 5.0).round() / 5.0)
}

fn loser_on_time(both: &mut [NetworkSession; 2]) -> Seat {
    eventually(|| {
        both.iter_mut().for_each(|session| drop(session.poll()));
        both.iter().all(|session| session.shared_game().is_finished()).then_some(())
    });
    let endings = both.each_ref().map(|it| it.contest().finish().unwrap().ending);
    let [Some(Ending::Time(winner)), _] = endings else { panic!("{endings:?}") };
    assert_eq!(endings[0], endings[1]);
    both[0].contest().seat(winner.opponent())
}

#[test]
fn a_player_who_has_the_position_pays_through_a_cut_a_suspension_and_their_own_question() {
    for seat in Seat::BOTH {
        for trick in ["cut", "suspend", "draw", "adjourn"] {
            let (_homes, mut both) = game(seat);
            match trick {
                "cut" | "suspend" => cut(&mut both),
                word => act(&mut both[seat.index()], word),
            }
            match trick {
                "suspend" => suspend(&mut both[seat.index()], MINUTE * 5),
                _ => run(&mut both[seat.index()], 5),
            }
            run(&mut both[seat.other().index()], 5);
            assert!(both[seat.index()].may_move());
            act(&mut both[seat.index()], "c3");
            assert_eq!(paid(&mut both, seat), [5.0, 0.0], "{seat:?} {trick}");
            assert_eq!(paid(&mut both, seat.other()), [0.0, 0.0], "{seat:?} {trick}");
        }
    }
}

#[test]
fn a_flag_falls_on_both_boards_whether_or_not_the_link_is_up() {
    for (seat, is_cut) in [(HOST, false), (HOST, true), (GUEST, false), (GUEST, true)] {
        let (_homes, mut both) = game(seat);
        if is_cut {
            cut(&mut both);
        }
        both.iter_mut().for_each(|session| run(session, 13));
        assert_eq!(loser_on_time(&mut both), seat);
    }
}

#[test]
fn time_on_the_way_draws_on_the_guests_allowance_and_then_on_their_clock() {
    for (minutes, expected) in [(2, [0.0, 2.0]), (4, [1.6, 2.4])] {
        for is_position_late in [true, false] {
            let (_homes, mut both) = game(if is_position_late { HOST } else { GUEST });
            cut(&mut both);
            act(&mut both[usize::from(!is_position_late)], "c3");
            both.iter_mut().for_each(|session| run(session, minutes));
            assert_eq!(paid(&mut both, GUEST), expected);
            assert_eq!(paid(&mut both, HOST), [0.0, 0.0]);
        }
    }
}

#[test]
fn a_guest_who_leaves_keeps_their_thought_and_draws_on_their_allowance() {
    for is_killed in [false, true] {
        let (homes, mut both) = game(GUEST);
        both.iter_mut().for_each(|session| run(session, 1));
        let [mut host, mut guest] = both;
        guest.poll();
        if is_killed {
            drop(guest)
        } else {
            drop(guest.leave())
        }
        next_news(&mut host, |news| {
            matches!(news, NetworkNotice::Disconnected | NetworkNotice::Away)
        });
        run(&mut host, 4);
        keep_closed(&homes[1], 4);
        let guest = homes[1].join(&mut host);
        let mut both = [host, guest];
        act(&mut both[1], "c3");
        assert_eq!(paid(&mut both, GUEST), [2.6, 2.4]);
    }
}

#[test]
fn a_guest_who_stays_away_loses_once_clock_and_allowance_are_spent() {
    let (homes, [mut host, guest]) = game(GUEST);
    guest.leave();
    next_news(&mut host, |news| matches!(news, NetworkNotice::Away));
    run(&mut host, 14);
    assert!(host.poll().is_none());
    run(&mut host, 1);
    assert!(host.poll().is_some());
    let guest = homes[1].join(&mut host);
    assert_eq!(loser_on_time(&mut [host, guest]), GUEST);
}

#[test]
fn a_host_who_closes_the_program_pays_for_the_time_that_the_game_waits() {
    // On the guest's turn, the guest's clock stops only once they have moved.
    for (seat, hosts, guests) in [(HOST, [2.6, 2.4], [0.0, 0.0]), (GUEST, [1.6, 2.4], [1.0, 0.0])] {
        let (homes, [host, mut guest]) = game(seat);
        drop(host);
        next_news(&mut guest, |news| matches!(news, NetworkNotice::Disconnected));
        run(&mut guest, 1);
        if seat == GUEST {
            act(&mut guest, "c3");
        }
        run(&mut guest, 4);
        keep_closed(&homes[0], 5);
        let mut both = [homes[0].host(TIMED), guest];
        assert_eq!(both[0].is_in_lobby(), seat == GUEST);
        if seat == HOST {
            act(&mut both[0], "c3");
        }
        assert_eq!([HOST, GUEST].map(|seat| paid(&mut both, seat)), [hosts, guests]);
    }
}

#[test]
fn a_suspended_host_pays_for_a_move_that_waits_and_makes_no_flag_fall() {
    let (_homes, mut both) = game(GUEST);
    act(&mut both[1], "c3");
    suspend(&mut both[0], MINUTE * 60);
    assert_eq!(loser_on_time(&mut both), HOST);
    assert_eq!(paid(&mut both, GUEST), [0.0, 0.0]);
}

#[test]
fn with_both_programs_closed_the_player_on_move_pays() {
    for seat in Seat::BOTH {
        let (homes, both) = game(seat);
        drop(both);
        homes.iter().for_each(|home| keep_closed(home, 100 * 24 * 60));
        let mut host = homes[0].host(TIMED);
        let guest = homes[1].join(&mut host);
        assert_eq!(loser_on_time(&mut [host, guest]), seat);
    }
}

#[test]
fn an_adjourned_game_costs_nothing_and_goes_on_when_both_have_come_back() {
    for seat in Seat::BOTH {
        let (homes, mut both) = game(seat);
        act(&mut both[seat.index()], "adjourn");
        settle(both.each_mut());
        both.iter_mut().for_each(|session| run(session, 1));
        act(&mut both[seat.other().index()], "yes");
        settle(both.each_mut());
        both.iter_mut().for_each(|session| run(session, 20));
        drop(both.map(NetworkSession::leave));
        homes.iter().for_each(|home| keep_closed(home, 24 * 60));
        let mut host = homes[0].host(TIMED);
        let guest = homes[1].join(&mut host);
        let mut both = [host, guest];
        assert_eq!(both.each_ref().map(NetworkSession::running_clock), [Some(seat); 2]);
        act(&mut both[seat.index()], "c3");
        assert_eq!(paid(&mut both, seat), [1.0, 0.0]);
    }
}

#[test]
fn a_host_who_could_not_save_does_not_lose_by_the_turn_in_its_old_file() {
    let (homes, mut both) = game(HOST);
    homes[0].saving_nothing(|| play(both.each_mut(), "host c3, guest a2"));
    let [host, mut guest] = both;
    drop(host);
    next_news(&mut guest, |news| matches!(news, NetworkNotice::Disconnected));
    keep_closed(&homes[0], 20);
    let mut both = [homes[0].host(TIMED), guest];
    assert_eq!(paid(&mut both, HOST), [0.0, 0.0]);
    assert_eq!((homes[0].games(), homes[0].ending()), (vec!["a1 b2 c3 a2".into()], None));
}

#[test]
fn lag_is_excused_once_a_turn_however_often_the_guest_reports() {
    let (_homes, mut both) = game(GUEST);
    for _ in 0..60 {
        suspend(&mut both[0], Duration::from_secs(1));
        let report = Message::Clock { thought: Duration::ZERO, closed: Duration::ZERO };
        both[0].handle_guest_message(report).unwrap();
    }
    assert_eq!(paid(&mut both, GUEST), [0.0, 1.0]);
}
