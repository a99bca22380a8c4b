//! The game in progress: the board, and beside it the turn, the menu and the moves.

use ratatui::style::Style;
use ratatui::text::Span;

use super::analysis::Analysis;
use super::review::ReviewScreen;
use super::{Route, Screen};
use crate::ai::Level;
use crate::contest::{Act, Decision};
use crate::engine::{Game, Side};
use crate::play::Session;
use crate::player::Player;
use crate::store::Saved;
use crate::text::{self, say};
use crate::tui::advice::Advice;
use crate::tui::board::{Board, Picture};
use crate::tui::canvas::{Canvas, Note};
use crate::tui::columns::fit;
use crate::tui::footer::{self, KeyHint};
use crate::tui::input::{self, Input};
use crate::tui::menu::Menu;
use crate::tui::prompt::Purpose;
use crate::tui::side_panel::SidePanel;
use crate::tui::{Context, Tone};

const REMATCH: Input = Input::Enter;
/// These two answer a question, while there is one.
const YES: Input = Input::Char('y');
const NO: Input = Input::Char('n');

pub struct GameScreen {
    board: Board,
    menu: Menu,
    advice: Advice,
    /// The person has been asked whether they mean it.
    is_resigning: bool,
}

impl GameScreen {
    pub fn new(context: &Context) -> GameScreen {
        let (game, clock) = (context.game(), context.contest().time_control());
        GameScreen {
            board: Board::new(game.rules()),
            menu: Menu::new(game.rules(), context.session.players(), clock),
            advice: Advice::new(game),
            is_resigning: false,
        }
    }

    pub fn take_new_game(&mut self, context: &Context) {
        (self.board, self.is_resigning) = (Board::at_last_move(context.game()), false);
        self.advice = Advice::new(context.game());
        self.menu.follow(context.game().rules(), context.contest().time_control());
    }

    pub fn is_in_menu(&self) -> bool {
        self.menu.is_open
    }

    /// Remembers choices that are on show but were never taken up.
    pub fn leave(&mut self, context: &mut Context) {
        if self.menu.is_open && !context.contest().has_begun() {
            self.menu.remember(context);
        } else if self.menu.is_open && self.menu.players.iter().any(|it| it.own_name().is_some()) {
            self.seat_players(context);
        }
    }

    fn seat_players(&self, context: &mut Context) {
        if self.menu.players != context.session.players() {
            context.drive(|session| session.set_players(self.menu.players.clone()));
            let by_seat = context.session.series().players;
            context.remember(|settings| settings.set_players(&by_seat));
        }
    }

    /// Takes up the menu's choices as it closes, except those that would end the game in progress.
    fn handle_menu(&mut self, input: Input, context: &mut Context) -> Option<Input> {
        let was_open = self.menu.is_open;
        let left = self.menu.handle(input, context);
        if was_open && !self.menu.is_open {
            match left {
                Some(input::NEW) => {}
                Some(input::QUIT) => self.menu.is_open = true,
                _ if self.menu.differs() && !context.contest().has_begun() => {
                    self.menu.start_game(context);
                    self.take_new_game(context);
                }
                _ => self.seat_players(context),
            }
        }
        left
    }

    /// Gives back an input that is no answer to the question on show, or if there is none.
    fn handle_question(&mut self, input: Input, context: &mut Context) -> Option<Input> {
        if self.is_resigning && input != input::TYPE {
            self.is_resigning = false;
            if matches!(input, YES | Input::Enter | Input::Word(Act::Answer(true) | Act::Resign)) {
                context.act(Act::Resign);
            }
            return Some(input).filter(|&input| input == input::QUIT);
        }
        match (input, answerer(context)) {
            (YES, Some(_)) => context.act(Act::Answer(true)),
            (NO | Input::Esc, Some(_)) => context.act(Act::Answer(false)),
            _ => return Some(input),
        }
        None
    }

