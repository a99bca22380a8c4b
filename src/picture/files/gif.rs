//! Encodes drawings as an animated GIF. A frame holds only what changed, and is otherwise
//! transparent.

use fnv::FnvHashSet;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use tiny_skia::{BlendMode, Pixmap, PixmapPaint, Transform};

use crate::picture::art::{Area, Drawing, Layout};
use crate::picture::indexed::Indexed;

/// How long a move and the final position are shown, in hundredths of a second.
const MOVE_DELAY: u16 = 80;
const END_DELAY: u16 = 400;

/// Returns an endless loop of drawings that all have this layout.
pub fn animation(
    layout: Layout,
    drawings: impl Iterator<Item = Drawing>,
) -> Result<Vec<u8>, EncodingError> {
    let [width, height] = layout.size.map(|it| it as u16);
    let mut encoder = Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;
    let (mut drawings, mut shown) = (drawings.peekable(), FnvHashSet::default());
    while let Some(drawing) = drawings.next() {
        let layers = FnvHashSet::from_iter(drawing.layers());
        let changed = shown.symmetric_difference(&layers).map(|layer| layer.0);
        let frame = frame(&drawing, &merged(changed.filter_map(|it| it.overlap(layout.whole()))));
        let delay = if drawings.peek().is_some() { MOVE_DELAY } else { END_DELAY };
        encoder.write_frame(&Frame { delay, ..frame })?;
        shown = layers;
    }
    encoder.into_inner()
}

/// Joins each area with those that it overlaps, so that few pixels are painted twice.
fn merged(areas: impl Iterator<Item = Area>) -> Vec<Area> {
    let mut merged: Vec<Area> = Vec::new();
    for area in areas {
        let overlapping = merged.extract_if(.., |it| it.overlap(area).is_some());
        let joined = overlapping.fold(area, Area::union);
        merged.push(joined);
    }
    merged
}

/// Returns a frame that repaints these areas of a drawing.
fn frame(drawing: &Drawing, areas: &[Area]) -> Frame<'static> {
    // A second pass in a row changes nothing, but a frame needs a pixel.
    let corner = Area { left: 0, top: 0, width: 1, height: 1 };
    let bounds = areas.iter().copied().reduce(Area::union).unwrap_or(corner);
    let mut image =
        Pixmap::new(bounds.width as u32, bounds.height as u32).expect("the bounds have pixels");
    let copy = PixmapPaint { blend_mode: BlendMode::Source, ..PixmapPaint::default() };
    for &area in areas {
        let (x, y, part) = (area.left - bounds.left, area.top - bounds.top, drawing.paint(area));
        image.draw_pixmap(x, y, part.as_ref(), &copy, Transform::identity(), None);
    }
    let Indexed { mut palette, mut pixels, .. } = Indexed::new(&image, 255);
    let transparent = palette.len() as u8;
    palette.push([0; 3]);
    for (index, pixel) in pixels.iter_mut().zip(image.pixels()) {
        *index = if pixel.is_opaque() { *index } else { transparent };
    }
    let (width, height) = (bounds.width as u16, bounds.height as u16);
    Frame {
        left: bounds.left as u16,
        top: bounds.top as u16,
        dispose: DisposalMethod::Keep,
        ..Frame::from_palette_pixels(
            width,
            height,
            pixels,
            palette.as_flattened(),
            Some(transparent),
        )
    }
}
