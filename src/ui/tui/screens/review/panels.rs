//! Lays out the review's panels: the summary, the selected move, the accuracies and the moves.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::notes::sign;
use super::{MIN_CHART_HEIGHT, ReviewScreen, chart};
use crate::coach::Review;
use crate::engine::Side;
use crate::ui::actions::Action;
use crate::ui::text::{self, say};
use crate::ui::tui::canvas::{Canvas, Note, paragraphs, split_top};
use crate::ui::tui::columns::{fit, pad, width};
use crate::ui::tui::input::Input;
use crate::ui::tui::moves;
use crate::ui::tui::side_panel::{side_name, side_width};

/// The minimum height of the selected move's panel, so that the move list below it seldom shifts.
const USUAL_HEIGHT: u16 = 13;
const ACCURACY_HEIGHT: u16 = 5;
/// The number of a move's first notes that hold what went wrong and what to play.
const ESSENTIAL_NOTES: usize = 3;
/// The number of the summary's first notes that hold the story of the game and the praise.
const ESSENTIAL_SUMMARY: usize = 2;

/// Wraps `notes` for a panel of this size. If they do not fit, it drops the blank lines, and then
/// the last notes until only `kept` are left.
fn fitted(mut notes: Vec<Note>, panel: Rect, kept: usize) -> Vec<Line<'static>> {
    let lines = |notes: &[Note]| paragraphs(notes, panel.width.saturating_sub(4));
    let overflows = |notes: &[Note]| lines(notes).len() + 2 > panel.height.into();
    if overflows(&notes) {
        notes.retain(|(text, _)| !text.is_empty());
    }
    while overflows(&notes) && notes.len() > kept {
        notes.pop();
    }
    lines(&notes)
}

impl ReviewScreen {
    /// Draws the panels beside the board. `needs_chart` is true if the chart did not fit below it.
    pub(super) fn draw_side(&self, canvas: &mut Canvas, mut area: Rect, needs_chart: bool) {
        let (lang, palette, game) = (canvas.lang, canvas.palette, self.whole_game());
        let notes = self.notes(canvas);
        let mut take = |height: u16| {
            let top;
            [top, area] = split_top(area, height);
            top
        };
        let whole = canvas.columns()[1];
        let top = match self.review() {
            Some(_) if self.shows_summary() => {
                let (summary, within) = (self.summary(canvas), |height| Rect { height, ..whole });
                let rows = |lines: Vec<Line>| lines.len() as u16 + 2;
                // Rows go first to the lesson's two sentences, then to the summary's first two,
                // then to the rest of the lesson, and last to the rest of the summary.
                let least = rows(fitted(summary.clone(), within(0), ESSENTIAL_SUMMARY));
                let left = whole.height.saturating_sub(least);
                let lesson = rows(fitted(notes.clone(), within(left), ESSENTIAL_NOTES));
                let lines = fitted(summary, within(whole.height.saturating_sub(lesson)), 0);
                let panel = take(if lines.is_empty() { 0 } else { lines.len() as u16 + 2 });
                let inside = canvas.panel(panel, &self.summary_title(lang), false);
                canvas.lines(inside, lines);
                if needs_chart && panel.height + lesson + MIN_CHART_HEIGHT <= whole.height {
                    self.draw_chart(canvas, take(MIN_CHART_HEIGHT));
                }
                panel
            }
            Some(review) => {
                let needed =
                    (paragraphs(&notes, whole.width - 4).len() as u16 + 2).max(USUAL_HEIGHT);
                let mut spare = whole.height.saturating_sub(needed);
                if needs_chart && spare >= MIN_CHART_HEIGHT {
                    spare -= MIN_CHART_HEIGHT;
                    self.draw_chart(canvas, take(MIN_CHART_HEIGHT));
                }
                let panel = take(if spare >= ACCURACY_HEIGHT { ACCURACY_HEIGHT } else { 0 });
                self.draw_accuracy(canvas, panel, review);
                panel
            }
            None => take(0),
        };
        if self.new_puzzles > 0 && !top.is_empty() {
            let caption = say!(lang, "screen.review.missed", count = self.new_puzzles);
            canvas.caption(top, vec![Span::styled(caption, palette.accent())]);
        }

        let lines = fitted(notes, area, ESSENTIAL_NOTES);
        let wanted = (lines.len() as u16 + 2).max(USUAL_HEIGHT);
        let height = if area.height < wanted + 3 { area.height } else { wanted };
        let (at, of) = (self.at() + 1, game.moves().len());
        let title = match self.lesson() {
            Some((index, _)) => say!(lang, "screen.review.lesson", number = index + 1, at = at),
            None => say!(lang, "screen.review.move", at = at, of = of),
        };
        let [panel, list] = split_top(area, height);
        let inside = canvas.panel(panel, &title, false);
        canvas.lines(inside, lines);

        let ahead = game.moves()[self.at() + 1..].iter().copied();
        let remark = |index: usize| Some(sign(palette, self.review()?.moves[index].verdict));
        moves::draw(canvas, list, &game.after(self.at() + 1), ahead, remark);
    }

