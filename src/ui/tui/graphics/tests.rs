use std::collections::BTreeSet;

use proptest::prelude::*;
use ratatui::layout::Size;

use super::patches::patches;
use super::{Pixels, Protocol, Reply, Support};
use crate::engine::testing::seeded;

const KITTY: &str = "\x1b_Gi=31;OK\x1b\\";
const CELL: &str = "\x1b[6;18;9t";
const WITH_SIXEL: &str = "\x1b[?63;1;2;4;6c";
const WITHOUT_SIXEL: &str = "\x1b[?4;6;42c";

fn after(replies: &[&str]) -> Support {
    let mut support = Support::default();
    support.first_questions();
    replies.iter().filter_map(|it| Reply::parse(it)).for_each(|it| support.learn(it));
    support
}

#[test]
fn the_protocol_follows_from_the_replies() {
    let sixel = |colours| Some(Protocol::Sixel { colours });
    let cases: [(&[&str], _); 10] = [
        (&[KITTY, CELL, WITH_SIXEL], Some(Protocol::Kitty)),
        (&[KITTY, "\x1bP>|WezTerm 2024\x1b\\", CELL, WITH_SIXEL], Some(Protocol::Iterm2)),
        (&["\x1b_Gi=31;ENOTSUP:no\x1b\\", CELL, WITH_SIXEL], sixel(256)),
        (&["\x1b[?1;0;16S", CELL, WITH_SIXEL], sixel(16)),
        (&["\x1b[?1;0;1024S", CELL, WITH_SIXEL], sixel(256)),
        (&[CELL, WITHOUT_SIXEL], None),
        (&["\x1bP>|tmux 3.5\x1b\\", CELL, WITH_SIXEL], None),
        (&["\x1b[6;0;0t", WITH_SIXEL], None),
        (&[KITTY, CELL], None),
        (&[], None),
    ];
    for (replies, protocol) in cases {
        assert_eq!(after(replies).pixels(false).map(|it| it.protocol), protocol, "{replies:?}");
    }
}

#[test]
fn insisting_fills_gaps_but_does_not_overrule_a_no() {
    let protocol = Protocol::Sixel { colours: 256 };
    let guessed = Pixels { protocol, cell: Size::new(10, 20), has_pixel_mouse: false };
    assert_eq!(after(&["\x1bP>|tmux 3.5\x1b\\", WITH_SIXEL]).pixels(true), Some(guessed));
    assert_eq!(after(&[CELL, WITHOUT_SIXEL]).pixels(true), None);
}

#[test]
fn the_cell_is_asked_for_again_only_if_the_font_may_have_changed() {
    let mut support = after(&[CELL, WITH_SIXEL]);
    assert_eq!(support.time_left(), None);
    let mut asks = |width, height| support.measure(Size { width, height }).is_some();
    assert_eq!(
        [asks(9, 18), asks(9, 18), asks(12, 24), asks(0, 0), asks(0, 0)],
        [true, false, true, true, true]
    );
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn patches_cover_each_cell_once(cells in prop::collection::btree_set((0..8u16, 0..8u16), 0..64)) {
        let patches = patches(cells.iter().copied(), Size::new(3, 2));
        prop_assert!(patches.iter().all(|it| it.width <= 3 && it.height <= 2));
        let covered = Vec::from_iter(patches.iter().flat_map(|it| it.positions()).map(|at| (at.y, at.x)));
        prop_assert_eq!(covered.len(), cells.len());
        prop_assert_eq!(BTreeSet::from_iter(covered), cells);
    }
}
