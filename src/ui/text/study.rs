//! Sentences for a study, its position editor and its explorer, and for importing games.

use jiff::tz::TimeZone;

use super::PlacementText;
use super::{Lang, game, record, safe, say};
use crate::app::FileTally;
use crate::app::study::{Command, EditorError, PositionWarning, Study, StudyRefusal};
use crate::coach::{Question, Reply};
use crate::engine::tree::{Figure, Markup, NodeId, Tree};
use crate::engine::{Game, Point};
use crate::record::{ReadErrorKind, Record, as_moves, diagram, list, printable, unescaped};
use crate::store::{Continuation, EarlierStudy};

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

pub fn refusal(lang: Lang, refusal: StudyRefusal) -> String {
    match refusal {
        StudyRefusal::Illegal(why) => game::illegal(lang, why),
        StudyRefusal::Unplayable => say!(lang, "study.refusal.unplayable"),
        StudyRefusal::NoMove => say!(lang, "study.refusal.no_move"),
        StudyRefusal::IsMainLine => say!(lang, "study.refusal.is_main_line"),
        StudyRefusal::NoBranch => say!(lang, "study.refusal.no_branch"),
        StudyRefusal::NothingToUndo => say!(lang, "study.refusal.nothing_to_undo"),
        StudyRefusal::NothingToRedo => say!(lang, "study.refusal.nothing_to_redo"),
    }
}

/// Returns the confirmation for a command that was carried out, or `None` if its effect is visible.
pub fn done(lang: Lang, command: &Command) -> Option<&'static str> {
    Some(lang.get(match command {
        Command::Promote => "study.done.promoted",
        Command::Delete => "study.done.deleted",
        Command::Name(_) => "study.done.named",
        Command::Undo => "study.done.undone",
        Command::Redo => "study.done.redone",
        _ => return None,
    }))
}

/// Says why an edit or an edited position is not allowed.
pub fn impossible(lang: Lang, why: EditorError) -> String {
    match why {
        EditorError::Setup(why) => {
            record::error(lang, &ReadErrorKind::from(why).without_location())
        }
        EditorError::HasWon(side) => say!(lang, "study.editor.has_won", side = side),
        EditorError::OverTheEdge(point) => say!(lang, "study.editor.over_the_edge", point = point),
    }
}

/// Says why an edited position is allowed but could not arise in a game.
pub fn doubt(lang: Lang, doubt: PositionWarning) -> String {
    match doubt {
        PositionWarning::Counts([x, o], turn) => {
            say!(lang, "study.editor.doubt", x = x, o = o, side = turn)
        }
        PositionWarning::Overline(point) => say!(lang, "study.editor.overline", point = point),
    }
}

/// Returns the sentence that reports the coach's search for a forced win or for defences, and the
/// command that adds the answer's moves to the study.
pub fn reply(lang: Lang, game: &Game, question: Question, reply: Reply) -> (String, Command) {
    let side = game.turn();
    let keys = PlacementText::of(game.rules().rule());
    let kind = lang.get(match question {
        Question::Fours => keys.win_by_fours,
        Question::Threats | Question::Defences => keys.win_by_threats,
    });
    let (foe, nothing) = (side.opponent(), Command::Answer(Vec::new(), String::new()));
    let key = match reply {
        Reply::Win(line) => {
            let comment = say!(lang, "study.reply.win", side = side, kind = kind);
            let sentence =
                say!(lang, "study.reply.with_line", win = comment, moves = list::join(&line));
            return (sentence, Command::Answer(vec![line], comment));
        }
        Reply::Defences { moves, doubtful, is_partial, .. } if moves.len() + doubtful.len() > 0 => {
            let sentences = [("study.reply.defences", &moves), ("study.reply.doubtful", &doubtful)];
            let sentences = sentences.into_iter().filter(|(_, moves)| !moves.is_empty());
            let sentence = lang.paragraph(&Vec::from_iter(
                sentences
                    .map(|(key, moves)| say!(lang, key, foe = foe, moves = list::join(moves)))
                    .chain(is_partial.then(|| say!(lang, "study.reply.partial"))),
            ));
            let lines = moves.into_iter().map(|point| vec![point]).collect();
            return (sentence, Command::Answer(lines, say!(lang, "study.reply.holds", foe = foe)));
        }
        Reply::NoWin { is_proven: true } => "study.reply.none",
        Reply::NoWin { is_proven: false } => "study.reply.none_found",
        Reply::NoThreat => "study.reply.no_threat",
        Reply::Defences { is_proven: true, .. } => "study.reply.no_defence",
        Reply::Defences { is_partial: true, .. } => "study.reply.no_likely_defence",
        Reply::Defences { is_proven: false, .. } => "study.reply.no_defence_found",
    };
    (say!(lang, key, side = side, foe = foe, kind = kind), nothing)
}

