//! Starting a game with the user's choices, and changing the players of the game in progress.

use super::state::Context;
use crate::engine::opening::Start;
use crate::engine::{Rules, Side};
use crate::net::shared_game::Terms;
use crate::referee::player::Player;
use crate::ui::text::{self, say};
use crate::ui::tui::messages::Tone;
use crate::ui::tui::prompt::Purpose;
use crate::ui::tui::setup::Setup;

impl Context {
    /// Returns the choices of the game in progress. With a friend elsewhere, the players are those
    /// of the last local game.
    pub(in crate::ui::tui) fn setup(&self) -> Setup {
        let terms = Terms::of(self.contest());
        if self.session.has_fixed_terms() {
            return Setup::new(terms, self.settings.players.clone(), Side::X);
        }
        Setup::new(terms, self.session.players(), Side::BOTH[self.session.series().opener.index()])
    }

    /// Saves the choices for the program's next start. Colours that a rematch swapped are saved as
    /// the user first chose them.
    pub(in crate::ui::tui) fn remember_setup(&mut self, setup: &Setup) {
        let is_current = self.has_game && *setup == self.setup() && !self.session.has_fixed_terms();
        let players =
            if is_current { self.session.series().players } else { setup.players.clone() };
        self.remember_game(setup.terms.rules, setup.terms.start, &players, setup.terms.clock);
    }

    /// Starts a new game with these choices. Undo brings back an unfinished game that it replaces.
    pub(in crate::ui::tui) fn start_setup(&mut self, setup: &Setup) {
        self.remember_setup(setup);
        self.start_over(setup.contest());
    }

    /// Starts a game that the user has picked. In a network game, it proposes that game instead.
    pub(in crate::ui::tui) fn pick_setup(&mut self, setup: &Setup) {
        match self.session.open_network() {
            Some(_) => self.propose_game(setup.terms),
            None => self.start_setup(setup),
        }
    }

    /// Picks a game on another board, with the players and the clock of `setup`.
    pub(in crate::ui::tui) fn start_board(
        &mut self,
        setup: Setup,
        rules: Rules,
        start: Option<Start>,
    ) {
        let setup = setup.unswapped(&self.settings.players).on_board(rules, start);
        self.pick_setup(&setup);
    }

    /// Gives the user another opponent, who takes over the game in progress. A new game starts
    /// instead if that game is over, or if only the old opponent has moved in it.
    pub(in crate::ui::tui) fn change_opponent(&mut self, opponent: Player) {
        let (contest, setup) = (self.contest(), self.setup());
        let is_untouched = contest.game().moves().len() == 1 && setup.players[0].is_computer();
        if contest.finish().is_some() || is_untouched || self.session.has_fixed_terms() {
            let setup = setup.unswapped(&self.settings.players).against(opponent);
            return self.start_setup(&setup);
        }
        if contest.has_begun() && opponent != *setup.opponent() {
            let name = text::game::player(self.wording(), &opponent);
            self.tell(Tone::Info, say!(self.wording(), "menu.opponents.takes_over", name = name));
        }
        self.seat(setup.against(opponent).players);
    }

    /// Hands the game in progress to these players, X first.
    fn seat(&mut self, players: [Player; 2]) {
        if players != self.session.players() {
            self.update_session(|session| session.set_players(players));
            let by_seat = self.session.series().players;
            self.remember(|settings| settings.set_players(&by_seat));
        }
    }

    /// Asks for the name of the first person among these sides, if there is one.
    pub(in crate::ui::tui) fn ask_for_player_name(&mut self, sides: &[Side]) {
        let players = self.session.players();
        let Some(&side) = sides.iter().find(|side| players[side.index()].is_human()) else {
            return;
        };
        let label = match (players.iter().all(Player::is_human), side) {
            (false, _) => "input.prompt.your_name",
            (true, Side::X) => "input.prompt.first_name",
            (true, Side::O) => "input.prompt.second_name",
        };
        let name = players[side.index()].own_name().unwrap_or_default();
        self.ask(Purpose::PlayerName(side, label), name);
    }

    /// Names the person who plays `side`, and then asks for the other person's name.
    pub(in crate::ui::tui) fn take_player_name(&mut self, side: Side, name: &str) {
        let mut players = self.session.players();
        players[side.index()] = Player::named(name);
        self.seat(players);
        self.ask_for_player_name(&Side::BOTH[side.index() + 1..]);
    }
}
