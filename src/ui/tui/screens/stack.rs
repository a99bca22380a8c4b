//! The stack of open screens. The game or a replay is at the bottom, and the others open over it.
//!
//! This is the only file that knows every screen: it turns a [`Route`] into one.

use std::ops::ControlFlow::{self, Break, Continue};

use super::course::CourseScreen;
use super::custom_game::CustomGame;
use super::file_games::GameChooser;
use super::game::GameScreen;
use super::game_list::GameList;
use super::games::Games;
use super::help::Help;
use super::insights::InsightsScreen;
use super::join::Join;
use super::lobby::Lobby;
use super::opponents::Opponents;
use super::play_friend::PlayFriend;
use super::puzzles::Puzzles;
use super::reader::Reader;
use super::review::ReviewScreen;
use super::screen::{Flow, Screen};
use super::settings::SettingsScreen;
use super::study::{Mode, StudyScreen};
use crate::app::study::Study;
use crate::app::{NetworkSession, Presence, PuzzleRequest};
use crate::coach::Selection;
use crate::referee::player::Player;
use crate::ui::actions::{Action, Scope};
use crate::ui::text::say;
use crate::ui::tui::animation::Animation;
use crate::ui::tui::input::Input;
use crate::ui::tui::prompt::Purpose;
use crate::ui::tui::queue::{Route, UiEvent};
use crate::ui::tui::setup::Setup;
use crate::ui::tui::{Context, Tone, unused_key};

pub struct Screens {
    game: GameScreen,
    /// A record that is shown at the bottom in place of the game in progress.
    replay: Option<StudyScreen>,
    /// The screens that are open over the bottom one, the topmost last.
    stack: Vec<Box<dyn Screen>>,
    /// Text that a screen has copied, until the terminal sends it to the clipboard.
    pub clipboard: Option<String>,
    /// A title for the terminal, until the terminal shows it and rings its bell.
    pub alert: Option<String>,
    /// Whether the program set up the board by itself and the user has not pressed a key since.
    pub is_waiting_for_user: bool,
    /// The number of games before the network game that was under way at the last poll, if one was.
    friends_game: Option<u32>,
}

impl Screens {
    pub fn new(context: &mut Context) -> Screens {
        // The game screen is built from the current game, so it need not be told about that game.
        context.queue.retain(|event| !matches!(event, UiEvent::ShowGame));
        Screens {
            game: GameScreen::new(context),
            replay: None,
            stack: Vec::new(),
            clipboard: None,
            alert: None,
            is_waiting_for_user: false,
            friends_game: None,
        }
    }

    /// Whether no screen is open over the game or the replay.
    pub fn is_home(&self) -> bool {
        self.stack.is_empty()
    }

    /// Whether the game in progress is the top screen.
    pub fn shows_game(&self) -> bool {
        self.is_home() && self.replay.is_none()
    }

    /// Returns the screen at the bottom: the replay if there is one, and otherwise the game.
    pub fn home(&self) -> &dyn Screen {
        self.replay.as_ref().map_or(&self.game as &dyn Screen, |replay| replay)
    }

    pub fn top(&self) -> &dyn Screen {
        self.stack.last().map_or(self.home(), Box::as_ref)
    }

    /// Closes every screen above the game or the replay.
    pub fn close_all(&mut self) {
        self.stack.clear();
    }

    /// Returns the choices of the game or the replay at the bottom, from which a new game starts.
    pub fn setup(&self, context: &Context) -> Setup {
        self.replay.as_ref().map_or_else(|| self.game.setup(), |replay| replay.setup(context))
    }

    pub fn top_mut(&mut self) -> &mut dyn Screen {
        match (self.stack.last_mut(), &mut self.replay) {
            (Some(top), _) => top.as_mut(),
            (None, Some(replay)) => replay,
            (None, None) => &mut self.game,
        }
    }

    /// Returns the game screen's running animation.
    pub fn animation(&self) -> Option<Animation> {
        self.game.animation
    }

