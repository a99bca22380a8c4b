//! The panels of the tools that are on: the analysis, an outside engine and the explorer.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::app::analysis::OutsideAnalysis;
use crate::app::study::{Explorer, Tools};
use crate::engine::{Game, Point};
use crate::ui::text::{self, say};
use crate::ui::tui::canvas::{Canvas, paragraphs, split_top};
use crate::ui::tui::input::Input;
use crate::ui::tui::move_values::{label, row};

/// The rows for explaining a move, which the analysis gets if the list of moves keeps as many.
const EXPLANATION_HEIGHT: u16 = 6;
const ENGINE_HEIGHT: u16 = 5;
const MIN_EXPLORER_HEIGHT: u16 = 6;

/// Draws the tools at the top of `area`, and returns the area below them. `expected` is the line of
/// the followed move, or else of the best.
pub fn draw(
    canvas: &mut Canvas,
    mut area: Rect,
    tools: &Tools,
    game: &Game,
    followed: Option<usize>,
    expected: &[Point],
) -> Rect {
    let engine = tools.outside.as_ref().map_or(0, |_| ENGINE_HEIGHT);
    let usual = (canvas.area.height * 2 / 5).clamp(MIN_EXPLORER_HEIGHT, 14);
    let found = tools.explorer.as_ref().map(|it| it.found.as_ref().map_or(0, |it| it.moves.len()));
    let explorer = found.map_or(0, |moves| (moves as u16 + 3).clamp(MIN_EXPLORER_HEIGHT, usual));
    let room = area.height.saturating_sub(engine);
    let mut take = |height: u16| {
        let top;
        [top, area] = split_top(area, height);
        top
    };
    if tools.is_analysing {
        let rows = tools.request.count as u16 + 3;
        let spare =
            room.saturating_sub(rows + explorer + EXPLANATION_HEIGHT).min(2 * EXPLANATION_HEIGHT);
        let height = (rows + spare).min(room.saturating_sub(explorer.min(MIN_EXPLORER_HEIGHT)));
        draw_analysis(canvas, take(height), tools, game, followed, expected);
    }
    tools.outside.iter().for_each(|outside| draw_engine(canvas, take(engine), outside, game));
    tools.explorer.iter().for_each(|it| draw_explorer(canvas, take(explorer), it));
    area
}

fn draw_analysis(
    canvas: &mut Canvas,
    area: Rect,
    tools: &Tools,
    game: &Game,
    followed: Option<usize>,
    expected: &[Point],
) {
    let (wording, palette) = (canvas.wording(), canvas.palette);
    let Some(side) = game.to_move() else {
        let inside = canvas.panel(area, "", false);
        return canvas.lines(
            inside,
            paragraphs(&[(say!(wording, "screen.analysis.over"), palette.muted())], inside.width),
        );
    };
    let title =
        if tools.request.keep_even { "study.analysis.even" } else { "screen.analysis.best" };
    let inside = canvas.panel(area, &say!(wording, title, side = side), false);
    if !tools.request.excluded.is_empty() {
        canvas.caption(
            area,
            vec![
                say!(wording, "study.analysis.without", moves = tools.request.excluded[..]).into(),
            ],
        );
    }
    let (ranking, all_excluded) = (tools.ranking(), tools.request.moves(game).is_empty());
    let best = ranking.map(|it| it.best()).unwrap_or_default();
    let state = match best.iter().find(|it| !it.line.score.is_proven()) {
        _ if all_excluded => say!(wording, "study.analysis.all_excluded"),
        _ if best.is_empty() => say!(wording, "screen.analysis.starting"),
        Some(first) => say!(wording, "screen.analysis.depth", depth = first.line.depth),
        None => say!(wording, "screen.analysis.solved"),
    };
    canvas.line(inside, 0, Span::styled(state, palette.muted()));
    let [list, inside] = split_top(inside, 1 + best.len() as u16);
    for ((rank, candidate), place) in best.iter().enumerate().zip(list.rows().skip(1)) {
        canvas.line(place, 0, row(canvas, &candidate.line, rank, place.width));
        canvas.targets.push((place, Input::Row(rank)));
        if followed == Some(rank) {
            canvas.pointer(place);
        }
    }
    let Some(told) = best.get(followed.unwrap_or(0)) else { return };
    let only = if told.loses() { "screen.analysis.lost" } else { "screen.analysis.only" };
    let only = ranking.filter(|it| it.others_lose).map(|_| (say!(wording, only), palette.bad()));
    let reason = told.reason.as_ref().filter(|it| it.why.is_informative()).map(|reason| {
        let (point, reason) = (told.line.point, text::coach::reason(wording, reason));
        (say!(wording, "screen.analysis.reason", point = point, reason = reason), Style::new())
    });
    let line = (expected.len() > 1)
        .then(|| (say!(wording, "screen.analysis.line", moves = expected), palette.muted()));
    let mut room = usize::from(inside.height);
    let notes =
        [only, reason, line].into_iter().flatten().map(|note| paragraphs(&[note], inside.width));
    // A sentence is shown whole or not at all.
    let fitting =
        notes.filter(|lines| room.checked_sub(lines.len()).inspect(|&rest| room = rest).is_some());
    let lines = Vec::from_iter(fitting.flatten());
    canvas.lines(split_top(inside, room.min(1) as u16)[1], lines);
}

