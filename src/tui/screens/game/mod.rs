//! The game: the board, and beside it the turn, the menu and the moves.

mod advice;
mod board_choice;
mod board_value;
mod menu;
mod turn;

use advice::Advice;
use board_choice::BoardChoice;
use board_value::BoardValue;
use menu::{Item, Menu};

use super::{Screen, Step};
use crate::engine::Game;
use crate::play::Command;
use crate::text::say;
use crate::tui::action::Action;
use crate::tui::board::{Board, Picture};
use crate::tui::canvas::{Canvas, take_rows};
use crate::tui::keys::{self, Key};
use crate::tui::prompt::{Prompt, Purpose};
use crate::tui::{Context, Tone, moves};

pub struct GameScreen {
    board: Board,
    menu: Menu,
    advice: Advice,
    board_value: Option<BoardValue>,
    /// The context's count when it was last seen.
    games_started: u64,
}

/// Whether another board would take something off this one.
fn has_begun(game: &Game) -> bool {
    !game.moves().is_empty() || !game.setup().is_empty()
}

impl GameScreen {
    pub fn new(context: &Context) -> GameScreen {
        GameScreen {
            board: Board::new(context.game().rules()),
            menu: Menu::new(context),
            advice: Advice::new(context.game()),
            board_value: None,
            games_started: context.games_started,
        }
    }

    /// Remembers a board that is on show but was never started.
    pub fn leave(&self, context: &mut Context) {
        if self.menu.is_open && !has_begun(context.game()) {
            context.remember_game(self.menu.board_choice.rules(), &self.menu.seats);
        }
    }

    fn rules_differ(&self, context: &Context) -> bool {
        self.menu.board_choice.rules() != context.game().rules()
    }

    fn new_game(&mut self, context: &mut Context) {
        self.menu.is_open = false;
        context.play(Game::new(self.menu.board_choice.rules()), self.menu.seats.clone());
    }

    /// Takes up the menu's choices, except for a board that would end the game in progress.
    fn close_menu(&mut self, context: &mut Context) {
        if !std::mem::take(&mut self.menu.is_open) {
            return;
        }
        if self.rules_differ(context) && !has_begun(context.game()) {
            self.new_game(context);
            self.poll(context);
        } else if self.menu.seats != *context.session().seats() {
            let seats = self.menu.seats.clone();
            context.remember(|settings| settings.players = seats.clone());
            context.command(Command::Seat(seats));
        }
    }

    /// Gives back what is left to do on the board.
    fn act_in_menu(&mut self, action: Action, context: &mut Context) -> Option<Action> {
        let before = self.menu.board_choice.rules();
        let left = self.menu.act(action, context);
        if self.menu.board_choice.rules() != before {
            self.board_value = Some(BoardValue::of(self.menu.board_choice.rules(), &context.waker));
        }
        let action = match (left?, self.menu.item()) {
            (Action::Confirm, Item::Do(action)) => Some(action),
            (Action::Confirm, Item::Time | Item::Language) => None,
            (Action::Confirm, _) if self.rules_differ(context) => Some(Action::New),
            (Action::Confirm | Action::Tab | Action::Back, _) => None,
            (action, _) => Some(action),
        };
        if !matches!(action, Some(Action::New | Action::Quit)) {
            self.close_menu(context);
        }
        action
    }
}

