//! One game: its position and moves, which moves are legal, and who has won.

use super::grid::{Cell, DIRECTIONS, Grid, Run};
use super::{Foul, Move, Placement, Point, Rules, Side, fouls};

/// The state of a game: unfinished, won or drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The side to move has a legal move.
    Continue,
    /// A side completed a winning line, or its opponent committed a foul.
    Win {
        /// The winner.
        side: Side,
        /// The stones of every line that the last move completed, or the stones of the foul, sorted
        /// by point.
        line: Vec<Point>,
    },
    /// Nobody won, and the side to move has no legal move.
    Draw,
}

impl Outcome {
    /// Returns the side that won, or `None` for a draw or an unfinished game.
    pub fn winner(&self) -> Option<Side> {
        match self {
            Outcome::Win { side, .. } => Some(*side),
            Outcome::Continue | Outcome::Draw => None,
        }
    }
}

/// The reason why a move was refused. A refused move leaves the game unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The point is beyond this board's edge.
    #[error("{0} is off the board")]
    OffBoard(Point),
    /// The point is not free.
    #[error("{0} is taken")]
    Taken(Point),
    /// The rule forbids the point to the side to move.
    #[error("{0} is forbidden: {1}")]
    Forbidden(Point, Foul),
    /// Under gravity, the point below is free.
    #[error("{0} would float: the point below it is free")]
    Floating(Point),
    /// Under gravity, the point's column has no room.
    #[error("column {} is full", .0.letter())]
    ColumnFull(Point),
}

/// The reason why a list of set-up stones is not a valid position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A stone is beyond the board's edge.
    #[error("the set-up stone {0} is off the board")]
    OffBoard(Point),
    /// Two stones share a point.
    #[error("the set-up has two stones on {0}")]
    Repeated(Point),
    /// Each side has a winning line.
    #[error("both sides have a winning line in the set-up")]
    BothWon,
    /// Under gravity, a stone has a free point below it.
    #[error("the set-up stone {0} would float")]
    Floating(Point),
}

/// A game from its starting position to its latest move. Only legal moves and undo change it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    /// The board, row by row from `a1`.
    cells: Vec<Cell>,
    /// The stones that were on the board before the first move, sorted by point.
    setup: Vec<(Point, Side)>,
    /// The side that makes the first move.
    first: Side,
    moves: Vec<Move>,
    outcome: Outcome,
    /// The foul that ended the game, if any.
    foul: Option<Foul>,
}

impl Grid for Game {
    fn cell(&self, point: Point) -> Cell {
        if self.rules.contains(point) { self.cells[self.index(point)] } else { Cell::Wall }
    }
}

impl Game {
    /// Creates a game with an empty board and X to move.
    pub fn new(rules: Rules) -> Game {
        Game {
            rules,
            cells: vec![Cell::Free; rules.width() * rules.height()],
            setup: Vec::new(),
            first: Side::X,
            moves: Vec::new(),
            outcome: Outcome::Continue,
            foul: None,
        }
    }

    /// Creates a game that starts from `stones`, with `first` to move. The game may already be
    /// over.
    pub fn with_setup(
        rules: Rules,
        stones: &[(Point, Side)],
        first: Side,
    ) -> Result<Game, SetupError> {
        Game::with_walls(rules, stones, &[], first)
    }

    /// Creates a game like [`Game::with_setup`], in which neither side may play the points in
    /// `walls`.
    pub(crate) fn with_walls(
        rules: Rules,
        stones: &[(Point, Side)],
        walls: &[Point],
        first: Side,
    ) -> Result<Game, SetupError> {
        let mut game = Game { setup: stones.to_vec(), first, ..Game::new(rules) };
        game.setup.sort();
        let cells = stones.iter().map(|&(point, side)| (point, Cell::Stone(side)));
        for (point, cell) in cells.chain(walls.iter().map(|&point| (point, Cell::Wall))) {
            if !rules.contains(point) {
                return Err(SetupError::OffBoard(point));
            }
            if game.cell(point) != Cell::Free {
                return Err(SetupError::Repeated(point));
            }
            game.set(point, cell);
        }
        if let Some(&(point, _)) = game.setup.iter().find(|stone| game.would_float(stone.0)) {
            return Err(SetupError::Floating(point));
        }
        let wins: Vec<Outcome> =
            game.setup.iter().filter_map(|&(point, side)| game.win_at(point, side)).collect();
        if wins.iter().any(|win| win.winner() != wins[0].winner()) {
            return Err(SetupError::BothWon);
        }
        game.outcome = wins.into_iter().next().unwrap_or_else(|| game.draw_or_continue());
        Ok(game)
    }

    /// Creates a game from `stones` without validating them. The result may be an impossible
    /// position, so use it only for display and inspection, never for play.
    pub(crate) fn unvalidated(rules: Rules, stones: &[(Point, Side)]) -> Game {
        let mut game = Game::new(rules);
        stones.iter().for_each(|&(point, side)| game.set(point, Cell::Stone(side)));
        game
    }

