//! The game in progress: the board, and beside it the turn, the menu and the moves.

mod ending;
mod friend;
mod menu;
mod message;
mod opening;
mod state;
mod view;

use state::Confirming;
pub use state::GameScreen;
use view::can_claim_draw;

use super::{Flow, Screen, with_shared};

use crate::engine::Side;
use crate::referee::Act;
use crate::referee::player::Player;
use crate::store::SavedGame;
use crate::ui::actions::{Action, Scope, game_scopes};
use crate::ui::export::Export;
use crate::ui::text::game::named_record;
use crate::ui::text::say;
use crate::ui::tui::advice::Advice;
use crate::ui::tui::board::{Board, animate_last_move};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::Input;
use crate::ui::tui::menu::Menu;
use crate::ui::tui::queue::Route;
use crate::ui::tui::reminders::{Reminders, picked_line};
use crate::ui::tui::{Context, Tone};

impl GameScreen {
    pub fn new(context: &Context) -> GameScreen {
        let game = context.game();
        GameScreen {
            animation: None,
            retry: None,
            board: Board::new(game.rules()),
            menu: Menu::new(menu::state(context)),
            reminders: Reminders::load(context),
            reminder_lines: Vec::new(),
            advice: Advice::new(game),
            confirming: None,
            button: None,
            steps_seen: 0,
            moves_seen: game.moves().len(),
            shows_warnings_tip: false,
        }
    }

    pub fn take_new_game(&mut self, context: &Context) {
        (self.board, self.confirming) = (Board::at_last_move(context.game()), None);
        self.advice = Advice::new(context.game());
        (self.moves_seen, self.shows_warnings_tip) = (context.game().moves().len(), false);
        self.menu = Menu::new(menu::state(context));
        self.reminders.reload(context);
    }

    /// Starts an animation for a move that has just won, or for the computer's reply to a person.
    /// Under gravity every move is animated as a falling disc.
    fn animate(&mut self, context: &Context) {
        let (contest, game) = (context.contest(), context.game());
        let count = game.moves().len();
        if std::mem::replace(&mut self.moves_seen, count) + 1 == count
            && context.settings.animations
        {
            let is_reply = contest.person().is_some_and(|it| contest.side(it) == game.mover(count));
            self.animation = animate_last_move(game, is_reply);
        }
    }

    fn introduce_warnings(&mut self, context: &mut Context) {
        const MIN_POINTS: usize = 81;
        let (contest, settings) = (context.contest(), &context.settings);
        let is_large = contest.game().rules().points().count() >= MIN_POINTS;
        let has_person =
            contest.players().iter().any(Player::is_human) && !context.session.has_fixed_terms();
        self.shows_warnings_tip |= is_large && has_person && !settings.knows_warnings;
        self.shows_warnings_tip &= !settings.warnings;
        if self.shows_warnings_tip && contest.has_begun() && !settings.knows_warnings {
            context.remember(|settings| settings.knows_warnings = true);
        }
    }

    fn repeat_question(&self, context: &mut Context) {
        let question = self.question(context).unwrap_or_default();
        let how = context.lang().get("input.unused.answer");
        context.tell(Tone::Problem, format!("{question}\n{how}"));
    }

    /// Treats the input as an answer to the yes-or-no question on screen. Returns the input if it
    /// is not an answer, or if there is no question.
    fn handle_question(&mut self, input: Input, context: &mut Context) -> Option<Input> {
        if let Some(confirming) = self.confirming {
            match input {
                Input::Do(Action::Yes) => match confirming {
                    Confirming::Resigning => context.act(Act::Resign),
                    Confirming::Leaving => context.leave_friend(),
                },
                Input::Do(Action::No) | Input::Esc => self.confirming = None,
                Input::Do(Action::Prompt | Action::Help | Action::Quit) => return Some(input),
                // Enter does not confirm: a stray `x` followed by a move would resign the game.
                _ => self.repeat_question(context),
            }
            return None;
        }
        let is_asked = context.session.awaits_answer();
        match input {
            Input::Do(Action::Yes) if is_asked => friend::answer(context, true),
            Input::Do(Action::No) | Input::Esc if is_asked => friend::answer(context, false),
            // The question would hide the hint.
            Input::Do(Action::Hint) if is_asked => self.repeat_question(context),
            _ => return Some(input),
        }
        None
    }
}

