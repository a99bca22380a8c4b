//! Tests of navigating, editing and undoing in a move tree.

use proptest::prelude::*;

use super::*;
use crate::engine::testing::{played, point, points, seeded};
use crate::engine::{Point, Rules};

fn line(tree: &Tree) -> String {
    let moves = tree.game().moves().iter().copied().chain(tree.moves_ahead());
    Vec::from_iter(moves.map(|turn| turn.to_string())).join(" ")
}

#[test]
fn another_move_branches_and_the_main_line_stays() {
    let mut tree = Tree::of(&played(Rules::default(), "b2 a1 c3"));
    tree.go_to(1);
    tree.add_branch(&points("b1 b1 c1"), "stops at the taken point");
    assert_eq!((tree.depth(), line(&tree)), (1, "b2 a1 c3".into()));
    tree.play(Move::Place(point("a2"))).unwrap();
    tree.go_to(0);
    assert_eq!(line(&tree), "b2 a2");
    tree.go_to_main(2);
    assert_eq!((tree.depth(), line(&tree)), (2, "b2 a1 c3".into()));
    tree.cut();
    assert_eq!(line(&tree), "b2 a1");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_position_is_always_that_of_the_path_to_the_cursor(
        steps in prop::collection::vec((0..6, 0..9usize), 0..60),
    ) {
        let mut tree = Tree::of(&Game::new(Rules::default()));
        for (kind, number) in steps {
            let point = Point::clamped(number % 3, number / 3);
            match kind {
                0 => tree.go_to(number),
                1 => tree.go_to_main(number),
                2 => tree.add_branch(&[point], ""),
                _ => drop(tree.play(Move::Place(point))),
            }
            let path = Vec::from_iter(tree.path_to_root().filter_map(|id| tree[id].played()));
            let mut replayed = Game::new(Rules::default());
            path.into_iter().rev().for_each(|turn| drop(replayed.apply(turn)));
            prop_assert_eq!(&replayed, tree.game());
        }
    }
}

/// Returns the tree's structure and comments as text, independent of the cursor.
fn shape(tree: &Tree) -> String {
    let describe = |step| match step {
        WalkStep::Enter(id) => format!("({:?}{}", tree[id].turn, tree[id].notes().comment),
        WalkStep::Leave(_) => ")".to_owned(),
    };
    tree.walk().map(describe).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_edit_can_be_undone_and_redone(
        steps in prop::collection::vec((0..9, 0..9usize), 0..50),
    ) {
        let mut tree = Tree::of(&Game::new(Rules::default()));
        let (mut history, mut changes) = (vec![shape(&tree)], Vec::new());
        for (kind, number) in steps {
            let point = Point::clamped(number % 3, number / 3);
            let ((), change) = tree.record_edit(|tree| match kind {
                0 | 1 => {
                    let id = tree.ids().nth(number);
                    tree.jump(id.unwrap_or(NodeId::ROOT))
                }
                2 => tree.delete(),
                3 => tree.promote(),
                4 => tree.notes_mut().add_line("so"),
                5 => tree.end_main_line(),
                _ => drop(tree.play(Move::Place(point))),
            });
            match change {
                Some(change) => {
                    changes.push(change);
                    history.push(shape(&tree));
                }
                None => prop_assert_eq!(Some(&shape(&tree)), history.last()),
            }
        }
        let mut redos = Vec::new();
        while let Some(change) = changes.pop() {
            redos.push(tree.reverse(change));
            prop_assert_eq!(&shape(&tree), &history[changes.len()]);
            let is_reachable = |id| tree.ids().any(|it| it == id);
            prop_assert!(tree.nodes_ahead().chain([tree.cursor()]).all(is_reachable));
        }
        for (change, expected) in redos.into_iter().rev().zip(&history[1..]) {
            tree.reverse(change);
            prop_assert_eq!(&shape(&tree), expected);
        }
    }
}

#[test]
fn packed_notes_come_back_whole_and_a_copy_shares_nothing_that_changes() {
    let notes = |index: usize| Notes {
        comment: "五".repeat(index % 200),
        time_left: [None, Some(Duration::from_millis(index as u64))],
        markup: vec![
            (point("z26"), Markup::Label(index.to_string())),
            (point("a2"), Markup::Figure(Figure::Cross)),
        ],
        properties: vec![Property { name: "HO".into(), escaped: "1".into() }],
    };
    let (mut builder, mut ids) = (Builder::new(&Game::new(Rules::default())), vec![NodeId::ROOT]);
    for index in 0..3000 {
        *builder.notes(ids[index]) = notes(index);
        ids.push(builder.add(ids[index], None));
    }
    let original = builder.finish();
    let mut copy = original.clone();
    copy.jump(ids[1001]);
    copy.notes_mut().comment.push('!');
    copy.cut();
    assert_eq!(*copy.notes(), Notes { comment: "五!".into(), ..notes(1001) });
    assert_eq!((copy.ids().count(), original.ids().count()), (1002, 3001));
    assert!((0..3000).all(|index| *original[ids[index]].notes() == notes(index)));
}
