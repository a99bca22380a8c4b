//! How the analysis shows a move's value: an estimate as a percentage, and a proof as a word.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line as Row, Span};

use super::Analysis;
use crate::ai::{Line, Proof, Score};
use crate::record::list;
use crate::ui::text::{self, say};
use crate::ui::tui::board::{Mark, Sign};
use crate::ui::tui::canvas::{Canvas, paragraphs, split_top};
use crate::ui::tui::input::Input;

impl Analysis {
    pub(super) fn draw_best(&self, canvas: &mut Canvas, area: Rect) {
        let (lang, palette) = (canvas.lang, canvas.palette);
        let Some(side) = self.search.game().to_move() else {
            let inside = canvas.panel(area, "", false);
            let over = (say!(lang, "screen.analysis.over"), palette.muted());
            return canvas.lines(inside, paragraphs(&[over], inside.width));
        };
        let inside = canvas.panel(area, &say!(lang, "screen.analysis.best", side = side), false);
        let candidates = self.search.best();
        let state = match candidates.first() {
            None => say!(lang, "screen.analysis.starting"),
            Some(_) if self.search.is_solved() => say!(lang, "screen.analysis.solved"),
            Some(best) => say!(lang, "screen.analysis.depth", depth = best.line.depth),
        };
        canvas.line(inside, 0, Row::styled(state, palette.muted()));

        let followed = self.followed_rank();
        let [list, inside] = split_top(inside, 1 + candidates.len() as u16);
        for ((rank, candidate), place) in candidates.iter().enumerate().zip(list.rows().skip(1)) {
            canvas.line(place, 0, row(canvas, &candidate.line, rank, place.width));
            canvas.targets.push((place, Input::Row(rank)));
            if followed == Some(rank) {
                canvas.pointer(place);
            }
        }
        let Some(told) = candidates.get(followed.unwrap_or(0)) else { return };
        let mut notes = Vec::new();
        if self.search.others_lose() {
            let key = if told.loses() { "screen.analysis.lost" } else { "screen.analysis.only" };
            notes.push((say!(lang, key), palette.bad()));
        }
        if let Some(reason) = told.reason.as_ref().filter(|it| it.why.is_telling()) {
            let (point, reason) = (told.line.point, text::coach::reason(lang, reason));
            let sentence = say!(lang, "screen.analysis.reason", point = point, reason = reason);
            notes.extend([Default::default(), (sentence, Style::new())]);
        }
        if self.expected().len() > 1 {
            let line = say!(lang, "screen.analysis.line", moves = list::join(self.expected()));
            notes.extend([Default::default(), (line, palette.muted())]);
        }
        canvas.lines(inside, paragraphs(&notes, inside.width));
    }
}

/// The move as it shows on the board.
pub fn mark(canvas: &Canvas, line: &Line, rank: usize) -> Mark {
    let sign = sign(line.score, rank);
    match line.score {
        Score::Estimate(_) => {
            let percent = percent(line.score);
            Mark::new(line.point, percent.to_string(), sign).or_longer(format!("{percent}%"))
        }
        Score::Proven(proof) => {
            let [letter, word] = names(proof).map(|key| canvas.lang.get(key));
            Mark::new(line.point, letter, sign).or_longer(format!(" {word} "))
        }
    }
}

/// The same above its column, with a proof's length in the winner's moves: `W5`.
pub fn heading(canvas: &Canvas, line: &Line, rank: usize) -> Mark {
    match line.score {
        Score::Proven(proof @ (Proof::Win { plies } | Proof::Loss { plies })) => {
            let long = format!("{}{}", canvas.lang.get(names(proof)[0]), plies.div_ceil(2));
            mark(canvas, line, rank).or_longer(long)
        }
        Score::Proven(Proof::Draw) | Score::Estimate(_) => mark(canvas, line, rank),
    }
    .into_heading()
}

/// `h8  54% =====-----` or `h8  win within 5`.
pub fn row(canvas: &Canvas, line: &Line, rank: usize, width: u16) -> Vec<Span<'static>> {
    let (lang, palette) = (canvas.lang, canvas.palette);
    let style = sign(line.score, rank).in_text(palette);
    let mut spans = vec![Span::styled(format!("{:<4}", line.point), Style::new().bold())];
    match line.score {
        Score::Estimate(_) => {
            let (percent, room) = (percent(line.score), usize::from(width.saturating_sub(8)));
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

/// Only a proof is certain, so an estimate stops short of 0 and 100.
fn percent(score: Score) -> usize {
    ((100.0 * score.chance()).round() as usize).clamp(1, 99)
}

fn sign(score: Score, rank: usize) -> Sign {
    match score {
        Score::Estimate(_) if rank == 0 => Sign::Best,
        Score::Estimate(_) => Sign::Good,
        Score::Proven(Proof::Win { .. }) => Sign::Wins,
        Score::Proven(Proof::Draw) => Sign::Even,
        Score::Proven(Proof::Loss { .. }) => Sign::Bad,
    }
}

/// The locale keys of a proof's letter and of its word.
fn names(proof: Proof) -> [&'static str; 2] {
    match proof {
        Proof::Win { .. } => ["screen.analysis.w", "screen.analysis.win"],
        Proof::Draw => ["screen.analysis.d", "screen.analysis.draw"],
        Proof::Loss { .. } => ["screen.analysis.l", "screen.analysis.loss"],
    }
}