    pub fn set_animation(&mut self, animation: Option<Animation>) {
        self.game.animation = animation;
    }

    /// Gives the input to the top screen, first replacing a key with the action that it runs there.
    /// Returns `Break` if the user quits.
    pub fn handle(&mut self, input: Input, context: &mut Context) -> ControlFlow<()> {
        let top = self.top_mut();
        match top.handle(input.resolve(&top.scopes(context)), context) {
            Flow::Done => Continue(()),
            Flow::Pass(passed) => self.handle_passed(passed, input, context),
        }
    }

    /// Gives the top screen the text typed at its prompt. Returns `Break` if the user quits.
    pub fn take_value(&mut self, text: &str, context: &mut Context) -> ControlFlow<()> {
        let flow = self.top_mut().take_value(text, context);
        self.follow(flow, context)
    }

    /// Gives the top screen a line from the palette that it reads itself. Returns `Break` if the
    /// user quits.
    pub fn take_line(&mut self, line: &str, context: &mut Context) -> ControlFlow<()> {
        let flow = self.top_mut().take_line(line, context);
        self.follow(flow, context)
    }

    fn follow(&mut self, flow: Flow, context: &mut Context) -> ControlFlow<()> {
        match flow {
            Flow::Done => Continue(()),
            Flow::Pass(passed) => self.handle_passed(passed, passed, context),
        }
    }

    /// Says what to press instead of an input that the top screen has no use for.
    pub fn explain_unused(&self, input: Option<Input>, context: &mut Context) {
        let (scopes, rules) = (self.top().scopes(context), self.top().game(context).rules());
        // A stray `n` has cleared the board, and the way back matters more than any other advice.
        let words =
            match scopes.contains(&Scope::Game) && context.session.local.can_restore_replaced() {
                true => say!(context.lang(), "input.unused.after_new_game"),
                false => unused_key::advice(context.lang(), input, &scopes, rules),
            };
        context.tell(Tone::Info, words);
    }

    /// Handles an input that the top screen did not use, by its meaning on every screen. `original`
    /// is the key before it was resolved to an action, for passing to another screen.
    fn handle_passed(
        &mut self,
        input: Input,
        original: Input,
        context: &mut Context,
    ) -> ControlFlow<()> {
        let scopes = self.top().scopes(context);
        let is_own = |action| Action::in_scopes(&scopes).any(|it| it == action);
        match input {
            _ if context.refuses_during_network_game(input) => {}
            Input::Do(Action::Quit) => return Break(()),
            Input::Esc if !self.is_home() => drop(self.stack.pop()),
            Input::Esc if self.replay.is_some() && context.has_game => self.replay = None,
            Input::Do(Action::Prompt) => context.ask(Purpose::Command, ""),
            Input::Do(Action::ChooseGame | Action::ProposeGame) => {
                context.switch_to(Route::GameList(self.setup(context)))
            }
            Input::Do(Action::ChooseOpponent) => {
                context.switch_to(Route::Opponents(self.setup(context)))
            }
            Input::Do(Action::PlayFriend) => {
                context.switch_to(Route::PlayFriend(self.setup(context)))
            }
            Input::Do(Action::Message) => context.start_by_message(self.setup(context).terms),
            Input::Do(Action::PasteLine) => context.ask(Purpose::FriendsLine, ""),
            Input::Do(Action::CustomGame) => {
                context.switch_to(Route::CustomGame(self.setup(context)))
            }
            Input::Do(Action::SetClock) => context.switch_to(Route::Clock(self.setup(context))),
            Input::Do(Action::TwoPlayers) => context.send(UiEvent::SetOpponent(Player::HUMAN)),
            Input::Do(Action::Language) => context.step_language(1),
            Input::Do(Action::Help) => context.open(Route::Help),
            Input::Do(Action::Open) => context.ask(Purpose::Open, ""),
            Input::Do(action @ (Action::Puzzles | Action::DailyPuzzle)) => {
                let selection = Selection::default().suited_to(context.game().rules());
                let is_daily = action == Action::DailyPuzzle;
                let request = PuzzleRequest { selection, is_daily, ..Default::default() };
                context.switch_to(Route::Puzzles(request));
            }
            Input::Do(Action::Course) => context.switch_to(Route::Course(None)),
            Input::Do(Action::Insights) => context.switch_to(Route::Insights),
            Input::Do(Action::Games) => context.switch_to(Route::Games(String::new())),
            Input::Do(Action::Settings) => context.switch_to(Route::Settings),
            Input::Do(Action::Numbers) => {
                let is_on = !context.settings.numbers;
                context.remember(|settings| settings.numbers = is_on);
                let done = if is_on { "input.done.numbers_on" } else { "input.done.numbers_off" };
                context.tell(Tone::Info, context.lang().get(done));
            }
            // These act on the board at the bottom, so the screens over it are closed first.
            Input::Do(Action::NewGame | Action::Analysis | Action::Review | Action::Study)
                if !self.is_home() =>
            {
                self.stack.clear();
                return self.handle(original, context);
            }
            // These act on the game in progress, so a replay is closed too.
            Input::Do(Action::Host | Action::HostAnywhere | Action::Join | Action::NamePlayers)
                if !self.shows_game() =>
            {
                (self.replay, self.stack) = (None, Vec::new());
                self.poll(context);
                return self.handle(input, context);
            }
            Input::Do(action)
                if action.referee_act(context.contest()).is_some() && !is_own(action) =>
            {
                context.tell(Tone::Problem, say!(context.lang(), "screen.only_in_play"))
            }
            _ if input.needs_an_answer() => self.explain_unused(Some(input), context),
            _ => {}
        }
        Continue(())
    }

