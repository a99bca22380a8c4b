//! One player's copy of a game by message, and the rules for its steps.

use std::time::Duration;

use super::error::{LineError, StepError};
use super::transcript::{GameId, Step, Transcript};
use super::{codec, frame};
use crate::net::shared_game::Terms;
use crate::referee::player::Player;
use crate::referee::{Act, Contest, Decision, Refusal, Seat};

/// The seat of the player who starts a game, and opens it.
pub const STARTER: Seat = Seat::First;
/// After this many steps no draw can be offered. Every other step brings the end nearer, so this
/// limits the length of a line.
const MAX_STEPS_FOR_OFFERS: usize = 1000;

/// A game by message, as the user's copy has it.
#[derive(Clone, Debug)]
pub struct MessageGame {
    pub(super) transcript: Transcript,
    /// The seat that took each step of the transcript.
    pub(super) actors: Vec<Seat>,
    own: Seat,
    contest: Contest,
    /// The seat whose draw offer goes with its next move, or came with its last one.
    offerer: Option<Seat>,
}

impl MessageGame {
    /// Starts a game that the user opens. `names` are the user's and the friend's.
    pub fn start(id: GameId, terms: Terms, names: [String; 2]) -> MessageGame {
        let terms = Terms { clock: None, ..terms };
        MessageGame::before_steps(&Transcript { id, terms, names, steps: Vec::new() }, STARTER)
    }

    fn before_steps(transcript: &Transcript, own: Seat) -> MessageGame {
        let transcript = Transcript { steps: Vec::new(), ..transcript.clone() };
        let contest = transcript.terms.contest(players(&transcript.names, own));
        MessageGame { transcript, actors: Vec::new(), own, contest, offerer: None }
    }

    /// Checks a transcript's steps, and returns the game for the user in the seat `own`.
    pub(super) fn replay(transcript: &Transcript, own: Seat) -> Result<MessageGame, LineError> {
        let mut game = MessageGame::before_steps(transcript, own);
        let replayed = transcript.steps.iter().try_for_each(|&step| game.apply(step));
        replayed.map(|()| game).map_err(|_| LineError::Illegal)
    }

    pub fn id(&self) -> GameId {
        self.transcript.id
    }

    pub fn terms(&self) -> Terms {
        self.transcript.terms
    }

    pub fn contest(&self) -> &Contest {
        &self.contest
    }

    /// Returns the user's seat.
    pub fn seat(&self) -> Seat {
        self.own
    }

    pub fn friend(&self) -> &Player {
        self.contest.player(self.own.other())
    }

    /// Returns the user's name, which is empty if they have given none.
    pub fn name(&self) -> &str {
        &self.transcript.names[self.own.index()]
    }

    pub fn rename(&mut self, name: &str) {
        name.clone_into(&mut self.transcript.names[self.own.index()]);
        self.contest.set_players(players(&self.transcript.names, self.own));
    }

    pub fn step_count(&self) -> usize {
        self.actors.len()
    }

    /// Returns the number of steps up to the friend's last one.
    pub fn steps_received(&self) -> usize {
        self.actors.iter().rposition(|&actor| actor != self.own).map_or(0, |index| index + 1)
    }

    /// Returns the seat that must see the game next: the one to act or, once the game is over, the
    /// one that did not end it.
    pub(super) fn recipient(&self) -> Seat {
        let awaited = self.contest.awaiting().map(|(seat, _)| seat);
        awaited.or(self.actors.last().map(|actor| actor.other())).unwrap_or(STARTER)
    }

    /// Whether the game waits for the user to move or to answer.
    pub fn is_users_turn(&self) -> bool {
        self.contest.finish().is_none() && self.recipient() == self.own
    }

    /// Whether the user has finished their turn, so that the line is for the friend.
    pub fn is_for_friend(&self) -> bool {
        self.recipient() != self.own
    }

    /// Returns the seat whose draw offer has not been answered, if there is one.
    pub fn offerer(&self) -> Option<Seat> {
        let awaited = self.contest.awaiting()?;
        self.offerer.or((awaited.1 == Decision::Answer).then_some(awaited.0.other()))
    }

    /// Returns the whole game as one shell word.
    pub fn token(&self) -> String {
        frame::wrap(&codec::write(&self.transcript))
    }

    /// Returns the command that opens the game as it stands.
    pub fn line(&self) -> String {
        format!("{} {}", frame::COMMAND, self.token())
    }

    /// Takes a step of the user's.
    pub fn take(&mut self, step: Step) -> Result<(), StepError> {
        if self.contest.finish().is_none() && self.is_for_friend() {
            return Err(StepError::FriendsTurn);
        }
        self.apply(step)
    }

    /// Takes back the last step.
    pub fn undo(&mut self) {
        let mut transcript = self.transcript.clone();
        transcript.steps.pop();
        // The start of a legal game is legal.
        MessageGame::replay(&transcript, self.own).into_iter().for_each(|earlier| *self = earlier);
    }

    /// Carries out a step for the seat that must act.
    fn apply(&mut self, step: Step) -> Result<(), StepError> {
        let actor = self.recipient();
        let is_asked = self.offerer == Some(actor.other()) && self.contest.finish().is_none();
        match step {
            _ if codec::step_code(step, self.terms().rules).is_none() => {
                return Err(Refusal::NothingToRedo.into());
            }
            Step::Act(Act::Answer(agrees)) if is_asked => {
                if agrees {
                    self.agree_to_draw(actor)?;
                }
                self.offerer = None;
            }
            Step::OfferWithMove if self.offerer == Some(actor) => {
                return Err(StepError::AlreadyOffered);
            }
            Step::OfferWithMove => {
                self.check_offer(actor)?;
                self.offerer = Some(actor);
            }
            Step::Act(act @ Act::OfferDraw) => {
                self.check_offer(actor)?;
                self.contest.apply(actor, act, Duration::ZERO)?;
                self.offerer = None;
            }
            // Playing on declines the opponent's offer.
            Step::Act(act) => {
                self.contest.apply(actor, act, Duration::ZERO)?;
                self.offerer = self.offerer.filter(|_| !is_asked);
            }
        }
        self.transcript.steps.push(step);
        self.actors.push(actor);
        Ok(())
    }

    fn check_offer(&self, actor: Seat) -> Result<(), StepError> {
        self.contest.clone().apply(actor, Act::OfferDraw, Duration::ZERO)?;
        match self.step_count() {
            0 => Err(StepError::OfferTooEarly),
            MAX_STEPS_FOR_OFFERS.. => Err(StepError::TooManyOffers),
            _ => Ok(()),
        }
    }

    /// Ends the game as a draw that `actor` has accepted. The referee takes an offer only from the
    /// player to move, so the roles are reversed for it.
    fn agree_to_draw(&mut self, actor: Seat) -> Result<(), Refusal> {
        self.contest.apply(actor, Act::OfferDraw, Duration::ZERO)?;
        match self.contest.finish() {
            Some(_) => Ok(()),
            None => self.contest.apply(actor.other(), Act::Answer(true), Duration::ZERO),
        }
    }
}

/// Returns the players by seat, as the user in the seat `own` sees them.
fn players(names: &[String; 2], own: Seat) -> [Player; 2] {
    let player = |seat: Seat| if seat == own { Player::named } else { Player::friend };
    Seat::BOTH.map(|seat| player(seat)(&names[seat.index()]))
}
