//! The state machine of a game: a command goes in, and effects come out.

use crate::ai::Level;
use crate::engine::{Game, IllegalMove, Move, Point, Side};
use crate::player::{Fault, Player};
use crate::record::Record;
use crate::store::{Saved, Trouble};

#[derive(Debug)]
pub enum Command {
    /// A person's move.
    Place(Point),
    /// What the computer's thinking came to.
    Reply(Result<Point, Fault>),
    Undo,
    Redo,
    /// Changes who plays X and O.
    Seat([Player; 2]),
    /// Has a computer that is waiting play on.
    GoOn,
}

#[derive(Debug)]
pub enum Effect {
    /// Whatever the computer is thinking about no longer matters.
    Cancel,
    /// Play has left a record in the middle, so the record's file must stay as it is.
    Branch,
    Save,
    Think(Side),
    Notice(Notice),
}

/// Something for the person to know. It is put into words only when shown.
#[derive(Debug)]
pub enum Notice {
    Refused(IllegalMove),
    NotYourTurn(Side),
    NothingToUndo,
    NothingToRedo,
    EngineFailed(Player, Fault),
    /// A saved game named an engine that the person has not, so `master` sits on this side.
    Substituted(Side),
    Store(Trouble),
}

#[derive(Clone, Debug)]
enum Mode {
    Playing,
    /// The computer waits to be told to go on.
    Paused,
    /// A record is being stepped through; nobody has played on from it.
    Viewing(Box<Record>),
}

#[derive(Clone, Debug)]
pub struct Session {
    game: Game,
    /// Moves taken back, the next to redo last.
    undone: Vec<Move>,
    seats: [Player; 2],
    /// Who finished the game, once others have taken their seats.
    finishers: Option<[Player; 2]>,
    date: String,
    mode: Mode,
}

impl Session {
    pub fn new(game: Game, seats: [Player; 2]) -> Session {
        let (undone, finishers, date) = Default::default();
        Session { game, undone, seats, finishers, date, mode: Mode::Playing }
    }

    /// A position from elsewhere. If its game is over, `seats` had no part in it, so it is only viewed.
    pub fn given(record: Record, seats: [Player; 2]) -> Session {
        match record.game.to_move() {
            Some(_) => Session::new(record.game, seats),
            None => Session::viewing(record, seats),
        }
    }

    /// A record to step through; `seats` take over when someone plays on.
    pub fn viewing(mut record: Record, seats: [Player; 2]) -> Session {
        record.extras.clear();
        Session { mode: Mode::Viewing(record.clone().into()), ..Session::new(record.game, seats) }
    }

