//! Tests of the referee's handling of openings and passes.

use std::time::Duration;

use proptest::prelude::*;

use super::Seat::{First, Second};
use super::tests::{sgf, through_a_file, times};
use super::*;
use crate::engine::Outcome;
use crate::engine::opening::tests::{any_action, renju};
use crate::engine::opening::{Choice, OpeningAction, OpeningError, OpeningRule, Task};
use crate::engine::testing::{point, seeded};

const SECOND: Duration = Duration::from_secs(1);

/// Returns a renju game that Ada opens against Bo on a 1+5 clock. Each of `words` is an opening
/// action or a pass, and takes a second.
fn contest(start: &str, words: &str) -> Contest {
    let people = ["Ada", "Bo"].map(Player::named);
    let mut contest =
        Contest::starting(renju(), Start::from_name(start), people, "1+5".parse().ok());
    for word in words.split_whitespace() {
        let act = OpeningAction::parse(word).map_or(Act::Pass, Act::from);
        contest.apply(contest.on_move().unwrap(), act, SECOND).unwrap();
    }
    contest
}

#[test]
fn a_swap_changes_colours_but_not_clocks_and_a_turn_earns_one_increment() {
    let mut contest = contest("swap2", "h8 i9 h9");
    assert_eq!(
        contest.awaiting(),
        Some((Second, Decision::Opening(Task::Choose(Some(Choice::Add)))))
    );
    assert_eq!(
        contest.apply(First, Act::Choose(Choice::Swap), SECOND),
        Err(Refusal::NotYourTurn(Side::O))
    );
    contest.apply(Second, Act::Choose(Choice::Swap), 20 * SECOND).unwrap();
    assert_eq!((contest.awaiting(), times(&contest)), (Some((First, Decision::Move)), [62, 45]));
    contest.apply(First, Act::Place(point("h10")), SECOND).unwrap();
    let text = sgf(&contest);
    assert!(text.contains("XO[3]XP[swap2 h8 i9 h9 swap]XT[59 58 62 45]"), "{text}");
    assert!(text.contains("PB[Bo]PW[Ada]") && text.ends_with(";W[hf]BL[45]WL[66])\n"), "{text}");

    let mut resumed = through_a_file(&contest);
    let ada = resumed.seat(Side::O);
    assert_eq!(resumed.lineup(), contest.lineup());
    resumed.apply(ada.other(), Act::TakeBack, Duration::ZERO).unwrap();
    assert_eq!((resumed.side(ada), resumed.tree().depth()), (Side::X, 3));
    assert_eq!([ada, ada.other()].map(|it| resumed.clock(it).unwrap().left.as_secs()), [62, 60]);
}

#[test]
fn in_an_opening_the_player_who_must_act_loses_on_time() {
    let mut contest = contest("swap2", "h8");
    contest.apply(First, Act::Wait, 60 * SECOND).unwrap();
    assert_eq!(contest.finish().unwrap().ending, Some(Ending::Time(Side::O)));
}

#[test]
fn undo_and_redo_pass_through_every_step() {
    for (start, words) in [
        ("swap2", "h8 i9 h9 add a1 a2 swap b1 b2"),
        ("soosyrv8", "h8 h9 i9 swap g7 2 swap j10 a1 a1 b1"),
        ("taraguchi10", "h8 swap h9 swap i9 stay g7 offer a1 a2 a3 a4 a5 a6 a7 a8 a9 a10 a4 b1"),
        ("D4", "a1 pass pass"),
    ] {
        let (mut whole, words) = (contest(start, words), Vec::from_iter(words.split(' ')));
        let state =
            |it: &Contest| (it.opening().cloned(), it.game().clone(), times(it), it.finish());
        let after = |count: usize| state(&contest(start, &words[..count].join(" ")));
        for count in (0..words.len()).rev() {
            whole.apply(whole.last_actor(), Act::TakeBack, Duration::ZERO).unwrap();
            assert_eq!(state(&whole), after(count));
        }
        assert!(!whole.has_begun());
        assert_eq!(whole.apply(First, Act::TakeBack, Duration::ZERO), Err(Refusal::NothingToUndo));
        for count in 1..=words.len() {
            whole.apply(whole.last_actor(), Act::Redo, Duration::ZERO).unwrap();
            assert_eq!(state(&whole), after(count));
        }
    }
}