impl Screen for GameScreen {
    fn act(&mut self, mut action: Action, context: &mut Context) -> Step {
        if self.menu.is_open || matches!(action, Action::Pick(_) | Action::Adjust(..)) {
            let Some(left) = self.act_in_menu(action, context) else { return Step::Stay };
            action = left;
        }
        match self.board.act(action, context.game().rules()) {
            Ok(None) => {}
            Ok(Some(_)) | Err(Action::Hint) if context.game().to_move().is_none() => {
                context.tell(Tone::Info, say!(context.lang(), "screen.turn.is_over"));
            }
            Ok(Some(point)) => context.command(Command::Place(point)),
            Err(Action::Tab) => self.menu.open(),
            Err(Action::Back) => context.go_back(),
            Err(Action::Hint) => {
                self.board.cursor = self.advice.ask(context).unwrap_or(self.board.cursor);
            }
            Err(Action::New) => self.new_game(context),
            Err(Action::Undo) => context.command(Command::Undo),
            Err(Action::Redo) => context.command(Command::Redo),
            Err(Action::MoveNow) if context.session().thinker().is_some() => context.table.hurry(),
            Err(Action::MoveNow)
                if context.session().is_paused() || context.session().viewed().is_some() =>
            {
                context.command(Command::GoOn);
            }
            Err(Action::TypePoint) => context.prompt = Some(Prompt::new(Purpose::Point)),
            Err(Action::Export) => {
                context.prompt = Some(Prompt::export(context.session().saved().record, "game.sgf"));
            }
            Err(action) => return Step::Pass(action),
        }
        Step::Stay
    }

    fn poll(&mut self, context: &mut Context) {
        let game = context.game();
        if self.games_started != context.games_started {
            self.games_started = context.games_started;
            self.board = Board::new(game.rules());
            self.menu.board_choice = BoardChoice::of(game.rules());
            self.menu.is_open = false;
        }
        if !self.menu.is_open {
            self.menu.seats.clone_from(context.session().seats());
        }
        self.advice.poll(context);
        self.board_value.iter_mut().for_each(BoardValue::poll);
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let (main, mut side) = canvas.columns();
        // An empty board follows the menu at once.
        let preview = (self.rules_differ(context) && !has_begun(context.game()))
            .then(|| Game::new(self.menu.board_choice.rules()));
        let game = preview.as_ref().unwrap_or(context.game());
        let marks = if preview.is_some() { Vec::new() } else { self.advice.marks(context) };
        let picture = Picture { name: "inarow", game, marks, cursor: !self.menu.is_open };
        self.board.draw(canvas, main, picture);
        canvas.caption(main, turn::score(context, main.width));

        self.draw_turn(canvas, &mut side, context);
        let menu_height = self.menu.height(side.height);
        self.menu.draw(canvas, take_rows(&mut side, menu_height), context);
        moves::draw(canvas, side, context.game(), context.session().undone(), |_| None);
    }

    fn keys(&self, context: &Context) -> Vec<Key> {
        const MENU: Key = (Action::Tab, "screen.key.menu");
        const REVIEW: Key = (Action::Review, "screen.key.review");
        let mut keys = if self.menu.is_open {
            let enter = match self.menu.item() {
                Item::Do(_) => "screen.key.do",
                Item::Time | Item::Language => "screen.key.done",
                _ if self.rules_differ(context) => "screen.key.start",
                _ => "screen.key.done",
            };
            let mut keys = vec![(Action::Up, "screen.key.choose")];
            if !matches!(self.menu.item(), Item::Do(_)) {
                keys.push((Action::Left, "screen.key.change"));
            }
            keys.extend([(Action::Confirm, enter), (Action::Tab, "screen.key.board")]);
            keys
        } else if context.session().viewed().is_some() {
            let mut keys =
                vec![(Action::Undo, "screen.key.earlier"), (Action::Redo, "screen.key.later")];
            keys.push(match context.game().to_move() {
                Some(_) => (Action::Confirm, "screen.key.play_on"),
                None => (Action::New, "screen.key.new_game"),
            });
            keys.extend(context.table.can_go_back().then_some(keys::BACK));
            keys.extend([REVIEW, MENU]);
            keys
        } else if context.game().to_move().is_none() {
            vec![(Action::New, "screen.key.new_game"), REVIEW, keys::UNDO, MENU]
        } else {
            vec![keys::MOVE, keys::PLACE, MENU, keys::UNDO, keys::HINT]
        };
        keys.extend([keys::HELP, keys::QUIT]);
        keys
    }
}
