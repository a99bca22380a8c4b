//! Reads a proof as a game whose variations are the defences, the hardest first.

use std::cmp::Reverse;
use std::collections::VecDeque;

use crate::engine::grid::DIRECTIONS;
use crate::engine::tree::{NodeId, Tree};
use crate::engine::{Move, Placement, Point};
use crate::proof::{Step, StepId, Strategy, SyntaxError};
use crate::record::model::{Format, ReadError, ReadErrorKind, Reading, Record, Remark};

/// No more defences are added once the tree has this many moves. A proof shares its steps, so its
/// tree can be far larger than its file.
const MAX_MOVES: usize = 300_000;

/// Parses the text of a proof, without checking that it wins.
pub(crate) fn strategy(bytes: &[u8]) -> Result<Strategy, ReadError> {
    Strategy::parse(&String::from_utf8_lossy(bytes)).map_err(|error| match error {
        SyntaxError::NotAProof => ReadErrorKind::NotAProof.without_location(),
        SyntaxError::OtherVersion => ReadErrorKind::ProofVersion.without_location(),
        SyntaxError::CutOff => ReadErrorKind::CutOff.without_location(),
        SyntaxError::BadLine(line) => {
            ReadError { line: Some(line), ..ReadErrorKind::BadProofLine.without_location() }
        }
    })
}

/// Reads a proof. The record's game ends at the proven position, and the win follows as a
/// variation.
pub(crate) fn read(bytes: &[u8]) -> Result<Reading, ReadError> {
    let strategy = &strategy(bytes)?;
    let mut expansion = Expansion {
        strategy,
        lengths: lengths(strategy),
        tree: Tree::of(&strategy.game),
        waiting: VecDeque::new(),
        moves: 0,
    };
    let start = expansion.tree.cursor();
    expansion.add_line(Some(strategy.first_step()));
    while expansion.moves < MAX_MOVES
        && let Some((node, defence, step)) = expansion.waiting.pop_front()
    {
        expansion.tree.jump(node);
        expansion.play(defence);
        expansion.add_line(step);
    }
    let Expansion { mut tree, waiting, .. } = expansion;
    tree.go_to_main(0);
    tree.jump(start);
    let mut reading = Reading::of(Record::new(strategy.game.clone()), Format::Other);
    reading.remarks.push(Remark::Proof(strategy.attacker));
    reading.remarks.extend((!waiting.is_empty()).then_some(Remark::PartOfProof));
    reading.annotate(tree)?;
    Ok(reading)
}

/// Returns the number of steps in the longest line from each step.
fn lengths(strategy: &Strategy) -> Vec<u32> {
    let mut lengths = Vec::new();
    for step in &strategy.steps {
        let later = step.answers.iter().map(|answer| answer.1).chain(step.otherwise);
        lengths.push(1 + later.map(|id| lengths[id as usize]).max().unwrap_or(0));
    }
    lengths
}

struct Expansion<'a> {
    strategy: &'a Strategy,
    lengths: Vec<u32>,
    tree: Tree,
    /// The defences that have no line yet, each with the node before it and the step after it.
    waiting: VecDeque<(NodeId, Point, Option<StepId>)>,
    moves: usize,
}

impl Expansion<'_> {
    fn play(&mut self, point: Point) -> bool {
        self.moves += 1;
        self.tree.play(Move::Place(point)).is_ok()
    }

    /// Plays from the cursor to the end of the game against the hardest defence, and leaves the
    /// other defences waiting.
    fn add_line(&mut self, mut id: Option<StepId>) {
        loop {
            let step = id.map(|id| self.strategy.step(id));
            if self.tree.game().to_move() == Some(self.strategy.attacker) {
                let win = self.winning_points().next();
                if !win.or(step.and_then(|it| it.point)).is_some_and(|point| self.play(point)) {
                    return;
                }
            }
            let Some(step) = step.filter(|_| self.tree.game().to_move().is_some()) else { return };
            let mut defences = self.defences(step).into_iter();
            let Some((hardest, later)) = defences.next() else { return };
            self.waiting.extend(defences.map(|(point, id)| (self.tree.cursor(), point, id)));
            self.play(hardest);
            id = later;
        }
    }

    /// Returns the defences worth showing, the hardest first: those that the step lists, and one of
    /// the others unless they all ignore a four.
    fn defences(&self, step: &Step) -> Vec<(Point, Option<StepId>)> {
        let game = self.tree.game();
        let threat = self.winning_points().find(|&it| game.check(it).is_ok());
        let listed = step.answers.iter().filter(|(point, _)| game.check(*point).is_ok());
        let mut defences = Vec::from_iter(listed.map(|&(point, id)| (point, Some(id))));
        if defences.is_empty() || step.otherwise.is_some() {
            let aim = threat.or(step.point).unwrap_or(game.rules().centre());
            let mut others =
                Vec::from_iter(game.rules().points().filter(|&it| game.stone(it).is_none()));
            others.sort_by_cached_key(|it| it.distance(aim));
            let other =
                others.into_iter().find(|&it| step.listed(it).is_none() && game.check(it).is_ok());
            defences.extend(other.map(|it| (it, step.otherwise)));
        }
        defences.sort_by_key(|&(_, id)| Reverse(id.map(|id| self.lengths[id as usize])));
        defences
    }

    /// Returns the points on which the attacker would complete a line. After the first position,
    /// such a line goes through the attacker's last stone, or the game would be over already.
    fn winning_points(&self) -> impl Iterator<Item = Point> {
        let (game, attacker) = (self.tree.game(), self.strategy.attacker);
        let mut later = self.strategy.game.moves().len()..game.moves().len();
        // Under gravity, the defender's disc can open a winning point anywhere.
        let is_free = game.rules().placement() == Placement::Free;
        let last = later
            .rfind(|&it| is_free && game.mover(it) == attacker)
            .and_then(|it| game.moves()[it].point());
        let reach = game.rules().win() as isize - 1;
        let in_line = |last: Point| {
            DIRECTIONS
                .into_iter()
                .flat_map(move |it| (-reach..=reach).filter_map(move |steps| last.step(it, steps)))
        };
        let points: Vec<Point> =
            last.map_or_else(|| game.rules().points().collect(), |it| in_line(it).collect());
        points.into_iter().filter(move |&point| game.would_win(point, attacker))
    }
}
