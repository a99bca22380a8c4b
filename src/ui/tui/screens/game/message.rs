//! The game screen's keys, panel and line during a game by message.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::app::MessageSession;
use crate::ui::actions::Action;
use crate::ui::text::{self, say};
use crate::ui::tui::canvas::{Canvas, split_top};
use crate::ui::tui::chat::Chat;
use crate::ui::tui::columns::width;
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::Input;
use crate::ui::tui::{Context, Tone};

/// The rows that the line leaves to the board and the side panel, however long it is.
const MIN_ROWS_ABOVE_LINE: u16 = 7;

/// Handles the keys of a game by message. Returns the input if it is not one of them.
pub(super) fn handle(input: Input, context: &mut Context) -> Option<Input> {
    match input {
        _ if context.session.message().is_none() => return Some(input),
        Input::Do(action) if action.is_forbidden_help(&context.session) => {
            context.tell(Tone::Info, say!(context.lang(), "friend.not_now"))
        }
        Input::Do(Action::CopyLine) => context.copy_line(),
        // The game is saved and nobody is waiting, so leaving needs no confirmation.
        Input::Do(Action::Leave | Action::NewGame) => context.leave_friend(),
        Input::Do(Action::NamePlayers) => context.ask_for_name(),
        _ => return Some(input),
    }
    None
}

/// Draws the line for the friend at the foot of the canvas, and returns the area above it. The line
/// has the screen's whole width and no border, so that the mouse can select it and nothing else.
pub(super) fn draw_line(canvas: &mut Canvas, message: &MessageSession) -> Rect {
    let (area, lang) = (canvas.area, canvas.lang);
    let Some(line) = message.line_to_send() else { return area };
    let mut heading = text::message::to_friend(lang, "message.send", message.game());
    if width(&heading) > area.width {
        heading = say!(lang, "message.send_briefly");
    }
    let room = area.height.saturating_sub(MIN_ROWS_ABOVE_LINE + 1);
    let shown = crate::record::clipped(&line, usize::from(room * area.width).saturating_sub(3));
    let rows = shown.as_bytes().chunks(area.width.into()).map(String::from_utf8_lossy);
    let rows = rows.map(|row| Line::styled(row.into_owned(), canvas.palette.accent().not_bold()));
    let lines =
        Vec::from_iter([Span::styled(heading, Style::new().bold()).into()].into_iter().chain(rows));
    let [above, strip] = split_top(area, area.height.saturating_sub(lines.len() as u16));
    canvas.lines(strip, lines);
    canvas.targets.push((strip, Input::Do(Action::CopyLine)));
    above
}

/// Returns the panel that says what to do next. A game that the friend has ended needs none.
pub(super) fn panel(canvas: &Canvas, message: &MessageSession) -> Option<Chat> {
    let (lang, game, muted) = (canvas.lang, message.game(), canvas.palette.muted());
    let is_over = game.contest().finish().is_some();
    let (key, tip) = match (game.is_for_friend(), is_over) {
        (false, true) => return None,
        (false, false) => {
            ("message.your_turn", game.name().is_empty().then_some("message.no_name"))
        }
        (true, false) => ("message.sending", Some("message.may_quit")),
        (true, true) => ("message.sending_last", None),
    };
    let next = (text::message::to_friend(lang, key, game), Style::new());
    Some(Chat {
        title: text::game::friend(lang, game.friend()),
        state: [next].into_iter().chain(tip.map(|key| (say!(lang, key), muted))).collect(),
        lines: Vec::new(),
        on_click: if game.is_for_friend() { Action::CopyLine } else { Action::Menu },
    })
}

/// Returns the footer while no yes-or-no question is shown. `step` has the keys for the opening's
/// current step, and `offered` returns an action's hint if it applies now.
pub(super) fn hints(
    message: &MessageSession,
    step: Option<Vec<KeyHint>>,
    offered: impl Fn(Action) -> Option<KeyHint>,
) -> Vec<KeyHint> {
    use Action::{CopyLine, Leave, Menu, OfferDraw, Pass, Rematch, Resign, Review, Undo};
    let (first, rest): (_, &[Action]) = match message.game() {
        game if game.is_for_friend() => (Vec::new(), &[CopyLine, Undo, Review, Leave, Menu]),
        game if game.is_users_turn() => (
            step.unwrap_or(vec![footer::MOVE, footer::PLACE]),
            &[Menu, Undo, Leave, OfferDraw, Resign, Pass],
        ),
        _ => (Vec::new(), &[Rematch, Review, Leave, Menu]),
    };
    first.into_iter().chain(rest.iter().copied().filter_map(offered)).collect()
}
