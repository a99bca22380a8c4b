//! Sentences for a study, its position editor and its drill, and for importing games.

use jiff::tz::TimeZone;
use unicode_width::UnicodeWidthStr;

use super::PlacementText;
use super::{Cell, Lang, Wording, game, record, safe, say};
use crate::ai::Line;
use crate::app::FileTally;
use crate::app::computer::Opinion;
use crate::app::study::{
    Command, DrillState, EditorError, Place, PositionWarning, RepertoireDrill, Study, StudyRefusal,
};
use crate::coach::{Question, Reply};
use crate::engine::tree::{Figure, Markup, NodeId, Tree};
use crate::engine::{Game, IllegalMove, Move, Point, SetupError};
use crate::record::{ReadErrorKind, Record, as_moves, diagram, list, printable, unescaped};
use crate::store::{EarlierStudy, Entry, MAX_LINES};

/// The SGF properties that are shown with a comment, and the locale keys of their names.
const FACTS: [(&str, &str); 8] = [
    ("GN", "study.fact.name"),
    ("EV", "study.fact.event"),
    ("RO", "study.fact.round"),
    ("PC", "study.fact.place"),
    ("BR", "study.fact.x_rank"),
    ("WR", "study.fact.o_rank"),
    ("GC", "study.fact.about"),
    ("N", "study.fact.name"),
];

/// The most moves that are shown of the way to a position.
const MAX_PATH_MOVES: usize = 8;
/// The most comments that a search lists, and the most bytes that it shows of each.
const MAX_FOUND: usize = 1000;
const MAX_FOUND_BYTES: usize = 240;

/// A list to choose from. A row without a target is a heading.
pub struct Listing {
    pub title: String,
    pub rows: Vec<(String, Option<Target>)>,
}

/// What a row of a [`Listing`] opens.
#[derive(Clone)]
pub enum Target {
    Place(Place),
    Study(Entry),
    Game(Entry),
    Nothing,
}

pub fn refusal(wording: Wording, refusal: StudyRefusal) -> String {
    match refusal {
        StudyRefusal::Illegal(why) => game::illegal(wording, why),
        StudyRefusal::Unplayable => say!(wording, "study.refusal.unplayable"),
        StudyRefusal::NoMove => say!(wording, "study.refusal.no_move"),
        StudyRefusal::IsMainLine => say!(wording, "study.refusal.is_main_line"),
        StudyRefusal::NoBranch => say!(wording, "study.refusal.no_branch"),
        StudyRefusal::NothingToDrill => say!(wording, "study.refusal.nothing_to_drill"),
        StudyRefusal::LinesOutOfRange => say!(wording, "study.refusal.lines", max = MAX_LINES),
        StudyRefusal::NothingToUndo => say!(wording, "study.refusal.nothing_to_undo"),
        StudyRefusal::NothingToRedo => say!(wording, "study.refusal.nothing_to_redo"),
    }
}

/// Says why a typed line is no command. `usage` is the right form of its first word, if it has one.
pub fn not_understood(lang: Lang, line: &str, usage: Option<String>) -> String {
    match usage {
        Some(usage) => say!(lang, "study.misused", usage = usage),
        None => say!(lang, "study.not_a_word", text = safe(line.trim())),
    }
}

/// Returns the confirmation for a command that was carried out, or `None` if its effect is visible.
pub fn done(lang: Lang, command: &Command) -> Option<&'static str> {
    Some(lang.get(match command {
        Command::Promote => "study.done.promoted",
        Command::Delete => "study.done.deleted",
        Command::Name(_) => "study.done.named",
        Command::Save => "study.done.saved",
        Command::Undo => "study.done.undone",
        Command::Redo => "study.done.redone",
        _ => return None,
    }))
}

/// Says why an edit or an edited position is not allowed.
pub fn impossible(wording: Wording, why: EditorError) -> String {
    match why {
        EditorError::Setup(SetupError::Floating(point)) => {
            game::illegal(wording, IllegalMove::Floating(point))
        }
        EditorError::Setup(why) => {
            record::error(wording.lang, &ReadErrorKind::from(why).without_location())
        }
        EditorError::HasWon(side) => say!(wording, "study.editor.has_won", side = side),
        EditorError::OverTheEdge(point) => {
            say!(wording, "study.editor.over_the_edge", point = Cell(point))
        }
    }
}

