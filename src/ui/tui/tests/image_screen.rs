//! Emulates the images of a terminal, so that tests can see the pixels that a user would.

use std::collections::BTreeMap;
use std::io::Cursor;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use ratatui::layout::{Position, Size};

type Rgb = [u8; 3];
/// An image as rows of pixels.
type Rows = Vec<Vec<Rgb>>;
/// The pixels of each cell that an image covers, row by row.
type Cells = BTreeMap<Position, Vec<Rgb>>;

pub struct ImageScreen {
    cell: Size,
    cursor: Position,
    /// The pixels that sixel and iTerm2's images have painted.
    painted: Cells,
    /// kitty's images, by their order from back to front.
    layers: BTreeMap<u32, Cells>,
    /// The number and the data so far of the image that kitty's protocol is sending.
    loading: (u32, String),
}

impl ImageScreen {
    pub fn new(cell: Size) -> ImageScreen {
        let (cursor, painted, layers, loading) = Default::default();
        ImageScreen { cell, cursor, painted, layers, loading }
    }

    /// Returns the pixels in a cell, or `None` if the cell's text is visible.
    pub fn pixels(&self, at: Position) -> Option<&Vec<Rgb>> {
        self.layers.values().rev().chain([&self.painted]).find_map(|cells| cells.get(&at))
    }

    pub fn layer_count(&self) -> usize {
        self.layers.len()
    }

    pub fn erase(&mut self, at: Position) {
        self.painted.remove(&at);
    }

    pub fn process(&mut self, bytes: &[u8]) {
        for command in std::str::from_utf8(bytes).unwrap().split('\x1b').skip(1) {
            let (kind, body) = command.split_at(1);
            match (kind, &numbers(&body[..body.len().min(12)])[..]) {
                ("[", &[y, x]) if body.ends_with('H') => {
                    self.cursor = Position::new(x as u16 - 1, y as u16 - 1)
                }
                ("[", &[count]) if body.ends_with('X') => {
                    let Position { x, y } = self.cursor;
                    (x..x + count as u16).for_each(|x| self.erase(Position { x, y }));
                }
                ("P", _) => self.painted.extend(self.cut(&sixel(body))),
                ("]", [1337]) => {
                    let data = body.split_once(':').unwrap().1.strip_suffix('\x07').unwrap();
                    self.painted.extend(self.cut(&png(data)));
                }
                ("_", _) => self.kitty(body.strip_prefix('G').unwrap()),
                ("\\", []) => {}
                _ => panic!("unknown command {command:?}"),
            }
        }
    }

    fn kitty(&mut self, command: &str) {
        let (keys, data) = command.split_once(';').unwrap_or((command, ""));
        let keys = BTreeMap::from_iter(keys.split(',').map(|it| it.split_once('=').unwrap()));
        match keys.get("a") {
            Some(&"d") => return drop(self.layers.remove(&keys["i"].parse().unwrap()).unwrap()),
            Some(_) => self.loading = (keys["z"].parse().unwrap(), String::new()),
            None => {}
        }
        assert!(data.len() <= 4096);
        self.loading.1 += data;
        if keys["m"] == "0" {
            self.layers.insert(self.loading.0, self.cut(&png(&self.loading.1)));
        }
    }

    /// Cuts an image at the cursor into cells.
    fn cut(&self, rows: &Rows) -> Cells {
        let mut cells = Cells::new();
        for (y, band) in (self.cursor.y..).zip(rows.chunks(self.cell.height.into())) {
            for row in band {
                for (x, pixels) in (self.cursor.x..).zip(row.chunks(self.cell.width.into())) {
                    cells.entry(Position { x, y }).or_default().extend(pixels);
                }
            }
        }
        cells
    }
}

fn numbers(text: &str) -> Vec<usize> {
    text.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect()
}

fn png(base64: &str) -> Rows {
    let mut decoder = png::Decoder::new(Cursor::new(BASE64_STANDARD.decode(base64).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    bytes.as_chunks().0.chunks(width).map(<[Rgb]>::to_vec).collect()
}

fn sixel(command: &str) -> Rows {
    let mut rest = command.split_once('q').unwrap().1;
    let (mut rows, mut palette) = (Rows::new(), BTreeMap::new());
    let (mut colour, mut x, mut top, mut repeats) = (0, 0, 0, 1);
    while let Some(&first) = rest.as_bytes().first() {
        let end = 1 + rest[1..].bytes().take_while(|it| it.is_ascii_digit() || *it == b';').count();
        match (first, &numbers(&rest[..end])[..]) {
            (b'"', &[1, 1, width, height]) => rows = vec![vec![[255, 0, 255]; width]; height],
            (b'#', &[index, 2, red, green, blue]) => {
                palette.insert(index, [red, green, blue].map(|it| (it * 255 / 100) as u8));
            }
            (b'#', &[index]) => colour = index,
            (b'!', &[count]) => repeats = count,
            (b'$', []) => x = 0,
            (b'-', []) => (x, top) = (0, top + 6),
            (b'?'..=b'~', []) => {
                for bit in (0..6).filter(|bit| (first - b'?') >> bit & 1 == 1) {
                    rows[top + bit][x..x + repeats].fill(palette[&colour]);
                }
                (x, repeats) = (x + repeats, 1);
            }
            _ => panic!("bad sixel at {:?}", &rest[..end]),
        }
        rest = &rest[end..];
    }
    rows
}
