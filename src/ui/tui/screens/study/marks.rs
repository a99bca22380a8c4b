//! The marks on the study screen's board.

use super::mode::Mode;
use super::state::StudyScreen;
use crate::ai::{Line, Proof, Score};
use crate::app::study::DrillState;
use crate::engine::Point;
use crate::engine::tree::{Figure, Markup};
use crate::picture::BoardStyle;
use crate::ui::tui::board::{Mark, MarkKind};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::move_values;

/// The number of moves drawn of an unproven line, whose later moves are unreliable. A line that the
/// user selects shows twice as many.
const ESTIMATE_LINE_LENGTH: usize = 5;
/// The most losing moves that are marked. More marks would hide the stones.
const MAX_MARKED_LOSSES: usize = 36;
const MAX_UNSPACED_VALUES: usize = 4;

impl StudyScreen {
    /// Returns the principal variation of the followed move, or else of the best move.
    pub(super) fn expected(&self) -> &[Point] {
        let rank = self.followed_rank();
        let Some(line) =
            self.tools.ranking().and_then(|it| Some(&it.best().get(rank.unwrap_or(0))?.line))
        else {
            return &[];
        };
        let longest = match line.score {
            Score::Proven(_) => usize::MAX,
            Score::Estimate(_) if rank.is_some() => 2 * ESTIMATE_LINE_LENGTH,
            Score::Estimate(_) => ESTIMATE_LINE_LENGTH,
        };
        &line.moves[..line.moves.len().min(longest)]
    }

    /// Returns the marks in drawing order: the move numbers, the next moves, the values, the hint,
    /// and the annotator's labels and shapes. A followed line hides them all.
    pub(super) fn marks(&self, canvas: &Canvas, always_has_numbers: bool) -> Vec<Mark> {
        let (palette, tree, game) = (canvas.palette, self.study.tree(), self.study.game());
        let (solid, hollow) = (palette.symbol("◆", "@"), palette.symbol("◇", "+"));
        if let Some(drill) = &self.drill {
            let DrillState::Missed(moves) = &drill.state else { return Vec::new() };
            return moves
                .iter()
                .filter_map(|it| Some(Mark::new(it.point()?, solid, MarkKind::Best)))
                .collect();
        }
        if self.followed_rank().is_some() {
            let values = self.value_marks(canvas).into_iter().filter(|mark| mark.is_heading);
            return Mark::line(palette, game, self.expected()).into_iter().chain(values).collect();
        }
        let is_study = self.mode == Mode::Study;
        let has_numbers = if is_study { self.has_numbers } else { always_has_numbers };
        let mut marks =
            if has_numbers && !self.tools.is_analysing { Mark::numbers(game) } else { Vec::new() };
        let transposed = self.study.transposed();
        let moves = tree.next_moves(tree.cursor()).into_iter().filter_map(|id| tree[id].played());
        let next = Vec::from_iter(moves.chain(transposed.moves).filter_map(|turn| turn.point()));
        let ahead = tree.nodes_ahead().next().and_then(|id| tree[id].played()?.point());
        let kind = |point| match next.contains(&point) {
            true if ahead == Some(point) => MarkKind::Best,
            true => MarkKind::Good,
            false => MarkKind::Caption,
        };
        // Outside a study, the next move of a game without variations is not given away.
        for &point in next.iter().filter(|&&it| is_study || next.len() > 1 || ahead != Some(it)) {
            marks.push(Mark::new(
                point,
                if ahead == Some(point) { solid } else { hollow },
                kind(point),
            ));
        }
        marks.extend(self.value_marks(canvas).into_iter().chain(self.advice.marks(canvas)));
        marks.extend(transposed.markup.markup.iter().filter_map(|(point, markup)| {
            let ascii = match markup {
                Markup::Figure(Figure::Triangle) if palette.ascii => "^",
                Markup::Figure(Figure::Square) if palette.ascii => "=",
                Markup::Figure(Figure::Circle) if palette.ascii => "0",
                Markup::Figure(Figure::Cross) if palette.ascii => "%",
                _ => return Mark::of_markup(*point, markup, kind(*point)),
            };
            Some(Mark::new(*point, ascii, kind(*point)))
        }));
        marks
    }

    /// Returns the marks for the listed and the proven moves, with the best line between the losing
    /// moves and the others. Under gravity each column has its value above it.
    fn value_marks(&self, canvas: &Canvas) -> Vec<Mark> {
        let (game, lines) = (self.study.game(), self.tools.valued_lines());
        if canvas.palette.board_style() == BoardStyle::Rack {
            return lines
                .iter()
                .enumerate()
                .map(|(rank, it)| move_values::heading(canvas, it, rank))
                .collect();
        }
        let loses =
            |(_, line): &(usize, &&Line)| matches!(line.score, Score::Proven(Proof::Loss { .. }));
        let (mut losing, others): (Vec<_>, Vec<_>) = lines.iter().enumerate().partition(loses);
        losing.truncate(if losing.len() > MAX_MARKED_LOSSES { 0 } else { losing.len() });
        let is_solved = self.tools.ranking().is_some_and(|it| it.is_solved());
        let has_line = self.mode == Mode::Analysis
            && !(is_solved && game.legal_moves().count() <= MAX_MARKED_LOSSES);
        let line = Mark::line(canvas.palette, game, if has_line { self.expected() } else { &[] });
        // Many percentages would run into each other on a narrow grid.
        let needs_gap = self.tools.request.count > MAX_UNSPACED_VALUES;
        let mark = |(rank, line): (usize, &&Line)| {
            let mark = move_values::mark(canvas, line, rank);
            let long = format!("{:>1$}", mark.long, if needs_gap { 4 } else { 0 });
            mark.with_long_text(long)
        };
        line.into_iter().chain(losing.into_iter().chain(others).map(mark)).collect()
    }
}
