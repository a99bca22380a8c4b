//! Thousands of random keys, clicks, pastes and resizes.

use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::friends::hosted_by;
use super::*;
use crate::net::link::testing::eventually;
use crate::ui::tui::prompt::Purpose;

const KEYS: &str = "←←←→→→↑↑↑↓↓↓\n\n\n\n\n\n⎋⎋⎋\t\t hjkl:nuurmtavvpbgdeos?qx=y+-w12cic５五zzz#[]<>,.;@*&&%^f!$\"/()'|~_0\\";
const OTHER_KEYS: [KeyCode; 6] = {
    use KeyCode::*;
    [Home, End, PageUp, PageDown, Backspace, Delete]
};
const PASTES: [&str; 9] = [
    "(;C[a\nb\x1b]LB[aa:五子][bb:]TR[hh];B[hh](;W[hh];AB[aa])(;C[x];W[zz])(;W[aa]))",
    "h8 i9 1-0\ng7 h8 0-1",
    LOST_GOMOKU,
    "b2 a1 c3",
    "z26 pass a1",
    "(;SZ[7]XK[4]PB[\x1b[2J五子棋五子棋五子棋五子棋五子棋]AB[aa][bb]AW[cc]PL[W];W[dd];B[])",
    "(;SZ[15]RU[renju];B[gh];W[aa];B[ih];W[ac];B[hg];W[ae];B[hi];W[ag];B[hh])",
    "q\x1b\x03\r\n\u{202e}",
    "",
];
/// The keys that lead to each screen from a game, and words that show there.
const SCREENS: [(&str, &str); 34] = [
    ("", "Tab menu"),
    ("\t", "Tab board"),
    ("\t\n", "Big gomoku"),
    ("\t↓\n", "Champion"),
    ("\t\n0", "In a row"),
    (":", "Commands"),
    (":nonsense", "not a command"),
    (":names\n", "player's name"),
    ("x", "y yes"),
    ("xy", "rematch"),
    ("e", "Export to"),
    ("a", "follow a line"),
    ("v", "next mistake"),
    ("p", "solution"),
    ("p\t", "Enter start"),
    ("c", "The corner opening"),
    ("c\n", "Drill 1"),
    ("i", "Esc back"),
    ("g", "replay"),
    ("g\n", "Record:"),
    ("s", "Warnings"),
    ("?", "page"),
    ("z\t", "Is there a forced win?"),
    ("z;a\n/a\n", "Comments with"),
    ("z:drill x\n", "from memory"),
    ("z%&", "Games with this position"),
    ("z%", "Played here"),
    ("z$", "Enter change"),
    ("z;a\n\"", "scroll"),
    ("z;a\ng", "Tab my games"),
    ("(", "Enter copy"),
    (")⎋", "type the line"),
    (":friend\n", "By message"),
    (":message\n\n", "not secret"),
];
/// Key sequences that put one of the screens into another state.
const OTHER_STATES: &str =
    "t pv ?→ ?← = xyg :clock\nt :clock\n→\n \t↓↓→ s↓→↓→ s↓↓←⎋t s↑ n z z? # )";

fn act_at_random(driver: &mut Driver, rng: &mut SmallRng) {
    let size = driver.screen.backend().buffer().area;
    let (column, row) = (rng.random_range(0..size.width), rng.random_range(0..size.height));
    match rng.random_range(0..100) {
        0 => driver.resize(rng.random_range(1..50), rng.random_range(1..15)),
        1 | 2 => driver.resize(rng.random_range(44..210), rng.random_range(12..60)),
        3..7 => driver.resize(80, 24),
        7 | 8 => driver.paste(PASTES.choose(rng).unwrap()),
        9 => driver.mouse(MouseEventKind::ScrollUp, column, row),
        10 => driver.mouse(MouseEventKind::ScrollDown, column, row),
        11..30 => driver.click(column, row),
        30..35 => driver.input(Event::Key((*OTHER_KEYS.choose(rng).unwrap()).into())),
        _ => driver.keys(&KEYS.chars().choose(rng).unwrap().to_string()),
    };
}

/// Closes a prompt in which random text could write a file or name a program to run.
fn drop_risky_prompt(driver: &mut Driver) {
    driver.app.context.prompt.take_if(|it| {
        matches!(
            it.purpose,
            Purpose::Export(_) | Purpose::File(_) | Purpose::Value("screen.prompt.engine")
        )
    });
}

/// Returns a driver on each screen in turn, at 80x24.
fn every_screen(rules: Rules, moves: &'static str) -> impl Iterator<Item = Driver> {
    let playing = move || {
        let mut driver = Driver::playing(rules, moves, PEOPLE);
        driver.app.context.session.local.computer.options.limits.nodes = Some(200);
        driver
    };
    let by_keys = SCREENS.into_iter().map(move |(keys, words)| {
        let mut driver = playing();
        driver.keys(keys).wait_for(words);
        driver
    });
    let (mut chooser, mut opening) = (playing(), Driver::starting("swap2", PEOPLE));
    chooser.paste("b2 a1 1-0\na1 b2 0-1").wait_for("one of 2 games");
    opening.words("h8 i9 h9").expect("must choose");
    by_keys.chain([chooser, opening])
}

