//! The names of the sides, the players and the columns, on every screen.

use super::*;
use crate::coach::{Part, drills};
use crate::engine::Side;
use crate::store::Pieces;
use crate::ui::text::Lang;
use crate::ui::tui::ColourDepth;

/// Red plays elsewhere while Yellow stacks four discs.
const LOST_FOUR: &str = "a1 d1 a2 d2 g1 d3 g2 d4";

/// Returns a driver on a game against the computer, whose searches are short.
fn game(lang: Lang, rules: Rules, moves: &str, seats: [Player; 2]) -> Driver {
    let mut driver = Driver::playing(rules, moves, seats);
    driver.app.context.environment.locale = lang;
    driver.app.context.session.local.computer.options.limits.nodes = Some(2_000);
    driver
}

impl Driver {
    /// Fails on a bare X or O, on an unfilled placeholder, and under gravity on a point such as d1.
    /// On squared paper the sides are X and O, so there it fails on Black and White instead.
    #[track_caller]
    fn check_names(&mut self) -> &mut Driver {
        let text = self.text();
        let rule = self.app.screens.top().game(&self.app.context).rules().rule();
        let has_gravity = rule == Rule::Gravity;
        let wrong =
            if rule.description().is_played_on_paper { ["Black", "White"] } else { ["X", "O"] };
        for word in text.split(|it: char| !it.is_ascii_alphanumeric()) {
            let is_point = matches!(word.as_bytes(), [b'a'..=b'g', b'1'..=b'6']);
            assert!(!(wrong.contains(&word) || (has_gravity && is_point)), "{word} in\n{text}");
        }
        assert!(!text.contains("%{"), "{text}");
        self
    }

    /// Presses each key, and checks the names after it.
    #[track_caller]
    fn check_each(&mut self, keys: &str) -> &mut Driver {
        for key in keys.chars() {
            self.keys(&key.to_string()).check_names();
        }
        self
    }