    /// Returns the board size, line length and rule.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Returns the stones that were on the board before the first move, sorted by point.
    pub fn setup(&self) -> &[(Point, Side)] {
        &self.setup
    }

    /// Returns the side that makes the first move.
    pub fn first(&self) -> Side {
        self.first
    }

    /// Returns the moves played so far. The sides alternate, starting with [`Game::first`].
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Returns whether the game is unfinished, won or drawn.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// Returns the side to move, or `None` once the game is over.
    pub fn to_move(&self) -> Option<Side> {
        (self.outcome == Outcome::Continue).then(|| self.turn())
    }

    /// Returns the side whose stone is on `point`, or `None` if there is no stone.
    pub fn stone(&self, point: Point) -> Option<Side> {
        match self.cell(point) {
            Cell::Stone(side) => Some(side),
            Cell::Free | Cell::Wall => None,
        }
    }

    /// Returns the foul that ended the game, or `None` if no foul was committed.
    pub fn foul(&self) -> Option<Foul> {
        self.foul
    }

    /// Checks whether [`Game::play`] would accept `point`, without playing it.
    pub fn check(&self, point: Point) -> Result<(), IllegalMove> {
        if self.outcome != Outcome::Continue {
            Err(IllegalMove::GameOver)
        } else if !self.rules.contains(point) {
            Err(IllegalMove::OffBoard(point))
        } else if self.cell(point) != Cell::Free {
            Err(match self.rules.placement() {
                Placement::Gravity if self.stone(self.target(point)).is_some() => {
                    IllegalMove::ColumnFull(point)
                }
                Placement::Free | Placement::Gravity => IllegalMove::Taken(point),
            })
        } else if self.would_float(point) {
            Err(IllegalMove::Floating(point))
        } else {
            self.foul_at(point).map_or(Ok(()), |foul| Err(IllegalMove::Forbidden(point, foul)))
        }
    }

    /// Returns every point that the side to move may play.
    pub fn legal_moves(&self) -> impl Iterator<Item = Point> {
        self.rules.points().filter(|&point| self.check(point).is_ok())
    }

    /// Returns the free points that are forbidden to the side to move, each with its foul.
    pub fn forbidden(&self) -> impl Iterator<Item = (Point, Foul)> {
        self.rules.points().filter_map(|point| match self.check(point) {
            Err(IllegalMove::Forbidden(point, foul)) => Some((point, foul)),
            _ => None,
        })
    }

    /// Places a stone for the side to move. A forbidden point is refused.
    pub fn play(&mut self, point: Point) -> Result<Outcome, IllegalMove> {
        self.check(point)?;
        let side = self.place(point);
        self.outcome = self.win_at(point, side).unwrap_or_else(|| self.draw_or_continue());
        Ok(self.outcome.clone())
    }

    /// Makes a move under the rules for records and matches: unlike [`Game::play`], this accepts a
    /// pass, and a forbidden move is placed and loses the game.
    pub fn apply(&mut self, turn: Move) -> Result<Outcome, IllegalMove> {
        match turn {
            Move::Pass if self.outcome != Outcome::Continue => return Err(IllegalMove::GameOver),
            Move::Pass => {
                self.moves.push(Move::Pass);
                self.outcome = self.draw_or_continue();
            }
            Move::Place(point) => match self.play(point) {
                Err(IllegalMove::Forbidden(_, foul)) => {
                    let line = fouls::foul_with_stones(self, self.rules.rule(), self.turn(), point)
                        .map_or_else(Vec::new, |(_, line)| line);
                    let side = self.place(point).opponent();
                    self.foul = Some(foul);
                    self.outcome = Outcome::Win { side, line };
                }
                played => return played,
            },
        }
        Ok(self.outcome.clone())
    }

