//! The colours of each theme.

use crate::store::Skin;

/// A colour as red, green and blue, as the nearest of 256, and as the nearest in meaning of 16.
#[derive(Clone, Copy, Debug)]
pub struct Ink(pub u32, pub u8, pub u8);

#[derive(Debug)]
pub struct Inks {
    /// The text and the background of the whole screen. Without, they are the terminal's own, and
    /// every other colour is a middle tone that reads on black and on white.
    pub page: Option<[Ink; 2]>,
    /// X and O.
    pub sides: [Ink; 2],
    pub accent: Ink,
    pub good: Ink,
    pub bad: Ink,
    pub muted: Ink,
    pub board: BoardInks,
}

/// A board for stones. Black and white must both show on each of its backgrounds.
#[derive(Debug)]
pub struct BoardInks {
    pub ground: Ink,
    pub line: Ink,
    pub star: Ink,
    pub label: Ink,
    /// Black and White as they would be, were they played.
    pub ghosts: [Ink; 2],
    /// The backgrounds of the cursor, the last move as it lands and afterwards, and the winning line.
    pub cursor: Ink,
    pub flash: Ink,
    pub last: Ink,
    pub win: Ink,
    /// The square to which an opening keeps a stone.
    pub shade: Ink,
    /// For writing on it.
    pub good: Ink,
    pub bad: Ink,
}

pub const BLACK: Ink = Ink(0x141414, 16, 0);
pub const WHITE: Ink = Ink(0xfffefa, 231, 15);
/// Marks the last of the large stones, black or white.
pub const SPOT: Ink = Ink(0xf0402c, 196, 9);

pub const DANGER: Ink = Ink(0xb3121b, 124, 1);

/// The frame and the discs under gravity, which look alike in every theme.
pub struct RackInks {
    pub frame: Ink,
    pub hole: Ink,
    /// X's and O's; then as they would be, were they played; and for words about them.
    pub discs: [Ink; 2],
    pub ghosts: [Ink; 2],
    pub words: [Ink; 2],
    /// Behind the winning line.
    pub win: Ink,
}

pub const RACK: RackInks = RackInks {
    frame: Ink(0x1f56c8, 26, 4),
    hole: Ink(0x0c1430, 233, 0),
    discs: [Ink(0xe0302c, 160, 1), Ink(0xffd21f, 220, 11)],
    ghosts: [Ink(0x6e2230, 52, 8), Ink(0x75682a, 58, 8)],
    words: [Ink(0xf04a44, 203, 9), Ink(0xc79a00, 178, 3)],
    win: Ink(0x5fe08a, 84, 10),
};

const WOOD: BoardInks = BoardInks {
    ground: Ink(0xcc9c52, 179, 3),
    line: Ink(0x9c7533, 136, 0),
    star: Ink(0x6b4a18, 94, 0),
    label: BLACK,
    ghosts: [Ink(0x7d6138, 101, 8), Ink(0xe8d2ac, 223, 7)],
    cursor: Ink(0x62a0dc, 68, 6),
    flash: Ink(0xff2a2a, 196, 5),
    last: Ink(0xe8743c, 166, 1),
    win: Ink(0x3fae5a, 35, 2),
    shade: Ink(0xa3b35e, 143, 2),
    good: Ink(0x064d1c, 22, 4),
    bad: Ink(0x96080c, 88, 1),
};

const CLASSIC: Inks = Inks {
    page: None,
    sides: [Ink(0xff5f5f, 203, 9), Ink(0x0087ff, 33, 12)],
    accent: Ink(0xd78700, 172, 3),
    good: Ink(0x00af5f, 35, 2),
    bad: Ink(0xd75fd7, 170, 5),
    muted: Ink(0x808080, 244, 8),
    board: WOOD,
};

const NIGHT: Inks = Inks {
    page: Some([Ink(0xd5daea, 253, 7), Ink(0x161a26, 234, 0)]),
    sides: [Ink(0xff8fab, 211, 13), Ink(0x6fd3ee, 81, 14)],
    accent: Ink(0xf2c46d, 221, 11),
    good: Ink(0x8bdc8f, 114, 10),
    bad: Ink(0xff9a62, 209, 9),
    muted: Ink(0x77809c, 103, 8),
    board: BoardInks {
        ground: Ink(0x66738f, 60, 4),
        line: Ink(0x46516b, 237, 0),
        label: Ink(0xe6eaf5, 255, 15),
        star: Ink(0x2c3447, 235, 0),
        ghosts: [Ink(0x3b4252, 237, 8), Ink(0xaab2c4, 146, 7)],
        cursor: Ink(0xb8903c, 136, 3),
        shade: Ink(0x4f8f88, 66, 6),
        good: Ink(0xb8ffbc, 157, 10),
        bad: Ink(0xffd2b0, 223, 11),
        ..WOOD
    },
};

const PAPER: Inks = Inks {
    page: Some([Ink(0x33302a, 236, 0), Ink(0xfaf4e4, 230, 15)]),
    sides: [Ink(0xc2362b, 160, 1), Ink(0x1f5fae, 25, 4)],
    accent: Ink(0xa35400, 130, 5),
    good: Ink(0x1d7a3c, 28, 2),
    bad: Ink(0xa02c8c, 126, 1),
    muted: Ink(0x8a8272, 243, 8),
    board: BoardInks {
        ground: Ink(0x84a98c, 108, 2),
        line: Ink(0x5f8368, 65, 0),
        star: Ink(0x3c5a45, 239, 0),
        ghosts: [Ink(0x4e6353, 240, 8), Ink(0xc6d8c8, 151, 7)],
        win: Ink(0xd6a21e, 178, 3),
        shade: Ink(0xbdb878, 143, 3),
        good: Ink(0x0c2f7a, 18, 4),
        ..WOOD
    },
};

/// Nothing in it rests on telling red from green: its pairs are yellow or orange against blue.
const CONTRAST: Inks = Inks {
    page: Some([Ink(0xffffff, 231, 15), Ink(0x000000, 16, 0)]),
    sides: [Ink(0xffe135, 226, 11), Ink(0x62c4ff, 81, 14)],
    accent: Ink(0xffffff, 231, 15),
    good: Ink(0x62c4ff, 81, 14),
    bad: Ink(0xffa64d, 215, 11),
    muted: Ink(0xc4c4c4, 251, 7),
    board: BoardInks {
        // About as far from black as from white.
        ground: Ink(0x2a74f0, 33, 4),
        line: Ink(0x123a8c, 19, 0),
        label: WHITE,
        star: Ink(0x061c4c, 17, 0),
        ghosts: [Ink(0x6c6c6c, 242, 8), Ink(0xd0d0d0, 252, 7)],
        cursor: Ink(0xc8aa00, 178, 6),
        flash: Ink(0xffe135, 226, 3),
        last: Ink(0xc84400, 160, 1),
        win: Ink(0xc8aa00, 178, 3),
        shade: Ink(0x8c8c8c, 245, 5),
        good: Ink(0xffffff, 231, 15),
        bad: Ink(0xffff00, 226, 11),
    },
};

pub fn inks(skin: Skin) -> &'static Inks {
    match skin {
        Skin::Classic => &CLASSIC,
        Skin::Night => &NIGHT,
        Skin::Paper => &PAPER,
        Skin::Contrast => &CONTRAST,
    }
}
