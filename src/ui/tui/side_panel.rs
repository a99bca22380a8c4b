//! The column beside the board: the turn or the result, the clocks, the menu and the moves.

use ratatui::buffer::Cell;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::Span;

use super::canvas::{Canvas, Note, paragraphs, split_top};
use super::chat::Chat;
use super::columns::{fit, pad, width};
use super::footer::{self, KeyHint};
use super::guide::Guide;
use super::menu::Menu;
use super::moves;
use crate::engine::clock::Clock;
use crate::engine::tree::Tree;
use crate::engine::{Game, Side};
use crate::picture::BoardStyle;
use crate::record::{Ending, Finish, Record};
use crate::ui::text::{self, say};

/// The minimum number of rows at which the clocks get a panel of their own.
const MIN_ROWS_FOR_CLOCK_PANEL: u16 = 32;
/// The fixed height of the turn panel during an opening, so that the menu below does not move.
const OPENING_PANEL_HEIGHT: u16 = 12;

pub struct SidePanel<'a> {
    pub tree: &'a Tree,
    pub ending: Option<Ending>,
    /// The names of X and O, to show beside the turn or the result.
    pub names: [Option<String>; 2],
    /// The side whose clock is running.
    pub acting: Option<Side>,
    /// The side to show as moving during an opening, where it may differ from the game's own.
    pub to_move: Option<Side>,
    /// The instructions for the current step of an opening, which are shown instead of `notes`.
    pub guide: Option<Guide>,
    /// The clocks of X and O, each with its player's name.
    pub clocks: Option<[(Clock, String); 2]>,
    /// A question or a hint that is shown instead of `notes`. The panel grows to fit it.
    pub urgent: Option<Note>,
    /// The keys that answer `urgent`, if it is a question.
    pub buttons: &'a [KeyHint],
    pub notes: Vec<Note>,
    /// The panel about a friend, which is shown in the menu's place while the menu is closed.
    pub chat: Option<Chat>,
}