#[test]
fn a_step_that_is_forgotten_cannot_be_redone() {
    let mut contest = contest("swap2", "h8 i9");
    contest.apply(First, Act::TakeBack, Duration::ZERO).unwrap();
    contest.forget_taken_back();
    assert_eq!(contest.apply(First, Act::Redo, Duration::ZERO), Err(Refusal::NothingToRedo));
}

#[test]
fn two_passes_in_a_row_are_an_agreed_draw_and_only_renju_has_them() {
    assert_eq!(contest("", "h8 pass h9 pass").finish(), None);
    let drawn = contest("", "h8 pass pass");
    assert_eq!(drawn.finish(), Some(Finish { winner: None, ending: Some(Ending::Draw) }));
    assert_eq!(drawn.game().outcome(), &Outcome::Continue);
    let mut plain = Contest::starting(Rules::default(), None, [Player::HUMAN; 2], None);
    assert_eq!(plain.apply(First, Act::Pass, SECOND), Err(Refusal::NoPassing));
    for act in [Act::Pass, Act::OfferDraw] {
        let refusal = Refusal::Opening(OpeningError::WrongAction(Task::Place(None)));
        assert_eq!(contest("swap2", "h8").apply(First, act, SECOND), Err(refusal));
    }
}

#[test]
fn under_an_opening_rule_nobody_may_pass_before_the_sixth_stone() {
    for (start, five_stones) in [
        ("swap2", "h8 i9 h9 stay a1 a3"),
        ("swap2", "h8 i9 h9 add a1 a3 swap"),
        ("soosyrv8", "h8 h9 i9 swap g7 2 swap j10 a1 a1"),
        ("taraguchi10", "h8 stay h9 stay i9 stay g7 stay j10 stay"),
    ] {
        let mut early = contest(start, five_stones);
        assert!(!early.allows_a_pass());
        let refusal = early.apply(early.on_move().unwrap(), Act::Pass, SECOND);
        assert_eq!(refusal, Err(Refusal::EarlyPass), "{start}");
        assert!(contest(start, &format!("{five_stones} o1")).allows_a_pass());
        assert!(contest(start, &format!("{five_stones} o1 pass")).pass_would_draw());
    }
    assert!(!contest("swap2", "h8 i9 h9 stay").allows_a_pass());
}

#[test]
fn a_record_whose_moves_were_changed_has_no_opening() {
    let mut record = contest("swap2", "h8 i9 h9 swap a1").record();
    assert!(record.opening().is_some());
    record.game = record.game.after(2);
    assert_eq!(record.opening(), None);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_refusal_changes_nothing_and_a_file_resumes_at_any_step(
        rule in prop::sample::select(OpeningRule::ALL.to_vec()),
        acts in prop::collection::vec((prop::bool::weighted(0.9), prop_oneof![
            12 => any_action().prop_map(Act::from),
            1 => prop::sample::select(vec![Act::TakeBack, Act::Redo, Act::Pass, Act::Wait]),
        ], 0..3000u64), 0..150),
    ) {
        let mut contest = contest(rule.name(), "");
        for (is_due, act, elapsed) in acts {
            let (before, seat) = (format!("{contest:?}"), contest.on_move().filter(|_| is_due));
            if contest.apply(seat.unwrap_or(First), act, Duration::from_millis(elapsed)).is_err() {
                prop_assert_eq!(format!("{contest:?}"), before);
                continue;
            }
            let state = |it: &Contest| {
                let clocks = Side::BOTH.map(|side| it.clock(it.seat(side)));
                (it.record(), it.opening().cloned(), it.lineup(), it.acting_side(), clocks)
            };
            prop_assert_eq!(state(&through_a_file(&contest)), state(&contest));
        }
    }
}