impl Screen for GameScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Flow {
        let left =
            if self.menu.is_open { Some(input) } else { self.handle_question(input, context) };
        let Some(input) = left.and_then(|input| self.handle_menu(input, context)) else {
            return Flow::Done;
        };
        let Some(input) = self.handle_buttons(input, context) else { return Flow::Done };
        let Some(input) = self.handle_friend(input, context) else { return Flow::Done };
        let Some(input) = message::handle(input, context) else { return Flow::Done };
        let (contest, is_over) = (context.contest(), context.contest().finish().is_some());
        let act = match input {
            Input::OpeningStep(act) => Some(act),
            Input::Do(action) => action.referee_act(contest),
            _ => None,
        };
        let needs_a_game_in_progress = match input {
            Input::Point(_) | Input::Drop(_) | Input::Do(Action::Hint) => true,
            _ => act.is_some_and(|act| !matches!(act, Act::TakeBack | Act::Redo)),
        };
        match input {
            _ if is_over && needs_a_game_in_progress => {
                context.tell(Tone::Info, say!(context.lang(), "screen.turn.is_over"));
            }
            // A game by message refuses a resignation out of turn, so there is nothing to confirm.
            Input::Do(Action::Resign) if self.scopes(context).contains(&Scope::Sending) => {
                context.act(Act::Resign)
            }
            Input::Do(Action::Resign) if contest.players().iter().any(Player::is_human) => {
                self.confirming = Some(Confirming::Resigning);
            }
            Input::Do(Action::Undo) if context.session.local.can_restore_replaced() => {
                context.restore_replaced()
            }
            _ if let Some(act) = act => context.act(act),
            Input::Do(Action::Rematch) => context.rematch(),
            Input::Do(
                action @ (Action::Harder | Action::Easier | Action::MoveNow | Action::NamePlayers),
            ) if !action.applies(&self.scopes(context), &context.session) => {
                return Flow::Pass(input);
            }
            Input::Do(Action::NamePlayers) if contest.players().iter().any(Player::is_human) => {
                context.ask_for_player_name(&Side::BOTH)
            }
            _ if let Some(line) = picked_line(&self.reminder_lines, input) => {
                self.reminders.open(line, context)
            }
            Input::Do(Action::Harder | Action::Easier) => {
                ending::play_another_level(input, context)
            }
            Input::Do(Action::Warnings) => toggle_warnings(context),
            Input::Do(Action::MoveNow) => {
                context.update_session(|session| session.local.move_now())
            }
            Input::Do(Action::NewGame) => {
                // The same empty board would look as if nothing had happened.
                let is_same_board = !contest.has_begun() && !self.menu.is_resized();
                if is_same_board && !context.session.local.can_restore_replaced() {
                    context.tell(Tone::Info, say!(context.lang(), "input.done.new_game"));
                }
                self.menu.start_game(context)
            }
            Input::Do(Action::Hint) => self.advice.ask(self.board.cursor, context),
            Input::Do(Action::Export) => context.export(Export::of(contest.record()), "game.sgf"),
            Input::Do(Action::Analysis) => {
                context.open(Route::Analysis(contest.tree().clone().into()))
            }
            Input::Do(Action::Study) => {
                let game = contest.game().clone();
                let record = named_record(context.wording(), &SavedGame::of(contest));
                context.open_study(record, &game);
            }
            Input::Do(Action::Review) => {
                context.open(Route::Review(SavedGame::of(contest).into()));
            }
            _ => match self.board.handle(input, contest.game()) {
                Ok(point) => point.into_iter().for_each(|point| context.act(Act::Place(point))),
                Err(input) => return Flow::Pass(input),
            },
        }
        Flow::Done
    }

    fn poll(&mut self, context: &mut Context) {
        // Friends may agree on another board at any time.
        if self.menu.setup().terms.rules != context.game().rules() && !self.menu.is_resized() {
            self.take_new_game(context);
        }
        self.menu.update(menu::state(context));
        self.reminders.poll(context);
        self.animate(context);
        self.introduce_warnings(context);
        self.confirming.take_if(|confirming| {
            *confirming == Confirming::Resigning && context.contest().finish().is_some()
        });
        let opening = context.contest().opening_under_way();
        let steps = opening.map_or(0, |opening| opening.completed_steps().len());
        let is_same_step = std::mem::replace(&mut self.steps_seen, steps) == steps;
        self.button = self.button.filter(|_| is_same_step);
        self.advice.poll(
            context.game(),
            opening,
            context.session.local.thinking_seat().is_some(),
            context,
        );
        self.board.cursor = self.advice.take_point(self.board.cursor).unwrap_or(self.board.cursor);
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        if let Some(message) = context.session.message() {
            // Messages and the palette stay above the line too.
            canvas.area = message::draw_line(canvas, message);
        }
        self.draw_game(canvas, context);
    }

    fn scopes(&self, context: &Context) -> Vec<Scope> {
        let (contest, network) = (context.contest(), context.session.open_network());
        let message = context.session.message();
        let is_sending = message.is_some_and(|it| it.game().is_for_friend());
        let states = [
            (Scope::Menu, self.menu.is_open),
            (
                Scope::Question,
                !self.menu.is_open
                    && (self.confirming.is_some() || context.session.awaits_answer()),
            ),
            (Scope::Adjourned, network.is_some_and(|it| it.shared_game().is_adjourned())),
            (Scope::Sending, is_sending),
            (Scope::Finished, contest.finish().is_some() && !is_sending),
            (Scope::Message, message.is_some()),
            (Scope::Friend, network.is_some()),
        ];
        let states = states.into_iter().filter_map(|(scope, holds)| holds.then_some(scope));
        with_shared(states.chain(game_scopes(contest)).chain([Scope::GameScreen, Scope::Home]))
    }

    fn hints(&self, context: &Context) -> Vec<KeyHint> {
        let scopes = self.scopes(context);
        let offered = |action: Action| {
            action.applies(&scopes, &context.session).then_some(footer::key(action))
        };
        let mut hints = if self.menu.is_open {
            self.menu.hints()
        } else if scopes.contains(&Scope::Question) {
            let chat = offered(Action::Say).filter(|_| self.confirming.is_none());
            [footer::key(Action::Yes), footer::key(Action::No)].into_iter().chain(chat).collect()
        } else if let Some(network) = context.session.network() {
            friend::hints(network, opening::hints(context.contest()), offered)
        } else if let Some(message) = context.session.message() {
            message::hints(message, opening::hints(context.contest()), offered)
        } else {
            playing_hints(context, offered)
        };
        hints.extend([footer::key(Action::Help), footer::key(Action::Quit)]);
        hints
    }
}

