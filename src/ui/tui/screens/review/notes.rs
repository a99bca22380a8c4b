//! The coach's comments in a review: on the whole game, and on the selected move.

use ratatui::style::Style;

use super::{ReviewScreen, Shown};
use crate::ai::Value;
use crate::coach::{Judgement, Review, Standing, Verdict};
use crate::ui::text::{self, Lang, Wording, say};
use crate::ui::tui::canvas::{Canvas, Note};
use crate::ui::tui::palette::Palette;

/// Returns a verdict's chess-style sign, such as `??`, and its style.
pub fn sign(palette: Palette, verdict: Verdict) -> Note {
    let (sign, style) = match verdict {
        Verdict::Best | Verdict::Good => ("", palette.good()),
        Verdict::Inaccuracy => ("?!", palette.accent()),
        Verdict::Mistake => ("?", palette.bad()),
        Verdict::Blunder => ("??", palette.bad()),
    };
    (sign.to_owned(), style)
}

impl ReviewScreen {
    /// Returns the title of the summary, which has the pupil's accuracy.
    pub(super) fn summary_title(&self, lang: Lang) -> String {
        let accuracy = self
            .reviewed
            .as_ref()
            .and_then(|it| text::review::accuracy(&it.review, it.teaching.side?));
        match accuracy {
            Some(percent) => say!(lang, "screen.review.summary_with", percent = percent),
            None => say!(lang, "screen.review.summary"),
        }
    }

    /// Returns the summary of the game, the most important sentence first.
    pub(super) fn summary(&self, canvas: &Canvas) -> Vec<Note> {
        let Some(it) = &self.reviewed else { return Vec::new() };
        let (wording, palette, record) = (canvas.wording(), canvas.palette, &self.saved.record);
        let story = text::teaching::story(wording, &it.review, &it.teaching, record);
        let story = story
            .or(record.finish().map(|_| text::game::status(wording, &record.game, record.ending)));
        let level = text::teaching::level(wording, &it.review, &it.teaching);
        let notes = [
            (story, Style::new().bold()),
            (text::teaching::praise(wording, &it.teaching), palette.good()),
            (level, palette.muted()),
            (text::review::accuracies(wording, &it.review), palette.muted()),
            (text::teaching::recognised_opening(wording, &it.review), palette.muted()),
        ];
        notes.into_iter().filter_map(|(text, style)| Some((text?, style))).collect()
    }

    /// Returns the comments on the selected move, the most important first.
    pub(super) fn notes(&self, canvas: &Canvas) -> Vec<Note> {
        let (wording, palette) = (canvas.wording(), canvas.palette);
        let (Some(review), Some(judgement)) = (self.review(), self.judgement()) else {
            let (done, of) = (self.judged, self.whole_game().moves().len());
            return vec![(
                say!(wording, "screen.review.judging", done = done, of = of),
                palette.muted(),
            )];
        };
        let (mut notes, gap) = (vec![heading(canvas, judgement)], Note::default);
        if self.walkthrough.played() > 0 {
            let whose = match self.shown {
                Shown::Better => "screen.review.instead",
                Shown::Move | Shown::Punishment => "screen.review.after",
            };
            notes.extend([
                gap(),
                (say!(wording, whose, turn = judgement.turn), Style::new()),
                gap(),
            ]);
            notes.extend(self.walkthrough.notes(canvas));
            return notes;
        }
        if let Some(choice) = review.choice_at(self.at()) {
            let style = sign(palette, choice.verdict).1;
            notes.extend([gap(), (text::opening::judgement(wording, choice), style)]);
            return notes;
        }
        let importance = self.importance(wording, review).filter(|_| !self.shows_summary());
        notes.extend(importance.map(|text| (text, Style::new().bold())));
        if judgement.verdict.is_slip() {
            notes.extend(self.slip_notes(canvas, judgement));
            return notes;
        }
        notes.extend(judgement.reason.why.is_informative().then(|| account(wording, judgement)));
        let remark = match (judgement.standing, judgement.proven) {
            (Standing::Imposed, _) => Some(say!(wording, "screen.review.imposed")),
            (Standing::Hopeless, _) => Some(say!(wording, "screen.review.hopeless")),
            (_, Some(Value::Win(winner))) if self.walkthrough.game().to_move().is_some() => {
                Some(say!(wording, "screen.review.won", side = winner))
            }
            _ => None,
        };
        notes.extend(remark.map(|text| (text, palette.muted())));
        notes
    }

