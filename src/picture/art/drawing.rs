//! A board as a list of sprites, any part of which can be painted.

use std::hash::BuildHasher;

use fnv::{FnvBuildHasher, FnvHashMap};
use tiny_skia::Pixmap;

use super::ground::Ground;
use super::layout::{Area, Layout};
use super::paint::paint;
use super::sprite::Sprite;
use crate::picture::mark::Mark;

/// A sprite at its place in the image.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Placed {
    pub centre: [i32; 2],
    pub sprite: Sprite,
}

impl Placed {
    /// Returns the area outside which the sprite paints nothing.
    fn bounds(&self) -> Area {
        let ([x, y], [across, down]) = (self.centre, self.sprite.reach());
        Area { left: x - across, top: y - down, width: 2 * across + 1, height: 2 * down + 1 }
    }
}

/// A board that is ready to be painted.
pub struct Drawing {
    pub layout: Layout,
    /// The marks whose text the font cannot write, such as labels in most scripts other than Latin.
    pub unwritten: Vec<Mark>,
    /// The number of marks whose long text is missing, because it is unwritten or does not fit.
    pub incomplete: usize,
    pub(super) ground: Ground,
    /// The sprites, from the back to the front.
    pub(super) sprites: Vec<Placed>,
}

impl Drawing {
    /// Returns an area and a hash for each layer, from the ground to the front sprite. A pixel that
    /// lies in layers with the same hashes in two drawings has the same colour in both.
    pub fn layers(&self) -> impl Iterator<Item = (Area, u64)> {
        let hasher = FnvBuildHasher::default();
        let ground = (self.layout.whole(), hasher.hash_one((self.ground, self.layout.size)));
        let sprites = self.sprites.iter().map(move |it| (it.bounds(), hasher.hash_one(it)));
        std::iter::once(ground).chain(sprites)
    }

    /// Paints a part of the board, which must not be empty. The result is opaque.
    pub fn paint(&self, area: Area) -> Pixmap {
        let mut image =
            Pixmap::new(area.width as u32, area.height as u32).expect("the area has pixels");
        self.ground.paint(&mut image, area, self.layout.size);
        // A board has many equal stones, and each distinct sprite is painted only once.
        let mut painted = FnvHashMap::default();
        for placed in &self.sprites {
            let bounds = placed.bounds();
            if let Some(shared) = bounds.overlap(area)
                && let Some(sprite) =
                    painted.entry(&placed.sprite).or_insert_with(|| paint(&placed.sprite))
            {
                blend((&mut image, area), (sprite, bounds), shared);
            }
        }
        image
    }
}

/// Lays the `shared` part of a sprite over an image. Each comes with the area that it shows.
///
/// tiny-skia's `draw_pixmap` runs a general sampler, which is several times slower than this loop.
fn blend((image, area): (&mut Pixmap, Area), (sprite, bounds): (&Pixmap, Area), shared: Area) {
    let row = |within: Area, y: i32| {
        let start = ((y - within.top) * within.width + shared.left - within.left) as usize;
        4 * start..4 * (start + shared.width as usize)
    };
    for y in shared.top..shared.bottom() {
        let under = image.data_mut()[row(area, y)].as_chunks_mut::<4>().0;
        for (under, over) in under.iter_mut().zip(sprite.data()[row(bounds, y)].as_chunks::<4>().0)
        {
            // The colours are premultiplied, so the sprite's own need no scaling.
            let left = u16::from(u8::MAX - over[3]);
            *under =
                [0, 1, 2, 3].map(|at| over[at] + ((u16::from(under[at]) * left + 127) / 255) as u8);
        }
    }
}