    fn question(&self, canvas: &Canvas, context: &Context) -> Option<Note> {
        let (lang, contest) = (canvas.lang, context.contest());
        let question = if self.is_resigning {
            let seat = contest.person().or(contest.awaiting().map(|(seat, _)| seat))?;
            say!(lang, "screen.turn.resign", side = contest.side(seat))
        } else {
            let side = answerer(context)?;
            say!(lang, "screen.offer.ask", side = side, foe = side.opponent())
        };
        Some((question, canvas.palette.accent()))
    }

    /// The most useful thing to say now, when there is no message.
    fn notes(&self, canvas: &Canvas, context: &Context) -> Vec<Note> {
        let (lang, palette, contest) = (canvas.lang, canvas.palette, context.contest());
        let note = |key, style: Style| (lang.get(key).to_owned(), style);
        let thinker = context.session.thinker().map(|seat| contest.player(seat));
        if self.menu.is_open {
            self.menu.notes(canvas)
        } else if let Some(Player::Level(Level::Master) | Player::Engine(_)) = thinker {
            vec![note("screen.turn.thinking", palette.muted())]
        } else if context.session.is_paused() {
            vec![note("screen.turn.paused", palette.muted())]
        } else if let Some(finish) = contest.finish() {
            let loser = finish.winner.map(|side| contest.seat(side.opponent()));
            let has_lost = loser.is_some() && loser == contest.person() && finish.ending.is_none();
            let review = if has_lost { "screen.turn.review_loss" } else { "screen.turn.review" };
            vec![note(review, palette.good()), note("screen.turn.next_game", palette.muted())]
        } else if self.menu.differs() && contest.has_begun() {
            vec![note("screen.turn.still_pending", palette.accent())]
        } else if can_claim_draw(context) {
            vec![note("screen.offer.dead", palette.accent())]
        } else if contest.has_begun() {
            Vec::new()
        } else {
            let goal = say!(lang, "screen.turn.goal", win = self.menu.rules().win());
            [(goal, palette.muted())].into_iter().chain(self.menu.value_note(canvas)).collect()
        }
    }
}

/// The side of a person who has been offered a draw.
fn answerer(context: &Context) -> Option<Side> {
    let (seat, decision) = context.contest().awaiting()?;
    (decision == Decision::Answer && context.contest().player(seat).is_human())
        .then(|| context.contest().side(seat))
}

fn can_claim_draw(context: &Context) -> bool {
    let contest = context.contest();
    contest.on_move().is_some_and(|seat| contest.player(seat).is_human()) && contest.is_dead()
}

/// `you`, or a name, or nothing where the colour says it all.
fn name(context: &Context, side: Side) -> Option<String> {
    let (lang, contest) = (context.lang(), context.contest());
    let (seat, player) = (contest.seat(side), contest.player(contest.seat(side)));
    match player.own_name() {
        Some(name) => text::game::shown_name(name),
        None if contest.person() == Some(seat) => Some(say!(lang, "screen.turn.you")),
        None if !player.is_human() => text::game::shown_name(&text::game::player(lang, player)),
        None if contest.players() != [Player::HUMAN; 2] => None,
        None => text::series::participant(lang, &context.session.series(), seat),
    }
}

/// The series' score, for the foot of a board that is so wide.
fn score(canvas: &Canvas, context: &Context, width: u16) -> Vec<Span<'static>> {
    let counts = text::series::score(canvas.lang, &context.session.series());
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

