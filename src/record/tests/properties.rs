//! Property tests of the writable formats: random records are written and read back, whole or
//! damaged.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::engine::opening::{Opening, OpeningAction, OpeningRule};
use crate::engine::testing::seeded;
use crate::engine::{Game, Move, Placement, Point, Rule, Rules, Side};
use crate::record::{Ending, Format, Overrides, Record, Remark, START, as_moves, read, write};

const FORMATS: [Format; 3] = [Format::Sgf, Format::Psq, Format::Moves];

fn any_rules() -> impl Strategy<Value = Rules> {
    (1..=26usize, 1..=26usize, 3..=6usize, select(&Rule::ALL[..]))
        .prop_filter_map("no such game", |(w, h, win, rule)| Rules::new(w, h, win, rule).ok())
}

prop_compose! {
    pub fn any_game()(
        rules in any_rules(),
        stones in prop::option::of((prop::collection::vec(any::<(Index, bool)>(), 0..6), any::<bool>())),
        turns in prop::collection::vec(prop::option::weighted(0.98, any::<Index>()), 0..60),
    ) -> Game {
        let points: Vec<Point> = rules.points().collect();
        let side = |second| Side::BOTH[usize::from(second)];
        let (stones, second) = stones.unwrap_or_default();
        let stones: Vec<_> = stones.iter().map(|(at, o)| (*at.get(&points), side(*o))).collect();
        let mut game = Game::with_setup(rules, &stones, side(second)).unwrap_or(Game::new(rules));
        for turn in turns {
            let _ = game.apply(turn.map_or(Move::Pass, |at| Move::Place(*at.get(&points))));
        }
        game
    }
}

prop_compose! {
    fn any_record()(
        game in any_game(),
        texts in prop::array::uniform4("([\\]\\[\\\\();:,a-c1-3五é] ?){0,6}"),
        ending in prop::option::of(select(vec![
            Ending::Draw,
            Ending::Win(Side::X),
            Ending::Time(Side::O),
            Ending::Forfeit(Side::X),
            Ending::Resignation(Side::O),
        ])),
    ) -> Record {
        let [x, o, date, private] = texts.map(|text| text.trim().to_owned());
        Record {
            names: [x, o],
            date,
            ending: ending.filter(|_| game.to_move().is_some()),
            extras: [("XA".to_owned(), private + "!")].into(),
            ..Record::new(game)
        }
    }
}

prop_compose! {
    /// A game that is partway through an opening rule, or has just finished it.
    fn any_opened_record()(
        rule in select(&OpeningRule::ALL[..]),
        picks in prop::collection::vec(any::<Index>(), 0..25),
    ) -> Record {
        let board = if rule == OpeningRule::Swap2 { Rule::Exact } else { Rule::Renju };
        let mut opening = Opening::new(rule, Rules::new(15, 15, 5, board).unwrap()).unwrap();
        for pick in picks {
            let Some(task) = opening.task() else { break };
            let others = task.choices().map(OpeningAction::Choose).chain((1..=3).map(OpeningAction::Declare));
            let actions = opening.points().map(OpeningAction::Point).chain(others);
            let actions = Vec::from_iter(actions.filter(|&action| opening.check(action).is_ok()));
            opening.apply(*pick.get(&actions)).unwrap();
        }
        let extras = [(START.to_owned(), opening.text())].into();
        Record { extras, ..Record::new(opening.game().clone()) }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn sgf_reads_back_equal(record in any_record()) {
        let text = write(&record, Format::Sgf).text;
        prop_assert_eq!(read(text.as_bytes(), Overrides::default()).unwrap().record, record);
    }

    #[test]
    fn every_format_reads_back_as_the_same_game_or_is_refused(
        record in prop_oneof![any_record(), any_opened_record()],
        format in select(&FORMATS[..]),
    ) {
        let written = write(&record, format);
        let has_pass = as_moves(&record.game).contains(&Move::Pass);
        let is_gravity = record.game.rules().placement() == Placement::Gravity;
        let cannot = format == Format::Psq && (has_pass || is_gravity);
        prop_assert_eq!(written.losses.iter().any(|it| it.changes_the_game()), cannot, "{:?}", written);
        if !cannot {
            let reading = read(written.text.as_bytes(), Overrides::default()).unwrap();
            prop_assert_eq!((reading.format, reading.games, reading.remarks), (format, 1, vec![]));
            let game = |it: &Record| (it.game.clone(), it.finish(), it.opening());
            prop_assert_eq!(game(&reading.record), game(&record));
        }
    }

    #[test]
    fn an_sgf_cut_short_is_refused_or_says_so(record in any_record(), cut in any::<Index>()) {
        let text = write(&record, Format::Sgf).text;
        let kept = cut.index(text.trim_end().len());
        if let Ok(reading) = read(&text.as_bytes()[..kept], Overrides::default()) {
            prop_assert!(reading.remarks.contains(&Remark::Unclosed));
            prop_assert!(record.game.moves().starts_with(reading.record.game.moves()));
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_mutated_file_gives_a_valid_record_or_a_one_line_error(
        record in any_record(),
        format in select(&FORMATS[..]),
        edits in prop::collection::vec(
            (any::<Index>(), 0..4usize, prop_oneof![any::<u8>(), select(&b"()[];\\,:\n09Bt"[..])]),
            1..6,
        ),
    ) {
        let mut bytes = write(&record, format).text.into_bytes();
        for (at, replaced, byte) in edits {
            let start = at.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + replaced), [byte]);
        }
        match read(&bytes, Overrides::default()) {
            Ok(reading) => {
                let again = read(write(&reading.record, Format::Sgf).text.as_bytes(), Overrides::default());
                prop_assert_eq!(again.unwrap().record.game, reading.record.game);
            }
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