    /// Handles the queued events, and lets every screen catch up with its jobs and the game.
    pub fn poll(&mut self, context: &mut Context) {
        self.drain_queue(context);
        if !context.has_game && self.shows_game() {
            context.set_up_last_board();
        }
        self.show_new_network_game(context);
        self.drain_queue(context);
        if context.session.network().is_some_and(NetworkSession::is_in_lobby) && self.is_home() {
            self.push(Route::Lobby, context);
        }
        context.is_game_visible = self.shows_game() && !self.game.is_in_menu();
        self.game.poll(context);
        let mut above = self.stack.len() + usize::from(self.replay.is_some());
        let replay = self.replay.iter_mut().map(|replay| replay as &mut dyn Screen);
        for screen in replay.chain(self.stack.iter_mut().map(|screen| screen.as_mut() as _)) {
            above -= 1;
            screen.set_covered(above > 0);
            screen.poll(context);
        }
        if !context.queue.is_empty() {
            return self.poll(context);
        }

        // Nobody loses on time while on an unrelated screen, or before starting to play.
        let is_away = self.replay.is_some() || self.stack.iter().any(|it| it.leaves_the_game());
        let is_preparing = !self.is_home() || self.game.is_in_menu();
        let is_held =
            is_away || self.is_waiting_for_user || (is_preparing && !context.contest().has_begun());
        context.session.hold_clock(is_held);
    }

    /// Saves the menu's choices as the program ends.
    pub fn leave(&mut self, context: &mut Context) {
        self.game.leave(context);
    }

