//! Draws the game screen.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Span;

use super::state::{Confirming, GameScreen};
use super::{ending, friend, message, opening};
use crate::ai::Level;
use crate::engine::opening::{Opening, OpeningAction};
use crate::engine::{Game, Rules, Side};
use crate::referee::Decision;
use crate::referee::player::Player;
use crate::ui::actions::Action;
use crate::ui::text::{self, PlacementText, say};
use crate::ui::tui::board::{Cursor, Mark, Picture};
use crate::ui::tui::canvas::{Canvas, Note};
use crate::ui::tui::columns::fit;
use crate::ui::tui::input::Input;
use crate::ui::tui::side_panel::SidePanel;
use crate::ui::tui::{Context, footer};

/// The number of moves for which the tip about threat warnings stays on screen.
const TIP_MOVES: usize = 10;

impl GameScreen {
    pub(super) fn draw_game(&mut self, canvas: &mut Canvas, context: &Context) {
        let ([main, side], contest) = (canvas.columns(), context.contest());
        // Before the first move, the board previews the size that the menu has chosen.
        let is_previewing = self.menu.is_resized() && !contest.has_begun();
        let preview = is_previewing.then(|| self.menu.setup().contest());
        let game = preview.as_ref().unwrap_or(contest).game();
        let ending = contest.finish().and_then(|finish| finish.ending);
        let has_advice = preview.is_none() && ending.is_none();
        let mut marks = opening::marks(preview.as_ref().unwrap_or(contest));
        marks.extend(has_advice.then(|| self.advice.marks(canvas)).into_iter().flatten());
        marks.extend(context.settings.numbers.then(|| Mark::numbers(game)).into_iter().flatten());
        let cursor = match contest.awaiting() {
            _ if self.menu.is_open => Cursor::Hidden,
            Some((seat, Decision::Move)) if contest.player(seat).is_human() => Cursor::Holding,
            _ if !opening::buttons(contest).is_empty() => Cursor::Hidden,
            _ if let Some(opening) = opening::awaiting_a_person(contest)
                && opening.check(OpeningAction::Point(self.board.cursor)).is_ok() =>
            {
                Cursor::Holding
            }
            _ => Cursor::Empty,
        };
        canvas.palette = canvas.palette.for_board(game.rules());
        canvas.you = context.own_side();
        let title = opening::name(canvas.lang, preview.as_ref().unwrap_or(contest));
        let title = title.map_or("inarow".into(), |name| format!("inarow, {name}"));
        let picture = Picture { name: &title, game, marks, cursor, animation: self.animation };
        let spare = self.board.draw(canvas, main, picture);
        if let Some(banner) = ending::banner(canvas, context).filter(|_| !self.menu.is_open) {
            banner.draw(canvas, spare);
        }
        let verdict = self.menu.verdict(canvas).or_else(|| opening::holders(context, main.width));
        canvas.caption(main, verdict.unwrap_or_else(|| score(canvas, context, main.width)));

        let question = self.question(context).filter(|_| !self.menu.is_open);
        let question = question.map(|words| (words, canvas.palette.accent()));
        let advice = self
            .advice
            .note(canvas, Some(self.board.cursor))
            .filter(|_| has_advice && !self.menu.is_open);
        let [x, o] = Side::BOTH.map(|side| {
            let player = text::game::player(canvas.wording(), contest.player(contest.seat(side)));
            Some((context.session.clock(side)?, name(context, side).unwrap_or(player)))
        });
        let is_busy = self.menu.is_open || question.is_some() || context.session.local.is_paused();
        let mut guide = self.guide(canvas, context).filter(|_| !is_busy);
        // The opening's guide hides the notes, so it must say that undo restores the last game.
        guide.iter_mut().filter(|_| context.session.local.can_restore_replaced()).for_each(
            |guide| {
                guide.before = Some((say!(canvas.lang, "screen.turn.bring_back"), Style::new()));
            },
        );
        let (network, by_message) = (context.session.network(), context.session.message());
        let offer = by_message.and_then(|it| text::message::offer(canvas.lang, it.game()));
        let answers = [Action::Yes, Action::No].map(footer::key);
        let news = advice
            .or(network.and_then(|it| friend::awaited_answer(canvas, it)))
            .or(offer.map(|words| (words, canvas.palette.accent())));
        let void_line = void_line(canvas, contest.game())
            .filter(|_| contest.finish().is_none() && !self.menu.is_open);
        let news = match (void_line, news) {
            (Some((why, _)), Some((words, style))) => Some((format!("{why}\n{words}"), style)),
            (void_line, news) => void_line.or(news),
        };
        let panel = SidePanel {
            acting: contest.acting_side(),
            to_move: contest.opening_under_way().and_then(Opening::to_move),
            guide,
            tree: contest.tree(),
            ending,
            names: Side::BOTH.map(|side| name(context, side)),
            clocks: x.zip(o).map(Into::into),
            buttons: if question.is_some() { &answers } else { &[] },
            urgent: question.or(news),
            chat: network
                .map(|network| friend::chat(canvas, network))
                .or_else(|| message::panel(canvas, by_message?)),
            notes: self.notes(canvas, context),
        };
        let free = panel.draw(canvas, side, &mut self.menu);
        self.reminder_lines.clear();
        if let Some(area) = free.filter(|_| !context.session.has_fixed_terms()) {
            self.draw_suggestions(canvas, area.inner(Margin::new(1, 0)));
        }
    }