    /// Takes back the last move and returns it. Set-up stones stay.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        if let Move::Place(point) = last {
            self.set(point, Cell::Free);
        }
        self.outcome = Outcome::Continue;
        self.foul = None;
        Some(last)
    }

    /// Returns the side that makes move number `index`, counted from 0.
    pub(crate) fn mover(&self, index: usize) -> Side {
        if index.is_multiple_of(2) { self.first } else { self.first.opponent() }
    }

    /// Returns a copy of the game as it was after `count` moves.
    pub(crate) fn after(&self, count: usize) -> Game {
        let mut earlier = self.clone();
        while earlier.moves.len() > count {
            earlier.undo();
        }
        earlier
    }

    /// Returns whether `side` would win by playing `point`, if it were that side's turn.
    pub(crate) fn would_win(&self, point: Point, side: Side) -> bool {
        !self.would_float(point) && self.would_complete(point, side)
    }

    /// Returns whether `point` is free and a stone of `side` there would complete a winning line,
    /// even if gravity does not yet allow a stone there.
    pub(crate) fn would_complete(&self, point: Point, side: Side) -> bool {
        self.cell(point) == Cell::Free && self.win_at(point, side).is_some()
    }

    /// Returns the moves that stop the opponent from winning at once, whether or not they are
    /// fouls. Under caro a stone beyond the end of the line can do that too. The list is empty if
    /// the opponent has no such win, or if no one stone stops them all.
    pub(crate) fn blocks(&self) -> Vec<Point> {
        let (side, attacker) = (self.turn(), self.turn().opponent());
        let wins = Vec::from_iter(self.rules.points().filter(|&it| self.would_win(it, attacker)));
        let Some(&first) = wins.first() else { return Vec::new() };
        let runs = DIRECTIONS.map(|direction| self.run(first, direction, attacker));
        let mut blocks = vec![first];
        blocks.extend(runs.into_iter().flat_map(Run::ends).flatten());
        blocks.retain(|&block| {
            self.cell(block) == Cell::Free && {
                let mut later = self.clone();
                later.set(block, Cell::Stone(side));
                !wins.iter().any(|&win| later.would_win(win, attacker))
            }
        });
        blocks
    }

    /// Returns the point that is played when a player picks `point`: the point itself under free
    /// placement, and the landing point of its column under gravity. The move may be illegal.
    pub(crate) fn target(&self, point: Point) -> Point {
        match self.rules.placement() {
            Placement::Free => point,
            Placement::Gravity => self.landing(point.column()),
        }
    }

    /// Returns the point where a stone dropped into `column` lands, or the column's top point if
    /// the column is full.
    pub(crate) fn landing(&self, column: usize) -> Point {
        let below_top = 0..self.rules.height() - 1;
        let filled = below_top.take_while(|&row| self.stone(Point::clamped(column, row)).is_some());
        Point::clamped(column, filled.count())
    }

    /// Returns the number of free points.
    pub(crate) fn free_points(&self) -> usize {
        self.cells.iter().filter(|&&cell| cell == Cell::Free).count()
    }

    /// Returns the points that hold a stone, row by row from `a1`.
    pub(crate) fn occupied(&self) -> impl Iterator<Item = Point> {
        self.rules.points().filter(|&point| self.stone(point).is_some())
    }

    /// Returns whether stones fall and the point below `point` is free.
    fn would_float(&self, point: Point) -> bool {
        match self.rules.placement() {
            Placement::Free => false,
            Placement::Gravity => self.cell_along(point, (0, 1), -1) == Cell::Free,
        }
    }

    /// Returns the side whose turn is next, even if the game is over.
    pub(crate) fn turn(&self) -> Side {
        self.mover(self.moves.len())
    }

    fn index(&self, point: Point) -> usize {
        point.row() * self.rules.width() + point.column()
    }

    fn set(&mut self, point: Point, cell: Cell) {
        let index = self.index(point);
        self.cells[index] = cell;
    }

    /// Puts a stone of the side to move on `point` without any check, and returns that side.
    fn place(&mut self, point: Point) -> Side {
        let side = self.turn();
        self.set(point, Cell::Stone(side));
        self.moves.push(Move::Place(point));
        side
    }

    /// Returns the foul that the side to move would commit on the free `point`, if any.
    fn foul_at(&self, point: Point) -> Option<Foul> {
        fouls::foul(self, self.rules.rule(), self.turn(), point)
    }

    /// Returns whether any k consecutive stones in this run of `side` make a winning line.
    fn run_wins(&self, run: Run, side: Side) -> bool {
        let win = self.rules.win() as isize;
        // The run's own point may still be free, when the caller only supposes a stone there.
        let cell = |steps| match steps {
            0 => Cell::Stone(side),
            _ => self.cell_along(run.through, run.direction, steps),
        };
        (run.first..=run.last + 1 - win)
            .any(|start| self.rules.rule().window_wins(side, [cell(start - 1), cell(start + win)]))
    }

    /// Returns the win that a stone of `side` on `point` makes, if any.
    fn win_at(&self, point: Point, side: Side) -> Option<Outcome> {
        let mut line: Vec<Point> = DIRECTIONS
            .iter()
            .map(|&direction| self.run(point, direction, side))
            .filter(|&run| self.run_wins(run, side))
            .flat_map(|run| run.points())
            .collect();
        line.sort();
        line.dedup();
        (!line.is_empty()).then_some(Outcome::Win { side, line })
    }

    /// Returns the outcome of a position that nobody has won: a draw if the side to move has no
    /// legal point.
    fn draw_or_continue(&self) -> Outcome {
        let playable = |point| self.cell(point) == Cell::Free && self.foul_at(point).is_none();
        if self.rules.points().any(playable) { Outcome::Continue } else { Outcome::Draw }
    }
}
