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

/// Returns a move's row in a list, such as `h8  54% =====-----` or `h8  win within 5`.
pub fn row(canvas: &Canvas, line: &Line, rank: usize, width: u16) -> Vec<Span<'static>> {
    let (lang, palette) = (canvas.lang, canvas.palette);
    let style = sign(line.score, rank).in_text(palette);
    let mut spans = vec![label(canvas, line.point)];
    match line.score {
        Score::Estimate(_) => {
            let (percent, room) =
                (percent(line.score), usize::from(width).saturating_sub(spans[0].width() + 4));
            let filled = (room * percent + 50) / 100;
            let bar = palette.symbol("━", "=").repeat(filled);
            spans.push(Span::styled(format!("{percent:>2}% {bar}"), style));
            spans.push(Span::styled(
                palette.symbol("─", "-").repeat(room - filled),
                palette.muted(),
            ));
        }
        Score::Proven(proof) => {
            spans.push(Span::styled(format!(" {} ", lang.get(names(proof)[1])), style));
            if let Proof::Win { plies } | Proof::Loss { plies } = proof {
                let [long, short] = ["screen.analysis.within", "screen.analysis.within_briefly"]
                    .map(|key| Span::from(say!(lang, key, count = plies.div_ceil(2))));
                let fits =
                    spans.iter().chain([&long]).map(Span::width).sum::<usize>() <= width.into();
                spans.push(if fits { long } else { short });
            }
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
