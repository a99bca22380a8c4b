//! The review's panels: each side's accuracy, and the coach's comments on the selected move.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::ReviewScreen;
use crate::ai::Value;
use crate::coach::{Judgement, Standing, Verdict};
use crate::engine::Side;
use crate::ui::actions::Action;
use crate::ui::text::{self, Wording, say};
use crate::ui::tui::canvas::{Canvas, Note, paragraphs, split_top};
use crate::ui::tui::columns::{fit, pad, width};
use crate::ui::tui::input::Input;
use crate::ui::tui::moves;
use crate::ui::tui::palette::Palette;
use crate::ui::tui::side_panel::{side_name, side_width};

/// The minimum height of the selected move's panel, so that the move list below it seldom shifts.
const USUAL_HEIGHT: u16 = 13;
const ACCURACY_HEIGHT: u16 = 5;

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
        if area.height >= USUAL_HEIGHT + ACCURACY_HEIGHT {
            let accuracy;
            [accuracy, area] = split_top(area, ACCURACY_HEIGHT);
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
        let (wording, palette) = (canvas.wording(), canvas.palette);
        let slips = self.lessons.iter().filter_map(|&index| self.review.moves[index].as_ref());
        let mut place = Rect { x: panel.x + 2, y: panel.bottom() - 1, width: 0, height: 1 };
        for ((number, slip), key) in slips.enumerate().zip(Action::LESSONS.map(Input::Do)) {
            // There is room to name the cause of only one lesson: the selected one, or the first.
            let cause = slip.cause.filter(|_| self.lesson().unwrap_or(0) == number);
            let name = cause.map_or(wording.short_move(slip.turn), |_| {
                text::review::cause_name(wording.lang, slip).to_owned()
            });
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

    /// Returns each player's piece and name, for a row of this width.
    fn players(&self, canvas: &Canvas, room: u16) -> Vec<Span<'static>> {
        let mut names = text::game::names(canvas.wording(), &self.saved);
        if let Some(side) = self.person() {
            names[side.index()] = say!(canvas.lang, "screen.puzzle.you");
        }
        let [x, o] = names.map(|name| if name.is_empty() { "?".into() } else { name });
        let room = room.saturating_sub(6);
        let x = fit(&x, room - width(&o).min(room / 2));
        let o = fit(&o, room - width(&x));
        let [first, second] = Side::BOTH.map(|side| canvas.palette.piece(side));
        vec![first, format!(" {x}  ").into(), second, format!(" {o}").into()]
    }

    fn draw_accuracy(&self, canvas: &mut Canvas, area: Rect) {
        let (wording, palette) = (canvas.wording(), canvas.palette);
        let inside = canvas.panel(area, wording.lang.get("screen.review.accuracy"), false);
        canvas.line(inside, 0, self.players(canvas, inside.width));
        for side in Side::BOTH {
            let accuracy = text::review::accuracy(&self.review, side).unwrap_or_default();
            let own = self.review.judged().filter(|(_, it)| it.side == side);
            let choices =
                self.review.choices.iter().filter(|it| it.side == side).map(|it| it.verdict);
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
        let (done, of) = (self.review.judged().count(), self.review.moves.len());
        let caption = match self.new_puzzles {
            _ if self.job.is_some() => say!(wording, "screen.review.judging", done = done, of = of),
            0 => return,
            count => say!(wording, "screen.review.missed", count = count),
        };
        canvas.caption(area, vec![Span::styled(caption, palette.accent())]);
    }

    fn notes(&self, canvas: &Canvas) -> Vec<Note> {
        let (wording, palette) = (canvas.wording(), canvas.palette);
        let Some(judgement) = &self.review.moves[self.at()] else {
            return vec![(say!(wording, "screen.review.waiting"), palette.muted())];
        };
        let &Judgement { side, turn, verdict, .. } = judgement;
        let ((sign, style), word) =
            (sign(palette, verdict), text::coach::verdict(wording.lang, verdict));
        let heading =
            say!(wording, "screen.review.verdict", side = side, turn = turn, verdict = word);
        let mut notes = vec![match judgement.standing {
            Standing::Judged => (format!("{heading} {sign}"), style),
            Standing::Imposed | Standing::Hopeless => (
                say!(wording, "screen.review.played", side = side, turn = turn),
                Style::new().bold(),
            ),
        }];
        let gap = Note::default;

        if self.walkthrough.played() > 0 {
            let whose =
                if self.shows_better { "screen.review.instead" } else { "screen.review.after" };
            notes.extend([gap(), (say!(wording, whose, turn = turn), Style::new()), gap()]);
            notes.extend(self.walkthrough.notes(canvas));
            return notes;
        }
        if let Some(choice) = self.review.choice_at(self.at()) {
            let style = self::sign(palette, choice.verdict).1;
            notes.extend([gap(), (text::opening::judgement(wording, choice), style)]);
            return notes;
        }
        notes.extend(self.importance(wording, judgement).map(|text| (text, Style::new().bold())));
        let reason = text::review::account(wording, judgement);
        if judgement.reason.why.is_informative() {
            notes.push((say!(wording, "screen.review.reason", reason = reason), Style::new()));
        }
        match (self.slip(), judgement.proven) {
            (Some(slip), _) => {
                let better = text::review::better(wording, slip).map(|text| {
                    match self.is_better_numbered() {
                        false => format!("{} {text}", palette.hint_symbol()),
                        true if self.shows_better => text,
                        true => say!(wording, "screen.review.better_at", better = text),
                    }
                });
                let better = better.map(|text| (text, palette.good()));
                notes.extend(better.into_iter().flat_map(|better| [gap(), better]));
                let habit = self.lesson().and(text::review::habit(wording, slip));
                notes.extend(habit.into_iter().flat_map(|it| [gap(), (it, palette.accent())]));
                notes.extend(
                    self.legend(canvas, slip).into_iter().flat_map(|legend| [gap(), legend]),
                );
                notes.extend(self.walkthrough.notes(canvas));
            }
            _ if judgement.standing == Standing::Imposed => {
                notes.push((say!(wording, "screen.review.imposed"), palette.muted()))
            }
            _ if judgement.standing == Standing::Hopeless => {
                notes.push((say!(wording, "screen.review.hopeless"), palette.muted()))
            }
            (None, Some(Value::Win(winner))) if self.walkthrough.game().to_move().is_some() => {
                notes.extend([
                    gap(),
                    (say!(wording, "screen.review.won", side = winner), palette.muted()),
                ]);
            }
            (None, _) => {}
        }
        notes
    }

    /// Returns a sentence on how the selected move decided the game, once the review is finished.
    fn importance(&self, wording: Wording, judgement: &Judgement) -> Option<String> {
        let (review, record) = (&self.review, &self.saved.record);
        let at = Some(self.at()).filter(|_| self.job.is_none())?;
        let turn = review.turning_point_with_chances(record).filter(|turn| turn.index == at);
        Some(match (turn, review.losing_move(record) == Some(at)) {
            (Some(_), true) => say!(wording, "screen.review.lost"),
            (Some(turn), _) if turn.is_sharp() => say!(wording, "screen.review.turned"),
            (Some(_), _) => say!(wording, "screen.review.drift", side = judgement.side),
            (None, true) => say!(wording, "screen.review.lost_by_force"),
            _ if at + 1 == review.moves.len() => {
                text::review::no_move_lost(wording, review, record)?
            }
            _ => return None,
        })
    }

    /// Returns a sentence that explains the numbered stones on the board.
    fn legend(&self, canvas: &Canvas, slip: &Judgement) -> Option<Note> {
        let (wording, first) = (canvas.wording(), self.walkthrough.line().first()?);
        let sentence = match slip.proven {
            _ if self.shows_better => say!(wording, "screen.review.better_line", point = first),
            Some(Value::Win(side)) if side != slip.side => {
                say!(wording, "screen.review.punishment", side = side)
            }
            _ => say!(wording, "screen.review.reply", side = slip.side.opponent()),
        };
        Some((sentence, canvas.palette.muted()))
    }
}
