//! Property tests of the read-only formats: random games and trees are written in each format here,
//! and then read back, whole or damaged.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::club::{library, playok};
use super::properties::any_game;
use super::reading;
use crate::engine::testing::{rules, seeded};
use crate::engine::{Game, Move, Point, Rule};
use crate::record::{Format, Overrides, diagram, list, read, to_top_left, write};

prop_compose! {
    /// A game that every format can hold, and that is too short to end under any rule.
    fn short_game()(points in prop::collection::vec((0..15usize, 0..15usize), 4..9)) -> Game {
        let mut game = Game::new(rules(15, 15, 5, Rule::Freestyle));
        points.into_iter().for_each(|(column, row)| drop(game.play(Point::clamped(column, row))));
        game
    }
}

fn points(game: &Game) -> impl Iterator<Item = Point> {
    game.moves().iter().filter_map(|turn| turn.point())
}

fn library_byte(point: Point) -> u8 {
    let (column, row) = to_top_left(point, 15);
    (16 * row + column + 1) as u8
}

/// Returns the game as RenLib, PlayOK, XML, a link and a competition record.
fn files(game: &Game) -> [Vec<u8>; 5] {
    let moves = list::join(game.moves());
    let turn = |(index, it): (usize, Point)| {
        format!(";{}({},{})", ["B", "W"][index % 2], it.letter(), it.row() + 1)
    };
    [
        library(&Vec::from_iter(points(game).flat_map(|point| [library_byte(point), 0]))),
        playok("0-1", &format!("1. {moves} 0-1")).into(),
        format!("<database><game bresult=\"1\"><move>{moves}</move></game></database>").into(),
        format!("https://www.gomocalc.com/#/{}", moves.replace(' ', "")).into(),
        format!("{{[C5][a][b][先手胜]{}}}", String::from_iter(points(game).enumerate().map(turn)))
            .into(),
    ]
}

/// A node of a random tree: its move, whether it has a comment, and its children.
#[derive(Clone, Debug)]
struct Branch(Point, bool, Vec<Branch>);

/// Generates trees on only 25 points, so that many variations play on a taken point.
fn any_branches() -> impl Strategy<Value = Vec<Branch>> {
    let node = || ((0..5usize, 0..5usize).prop_map(|(x, y)| Point::clamped(x, y)), any::<bool>());
    let leaf = node().prop_map(|(point, has_comment)| Branch(point, has_comment, Vec::new()));
    let tree = leaf.prop_recursive(6, 40, 3, move |inner| {
        (node(), prop::collection::vec(inner, 1..4))
            .prop_map(|((at, it), children)| Branch(at, it, children))
    });
    prop::collection::vec(tree, 1..3)
}

/// Appends the branches as RenLib nodes, and returns the number of moves and of comments written.
fn push_nodes(bytes: &mut Vec<u8>, branches: &[Branch]) -> (usize, usize) {
    let mut counts = (0, 0);
    for (index, Branch(point, has_comment, children)) in branches.iter().enumerate() {
        let flags =
            [(index + 1 < branches.len(), 0x80), (children.is_empty(), 0x40), (*has_comment, 0x08)];
        bytes.extend([
            library_byte(*point),
            flags.into_iter().filter(|it| it.0).map(|it| it.1).sum(),
        ]);
        bytes.extend(if *has_comment { &b"a]\\\0"[..] } else { b"" });
        let (moves, comments) = push_nodes(bytes, children);
        counts = (counts.0 + moves + 1, counts.1 + comments + usize::from(*has_comment));
    }
    counts
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_format_gives_the_moves_that_were_written(game in short_game()) {
        for file in files(&game) {
            prop_assert_eq!(reading(&file).record.game.moves().to_vec(), game.moves());
        }
    }

    #[test]
    fn a_library_keeps_every_node_through_sgf(branches in any_branches(), cut in any::<Index>()) {
        let mut nodes = Vec::new();
        let counts = push_nodes(&mut nodes, &branches);
        let record = reading(library(&nodes)).record;
        let again = reading(write(&record, Format::Sgf).text).record;
        prop_assert_eq!((record.census().moves, record.census().comments), counts);
        prop_assert_eq!((again.census(), &again.game), (record.census(), &record.game));
        // Truncation can go unnoticed only if no variation is still to come.
        if let Ok(short) = read(&library(&nodes[..cut.index(nodes.len())]), Overrides::default()) {
            let tree = short.record.tree();
            let firsts = tree.children(crate::engine::tree::NodeId::ROOT).filter(|&id| tree[id].turn.is_some());
            prop_assert!([0, branches.len()].contains(&firsts.count()));
        }
    }

    #[test]
    fn a_diagram_gives_the_stones_and_the_turn(game in any_game()) {
        let rules = game.rules();
        prop_assume!(rules.width().min(rules.height()) >= 3 && game.to_move().is_some());
        let text = format!("{}\n{} to move", diagram::write(&game), game.to_move().unwrap());
        let heading = format!("{}x{}, {} in a row\n", rules.width(), rules.height(), rules.width().max(rules.height()));
        let again = reading(heading + &text).record.game;
        prop_assert!(rules.points().all(|point| again.stone(point) == game.stone(point)));
        prop_assert_eq!((again.moves(), Some(again.first())), (&[] as &[Move], game.to_move()));
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_damaged_file_gives_a_valid_record_or_a_one_line_error(
        game in short_game(),
        edits in prop::collection::vec(
            (any::<Index>(), 0..40usize, prop_oneof![any::<u8>(), select(&b"()[]{}<>;\"/,.\n\0\x40\x88"[..])]),
            1..4,
        ),
    ) {
        let tree = b"(;C[a]XA[b];B[hh]LB[aa:x](;W[ig]TR[aa:bb])(;AB[aa];W[hh](;)(;C[y])))".to_vec();
        for mut bytes in files(&game).into_iter().chain([diagram::write(&game).into(), tree]) {
            for &(at, replaced, byte) in &edits {
                let start = at.index(bytes.len());
                bytes.splice(start..bytes.len().min(start + replaced * replaced / 100), [byte]);
            }
            match read(&bytes, Overrides::default()) {
                Ok(first) => {
                    let again = reading(write(&first.record, Format::Sgf).text).record;
                    prop_assert_eq!((again.census().moves, again.game), (first.record.census().moves, first.record.game));
                }
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            }
        }
    }
}
