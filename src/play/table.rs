//! A session with its effects carried out: saving, and the computer's thinking.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::score::RunningScore;
use super::session::Effect;
use super::{Command, Job, Notice, Session, Waker, shared};
use crate::ai::{Level, Limits};
use crate::engine::{Game, Point, Side};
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

/// A game that made way for a record to be viewed.
struct Waiting {
    session: Session,
    file: Option<GameFile>,
    score: RunningScore,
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
    score: RunningScore,
    waiting: Option<Waiting>,
}

impl Table {
    /// A table at which nothing happens until [`Table::start`].
    pub fn new(store: Store, budget: Budget, waker: Option<Waker>) -> Table {
        let idle = Game::new(Default::default());
        Table {
            budget,
            session: Session::new(idle, [Player::Human, Player::Human]),
            store,
            file: None,
            seated: [None, None],
            thinking: None,
            waker,
            score: RunningScore::default(),
            waiting: None,
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The file that holds the game, once it has one.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_ref().map(GameFile::path)
    }

    /// X's wins, draws and O's wins.
    pub fn score(&self) -> [u32; 3] {
        self.score.with(&self.session)
    }

    /// Puts another game on the board. The old one stays in its file.
    pub fn start(&mut self, session: Session, file: Option<GameFile>) -> Vec<Notice> {
        let same_match = session.seats() == self.session.seats()
            && session.game().rules() == self.session.game().rules();
        self.score = RunningScore::new(if same_match { self.score() } else { [0; 3] }, &session);
        let unsaved = file.is_none() && session.viewed().is_none();
        let mut effects = vec![Effect::Cancel];
        effects.extend(unsaved.then_some(Effect::Save));
        effects.extend(session.thinker().map(Effect::Think));
        (self.session, self.file) = (session, file);
        self.carry_out(effects)
    }

    /// Keeps the game on the board for [`Table::go_back`], unless it is itself only viewed.
    pub fn set_aside(&mut self) {
        if self.session.viewed().is_none() {
            let (session, file, score) =
                (self.session.clone(), self.file.clone(), self.score.clone());
            self.waiting = Some(Waiting { session, file, score });
        }
    }

    pub fn can_go_back(&self) -> bool {
        self.waiting.is_some() && self.session.viewed().is_some()
    }

    /// Leaves a viewed record for the game that was set aside. `None` if there is no way back.
    pub fn go_back(&mut self) -> Option<Vec<Notice>> {
        self.session.viewed()?;
        let Waiting { session, file, score } = self.waiting.take()?;
        let mut notices = self.start(session, file);
        self.score = score;
        notices.extend(self.make_current());
        Some(notices)
    }

    /// A game whose file has been deleted is not one to go back to.
    pub fn forget(&mut self, deleted: &Path) {
        self.waiting.take_if(|it| it.file.as_ref().map(GameFile::path) == Some(deleted));
    }

    pub fn command(&mut self, command: Command) -> Vec<Notice> {
        let seats = self.session.seats().clone();
        let effects = self.session.apply(command);
        if seats != *self.session.seats() {
            self.score = RunningScore::new([0; 3], &self.session);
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
