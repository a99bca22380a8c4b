//! The panels beside a puzzle: its task, the state of the attempt, and the user's progress.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Phase, Puzzles, Shown};
use crate::engine::Rule;
use crate::ui::text::{self, practice as words, say};
use crate::ui::tui::advice;
use crate::ui::tui::canvas::{Canvas, Note, split_top};
use crate::ui::tui::side_panel::colour_tag;

impl Puzzles {
    pub(super) fn draw_side(&self, canvas: &mut Canvas, mut area: Rect) {
        if area.height >= 18 {
            let progress;
            [area, progress] = split_top(area, area.height - 5);
            self.draw_progress(canvas, progress);
        }
        let title = canvas.lang.get("screen.puzzle.name");
        canvas.notes_panel(area, title, &self.notes(canvas));
        colour_tag(canvas, area, title, canvas.you);
    }

    fn notes(&self, canvas: &Canvas) -> Vec<Note> {
        let (wording, palette, puzzle) = (canvas.wording(), canvas.palette, &self.practice.puzzle);
        let mut notes = vec![
            (words::task(wording, puzzle), palette.side(puzzle.side()).bold()),
            (words::about(wording.lang, &self.practice), palette.muted()),
            Note::default(),
            self.status(canvas),
        ];
        match (&self.state, words::holds(wording, puzzle, self.practice.solution())) {
            (Phase::Solved | Phase::Showing(Shown::Solution, _), Some(holds)) => {
                notes.push((holds, Style::new()))
            }
            (Phase::Showing(_, walkthrough), _) => {
                notes.extend([Note::default()].into_iter().chain(walkthrough.notes(canvas)))
            }
            _ if puzzle.game.rules().rule() != Rule::Freestyle => notes.extend([
                Note::default(),
                (text::game::goal(wording, puzzle.game.rules()), palette.accent()),
            ]),
            _ => {}
        }
        notes
    }

    fn status(&self, canvas: &Canvas) -> Note {
        let (wording, palette, puzzle) = (canvas.wording(), canvas.palette, &self.practice.puzzle);
        let foe = puzzle.side().opponent();
        match &self.state {
            Phase::Solving(None) if self.is_defence() => {
                (say!(wording, "practice.puzzle.start"), Style::new())
            }
            Phase::Solving(None) => (say!(wording, "screen.puzzle.start"), Style::new()),
            Phase::Solving(Some(reply)) => {
                (words::right(wording, &self.practice, *reply), palette.good())
            }
            Phase::Hinted(hint, step) => {
                advice::hint_note(canvas, self.practice.game(), hint, *step)
            }
            Phase::Waiting(_) | Phase::Checking(..) => {
                (say!(wording, "screen.puzzle.checking"), palette.muted())
            }
            Phase::Showing(Shown::Refutation(point), line) => {
                (words::wrong(wording, &self.practice, *point, line.line()), palette.bad())
            }
            Phase::Showing(Shown::Solution, _) => {
                (say!(wording, "screen.puzzle.revealed"), Style::new())
            }
            Phase::Showing(Shown::Threat, _) => {
                (say!(wording, "practice.puzzle.threat", foe = foe), Style::new())
            }
            Phase::Solved => (say!(wording, "screen.puzzle.solved"), palette.good()),
        }
    }

    fn draw_progress(&self, canvas: &mut Canvas, area: Rect) {
        let (lang, palette, progress) = (canvas.lang, canvas.palette, &self.practice.progress);
        let inside = canvas.panel(area, lang.get("screen.puzzle.you"), false);
        let mut rating = Line::from(say!(lang, "screen.puzzle.rating", rating = progress.rating()));
        if let Some(change) = self.practice.rating_change.filter(|&change| change != 0) {
            let style = if change > 0 { palette.good() } else { palette.bad() };
            rating.push_span(Span::styled(format!("  {change:+}"), style));
        }
        let solved = say!(lang, "screen.puzzle.count", count = progress.solved());
        canvas.lines(inside, [rating, solved.into(), words::streak(lang, &self.practice).into()]);
    }
}
