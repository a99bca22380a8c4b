//! A session with its effects carried out: saving, and the computer's thinking.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::session::Effect;
use super::{Command, Job, Notice, Session, Waker, shared};
use crate::ai::{Level, Limits};
use crate::engine::{Outcome, Point, Side};
use crate::player::{Computer, Fault, Player};
use crate::store::{GameFile, Store};

/// What the computer may spend on a move, and where its luck comes from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    /// From the command line; they cap every level.
    pub limits: Limits,
    /// For `master` and outside engines, when `limits` has no time or nodes.
    pub time: Option<Duration>,
    pub seed: u64,
}

impl Budget {
    /// The coach keeps to the threads allowed, but takes the time that it needs.
    pub fn coach_limits(&self) -> Limits {
        Limits { threads: self.limits.threads, ..Limits::default() }
    }

    fn limits_for(&self, player: &Player) -> Limits {
        let mut limits = self.limits;
        if matches!(player, Player::Level(Level::Master) | Player::Engine(_)) {
            limits.time = limits.time.or(self.time.filter(|_| limits.nodes.is_none()));
        }
        limits
    }
}

/// A computer, kept from move to move for its hash table or its running engine.
struct Seated {
    player: Player,
    computer: Arc<Mutex<Computer>>,
}

pub struct Table {
    pub budget: Budget,
    session: Session,
    store: Store,
    file: Option<GameFile>,
    seated: [Option<Seated>; 2],
    thinking: Option<Job<Result<Point, Fault>>>,
    /// Only the full screen has one. It also resumes games, and has someone watching.
    waker: Option<Waker>,
    /// X's wins, draws and O's wins in earlier games of these players on this board.
    earlier: [u32; 3],
}

impl Table {
    /// A table at which nothing happens until [`Table::start`].
    pub fn new(store: Store, budget: Budget, waker: Option<Waker>) -> Table {
        let idle = crate::engine::Game::new(Default::default());
        Table {
            budget,
            session: Session::new(idle, [Player::Human, Player::Human]),
            store,
            file: None,
            seated: [None, None],
            thinking: None,
            waker,
            earlier: [0; 3],
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The file that holds the game, once it has one.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_ref().map(GameFile::path)
    }

    /// X's wins, draws and O's wins. The game on the board counts, so undo takes a result back.
    pub fn score(&self) -> [u32; 3] {
        let mut score = self.earlier;
        match self.session.game().outcome() {
            _ if self.session.viewed().is_some() => {}
            Outcome::Continue => {}
            Outcome::Draw => score[1] += 1,
            Outcome::Win { side, .. } => score[2 * side.index()] += 1,
        }
        score
    }

    /// Puts another game on the board. The old one stays in its file.
    pub fn start(&mut self, session: Session, file: Option<GameFile>) -> Vec<Notice> {
        let same_match = session.seats() == self.session.seats()
            && session.game().rules() == self.session.game().rules();
        self.earlier = if same_match { self.score() } else { [0; 3] };
        let unsaved = file.is_none() && session.viewed().is_none();
        let mut effects = vec![Effect::Cancel];
        effects.extend(unsaved.then_some(Effect::Save));
        effects.extend(session.thinker().map(Effect::Think));
        (self.session, self.file) = (session, file);
        self.carry_out(effects)
    }

    pub fn command(&mut self, command: Command) -> Vec<Notice> {
        let seats = self.session.seats().clone();
        let effects = self.session.apply(command);
        if seats != *self.session.seats() {
            self.earlier = [0; 3];
        }
        self.carry_out(effects)
    }

    /// Makes the computer move now.
    pub fn hurry(&self) {
        self.thinking.iter().for_each(Job::hurry);
    }

    /// Plays the computer's move if it is ready.
    pub fn poll(&mut self) -> Option<Vec<Notice>> {
        let reply = self.thinking.as_ref()?.latest()?;
        self.thinking = None;
        Some(self.command(Command::Reply(reply)))
    }

    /// Waits for the computer's move and plays it. `None` when it is not thinking.
    pub fn wait(&mut self) -> Option<Vec<Notice>> {
        let reply = self.thinking.take()?.wait()?;
        Some(self.command(Command::Reply(reply)))
    }

    pub fn save(&mut self) -> Option<Notice> {
        let before = self.file().map(Path::to_owned);
        if !self.session.game().moves().is_empty() {
            self.session.date_with(|| jiff::ZonedDateTime::now().date().to_string());
        }
        match self.store.save(&mut self.file, &self.session.saved()) {
            Ok(()) if self.file() != before.as_deref() => self.make_current(),
            saved => saved.err().map(Notice::Store),
        }
    }

    /// Makes this the game that the next start resumes.
    pub fn make_current(&self) -> Option<Notice> {
        self.waker.as_ref()?;
        self.store.set_current(self.file()).err().map(Notice::Store)
    }

    fn carry_out(&mut self, effects: Vec<Effect>) -> Vec<Notice> {
        self.seat_computers();
        let mut notices = Vec::new();
        for effect in effects {
            match effect {
                Effect::Cancel => self.thinking = None,
                Effect::Branch => self.file = None,
                Effect::Save => notices.extend(self.save()),
                Effect::Think(side) => self.think(side),
                Effect::Notice(notice) => notices.push(notice),
            }
        }
        notices
    }

    fn seat_computers(&mut self) {
        for (index, player) in self.session.seats().iter().enumerate() {
            if self.seated[index].as_ref().is_some_and(|seated| seated.player == *player) {
                continue;
            }
            let computer = Computer::new(player, self.budget.seed.wrapping_add(index as u64));
            let seated = computer.map(|computer| Seated {
                player: player.clone(),
                computer: Mutex::new(computer).into(),
            });
            if let Some(leaving) = std::mem::replace(&mut self.seated[index], seated) {
                // An outside engine may be slow to end.
                std::thread::spawn(move || drop(leaving));
            }
        }
    }

    fn think(&mut self, side: Side) {
        let Some(seated) = &self.seated[side.index()] else { return };
        let (computer, game) = (Arc::clone(&seated.computer), self.session.game().clone());
        let limits = self.budget.limits_for(&seated.player);
        let due = Instant::now() + self.pace();
        let waker = self.waker.clone().unwrap_or_else(|| Arc::new(|| ()));
        self.thinking = Some(Job::spawn(&waker, move |stop, report| {
            let reply = shared(&computer).choose(&game, &limits, stop);
            while Instant::now() < due && !stop.is_requested() {
                std::thread::sleep(Duration::from_millis(10));
            }
            report(reply);
        }));
    }

    /// The least time a move takes, so that a game between two computers can be watched.
    fn pace(&self) -> Duration {
        if self.waker.is_none() || self.session.seats().contains(&Player::Human) {
            return Duration::ZERO;
        }
        let rules = self.session.game().rules();
        Duration::from_millis((3000 / (rules.width() * rules.height()) as u64).clamp(40, 250))
    }
}
