//! Shows a move's value on the board or in a list: an estimate as a percentage, a proof as a word.

use ratatui::style::Style;
use ratatui::text::Span;

use super::board::{Mark, MarkKind};
use super::canvas::Canvas;
use super::columns::pad;
use crate::ai::{Line, Proof, Score};
use crate::engine::{Move, Point};
use crate::picture::BoardStyle;
use crate::ui::text::say;

/// Returns the mark that shows a move's value on its point. `rank` is 0 for the best move.
pub fn mark(canvas: &Canvas, line: &Line, rank: usize) -> Mark {
    let sign = sign(line.score, rank);
    match line.score {
        Score::Estimate(_) => {
            let percent = percent(line.score);
            Mark::new(line.point, percent.to_string(), sign).with_long_text(format!("{percent}%"))
        }
        Score::Proven(proof) => {
            let [letter, word] = names(proof).map(|key| canvas.lang.get(key));
            Mark::new(line.point, letter, sign).with_long_text(format!(" {word} "))
        }
    }
}

/// Returns the mark that shows a move's value above its column, such as `W5` for a win in five
/// moves.
pub fn heading(canvas: &Canvas, line: &Line, rank: usize) -> Mark {
    match line.score {
        Score::Proven(proof @ (Proof::Win { plies } | Proof::Loss { plies })) => {
            let long = format!("{}{}", canvas.lang.get(names(proof)[0]), plies.div_ceil(2));
            mark(canvas, line, rank).with_long_text(long)
        }
        Score::Proven(Proof::Draw) | Score::Estimate(_) => mark(canvas, line, rank),
    }
    .into_heading()
}

/// Returns a move's name as the first column of a list.
pub fn label(canvas: &Canvas, point: Point) -> Span<'static> {
    let room = if canvas.palette.board_style() == BoardStyle::Rack { 7 } else { 4 };
    Span::styled(pad(&canvas.wording().short_move(Move::Place(point)), room), Style::new().bold())
}

/// Returns the letter for a proven result, to follow a move in a list.
pub fn letter(canvas: &Canvas, proof: Proof) -> Span<'static> {
    let style = sign(Score::Proven(proof), 0).in_text(canvas.palette).not_reversed();
    Span::styled(format!(" {}", canvas.lang.get(names(proof)[0])), style)
}

/// Returns a move's row in a list, with as much of its line as fits: `h8  54% i9 j10 k8`, or
/// `h8  win within 5: i9 j10`.
pub fn row(canvas: &Canvas, line: &Line, rank: usize, width: u16) -> Vec<Span<'static>> {
    let (lang, style) = (canvas.lang, sign(line.score, rank).in_text(canvas.palette));
    let mut spans = vec![label(canvas, line.point)];
    match line.score {
        Score::Estimate(_) => {
            spans.push(Span::styled(format!("{:>2}%", percent(line.score)), style))
        }
        Score::Proven(proof) => spans.push(Span::styled(lang.get(names(proof)[1]), style)),
    }
    if let Score::Proven(Proof::Win { plies } | Proof::Loss { plies }) = line.score {
        spans.push(say!(lang, "screen.analysis.within", count = plies.div_ceil(2)).into());
    }
    for (index, &point) in line.moves.iter().enumerate().skip(1) {
        let colon = if index == 1 && line.score.is_proven() { ":" } else { "" };
        let name = format!("{colon} {}", canvas.wording().short_move(Move::Place(point)));
        spans.push(Span::styled(name, canvas.palette.muted()));
        if spans.iter().map(Span::width).sum::<usize>() > width.into() {
            spans.pop();
            break;
        }
    }
    spans
}

/// Returns the winning chance as a percentage from 1 to 99, since only a proof is certain.
fn percent(score: Score) -> usize {
    ((100.0 * score.human_chance()).round() as usize).clamp(1, 99)
}

fn sign(score: Score, rank: usize) -> MarkKind {
    match score {
        Score::Estimate(_) if rank == 0 => MarkKind::Best,
        Score::Estimate(_) => MarkKind::Good,
        Score::Proven(Proof::Win { .. }) => MarkKind::Wins,
        Score::Proven(Proof::Draw) => MarkKind::Even,
        Score::Proven(Proof::Loss { .. }) => MarkKind::Bad,
    }
}

/// Returns the locale keys of the letter and the word for a proven result, such as `W` and `win`.
fn names(proof: Proof) -> [&'static str; 2] {
    match proof {
        Proof::Win { .. } => ["screen.analysis.w", "screen.analysis.win"],
        Proof::Draw => ["screen.analysis.d", "screen.analysis.draw"],
        Proof::Loss { .. } => ["screen.analysis.l", "screen.analysis.loss"],
    }
}
