//! Tests of the referee's clocks, draw offers, undo, records and series.

use std::time::Duration;

use proptest::prelude::*;
use rand::{SeedableRng, rngs::SmallRng};

use super::Seat::{First, Second};
use super::*;
use crate::ai::Level;
use crate::engine::testing::{played, point, points, random_game, rules, seeded, set_up};
use crate::engine::{IllegalMove, Point, Rule, Rules};
use crate::record::{self, Format, Overrides};

const EASY: Player = Player::of(Level::Easy);
const NO_TIME: Duration = Duration::ZERO;

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

/// Returns tic-tac-toe between a person and a level, after `moves` that take a second each.
fn contest(moves: &str, clock: Option<&str>) -> Contest {
    let control = clock.map(|text| text.parse().unwrap());
    let mut contest = Contest::new(&Game::new(Rules::default()), [Player::HUMAN, EASY], control);
    for point in points(moves) {
        contest.apply(contest.on_move().unwrap(), Act::Place(point), seconds(1)).unwrap();
    }
    contest
}

/// Returns each seat's remaining time in whole seconds.
pub(super) fn times(contest: &Contest) -> [u64; 2] {
    Seat::BOTH.map(|seat| contest.clock(seat).unwrap().left.as_secs())
}

pub(super) fn sgf(contest: &Contest) -> String {
    record::write(&contest.record(), Format::Sgf).text
}

/// Writes the contest as SGF, and resumes a contest from that text.
pub(super) fn through_a_file(contest: &Contest) -> Contest {
    let reading = record::read(sgf(contest).as_bytes(), Overrides::default()).unwrap();
    Contest::resumed(&reading.record, contest.players())
}

fn ending(contest: &Contest) -> Option<Ending> {
    contest.finish()?.ending
}

#[test]
fn a_move_costs_its_time_and_earns_the_increment() {
    let mut contest = contest("b2", Some("1+5"));
    contest.apply(Second, Act::Place(point("a1")), seconds(30)).unwrap();
    contest.apply(First, Act::Wait, seconds(4)).unwrap();
    assert_eq!(times(&contest), [60, 35]);
    let text = sgf(&contest);
    assert!(text.ends_with("TM[60]OT[5 fischer]\n;B[bb]BL[64];W[ac]BL[60]WL[35])\n"), "{text}");
    assert_eq!(times(&through_a_file(&contest)), [60, 35]);
}

#[test]
fn a_fallen_flag_comes_before_a_winning_move_and_undo_gives_the_turn_its_time_back() {
    let mut contest = contest("a1 b1 a2 b2", Some("1+0"));
    contest.apply(First, Act::Place(point("a3")), seconds(58)).unwrap();
    assert_eq!((ending(&contest), times(&contest)), (Some(Ending::Time(Side::O)), [0, 58]));
    let mut contest = through_a_file(&contest);
    contest.apply(First, Act::TakeBack, NO_TIME).unwrap();
    assert_eq!((contest.finish(), contest.tree().depth(), times(&contest)), (None, 4, [58, 58]));
    contest.apply(First, Act::TakeBack, NO_TIME).unwrap();
    assert_eq!((contest.tree().depth(), times(&contest)), (2, [59, 59]));
    assert!(through_a_file(&contest).caveats.is_assisted);
}

#[test]
fn an_offer_awaits_the_others_answer() {
    let mut contest = contest("b2 a1", None);
    let mut apply = |seat, act| contest.apply(seat, act, NO_TIME);
    assert_eq!(apply(Second, Act::Answer(true)), Err(Refusal::NoOffer));
    assert_eq!(apply(Second, Act::OfferDraw), Err(Refusal::NotYourTurn(Side::X)));
    assert_eq!(apply(First, Act::OfferDraw), Ok(()));
    assert_eq!(apply(First, Act::Place(point("c3"))), Err(Refusal::AnswerFirst(Side::O)));
    assert_eq!(apply(First, Act::Answer(true)), Err(Refusal::NotYourTurn(Side::O)));
    assert_eq!(apply(Second, Act::Answer(false)), Ok(()));
    assert_eq!((apply(First, Act::OfferDraw), apply(Second, Act::Answer(true))), (Ok(()), Ok(())));
    assert_eq!(apply(First, Act::Resign), Err(IllegalMove::GameOver.into()));
    assert_eq!(contest.finish(), Some(Finish { winner: None, ending: Some(Ending::Draw) }));
}