impl Screen for GameScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Route {
        let left =
            if self.menu.is_open { Some(input) } else { self.handle_question(input, context) };
        let Some(input) = left.and_then(|input| self.handle_menu(input, context)) else {
            return Route::Stay;
        };
        let (contest, is_over) = (context.contest(), context.contest().finish().is_some());
        match input {
            REMATCH if is_over => context.rematch(),
            Input::Point(_) | Input::Word(_) | input::HINT | input::RESIGN | input::OFFER_DRAW
                if is_over =>
            {
                context.tell(Tone::Info, say!(context.lang(), "screen.turn.is_over"));
            }
            input::RESIGN | Input::Word(Act::Resign)
                if contest.players().iter().any(Player::is_human) =>
            {
                self.is_resigning = true;
            }
            input::RESIGN => context.act(Act::Resign),
            input::OFFER_DRAW => context.act(Act::OfferDraw),
            Input::Word(act) => context.act(act),
            input::UNDO => context.act(Act::TakeBack),
            input::REDO => context.act(Act::Redo),
            input::MOVE_NOW => context.drive(Session::move_now),
            input::NEW => self.menu.start_game(context),
            input::HINT => {
                self.board.cursor = self.advice.ask(context).unwrap_or(self.board.cursor)
            }
            input::TYPE => context.ask(Purpose::Move, ""),
            input::EXPORT => context.export(contest.record(), "game.sgf"),
            input::ANALYSIS => return Analysis::open(contest.tree().clone(), context),
            input::REVIEW => {
                let saved = Saved { record: contest.record(), seats: Some(contest.players()) };
                return ReviewScreen::open(saved, context);
            }
            _ => match self.board.handle(input, contest.game().rules()) {
                Ok(point) => point.into_iter().for_each(|point| context.act(Act::Place(point))),
                Err(input) => return Route::Pass(input),
            },
        }
        Route::Stay
    }

    fn take_value(&mut self, text: &str, context: &mut Context) {
        self.menu.take_value(text, context);
    }

    fn poll(&mut self, context: &mut Context) {
        if !self.menu.is_open {
            self.menu.players = context.session.players();
        }
        self.menu.has_begun = context.contest().has_begun();
        self.menu.poll();
        self.is_resigning &= context.contest().finish().is_none();
        self.advice.poll(context.game(), context.session.thinker().is_some(), context);
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let ([main, side], contest) = (canvas.columns(), context.contest());
        // An empty board follows the menu at once.
        let preview =
            (self.menu.differs() && !contest.has_begun()).then(|| Game::new(self.menu.rules()));
        let game = preview.as_ref().unwrap_or(contest.game());
        let marks = if preview.is_some() { Vec::new() } else { self.advice.marks(context) };
        self.board.draw(
            canvas,
            main,
            Picture { name: "inarow", game, marks, cursor: !self.menu.is_open },
        );
        canvas.caption(main, score(canvas, context, main.width));

        let ending = contest.finish().and_then(|finish| finish.ending);
        let advice = || self.advice.note(context).filter(|_| ending.is_none());
        let [x, o] = Side::BOTH.map(|side| {
            let player = text::game::player(canvas.lang, contest.player(contest.seat(side)));
            Some((context.session.clock(side)?, name(context, side).unwrap_or(player)))
        });
        let panel = SidePanel {
            tree: contest.tree(),
            ending,
            names: Side::BOTH.map(|side| name(context, side)),
            clocks: x.zip(o).map(Into::into),
            urgent: self.question(canvas, context).or_else(advice).filter(|_| !self.menu.is_open),
            notes: self.notes(canvas, context),
        };
        panel.draw(canvas, side, &mut self.menu);
    }

    fn hints(&self, context: &Context) -> Vec<KeyHint> {
        let mut hints = if self.menu.is_open {
            self.menu.hints()
        } else if self.is_resigning || answerer(context).is_some() {
            vec![(YES, "screen.key.yes"), (NO, "screen.key.no")]
        } else if context.contest().finish().is_some() {
            let (rematch, new) =
                ((REMATCH, "screen.key.rematch"), (input::NEW, "screen.key.new_game"));
            vec![rematch, new, footer::REVIEW, footer::UNDO, footer::MENU]
        } else if can_claim_draw(context) {
            vec![
                footer::MOVE,
                footer::PLACE,
                (input::OFFER_DRAW, "screen.offer.key"),
                footer::MENU,
                footer::UNDO,
            ]
        } else {
            let resign =
                context.contest().has_begun().then_some((input::RESIGN, "screen.key.resign"));
            let usual = [footer::MOVE, footer::PLACE, footer::MENU, footer::UNDO, footer::HINT];
            usual.into_iter().chain(resign).collect()
        };
        hints.extend([footer::HELP, footer::QUIT]);
        hints
    }
}
