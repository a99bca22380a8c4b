//! Paints one sprite with tiny-skia.

use tiny_skia::{
    FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Paint, Path, PathBuilder, Pixmap,
    RadialGradient, Rect, Shader, SpreadMode, Stroke, Transform,
};

use super::font;
use super::sprite::{Ink, Sprite};

/// The colours of a black and of a white stone, from the highlight to the far edge.
const STONE_SHADES: [[(f32, Ink); 4]; 2] = [
    [
        (0.0, Ink::rgb(0x6e7076)),
        (0.22, Ink::rgb(0x3a3b40)),
        (0.55, Ink::rgb(0x18181b)),
        (1.0, Ink::rgb(0x050506)),
    ],
    [
        (0.0, Ink::rgb(0xffffff)),
        (0.35, Ink::rgb(0xf6f6f2)),
        (0.72, Ink::rgb(0xdadad4)),
        (1.0, Ink::rgb(0xa4a4a0)),
    ],
];

/// Returns the sprite on a transparent image, whose middle pixel is the sprite's centre.
pub fn paint(sprite: &Sprite) -> Option<Pixmap> {
    let [across, down] = sprite.reach();
    let mut brush = Brush {
        image: Pixmap::new(2 * across as u32 + 1, 2 * down as u32 + 1)?,
        place: Transform::from_translate(across as f32 + 0.5, down as f32 + 0.5),
    };
    let radius = |diameter: i32| diameter as f32 / 2.0;
    match *sprite {
        Sprite::Bar { size, ink } => {
            let [left, top] = size.map(|it| (-it / 2) as f32 - 0.5);
            let bar = Rect::from_xywh(left, top, size[0] as f32, size[1] as f32)?;
            brush.image.fill_rect(bar, &with(flat(ink)), brush.place, None);
        }
        Sprite::Dot { diameter, ink } => brush.fill(&circle(radius(diameter))?, flat(ink)),
        Sprite::Ring { diameter, pen, ink } => {
            brush.stroke(&circle(radius(diameter - pen))?, pen as f32, flat(ink))
        }
        Sprite::Line { to: [x, y], pen, ink } => {
            let mut path = PathBuilder::new();
            path.move_to(0.0, 0.0);
            path.line_to(x as f32, y as f32);
            brush.stroke(&path.finish()?, pen as f32, flat(ink))
        }
        Sprite::Text { ref text, height, ink } => {
            let pen = (height as f32 * 0.135).max(1.15);
            for (path, is_filled) in font::paths(text, height as f32) {
                brush.stroke(&path, pen, flat(ink));
                if is_filled {
                    brush.fill(&path, flat(ink));
                }
            }
        }
        Sprite::Shadow { diameter } => {
            let reach = radius(diameter) * 1.12;
            let shades = [(0.72, Ink::BLACK.opacity(45)), (1.0, Ink::BLACK.opacity(0))];
            brush.fill(&circle(reach)?, radial(0.0, reach, &shades)?);
        }
        Sprite::Stone { diameter, side } => {
            let (radius, shades) = (radius(diameter), &STONE_SHADES[side.index()]);
            brush.fill(&circle(radius)?, radial(-0.36 * radius, 1.5 * radius, shades)?);
        }
        Sprite::Hole { diameter, ink } => {
            let radius = radius(diameter);
            let bevel = vertical(radius, [Ink::BLACK.opacity(45), Ink::WHITE.opacity(32)])?;
            brush.fill(&circle(radius * 1.1)?, bevel);
            brush.fill(&circle(radius)?, flat(ink));
        }
        Sprite::Disc { diameter, ink } => {
            let radius = radius(diameter);
            let (light, dark) = (ink.mixed(Ink::WHITE, 30), ink.mixed(Ink::BLACK, 28));
            brush.fill(&circle(radius)?, vertical(radius, [dark, ink])?);
            brush
                .fill(&circle(radius * 0.92)?, vertical(radius, [ink.mixed(Ink::WHITE, 12), ink])?);
            brush.stroke(
                &circle(radius * 0.7)?,
                radius * 0.08,
                vertical(radius * 0.7, [dark, light])?,
            );
        }
    }
    Some(brush.image)
}

/// An image to paint on, with the origin at its centre.
struct Brush {
    image: Pixmap,
    place: Transform,
}

impl Brush {
    fn fill(&mut self, path: &Path, shader: Shader) {
        self.image.fill_path(path, &with(shader), FillRule::Winding, self.place, None);
    }

    fn stroke(&mut self, path: &Path, width: f32, shader: Shader) {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
        self.image.stroke_path(path, &with(shader), &stroke, self.place, None);
    }
}

fn circle(radius: f32) -> Option<Path> {
    PathBuilder::from_circle(0.0, 0.0, radius)
}

fn with(shader: Shader) -> Paint {
    Paint { shader, ..Paint::default() }
}

fn flat(ink: Ink) -> Shader<'static> {
    Shader::SolidColor(ink.into())
}

/// Returns a gradient that spreads from the point `(offset, offset)` to a distance of `radius`.
fn radial(offset: f32, radius: f32, shades: &[(f32, Ink)]) -> Option<Shader<'static>> {
    let centre = (offset, offset).into();
    let stops = shades.iter().map(|&(at, ink)| GradientStop::new(at, ink.into())).collect();
    RadialGradient::new(centre, 0.0, centre, radius, stops, SpreadMode::Pad, Transform::identity())
}

/// Returns a gradient from `reach` above the origin to `reach` below it.
fn vertical(reach: f32, [top, bottom]: [Ink; 2]) -> Option<Shader<'static>> {
    let stops = vec![GradientStop::new(0.0, top.into()), GradientStop::new(1.0, bottom.into())];
    let (from, to) = ((0.0, -reach).into(), (0.0, reach).into());
    LinearGradient::new(from, to, stops, SpreadMode::Pad, Transform::identity())
}