    /// Returns what went wrong and what to play, or the part of that which the board shows.
    fn slip_notes(&self, canvas: &Canvas, slip: &Judgement) -> Vec<Note> {
        let (wording, palette, gap) = (canvas.wording(), canvas.palette, Note::default);
        let better = text::review::better(wording, slip).unwrap_or_default();
        let (sentence, legend) = match (self.shown, slip.proven) {
            (Shown::Move, _) => {
                let better = (format!("{} {better}", palette.hint_symbol()), palette.good());
                let mut notes = vec![account(wording, slip), gap(), better, gap()];
                notes.extend(self.chapter().map(|chapter| {
                    let title = text::course::title(wording.lang, chapter);
                    (say!(wording, "screen.review.chapter", title = title), palette.accent())
                }));
                notes.extend(legend(wording, slip).map(|text| (text, palette.muted())));
                return notes;
            }
            (Shown::Better, _) => {
                let first = slip.better_line.get(..1).unwrap_or_default();
                (
                    (better, palette.good()),
                    say!(wording, "screen.review.better_line", point = first),
                )
            }
            (Shown::Punishment, Some(Value::Win(side))) if side != slip.side => {
                (account(wording, slip), say!(wording, "screen.review.punishment", side = side))
            }
            (Shown::Punishment, _) => {
                let side = slip.side.opponent();
                (account(wording, slip), say!(wording, "screen.review.reply", side = side))
            }
        };
        [vec![sentence, gap(), (legend, palette.muted())], self.walkthrough.notes(canvas)].concat()
    }

    /// Returns a sentence on how the selected move decided the game.
    fn importance(&self, wording: Wording, review: &Review) -> Option<String> {
        let (at, record) = (self.at(), &self.saved.record);
        let turn = review.turning_point_with_chances(record).filter(|turn| turn.index == at);
        Some(match (turn, review.losing_move(record) == Some(at)) {
            (Some(_), true) => say!(wording, "screen.review.lost"),
            (Some(turn), _) if turn.is_sharp() => say!(wording, "screen.review.turned"),
            (Some(_), _) => say!(wording, "screen.review.drift", side = record.game.mover(at)),
            (None, true) => say!(wording, "screen.review.lost_by_force"),
            _ if at + 1 == review.moves.len() => {
                text::review::no_move_lost(wording, review, record)?
            }
            _ => return None,
        })
    }
}

/// Names the move, with its verdict if it has one.
fn heading(canvas: &Canvas, judgement: &Judgement) -> Note {
    let (wording, &Judgement { side, turn, verdict, .. }) = (canvas.wording(), judgement);
    if judgement.standing != Standing::Judged {
        return (
            say!(wording, "screen.review.played", side = side, turn = turn),
            Style::new().bold(),
        );
    }
    let ((sign, style), word) =
        (sign(canvas.palette, verdict), text::coach::verdict(wording.lang, verdict));
    let heading = say!(wording, "screen.review.verdict", side = side, turn = turn, verdict = word);
    (format!("{heading} {sign}"), style)
}

fn account(wording: Wording, judgement: &Judgement) -> Note {
    let reason = text::review::account(wording, judgement);
    (say!(wording, "screen.review.reason", reason = reason), Style::new())
}

/// Explains each kind of mark that a slip puts on the board, apart from the better move's.
fn legend(wording: Wording, slip: &Judgement) -> impl Iterator<Item = String> {
    let (foe, named) = (slip.side.opponent(), slip.named_points());
    let keys = [
        (named.iter().any(|it| it.1 == foe), "coach.diagram.danger"),
        (named.iter().any(|it| it.1 != foe), "coach.diagram.next"),
        (slip.stones.len() > 1, "screen.review.lit"),
    ];
    keys.into_iter().filter(|it| it.0).map(move |(_, key)| say!(wording, key, foe = foe))
}