    /// Draws what else there is to do, below the menu of a game that has not begun: the other games
    /// beside tic-tac-toe, and then the reminders.
    fn draw_suggestions(&mut self, canvas: &mut Canvas, area: Rect) {
        let mut rows = area.rows();
        if self.menu.setup().terms.rules == Rules::default()
            && let Some(row) = rows.next()
        {
            canvas.line(row, 0, canvas.lang.get("menu.also"));
            canvas.targets.push((row, Input::Do(Action::ChooseGame)));
        }
        for (line, row) in
            self.reminders.lines(canvas.lang, area.width).into_iter().zip(rows.skip(1))
        {
            canvas.line(row, 0, line.spans(canvas.palette));
            canvas.targets.push((row, Input::Reminder(self.reminder_lines.len())));
            self.reminder_lines.push(line);
        }
    }

    /// Returns the yes-or-no question that awaits the user's answer, if there is one.
    pub(super) fn question(&self, context: &Context) -> Option<String> {
        let (wording, contest) = (context.wording(), context.contest());
        let called = |side: Side| {
            let name = contest.player(contest.seat(side)).own_name();
            name.and_then(text::game::shown_name).unwrap_or(wording.side(side).to_owned())
        };
        Some(match (self.confirming, context.session.network()) {
            (Some(Confirming::Resigning), _) => {
                let seat = contest.person().or(contest.awaiting().map(|(seat, _)| seat))?;
                match contest.person() {
                    Some(_) => say!(wording, "screen.turn.resign_own"),
                    None => say!(wording, "screen.turn.resign", side = called(contest.side(seat))),
                }
            }
            (Some(Confirming::Leaving), network) => {
                let cost = network
                    .and_then(|network| text::friend::cost_of_leaving(wording.lang, network));
                say!(wording, "friend.leave")
                    + &cost.map(|it| format!("\n{it}")).unwrap_or_default()
            }
            (None, Some(network)) => text::friend::question(wording.lang, network)?,
            (None, None) if let Some(message) = context.session.message() => {
                let offer = text::message::offer(wording.lang, message.game());
                offer.filter(|_| context.session.awaits_answer())?
            }
            (None, None) => {
                let (seat, _) = contest.awaiting().filter(|_| context.session.awaits_answer())?;
                let side = contest.side(seat);
                say!(
                    wording,
                    "screen.offer.ask",
                    side = called(side),
                    foe = called(side.opponent())
                )
            }
        })
    }

