//! The screen that steps through a record. Playing on from a position starts a new game.

use super::{Flow, Screen, with_shared};
use crate::app::seated_at;
use crate::engine::opening::Opening;
use crate::engine::{Game, IllegalMove, Point, Side};
use crate::net::shared_game::Terms;
use crate::record::Record;
use crate::referee::{Act, Contest};
use crate::store::SavedGame;
use crate::ui::actions::{Action, Scope};
use crate::ui::export::Export;
use crate::ui::text::{self, say};
use crate::ui::tui::Context;
use crate::ui::tui::advice::Advice;
use crate::ui::tui::board::{Cursor, Mark, Picture};
use crate::ui::tui::canvas::{Canvas, Note};
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::Input;
use crate::ui::tui::menu::{Menu, MenuState};
use crate::ui::tui::queue::Route;
use crate::ui::tui::setup::Setup;
use crate::ui::tui::side_panel::{SidePanel, player_names, players};
use crate::ui::tui::viewer::Viewer;

pub struct Replay {
    record: Record,
    /// The user's own side, if they played the game without a name.
    you: Option<Side>,
    opening: Option<Opening>,
    viewer: Viewer,
    /// The menu, which chooses the players for playing on from a position.
    menu: Menu,
    advice: Advice,
    /// Whether the record has variations or comments, which only a study shows.
    has_notes: bool,
}

impl Replay {
    pub fn new(record: Record, you: Option<Side>, context: &Context) -> Replay {
        let game = &record.game;
        let census = record.census();
        Replay {
            has_notes: census.comments > 0 || census.moves > game.moves().len(),
            opening: record.opening(),
            viewer: Viewer::new(record.tree()),
            menu: Menu::new(menu_state(&record, context)),
            advice: Advice::new(game),
            record,
            you,
        }
    }

    pub fn setup(&self) -> Setup {
        self.menu.setup()
    }

    /// Starts a game from the position on screen. Given a point, the user takes the side to move
    /// and plays there. Given `None`, the computer takes that side.
    fn play_on(&self, point: Option<Point>, context: &mut Context) {
        let game = self.viewer.tree.game();
        let checked = point.map_or(Ok(()), |point| game.check(point));
        let side = match checked.and(game.to_move().ok_or(IllegalMove::GameOver)) {
            Ok(side) => side,
            Err(why) => return context.refuse_move(game.rules(), why),
        };
        let Setup { players, terms, .. } = self.setup();
        let players = match point {
            Some(_) => seated_at(side, &players),
            None if players[side.index()].is_human() => seated_at(side.opponent(), &players),
            None => players,
        };
        context.play(Contest::new(game, players, terms.clock));
        point.into_iter().for_each(|point| context.act(Act::Place(point)));
    }

    fn is_at_end(&self) -> bool {
        self.viewer.tree.moves_ahead().next().is_none()
    }

    fn notes(&self, canvas: &Canvas) -> Vec<Note> {
        if self.menu.is_open {
            return self.menu.notes(canvas);
        }
        let (lang, at, of) =
            (canvas.lang, self.viewer.tree.depth(), self.record.game.moves().len());
        let place = (say!(lang, "screen.turn.viewing", at = at, of = of), canvas.palette.muted());
        let review = (self.is_at_end() && self.record.finish().is_some())
            .then(|| (say!(lang, "screen.turn.review"), canvas.palette.good()));
        let study = self.has_notes.then(|| (say!(lang, "study.has_notes"), canvas.palette.good()));
        let opening = self.opening.as_ref().filter(|opening| at <= opening.stones());
        let steps = opening.map(|it| (text::opening::steps(lang, it), canvas.palette.accent()));
        [place].into_iter().chain(steps.or(study).or(review)).collect()
    }
}

/// Returns the state of the menu: the record's board, with the user's usual players and clock.
fn menu_state(record: &Record, context: &Context) -> MenuState {
    let terms = Terms { rules: record.game.rules(), start: None, clock: context.settings.clock };
    MenuState {
        setup: Setup::new(terms, context.settings.players.clone(), Side::X),
        auto_level: None,
        has_begun: true,
        has_choices: true,
        actions: vec![Action::NewGame, Action::Review, Action::Study, Action::Games],
    }
}