#[test]
fn nothing_panics_and_the_saved_game_is_the_one_shown() {
    let boards = [
        Rules::default(),
        gomoku(Rule::Renju),
        rules(26, 26, 6, Rule::Exact),
        rules(1, 7, 3, Rule::Freestyle),
        Rules::FOUR_IN_A_ROW,
    ];
    let boards = boards.map(|rules| Driver::playing(rules, "", AGAINST_EASY));
    let openings = [("swap2", AGAINST_EASY), ("taraguchi10", PEOPLE)];
    let openings = openings.map(|(start, players)| Driver::starting(start, players));
    for (seed, mut driver) in (0..).zip(boards.into_iter().chain(openings)) {
        let mut rng = SmallRng::seed_from_u64(seed);
        driver.app.context.session.local.computer.options.limits.nodes = Some(200);
        for step in 0..1000 {
            act_at_random(&mut driver, &mut rng);
            drop_risky_prompt(&mut driver);
            let session = &driver.app.context.session;
            let saved = session.file().map(|path| driver.store().peek(path).unwrap().unwrap());
            let shown = session.contest().record();
            let is_a_game = !shown.game.moves().is_empty() || shown.ending.is_some();
            let expected = (is_a_game && session.contest().has_begun()).then_some(shown);
            assert_eq!(saved.map(|it| it.record), expected, "seed {seed}, step {step}");
        }
    }
}

#[test]
fn two_friends_pressing_anything_keep_one_game() {
    let hosts = [Driver::new(), Driver::starting("soosyrv8", PEOPLE)];
    for (seed, host) in (0..).zip(hosts) {
        let (mut rng, mut pair) = (SmallRng::seed_from_u64(seed), <[_; 2]>::from(hosted_by(host)));
        for step in 0..15_000 {
            // An opening refuses most points, so it can take longer to get anywhere.
            if step >= 1500
                && pair[0].app.context.session.network().unwrap().shared_game().entry_count() > 10
            {
                break;
            }
            let driver = &mut pair[rng.random_range(0..2)];
            let is_over = driver.app.context.session.allows_coaching();
            // A random click may change the language, but the prompt below is matched in English.
            driver.app.context.settings.language = None;
            // Each of these prompts would soon end the connection between the two.
            if driver.shows("Leave your friend?") {
                driver.keys("n");
            } else if is_over {
                driver.resize(80, 24).keys("⎋⎋\n");
            } else {
                act_at_random(driver, &mut rng);
            }
            driver
                .app
                .context
                .prompt
                .take_if(|it| matches!(it.purpose, Purpose::Export(_) | Purpose::Value(_)));
        }
        eventually(|| {
            pair.iter_mut().for_each(|it| it.app.poll());
            pair.iter()
                .all(|it| it.app.context.session.network().unwrap().is_settled())
                .then_some(())
        });
        let host = pair[0].app.context.session.network().unwrap();
        assert!(host.shared_game().entry_count() > 10, "seed {seed}");
        let [hosts, guests] = pair.each_ref().map(|it| it.app.context.game());
        assert_eq!(hosts, guests, "seed {seed}");
    }
}

#[test]
fn every_screen_takes_random_keys_at_every_size() {
    let sizes = [(44, 12), (61, 17), (80, 24), (120, 40), (200, 55)];
    let boards = [(gomoku(Rule::Renju), "h8 i9 h9"), (Rules::FOUR_IN_A_ROW, "d1 d2")];
    let mut rng = SmallRng::seed_from_u64(1);
    for ((columns, rows), (rules, moves)) in sizes.into_iter().zip(boards.into_iter().cycle()) {
        for mut driver in every_screen(rules, moves) {
            driver.resize(columns, rows);
            for _ in 0..20 {
                drop_risky_prompt(&mut driver);
                act_at_random(&mut driver, &mut rng);
            }
            assert!(driver.resize(columns, rows).text().starts_with('╭'));
        }
    }
}

#[test]
fn every_screen_is_drawn_or_asks_for_room_at_any_small_size() {
    let (rules, moves) = (gomoku(Rule::Renju), "h8 i9 h9");
    let other_states = OTHER_STATES.split(' ').map(|keys| {
        let mut driver = Driver::playing(rules, moves, PEOPLE);
        driver.keys(keys);
        driver
    });
    for mut driver in every_screen(rules, moves).chain(other_states) {
        for columns in [1, 2, 3, 43, 44, 45, 60] {
            for rows in 1..26 {
                let text = driver.resize(columns, rows).text();
                assert_eq!(text.contains(['╭', '╰']), columns >= 44 && rows >= 12, "{text}");
            }
        }
    }
}