    /// A saved game with its own players, as far as `allowed` lets them sit, or else `usual` ones.
    pub fn resumed(
        saved: Saved,
        usual: &[Player; 2],
        allowed: impl Fn(&Player) -> bool,
    ) -> (Session, Vec<Notice>) {
        let Some(mut seats) = saved.seats else {
            return (Session::viewing(saved.record, usual.clone()), Vec::new());
        };
        let mut notices = Vec::new();
        for (side, seat) in Side::BOTH.into_iter().zip(&mut seats) {
            if !allowed(seat) {
                *seat = Player::Level(Level::Master);
                notices.push(Notice::Substituted(side));
            }
        }
        (Session { date: saved.record.date, ..Session::new(saved.record.game, seats) }, notices)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn seats(&self) -> &[Player; 2] {
        &self.seats
    }

    /// Whose game it is: the seats, unless they changed after its end.
    pub fn players(&self) -> &[Player; 2] {
        self.finishers.as_ref().unwrap_or(&self.seats)
    }

    fn is_human(&self, side: Side) -> bool {
        self.seats[side.index()] == Player::Human
    }

    /// The side of the one person who plays against a computer.
    pub fn person(&self) -> Option<Side> {
        match self.players().each_ref().map(|player| *player == Player::Human) {
            [true, false] => Some(Side::X),
            [false, true] => Some(Side::O),
            _ => None,
        }
    }

    /// The record being stepped through, until someone plays on from it.
    pub fn viewed(&self) -> Option<&Record> {
        match &self.mode {
            Mode::Viewing(record) => Some(record),
            Mode::Playing | Mode::Paused => None,
        }
    }

    /// The side whose computer should be thinking.
    pub fn thinker(&self) -> Option<Side> {
        self.computer_to_move().filter(|_| matches!(self.mode, Mode::Playing))
    }

    /// Whether a computer's turn waits for [`Command::GoOn`].
    pub fn is_paused(&self) -> bool {
        matches!(self.mode, Mode::Paused) && self.computer_to_move().is_some()
    }

    /// The moves that redo would bring back, in order of play.
    pub fn undone(&self) -> impl Iterator<Item = Move> {
        self.undone.iter().rev().copied()
    }

    /// The game for a file: all of a viewed record, or else what is on the board.
    pub fn saved(&self) -> Saved {
        if let Some(record) = self.viewed() {
            return Saved { record: record.clone(), seats: None };
        }
        let mut record = Record::new(self.game.clone());
        record.names = self.players().each_ref().map(Player::name);
        record.date.clone_from(&self.date);
        Saved { record, seats: Some(self.players().clone()) }
    }

    /// Gives a game that has no date this one.
    pub fn date_with(&mut self, today: impl FnOnce() -> String) {
        if self.date.is_empty() {
            self.date = today();
        }
    }

    pub fn apply(&mut self, command: Command) -> Vec<Effect> {
        let mid_record = self.viewed().is_some() && !self.undone.is_empty();
        let changed = match command {
            Command::Place(point) => self.place(point),
            Command::Reply(reply) => self.reply(reply),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::Seat(seats) => self.seat(seats),
            Command::GoOn => self.go_on(),
        };
        if let Err(notice) = changed {
            return vec![Effect::Notice(notice)];
        }
        if self.game.to_move().is_some() {
            self.finishers = None;
        }
        let mut effects = vec![Effect::Cancel];
        if self.viewed().is_none() {
            effects.extend(mid_record.then_some(Effect::Branch));
            effects.push(Effect::Save);
        }
        effects.extend(self.thinker().map(Effect::Think));
        effects
    }

    fn computer_to_move(&self) -> Option<Side> {
        self.game.to_move().filter(|&side| !self.is_human(side))
    }

    fn place(&mut self, point: Point) -> Result<(), Notice> {
        let computer = self.computer_to_move();
        if let (Some(side), None) = (computer, self.viewed()) {
            return Err(Notice::NotYourTurn(side));
        }
        self.game.play(point).map_err(Notice::Refused)?;
        // Whoever plays on from a record takes the side that was to move.
        if let Some(side) = computer {
            self.take_seat(side);
        }
        self.undone.clear();
        self.mode = Mode::Playing;
        Ok(())
    }

    fn take_seat(&mut self, side: Side) {
        self.seats = seated_at(side, &self.seats);
    }

    fn reply(&mut self, reply: Result<Point, Fault>) -> Result<(), Notice> {
        let side = self.thinker().ok_or(Notice::Refused(IllegalMove::GameOver))?;
        // As in a match, an outside engine's forbidden move loses.
        let played = reply
            .map_err(|fault| Notice::EngineFailed(self.seats[side.index()].clone(), fault))
            .and_then(|point| self.game.apply(Move::Place(point)).map_err(Notice::Refused));
        match played {
            Ok(_) => self.undone.clear(),
            Err(_) => self.mode = Mode::Paused,
        }
        played.map(drop)
    }

    /// Whether undo and redo stop after each move, and not only on a person's turn.
    fn steps_singly(&self) -> bool {
        self.viewed().is_some() || !self.seats.contains(&Player::Human)
    }

    fn undo(&mut self) -> Result<(), Notice> {
        let stops_at =
            |&index: &usize| self.steps_singly() || self.is_human(self.game.mover(index));
        let keep = (0..self.game.moves().len()).rfind(stops_at).ok_or(Notice::NothingToUndo)?;
        while self.game.moves().len() > keep {
            self.undone.extend(self.game.undo());
        }
        self.rest();
        Ok(())
    }

    fn redo(&mut self) -> Result<(), Notice> {
        if self.undone.is_empty() {
            return Err(Notice::NothingToRedo);
        }
        while let Some(turn) = self.undone.pop() {
            self.game.apply(turn).map_err(Notice::Refused)?;
            if self.steps_singly() || self.computer_to_move().is_none() {
                break;
            }
        }
        self.rest();
        Ok(())
    }

    /// After a step, two computers wait: otherwise they would at once play over it.
    fn rest(&mut self) {
        if self.viewed().is_none() {
            self.mode = if self.steps_singly() { Mode::Paused } else { Mode::Playing };
        }
    }

    fn seat(&mut self, seats: [Player; 2]) -> Result<(), Notice> {
        let leaving = std::mem::replace(&mut self.seats, seats);
        if self.game.to_move().is_none() {
            self.finishers.get_or_insert(leaving);
        }
        if self.viewed().is_none() {
            self.mode = Mode::Playing;
        }
        Ok(())
    }

    fn go_on(&mut self) -> Result<(), Notice> {
        let side = self.game.to_move().ok_or(Notice::Refused(IllegalMove::GameOver))?;
        if self.viewed().is_some() && self.person() == Some(side) {
            self.take_seat(side.opponent());
        }
        self.mode = Mode::Playing;
        Ok(())
    }
}

/// The seats with a person on `side`, facing whoever sat there if that was a computer.
pub fn seated_at(side: Side, seats: &[Player; 2]) -> [Player; 2] {
    let mut seats = seats.clone();
    if seats[side.index()] != Player::Human {
        seats.swap(0, 1);
        seats[side.index()] = Player::Human;
    }
    seats
}