    /// Returns the start of a sentence in the driver's language, up to its first placeholder.
    fn start_of(&self, key: &'static str) -> &'static str {
        self.app.context.lang().get(key).split('%').next().unwrap().trim()
    }

    fn wait_for_sentence(&mut self, key: &'static str) -> &mut Driver {
        self.wait_for(self.start_of(key)).check_names()
    }

    fn wait_past_sentence(&mut self, key: &'static str) -> &mut Driver {
        self.until(|driver| !driver.shows(driver.start_of(key))).check_names()
    }
}

/// Walks through the screens that a lost game leads to.
fn walk(rules: Rules, moves: &str) {
    for (lang, seats) in Lang::ALL.into_iter().flat_map(|it| [(it, AGAINST_EASY), (it, PEOPLE)]) {
        let mut driver = game(lang, rules, moves, seats);
        driver.check_names().check_each("\t⎋?→→→⎋s⎋");
        driver.keys("v").wait_past_sentence("screen.review.judging");
        driver.check_each("↓↓b↓↓⇤").check_each(&"→↓".repeat(10)).check_each("z⇤→→→→→→→$⎋?⎋⎋⎋");
        driver.keys("g").wait_for(" 1/1 ").check_names().check_each("\n←←⎋");
        driver.keys("i").wait_past_sentence("insights.loading").check_each("↓⎋");
        driver.check_each("uuuw").keys("t").wait_for_sentence("coach.hint.step").check_each("tt");
        driver.keys("a").wait_past_sentence("screen.analysis.starting").check_each("\t⎋");
        driver.check_each("z\t⎋%⎋").check_each("xy");
    }
}

#[test]
fn no_screen_calls_a_stone_x_or_o() {
    walk(gomoku(Rule::Renju), LOST_GOMOKU);
}

#[test]
fn no_screen_calls_a_disc_x_or_o_or_names_a_point() {
    walk(Rules::FOUR_IN_A_ROW, LOST_FOUR);
}

#[test]
fn every_drill_says_which_side_you_are_and_enter_plays_its_hint() {
    for (lang, sides) in [
        (
            Lang::En,
            ["Black", "White", "Red", "Yellow", "X", "O"].map(|it| format!("You are {it}.")),
        ),
        (Lang::Zh, ["黑棋", "白棋", "红棋", "黄棋", " X", " O"].map(|it| format!("你执{it}。"))),
    ] {
        let mut driver = game(lang, Rules::FOUR_IN_A_ROW, "", PEOPLE);
        driver.keys("c\n");
        for _ in drills().iter().filter(|drill| drill.chapter.part() != Part::TicTacToe) {
            let shown = driver.app.screens.top().game(&driver.app.context);
            let has_gravity = shown.rules().rule() == Rule::Gravity;
            let is_on_paper = shown.rules().rule().description().is_played_on_paper;
            let pieces = usize::from(has_gravity) + 2 * usize::from(is_on_paper);
            let side = &sides[2 * pieces + shown.turn().index()];
            driver.expect(side).check_names();
            let is_done = |driver: &mut Driver| !driver.shows(driver.start_of("screen.key.skip"));
            for _ in 0..10 {
                if is_done(driver.check_each("ttt\n")) {
                    break;
                }
            }
            assert!(is_done(&mut driver), "{}", driver.text());
            driver.keys("\n");
        }
    }
}

#[test]
fn a_puzzle_says_and_shows_which_side_you_are() {
    for (lang, rules) in
        Lang::ALL.into_iter().flat_map(|it| [(it, Rules::GOMOKU), (it, Rules::FOUR_IN_A_ROW)])
    {
        let mut driver = game(lang, rules, "", PEOPLE);
        driver.app.context.settings.pieces = Pieces::Stones;
        driver.keys("p");
        let shown = driver.app.screens.top().game(&driver.app.context);
        let name = driver.app.context.wording_for(shown.rules()).side(shown.turn());
        let you_are =
            if lang == Lang::En { format!("You are {name}.") } else { format!("你执{name}。") };
        driver.expect(&you_are).check_names();
        assert!(
            driver.draw()[0].replace(' ', "").contains(&format!("●{name}")),
            "{}",
            driver.text()
        );
        driver.check_each("v↓↓\nttt\n").wait_past_sentence("screen.puzzle.checking");
        assert!(
            driver.shows(driver.start_of("screen.puzzle.solved"))
                || driver.shows(driver.start_of("screen.puzzle.right")),
            "{}",
            driver.text()
        );
    }
}

#[test]
fn an_opening_and_the_clocks_name_the_stones() {
    for lang in Lang::ALL {
        let mut driver = Driver::starting("soosyrv8", PEOPLE);
        driver.app.context.environment.locale = lang;
        for word in "h8 h9 i9 stay g7 2 swap a1 a2 a".split(' ') {
            driver.words(word).check_names();
        }
        driver.check_each("?→→⎋");
    }
    for (rules, names) in
        [(Rules::GOMOKU, ["Black", "White"]), (Rules::FOUR_IN_A_ROW, ["Red", "Yellow"])]
    {
        let mut driver = Driver::in_home(Arc::new(TempDir::new().unwrap()), |context| {
            context.play(Contest::starting(rules, None, PEOPLE, "5+0".parse().ok()));
        });
        driver
            .expect(&format!("{} 5:00", names[0]))
            .expect(&format!("{} 5:00", names[1]))
            .check_names();
        driver.resize(120, 40).expect(&format!("│ {} ", names[1])).check_names().check_each("?");
    }
}

#[test]
fn the_names_follow_the_choice_of_pieces() {
    let mut driver = Driver::playing(Rules::GOMOKU, "h8 i9", AGAINST_EASY);
    driver.expect("Black to move (you)").expect("White played i9");
    driver.app.context.settings.pieces = Pieces::Letters;
    driver.expect("X to move (you)").expect("O played i9").expect_no("Black");
    let mut driver = Driver::playing(Rules::default(), "b2", PEOPLE);
    driver.app.context.settings.pieces = Pieces::Stones;
    driver.expect("White to move").expect("Black played b2").expect_no("(you)");
    assert_eq!(driver.app.context.wording_for(Rules::FOUR_IN_A_ROW).side(Side::O), "Yellow");
}

#[test]
fn a_person_is_named_as_typed_and_a_level_as_on_the_game_screen() {
    let mut driver = Driver::playing(Rules::GOMOKU, "h8", ["X wins", "easy"].map(Player::named));
    driver.expect("White to move (easy)").keys("z").expect("Black X wins   White easy");
    let mut driver = Driver::playing(Rules::GOMOKU, "h8 i9", AGAINST_EASY);
    driver.keys("z").expect("Black Human   White Win or block").keys("⎋");
    driver.paste("(;SZ[15]PB[human]PW[level 3];B[hh])").wait_for("Black Human   White Level 3");
}

#[test]
fn a_hint_names_the_column_and_calls_the_user_you() {
    let mut driver = Driver::playing(Rules::FOUR_IN_A_ROW, "a1 d1 a2 d2 g1 d3", AGAINST_EASY);
    driver.expect("Red to move (you)").expect("Yellow played column 4").expect("6. col 4");
    driver.keys("ttt").wait_for("Hint: column 4 blocks Yellow's threat to win");
    driver.keys("xy").expect("You resigned").expect("Yellow wins");
}

#[test]
fn enter_plays_a_hint_that_was_asked_for_before_the_analysis_had_one() {
    let mut driver = Driver::playing(Rules::default(), "a1 b2 a2", PEOPLE);
    driver.keys("at").wait_for("▸a3").keys("\n");
    assert_eq!(
        list::join(driver.app.screens.top().game(&driver.app.context).moves()),
        "a1 b2 a2 a3"
    );
}

#[test]
fn every_column_has_one_readable_number_at_every_size() {
    for (columns, sizes) in
        [(7, [(44, 12), (80, 24), (120, 40)]), (14, [(64, 24), (80, 24), (200, 55)])]
    {
        let mut driver = Driver::playing(rules(columns, 6, 4, Rule::Gravity), "", PEOPLE);
        driver.app.context.environment.depth = ColourDepth::Full;
        for (width, height) in sizes {
            let rows = driver.resize(width, height).draw();
            let board = rows[1..rows.len() - 2].iter().filter_map(|row| row.split('│').nth(1));
            let labels = board.filter(|row| {
                row.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty()).count() > 1
            });
            let labels = labels.flat_map(|row| row.split(|it: char| !it.is_ascii_alphanumeric()));
            let mut numbers = Vec::from_iter(
                labels.filter(|it| !it.is_empty()).map(|it| it.parse::<usize>().ok()),
            );
            numbers.sort();
            let visible = if width == 44 { numbers.len().max(4) } else { columns };
            assert_eq!(numbers, Vec::from_iter((1..=visible).map(Some)), "{}", driver.text());
        }
    }
}