    /// Draws the chart of the user's winning chances, or of the first player's.
    pub(super) fn draw_chart(&self, canvas: &mut Canvas, area: Rect) {
        let moves = self.review().map_or(&[][..], |review| &review.moves);
        chart::draw(canvas, area, moves, self.saved.only_person().unwrap_or(Side::X), self.at());
    }

    /// Draws the lessons with their keys in the bottom border of the board's panel. If their causes
    /// do not all fit, only the selected lesson's cause is named.
    pub(super) fn draw_lessons(&self, canvas: &mut Canvas, panel: Rect) {
        let (lang, palette, selected) = (canvas.lang, canvas.palette, self.lesson().map(|it| it.0));
        let label = |number: usize, is_named: bool| {
            let cause = text::review::cause_name(lang, &self.lessons()[number].slip);
            if is_named {
                format!(" {}: {cause} ", number + 1)
            } else {
                format!(" {} ", number + 1)
            }
        };
        let numbers = 0..self.lessons().len();
        let heading = format!(" {}", lang.get("screen.review.lessons"));
        let named_width = numbers.clone().map(|it| width(&label(it, true))).sum::<u16>();
        let names_all = width(&heading) + named_width + 4 <= panel.width;
        let mut place = Rect { x: panel.x + 2, y: panel.bottom() - 1, width: 0, height: 1 };
        let mut put = |text: &str, style: Style, canvas: &mut Canvas| {
            let text = fit(text, panel.right().saturating_sub(place.right() + 1));
            place = Rect { x: place.right(), width: width(&text), ..place };
            canvas.line(place, 0, Span::styled(text, style));
            place
        };
        if !numbers.is_empty() {
            put(&heading, Style::new(), canvas);
        }
        for (number, key) in numbers.zip(Action::LESSONS.map(Input::Do)) {
            let style =
                if selected == Some(number) { palette.selected() } else { palette.accent() };
            let is_named = names_all || selected.unwrap_or(0) == number;
            let place = put(&label(number, is_named), style, canvas);
            canvas.targets.push((place, key));
        }
    }

    /// Returns each player's piece and name, for a row of this width.
    fn players(&self, canvas: &Canvas, room: u16) -> Vec<Span<'static>> {
        let mut names = text::game::names(canvas.wording(), &self.saved);
        if let Some(side) = self.saved.only_person() {
            names[side.index()] = say!(canvas.lang, "screen.puzzle.you");
        }
        let [x, o] = Side::BOTH.map(|side| match &names[side.index()] {
            name if name.is_empty() => canvas.wording().side(side).to_owned(),
            name => name.clone(),
        });
        let room = room.saturating_sub(6);
        let x = fit(&x, room - width(&o).min(room / 2));
        let o = fit(&o, room - width(&x));
        let [first, second] = Side::BOTH.map(|side| canvas.palette.piece(side));
        vec![first, format!(" {x}  ").into(), second, format!(" {o}").into()]
    }

    fn draw_accuracy(&self, canvas: &mut Canvas, area: Rect, review: &Review) {
        let (wording, palette) = (canvas.wording(), canvas.palette);
        let inside = canvas.panel(area, wording.lang.get("screen.review.accuracy"), false);
        canvas.line(inside, 0, self.players(canvas, inside.width));
        for side in Side::BOTH {
            let accuracy = text::review::accuracy(review, side).unwrap_or_default();
            let own = review.judged().filter(|(_, it)| it.side == side);
            let choices = review.choices.iter().filter(|it| it.side == side).map(|it| it.verdict);
            let count =
                own.map(|(_, it)| it.verdict).chain(choices).filter(|it| it.is_mistake()).count();
            let mistakes = format!("  {}", say!(wording, "screen.review.mistakes", count = count));
            let mut label = side_name(canvas, side);
            label.content = pad(&label.content, side_width(canvas)).into();
            let spans = vec![
                label,
                Span::styled(format!("{accuracy:>5}"), Style::new().bold()),
                Span::styled(mistakes, if count > 0 { palette.bad() } else { palette.muted() }),
            ];
            canvas.line(inside, 1 + side.index() as u16, spans);
        }
    }
}
