//! Sentences for a study, its position editor and its explorer, and for importing games.

use jiff::tz::TimeZone;

use super::PlacementText;
use super::{Cell, Lang, Wording, game, record, safe, say};
use crate::app::FileTally;
use crate::app::study::{Command, EditorError, PositionWarning, Study, StudyRefusal};
use crate::coach::{Question, Reply};
use crate::engine::tree::{Figure, Markup, NodeId, Tree};
use crate::engine::{Game, IllegalMove, Point, SetupError};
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

pub fn refusal(wording: Wording, refusal: StudyRefusal) -> String {
    match refusal {
        StudyRefusal::Illegal(why) => game::illegal(wording, why),
        StudyRefusal::Unplayable => say!(wording, "study.refusal.unplayable"),
        StudyRefusal::NoMove => say!(wording, "study.refusal.no_move"),
        StudyRefusal::IsMainLine => say!(wording, "study.refusal.is_main_line"),
        StudyRefusal::NoBranch => say!(wording, "study.refusal.no_branch"),
        StudyRefusal::NothingToUndo => say!(wording, "study.refusal.nothing_to_undo"),
        StudyRefusal::NothingToRedo => say!(wording, "study.refusal.nothing_to_redo"),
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
        Question::Fours => keys.win_by_fours,
        Question::Threats | Question::Defences => keys.win_by_threats,
    });
    let (foe, nothing) = (side.opponent(), Command::Answer(Vec::new(), String::new()));
    let key = match reply {
        Reply::Win(line) => {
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

/// Returns the current node's comment and its SGF properties listed in [`FACTS`] as safe text, with
/// one line for each paragraph. The comment is cut to `max_bytes`.
pub fn notes(wording: Wording, study: &Study, max_bytes: usize) -> String {
    let (tree, heading) = (study.tree(), study.original());
    let (notes, is_root) = (tree.notes(), tree.cursor() == NodeId::ROOT);
    let unplayable =
        tree[tree.cursor()].is_unplayable.then(|| say!(wording, "study.node.unplayable"));
    let comment = notes.comment.trim();
    let comment = comment[..comment.floor_char_boundary(max_bytes)].lines().map(printable);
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
        lang.plain(),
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
