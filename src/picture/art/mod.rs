//! Draws a [`Scene`] in pixels.
//!
//! A [`Composer`] turns the scene into a list of sprites, in one of three styles. That list is
//! cheap to build and to compare, so a caller finds what changed before it paints any pixel.

mod composer;
mod drawing;
mod font;
mod ground;
mod layout;
mod letters;
mod paint;
mod rack;
mod sprite;
mod stones;

use composer::Composer;
pub use drawing::Drawing;
pub use layout::{Area, Layout};

use super::colours::BoardColours;
use super::scene::Scene;
use super::style::BoardStyle;

impl Drawing {
    /// Lays out a scene in a style. `colours` apply to a board of stones.
    pub fn new(
        scene: &Scene,
        style: BoardStyle,
        colours: &BoardColours,
        layout: Layout,
    ) -> Drawing {
        let composer = Composer::new(scene, layout);
        match style {
            BoardStyle::Letters => letters::compose(composer),
            BoardStyle::Stones => stones::compose(composer, colours),
            BoardStyle::Rack => rack::compose(composer),
        }
    }
}
