//! The colours of each theme.

use crate::picture::colours::{self, BoardColours, Colour, WHITE, WOOD};
use crate::store::ColourTheme;

/// The colours of one theme.
#[derive(Debug)]
pub struct ThemeColours {
    /// The text and background colours of the whole screen. `None` keeps the terminal's own, and
    /// the theme's other colours must then be mid-tones that are legible on both black and white.
    pub page: Option<[Colour; 2]>,
    /// The colours of X and of O.
    pub sides: [Colour; 2],
    pub accent: Colour,
    pub good: Colour,
    pub bad: Colour,
    pub muted: Colour,
    pub board: BoardColours,
}

const CLASSIC: ThemeColours = ThemeColours {
    page: None,
    sides: [Colour(0xff5f5f, 203, 9), Colour(0x0087ff, 33, 12)],
    accent: Colour(0xd78700, 172, 3),
    good: Colour(0x00af5f, 35, 2),
    bad: Colour(0xd75fd7, 170, 5),
    muted: Colour(0x808080, 244, 8),
    board: WOOD,
};

const NIGHT: ThemeColours = ThemeColours {
    page: Some([Colour(0xd5daea, 253, 7), Colour(0x161a26, 234, 0)]),
    sides: [Colour(0xff8fab, 211, 13), Colour(0x6fd3ee, 81, 14)],
    accent: Colour(0xf2c46d, 221, 11),
    good: Colour(0x8bdc8f, 114, 10),
    bad: Colour(0xff9a62, 209, 9),
    muted: Colour(0x77809c, 103, 8),
    board: BoardColours {
        background: Colour(0x66738f, 60, 4),
        line: Colour(0x46516b, 237, 0),
        label: Colour(0xe6eaf5, 255, 15),
        star: Colour(0x2c3447, 235, 0),
        ghosts: [Colour(0x3b4252, 237, 8), Colour(0xaab2c4, 146, 7)],
        cursor: Colour(0xb8903c, 136, 3),
        shade: Colour(0x4f8f88, 66, 6),
        good: Colour(0xb8ffbc, 157, 10),
        bad: Colour(0xffd2b0, 223, 11),
        ..WOOD
    },
};

const PAPER: ThemeColours = ThemeColours {
    page: Some([Colour(0x33302a, 236, 0), Colour(0xfaf4e4, 230, 15)]),
    sides: [Colour(0xc2362b, 160, 1), Colour(0x1f5fae, 25, 4)],
    accent: Colour(0xa35400, 130, 5),
    good: Colour(0x1d7a3c, 28, 2),
    bad: Colour(0xa02c8c, 126, 1),
    muted: Colour(0x8a8272, 243, 8),
    board: BoardColours {
        background: Colour(0x84a98c, 108, 2),
        line: Colour(0x5f8368, 65, 0),
        star: Colour(0x3c5a45, 239, 0),
        ghosts: [Colour(0x4e6353, 240, 8), Colour(0xc6d8c8, 151, 7)],
        win: Colour(0xd6a21e, 178, 3),
        shade: Colour(0xbdb878, 143, 3),
        good: Colour(0x0c2f7a, 18, 4),
        ..WOOD
    },
};

/// The colours of a board that is a sheet of squared paper. Its lines have the muted colour.
pub const SQUARED_PAPER: ThemeColours = ThemeColours {
    page: Some([Colour(0x33302a, 236, 0), colours::PAPER]),
    muted: colours::RULING,
    ..PAPER
};

/// A theme that never relies on telling red from green. It pairs yellow or orange with blue.
const CONTRAST: ThemeColours = ThemeColours {
    page: Some([Colour(0xffffff, 231, 15), Colour(0x000000, 16, 0)]),
    sides: [Colour(0xffe135, 226, 11), Colour(0x62c4ff, 81, 14)],
    accent: Colour(0xffffff, 231, 15),
    good: Colour(0x62c4ff, 81, 14),
    bad: Colour(0xffa64d, 215, 11),
    muted: Colour(0xc4c4c4, 251, 7),
    board: BoardColours {
        // This blue contrasts about equally with black and with white.
        background: Colour(0x2a74f0, 33, 4),
        line: Colour(0x123a8c, 19, 0),
        label: WHITE,
        star: Colour(0x061c4c, 17, 0),
        ghosts: [Colour(0x6c6c6c, 242, 8), Colour(0xd0d0d0, 252, 7)],
        cursor: Colour(0xc8aa00, 178, 6),
        flash: Colour(0xffe135, 226, 3),
        last: Colour(0xc84400, 160, 1),
        win: Colour(0xc8aa00, 178, 3),
        shade: Colour(0x8c8c8c, 245, 5),
        good: Colour(0xffffff, 231, 15),
        bad: Colour(0xffff00, 226, 11),
    },
};

/// Returns the colours of a theme.
pub fn colours(skin: ColourTheme) -> &'static ThemeColours {
    match skin {
        ColourTheme::Classic => &CLASSIC,
        ColourTheme::Night => &NIGHT,
        ColourTheme::Paper => &PAPER,
        ColourTheme::Contrast => &CONTRAST,
    }
}