/// Says why an edited position is allowed but could not arise in a game.
pub fn doubt(wording: Wording, doubt: PositionWarning) -> String {
    match doubt {
        PositionWarning::Counts([x, o], turn) => {
            say!(wording, "study.editor.doubt", x = x, o = o, side = turn)
        }
        PositionWarning::Overline(point) => say!(wording, "study.editor.overline", point = point),
    }
}

/// Returns the sentence that reports the coach's search for a forced win or for defences, and the
/// command that adds the answer's moves to the study.
pub fn reply(wording: Wording, game: &Game, question: Question, reply: Reply) -> (String, Command) {
    let side = game.turn();
    let keys = PlacementText::of(game.rules().rule());
    let kind = wording.lang.get(match question {
        Question::Win => "study.reply.forced_win",
        Question::Fours => keys.win_by_fours,
        Question::Threats | Question::Defences => keys.win_by_threats,
    });
    let (foe, nothing) = (side.opponent(), Command::Answer(Vec::new(), String::new()));
    let key = match reply {
        Reply::Win(line) | Reply::SearchedWin(Line { moves: line, .. }) => {
            let comment = say!(wording, "study.reply.win", side = side, kind = kind);
            let sentence = say!(wording, "study.reply.with_line", win = comment, moves = line[..]);
            return (sentence, Command::Answer(vec![line], comment));
        }
        Reply::Defences { moves, doubtful, is_partial, .. } if moves.len() + doubtful.len() > 0 => {
            let sentences = [("study.reply.defences", &moves), ("study.reply.doubtful", &doubtful)];
            let sentences = sentences.into_iter().filter(|(_, moves)| !moves.is_empty());
            let sentence = wording.lang.paragraph(&Vec::from_iter(
                sentences
                    .map(|(key, moves)| say!(wording, key, foe = foe, moves = moves[..]))
                    .chain(is_partial.then(|| say!(wording, "study.reply.partial"))),
            ));
            let lines = moves.into_iter().map(|point| vec![point]).collect();
            return (
                sentence,
                Command::Answer(lines, say!(wording, "study.reply.holds", foe = foe)),
            );
        }
        Reply::NoWin { is_proven: true } => "study.reply.none",
        Reply::NoWin { is_proven: false } => "study.reply.none_found",
        Reply::NoThreat => "study.reply.no_threat",
        Reply::Defences { is_proven: true, .. } => "study.reply.no_defence",
        Reply::Defences { is_partial: true, .. } => "study.reply.no_likely_defence",
        Reply::Defences { is_proven: false, .. } => "study.reply.no_defence_found",
    };
    (say!(wording, key, side = side, foe = foe, kind = kind), nothing)
}

/// Returns the name of a node in a list: its move, or "start", "note" or "end" if it has none. An
/// unplayable node is in brackets.
pub fn node(wording: Wording, tree: &Tree, id: NodeId) -> String {
    let node = &tree[id];
    let name = match node.turn {
        Some((_, turn)) => wording.short_move(turn),
        None if id == NodeId::ROOT => say!(wording, "study.node.start"),
        None if node.is_unplayable => "??".to_owned(),
        None if node.notes().has_comment() || tree.children(id).next().is_some() => {
            say!(wording, "study.node.note")
        }
        None => say!(wording, "study.node.end"),
    };
    if node.is_unplayable { format!("({name})") } else { name }
}

/// Returns the position's comments and the node's SGF properties listed in [`FACTS`] as safe text,
/// with one line for each paragraph. Each comment is cut to `max_bytes`.
pub fn notes(wording: Wording, study: &Study, max_bytes: usize) -> String {
    let (tree, heading) = (study.tree(), study.original());
    let (notes, is_root) = (tree.notes(), tree.cursor() == NodeId::ROOT);
    let unplayable =
        tree[tree.cursor()].is_unplayable.then(|| say!(wording, "study.node.unplayable"));
    let lines_of = |comment: &str| {
        Vec::from_iter(comment[..comment.floor_char_boundary(max_bytes)].lines().map(printable))
    };
    let mut comment = lines_of(notes.comment.trim());
    for (node, text, is_turned) in study.transposed().comments {
        comment.extend(lines_of(&text));
        // The comment's own names of points belong to the other orientation.
        let moves = || path(wording, study, Place { node, then: None });
        comment.extend(is_turned.then(|| say!(wording, "study.turned", moves = moves())));
    }
    let has_heading = heading.names != <[String; 2]>::default() || !heading.date.is_empty();
    let heading = (is_root && has_heading).then(|| super::command::one_line(wording, heading));
    let fact = |(name, key): (&str, &'static str)| {
        let value = safe(unescaped(&notes.property(name)?.escaped).trim());
        (!value.is_empty())
            .then(|| say!(wording, "help.lesson", name = say!(wording, key), text = value))
    };
    let facts = FACTS.into_iter().filter_map(fact);
    let lines = unplayable.into_iter().chain(comment).chain(heading).chain(facts);
    lines.map(|line| line + "\n").collect()
}

