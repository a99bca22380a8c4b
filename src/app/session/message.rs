//! A game by message: it takes the friend's line, lets the user answer, and saves the user's copy.

use std::path::Path;
use std::time::Duration;

use super::autosave::Autosave;
use super::interface::GameSession;
use crate::app::{MessageNotice, Notice};
use crate::engine::Side;
use crate::engine::clock::Clock;
use crate::net::by_message::{GameId, LineError, MessageGame, Step, StepError};
use crate::net::shared_game::Terms;
use crate::referee::{Act, Contest, Series};
use crate::store::{Store, StoreError, StoredMessageGame};

/// One game by message, while it is on the board.
pub struct MessageSession {
    game: MessageGame,
    /// The game that front ends read, which has the date of its saved file.
    contest: Contest,
    autosave: Autosave,
    /// The number of steps that the friend has or may have, which cannot be taken back.
    steps_sent: usize,
    /// The token in the user's stored copy, when this session last read or wrote it.
    stored_token: Option<String>,
}

impl MessageSession {
    /// Starts a game that the user opens. `names` are the user's and the friend's.
    pub fn start(store: &Store, terms: Terms, names: [String; 2]) -> MessageSession {
        let game = MessageGame::start(GameId::random(), terms, names);
        MessageSession {
            stored_token: None,
            ..MessageSession::resume(store, StoredMessageGame { game, path: None })
        }
    }

    /// Opens the user's copy of a game.
    pub fn resume(store: &Store, StoredMessageGame { game, path }: StoredMessageGame) -> Self {
        let (saved, file) = path.and_then(|path| store.open(&path).ok()?).unzip();
        let (mut contest, mut autosave) =
            (game.contest().clone(), Autosave::new(store.clone(), false));
        (contest.date, autosave.file) = (saved.map(|it| it.record.date).unwrap_or_default(), file);
        let steps_sent =
            if game.is_users_turn() { game.steps_received() } else { game.step_count() };
        MessageSession { stored_token: Some(game.token()), game, contest, autosave, steps_sent }
    }

    /// Opens the game in a friend's line, and saves it. The line must continue the user's copy, if
    /// they have one. A refused line changes nothing, and gives the notice that says why.
    pub fn receive(store: &Store, text: &str) -> Result<(MessageSession, Vec<Notice>), Notice> {
        let refusal = |why: LineError| Notice::Message(MessageNotice::LineRefused(why));
        let line = MessageGame::received(text).map_err(refusal)?;
        let (copy, mut notices) = match store.message_game(line.id()) {
            Ok(copy) => (copy, Vec::new()),
            // The line holds the whole game, so it can be played without a copy.
            Err(error @ (StoreError::SetAside(_) | StoreError::NoHome)) => {
                (None, vec![Notice::Store(error)])
            }
            Err(error) => return Err(Notice::Store(error)),
        };
        let stored = match copy {
            Some(StoredMessageGame { game, path }) => {
                StoredMessageGame { game: game.continued_by(&line).map_err(refusal)?, path }
            }
            None => StoredMessageGame { game: line, path: None },
        };
        let mut session = MessageSession::resume(store, stored);
        notices.extend(session.save());
        Ok((session, notices))
    }

    pub fn game(&self) -> &MessageGame {
        &self.game
    }

    /// Returns the line for the friend, once the user has finished their turn.
    pub fn line_to_send(&self) -> Option<String> {
        self.game.is_for_friend().then(|| self.game.line())
    }

    /// Notes that the user has copied the line, after which their turn cannot be taken back.
    pub fn note_sent(&mut self) {
        self.steps_sent = self.game.step_count();
    }

    pub fn can_undo(&self) -> bool {
        self.game.step_count() > self.steps_sent
    }

    /// Whether the user has offered a draw, and has yet to make the move that it goes with.
    pub fn has_unsent_offer(&self) -> bool {
        self.game.is_users_turn() && self.game.offerer() == Some(self.game.seat())
    }

    /// Ends the user's turn with their draw offer alone.
    pub fn offer_without_a_move(&mut self) -> Vec<Notice> {
        self.change(|it| it.game.take(Step::Act(Act::OfferDraw)))
    }