#[test]
fn a_dead_position_is_drawn_on_request() {
    let mut contest = contest("b2 a1 c3 a3 a2 c2 b1 b3", None);
    assert!(contest.is_dead());
    contest.apply(First, Act::OfferDraw, NO_TIME).unwrap();
    assert_eq!(ending(&contest), Some(Ending::Draw));
}

#[test]
fn a_line_that_could_only_be_too_long_is_not_open() {
    let game = |rule| set_up(rules(5, 1, 3, rule), "a1 b1 d1", "e1", Side::X);
    assert_eq!(
        [Rule::Freestyle, Rule::Exact].map(|rule| open_lines::is_dead(&game(rule))),
        [false, true]
    );
}

#[test]
fn a_game_is_partial_unless_the_same_players_made_every_move() {
    let is_partial = |contest: &Contest| through_a_file(contest).caveats.is_partial;
    let master = [Player::HUMAN, Player::MASTER];
    let (mut fresh, mut begun) = (contest("", None), contest("b2 a1", None));
    fresh.set_players(master.clone());
    begun.set_players([Player::named("Ada"), EASY]);
    assert!(!is_partial(&fresh) && !is_partial(&begun));
    begun.set_players(master.clone());
    begun.set_players([Player::HUMAN, EASY]);
    assert!(is_partial(&begun));

    let mut given = Contest::new(&played(Rules::default(), "b2 a1"), master, None);
    given.apply(First, Act::TakeBack, NO_TIME).unwrap();
    assert!(is_partial(&given));
    given.apply(First, Act::Place(point("b2")), NO_TIME).unwrap();
    assert!(!is_partial(&given));
}

#[test]
fn the_score_follows_the_participant_and_not_the_colour() {
    let mut series = Series::new(Rules::default(), [Player::HUMAN, EASY]);
    for players in [[Player::HUMAN, EASY], [EASY, Player::HUMAN]] {
        let mut contest = Contest::new(&Game::new(Rules::default()), players.clone(), None);
        series.start_game(&mut contest);
        assert_eq!((contest.players(), contest.person()), (players, Some(First)));
        contest.apply(Second, Act::Resign, NO_TIME).unwrap();
        series = series.with_result(&contest);
    }
    assert_eq!(series.score, [2, 0, 0]);
}

/// Returns whether any sequence of legal moves ends in a win, by trying them all.
fn can_anyone_win(game: &mut Game) -> bool {
    Vec::from_iter(game.legal_moves()).into_iter().any(|point| {
        let wins = game.play(point).unwrap().winner().is_some() || can_anyone_win(game);
        game.undo();
        wins
    })
}

fn any_act() -> impl Strategy<Value = Act> {
    let others = [
        Act::Resign,
        Act::OfferDraw,
        Act::Answer(true),
        Act::Answer(false),
        Act::TakeBack,
        Act::Redo,
        Act::Wait,
    ];
    let place =
        (0..4usize, 0..3usize).prop_map(|(column, row)| Act::Place(Point::clamped(column, row)));
    prop_oneof![3 => place, 2 => prop::sample::select(others.to_vec())]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_refusal_changes_nothing_and_a_file_keeps_everything(
        acts in prop::collection::vec((0..2usize, any_act(), 0..4000u64), 0..40),
    ) {
        let mut contest = contest("", Some("0.2+1"));
        for (seat, act, elapsed) in acts {
            let before = format!("{contest:?}");
            if contest.apply(Seat::BOTH[seat], act, Duration::from_millis(elapsed)).is_err() {
                prop_assert_eq!(format!("{contest:?}"), before);
            }
            prop_assert_eq!(contest.awaiting().is_none(), contest.finish().is_some());
            let resumed = through_a_file(&contest);
            prop_assert_eq!(resumed.record(), contest.record());
            prop_assert_eq!(resumed.clocks, contest.clocks);
        }
    }

    #[test]
    fn a_position_is_dead_only_if_no_order_of_moves_wins(
        seed: u64,
        stones in 9..16usize,
        exact: bool,
    ) {
        let rule = if exact { Rule::Exact } else { Rule::Freestyle };
        let rng = &mut SmallRng::seed_from_u64(seed);
        let mut game = random_game(rules(4, 4, 3 + stones % 2, rule), stones + 3, rng);
        let is_dead = open_lines::is_dead(&game);
        let can_win = can_anyone_win(&mut game);
        // Under the exact rule a side may be forced to spoil its own last line, which `is_dead`
        // does not foresee.
        prop_assert!(is_dead != can_win || (exact && !is_dead));
    }
}
