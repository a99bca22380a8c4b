use std::io::Cursor;

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::colours::WOOD;
use super::{Area, BoardStyle, Drawing, ImageFormat, Layout, Mark, MarkKind, Scene};
use crate::engine::testing::{played, point, random_game, rules};
use crate::engine::tree::Markup;
use crate::engine::{Game, Move, Rule, Rules};

/// Returns a game of exactly this many random moves.
fn game_of(rules: Rules, moves: usize) -> Game {
    let games = (0..).map(|seed| random_game(rules, moves, &mut StdRng::seed_from_u64(seed)));
    games.into_iter().find(|game| game.moves().len() == moves).unwrap()
}

fn drawing(game: &Game, marks: Vec<Mark>) -> Drawing {
    let (rules, scene) = (game.rules(), Scene::new(game, marks));
    Drawing::new(&scene, BoardStyle::usual(rules), &WOOD, Layout::with_margin(rules, 41, 30))
}

fn png_pixels(game: &Game) -> Vec<[u8; 3]> {
    let bytes = ImageFormat::Png.encode(game, Vec::new()).unwrap().bytes;
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels.as_chunks().0.to_vec()
}

/// Plays a GIF, and calls `look` with each frame's number and all the pixels that are then visible.
/// Returns the number of frames.
fn play_gif(bytes: &[u8], mut look: impl FnMut(usize, &[[u8; 3]])) -> usize {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).unwrap();
    let width = usize::from(decoder.width());
    let (mut shown, mut count) = (vec![[0; 3]; width * usize::from(decoder.height())], 0);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let rows = frame.buffer.as_chunks().0.chunks(frame.width.into());
        for (y, row) in (usize::from(frame.top)..).zip(rows) {
            for (x, &[red, green, blue, alpha]) in (usize::from(frame.left)..).zip(row) {
                if alpha > 0 {
                    shown[y * width + x] = [red, green, blue];
                }
            }
        }
        look(count, &shown);
        count += 1;
    }
    count
}

#[test]
fn each_frame_of_a_gif_looks_like_the_png_of_its_position() {
    let mut with_passes = played(rules(9, 9, 5, Rule::Renju), "e5 f5 e6 f6 e7 f7");
    with_passes.apply(Move::Pass).unwrap();
    let won = played(Rules::default(), "b2 a1 c1 a3 a2 b1 c2");
    for game in
        [with_passes, won, game_of(rules(7, 6, 4, Rule::Gravity), 5), Game::new(Rules::GOMOKU)]
    {
        let gif = ImageFormat::Gif.encode(&game, Vec::new()).unwrap().bytes;
        let frames = play_gif(&gif, |moves, shown| {
            let wanted = png_pixels(&game.after(moves));
            assert_eq!(shown.len(), wanted.len());
            let channels = shown.as_flattened().iter().zip(wanted.as_flattened());
            let worst = channels.map(|(shown, &wanted)| shown.abs_diff(wanted)).max();
            assert!(worst <= Some(40), "{worst:?} after {moves} moves");
        });
        assert_eq!(frames, game.moves().len() + 1);
    }
}

#[test]
fn a_gif_of_sixty_moves_is_under_a_megabyte() {
    let boards = [
        Rules::GOMOKU,
        rules(15, 15, 5, Rule::Caro),
        rules(8, 8, 8, Rule::Freestyle),
        rules(26, 26, 5, Rule::Freestyle),
        rules(26, 26, 4, Rule::Freestyle),
        rules(9, 7, 7, Rule::Gravity),
    ];
    for rules in boards {
        let size = ImageFormat::Gif.encode(&game_of(rules, 60), Vec::new()).unwrap().bytes.len();
        assert!(size < 1_000_000, "{size} bytes for {rules:?}");
    }
}

#[test]
fn stones_have_their_colours_on_their_points() {
    let drawing = drawing(&played(Rules::GOMOKU, "a1 o14 h8"), Vec::new());
    let image = drawing.paint(drawing.layout.whole());
    let blue = |name| {
        let [x, y] = drawing.layout.centre(point(name));
        image.pixel(x as u32 + 6, y as u32 + 6).unwrap().blue()
    };
    assert!(blue("a1") < 40 && blue("o14") > 190 && (60..110).contains(&blue("c3")));
    assert_eq!(drawing.layout.centre(point("a1")), [30 + 20, 30 + 14 * 41 + 20]);
}

#[test]
fn a_part_is_painted_exactly_as_in_the_whole() {
    let game = game_of(Rules::GOMOKU, 80);
    let drawing = drawing(&game, Mark::numbers(&game));
    let whole = drawing.paint(drawing.layout.whole());
    for (left, top) in [(0, 0), (133, 301), (575, 605)] {
        let part = drawing.paint(Area { left, top, width: 100, height: 70 });
        let wanted = tiny_skia::IntRect::from_xywh(left, top, 100, 70).unwrap();
        assert!(part == whole.clone_rect(wanted).unwrap(), "at {left}, {top}");
    }
}

#[test]
fn a_label_is_reported_lost_if_it_is_too_long_or_the_font_lacks_it() {
    let game = Game::new(Rules::GOMOKU);
    let lost = |text: &str| {
        let label = Mark::of_markup(point("h8"), &Markup::Label(text.into()), MarkKind::Caption);
        ImageFormat::Png.encode(&game, Vec::from_iter(label)).unwrap().lost_labels
    };
    assert_eq!(
        ["A", "win!", "54%", "LONGER", "胜", "好", "Ж", "far too long a label"].map(lost),
        [0, 0, 0, 0, 0, 1, 1, 1]
    );
}

#[test]
fn move_numbers_of_three_digits_fit_on_the_largest_boards() {
    for win in [4, 5] {
        let game = game_of(rules(26, 26, win, Rule::Freestyle), 110);
        assert_eq!(ImageFormat::Png.encode(&game, Vec::new()).unwrap().lost_labels, 0);
    }
}
