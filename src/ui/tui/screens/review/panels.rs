//! The review's panels: each side's accuracy, and the coach's comments on the selected move.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::ReviewScreen;
use crate::ai::Value;
use crate::coach::{Judgement, Standing, Verdict};
use crate::engine::Side;
use crate::ui::actions::Action;
use crate::ui::text::{self, Lang, say};
use crate::ui::tui::canvas::{Canvas, Note, paragraphs, split_top};
use crate::ui::tui::columns::{fit, pad, width};
use crate::ui::tui::input::Input;
use crate::ui::tui::moves;
use crate::ui::tui::palette::Palette;

/// The minimum height of the selected move's panel, so that the move list below it seldom shifts.
const USUAL_HEIGHT: u16 = 13;

/// Returns a verdict's chess-style sign, such as `??`, and its style.
fn sign(palette: Palette, verdict: Verdict) -> Note {
    let (sign, style) = match verdict {
        Verdict::Best | Verdict::Good => ("", palette.good()),
        Verdict::Inaccuracy => ("?!", palette.accent()),
        Verdict::Mistake => ("?", palette.bad()),
        Verdict::Blunder => ("??", palette.bad()),
    };
    (sign.to_owned(), style)
}

impl ReviewScreen {
    pub(super) fn draw_side(&self, canvas: &mut Canvas, mut area: Rect) {
        let (lang, palette, game) = (canvas.lang, canvas.palette, self.whole_game());
        let mut notes = self.notes(canvas);
        if area.height >= USUAL_HEIGHT + 4 {
            let accuracy;
            [accuracy, area] = split_top(area, 4);
            self.draw_accuracy(canvas, accuracy);
        }
        // If the notes do not fit, blank lines are dropped first, and then the last sentences.
        let overflows =
            |notes: &[Note]| paragraphs(notes, area.width - 4).len() + 2 > area.height.into();
        if overflows(&notes) {
            notes.retain(|(text, _)| !text.is_empty());
        }
        while overflows(&notes) && notes.len() > 3 {
            notes.pop();
        }
        let lines = paragraphs(&notes, area.width - 4);
        let wanted = (lines.len() as u16 + 2).max(USUAL_HEIGHT);
        let height = if area.height < wanted + 3 { area.height } else { wanted };
        let (at, of) = (self.at() + 1, game.moves().len());
        let title = match self.lesson() {
            Some(lesson) => {
                say!(lang, "screen.review.lesson", number = lesson + 1, at = at, of = of)
            }
            None => say!(lang, "screen.review.move", at = at, of = of),
        };
        let [panel, list] = split_top(area, height);
        let inside = canvas.panel(panel, &title, false);
        canvas.lines(inside, lines);

        let ahead = game.moves()[self.at() + 1..].iter().copied();
        let remark = |index: usize| Some(sign(palette, self.review.moves[index].as_ref()?.verdict));
        moves::draw(canvas, list, &game.after(self.at() + 1), ahead, remark);
    }

    /// Draws the lessons (the most instructive mistakes) with their keys in the bottom border of
    /// the board's panel.
    pub(super) fn draw_lessons(&self, canvas: &mut Canvas, panel: Rect) {
        let (lang, palette) = (canvas.lang, canvas.palette);
        let slips = self.lessons.iter().filter_map(|&index| self.review.moves[index].as_ref());
        let mut place = Rect { x: panel.x + 2, y: panel.bottom() - 1, width: 0, height: 1 };
        for ((number, slip), key) in slips.enumerate().zip(Action::LESSONS.map(Input::Do)) {
            // There is room to name the cause of only one lesson: the selected one, or the first.
            let cause = slip.cause.filter(|_| self.lesson().unwrap_or(0) == number);
            let name = cause
                .map_or(slip.turn.to_string(), |_| text::review::cause_name(lang, slip).to_owned());
            let label = fit(
                &format!(" {} {name} ", key.name()),
                panel.right().saturating_sub(place.right() + 1),
            );
            place = Rect { x: place.right(), width: width(&label), ..place };
            let style =
                if self.lesson() == Some(number) { palette.selected() } else { palette.accent() };
            canvas.line(place, 0, Span::styled(label, style));
            canvas.targets.push((place, key));
        }
    }

    fn draw_accuracy(&self, canvas: &mut Canvas, area: Rect) {
        let (lang, palette) = (canvas.lang, canvas.palette);
        let inside = canvas.panel(area, lang.get("screen.review.accuracy"), false);
        for (side, name) in Side::BOTH.into_iter().zip(text::game::names(lang, &self.saved)) {
            let name =
                if self.person() == Some(side) { say!(lang, "screen.puzzle.you") } else { name };
            let accuracy = text::review::accuracy(&self.review, side).unwrap_or_default();
            let own = self.review.judged().filter(|(_, it)| it.side == side);
            let choices =
                self.review.choices.iter().filter(|it| it.side == side).map(|it| it.verdict);
            let count =
                own.map(|(_, it)| it.verdict).chain(choices).filter(|it| it.is_mistake()).count();
            let mistakes = format!(" {}", say!(lang, "screen.review.mistakes", count = count));
            let room = width(&mistakes).max(11);
            let (symbol, style) = palette.stone(side);
            let stone = if palette.has_stones() && !palette.ascii { symbol } else { "" };
            let spans = vec![
                Span::styled(stone, style.patch(palette.board_background())),
                Span::styled(format!("{side} "), palette.side(side).bold()),
                pad(&name, inside.width.saturating_sub(room + 7 + width(stone))).into(),
                Span::styled(format!("{accuracy:>5}"), Style::new().bold()),
                Span::styled(mistakes, if count > 0 { palette.bad() } else { palette.muted() }),
            ];
            canvas.line(inside, side.index() as u16, spans);
        }
        let (done, of) = (self.review.judged().count(), self.review.moves.len());
        let caption = match self.new_puzzles {
            _ if self.job.is_some() => say!(lang, "screen.review.judging", done = done, of = of),
            0 => return,
            count => say!(lang, "screen.review.missed", count = count),
        };
        canvas.caption(area, vec![Span::styled(caption, palette.accent())]);
    }