/// Returns the footer of a local game while no yes-or-no question is shown. `offered` returns an
/// action's hint if the action applies now.
fn playing_hints(context: &Context, offered: impl Fn(Action) -> Option<KeyHint>) -> Vec<KeyHint> {
    use Action::{Hint, Menu, MoveNow, NewGame, OfferDraw, Pass, Rematch, Resign, Review, Undo};
    let contest = context.contest();
    let go_on = context.session.local.is_paused().then_some(footer::key(MoveNow));
    let (first, rest): (_, &[Action]) = if contest.finish().is_some() {
        (vec![footer::key(Rematch), footer::key(NewGame), footer::key(Review)], &[Undo, Menu])
    } else if !contest.players().iter().any(Player::is_human) {
        (Vec::from_iter(go_on), &[Menu, Undo, NewGame])
    } else if let Some(go_on) = go_on {
        (vec![go_on], &[Menu, Undo])
    } else if let Some(keys) = opening::hints(contest) {
        (keys, &[Undo, Hint, Menu])
    } else if can_claim_draw(context) {
        (vec![footer::MOVE, footer::PLACE], &[OfferDraw, Menu, Undo])
    } else {
        (vec![footer::MOVE, footer::PLACE], &[Menu, Undo, Hint, Resign, Pass])
    };
    first.into_iter().chain(rest.iter().copied().filter_map(offered)).collect()
}

fn toggle_warnings(context: &mut Context) {
    let is_on = !context.settings.warnings;
    context.remember(|settings| (settings.warnings, settings.knows_warnings) = (is_on, true));
    let key = if is_on { "screen.turn.warnings_on" } else { "screen.turn.warnings_off" };
    context.tell(Tone::Info, say!(context.lang(), key));
}
