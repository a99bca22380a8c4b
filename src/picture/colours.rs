//! The colours of boards and pieces.

/// One colour at three depths: as RGB, as the nearest of 256 colours, and as the one of 16 colours
/// that is nearest in meaning.
#[derive(Clone, Copy, Debug)]
pub struct Colour(pub u32, pub u8, pub u8);

/// The colours of a board of stones. Black and white stones must show on each of its backgrounds.
#[derive(Debug)]
pub struct BoardColours {
    /// The board's background.
    pub background: Colour,
    pub line: Colour,
    /// The star points.
    pub star: Colour,
    /// The column letters and row numbers.
    pub label: Colour,
    /// The previews of a black and of a white stone.
    pub ghosts: [Colour; 2],
    /// The background of the cursor.
    pub cursor: Colour,
    /// The background of the last move while it flashes.
    pub flash: Colour,
    /// The background of the last move.
    pub last: Colour,
    /// The background of the winning line.
    pub win: Colour,
    /// The background of the square to which an opening rule restricts the next stone.
    pub shade: Colour,
    /// The text of a mark for a good move.
    pub good: Colour,
    /// The text of a mark for a bad move.
    pub bad: Colour,
}

pub const BLACK: Colour = Colour(0x141414, 16, 0);
pub const WHITE: Colour = Colour(0xfffefa, 231, 15);
/// The dot that marks the last move on a large stone of either colour.
pub const SPOT: Colour = Colour(0xf0402c, 196, 9);

/// The background of a warning of the opponent's threat.
pub const DANGER: Colour = Colour(0xb3121b, 124, 1);

/// The background of a board of letters.
pub const PAPER: Colour = Colour(0xfaf6ea, 230, 15);
/// The lines that are printed on squared paper.
pub const RULING: Colour = Colour(0x93b7d8, 110, 6);

/// The colours of a gravity board, which are the same in every theme.
pub struct RackColours {
    pub frame: Colour,
    pub hole: Colour,
    /// X's disc and O's disc.
    pub discs: [Colour; 2],
    /// The previews of X's disc and of O's disc.
    pub ghosts: [Colour; 2],
    /// Text about X and about O.
    pub text: [Colour; 2],
    /// The background of the winning line.
    pub win: Colour,
}

pub const RACK: RackColours = RackColours {
    frame: Colour(0x1f56c8, 26, 4),
    hole: Colour(0x0c1430, 233, 0),
    discs: [Colour(0xe0302c, 160, 1), Colour(0xffd21f, 220, 11)],
    ghosts: [Colour(0x6e2230, 52, 8), Colour(0x75682a, 58, 8)],
    text: [Colour(0xf04a44, 203, 9), Colour(0xc79a00, 178, 3)],
    win: Colour(0x5fe08a, 84, 10),
};

/// The board of the classic theme, and of picture files.
pub const WOOD: BoardColours = BoardColours {
    background: Colour(0xcc9c52, 179, 3),
    line: Colour(0x9c7533, 136, 0),
    star: Colour(0x6b4a18, 94, 0),
    label: BLACK,
    ghosts: [Colour(0x7d6138, 101, 8), Colour(0xe8d2ac, 223, 7)],
    cursor: Colour(0x62a0dc, 68, 6),
    flash: Colour(0xff2a2a, 196, 5),
    last: Colour(0xe8743c, 166, 1),
    win: Colour(0x3fae5a, 35, 2),
    shade: Colour(0xa3b35e, 143, 2),
    good: Colour(0x064d1c, 22, 4),
    bad: Colour(0x96080c, 88, 1),
};