/// Returns the name of a node in a list: its move, or "start", "note" or "end" if it has none. An
/// unplayable node is in brackets.
pub fn node(lang: Lang, tree: &Tree, id: NodeId) -> String {
    let node = &tree[id];
    let name = match node.turn {
        Some((_, turn)) => turn.to_string(),
        None if id == NodeId::ROOT => say!(lang, "study.node.start"),
        None if node.is_unplayable => "??".to_owned(),
        None if node.notes().has_comment() || tree.children(id).next().is_some() => {
            say!(lang, "study.node.note")
        }
        None => say!(lang, "study.node.end"),
    };
    if node.is_unplayable { format!("({name})") } else { name }
}

/// Returns the current node's comment and its SGF properties listed in [`FACTS`] as safe text, with
/// one line for each paragraph. The comment is cut to `max_bytes`.
pub fn notes(lang: Lang, study: &Study, max_bytes: usize) -> String {
    let (tree, heading) = (study.tree(), study.original());
    let (notes, is_root) = (tree.notes(), tree.cursor() == NodeId::ROOT);
    let unplayable = tree[tree.cursor()].is_unplayable.then(|| say!(lang, "study.node.unplayable"));
    let comment = notes.comment.trim();
    let comment = comment[..comment.floor_char_boundary(max_bytes)].lines().map(printable);
    let has_heading = heading.names != <[String; 2]>::default() || !heading.date.is_empty();
    let heading = (is_root && has_heading).then(|| super::command::one_line(lang, heading));
    let fact = |(name, key): (&str, &'static str)| {
        let value = safe(unescaped(&notes.property(name)?.escaped).trim());
        (!value.is_empty()).then(|| say!(lang, "help.lesson", name = lang.get(key), text = value))
    };
    let facts = FACTS.into_iter().filter_map(fact);
    let lines = unplayable.into_iter().chain(comment).chain(heading).chain(facts);
    lines.map(|line| line + "\n").collect()
}

/// Lists labels and shapes, as in `h8 "A", i9 triangle`. Returns `None` if there are none.
pub fn markup<'a>(lang: Lang, all: impl Iterator<Item = &'a (Point, Markup)>) -> Option<String> {
    let describe = |(point, markup): &(Point, Markup)| match markup {
        Markup::Label(text) => format!("{point} \"{}\"", safe(text)),
        Markup::Figure(Figure::Triangle) => say!(lang, "study.figure.triangle", point = point),
        Markup::Figure(Figure::Square) => say!(lang, "study.figure.square", point = point),
        Markup::Figure(Figure::Circle) => say!(lang, "study.figure.circle", point = point),
        Markup::Figure(Figure::Cross) => say!(lang, "study.figure.cross", point = point),
    };
    Some(Vec::from_iter(all.map(describe)).join(", ")).filter(|text| !text.is_empty())
}

/// Returns the moves that lead to the position, in a form that can be pasted back.
pub fn moves(game: &Game) -> String {
    list::join(as_moves(game))
}

/// Returns a diagram of the position with its rule and turn, in a form that can be pasted back.
pub fn position(lang: Lang, game: &Game) -> String {
    [game::board(lang, game.rules()), diagram::write(game), game::status(lang, game, None)]
        .join("\n")
}

/// Returns the title of a study in a list: its name, or else its players, source file or first
/// moves.
pub fn title(lang: Lang, record: &Record) -> String {
    let [x, o] = record.names.each_ref().map(|name| safe(name));
    let players =
        (!x.is_empty() || !o.is_empty()).then(|| say!(lang, "screen.games.versus", x = x, o = o));
    let game = &record.game;
    Study::title_of(record)
        .map(|it| safe(&it))
        .or(players)
        .or(Study::source_of(record).map(safe))
        .unwrap_or_else(|| match game.setup().len() {
            0 => list::join(game.moves().iter().take(8)),
            count => say!(lang, "study.list.set_up", count = count),
        })
}

/// Returns the row that offers to continue an earlier study.
pub fn earlier(lang: Lang, study: &EarlierStudy) -> String {
    let changed = study.entry.started.to_zoned_datetime(TimeZone::system());
    let time = changed.strftime("%Y-%m-%d %H:%M");
    say!(lang, "study.earlier.go_on", time = time, name = safe(&study.name))
}

/// Returns the explorer's row for a move.
pub fn continuation(lang: Lang, it: Continuation) -> String {
    let [wins, draws, losses] = it.results;
    let score = it.score().map_or("-".to_owned(), |percent| format!("{percent}%"));
    say!(
        lang,
        "study.explorer.line",
        point = it.point,
        count = it.games,
        score = score,
        wins = wins,
        ties = draws,
        losses = losses
    )
}

/// Returns a line for each remark and each error from importing a file, without the file's name.
pub fn import_notes(lang: Lang, tally: &FileTally) -> Vec<String> {
    let of_game = |game: usize, what: String| match tally.games() {
        1 => what,
        _ => say!(lang, "study.import.of_game", game = game, what = what),
    };
    let found = &tally.findings;
    let remarks = found.remarks.iter().map(|(game, it)| of_game(*game, record::remark(lang, it)));
    let errors = found.errors.iter().map(|(game, why)| of_game(*game, record::error(lang, why)));
    let unlisted = found.unlisted().filter(|_| tally.games() > 1);
    let unlisted = unlisted.map(|count| say!(lang, "study.import.more", count = count));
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
