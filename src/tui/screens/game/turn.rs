//! The panel that tells the turn and the result, and the running score.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::menu::Item;
use super::{GameScreen, has_begun};
use crate::ai::Level;
use crate::engine::{Rule, Side};
use crate::player::Player;
use crate::text::{self, safe, say};
use crate::tui::Context;
use crate::tui::canvas::{Canvas, Note, paragraphs};
use crate::tui::screens::status;

impl GameScreen {
    pub(super) fn draw_turn(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let (lang, game) = (canvas.lang, context.game());
        let title =
            if game.to_move().is_some() { "screen.panel.turn" } else { "screen.panel.result" };
        let inside = canvas.panel(area, lang.get(title), false);
        let room = inside.height - 1;

        let mut notes = canvas.take_messages(inside.width, room).unwrap_or_else(|| {
            let notes = self.notes(context);
            let lines = paragraphs(&notes, inside.width);
            // Only a tip is worth covering the board for.
            if lines.len() > room.into() && false && !self.menu.is_open {
                canvas.messages.extend(notes);
                return Vec::new();
            }
            lines
        });
        let last_move = text::game::last_move(lang, game).map(|sentence| (sentence, Style::new()));
        let mut lines = paragraphs(last_move.as_slice(), inside.width);
        if lines.len() + notes.len() > room.into() {
            lines.clear();
        }
        lines.insert(0, headline(context));
        lines.append(&mut notes);
        canvas.lines(inside, lines);
    }

    /// The most useful thing to say now, when there is no message.
    fn notes(&self, context: &Context) -> Vec<Note> {
        let (lang, theme, session) = (context.lang(), context.theme(), context.session());
        let (game, rules) = (context.game(), self.menu.draft.rules());
        let muted = |key| (lang.get(key).to_owned(), theme.muted());
        let value = None.map(|key| (lang.get(key).to_owned(), theme.good()));
        let is_pending = self.rules_differ(context) && has_begun(game);
        if self.menu.is_open {
            let pending = is_pending.then(|| (say!(lang, "screen.turn.pending"), theme.accent()));
            return match self.menu.item() {
                Item::Time => vec![muted("screen.about.time")],
                Item::Rule => vec![muted(match rules.rule() {
                    Rule::Freestyle => "screen.about.freestyle",
                    Rule::Exact => "screen.about.exact",
                    Rule::Renju => "screen.about.renju",
                })]
                .into_iter()
                .chain(pending)
                .collect(),
                _ => value.into_iter().chain(pending).collect(),
            };
        }
        let thinks_long = |side: Side| {
            matches!(
                session.seats()[side.index()],
                Player::Level(Level::Master) | Player::Engine(_)
            )
        };

        vec![match () {
            () if session.thinker().is_some_and(thinks_long) => muted("screen.turn.thinking"),
            () if session.is_paused() => muted("screen.turn.paused"),
            () => match session.viewed() {
                Some(record) => {
                    let (at, of) = (game.moves().len(), record.game.moves().len());
                    let mut text = say!(lang, "screen.turn.viewing", at = at, of = of);
                    if let Some(ending) = record.ending.filter(|_| at == of) {
                        text = format!("{text}\n{}", text::record::ending(lang, ending));
                    }
                    (text, theme.muted())
                }
                None if game.to_move().is_none() => muted("screen.turn.after_game"),
                None if has_begun(game) => return Vec::new(),
                None => {
                    let goal = (say!(lang, "screen.turn.goal", win = rules.win()), theme.muted());
                    return [goal].into_iter().chain(value).collect();
                }
            },
        }]
    }
}

/// `X to move (you)`, `O wins (Hard)` or `Draw`.
fn headline(context: &Context) -> Line<'static> {
    let (lang, session, game) = (context.lang(), context.session(), context.game());
    let who = game.to_move().or(game.outcome().winner()).map(|side| match session.viewed() {
        Some(record) => safe(&record.names[side.index()]),
        None if session.person() == Some(side) => say!(lang, "screen.turn.you"),
        None if session.is_human(side) => String::new(),
        None => text::game::player(lang, &session.seats()[side.index()]),
    });
    let who = who.filter(|who| !who.is_empty()).map(|who| say!(lang, "screen.turn.who", who = who));
    Line::from(vec![status(context, game), who.unwrap_or_default().into()])
}

/// For the foot of the board: the running score, or who played a record.
pub fn score(context: &Context) -> Vec<Span<'static>> {
    let (lang, theme) = (context.lang(), context.theme());
    if let Some(record) = context.session().viewed() {
        return crate::tui::screens::players(
            context,
            &record.names.each_ref().map(|name| safe(name)),
        );
    }
    let [x, tied, o] = context.table.score();
    let person = |won, lost| {
        [("screen.score.won", won), ("screen.score.tied", tied), ("screen.score.lost", lost)]
    };
    let counts = match context.session().person() {
        Some(Side::X) => person(x, o),
        Some(Side::O) => person(o, x),
        None => [("screen.menu.x", x), ("screen.score.tied", tied), ("screen.menu.o", o)],
    };
    let mut spans = Vec::new();
    for (key, count) in counts {
        let gap = if spans.is_empty() { "" } else { "   " };
        spans.push(Span::styled(format!("{gap}{} ", lang.get(key)), theme.muted()));
        spans.push(Span::styled(count.to_string(), Style::new().bold()));
    }
    spans
}