/// Returns [`notes`], followed by the labels that are too long to show on the board.
pub fn long_notes(wording: Wording, study: &Study, max_bytes: usize) -> String {
    let is_long =
        |(_, it): &&(Point, Markup)| matches!(it, Markup::Label(text) if text.width() > 2);
    let labels = markup(wording, study.transposed().markup.markup.iter().filter(is_long));
    notes(wording, study, max_bytes) + &labels.unwrap_or_default()
}

/// Returns the moves that lead to a place, or the last of them if there are many.
pub fn path(wording: Wording, study: &Study, Place { node, then }: Place) -> String {
    let moves = [study.tree().moves_to(node), Vec::from_iter(then.map(Move::Place))].concat();
    let skipped = moves.len().saturating_sub(MAX_PATH_MOVES);
    let shown = list::join(moves[skipped..].iter().map(|&turn| wording.short_move(turn)));
    match (skipped, moves.is_empty()) {
        (_, true) => say!(wording, "study.node.start"),
        (0, false) => shown,
        _ => format!("... {}. {shown}", skipped + 1),
    }
}

/// Lists the comments that contain `words`, or else says that there are none.
pub fn found(wording: Wording, study: &Study, words: &str) -> Result<Listing, String> {
    let places = study.find_comments(words);
    let row = |&place: &Place| {
        let notes = study.tree()[place.node].notes();
        let first = words.split_whitespace().next().unwrap_or_default().to_lowercase();
        let line =
            notes.comment.lines().find(|it| it.to_lowercase().contains(&first)).unwrap_or_default();
        let line = printable(&line[..line.floor_char_boundary(MAX_FOUND_BYTES)]);
        (format!("{}  {}", path(wording, study, place), line.trim()), Some(Target::Place(place)))
    };
    let rows = Vec::from_iter(places.iter().take(MAX_FOUND).map(row));
    let title = say!(
        wording,
        "study.find.title",
        words = safe(words),
        shown = rows.len(),
        count = places.len()
    );
    if rows.is_empty() {
        Err(say!(wording, "study.find.none", words = safe(words)))
    } else {
        Ok(Listing { title, rows })
    }
}

/// Names the moves among `lines` that are proven to win and to lose, if there are any.
pub fn proven_moves(lang: Lang, lines: &[Line]) -> Option<String> {
    let [wins, losses] = [1.0, 0.0].map(|chance| {
        let proven = lines.iter().filter(|it| it.score.is_proven() && it.score.chance() == chance);
        list::join(proven.map(|it| it.point))
    });
    let sentences = [("study.plain.wins", wins), ("study.plain.losses", losses)];
    let sentences = sentences.into_iter().filter(|it| !it.1.is_empty());
    let sentences = Vec::from_iter(sentences.map(|(key, moves)| say!(lang, key, moves = moves)));
    (!sentences.is_empty()).then(|| sentences.join("\n"))
}

/// Says what the drill waits for.
pub fn drill(wording: Wording, drill: &RepertoireDrill) -> String {
    let (lines, misses) = (drill.lines, drill.misses);
    match &drill.state {
        DrillState::YourMove => say!(wording, "study.drill.your_move", side = drill.side),
        DrillState::Missed(moves) => {
            let moves = Vec::from_iter(moves.iter().map(|&turn| wording.short_move(turn)));
            say!(wording, "study.drill.missed", moves = moves.join(" / "))
        }
        DrillState::LineDone => {
            say!(wording, "study.drill.line_done", lines = lines, misses = misses)
        }
        DrillState::RoundDone => {
            say!(wording, "study.drill.round_done", lines = lines, misses = misses)
        }
    }
}

/// Returns an outside engine's evaluation and depth if it gave them, and then its line.
pub fn opinion(wording: Wording, opinion: &Opinion) -> String {
    let value = opinion.value.as_ref().map(|it| say!(wording, "study.engine.value", value = it));
    let depth = opinion.depth.map(|depth| say!(wording, "study.engine.depth", depth = depth));
    let figures = Vec::from_iter(value.into_iter().chain(depth)).join(", ");
    format!("{figures}\n{}", list::join(&opinion.line)).trim_start().to_owned()
}