impl SidePanel<'_> {
    /// Draws the turn and the clocks, and returns the area below them. `is_compact` leaves more of
    /// it, for other panels.
    pub fn draw_top(&self, canvas: &mut Canvas, area: Rect, is_compact: bool) -> Rect {
        let (turn, mut rest) = self.draw_turn(canvas, area, is_compact);
        match &self.clocks {
            Some(clocks) if area.height >= MIN_ROWS_FOR_CLOCK_PANEL => {
                let panel;
                [panel, rest] = split_top(rest, 4);
                let inside = canvas.panel(panel, canvas.lang.get("menu.custom.clock"), false);
                for ((side, (clock, name)), row) in
                    Side::BOTH.into_iter().zip(clocks).zip(inside.rows())
                {
                    let [mut label, time] = self.clock(canvas, side, *clock);
                    label.content = pad(&label.content, side_width(canvas)).into();
                    let used = width(&label.content) + 2 + width(&time.content);
                    let name = pad(name, row.width.saturating_sub(used));
                    canvas.line(row, 0, vec![label, format!(" {name} ").into(), time]);
                }
                canvas.tenths = tenths(canvas, inside);
            }
            Some([(x, _), (o, _)]) => {
                let [x, o] = [self.clock(canvas, Side::X, *x), self.clock(canvas, Side::O, *o)];
                let mut spans = [&x[..], &[" ".into()], &o[..]].concat();
                // Where the names do not fit in the border, the pieces stand for them.
                let overflows = |spans: &[Span]| {
                    spans.iter().map(Span::width).sum::<usize>() + 4 > turn.width.into()
                };
                if overflows(&spans) {
                    spans[2] = "".into();
                }
                if overflows(&spans) {
                    [spans[0], spans[3]] = Side::BOTH.map(|side| canvas.palette.piece(side));
                }
                canvas.caption(turn, spans);
                canvas.tenths = tenths(canvas, Rect { y: turn.bottom() - 1, height: 1, ..turn });
            }
            None => {}
        }
        rest
    }

    /// Returns the area below the menu if it is free, as it is until there is a move to list.
    pub fn draw(self, canvas: &mut Canvas, area: Rect, menu: &mut Menu) -> Option<Rect> {
        let rest = self.draw_top(canvas, area, false);
        let chat = self.chat.as_ref().filter(|_| !menu.is_open);
        let height = chat.map_or(menu.height(rest.height), |chat| chat.height(rest.height));
        let [top, bottom] = split_top(rest, height);
        match chat {
            Some(chat) => chat.draw(canvas, top),
            None => menu.draw(canvas, top),
        }
        if self.tree.game().moves().is_empty() && self.tree.moves_ahead().next().is_none() {
            return Some(bottom);
        }
        moves::draw(canvas, bottom, self.tree.game(), self.tree.moves_ahead(), |_| None);
        None
    }

    fn clock(&self, canvas: &Canvas, side: Side, clock: Clock) -> [Span<'static>; 2] {
        clock_face(canvas, side, clock, self.acting == Some(side))
    }

    /// Draws the panel with the turn or the result. Returns that panel's area and the area below
    /// it.
    fn draw_turn(&self, canvas: &mut Canvas, area: Rect, is_compact: bool) -> (Rect, Rect) {
        let (wording, game) = (canvas.wording(), self.tree.game());
        let urgent = paragraphs(self.urgent.as_slice(), area.width.saturating_sub(4));
        let usual = match area.height {
            _ if self.guide.is_some() => OPENING_PANEL_HEIGHT,
            ..17 if is_compact => 3,
            _ if is_compact => 5,
            ..17 => 5,
            17..36 => 6,
            _ => 8,
        };
        let buttons =
            self.guide.as_ref().map_or((!self.buttons.is_empty()).into(), Guide::rows_of_buttons);
        let finish = Finish::of(game, self.ending);
        // After a game, the notes on the rating and on the next level must not be cut off.
        let after =
            finish.filter(|_| area.height >= 17).map(|_| &self.notes[..]).unwrap_or_default();
        let rows = urgent.len().max(paragraphs(after, area.width.saturating_sub(4)).len());
        let needed = rows as u16 + 3 + buttons + u16::from(self.ending.is_some());
        let [panel, rest] = split_top(area, usual.max(needed));
        let title = if finish.is_some() { "screen.panel.result" } else { "screen.panel.turn" };
        let inside = canvas.panel(panel, wording.lang.get(title), false);
        let room = inside.height.saturating_sub(1 + buttons);
        let subject = finish.map_or(self.to_move.or(game.to_move()), |it| it.winner);
        colour_tag(canvas, panel, wording.lang.get(title), subject);

        let notes =
            canvas.take_messages(inside.width, room).or(Some(urgent).filter(|it| !it.is_empty()));
        let mut notes = notes.unwrap_or_else(|| match &self.guide {
            Some(guide) => guide.lines(inside.width, room),
            None => paragraphs(&self.notes, inside.width),
        });
        let ending = self.ending.and_then(|ending| text::game::ending(wording, ending));
        let latest = ending.or_else(|| text::game::last_move(wording, game));
        let mut lines = paragraphs(latest.map(|it| (it, Style::new())).as_slice(), inside.width);
        if lines.len() + notes.len() > room.into() && self.ending.is_none() {
            lines.clear();
        }
        let status = match self.to_move {
            Some(side) => {
                Span::styled(text::game::to_move(wording, side), canvas.palette.side(side).bold())
            }
            None => status(canvas, game, self.ending),
        };
        let brackets = width(&say!(wording, "game.who", who = ""));
        let name_width = inside.width.saturating_sub(width(&status.content) + brackets);
        // In an opening a player may place either colour, so no player is named.
        let name = subject
            .filter(|_| self.to_move.is_none())
            .and_then(|it| self.names[it.index()].as_ref());
        let has_spare_row = lines.len() + notes.len() < room.into();
        let who = |name, room| Span::from(say!(wording, "game.who", who = fit(name, room)));
        match name {
            Some(name) if width(name) > name_width && has_spare_row => {
                let name = who(name, inside.width.saturating_sub(brackets))
                    .content
                    .trim_start()
                    .to_owned();
                lines.splice(..0, [status.into(), name.into()]);
            }
            Some(name) => lines.insert(0, vec![status, who(name, name_width)].into()),
            None => lines.insert(0, status.into()),
        }
        lines.append(&mut notes);
        if let Some(guide) = &self.guide {
            lines.truncate(usize::from(room) + 1);
            guide.draw_buttons(canvas, split_top(inside, lines.len() as u16)[1]);
        } else if let Some(row) = inside.rows().nth(lines.len()).filter(|_| buttons > 0) {
            footer::draw(canvas, row, self.buttons.to_vec());
        }
        canvas.lines(inside, lines);
        (panel, rest)
    }
}