fn draw_engine(canvas: &mut Canvas, area: Rect, outside: &OutsideAnalysis, game: &Game) {
    let (wording, inside) =
        (canvas.wording(), canvas.panel(area, &text::safe(&outside.name), false));
    let note = match &outside.opinion {
        Some(opinion) => (text::study::opinion(wording, opinion), Style::new()),
        None if game.to_move().is_none() => return,
        None => (say!(wording, "screen.analysis.starting"), canvas.palette.muted()),
    };
    canvas.lines(inside, paragraphs(&[note], inside.width));
    canvas.targets.extend(outside.opinion.iter().map(|it| (inside, Input::Point(it.line[0]))));
}

/// Draws the explorer's table. A click on a move plays it, and one on its figures lists its games.
fn draw_explorer(canvas: &mut Canvas, area: Rect, Explorer { words, found }: &Explorer) {
    let (lang, palette) = (canvas.lang, canvas.palette);
    let inside = canvas.panel(area, &text::explorer::title(lang, words, found.as_ref()), false);
    let Some(moves) = found.as_ref().map(|found| &found.moves).filter(|moves| !moves.is_empty())
    else {
        let note = if found.is_some() {
            text::explorer::none(lang, words)
        } else {
            say!(lang, "study.explorer.reading")
        };
        return canvas.lines(inside, paragraphs(&[(note, palette.muted())], inside.width));
    };
    canvas.line(inside, 0, Span::styled(lang.get("study.explorer.columns"), palette.muted()));
    for (it, place) in moves.iter().zip(inside.rows().skip(1)) {
        let (name, [wins, draws, losses]) = (label(canvas, it.point), it.results.outcomes);
        let (score, indent) = (text::explorer::score(it.results), name.width());
        let figures = format!("{:>1$} {score:>5}  ", it.results.games, 10 - indent);
        let results = Some(format!("{wins}-{draws}-{losses}"))
            .filter(|it| 18 + it.len() <= place.width.into());
        canvas.line(
            place,
            0,
            vec![name, figures.into(), Span::styled(results.unwrap_or_default(), palette.muted())],
        );
        let named = Rect { width: place.width.min(indent as u16), ..place };
        canvas.targets.extend([(place, Input::Games(it.point)), (named, Input::Point(it.point))]);
    }
    let caption = match moves.len().saturating_sub(inside.height.saturating_sub(1).into()) {
        0 => say!(lang, "study.explorer.games_key"),
        count => say!(lang, "study.explorer.more", count = count),
    };
    canvas.caption(area, vec![Span::styled(caption, palette.muted())]);
}