/// Lists labels and shapes, as in `h8 "A", i9 triangle`. Returns `None` if there are none.
pub fn markup<'a>(
    wording: Wording,
    all: impl Iterator<Item = &'a (Point, Markup)>,
) -> Option<String> {
    let describe = |(point, markup): &(Point, Markup)| match markup {
        Markup::Label(text) => {
            say!(wording, "study.figure.label", point = Cell(*point), text = safe(text))
        }
        Markup::Figure(Figure::Triangle) => {
            say!(wording, "study.figure.triangle", point = Cell(*point))
        }
        Markup::Figure(Figure::Square) => {
            say!(wording, "study.figure.square", point = Cell(*point))
        }
        Markup::Figure(Figure::Circle) => {
            say!(wording, "study.figure.circle", point = Cell(*point))
        }
        Markup::Figure(Figure::Cross) => say!(wording, "study.figure.cross", point = Cell(*point)),
    };
    Some(Vec::from_iter(all.map(describe)).join(", ")).filter(|text| !text.is_empty())
}

/// Returns the moves that lead to the position, in a form that can be pasted back.
pub fn moves(game: &Game) -> String {
    list::join(as_moves(game))
}

/// Returns a diagram of the position with its rule and turn, in a form that can be pasted back.
pub fn position(lang: Lang, game: &Game) -> String {
    [game::board(lang, game.rules()), diagram::write(game), game::status(lang.plain(), game, None)]
        .join("\n")
}

/// Returns the title of a study in a list: its name, or else its players, source file or first
/// moves.
pub fn title(wording: Wording, record: &Record) -> String {
    let [x, o] = game::recorded_names(wording, record);
    let players = (!x.is_empty() || !o.is_empty())
        .then(|| say!(wording, "screen.games.versus", x = x, o = o));
    let game = &record.game;
    Study::title_of(record)
        .map(|it| safe(&it))
        .or(players)
        .or(Study::source_of(record).map(safe))
        .unwrap_or_else(|| match game.setup().len() {
            0 => list::join(game.moves().iter().take(8).map(|&turn| wording.short_move(turn))),
            count => say!(wording, "study.list.set_up", count = count),
        })
}

/// Offers to continue the earlier studies of the same file, if there are any.
pub fn earlier(lang: Lang, study: &Study) -> Option<Listing> {
    let row = |it: &EarlierStudy| {
        let time = it
            .entry
            .started
            .to_zoned_datetime(TimeZone::system())
            .strftime("%Y-%m-%d %H:%M")
            .to_string();
        let words = say!(lang, "study.earlier.go_on", time = time, name = safe(&it.name));
        (words, Some(Target::Study(it.entry.clone())))
    };
    let afresh = (say!(lang, "study.earlier.afresh"), Some(Target::Nothing));
    let rows = Vec::from_iter(study.earlier_studies().iter().map(row).chain([afresh]));
    (rows.len() > 1 && !study.is_saved())
        .then(|| Listing { title: say!(lang, "study.earlier.title"), rows })
}

/// Returns a line for each remark and each error from importing a file, without the file's name.
pub fn import_notes(wording: Wording, tally: &FileTally) -> Vec<String> {
    let of_game = |game: usize, what: String| match tally.games() {
        1 => what,
        _ => say!(wording, "study.import.of_game", game = game, what = what),
    };
    let found = &tally.findings;
    let remarks =
        found.remarks.iter().map(|(game, it)| of_game(*game, record::remark(wording, it)));
    let errors =
        found.errors.iter().map(|(game, why)| of_game(*game, record::error(wording.lang, why)));
    let unlisted = found.unlisted().filter(|_| tally.games() > 1);
    let unlisted = unlisted.map(|count| say!(wording, "study.import.more", count = count));
    remarks.chain(errors).chain(unlisted).collect()
}

/// Sums up an import. `known` games were already stored, and `broken` ones could not be read.
pub fn imported(lang: Lang, imported: usize, known: usize, broken: usize) -> String {
    let skipped = [(known, "study.import.known"), (broken, "study.import.broken")];
    let skipped = skipped
        .into_iter()
        .filter(|it| it.0 > 0)
        .map(|(count, key)| say!(lang, key, count = count));
    list::join([say!(lang, "study.import.done", count = imported)].into_iter().chain(skipped))
}