/// Adds a side's piece and name to a panel's title, as in `● Black`. A letter is its own name, so
/// a board of letters gets no tag.
pub fn colour_tag(canvas: &mut Canvas, panel: Rect, title: &str, side: Option<Side>) {
    let Some(side) = side.filter(|_| canvas.palette.board_style() != BoardStyle::Letters) else {
        return;
    };
    let (mut piece, name) = (canvas.palette.piece(side), canvas.wording().side(side));
    if canvas.palette.has_stones() {
        piece.content = format!(" {} ", piece.content).into();
    }
    let x = panel.x + 2 + width(title);
    let spans = vec![" ".into(), piece, Span::styled(format!(" {name} "), Style::new().bold())];
    canvas.line(Rect { x, width: (panel.right() - 1).saturating_sub(x), ..panel }, 0, spans);
}

/// Returns a side's name in its colour.
pub fn side_name(canvas: &Canvas, side: Side) -> Span<'static> {
    Span::styled(canvas.wording().side(side), canvas.palette.side(side).bold())
}

/// Returns the width of the longer of the two sides' names.
pub fn side_width(canvas: &Canvas) -> u16 {
    let [x, o] = Side::BOTH.map(|side| width(canvas.wording().side(side)));
    x.max(o)
}

/// Returns the side's name and its remaining time, styled for display.
fn clock_face(canvas: &Canvas, side: Side, clock: Clock, is_running: bool) -> [Span<'static>; 2] {
    let style = if clock.is_low() { canvas.palette.bad() } else { Style::new().bold() };
    let time =
        Span::styled(format!(" {clock} "), if is_running { style.reversed() } else { style });
    [side_name(canvas, side), time]
}

/// Draws the running clock in the bottom border of a screen that covers the game.
pub fn corner_clock(canvas: &mut Canvas, side: Side, clock: Clock) {
    let [_, area] = canvas.columns();
    let row = Rect { y: area.bottom() - 1, height: 1, ..area };
    canvas.caption(area, clock_face(canvas, side, clock, true).into());
    canvas.tenths = tenths(canvas, row);
}

/// Finds the tenths digit of the highlighted clock in this area of the frame.
fn tenths(canvas: &Canvas, area: Rect) -> Option<Position> {
    let is_point = |cell: &Cell| cell.symbol() == "." && cell.modifier.contains(Modifier::REVERSED);
    let point = area.positions().find(|&at| canvas.buffer.cell(at).is_some_and(is_point))?;
    Some(Position::new(point.x + 1, point.y))
}

/// Returns the words for the turn or the result, in the colour of the side that they name.
pub fn status(canvas: &Canvas, game: &Game, ending: Option<Ending>) -> Span<'static> {
    let side = Finish::of(game, ending).map_or(game.to_move(), |finish| finish.winner);
    let style = side.map_or(Style::new(), |side| canvas.palette.side(side));
    Span::styled(text::game::status(canvas.wording(), game, ending), style.bold())
}

/// Returns the names of a record's players, X first. The user's own side is "you".
pub fn player_names(canvas: &Canvas, record: &Record) -> [Option<String>; 2] {
    let mut names = text::game::recorded_names(canvas.wording(), record);
    if let Some(side) = canvas.you {
        names[side.index()] = say!(canvas.lang, "screen.turn.you");
    }
    names.map(|name| text::game::shown_name(&name))
}

/// Returns a record's player names, as the caption below its board.
pub fn players(canvas: &Canvas, record: &Record) -> Vec<Span<'static>> {
    let mut spans = Vec::new();
    for (side, name) in Side::BOTH.into_iter().zip(player_names(canvas, record)) {
        let Some(name) = name else { continue };
        let gap = if spans.is_empty() { "" } else { "   " };
        spans.extend([gap.into(), side_name(canvas, side), format!(" {}", fit(&name, 16)).into()]);
    }
    spans
}