    fn notes(&self, canvas: &Canvas) -> Vec<Note> {
        let (lang, palette) = (canvas.lang, canvas.palette);
        let Some(judgement) = &self.review.moves[self.at()] else {
            return vec![(say!(lang, "screen.review.waiting"), palette.muted())];
        };
        let &Judgement { side, turn, verdict, .. } = judgement;
        let ((sign, style), word) = (sign(palette, verdict), text::coach::verdict(lang, verdict));
        let heading = say!(lang, "screen.review.verdict", side = side, turn = turn, verdict = word);
        let mut notes = vec![match judgement.standing {
            Standing::Judged => (format!("{heading} {sign}"), style),
            Standing::Imposed | Standing::Hopeless => {
                (format!("{side} {turn}"), Style::new().bold())
            }
        }];
        let gap = Note::default;

        if self.walkthrough.played() > 0 {
            let whose =
                if self.shows_better { "screen.review.instead" } else { "screen.review.after" };
            notes.extend([gap(), (say!(lang, whose, turn = turn), Style::new()), gap()]);
            notes.extend(self.walkthrough.notes(canvas));
            return notes;
        }
        if let Some(choice) = self.review.choice_at(self.at()) {
            let style = self::sign(palette, choice.verdict).1;
            notes.extend([gap(), (text::opening::judgement(lang, choice), style)]);
            return notes;
        }
        notes.extend(self.importance(lang, judgement).map(|text| (text, Style::new().bold())));
        let reason = text::review::account(lang, judgement);
        if judgement.reason.why.is_informative() {
            notes.push((say!(lang, "screen.review.reason", reason = reason), Style::new()));
        }
        match (self.slip(), judgement.proven) {
            (Some(slip), _) => {
                let better =
                    text::review::better(lang, slip).map(|text| match self.is_better_numbered() {
                        false => format!("{} {text}", palette.hint_symbol()),
                        true if self.shows_better => text,
                        true => say!(lang, "screen.review.better_at", better = text),
                    });
                let better = better.map(|text| (text, palette.good()));
                notes.extend(better.into_iter().flat_map(|better| [gap(), better]));
                let habit = self.lesson().and(text::review::habit(lang, slip));
                notes.extend(
                    habit.into_iter().flat_map(|it| [gap(), (it.to_owned(), palette.accent())]),
                );
                notes.extend(
                    self.legend(canvas, slip).into_iter().flat_map(|legend| [gap(), legend]),
                );
                notes.extend(self.walkthrough.notes(canvas));
            }
            _ if judgement.standing == Standing::Imposed => {
                notes.push((say!(lang, "screen.review.imposed"), palette.muted()))
            }
            _ if judgement.standing == Standing::Hopeless => {
                notes.push((say!(lang, "screen.review.hopeless"), palette.muted()))
            }
            (None, Some(Value::Win(winner))) if self.walkthrough.game().to_move().is_some() => {
                notes.extend([
                    gap(),
                    (say!(lang, "screen.review.won", side = winner), palette.muted()),
                ]);
            }
            (None, _) => {}
        }
        notes
    }

    /// Returns a sentence on how the selected move decided the game, once the review is finished.
    fn importance(&self, lang: Lang, judgement: &Judgement) -> Option<String> {
        let (review, record) = (&self.review, &self.saved.record);
        let at = Some(self.at()).filter(|_| self.job.is_none())?;
        let turn = review.turning_point_with_chances(record).filter(|turn| turn.index == at);
        Some(match (turn, review.losing_move(record) == Some(at)) {
            (Some(_), true) => say!(lang, "screen.review.lost"),
            (Some(turn), _) if turn.is_sharp() => say!(lang, "screen.review.turned"),
            (Some(_), _) => say!(lang, "screen.review.drift", side = judgement.side),
            (None, true) => say!(lang, "screen.review.lost_by_force"),
            _ if at + 1 == review.moves.len() => text::review::no_move_lost(lang, review, record)?,
            _ => return None,
        })
    }

    /// Returns a sentence that explains the numbered stones on the board.
    fn legend(&self, canvas: &Canvas, slip: &Judgement) -> Option<Note> {
        let (lang, first) = (canvas.lang, self.walkthrough.line().first()?);
        let sentence = match slip.proven {
            _ if self.shows_better => say!(lang, "screen.review.better_line", point = first),
            Some(Value::Win(side)) if side != slip.side => {
                say!(lang, "screen.review.punishment", side = side)
            }
            _ => say!(lang, "screen.review.reply", side = slip.side.opponent()),
        };
        Some((sentence, canvas.palette.muted()))
    }
}
