use super::WIN;
use crate::engine::{Game, Move, Outcome, Point, Rule, Side};
use crate::record::{Ending, Record, Variation, printable, to_top_left};

const MOVES_A_LINE: usize = 10;

pub(in crate::record) fn write(record: &Record) -> String {
    let game = &record.game;
    let mut sgf = format!("(;{}", root(record));
    // The main line is the first variation, so the others wait until it has ended.
    let mut branches = Vec::new();
    for played in 0..=game.moves().len() {
        if let Some(comment) = record.comments.get(&played) {
            sgf += &property("C", &comment.text);
            if !comment.variations.is_empty() {
                sgf += "\n(";
                branches.push((played, &comment.variations));
            }
        }
        if played % MOVES_A_LINE == 0 && !sgf.ends_with('(') {
            sgf.push('\n');
        }
        match game.moves().get(played) {
            Some(&turn) => sgf += &node(game, played, turn),
            None if sgf.ends_with('(') => sgf.push(';'),
            None => {}
        }
    }
    for (played, variations) in branches.into_iter().rev() {
        sgf.push(')');
        sgf.extend(variations.iter().map(|line| variation(game, played, line)));
    }
    sgf + ")\n"
}

fn root(record: &Record) -> String {
    let game = &record.game;
    let rules = game.rules();
    let size = match (rules.width(), rules.height()) {
        (width, height) if width == height => width.to_string(),
        (width, height) => format!("{width}:{height}"),
    };
    let rule = match rules.rule() {
        Rule::Freestyle => "Freestyle",
        Rule::Exact => "Standard",
        Rule::Renju => "Renju",
    };
    let (version, win) = (env!("CARGO_PKG_VERSION"), rules.win());
    let mut root = format!("FF[4]GM[4]CA[UTF-8]AP[inarow:{version}]");
    root.extend(record.extras.iter().map(|(name, value)| property(name, value)));
    root += &format!("SZ[{size}]{WIN}[{win}]RU[{rule}]");
    root += &property("PB", &record.names[0]);
    root += &property("PW", &record.names[1]);
    root += &property("DT", &record.date);
    root += &property("RE", &result(record));
    for side in Side::BOTH {
        let stones = game.setup().iter().filter(|stone| stone.1 == side);
        let values: String = stones.map(|stone| format!("[{}]", point(game, stone.0))).collect();
        if !values.is_empty() {
            root += &format!("A{}{values}", colour(side));
        }
    }
    if !game.setup().is_empty() || game.first() == Side::O {
        root += &property("PL", colour(game.first()));
    }
    root
}

fn result(record: &Record) -> String {
    let ending = match record.game.outcome() {
        Outcome::Win { side, .. } => Some(Ending::Win(*side)),
        Outcome::Draw => Some(Ending::Draw),
        Outcome::Continue => record.ending,
    };
    match ending {
        None => String::new(),
        Some(Ending::Draw) => "0".to_owned(),
        Some(Ending::Win(side)) => format!("{}+", colour(side)),
        Some(Ending::Resignation(side)) => format!("{}+R", colour(side)),
        Some(Ending::Time(side)) => format!("{}+T", colour(side)),
        Some(Ending::Forfeit(side)) => format!("{}+F", colour(side)),
    }
}

fn variation(game: &Game, played: usize, line: &Variation) -> String {
    let mut nodes =
        (played..).zip(&line.moves).map(|(index, &point)| node(game, index, Move::Place(point)));
    let first = nodes.next().unwrap_or_else(|| ";".to_owned());
    format!("\n({first}{}{})", property("C", &line.text), nodes.collect::<String>())
}

fn node(game: &Game, index: usize, turn: Move) -> String {
    let value = turn.point().map(|place| point(game, place)).unwrap_or_default();
    format!(";{}[{value}]", colour(game.mover(index)))
}

/// Nothing at all for an empty value.
fn property(name: &str, value: &str) -> String {
    match printable(value).trim() {
        "" => String::new(),
        text => format!("{name}[{}]", text.replace('\\', "\\\\").replace(']', "\\]")),
    }
}

fn point(game: &Game, point: Point) -> String {
    let (column, row) = to_top_left(point, game.rules().height());
    letters(column, row)
}

pub(super) fn letters(column: usize, row: usize) -> String {
    [column, row].map(|index| char::from(b'a' + index as u8)).into_iter().collect()
}

fn colour(side: Side) -> &'static str {
    match side {
        Side::X => "B",
        Side::O => "W",
    }
}
