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
use crate::tui::canvas::{Canvas, Note, paragraphs, take_rows};
use crate::tui::columns::fit;
use crate::tui::screens::status;

impl GameScreen {
    /// Draws at the top of `side`, and takes the rows that it has used.
    pub(super) fn draw_turn(&self, canvas: &mut Canvas, side: &mut Rect, context: &Context) {
        let (lang, game) = (canvas.lang, context.game());
        let advice = self.advice.note(context).filter(|_| !self.menu.is_open);
        let advice = advice.map(|note| paragraphs(&[note], side.width.saturating_sub(4)));
        let usual = match side.height {
            ..17 => 5,
            17..36 => 6,
            _ => 8,
        };
        // Only the coach is board_value moving the menu for.
        let height = advice.as_ref().map_or(usual, |lines| usual.max(lines.len() as u16 + 3));
        let title =
            if game.to_move().is_some() { "screen.panel.turn" } else { "screen.panel.result" };
        let inside = canvas.panel(take_rows(side, height), lang.get(title), false);
        let room = inside.height - 1;

        let notes = canvas.take_messages(inside.width, room).or(advice);
        let mut notes = notes.unwrap_or_else(|| paragraphs(&self.notes(context), inside.width));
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
        let (lang, palette, session) = (context.lang(), context.palette(), context.session());
        let (game, rules) = (context.game(), self.menu.board_choice.rules());
        let muted = |key| (lang.get(key).to_owned(), palette.muted());
        let value = self.board_value.as_ref().and_then(|board_value| board_value.key(rules));
        let value = value.map(|key| (lang.get(key).to_owned(), palette.good()));
        let is_pending = self.rules_differ(context) && has_begun(game);
        if self.menu.is_open {
            let pending = is_pending.then(|| (say!(lang, "screen.turn.pending"), palette.accent()));
            let about = match (self.menu.item(), rules.rule()) {
                (Item::Time, _) => return vec![muted("screen.about.time")],
                (Item::Rule, _) if is_pending && value.is_some() => None,
                (Item::Rule, Rule::Freestyle) => Some("screen.about.freestyle"),
                (Item::Rule, Rule::Exact) => Some("screen.about.exact"),
                (Item::Rule, Rule::Renju) => Some("screen.about.renju"),
                _ => None,
            };
            return about.map(muted).into_iter().chain(value).chain(pending).collect();
        }
        let thinks_long = |side: Side| {
            matches!(
                session.seats()[side.index()],
                Player::Level(Level::Master) | Player::Engine(_)
            )
        };

        if session.thinker().is_some_and(thinks_long) {
            return vec![muted("screen.turn.thinking")];
        }
        if session.is_paused() {
            return vec![muted("screen.turn.paused")];
        }
        let has_lost =
            session.person().is_some_and(|side| game.outcome().winner() == Some(side.opponent()));
        let offer = |key| (lang.get(key).to_owned(), palette.good());
        match session.viewed() {
            Some(record) => {
                let (at, of) = (game.moves().len(), record.game.moves().len());
                let mut notes =
                    vec![(say!(lang, "screen.turn.viewing", at = at, of = of), palette.muted())];
                let ending = record.ending.filter(|_| at == of);
                notes.extend(ending.map(|it| (text::record::ending(lang, it), palette.muted())));
                if game.to_move().is_none() || ending.is_some() {
                    notes.push(offer("screen.turn.review"));
                }
                notes
            }
            None if game.to_move().is_none() => {
                let review =
                    if has_lost { "screen.turn.review_loss" } else { "screen.turn.review" };
                vec![offer(review), muted("screen.turn.next_game")]
            }
            None if is_pending => vec![(say!(lang, "screen.turn.still_pending"), palette.accent())],
            None if has_begun(game) => Vec::new(),
            None => {
                let goal = (say!(lang, "screen.turn.goal", win = rules.win()), palette.muted());
                [goal].into_iter().chain(value).collect()
            }
        }
    }
}

/// `X to move (you)`, `O wins (Hard)` or `Draw`.
fn headline(context: &Context) -> Line<'static> {
    let (lang, session, game) = (context.lang(), context.session(), context.game());
    let who = game.to_move().or(game.outcome().winner()).map(|side| match session.viewed() {
        Some(record) => safe(&record.names[side.index()]),
        None if session.person() == Some(side) => say!(lang, "screen.turn.you"),
        None if session.players()[side.index()] == Player::Human => String::new(),
        None => text::game::player(lang, &session.players()[side.index()]),
    });
    let who = who.filter(|who| !who.is_empty() && !text::game::has_status_words(who));
    let who = who.map(|who| say!(lang, "screen.turn.who", who = who));
    Line::from(vec![status(context, game), who.unwrap_or_default().into()])
}

/// For the foot of a board that is `width` wide: the running score, or who played a record.
pub fn score(context: &Context, width: u16) -> Vec<Span<'static>> {
    let (lang, palette) = (context.lang(), context.palette());
    if let Some(record) = context.session().viewed() {
        let shown = |name: &String| Some(safe(name)).filter(|it| !text::game::has_status_words(it));
        return players(context, &record.names.each_ref().map(|it| shown(it).unwrap_or_default()));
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
        spans.push(Span::styled(format!("{gap}{} ", lang.get(key)), palette.muted()));
        spans.push(Span::styled(count.to_string(), Style::new().bold()));
    }
    if spans.iter().map(Span::width).sum::<usize>() + 4 > width.into() {
        return vec![counts.map(|(_, count)| count.to_string()).join("-").into()];
    }
    spans
}

/// `X Alice   O Bob`.
fn players(context: &Context, names: &[String; 2]) -> Vec<Span<'static>> {
    let mut spans = Vec::new();
    for (side, name) in Side::BOTH.into_iter().zip(names).filter(|(_, name)| !name.is_empty()) {
        let gap = if spans.is_empty() { "" } else { "   " };
        spans.push(Span::styled(format!("{gap}{side} "), context.palette().side(side).bold()));
        spans.push(fit(name, 18).into());
    }
    spans
}