impl Screen for Replay {
    fn handle(&mut self, input: Input, context: &mut Context) -> Flow {
        let Some(input) = self.menu.handle(input, context) else { return Flow::Done };
        match self.viewer.handle(input) {
            Ok(None) => {}
            Ok(point) => self.play_on(point, context),
            Err(Input::Do(Action::MoveNow)) => self.play_on(None, context),
            Err(Input::Do(Action::NewGame)) => self.menu.start_game(context),
            Err(Input::Do(Action::Hint)) if self.viewer.tree.game().to_move().is_some() => {
                self.advice.ask(self.viewer.board.cursor, context)
            }
            Err(Input::Do(Action::Export)) => context
                .export(Export::showing(self.record.clone(), self.viewer.tree.game()), "game.sgf"),
            Err(Input::Do(Action::Analysis)) => {
                context.open(Route::Analysis(self.viewer.tree.clone().into()))
            }
            Err(Input::Do(Action::Study)) => {
                context.open_study(self.record.clone(), self.viewer.tree.game());
            }
            Err(Input::Do(Action::Review)) => {
                context.open(Route::Review(
                    SavedGame { record: self.record.clone(), seats: None }.into(),
                ));
            }
            // The keys of a game in progress are passed on, so that the user is told why they fail.
            Err(key @ Input::Char(_)) => return Flow::Pass(key.resolve(&[Scope::Game])),
            Err(input) => return Flow::Pass(input),
        }
        Flow::Done
    }

    fn poll(&mut self, context: &mut Context) {
        self.menu.update(menu_state(&self.record, context));
        self.advice.poll(self.viewer.tree.game(), None, false, context);
        if let Some(point) = self.advice.take_point(self.viewer.board.cursor) {
            (self.viewer.board.cursor, self.viewer.has_cursor) = (point, true);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        canvas.you = self.you;
        let ([main, side], tree) = (canvas.columns(), &self.viewer.tree);
        let (mut marks, cursor) =
            (self.advice.marks(canvas), self.viewer.has_cursor && !self.menu.is_open);
        marks.extend(
            context.settings.numbers.then(|| Mark::numbers(tree.game())).into_iter().flatten(),
        );
        self.viewer.board.draw(
            canvas,
            main,
            Picture::still("inarow", tree.game(), marks, Cursor::holding_if(cursor)),
        );

        let names = player_names(canvas, &self.record);
        canvas.caption(
            main,
            self.menu.verdict(canvas).unwrap_or_else(|| players(canvas, &self.record)),
        );

        let [x, o] = Side::BOTH.map(|side| {
            let name = names[side.index()].clone().unwrap_or_default();
            Some((tree.clock(side, self.record.clock?), name))
        });
        let ending = self.record.ending.filter(|_| self.is_at_end());
        let panel = SidePanel {
            acting: tree.game().to_move().filter(|_| ending.is_none()),
            to_move: None,
            guide: None,
            tree,
            ending,
            clocks: x.zip(o).map(Into::into),
            names,
            buttons: &[],
            urgent: self
                .advice
                .note(canvas, cursor.then_some(self.viewer.board.cursor))
                .filter(|_| !self.menu.is_open),
            notes: self.notes(canvas),
            chat: None,
        };
        panel.draw(canvas, side, &mut self.menu);
    }

    fn scopes(&self, _: &Context) -> Vec<Scope> {
        with_shared(
            self.menu
                .is_open
                .then_some(Scope::Menu)
                .into_iter()
                .chain([Scope::Replay, Scope::Home]),
        )
    }

    fn hints(&self, context: &Context) -> Vec<KeyHint> {
        let mut hints = self.menu.hints();
        if !self.menu.is_open {
            hints = self.viewer.hints(footer::PLAY_ON);
            if self.viewer.tree.game().to_move().is_none() {
                hints.retain(|hint| *hint != footer::PLAY_ON);
            }
            hints.extend(context.has_game.then_some(footer::BACK));
            hints.extend([
                footer::key(Action::Review),
                footer::key(Action::Study),
                footer::key(Action::NewGame),
                footer::key(Action::Menu),
            ]);
        }
        hints.extend([footer::key(Action::Help), footer::key(Action::Quit)]);
        hints
    }

    fn game<'a>(&'a self, _: &'a Context) -> &'a Game {
        self.viewer.tree.game()
    }
}
