//! Our engine's state, and its reply to each instruction.

use std::time::Instant;

use super::info::Info;
use super::instruction::Instruction;
use super::{coordinates, point_at};
use crate::ai::{Stop, Strength, Thinker};
use crate::engine::{Game, Point, Rule, Rules, Side};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Own,
    Opponent,
    Blocked,
}

/// The protocol never says who is X, so the board is kept as it is told.
#[derive(Clone)]
struct Stones {
    size: (usize, usize),
    /// In the order given.
    stones: Vec<(Point, Field)>,
}

pub struct Brain {
    level: Strength,
    thinker: Thinker,
    info: Info,
    board: Option<Stones>,
}

impl Brain {
    pub fn new(level: Strength, seed: u64) -> Brain {
        Brain { level, thinker: Thinker::new(seed), info: Info::default(), board: None }
    }

    /// The reply, if the instruction has one. The clock has run since `asked`. An error changes nothing.
    pub fn reply(
        &mut self,
        instruction: Instruction,
        asked: Instant,
        stop: &Stop,
    ) -> Option<String> {
        self.obey(instruction, asked, stop).unwrap_or_else(|why| Some(format!("ERROR {why}")))
    }

    fn obey(
        &mut self,
        instruction: Instruction,
        asked: Instant,
        stop: &Stop,
    ) -> Result<Option<String>, String> {
        let board = self.board.clone().ok_or("no game has been started");
        let reply = match instruction {
            Instruction::Start(sides) => {
                let [width, height] = sides.map(|side| usize::try_from(side).unwrap_or(0));
                self.start((width, height))?
            }
            Instruction::Restart => self.start(board?.size)?,
            Instruction::Begin => self.play(board?, asked, stop)?,
            Instruction::Turn(place) => {
                self.play(board?.with(place, Field::Opponent)?, asked, stop)?
            }
            Instruction::Board(stones) => self.play(board?.holding(&stones)?, asked, stop)?,
            Instruction::Takeback(place) => {
                self.board = Some(board?.without(place)?);
                "OK".to_owned()
            }
            Instruction::About => {
                format!("name=\"inarow\", version=\"{}\"", env!("CARGO_PKG_VERSION"))
            }
            Instruction::Malformed(why) => return Err(why),
            Instruction::Unknown(what) => format!("UNKNOWN {what}"),
            Instruction::Info(key, value) => {
                self.info.set(&key, &value);
                return Ok(None);
            }
            Instruction::Stop | Instruction::End => return Ok(None),
        };
        Ok(Some(reply))
    }

    fn start(&mut self, size: (usize, usize)) -> Result<String, String> {
        self.rules(size, Rule::Freestyle)?;
        self.board = Some(Stones { size, stones: Vec::new() });
        self.info.new_game();
        Ok("OK".to_owned())
    }

    fn rules(&self, (width, height): (usize, usize), rule: Rule) -> Result<Rules, String> {
        Rules::new(width, height, self.info.win(), rule).map_err(|why| why.to_string())
    }

    fn play(&mut self, mut board: Stones, asked: Instant, stop: &Stop) -> Result<String, String> {
        let rules = self.rules(board.size, self.info.rule())?;
        // A level of the ladder watches the last moves.
        let watched =
            matches!(self.level, Strength::Numbered(_)).then(|| board.game_with_last_moves(rules));
        let game = watched.flatten().map_or_else(|| board.game(rules), Ok)?;
        let limits = self.info.limits(asked.elapsed())?;
        let line =
            self.thinker.choose_as(&game, self.level, &limits, stop).ok_or("the game is over")?;
        self.info.spend(asked.elapsed());
        board.stones.push((line.point, Field::Own));
        self.board = Some(board);
        Ok(coordinates(line.point, game.rules().height()))
    }
}

impl Stones {
    /// The point, and where among the stones it is, if it is.
    fn find(&self, [x, y]: [i64; 2]) -> Result<(Point, Option<usize>), String> {
        let point = point_at([x, y], self.size).ok_or(format!("{x},{y} is off the board"))?;
        Ok((point, self.stones.iter().position(|&(stone, _)| stone == point)))
    }

    fn with(mut self, [x, y]: [i64; 2], field: Field) -> Result<Stones, String> {
        let (point, None) = self.find([x, y])? else { return Err(format!("{x},{y} is taken")) };
        self.stones.push((point, field));
        Ok(self)
    }

    fn without(mut self, [x, y]: [i64; 2]) -> Result<Stones, String> {
        let (_, Some(index)) = self.find([x, y])? else { return Err(format!("{x},{y} is empty")) };
        self.stones.remove(index);
        Ok(self)
    }

    fn holding(self, stones: &[[i64; 3]]) -> Result<Stones, String> {
        stones.iter().try_fold(Stones { stones: Vec::new(), ..self }, |board, &[x, y, field]| {
            let field = match field {
                1 => Field::Own,
                2 => Field::Opponent,
                3 => Field::Blocked,
                _ => return Err(format!("{x},{y},{field}: the field must be 1, 2 or 3")),
            };
            board.with([x, y], field)
        })
    }

    /// The same position, with our last stone and the reply as moves, if they are legal ones.
    fn game_with_last_moves(&self, rules: Rules) -> Option<Game> {
        let [earlier @ .., (own, Field::Own), (reply, Field::Opponent)] = &self.stones[..] else {
            return None;
        };
        let mut game = Stones { size: self.size, stones: earlier.to_vec() }.game(rules).ok()?;
        [*own, *reply].into_iter().try_for_each(|point| game.play(point).map(drop)).ok()?;
        Some(game)
    }

    /// The position with us to move. The first stone is X's: only renju cares, and it promises the order.
    fn game(&self, rules: Rules) -> Result<Game, String> {
        let (walls, stones): (Vec<_>, Vec<_>) =
            self.stones.iter().partition(|(_, field)| *field == Field::Blocked);
        let first = stones.first().map_or(Field::Own, |&(_, field)| field);
        let side = |field| if field == first { Side::X } else { Side::O };
        let stones: Vec<_> = stones.iter().map(|&(point, field)| (point, side(field))).collect();
        let walls: Vec<Point> = walls.iter().map(|&(point, _)| point).collect();
        Game::with_walls(rules, &stones, &walls, side(Field::Own)).map_err(|why| why.to_string())
    }
}