    /// Changes the user's name, which the friend sees from the next line on.
    pub fn rename(&mut self, name: &str) -> Vec<Notice> {
        self.change(|it| {
            it.game.rename(name);
            Ok(())
        })
    }

    /// Applies a change and saves it. If another window has played in this game meanwhile, the
    /// session takes that window's game instead, so that the friend never gets two answers.
    fn change(&mut self, change: impl FnOnce(&mut Self) -> Result<(), StepError>) -> Vec<Notice> {
        if let Some(stored) = self.stored_copy()
            && Some(stored.game.token()) != self.stored_token
        {
            *self = MessageSession::resume(&self.autosave.store, stored);
            return vec![Notice::Message(MessageNotice::ChangedElsewhere)];
        }
        match change(self) {
            Ok(()) => self.save(),
            Err(why) => vec![Notice::Message(MessageNotice::StepRefused(why))],
        }
    }

    fn save(&mut self) -> Vec<Notice> {
        let date = std::mem::take(&mut self.contest.date);
        self.contest = self.game.contest().clone();
        self.contest.date = date;
        let game = self.autosave.save(&mut self.contest);
        let copy = self.autosave.store.save_message_game(&self.game, self.autosave.path());
        self.stored_token = match copy {
            Ok(()) => Some(self.game.token()),
            Err(_) => self.stored_copy().map(|it| it.game.token()),
        };
        Vec::from_iter(game.and(copy).err().map(Notice::Store))
    }

    fn stored_copy(&self) -> Option<StoredMessageGame> {
        self.autosave.store.message_game(self.game.id()).ok()?
    }

    fn undo(&mut self) -> Vec<Notice> {
        let had_line = self.game.is_for_friend();
        let mut notices =
            self.change(|it| it.can_undo().then(|| it.game.undo()).ok_or(StepError::NothingUnsent));
        if had_line && notices.is_empty() {
            notices.push(Notice::Message(MessageNotice::LineWithdrawn));
        }
        notices
    }
}

impl GameSession for MessageSession {
    fn contest(&self) -> &Contest {
        &self.contest
    }

    fn series(&self) -> Series {
        Series::new(self.game.terms().rules, self.contest.lineup()).with_result(&self.contest)
    }

    fn file(&self) -> Option<&Path> {
        self.autosave.path()
    }

    fn clock(&self, _side: Side) -> Option<Clock> {
        None
    }

    fn next_tick(&self) -> Option<Duration> {
        None
    }

    fn allows_coaching(&self) -> bool {
        self.contest.finish().is_some()
    }

    fn has_fixed_terms(&self) -> bool {
        true
    }

    fn awaits_answer(&self) -> bool {
        self.game.is_users_turn() && self.game.offerer() == Some(self.game.seat().other())
    }

    /// The player who ended the game still has its last line to send.
    fn can_rematch(&self) -> bool {
        !self.game.is_for_friend()
    }

    fn allowances(&self) -> Option<[u64; 2]> {
        None
    }

    fn answer(&mut self, agrees: bool) -> Vec<Notice> {
        self.act(Act::Answer(agrees))
    }

    fn act(&mut self, act: Act) -> Vec<Notice> {
        let step = match act {
            Act::TakeBack => return self.undo(),
            Act::OfferDraw if self.awaits_answer() => Step::Act(Act::Answer(true)),
            // A dead position is drawn at once, so that offer needs no move.
            Act::OfferDraw if !self.contest.is_dead() => Step::OfferWithMove,
            _ => Step::Act(act),
        };
        self.change(|it| it.game.take(step))
    }

    /// Starts a new game with the same friend. The user opens it, since a line carries a move.
    fn rematch(&mut self, _alternate: bool) -> Vec<Notice> {
        let names = [Some(self.game.name()), self.game.friend().own_name()];
        let names = names.map(|name| name.unwrap_or_default().to_owned());
        *self = MessageSession::start(&self.autosave.store, self.game.terms(), names);
        Vec::new()
    }

    fn poll(&mut self) -> Option<Vec<Notice>> {
        None
    }
}
