//! Shows the command palette for the top screen, and runs the entry that the user picks.

use std::ops::ControlFlow::{self, Continue};

use super::{App, Leave};
use crate::ai::Level;
use crate::net::shared_game::Terms;
use crate::referee::player::Player;
use crate::ui::actions::Action;
use crate::ui::proposal;
use crate::ui::text::{self, say, typed};
use crate::ui::tui::Tone;
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::commands::{self, Command, Entry, Situation};
use crate::ui::tui::input::Input;
use crate::ui::tui::prompt::Purpose;
use crate::ui::tui::queue::{Route, UiEvent};
use crate::ui::tui::setup::resized;

impl App {
    fn situation(&self, line: &str) -> Situation<'_> {
        let (top, context) = (self.screens.top(), &self.context);
        let rules = top.game(context).rules();
        Situation {
            wording: context.wording_for(rules),
            session: &context.session,
            scopes: top.scopes(context),
            rules,
            is_read_by_screen: top.reads_line(line),
        }
    }

    /// Returns the palette's entries for this typed line.
    pub(super) fn entries(&self, line: &str) -> Vec<Entry> {
        commands::entries(line, &self.situation(line))
    }

    /// Draws the palette's list, if the prompt is the palette's.
    pub(super) fn draw_palette(&mut self, canvas: &mut Canvas) {
        let Some(mut prompt) = self.context.prompt.take_if(|it| it.is_palette()) else { return };
        let (line, chosen) = (prompt.text(), prompt.selection());
        let (entries, guidance) =
            (self.entries(line), commands::guidance(line, &self.situation(line)));
        commands::view::draw(canvas, &entries, chosen, guidance, &mut prompt.first_row);
        self.context.prompt = Some(prompt);
    }

    /// Runs the entry with this index among those for the typed line.
    pub(super) fn run_entry(&mut self, line: &str, index: usize) -> ControlFlow<Leave> {
        let Some(entry) = self.entries(line).into_iter().nth(index) else {
            self.context.tell(Tone::Problem, commands::guidance(line, &self.situation(line)));
            return Continue(());
        };
        let (setup, context) = (self.screens.setup(&self.context), &mut self.context);
        match entry.command {
            Command::Do(action, argument) => return self.run_action(action, &argument),
            Command::Send(input) => return self.handle(input),
            Command::Line => {
                return self.screens.take_line(line, context).map_break(|()| Leave::Quit);
            }
            Command::Start(game) => context.start_board(setup, game.rules(), game.start()),
            Command::Resize(width, height) => match resized(setup.terms.rules, width, height) {
                Ok(rules) => context.start_board(setup.clone(), rules, setup.terms.start),
                Err(why) => {
                    context.tell(Tone::Problem, text::record::rules_error(context.lang(), why))
                }
            },
        }
        Continue(())
    }

    fn run_action(&mut self, action: Action, argument: &str) -> ControlFlow<Leave> {
        let context = &mut self.context;
        match (action, argument) {
            _ if context.refuses_during_network_game(Input::Do(action)) => {}
            _ if action.proposal().is_some() && context.session.network().is_some() => {
                context.propose(action)
            }
            // An action that cannot ask for its argument leaves its word in the prompt, to go on.
            (_, "")
                if action.takes_argument()
                    && action.keys().is_empty()
                    && !action.asks_for_argument() =>
            {
                context.edit(Purpose::Command, &format!("{} ", action.word(context.lang())))
            }
            (_, "") => return self.handle(Input::Do(action)),
            (Action::Say, _) => context.say(argument),
            (Action::ProposeGame, _) => {
                match proposal::terms(argument, Terms::of(context.contest()), context.lang()) {
                    Ok(terms) => context.propose_game(terms),
                    Err(why) => context.tell(Tone::Problem, why),
                }
            }
            (Action::Games, _) => context.switch_to(Route::Games(argument.to_owned())),
            (Action::SetLevel, _) => match typed::normalise(argument).parse::<Level>() {
                Ok(level) => context.send(UiEvent::SetOpponent(Player::Level(level))),
                Err(_) => context.tell(Tone::Problem, say!(context.lang(), "menu.not_a_level")),
            },
            // The action opens a prompt, such as for a file's name, and the argument fills it in.
            _ => {
                self.handle(Input::Do(action))?;
                self.context.prompt.iter_mut().for_each(|prompt| prompt.insert(argument));
            }
        }
        Continue(())
    }
}
