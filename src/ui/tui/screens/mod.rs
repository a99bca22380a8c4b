//! The screens. At the bottom is the game or a replay, and the others open over that.

mod analysis;
mod choice;
mod course;
mod game;
mod games;
mod help;
mod insights;
mod join;
mod lobby;
mod puzzles;
mod replay;
mod review;
mod screen;
mod settings;
mod study;

use std::ops::ControlFlow::{self, Break, Continue};

use game::GameScreen;
use replay::Replay;
use screen::{Route, Screen};

use super::input::{self, Input};
use super::prompt::Purpose;
use super::{Context, FirstScreen, Tone};
use crate::app::{NetworkSession, Presence, PuzzleRequest};
use crate::coach::Selection;
use crate::ui::text::say;

pub struct Screens {
    game: GameScreen,
    /// Shown in the game's place.
    replay: Option<Replay>,
    stack: Vec<Box<dyn Screen>>,
    /// The context's count when it was last seen.
    games_started: u64,
    was_playing_a_friend: bool,
}

impl Screens {
    pub fn new(context: &Context) -> Screens {
        let (game, games_started) = (GameScreen::new(context), context.games_started);
        Screens {
            game,
            replay: None,
            stack: Vec::new(),
            games_started,
            was_playing_a_friend: false,
        }
    }

    pub fn open(&mut self, first: FirstScreen, context: &mut Context) {
        self.stack = match first {
            FirstScreen::Game => return,
            FirstScreen::Puzzles(wish) => vec![Box::new(puzzles::Puzzles::new(wish, context))],
            FirstScreen::Course => vec![Box::new(course::Course::new(context))],
        };
    }

    pub fn is_home(&self) -> bool {
        self.stack.is_empty()
    }

    /// The screen at the bottom.
    pub fn home(&self) -> &dyn Screen {
        self.replay.as_ref().map_or(&self.game as &dyn Screen, |replay| replay)
    }

    pub fn top(&mut self) -> &mut dyn Screen {
        match (self.stack.last_mut(), &mut self.replay) {
            (Some(top), _) => top.as_mut(),
            (None, Some(replay)) => replay,
            (None, None) => &mut self.game,
        }
    }

    /// Gives the input to the top screen, and what that passes on its usual meaning. Breaks to quit.
    pub fn handle(&mut self, input: Input, context: &mut Context) -> ControlFlow<()> {
        let route = self.top().handle(input, context);
        self.follow(route, context)
    }

    pub fn follow(&mut self, route: Route, context: &mut Context) -> ControlFlow<()> {
        let input = match route {
            Route::Stay => return Continue(()),
            Route::Open(screen) => {
                self.stack.push(screen);
                return Continue(());
            }
            Route::Pass(input) => input,
        };
        match input {
            _ if context.must_wait(input) => {}
            input::QUIT => return Break(()),
            Input::Esc if self.is_home() => drop(self.replay.take_if(|_| context.has_game)),
            Input::Esc => drop(self.stack.pop()),
            input::HELP => {
                let rules = self.top().game(context).rules();
                let opening = context.contest().opening().filter(|it| it.game().rules() == rules);
                self.stack.push(Box::new(help::Help::new(rules, opening.map(|it| it.rule()))));
            }
            input::OPEN => context.ask(Purpose::Open, ""),
            input::PUZZLES => {
                let selection = Selection::default().suited_to(context.game().rules());
                self.open(
                    FirstScreen::Puzzles(PuzzleRequest { selection, is_daily: false }),
                    context,
                )
            }
            input::COURSE => self.open(FirstScreen::Course, context),
            input::INSIGHTS => self.stack = vec![Box::new(insights::InsightsScreen::new(context))],
            input::GAMES => self.stack = vec![Box::new(games::Games::found("", context))],
            input::SETTINGS => self.stack = vec![Box::new(settings::SettingsScreen::default())],
            input::NUMBERS => {
                let is_on = !context.settings.numbers;
                context.remember(|settings| settings.numbers = is_on);
            }
            // These are about the board at the bottom.
            input::NEW | input::ANALYSIS | input::REVIEW | input::STUDY if !self.is_home() => {
                self.stack.clear();
                return self.handle(input, context);
            }
            input::HOST | input::JOIN if self.replay.is_some() && self.is_home() => {
                self.replay = None;
                self.poll(context);
                return self.handle(input, context);
            }
            Input::Word(_) => {
                context.tell(Tone::Problem, say!(context.lang(), "screen.only_in_play"))
            }
            _ => {}
        }
        Continue(())
    }

    /// Joins where that is asked for. The board comes to the front whenever play with a friend begins.
    fn follow_visit(&mut self, context: &mut Context) {
        if let Some(line) = context.to_join.take() {
            if context.session.live_visit().is_some() {
                context.tell(Tone::Info, say!(context.lang(), "friend.leave_first"));
            } else {
                self.stack = vec![Box::new(join::Join::new(Some(line), context))];
            }
        }
        let is_playing = context.session.is_playing_a_friend()
            && context.session.presence() != Some(Presence::Awaited);
        if !std::mem::replace(&mut self.was_playing_a_friend, is_playing) && is_playing {
            context.show_game();
            // What was being typed was for a screen that goes now.
            context
                .prompt
                .take_if(|prompt| matches!(prompt.purpose, Purpose::Value(_) | Purpose::Open));
        }
    }

    pub fn poll(&mut self, context: &mut Context) {
        if let Some(record) = context.to_replay.take() {
            (self.replay, self.stack) = (Some(Replay::new(record, context)), Vec::new());
        }
        if !context.has_game && self.replay.is_none() && self.is_home() {
            context.set_up_last_board();
        }
        self.follow_visit(context);
        if std::mem::replace(&mut self.games_started, context.games_started) != self.games_started {
            (self.replay, self.stack) = (None, Vec::new());
            self.game.take_new_game(context);
        }
        if let Some(study) = context.to_study.take() {
            self.stack = vec![Box::new(study::StudyScreen::new(study, context))];
        }
        self.stack
            .extend(context.to_choose.take().map(|it| Box::new(choice::GameChooser::new(it)) as _));
        if context.session.visit().is_some_and(NetworkSession::is_in_lobby) && self.is_home() {
            self.stack.push(Box::new(lobby::Lobby::new(context)));
        }
        context.is_on_the_game = self.is_home() && self.replay.is_none() && !self.game.is_in_menu();
        self.game.poll(context);
        self.replay.iter_mut().for_each(|replay| replay.poll(context));
        self.stack.iter_mut().for_each(|screen| screen.poll(context));
        if context.games_started != self.games_started {
            return self.poll(context);
        }

        // Nobody loses on time while busy with something else, or before sitting down to play.
        let is_away = self.replay.is_some() || self.stack.iter().any(|it| it.leaves_the_game());
        let is_preparing = !self.is_home() || self.game.is_in_menu();
        let is_held =
            is_away || context.is_unattended || (is_preparing && !context.contest().has_begun());
        context.session.hold_clock(is_held);
    }

    pub fn leave(&mut self, context: &mut Context) {
        self.game.leave(context);
    }
}
