//! Reduces an image to a palette of at most 256 colours, as sixel and GIF require.
//!
//! The full screen sends a board in patches, which must join without a seam. A general quantiser
//! averages colours, so each patch would get slightly different wood. This one only picks among the
//! image's own colours, and a common colour is therefore the same in every patch.

use fnv::FnvHashMap;
use tiny_skia::Pixmap;

/// A colour joins the palette only while its pixels' squared errors add up to this much. A lone
/// pixel on the edge of a stone may then be off by a tenth of the range, which nobody sees.
const MIN_GAIN: u64 = 900;

/// An image whose pixels are indices into a palette.
pub struct Indexed {
    pub width: usize,
    /// The red, green and blue of each colour.
    pub palette: Vec<[u8; 3]>,
    /// The pixels, row by row from the top.
    pub pixels: Vec<u8>,
}

impl Indexed {
    /// Reduces an opaque image to at most `max_colours` colours, which must be 1 to 256.
    pub fn new(image: &Pixmap, max_colours: usize) -> Indexed {
        let (colours, pixels) = count_colours(image);
        let (palette, nearest) = choose_palette(&colours, max_colours);
        let pixels = pixels.into_iter().map(|colour| nearest[colour as usize]).collect();
        Indexed { width: image.width() as usize, palette, pixels }
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }
}

/// Returns each distinct colour with its number of pixels, and each pixel's place in that list.
/// Channels are rounded to six bits, so that a gradient has runs of equal pixels that compress.
fn count_colours(image: &Pixmap) -> (Vec<([u8; 3], u64)>, Vec<u32>) {
    let (mut colours, mut places) = (Vec::new(), FnvHashMap::default());
    let rounded = |pixel: &[u8; 4]| [0, 1, 2].map(|at| pixel[at] & 0xfc | pixel[at] >> 6);
    let mut pixels = Vec::with_capacity(image.pixels().len());
    for run in image.data().as_chunks().0.chunk_by(|left, right| left == right) {
        let colour = rounded(&run[0]);
        let place = *places.entry(colour).or_insert_with(|| {
            colours.push((colour, 0));
            colours.len() as u32 - 1
        });
        colours[place as usize].1 += run.len() as u64;
        pixels.extend(std::iter::repeat_n(place, run.len()));
    }
    (colours, pixels)
}

/// Repeatedly picks the colour whose pixels are furthest from the palette so far. Returns the
/// palette, and for each of `colours` the index of its nearest entry.
fn choose_palette(colours: &[([u8; 3], u64)], max_colours: usize) -> (Vec<[u8; 3]>, Vec<u8>) {
    let (mut palette, mut nearest) = (Vec::new(), vec![0; colours.len()]);
    let mut errors = vec![u64::from(u32::MAX); colours.len()];
    while palette.len() < max_colours {
        let gains =
            colours.iter().zip(&errors).map(|(&(colour, count), error)| (count * error, colour));
        let Some((MIN_GAIN.., chosen)) = gains.max() else { break };
        for (index, (colour, _)) in colours.iter().enumerate() {
            let error = (0..3).map(|at| u64::from(colour[at].abs_diff(chosen[at])).pow(2)).sum();
            if error < errors[index] {
                (errors[index], nearest[index]) = (error, palette.len() as u8);
            }
        }
        palette.push(chosen);
    }
    (palette, nearest)
}