    fn drain_queue(&mut self, context: &mut Context) {
        while let Some(event) = context.queue.pop_front() {
            match event {
                UiEvent::Open(route) => self.push(route, context),
                UiEvent::Switch(route) => {
                    self.stack = Vec::from_iter(self.build(route, context));
                }
                UiEvent::ShowGame => {
                    (self.replay, self.stack) = (None, Vec::new());
                    self.game.take_new_game(context);
                    self.game.retry = None;
                }
                UiEvent::StartRetry(retry) => self.game.retry = Some(*retry),
                UiEvent::ShowReplay(record, you) => {
                    let study = Study::new(context.store.clone(), *record, None);
                    if !study.earlier_studies().is_empty() {
                        context.tell(Tone::Info, context.lang().get("study.earlier.in_replay"));
                    }
                    let mut replay = StudyScreen::new(study, Mode::Replay, context);
                    replay.you = you;
                    (self.replay, self.stack) = (Some(replay), Vec::new());
                }
                UiEvent::SetOpponent(opponent) => {
                    self.stack.clear();
                    if self.replay.is_some() {
                        let players = self.setup(context).against(opponent).players;
                        context.remember(|settings| settings.set_players(&players));
                    } else {
                        context.change_opponent(opponent);
                    }
                }
                UiEvent::WaitForUser => self.is_waiting_for_user = true,
                UiEvent::Alert(title) => self.alert = Some(title),
                UiEvent::Copy(text) => self.clipboard = Some(text),
            }
        }
    }

    fn push(&mut self, route: Route, context: &mut Context) {
        let screen = self.build(route, context);
        self.stack.extend(screen);
    }

    /// Builds the screen for a route. Returns `None` if the screen has nothing to show.
    fn build(&mut self, route: Route, context: &mut Context) -> Option<Box<dyn Screen>> {
        Some(match route {
            Route::GameList(setup) => Box::new(GameList::new(setup)),
            Route::Opponents(setup) => Box::new(Opponents::new(setup)),
            Route::PlayFriend(setup) => Box::new(PlayFriend::new(setup, context)),
            Route::CustomGame(setup) => Box::new(CustomGame::new(setup, false, context)),
            Route::Clock(setup) => Box::new(CustomGame::new(setup, true, context)),
            Route::Analysis(tree) => {
                let study = Study::of_tree(context.store.clone(), &tree);
                Box::new(StudyScreen::new(study, Mode::Analysis, context))
            }
            Route::Review(saved) => Box::new(ReviewScreen::new(*saved, context)?),
            Route::Study(study) => Box::new(StudyScreen::new(*study, Mode::Study, context)),
            Route::Reader(text) => Box::new(Reader::of(text)),
            Route::Games(query) => Box::new(Games::found(&query, context)),
            Route::GamesThrough(query, game) => Box::new(Games::through(&query, *game, context)),
            Route::Studies => Box::new(Games::studies(context)),
            Route::Import(path, given) => Box::new(Games::importing(path, given, context)),
            Route::FileGames(games) => Box::new(GameChooser::new(games)),
            Route::Puzzles(request) => Box::new(Puzzles::new(request, context)),
            Route::Course(chapter) => Box::new(CourseScreen::new(chapter, context)),
            Route::Insights => Box::new(InsightsScreen::new(context)),
            Route::Settings => Box::new(SettingsScreen::default()),
            Route::Help => {
                let rules = self.top().game(context).rules();
                let opening = context.contest().opening().filter(|it| it.game().rules() == rules);
                Box::new(Help::new(rules, opening.map(|it| it.rule()), &self.top().scopes(context)))
            }
            Route::StudyHelp => {
                let study = self.top();
                Box::new(Help::for_study(study.game(context).rules(), &study.scopes(context)))
            }
            Route::Lobby => Box::new(Lobby::new(context)),
            Route::Join(invitation) => Box::new(Join::new(invitation, context)),
        })
    }

    /// Brings the board to the front whenever a game with a friend begins.
    fn show_new_network_game(&mut self, context: &mut Context) {
        let has_begun =
            |it: &&NetworkSession| it.is_under_way() && it.presence() != Presence::Awaited;
        let game =
            context.session.network().filter(has_begun).map(|it| it.shared_game().earlier_games());
        if std::mem::replace(&mut self.friends_game, game) != game && game.is_some() {
            context.show_game();
            // A prompt that belongs to one of the closed screens closes with it.
            context.prompt.take_if(|it| {
                matches!(it.purpose, Purpose::Value(_) | Purpose::File(_) | Purpose::Open)
            });
        }
    }
}