    /// Returns the most useful notes for the side panel, which shows them when there is no message.
    fn notes(&self, canvas: &Canvas, context: &Context) -> Vec<Note> {
        let (wording, palette, contest) = (canvas.wording(), canvas.palette, context.contest());
        let note = |key, style: Style| (wording.lang.get(key).to_owned(), style);
        let thinker =
            context.session.local.thinking_seat().map(|seat| contest.resolved_player(seat));
        if self.menu.is_open {
            self.menu.notes(canvas)
        } else if context.session.local.can_restore_replaced() {
            vec![note("screen.turn.bring_back", palette.accent())]
        } else if let Some(notes) =
            opening::outcome(canvas, context).filter(|_| !context.session.local.is_paused())
        {
            notes
        } else if let Some(note) =
            self.retry.as_ref().and_then(|it| it.note(canvas, contest.game()))
        {
            vec![note]
        } else if let Some(Player::Level(Level::Master) | Player::Engine(_)) = thinker {
            vec![note("screen.turn.thinking", palette.muted())]
        } else if context.session.local.is_paused() {
            vec![note("screen.turn.paused", palette.muted())]
        } else if contest.finish().is_some() {
            let void_line = void_line(canvas, contest.game());
            void_line.into_iter().chain(ending::notes(canvas, context)).collect()
        } else if self.menu.is_resized() && contest.has_begun() {
            vec![note("menu.still_pending", palette.accent())]
        } else if can_claim_draw(context) {
            vec![note("screen.offer.dead", palette.accent())]
        } else if contest.pass_would_draw() {
            vec![note("opening.offer.passed", palette.accent())]
        } else {
            let (rules, moves) = (contest.game().rules(), contest.game().moves().len());
            let goal = say!(wording, PlacementText::of(rules.rule()).goal, win = rules.win());
            let opening = if moves == 1 && contest.person() == Some(contest.seat(Side::O)) {
                Some(say!(wording, "screen.turn.second"))
            } else {
                (!contest.has_begun()).then_some(goal)
            };
            let tip = (self.shows_warnings_tip && moves < TIP_MOVES)
                .then(|| say!(wording, "screen.turn.tip"));
            opening.into_iter().chain(tip).map(|words| (words, palette.muted())).collect()
        }
    }
}

/// Says why a line that was just made did not win. The note outlasts the reply, which a computer
/// plays too soon for anyone to have read it.
fn void_line(canvas: &Canvas, game: &Game) -> Option<Note> {
    let why = (1..=2).find_map(|back| text::game::void_line(canvas.wording(), game, back))?;
    Some((why, canvas.palette.accent()))
}

pub(super) fn can_claim_draw(context: &Context) -> bool {
    let contest = context.contest();
    contest.on_move().is_some_and(|seat| contest.player(seat).is_human()) && contest.is_dead()
}

/// Returns the name to show beside a side: "you", the player's name, or `None` if the colour alone
/// identifies the player.
fn name(context: &Context, side: Side) -> Option<String> {
    let (wording, contest) = (context.wording(), context.contest());
    let (seat, player) = (contest.seat(side), contest.player(contest.seat(side)));
    match player.own_name() {
        // Two friends may have the same name, so the user is always "you".
        _ if contest.player(seat.other()).is_friend() => Some(say!(wording, "screen.turn.you")),
        Some(name) => text::game::shown_name(name),
        None if contest.person() == Some(seat) => Some(say!(wording, "screen.turn.you")),
        None if !player.is_human() => {
            text::game::shown_name(&text::game::player(wording, &contest.resolved_player(seat)))
        }
        None if contest.players() != [Player::HUMAN; 2] => None,
        None => text::series::participant(wording, &context.session.series(), seat),
    }
}

/// Returns the series' score as the caption of a board panel of this width.
fn score(canvas: &Canvas, context: &Context, width: u16) -> Vec<Span<'static>> {
    let counts = text::series::score(canvas.wording(), &context.session.series());
    let room = (width.saturating_sub(24) / 2).max(8);
    let mut spans = Vec::new();
    for (label, count) in &counts {
        let gap = if spans.is_empty() { "" } else { "   " };
        spans.push(Span::styled(format!("{gap}{} ", fit(label, room)), canvas.palette.muted()));
        spans.push(Span::styled(count.to_string(), Style::new().bold()));
    }
    if spans.iter().map(Span::width).sum::<usize>() + 4 > width.into() {
        return vec![counts.map(|(_, count)| count.to_string()).join("-").into()];
    }
    spans
}
