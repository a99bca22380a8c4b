//! The game screen's menu: which actions it offers, and when a size chosen in it applies.

use super::state::GameScreen;
use crate::referee::player::Player;
use crate::ui::actions::{Action, Scope};
use crate::ui::tui::Context;
use crate::ui::tui::input::Input;
use crate::ui::tui::menu::MenuState;
use crate::ui::tui::setup::Setup;

/// Returns the state of the menu for the game in progress.
pub(super) fn state(context: &Context) -> MenuState {
    MenuState {
        setup: context.setup(),
        auto_level: context.contest().auto_level,
        has_begun: context.contest().has_begun(),
        has_choices: context.session.open_network().is_none()
            && context.session.message().is_none(),
        actions: actions(context),
    }
}

/// Returns the actions that are most wanted at this stage of the game, of those that apply.
fn actions(context: &Context) -> Vec<Action> {
    use Action::{
        Adjourn, CopyLine, Course, Games, Leave, NamePlayers, NewGame, OfferDraw, PasteLine,
        PlayFriend, ProposeGame, Puzzles, Rematch, Resign, Review, Say, Undo,
    };
    let (contest, session) = (context.contest(), &context.session);
    let is_playing = contest.has_begun() && contest.players().iter().any(Player::is_human);
    let wanted: &[Action] = match (session.open_network(), contest.finish()) {
        _ if let Some(message) = session.message() => match message.game() {
            game if game.is_users_turn() => {
                &[Undo, OfferDraw, Resign, NamePlayers, PlayFriend, Games, Leave]
            }
            game if game.is_for_friend() => {
                &[CopyLine, PasteLine, Undo, Review, PlayFriend, Games, Leave]
            }
            _ => &[Rematch, Review, PlayFriend, Games, Leave],
        },
        (Some(_), Some(_)) => &[Say, Rematch, ProposeGame, Review, Leave],
        (Some(_), None) => &[Say, Undo, Adjourn, OfferDraw, Resign, ProposeGame, Leave],
        (None, Some(_)) => &[NewGame, Review, Course, Games, Puzzles],
        // The clock takes a row.
        (None, None) if is_playing && contest.time_control().is_some() => {
            &[NewGame, OfferDraw, Resign]
        }
        (None, None) if is_playing => &[NewGame, Course, OfferDraw, Resign],
        (None, None) => &[NewGame, Course, Puzzles, Games],
    };
    let scopes = [
        Scope::Sending,
        Scope::Finished,
        Scope::Friend,
        Scope::Game,
        Scope::Home,
        Scope::FullScreen,
    ];
    wanted.iter().copied().filter(|action| action.applies(&scopes, session)).collect()
}

impl GameScreen {
    pub fn is_in_menu(&self) -> bool {
        self.menu.is_open
    }

    pub fn setup(&self) -> Setup {
        self.menu.setup()
    }

    /// Saves a size that was still being previewed when the program ends.
    pub fn leave(&mut self, context: &mut Context) {
        if self.menu.is_resized() && !context.contest().has_begun() {
            context.remember_setup(&self.menu.setup());
        }
    }

    /// Gives the input to the menu, and returns it if the menu does not use it. When the menu
    /// closes, a new size applies at once unless that would end the game in progress.
    pub(super) fn handle_menu(&mut self, input: Input, context: &mut Context) -> Option<Input> {
        let left = self.menu.handle(input, context);
        let is_due = !self.menu.is_open && self.menu.is_resized() && !context.contest().has_begun();
        if is_due && !matches!(left, Some(Input::Do(Action::NewGame | Action::Quit))) {
            self.menu.start_game(context);
            self.take_new_game(context);
        }
        left
    }
}
